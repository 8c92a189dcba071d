//! Linear functions that move, repeat or add up elements. Each one's derivative is another of them.

use super::Basic;
use crate::primitives::{self, Reduction};
use crate::spec::same;
use crate::{
    Array, AxisRange, Call, DType, Function, List, Result, Saves, Set, Shape, Spec, Variable, apply, ensure, list,
};

/// The same elements in another shape.
#[track_caller]
pub fn reshape(x: Variable, shape: &[usize]) -> Variable {
    if same(x.shape(), shape) { x } else { apply(Linear::Reshape(shape.into()), [x]) }
}

/// The result's axis `i` is the input's axis `axes[i]`.
#[track_caller]
pub fn permute(x: Variable, axes: &[usize]) -> Variable {
    if axes.iter().copied().eq(0..x.rank()) { x } else { apply(Linear::Transpose(axes.into()), [x]) }
}

/// Repeats axes of size one, and adds leading axes, to give `shape`.
#[track_caller]
pub fn broadcast(x: Variable, shape: &[usize]) -> Variable {
    if same(x.shape(), shape) { x } else { apply(Linear::Broadcast(shape.into()), [x]) }
}

/// The positions that `ranges` name, one for each axis.
#[track_caller]
pub fn slice(x: Variable, ranges: &[AxisRange]) -> Variable {
    apply(Linear::Slice(ranges.into()), [x])
}

/// An array of `shape` that holds `background`, with `x` at the positions that `ranges` name.
#[track_caller]
pub fn embed_slice(x: Variable, shape: &[usize], ranges: &[AxisRange], background: f64) -> Variable {
    apply(Linear::Embed(shape.into(), ranges.into(), background), [x])
}

/// The values in another dtype. Gradients flow between floating-point types.
#[track_caller]
pub fn cast(x: Variable, dtype: DType) -> Variable {
    if x.dtype() == dtype { x } else { apply(Linear::Cast(dtype), [x]) }
}

/// The sum over `axes`, which are dropped or kept with size one.
#[track_caller]
pub fn sum(x: Variable, axes: &[usize], keep_dims: bool) -> Variable {
    apply(Linear::Sum(axes.into(), reduced_shape(x.shape(), axes, keep_dims)), [x])
}

/// The shape that a reduction over `axes` leaves.
pub fn reduced_shape(shape: &[usize], axes: &[usize], keep_dims: bool) -> Shape {
    let kept = |(axis, &size): (usize, &usize)| if axes.contains(&axis) { keep_dims.then_some(1) } else { Some(size) };
    shape.iter().enumerate().filter_map(kept).collect()
}

/// The order of axes that undoes `order`.
pub fn inverse_order(order: &[usize]) -> Shape {
    let mut inverse = Shape::from_slice(order);
    order.iter().enumerate().for_each(|(place, &axis)| inverse[axis] = place);
    inverse
}

/// Undoes a broadcast from `shape`, by summing.
#[track_caller]
pub(crate) fn sum_to(x: Variable, shape: &[usize]) -> Result<Variable> {
    ensure!(broadcasts(shape, x.shape()), "{:?} is not a broadcast of {shape:?}", x.shape());
    let leading = x.rank() - shape.len();
    let axes = (0..x.rank()).filter(|&axis| axis < leading || shape[axis - leading] != x.shape()[axis]).collect();
    Ok(apply(Linear::Sum(axes, shape.into()), [x]))
}

fn broadcasts(from: &[usize], to: &[usize]) -> bool {
    from.len() <= to.len() && from.iter().rev().zip(to.iter().rev()).all(|(from, to)| from == to || *from == 1)
}

/// The functions of this module.
#[derive(Clone)]
pub enum Linear {
    /// [`reshape`].
    Reshape(Shape),
    /// [`permute`].
    Transpose(Shape),
    /// [`broadcast`].
    Broadcast(Shape),
    /// [`slice`](fn@slice).
    Slice(List<AxisRange>),
    /// [`embed_slice`].
    Embed(Shape, List<AxisRange>, f64),
    /// [`cast`].
    Cast(DType),
    /// [`sum`], with the axes and the shape of the result.
    Sum(Shape, Shape),
}

