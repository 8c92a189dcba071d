//! Rounding, and the functions that follow from the exponential and the sine.

use std::f64::consts::FRAC_2_SQRT_PI;

use nbla_core::{Number, elementwise};

use super::{polynomial, signed};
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

/// The error function, to within 1e-15, from Chebyshev interpolants.
#[inline(always)]
pub(super) fn erf<T: Number>(x: T) -> T {
    /// `erf(x) / x` in `x^2`, up to 1.
    const NEAR: [f64; 12] = [
        -7.795898827002141e-10,
        1.3720064546777685e-8,
        -1.6208483801871705e-7,
        1.6447424703317362e-6,
        -1.492473690741966e-5,
        0.00012055294904839707,
        -0.0008548325975389692,
        0.0052239776071164225,
        -0.02686617064323777,
        0.11283791670945006,
        -0.3761263890318354,
        FRAC_2_SQRT_PI,
    ];
    /// `erfc(x) exp(x^2)` in `(x - 2) / (x + 2)`, from 1 to 6.
    const FAR: [f64; 14] = [
        6.393704535295895e-6,
        -1.4161651575823761e-5,
        -2.9206756171895642e-5,
        2.7877224944851118e-5,
        0.00017457008203704044,
        4.349660313473209e-5,
        -0.0009819900236904906,
        -0.0008471392343445021,
        0.006997462141822126,
        0.0037328922851289576,
        -0.0789785810214218,
        0.24165819424374063,
        -0.4271858474139327,
        0.2553956763105035,
    ];
    let size = x.abs().minimum(6.0);
    let far = -(-size * size).exp() * polynomial((size - 2.0) / (size + 2.0), FAR) + 1.0;
    signed(size.less(1.0).select(size * polynomial(size * size, NEAR), far), x)
}

elementwise!(Erf as "erf" => |x| erf(x), |_, g| [g * (-x * x).exp() * FRAC_2_SQRT_PI]);
