//! The n-dimensional array: its memory and its layout.

mod convert;
mod display;
mod index;
mod view;

use std::sync::Arc;

use bytemuck::Pod;
pub use convert::Nested;
pub use index::{AxisRange, Index, Indices, Stepped};
use nbla_cpu::buffer::Buffer;
use nbla_cpu::strided::Placement;
use smallvec::SmallVec;

use crate::backend::DeviceMemory;
use crate::dlpack::Foreign;
use crate::primitives::Pending;
use crate::spec::copy_small;
use crate::{DType, Device, Error, OrRaise, Shape, Spec};

pub(crate) type Strides = SmallVec<[isize; 4]>;

/// An n-dimensional array of one [`DType`].
///
/// An array is a value. Clones and views share memory, and nothing that is done through one changes another.
///
/// ```
/// use nbla_core::Array;
///
/// let a = Array::from([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
/// assert_eq!(a.slice((.., -1)).to_vec::<f32>(), [3.0, 6.0]);
/// assert_eq!(a.permute(&[1, 0]).shape(), [3, 2]);
/// ```
#[derive(Clone)]
#[must_use = "methods give a new array, and change none"]
pub struct Array(Arc<Inner>);

struct Inner {
    spec: Spec,
    strides: Strides,
    offset: usize,
    size: usize,
    packing: Packing,
    /// What `memory` says, at hand for the short cut of small maps.
    is_on_host: bool,
    memory: Memory,
}

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    RowMajor,
    /// No gaps or repeats, in another order of the axes.
    Permuted,
    Strided,
}

enum Memory {
    Own(Buffer),
    /// Of an array that is not itself a view.
    Borrowed(Array),
    Pending(Box<Pending>),
    /// Another library's, which is never written.
    Foreign(Foreign),
    Device(Box<DeviceMemory>),
}

impl Memory {
    fn device(&self) -> Device {
        match self {
            Self::Own(_) | Self::Foreign(_) => Device::CPU,
            Self::Borrowed(owner) => owner.device(),
            Self::Pending(pending) => pending.device,
            Self::Device(memory) => memory.device,
        }
    }
}

impl Array {
    /// The size along each axis.
    #[inline]
    pub fn shape(&self) -> &[usize] {
        &self.0.spec.shape
    }

    /// The type of the elements.
    #[inline]
    pub fn dtype(&self) -> DType {
        self.0.spec.dtype
    }

    /// The shape and the dtype.
    #[inline]
    pub fn spec(&self) -> &Spec {
        &self.0.spec
    }

    /// The number of axes.
    #[inline]
    pub fn rank(&self) -> usize {
        self.shape().len()
    }

    /// The number of elements.
    #[inline]
    pub fn size(&self) -> usize {
        self.0.size
    }

    /// Where its memory is.
    #[inline]
    pub fn device(&self) -> Device {
        if self.0.is_on_host { Device::CPU } else { self.0.memory.device() }
    }

    #[inline]
    pub(crate) fn is_on_host(&self) -> bool {
        self.0.is_on_host
    }

    /// The same values on `device`, copied only if they are elsewhere.
    pub fn to(&self, device: Device) -> Self {
        if self.device() == device { self.clone() } else { device.run(|backend| backend.upload(&self.dense())) }
    }

    /// For a backend: a dense array in its `memory`, with the axes in `order` from the slowest to the fastest.
    pub fn on_device(spec: Spec, order: &[usize], memory: DeviceMemory) -> Self {
        let strides = packed_strides(&spec.shape, order);
        Self::assemble(spec, strides, 0, Memory::Device(Box::new(memory)))
    }

    /// For a backend: the memory that this array or view is in, unless that is the host's.
    pub fn device_memory(&self) -> Option<&DeviceMemory> {
        match &self.0.memory {
            Memory::Own(_) | Memory::Foreign(_) => None,
            Memory::Borrowed(owner) => owner.device_memory(),
            Memory::Pending(pending) => pending.result(self).device_memory(),
            Memory::Device(memory) => Some(memory),
        }
    }

    /// Where in memory the first element is, in elements.
    #[inline]
    pub fn offset(&self) -> usize {
        self.0.offset
    }

    /// The distance in memory between neighbours along each axis, in elements.
    #[inline]
    pub fn strides(&self) -> &[isize] {
        &self.0.strides
    }

