//! Kernels on channels-last integers. Each is compiled for every instruction set, and all give the same bits.

mod convolution;
#[cfg(target_arch = "aarch64")]
mod neon;
mod passes;
mod pooling;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::Range;

pub use convolution::Convolution;
use nbla_cpu::buffer::Scratch;
use nbla_cpu::threads;
pub use passes::{Addend, Narrowing, Pass, Passes, Scaling, Width};
pub use pooling::max_pool;

/// How a kernel slides over the height and the width of an image.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub kernel: [usize; 2],
    pub strides: [usize; 2],
    pub padding: [usize; 2],
    pub dilation: [usize; 2],
}

impl Window {
    /// A window that takes a whole image of this size.
    pub fn whole(kernel: [usize; 2]) -> Self {
        Self { kernel, strides: [1; 2], padding: [0; 2], dilation: [1; 2] }
    }

    /// The distance that the taps cover along an axis.
    pub fn extent(&self, axis: usize) -> usize {
        (self.kernel[axis] - 1) * self.dilation[axis] + 1
    }

    /// The part of an axis of this `size` that is under the window at `position`, which must not be padding alone.
    #[inline(always)]
    pub fn covered(&self, axis: usize, position: usize, size: usize) -> Range<usize> {
        let (start, padding) = (position * self.strides[axis], self.padding[axis]);
        start.saturating_sub(padding)..(start + self.extent(axis) - padding).min(size)
    }
}

/// A window, with the `[channels, height, width]` of an image before and after it.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub window: Window,
    pub input: [usize; 3],
    pub output: [usize; 3],
}

/// How a product reads its operands: as 32-bit words, each of which holds the values that one lane sums.
#[derive(Clone, Copy, PartialEq)]
enum Packing {
    /// Four signed bytes.
    Signed,
    /// Four bytes, of which the input's have 128 added to make them unsigned.
    #[cfg(target_arch = "x86_64")]
    Offset,
    /// Two values of 16 bits.
    #[cfg(target_arch = "x86_64")]
    Pairs,
}

/// A register of 32-bit lanes.
///
/// Every method needs the processor to have the type's instructions, and any pointer to be good for a whole register.
trait Vector: Copy {
    const LANES: usize;
    const REGISTERS: usize;
    const PACKING: Packing;

    unsafe fn splat(word: i32) -> Self;

    /// Adds to each lane the products of the values in that lane of `x` and `weights`. It wraps, and never saturates.
    unsafe fn dot(self, x: Self, weights: Self) -> Self;

    #[inline(always)]
    unsafe fn load(source: *const i32) -> Self {
        // SAFETY: the caller vouches for the pointer, and any bits are a register.
        unsafe { source.cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    unsafe fn store(self, target: *mut i32) {
        // SAFETY: the caller vouches for the pointer.
        unsafe { target.cast::<Self>().write_unaligned(self) }
    }

    /// The entries of `table` at the bytes of `x`, read as unsigned.
    #[inline(always)]
    unsafe fn look_up(table: &[i8; 256], x: &[i8; 64]) -> [i8; 64] {
        x.map(|x| table[usize::from(x.cast_unsigned())])
    }
}

/// Code to compile once for each instruction set.
trait Kernel {
    type Output;

    /// The body, which must be `#[inline(always)]`.
    ///
    /// # Safety
    /// The processor must have the instructions of `V`.
    unsafe fn run<V: Vector>(self) -> Self::Output;
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Set),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Set),
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instructions(Set);

impl Instructions {
    /// Those within [`nbla_cpu::level`], from the slowest to the fastest.
    pub fn available() -> Vec<Self> {
        let sets = std::iter::once(Set::Portable);
        #[cfg(target_arch = "x86_64")]
        let sets = sets.chain(x86::Set::available().map(Set::X86));
        #[cfg(target_arch = "aarch64")]
        let sets = sets.chain(neon::Set::available().map(Set::Neon));
        sets.map(Self).collect()
    }

    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self(Set::Portable))
    }

    fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: `available` found these instructions.
        unsafe {
            match self.0 {
                Set::Portable => kernel.run::<portable::Portable>(),
                #[cfg(target_arch = "x86_64")]
                Set::X86(set) => set.run(kernel),
                #[cfg(target_arch = "aarch64")]
                Set::Neon(set) => set.run(kernel),
            }
        }
    }
}

/// Where a kernel may run.
pub struct Machine {
    pub instructions: Instructions,
    threads: usize,
    /// Kept from kernel to kernel, since threads would otherwise queue for the pool.
    scratch: Scratch<i32>,
}

impl Machine {
    pub fn new(instructions: Instructions, threads: usize) -> Self {
        Self { instructions, threads, scratch: Scratch::new(0) }
    }

    /// Cuts `target` into tasks of whole lines. `work` gets each with the number of its first line, and with scratch.
    fn share(&mut self, target: &mut [i8], job: Job, work: impl Fn(usize, &mut [i8], &mut [i32]) + Sync) {
        /// Less work than this does not pay for moving its data to another core.
        const TASK: usize = 16 << 10;
        let lines = target.len() / job.line;
        let tasks = (lines.saturating_mul(job.cost) / TASK).min(self.threads);
        if tasks > 1 {
            let each = lines.div_ceil(tasks);
            let run = |task, part: &mut [i8]| work(task * each, part, &mut Scratch::new(job.scratch));
            return threads::for_each_chunk(target, each * job.line, run);
        }
        if self.scratch.len() < job.scratch {
            self.scratch = Scratch::new(job.scratch);
        }
        work(0, target, &mut self.scratch);
    }
}

/// What a kernel's work is made of.
struct Job {
    /// The bytes of a line of output, and roughly the number of vector operations for it.
    line: usize,
    cost: usize,
    /// The words of scratch that a task needs.
    scratch: usize,
}
