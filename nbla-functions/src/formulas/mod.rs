//! Elementwise functions: a formula for the value, and one for the gradient of each input.

mod activations;
mod arithmetic;
mod inverse;
pub(crate) mod logic;
mod maths;

use nbla_core::formula_language::{polynomial, signed};
