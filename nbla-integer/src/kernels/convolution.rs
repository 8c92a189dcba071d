//! Convolution of bytes, which also serves `dense` and sums over images.
//!
//! A band of the input is copied with its padding into the form that the instructions multiply. A register tile then
//! computes `sums[pixel] += band[pixels[pixel] + steps[step]] · weights[step]`, a word at a time, with output channels
//! along its vectors. The passes that follow the convolution take the band's sums while they are in the cache.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use nbla_cpu::buffer::Scratch;

use super::{Geometry, Instructions, Job, Kernel, Machine, Packing, Passes, Vector};

/// The sums that a band aims for, and the pixels that it needs to pay for reading the weights.
const BAND_SUMS: usize = 6144;
const BAND_PIXELS: usize = 48;
/// A band has fewer lines where they would read more than this.
const BAND_INPUT: usize = 1 << 20;
/// The most elements of a band, which keeps offsets within 32 bits.
const MAX_BAND: usize = 1 << 28;
/// The most pixels in a tile.
const MAX_ROWS: usize = 8;

/// Some output channels, as many as a tile is wide.
struct Block {
    /// The offset in bytes of each word that a pixel reads.
    steps: Vec<u32>,
    /// For each channel its bias, and then for each step and channel a word of weights.
    weights: Scratch<i32>,
}

pub struct Convolution {
    instructions: Instructions,
    geometry: Geometry,
    packing: Packing,
    /// The vectors across a tile, and the channels in them.
    vectors: usize,
    columns: usize,
    blocks: Vec<Block>,
    /// The elements in a padded row of the input.
    pitch: usize,
    /// What the padding holds: one value for all channels, or else a whole row.
    fill: Vec<i8>,
    /// The most lines of output that a band has, and the most rows of input.
    band_lines: usize,
    band_rows: usize,
}

struct Describe;

impl Kernel for Describe {
    type Output = (usize, usize, Packing);

    #[inline(always)]
    unsafe fn run<V: Vector>(self) -> Self::Output {
        (V::LANES, V::REGISTERS, V::PACKING)
    }
}

impl Packing {
    /// The bytes of a value, and what is added to each value of the input.
    fn form(self) -> (usize, i32) {
        match self {
            Self::Signed => (1, 0),
            #[cfg(target_arch = "x86_64")]
            Self::Offset => (1, 128),
            #[cfg(target_arch = "x86_64")]
            Self::Pairs => (2, 0),
        }
    }
}

impl Convolution {
    /// Packs `weights`, which are `[outputs, channels / groups, height, width]` within ±127. The padding holds
    /// `fill`, which has one value or one for each channel.
    ///
    /// There is no kernel for an image so wide that a band of it would be too large.
    pub fn new(
        instructions: Instructions,
        geometry: Geometry,
        groups: usize,
        weights: &[i32],
        bias: Option<&[i32]>,
        fill: &[i32],
    ) -> Option<Self> {
        let Geometry { window, input: [channels, _, width], output: [outputs, lines, pixels] } = geometry;
        let pitch = (width + 2 * window.padding[1]).checked_mul(channels)?;
        let input_of_line = pitch.saturating_mul(window.strides[0].max(window.extent(0) / lines));
        let band_lines = ((BAND_SUMS / outputs).max(BAND_PIXELS) / pixels).min(BAND_INPUT / input_of_line).max(1);
        // Each image that a band touches needs a whole window for its first line.
        let images = (band_lines.div_ceil(lines) + 1).min(band_lines);
        let band_rows = band_lines * window.strides[0] + images * window.extent(0);
        band_rows.checked_mul(pitch).filter(|&size| size <= MAX_BAND)?;

        let (lanes, registers, packing) = instructions.run(Describe);
        // A tile that is wider than a group multiplies the other groups' channels by zero.
        let wasted = |vectors: usize| outputs.next_multiple_of(vectors * lanes) - outputs;
        let fits = |&vectors: &usize| {
            let is_within_group = groups == 1 || (outputs / groups).is_multiple_of(vectors * lanes);
            vectors <= registers / 8 && is_within_group && wasted(vectors) < lanes.max(outputs / 8)
        };
        let vectors = [4, 2].into_iter().find(fits).unwrap_or(1);
        let columns = vectors * lanes;
        let length = if fill.iter().all(|&own| own == fill[0]) { 1 } else { pitch };
        let (fill, blocks) = (fill.iter().cycle().take(length).map(|&own| own as i8).collect(), vec![]);
        let mut this =
            Self { instructions, geometry, packing, vectors, columns, blocks, pitch, fill, band_lines, band_rows };
        this.blocks = (0..outputs).step_by(columns).map(|first| this.pack(first, groups, weights, bias)).collect();
        Some(this)
    }

