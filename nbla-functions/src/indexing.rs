//! Reading and writing by index or by mask.

use nbla_core::primitives::{self, Negative};
use nbla_core::{AxisRange, DType, List, Result, Shape, Spec, Variable, basic, ensure, list, resolve_axis};

use crate::formulas::logic::choose;
use crate::parts::{checked, counting_dtype, gather, joined, narrow, opaque, positions, product, resized};
use crate::parts::{scatter_add, sized_by_values, storing};
use crate::{Methods, f};

/// Takes slices of `x` along `axis`, at checked positions whose first `batch_dims` axes are those of `x`.
pub(crate) fn take(x: Variable, places: Variable, axis: usize, batch_dims: usize) -> Variable {
    let (batch, own) = places.shape().split_at(batch_dims);
    let shape = joined(&[&x.shape()[..axis], own, &x.shape()[axis + 1..]]);
    let mut aligned = joined(&[batch, &vec![1; x.rank() - batch_dims]]);
    aligned[axis] = product(own);
    basic::reshape(gather(x, basic::reshape(places, &aligned), axis), &shape)
}

/// A vector of row-major positions in `sizes`, from the coordinates along the first axis of `indices`.
pub(crate) fn flat_positions(indices: Variable, sizes: &[usize], negative: Negative) -> Variable {
    let count = product(&indices.shape()[1..]);
    let coordinate = |axis: usize| {
        let along = narrow(indices.clone(), 0, axis, 1);
        basic::reshape(positions(along, sizes[axis], negative, "index"), &[count])
    };
    let exact = |axis| basic::cast(coordinate(axis), counting_dtype(product(sizes)));
    match sizes.len() {
        1 => coordinate(0),
        rank => (1..rank).fold(exact(0), |flat, axis| flat * sizes[axis] as f64 + exact(axis)),
    }
}

/// The number of axes of `shape` that `indices` gives coordinates for.
fn indexed_axes(indices: &Variable, shape: &[usize]) -> Result<usize> {
    let count = indices.shape().first().copied().unwrap_or(0);
    ensure!(
        (1..=shape.len()).contains(&count),
        "the first axis of `indices` must hold 1 to {} coordinates",
        shape.len()
    );
    Ok(count)
}

/// `x` with its first `count` axes merged into one.
fn merge_leading(x: Variable, count: usize) -> Variable {
    let shape = joined(&[&[product(&x.shape()[..count])], &x.shape()[count..]]);
    basic::reshape(x, &shape)
}

/// An array of `shape` whose slice `i` is that of `rows` at `sources[i]`, or if that is negative of `base`, or zero.
fn overwrite(rows: Variable, sources: Variable, shape: &[usize], base: Option<Variable>) -> Result<Variable> {
    let column = joined(&[sources.shape(), &vec![1; rows.rank() - 1]]);
    let written = take(rows, sources.clone(), 0, 0);
    let Some(base) = base else { return Ok(basic::reshape(written, shape)) };
    base.spec().expect_same_dtype(written.spec())?;
    let untouched = basic::reshape(sources.cast(DType::F32).less_scalar(0.0), &column);
    let merged = choose(untouched, basic::reshape(base.clone(), written.shape()), written);
    Ok(store(&base, basic::reshape(merged, shape)))
}

/// `value`, which `target` takes too if it is a leaf and gradients are not switched off.
fn store(target: &Variable, value: Variable) -> Variable {
    storing(value.clone(), [(target.clone(), value)])
}

/// The first positions of each axis, as many as `shape` has.
fn corner(shape: &[usize]) -> List<AxisRange> {
    shape.iter().map(|&size| AxisRange::whole(size)).collect()
}

impl f::Embed {
    pub(crate) fn compose(&self, x: Variable, weight: Variable) -> Result<Variable> {
        ensure!(weight.rank() > 0, "expected a table with one row for each index");
        let places = positions(x, weight.shape()[0], Negative::Refused, "index");
        Ok(take(weight, places, 0, 0))
    }
}

impl f::Take {
    pub(crate) fn compose(&self, x: Variable, indices: Variable) -> Result<Variable> {
        let (axis, shared) = (resolve_axis(self.axis, x.rank())?, self.batch_dims);
        ensure!(shared <= axis, "`batch_dims` must be at most the axis, {axis}, not {shared}");
        ensure!(indices.shape().starts_with(&x.shape()[..shared]), "the first {shared} axes of the inputs differ");
        let places = positions(indices, x.shape()[axis], Negative::FromEnd, "index");
        Ok(take(x, places, axis, shared))
    }
}

