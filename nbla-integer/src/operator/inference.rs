//! Reads a call's attributes, checks its inputs, and infers the shape and the precision of what it gives.

use nbla_core::{Result, ensure, error, resolve_axes, resolve_axis};

use super::attributes::{ANY, Attributes, POSITIVE, Reader, SMALL};
use super::{Binary, Operator, Unary, detection, rearranging};
use crate::graph::{Type, bits, limit};
use crate::kernels::Window;

type Inferred = Result<(Operator, Type)>;

impl Operator {
    /// The operator that CVM calls `function`, and the types of its outputs.
    pub fn infer(function: &str, attributes: &Attributes, inputs: &[&Type]) -> Result<(Self, Vec<Type>)> {
        let reader = Reader::new(attributes);
        let one = |(operator, output)| (operator, vec![output]);
        let inferred = match function {
            "conv2d" => one(convolution(&reader, inputs)?),
            "dense" => one(dense(&reader, inputs)?),
            "max_pool2d" => one(max_pool(&reader, exactly(inputs)?)?),
            "sum" | "max" => one(reduction(function, &reader, exactly(inputs)?)?),
            "relu" | "abs" | "negative" | "clip" | "cvm_clip" | "cvm_right_shift" | "cvm_left_shift"
            | "cvm_precision" => one(unary(function, &reader, exactly(inputs)?)?),
            "elemwise_add" | "elemwise_sub" | "broadcast_add" | "broadcast_sub" | "broadcast_mul" | "broadcast_div"
            | "broadcast_max" | "broadcast_greater" => one(binary(function, exactly(inputs)?)?),
            "take" => one(take(&reader, exactly(inputs)?)?),
            "cvm_lut" => one(lookup(&reader, exactly(inputs)?)?),
            "where" => one(selection(exactly(inputs)?)?),
            "get_valid_counts" => detection::infer_valid_counts(&reader, exactly(inputs)?)?,
            "non_max_suppression" => one(detection::infer_suppression(&reader, exactly(inputs)?)?),
            _ => one(rearranging::infer(function, &reader, inputs)?),
        };
        reader.finish()?;
        Ok(inferred)
    }
}

pub fn exactly<'a, const N: usize>(inputs: &[&'a Type]) -> Result<[&'a Type; N]> {
    inputs.try_into().map_err(|_| error!("it takes {N} inputs, not {}", inputs.len()))
}

pub fn sizes<const N: usize>(input: &Type) -> Result<[usize; N]> {
    input.shape[..].try_into().map_err(|_| error!("an input has the shape {:?}, but needs {N} axes", input.shape))
}

/// The input and the weight of a product, and the precision of its result.
fn product<'a>(reader: &Reader, inputs: &[&'a Type], count: &'static str) -> Result<(&'a Type, &'a Type, u32)> {
    let (x, weight, bias) = if reader.flag("use_bias", true)? {
        exactly(inputs).map(|[x, weight, bias]| (x, weight, Some(bias)))?
    } else {
        exactly(inputs).map(|[x, weight]| (x, weight, None))?
    };
    let (px, pw, outputs) = (x.precision, weight.precision, weight.shape[0]);
    ensure!(px <= 8 && pw <= 8, "its input has {px} bits and its weight {pw}, but each may have 8");
    let declared = reader.optional(count, ANY)?.unwrap_or(outputs as isize);
    ensure!(declared == outputs as isize, "`{count}` is {declared}, but the weight has the shape {:?}", weight.shape);
    let precision = px + pw + bits(weight.size() / outputs);
    let Some(bias) = bias else { return Ok((x, weight, precision)) };
    ensure!(bias.shape == [outputs], "the bias has the shape {:?}, but must have [{outputs}]", bias.shape);
    Ok((x, weight, precision.max(bias.precision) + 1))
}

