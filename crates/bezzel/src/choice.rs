//! Which engine `Auto` means, from a rough model of what each would take.

use std::sync::Arc;

use bezzel_fixed::{Solver, built_in};
use bezzel_lines::solve::Pruning;
use bezzel_runtime::board::{
    is_unconstrained, longest_side, require_no_regions, require_side, wide,
};
use bezzel_runtime::generic::NODE_SECONDS;
use bezzel_runtime::masks::{MAX_SIDE, Masks};
use bezzel_runtime::tree::{expected_nodes, nodes_of_count, sampled_nodes};
use bezzel_runtime::{Job, error, symmetry, turns};
use bezzel_shapes::{Batched, Few};
use bezzel_simd::Isa;
use bezzel_split::{Backend, Split, cpu};

use crate::{Board, Engine, Error, Symmetry};

/// A scalar search this short is over before batches would have paid for their setup.
const BATCH_SETUP_SECONDS: f64 = 5e-6;

/// For a search shorter than this, predicting the times of `batched` and `few` would not pay.
const SHAPES_SETUP_SECONDS: f64 = 50e-6;

/// Setting up the split engine takes about this long, so for a shorter search it is not even
/// considered.
const SPLIT_SETUP_SECONDS: f64 = 400e-6;

/// An engine that is ready to run, and about how long it takes on one core.
pub(crate) struct Choice {
    pub(crate) method: Method,
    pub(crate) seconds: f64,
}

pub(crate) enum Method {
    Generic(Masks),
    Generated(Masks, &'static Solver),
    Batched(Batched),
    Few(Few),
    Split(Box<Split>),
    Pruning(Box<Pruning>),
    Turns(Symmetry),
}

/// The probes that forecast the pruning search take a good part of a count that is shorter than this.
const PROBES_PAY_FROM: f64 = 3e-3;

/// The same for a sample of the row-by-row search.
const SAMPLE_PAYS_FROM: f64 = 1e-3;

/// The engines' times for a node are fitted to the model's nodes. These turn them into times for a
/// node of the sample: in lanes of 16 and of 32 bits, in `batched`, and in `generic`, where each row
/// that other moves attack adds to it.
const GENERATED_SCALE: [f64; 2] = [2.0, 3.0];
const BATCHED_SCALE: f64 = 1.2;
const GENERIC_SCALE: f64 = 0.7;
const ATTACKED_ROW_SCALE: f64 = 0.1;

/// The pruning search meets each solution that symmetry leaves, and takes at least this long for one.
const LEAST_SOLUTION_SECONDS: f64 = 4e-9;

/// What a listing by it takes to set up, for each dead end, and for each row of a solution.
const PRUNING_SETUP_SECONDS: f64 = 300e-6;
const DEAD_END_SECONDS: f64 = 1e-6;
const SOLUTION_ROW_SECONDS: f64 = 0.3e-6;

/// It meets about nodesᵖ dead ends, where `nodes` is the size of the row-by-row search. The exponent
/// p is the first number plus the second times the square of the share of open squares.
const PRUNING_POWER: (f64, f64) = (0.55, 0.27);

/// How many times longer the split takes without vector instructions.
const PORTABLE_SPLIT_SLOWDOWN: f64 = 2.5;

/// The split's model is fitted to the empty board. Other boards have cells of less even lengths,
/// and take this many times what it says.
const CONSTRAINED_SPLIT_SLOWDOWN: f64 = 1.6;

/// Roughly how long the pruning search takes to list a board. A listing may end at its first solution,
/// so it cannot wait for probes.
pub(crate) fn pruning_seconds(masks: &Masks) -> f64 {
    let (nodes, solutions) =
        expected_nodes(masks).into_iter().fold((0.0, 1.0), |(sum, _), row| (sum + row, row));
    let open: u32 = masks.open.iter().map(|row| row.count_ones()).sum();
    let density = f64::from(open) / f64::from(masks.columns * masks.open.len() as u32).max(1.0);
    PRUNING_SETUP_SECONDS
        + DEAD_END_SECONDS * nodes.powf(PRUNING_POWER.0 + PRUNING_POWER.1 * density * density)
        + SOLUTION_ROW_SECONDS * masks.open.len() as f64 * solutions
}

/// Whether the exact solver is expected to list a board sooner than a search row by row.
pub(crate) fn lists_sooner_by_pruning(masks: &Masks) -> bool {
    pruning_seconds(masks) < expected_nodes(masks).iter().sum::<f64>() * NODE_SECONDS
}

impl Choice {
    /// Picks the method for a count. The caller has checked that `engine` accepts `board`.
    pub(crate) fn new(engine: Engine, board: &Board, job: &Job) -> Result<Self, Error> {
        let (isa, engine) =
            (job.isa, if board.regions().is_some() { Engine::Pruning } else { engine });
        let mut best = match engine {
            Engine::Pruning => Self::pruning(board, None, f64::INFINITY, job),
            Engine::Split => Self::split(board, isa, &cpu::backend()),
            Engine::Batched => Self::batched(board, isa),
            Engine::Few => Self::few(board),
            _ if longest_side(board) > MAX_SIDE && Few::takes(board.moves()) => {
                return Self::few(board);
            }
            _ => require_side(board, MAX_SIDE, "counting this piece")
                .and_then(|()| Self::backtracking(engine, board, isa)),
        }?;
        if let Method::Generated(masks, _) = &best.method {
            best.seconds /= symmetry::gain(masks);
        }
        // A generated counter does the search of `batched`, and does it faster.
        let is_generated = best.engine() == Engine::Generated && isa != Isa::PORTABLE;
        let is_auto = engine == Engine::Auto;
        let tries_shapes = is_auto && !is_generated && best.seconds > SHAPES_SETUP_SECONDS;
        if tries_shapes && Batched::takes(board.moves()) {
            best = best.or_quicker(Self::batched(board, isa)?);
        }
        let solutions = best.correct(board, isa)?;
        if tries_shapes && Few::takes(board.moves()) {
            best = best.or_quicker(Self::few(board)?);
        }
        if is_auto && Split::takes(board) && best.seconds > SPLIT_SETUP_SECONDS {
            best = best.or_quicker(Self::split(board, isa, &cpu::backend())?);
        }
        let symmetries =
            if board.moves().wraps { 8.0 * f64::from(board.rows()).powi(2) } else { 8.0 };
        if is_auto
            && best.seconds > PROBES_PAY_FROM.max(LEAST_SOLUTION_SECONDS * solutions / symmetries)
        {
            let pruning = Self::pruning(board, None, best.seconds, job)?;
            best = best.or_quicker(pruning);
        }
        Ok(best)
    }

