//! Counting solutions.

use bezzel_lines::solve::refute;
use bezzel_runtime::masks::Masks;
use bezzel_runtime::{Job, backtrack, error, generic, safe, symmetry, turns, unique};
use bezzel_simd::Isa;
use bezzel_split::Split;

use crate::choice::{Choice, Method};
use crate::engine::Task;
use crate::options::job_options;
use crate::{Board, Control, Device, Engine, Error, Symmetry, simd};

/// A count shorter than this many seconds runs on one thread, since starting more takes about as
/// long.
const THREADS_PAY_FROM: f64 = 1e-3;

/// The number of solutions of `board`, by the fastest engine on all cores.
///
/// ```
/// assert_eq!(bezzel::count(&bezzel::Board::new(8)?)?, 92);
/// # Ok::<(), bezzel::Error>(())
/// ```
///
/// # Errors
///
/// If a side is over 64, unless there are so few queens that [`Engine::Few`] can count them.
pub fn count(board: &Board) -> Result<u128, Error> {
    Counter::new().count(board)
}

/// Options for counting.
///
/// ```
/// use bezzel::{Board, Counter, Engine};
///
/// let counter = Counter::new().engine(Engine::Split).threads(1);
/// assert_eq!(counter.count(&Board::new(12)?)?, 14_200);
/// assert_eq!(counter.unique(true).count(&Board::new(12)?)?, 1_787);
/// # Ok::<(), bezzel::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Counter {
    pub(crate) engine: Engine,
    pub(crate) device: Device,
    pub(crate) unique: bool,
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) job: Job,
}

/// How a count would run. What it says of a board may change between releases.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The engine, which is never [`Engine::Auto`].
    pub engine: Engine,
    /// `avx512`, `avx2`, `neon`, `simd128` or `portable`.
    pub instruction_set: &'static str,
    /// How many threads run.
    pub threads: usize,
    /// A guess from a model of the processor, which may be off several times, and says nothing of a
    /// GPU. [`Counter::estimate`] measures.
    pub rough_seconds: f64,
}

impl Counter {
    /// The fastest engine and instruction set, on all cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this engine and no other.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Counts on this device and no other. A GPU does counts, estimates and stored runs by
    /// [`Engine::Split`], with up to four threads to feed it unless [`threads`](Self::threads) is
    /// set. It refuses all other work.
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// Counts solutions that are rotations or reflections of each other as one. This takes only
    /// the empty square board, and no torus. Only those turns and reflections count that keep the rules.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Counts only the solutions that this turn of the board leaves unchanged.
    ///
    /// ```
    /// use bezzel::{Board, Counter, Symmetry};
    ///
    /// assert_eq!(Counter::new().symmetry(Symmetry::HalfTurn).count(&Board::new(12)?)?, 80);
    /// # Ok::<(), bezzel::Error>(())
    /// ```
    pub fn symmetry(self, symmetry: impl Into<Option<Symmetry>>) -> Self {
        Self { symmetry: symmetry.into(), ..self }
    }

    job_options!();

    /// The number of solutions of `board`.
    ///
    /// # Errors
    ///
    /// If the engine cannot take the board, the device is missing or fails, the count is cancelled,
    /// or its time runs out.
    pub fn count(&self, board: &Board) -> Result<u128, Error> {
        self.count_in(board, None, &self.job.start()?)
    }

    /// Counts as a part of `job`. A `purpose` says that the count is a step of other work. It is
    /// then refused if it would take one core over a year, and the message names the purpose.
    pub(crate) fn count_in(
        &self,
        board: &Board,
        purpose: Option<&str>,
        job: &Job,
    ) -> Result<u128, Error> {
        let (choice, count_job) = &self.prepare(board, job)?;
        if self.refutes(board, choice.seconds, job)? {
            job.advance(1.0);
            return Ok(0);
        }
        purpose.map_or(Ok(()), |purpose| error::require_within_reach(purpose, choice.seconds))?;
        let job = count_job;
        let total = match &choice.method {
            Method::Turns(symmetry) => turns::count(board, *symmetry, job),
            Method::Generic(masks) => backtrack::count(
                masks.reduce_by_symmetry(),
                generic::count,
                generic::NODE_SECONDS,
                job,
            ),
            Method::Generated(masks, solver) => {
                let engine = |piece: &Masks| solver.count(job.isa, &piece.open);
                let node_seconds = solver.node_seconds(job.isa);
                backtrack::count(
                    symmetry::parts_for(masks, node_seconds),
                    engine,
                    node_seconds,
                    job,
                )
            }
            Method::Batched(batched) => batched.count(job),
            Method::Few(few) => few.count(job),
            Method::Split(split) => split.count(job),
            Method::Pruning(pruning) => pruning.count(job),
        }?;
        let fixed_by = |turn| {
            let engine = if self.engine == Engine::Generic { self.engine } else { Engine::Auto };
            Self::new().engine(engine).symmetry(turn).count_in(board, None, &job.step(0.0))
        };
        let count = if self.unique { unique::classes(board, total, fixed_by, job)? } else { total };
        job.advance(1.0);
        Ok(count)
    }

