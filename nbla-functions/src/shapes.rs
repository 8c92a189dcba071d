//! Views and repetitions.

use nbla_core::{Array, AxisRange, DType, List, Result, Shape, Variable, basic, ensure, resolve_axes, resolve_axis};

use crate::f;
use crate::formulas::logic::keep_where;
use crate::parts::{self, along, axis_positions, counting_dtype, first_of_last, joined, known};

impl f::Reshape {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let shape = self.shape.shape_of(x.size())?;
        Ok(basic::reshape(x, &shape))
    }
}

impl f::Flatten {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        parts::flatten(x, self.base_axis)
    }
}

impl f::Squeeze {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let (axis, mut shape) = (resolve_axis(self.axis, x.rank())?, Shape::from_slice(x.shape()));
        ensure!(shape.remove(axis) == 1, "axis {axis} does not have size 1");
        Ok(basic::reshape(x, &shape))
    }
}

impl f::Unsqueeze {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let mut shape = Shape::from_slice(x.shape());
        shape.insert(resolve_axis(self.axis, x.rank() + 1)?, 1);
        Ok(basic::reshape(x, &shape))
    }
}

impl f::Permute {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let axes = resolve_axes(&self.axes, x.rank())?;
        Ok(basic::permute(x, &axes))
    }
}

impl f::SwapAxes {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let mut axes: Shape = (0..x.rank()).collect();
        axes.swap(resolve_axis(self.first, x.rank())?, resolve_axis(self.second, x.rank())?);
        Ok(basic::permute(x, &axes))
    }
}

impl f::Cast {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(basic::cast(x, self.dtype))
    }
}

impl f::Slice {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let longest = self.start.len().max(self.stop.len()).max(self.step.len());
        ensure!(longest <= x.rank(), "{longest} ranges are too many for {} axes", x.rank());
        // Model files write the largest `i32` for a bound that is left out.
        let bound = |list: &[isize], axis: usize| list.get(axis).copied().filter(|&bound| bound != i32::MAX as isize);
        let range = |(axis, &size)| {
            AxisRange::range(
                bound(&self.start, axis),
                bound(&self.stop, axis),
                bound(&self.step, axis).unwrap_or(1),
                size,
            )
        };
        let ranges = x.shape().iter().enumerate().map(range).collect::<Result<List<_>>>()?;
        Ok(basic::slice(x, &ranges))
    }
}

impl f::Narrow {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let axis = resolve_axis(self.axis, x.rank())?;
        Ok(parts::narrow(x, axis, self.start, self.length))
    }
}

impl f::Flip {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let axes = resolve_axes(&self.axes, x.rank())?;
        let range = |(axis, &size)| AxisRange::range(None, None, if axes.contains(&axis) { -1 } else { 1 }, size);
        let ranges = x.shape().iter().enumerate().map(range).collect::<Result<List<_>>>()?;
        Ok(basic::slice(x, &ranges))
    }
}

impl f::Broadcast {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(basic::broadcast(x, &self.shape))
    }
}

impl f::BroadcastTo {
    pub(crate) fn compose(&self, x: Variable, y: Variable) -> Result<Variable> {
        let start = usize::try_from(self.axis).unwrap_or(x.rank().saturating_sub(y.rank()));
        ensure!(start + y.rank() <= x.rank(), "the axes of `y` do not fit in those of `x` from axis {start}");
        let shape = joined(&[y.shape(), &vec![1; x.rank() - start - y.rank()]]);
        Ok(basic::broadcast(basic::reshape(y, &shape), x.shape()))
    }
}

/// Multiplies each axis from `first` by its count: with copies of each element side by side, or else of the whole.
fn repeat(x: Variable, first: usize, counts: &[usize], each: bool) -> Variable {
    let (mut split, mut stretched, mut merged) = (Shape::new(), Shape::new(), Shape::new());
    for (axis, &size) in x.shape().iter().enumerate() {
        let count = axis.checked_sub(first).and_then(|place| counts.get(place)).copied().unwrap_or(1);
        split.extend(if each { [size, 1] } else { [1, size] });
        stretched.extend(if each { [size, count] } else { [count, size] });
        merged.push(size.saturating_mul(count));
    }
    let (split, stretched): (Shape, Shape) = split.into_iter().zip(stretched).filter(|&(_, to)| to != 1).unzip();
    basic::reshape(basic::broadcast(basic::reshape(x, &split), &stretched), &merged)
}