    /// Corrects the time of a long search row by row with a sample of its tree, since the model may
    /// be ten times off for a new piece. Returns about how many solutions there are, or else 0.
    fn correct(&mut self, board: &Board, isa: Isa) -> Result<f64, Error> {
        let (rows_ahead, last_rows, scale) = match &self.method {
            _ if self.seconds < SAMPLE_PAYS_FROM => return Ok(0.0),
            Method::Generated(_, solver) if solver.is_batched(isa) => {
                (4, 2, GENERATED_SCALE[usize::from(board.columns() > 16)])
            }
            Method::Batched(_) => (4, 2, BATCHED_SCALE),
            Method::Generic(_) | Method::Generated(..) => {
                let steps = board.moves().other_steps(board.rows(), board.columns());
                // Each distance is there upwards and downwards.
                let attacked = steps.chunk_by(|a, b| a.down == b.down).count() / 2;
                (1, 0, GENERIC_SCALE + ATTACKED_ROW_SCALE * attacked as f64)
            }
            _ => return Ok(0.0),
        };
        let masks = &Masks::new(&wide(board))?;
        let (modelled, sampled) = (expected_nodes(masks), sampled_nodes(masks, rows_ahead));
        let sum = |nodes: &[f64]| 1.0 + nodes.iter().rev().skip(last_rows).sum::<f64>();
        self.seconds *= scale * sum(&sampled) / sum(&modelled);
        // A hundred paths seldom reach a solution of a large board, and for queens the model is good.
        let nodes = if Split::takes(board) { modelled } else { sampled };
        Ok(nodes.last().copied().unwrap_or(0.0))
    }

