//! Functions that pass a value through, and do their work on its gradient or on a leaf.

use nbla_core::{
    Array, Call, Custom, DType, List, OrRaise, Result, Saves, Spec, Variable, basic, ensure, when_computed,
};

use crate::formulas::logic::choose;
use crate::parts::{Width, flatten, in_full_width, product, reduced_axes};
use crate::{Methods, f};

/// The value of the last input, with the gradient that `rule` makes for the first.
fn steered<const N: usize>(
    name: &'static str,
    inputs: [Variable; N],
    saves: Saves,
    rule: impl Fn(Variable, &Call) -> Variable + Send + Sync + 'static,
) -> Variable {
    let last = |mut inputs: List<Array>| Ok(inputs.pop());
    Custom::new(name, [inputs[N - 1].spec().clone()], last).gradient(saves, rule).passing(N - 1).call(inputs)
}

/// `x`, whose gradient is what `rule` makes of that of the result.
pub(crate) fn steer(
    name: &'static str,
    x: Variable,
    rule: impl Fn(Variable) -> Result<Variable> + Send + Sync + 'static,
) -> Variable {
    steered(name, [x], Saves::NOTHING, move |g, _| rule(g).or_raise())
}

/// The value of `value` with the gradient of `x`, which has the same shape.
pub(crate) fn straight_through(x: Variable, value: Variable) -> Variable {
    steered("straight_through", [x, value], Saves::NOTHING, |g, _| g)
}

impl f::Identity {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(steer("identity", x, Ok))
    }
}

impl f::Assign {
    pub(crate) fn compose(&self, dst: Variable, src: Variable) -> Result<Variable> {
        ensure!(dst.is_leaf(), "`dst` must be a leaf, not a result");
        ensure!(dst.spec() == src.spec(), "expected inputs of one shape and dtype");
        // This is not declared as state, which would stay as it is under `no_grad`.
        let target = dst.clone();
        let store = move |mut inputs: List<Array>| target.try_set(inputs[1].clone()).map(|()| inputs.pop());
        Ok(Custom::new("assign", [src.spec().clone()], store)
            .gradient(Saves::NOTHING, |g, _| g)
            .passing(1)
            .call([dst, src]))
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
        let clip = |g: Variable, call: &Call| choose(g.greater(call.input(2)), call.input(2), g.maximum(call.input(1)));
        Ok(steered("clip_grad_by_value", [x.clone(), min, max, x], Saves::inputs([1, 2]), clip))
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

impl f::Sink {
    pub(crate) fn compose(&self, x: Vec<Variable>) -> Result<Variable> {
        let gives_ones = self.one_input_grad;
        let ones = move |spec: &Spec| gives_ones.then(|| Array::filled(&spec.shape, 1.0, spec.dtype).into());
        let sink = Custom::new("sink", [Spec::new(&[], DType::F32)], |_| Ok([Array::zeros([])]));
        Ok(sink.backward(Saves::NOTHING, move |_, call| Ok(call.input_specs().iter().map(ones).collect())).call(x))
    }
}