impl f::Tile {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let shape = joined(&[&vec![1; self.reps.len().saturating_sub(x.rank())], x.shape()]);
        Ok(repeat(basic::reshape(x, &shape), shape.len() - self.reps.len(), &self.reps, false))
    }
}

impl f::Unpooling {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let first = first_of_last(&x, self.kernel.len(), self.channel_last, "kernel")?;
        Ok(repeat(x, first, &self.kernel, true))
    }
}

/// The places of a diagonal of `size` in the last axis of `shape`, which holds a flattened square.
fn diagonal(shape: &[usize], size: usize) -> List<AxisRange> {
    AxisRange::along(shape, shape.len() - 1, AxisRange { start: 0, len: size, step: size as isize + 1 })
}

impl f::MatrixDiag {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        ensure!(x.rank() > 0, "expected at least one axis");
        let (batch, size) = (&x.shape()[..x.rank() - 1], x.shape()[x.rank() - 1]);
        let (flat, square) = (joined(&[batch, &[size.saturating_mul(size)]]), joined(&[batch, &[size, size]]));
        Ok(basic::reshape(basic::embed_slice(x, &flat, &diagonal(&flat, size), 0.0), &square))
    }
}

impl f::MatrixDiagPart {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let size = x.shape().last().copied().unwrap_or(0);
        ensure!(x.shape().ends_with(&[size, size]), "expected square matrices in the last two axes");
        let flat = parts::flatten(x, -2)?;
        let ranges = diagonal(flat.shape(), size);
        Ok(basic::slice(flat, &ranges))
    }
}

/// For the matrices of `x`, each row's column on the diagonal `k`, and the numbers of the columns.
pub(crate) fn diagonal_columns(x: &Variable, k: isize) -> Result<[Variable; 2]> {
    ensure!(x.rank() >= 2, "expected matrices in the last two axes");
    let [rows, columns] = [2, 1].map(|back| if x.size() == 0 { 1 } else { x.shape()[x.rank() - back] });
    let dtype = counting_dtype(rows + columns);
    Ok([axis_positions(2, 0, rows, dtype) + k as f64, axis_positions(2, 1, columns, dtype)])
}

impl f::Trilu {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let [edge, columns] = diagonal_columns(&x, self.k)?;
        Ok(keep_where(if self.upper { f::less_equal(edge, columns) } else { f::less_equal(columns, edge) }, x, 0.0))
    }
}

impl f::Meshgrid {
    pub(crate) fn compose(&self, x: Vec<Variable>) -> Result<Vec<Variable>> {
        ensure!(!x.is_empty() && x.iter().all(|x| x.rank() == 1), "expected one or more vectors");
        let mut axes: Shape = (0..x.len()).collect();
        if !self.ij_indexing && x.len() > 1 {
            axes.swap(0, 1);
        }
        let shape: Shape = axes.iter().map(|&axis| x[axis].size()).collect();
        let spread = |(x, axis): (Variable, usize)| {
            basic::broadcast(basic::reshape(x, &along(shape.len(), axis, shape[axis])), &shape)
        };
        Ok(x.into_iter().zip(axes).map(spread).collect())
    }
}

impl f::ShapeOf {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let range = AxisRange::range(Some(self.start), (self.end != 0).then_some(self.end), 1, x.rank())?;
        let sizes = &x.shape()[range.start..][..range.len];
        ensure!(sizes.iter().all(|&size| size <= i32::MAX as usize), "a size does not fit {}", DType::I32);
        Ok(known(Array::from_fn([range.len], |axis| sizes[axis] as i32)))
    }
}
