//! Reductions and softmax.

use nbla_cpu::reduce::{self as kernel, Reduction};

use crate::dtype::with_real;
use crate::{Array, Shape};

pub fn reduce(reduction: Reduction, x: &Array, axes: &[usize]) -> Array {
    if !x.dtype().is_float() {
        return super::integers::reduce(reduction, x, axes);
    }
    let (dtype, mut x) = (x.dtype(), x.cast(x.dtype().working()).dense());
    // Each pass reduces the fastest run of axes that are neighbours in memory.
    loop {
        let order: Shape = x.order().into_iter().filter(|&axis| x.shape()[axis] != 1).collect();
        let Some(last) = order.iter().rposition(|axis| axes.contains(axis)) else { return x.cast(dtype) };
        let first = order[..last].iter().rposition(|axis| !axes.contains(axis)).map_or(0, |kept| kept + 1);
        let sizes = [&order[..first], &order[first..=last], &order[last + 1..]];
        let sizes = sizes.map(|axes| axes.iter().map(|&axis| x.shape()[axis]).product());
        let mut spec = x.spec().clone();
        order[first..=last].iter().for_each(|&axis| spec.shape[axis] = 1);
        let mut reduced = Array::allocate_in_order(spec, &x.order());
        with_real!(x.dtype(), T => kernel::reduce::<T>(reduction, x.elements(), sizes, reduced.elements_mut()));
        x = reduced;
    }
}

pub fn softmax(x: &Array, axis: usize, logarithm: bool) -> Array {
    let order: Shape = x.order().into_iter().filter(|&other| other != axis).chain([axis]).collect();
    let (source, mut target) = (x.in_order(&order), Array::allocate_in_order(x.spec().clone(), &order));
    with_real!(x.dtype(), T => nbla_cpu::softmax::softmax::<T>(source.elements(), x.shape()[axis], logarithm, target.elements_mut()));
    target
}
