//! Elementwise maps, and sums of them.

use nbla_cpu::map::{self as kernel, Block, MAX_DENSE, Summed, Written};
use smallvec::SmallVec;

use super::fusion::{self, Pending};
use crate::backend::{Accumulating, Compiled};
use crate::{Array, DType, Formula, OrRaise, Shape, Spec};

/// Maps up to this size are not worth sharing out or fusing.
const SMALL: usize = 1 << 14;

/// Makes a [`Formula`](crate::Formula) from a closure over numbers.
///
/// Values from outside come in through the second list, as `f64`s.
///
/// ```
/// use nbla_core::{Array, formula, primitives::map};
///
/// let [y] = map(formula!(|[x, b], [slope] = [2.0]| [x * slope + b]), [Array::from([1.0, 2.0]), Array::from(0.5)]);
/// assert_eq!(y.to_vec::<f32>(), [2.5, 4.5]);
/// ```
#[macro_export]
macro_rules! formula {
    (|[$($input:ident),*] $(, [$($constant:ident),*] = $values:tt)?| $({ $($setup:tt)* } =>)? [$($output:expr),+ $(,)?]) => {{
        const N: usize = <[&str]>::len(&[$(stringify!($input)),*]);
        const M: usize = <[&str]>::len(&[$(stringify!($output)),*]);
        #[derive(Clone, Copy)]
        struct Closure([f64; <[&str]>::len(&[$($(stringify!($constant)),*)?])]);
        impl $crate::Formula<N, M> for Closure {
            #[inline(always)]
            fn apply<T: $crate::Number>(&self, [$($input),*]: [T; N]) -> [T; M] {
                let [$($($constant),*)?] = self.0;
                $($($setup)*)?
                [$($output),+]
            }
        }
        Closure($crate::formula!(@values $($values)?))
    }};
    (@values) => { [] };
    (@values $values:expr) => { $values };
}

/// Applies `formula` at each position of the inputs, broadcast together. They must have one dtype.
///
/// Results keep the inputs' order of memory, and reuse the memory of any input whose last handle this is.
#[inline]
pub fn map<F: Formula<N, M>, const N: usize, const M: usize>(formula: F, inputs: [Array; N]) -> [Array; M] {
    let mut outputs = [const { None }; M];
    run(&Written(formula), &mut inputs.map(Some), &mut outputs);
    outputs.map(|output| output.expect("every output is made"))
}

/// Like [`map`] on floating-point arrays, with each result summed over `axes`, which are kept with size one.
pub fn map_sum<F: Formula<N, M>, const N: usize, const M: usize>(
    formula: F,
    inputs: [Array; N],
    axes: &[usize],
) -> [Array; M] {
    let mut outputs = [const { None }; M];
    run_summed((&Written(formula), &Summed(formula)), &mut inputs.map(Some), axes, &mut outputs);
    outputs.map(|output| output.expect("every output is made"))
}

/// A map with one output. An input may be `None` if the formula does not read it.
///
/// If it `may_wait`, a large result is [`Pending`].
pub(crate) fn run_one(block: &dyn Compiled, inputs: &mut [Option<Array>], may_wait: bool) -> Array {
    if is_small(inputs) {
        return run_small(block, inputs);
    }
    let mut output = [None];
    run_any(block, inputs, may_wait, &mut output);
    output[0].take().expect("every output is made")
}

fn run(block: &dyn Compiled, inputs: &mut [Option<Array>], outputs: &mut [Option<Array>]) {
    match outputs {
        [output] => *output = Some(run_one(block, inputs, false)),
        _ => run_any(block, inputs, false, outputs),
    }
}

#[inline]
fn is_small(inputs: &[Option<Array>]) -> bool {
    let mut present = inputs.iter().flatten();
    let first = present.next().expect("a map has an input");
    is_small_spec(first.spec())
        && first.is_dense()
        && first.is_on_host()
        && inputs.len() < MAX_DENSE
        && present.all(|other| other.spec() == first.spec() && other.has_order_of(first) && other.is_on_host())
}

/// Whether a map over this runs on the calling thread with no set-up.
#[inline]
pub(crate) fn is_small_spec(spec: &Spec) -> bool {
    spec.dtype == DType::F32 && spec.size() <= SMALL
}

#[inline(never)]
fn run_any(formula: &dyn Compiled, inputs: &mut [Option<Array>], may_wait: bool, outputs: &mut [Option<Array>]) {
    let spec = common_spec(inputs);
    let layout = prepare(&spec, inputs);
    if may_wait && spec.dtype == DType::F32 && spec.size() > SMALL {
        outputs[0] = Pending::defer(formula, &spec, &layout.1, inputs);
    }
    if outputs[0].is_none() {
        fusion::run(formula, layout, inputs, None, outputs);
        convert(outputs, spec.dtype);
    }
}

fn common_spec(inputs: &[Option<Array>]) -> Spec {
    Spec::broadcast(&inputs.iter().flatten().map(Array::spec).collect::<SmallVec<[_; 8]>>()).or_raise()
}

fn convert(arrays: &mut [Option<Array>], dtype: DType) {
    arrays.iter_mut().flatten().filter(|array| array.dtype() != dtype).for_each(|array| *array = array.cast(dtype));
}

#[inline]
fn run_small(block: &dyn Block<f32>, inputs: &mut [Option<Array>]) -> Array {
    let reusable = inputs.iter_mut().find_map(|input| input.take_if(|input| input.is_reusable()));
    let fresh = || inputs.iter().flatten().next().expect("a map has an input").allocate_like(DType::F32);
    let (mut output, mut read) = (reusable.unwrap_or_else(fresh), [None; MAX_DENSE]);
    read.iter_mut().zip(&*inputs).for_each(|(read, input)| *read = input.as_ref().map(Array::elements));
    kernel::map_dense(block, &read[..inputs.len()], output.elements_mut());
    output
}

/// The order of memory for a result: that of an input which has an unusual one, since some kernel preferred it.
fn result_order(shape: &[usize], inputs: &[Option<Array>]) -> Shape {
    let unusual =
        inputs.iter().flatten().find(|input| input.is_dense() && !input.is_contiguous() && input.shape() == shape);
    unusual.map_or_else(|| (0..shape.len()).collect(), Array::order)
}

/// The spec and the order of memory that a map of `spec` is computed in.
///
/// It widens half-width inputs, transposes those that would otherwise be gathered one element at a time, and computes the
/// pending ones that cannot join the map.
fn prepare(spec: &Spec, inputs: &mut [Option<Array>]) -> (Spec, Shape) {
    let dtype = if spec.dtype.is_float() { spec.dtype.working() } else { spec.dtype };
    convert(inputs, dtype);
    let order = result_order(&spec.shape, inputs);
    for slot in inputs {
        *slot = slot.take().map(|input| match *input.shape() == *spec.shape {
            true if input.is_dense() && !input.has_order(&order) => input.in_order(&order),
            true => input,
            false => input.materialized(),
        });
    }
    (Spec::new(&spec.shape, dtype), order)
}

fn run_summed(
    (formula, accumulating): (&dyn Compiled, &dyn Accumulating),
    inputs: &mut [Option<Array>],
    axes: &[usize],
    outputs: &mut [Option<Array>],
) {
    let spec = common_spec(inputs);
    spec.expect_float().or_raise();
    let layout = prepare(&spec, inputs);
    fusion::run(formula, layout, inputs, Some((accumulating, axes)), outputs);
    convert(outputs, spec.dtype);
}
