//! The calls that NNabla makes as nbla does, and what stands for those where it differs.

use nbla_core::{Index, Op, Result, Variable, basic, ensure, error};
use nbla_functions::Operation::*;
use nbla_functions::{Methods, Operation, f};

use crate::network::{Call, Lowering};

pub(super) fn lower(call: &Call) -> Lowering {
    replacement(call)
        .map_or_else(|| Lowering::keep_if(check(&call.operation, call.input(3).is_some()).is_ok()), Lowering::from)
}

/// An error unless NNabla has the function, with these arguments.
pub(super) fn check(operation: &Operation, has_fourth_input: bool) -> Result<()> {
    let ignored = match operation {
        SoftmaxCrossEntropy(own) if own.label_smoothing != 0.0 => {
            return Err(error!(Unsupported: "NNabla has no label smoothing"));
        }
        BatchNormalization(_) if !has_fourth_input => {
            return Err(error!(Unsupported: "NNabla needs a running mean and variance"));
        }
        SoftmaxCrossEntropy(own) => own.ignore_label,
        CategoricalCrossEntropy(own) => own.ignore_label,
        TopNError(own) => own.ignore_label,
        _ => None,
    };
    ensure!(ignored.is_none_or(|label| label < 0), Unsupported: "NNabla ignores only negative labels");
    // A cast is written as an identity. NNabla's layer normalisation takes other axes and shapes than nbla's.
    let has =
        matches!(operation, Cast(_)) || operation.entry().in_nnabla && !matches!(operation, LayerNormalization(_));
    has.then_some(()).ok_or_else(|| error!(Unsupported: "NNabla has no such function"))
}

/// NNabla broadcasts only between equal ranks, multiplies matrices only in batches, and splits only into several parts.
fn replacement(call: &Call) -> Option<Variable> {
    let (x, [y]) = (call.input(0)?, &call.outputs[..]) else { return None };
    let raised =
        |x: &Variable, rank: usize| basic::reshape(x.clone(), &[&vec![1; rank - x.rank()], x.shape()].concat());
    let with = |change: &dyn Fn(usize, &Variable) -> Variable| {
        Some(basic::reshape(call.with_inputs(change)?.pop()?, y.shape()))
    };
    let labelled = |axis: isize| {
        let mut shape = x.shape().to_vec();
        shape[axis as usize] = 1;
        with(&|place, own| if place == 1 && own.rank() < x.rank() { own.reshape(&shape[..]) } else { own.clone() })
    };
    match &call.operation {
        Sqrt(_) => Some(x.pow_scalar(0.5)),
        Unstack(_) => Some(x.reshape(y.shape())),
        BatchMatmul(_) => with(&|_, x| raised(x, y.rank().max(3))),
        Broadcast(_) => with(&|_, x| raised(x, y.rank())),
        WhereLeading(_) | AddN(_) | MulN(_) | SquaredError(_) | AbsoluteError(_) | HuberLoss(_) => {
            with(&|_, x| basic::broadcast(raised(x, y.rank()), y.shape()))
        }
        operation if operation.properties().elementwise && operation.entry().in_nnabla => {
            with(&|_, x| raised(x, y.rank()))
        }
        SoftmaxCrossEntropy(own) => labelled(own.axis),
        CategoricalCrossEntropy(own) => labelled(own.axis),
        TopNError(own) => labelled(own.axis),
        // NNabla resizes an axis to one pixel by taking its first, so the middle is taken beforehand.
        Interpolate(own) => {
            let is_linear = own.mode == f::Interpolation::Linear;
            (own.half_pixel && !own.single_from_first && (is_linear || !own.half_pixel_for_nn)).then_some(())?;
            let middle = |x: Variable, axis: usize| {
                let pixel = |at: usize| {
                    Vec::from_iter(
                        (0..=axis).map(|other| if other == axis { Index::from(at..=at) } else { (..).into() }),
                    )
                };
                let size = x.shape()[axis];
                let [low, high] = [(size - 1) / 2, size / 2].map(|at| x.slice(&pixel(at)[..]));
                if is_linear { (low + high) * 0.5 } else { low }
            };
            with(&|_, x| {
                (0..x.rank()).filter(|&axis| y.shape()[axis] == 1 && x.shape()[axis] > 1).fold(x.clone(), middle)
            })
        }
        _ => None,
    }
}
