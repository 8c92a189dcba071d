//! Functions that pass a value through, and do their work on its gradient or on a leaf.

use nbla_core::{Array, Call, DType, Function, List, Result, Saves, Set, Spec, Variable};
use nbla_core::{apply, basic, ensure, list, when_computed};

use crate::formulas::logic::choose;
use crate::parts::{Width, flatten, in_full_width, product, reduced_axes};
use crate::{Methods, f};

impl Function for f::Identity {
    fn name(&self) -> &'static str {
        "identity"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![inputs[0].clone()])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(inputs)
    }

    fn backward(&self, gradients: List<Variable>, _: &Call) -> Result<List<Option<Variable>>> {
        Ok(gradients.into_iter().map(Some).collect())
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::NOTHING
    }

    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        Some(inputs.into())
    }
}

type Rule = Box<dyn Fn(Variable, &Call) -> Result<Variable> + Send + Sync>;

/// Passes on the value of its last input, and gives its first the gradient that `rule` makes.
struct Steer {
    name: &'static str,
    /// A leaf that takes the value too.
    target: Option<Variable>,
    saved: Set,
    rule: Rule,
}

impl Function for Steer {
    fn name(&self) -> &'static str {
        self.name
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![inputs[inputs.len() - 1].clone()])
    }

    fn forward(&self, mut inputs: List<Array>) -> Result<List<Array>> {
        let value = inputs.remove(inputs.len() - 1);
        self.target.as_ref().map(|target| target.try_set(value.clone())).transpose()?;
        Ok(list![value])
    }

    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        Some(inputs[inputs.len() - 1..].into())
    }

    fn backward(&self, mut gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let mut results = list![None; call.input_specs().len()];
        results[0] = Some((self.rule)(gradients.remove(0), call)?);
        Ok(results)
    }

    fn saves(&self, _: Set) -> Saves {
        Saves { inputs: self.saved, outputs: Set::NONE }
    }

    fn differentiable(&self, input: usize) -> bool {
        input == 0
    }
}

/// `x`, whose gradient is what `rule` makes of that of the result.
pub(crate) fn steer(
    name: &'static str,
    x: Variable,
    rule: impl Fn(Variable) -> Result<Variable> + Send + Sync + 'static,
) -> Variable {
    apply(Steer { name, target: None, saved: Set::NONE, rule: Box::new(move |g, _| rule(g)) }, [x])
}

/// The value of `value` with the gradient of `x`, which has the same shape.
pub(crate) fn straight_through(x: Variable, value: Variable) -> Variable {
    apply(Steer { name: "straight_through", target: None, saved: Set::NONE, rule: Box::new(|g, _| Ok(g)) }, [x, value])
}

impl f::Assign {
    pub(crate) fn compose(&self, dst: Variable, src: Variable) -> Result<Variable> {
        ensure!(dst.is_leaf(), "`dst` must be a leaf, not a result");
        ensure!(dst.spec() == src.spec(), "expected inputs of one shape and dtype");
        // This is not declared as state, which would stay as it is under `no_grad`.
        let rule: Rule = Box::new(|g, _| Ok(g));
        Ok(apply(Steer { name: "assign", target: Some(dst.clone()), saved: Set::NONE, rule }, [dst, src]))
    }
}

impl f::Unlink {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(x.detach())
    }
}

impl f::ClipGradByValue {
    pub(crate) fn compose(&self, x: Variable, min: Variable, max: Variable) -> Result<Variable> {
        let together = Spec::broadcast(&[x.spec(), min.spec(), max.spec()])?;
        ensure!(together == *x.spec(), "the limits must broadcast to the shape of the input");
        let rule: Rule = Box::new(|g, call| {
            let (min, max) = (call.input(1), call.input(2));
            Ok(choose(g.greater(&max), max, g.maximum(min)))
        });
        Ok(apply(
            Steer { name: "clip_grad_by_value", target: None, saved: Set::of([1, 2]), rule },
            [x.clone(), min, max, x],
        ))
    }
}

impl f::ClipGradByNorm {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        reduced_axes(self.axes.as_deref(), x.rank())?;
        let (norm, length) = (f::Norm { axes: self.axes.clone(), keep_dims: true, p: 2.0 }, self.clip_norm);
        Ok(steer("clip_grad_by_norm", x, move |g| {
            in_full_width(g, |g| {
                let norm = norm.call(&g);
                // A gradient of zeros has no direction, and stays as it is.
                Ok(g / (norm.logical_not() + norm) * length)
            })
        }))
    }
}

impl f::TopKGrad {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let (batch, sample) = x.shape().split_at(nbla_core::resolve_axis(self.base_axis, x.rank())?);
        let len = product(sample);
        ensure!(self.k <= len, "cannot take {} of {len} elements", self.k);
        let top = f::TopKData::new(self.k).abs(self.abs).reduce(false).base_axis(batch.len() as isize);
        Ok(steer("top_k_grad", x, move |g| top.try_call(g)))
    }
}

impl f::VatNoise {
    pub(crate) fn compose(&self, x: Variable, w: Variable) -> Result<Variable> {
        ensure!(x.spec() == w.spec(), "expected inputs of one shape and dtype");
        let width = Width::of(&x);
        let (samples, eps) = (flatten(width.widen(x.clone()), self.base_axis)?, self.eps);
        let squares = f::Sum::new().axes([-1]).keep_dims(true).call(samples.square());
        let scaled = basic::reshape(width.narrow(samples * (eps / (squares + 1e-8).sqrt())), x.shape());
        let remembered = steer("vat_noise", x, move |g| {
            let w = w.clone();
            when_computed("vat_noise", [&g * eps], move |mut values| w.try_set(values.remove(0)))?;
            Ok(g.full_like(0.0))
        });
        Ok(straight_through(remembered, scaled))
    }
}

impl Function for f::Sink {
    fn name(&self) -> &'static str {
        "sink"
    }

    fn outputs(&self, _: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![Spec::new(&[], DType::F32)])
    }

    fn forward(&self, _: List<Array>) -> Result<List<Array>> {
        Ok(list![Array::zeros([])])
    }

    fn backward(&self, _: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let ones = |spec: &Spec| self.one_input_grad.then(|| Array::filled(&spec.shape, 1.0, spec.dtype).into());
        Ok(call.input_specs().iter().map(ones).collect())
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::NOTHING
    }
}
