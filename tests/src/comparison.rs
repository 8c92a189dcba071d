//! Comparing results with expected values.

use nbla_core::{Array, DType, Result, ensure};
use serde::Deserialize;

/// How far a result may be from the expected value: `atol + rtol |expected|`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Tolerance {
    /// The absolute part.
    pub atol: f64,
    /// The relative part.
    pub rtol: f64,
}

impl Tolerance {
    /// An error that names `what` and the first element that differs. Integers, infinities and NaNs must match exactly.
    pub fn compare(&self, what: &str, found: &Array, expected: &Array) -> Result<()> {
        ensure!(found.shape() == expected.shape(), "{what} has shape {:?}, not {:?}", found.shape(), expected.shape());
        let exact = !expected.dtype().is_float();
        let [found, expected] = [found, expected].map(|array| array.cast(DType::F64).to_vec::<f64>());
        for (index, (found, expected)) in found.into_iter().zip(expected).enumerate() {
            let agrees = if exact || !expected.is_finite() {
                found == expected || (found.is_nan() && expected.is_nan())
            } else {
                (found - expected).abs() <= self.atol + self.rtol * expected.abs()
            };
            ensure!(agrees, "{what} has {found} at element {index}, not {expected}");
        }
        Ok(())
    }
}
