//! Runs a formula on Variables, one node for each term, so that it can be differentiated.

use std::cell::RefCell;
use std::ops::Neg;

use nbla_cpu::number_operators;

use crate::{Array, Formula, Number, OrRaise, Spec, Variable, basic, elementwise};

/// Runs a formula on variables that broadcast together, with a node for each term, so that it can be differentiated.
#[track_caller]
pub fn apply_formula<const N: usize, const M: usize>(
    formula: impl Formula<N, M>,
    inputs: [&Variable; N],
) -> [Variable; M] {
    let tape = Tape::new(&Spec::broadcast(&inputs.map(Variable::spec)).or_raise());
    formula.apply(inputs.map(|input| tape.argument(Some(input)))).map(Symbol::variable)
}

/// Owns the terms, since a [`Number`] is `Copy` and a Variable is not.
pub(super) struct Tape {
    spec: Spec,
    terms: RefCell<Vec<Variable>>,
}

impl Tape {
    pub(super) fn new(spec: &Spec) -> Self {
        Self { spec: spec.clone(), terms: RefCell::default() }
    }

    /// An argument at the result's shape. One that the formula does not read is zero.
    pub(super) fn argument(&self, input: Option<&Variable>) -> Symbol<'_> {
        input.map_or_else(|| self.constant(0.0), |input| self.push(basic::broadcast(input.clone(), &self.spec.shape)))
    }

    fn constant(&self, value: f64) -> Symbol<'_> {
        self.push(Array::filled(&self.spec.shape, value, self.spec.dtype).into())
    }

    fn push(&self, term: Variable) -> Symbol<'_> {
        let mut terms = self.terms.borrow_mut();
        terms.push(term);
        Symbol { tape: self, index: terms.len() - 1 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Symbol<'a> {
    tape: &'a Tape,
    index: usize,
}

impl Symbol<'_> {
    pub(super) fn variable(self) -> Variable {
        self.tape.terms.borrow()[self.index].clone()
    }

    /// Not inlined, so that each formula's copy of this path stays a list of calls.
    #[inline(never)]
    fn combine(self, other: Self, operator: fn(Variable, Variable) -> Variable) -> Self {
        self.tape.push(operator(self.variable(), other.variable()))
    }
}

number_operators!(impl['a] Symbol<'a> { |a, b|
    Add add => a.combine(b, std::ops::Add::add);
    Sub sub => a.combine(b, std::ops::Sub::sub);
    Mul mul => a.combine(b, std::ops::Mul::mul);
    Div div => a.combine(b, std::ops::Div::div);
});

impl Neg for Symbol<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.tape.push(-self.variable())
    }
}

macro_rules! methods {
    ($($name:ident($($other:ident)?) $function:ident,)*) => {$(
        #[inline(never)]
        fn $name(self $(, $other: Self)?) -> Self {
            self.tape.push(elementwise(basic::$function, [self.variable() $(, $other.variable())?]))
        }
    )*};
}

impl Number for Symbol<'_> {
    type Mask = Self;

    methods! {
        abs() Abs, sqrt() Sqrt, floor() Floor, exp() Exp, exp_m1() ExpM1, ln() Log, ln_1p() Log1p, tanh() Tanh,
        sin() Sin, cos() Cos, powf(exponent) Pow2,
        mask_less(other) Less, mask_less_equal(other) LessEqual, mask_equal(other) Equal,
    }

    fn constant(self, value: f64) -> Self {
        self.tape.constant(value)
    }

    #[inline(never)]
    fn blend(mask: Self, if_true: Self, if_false: Self) -> Self {
        mask.tape.push(elementwise(basic::Select, [mask, if_true, if_false].map(Self::variable)))
    }
}
