//! The functions of [nbla](https://docs.rs/nbla): free functions and their arguments in [`f`], the same as
//! [`Methods`] of a variable, and a [`registry`] that calls them by name.
//!
//! All three are generated from one specification. The other modules hold what is written by hand: formulas, shape
//! rules, derivatives and compositions.

mod affine;
mod augmentation;
mod batch_normalization;
mod classification;
mod closeness;
mod convolution;
mod convolution_variants;
mod creation;
mod detection;
mod einsum;
mod formulas;
mod generated;
mod gradients;
mod images;
mod indexing;
mod joining;
mod linear_algebra;
mod losses;
mod mask;
mod normalization;
mod ordering;
mod padding;
mod parts;
mod pooling;
mod quantization;
mod random;
mod reductions;
pub mod registry;
mod resizing;
mod scans;
mod sequences;
mod shapes;
mod signal;
mod sizes;
mod softmax;
mod warping;
#[doc(hidden)]
pub mod wrapper;

pub use closeness::assert_close;
pub use generated::f;
pub use generated::methods::Methods;
pub use mask::{Mask, MaskOrVariable, OptionalMask};
pub use registry::Operation;
pub use sizes::Sizes;
pub use wrapper::Unary;
