//! Multiplies black's counts by white's. The dot products are exact however large the counts are.
//!
//! ```text
//! for ce, for co:
//!     sum += multiplicity(ce, co) * black[ce][co] * white[co][ce]
//! ```

use std::ops::Range;

use bezzel_simd::{Simd, Vector};

use super::counts::SATURATED;
use crate::scheme::lines::Colour;

/// Matrices are padded to a multiple of this on each side.
pub(crate) const fn alignment<S: Simd>() -> usize {
    if Vector::<S, u16>::LANES > 16 { Vector::<S, u16>::LANES } else { 16 }
}

/// Transposes a matrix whose stride is `width`.
#[inline(always)]
pub(crate) fn transpose<S: Simd>(simd: S, from: &[u16], width: usize, to: &mut [u16]) {
    let (height, lanes) = (from.len() / width, Vector::<S, u16>::LANES);
    for (column, to) in (0..width).step_by(lanes).zip(to.chunks_exact_mut(lanes * height)) {
        let to = to.as_chunks_mut::<8>().0;
        for (group, strides) in from.chunks_exact(8 * width).enumerate() {
            let mut vectors = [Vector::splat(simd, 0); 8];
            for (nth, vector) in vectors.iter_mut().enumerate() {
                *vector = Vector::load(simd, &strides[nth * width + column..]);
            }
            for (index, vector) in Vector::transpose(vectors).iter().enumerate() {
                for (part, cells) in vector.lanes().as_chunks::<8>().0.iter().enumerate() {
                    to[(8 * part + index) * (height / 8) + group] = *cells;
                }
            }
        }
    }
}

/// Two matrices with the same layout, whose entries are to be multiplied.
pub(crate) struct Product<'a, F> {
    counts: [&'a [u16]; 2],
    /// How many products surely have a sum that fits 31 bits.
    quick: usize,
    recount: F,
}

impl<'a, F: Fn(Colour, usize) -> u64> Product<'a, F> {
    /// `recount` gives the true value of a saturated count, from its place.
    #[inline(always)]
    pub(crate) fn new(black: &'a [u16], white: &'a [u16], recount: F) -> Self {
        let mut highest = [1; 2];
        for (&black, &white) in black.iter().zip(white) {
            highest = [black.max(highest[0]), white.max(highest[1])];
        }
        let quick = match highest.map(i16::try_from) {
            [Ok(black), Ok(white)] => i32::MAX / (i32::from(black) * i32::from(white)),
            _ => 0,
        };
        Self { counts: [black, white], quick: quick as usize, recount }
    }

    /// The dot product of a range of `places`. Where it can, it works in 32 bits, and on signed
    /// numbers because processors have an instruction for that.
    #[inline(always)]
    pub(crate) fn dot(&self, places: Range<usize>) -> u128 {
        // Whole vectors are quickest.
        let length = self.quick / 64 * 64;
        if length == 0 {
            return self.exact_dot(places);
        }
        let [black, white] = self.counts.map(|counts| counts[places.clone()].chunks(length));
        let (signed, mut sum) = (|count: &u16| i32::from(count.cast_signed()), 0);
        for (black, white) in black.zip(white) {
            sum += black.iter().zip(white).map(|(b, w)| signed(b) * signed(w)).sum::<i32>() as u128;
        }
        sum
    }

    /// The dot product of any `places`.
    pub(crate) fn exact_dot(&self, places: impl Iterator<Item = usize>) -> u128 {
        let counts = |at: usize| self.counts.map(|counts| counts[at]);
        places.map(|at| exact(counts(at), |colour| (self.recount)(colour, at).into())).sum()
    }
}

/// B × W. `recount` gives the true value of a saturated count.
#[inline(always)]
pub(crate) fn exact(counts: [u16; 2], recount: impl Fn(Colour) -> u128) -> u128 {
    let value = |colour: Colour| match counts[colour as usize] {
        SATURATED => recount(colour),
        count => count.into(),
    };
    match counts {
        [black, white] if black.max(white) < SATURATED => {
            (u32::from(black) * u32::from(white)).into()
        }
        [0, _] | [_, 0] => 0,
        _ => value(Colour::Black) * value(Colour::White),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_product_wraps_however_large_the_counts_are() {
        for (black, white) in [(0, 9), (1, 32_767), (1, 32_768), (5_792, 5_792), (5_793, 5_793)] {
            let counts = [[black; 1000], [white; 1000]];
            let product = Product::new(&counts[0], &counts[1], |_, _| unreachable!());
            assert_eq!(product.dot(0..1000), 1000 * u128::from(black) * u128::from(white));
        }
    }

    #[test]
    fn the_exact_product_recounts_saturated_cells_and_passes_64_bits() {
        let recount =
            |colour, index| if colour == Colour::Black { 1 << 40 } else { (index as u64) << 30 };
        let (black, white) = ([65_534, SATURATED, SATURATED, 0], [65_534, 3, SATURATED, SATURATED]);
        let sum = Product::new(&black, &white, recount).dot(0..4);
        assert_eq!(sum, 65_534 * 65_534 + (3 << 40) + (2 << 70));
    }
}
