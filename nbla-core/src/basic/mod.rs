//! The few functions that operators and the engine itself need. The catalogue in `nbla-functions` builds on them.
//!
//! Axes here are already resolved. Each function raises its errors, and skips its node when it would change nothing.

mod arithmetic;
mod layout;
mod sampling;

pub use arithmetic::*;
pub(crate) use layout::{Identity, sum_to};
pub use layout::{Linear, broadcast, cast, embed_slice, inverse_order, permute, reduced_shape, reshape, slice, sum};
pub use sampling::{Distribution, random};

/// What one of these functions is, so that a model file can hold it as a function of the catalogue.
pub enum Basic {
    /// Any elementwise function.
    Formula(nbla_formula::Expression),
    /// One that moves, repeats or adds up elements.
    Linear(Linear),
    /// Random values of this shape, from a key.
    Draw(Distribution, crate::Shape),
    /// The key of a draw.
    Key,
}
