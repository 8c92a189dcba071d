//! The softmax and its logarithm.

use nbla_core::{Array, Call, Function, List, Result, Saves, Set, Spec, Variable, apply, basic, elementwise};
use nbla_core::{list, primitives, resolve_axis};

use crate::f;

struct Softmax {
    axis: usize,
    logarithm: bool,
}

/// The last step of both derivatives.
#[derive(Clone, Copy)]
struct SoftmaxGradient;

elementwise!(SoftmaxGradient as "softmax" => |first, share, total| first - share * total, |_, g| [g, -g * total, -g * share]);

impl Function for Softmax {
    fn name(&self) -> &'static str {
        if self.logarithm { "log_softmax" } else { "softmax" }
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        inputs[0].expect_float()?;
        Ok(list![inputs[0].clone()])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(list![primitives::softmax(&inputs[0], self.axis, self.logarithm)])
    }

    fn backward(&self, mut gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let (g, y) = (gradients.remove(0), call.output(0));
        let (first, share) = if self.logarithm { (g, f::exp(y)) } else { (g * &y, y) };
        let total = basic::sum(first.clone(), &[self.axis], true);
        Ok(list![Some(elementwise(SoftmaxGradient, [first, share, total]))])
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::outputs([0])
    }
}

impl f::Softmax {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(apply(Softmax { axis: resolve_axis(self.axis, x.rank())?, logarithm: false }, [x]))
    }
}

impl f::LogSoftmax {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(apply(Softmax { axis: resolve_axis(self.axis, x.rank())?, logarithm: true }, [x]))
    }
}
