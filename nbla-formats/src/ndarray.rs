//! Conversion to and from the `ndarray` crate.

use nbla_core::{Array, Element, Error, Result};
use ndarray::{ArrayD, ArrayRef, Dimension};

/// A copy of an `ndarray` array or view, in any layout.
#[track_caller]
pub fn from_ndarray<T: Element, D: Dimension>(array: &ArrayRef<T, D>) -> Array {
    let standard = array.as_standard_layout();
    Array::from_slice(array.shape(), standard.as_slice().expect("a standard layout is a slice"))
}

/// A copy as an `ndarray` array. `T` must be the dtype.
pub fn to_ndarray<T: Element>(array: &Array) -> Result<ArrayD<T>> {
    ArrayD::from_shape_vec(array.shape(), array.try_to_vec()?).map_err(Error::caused_by)
}
