//! Every back end that this processor has, against the same operations on plain integers.

use bezzel_simd::{Batch, Isa, Levels, MOST_LANES, Simd, Vector, Word, count_leaves, with_simd};

fn random_words<W: Word>(rng: &mut fastrand::Rng) -> [W; MOST_LANES] {
    std::array::from_fn(|_| W::truncate([0, u32::MAX, rng.u32(..), rng.u32(..)][rng.usize(..4)]))
}

#[track_caller]
fn assert_lanes<S: Simd, W: Word>(vector: Vector<S, W>, expected: impl Fn(usize) -> u32) {
    for (lane, &word) in vector.lanes().iter().enumerate() {
        assert_eq!(word.into(), W::truncate(expected(lane)).into(), "lane {lane}");
    }
}

fn check_arithmetic<S: Simd, W: Word>(simd: S, rng: &mut fastrand::Rng) {
    let (left, right) = (random_words::<W>(rng), random_words::<W>(rng));
    let (x, y) = (Vector::load(simd, &left), Vector::load(simd, &right));
    let (a, b) = (left.map(Into::<u32>::into), right.map(Into::<u32>::into));
    let bits = rng.u32(..W::BITS);
    assert_lanes(Vector::splat(simd, left[0]), |_| a[0]);
    assert_lanes(x & y, |i| a[i] & b[i]);
    assert_lanes(x | y, |i| a[i] | b[i]);
    assert_lanes(x ^ y, |i| a[i] ^ b[i]);
    let [low, high] = Vector::full_add([x, y, x + y]);
    assert_lanes(low, |i| a[i] ^ b[i] ^ a[i].wrapping_add(b[i]));
    assert_lanes(high, |i| a[i] & b[i] | (a[i] | b[i]) & a[i].wrapping_add(b[i]));
    assert_lanes(!x, |i| !a[i]);
    assert_lanes(x + y, |i| a[i].wrapping_add(b[i]));
    assert_lanes(x - y, |i| a[i].wrapping_sub(b[i]));
    assert_lanes(x << bits, |i| a[i] << bits);
    assert_lanes(x >> bits, |i| a[i] >> bits);
    assert_lanes(x.lowest_bit(), |i| a[i] & a[i].wrapping_neg());
    assert_lanes(x.count_ones(), |i| a[i].count_ones());
    let byte = x.filled(W::truncate(255));
    assert_lanes((x & byte).short_product(y & byte), |i| (a[i] & 255) * (b[i] & 255));
    assert_lanes(x.one_if_any(), |i| u32::from(a[i] != 0));

    let mut packed = [W::default(); MOST_LANES];
    let kept = x.pack([y], [&mut packed]);
    let expected = (0..x.lanes().len()).filter(|&i| a[i] != 0).map(|i| b[i]);
    assert!(packed[..kept].iter().map(|&word| word.into()).eq(expected));
}

fn check_transpose<S: Simd, W: Word, const ROWS: usize>(simd: S, rng: &mut fastrand::Rng) {
    let words: [[W; MOST_LANES]; ROWS] = std::array::from_fn(|_| random_words(rng));
    let turned = Vector::transpose(words.map(|row| Vector::load(simd, &row)));
    for (row, vector) in turned.into_iter().enumerate() {
        assert_lanes(vector, |i| words[i % ROWS][i / ROWS * ROWS + row].into());
    }
}

fn check_operations<S: Simd>(simd: S) {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        check_arithmetic::<S, u16>(simd, rng);
        check_arithmetic::<S, u32>(simd, rng);
        check_transpose::<S, u8, 16>(simd, rng);
        check_transpose::<S, u16, 8>(simd, rng);

        let (a, b) = (random_words::<u8>(rng), random_words::<u8>(rng));
        let (x, y) = (Vector::load(simd, &a), Vector::load(simd, &b));
        assert_lanes(x.popcounts(), |i| a[i].count_ones());
        assert_lanes(x.saturating_add(y), |i| a[i].saturating_add(b[i]).into());
        assert_lanes(x.max(y), |i| a[i].max(b[i]).into());

        assert_lanes(x.cast::<u32>(), |i| u32::from_ne_bytes(a.as_chunks().0[i]));
        assert_lanes(x.little_endian_words(), |i| u32::from_le_bytes(a.as_chunks().0[i]));

        let (c, d) =
            (random_words::<u16>(rng).map(|it| it | rng.u16(..9)), random_words::<u16>(rng));
        let (z, w) = (Vector::load(simd, &c), Vector::load(simd, &d));
        assert_lanes(z.min(w), |i| c[i].min(d[i]).into());
        assert_lanes(w.count_ones_by_128(), |i| 128 * d[i].count_ones());
        assert_eq!(Some(&z.least()), z.lanes().iter().min());

        let (mut one_bit, lane) = ([0u8; MOST_LANES], rng.usize(..x.lanes().len()));
        assert!(!Vector::load(simd, &one_bit).any());
        one_bit[lane] = 1 << rng.u8(..8);
        assert!(Vector::load(simd, &one_bit).any());

        let bits = a.map(|byte| 1u32 << (byte % 32));
        assert_lanes(Vector::load(simd, &bits).bit_index(), |i| bits[i].trailing_zeros());
    }
}

#[test]
fn operations_match_plain_integers() {
    Isa::available().for_each(|isa| with_simd!(isa, |simd| check_operations(simd)));
}

/// The tree of the permutations of this many things.
struct Permutations(usize);

impl Levels<u16, 2> for Permutations {
    fn depth(&self) -> usize {
        self.0
    }

    fn step<S: Simd>(
        &self,
        simd: S,
        level: usize,
        nodes: &mut Batch<u16, 2>,
        children: &mut Batch<u16, 2>,
    ) -> u32 {
        if level + 1 == self.0 {
            return nodes.finish(simd, |_| Vector::splat(simd, 1));
        }
        nodes.branch(simd, children, |[unused, choice]| [unused ^ choice; 2])
    }
}

#[test]
fn a_batched_search_reaches_every_leaf_once() {
    for isa in Isa::available() {
        for things in 1..=8 {
            let leaves = count_leaves(isa, Permutations(things), [(1 << things) - 1; 2]);
            assert_eq!(leaves, (isa != Isa::PORTABLE).then(|| (1..=things as u128).product()));
        }
    }
}
