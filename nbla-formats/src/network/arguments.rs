//! Typed access to a call's arguments.

use serde_json::{Map, Value};

/// Reads a [`Node`](super::Node)'s arguments. One that is absent, or of another type, gives `None` or false.
pub trait Arguments {
    /// A number.
    fn float(&self, name: &str) -> Option<f64>;
    /// A whole number.
    fn integer(&self, name: &str) -> Option<isize>;
    /// A list of whole numbers.
    fn integers(&self, name: &str) -> Option<Vec<isize>>;
    /// Whether it is `true`.
    fn flag(&self, name: &str) -> bool;
}

impl Arguments for Map<String, Value> {
    fn float(&self, name: &str) -> Option<f64> {
        let value = self.get(name)?;
        value.as_f64().or_else(|| value.as_str()?.parse().ok())
    }

    fn integer(&self, name: &str) -> Option<isize> {
        self.get(name)?.as_i64().map(|value| value as isize)
    }

    fn integers(&self, name: &str) -> Option<Vec<isize>> {
        self.get(name)?.as_array()?.iter().map(|value| Some(value.as_i64()? as isize)).collect()
    }

    fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&Value::Bool(true))
    }
}