    /// The same for a count of the solutions that `turn` leaves unchanged.
    pub(crate) fn symmetric(
        engine: Engine,
        board: &Board,
        turn: Symmetry,
        job: &Job,
    ) -> Result<Self, Error> {
        require_no_regions(board, "a count of symmetric solutions")?;
        let generic =
            Self { method: Method::Turns(turn), seconds: turns::expected_seconds(board, turn)? };
        match engine {
            Engine::Pruning => Self::pruning(board, Some(turn), f64::INFINITY, job),
            Engine::Auto if generic.seconds > PROBES_PAY_FROM => {
                Ok(Self::pruning(board, Some(turn), generic.seconds, job)?.or_quicker(generic))
            }
            Engine::Auto | Engine::Generic => Ok(generic),
            other => Err(error::unfit_engine(format!(
                "symmetric solutions are counted by the `generic` and `pruning` engines, not `{other}`"
            ))),
        }
    }

    fn pruning(
        board: &Board,
        turn: Option<Symmetry>,
        rival: f64,
        job: &Job,
    ) -> Result<Self, Error> {
        let pruning = Box::new(Pruning::new(&wide(board), turn, rival, job)?);
        Ok(Self { seconds: pruning.expected_seconds(job.isa), method: Method::Pruning(pruning) })
    }

    /// The quicker of the engines that go row by row and can also list, with only the mirror.
    pub(crate) fn backtracking(engine: Engine, board: &Board, isa: Isa) -> Result<Self, Error> {
        let masks = Masks::new(&wide(board))?;
        let nodes: f64 =
            masks.reduce_by_symmetry().iter().map(|(part, _)| nodes_of_count(part)).sum();
        let is_tiny = engine == Engine::Auto && nodes * NODE_SECONDS < BATCH_SETUP_SECONDS;
        let solver = built_in::solver(board).filter(|_| engine != Engine::Generic && !is_tiny);
        Ok(match solver {
            Some(solver) => {
                let seconds = nodes * solver.node_seconds(isa);
                Self { method: Method::Generated(masks, solver), seconds }
            }
            None => Self { method: Method::Generic(masks), seconds: nodes * NODE_SECONDS },
        })
    }

    fn batched(board: &Board, isa: Isa) -> Result<Self, Error> {
        let batched = Batched::new(board)?;
        Ok(Self { seconds: batched.expected_seconds(isa), method: Method::Batched(batched) })
    }

    fn few(board: &Board) -> Result<Self, Error> {
        let few = Few::new(board)?;
        let seconds = few.expected_seconds();
        if longest_side(board) > MAX_SIDE && error::require_within_reach("", seconds).is_err() {
            return Err(error::past_limit(format!(
                "counting takes sides up to {MAX_SIDE}, or longer ones with only a few queens: {} \
                 on {}x{} would take one core over a year",
                board.queens(),
                board.rows(),
                board.columns()
            )));
        }
        Ok(Self { method: Method::Few(few), seconds })
    }

    fn or_quicker(self, other: Self) -> Self {
        if other.seconds < self.seconds { other } else { self }
    }

    /// The time is the processor's, whatever the `backend` is.
    pub(crate) fn split(
        board: &Board,
        isa: Isa,
        backend: &Arc<dyn Backend>,
    ) -> Result<Self, Error> {
        let split = Box::new(Split::new(board, backend)?);
        let slowdown = if isa == Isa::PORTABLE { PORTABLE_SPLIT_SLOWDOWN } else { 1.0 };
        let slowdown =
            if is_unconstrained(board) { slowdown } else { CONSTRAINED_SPLIT_SLOWDOWN * slowdown };
        let seconds = SPLIT_SETUP_SECONDS + slowdown * split.expected_seconds();
        Ok(Self { method: Method::Split(split), seconds })
    }

    pub(crate) fn engine(&self) -> Engine {
        match self.method {
            Method::Generic(_) | Method::Turns(_) => Engine::Generic,
            Method::Generated(..) => Engine::Generated,
            Method::Batched(_) => Engine::Batched,
            Method::Few(_) => Engine::Few,
            Method::Split(_) => Engine::Split,
            Method::Pruning(_) => Engine::Pruning,
        }
    }
}
