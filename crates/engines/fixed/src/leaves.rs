//! Sorts the solutions that a SIMD lister finds, which are the leaves of its search tree.
//!
//! The lister records a solution as a few masks, called *planes*: a queen's column is set in plane
//! `b` if bit `b` of its row number, counted from 1, is set. The last row takes the column that is
//! in no plane. This file turns the planes into integer keys that sort in lexicographic order,
//! sorts those, and unpacks them into a `Chunk`, which is a list of solutions in memory.

use std::ops::ControlFlow;

use bezzel_runtime::Chunk;
use bezzel_runtime::masks::low_bits;
use bezzel_simd::{Isa, PASS, Simd, Vector, Word, with_simd};

/// The most planes that a solution has: five bits tell 32 rows apart.
const PLANES: usize = 5;

/// The solutions found so far, as sort keys. A key packs the column of each row's queen into a few
/// `u64`s, with the first row in the highest bits. No column lies across two halves of a `u64`.
pub struct Leaves {
    isa: Isa,
    size: usize,
    keys: Vec<u64>,
}

impl Leaves {
    pub(crate) fn new(isa: Isa, size: u32) -> Self {
        Self { isa, size: size as usize, keys: Vec::new() }
    }

    /// How many bits a key uses for one column number, and how many `u64`s a key has.
    fn layout(&self) -> (usize, usize) {
        if self.size <= 16 { (4, 1) } else { (5, 3) }
    }

    /// Adds up to `PASS` solutions, where `planes[b][i]` is plane `b` of solution `i`. Returns
    /// `Break` if there are now more solutions than a chunk may hold.
    pub fn add<W: Word>(&mut self, planes: &[&[W]]) -> ControlFlow<()> {
        let mut wide = [[0; PASS]; PLANES];
        for (wide, plane) in wide.iter_mut().zip(planes) {
            wide.iter_mut().zip(*plane).for_each(|(wide, &word)| *wide = word.into());
        }
        self.add_wide(&wide, planes[0].len())
    }

    fn add_wide(&mut self, planes: &[[u32; PASS]; PLANES], len: usize) -> ControlFlow<()> {
        with_simd!(self.isa, |simd| add_keys(simd, self, planes, len));
        if self.keys.len() / self.layout().1 > Chunk::capacity(self.size) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn into_chunk(self) -> Chunk {
        match self.layout() {
            (4, 1) => self.sorted::<4, 1>(),
            _ => self.sorted::<5, 3>(),
        }
    }

    fn sorted<const BITS: usize, const WORDS: usize>(mut self) -> Chunk {
        let (keys, _) = self.keys.as_chunks_mut::<WORDS>();
        keys.sort_unstable();
        // On a small board, a solution is written past its end. The next one overwrites the excess.
        let mut numbers = vec![0; keys.len() * self.size + 16 * WORDS];
        for (index, key) in keys.iter().enumerate() {
            let numbers = &mut numbers[index * self.size..][..16 * WORDS];
            for nth in 0..2 * WORDS {
                let half = (key[nth / 2] >> (32 - 32 * (nth % 2))) as u32;
                numbers[nth * (32 / BITS)..][..8].copy_from_slice(&spread::<BITS>(half));
            }
        }
        numbers.truncate(keys.len() * self.size);
        Chunk::from_numbers(self.size, numbers)
    }
}

/// The columns in half a key, counted from 1, at a byte each.
#[inline(always)]
fn spread<const BITS: usize>(half: u32) -> [u8; 8] {
    // Each step moves the upper half of every group of columns to its place.
    let mut fields = u64::from(half) << (8 * BITS - 32 / BITS * BITS);
    for (group, each) in [(4, 1), (2, 1 << 32 | 1), (1, 0x1_0001_0001_0001)] {
        let lower = ((1u64 << (group * BITS)) - 1) * each;
        fields = fields & lower | (fields >> (group * BITS) & lower) << (group * 8);
    }
    (fields + u64::from_ne_bytes([1; 8])).to_be_bytes()
}

/// Decodes planes into keys. A row's queen is the one column whose bits across the planes spell
/// that row's number.
fn add_keys<S: Simd>(simd: S, leaves: &mut Leaves, planes: &[[u32; PASS]; PLANES], len: usize) {
    let ((bits, words), size, first) = (leaves.layout(), leaves.size, leaves.keys.len());
    leaves.keys.resize(first + len * words, 0);
    simd.enter(
        #[inline(always)]
        || {
            let lanes = Vector::<S, u32>::LANES;
            let mut halves = [[0; PASS]; 2];
            for word in 0..words {
                for (half, rows) in halves.iter_mut().zip([2 * word, 2 * word + 1]) {
                    half.fill(0);
                    for (place, row) in (rows * (32 / bits)..size).take(32 / bits).enumerate() {
                        let mark = ((row + 1) % size) as u32;
                        let shift = (bits * (32 / bits - 1 - place)) as u32;
                        for at in (0..len).step_by(lanes) {
                            let mut queen = Vector::splat(simd, low_bits(size as u32) as u32);
                            for (bit, plane) in planes.iter().enumerate() {
                                let flip = queen.filled((mark >> bit & 1).wrapping_sub(1));
                                queen = queen & (Vector::load(simd, &plane[at..]) ^ flip);
                            }
                            let before = Vector::load(simd, &half[at..]);
                            (before | queen.bit_index() << shift).store(&mut half[at..]);
                        }
                    }
                }
                let slots = leaves.keys[first..].iter_mut().skip(word).step_by(words);
                for (slot, (&high, &low)) in slots.zip(halves[0].iter().zip(&halves[1])) {
                    *slot = u64::from(high) << 32 | u64::from(low);
                }
            }
        },
    );
}
