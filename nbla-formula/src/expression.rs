//! A formula as data, found by running it on the numbers of its terms.

use std::cell::RefCell;
use std::ops::Neg;

use crate::{Formula, Number, Operand, number_operators};

/// What a term does with its operands. Each is the method or the operator of [`Number`] with that name.
///
/// A comparison gives one or zero, and `Select` takes its second operand where its first is not zero, and else its third.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "`Number` documents each")]
#[rustfmt::skip]
pub enum Operator {
    Neg, Abs, Sqrt, Floor, Exp, ExpM1, Ln, Ln1p, Tanh, Sin, Cos, Sigmoid, Erf,
    Add, Sub, Mul, Div, Pow, Maximum, Minimum, Less, LessEqual, Equal,
    Select,
}

enum Term {
    Input(usize),
    Constant(f64),
    /// With the numbers of earlier terms.
    Apply(Operator, Vec<usize>),
}

/// An operand or a result, as [`Expression::evaluate`] gives it.
#[derive(Clone, Debug)]
pub enum Argument<V> {
    /// A number from the formula's text or its arguments.
    Constant(f64),
    /// An input, or what an operator gave.
    Value(V),
}

/// The terms of a [`Formula`].
pub struct Expression {
    terms: Vec<Term>,
    outputs: Vec<usize>,
}

impl Expression {
    /// The expression of `formula`, with its present arguments as constants.
    pub fn of<const N: usize, const M: usize>(formula: &impl Formula<N, M>) -> Self {
        let terms = RefCell::new((0..N).map(Term::Input).collect());
        let outputs = formula.apply(std::array::from_fn(|index| Symbol { terms: &terms, index })).map(|y| y.index);
        Self { outputs: outputs.into(), terms: terms.into_inner() }
    }

    /// How many operators it applies.
    pub fn operators(&self) -> usize {
        self.terms.iter().filter(|term| matches!(term, Term::Apply(..))).count()
    }

    /// The outputs in any representation. Each term that they depend on is computed once, and no other.
    pub fn evaluate<V: Clone>(
        &self,
        input: &mut dyn FnMut(usize) -> V,
        apply: &mut dyn FnMut(Operator, &[Argument<V>]) -> V,
    ) -> Vec<Argument<V>> {
        let mut needed = vec![false; self.terms.len()];
        self.outputs.iter().for_each(|&output| needed[output] = true);
        for (index, term) in self.terms.iter().enumerate().rev() {
            if let (Term::Apply(_, operands), true) = (term, needed[index]) {
                operands.iter().for_each(|&operand| needed[operand] = true);
            }
        }
        let mut values = Vec::<Argument<V>>::new();
        let chosen =
            |values: &[Argument<V>], numbers: &[usize]| Vec::from_iter(numbers.iter().map(|&at| values[at].clone()));
        for (term, needed) in self.terms.iter().zip(needed) {
            values.push(match term {
                _ if !needed => Argument::Constant(0.0),
                &Term::Constant(value) => Argument::Constant(value),
                &Term::Input(index) => Argument::Value(input(index)),
                Term::Apply(operator, operands) => Argument::Value(apply(*operator, &chosen(&values, operands))),
            });
        }
        chosen(&values, &self.outputs)
    }
}

#[derive(Clone, Copy)]
struct Symbol<'a> {
    terms: &'a RefCell<Vec<Term>>,
    index: usize,
}

impl Symbol<'_> {
    fn push(self, term: Term) -> Self {
        self.terms.borrow_mut().push(term);
        Self { index: self.terms.borrow().len() - 1, ..self }
    }

    /// Not inlined, so that each formula's copy of this path stays a list of calls.
    #[inline(never)]
    fn apply(self, operator: Operator, others: &[Self]) -> Self {
        self.push(Term::Apply(operator, [self].iter().chain(others).map(|operand| operand.index).collect()))
    }
}

number_operators!(impl['a] Symbol<'a> { |a, b|
    Add add => a.apply(Operator::Add, &[b]);
    Sub sub => a.apply(Operator::Sub, &[b]);
    Mul mul => a.apply(Operator::Mul, &[b]);
    Div div => a.apply(Operator::Div, &[b]);
});

impl Neg for Symbol<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.apply(Operator::Neg, &[])
    }
}

macro_rules! methods {
    ($($name:ident($($other:ident: $type:ty)?) $operator:ident,)*) => {$(
        fn $name(self $(, $other: $type)?) -> Self {
            self.apply(Operator::$operator, &[$($other.like(self))?])
        }
    )*};
}

impl Number for Symbol<'_> {
    type Mask = Self;

    methods! {
        abs() Abs, sqrt() Sqrt, floor() Floor, exp() Exp, exp_m1() ExpM1, ln() Ln, ln_1p() Ln1p, tanh() Tanh,
        sin() Sin, cos() Cos, sigmoid() Sigmoid, erf() Erf, powf(exponent: Self) Pow,
        maximum(other: impl Operand<Self>) Maximum, minimum(other: impl Operand<Self>) Minimum,
        mask_less(other: Self) Less, mask_less_equal(other: Self) LessEqual, mask_equal(other: Self) Equal,
    }

    #[inline(never)]
    fn constant(self, value: f64) -> Self {
        self.push(Term::Constant(value))
    }

    fn blend(mask: Self, if_true: Self, if_false: Self) -> Self {
        mask.apply(Operator::Select, &[if_true, if_false])
    }
}
