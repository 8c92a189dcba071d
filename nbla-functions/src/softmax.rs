//! The softmax and its logarithm.

use nbla_core::{Array, Call, Custom, List, Result, Saves, Variable, basic, elementwise};
use nbla_core::{primitives, resolve_axis};

use crate::f;

/// The last step of both derivatives.
#[derive(Clone, Copy)]
struct SoftmaxGradient;

elementwise!(SoftmaxGradient as "softmax" => |first, share, total| first - share * total, |_, g| [g, -g * total, -g * share]);

fn softmax(x: Variable, axis: isize, logarithm: bool) -> Result<Variable> {
    let (axis, name) = (resolve_axis(axis, x.rank())?, if logarithm { "log_softmax" } else { "softmax" });
    x.spec().expect_float()?;
    let gradient = move |g: Variable, call: &Call| {
        let y = call.output(0);
        let (first, share) = if logarithm { (g, f::exp(y)) } else { (g * &y, y) };
        let total = basic::sum(first.clone(), &[axis], true);
        elementwise(SoftmaxGradient, [first, share, total])
    };
    let forward = move |x: List<Array>| Ok([primitives::softmax(&x[0], axis, logarithm)]);
    Ok(Custom::new(name, [x.spec().clone()], forward).gradient(Saves::outputs([0]), gradient).call([x]))
}

impl f::Softmax {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        softmax(x, self.axis, false)
    }
}

impl f::LogSoftmax {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        softmax(x, self.axis, true)
    }
}