    fn pack(&self, first: usize, groups: usize, weights: &[i32], bias: Option<&[i32]>) -> Block {
        let Geometry { window, input: [channels, ..], output: [outputs, ..] } = self.geometry;
        let ((size, offset), own) = (self.packing.form(), first..outputs.min(first + self.columns));
        let (reads, taps) = (channels / groups, window.kernel[0] * window.kernel[1]);
        let first_read = |output: usize| output / (outputs / groups) * reads;
        let read = first_read(own.start)..first_read(own.end - 1) + reads;

        // Neighbours in memory share a word, even if they are of different taps.
        let (mut steps, mut places) = (Vec::<u32>::new(), Vec::new());
        for (row, column) in (0..taps).map(|tap| (tap / window.kernel[1], tap % window.kernel[1])) {
            let tap = row * window.dilation[0] * self.pitch + column * window.dilation[1] * channels;
            for byte in read.clone().map(|channel| ((tap + channel) * size) as u32) {
                if steps.last().is_none_or(|step| byte >= step + 4) {
                    steps.push(byte);
                }
                places.push(4 * steps.len() * self.columns + (byte - steps[steps.len() - 1]) as usize);
            }
        }
        let mut packed = Scratch::<i32>::zeros((1 + steps.len()) * self.columns);
        for (column, output) in own.enumerate() {
            let weights = &weights[output * reads * taps..][..reads * taps];
            let excess = weights.iter().fold(0i32, |sum, weight| sum.wrapping_add(weight * offset));
            packed[column] = bias.map_or(0, |bias| bias[output]).wrapping_sub(excess);
            let bytes = &mut cast_slice_mut::<i32, u8>(&mut packed)[4 * column..];
            for (channel, weights) in (first_read(output) - read.start..).zip(weights.chunks(taps)) {
                for (tap, &weight) in weights.iter().enumerate() {
                    let place = places[tap * read.len() + channel];
                    match size {
                        1 => bytes[place] = weight as u8,
                        _ => bytes[place..place + 2].copy_from_slice(&(weight as i16).to_ne_bytes()),
                    }
                }
            }
        }
        Block { steps, weights: packed }
    }