    /// The number of [`Board::safe_squares`], as a job that can be cancelled or given a time-out.
    ///
    /// # Errors
    ///
    /// As for [`SafeSquares::count`](crate::SafeSquares::count), or if it is cancelled or times
    /// out.
    pub fn count_safe(&self, board: &Board) -> Result<u128, Error> {
        self.device.require_cpu("counting safe squares")?;
        safe::count(&board.safe_squares(), &self.job.start()?)
    }

    /// Predicts how [`count`](Self::count) would run on `board`, without counting.
    ///
    /// # Errors
    ///
    /// If the engine cannot take the board, or the device is missing or fails its test.
    pub fn forecast(&self, board: &Board) -> Result<Forecast, Error> {
        self.job.check_options()?;
        let (choice, job) = self.prepare(board, &Job { control: Control::new(), ..self.job })?;
        let vectors = match &choice.method {
            Method::Generic(_) | Method::Few(_) | Method::Turns(_) => false,
            Method::Batched(batched) => batched.has_vectors(job.isa),
            Method::Generated(_, solver) => solver.is_batched(job.isa),
            Method::Split(_) | Method::Pruning(_) => true,
        };
        let threads = job.thread_count();
        Ok(Forecast {
            engine: if self.engine == Engine::Auto { choice.engine() } else { self.engine },
            instruction_set: if vectors { job.isa } else { Isa::PORTABLE }.name(),
            threads,
            rough_seconds: choice.seconds / threads as f64,
        })
    }

    /// Fails unless these options allow the split of `board`, for `work` that no other engine does.
    pub(crate) fn require_split(&self, work: &str, board: &Board) -> Result<(), Error> {
        Err(match self.engine {
            _ if self.unique => {
                error::unfit_options(format!("{work} is of all solutions, not unique ones"))
            }
            _ if self.symmetry.is_some() => {
                error::unfit_options(format!("{work} is of all solutions, not symmetric ones"))
            }
            Engine::Auto | Engine::Split if Split::takes(board) => return Ok(()),
            Engine::Auto | Engine::Split => {
                error::unfit_board(format!("{work} takes {}", Split::SCOPE))
            }
            other => error::unfit_engine(format!("{work} uses the `split` engine, not `{other}`")),
        })
    }

    /// Tries briefly to prove that `board` has no solution, which would save about `core_seconds`
    /// of work. It tries only under `Engine::Auto` on the processor, so that an engine or a GPU that
    /// was asked for does the work itself.
    pub(crate) fn refutes(
        &self,
        board: &Board,
        core_seconds: f64,
        job: &Job,
    ) -> Result<bool, Error> {
        let is_free = self.engine == Engine::Auto && self.device == Device::Cpu;
        Ok(is_free && refute::is_refuted(board, core_seconds, job)?)
    }

    pub(crate) fn choose(&self, board: &Board, job: &Job) -> Result<Choice, Error> {
        if self.device != Device::Cpu {
            self.require_fit_for_gpu(board)?;
        }
        let Some(symmetry) = self.symmetry else {
            self.engine.require(Task::Count, board)?;
            if self.unique {
                unique::require(board)?;
            }
            return match self.device {
                Device::Cpu => Choice::new(self.engine, board, job),
                gpu => Choice::split(board, self.job.isa, &gpu.backend(&self.job)?),
            };
        };
        if self.unique {
            return Err(error::unfit_options(
                "symmetric solutions are counted each, not as unique ones",
            ));
        }
        Choice::symmetric(self.engine, board, symmetry, job)
    }

    fn require_fit_for_gpu(&self, board: &Board) -> Result<(), Error> {
        self.device.require_cpu(&match self.engine {
            _ if self.symmetry.is_some() => "counting symmetric solutions".to_owned(),
            Engine::Auto | Engine::Split if Split::takes(board) => return Ok(()),
            Engine::Auto | Engine::Split => format!("a GPU takes {}, so this board", Split::SCOPE),
            other => format!("the `{other}` engine"),
        })
    }

    /// The engine for `board`, and `job` with the threads and instruction set that suit it.
    fn prepare(&self, board: &Board, job: &Job) -> Result<(Choice, Job), Error> {
        let choice = self.choose(board, job)?;
        let job = simd::checked(job, choice.seconds);
        let is_short = job.threads.is_none() && choice.seconds < THREADS_PAY_FROM;
        Ok((choice, if is_short { job.with_threads(1) } else { self.device.fitted(job) }))
    }
}
