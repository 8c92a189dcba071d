//! Running sums and products, as cases of one linear recurrence, whose derivative is another.

use nbla_core::{Array, Call, Custom, DType, List, Result, Saves, Set, Variable};
use nbla_core::{ensure, list, primitives, resolve_axis};

use crate::f;
use crate::padding::pad_axis;
use crate::parts::narrow;

/// `y[i] = factors[i] y[i - 1] + terms[i]`. The inputs are the factors and the terms, or one of them.
#[derive(Clone, Copy)]
struct Recurrence {
    axis: usize,
    reverse: bool,
    factors: bool,
    terms: bool,
}

impl Recurrence {
    /// What stands before the first position.
    fn initial(&self) -> f64 {
        if self.terms { 0.0 } else { 1.0 }
    }

    /// `x` one step later, in the direction of the recurrence.
    fn delay(&self, x: Variable) -> Variable {
        let (len, late) = (x.shape()[self.axis], usize::from(self.reverse));
        if len == 0 {
            return x;
        }
        pad_axis(narrow(x, self.axis, late, len - 1), self.axis, [1 - late, late], self.initial())
    }

    fn scan(self, x: Variable, exclusive: bool) -> Result<Variable> {
        ensure!(x.dtype() != DType::Bool, "booleans have no running total; use `cast` to count them");
        Ok(self.call(list![if exclusive { self.delay(x) } else { x }]))
    }

    fn call(self, inputs: List<Variable>) -> Variable {
        let forward = move |inputs: List<Array>| {
            let (factors, terms) = (inputs.first().filter(|_| self.factors), inputs.last().filter(|_| self.terms));
            Ok([primitives::recurrence(factors, terms, self.initial(), self.axis, self.reverse)])
        };
        let saves = if self.factors { Saves { inputs: Set::of([0]), outputs: Set::ALL } } else { Saves::NOTHING };
        let back = Self { reverse: !self.reverse, terms: true, ..self };
        let backward = move |mut gradients: List<Variable>, call: &Call| {
            if !self.factors {
                return Ok(list![Some(back.call(gradients))]);
            }
            let carried = back.call(list![back.delay(call.input(0)), gradients.remove(0)]);
            Ok(list![call.needs(0).then(|| self.delay(call.output(0)) * &carried), self.terms.then_some(carried)])
        };
        Custom::new("recurrence", [inputs[0].spec().clone()], forward).backward(saves, backward).call(inputs)
    }
}

impl f::Cumsum {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let axis = resolve_axis(self.axis, x.rank())?;
        Recurrence { axis, reverse: self.reverse, factors: false, terms: true }.scan(x, self.exclusive)
    }
}

impl f::Cumprod {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let axis = resolve_axis(self.axis, x.rank())?;
        Recurrence { axis, reverse: self.reverse, factors: true, terms: false }.scan(x, self.exclusive)
    }
}
