//! Comparison within rounding error, for tests.

use nbla_core::{Array, DType};

/// Panics unless the shapes are equal, and each element is within `1e-4 (1 + |expected|)` of the expected one.
///
/// The dtypes may differ. NaN matches NaN, and an infinity only itself.
#[track_caller]
pub fn assert_close(actual: impl Into<Array>, expected: impl Into<Array>) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(actual.shape() == expected.shape(), "expected the shape {:?}, not {:?}", expected.shape(), actual.shape());
    let values = |array: &Array| array.cast(DType::F64).to_vec::<f64>().into_iter();
    let close = |(a, e): (f64, f64)| {
        a == e || a.is_nan() && e.is_nan() || e.is_finite() && (a - e).abs() <= 1e-4 * (1.0 + e.abs())
    };
    assert!(values(&actual).zip(values(&expected)).all(close), "expected\n{expected}\nbut found\n{actual}");
}
