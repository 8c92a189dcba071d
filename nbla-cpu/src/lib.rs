//! The CPU kernels of [nbla](https://docs.rs/nbla). They work on slices and strides, and know nothing of graphs.
//!
//! Each kernel is written once over [`vector::Vector`] and compiled for every [`Level`]. Work is split by shape,
//! never by thread count, so results have the same bits on any number of threads.
//!
//! Kernels panic when their arguments disagree with one another. Users' mistakes are caught above, in `nbla-core`.

pub mod buffer;
pub mod convolution;
pub mod gather;
mod level;
pub mod map;
pub mod pooling;
mod product;
pub mod random;
pub mod recurrent;
pub mod reduce;
pub mod scan;
pub mod softmax;
pub mod sort;
pub mod strided;
pub mod threads;
mod transpose;
pub mod vector;
pub mod window;

use nbla_formula::{Formula, Number, number_operators};

pub use level::{Level, level};
pub use product::{Matrices, Precision, Real, has_bf16, matrix_product};
pub use vector::Lane;
