//! Compares the integers of one value with what the float model gives.

use nbla_core::{Array, DType};

use super::channels::{Channels, places};
use super::grid::{Grid, Interval, room};
use super::translation::Translation;
use super::writer::Fixed;
use crate::graph::limit;

/// The share of the differences between the means of an output's channels that counts as spread. More would hide the
/// errors of a year beside a ratio. None would refuse a model that is accurate, but gives much the same on all data.
const BETWEEN_CHANNELS: f64 = 0.05;
/// Rounding alone is off by 14% of a spread of this many steps, so after an activation a narrower one says little.
const LEAST_STEPS: f64 = 2.0;
/// Fewer values than this, beyond one for each mean, may lie close together by chance.
const LEAST_VALUES: usize = 8;

/// Sums over some elements, in units of their channel: of the squared errors, the float values, and their squares.
#[derive(Clone, Copy, Default)]
struct Sums {
    error: f64,
    values: f64,
    squares: f64,
}

#[derive(Clone, Copy)]
struct Channel {
    grid: Grid,
    /// What a reader cannot tell apart is no error, such as two negative values before a ReLU.
    visible: Interval,
    unit: f64,
}

pub struct Comparison {
    shape: Vec<usize>,
    channels: Channels<Channel>,
    /// The first float value, in units. Others count from it, so that the variance of a constant is exactly zero.
    origin: Option<f64>,
    /// The sums of the squared errors and of the squared float values, in no units.
    totals: [f64; 2],
    /// For each sample, sums for each of the `groups`: the channels of an output, or all of any other value.
    samples: Vec<Vec<Sums>>,
    groups: usize,
    /// What [`BETWEEN_CHANNELS`] and [`LEAST_STEPS`] are for this value.
    between_channels: f64,
    least_steps: f64,
}

impl Comparison {
    pub fn new(translation: &Translation, value: usize, fixed: &Fixed, is_output: bool) -> Self {
        let (shape, is_shared) = (translation.shape(value).to_vec(), fixed.grids.are_shared());
        let all = Channels::one(Interval::around_zero(f64::INFINITY), shape.len());
        let need = translation.ranges.needs[value].as_ref().filter(|need| need.is_partial);
        let mut channels = fixed.grids.zip(need.map_or(&all, |need| &need.ranges), |grid, visible| Channel {
            grid,
            visible,
            unit: grid.step,
        });
        if is_output {
            // A channel whose own step is too coarse would look right in steps, so its unit is the step it should have.
            let precision = translation.writer.precision(fixed.value);
            let steps = 2.0 * f64::from(limit(precision)) / room(precision);
            channels = channels.zip(&translation.calibration.seen[value], |own, seen| {
                if is_shared || seen.width() == 0.0 { own } else { Channel { unit: seen.width() / steps, ..own } }
            });
        }
        Self {
            groups: if is_output { channels.items.len() } else { 1 },
            between_channels: if is_shared { BETWEEN_CHANNELS } else { 0.0 },
            least_steps: if is_output && !translation.analysis.ends_in_activation() { 0.0 } else { LEAST_STEPS },
            shape,
            channels,
            origin: None,
            totals: [0.0; 2],
            samples: Vec::new(),
        }
    }

    /// Takes in a batch.
    pub fn add(&mut self, exact: &Array, integers: &Array) {
        let (exact, places) = (exact.cast(DType::F32), places(&self.channels.shape, &self.shape));
        let (exact, integers) = (exact.to_slice::<f32>(), integers.to_slice::<i32>());
        for (exact, integers) in exact.chunks(places.len()).zip(integers.chunks(places.len())) {
            let mut sums = vec![Sums::default(); self.groups];
            for ((&exact, &integer), &place) in exact.iter().zip(integers).zip(&places) {
                let (Channel { grid, visible, unit }, own) =
                    (self.channels.items[place], &mut sums[place.min(self.groups - 1)]);
                let exact = visible.clamp(exact.into());
                let (error, value) =
                    (visible.clamp(grid.real(integer.into())) - exact, (exact - grid.real(0.0)) / unit);
                let value = value - *self.origin.get_or_insert(value);
                self.totals = [self.totals[0] + error * error, self.totals[1] + exact * exact];
                own.error += (error / unit).powi(2);
                own.values += value;
                own.squares += value * value;
            }
            self.samples.push(sums);
        }
    }

    /// For each group, the means over the first `count` samples.
    fn means(&self, count: usize) -> Vec<Sums> {
        let elements = (count * self.shape.iter().product::<usize>() / self.groups) as f64;
        let mean = |group: usize, part: fn(Sums) -> f64| {
            self.samples[..count].iter().map(|own| part(own[group])).sum::<f64>() / elements
        };
        let means = |group| Sums {
            error: mean(group, |own| own.error),
            values: mean(group, |own| own.values),
            squares: mean(group, |own| own.squares),
        };
        (0..self.groups).map(means).collect()
    }

    /// The error of the first `count` samples over their spread, if they have any, or over `least` if that is more.
    fn spread_error(&self, count: usize, least: f64) -> Option<f64> {
        let means = self.means(count);
        let mean = |part: &dyn Fn(&Sums) -> f64| means.iter().map(part).sum::<f64>() / self.groups as f64;
        let within = mean(&|own| own.squares - own.values.powi(2));
        let between = mean(&|own| own.values.powi(2)) - mean(&|own| own.values).powi(2);
        let variance = within + self.between_channels.powi(2) * between;
        // Less than this is the rounding of the sums.
        let varies = within > 1e-14 * mean(&|own| own.squares);
        let is_known = count * self.shape.iter().product::<usize>() >= self.groups + LEAST_VALUES;
        (varies && is_known).then(|| (mean(&|own| own.error) / variance.max(least * least)).sqrt())
    }

    /// The error relative to the float values, and to their spread.
    pub fn errors(mut self) -> (f64, f64) {
        let (count, [error, signal]) = (self.samples.len(), self.totals);
        let error = if error > 0.0 { (error / signal).sqrt() } else { 0.0 };
        // A few outliers can be most of the spread, and hide that all other samples are wrong.
        let means = self.means(count);
        let distance = |sample: &[Sums]| {
            sample.iter().zip(&means).map(|(own, mean)| own.squares - 2.0 * mean.values * own.values).sum::<f64>()
        };
        self.samples.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let usual = self.spread_error(count - count / 20, self.least_steps).unwrap_or(0.0);
        (error, self.spread_error(count, 0.0).unwrap_or(error).max(usual))
    }
}
