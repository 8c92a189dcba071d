//! Exchanges arrays with NumPy, PyTorch and others through [DLPack](https://github.com/dmlc/dlpack), without copying.
//!
//! ```
//! use nbla_core::Array;
//! use nbla_core::dlpack::Tensor;
//!
//! let array = Array::from([[1.0, 2.0], [3.0, 4.0]]).permute(&[1, 0]);
//! let pointer = Tensor::versioned(&array)?.into_raw();
//!
//! // SAFETY: the pointer is a DLPack tensor that nobody else owns, and nobody writes its memory.
//! let shared = unsafe { Tensor::from_raw(pointer).share() }?;
//! assert_eq!(shared.to_vec::<f32>(), [1.0, 3.0, 2.0, 4.0]);
//! # Ok::<(), nbla_core::Error>(())
//! ```

mod export;
mod import;

use std::mem::ManuallyDrop;
use std::ptr::{NonNull, null_mut};

pub use dlpk::sys;
pub(crate) use import::Foreign;
use sys::{DLDataType, DLDataTypeCode, DLManagedTensor, DLManagedTensorVersioned, DLPackVersion, DLTensor};

use crate::{Array, DType, Result, Shape, ensure, primitives};

/// An owned DLPack tensor, in the versioned form or the older one. Dropping it runs its deleter.
#[derive(Debug)]
pub struct Tensor<F: Form = DLManagedTensorVersioned>(NonNull<F>);

// SAFETY: nothing is written through a tensor, and `from_raw` requires a deleter that may run on any thread.
unsafe impl<F: Form> Send for Tensor<F> {}
// SAFETY: as for `Send`.
unsafe impl<F: Form> Sync for Tensor<F> {}

impl Tensor {
    /// Lends the memory of `array`, flagged read-only. It is neither reused nor freed until the deleter has run.
    pub fn versioned(array: &Array) -> Result<Self> {
        export::lend(array).map(Self)
    }
}

impl Tensor<DLManagedTensor> {
    /// Like [`versioned`](Tensor::versioned), in the older form. That has no flags, but the consumer must not write.
    pub fn unversioned(array: &Array) -> Result<Self> {
        export::lend(array).map(Self)
    }
}

impl<F: Form> Tensor<F> {
    /// Takes over a producer's tensor.
    ///
    /// # Safety
    /// Nobody else may run its deleter, which must be null or callable from any thread. Until then its shape, its
    /// strides and the memory from its lowest element to its highest must be readable. Nobody may write them during
    /// a [`copy`](Self::copy).
    pub unsafe fn from_raw(pointer: NonNull<F>) -> Self {
        Self(pointer)
    }

    /// Gives the tensor to a consumer, which must run its deleter once.
    #[must_use]
    pub fn into_raw(self) -> NonNull<F> {
        ManuallyDrop::new(self).0
    }

    /// An array in the tensor's own memory, which nbla never writes. Only misaligned elements are copied.
    ///
    /// The deleter runs when the last array that uses the memory is dropped, or at once if this fails.
    ///
    /// # Safety
    /// Until the deleter has run, nobody may write the memory from the tensor's lowest element to its highest.
    pub unsafe fn share(self) -> Result<Array> {
        // SAFETY: `from_raw` vouches for the tensor, and the caller for its memory.
        unsafe { import::borrow(F::description(self.0.as_ptr())?, Box::new(self)) }
    }

    /// A row-major copy. The deleter has run when this returns.
    pub fn copy(self) -> Result<Array> {
        // SAFETY: the shared array ends with this call, during which nobody writes.
        let shared = unsafe { self.share() }?;
        crate::catch(|| primitives::copy_in_order(&shared, &(0..shared.rank()).collect::<Shape>()))
    }
}

impl<F: Form> Drop for Tensor<F> {
    fn drop(&mut self) {
        // SAFETY: the tensor is valid until its deleter runs, and only its owner runs that.
        unsafe { F::deleter(self.0.as_ptr()).into_iter().for_each(|deleter| deleter(self.0.as_ptr())) }
    }
}

type Deleter<F> = unsafe extern "C" fn(*mut F);

/// [`DLManagedTensorVersioned`], or the older [`DLManagedTensor`].
pub trait Form: sealed::Fields {}

impl Form for DLManagedTensorVersioned {}
impl Form for DLManagedTensor {}

mod sealed {
    use super::{DLTensor, Deleter, Result};

    /// A producer's codes need not be among the variants of `sys`'s enums, so its tensors are never borrowed whole.
    pub trait Fields: Sized + 'static {
        fn new(description: DLTensor, deleter: Deleter<Self>) -> Self;

        /// # Safety
        /// `this` must point to a tensor.
        unsafe fn description(this: *const Self) -> Result<*const DLTensor>;

        /// # Safety
        /// `this` must point to a tensor.
        unsafe fn deleter(this: *const Self) -> Option<Deleter<Self>>;
    }
}

impl sealed::Fields for DLManagedTensorVersioned {
    fn new(dl_tensor: DLTensor, deleter: Deleter<Self>) -> Self {
        let (version, flags) = (DLPackVersion::current(), sys::DLPACK_FLAG_BITMASK_READ_ONLY);
        Self { version, manager_ctx: null_mut(), deleter: Some(deleter), flags, dl_tensor }
    }

    unsafe fn description(this: *const Self) -> Result<*const DLTensor> {
        // SAFETY: every version starts with its number.
        let DLPackVersion { major, minor } = unsafe { (*this).version };
        ensure!(major == sys::DLPACK_MAJOR_VERSION, "expected a tensor of DLPack 1.x, not {major}.{minor}");
        // SAFETY: this major version has the field.
        Ok(unsafe { &raw const (*this).dl_tensor })
    }

    unsafe fn deleter(this: *const Self) -> Option<Deleter<Self>> {
        // SAFETY: every version has its deleter in this place.
        unsafe { (*this).deleter }
    }
}

impl sealed::Fields for DLManagedTensor {
    fn new(dl_tensor: DLTensor, deleter: Deleter<Self>) -> Self {
        Self { dl_tensor, manager_ctx: null_mut(), deleter: Some(deleter) }
    }

    unsafe fn description(this: *const Self) -> Result<*const DLTensor> {
        // SAFETY: the caller's pointer is valid.
        Ok(unsafe { &raw const (*this).dl_tensor })
    }

    unsafe fn deleter(this: *const Self) -> Option<Deleter<Self>> {
        // SAFETY: the caller's pointer is valid.
        unsafe { (*this).deleter }
    }
}

fn data_type(dtype: DType) -> DLDataType {
    let code = match dtype {
        DType::F16 | DType::F32 | DType::F64 => DLDataTypeCode::kDLFloat,
        DType::BF16 => DLDataTypeCode::kDLBfloat,
        DType::I8 | DType::I16 | DType::I32 | DType::I64 => DLDataTypeCode::kDLInt,
        DType::U8 | DType::U16 | DType::U32 | DType::U64 => DLDataTypeCode::kDLUInt,
        DType::Bool => DLDataTypeCode::kDLBool,
    };
    DLDataType { code, bits: 8 * dtype.size() as u8, lanes: 1 }
}
