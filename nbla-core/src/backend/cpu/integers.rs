//! Maps and reductions of integers and booleans, computed a block at a time in `i128`, which holds them all.

use nbla_cpu::buffer::Scratch;
use nbla_cpu::map::{self as kernel, Slot, Stage};
use nbla_cpu::reduce::Reduction;

use crate::backend::{Chain, Value};
use crate::dtype::{Wide, with_element};
use crate::error::require;
use crate::{Array, Element};

const BLOCK: usize = 1 << 12;

/// Fills `wide` with the elements of a contiguous array, from `start` on.
fn widen(source: &Array, start: usize, wide: &mut [i128]) {
    with_element!(source.dtype(), S => for (wide, &element) in wide.iter_mut().zip(&source.elements()[start..]) {
        *wide = S::load(element).to_wide().to_i128();
    });
}

/// The inverse of [`widen`]. Values outside the dtype wrap around.
fn narrow(wide: &[i128], target: &mut Array, start: usize) {
    with_element!(target.dtype(), T => for (element, &wide) in target.elements_mut()[start..].iter_mut().zip(wide) {
        *element = T::from_wide(Wide::Signed(wide as i64)).store();
    });
}

/// Only maps of floats wait for their readers, so this chain has one stage.
pub(super) fn map(chain: &Chain) -> Vec<Option<Array>> {
    let (spec, stage) = (&chain.spec, &chain.stages[0]);
    let array = |value: &Value| match value {
        Value::Input(input) => input.broadcast_to(&spec.shape).contiguous(),
        _ => Array::allocate(spec.clone()),
    };
    let mut arrays = Vec::from_iter(chain.values.iter().map(array));
    let mut values = Vec::from_iter(arrays.iter().map(|_| Scratch::zeros(BLOCK.min(spec.size()))));
    for start in (0..spec.size()).step_by(BLOCK) {
        let len = BLOCK.min(spec.size() - start);
        stage.inputs.iter().for_each(|&at| widen(&arrays[at], start, &mut values[at]));
        let mut slots = Vec::from_iter(values.iter_mut().map(|values| Slot::Dense(&mut values[..len])));
        kernel::map(
            &[len],
            &mut slots,
            &[Stage { block: stage.formula, inputs: &stage.inputs, outputs: &stage.outputs }],
        );
        drop(slots);
        stage.outputs.iter().for_each(|&at| narrow(&values[at][..len], &mut arrays[at], start));
    }
    arrays.into_iter().map(Some).collect()
}

/// Reduces over `axes`, which are kept with size one. A result that the dtype cannot hold is an error.
pub(super) fn reduce(reduction: Reduction, x: &Array, axes: &[usize]) -> Array {
    let (reduced, kept): (Vec<_>, Vec<_>) = (0..x.rank()).partition(|axis| axes.contains(axis));
    let mut target = Array::allocate(x.spec().with_shape(&crate::basic::reduced_shape(x.shape(), axes, true)));
    let (len, count) = (reduced.iter().map(|&axis| x.shape()[axis]).product::<usize>(), target.size());
    let x = x.permute([kept, reduced].concat()).contiguous();
    // Whatever saturates is too large for any dtype, and a later zero still makes a product zero.
    let fold = |total: i128, values: &[i128]| match reduction {
        Reduction::Sum => values.iter().fold(total, |total, &value| total.saturating_add(value)),
        Reduction::Product => values.iter().fold(total, |total, &value| total.saturating_mul(value)),
        Reduction::Maximum => values.iter().fold(total, |total, &value| total.max(value)),
        Reduction::Minimum => values.iter().fold(total, |total, &value| total.min(value)),
    };
    let mut block = Scratch::new(BLOCK.min(len));
    for row in 0..count {
        let mut total = reduction.identity() as i128;
        for start in (0..len).step_by(BLOCK) {
            let values = &mut block[..BLOCK.min(len - start)];
            widen(&x, row * len + start, values);
            total = fold(total, values);
        }
        let mut stored = [0];
        narrow(&[total], &mut target, row);
        widen(&target, row, &mut stored);
        require!(stored == [total], "the result does not fit {}; use `cast` for a wider dtype", x.dtype());
    }
    target
}
