//! The operations on [`Array`]s that every function is built from. Only they call kernels.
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
mod reduce;
mod rows;
mod scan;
mod sort;
mod sweep;
mod whole;
mod windows;

pub(crate) use copy::{cast, copy_in_order};
pub use copy::{concatenate, embed_slice};
pub use exact::{remainder, shift_bits};
pub(crate) use fusion::Pending;
pub use gather::{Negative, gather, invert, positions, scatter_add};
pub use indices::check_indices;
pub use map::{map, map_sum};
pub use nbla_cpu::reduce::Reduction;
pub use nbla_cpu::window::{Direction, WindowAxis};
pub use product::matrix_product;
pub use reduce::{moments, reduce, softmax};
pub use rows::transform_rows;
pub use scan::{progression, recurrence};
pub use sort::{Distinct, argsort, distinct, first_match, nonzero, search};
pub use sweep::Sweep;
pub use windows::{
    Geometry, convolution, convolution_layout, convolution_weight_gradient, max_pooling, select_pooling, sum_pooling,
};

use crate::{Array, DType, OrRaise, Spec};

/// `f32` values that are uniform on `[0, 1)` and depend only on `key` and their position.
pub fn uniform(key: u64, shape: &[usize]) -> Array {
    let mut array = Array::allocate(Spec::new(shape, DType::F32));
    nbla_cpu::random::uniform(key, array.elements_mut());
    array
}

/// The dtype that kernels compute these floating-point arrays in.
fn working_dtype<'a>(first: &Array, others: impl IntoIterator<Item = &'a Array>) -> DType {
    first.spec().expect_float().or_raise();
    others.into_iter().for_each(|other| first.spec().expect_same_dtype(other.spec()).or_raise());
    first.dtype().working()
}

/// How this thread's products round their factors.
fn factors() -> nbla_cpu::Factors {
    if crate::precision() == crate::Precision::Bf16 { nbla_cpu::Factors::Bf16 } else { nbla_cpu::Factors::Exact }
}

/// Evaluates `$body` with `$T` as the Rust type of a working dtype.
macro_rules! with_real {
    ($dtype:expr, $T:ident => $body:expr) => {
        if $dtype == $crate::DType::F64 {
            type $T = f64;
            $body
        } else {
            type $T = f32;
            $body
        }
    };
}
use with_real;
