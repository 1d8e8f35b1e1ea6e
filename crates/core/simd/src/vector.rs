//! A typed, safe vector with operators.

use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use bytemuck::{Pod, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut, pod_read_unaligned};

use crate::{Simd, Word};

/// The most lanes that any vector has. A buffer with this many spare elements at its end has room
/// for a whole vector at any index before them.
pub const MOST_LANES: usize = 64;

/// One register of `W`s. Arithmetic wraps, and works on `u16` and `u32` lanes.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd, W> {
    simd: S,
    register: S::Register,
    lanes: PhantomData<W>,
}

#[inline(always)]
pub(crate) fn write_register<R: Pod, W: Word>(register: R, words: &mut [W]) {
    cast_slice_mut(&mut words[..size_of::<R>() / size_of::<W>()])
        .copy_from_slice(bytes_of(&register));
}

impl<S: Simd, W: Word> Vector<S, W> {
    /// How many words a vector holds.
    pub const LANES: usize = size_of::<S::Register>() / size_of::<W>();

    #[inline(always)]
    fn with(self, register: S::Register) -> Self {
        Self { register, ..self }
    }

    /// `value` in every lane.
    #[inline(always)]
    pub fn splat(simd: S, value: W) -> Self {
        Self { simd, register: simd.splat(value), lanes: PhantomData }
    }

    /// Another vector of this type, with `value` in every lane.
    #[inline(always)]
    pub fn filled(self, value: W) -> Self {
        Self::splat(self.simd, value)
    }

    /// The first [`LANES`](Self::LANES) of `words`.
    #[inline(always)]
    pub fn load(simd: S, words: &[W]) -> Self {
        let register = pod_read_unaligned(cast_slice(&words[..Self::LANES]));
        Self { simd, register, lanes: PhantomData }
    }

    /// Overwrites the first [`LANES`](Self::LANES) of `words`.
    #[inline(always)]
    pub fn store(self, words: &mut [W]) {
        write_register(self.register, words);
    }

    /// The lanes in order.
    #[inline(always)]
    pub fn lanes(&self) -> &[W] {
        cast_slice(bytes_of(&self.register))
    }

    /// The same bits as lanes of another width, in the processor's byte order.
    #[inline(always)]
    pub fn cast<V: Word>(self) -> Vector<S, V> {
        Vector { simd: self.simd, register: self.register, lanes: PhantomData }
    }

    /// The lowest set bit of each lane, or zero.
    #[inline(always)]
    pub fn lowest_bit(self) -> Self {
        self & (Self::splat(self.simd, W::default()) - self)
    }

    /// The number of set bits in each lane.
    #[inline(always)]
    pub fn count_ones(self) -> Self {
        let mut sums = self.cast::<u8>().popcounts().cast::<W>();
        if W::BITS == 32 {
            sums = sums + (sums << 16);
        }
        (sums + (sums << 8)) >> (W::BITS - 8)
    }

    /// The product of lanes that are below 256.
    #[inline(always)]
    pub fn short_product(self, other: Self) -> Self {
        self.with(self.simd.multiply_shorts(self.register, other.register))
    }

    /// All ones in the lanes that are zero, and zero in the others.
    #[inline(always)]
    pub fn is_zero(self) -> Self {
        self.with(self.simd.is_zero::<W>(self.register))
    }

