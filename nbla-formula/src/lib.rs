//! The language that the elementwise formulas of [nbla](https://docs.rs/nbla) are written in.
//!
//! A [`Formula`] is generic over [`Number`]. The CPU's kernels compile it for their vectors, and whatever else needs it,
//! such as another device or an exporter, reads it as an [`Expression`].

mod expression;
mod number;
mod special;

pub use expression::{Argument, Expression, Operator};
pub use number::{Condition, Formula, Number, Operand};
pub use special::{polynomial, signed};
