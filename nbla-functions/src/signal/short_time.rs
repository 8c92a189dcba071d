//! The short-time Fourier transform and its inverse. Each is built from one map, or from its transpose.

use std::f64::consts::TAU;

use nbla_core::{Array, DType, Result, Variable, basic, ensure, error};
use rustfft::FftDirection;

use super::fourier::Fourier;
use crate::parts::{Width, gather, scatter_add};
use crate::{Methods, f};

/// A signal of `len` samples, cut into `count` frames of `size`.
struct Frames {
    size: usize,
    count: usize,
    len: usize,
    /// The sample at each place of each frame, or -1 in constant padding.
    sources: Array,
    window: Array,
    dtype: DType,
}

struct Framing {
    window_size: usize,
    stride: usize,
    size: usize,
    window_type: f::WindowType,
    center: bool,
    reflect: bool,
}

impl Framing {
    /// The padding on both sides together.
    fn padding(&self) -> Result<usize> {
        ensure!(self.stride > 0, "expected a stride of at least 1");
        ensure!((1..=self.size).contains(&self.window_size), "expected a window size from 1 to `fft_size`");
        Ok(if self.center { self.size / 2 * 2 } else { 0 })
    }

    fn frames(&self, len: usize, count: usize, dtype: DType) -> Result<Frames> {
        let (size, margin) = (self.size, self.padding()? / 2);
        ensure!(
            len.max(size).max(count.saturating_mul(size)) <= i32::MAX as usize,
            "expected frames of at most 2^31 - 1 values in all"
        );
        ensure!(!self.reflect || margin < len, "a signal of {len} samples is too short to reflect {margin} of them");
        let source = |index: usize| {
            let (place, last) = ((index / size * self.stride + index % size) as i64 - margin as i64, len as i64 - 1);
            let mirrored = if self.reflect { last - (last - place.abs()).abs() } else { -1 };
            (if (0..=last).contains(&place) { place } else { mirrored }) as i32
        };
        let level = match self.window_type {
            f::WindowType::Hanning => 0.5,
            f::WindowType::Hamming => 0.54,
            f::WindowType::Rectangular => 1.0,
        };
        let weight = |index: usize| {
            let place = index.checked_sub((size - self.window_size) / 2).filter(|&place| place < self.window_size);
            place.map_or(0.0, |place| level - (1.0 - level) * (TAU * place as f64 / self.window_size as f64).cos())
        };
        let (sources, window) = (Array::from_fn([1, count * size], source), Array::from_fn([size], weight));
        Ok(Frames { size, count, len, sources, window, dtype })
    }
}

impl Frames {
    fn bins(&self) -> usize {
        self.size / 2 + 1
    }

    /// The real and imaginary parts of the spectrum of each windowed frame, as `(batch, bins, frames)`.
    fn analyse(&self, x: Variable) -> [Variable; 2] {
        let shape = [x.shape()[0], self.count, self.size];
        let frames = basic::reshape(gather(x, self.sources.clone().into(), 1), &shape)
            * Variable::from(self.window.cast(self.dtype));
        let fourier = Fourier { axes: 1, direction: FftDirection::Forward, scale: 1.0 };
        let mut parts =
            fourier.call(frames.unsqueeze(-1).pad([[0, 1]])).narrow(2, 0, self.bins()).swap_axes(1, 2).unstack(3);
        [parts.remove(0), parts.remove(0)]
    }

    /// The transpose of [`analyse`](Self::analyse).
    fn synthesise(&self, parts: [Variable; 2]) -> Variable {
        let spectra = f::stack(parts, 3).swap_axes(1, 2).pad([[0, self.size - self.bins()], [0, 0]]);
        let fourier = Fourier { axes: 1, direction: FftDirection::Inverse, scale: 1.0 };
        let frames = fourier.call(spectra).slice((.., .., .., 0)) * Variable::from(self.window.cast(self.dtype));
        scatter_add(f::flatten(frames), self.sources.clone().into(), 1, self.len)
    }

    /// The factors for the bins and for the samples with which synthesis undoes analysis.
    fn inverse_weights(&self) -> Result<[Variable; 2]> {
        let (mut overlap, window) = (Array::filled([self.len], 0.0, DType::F64), self.window.to_slice::<f64>());
        let sums = overlap.as_mut_slice::<f64>();
        for (&source, weight) in self.sources.to_slice::<i32>().iter().zip(window.iter().cycle()) {
            if let Ok(source) = usize::try_from(source) {
                sums[source] += weight * weight;
            }
        }
        if let Some(sample) = sums.iter().position(|&sum| sum < 1e-11) {
            return Err(error!("no window covers sample {sample}; use `center`, a shorter stride or another window"));
        }
        sums.iter_mut().for_each(|sum| *sum = sum.recip());
        // Every bin but the two real ones stands for its mirror image too.
        let share = |bin: usize| if bin == 0 || 2 * bin == self.size { 1.0 } else { 2.0 } / self.size as f64;
        Ok([Array::from_fn([self.bins(), 1], share), overlap].map(|weights| weights.cast(self.dtype).into()))
    }
}

macro_rules! framing_of {
    ($arguments:expr, $pads:expr) => {
        Framing {
            window_size: $arguments.window_size,
            stride: $arguments.stride,
            size: $arguments.fft_size,
            window_type: $arguments.window_type,
            center: $arguments.center,
            reflect: $pads && $arguments.center && $arguments.pad_mode == f::SignalPadMode::Reflect,
        }
    };
}

impl f::Stft {
    pub(crate) fn compose(&self, x: Variable) -> Result<(Variable, Variable)> {
        x.spec().expect_float()?;
        let &[_, len] = x.shape() else { return Err(error!("expected signals [batch, samples]")) };
        let framing = framing_of!(self, !self.as_istft_backward);
        let room = len.saturating_add(framing.padding()?).checked_sub(self.fft_size);
        let room = room.ok_or_else(|| error!("expected a signal of at least `fft_size` samples"))?;
        let width = Width::of(&x);
        let x = width.widen(x);
        let frames = framing.frames(len, room / self.stride + 1, x.dtype())?;
        if !self.as_istft_backward {
            return Ok(frames.analyse(x).map(|part| width.narrow(part)).into());
        }
        let [of_bins, of_samples] = frames.inverse_weights()?;
        Ok(frames.analyse(x * of_samples).map(|part| width.narrow(part * &of_bins)).into())
    }
}

impl f::Istft {
    pub(crate) fn compose(&self, real: Variable, imaginary: Variable) -> Result<Variable> {
        real.spec().expect_float()?;
        let (framing, bins) = (framing_of!(self, self.as_stft_backward), self.fft_size / 2 + 1);
        let fits = matches!(real.shape(), &[_, rows, (1..)] if rows == bins) && real.spec() == imaginary.spec();
        ensure!(fits, "expected two parts of shape [batch, {bins}, frames]");
        let (count, width) = (real.shape()[2], Width::of(&real));
        let [real, imaginary] = [real, imaginary].map(|part| width.widen(part));
        let len = (count - 1).saturating_mul(self.stride).saturating_add(self.fft_size - framing.padding()?);
        let frames = framing.frames(len, count, real.dtype())?;
        if self.as_stft_backward {
            return Ok(width.narrow(frames.synthesise([real, imaginary])));
        }
        ensure!(
            count == 1 || self.stride <= self.window_size,
            "a stride longer than the window leaves samples uncovered"
        );
        let [of_bins, of_samples] = frames.inverse_weights()?;
        Ok(width.narrow(frames.synthesise([real, imaginary].map(|part| part * &of_bins)) * of_samples))
    }
}
