//! Probes on their side, like the lanes of a block, so that 512 of them are sifted at once.

use bezzel_runtime::masks::ones;
use bezzel_simd::{Simd, Vector};

use super::ones::Ones;
use crate::block::{self, LANES, Line};

/// Those of a placement's diagonals that a probe can be sifted by: the longest.
pub(super) type Key = u32;

pub(super) const KEY_BITS: usize = Key::BITS as usize;

/// A probe with all that the sparse join needs of it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Probe {
    /// Two columns to a byte.
    pub(super) columns: [u8; 8],
    pub(super) key: Key,
    /// The index of its cell times [`LANES`], so that adding a lane names a hit.
    pub(super) tag: u32,
}

#[derive(Debug, Default)]
pub(super) struct ProbeIndex {
    probes: Vec<Probe>,
    /// For each diagonal and run of 512 probes, those that leave the diagonal free.
    free: [Vec<Line>; KEY_BITS],
}

impl ProbeIndex {
    pub(super) fn probes(&self) -> &[Probe] {
        &self.probes
    }

    pub(super) fn fill<S: Simd>(&mut self, simd: S, probes: impl Iterator<Item = Probe>) {
        self.probes.clear();
        probes.for_each(|probe| self.probes.push(probe));
        simd.enter(
            #[inline(always)]
            || {
                self.free.iter_mut().for_each(Vec::clear);
                for chunk in self.probes.chunks(LANES) {
                    let turned = block::free_of_longest(chunk, |probe| probe.key);
                    self.free.iter_mut().zip(turned).for_each(|(lines, line)| lines.push(line));
                }
            },
        );
    }

    /// Lists the indices of the probes that use none of the diagonals `taken`.
    pub(super) fn sift<S: Simd>(
        &self,
        simd: S,
        taken: Key,
        finder: &mut Ones,
        passing: &mut Vec<u32>,
    ) {
        passing.clear();
        if taken == 0 {
            return passing.extend(0..self.probes.len() as u32);
        }
        simd.enter(
            #[inline(always)]
            move || {
                let mut lines = [&[][..]; KEY_BITS];
                for (lines, diagonal) in lines.iter_mut().zip(ones(taken.into())) {
                    *lines = &self.free[diagonal as usize];
                }
                let lines = &lines[..taken.count_ones() as usize];
                finder.find(
                    simd,
                    lines[0].len(),
                    #[inline(always)]
                    |chunk| {
                        let mut free = [Vector::splat(simd, u8::MAX); Line::MOST_PARTS];
                        for lines in lines {
                            for (part, free) in free[..Line::parts::<S>()].iter_mut().enumerate() {
                                *free = *free & lines[chunk].part(simd, part);
                            }
                        }
                        ((chunk * LANES) as u32, free)
                    },
                    |found| passing.extend(found),
                );
            },
        );
    }
}
