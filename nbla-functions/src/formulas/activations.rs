//! Activations. A gradient reads the output where it can, since the next layer keeps that anyway.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use nbla_core::{Number, Result, Variable, basic, elementwise, ensure, resolve_axis};

use crate::f::*;
use crate::parts::along;

elementwise!(Relu as "relu" => |x| x.less_equal(0.0).select(0.0, x), |y, g| [y.less_equal(0.0).select(0.0, g)]);

elementwise!(LeakyRelu as "leaky_relu" with LeakyRelu { alpha } => |x| x.greater(0.0).select(x, x * alpha),
    |_, g| [x.greater(0.0).select(g, g * alpha)]);

elementwise!(Relu6 as "relu6" => |x| x.less(0.0).select(0.0, x.greater(6.0).select(6.0, x)),
    |y, g| [y.less_equal(0.0).select(0.0, y.greater_equal(6.0).select(0.0, g))]);

/// With a positive `alpha`, the sign of the output tells that of the input.
#[derive(Clone, Copy)]
struct PositiveElu(f64);

elementwise!(PositiveElu as "elu" with PositiveElu(alpha) => |x| x.less(0.0).select(x.exp_m1() * alpha, x),
    |y, g| [y.less(0.0).select(g * (y + alpha), g)]);

elementwise!(Selu as "selu" with Selu { scale, alpha } => |x| x.greater(0.0).select(x, x.exp_m1() * alpha) * scale,
    |_, g| [x.greater(0.0).select(g, g * x.minimum(0.0).exp() * alpha) * scale]);

impl Elu {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let alpha = self.alpha;
        Ok(if alpha > 0.0 { elementwise(PositiveElu(alpha), [x]) } else { Selu { scale: 1.0, alpha }.call(x) })
    }
}

elementwise!(LogSigmoid as "log_sigmoid" => |x| -(-x).softplus(), |_, g| [g * (-x).sigmoid()]);

elementwise!(HardSigmoid as "hard_sigmoid" => |x| (x * 0.2 + 0.5).maximum(0.0).minimum(1.0),
    |_, g| [x.abs().greater(2.5).select(0.0, g * 0.2)]);

elementwise!(Softplus as "softplus" with Softplus { beta } => |x| (x * beta).softplus() / beta,
    |_, g| [g * (x * beta).sigmoid()]);

elementwise!(Softsign as "softsign" => |x| x / (x.abs() + 1.0), |_, g| [g / ((x.abs() + 1.0) * (x.abs() + 1.0))]);

elementwise!(TanhShrink as "tanh_shrink" => |x| x - x.tanh(), |_, g| [g * x.tanh() * x.tanh()]);

elementwise!(Swish as "swish" => |x| x * x.sigmoid(), |_, g| {
    let gate = x.sigmoid();
    [g * gate * (x * (-gate + 1.0) + 1.0)]
});

/// `tanh(softplus(x))` and its slope, from one exponential. The gate is 1 long before the cap.
#[inline(always)]
fn mish_gate<T: Number>(x: T) -> [T; 2] {
    let power = x.minimum(20.0).exp();
    let rise = power * (power + 2.0);
    let share = x.constant(1.0) / (rise + 2.0);
    [rise * share, x.greater(20.0).select(0.0, power * share * ((power + 1.0) * share) * 4.0)]
}

elementwise!(Mish as "mish" => |x| x * mish_gate(x)[0], |_, g| {
    let [gate, slope] = mish_gate(x);
    [g * (gate + x * slope)]
});

/// The tanh form of GELU is `x sigmoid(x (A + B x^2))`.
const GELU: [f64; 2] = [2.0 * FRAC_2_SQRT_PI * FRAC_1_SQRT_2, 0.044715 * 2.0 * FRAC_2_SQRT_PI * FRAC_1_SQRT_2];

elementwise!(Gelu as "gelu" => |x| x * (x * (x * x * GELU[1] + GELU[0])).sigmoid(), |_, g| {
    // The slope is 0 or 1 long before these limits, and past them the cube could overflow.
    let x = x.maximum(-30.0).minimum(30.0);
    let gate = (x * (x * x * GELU[1] + GELU[0])).sigmoid();
    [g * gate * (x * (-gate + 1.0) * (x * x * (3.0 * GELU[1]) + GELU[0]) + 1.0)]
});

elementwise!(GeluExact as "gelu_exact" => |x| x * ((x * FRAC_1_SQRT_2).erf() * 0.5 + 0.5), |_, g| {
    let density = (x * x * -0.5).exp() * (0.5 * FRAC_2_SQRT_PI * FRAC_1_SQRT_2);
    [g * ((x * FRAC_1_SQRT_2).erf() * 0.5 + 0.5 + x * density)]
});

elementwise!(Sinc as "sinc" => |x| x.equal(0.0).select(1.0, x.sin() / x), |_, g| {
    // Near zero the quotient cancels, so its series takes over.
    let (near, square) = (x.abs().less(0.1), x * x);
    let series = x * super::polynomial(square, [-1.0 / 3_991_680.0, 1.0 / 45_360.0, -1.0 / 840.0, 1.0 / 30.0, -1.0 / 3.0]);
    // A half-width output has too few digits for this difference.
    let far = near.select(1.0, x);
    [g * near.select(series, (x.cos() - x.sin() / far) / far)]
});

#[derive(Clone, Copy)]
struct Sloped;

elementwise!(Sloped as "prelu" => |x, slope| x.less(0.0).select(x * slope, x),
    |_, g| [x.less(0.0).select(g * slope, g), x.less(0.0).select(g * x, 0.0)]);

impl Prelu {
    pub(crate) fn compose(&self, x: Variable, slope: Variable) -> Result<Variable> {
        if slope.size() == 1 {
            return Ok(elementwise(Sloped, [x, basic::reshape(slope, &[])]));
        }
        let axis = resolve_axis(self.base_axis, x.rank())?;
        let channels = x.shape()[axis];
        ensure!(slope.shape() == [channels], "expected one slope, or one for each of the {channels} channels");
        let slope = basic::reshape(slope, &along(x.rank(), axis, channels));
        Ok(elementwise(Sloped, [x, slope]))
    }
}

impl HardTanh {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Clamp::new(-1.0, 1.0).try_call(x)
    }
}

impl Crelu {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(relu(concatenate([&x, &-&x], self.axis)))
    }
}

impl Celu {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Elu::new().alpha(self.alpha).try_call(concatenate([&x, &-&x], self.axis))
    }
}
