//! Rounding, and the functions that follow from the exponential and the sine.

use nbla_core::{Number, elementwise};

use super::signed;
use crate::f::*;

elementwise!(Sign as "sign" with Sign { alpha } => |x| {
    x.greater(0.0).select(1.0, x.less(0.0).select(-1.0, x.equal(0.0).select(alpha, x)))
}, |_, g| [g]);

elementwise!(Floor as "floor" => |x| x.floor(), |_, g| [g]);

elementwise!(Ceil as "ceil" => |x| -(-x).floor(), |_, g| [g]);

// Adding a half before rounding down would itself round, just below one half and among large odd numbers.
elementwise!(Round as "round" => |x| {
    let whole = x.abs().floor();
    signed(whole + ((x.abs() - whole) * 2.0).greater_equal(1.0).indicator(), x)
}, |_, g| [g]);

elementwise!(Tan as "tan" => |x| x.sin() / x.cos(), |y, g| [g * (y * y + 1.0)]);

/// This and the cosine work from half of the argument, so that they overflow only where the result does.
#[inline(always)]
fn hyperbolic_sine<T: Number>(x: T) -> T {
    let rise = (x.abs() * 0.5).exp_m1();
    let rest = x.constant(1.0) / (rise + 1.0);
    // The product of 2 sinh(x / 2) and cosh(x / 2), with nothing to cancel near zero.
    signed(rise * (rest + 1.0) * ((rise + 1.0 + rest) * 0.5), x)
}

#[inline(always)]
fn hyperbolic_cosine<T: Number>(x: T) -> T {
    let root = (x.abs() * 0.5).exp();
    root * 0.5 * root + x.constant(0.5) / (root * root)
}

elementwise!(Sinh as "sinh" => |x| hyperbolic_sine(x), |_, g| [g * hyperbolic_cosine(x)]);

elementwise!(Cosh as "cosh" => |x| hyperbolic_cosine(x), |_, g| [g * hyperbolic_sine(x)]);
