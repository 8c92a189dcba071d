//! Reductions, moments and softmax.

use nbla_cpu::reduce::{self as kernel, Reduction};

use super::{map, map_sum, with_real, working_dtype};
use crate::error::require;
use crate::{Array, Cut, DType, List, Shape, Spec, formula};

fn check_axes(x: &Array, axes: &[usize]) {
    require!(axes.iter().all(|&axis| axis < x.rank()), "the axes {axes:?} are out of range for {:?}", x.shape());
}

/// Reduces over `axes`, which are kept with size one. An integer result that its dtype cannot hold is an error.
pub fn reduce(reduction: Reduction, x: &Array, axes: &[usize]) -> Array {
    check_axes(x, axes);
    if !x.dtype().is_float() {
        return super::whole::reduce(reduction, x, axes);
    }
    let (dtype, mut x) = (x.dtype(), x.cast(working_dtype(x, [])).dense());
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

/// The mean and the biased variance over `axes`, which are kept with size one. Nothing is lost to cancellation.
pub fn moments(x: &Array, axes: &[usize]) -> [Array; 2] {
    /// One pass, accurate while `centre` is within a few standard deviations of the mean.
    fn around(x: &Array, centre: Array, axes: &[usize]) -> [Array; 3] {
        let share = centre.size() as f64 / x.size() as f64;
        let [sum, squares] = map_sum(
            formula!(|[x, centre]| [x - centre, (x - centre) * (x - centre)]),
            [x.clone(), centre.clone()],
            axes,
        );
        let finish = formula!(|[sum, squares, centre], [share] = [share]| {
            let shift = sum * share;
            let variance = (squares * share - shift * shift).maximum(0.0);
        } => [centre + shift, variance, (shift * shift).greater(variance * 64.0).indicator()]);
        map(finish, [sum, squares, centre])
    }

    check_axes(x, axes);
    let (dtype, x) = (x.dtype(), x.cast(working_dtype(x, [])));
    let first = |(axis, &size): (usize, &usize)| Cut::whole(if axes.contains(&axis) { 1 } else { size });
    let cuts: List<Cut> = x.shape().iter().enumerate().map(first).collect();
    if x.size() == 0 {
        let shape: Shape = cuts.iter().map(|cut| cut.len).collect();
        return [(); 2].map(|()| Array::filled(&shape, f64::NAN, dtype));
    }
    let [mut mean, mut variance, far] = around(&x, x.cut(&cuts), axes);
    if with_real!(x.dtype(), T => far.elements::<T>().contains(&1.0)) {
        [mean, variance, _] = around(&x, mean, axes);
    }
    [mean.cast(dtype), variance.cast(dtype)]
}

/// The softmax along `axis`, or its logarithm.
pub fn softmax(x: &Array, axis: usize, logarithm: bool) -> Array {
    check_axes(x, &[axis]);
    let dtype: DType = working_dtype(x, []);
    let order: Shape = x.order().into_iter().filter(|&other| other != axis).chain([axis]).collect();
    let source = x.cast(dtype).in_order(&order);
    let mut target = Array::allocate_in_order(Spec::new(x.shape(), dtype), &order);
    with_real!(dtype, T => nbla_cpu::softmax::softmax::<T>(source.elements(), x.shape()[axis], logarithm, target.elements_mut()));
    target.cast(x.dtype())
}
