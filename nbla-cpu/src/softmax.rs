//! Softmax over rows.

use crate::reduce::Reduction;
use crate::strided::TASK_ELEMENTS;
use crate::threads;
use crate::vector::{Kernel, Lane, Vector};

/// Writes the softmax of each row of `len` elements, or its logarithm.
pub fn softmax<T: Lane>(source: &[T], len: usize, logarithm: bool, target: &mut [T]) {
    assert!(source.len() == target.len() && source.len().is_multiple_of(len));
    if !source.is_empty() {
        let size = (TASK_ELEMENTS / 2).next_multiple_of(len);
        threads::for_each_chunk(target, size, |task, target| {
            T::dispatch(Rows { source: &source[task * size..][..target.len()], len, logarithm, target });
        });
    }
}

struct Rows<'a, T> {
    source: &'a [T],
    len: usize,
    logarithm: bool,
    target: &'a mut [T],
}

impl<T: Lane> Kernel<T> for Rows<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Lane = T>>(self, zero: V) {
        for (source, target) in self.source.chunks_exact(self.len).zip(self.target.chunks_exact_mut(self.len)) {
            let greatest = Reduction::Maximum.of(zero, source);
            for (source, target) in source.chunks(V::LANES).zip(target.chunks_mut(V::LANES)) {
                (greatest.read(source) - greatest).exp().write(target);
            }
            let total = Reduction::Sum.of(zero, target);
            if self.logarithm {
                let logarithm = total.ln();
                for (source, target) in source.chunks(V::LANES).zip(target.chunks_mut(V::LANES)) {
                    (zero.read(source) - greatest - logarithm).write(target);
                }
            } else {
                let scale = zero.constant(1.0) / total;
                for target in target.chunks_mut(V::LANES) {
                    (zero.read(target) * scale).write(target);
                }
            }
        }
    }
}
