//! Copies and conversions.

use bytemuck::Pod;

use nbla_cpu::strided::{self, Placement};
use nbla_cpu::threads;

use crate::array::Strides;
use crate::dtype::with_element;
use crate::error::require;
use crate::{Array, Cut, DType, Element, OrRaise};

/// Copies `source` into the part of a fresh `target` that `cuts` name, or all of it.
fn copy_into(source: &Array, target: &mut Array, cuts: Option<&[Cut]>) {
    fn run<T: Pod + Send + Sync>(source: &Array, target: &mut Array, to: Placement) {
        strided::copy::<T>(source.shape(), source.memory(), source.placement(), target.elements_mut(), to);
    }
    let (offset, strides) =
        cuts.map_or_else(|| (0, Strides::from_slice(target.strides())), |cuts| Cut::place(cuts, target.placement()));
    let to = Placement { offset, strides: &strides };
    match source.dtype().size() {
        1 => run::<u8>(source, target, to),
        2 => run::<u16>(source, target, to),
        4 => run::<u32>(source, target, to),
        _ => run::<u64>(source, target, to),
    }
}

pub(crate) fn copy_in_order(source: &Array, order: &[usize]) -> Array {
    let mut target = Array::allocate_in_order(source.spec().clone(), order);
    copy_into(source, &mut target, None);
    target
}

/// Joins arrays along `axis`. Their other axes and their dtypes must agree.
pub fn concatenate(parts: &[Array], axis: usize) -> Array {
    require!(parts.first().is_some_and(|first| axis < first.rank()), "expected at least one array with an axis {axis}");
    let mut spec = parts[0].spec().clone();
    spec.shape[axis] = 0;
    for part in parts {
        spec.expect_same_dtype(part.spec()).or_raise();
        let agrees =
            part.rank() == spec.rank() && (0..spec.rank()).all(|i| i == axis || part.shape()[i] == spec.shape[i]);
        require!(agrees, "{:?} and {:?} differ outside axis {axis}", parts[0].shape(), part.shape());
        spec.shape[axis] = spec.shape[axis].saturating_add(part.shape()[axis]);
    }
    let (mut joined, mut start) = (Array::allocate_in_order(spec, &parts[0].memory_order()), 0);
    for part in parts {
        let len = part.shape()[axis];
        copy_into(part, &mut joined, Some(&Cut::along(part.shape(), axis, Cut { start, len, step: 1 })));
        start += len;
    }
    joined
}

/// An array of `shape` that holds `part` where `cuts` say, and `background` elsewhere.
pub fn embed_slice(part: &Array, shape: &[usize], cuts: &[Cut], background: f64) -> Array {
    require!(*Cut::shape(cuts, shape).or_raise() == *part.shape(), "{:?} does not fill {cuts:?}", part.shape());
    let mut whole = copy_in_order(&Array::filled(shape, background, part.dtype()), &part.memory_order());
    copy_into(part, &mut whole, Some(cuts));
    whole
}

fn convert<S: Element, T: Element>(source: &[u8], target: &mut [u8]) {
    for (target, &source) in bytemuck::cast_slice_mut(target).iter_mut().zip(bytemuck::cast_slice(source)) {
        *target = T::from_wide(S::load(source).to_wide()).store();
    }
}

pub(crate) fn cast(source: &Array, dtype: DType) -> Array {
    const RUN: usize = 1 << 15;
    let source = source.dense();
    let mut target = source.allocate_like(dtype);
    let convert: fn(&[u8], &mut [u8]) = with_element!(source.dtype(), S => with_element!(dtype, T => convert::<S, T>));
    let (bytes, step) = (source.bytes(), RUN * source.dtype().size());
    threads::for_each_chunk(target.bytes_mut(), RUN * dtype.size(), |run, target| {
        convert(&bytes[run * step..], target)
    });
    target
}
