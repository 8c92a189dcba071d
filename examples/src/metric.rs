//! The figures that a trainer reports.

use std::fmt;

use serde_json::Value;

/// One result of an evaluation. It displays as its value with its unit.
///
/// In `summary.json` its name has underscores for spaces. With `--hold-out`, `test` in it becomes `validation`.
pub struct Metric {
    pub(crate) name: String,
    pub(crate) value: f64,
    pub(crate) unit: Unit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unit {
    Fraction,
    Nats,
    Count,
}

impl Metric {
    /// A share from 0 to 1, which is shown as a percentage.
    pub fn fraction(name: &str, value: f64) -> Self {
        Self { name: name.to_owned(), value, unit: Unit::Fraction }
    }

    /// A negative log likelihood.
    pub fn nats(name: &str, value: f64) -> Self {
        Self { name: name.to_owned(), value, unit: Unit::Nats }
    }

    /// A whole number.
    pub fn count(name: &str, value: usize) -> Self {
        Self { name: name.to_owned(), value: value as f64, unit: Unit::Count }
    }

    pub(crate) fn to_json(&self) -> (String, Value) {
        let value = if self.unit == Unit::Count { (self.value as u64).into() } else { self.value.into() };
        (self.name.to_lowercase().replace(' ', "_"), value)
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.unit {
            Unit::Fraction => write!(f, "{:.2}%", 100.0 * self.value),
            Unit::Nats => write!(f, "{:.2} nats", self.value),
            Unit::Count => write!(f, "{}", self.value),
        }
    }
}
