//! Lends an array's memory to a consumer.

use std::ptr::{NonNull, null_mut};

use super::sys::{DLDevice, DLTensor};
use super::{Form, data_type};
use crate::{Array, Result};

/// The tensor comes first, so that the deleter's argument points to the whole.
#[repr(C)]
struct Loan<F> {
    tensor: F,
    shape: Vec<i64>,
    strides: Vec<i64>,
    /// Memory is reused only through its last handle, and this one never writes.
    array: Array,
}

pub(super) fn lend<F: Form>(array: &Array) -> Result<NonNull<F>> {
    let start = crate::catch(|| array.memory::<u8>().as_ptr())?;
    let first = start.wrapping_add(array.placement().offset * array.dtype().size());
    let mut shape: Vec<_> = array.shape().iter().map(|&size| size as i64).collect();
    let mut strides: Vec<_> = array.strides().iter().map(|&stride| stride as i64).collect();
    let description = DLTensor {
        data: if array.size() == 0 { null_mut() } else { first.cast_mut().cast() },
        device: DLDevice::cpu(),
        ndim: array.rank() as i32,
        dtype: data_type(array.dtype()),
        shape: shape.as_mut_ptr(),
        strides: strides.as_mut_ptr(),
        byte_offset: 0,
    };
    let loan = Loan { tensor: F::new(description, end::<F>), shape, strides, array: array.clone() };
    Ok(NonNull::from(Box::leak(Box::new(loan))).cast())
}

unsafe extern "C" fn end<F>(tensor: *mut F) {
    if !tensor.is_null() {
        // SAFETY: the tensor is the start of a boxed loan, whose deleter runs once.
        drop(unsafe { Box::from_raw(tensor.cast::<Loan<F>>()) });
    }
}
