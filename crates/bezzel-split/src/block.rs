//! Placements turned on their side: 512 of them, with one bit each in a line for every diagonal.

use bezzel_simd::{Simd, Vector};

/// How many placements a block holds.
pub(crate) const LANES: usize = 512;

/// Fills the end of a group. It uses every diagonal, so it clashes with every probe and never
/// spoils what a group has in common.
pub(crate) const PADDING: u64 = u64::MAX;

/// A bit for each lane of a block, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Line(pub(crate) [u8; LANES / 8]);

impl Line {
    pub(crate) const EMPTY: Self = Self([0; LANES / 8]);

    /// The most vectors in a line.
    pub(crate) const MOST_PARTS: usize = 4;

    #[inline(always)]
    fn from_words(words: [u64; LANES / 64]) -> Self {
        Self(bytemuck::cast(words.map(u64::to_le)))
    }

    /// How many vectors a line is.
    pub(crate) const fn parts<S: Simd>() -> usize {
        LANES / 8 / Vector::<S, u8>::LANES
    }

    #[inline(always)]
    pub(crate) fn part<S: Simd>(&self, simd: S, part: usize) -> Vector<S, u8> {
        Vector::load(simd, &self.0[part * Vector::<S, u8>::LANES..])
    }

    #[inline(always)]
    pub(crate) fn set_part<S: Simd>(&mut self, part: usize, vector: Vector<S, u8>) {
        vector.store(&mut self.0[part * Vector::<S, u8>::LANES..]);
    }
}

/// For each diagonal, the lanes that leave it free. Only padding uses the last one.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) free: [Line; 64],
}

impl Block {
    /// `lane` returns the diagonals of each lane.
    #[inline(always)]
    pub(crate) fn new(lane: impl Fn(usize) -> u64) -> Self {
        let mut rows = [[0u64; LANES / 64]; 64];
        for index in 0..LANES {
            rows[index % 64][index / 64] = !lane(index);
        }
        for shift in [32, 16, 8, 4, 2, 1] {
            swap_corners(&mut rows, shift);
        }
        Self { free: rows.map(Line::from_words) }
    }
}

/// One step in transposing square matrices of bits that lie side by side: in each square of side
/// `2 * shift`, two opposite corners change places.
#[inline(always)]
fn swap_corners(rows: &mut [[u64; LANES / 64]], shift: usize) {
    let low = u64::MAX / ((1 << shift) + 1);
    for square in rows.chunks_exact_mut(2 * shift) {
        let (upper, lower) = square.split_at_mut(shift);
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let swapped = (*upper >> shift ^ *lower) & low;
            *upper ^= swapped << shift;
            *lower ^= swapped;
        }
    }
}
