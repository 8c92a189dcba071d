//! The range that each channel's integers must cover, and whether the channels of a value can share one.

use nbla_core::Result;

use super::analysis::{Analysis, chooses, moves};
use super::calibration::{Calibration, headroom};
use super::channels::Channels;
use super::grid::{Interval, NEGLIGIBLE, TWO_BYTES, Target, room};
use crate::graph::limit;

/// A value has one step and no offset, which is simpler, if its rounding is then at most this many times worse. Pixels
/// from 0 to 1 lose a factor of two.
const SHARED_LOSS: f64 = 2.25;
/// That on either side of a table, which otherwise needs a part for each channel, and is slower.
const TABLE_LOSS: f64 = 4.0;
/// That of an input of more than `FEW_COLUMNS`, before its layers get two bytes, which doubles their work.
const MANY_COLUMNS_LOSS: f64 = 8.0;
const FEW_COLUMNS: usize = 64;
/// Gradients tell only of small errors, so they widen a channel that varies at most this many times.
const MOST_WIDENING: f64 = 8.0;

/// What the readers of a value need of it.
#[derive(Clone)]
pub struct Need {
    pub ranges: Channels<Interval>,
    /// Whether the readers only pass those ranges on, so that a loss beyond them shows in the readers, if at all.
    pub is_partial: bool,
    /// How many times worse one step for all channels may be.
    allowed_loss: f64,
}

pub struct Ranges<'a> {
    analysis: &'a Analysis<'a>,
    calibration: &'a Calibration,
    /// None for a value whose integers are never read, such as one within a table.
    pub needs: Vec<Option<Need>>,
    /// The bits of the values between layers.
    pub precision: u32,
}

/// The root mean square, over the channels that it is known for, of what an error of a whole range does to the outputs.
fn typical_effect(channels: &Channels<(Interval, f64)>) -> Option<f64> {
    let squares = channels.items.iter().map(|(range, sensitivity)| sensitivity * range.width().powi(2));
    let known = Vec::from_iter(squares.filter(|&square| square > 0.0));
    (!known.is_empty()).then(|| (known.iter().sum::<f64>() / known.len() as f64).sqrt())
}

impl<'a> Ranges<'a> {
    pub fn new(analysis: &'a Analysis, calibration: &'a Calibration) -> Result<Self> {
        let mut this = Self { analysis, calibration, needs: vec![None; analysis.samples.len()], precision: 8 };
        analysis.outputs.iter().for_each(|&output| this.include(output, this.whole(output)));
        for node in analysis.nodes.iter().rev() {
            let output = node.outputs.start;
            let Some(need) = &mut this.needs[output] else { continue };
            if let Some(root) = analysis.roots[output].filter(|_| !analysis.is_rectifier(node)) {
                need.allowed_loss = TABLE_LOSS;
                let results = need.ranges.clone();
                let ranges = analysis.deciding(output, &this.whole(root).ranges, &results)?;
                this.include(root, Need { ranges, is_partial: true, allowed_loss: TABLE_LOSS });
                continue;
            }
            let need = Need { is_partial: true, ..need.clone() };
            for input in analysis.varying_inputs(node) {
                let (whole, hull) = (this.whole(input), need.ranges.hull());
                // A channel that lies apart may be one that a slice leaves to other readers.
                let within = |own: Interval| own.intersection(hull).unwrap_or(own);
                let own = match &node.op {
                    operation if analysis.is_rectifier(node) || chooses(operation) => need.clone(),
                    operation if moves(operation) => Need { ranges: whole.ranges.map(within), ..need },
                    _ => whole,
                };
                this.include(input, own);
            }
        }
        this.needs[0].iter_mut().for_each(|need| need.allowed_loss = SHARED_LOSS);
        // The columns of a table often have long tails, which leave most rows only a few of a byte's steps.
        let allowed_loss = if analysis.samples[0].size() > FEW_COLUMNS { MANY_COLUMNS_LOSS } else { SHARED_LOSS };
        if analysis.samples[0].rank() < 4 && this.loss(0, 8, &calibration.usual_widths()) > allowed_loss {
            this.precision = TWO_BYTES;
        }
        Ok(this)
    }

