//! Gathering and its transpose. Each is the other's derivative.

use nbla_core::primitives::{self, Negative};
use nbla_core::{
    Array, Call, DType, Function, List, Result, Saves, Set, Spec, Variable, apply, ensure, error, list, raise,
};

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
    apply(Indexed { axis, scatter_into: None }, [x, indices])
}

/// Zeros with `len` positions along `axis`, then `y[a, indices[a, i, b], b] += x[a, i, b]`.
pub(crate) fn scatter_add(x: Variable, indices: Variable, axis: usize, len: usize) -> Variable {
    apply(Indexed { axis, scatter_into: Some(len) }, [x, indices])
}

/// `y[a, i, b] = x[a, source(i), b]` for `len` positions, or zero where there is no source.
pub(crate) fn reindex(x: Variable, axis: usize, len: usize, source: &dyn Fn(usize) -> Option<usize>) -> Variable {
    let index = |position| source(position).map_or(-1, |source| source.try_into().unwrap_or(i32::MAX));
    let table = Array::from_fn::<i32>(&along(x.rank(), axis, len), index);
    gather(x, table.into(), axis)
}

struct Indexed {
    axis: usize,
    scatter_into: Option<usize>,
}

impl Function for Indexed {
    fn name(&self) -> &'static str {
        if self.scatter_into.is_some() { "scatter_add" } else { "gather" }
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        let (x, indices, axis) = (inputs[0], &inputs[1].shape, self.axis);
        let stretches = |other: usize| other == axis || indices[other] == 1 || indices[other] == x.shape[other];
        let fits = indices.len() == x.rank() && (0..x.rank()).all(stretches);
        ensure!(fits, "indices of shape {indices:?} do not fit {:?} outside axis {axis}", x.shape);
        let len = self.scatter_into.unwrap_or(x.shape[axis]);
        ensure!(len <= i32::MAX as usize, "an axis that is indexed may have at most 2^31 - 1 positions, not {len}");
        Ok(list![x.with_shape(&resized(&x.shape, axis, self.scatter_into.unwrap_or(indices[axis])))])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(list![match self.scatter_into {
            Some(len) => primitives::scatter_add(&inputs[0], &inputs[1], self.axis, len),
            None => primitives::gather(&inputs[0], &inputs[1], self.axis),
        }])
    }

    fn backward(&self, mut gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let scatter_into = self.scatter_into.is_none().then(|| call.input_specs()[0].shape[self.axis]);
        Ok(list![Some(apply(Self { axis: self.axis, scatter_into }, [gradients.remove(0), call.input(1)])), None])
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::inputs([1])
    }

    fn differentiable(&self, input: usize) -> bool {
        input == 0
    }
}
