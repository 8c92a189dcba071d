//! Reading and writing by index.

use nbla_cpu::gather::Lookup;

use crate::dtype::{with_bits, with_term};
use crate::{Array, DType, Shape, Spec};

/// The indices as the kernel reads them, for an array of `shape` along `axis`. Nothing is empty.
fn arrange(indices: &Array, shape: &[usize], axis: usize) -> Array {
    let mut wanted = Shape::from_slice(shape);
    wanted[axis] = indices.shape()[axis];
    let shared = indices.shape()[..axis].iter().rev().take_while(|&&size| size == 1).count();
    wanted[axis - shared..axis].fill(1);
    if indices.shape()[axis + 1..].iter().all(|&size| size == 1) {
        wanted[axis + 1..].fill(1);
    }
    indices.cast(DType::I32).broadcast_to(&wanted).contiguous()
}

fn lookup<'a>(indices: &'a Array, shape: &[usize], axis: usize) -> Lookup<'a> {
    Lookup {
        indices: indices.elements(),
        sizes: [shape[..axis].iter().product(), shape[axis], shape[axis + 1..].iter().product()],
        count: indices.shape()[axis],
        whole_runs: indices.shape()[axis + 1..].iter().all(|&size| size == 1),
    }
}

pub fn gather(spec: Spec, source: &Array, indices: &Array, axis: usize) -> Array {
    let mut target = Array::allocate(spec);
    let (indices, source) = (arrange(indices, source.shape(), axis), source.contiguous());
    with_bits!(source.dtype(), T => lookup(&indices, source.shape(), axis).gather::<T>(source.elements(), target.elements_mut()));
    target
}

pub fn scatter_add(spec: Spec, values: &Array, indices: &Array, axis: usize) -> Array {
    let dtype = spec.dtype.summing();
    let mut target = Array::allocate(Spec::new(&spec.shape, dtype));
    let (indices, values) = (arrange(indices, &spec.shape, axis), values.cast(dtype).contiguous());
    with_term!(dtype, T => lookup(&indices, &spec.shape, axis).scatter_add::<T>(values.elements(), target.elements_mut()));
    target.cast(spec.dtype)
}
