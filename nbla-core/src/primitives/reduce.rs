//! Reductions, moments and softmax.

use super::{Reduction, map, map_sum, working_dtype};
use crate::dtype::with_real;
use crate::error::require;
use crate::{Array, AxisRange, List, Shape, formula};

fn check_axes(x: &Array, axes: &[usize]) {
    require!(axes.iter().all(|&axis| axis < x.rank()), "the axes {axes:?} are out of range for {:?}", x.shape());
}

/// Reduces over `axes`, which are kept with size one. An integer result that its dtype cannot hold is an error.
pub fn reduce(reduction: Reduction, x: &Array, axes: &[usize]) -> Array {
    check_axes(x, axes);
    x.device().run(|backend| backend.reduce(reduction, x, axes))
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
    let first = |(axis, &size): (usize, &usize)| AxisRange::whole(if axes.contains(&axis) { 1 } else { size });
    let ranges: List<AxisRange> = x.shape().iter().enumerate().map(first).collect();
    if x.size() == 0 {
        let shape: Shape = ranges.iter().map(|range| range.len).collect();
        return [(); 2].map(|()| Array::filled(&shape, f64::NAN, dtype));
    }
    let [mut mean, mut variance, far] = around(&x, x.slice_ranges(&ranges), axes);
    if with_real!(x.dtype(), T => far.elements::<T>().contains(&1.0)) {
        [mean, variance, _] = around(&x, mean, axes);
    }
    [mean.cast(dtype), variance.cast(dtype)]
}

/// The softmax along `axis`, or its logarithm.
pub fn softmax(x: &Array, axis: usize, logarithm: bool) -> Array {
    check_axes(x, &[axis]);
    x.device().run(|backend| backend.softmax(&x.cast(working_dtype(x, [])), axis, logarithm)).cast(x.dtype())
}