    /// Convolves the images of the first input, and puts the sums through `passes` into `target`.
    pub fn run(&self, machine: &mut Machine, inputs: &[&[i8]], passes: &Passes, target: &mut [i8]) {
        let [outputs, _, width] = self.geometry.output;
        let line = width * outputs * passes.output() as usize;
        let steps: usize = self.blocks.iter().map(|block| block.steps.len() + 8).sum();
        // A word may hang over the end of the band, a tile over the last pixel, and its vectors over the channels.
        let band = (self.band_rows * self.pitch * self.packing.form().0).div_ceil(4) + 1;
        let pixels = self.band_lines * width + MAX_ROWS;
        let sums = (pixels * outputs + self.columns).next_multiple_of(16);
        let job = Job {
            line,
            cost: width.saturating_mul(steps * self.vectors),
            scratch: Passes::SCRATCH + sums + band + pixels,
        };
        machine.share(target, job, |first, target, scratch| {
            let lines = target.len() / line;
            let band_lines = lines.div_ceil(lines.div_ceil(self.band_lines));
            let (between, rest) = scratch.split_at_mut(Passes::SCRATCH);
            let (sums, rest) = rest.split_at_mut(sums);
            let (band, pixels) = rest.split_at_mut(band);
            for (first, target) in (first..).step_by(band_lines).zip(target.chunks_mut(band_lines * line)) {
                let pixels = &mut cast_slice_mut(pixels)[..target.len() / line * width + MAX_ROWS];
                self.instructions.run(Prepare { convolution: self, x: inputs[0], first, band, pixels });
                // What a block writes beyond a pixel's channels is then written over by the first block.
                for (number, block) in self.blocks.iter().enumerate().rev() {
                    let sums = &mut sums[number * self.columns..];
                    self.instructions.run(Multiply { convolution: self, block, band, pixels, sums });
                }
                passes.run(self.instructions, cast_slice(sums), inputs, first * width * outputs, target, between);
            }
        });
    }
}

/// Fills a band, and the offset in it of each pixel's window, for the lines from `first` on.
struct Prepare<'a> {
    convolution: &'a Convolution,
    x: &'a [i8],
    first: usize,
    band: &'a mut [i32],
    /// The last [`MAX_ROWS`] only fill up a tile.
    pixels: &'a mut [u32],
}

impl Kernel for Prepare<'_> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<V: Vector>(self) {
        match V::PACKING.form() {
            (1, offset) => self.copy(|x| x.wrapping_add(offset as i8)),
            _ => self.copy(i16::from),
        }
    }
}

impl Prepare<'_> {
    #[inline(always)]
    fn copy<T: Pod>(self, convert: impl Fn(i8) -> T) {
        let &Convolution { geometry, pitch, ref fill, .. } = self.convolution;
        let Geometry { window, input: [channels, height, width], output: [_, lines, pixels] } = geometry;
        let (band, margin, inside) =
            (cast_slice_mut::<_, T>(self.band), window.padding[1] * channels, width * channels);
        let (mut offsets, filler) = self.pixels.split_at_mut(self.pixels.len() - MAX_ROWS);
        filler.fill(0);
        let (mut image, mut line, mut filled) = (self.first / lines, self.first % lines, 0);
        while !offsets.is_empty() {
            let count = (lines - line).min(offsets.len() / pixels);
            let rows = (count - 1) * window.strides[0] + window.extent(0);
            let (part, top) = (&mut band[filled..][..rows * pitch], line * window.strides[0]);
            let x = &self.x[image * height * inside..][..height * inside];
            if window.padding == [0, 0] {
                convert_all(&x[top * inside..], part, &convert);
            } else {
                match fill[..] {
                    [value] => part.fill(convert(value)),
                    _ => part.chunks_mut(pitch).for_each(|row| convert_all(fill, row, &convert)),
                }
                for row in top.max(window.padding[0])..(top + rows).min(height + window.padding[0]) {
                    let source = &x[(row - window.padding[0]) * inside..][..inside];
                    convert_all(source, &mut part[(row - top) * pitch + margin..], &convert);
                }
            }
            let (own, rest) = offsets.split_at_mut(count * pixels);
            let step = (window.strides[1] * channels * size_of::<T>()) as u32;
            for (line, own) in own.chunks_exact_mut(pixels).enumerate() {
                let start = ((filled + line * window.strides[0] * pitch) * size_of::<T>()) as u32;
                for (pixel, offset) in own.iter_mut().enumerate() {
                    *offset = start.wrapping_add(step.wrapping_mul(pixel as u32));
                }
            }
            (offsets, image, line, filled) = (rest, image + 1, 0, filled + rows * pitch);
        }
    }
}

#[inline(always)]
fn convert_all<T>(source: &[i8], target: &mut [T], convert: impl Fn(i8) -> T) {
    for (target, &x) in target.iter_mut().zip(source) {
        *target = convert(x);
    }
}

