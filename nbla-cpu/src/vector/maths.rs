//! Elementary functions on vectors of `f32`, within a few units in the last place.
//!
//! Each reduces its argument to a short interval and sums a truncated Taylor series there.

use std::f32::consts::{FRAC_1_PI, FRAC_1_SQRT_2, LOG2_E};

use fearless_simd::prelude::*;

type F<S> = <S as Simd>::f32s;
type I<S> = <S as Simd>::i32s;

/// ln 2 in two parts. The first has so few bits that its product with an exponent is exact.
const LN_2: [f32; 2] = [355.0 / 512.0, (std::f64::consts::LN_2 - 355.0 / 512.0) as f32];
/// Adding this rounds a small number to a whole one, which then stands in the low bits of the sum.
const ROUNDER: f32 = (3 << 22) as f32;

#[inline(always)]
fn splat<S: Simd>(like: F<S>, value: f32) -> F<S> {
    F::<S>::splat(like.token(), value)
}

/// The coefficients start with the highest power.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: F<S>, coefficients: [f32; N]) -> F<S> {
    let mut sum = splat::<S>(x, coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}

/// Keeps NaN: x86 returns the second operand when either is NaN, and NEON returns NaN.
#[inline(always)]
fn clamp<S: Simd>(x: F<S>, low: f32, high: f32) -> F<S> {
    splat::<S>(x, high).min(splat::<S>(x, low).max(x))
}

/// `n` and `q` such that `e^x = 2^n (1 + q)`.
#[inline(always)]
fn split_exp<S: Simd>(x: F<S>) -> (I<S>, F<S>) {
    let rounded = x.mul_add(LOG2_E, ROUNDER);
    let n = rounded - ROUNDER;
    let r = n.mul_add(-LN_2[1], n.mul_add(-LN_2[0], x));
    let tail = polynomial::<S, 6>(r, [1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5]);
    (rounded.bitcast::<I<S>>() - ROUNDER.to_bits() as i32, (r * r).mul_add(tail, r))
}

#[inline(always)]
fn power_of_two<S: Simd>(n: I<S>) -> F<S> {
    ((n + 127) << 23).bitcast()
}

#[inline(always)]
pub(super) fn exp<S: Simd>(x: F<S>) -> F<S> {
    let (n, q) = split_exp::<S>(clamp::<S>(x, -104.0, 89.0));
    // Two factors, since 2^n itself may not be a normal number.
    let (first, second) = (power_of_two::<S>(n >> 1), power_of_two::<S>(n - (n >> 1)));
    q.mul_add(first, first) * second
}

#[inline(always)]
pub(super) fn exp_m1<S: Simd>(x: F<S>) -> F<S> {
    let (n, q) = split_exp::<S>(clamp::<S>(x, -30.0, 89.0));
    let half = power_of_two::<S>(n - 1);
    q.mul_add(half, half - 0.5) * 2.0
}

#[inline(always)]
pub(super) fn ln<S: Simd>(x: F<S>) -> F<S> {
    let subnormal = x.simd_lt(f32::MIN_POSITIVE);
    let bits: I<S> = subnormal.select(x * (1 << 24) as f32, x).bitcast();
    // x = 2^e m, with m between the roots of a half and of two.
    let e = (bits - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let m: F<S> = (bits - (e << 23)).bitcast();
    let e: F<S> = e.to_float();
    let e = subnormal.select(e - 24.0, e);
    // ln m = 2 atanh s.
    let s = (m - 1.0) / (m + 1.0);
    let series = s * polynomial::<S, 5>(s * s, [2.0 / 9.0, 2.0 / 7.0, 2.0 / 5.0, 2.0 / 3.0, 2.0]);
    let finite = x.simd_lt(f32::INFINITY).select(e.mul_add(LN_2[0], e.mul_add(LN_2[1], series)), x);
    let outside = x.simd_eq(0.0).select(splat::<S>(x, f32::NEG_INFINITY), splat::<S>(x, f32::NAN));
    x.simd_gt(0.0).select(finite, outside)
}

#[inline(always)]
pub(super) fn ln_1p<S: Simd>(x: F<S>) -> F<S> {
    let sum = x + 1.0;
    // What rounding the sum lost, to first order. It is NaN at -1 and at infinity, where nothing was lost.
    let correction = (x - (sum - 1.0)) / sum;
    ln::<S>(sum) + correction.simd_eq(correction).select(correction, splat::<S>(x, 0.0))
}

#[inline(always)]
pub(super) fn tanh<S: Simd>(x: F<S>) -> F<S> {
    let q = exp_m1::<S>(x.abs() * -2.0);
    (q / (q + 2.0)).copysign(x)
}

/// The sine, or with `COSINE` the cosine.
#[inline(always)]
pub(super) fn sine<S: Simd, const COSINE: bool>(x: F<S>) -> F<S> {
    const PI: [f32; 3] = {
        let (first, second) = (201.0 / 64.0, 2029.0 / 2_097_152.0);
        [first as f32, second as f32, (std::f64::consts::PI - first - second) as f32]
    };
    // With r = x - kπ, sin x = ±sin r for a whole k, and cos x = ±sin r for k = n - ½.
    let rounded = if COSINE { x.mul_add(FRAC_1_PI, 0.5) + ROUNDER } else { x.mul_add(FRAC_1_PI, ROUNDER) };
    let k = rounded - ROUNDER - if COSINE { 0.5 } else { 0.0 };
    let r = k.mul_add(-PI[2], k.mul_add(-PI[1], k.mul_add(-PI[0], x)));
    let series = [1.0 / 6_227_020_800.0, -1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0];
    let value = (r * r * r).mul_add(polynomial::<S, 6>(r * r, series), r);
    let value: F<S> = (value.bitcast::<I<S>>() ^ (rounded.bitcast::<I<S>>() << 31)).bitcast();
    let exact: fn(f32, f32) -> f32 = if COSINE { |x, _| x.cos() } else { |x, _| x.sin() };
    patch::<S>(value, x.abs().simd_gt(4096.0), x, x, exact)
}

#[inline(always)]
pub(super) fn powf<S: Simd>(base: F<S>, exponent: F<S>) -> F<S> {
    let logarithm = ln::<S>(base) * exponent;
    // The error of the logarithm is magnified by its size, so large ones go the slow way with the special cases.
    let ordinary = logarithm.abs().simd_lt(16.0) | (base.simd_eq(0.0) & exponent.simd_gt(0.0));
    patch::<S>(exp::<S>(logarithm), !ordinary, base, exponent, f32::powf)
}

/// Replaces the `special` lanes of `value` by the standard library's results.
#[inline(always)]
fn patch<S: Simd>(mut value: F<S>, special: S::mask32s, a: F<S>, b: F<S>, exact: fn(f32, f32) -> f32) -> F<S> {
    #[cold]
    #[inline(never)]
    fn lane_by_lane(values: &mut [f32], lanes: u64, a: &[f32], b: &[f32], exact: fn(f32, f32) -> f32) {
        for lane in (0..values.len()).filter(|lane| lanes >> lane & 1 == 1) {
            values[lane] = exact(a[lane], b[lane]);
        }
    }
    if special.any_true() {
        let (mut values, a, b) = (value, a, b);
        lane_by_lane(values.as_mut_slice(), special.to_bitmask(), a.as_slice(), b.as_slice(), exact);
        value = values;
    }
    value
}
