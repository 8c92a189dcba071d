//! Which real numbers the integers of a channel stand for.

use super::channels::Channels;
use crate::graph::limit;

/// The bits of a value that no product reads, and of one that a product reads as two bytes.
pub const WIDE: u32 = 16;
pub const TWO_BYTES: u32 = 15;
/// A magnitude that counts as zero.
pub const NEGLIGIBLE: f64 = 1e-30;

#[derive(Clone, Copy, Debug, Default)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn around_zero(magnitude: f64) -> Self {
        Self { low: -magnitude, high: magnitude }
    }

    pub fn magnitude(self) -> f64 {
        self.high.max(-self.low)
    }

    pub fn width(self) -> f64 {
        self.high - self.low
    }

    pub fn contains(self, x: f64) -> bool {
        (self.low..=self.high).contains(&x)
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        Some(Self { low: self.low.max(other.low), high: self.high.min(other.high) }).filter(|both| both.width() >= 0.0)
    }

    pub fn with_zero(self) -> Self {
        self.union(Self::default())
    }

    /// NaN becomes the lower end.
    pub fn clamp(self, x: f64) -> f64 {
        x.max(self.low).min(self.high)
    }

    /// At least this wide. It grows at both ends, but what was never negative does not become so.
    pub fn widened(self, width: f64) -> Self {
        let extra = (width - self.width()).max(0.0);
        let below = if self.low >= 0.0 { self.low.min(extra / 2.0) } else { extra / 2.0 };
        Self { low: self.low - below, high: self.high + (extra - below) }
    }
}

impl Channels<Interval> {
    pub fn hull(&self) -> Interval {
        self.items.iter().copied().reduce(Interval::union).unwrap_or_default()
    }
}

/// The integer `q` stands for `(q - zero) * step`.
///
/// CVM's operators know neither. Steps are folded into the weights and the multipliers of a value's readers, and zeros
/// into their biases and their padding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub step: f64,
    /// It may lie far beyond the integers that occur.
    pub zero: f64,
}

impl Grid {
    pub fn real(self, integer: f64) -> f64 {
        (integer - self.zero) * self.step
    }

    pub fn integer(self, real: f64) -> f64 {
        real / self.step + self.zero
    }
}

/// How many times wider than needed a range is, at this precision.
pub fn room(precision: u32) -> f64 {
    if precision > 8 { 4.0 } else { 1.0 }
}

/// The ranges that a result should cover, and its bits.
#[derive(Clone)]
pub struct Target {
    pub ranges: Channels<Interval>,
    pub precision: u32,
}

impl Target {
    /// One range for all the channels that differ only on axes where `like` has another size.
    pub fn merged(&self, like: &[usize]) -> Self {
        Self { ranges: self.ranges.merged(like, Interval::union), ..*self }
    }

    pub fn map(&self, map: impl Fn(Interval) -> Interval) -> Self {
        Self { ranges: self.ranges.map(map), ..*self }
    }

    /// These ranges in `precision` bits. Of more than 8, two are spent on values beyond the ranges.
    pub fn with_room(&self, precision: u32) -> Self {
        Self { precision, ..self.map(|range| range.widened(room(precision) * range.width())) }
    }

    pub fn grids(&self) -> Channels<Grid> {
        self.coarser_than(&Channels::one(0.0, self.ranges.shape.len()))
    }

    /// The grids that cover the ranges, with steps of at least `least`.
    pub fn coarser_than(&self, least: &Channels<f64>) -> Channels<Grid> {
        let count = 2.0 * f64::from(limit(self.precision));
        self.ranges.zip(&least.merged(&self.ranges.shape, f64::max), |range, least| {
            // A channel that is constant needs no step finer than `f32` resolves.
            let resolved = range.magnitude() * f64::from(f32::EPSILON) / 4.0;
            let range = range.widened(count * least.max(resolved).max(NEGLIGIBLE));
            let step = range.width() / count;
            Grid { step, zero: (0.0 - range.low.midpoint(range.high) / step).round() }
        })
    }
}

impl Channels<Grid> {
    pub fn have_offsets(&self) -> bool {
        self.items.iter().any(|grid| grid.zero != 0.0)
    }

    /// Whether the value has one step, and no offset.
    pub fn are_shared(&self) -> bool {
        self.items.len() == 1 && !self.have_offsets()
    }
}
