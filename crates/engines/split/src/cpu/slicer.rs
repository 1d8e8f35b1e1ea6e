//! Makes blocks for a back end that tests them on other hardware.

use bezzel_runtime::Job;
use bezzel_simd::{Simd, with_simd};

use super::block::{Block, LANES};
use super::sieve::Sieve;
use crate::machine::{Quarters, Targets};

/// Takes a block, and the number of each lane's cell.
type OnBlock<'a> = &'a mut dyn FnMut(&Block, &[u16; LANES]);

/// Bit-slices the targets of one colour.
#[derive(Debug)]
pub struct Slicer(Sieve);

impl Slicer {
    /// Its sieve looks at `key_bits` of the longest diagonals.
    pub fn new(quarters: &Quarters, key_bits: u32) -> Self {
        Self(Sieve::new(key_bits, &quarters.probe_squares))
    }

    /// Passes `targets` to `on_block`, in blocks whose lanes share long diagonals.
    pub fn slice(&mut self, targets: Targets, job: &Job, on_block: OnBlock<'_>) {
        with_simd!(job.isa, |simd| self.slice_with(simd, targets, on_block));
    }

    fn slice_with<S: Simd>(&mut self, simd: S, targets: Targets, on_block: OnBlock<'_>) {
        let (sieve, Targets { mut diagonals, mut owners, .. }) = (&mut self.0, targets);
        simd.enter(
            #[inline(always)]
            || {
                let order = sieve.group_blocks(&mut diagonals, &mut owners);
                for group in order.as_chunks::<LANES>().0 {
                    let block = Block::new(|lane| diagonals[group[lane] as usize]);
                    on_block(&block, &group.map(|index| owners[index as usize]));
                }
            },
        );
    }
}
