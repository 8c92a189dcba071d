//! The nodes of a captured graph, as functions of the catalogue.

use std::any::Any;

use nbla_core::basic::{Basic, Distribution, Linear};
use nbla_core::formula_language::{Argument, Expression, Operator};
use nbla_core::{Array, AxisRange, DType, Function, List, Op, Spec, Variable, list};

use super::Operation;
use crate::{Methods, f};

/// The typed value behind an operation that a graph recorded.
pub fn operation_of(op: &dyn Op) -> Option<&Operation> {
    (op as &dyn Any).downcast_ref()
}

/// What `function` gives, with these `outputs`, in terms of other functions. `None` says that it has no such form.
///
/// The engine's own functions, which operators make, and every formula become calls of the catalogue. Any other gives
/// its composition.
pub fn in_catalogue(function: &dyn Function, inputs: &[Variable], outputs: &[Spec]) -> Option<List<Variable>> {
    Some(list![match function.basic() {
        _ if function.is_identity() => inputs[0].clone(),
        None => return function.composition(inputs),
        Some(Basic::Formula(expression)) => formula(&expression, inputs, &outputs[0]),
        Some(Basic::Linear(linear)) => rearranged(linear, &inputs[0])?,
        Some(Basic::Draw(Distribution::Uniform, shape)) => f::rand(shape),
        Some(Basic::Draw(Distribution::Normal, shape)) => f::randn(shape),
        // Only a draw reads it, and the catalogue's takes its own.
        Some(Basic::Key) => Array::filled([], 0.0, DType::U64).into(),
    }])
}

fn rearranged(linear: Linear, x: &Variable) -> Option<Variable> {
    let signed = |axes: &[usize]| Vec::from_iter(axes.iter().map(|&axis| axis as isize));
    Some(match linear {
        Linear::Reshape(shape) => x.reshape(shape),
        Linear::Transpose(axes) => x.permute(signed(&axes)),
        Linear::Broadcast(shape) => x.broadcast(shape),
        Linear::Cast(dtype) => x.cast(dtype),
        Linear::Sum(axes, shape) => x.sum_axes(signed(&axes)).reshape(shape),
        Linear::Slice(ranges) => {
            let stops = Vec::from_iter(ranges.iter().zip(x.shape()).map(|(range, &size)| stop(range, size)));
            let (starts, steps): (Vec<_>, Vec<_>) =
                ranges.iter().map(|range| (range.start as isize, range.step)).unzip();
            x.apply(f::Slice::new().start(starts).stop(stops).step(steps))
        }
        Linear::Embed(shape, ranges, background) => {
            let margins = |(range, size): (&AxisRange, _)| {
                (range.step == 1).then(|| [range.start, size - range.start - range.len])
            };
            let widths: Vec<_> = ranges.iter().zip(shape).map(margins).collect::<Option<_>>()?;
            x.apply(f::Pad::new(widths).constant_value(background))
        }
    })
}

/// Where a range stops. One that runs to an end of its axis does so whatever the size, such as that of the batch.
fn stop(range: &AxisRange, size: usize) -> isize {
    match range.start as isize + range.len as isize * range.step {
        stop if stop < 0 => i32::MIN as isize,
        stop if stop >= size as isize => stop.max(i32::MAX as isize),
        stop => stop,
    }
}

/// A call for each term. As in a kernel, the terms are wider than half floats and short integers.
fn formula(expression: &Expression, inputs: &[Variable], output: &Spec) -> Variable {
    let dtype = match output.dtype {
        dtype if expression.operators() == 1 || dtype == DType::U64 => dtype,
        dtype if dtype.is_float() => dtype.working(),
        _ => DType::I64,
    };
    let cast = |x: Variable, dtype| if x.dtype() == dtype { x } else { x.cast(dtype) };
    let inputs = Vec::from_iter(inputs.iter().map(|x| cast(x.clone(), dtype)));
    let results = expression
        .evaluate(&mut |index| inputs[index].clone(), &mut |operator, operands| term(operator, operands, dtype));
    let y = cast(variable(&results[0], dtype), output.dtype);
    if y.shape() == &output.shape[..] { y } else { y.broadcast(&output.shape) }
}

fn variable(operand: &Argument<Variable>, dtype: DType) -> Variable {
    match operand {
        Argument::Value(value) => value.clone(),
        Argument::Constant(value) => Array::filled([], *value, dtype).into(),
    }
}

fn term(operator: Operator, operands: &[Argument<Variable>], dtype: DType) -> Variable {
    use Argument::{Constant, Value};
    use Operator::*;
    let at = |place: usize| variable(&operands[place], dtype);
    match (operator, operands) {
        (Add, [Value(x), Constant(c)] | [Constant(c), Value(x)]) => x.add_scalar(*c),
        (Mul, [Value(x), Constant(c)] | [Constant(c), Value(x)]) => x.mul_scalar(*c),
        (Sub, [Value(x), Constant(c)]) => x.add_scalar(-c),
        (Sub, [Constant(c), Value(x)]) => x.r_sub_scalar(*c),
        (Div, [Value(x), Constant(c)]) if dtype.is_float() => x.mul_scalar(c.recip()),
        (Div, [Constant(c), Value(x)]) => x.r_div_scalar(*c),
        (Pow, [Value(x), Constant(c)]) => x.pow_scalar(*c),
        (Maximum, [Value(x), Constant(c)]) => x.maximum_scalar(*c),
        (Minimum, [Value(x), Constant(c)]) => x.minimum_scalar(*c),
        (Neg, _) => at(0).mul_scalar(-1.0),
        (Abs, _) => at(0).abs(),
        (Sqrt, _) => at(0).sqrt(),
        (Floor, _) => at(0).floor(),
        (Exp, _) => at(0).exp(),
        (ExpM1, _) => at(0).expm1(),
        (Ln, _) => at(0).log(),
        (Ln1p, _) => at(0).log1p(),
        (Tanh, _) => at(0).tanh(),
        (Sin, _) => at(0).sin(),
        (Cos, _) => at(0).cos(),
        (Sigmoid, _) => at(0).sigmoid(),
        (Erf, _) => at(0).erf(),
        (Add, _) => f::add2(at(0), at(1)),
        (Sub, _) => f::sub2(at(0), at(1)),
        (Mul, _) => f::mul2(at(0), at(1)),
        (Div, _) => f::div2(at(0), at(1)),
        (Pow, _) => f::pow2(at(0), at(1)),
        (Maximum, _) => f::maximum2(at(0), at(1)),
        (Minimum, _) => f::minimum2(at(0), at(1)),
        (Less, _) => f::less(at(0), at(1)),
        (LessEqual, _) => f::less_equal(at(0), at(1)),
        (Equal, _) => f::equal(at(0), at(1)),
        (Select, _) => f::if_else(at(0), at(1), at(2)),
    }
}