impl f::TakeAlongAxis {
    pub(crate) fn compose(&self, x: Variable, indices: Variable) -> Result<Variable> {
        let axis = resolve_axis(self.axis, x.rank())?;
        ensure!(indices.rank() == x.rank(), "expected indices with {} axes", x.rank());
        let reach = resized(indices.shape(), axis, x.shape()[axis]);
        let within = reach.iter().zip(x.shape()).all(|(part, whole)| part <= whole);
        ensure!(
            self.broadcast || within,
            "`indices` is larger than the input outside axis {axis}; `take_along_axis` broadcasts"
        );
        let is_whole = self.broadcast || *reach == *x.shape();
        let x = if is_whole { x } else { basic::slice(x, &corner(&reach)) };
        let shape = nbla_core::broadcast_shapes(x.shape(), &reach)?;
        let places = positions(indices, shape[axis], Negative::FromEnd, "index");
        Ok(gather(basic::broadcast(x, &shape), places, axis))
    }
}

impl f::GatherNd {
    pub(crate) fn compose(&self, x: Variable, indices: Variable) -> Result<Variable> {
        let count = indexed_axes(&indices, x.shape())?;
        let places = flat_positions(indices.clone(), &x.shape()[..count], Negative::FromEnd);
        Ok(take(merge_leading(x, count), basic::reshape(places, &indices.shape()[1..]), 0, 0))
    }
}

impl f::ScatterNd {
    pub(crate) fn compose(&self, data: Variable, indices: Variable, out: Option<Variable>) -> Result<Variable> {
        let shape = out.as_ref().map_or(self.shape.clone(), |out| Shape::from_slice(out.shape()));
        ensure!(self.shape.is_empty() || self.shape == shape, "`out` does not have the shape {:?}", self.shape);
        let (indexed, rest) = shape.split_at(indexed_axes(&indices, &shape)?);
        let expected = joined(&[&indices.shape()[1..], rest]);
        ensure!(*data.shape() == *expected, "expected data of shape {expected:?}");
        let (rows, len) = (merge_leading(data, indices.rank() - 1), product(indexed));
        let places = flat_positions(indices, indexed, Negative::FromEnd);
        if !self.accumulate {
            ensure!(len <= i32::MAX as usize, "the shape {indexed:?} has too many positions to index");
            let spec = Spec::new(&[len], DType::I32);
            let sources = opaque("invert", [places], spec, move |inputs| primitives::invert(&inputs[0], len));
            return overwrite(rows, sources, &shape, out);
        }
        let column = joined(&[places.shape(), &vec![1; rest.len()]]);
        let sums = basic::reshape(scatter_add(rows, basic::reshape(places, &column), 0, len), &shape);
        Ok(out.map_or(sums.clone(), |out| store(&out, &out + sums)))
    }
}

impl f::ScatterAdd {
    pub(crate) fn compose(&self, x0: Variable, indices: Variable, x1: Variable) -> Result<Variable> {
        let (axis, rank) = (resolve_axis(self.axis, x0.rank())?, x0.rank());
        ensure!(indices.rank() == rank && x1.rank() == rank, "expected inputs with the same number of axes");
        let (len, reach) = (x0.shape()[axis], resized(indices.shape(), axis, x0.shape()[axis]));
        let within = |part: &[usize], whole: &[usize]| part.iter().zip(whole).all(|(part, whole)| part <= whole);
        let fits = within(indices.shape(), x1.shape()) && within(&reach, x0.shape());
        ensure!(fits, "`indices` must be no larger than `x1`, nor than `x0` outside axis {axis}");
        let values = basic::slice(x1, &corner(indices.shape()));
        let sums = scatter_add(values, positions(indices, len, Negative::FromEnd, "index"), axis, len);
        Ok(if *reach == *x0.shape() { sums } else { basic::embed_slice(sums, x0.shape(), &corner(&reach), 0.0) } + x0)
    }
}

impl f::Nonzero {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(sized_by_values("nonzero", x, 1, |x| list![primitives::nonzero(x)]).remove(0))
    }
}

impl f::BoolGather {
    pub(crate) fn compose(&self, x: Variable, mask: Variable) -> Result<Variable> {
        ensure!(x.shape().starts_with(mask.shape()), "the mask must have the shape of the first axes of the input");
        let places = mask.reshape(mask.size()).nonzero().squeeze(0);
        Ok(take(merge_leading(x, mask.rank()), places, 0, 0))
    }
}

impl f::BoolScatter {
    pub(crate) fn compose(&self, x: Variable, mask: Variable, output: Option<Variable>) -> Result<Variable> {
        ensure!(x.rank() > 0, "expected a first axis, with one position for each mark");
        let shape = joined(&[mask.shape(), &x.shape()[1..]]);
        ensure!(output.as_ref().is_none_or(|output| *output.shape() == *shape), "expected `output` of shape {shape:?}");
        let marks = mask.reshape(mask.size()).not_equal_scalar(0.0).cast(counting_dtype(mask.size()));
        let miscounted = marks.sum().not_equal_scalar(x.shape()[0] as f64);
        let sources = checked(marks.cumsum(0) * marks - 1.0, miscounted, "the input needs one row for each mark");
        overwrite(x, sources, &shape, output)
    }
}