    /// Whether any lane is not zero.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.simd.any(self.register)
    }

    /// 1 in the lanes that are not zero, and 0 in the others.
    #[inline(always)]
    pub fn one_if_any(self) -> Self {
        self.is_zero() + Self::splat(self.simd, W::truncate(1))
    }

    /// A full adder at every bit position: returns the sum bits and then the carry bits.
    #[inline(always)]
    pub fn full_add([a, b, c]: [Self; 3]) -> [Self; 2] {
        let [low, high] = a.simd.full_add(a.register, b.register, c.register);
        [a.with(low), a.with(high)]
    }

    /// Writes the lanes of `fields` in which `self` is not zero to the start of `outputs`, and
    /// returns how many those are. See [`Simd::pack`].
    #[inline(always)]
    pub fn pack<const FIELDS: usize>(
        self,
        fields: [Self; FIELDS],
        outputs: [&mut [W]; FIELDS],
    ) -> usize {
        let mut registers = [self.register; FIELDS];
        for field in 0..FIELDS {
            registers[field] = fields[field].register;
        }
        self.simd.pack(self.register, registers, outputs)
    }

    /// Transposes square matrices whose rows are 16 bytes long: 16 × 16 of `u8`, or 8 × 8 of `u16`.
    /// A wider register holds several matrices side by side, and each is transposed separately.
    #[inline(always)]
    pub fn transpose<const ROWS: usize>(mut rows: [Self; ROWS]) -> [Self; ROWS] {
        const { assert!(ROWS * size_of::<W>() == 16) };
        for _ in 0..ROWS.ilog2() {
            let before = rows;
            for row in 0..ROWS / 2 {
                let (upper, lower) = (before[row], before[row + ROWS / 2]);
                let [low, high] = upper.simd.zip::<W>(upper.register, lower.register);
                rows[2 * row] = upper.with(low);
                rows[2 * row + 1] = upper.with(high);
            }
        }
        rows
    }
}

impl<S: Simd> Vector<S, u32> {
    /// For each lane with exactly one bit set, the position of that bit. The result for other lanes
    /// is unspecified.
    #[inline(always)]
    pub fn bit_index(self) -> Self {
        self.with(self.simd.bit_index(self.register))
    }
}

impl<S: Simd> Vector<S, u16> {
    /// The minimum of `self` and `other`, lane by lane.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.with(self.simd.short_min(self.register, other.register))
    }

    /// 128 times the number of set bits in each lane, which leaves room for a lane's number.
    #[inline(always)]
    pub fn count_ones_by_128(self) -> Self {
        self.with(self.simd.short_popcounts_by_128(self.register))
    }

    /// The least of the lanes.
    #[inline(always)]
    pub fn least(self) -> u16 {
        self.simd.least_short(self.register)
    }
}

impl<S: Simd> Vector<S, u8> {
    /// Every four lanes as one word, with the first lane lowest.
    #[inline(always)]
    pub fn little_endian_words(self) -> Vector<S, u32> {
        let mut register = self.register;
        if cfg!(target_endian = "big") {
            bytes_of_mut(&mut register).chunks_exact_mut(4).for_each(<[u8]>::reverse);
        }
        Vector { simd: self.simd, register, lanes: PhantomData }
    }

    /// The number of set bits in each lane.
    #[inline(always)]
    pub fn popcounts(self) -> Self {
        self.with(self.simd.byte_popcounts(self.register))
    }

    /// Sums that stop at 255.
    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        self.with(self.simd.byte_saturating_add(self.register, other.register))
    }

    /// The maximum of `self` and `other`, lane by lane.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.with(self.simd.byte_max(self.register, other.register))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident($other:ident: $type:ty) = $operation:ident $(<$word:ident>)? ($right:expr);)*) => {$(
        impl<S: Simd, W: Word> $trait<$type> for Vector<S, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                self.with(self.simd.$operation $(::<$word>)? (self.register, $right))
            }
        }
    )*};
}

operators! {
    BitAnd bitand(other: Self) = and(other.register);
    BitOr bitor(other: Self) = or(other.register);
    BitXor bitxor(other: Self) = xor(other.register);
    Add add(other: Self) = add<W>(other.register);
    Sub sub(other: Self) = sub<W>(other.register);
    Shl shl(bits: u32) = shift_left<W>(bits);
    Shr shr(bits: u32) = shift_right<W>(bits);
}

impl<S: Simd, W: Word> Not for Vector<S, W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(self.simd, W::truncate(u32::MAX))
    }
}
