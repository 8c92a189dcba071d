//! The loop that a formula is compiled into.

use crate::Formula;
use crate::vector::{Lane, RawKernel, Vector};

/// A formula compiled for runs of `T`.
///
/// # Safety
/// `run` must touch no more addresses than `arity` says, and no more elements than it is told.
pub unsafe trait Block<T>: Send + Sync {
    /// The numbers of inputs and outputs.
    fn arity(&self) -> (usize, usize);

    /// Applies the formula to `len` elements. `inputs` and `outputs` are indices into `addresses`.
    ///
    /// # Safety
    /// Each address used must have `len` elements, writable for an output. Two are either equal or disjoint.
    unsafe fn run(&self, addresses: &[*mut T], inputs: &[usize], outputs: &[usize], len: usize);
}

/// A formula whose outputs replace what was there.
#[derive(Clone, Copy)]
pub struct Written<F, const N: usize, const M: usize>(pub F);

/// A formula whose outputs are added to what was there.
#[derive(Clone, Copy)]
pub struct Summed<F, const N: usize, const M: usize>(pub F);

/// Not generic over the formula, so that it is compiled once for each arity.
#[inline]
fn choose<T, const N: usize>(addresses: &[*mut T], numbers: &[usize]) -> [*mut T; N] {
    std::array::from_fn(|i| addresses[numbers[i]])
}

macro_rules! block {
    ($name:ident, $add:literal) => {
        // SAFETY: the loop has `N` inputs and `M` outputs.
        unsafe impl<T: Lane, F: Formula<N, M>, const N: usize, const M: usize> Block<T> for $name<F, N, M> {
            fn arity(&self) -> (usize, usize) {
                (N, M)
            }

            unsafe fn run(&self, addresses: &[*mut T], inputs: &[usize], outputs: &[usize], len: usize) {
                let (inputs, outputs) = (choose(addresses, inputs), choose(addresses, outputs));
                // SAFETY: these are the caller's addresses.
                unsafe { Loop::<T, F, N, M, $add> { formula: self.0, inputs, outputs, len }.dispatch() };
            }
        }
    };
}

block!(Written, false);
block!(Summed, true);

/// One more than the most inputs that [`map_dense`] takes.
pub const MAX_DENSE: usize = 7;

/// Applies a formula with one output on this thread, with none of the set-up of [`map`](super::map).
///
/// An input that is `None` is what `output` holds beforehand.
#[inline]
pub fn map_dense<T>(block: &dyn Block<T>, inputs: &[Option<&[T]>], output: &mut [T]) {
    const INPUTS: [usize; MAX_DENSE - 1] = [1, 2, 3, 4, 5, 6];
    let (len, mut addresses) = (output.len(), [output.as_mut_ptr(); MAX_DENSE]);
    for (address, input) in addresses[1..].iter_mut().zip(inputs) {
        if let Some(input) = input {
            *address = input[..len].as_ptr().cast_mut();
        }
    }
    // SAFETY: each address has `len` elements, and only that of the mutable slice is an output.
    unsafe { block.run(&addresses, &INPUTS[..inputs.len()], &[0], len) }
}

/// Marks a branch as unlikely.
#[cold]
#[inline(always)]
fn seldom() {}

/// Its addresses must meet the terms of [`Block::run`].
struct Loop<T, F, const N: usize, const M: usize, const ADD: bool> {
    formula: F,
    inputs: [*mut T; N],
    outputs: [*mut T; M],
    len: usize,
}

impl<T: Lane, F: Formula<N, M>, const N: usize, const M: usize, const ADD: bool> RawKernel<T>
    for Loop<T, F, N, M, ADD>
{
    #[inline(always)]
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) {
        let Self { formula, inputs, outputs, len } = self;
        // Ones fill the last vector, since zeros would send logarithms and powers down their slow paths.
        let (one, mut at) = (zero.constant(1.0), 0);
        while at < len {
            let mut values = [zero; N];
            // SAFETY: each address has `len` elements, and all inputs are read before any output is written.
            unsafe {
                if len - at >= V::LANES {
                    for i in 0..N {
                        values[i] = one.load(inputs[i].add(at), V::LANES);
                    }
                } else {
                    seldom();
                    for i in 0..N {
                        values[i] = one.load(inputs[i].add(at), len - at);
                    }
                }
                let results = formula.apply(values);
                for i in 0..M {
                    let target = outputs[i].add(at);
                    let result = if ADD { zero.load(target, len - at) + results[i] } else { results[i] };
                    result.store(target, len - at);
                }
            }
            at += V::LANES;
        }
    }
}