    /// Whether memory holds the elements in row-major order, without gaps.
    #[inline]
    pub fn is_contiguous(&self) -> bool {
        self.0.packing == Packing::RowMajor
    }

    /// Whether memory holds each element once, without gaps, in any order of the axes.
    #[inline]
    pub(crate) fn is_dense(&self) -> bool {
        self.0.packing != Packing::Strided
    }

    /// Whether the array is dense, with its axes in `order` from the slowest to the fastest.
    pub(crate) fn has_order(&self, order: &[usize]) -> bool {
        self.size() == 0 || is_packed(self.shape(), self.strides(), order.iter().copied())
    }

    /// The axes from the slowest in memory to the fastest, or in row-major order if memory has gaps or repeats.
    pub fn memory_order(&self) -> Shape {
        if self.is_dense() { self.order() } else { (0..self.rank()).collect() }
    }

    /// Whether two arrays of one shape are dense in one order.
    #[inline]
    pub(crate) fn has_order_of(&self, other: &Self) -> bool {
        match (self.0.packing, other.0.packing) {
            (Packing::RowMajor, Packing::RowMajor) => true,
            (Packing::Permuted, Packing::Permuted) => self.has_order(&other.order()),
            _ => false,
        }
    }

    /// The axes from the slowest in memory to the fastest.
    pub(crate) fn order(&self) -> Shape {
        match self.0.packing {
            Packing::RowMajor => (0..self.rank()).collect(),
            _ => by_stride(self.strides()),
        }
    }

    /// A row-major array with arbitrary contents.
    #[track_caller]
    pub(crate) fn allocate(spec: Spec) -> Self {
        let order: Shape = (0..spec.rank()).collect();
        Self::allocate_in_order(spec, &order)
    }

    #[track_caller]
    pub(crate) fn allocate_in_order(spec: Spec, order: &[usize]) -> Self {
        spec.validate().or_raise();
        let strides = packed_strides(&spec.shape, order);
        let memory = Memory::Own(Buffer::new(spec.size() * spec.dtype.size()).map_err(Error::from).or_raise());
        Self::assemble(spec, strides, 0, memory)
    }

    /// A dense array whose values a map will compute when they are first read.
    pub(crate) fn pending_in_order(spec: Spec, order: &[usize], pending: Pending) -> Self {
        let strides = packed_strides(&spec.shape, order);
        Self::assemble(spec, strides, 0, Memory::Pending(Box::new(pending)))
    }

    /// An array in another library's memory.
    pub(crate) fn foreign(spec: Spec, strides: Strides, offset: usize, memory: Foreign) -> Self {
        Self::assemble(spec, strides, offset, Memory::Foreign(memory))
    }

    #[inline]
    pub(crate) fn pending(&self) -> Option<&Pending> {
        if let Memory::Pending(pending) = &self.0.memory { Some(pending) } else { None }
    }

    /// The same array, with its values computed if they were pending.
    #[inline]
    pub(crate) fn materialized(self) -> Self {
        self.pending().map(|pending| pending.result(&self).clone()).unwrap_or(self)
    }

