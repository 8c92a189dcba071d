//! Functions that ONNX lacks, in terms of those that it has.

use nbla_core::{DType, Result, Variable};
use nbla_functions::{Methods, f};

use crate::network::{Arguments, Call, widened};

/// The call in `i64`, between casts, if it has booleans or integers for which ONNX lacks most operators.
pub fn in_long_integers(call: &Call, outputs: Vec<Variable>) -> Result<Vec<Variable>> {
    let is_rare = |dtype| matches!(dtype, DType::Bool | DType::I8 | DType::I16 | DType::U8 | DType::U16 | DType::U32);
    widened(call, outputs, |dtype| if is_rare(dtype) { DType::I64 } else { dtype })
}

pub fn composed(call: &Call, y: &Variable) -> Option<Variable> {
    let (x, arguments) = (call.input(0)?, &call.arguments);
    let sizes = |name| Some(Vec::from_iter(arguments.integers(name)?.into_iter().map(|size| size as usize)));
    Some(match call.entry.name {
        "gelu" => x * (((x + x * x * x * 0.044715) * (2.0 / std::f64::consts::PI).sqrt()).tanh() + 1.0) * 0.5,
        "add_n" if !x.dtype().is_float() => call.inputs.iter().flatten().sum(),
        "relu" if !x.dtype().is_float() => x.maximum_scalar(0.0),
        "swish" => x * x.sigmoid(),
        "relu6" => x.relu().minimum_scalar(6.0),
        "hard_tanh" => x.maximum_scalar(-1.0).minimum_scalar(1.0),
        "log_sigmoid" => -(-x).apply(f::Softplus::new()),
        "tanh_shrink" => x - x.tanh(),
        "crelu" => f::concatenate([x.clone(), -x], arguments.integer("axis")?).relu(),
        "celu" => f::concatenate([x.clone(), -x], arguments.integer("axis")?)
            .apply(f::Elu::new().alpha(arguments.float("alpha")?)),
        "prelu" => {
            let (slope, mut shape) = (call.input(1)?, vec![1; x.rank()]);
            if slope.size() > 1 {
                shape[arguments.integer("base_axis")? as usize] = slope.size();
            }
            x.relu() + x.minimum_scalar(0.0) * slope.reshape(shape)
        }
        "squared_error" => (x - call.input(1)?).pow_scalar(2.0),
        "absolute_error" => (x - call.input(1)?).abs(),
        "stack" => {
            let (axis, mut shape) = (arguments.integer("axis")?, y.shape().to_vec());
            shape[axis as usize] = 1;
            f::concatenate(call.inputs.iter().flatten().map(|x| x.reshape(&shape[..])), axis)
        }
        "depthwise_convolution" if arguments.integer("base_axis")? == 1 => {
            let (weight, function) = (call.input(1)?, f::Convolution::new().group(x.shape()[1]));
            let weight = weight.reshape([&[weight.shape()[0], 1], &weight.shape()[1..]].concat());
            function.pad(sizes("pad")?).stride(sizes("stride")?).dilation(sizes("dilation")?).call(
                x,
                weight,
                call.input(2),
            )
        }
        "batch_normalization" if !arguments.flag("batch_stat") && arguments.integers("axes")? != [1] => {
            let h = (x - call.input(3)?) / (call.input(4)? + arguments.float("eps")?).pow_scalar(0.5);
            call.rescaled(h, 1, 2)
        }
        name @ ("group_normalization" | "instance_normalization")
            if arguments.integer("channel_axis")? == 1 && arguments.integers("batch_axis")? == [0] =>
        {
            let groups =
                if name == "group_normalization" { arguments.integer("num_groups")? } else { x.shape()[1] as isize };
            let grouped = x.reshape([x.shape()[0] as isize, groups, -1]);
            let mean = |x: &Variable| x.apply(f::Mean::new().axes([2]).keep_dims(true));
            let centred = &grouped - mean(&grouped);
            let h = &centred / (mean(&(&centred * &centred)) + arguments.float("eps")?).pow_scalar(0.5);
            call.rescaled(h.reshape(x.shape()), 1, 2)
        }
        _ => return None,
    })
}