fn convolution(reader: &Reader, inputs: &[&Type]) -> Inferred {
    let (x, weight, precision) = product(reader, inputs, "channels")?;
    let ([images, channels, height, width], [outputs, per_group, rows, columns]) = (sizes(x)?, sizes(weight)?);
    reader.fixed("layout", &["NCHW"])?;
    reader.fixed("out_layout", &["NCHW", "__undef__", ""])?;
    reader.fixed("kernel_layout", &["OIHW"])?;
    reader.fixed("out_dtype", &["int32", "same", "-1"])?;
    let groups = reader.optional("groups", 1..=channels as isize)?.unwrap_or(1) as usize;
    let kernel = reader.pair("kernel_size", POSITIVE, None)?;
    ensure!(
        kernel == [rows, columns] && per_group.checked_mul(groups) == Some(channels) && outputs % groups == 0,
        "a weight of shape {:?} does not fit {channels} channels in {groups} groups and a kernel of {kernel:?}",
        weight.shape
    );
    let window = window(reader, kernel, reader.pair("dilation", POSITIVE, Some(1))?)?;
    let [height, width] = positions(&window, [height, width], false)?;
    Ok((Operator::Convolution { window, groups }, Type::new(&[images, outputs, height, width], precision)))
}

fn dense(reader: &Reader, inputs: &[&Type]) -> Inferred {
    let (x, weight, precision) = product(reader, inputs, "units")?;
    let ([rows, own], [outputs, needed]) = (sizes(x)?, sizes(weight)?);
    ensure!(own == needed, "a weight of shape {:?} does not fit an input of shape {:?}", weight.shape, x.shape);
    Ok((Operator::Dense, Type::new(&[rows, outputs], precision)))
}

fn max_pool(reader: &Reader, [x]: [&Type; 1]) -> Inferred {
    let [images, channels, height, width] = sizes(x)?;
    reader.fixed("layout", &["NCHW"])?;
    let window = window(reader, reader.pair("pool_size", POSITIVE, None)?, [1, 1])?;
    let size = [height, width];
    let counts = positions(&window, size, reader.flag("ceil_mode", false)?)?;
    // Such a window would give -2³¹, which no precision holds.
    let is_empty = |axis: usize| {
        let (first_end, last_start) = (window.kernel[axis], (counts[axis] - 1) * window.strides[axis]);
        first_end <= window.padding[axis] || last_start >= size[axis] + window.padding[axis]
    };
    ensure!(!is_empty(0) && !is_empty(1), "a window would hold nothing but padding");
    Ok((Operator::MaxPool(window), Type::new(&[images, channels, counts[0], counts[1]], x.precision)))
}

fn window(reader: &Reader, kernel: [usize; 2], dilation: [usize; 2]) -> Result<Window> {
    let (strides, padding) = (reader.pair("strides", POSITIVE, Some(1))?, reader.pair("padding", SMALL, Some(0))?);
    Ok(Window { kernel, strides, padding, dilation })
}

/// How many windows there are along each axis.
fn positions(window: &Window, size: [usize; 2], round_up: bool) -> Result<[usize; 2]> {
    let count = |axis: usize| {
        let room = (size[axis] + 2 * window.padding[axis]).checked_sub(window.extent(axis));
        let room = room.ok_or_else(|| error!("the window is larger than the padded input of {size:?}"));
        room.map(|room| 1 + if round_up { room.div_ceil(window.strides[axis]) } else { room / window.strides[axis] })
    };
    Ok([count(0)?, count(1)?])
}

fn reduction(function: &str, reader: &Reader, [x]: [&Type; 1]) -> Inferred {
    let (rank, keep, exclude) = (x.shape.len(), reader.flag("keepdims", false)?, reader.flag("exclude", false)?);
    reader.fixed("dtype", &["int32"])?;
    let named = resolve_axes(&reader.list("axis", ANY)?, rank)?;
    let axes = Vec::from_iter((0..rank).filter(|axis| named.is_empty() || named.contains(axis) != exclude));
    let size = |axis| if axes.contains(&axis) { keep.then_some(1) } else { Some(x.shape[axis]) };
    let shape = at_least_one_axis((0..rank).filter_map(size).collect());
    let count = axes.iter().map(|&axis| x.shape[axis]).product();
    Ok(match function {
        "sum" => (Operator::Sum { axes }, Type::new(&shape, x.precision + bits(count))),
        _ => (Operator::Max { axes }, Type::new(&shape, x.precision)),
    })
}

