//! An operation as a value: what it is, apart from what it is applied to.

use std::any::Any;

use crate::{List, Result, Variable};

/// A function of the catalogue with its arguments. A static graph records the `Op` behind each of its nodes.
pub trait Op: Any + Send + Sync {
    /// Its name in the registry.
    fn name(&self) -> &'static str;

    /// What holds of it whatever its arguments are.
    fn properties(&self) -> Properties;

    /// Calls it. An optional input may be `None`, or left off the end.
    fn apply(&self, inputs: Vec<Option<Variable>>) -> Result<List<Variable>>;
}

/// What a program that transforms a graph may rely on, without knowing the operation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Properties {
    /// Each element of its result depends only on that element of each input, once they are broadcast.
    pub elementwise: bool,
    /// It may draw random numbers.
    pub random: bool,
    /// It does one thing in training and another in evaluation.
    pub mode_dependent: bool,
}
