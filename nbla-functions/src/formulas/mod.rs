//! Elementwise functions: a formula for the value, and one for the gradient of each input.

mod activations;
mod arithmetic;
mod inverse;
pub(crate) mod logic;
mod maths;

use nbla_core::Number;

/// The coefficients start with the highest power.
#[inline(always)]
fn polynomial<T: Number, const N: usize>(x: T, coefficients: [f64; N]) -> T {
    let mut sum = x.constant(coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum.mul_add(x, x.constant(coefficient));
    }
    sum
}

/// `size` with the sign of `x`.
#[inline(always)]
fn signed<T: Number>(size: T, x: T) -> T {
    x.less(0.0).select(-size, size)
}
