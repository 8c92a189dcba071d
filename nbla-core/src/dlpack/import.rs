//! Checks a producer's description of a tensor, and makes an array of its memory.

use std::ptr::NonNull;

use bytemuck::Pod;

use super::data_type;
use super::sys::{DLDataType, DLDeviceType, DLTensor};
use crate::array::{Strides, packed_strides};
use crate::{Array, DType, MAX_RANK, Result, Shape, Spec, catch, ensure, error};

/// Whatever keeps a producer's memory alive.
type Owner = Box<dyn Send + Sync>;

/// A producer's memory on the host, which is only ever read.
pub(crate) struct Foreign {
    bytes: NonNull<[u8]>,
    _owner: Owner,
}

// SAFETY: nobody writes the bytes, and their owner is `Send` and `Sync`.
unsafe impl Send for Foreign {}
// SAFETY: as for `Send`.
unsafe impl Sync for Foreign {}

impl Foreign {
    pub(crate) fn as_slice<T: Pod>(&self) -> &[T] {
        // SAFETY: the caller of `borrow` vouched for the bytes for as long as their owner lives.
        bytemuck::cast_slice(unsafe { self.bytes.as_ref() })
    }
}

/// # Safety
/// `tensor` must be valid, and the memory that it spans readable and unchanged, until `owner` is dropped.
pub(super) unsafe fn borrow(tensor: *const DLTensor, owner: Owner) -> Result<Array> {
    // SAFETY: the tensor is valid.
    let (spec, strides) = unsafe { layout(tensor) }?;
    if spec.size() == 0 {
        return catch(|| Array::allocate(spec));
    }
    // SAFETY: the tensor is valid.
    let (data, byte_offset) = unsafe { ((*tensor).data.cast::<u8>(), (*tensor).byte_offset) };
    ensure!(!data.is_null(), "the DLPack tensor of {spec} has a null pointer for its data");
    let width = spec.dtype.size();
    let locate = || {
        let (before, span) = reach(&spec.shape, &strides)?;
        let bytes = span.checked_mul(width).filter(|&bytes| bytes <= isize::MAX as usize)?;
        let lowest = data.addr().checked_add(byte_offset.try_into().ok()?)?.checked_sub(before * width)?;
        lowest.checked_add(bytes)?;
        Some((before, span, NonNull::slice_from_raw_parts(NonNull::new(data.with_addr(lowest))?, bytes)))
    };
    let (before, span, bytes) = locate().ok_or_else(|| {
        error!(
            "the DLPack tensor of {spec} leaves the address space, with strides {strides:?} and offset {byte_offset}"
        )
    })?;
    let memory = Foreign { bytes, _owner: owner };
    if bytes.addr().get().is_multiple_of(width) {
        return Ok(Array::foreign(spec, strides, before, memory));
    }
    let aligned = Array::read(spec.with_shape(&[span]), &mut memory.as_slice::<u8>())?;
    let array = aligned.view(&spec.shape, strides, before);
    if span > array.size() { catch(|| array.contiguous()) } else { Ok(array) }
}

/// How many elements of memory lie before the first one, and how many from the lowest to the highest.
fn reach(shape: &[usize], strides: &[isize]) -> Option<(usize, usize)> {
    shape.iter().zip(strides).try_fold((0usize, 1usize), |(before, span), (&size, &stride)| {
        let distance = (size - 1).checked_mul(stride.unsigned_abs())?;
        Some((before.checked_add(if stride < 0 { distance } else { 0 })?, span.checked_add(distance)?))
    })
}

/// # Safety
/// `tensor` must be valid.
unsafe fn layout(tensor: *const DLTensor) -> Result<(Spec, Strides)> {
    // SAFETY: the tensor is valid. Its codes are read as integers, since a producer may know more than the enums.
    let (dtype, ndim, sizes, steps) = unsafe {
        expect_host((&raw const (*tensor).device).cast::<[i32; 2]>().read())?;
        let code = (&raw const (*tensor).dtype.code).cast::<u8>().read();
        let dtype = dtype(code, (*tensor).dtype.bits, (*tensor).dtype.lanes)?;
        (dtype, (*tensor).ndim, (*tensor).shape, (*tensor).strides)
    };
    let rank = usize::try_from(ndim).ok().filter(|&rank| rank <= MAX_RANK);
    let rank = rank.ok_or_else(|| error!("a DLPack tensor must have from 0 to {MAX_RANK} axes, not {ndim}"))?;
    ensure!(rank == 0 || !sizes.is_null(), "the DLPack tensor has a null pointer for its shape");
    let size = |axis| {
        // SAFETY: the shape has an item for each axis.
        let size = unsafe { sizes.add(axis).read() };
        usize::try_from(size).map_err(|_| error!("axis {axis} of the DLPack tensor has the size {size}"))
    };
    let spec = Spec::new(&(0..rank).map(size).collect::<Result<Shape>>()?, dtype);
    spec.validate()?;
    let mut strides = packed_strides(&spec.shape, &(0..rank).collect::<Shape>());
    // The stride of an axis of size one is arbitrary, and null strides mean row-major order.
    for axis in (0..rank).filter(|&axis| spec.shape[axis] > 1 && !steps.is_null()) {
        // SAFETY: the strides have an item for each axis.
        let step = unsafe { steps.add(axis).read() };
        strides[axis] =
            step.try_into().map_err(|_| error!("axis {axis} of the DLPack tensor has the stride {step}"))?;
    }
    Ok((spec, strides))
}

fn expect_host([kind, number]: [i32; 2]) -> Result<()> {
    let on_host = [DLDeviceType::kDLCPU, DLDeviceType::kDLCUDAHost].map(|known| known as i32).contains(&kind);
    ensure!(on_host, "expected a DLPack tensor on the CPU, not on device {number} of type {kind}");
    Ok(())
}

fn dtype(code: u8, bits: u8, lanes: u16) -> Result<DType> {
    let matches = |known: DLDataType| (known.code as u8, known.bits, known.lanes) == (code, bits, lanes);
    let found = DType::ALL.iter().copied().find(|&dtype| matches(data_type(dtype)));
    found.ok_or_else(|| error!("no dtype matches the DLPack type with code {code}, {bits} bits and {lanes} lanes"))
}
