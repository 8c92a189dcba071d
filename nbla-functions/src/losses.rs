//! Losses that compare each element with its target.

use nbla_core::{DType, Number, Result, Variable, basic, elementwise, ensure};

use crate::f;
use crate::parts::{Width, check_probabilities, flatten};

/// Whole targets take the dtype of the predictions.
pub(crate) fn like(x: &Variable, target: Variable) -> Variable {
    if x.dtype().is_float() && !target.dtype().is_float() { basic::cast(target, x.dtype()) } else { target }
}

/// `loss` of the predictions and their targets, in a dtype that holds their differences.
fn of_difference(x: Variable, target: Variable, loss: impl FnOnce(Variable, Variable) -> Variable) -> Result<Variable> {
    let (dtype, width) = (x.dtype(), Width::of(&x));
    ensure!(
        dtype.is_float() || matches!(dtype, DType::I32 | DType::I64),
        "differences of {dtype} and their squares would wrap around; `cast` both inputs to floats"
    );
    let x = width.widen(x);
    let target = if target.dtype().is_float() { width.widen(target) } else { like(&x, target) };
    Ok(width.narrow(loss(x, target)))
}

/// Probabilities are kept above this, so that their logarithms are finite.
pub(crate) const TINY: f64 = f32::MIN_POSITIVE as f64;

/// `x`, which is refused if it is no probability and `check` is set.
pub(crate) fn probabilities(x: Variable, check: bool) -> Variable {
    let describe =
        |value| format!("expected probabilities from 0 to 1, not {value}; logits need `sigmoid` or `softmax` first");
    if check { check_probabilities(x, describe) } else { x }
}

pub(crate) fn targets(target: Variable, check: bool) -> Variable {
    if check {
        check_probabilities(target, |value| format!("expected targets from 0 to 1, not {value}"))
    } else {
        target
    }
}

elementwise!(f::SigmoidCrossEntropy as "sigmoid_cross_entropy" => |x, t| {
    // An infinite logit on the right side of its target costs nothing.
    let weight = x.less(0.0).select(-t, -t + 1.0);
    weight.equal(0.0).select(0.0, x * weight) + (-x.abs()).exp().ln_1p()
}, |_, g| [g * (x.sigmoid() - t), -g * x]);

/// A probability that rounding has taken just outside its range would otherwise get a huge gradient.
#[inline(always)]
fn clamped<T: Number>(probability: T) -> T {
    probability.less(0.0).select(0.0, probability.greater(1.0).select(1.0, probability))
}

elementwise!(f::BinaryCrossEntropy as "binary_cross_entropy" => |x, t| {
    (t - 1.0) * (-x + 1.0).maximum(TINY).ln() - t * x.maximum(TINY).ln()
}, |_, g| [g * (clamped(x) - clamped(t)) / (x * (-x + 1.0)).maximum(TINY), g * ((-x + 1.0).maximum(TINY).ln() - x.maximum(TINY).ln())]);

elementwise!(f::BinaryError as "binary_error" => |x, t| {
    x.less(0.5).select(t.less(0.5).select(0.0, 1.0), x.equal(x).select(t.greater_equal(0.5).select(0.0, 1.0), 1.0))
});

macro_rules! against_targets {
    ($($loss:ident of_probabilities: $probabilities:literal,)*) => {$(
        impl f::$loss {
            pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
                let target = targets(like(&x, target), self.check_range);
                Ok(elementwise(*self, [probabilities(x, $probabilities && self.check_range), target]))
            }
        }
    )*};
}

against_targets! {
    SigmoidCrossEntropy of_probabilities: false,
    BinaryCrossEntropy of_probabilities: true,
    BinaryError of_probabilities: true,
}

impl f::SquaredError {
    pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        of_difference(x0, x1, |x0, x1| f::square(x0 - x1))
    }
}

elementwise!(f::EpsilonInsensitiveLoss as "epsilon_insensitive_loss" with f::EpsilonInsensitiveLoss { epsilon } =>
    |d| (d.abs() - epsilon).maximum(0.0), |_, g| [d.abs().greater(epsilon).select(d.less(0.0).select(-g, g), 0.0)]);

impl f::EpsilonInsensitiveLoss {
    pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        of_difference(x0, x1, |x0, x1| elementwise(*self, [x0 - x1]))
    }
}

impl f::AbsoluteError {
    pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        // At a tie the slope is that of `x1 - x0`.
        of_difference(x0, x1, |x0, x1| f::abs(x1 - x0))
    }
}

elementwise!(f::HuberLoss as "huber_loss" with f::HuberLoss { delta } =>
    |d| d.abs().less(delta).select(d * d, (d.abs() * 2.0 - delta) * delta),
    |_, g| [g * d.maximum(-delta).minimum(delta) * 2.0]);

impl f::HuberLoss {
    pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        ensure!(self.delta >= 0.0, "`delta` cannot be {}", self.delta);
        of_difference(x0, x1, |x0, x1| elementwise(*self, [x0 - x1]))
    }
}

/// Is added to both probabilities of a divergence, so that zeros cost nothing.
const FLOOR: f64 = 1e-8;

elementwise!(f::KlMultinomial as "kl_multinomial" => |p, q| p * ((p + FLOOR) / (q + FLOOR)).ln(),
    |_, g| [g * (((p + FLOOR) / (q + FLOOR)).ln() + p / (p + FLOOR)), -g * p / (q + FLOOR)]);

impl f::KlMultinomial {
    pub(crate) fn compose(&self, p: Variable, q: Variable) -> Result<Variable> {
        ensure!(p.shape() == q.shape(), "expected two inputs of one shape");
        let terms =
            flatten(elementwise(*self, [like(&q, p), q].map(|x| probabilities(x, self.check_range))), self.base_axis)?;
        Ok(f::Sum::new().axes([-1]).keep_dims(true).call(terms))
    }
}
