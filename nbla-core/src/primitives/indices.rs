//! The range check for labels and indices.

use std::ops::Range;

use crate::{Array, DType, Shape, error, raise};

/// Raises an error that names the position of the first element that is not a whole number within `range`.
///
/// `what` says what the elements are, such as "label". A range that starts at `i64::MIN` allows any negative one.
pub fn check_indices(indices: &Array, range: Range<i64>, what: &str) {
    let values = indices.cast(DType::F64).contiguous();
    let valid = |value: f64| value >= range.start as f64 && value < range.end as f64 && value as i64 as f64 == value;
    if let Some(mut flat) = values.elements().iter().position(|&value| !valid(value)) {
        let value = values.elements::<f64>()[flat];
        let mut position = Shape::from_slice(indices.shape());
        for size in position.iter_mut().rev() {
            (*size, flat) = (flat % *size, flat / *size);
        }
        let (row, low, high) =
            (position.first().unwrap_or(&0), if range.start == i64::MIN { 0 } else { range.start }, range.end - 1);
        let advice =
            if what == "label" && value < 0.0 { "; if it marks examples to leave out, set `ignore_label`" } else { "" };
        raise(error!(
            "the {what} {value} in row {row}, at {position:?}, is not a whole number from {low} to {high}{advice}"
        ));
    }
}
