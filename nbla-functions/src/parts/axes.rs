//! Shapes and views along one axis.

pub(crate) use nbla_core::basic::reduced_shape;
use nbla_core::{Array, AxisRange, DType, Result, Shape, Variable, basic, ensure, resolve_axes, resolve_axis};

/// The number of elements of a shape. One that overflows is refused where it is used.
pub(crate) fn product(sizes: &[usize]) -> usize {
    sizes.iter().fold(1, |product, &size| product.saturating_mul(size))
}

/// Lists of sizes, one after another.
pub(crate) fn joined(parts: &[&[usize]]) -> Shape {
    parts.iter().flat_map(|part| part.iter().copied()).collect()
}

/// `shape` with another size on one axis.
pub(crate) fn resized(shape: &[usize], axis: usize, size: usize) -> Shape {
    joined(&[&shape[..axis], &[size], &shape[axis + 1..]])
}

/// A shape of `rank` axes that all have size one, but for `axis`.
pub(crate) fn along(rank: usize, axis: usize, size: usize) -> Shape {
    (0..rank).map(|other| if other == axis { size } else { 1 }).collect()
}

/// The axes of a reduction in rising order: the given ones, or else all.
pub(crate) fn reduced_axes(axes: Option<&[isize]>, rank: usize) -> Result<Shape> {
    let mut axes = axes.map_or_else(|| Ok((0..rank).collect()), |axes| resolve_axes(axes, rank))?;
    axes.sort_unstable();
    Ok(axes)
}

/// The first of the last `count` axes, or of those before a final channel axis. `name` is the list that counts them.
pub(crate) fn first_of_last(x: &Variable, count: usize, channel_last: bool, name: &str) -> Result<usize> {
    let needed = count + usize::from(channel_last);
    ensure!(needed <= x.rank(), "`{name}` needs an input with at least {needed} axes");
    Ok(x.rank() - needed)
}

/// The axes from `base_axis` on, merged into one.
pub(crate) fn flatten(x: Variable, base_axis: isize) -> Result<Variable> {
    let (batch, sample) = x.shape().split_at(resolve_axis(base_axis, x.rank())?);
    let shape = joined(&[batch, &[product(sample)]]);
    Ok(basic::reshape(x, &shape))
}

/// `len` positions from `start` along one axis.
pub(crate) fn narrow(x: Variable, axis: usize, start: usize, len: usize) -> Variable {
    let ranges = AxisRange::along(x.shape(), axis, AxisRange { start, len, step: 1 });
    basic::slice(x, &ranges)
}

/// Takes the axis `from` out, and puts it back so that it is the axis `to`.
pub(crate) fn move_axis(x: Variable, from: usize, to: usize) -> Variable {
    let mut axes: Shape = (0..x.rank()).filter(|&axis| axis != from).collect();
    axes.insert(to, from);
    basic::permute(x, &axes)
}

/// A floating-point dtype that holds every position of an axis of `len` exactly.
pub(crate) fn counting_dtype(len: usize) -> DType {
    if len <= 1 << 24 { DType::F32 } else { DType::F64 }
}

/// The positions along one axis, with size one on the others.
pub(crate) fn axis_positions(rank: usize, axis: usize, len: usize, dtype: DType) -> Variable {
    Array::arange(len, dtype).reshape(along(rank, axis, len)).into()
}
