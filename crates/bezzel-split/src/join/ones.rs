//! Turns sparse lines of bits into lists of positions, with no branch on the bits.
//!
//! The words that have any bit are packed together. Each pass over those then takes the lowest
//! bit off every word, and packs the words that have more.

use bezzel_simd::{MOST_LANES, Simd, Vector};

use crate::block::{LANES, Line};

const WORDS_PER_LINE: usize = LANES / 32;

/// The position of each word's lowest bit in its line.
const OFFSETS: [u32; WORDS_PER_LINE] = {
    let (mut offsets, mut word) = ([0; WORDS_PER_LINE], 0);
    while word < WORDS_PER_LINE {
        offsets[word] = 32 * word as u32;
        word += 1;
    }
    offsets
};

const CAPACITY: usize = 1024;

/// So many lines fill half the capacity at most.
const BURST: usize = CAPACITY / 2 / WORDS_PER_LINE;

/// The words that still have a bit set, each with the position of its lowest bit.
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

    /// Hands `take` the position of every set bit in `lines`, some at a time and in no order. Each
    /// line comes with the position of its first bit.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &mut self,
        simd: S,
        lines: usize,
        line: impl Fn(usize) -> (u32, [Vector<S, u8>; Line::MOST_PARTS]),
        mut take: impl FnMut(&[u32]),
    ) {
        let mut len = 0;
        for first in (0..lines).step_by(BURST) {
            for number in first..lines.min(first + BURST) {
                let (base, parts) = line(number);
                for (index, part) in parts[..Line::parts::<S>()].iter().enumerate() {
                    let offsets = Vector::load(simd, &OFFSETS[index * Vector::<S, u32>::LANES..]);
                    len = self.write(
                        len,
                        part.little_endian_words(),
                        Vector::splat(simd, base) + offsets,
                    );
                }
            }
            while len >= CAPACITY / 2 {
                len = self.peel(simd, len, &mut take);
            }
        }
        while len > 0 {
            len = self.peel(simd, len, &mut take);
        }
    }

    /// Takes the lowest bit off `len` words, and returns how many have more.
    #[inline(always)]
    fn peel<S: Simd>(&mut self, simd: S, len: usize, take: &mut impl FnMut(&[u32])) -> usize {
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
        debug_assert!(len < CAPACITY);
        // The remainder changes nothing, but lets the compiler drop the bounds checks.
        let at = len % CAPACITY;
        len + words.pack([words, bases], [&mut self.words[at..], &mut self.bases[at..]])
    }
}
