//! Losses, and measures of error.

use nbla_core::primitives::Negative;
use nbla_core::{DType, Result, Shape, Variable, basic, elementwise, ensure, resolve_axis};

use crate::formulas::logic::keep_where;
use crate::parts::{counting_dtype, flatten, gather, positions, reduced_shape, scatter_add};
use crate::{Methods, f};

/// Class labels, checked against scores.
struct Labels {
    /// With the rank of the scores, and size one on the class axis.
    classes: Variable,
    axis: usize,
    /// As they were given, which is how the result is given back.
    shape: Shape,
}

impl Labels {
    fn new(scores: &Variable, target: Variable, axis: isize) -> Result<Self> {
        scores.spec().expect_float()?;
        let axis = resolve_axis(axis, scores.rank())?;
        let [kept, dropped] = [true, false].map(|keep| reduced_shape(scores.shape(), &[axis], keep));
        let shape = Shape::from_slice(target.shape());
        ensure!(
            *shape != *scores.shape() || shape == kept,
            "expected class labels of shape {dropped:?}, not a value for each class; take its `argmax`, or use \
             `kl_multinomial` for probabilities"
        );
        ensure!(shape == kept || shape == dropped, "expected class labels of shape {dropped:?} or {kept:?}");
        let classes = positions(target, scores.shape()[axis], Negative::Ignored, "label");
        Ok(Self { classes: basic::reshape(classes, &kept), axis, shape })
    }

    /// The score of each label, or zero for an ignored one.
    fn pick(&self, scores: Variable) -> Variable {
        gather(scores, self.classes.clone(), self.axis)
    }

    fn zero_ignored(&self, values: Variable) -> Variable {
        keep_where(self.classes.cast(DType::F32).greater_equal_scalar(0.0), values, 0.0)
    }

    fn finish(&self, values: Variable) -> Result<Variable> {
        Ok(basic::reshape(values, &self.shape))
    }
}

/// Whole targets take the dtype of the predictions.
fn like(x: &Variable, target: Variable) -> Variable {
    if x.dtype().is_float() && !target.dtype().is_float() { basic::cast(target, x.dtype()) } else { target }
}

fn difference(x: Variable, target: Variable) -> Variable {
    let target = like(&x, target);
    x - target
}

impl f::SoftmaxCrossEntropy {
    pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
        let smoothing = self.label_smoothing;
        ensure!((0.0..=1.0).contains(&smoothing), "expected `label_smoothing` from 0 to 1, not {smoothing}");
        let labels = Labels::new(&x, target, self.axis)?;
        let logarithms = f::log_softmax(x, self.axis);
        let mut likelihood = labels.pick(logarithms.clone());
        if smoothing > 0.0 {
            let spread = f::Mean::new().axes([self.axis]).keep_dims(true).call(logarithms);
            likelihood = likelihood * (1.0 - smoothing) + labels.zero_ignored(spread) * smoothing;
        }
        labels.finish(0.0 - likelihood)
    }
}

/// Probabilities are kept above this, so that their logarithms are finite.
const TINY: f64 = f32::MIN_POSITIVE as f64;

#[derive(Clone, Copy)]
struct Surprise;

elementwise!(Surprise as "categorical_cross_entropy" => |p| -p.maximum(TINY).ln(), |_, g| [-g / p.maximum(TINY)]);

impl f::CategoricalCrossEntropy {
    pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
        let labels = Labels::new(&x, target, self.axis)?;
        labels.finish(labels.zero_ignored(elementwise(Surprise, [labels.pick(x)])))
    }
}

elementwise!(f::SigmoidCrossEntropy as "sigmoid_cross_entropy" => |x, t| {
    // An infinite logit on the right side of its target costs nothing.
    let weight = x.less(0.0).select(-t, -t + 1.0);
    weight.equal(0.0).select(0.0, x * weight) + (-x.abs()).exp().ln_1p()
}, |_, g| [g * (x.sigmoid() - t), -g * x]);

