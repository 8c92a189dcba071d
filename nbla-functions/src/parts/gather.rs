//! Gathering and its transpose. Each is the other's derivative.

use nbla_core::primitives::{self, Negative};
use nbla_core::{Array, Custom, DType, List, Saves, Spec, Variable, error, raise};

use super::{along, opaque, resized};

/// Checks a user's indices into an axis of `len` when they are computed, and gives them as `i32`.
pub(crate) fn positions(indices: Variable, len: usize, negative: Negative, what: &'static str) -> Variable {
    // A boolean is a class or a category without doubt, but as an index it is meant as a mask.
    if indices.dtype() == DType::Bool && negative == Negative::FromEnd {
        raise(error!("booleans are no indices; `bool_gather` takes what a mask marks, and `bool_scatter` puts it"));
    }
    let spec = Spec::new(indices.shape(), DType::I32);
    opaque("positions", [indices], spec, move |inputs| primitives::positions(&inputs[0], len, negative, what))
}

/// `y[a, i, b] = x[a, indices[a, i, b], b]`, or zero where the index is negative. The other axes of `indices` stretch.
pub(crate) fn gather(x: Variable, indices: Variable, axis: usize) -> Variable {
    let (y, len) = (indexed(&x, &indices, axis, indices.shape().get(axis).copied().unwrap_or(0)), x.shape()[axis]);
    Custom::new("gather", [y], move |inputs: List<Array>| Ok([primitives::gather(&inputs[0], &inputs[1], axis)]))
        .gradient(Saves::inputs([1]), move |g, call| scatter_add(g, call.input(1), axis, len))
        .call([x, indices])
}

/// Zeros with `len` positions along `axis`, then `y[a, indices[a, i, b], b] += x[a, i, b]`.
pub(crate) fn scatter_add(x: Variable, indices: Variable, axis: usize, len: usize) -> Variable {
    let scatter = move |inputs: List<Array>| Ok([primitives::scatter_add(&inputs[0], &inputs[1], axis, len)]);
    Custom::new("scatter_add", [indexed(&x, &indices, axis, len)], scatter)
        .gradient(Saves::inputs([1]), move |g, call| gather(g, call.input(1), axis))
        .call([x, indices])
}

/// `y[a, i, b] = x[a, source(i), b]` for `len` positions, or zero where there is no source.
pub(crate) fn reindex(x: Variable, axis: usize, len: usize, source: &dyn Fn(usize) -> Option<usize>) -> Variable {
    let index = |position| source(position).map_or(-1, |source| source.try_into().unwrap_or(i32::MAX));
    let table = Array::from_fn::<i32>(&along(x.rank(), axis, len), index);
    gather(x, table.into(), axis)
}

/// The spec of `x` with `len` positions along `axis`, if the indices fit it.
fn indexed(x: &Variable, indices: &Variable, axis: usize, len: usize) -> Spec {
    let (shape, indices) = (x.shape(), indices.shape());
    let stretches = |other: usize| other == axis || indices[other] == 1 || indices[other] == shape[other];
    if indices.len() != shape.len() || !(0..shape.len()).all(stretches) {
        raise(error!("indices of shape {indices:?} do not fit {shape:?} outside axis {axis}"));
    }
    primitives::check_length(len.max(shape[axis]));
    x.spec().with_shape(&resized(shape, axis, len))
}
