//! Matrix products, and the register tile that they share with convolution.

mod matrix;
mod tile;

pub use matrix::{Matrices, Real, matrix_product};
pub(crate) use tile::{Pair, Product, Start, TileShape};
