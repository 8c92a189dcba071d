//! The range that a value takes on the calibration data.

use nbla_core::{Array, DType};

/// The greatest 8-bit value.
pub const LEVELS: f64 = 127.0;
/// A bin is the floats that differ only in this many low bits, so there are 32 to each doubling.
const HIDDEN_BITS: u32 = 18;

/// Large values decide more than their share, in max pooling above all, so clipping counts this much more.
const CLIPPING_WEIGHT: f64 = 16.0;

/// A range that includes zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn magnitude(self) -> f64 {
        self.high.max(-self.low)
    }

    pub fn include(&mut self, other: Self) {
        *self = Self { low: self.low.min(other.low), high: self.high.max(other.high) };
    }

    /// NaN becomes the lower end.
    pub fn clamp(self, x: f64) -> f64 {
        x.max(self.low).min(self.high)
    }
}

/// The elements of an array in any order, which spares a copy of channels-last images.
fn elements(array: &Array) -> Array {
    let mut axes = Vec::from_iter(0..array.rank());
    axes.sort_by_key(|&axis| std::cmp::Reverse(array.strides()[axis]));
    array.permute(&axes).cast(DType::F32)
}

#[derive(Clone, Default)]
pub struct Histogram {
    /// Of magnitudes. The last bins are those of infinity and NaN.
    counts: Vec<u64>,
    pub range: Interval,
    /// The least and the greatest value, between which zero need not lie.
    pub extremes: Option<[f32; 2]>,
}

impl Histogram {
    pub fn add(&mut self, array: &Array) {
        self.counts.resize(1 << (31 - HIDDEN_BITS), 0);
        let [mut low, mut high] = self.extremes.unwrap_or([f32::INFINITY, f32::NEG_INFINITY]);
        for &x in elements(array).to_slice::<f32>().iter() {
            self.counts[(x.abs().to_bits() >> HIDDEN_BITS) as usize] += 1;
            (low, high) = (if x < low { x } else { low }, if x > high { x } else { high });
        }
        self.extremes = Some([low, high]);
        self.range.include(Interval { low: low.into(), high: high.into() });
    }

    pub fn is_finite(&self) -> bool {
        self.counts.iter().skip((f32::INFINITY.to_bits() >> HIDDEN_BITS) as usize).all(|&count| count == 0)
    }

    /// The range, cut where the squared errors of rounding to 8 bits and of clipping have the least sum.
    pub fn clipped(&self) -> Interval {
        let edge = |bin: usize| f64::from(f32::from_bits((bin as u32) << HIDDEN_BITS));
        // Zero is exact, and so has no error.
        let filled = self.counts.iter().enumerate().skip(1).filter(|(_, count)| **count > 0);
        let bins = Vec::from_iter(filled.map(|(bin, &count)| (edge(bin).midpoint(edge(bin + 1)), count as f64)));

        let error = |limit: f64| {
            let rounding = (limit / LEVELS).powi(2) / 12.0;
            let each = |x: f64| if x > limit { CLIPPING_WEIGHT * (x - limit).powi(2) } else { rounding.min(x * x) };
            bins.iter().map(|&(x, count)| count * each(x)).sum::<f64>()
        };
        let candidates = (0..64).map(|step| self.range.magnitude() * 0.95f64.powi(step));
        let best = candidates.map(|limit| (error(limit), limit)).min_by(|a, b| a.0.total_cmp(&b.0));
        let limit = best.map_or(0.0, |(_, limit)| limit);
        Interval { low: self.range.low.max(-limit), high: self.range.high.min(limit) }
    }
}
