//! Work on whole rows by code from outside the kernels.

use nbla_cpu::buffer::Scratch;
use nbla_cpu::{Lane, threads};

use super::working_dtype;
use crate::Array;
use crate::dtype::with_real;
use crate::error::require;

/// The elements that one task takes, unless a row has more.
const TASK: usize = 1 << 13;

/// Cuts a floating-point array's row-major elements into rows of `len`, and has `transform` change a few at a time.
///
/// It runs on the host's threads, and sees the values as `f64` while they are in the cache.
pub fn transform_rows(x: &Array, len: usize, transform: &(dyn Fn(&mut [f64]) + Sync)) -> Array {
    fn run<T: Lane + Into<f64>>(source: &[T], size: usize, transform: &(dyn Fn(&mut [f64]) + Sync), target: &mut [T]) {
        threads::for_each_chunk(target, size, |task, target| {
            let mut values = Scratch::<f64>::new(target.len());
            values.iter_mut().zip(&source[task * size..]).for_each(|(value, &element)| *value = element.into());
            transform(&mut values);
            target.iter_mut().zip(&*values).for_each(|(element, &value)| *element = T::from_f64(value));
        });
    }
    require!(len > 0 && x.size().is_multiple_of(len), "rows of {len} do not divide {:?}", x.shape());
    let source = x.cast(working_dtype(x, [])).contiguous();
    let mut target = Array::allocate(source.spec().clone());
    with_real!(source.dtype(), T => run::<T>(source.elements(), TASK.next_multiple_of(len), transform, target.elements_mut()));
    target.cast(x.dtype())
}
