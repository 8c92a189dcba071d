//! Runs a chain of maps block by block, with any sums at its end.

use nbla_cpu::Lane;
use nbla_cpu::map::{self as kernel, Block, MAX_PERIOD, Slot};
use nbla_cpu::reduce::Reduction;
use nbla_cpu::strided::Placement;
use smallvec::SmallVec;

use super::reduce::reduce;
use crate::array::Strides;
use crate::backend::{Chain, Compiled, Value, map_then_sum};
use crate::dtype::with_real;
use crate::{Array, List, Shape, Spec, basic};

/// The least and the most elements of a run that is summed by itself: one vector, and what stays in the cache.
const RUNS: std::ops::RangeInclusive<usize> = 16..=1024;

/// How the last stage's outputs are added up.
#[derive(Clone, Copy)]
enum Sums<'a> {
    /// Over the slowest axes, into arrays of this spec.
    Periodic(&'a Spec),
    /// Over equal runs of memory, into a vector of this spec.
    Runs(&'a Spec),
    None,
}

pub fn map(chain: Chain) -> Vec<Option<Array>> {
    if !chain.spec.dtype.is_float() {
        return super::integers::map(&chain);
    }
    with_real!(chain.spec.dtype, T => run::<T>(chain, Sums::None, |formula| formula, None))
}

/// The terms are never stored if the axes are the slowest in memory, or include the fastest.
pub fn map_sum(chain: Chain, axes: &[usize]) -> Vec<Option<Array>> {
    let (spec, order, outputs) = (chain.spec.clone(), chain.order.clone(), chain.outputs());
    let kept = spec.with_shape(&basic::reduced_shape(&spec.shape, axes, true));
    let is_summed: List<bool> =
        order.iter().filter(|&&axis| spec.shape[axis] != 1).map(|axis| axes.contains(axis)).collect();
    let is_periodic = spec.size() > 0 && is_summed.is_sorted_by(|a, b| a >= b) && kept.size() <= MAX_PERIOD;
    if let Some(last) = chain.accumulating.filter(|_| is_periodic) {
        return with_real!(spec.dtype, T => run::<T>(chain, Sums::Periodic(&kept), |formula| formula, Some(last)));
    }
    let Some(len) = summed_run(&spec.shape, &order, axes) else { return map_then_sum(&super::Cpu, chain, axes) };
    let runs = spec.with_shape(&[spec.size() / len]);
    let mut values = with_real!(spec.dtype, T => run::<T>(chain, Sums::Runs(&runs), |formula| formula, None));
    outputs
        .into_iter()
        .for_each(|at| values[at] = values[at].as_ref().map(|runs| finish_runs(runs, &spec.shape, &order, axes)));
    values
}

/// The memory that each value is written to, if it is written at all.
fn allocate(chain: &mut Chain, sums: Sums) -> Vec<Option<Array>> {
    let (mut targets, last) = (vec![None; chain.values.len()], chain.stages.len() - 1);
    for stage in 0..=last {
        for number in chain.stages[stage].outputs.clone() {
            targets[number] = match (&chain.values[number], if stage == last { sums } else { Sums::None }) {
                (Value::Temporary, _) => None,
                (_, Sums::Periodic(spec)) => Some(Array::allocate_in_order(spec.clone(), &chain.order)),
                (_, Sums::Runs(spec)) => Some(Array::allocate(spec.clone())),
                _ => reuse(chain, stage, number)
                    .or_else(|| Some(Array::allocate_in_order(chain.spec.clone(), &chain.order))),
            };
        }
    }
    targets
}

/// Gives the value `number` the memory of an input that nothing reads after `stage`. Its readers then read that value.
fn reuse(chain: &mut Chain, stage: usize, number: usize) -> Option<Array> {
    let is_free = |(input, value): (usize, &Value)| {
        matches!(value, Value::Input(array) if array.is_reusable() && *array.spec() == chain.spec)
            && chain.stages[stage + 1..].iter().all(|later| !later.inputs.contains(&input))
    };
    let input = chain.values.iter().enumerate().position(is_free)?;
    let reads = chain.stages.iter_mut().flat_map(|stage| &mut stage.inputs);
    reads.filter(|read| **read == input).for_each(|read| *read = number);
    if let Value::Input(array) = std::mem::replace(&mut chain.values[input], Value::Temporary) {
        Some(array)
    } else {
        None
    }
}

/// `compiled` picks a formula's loop for `T`, and `last` stands in for that of the last stage.
fn run<T: Lane>(
    mut chain: Chain,
    sums: Sums,
    compiled: fn(&dyn Compiled) -> &dyn Block<T>,
    last: Option<&dyn Block<T>>,
) -> Vec<Option<Array>> {
    let (mut targets, outputs) = (allocate(&mut chain, sums), chain.outputs());
    let in_order = |value: &Value| match value {
        Value::Input(array) => {
            let strides = array.broadcast_strides(chain.order.len());
            chain.order.iter().map(|&axis| strides[axis]).collect()
        }
        _ => Strides::new(),
    };
    let strides: Vec<Strides> = chain.values.iter().map(in_order).collect();
    let mut slots = Vec::with_capacity(chain.values.len());
    for (number, (value, target)) in chain.values.iter().zip(&mut targets).enumerate() {
        slots.push(match (value, target, if outputs.contains(&number) { sums } else { Sums::None }) {
            (_, Some(target), Sums::Periodic(_)) => Slot::Sum(target.elements_mut()),
            (_, Some(target), Sums::Runs(_)) => Slot::Runs(target.elements_mut()),
            (_, Some(target), Sums::None) => Slot::Dense(target.elements_mut()),
            (Value::Input(x), ..) => {
                Slot::Read(x.memory(), Placement { offset: x.offset(), strides: &strides[number] })
            }
            _ => Slot::Temporary,
        });
    }
    let mut stages = SmallVec::<[_; 4]>::new();
    for (index, stage) in chain.stages.iter().enumerate() {
        let block = last.filter(|_| index + 1 == chain.stages.len()).unwrap_or(compiled(stage.formula));
        stages.push(kernel::Stage { block, inputs: &stage.inputs, outputs: &stage.outputs });
    }
    kernel::map(&chain.order.iter().map(|&axis| chain.spec.shape[axis]).collect::<Shape>(), &mut slots, &stages);
    targets
}

/// How many of the fastest axes are summed over or have size one.
fn fastest_summed(shape: &[usize], order: &[usize], axes: &[usize]) -> usize {
    order.iter().rev().take_while(|&axis| axes.contains(axis) || shape[*axis] == 1).count()
}

/// The length of runs of memory that divide the fastest summed axes evenly, if any is long enough for vectors.
fn summed_run(shape: &[usize], order: &[usize], axes: &[usize]) -> Option<usize> {
    let row: usize =
        order[order.len() - fastest_summed(shape, order, axes)..].iter().map(|&axis| shape[axis]).product();
    (*RUNS.start()..=row.min(*RUNS.end())).rev().find(|&run| row.is_multiple_of(run)).filter(|_| !shape.contains(&0))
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
