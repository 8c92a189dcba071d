//! The few functions that operators and the engine itself need. The catalogue in `nbla-functions` builds on them.
//!
//! Axes here are already resolved. Each function raises its errors, and skips its node when it would change nothing.

mod arithmetic;
mod layout;
mod sampling;

pub use arithmetic::*;
pub(crate) use layout::{Identity, Linear, sum_to};
pub use layout::{broadcast, cast, embed_slice, inverse_order, permute, reduced_shape, reshape, slice, sum};
pub(crate) use sampling::Draw;
pub use sampling::{Distribution, random};