impl Function for Linear {
    fn name(&self) -> &'static str {
        match self {
            Self::Reshape(_) => "reshape",
            Self::Transpose(_) => "transpose",
            Self::Broadcast(_) => "broadcast",
            Self::Slice(_) => "slice",
            Self::Embed(..) => "embed_slice",
            Self::Cast(_) => "cast",
            Self::Sum(..) => "sum",
        }
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        let x = inputs[0];
        Ok(list![match self {
            Self::Reshape(shape) => {
                let size = x.with_shape(shape).size();
                ensure!(size == x.size(), "the shape {shape:?} has {size} elements, but the input has {}", x.size());
                x.with_shape(shape)
            }
            Self::Transpose(axes) => {
                let complete = axes.len() == x.rank() && (0..x.rank()).all(|axis| axes.contains(&axis));
                ensure!(complete, "{axes:?} must name each of the {} axes once", x.rank());
                x.with_shape(&axes.iter().map(|&axis| x.shape[axis]).collect::<Shape>())
            }
            Self::Broadcast(shape) => {
                ensure!(broadcasts(&x.shape, shape), "cannot broadcast to {shape:?}: only axes of size one stretch");
                x.with_shape(shape)
            }
            Self::Slice(ranges) => x.with_shape(&AxisRange::shape(ranges, &x.shape)?),
            Self::Embed(shape, ranges, _) => {
                ensure!(AxisRange::shape(ranges, shape)? == x.shape, "the input does not fill {ranges:?}");
                x.with_shape(shape)
            }
            Self::Cast(dtype) => Spec::new(&x.shape, *dtype),
            Self::Sum(axes, shape) => {
                ensure!(axes.iter().all(|&axis| axis < x.rank()), "the axes {axes:?} are out of range");
                ensure!(x.dtype != DType::Bool, "booleans have no sum; use `cast` to count them");
                x.with_shape(shape)
            }
        }])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let x = &inputs[0];
        Ok(list![match self {
            Self::Reshape(shape) => x.reshape(shape),
            Self::Transpose(axes) => x.permute(axes),
            Self::Broadcast(shape) => x.broadcast_to(shape),
            Self::Slice(ranges) => x.slice_ranges(ranges),
            Self::Embed(shape, ranges, background) => primitives::embed_slice(x, shape, ranges, *background),
            Self::Cast(dtype) => x.cast(*dtype),
            Self::Sum(axes, shape) => primitives::reduce(Reduction::Sum, x, axes).reshape(shape),
        }])
    }

    fn backward(&self, mut gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let (g, x) = (gradients.remove(0), &call.input_specs()[0]);
        Ok(list![Some(match self {
            Self::Reshape(_) => reshape(g, &x.shape),
            Self::Transpose(axes) => permute(g, &inverse_order(axes)),
            Self::Broadcast(_) => g,
            Self::Slice(ranges) => embed_slice(g, &x.shape, ranges, 0.0),
            Self::Embed(_, ranges, _) => slice(g, ranges),
            Self::Cast(_) => cast(g, x.dtype),
            Self::Sum(axes, _) => broadcast(reshape(g, &reduced_shape(&x.shape, axes, true)), &x.shape),
        })])
    }

    fn basic(&self) -> Option<Basic> {
        Some(Basic::Linear(self.clone()))
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::NOTHING
    }
}

/// Gives a value a node of its own. Hooks do not see it.
pub(crate) struct Identity;

impl Function for Identity {
    fn name(&self) -> &'static str {
        "read"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![inputs[0].clone()])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(inputs)
    }

    fn backward(&self, gradients: List<Variable>, _: &Call) -> Result<List<Option<Variable>>> {
        Ok(gradients.into_iter().map(Some).collect())
    }

    fn is_identity(&self) -> bool {
        true
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::NOTHING
    }
}
