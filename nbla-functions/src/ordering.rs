//! Sorting and searching.

use nbla_core::primitives::{self, Distinct};
use nbla_core::{DType, Result, Spec, Variable, basic, ensure, list, resolve_axis};

use crate::gradients::straight_through;
use crate::indexing::take;
use crate::parts::{flatten, gather, move_axis, opaque, product, resized, scatter_add, sized_by_values};
use crate::{Methods, f};

/// The positions of the first `count` elements of the last axis in sorted order.
pub(crate) fn argsort(x: Variable, count: usize, descending: bool) -> Result<Variable> {
    let last = x.rank() - 1;
    ensure!(count <= x.shape()[last], "cannot take {count} of {} elements", x.shape()[last]);
    let spec = Spec::new(&resized(x.shape(), last, count), DType::I32);
    Ok(opaque("argsort", [x], spec, move |inputs| primitives::argsort(&inputs[0], count, descending)))
}

impl f::Sort {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(self.compose_with_index(x)?.0)
    }

    pub(crate) fn compose_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
        let (axis, index) = (resolve_axis(self.axis, x.rank())?, self.compose_only_index(x.clone())?);
        Ok((gather(x, index.clone(), axis), index))
    }

    pub(crate) fn compose_only_index(&self, x: Variable) -> Result<Variable> {
        let axis = resolve_axis(self.axis, x.rank())?;
        let (len, last) = (x.shape()[axis], x.rank() - 1);
        Ok(move_axis(argsort(move_axis(x, axis, last), len, self.reverse)?, last, axis))
    }
}

impl f::TopK {
    pub(crate) fn compose(&self, x: Variable) -> Result<(Variable, Variable)> {
        let (last, turn) = (x.rank() as isize - 1, |x| f::swap_axes(x, self.axis, -1));
        let (top, index) = f::TopKData::new(self.k).base_axis(last).largest(self.largest).call_with_index(turn(x));
        Ok((turn(top), turn(index)))
    }
}

impl f::TopKData {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(self.compose_with_index(x)?.0)
    }

    pub(crate) fn compose_with_index(&self, x: Variable) -> Result<(Variable, Variable)> {
        let samples = flatten(x.clone(), self.base_axis)?;
        let (axis, len) = (samples.rank() - 1, samples.shape()[samples.rank() - 1]);
        let index = argsort(if self.abs { samples.abs() } else { samples.clone() }, self.k, self.largest)?;
        let top = gather(samples, index.clone(), axis);
        if self.reduce {
            return Ok((top, index));
        }
        let sparse = basic::reshape(scatter_add(top, index.clone(), axis, len), x.shape());
        Ok((straight_through(x, sparse), index))
    }
}

impl f::Searchsorted {
    pub(crate) fn compose(&self, sorted_sequence: Variable, values: Variable) -> Result<Variable> {
        let [own, other] = [&sorted_sequence, &values].map(|x| x.shape().split_last().map(|(_, leading)| leading));
        ensure!(own.is_some() && own == other, "expected inputs that differ only in the size of their last axis");
        sorted_sequence.spec().expect_same_dtype(values.spec())?;
        let (spec, right) = (Spec::new(values.shape(), DType::I32), self.right);
        Ok(opaque("searchsorted", [sorted_sequence, values], spec, move |x| primitives::search(&x[0], &x[1], right)))
    }
}

impl f::Unique {
    pub(crate) fn compose(&self, x: Variable) -> Result<Vec<Variable>> {
        let (x, axis) = match self.axis.filter(|_| !self.flatten) {
            Some(axis) => (x.detach(), resolve_axis(axis, x.rank())?),
            None => (x.detach().reshape(x.size()), 0),
        };
        let (slices, sorted) = (move_axis(x.clone(), axis, 0), self.sorted);
        let rows = slices.reshape([slices.shape()[0], product(&slices.shape()[1..])]);
        let details = sized_by_values("unique", rows, 3, move |rows| {
            let Distinct { first, groups, counts } = primitives::distinct(rows, sorted);
            list![first, groups, counts]
        });
        let values = take(x, details[0].clone(), axis, 0);
        let wanted = details.into_iter().zip([self.with_index, self.with_inverse, self.with_counts]);
        Ok([values].into_iter().chain(wanted.filter_map(|(detail, wanted)| wanted.then_some(detail))).collect())
    }
}
