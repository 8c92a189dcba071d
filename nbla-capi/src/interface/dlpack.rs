//! Arrays to and from other libraries.

use nbla_core::dlpack::sys::DLManagedTensor;
use nbla_core::dlpack::{Form, Tensor};
use nbla_core::{Array, Result};

use crate::export::export;
use crate::handle::ArrayHandle;
use crate::output::Out;

export!(
    /// Lends the array's memory, flagged read-only. It outlives the handle, until the tensor's deleter is called.
    /// The consumer calls that once, from any thread.
    fn nbla_array_to_dlpack(array: &ArrayHandle, result: Out<Tensor>) {
        result.set(Tensor::versioned(&array.array)?);
    }

    /// Like nbla_array_to_dlpack, in the older form. That has no flags, but the consumer must not write.
    fn nbla_array_to_dlpack_unversioned(array: &ArrayHandle, result: Out<Tensor<DLManagedTensor>>) {
        result.set(Tensor::unversioned(&array.array)?);
    }

    /// Takes over a tensor, even on failure, and calls its deleter once, from any thread.
    /// With `copy`, that happens before this returns. Without, the array shares the memory unless it is misaligned, and
    /// nobody may write from the lowest element to the highest until the deleter is called. nbla never does.
    fn nbla_array_from_dlpack(tensor: Tensor, copy: bool, result: Out<ArrayHandle>) {
        result.set(import(tensor, copy)?);
    }

    /// Like nbla_array_from_dlpack, for the older form.
    fn nbla_array_from_dlpack_unversioned(tensor: Tensor<DLManagedTensor>, copy: bool, result: Out<ArrayHandle>) {
        result.set(import(tensor, copy)?);
    }
);

fn import(tensor: Tensor<impl Form>, copy: bool) -> Result<Array> {
    // SAFETY: the header forbids writing to memory that is shared.
    if copy { tensor.copy() } else { unsafe { tensor.share() } }
}
