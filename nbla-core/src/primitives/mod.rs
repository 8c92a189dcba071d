//! The operations on [`Array`]s that every function is built from. Only they call [backends](crate::backend), and
//! they read nothing of the engine's state.
//!
//! They take any layout. The half-width floats are computed in `f32`. A mistake in the arguments is
//! [`raise`](crate::raise)d, which inside a [`Function`](crate::Function) makes it that function's error.

mod copy;
mod exact;
mod fusion;
mod gather;
mod indices;
pub(crate) mod map;
mod product;
mod recurrent;
mod reduce;
mod rows;
mod scan;
mod sort;
mod windows;

pub(crate) use copy::{cast, copy_in_order};
pub use copy::{concatenate, embed_slice};
pub use exact::{remainder, shift_bits};
pub(crate) use fusion::Pending;
pub use gather::{Negative, check_length, gather, invert, positions, scatter_add};
pub use indices::check_indices;
pub use map::{map, map_sum};
pub use nbla_cpu::reduce::Reduction;
pub use nbla_cpu::window::{Direction, WindowAxis};
pub use product::{matrix_product, matrix_product_in};
pub use recurrent::RecurrentLoop;
pub use reduce::{moments, reduce, softmax};
pub use rows::transform_rows;
pub use scan::{progression, recurrence};
pub use sort::{Distinct, argsort, distinct, first_match, nonzero, search};
pub use windows::{Convolution, Geometry, convolution_layout, max_pooling, select_pooling, sum_pooling};

pub(crate) use windows::weight_order;

use crate::{Array, DType, Device, OrRaise};

/// `f32` values that are uniform on `[0, 1)` and depend only on `key` and their position.
pub fn uniform(device: Device, key: u64, shape: &[usize]) -> Array {
    device.run(|backend| backend.uniform(key, shape))
}

/// The dtype that kernels compute these floating-point arrays in.
fn working_dtype<'a>(first: &Array, others: impl IntoIterator<Item = &'a Array>) -> DType {
    first.spec().expect_float().or_raise();
    others.into_iter().for_each(|other| first.spec().expect_same_dtype(other.spec()).or_raise());
    first.dtype().working()
}
