//! Copies and conversions.

use nbla_cpu::strided::{self, Placement};
use nbla_cpu::threads;

use crate::dtype::{with_bits, with_element};
use crate::{Array, AxisRange, DType, Element, Spec};

pub fn assemble(spec: Spec, order: &[usize], parts: &[(&Array, &[AxisRange])]) -> Array {
    let mut target = Array::allocate_in_order(spec, order);
    for (part, ranges) in parts {
        let (offset, strides) = AxisRange::place(ranges, target.placement());
        let to = Placement { offset, strides: &strides };
        with_bits!(part.dtype(), T => strided::copy::<T>(part.shape(), part.memory(), part.placement(), target.elements_mut(), to));
    }
    target
}

fn convert<S: Element, T: Element>(source: &[u8], target: &mut [u8]) {
    for (target, &source) in bytemuck::cast_slice_mut(target).iter_mut().zip(bytemuck::cast_slice(source)) {
        *target = T::from_wide(S::load(source).to_wide()).store();
    }
}

pub fn cast(source: &Array, dtype: DType) -> Array {
    const RUN: usize = 1 << 15;
    let mut target = source.allocate_like(dtype);
    let convert: fn(&[u8], &mut [u8]) = with_element!(source.dtype(), S => with_element!(dtype, T => convert::<S, T>));
    let (bytes, step) = (source.bytes(), RUN * source.dtype().size());
    threads::for_each_chunk(target.bytes_mut(), RUN * dtype.size(), |run, target| {
        convert(&bytes[run * step..], target)
    });
    target
}
