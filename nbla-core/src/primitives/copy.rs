//! Copies and conversions.

use crate::error::require;
use crate::{Array, AxisRange, DType, Device, List, OrRaise};

fn whole(shape: &[usize]) -> List<AxisRange> {
    shape.iter().map(|&size| AxisRange::whole(size)).collect()
}

pub(crate) fn copy_in_order(source: &Array, order: &[usize]) -> Array {
    source.device().run(|backend| backend.assemble(source.spec().clone(), order, &[(source, &whole(source.shape()))]))
}

pub(crate) fn cast(source: &Array, dtype: DType) -> Array {
    source.device().run(|backend| backend.cast(&source.dense(), dtype))
}

/// Joins arrays along `axis`. Their other axes and their dtypes must agree.
pub fn concatenate(parts: &[Array], axis: usize) -> Array {
    require!(parts.first().is_some_and(|first| axis < first.rank()), "expected at least one array with an axis {axis}");
    let mut spec = parts[0].spec().clone();
    spec.shape[axis] = 0;
    let mut places = Vec::with_capacity(parts.len());
    for part in parts {
        spec.expect_same_dtype(part.spec()).or_raise();
        let agrees =
            part.rank() == spec.rank() && (0..spec.rank()).all(|i| i == axis || part.shape()[i] == spec.shape[i]);
        require!(agrees, "{:?} and {:?} differ outside axis {axis}", parts[0].shape(), part.shape());
        places.push(AxisRange::along(
            part.shape(),
            axis,
            AxisRange { start: spec.shape[axis], len: part.shape()[axis], step: 1 },
        ));
        spec.shape[axis] = spec.shape[axis].saturating_add(part.shape()[axis]);
    }
    let placed = Vec::from_iter(parts.iter().zip(places.iter().map(|ranges| &ranges[..])));
    Device::of(parts).run(|backend| backend.assemble(spec, &parts[0].memory_order(), &placed))
}

/// An array of `shape` that holds `part` where `ranges` say, and `background` elsewhere.
pub fn embed_slice(part: &Array, shape: &[usize], ranges: &[AxisRange], background: f64) -> Array {
    require!(
        *AxisRange::shape(ranges, shape).or_raise() == *part.shape(),
        "{:?} does not fill {ranges:?}",
        part.shape()
    );
    let background = Array::filled(shape, background, part.dtype());
    let parts = [(&background, &whole(shape)[..]), (part, ranges)];
    part.device().run(|backend| backend.assemble(background.spec().clone(), &part.memory_order(), &parts))
}
