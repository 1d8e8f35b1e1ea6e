//! The choice of vector instructions, and the check that they work.

use std::sync::OnceLock;

use bezzel_runtime::generic;
use bezzel_runtime::masks::{Masks, low_bits};
use bezzel_simd::Isa;
use bezzel_split::Split;

use crate::{Board, Error, generated};

/// The check takes about 2 ms, so only counts that are expected to take this long wait for it.
const CHECKED_FROM_SECONDS: f64 = 0.1;

/// Which vector instructions a count may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// The best that this processor has. Before a long count they must pass a quick check against
    /// known answers, or the portable code takes over.
    #[default]
    Auto,
    /// Plain Rust, the same on every processor.
    Portable,
}

static PASSED_CHECK: OnceLock<bool> = OnceLock::new();

impl Simd {
    /// Whether this processor's vector instructions have failed the check so far in this process.
    /// Counts are still right, but slower, and the machine deserves a look.
    pub fn failed_check() -> bool {
        PASSED_CHECK.get() == Some(&false)
    }

    /// The instruction set for work that is short, or that the compiler vectorises itself.
    #[doc(hidden)]
    pub fn unchecked_isa(self) -> Isa {
        if self == Self::Portable || Self::failed_check() { Isa::PORTABLE } else { Isa::best() }
    }

    /// The instruction set for a long count.
    #[doc(hidden)]
    pub fn isa(self) -> Isa {
        let isa = self.unchecked_isa();
        if isa == Isa::PORTABLE || *PASSED_CHECK.get_or_init(|| passes(isa) == Ok(true)) {
            isa
        } else {
            Isa::PORTABLE
        }
    }

    /// The instruction set for a count of about `seconds`.
    pub(crate) fn isa_for(self, seconds: f64) -> Isa {
        let isa = self.unchecked_isa();
        // AVX-512 has not been run by the project's own tests, so it is always checked.
        if seconds < CHECKED_FROM_SECONDS && isa.name() != "avx512" { isa } else { self.isa() }
    }
}

/// Runs every kernel of the split, and batches of both lane widths.
fn passes(isa: Isa) -> Result<bool, Error> {
    let batched = |board: &Board, open: &[u64]| {
        generated::solver(board).map(|solver| solver.count(isa, open))
    };
    let wide = Board::new(17)?;
    let prefix = Masks::new(&wide)?.with_prefix(&[1, 1 << 2, 1 << 4, 1 << 1, 1 << 7, 1 << 10]);
    Ok(Split::new(&Board::new(11)?)?.agrees_in_every_kernel(isa, 2680)
        && batched(&Board::new(10)?, &[low_bits(10); 10]) == Some(724)
        && batched(&wide, &prefix.open) == Some(generic::count(&prefix)))
}
