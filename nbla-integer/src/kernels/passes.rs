//! Elementwise work, as a few passes over a piece that stays in the first-level cache.

use std::sync::Arc;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::{Instructions, Job, Kernel, Machine, Vector};
use crate::tensor::Tensor;

/// The elements that one turn of a loop takes.
const CHUNK: usize = 64;
/// The elements that go through all passes before the next ones do.
const PIECE: usize = 2048;

/// How a value's elements are stored. The number is the size in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    Byte = 1,
    Word = 4,
}

/// `clamp((x + rounding) >> shift, low, high)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Narrowing {
    pub rounding: i32,
    pub shift: u32,
    pub low: i32,
    pub high: i32,
}

impl Narrowing {
    pub const NONE: Self = Self { rounding: 0, shift: 0, low: i32::MIN, high: i32::MAX };

    #[inline(always)]
    fn apply(self, x: i32) -> i32 {
        x.wrapping_add(self.rounding).wrapping_shr(self.shift).max(self.low).min(self.high)
    }
}

/// Another value of the same shape, to add in.
#[derive(Clone, Debug)]
pub struct Addend {
    /// Its place among the inputs.
    pub input: usize,
    pub width: Width,
    /// One for each channel, or one for all.
    pub factors: Vec<i32>,
}

/// `after(before(x) factors[channel] + offsets[channel] + addend)`, in wrapping arithmetic.
#[derive(Clone, Debug)]
pub struct Scaling {
    /// It must be [`Narrowing::NONE`] for bytes.
    pub before: Narrowing,
    /// One for each channel, or one for all.
    pub factors: Vec<i32>,
    pub offsets: Vec<i32>,
    pub addend: Option<Addend>,
    pub after: Narrowing,
    pub output: Width,
}

#[derive(Clone, Debug)]
pub enum Pass {
    Scale(Scaling),
    /// From bytes, read as unsigned, to bytes.
    Table(Box<[i8; 256]>),
    /// From words, clamped to the table's length, to bytes.
    LongTable(Arc<Tensor>),
}

impl Pass {
    fn output(&self) -> Width {
        if let Self::Scale(scaling) = self { scaling.output } else { Width::Byte }
    }
}

/// Passes that are ready to run.
pub struct Passes {
    input: Width,
    passes: Vec<Pass>,
}

impl Passes {
    /// The words that hold the results between passes.
    pub const SCRATCH: usize = 2 * PIECE;
    /// There must be at least one.
    pub fn new(input: Width, mut passes: Vec<Pass>) -> Self {
        for pass in &mut passes {
            if let Pass::Scale(Scaling { factors, offsets, addend, .. }) = pass {
                let lists =
                    Vec::from_iter([factors, offsets].into_iter().chain(addend.as_mut().map(|own| &mut own.factors)));
                // A chunk can start at any channel, and finds its constants side by side.
                let length = lists.iter().map(|constants| constants.len()).fold(1, usize::max) + CHUNK;
                for constants in lists {
                    *constants = constants.iter().copied().cycle().take(length).collect();
                }
            }
        }
        Self { input, passes }
    }

    pub fn output(&self) -> Width {
        self.passes[self.passes.len() - 1].output()
    }

    /// Maps the whole of the first input.
    pub fn map(&self, machine: &mut Machine, inputs: &[&[i8]], target: &mut [i8]) {
        let (line, instructions) = (CHUNK * self.output() as usize, machine.instructions);
        let job = Job { line, cost: 8 * self.passes.len(), scratch: Self::SCRATCH };
        machine.share(target, job, |chunk, target, scratch| {
            let source = &inputs[0][chunk * CHUNK * self.input as usize..];
            self.run(instructions, source, inputs, chunk * CHUNK, target, scratch);
        });
    }

    /// Fills `target` from the start of `source`. Both begin at the element `first` of their values.
    pub fn run(
        &self,
        instructions: Instructions,
        source: &[i8],
        inputs: &[&[i8]],
        first: usize,
        target: &mut [i8],
        scratch: &mut [i32],
    ) {
        let (mut previous, mut next) = cast_slice_mut::<i32, i8>(scratch).split_at_mut(4 * PIECE);
        for (piece, target) in target.chunks_mut(PIECE * self.output() as usize).enumerate() {
            let (start, count, mut width) = (piece * PIECE, target.len() / self.output() as usize, self.input);
            for (number, pass) in self.passes.iter().enumerate() {
                let x = if number == 0 { &source[start * width as usize..] } else { &*previous };
                let y = if number + 1 == self.passes.len() { &mut *target } else { &mut *next };
                let (x, y) = (&x[..count * width as usize], &mut y[..count * pass.output() as usize]);
                match pass {
                    Pass::Table(table) => instructions.run(LookUp { table, x, y }),
                    Pass::LongTable(table) => look_up_words(&table.values, cast_slice(x), y),
                    Pass::Scale(scaling) => scale(instructions, scaling, width, first + start, x, inputs, y),
                }
                (previous, next, width) = (next, previous, pass.output());
            }
        }
    }
}