    /// Whether both are handles to one array, and so have the same values.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    #[inline]
    pub(crate) fn is_last_handle(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    /// An array with the layout of this dense one, and arbitrary contents.
    #[inline]
    pub(crate) fn allocate_like(&self, dtype: DType) -> Self {
        let Inner { size, packing, .. } = *self.0;
        let memory = Memory::Own(Buffer::new(size * dtype.size()).map_err(Error::from).or_raise());
        let (spec, strides) = (Spec::new(self.shape(), dtype), copy_small(self.strides()));
        Self(Arc::new(Inner { spec, strides, offset: 0, size, packing, is_on_host: true, memory }))
    }

    /// Other elements of the same memory.
    pub(crate) fn view(&self, shape: &[usize], strides: Strides, offset: usize) -> Self {
        let owner = match &self.0.memory {
            Memory::Own(_) | Memory::Foreign(_) | Memory::Device(_) => self,
            Memory::Borrowed(owner) => owner,
            Memory::Pending(pending) => return pending.result(self).view(shape, strides, offset),
        };
        let spec = self.spec().with_shape(shape);
        spec.validate().or_raise();
        Self::assemble(spec, strides, offset, Memory::Borrowed(owner.clone()))
    }

    fn assemble(spec: Spec, strides: Strides, offset: usize, memory: Memory) -> Self {
        let size = spec.size();
        let packing = if size == 0 || is_packed(&spec.shape, &strides, 0..spec.rank()) {
            Packing::RowMajor
        } else if is_packed(&spec.shape, &strides, by_stride(&strides).into_iter()) {
            Packing::Permuted
        } else {
            Packing::Strided
        };
        let (offset, is_on_host) = (if size == 0 { 0 } else { offset }, memory.device() == Device::CPU);
        Self(Arc::new(Inner { spec, strides, offset, size, packing, is_on_host, memory }))
    }

    /// Whether this is a dense array's last handle, so that nobody could see it being overwritten.
    #[inline]
    #[doc(hidden)]
    pub fn is_reusable(&self) -> bool {
        // Memory is written from its start.
        self.is_dense()
            && self.is_last_handle()
            && self.0.offset == 0
            && match &self.0.memory {
                Memory::Own(_) => true,
                Memory::Foreign(_) | Memory::Device(_) => false,
                Memory::Borrowed(owner) => owner.is_last_handle() && matches!(owner.0.memory, Memory::Own(_)),
                Memory::Pending(pending) => pending.finished().is_some_and(Self::is_reusable),
            }
    }

    #[inline]
    pub(crate) fn placement(&self) -> Placement<'_> {
        Placement { offset: self.0.offset, strides: self.strides() }
    }

    /// The whole allocation, which the placement indexes. That of another device is copied to the host.
    #[inline]
    pub(crate) fn memory<T: Pod>(&self) -> &[T] {
        let mut array = self;
        loop {
            match &array.0.memory {
                Memory::Own(buffer) => return buffer.as_slice(),
                Memory::Foreign(foreign) => return foreign.as_slice(),
                Memory::Device(memory) => return memory.on_host(array.size() * array.dtype().size()).as_slice(),
                Memory::Borrowed(owner) => array = owner,
                Memory::Pending(pending) => array = pending.result(array),
            }
        }
    }

    /// A dense array's elements, in the order of memory.
    #[inline]
    pub(crate) fn elements<T: Pod>(&self) -> &[T] {
        debug_assert!(self.is_dense() && size_of::<T>() == self.dtype().size());
        &self.memory()[self.0.offset..][..self.size()]
    }

    /// A dense array's bytes, in the order of memory.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.memory()[self.0.offset * self.dtype().size()..][..self.size() * self.dtype().size()]
    }

    /// A reusable array's bytes, in the order of memory.
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        let len = self.size() * self.dtype().size();
        &mut self.buffer_mut().as_mut_slice()[..len]
    }

    /// A reusable array's elements, in the order of memory.
    #[inline]
    pub(crate) fn elements_mut<T: Pod>(&mut self) -> &mut [T] {
        debug_assert!(self.is_dense() && size_of::<T>() == self.dtype().size());
        let len = self.size();
        &mut self.buffer_mut().as_mut_slice()[..len]
    }

    #[inline]
    fn buffer_mut(&mut self) -> &mut Buffer {
        let mut array = self;
        loop {
            match &mut Arc::get_mut(&mut array.0).expect("only the last handle writes").memory {
                Memory::Own(buffer) => return buffer,
                Memory::Foreign(_) | Memory::Device(_) => unreachable!("only the pool's memory is reusable"),
                Memory::Borrowed(owner) => array = owner,
                Memory::Pending(pending) => array = pending.finished_mut().expect("a reusable array has its values"),
            }
        }
    }
}

fn by_stride(strides: &[isize]) -> Shape {
    let mut order: Shape = (0..strides.len()).collect();
    order.sort_by_key(|&axis| std::cmp::Reverse(strides[axis]));
    order
}

fn is_packed(shape: &[usize], strides: &[isize], order: impl DoubleEndedIterator<Item = usize>) -> bool {
    let mut next = 1;
    order.rev().all(|axis| {
        let expected = next;
        next *= shape[axis] as isize;
        shape[axis] == 1 || strides[axis] == expected
    })
}

pub(crate) fn packed_strides(shape: &[usize], order: &[usize]) -> Strides {
    let (mut strides, mut next) = (Strides::from_elem(0, shape.len()), 1);
    for &axis in order.iter().rev() {
        strides[axis] = next;
        next *= shape[axis].max(1) as isize;
    }
    strides
}
