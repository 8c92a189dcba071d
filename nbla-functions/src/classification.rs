//! Losses and measures of error against class labels.

use nbla_core::primitives::Negative;
use nbla_core::{Array, DType, Result, Shape, Variable, basic, elementwise, ensure, error, resolve_axis};

use crate::formulas::logic::keep_where;
use crate::losses::{TINY, like, probabilities, targets};
use crate::parts::{Width, along, counting_dtype, gather, in_full_width, positions, reduced_shape, scatter_add};
use crate::{Methods, f};
use nbla_core::tallied;

/// Class labels, checked against scores.
struct Labels {
    /// With the rank of the scores, and size one on the class axis.
    classes: Variable,
    axis: usize,
    /// As they were given, which is how the result is given back.
    shape: Shape,
}

impl Labels {
    fn new(scores: &Variable, target: Variable, axis: isize, ignored: Negative) -> Result<Self> {
        scores.spec().expect_float()?;
        let axis = resolve_axis(axis, scores.rank())?;
        let [kept, dropped] = [true, false].map(|keep| reduced_shape(scores.shape(), &[axis], keep));
        let shape = Shape::from_slice(target.shape());
        ensure!(
            *shape != *scores.shape() || shape == kept,
            "expected class labels of shape {dropped:?}, not a value for each class; take its `argmax`, or use \
             `cross_entropy` for probabilities"
        );
        ensure!(shape == kept || shape == dropped, "expected class labels of shape {dropped:?} or {kept:?}");
        let classes = positions(target, scores.shape()[axis], ignored, "label");
        Ok(Self { classes: basic::reshape(classes, &kept), axis, shape })
    }

    /// The score of each label, or zero for an ignored one.
    fn pick(&self, scores: Variable) -> Variable {
        gather(scores, self.classes.clone(), self.axis)
    }

    /// The logarithm of each label's probability, with the share `smoothing` spread over all classes.
    fn likelihood(&self, logarithms: Variable, smoothing: f64) -> Variable {
        if smoothing == 0.0 {
            return self.pick(logarithms);
        }
        let spread = logarithms.mean_keep_dims([self.axis as isize]);
        self.pick(logarithms) * (1.0 - smoothing) + self.zero_ignored(spread) * smoothing
    }

    /// One for each label that is not ignored, and otherwise zero.
    fn counted(&self, dtype: DType) -> Variable {
        self.classes.cast(dtype).greater_equal_scalar(0.0)
    }

    /// One for each label that is not among the `n` best scores, and otherwise zero.
    fn missed(&self, scores: Variable, n: usize) -> Variable {
        let (scores, classes) = (scores.detach(), scores.shape()[self.axis]);
        let own = self.pick(scores.clone());
        let beaten = basic::sum(scores.less(&own).cast(counting_dtype(classes)), &[self.axis], true);
        let missed = beaten.less_scalar(classes.saturating_sub(n) as f64).cast(scores.dtype());
        self.zero_ignored(missed.logical_or(own.isnan()))
    }

    fn zero_ignored(&self, values: Variable) -> Variable {
        keep_where(self.counted(DType::F32), values, 0.0)
    }

    fn finish(&self, values: Variable) -> Result<Variable> {
        Ok(basic::reshape(values, &self.shape))
    }
}

/// Which labels name no class.
fn ignored(label: Option<isize>, negative: bool) -> Negative {
    label.map_or(if negative { Negative::Ignored } else { Negative::Refused }, |label| Negative::Except(label as i64))
}

/// The class axis of a reduced call: the given one, or else the one of 1 and the last that suits the target's shape.
fn class_axis(scores: &Variable, target: &Variable, given: Option<isize>) -> Result<isize> {
    let fits = |axis| {
        let labels = [true, false].map(|keep| reduced_shape(scores.shape(), &[axis], keep));
        target.shape() == scores.shape() || labels.iter().any(|shape| **shape == *target.shape())
    };
    match given {
        Some(axis) => Ok(axis),
        None if scores.rank() <= 2 || !fits(1) => Ok(-1),
        None if !fits(scores.rank() - 1) => Ok(1),
        None => Err(error!("the classes could lie along axis 1 or the last; choose with `axis`")),
    }
}

/// The sum of `values` over that of `counts`, which has one for each label, or zero if nothing was counted.
fn mean_over(values: Variable, counts: Variable, width: Width) -> Variable {
    let count = counts.sum();
    tallied(width.narrow(values.sum() / keep_where(count.clone(), count.clone(), 1.0)), count, counts.size())
}

fn check_smoothing(smoothing: f64) -> Result<f64> {
    ensure!((0.0..=1.0).contains(&smoothing), "expected `label_smoothing` from 0 to 1, not {smoothing}");
    Ok(smoothing)
}

