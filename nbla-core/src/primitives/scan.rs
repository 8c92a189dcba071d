//! Recurrences along an axis.

use crate::dtype::{Wide, with_term};
use crate::error::require;
use crate::{Array, DType, Element, Spec, error, raise};

/// `y[i] = factors[i] * y[i - 1] + terms[i]` along `axis`, or from its end if `reverse`.
///
/// `initial` stands before the first position. Absent factors are ones, and absent terms zeros.
pub fn recurrence(factors: Option<&Array>, terms: Option<&Array>, initial: f64, axis: usize, reverse: bool) -> Array {
    let spec = factors.or(terms).unwrap_or_else(|| raise(error!("expected factors or terms"))).spec();
    require!(terms.is_none_or(|terms| terms.spec() == spec), "the factors and the terms differ in shape or dtype");
    require!(axis < spec.rank(), "axis {axis} is out of range for {} axes", spec.rank());
    let dtype = spec.dtype.summing();
    let mut target = Array::allocate(Spec::new(&spec.shape, dtype));
    let [factors, terms] = [factors, terms].map(|input| input.map(|input| input.cast(dtype).contiguous()));
    let sizes = [spec.shape[axis], spec.shape[axis + 1..].iter().product()];
    with_term!(dtype, T => {
        let [factors, terms] = [&factors, &terms].map(|input| input.as_ref().map(Array::elements::<T>));
        nbla_cpu::scan::recurrence(factors, terms, T::from_wide(Wide::Float(initial)), reverse, sizes, target.elements_mut());
    });
    let result = target.cast(spec.dtype);
    let fits = spec.dtype.is_float() || spec.dtype.size() == 8 || result.cast(dtype) == target;
    require!(fits, "a running total does not fit {}; use `cast` for a wider dtype", spec.dtype);
    result
}

/// The `f32` vector `start, start + step, ..` of `len` elements. Each is rounded only once.
pub fn progression(start: f64, step: f64, len: usize) -> Array {
    let mut target = Array::allocate(Spec::new(&[len], DType::F32));
    nbla_cpu::scan::progression(start, step, target.elements_mut());
    target
}
