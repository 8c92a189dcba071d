//! Reading and writing by index.

use super::{check_indices, map};
use crate::error::require;
use crate::{Array, DType, Device, Spec, formula};

/// What a negative index means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Negative {
    /// It is an error.
    Refused,
    /// It counts from the end.
    FromEnd,
    /// It names nothing.
    Ignored,
    /// It is an error, except that this one index, of either sign, names nothing.
    Except(i64),
}

/// Raises an error unless `i32` can number the positions of an axis.
pub fn check_length(len: usize) {
    require!(len <= i32::MAX as usize, "an axis that is indexed may have at most 2^31 - 1 positions, not {len}");
}

/// Checks indices of any dtype into an axis of `len`, and gives them as `i32`. `what` names them in the error.
pub fn positions(indices: &Array, len: usize, negative: Negative, what: &str) -> Array {
    check_length(len);
    let lowest = match negative {
        Negative::Refused => 0,
        Negative::FromEnd => -(len as i64),
        Negative::Ignored => i64::MIN,
        Negative::Except(ignored) => return positions_except(indices, len, ignored, what),
    };
    // `as` saturates a float, but would wrap a wide integer around into the range.
    let wide = matches!(indices.dtype(), DType::I64 | DType::U64 | DType::U32);
    let mut whole = if wide { indices.cast(DType::F64) } else { indices.clone() }.cast(DType::I32).contiguous();
    let outside = whole.elements::<i32>().iter().fold(false, |any, &index| any | (index as u32 >= len as u32));
    if outside || indices.dtype().is_float() {
        check_indices(indices, lowest..len as i64, what);
    }
    if outside && negative == Negative::FromEnd {
        whole.as_mut_slice::<i32>().iter_mut().filter(|index| **index < 0).for_each(|index| *index += len as i32);
    }
    whole
}

fn positions_except(indices: &Array, len: usize, ignored: i64, what: &str) -> Array {
    let replaced = |value: f64| {
        let replace =
            formula!(|[index], [ignored, value] = [ignored as f64, value]| [index.equal(ignored).select(value, index)]);
        let [replaced] = map(replace, [indices.cast(DType::F64)]);
        replaced
    };
    check_indices(&replaced(0.0), 0..len as i64, what);
    replaced(-1.0).cast(DType::I32).contiguous()
}

fn resized(x: &Array, indices: &Array, axis: usize, size: usize) -> Spec {
    require!(axis < x.rank() && indices.rank() == x.rank(), "{:?} cannot index {:?}", indices.shape(), x.shape());
    let mut spec = x.spec().clone();
    spec.shape[axis] = size;
    spec
}

/// `y[a, i, b] = source[a, indices[a, i, b], b]` along `axis`, or zero where the index is outside it.
///
/// The indices have the rank of `source`, and their other axes broadcast to its own.
pub fn gather(source: &Array, indices: &Array, axis: usize) -> Array {
    let spec = resized(source, indices, axis, indices.shape().get(axis).copied().unwrap_or(0));
    if spec.size() == 0 || source.size() == 0 {
        return Array::filled(&spec.shape, 0.0, spec.dtype);
    }
    Device::of([source, indices]).run(|backend| backend.gather(spec, source, indices, axis))
}

/// The transpose of [`gather`]: zeros with `len` positions along `axis`, then `y[a, indices[a, i, b], b] += values[a, i, b]`.
pub fn scatter_add(values: &Array, indices: &Array, axis: usize, len: usize) -> Array {
    let spec = resized(values, indices, axis, len);
    require!(indices.shape()[axis] == values.shape()[axis], "expected one index for each value along axis {axis}");
    if spec.size() == 0 || values.size() == 0 {
        return Array::filled(&spec.shape, 0.0, spec.dtype);
    }
    Device::of([values, indices]).run(|backend| backend.scatter_add(spec, values, indices, axis))
}

/// For each of `len` positions, the number of the last index that names it, or -1 if none does.
pub fn invert(indices: &Array, len: usize) -> Array {
    check_length(indices.size());
    let (indices, mut inverse) = (indices.cast(DType::I32).contiguous(), Array::from_fn([len], |_| -1));
    let places = inverse.elements_mut::<i32>();
    for (number, &index) in indices.elements::<i32>().iter().enumerate().filter(|(_, index)| **index >= 0) {
        require!((index as usize) < len, "index {index} is outside an axis of size {len}");
        places[index as usize] = number as i32;
    }
    inverse
}
