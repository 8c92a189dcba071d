//! Elementwise maps, and sums of them.

use nbla_cpu::map::{self as kernel, Block, MAX_DENSE, MAX_PERIOD, Summed, Written};

use nbla_cpu::Formula;
use smallvec::SmallVec;

use super::fusion::{Pending, Program, Sums};
use super::{Reduction, reduce, with_real};
use crate::engine::Mode;
use crate::{Array, DType, List, OrRaise, Shape, Spec, basic};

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

/// A formula compiled for every type that kernels compute in.
pub(crate) trait Compiled: Block<f32> + Block<f64> + Block<i128> {
    fn boxed(&self) -> Box<dyn Compiled>;
}

impl<B: Block<f32> + Block<f64> + Block<i128> + Copy + 'static> Compiled for B {
    fn boxed(&self) -> Box<dyn Compiled> {
        Box::new(*self)
    }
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
///
/// The terms are never stored if those axes are the slowest in memory, or include the fastest.
pub fn map_sum<F: Formula<N, M>, const N: usize, const M: usize>(
    formula: F,
    inputs: [Array; N],
    axes: &[usize],
) -> [Array; M] {
    let mut outputs = [const { None }; M];
    run_summed(&Written(formula), &Summed(formula), &mut inputs.map(Some), axes, &mut outputs);
    outputs.map(|output| output.expect("every output is made"))
}

/// A map with one output. An input may be `None` if the formula does not read it.
pub(crate) fn run_one(block: &dyn Compiled, inputs: &mut [Option<Array>]) -> Array {
    if is_small(inputs) {
        return run_small(block, inputs);
    }
    let mut output = [None];
    run_any(block, inputs, &mut output);
    output[0].take().expect("every output is made")
}

fn run(block: &dyn Compiled, inputs: &mut [Option<Array>], outputs: &mut [Option<Array>]) {
    match outputs {
        [output] => *output = Some(run_one(block, inputs)),
        _ => run_any(block, inputs, outputs),
    }
}

#[inline]
fn is_small(inputs: &[Option<Array>]) -> bool {
    let mut present = inputs.iter().flatten();
    let first = present.next().expect("a map has an input");
    is_small_spec(first.spec())
        && first.is_dense()
        && inputs.len() < MAX_DENSE
        && present.all(|other| other.spec() == first.spec() && other.has_order_of(first))
}

/// Whether a map over this runs on the calling thread with no set-up.
#[inline]
pub(crate) fn is_small_spec(spec: &Spec) -> bool {
    spec.dtype == DType::F32 && spec.size() <= SMALL
}

#[inline(never)]
fn run_any(block: &dyn Compiled, inputs: &mut [Option<Array>], outputs: &mut [Option<Array>]) {
    let spec = common_spec(inputs);
    match spec.dtype {
        DType::F32 | DType::F64 => run_strided(block, spec, inputs, outputs),
        DType::F16 | DType::BF16 => {
            convert(inputs, DType::F32);
            run(block, inputs, outputs);
            convert(outputs, spec.dtype);
        }
        _ => super::whole::map(block, &spec, inputs, outputs),
    }
}

fn common_spec(inputs: &[Option<Array>]) -> Spec {
    Spec::broadcast(&inputs.iter().flatten().map(Array::spec).collect::<SmallVec<[_; 8]>>()).or_raise()
}

