//! The choice of vector instructions, and the check that they work.

use std::fmt;
use std::str::FromStr;

use bezzel_fixed::built_in;
use bezzel_lines::solve::Pruning;
use bezzel_runtime::masks::{Masks, low_bits};
use bezzel_runtime::{Job, generic, text};
use bezzel_shapes::Batched;
use bezzel_simd::{Isa, trust};
use bezzel_split::cpu;

use crate::{Board, Error};

/// The check takes about 2 ms, so only counts that are expected to take this long wait for it.
const CHECKED_FROM_SECONDS: f64 = 0.1;

/// Which vector instructions a job may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// The best that this processor has. Before a long count they must pass a quick check against
    /// known answers, or the portable code takes over.
    #[default]
    Auto,
    /// Plain Rust, the same on every processor.
    Portable,
    /// AVX2, even where the processor has AVX-512. A job fails on a processor without it.
    Avx2,
}

impl Simd {
    /// Whether this processor's vector instructions have failed the check so far in this process.
    /// Counts are still right, but slower, and the machine deserves a look.
    pub fn failed_check() -> bool {
        trust::has_failed()
    }

    /// Checks that this processor has these instructions, as every job does when it starts.
    ///
    /// # Errors
    ///
    /// If it does not.
    pub fn require(self) -> Result<(), Error> {
        let mut job = Job::default();
        self.configure(&mut job);
        job.check_options()
    }

    pub(crate) fn configure(self, job: &mut Job) {
        let isa = Isa::available().find(|isa| self == Self::Auto || isa.name() == self.name());
        (job.isa, job.lacking) = (isa.unwrap_or(Isa::PORTABLE), isa.is_none().then(|| self.name()));
    }

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
        }
    }
}

/// `job`, for a count of about `core_seconds`. If that is long, its vector instructions must first
/// pass the check, or the portable code takes over.
pub(crate) fn checked(job: &Job, core_seconds: f64) -> Job {
    if core_seconds >= CHECKED_FROM_SECONDS {
        trust::checked(job.isa, |isa| passes(isa) == Ok(true));
    }
    job.with_isa(trust::vetted(job.isa))
}

/// Runs every kernel of the split, the search by lines, and batches of both lane widths where they are built.
fn passes(isa: Isa) -> Result<bool, Error> {
    let batches_give = |expected: u128, board: &Board, open: &[u64]| {
        built_in::solver(board).is_none_or(|solver| solver.count(isa, open) == expected)
    };
    let wide = Board::new(17)?;
    let prefix = Masks::new(&wide)?.with_prefix(&[1, 1 << 2, 1 << 4, 1 << 1, 1 << 7, 1 << 10]);
    let job = &Job::default().with_isa(isa).with_threads(1);
    let rectangle_gives = |expected: u128, rows: u32, columns: u32| {
        Ok::<_, Error>(Batched::new(&Board::rectangle(rows, columns)?)?.count(job)? == expected)
    };
    let wide_rectangle = generic::count(&Masks::new(&Board::rectangle(4, 17)?)?);
    Ok(cpu::agrees_in_every_kernel(isa, &Board::new(11)?, 2680)
        && Pruning::new(&Board::new(10)?, None, 0.0, job)?.count(job)? == 724
        && rectangle_gives(2292, 6, 9)?
        && rectangle_gives(wide_rectangle, 4, 17)?
        && batches_give(724, &Board::new(10)?, &[low_bits(10); 10])
        && batches_give(generic::count(&prefix), &wide, &prefix.open))
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Reads `auto`, `portable` or `avx2`, in any letter case.
impl FromStr for Simd {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        text::named(&[Self::Auto, Self::Portable, Self::Avx2], name)
    }
}
