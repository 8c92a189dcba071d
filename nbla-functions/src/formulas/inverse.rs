//! The inverses of the circular and hyperbolic functions.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, LN_2, PI, SQRT_2};

use nbla_core::{Number, elementwise};

use super::{polynomial, signed};
use crate::f::*;

/// The angle of the point `(x, y)`, to within 1e-15. Negative zeros count as positive.
#[inline(always)]
fn angle<T: Number>(y: T, x: T) -> T {
    /// A Chebyshev interpolant of `atan(t) / t` in `t^2`, up to the tangent of an eighth of pi.
    const SERIES: [f64; 11] = [
        0.02113281031331826,
        -0.043478429345717766,
        0.05688276780464992,
        -0.06640220085401942,
        0.07689951902451436,
        -0.09090772961650326,
        0.11111106175584769,
        -0.14285714180856576,
        0.19999999998853618,
        -0.3333333333332843,
        1.0,
    ];
    let steep = y.abs().greater(x.abs());
    let (low, high) = (steep.select(x, y).abs(), steep.select(y, x).abs());
    // Two zeros and two infinities have no quotient.
    let slope = low.equal(high).select(low.greater(0.0).indicator(), low / high);
    let wide = slope.greater(SQRT_2 - 1.0);
    let reduced = wide.select((slope - 1.0) / (slope + 1.0), slope);
    let octant = reduced * polynomial(reduced * reduced, SERIES) + wide.select(FRAC_PI_4, 0.0);
    let quadrant = steep.select(-octant + FRAC_PI_2, octant);
    signed(x.less(0.0).select(-quadrant + PI, quadrant), y)
}

/// `sqrt(1 - x^2)`, accurate near the ends.
#[inline(always)]
fn other_side<T: Number>(x: T) -> T {
    ((-x + 1.0) * (x + 1.0)).sqrt()
}

elementwise!(Asin as "asin" => |x| angle(x, other_side(x)), |_, g| [g / other_side(x)]);

elementwise!(Acos as "acos" => |x| angle(other_side(x), x), |_, g| [-g / other_side(x)]);

elementwise!(Atan as "atan" => |x| angle(x, x.constant(1.0)), |_, g| [g / (x * x + 1.0)]);

elementwise!(Atan2 as "atan2" => |a, b| angle(a, b), |_, g| {
    let square = a * a + b * b;
    let scaled = g / square.equal(0.0).select(1.0, square);
    [scaled * b, -scaled * a]
});

/// Past this, `x^2 + 1` is `x^2` in any precision, and the square might overflow.
const LARGE: f64 = 1e9;

elementwise!(Asinh as "asinh" => |x| {
    let (size, large) = (x.abs(), x.abs().greater(LARGE));
    let rise = large.select(size, size + size * size / ((size * size + 1.0).sqrt() + 1.0));
    signed(large.select(rise - 1.0, rise).ln_1p() + large.select(LN_2, 0.0), x)
}, |_, g| [g / x.abs().greater(LARGE).select(x.abs(), (x * x + 1.0).sqrt())]);

elementwise!(Acosh as "acosh" => |x| {
    let large = x.greater(LARGE);
    (x - 1.0 + large.select(0.0, (x - 1.0).sqrt() * (x + 1.0).sqrt())).ln_1p() + large.select(LN_2, 0.0)
}, |_, g| [g / ((x - 1.0).sqrt() * (x + 1.0).sqrt())]);

elementwise!(Atanh as "atanh" => |x| signed((x.abs() * 2.0 / (-x.abs() + 1.0)).ln_1p() * 0.5, x),
    |_, g| [g / ((-x + 1.0) * (x + 1.0))]);