fn convert(arrays: &mut [Option<Array>], dtype: DType) {
    arrays.iter_mut().flatten().for_each(|array| *array = array.cast(dtype));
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

/// Transposes the inputs that a map in `order` would otherwise gather one element at a time, and computes the pending
/// ones that cannot join it.
fn align(inputs: &mut [Option<Array>], shape: &[usize], order: &[usize]) {
    for slot in inputs {
        *slot = slot.take().map(|input| match input.shape() == shape {
            true if input.is_dense() && !input.has_order(order) => input.in_order(order),
            true => input,
            false => input.settled(),
        });
    }
}

fn run_strided(block: &dyn Compiled, spec: Spec, inputs: &mut [Option<Array>], outputs: &mut [Option<Array>]) {
    let order = result_order(&spec.shape, inputs);
    align(inputs, &spec.shape, &order);
    if let [output] = outputs
        && spec.dtype == DType::F32
        && spec.size() > SMALL
        && Mode::current().fusing
    {
        *output = Pending::defer(block, &spec, &order, inputs);
        if output.is_some() {
            return;
        }
    }
    launch(block, spec, order, inputs, None, outputs);
}

fn launch(
    block: &dyn Compiled,
    spec: Spec,
    order: Shape,
    inputs: &mut [Option<Array>],
    sums: Option<Sums>,
    outputs: &mut [Option<Array>],
) {
    let (dtype, mut program) = (spec.dtype, Program::new(spec, order));
    program.finish_with(block, inputs, outputs.len(), sums);
    with_real!(dtype, T => program.run::<T>(|block| block, outputs));
}

fn run_summed(
    written: &dyn Compiled,
    summed: &dyn Compiled,
    inputs: &mut [Option<Array>],
    axes: &[usize],
    outputs: &mut [Option<Array>],
) {
    let spec = common_spec(inputs);
    spec.expect_float().or_raise();
    let dtype = spec.dtype.working();
    convert(inputs, dtype);
    let order = result_order(&spec.shape, inputs);
    let kept = basic::reduced_shape(&spec.shape, axes, true);
    let is_summed: List<bool> =
        order.iter().filter(|&&axis| spec.shape[axis] != 1).map(|axis| axes.contains(axis)).collect();
    if spec.size() > 0 && is_summed.is_sorted_by(|a, b| a >= b) && kept.iter().product::<usize>() <= MAX_PERIOD {
        align(inputs, &spec.shape, &order);
        launch(
            summed,
            Spec::new(&spec.shape, dtype),
            order,
            inputs,
            Some(Sums::Periodic(Spec::new(&kept, dtype))),
            outputs,
        );
    } else if let Some(run) = summed_run(&spec.shape, &order, axes) {
        align(inputs, &spec.shape, &order);
        launch(
            written,
            Spec::new(&spec.shape, dtype),
            order.clone(),
            inputs,
            Some(Sums::Runs(spec.size() / run)),
            outputs,
        );
        outputs.iter_mut().flatten().for_each(|output| *output = finish_runs(output, &spec.shape, &order, axes));
    } else {
        run(written, inputs, outputs);
        outputs.iter_mut().flatten().for_each(|output| *output = reduce(Reduction::Sum, output, axes));
    }
    convert(outputs, spec.dtype);
}

/// How many of the fastest axes are summed over or have size one.
fn fastest_summed(shape: &[usize], order: &[usize], axes: &[usize]) -> usize {
    order.iter().rev().take_while(|&axis| axes.contains(axis) || shape[*axis] == 1).count()
}

/// The length of runs of memory that divide the fastest summed axes evenly, if any is long enough for vectors.
fn summed_run(shape: &[usize], order: &[usize], axes: &[usize]) -> Option<usize> {
    let row: usize =
        order[order.len() - fastest_summed(shape, order, axes)..].iter().map(|&axis| shape[axis]).product();
    (16..=row.min(1024)).rev().find(|&run| row.is_multiple_of(run)).filter(|_| !shape.contains(&0))
}

/// Adds the sums of runs up into sums over `axes`.
fn finish_runs(runs: &Array, shape: &[usize], order: &[usize], axes: &[usize]) -> Array {
    // The first of the fastest summed axes takes all the runs of a row, and the others have size one.
    let first = order.len() - fastest_summed(shape, order, axes);
    let mut sizes: Shape =
        order.iter().enumerate().map(|(place, &axis)| if place < first { shape[axis] } else { 1 }).collect();
    sizes[first] = runs.size() / sizes.iter().product::<usize>();
    let summed: Shape = (0..=first).filter(|&place| place == first || axes.contains(&order[place])).collect();

    reduce(Reduction::Sum, &runs.reshape(&sizes), &summed).permute(basic::inverse_order(order))
}
