//! Arrays.

use std::ffi::c_void;

use nbla_core::{Array, DType, Shape, Variable, with_auto_forward};
use nbla_functions::f;

use crate::codes::Status;
use crate::export::export;
use crate::failure::{Failure, Result};
use crate::handle::ArrayHandle;
use crate::input::{Bytes, Sizes};
use crate::output::{Out, Room};

export!(
    /// An array with a copy of `data`, which holds its elements in row-major order and must have exactly their bytes.
    fn nbla_array_new(
        dtype: DType,
        #[count(rank)] shape: Shape,
        #[count(bytes)] data: Bytes,
        result: Out<ArrayHandle>,
    ) {
        result.set(Array::from_bytes(&shape, dtype, data.0)?);
    }

    /// An array with `value`, converted to `dtype`, in every position. It takes the memory of one element.
    fn nbla_array_full(dtype: DType, #[count(rank)] shape: Shape, value: f64, result: Out<ArrayHandle>) {
        result.set(Array::filled(&shape, value, dtype));
    }

    /// Frees the handle. Its memory lasts while other arrays, variables or exports use it. Null is allowed.
    fn nbla_array_free(array: Option<Box<ArrayHandle>>) {
        drop(array);
    }

    /// The type of the elements.
    fn nbla_array_dtype(array: &ArrayHandle, result: Out<DType>) {
        result.set(array.array.dtype());
    }

    /// The size along each axis, and the number of axes. A capacity of NBLA_MAX_RANK is always enough.
    fn nbla_array_shape(array: &ArrayHandle, #[count(capacity)] shape: Room<i64>, rank: Out<usize>) {
        rank.set(write_shape(array.array.shape(), shape)?);
    }

    /// The number of elements.
    fn nbla_array_size(array: &ArrayHandle, result: Out<i64>) {
        result.set(array.array.size() as i64);
    }

    /// The elements in row-major order, to read until this handle is freed. `dtype` must be the array's.
    /// An array in another order is copied at the first call.
    fn nbla_array_data(array: &ArrayHandle, dtype: DType, result: Out<*const c_void>) {
        let own = array.array.dtype();
        if own != dtype {
            let cause = format_args!("the array holds {own}, not {dtype}; convert it with nbla_array_cast");
            return Err(Failure::new(Status::WRONG_DTYPE, cause));
        }
        result.set(array.data().cast::<c_void>());
    }

    /// The only element, of any dtype.
    fn nbla_array_item(array: &ArrayHandle, result: Out<f64>) {
        result.set(array.array.item());
    }

    /// The array as text. A large one is elided.
    fn nbla_array_text(array: &ArrayHandle, result: Out<String>) {
        result.set(array.array.to_string());
    }

    /// The same elements in another shape, in which one size may be -1. Memory is shared where the layout allows.
    fn nbla_array_reshape(array: &ArrayHandle, #[count(rank)] shape: Sizes, result: Out<ArrayHandle>) {
        result.set(with_auto_forward(true, || f::reshape(Variable::from(&array.array), shape.0)).value());
    }

    /// The values converted to `dtype`.
    fn nbla_array_cast(array: &ArrayHandle, dtype: DType, result: Out<ArrayHandle>) {
        result.set(array.array.cast(dtype));
    }

    /// The same values in row-major memory, copied only if they are not already.
    fn nbla_array_contiguous(array: &ArrayHandle, result: Out<ArrayHandle>) {
        result.set(array.array.contiguous());
    }
);

pub(super) fn write_shape(shape: &[usize], room: Room<i64>) -> Result<usize> {
    room.fill(shape.iter().map(|&size| size as i64))
}
