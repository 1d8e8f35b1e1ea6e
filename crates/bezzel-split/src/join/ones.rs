//! Turns sparse lines of bits into positions, with no branch on the bits.
//!
//! Lines are only stored as they come, with a note of which words have any bit. Keeping stores
//! whose address depends on the data out of that loop makes it twice as fast.

use bezzel_simd::{Simd, Vector};

use crate::block::{LANES, Line};

const WORDS_PER_LINE: usize = LANES / 64;

/// How many lines are held at a time: as many as lets a byte name each of their words.
pub(super) const BURST: usize = 256 / WORDS_PER_LINE;

/// For each byte, the positions of its set bits, a byte each from the lowest.
static POSITIONS: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1usize);
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    table
};

/// A burst of lines.
#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct Ones {
    words: [[u8; 8]; BURST * WORDS_PER_LINE],
    /// For each line, which of its words are not zero.
    occupied: [u8; BURST],
    /// The words that still have a bit.
    queue: [u8; 256 + 8],
}

impl Ones {
    pub(super) fn new() -> Self {
        Self { words: [[0; _]; _], occupied: [0; _], queue: [0; _] }
    }

    /// Stores line number `line` of the burst, of which `part` gives each vector.
    #[inline(always)]
    pub(super) fn hold<S: Simd>(&mut self, line: usize, part: impl Fn(usize) -> Vector<S, u8>) {
        let bytes = &mut self.words.as_flattened_mut()[line % BURST * LANES / 8..];
        let mut occupied = 0;
        for index in 0..Line::parts::<S>() {
            let (vector, first) = (part(index), index * Vector::<S, u8>::LANES);
            vector.store(&mut bytes[first..]);
            occupied |= vector.nonzero_octets() << (first / 8);
        }
        self.occupied[line % BURST] = occupied;
    }

    /// Adds to `found`, in no order, the position of each bit in the first `lines` plus `first`.
    #[inline(always)]
    pub(super) fn drain(&mut self, lines: usize, first: usize, found: &mut Vec<u32>) {
        // The remainders change nothing, but let the compiler drop the bounds checks.
        let (mut len, mut first_words) = (0, 0);
        for &occupied in &self.occupied[..lines] {
            let words = POSITIONS[usize::from(occupied)] + first_words;
            self.queue[len % 256..][..8].copy_from_slice(&words.to_le_bytes());
            len += occupied.count_ones() as usize;
            first_words = first_words.wrapping_add(u64::from_le_bytes([WORDS_PER_LINE as u8; 8]));
        }
        while len > 0 {
            found.extend((0..std::mem::take(&mut len).min(256)).map(|waiting| {
                let index = self.queue[waiting];
                let word = u64::from_le_bytes(self.words[usize::from(index)]);
                let rest = word & word.wrapping_sub(1);
                self.words[usize::from(index)] = rest.to_le_bytes();
                self.queue[len % 256] = index;
                len += usize::from(rest != 0);
                first as u32 + 64 * u32::from(index) + word.trailing_zeros()
            }));
        }
    }
}
