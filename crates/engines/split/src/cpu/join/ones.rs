//! Turns sparse bitmaps into lists of positions, with no branch on the bits.
//!
//! The words that have any bit are packed together. Each pass over those then takes the lowest
//! bit off every word, and packs the words that have more.
//!
//! ```text
//! words = [(word, base) for each word of each bitmap, if word != 0]
//! while words is not empty:
//!     take([base + trailing_zeros(word) for (word, base) in words])
//!     words = [(word & word - 1, base) for (word, base) in words, if word & word - 1 != 0]
//! ```

use bezzel_simd::{MOST_LANES, Simd, Vector};

use crate::cpu::block::{Bitmap, LANES};

const WORDS: usize = LANES / 32;

/// The position of each word's lowest bit in its bitmap.
const OFFSETS: [u32; WORDS] = {
    let (mut offsets, mut word) = ([0; WORDS], 0);
    while word < WORDS {
        offsets[word] = 32 * word as u32;
        word += 1;
    }
    offsets
};

const CAPACITY: usize = 1024;

/// How many bitmaps are read at a time. Their words fill at most half the capacity.
const BURST: usize = CAPACITY / 2 / WORDS;

/// Bitmaps, each with the position of its first bit.
#[derive(Debug)]
pub(super) struct Batch {
    pub(super) bitmaps: [Bitmap; Self::BITMAPS],
    pub(super) bases: [u32; Self::BITMAPS],
}

impl Batch {
    pub(super) const BITMAPS: usize = 128;

    pub(super) fn new() -> Box<Self> {
        Box::new(Self { bitmaps: [Bitmap::EMPTY; _], bases: [0; _] })
    }
}

/// The words that still have a bit set, each with the position of its bit 0.
#[derive(Debug)]
pub(super) struct Ones {
    words: [u32; CAPACITY + MOST_LANES],
    bases: [u32; CAPACITY + MOST_LANES],
    found: [u32; CAPACITY + MOST_LANES],
}

impl Ones {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { words: [0; _], bases: [0; _], found: [0; _] })
    }

    /// Hands `take` the position of every set bit in the first `bitmaps` of `batch`, some at a time
    /// and in no order.
    pub(super) fn find<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        bitmaps: usize,
        take: &mut dyn FnMut(&[u32]),
    ) {
        simd.enter(
            #[inline(always)]
            move || {
                let mut len = 0;
                for (bitmaps, bases) in
                    batch.bitmaps[..bitmaps].chunks(BURST).zip(batch.bases.chunks(BURST))
                {
                    for (bitmap, &base) in bitmaps.iter().zip(bases) {
                        for nth in 0..Bitmap::vectors::<S>() {
                            let offsets =
                                Vector::load(simd, &OFFSETS[nth * Vector::<S, u32>::LANES..]);
                            let words = bitmap.vector(simd, nth).little_endian_words();
                            len = self.write(len, words, Vector::splat(simd, base) + offsets);
                        }
                    }
                    while len >= CAPACITY / 2 {
                        len = self.peel(simd, len, take);
                    }
                }
                while len > 0 {
                    len = self.peel(simd, len, take);
                }
            },
        );
    }

    /// Takes the lowest bit off `len` words, and returns how many have more.
    #[inline(always)]
    fn peel<S: Simd>(&mut self, simd: S, len: usize, take: &mut dyn FnMut(&[u32])) -> usize {
        let len = len % CAPACITY;
        Vector::splat(simd, 0).store(&mut self.words[len..]);
        let (mut read, mut written) = (0, 0);
        while read < len {
            let (words, bases) =
                (Vector::load(simd, &self.words[read..]), Vector::load(simd, &self.bases[read..]));
            let lowest = words.lowest_bit();
            (bases + lowest.bit_index()).store(&mut self.found[read..]);
            written = self.write(written, words ^ lowest, bases);
            read += Vector::<S, u32>::LANES;
        }
        take(&self.found[..len]);
        written
    }

    #[inline(always)]
    fn write<S: Simd>(
        &mut self,
        len: usize,
        words: Vector<S, u32>,
        bases: Vector<S, u32>,
    ) -> usize {
        #[cfg(test)]
        assert!(len < CAPACITY);
        // The remainder changes nothing, but lets the compiler drop the bounds checks.
        let at = len % CAPACITY;
        len + words.pack([words, bases], [&mut self.words[at..], &mut self.bases[at..]])
    }
}
