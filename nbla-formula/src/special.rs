//! Polynomials and the error function.

use std::f64::consts::FRAC_2_SQRT_PI;

use crate::Number;

/// A polynomial in `x`. The coefficients start with the highest power.
#[inline(always)]
pub fn polynomial<T: Number, const N: usize>(x: T, coefficients: [f64; N]) -> T {
    let mut sum = x.constant(coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum.mul_add(x, x.constant(coefficient));
    }
    sum
}

/// `size` with the sign of `x`.
#[inline(always)]
pub fn signed<T: Number>(size: T, x: T) -> T {
    x.less(0.0).select(-size, size)
}

/// The error function, to within 1e-15, from Chebyshev interpolants.
#[inline(always)]
pub(crate) fn erf<T: Number>(x: T) -> T {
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
