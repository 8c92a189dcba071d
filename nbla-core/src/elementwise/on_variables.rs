//! Runs a formula on Variables, one node for each term, so that it can be differentiated.

use nbla_formula::{Argument, Expression, Operator};

use crate::{Array, Formula, OrRaise, Spec, Variable, basic, elementwise};

/// Runs a formula on variables that broadcast together, with a node for each term, so that it can be differentiated.
#[track_caller]
pub fn apply_formula<const N: usize, const M: usize>(
    formula: impl Formula<N, M>,
    inputs: [&Variable; N],
) -> [Variable; M] {
    let spec = Spec::broadcast(&inputs.map(Variable::spec)).or_raise();
    let mut outputs = evaluate(&Expression::of(&formula), &spec, &|index| inputs[index]).into_iter();
    std::array::from_fn(|_| outputs.next().expect("a formula has M outputs"))
}

/// The outputs of `expression`, each of `spec`.
pub(super) fn evaluate<'a>(
    expression: &Expression,
    spec: &Spec,
    input: &dyn Fn(usize) -> &'a Variable,
) -> Vec<Variable> {
    let variable = |argument: &Argument<Variable>| match argument {
        Argument::Value(value) => value.clone(),
        &Argument::Constant(value) => Array::filled(&spec.shape, value, spec.dtype).into(),
    };
    let mut apply = |operator, arguments: &[Argument<Variable>]| {
        macro_rules! functions {
            ($($count:literal: $($operator:ident $function:ident),*;)*) => {
                match operator {
                    Operator::Neg => -variable(&arguments[0]),
                    $($(Operator::$operator => elementwise::<_, $count>(basic::$function, std::array::from_fn(|at| variable(&arguments[at]))),)*)*
                }
            };
        }
        functions! {
            1: Abs Abs, Sqrt Sqrt, Floor Floor, Exp Exp, ExpM1 ExpM1, Ln Log, Ln1p Log1p, Tanh Tanh, Sin Sin, Cos Cos,
               Sigmoid Sigmoid, Erf Erf;
            2: Add Add2, Sub Sub2, Mul Mul2, Div Div2, Pow Pow2, Maximum Maximum2, Minimum Minimum2, Less Less,
               LessEqual LessEqual, Equal Equal;
            3: Select Select;
        }
    };
    let outputs = expression.evaluate(&mut |index| basic::broadcast(input(index).clone(), &spec.shape), &mut apply);
    outputs.iter().map(variable).collect()
}
