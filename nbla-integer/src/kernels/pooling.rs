//! Max pooling of bytes: first down the rows of a window, which are long, and then across its columns.

use super::{Geometry, Job, Kernel, Machine, Vector};

/// The channels that are taken at once across columns.
const CHUNK: usize = 16;

pub fn max_pool(machine: &mut Machine, geometry: &Geometry, x: &[i8], y: &mut [i8]) {
    let ([channels, _, width], [rows, columns]) = (geometry.input, geometry.window.kernel);
    let (line, instructions) = (channels * geometry.output[2], machine.instructions);
    let cost = (rows * width * channels / 64).saturating_add(columns * line / CHUNK);
    let scratch = (width * channels + line + 2 * CHUNK).div_ceil(4);
    machine.share(y, Job { line, cost, scratch }, |first, y, scratch| {
        let (maxima, result) = bytemuck::cast_slice_mut(scratch).split_at_mut(width * channels + CHUNK);
        instructions.run(Lines { geometry, first, x, maxima, result, y });
    });
}

struct Lines<'a> {
    geometry: &'a Geometry,
    first: usize,
    x: &'a [i8],
    /// These two have room for a chunk that hangs over their end.
    maxima: &'a mut [i8],
    result: &'a mut [i8],
    y: &'a mut [i8],
}

#[inline(always)]
fn raise(maxima: &mut [i8], x: &[i8]) {
    for (maximum, &x) in maxima.iter_mut().zip(x) {
        *maximum = x.max(*maximum);
    }
}

impl Kernel for Lines<'_> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<V: Vector>(self) {
        let Self { geometry, first, x, maxima, result, y } = self;
        let ([channels, height, width], [_, lines, pixels]) = (geometry.input, geometry.output);
        let (window, pitch) = (geometry.window, width * channels);
        for (line, y) in (first..).zip(y.chunks_exact_mut(pixels * channels)) {
            let (rows, image) = (window.covered(0, line % lines, height), &x[line / lines * height * pitch..]);
            maxima[..pitch].copy_from_slice(&image[rows.start * pitch..][..pitch]);
            for row in rows.start + 1..rows.end {
                raise(maxima, &image[row * pitch..][..pitch]);
            }
            for pixel in 0..pixels {
                let columns = window.covered(1, pixel, width);
                for channel in (0..channels).step_by(CHUNK) {
                    let mut chunk = [i8::MIN; CHUNK];
                    for column in columns.clone() {
                        raise(&mut chunk, &maxima[column * channels + channel..][..CHUNK]);
                    }
                    result[pixel * channels + channel..][..CHUNK].copy_from_slice(&chunk);
                }
            }
            y.copy_from_slice(&result[..y.len()]);
        }
    }
}