#[derive(Clone, Copy)]
struct Weighted;

// A class without weight costs nothing, even if its score is minus infinity.
elementwise!(Weighted as "cross_entropy" => |logarithm, weight| weight.equal(0.0).select(0.0, logarithm * weight),
    |_, g| [g * weight, g * logarithm]);

impl f::CrossEntropy {
    pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
        let (axis, smoothing) = (class_axis(&x, &target, self.axis)?, check_smoothing(self.label_smoothing)?);
        x.spec().expect_float()?;
        let width = Width::of(&x);
        let x = width.widen(x);
        let place = resolve_axis(axis, x.rank())?;
        let (classes, weights) = (x.shape()[place], self.weights(&x, place)?);
        let weighted = |terms: Variable| {
            weights.iter().fold(terms, |terms, weights| elementwise(Weighted, [terms, weights.clone()]))
        };
        if target.shape() == x.shape() && classes > 1 {
            let target = targets(basic::cast(like(&x, target), x.dtype()), true) * (1.0 - smoothing)
                + smoothing / classes as f64;
            let count = (x.size() / classes).max(1) as f64;
            let terms = weighted(elementwise(Weighted, [f::log_softmax(x, axis), target]));
            return Ok(width.narrow(0.0 - terms.sum() / count));
        }
        let labels = Labels::new(&x, target, axis, Negative::Except(self.ignore_label as i64))?;
        let counts = weights.as_ref().map_or_else(
            || labels.counted(x.dtype()),
            |weights| gather(weights.reshape(classes), labels.classes.reshape(labels.classes.size()), 0),
        );
        let likelihood = labels.likelihood(weighted(f::log_softmax(x, axis)), smoothing);
        Ok(mean_over(0.0 - likelihood, counts, width))
    }

    /// The weights of the classes, along their axis, if there are any.
    fn weights(&self, scores: &Variable, axis: usize) -> Result<Option<Variable>> {
        let (weights, classes) = (&self.class_weights, scores.shape()[axis]);
        ensure!(
            weights.is_empty() || weights.len() == classes,
            "expected {classes} class weights, not {}",
            weights.len()
        );
        ensure!(
            weights.iter().all(|weight| weight.is_finite() && *weight >= 0.0),
            "class weights must be finite and not negative"
        );
        let array = || Array::from_slice(along(scores.rank(), axis, classes), weights).cast(scores.dtype()).into();
        Ok((!weights.is_empty()).then(array))
    }
}

impl f::SoftmaxCrossEntropy {
    pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
        let labels = Labels::new(&x, target, self.axis, ignored(self.ignore_label, self.ignore_negative))?;
        let smoothing = check_smoothing(self.label_smoothing)?;
        in_full_width(x, |x| labels.finish(0.0 - labels.likelihood(f::log_softmax(x, self.axis), smoothing)))
    }
}

#[derive(Clone, Copy)]
struct NegativeLog;

elementwise!(NegativeLog as "categorical_cross_entropy" => |p| -p.maximum(TINY).ln(), |_, g| [-g / p.maximum(TINY)]);

impl f::CategoricalCrossEntropy {
    pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
        let labels = Labels::new(&x, target, self.axis, ignored(self.ignore_label, self.ignore_negative))?;
        labels.finish(labels.zero_ignored(elementwise(NegativeLog, [probabilities(labels.pick(x), self.check_range)])))
    }
}

impl f::TopNError {
    pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
        let labels = Labels::new(&x, target, self.axis, ignored(self.ignore_label, self.ignore_negative))?;
        labels.finish(labels.missed(x, self.n))
    }
}

impl f::ErrorRate {
    pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
        let axis = class_axis(&x, &target, self.axis)?;
        let labels = Labels::new(&x, target, axis, Negative::Except(self.ignore_label as i64))?;
        let (width, counted) = (Width::of(&x), labels.counted(x.dtype().working()));
        Ok(mean_over(labels.missed(width.widen(x), self.n), counted, width))
    }
}

impl f::ConfusionMatrix {
    pub(crate) fn compose(&self, x: Variable, target: Variable) -> Result<Variable> {
        let labels = Labels::new(&x, target, self.axis, ignored(self.ignore_label, self.ignore_negative))?;
        let classes = x.shape()[labels.axis];
        let [actual, predicted] = [labels.classes, x.argmax(self.axis)].map(|x| x.reshape(x.size()).cast(DType::F64));
        // An ignored label gives a negative cell, which names nothing.
        let cells = actual * classes as f64 + predicted;
        let ones = Array::filled(cells.shape(), 1.0, DType::I32);
        Ok(basic::reshape(scatter_add(ones.into(), cells, 0, classes.saturating_mul(classes)), &[classes, classes]))
    }
}
