//! Transforms of a weight that normalise or quantise it.

use nbla_core::{Result, Variable, ensure, no_grad, resolve_axis, unrecorded, with_auto_forward};
use nbla_functions::{Methods, f};

use super::Plan;
use crate::{Initializer, Parameters, pf};

/// What `compute` makes of the value of `w`, at once in either mode, as a new parameter needs it.
pub(super) fn from_value<T>(w: &Variable, compute: impl FnOnce(Variable) -> T) -> T {
    unrecorded(|| with_auto_forward(true, || no_grad(|| compute(w.value().into()))))
}

fn moves(state: &Variable, p: &Parameters) -> bool {
    p.updates_statistics() && state.is_leaf()
}

/// State that stays as it is, unless this view moves statistics.
fn state(variable: Variable, p: &Parameters) -> Variable {
    if p.updates_statistics() { variable } else { variable.detach() }
}

impl pf::SpectralNorm {
    pub(crate) fn plan(&self, w: &Variable) -> Result<[Plan; 1]> {
        Ok([Plan::new(&[w.shape()[resolve_axis(self.function.dim, w.rank())?]], Initializer::normal(1.0))])
    }

    pub(crate) fn compose(&self, w: Variable, u: Variable, p: &Parameters) -> Result<Variable> {
        self.function.test(!moves(&u, p)).try_call(w, u)
    }
}

impl pf::WeightNormalization {
    pub(crate) fn compose(&self, w: Variable, p: &Parameters) -> Result<Variable> {
        let axis = resolve_axis(self.function.dim, w.rank())?;
        let lengths = |w: Variable| {
            let slices = f::flatten(w.cast(w.dtype().working()).swap_axes(0, axis as isize).unsqueeze(-1));
            (slices.square().sum_axes([1]) + self.function.eps).sqrt().value()
        };
        let g = p.get_or_create_with("g", &[w.shape()[axis]], true, |_| from_value(&w, lengths))?;
        self.function.try_call(w, g)
    }
}

impl pf::MinMaxQuantize {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 4]> {
        ensure!(self.levels >= 2, "expected at least two levels");
        Ok([0.0, self.levels as f64 - 1.0, -6.0, 6.0]
            .map(|value| Plan::new(&vec![1; x.rank()], Initializer::constant(value))))
    }

    pub(crate) fn compose(
        &self,
        x: Variable,
        ql_min: Variable,
        ql_max: Variable,
        qr_min: Variable,
        qr_max: Variable,
        p: &Parameters,
    ) -> Result<Variable> {
        let f::MinMaxQuantize { x_min_max, ema, .. } = self.function;
        // A moving average is only read when it may not move.
        let function = self.function.x_min_max(x_min_max && (!ema || moves(&qr_min, p)));
        let [qr_min, qr_max] = [qr_min, qr_max].map(|end| if x_min_max { state(end, p) } else { end });
        function.try_call(x, qr_min, qr_max, ql_min, ql_max)
    }
}

impl pf::InqQuantize {
    pub(crate) fn plan(&self, w: &Variable) -> Result<[Plan; 3]> {
        Ok([w.shape(), w.shape(), &[]].map(|shape| Plan::new(shape, Initializer::ZERO)))
    }

    pub(crate) fn compose(
        &self,
        w: Variable,
        fixed: Variable,
        held: Variable,
        count: Variable,
        p: &Parameters,
    ) -> Result<Variable> {
        let function = self.function.clone().selection_algorithm(self.selection_algorithm);
        let function = if moves(&count, p) { function } else { function.inq_iterations([]) };
        let [fixed, held, count] = [fixed, held, count].map(|variable| state(variable, p));
        function.try_call(w, fixed, Some(&held), Some(&count))
    }
}