/// Computes one block's channels of each pixel of a band that was just prepared.
struct Multiply<'a> {
    convolution: &'a Convolution,
    block: &'a Block,
    band: &'a [i32],
    pixels: &'a [u32],
    sums: &'a mut [i32],
}

impl Kernel for Multiply<'_> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<V: Vector>(self) {
        // SAFETY: the caller vouches for the instructions.
        unsafe {
            match (self.convolution.vectors, V::REGISTERS) {
                (4, 32) => self.tiles::<V, 6, 4>(),
                (2, 32) => self.tiles::<V, 8, 2>(),
                (2, _) => self.tiles::<V, 6, 2>(),
                _ => self.tiles::<V, 8, 1>(),
            }
        }
    }
}

impl Multiply<'_> {
    /// # Safety
    /// The processor must have the instructions of `V`.
    #[inline(always)]
    unsafe fn tiles<V: Vector, const ROWS: usize, const VECTORS: usize>(self) {
        let Self { convolution, block, band, pixels, sums } = self;
        let (outputs, count) = (convolution.geometry.output[0], pixels.len() - MAX_ROWS);
        // Pixels and steps both ascend, so the last of each reach furthest.
        let reach = pixels[count - 1] as usize + block.steps[block.steps.len() - 1] as usize + 4;
        assert!(reach <= 4 * band.len() && block.weights.len() == (1 + block.steps.len()) * VECTORS * V::LANES);
        let tiled = if count % ROWS <= 2 { count - count % ROWS } else { count };
        for first in (0..tiled).step_by(ROWS) {
            // SAFETY: the caller vouches for the instructions, and the reads were checked above.
            unsafe { tile::<V, ROWS, VECTORS>(block, band, &pixels[first..], &mut sums[first * outputs..], outputs) }
        }
        for first in tiled..count {
            // SAFETY: as above.
            unsafe { tile::<V, 1, VECTORS>(block, band, &pixels[first..], &mut sums[first * outputs..], outputs) }
        }
    }
}

/// # Safety
/// The processor must have the instructions of `V`. The block must be `VECTORS` wide, and its steps from each of the
/// first `ROWS` pixels must be within the band.
#[inline(always)]
unsafe fn tile<V: Vector, const ROWS: usize, const VECTORS: usize>(
    block: &Block,
    band: &[i32],
    pixels: &[u32],
    sums: &mut [i32],
    outputs: usize,
) {
    let (pixels, sums) = (&pixels[..ROWS], sums[..(ROWS - 1) * outputs + VECTORS * V::LANES].as_mut_ptr());
    let windows: [_; ROWS] = std::array::from_fn(|row| band.as_ptr().wrapping_byte_add(pixels[row] as usize));
    let mut weights = block.weights.as_ptr();
    // SAFETY: the caller vouches for the reads, and the writes are within the slice taken above.
    unsafe {
        let mut tile = [load::<V, VECTORS>(weights); ROWS];
        for &step in &block.steps {
            weights = weights.add(VECTORS * V::LANES);
            let weights = load::<V, VECTORS>(weights);
            for row in 0..ROWS {
                let x = V::splat(windows[row].byte_add(step as usize).read_unaligned());
                for vector in 0..VECTORS {
                    tile[row][vector] = tile[row][vector].dot(x, weights[vector]);
                }
            }
        }
        for (row, vectors) in tile.into_iter().enumerate() {
            for (number, vector) in vectors.into_iter().enumerate() {
                vector.store(sums.add(row * outputs + number * V::LANES));
            }
        }
    }
}

/// # Safety
/// That many registers must be readable at `source`.
#[inline(always)]
unsafe fn load<V: Vector, const VECTORS: usize>(source: *const i32) -> [V; VECTORS] {
    // SAFETY: the caller vouches for the pointer.
    std::array::from_fn(|vector| unsafe { V::load(source.add(vector * V::LANES)) })
}
