//! Matrix products, and the register tile that they share with convolution.

mod matrix;
mod pairs;
mod tile;

pub use matrix::{Matrices, Real, matrix_product};
pub use pairs::{Precision, has_bf16};
pub(crate) use tile::{Pair, Prefetch, Product, Start, TileShape};