    fn include(&mut self, value: usize, mut need: Need) {
        let seen = &self.calibration.seen[value];
        need.ranges = need.ranges.merged(&seen.shape, Interval::union).zip(seen, |own, _| own);
        if let Some(known) = &self.needs[value] {
            need.ranges = need.ranges.zip(&known.ranges, Interval::union);
            need.is_partial &= known.is_partial;
            need.allowed_loss = need.allowed_loss.max(known.allowed_loss);
        }
        self.needs[value] = Some(need);
    }

    fn with_sensitivities(&self, value: usize, ranges: &Channels<Interval>) -> Channels<(Interval, f64)> {
        ranges.zip(&self.calibration.sensitivities[value], |range, sensitivity| (range, sensitivity))
    }

    /// All that a value was in calibration, and room for what it will be on other data.
    ///
    /// A channel that was seldom active is the likeliest to go further. It also matters least, so it is widened until
    /// its rounding counts as much as a typical channel's. That evens out the weights that read the channels, too.
    fn whole(&self, value: usize) -> Need {
        let (seen, size) = (&self.calibration.seen[value], self.analysis.samples[value].size());
        let (channels, room) =
            (self.with_sensitivities(value, seen), headroom(self.calibration.samples, size / seen.items.len()));
        let (typical, widest) = (typical_effect(&channels).unwrap_or(0.0), seen.hull().with_zero().width());
        let ranges = channels.map(|(range, sensitivity)| {
            let quiet = if sensitivity > 0.0 { typical / sensitivity.sqrt() } else { 0.0 };
            let most = if range.width() > 0.0 { widest.min(MOST_WIDENING * range.width()) } else { widest };
            let range = range.widened(room * quiet.min(most).max(range.width()));
            // Padding needs an integer for zero.
            if range.with_zero().width() <= 1.5 * range.width() { range.with_zero() } else { range }
        });
        Need { ranges, is_partial: false, allowed_loss: SHARED_LOSS }
    }

    fn need(&self, value: usize) -> Need {
        self.needs[value].clone().unwrap_or_else(|| self.whole(value))
    }

    /// One range around zero for all channels. That of the input ends with the data, which may be pixels.
    fn shared(&self, value: usize) -> Interval {
        let room =
            if value == 0 { 1.0 } else { headroom(self.calibration.samples, self.analysis.samples[value].size()) };
        let magnitude =
            self.need(value).ranges.hull().magnitude().min(room * self.calibration.seen[value].hull().magnitude());
        // Where the readers need no range, any step will do.
        Interval::around_zero(if magnitude > NEGLIGIBLE { magnitude } else { 1.0 })
    }

    /// How many times worse the shared range in `precision` bits is than 8 bits for each of these `widths`.
    fn loss(&self, value: usize, precision: u32, widths: &Channels<f64>) -> f64 {
        let channels = self.with_sensitivities(value, &self.need(value).ranges);
        let (typical, mut squared_errors) = (typical_effect(&channels).unwrap_or(1.0), [0.0; 2]);
        let shared_step = room(precision) * self.shared(value).width() / f64::from(limit(precision));
        for ((range, sensitivity), &width) in channels.items.into_iter().zip(&widths.items) {
            if width.min(range.width()) == 0.0 {
                continue;
            }
            let sensitivity = if sensitivity > 0.0 { sensitivity } else { (typical / range.width()).powi(2) };
            squared_errors[0] += sensitivity * shared_step.powi(2);
            squared_errors[1] += sensitivity * (width.min(range.width()) / f64::from(limit(8))).powi(2);
        }
        if squared_errors[1] > 0.0 { (squared_errors[0] / squared_errors[1]).sqrt() } else { 0.0 }
    }

    /// A range for each channel, or one for all.
    pub fn target(&self, value: usize, precision: u32) -> Target {
        let Need { ranges, allowed_loss, .. } = self.need(value);
        // More bits can make up for sharing, unless the layers need them all.
        let credit = if self.precision == 8 || self.analysis.outputs.contains(&value) { precision } else { 8 };
        let is_shared = self.loss(value, credit, &ranges.map(Interval::width)) <= allowed_loss;
        let ranges = if is_shared { Channels::one(self.shared(value), ranges.shape.len()) } else { ranges };
        Target { ranges, precision }.with_room(precision)
    }
}