/// CVM has no scalars.
pub fn at_least_one_axis(shape: Vec<usize>) -> Vec<usize> {
    if shape.is_empty() { vec![1] } else { shape }
}

fn unary(function: &str, reader: &Reader, [x]: [&Type; 1]) -> Inferred {
    let (unary, precision) = match function {
        "relu" => (Unary::Clip { low: 0, high: i32::MAX }, x.precision),
        "abs" => (Unary::Abs, x.precision),
        "negative" => (Unary::Negative, x.precision),
        "cvm_precision" => (Unary::Precision, 6),
        "clip" => {
            let (low, high) = (reader.required("a_min", ANY)?, reader.required("a_max", ANY)?);
            ensure!(low <= high, "`a_min` is {low}, which is above the `a_max` of {high}");
            (Unary::Clip { low: low as i32, high: high as i32 }, bits(low.unsigned_abs().max(high.unsigned_abs())) + 1)
        }
        _ => {
            reader.fixed("is_sign", &["True", "1"])?;
            let precision = reader.required("precision", 1..=32)? as u32;
            let (limit, shift) = (limit(precision), || reader.required("shift_bit", 1..=32));
            let unary = match function {
                "cvm_right_shift" => Unary::RightShift { shift: shift()? as u32, limit },
                "cvm_left_shift" => Unary::LeftShift { shift: shift()? as u32, limit },
                _ => Unary::Clip { low: -limit, high: limit },
            };
            (unary, precision)
        }
    };
    Ok((Operator::Unary(unary), Type::new(&x.shape, precision)))
}

/// The size of an axis counted from the last, which is 1 beyond the first.
pub fn from_end(shape: &[usize], axis: usize) -> usize {
    shape.iter().rev().nth(axis).copied().unwrap_or(1)
}

fn binary(function: &str, [a, b]: [&Type; 2]) -> Inferred {
    let (family, name) = function.split_once('_').unwrap_or_default();
    let size = |axis| match (from_end(&a.shape, axis), from_end(&b.shape, axis)) {
        _ if family == "elemwise" && a.shape != b.shape => None,
        (size, 1) | (1, size) => Some(size),
        (first, second) => (first == second).then_some(first),
    };
    let shape: Option<Vec<_>> = (0..a.shape.len().max(b.shape.len())).rev().map(size).collect();
    let shape = shape.ok_or_else(|| error!("the shapes {:?} and {:?} do not fit", a.shape, b.shape))?;
    let wider = a.precision.max(b.precision);
    let (binary, precision) = match name {
        "add" => (Binary::Add, wider + 1),
        "sub" => (Binary::Subtract, wider + 1),
        "mul" => (Binary::Multiply, a.precision + b.precision),
        "div" => (Binary::Divide, a.precision),
        "max" => (Binary::Max, wider),
        _ => (Binary::Greater, 2),
    };
    Ok((Operator::Binary(binary), Type { shape, precision }))
}

fn take(reader: &Reader, [x, indices]: [&Type; 2]) -> Inferred {
    let axis = reader.optional("axis", ANY)?.map(|axis| resolve_axis(axis, x.shape.len())).transpose()?;
    let shape = axis.map_or(indices.shape.clone(), |at| [&x.shape[..at], &indices.shape, &x.shape[at + 1..]].concat());
    Ok((Operator::Take { axis }, Type { shape, precision: x.precision }))
}

fn lookup(reader: &Reader, [indices, table]: [&Type; 2]) -> Inferred {
    let size = table.size() as isize;
    let declared = reader.optional("in_dim", ANY)?.unwrap_or(size);
    ensure!(declared == size, "`in_dim` is {declared}, but the table has {size} entries");
    Ok((Operator::Lookup, Type::new(&indices.shape, table.precision)))
}

fn selection([condition, a, b]: [&Type; 3]) -> Inferred {
    let fits = a.shape == b.shape && (condition.shape == a.shape || condition.shape == a.shape[..1]);
    ensure!(fits, "the shapes {:?}, {:?} and {:?} do not fit", condition.shape, a.shape, b.shape);
    Ok((Operator::Where, Type::new(&a.shape, a.precision.max(b.precision))))
}
