//! Elementwise maps: chains of formulas, run block by block so that intermediate values stay in the cache.

mod block;

pub use block::{Block, MAX_DENSE, Summed, Written, map_dense};
use smallvec::SmallVec;

use crate::buffer::Scratch;
use crate::reduce::{Reduction, reduce};
use crate::strided::{self, Axes, Axis, Placement, TASK_ELEMENTS};
use crate::threads::{self, Shared};
use crate::vector::{Kernel, Lane, MAX_LANES, Vector};

/// The usual number of elements in a block.
const BLOCK: usize = 512;
/// The number of tasks that a large map is cut into, unless they would be too long.
const TASKS: usize = 32;
/// The most blocks in a task, since a sum adds one term from each in a row, and more would lose precision.
const MAX_TERMS: usize = 128;
/// The longest period of a repeating input or a sum.
pub const MAX_PERIOD: usize = 1 << 13;

/// An array that stages read or write. Positions are numbered in the row-major order of the map's shape.
pub enum Slot<'a, T> {
    /// An input with any strides, zero among them.
    Read(&'a [T], Placement<'a>),
    /// One element per position. A stage may read it before another overwrites it.
    Dense(&'a mut [T]),
    /// Values that only later stages need.
    Temporary,
    /// The output of a [`Summed`] stage: element `i` becomes the sum over the positions `i`, `i + len`, and so on.
    /// All sums of a map have the same length, which is at most [`MAX_PERIOD`].
    Sum(&'a mut [T]),
    /// A temporary whose positions are cut into as many equal runs as this has elements, each of which gets its run's
    /// sum. All such slots of a map have the same length, and a run is at most [`MAX_PERIOD`] long.
    Runs(&'a mut [T]),
}

/// One formula, and the numbers of the slots that it reads and writes.
pub struct Stage<'a, T> {
    /// The compiled formula.
    pub block: &'a dyn Block<T>,
    /// Its inputs.
    pub inputs: &'a [usize],
    /// Its outputs.
    pub outputs: &'a [usize],
}

/// How a block finds a slot's elements.
enum Access<T> {
    InPlace(Shared<T>),
    /// Gathered into the slot's scratch: for every block, or once if every block would get the same.
    Gathered {
        /// The data, and the place in it of the first position.
        start: (Shared<T>, usize),
        axes: Axes<1>,
        once: bool,
    },
    Temporary,
    Sum,
    /// The sums, and the length of a run.
    Runs(Shared<T>, usize),
}

/// Runs the stages in order at every position of `shape`.
pub fn map<T: Lane>(shape: &[usize], slots: &mut [Slot<T>], stages: &[Stage<T>]) {
    let len = shape.iter().product::<usize>();
    let sums: SmallVec<[usize; 2]> = (0..slots.len()).filter(|&i| matches!(slots[i], Slot::Sum(_))).collect();
    let sum_len = slots.iter().find_map(|slot| if let Slot::Sum(sum) = slot { Some(sum.len()) } else { None });
    for stage in stages {
        assert_eq!((stage.inputs.len(), stage.outputs.len()), stage.block.arity());
        assert!(stage.outputs.iter().all(|&slot| !matches!(slots[slot], Slot::Read(..))), "a stage writes an input");
    }
    let run =
        slots.iter().find_map(|slot| if let Slot::Runs(sums) = slot { len.checked_div(sums.len()) } else { None });
    let mut period = sum_len.or(run).unwrap_or(1).max(1);
    let accesses: SmallVec<[_; 8]> = slots.iter_mut().map(|slot| access(slot, shape, len, &mut period)).collect();

    // Blocks are whole periods, and whole vectors where that keeps them small.
    let unit = least_common_multiple(period, MAX_LANES);
    let unit = if unit <= 4 * BLOCK { unit } else { period };
    let block = (unit * (BLOCK / unit).max(1)).min(len.next_multiple_of(period)).max(1);
    let pitch = block.next_multiple_of(MAX_LANES);
    let least = TASK_ELEMENTS.div_ceil(block);
    let blocks_per_task = (len / TASKS / block).clamp(least, MAX_TERMS.max(least));
    let task_len = block * blocks_per_task;
    let (tasks, sum_len) = (len.div_ceil(task_len), sum_len.unwrap_or(0));
    let mut partial = Scratch::<T>::new(sums.len() * tasks * sum_len);
    let partial_start = Shared::new(&mut partial);

    let prepare = || {
        let mut scratch = Scratch::<T>::new(accesses.len() * pitch);
        for (access, room) in accesses.iter().zip(scratch.chunks_exact_mut(pitch)) {
            if let Access::Gathered { start, axes, once: true } = access {
                // SAFETY: `access` checked the placement, and the positions exist.
                unsafe { gather(start.0.at(start.1), axes, 0, &mut room[..block.min(len)]) };
            }
        }
        scratch
    };
    threads::for_each_with(tasks, prepare, |scratch, task| {
        sums.iter().for_each(|&slot| scratch[slot * pitch..][..block].fill(T::zeroed()));
        let rooms = scratch.as_mut_ptr();
        let end = len.min((task + 1) * task_len);
        let mut addresses = SmallVec::<[*mut T; 16]>::from_elem(rooms, accesses.len());
        for first in (task * task_len..end).step_by(block) {
            let count = block.min(end - first);
            // SAFETY: each slot has `count` elements at its address, in its own room or at positions that belong to
            // this task. Only slots that were borrowed mutably, and scratch, are written.
            unsafe {
                for (slot, (access, address)) in accesses.iter().zip(&mut addresses).enumerate() {
                    *address =
                        if let Access::InPlace(start) = access { start.at(first) } else { rooms.add(slot * pitch) };
                    if let Access::Gathered { start, axes, once: false } = access {
                        gather(start.0.at(start.1), axes, first, std::slice::from_raw_parts_mut(*address, count));
                    }
                }
                for stage in stages {
                    stage.block.run(&addresses, stage.inputs, stage.outputs, count);
                }
                for (access, &address) in accesses.iter().zip(&addresses) {
                    if let Access::Runs(sums, run) = access {
                        let sums = sums.part(first / run, count / run);
                        T::dispatch(RunSums { terms: std::slice::from_raw_parts(address, count), sums });
                    }
                }
            }
        }
        for (index, &slot) in sums.iter().enumerate() {
            // SAFETY: this part of `partial` belongs to this task.
            let sum = unsafe { partial_start.part((index * tasks + task) * sum_len, sum_len) };
            reduce(Reduction::Sum, &scratch[slot * pitch..][..block], [1, block / sum_len, sum_len], sum);
        }
    });
    for (index, &slot) in sums.iter().enumerate() {
        if let Slot::Sum(sum) = &mut slots[slot] {
            reduce(Reduction::Sum, &partial[index * tasks * sum_len..][..tasks * sum_len], [1, tasks, sum_len], sum);
        }
    }
}

/// Checks a slot and says how to reach it. `period` grows to a multiple of a repeating input's, within the limit.
fn access<T>(slot: &mut Slot<T>, shape: &[usize], len: usize, period: &mut usize) -> Access<T> {
    match slot {
        Slot::Temporary => Access::Temporary,
        Slot::Sum(sum) => {
            assert!(sum.len() <= MAX_PERIOD && period.is_multiple_of(sum.len()) && len.is_multiple_of(sum.len()));
            Access::Sum
        }
        Slot::Runs(sums) => {
            let run = len / sums.len();
            assert!(run * sums.len() == len && run <= MAX_PERIOD && period.is_multiple_of(run));
            Access::Runs(Shared::new(sums), run)
        }
        Slot::Dense(data) => Access::InPlace(Shared::new(&mut data[..len])),
        Slot::Read(data, placement) => {
            placement.check(shape, data.len());
            let start = (Shared::read_only(data), placement.offset);
            let axes = shape.iter().zip(placement.strides).map(|(&size, &stride)| Axis { size, strides: [stride] });
            let axes = strided::coalesce(axes);
            if let [Axis { strides: [1], .. }] = axes[..] {
                return Access::InPlace(start.0.from(start.1.min(data.len())));
            }
            let own = axes[1..].iter().map(|axis| axis.size).product::<usize>().max(1);
            let common = least_common_multiple(*period, own);
            let once = axes[0].strides == [0] && common <= MAX_PERIOD;
            if once {
                *period = common;
            }
            Access::Gathered { start, axes, once }
        }
    }
}

struct RunSums<'a, T> {
    terms: &'a [T],
    sums: &'a mut [T],
}

impl<T: Lane> Kernel<T> for RunSums<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Lane = T>>(self, zero: V) {
        for (run, sum) in self.terms.chunks_exact(self.terms.len() / self.sums.len()).zip(self.sums) {
            *sum = Reduction::Sum.of(zero, run).first();
        }
    }
}

fn least_common_multiple(a: usize, b: usize) -> usize {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}

/// Fills `target` with the elements from position `first` on, which must all be readable.
unsafe fn gather<T: Lane>(start: *const T, axes: &[Axis<1>], first: usize, target: &mut [T]) {
    let inner = axes[axes.len() - 1];
    let (mut done, mut along) = (0, first % inner.size);
    while done < target.len() {
        let size = (inner.size - along).min(target.len() - done);
        let [offset] = strided::offsets(axes, first + done);
        let run = Axis { size, strides: [inner.strides[0], 1] };
        // SAFETY: the run is within the positions asked for, and within `target`.
        unsafe { strided::copy_run(start.offset(offset), target.as_mut_ptr().add(done), run) };
        (done, along) = (done + size, 0);
    }
}
