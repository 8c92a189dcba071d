//! Running sums and products, as cases of one linear recurrence, whose derivative is another.

use nbla_core::{Array, Call, DType, Function, List, Result, Saves, Set, Spec, Variable};
use nbla_core::{apply, ensure, list, primitives, resolve_axis};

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
        Ok(apply(self, [if exclusive { self.delay(x) } else { x }]))
    }
}

impl Function for Recurrence {
    fn name(&self) -> &'static str {
        "recurrence"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![inputs[0].clone()])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let (factors, terms) = (inputs.first().filter(|_| self.factors), inputs.last().filter(|_| self.terms));
        Ok(list![primitives::recurrence(factors, terms, self.initial(), self.axis, self.reverse)])
    }

    fn backward(&self, mut gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let back = Self { reverse: !self.reverse, terms: true, ..*self };
        if !self.factors {
            return Ok(list![Some(apply(back, gradients))]);
        }
        let carried = apply(back, [back.delay(call.input(0)), gradients.remove(0)]);
        let mut results = list![call.needs(0).then(|| self.delay(call.output(0)) * &carried)];
        results.extend(self.terms.then_some(Some(carried)));
        Ok(results)
    }

    fn saves(&self, _: Set) -> Saves {
        if self.factors { Saves { inputs: Set::of([0]), outputs: Set::ALL } } else { Saves::NOTHING }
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
