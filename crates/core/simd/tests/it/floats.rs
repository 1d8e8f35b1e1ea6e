//! Sixteen-lane arithmetic on every instruction set, against plain Rust.

use std::array::from_fn;

use bezzel_simd::{Floats, Ints, Isa, Mask, Simd, with_simd};
use fastrand::Rng;

fn mask(lane: impl Fn(usize) -> bool) -> Mask {
    (0..16).filter(|&index| lane(index)).map(|index| 1 << index).sum()
}

fn check(simd: impl Simd) {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..500 {
        let (chosen, bits) = (rng.u16(..), rng.u32(..32));
        let [a, b]: [[i32; 16]; 2] = from_fn(|_| from_fn(|_| rng.i32(..) >> rng.u32(..32)));
        let (x, y) = (Ints::new(simd, a), Ints::new(simd, b));
        assert_eq!((x + y).lanes, from_fn(|i| a[i].wrapping_add(b[i])));
        assert_eq!((x - 7).lanes, a.map(|a| a.wrapping_sub(7)));
        assert_eq!(x.min(y).lanes, from_fn(|i| a[i].min(b[i])));
        assert_eq!(x.max(y).lanes, from_fn(|i| a[i].max(b[i])));
        assert_eq!((x << bits).lanes, a.map(|a| a << bits));
        assert_eq!((x >> bits).lanes, a.map(|a| a >> bits));
        assert_eq!(x.below(y), mask(|i| a[i] < b[i]));
        assert_eq!(x.have_bit(bits), mask(|i| a[i] >> bits & 1 == 1));
        assert_eq!(x.only(chosen, y).lanes, from_fn(|i| [b, a][chosen as usize >> i & 1][i]));
        assert_eq!(x.to_floats().lanes, a.map(|a| a as f32));

        let [a, b]: [[f32; 16]; 2] = from_fn(|_| from_fn(|_| rng.f32() * 120.0 - 60.0));
        let (x, y) = (Floats::new(simd, a), Floats::new(simd, b));
        assert_eq!(((x + y) * x - x / y).lanes, from_fn(|i| (a[i] + b[i]) * a[i] - a[i] / b[i]));
        assert_eq!(x.clamp(-9.0, 9.0).lanes, a.map(|a| a.clamp(-9.0, 9.0)));
        assert_eq!(x.above(y), mask(|i| a[i] > b[i]));
        assert_eq!(x.truncate().lanes, a.map(|a| a as i32));
        let logarithms = Floats::new(simd, a.map(f32::exp2)).log2().lanes;
        for ((a, power), logarithm) in a.into_iter().zip(x.exp2().lanes).zip(logarithms) {
            assert!((power / a.exp2() - 1.0).abs() < 3e-4, "2^{a} is not {power}");
            assert!((logarithm - a).abs() < 0.002f32.min(0.005 * a.abs()), "{a}: {logarithm}");
        }
    }
    assert_eq!(Floats::splat(simd, f32::NAN).clamp(-1.0, 1.0).lanes, [-1.0; 16]);
}

#[test]
fn every_instruction_set_agrees_with_plain_rust() {
    Isa::available().for_each(|isa| with_simd!(isa, |simd| check(simd)));
}