elementwise!(f::BinaryCrossEntropy as "binary_cross_entropy" => |x, t| {
    (t - 1.0) * (-x + 1.0).maximum(TINY).ln() - t * x.maximum(TINY).ln()
}, |_, g| [g * (x - t) / (x * (-x + 1.0)).maximum(TINY), g * ((-x + 1.0).maximum(TINY).ln() - x.maximum(TINY).ln())]);

elementwise!(f::BinaryError as "binary_error" => |x, t| {
    x.less(0.5).select(t.less(0.5).select(0.0, 1.0), x.equal(x).select(t.greater_equal(0.5).select(0.0, 1.0), 1.0))
});

macro_rules! against_targets {
    ($($loss:ident)*) => {$(
        impl f::$loss {
            pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
                let target = like(&x, target);
                Ok(elementwise(*self, [x, target]))
            }
        }
    )*};
}

against_targets!(SigmoidCrossEntropy BinaryCrossEntropy BinaryError);

impl f::SquaredError {
    pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        Ok(f::square(difference(x0, x1)))
    }
}

elementwise!(f::EpsilonInsensitiveLoss as "epsilon_insensitive_loss" with f::EpsilonInsensitiveLoss { epsilon } =>
    |d| (d.abs() - epsilon).maximum(0.0), |_, g| [d.abs().greater(epsilon).select(d.less(0.0).select(-g, g), 0.0)]);

impl f::EpsilonInsensitiveLoss {
    pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        Ok(elementwise(*self, [difference(x0, x1)]))
    }
}

impl f::AbsoluteError {
    pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        // At a tie the slope is that of `x1 - x0`.
        Ok(f::abs(like(&x0, x1) - x0))
    }
}

elementwise!(f::HuberLoss as "huber_loss" with f::HuberLoss { delta } =>
    |d| d.abs().less(delta).select(d * d, (d.abs() * 2.0 - delta) * delta),
    |_, g| [g * d.maximum(-delta).minimum(delta) * 2.0]);

impl f::HuberLoss {
    pub(crate) fn compose(&self, x0: Variable, x1: Variable) -> Result<Variable> {
        ensure!(self.delta >= 0.0, "`delta` cannot be {}", self.delta);
        Ok(elementwise(*self, [difference(x0, x1)]))
    }
}

/// Is added to both probabilities of a divergence, so that zeros cost nothing.
const FLOOR: f64 = 1e-8;

elementwise!(f::KlMultinomial as "kl_multinomial" => |p, q| p * ((p + FLOOR) / (q + FLOOR)).ln(),
    |_, g| [g * (((p + FLOOR) / (q + FLOOR)).ln() + p / (p + FLOOR)), -g * p / (q + FLOOR)]);

impl f::KlMultinomial {
    pub(crate) fn compose(&self, p: Variable, q: Variable) -> Result<Variable> {
        ensure!(p.shape() == q.shape(), "expected two inputs of one shape");
        let terms = flatten(elementwise(*self, [like(&q, p), q]), self.base_axis)?;
        Ok(f::Sum::new().axes([-1]).keep_dims(true).call(terms))
    }
}

impl f::TopNError {
    pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
        let labels = Labels::new(&x, target, self.axis)?;
        let (x, classes) = (x.detach(), x.shape()[labels.axis]);
        let own = labels.pick(x.clone());
        let beaten = basic::sum(x.less(&own).cast(counting_dtype(classes)), &[labels.axis], true);
        let missed = beaten.less_scalar(classes.saturating_sub(self.n) as f64).cast(x.dtype());
        labels.finish(labels.zero_ignored(missed.logical_or(own.isnan())))
    }
}

impl f::ConfusionMatrix {
    pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
        let labels = Labels::new(&x, target, self.axis)?;
        let classes = x.shape()[labels.axis];
        let [actual, predicted] = [labels.classes, x.argmax(self.axis)].map(|x| x.reshape(x.size()).cast(DType::F64));
        // An ignored label gives a negative cell, which names nothing.
        let cells = actual * classes as f64 + predicted;
        let ones = nbla_core::Array::filled(cells.shape(), 1.0, DType::I32);
        Ok(basic::reshape(scatter_add(ones.into(), cells, 0, classes.saturating_mul(classes)), &[classes, classes]))
    }
}