/// The last few elements, as a whole chunk.
#[inline(always)]
fn padded<T: Pod>(rest: &[T]) -> [T; CHUNK] {
    let mut chunk = [T::zeroed(); CHUNK];
    chunk[..rest.len()].copy_from_slice(rest);
    chunk
}

struct LookUp<'a> {
    table: &'a [i8; 256],
    x: &'a [i8],
    y: &'a mut [i8],
}

impl Kernel for LookUp<'_> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<V: Vector>(self) {
        let (table, (x, x_rest), (y, y_rest)) = (*self.table, self.x.as_chunks(), self.y.as_chunks_mut());
        for (x, y) in x.iter().zip(y) {
            // SAFETY: the caller vouches for the instructions.
            *y = unsafe { V::look_up(&table, x) };
        }
        for (x, y) in x_rest.iter().zip(y_rest) {
            *y = table[usize::from(x.cast_unsigned())];
        }
    }
}

fn look_up_words(table: &[i32], x: &[i32], y: &mut [i8]) {
    for (y, &x) in y.iter_mut().zip(x) {
        *y = table[(x.max(0) as usize).min(table.len() - 1)] as i8;
    }
}

/// `i8` or `i32`.
trait Element: Pod + Into<i32> {
    fn truncate(value: i32) -> Self;
}

impl Element for i8 {
    #[inline(always)]
    fn truncate(value: i32) -> Self {
        value as Self
    }
}

impl Element for i32 {
    #[inline(always)]
    fn truncate(value: i32) -> Self {
        value
    }
}

/// Chooses the loop for the widths at hand.
fn scale(
    instructions: Instructions,
    scaling: &Scaling,
    input: Width,
    first: usize,
    x: &[i8],
    inputs: &[&[i8]],
    y: &mut [i8],
) {
    macro_rules! with_type {
        ($width:expr, $name:ident => $body:expr) => {
            match $width {
                Width::Byte => {
                    type $name = i8;
                    $body
                }
                Width::Word => {
                    type $name = i32;
                    $body
                }
            }
        };
    }
    with_type!(input, X => with_type!(scaling.output, Y => {
        let (x, y) = (cast_slice::<_, X>(x), cast_slice_mut::<_, Y>(y));
        match scaling.addend {
            None => instructions.run(Scale::<_, _, _, false> { scaling, first, x, z: x, y }),
            Some(Addend { input, width, .. }) => with_type!(width, Z => {
                let z = cast_slice::<_, Z>(&inputs[input][first * width as usize..][..x.len() * width as usize]);
                instructions.run(Scale::<_, _, _, true> { scaling, first, x, z, y })
            }),
        }
    }))
}

struct Scale<'a, X, Z, Y, const ADDS: bool> {
    scaling: &'a Scaling,
    first: usize,
    x: &'a [X],
    z: &'a [Z],
    y: &'a mut [Y],
}

impl<X: Element, Z: Element, Y: Element, const ADDS: bool> Kernel for Scale<'_, X, Z, Y, ADDS> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<V: Vector>(self) {
        let Self { scaling: &Scaling { before, ref factors, ref offsets, ref addend, after, .. }, first, x, z, y } =
            self;
        let (factors, offsets) = (&factors[..], &offsets[..factors.len()]);
        let weights = &addend.as_ref().map_or(factors, |addend| &addend.factors)[..factors.len()];
        let (channels, constants) = (factors.len() - CHUNK, [factors, offsets, weights]);
        let (mut channel, advance) = (first % channels, CHUNK % channels);
        let ((x, x_rest), (z, z_rest), (y, y_rest)) = (x.as_chunks(), z.as_chunks(), y.as_chunks_mut());
        for ((x, z), y) in x.iter().zip(z).zip(y) {
            chunk::<_, _, _, ADDS>([before, after], constants, channel, x, z, y);
            channel += advance;
            channel -= if channel >= channels { channels } else { 0 };
        }
        if !y_rest.is_empty() {
            let (x, z, mut y) = (padded(x_rest), padded(z_rest), [Y::zeroed(); CHUNK]);
            chunk::<_, _, _, ADDS>([before, after], constants, channel, &x, &z, &mut y);
            y_rest.copy_from_slice(&y[..y_rest.len()]);
        }
    }
}

/// A loop of a fixed length, which the compiler turns into vectors.
#[inline(always)]
fn chunk<X: Element, Z: Element, Y: Element, const ADDS: bool>(
    [before, after]: [Narrowing; 2],
    [factors, offsets, weights]: [&[i32]; 3],
    channel: usize,
    x: &[X; CHUNK],
    z: &[Z; CHUNK],
    y: &mut [Y; CHUNK],
) {
    let own = channel..channel + CHUNK;
    let (factors, offsets, weights) = (&factors[own.clone()], &offsets[own.clone()], &weights[own]);
    for at in 0..CHUNK {
        let x = if size_of::<X>() == 1 { x[at].into() } else { before.apply(x[at].into()) };
        let addend = if ADDS { z[at].into().wrapping_mul(weights[at]) } else { 0 };
        y[at] = Y::truncate(after.apply(x.wrapping_mul(factors[at]).wrapping_add(offsets[at]).wrapping_add(addend)));
    }
}
