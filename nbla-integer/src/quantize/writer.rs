//! Writes real arithmetic as CVM's operators: it rounds weights, and rescales by a multiplication and a shift.

use std::collections::HashMap;
use std::ops::Range;

use nbla_core::{Array, Result, ensure};

use super::channels::{Channels, reduced};
use super::grid::{Grid, TWO_BYTES, Target};
use crate::files::Scale;
use crate::graph::{Graph, bits, limit};
use crate::kernels::Instructions;
use crate::plan::Plan;
use crate::tensor::Tensor;

/// The most bits of a value that a rescaling multiplies, and the bits of the product.
const OPERAND_BITS: u32 = 16;
const TERM_BITS: u32 = 30;

/// A value of the integer graph, and what its integers stand for.
#[derive(Clone)]
pub struct Fixed {
    pub value: usize,
    pub grids: Channels<Grid>,
}

impl Fixed {
    pub fn scale(&self, name: &str) -> Scale {
        let numbers = |number: fn(Grid) -> f64| self.grids.map(|grid| number(grid) as f32).items;
        let (steps, offsets) = (numbers(|grid| grid.step), numbers(|grid| grid.real(0.0)));
        Scale { name: name.into(), shape: self.grids.shape.clone(), steps, offsets }
    }

    /// This times `factor`, as a sum.
    pub fn times(&self, factor: f64) -> Sum {
        let offset = self.grids.map(|grid| factor * grid.real(0.0));
        Sum { terms: vec![(self.value, self.grids.map(|grid| factor * grid.step))], offset }
    }
}

pub type Attribute = (&'static str, String);

/// A list as CVM's attributes have it.
pub fn tuple<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    format!("({})", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", "))
}

/// A `conv2d` or a `dense` whose weights are still real. Its bias is found when it is written.
pub struct Product {
    pub function: &'static str,
    pub attributes: Vec<Attribute>,
    pub x: usize,
    /// The axes of the float result along which its channels lie.
    pub axes: Range<usize>,
    /// The output channel is the first axis.
    pub shape: Vec<usize>,
    /// They are for the integers of `x`, and so include its steps.
    pub weights: Vec<f64>,
}

/// Integer values times factors, plus an offset.
pub struct Sum {
    pub terms: Vec<(usize, Channels<f64>)>,
    pub offset: Channels<f64>,
}

impl Sum {
    pub fn plus(mut self, other: Self) -> Self {
        self.terms.extend(other.terms);
        Self { offset: self.offset.zip(&other.offset, |a, b| a + b), ..self }
    }

    pub fn scaled(self, factor: &Channels<f64>, offset: &Channels<f64>) -> Self {
        let times = |own: &Channels<f64>| own.zip(factor, |a, b| a * b);
        let terms = self.terms.iter().map(|(x, own)| (*x, times(own))).collect();
        Self { terms, offset: times(&self.offset).zip(offset, |a, b| a + b) }
    }
}

#[derive(Default)]
pub struct Writer {
    pub graph: Graph,
    /// The float call that the next nodes are named after.
    pub scope: String,
    /// Some samples of the integer input.
    pub probes: Vec<i32>,
    parameters: HashMap<Tensor, usize>,
}

fn magnitude(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |most, value| value.abs().max(most))
}

/// The greatest shift, from 1 to `most`, after which `fullness` is at most 1.
fn shift_for(fullness: f64, most: u32) -> u32 {
    (-fullness.log2()).floor().min(most.into()).max(1.0) as u32
}

/// Rounds the taps of a kernel so that their sum is rounded too, and otherwise as little as can be.
///
/// Neighbouring pixels are alike, so an error in that sum is what would show most: an edge filter would see brightness.
fn round_kernel(taps: &mut [f64]) {
    let ups = taps.iter().map(|tap| tap - tap.floor()).sum::<f64>().round() as usize;
    let mut taps = Vec::from_iter(taps);
    taps.sort_by(|a, b| (**b - b.floor()).total_cmp(&(**a - a.floor())));
    for (rank, tap) in taps.into_iter().enumerate() {
        *tap = if rank < ups { tap.ceil() } else { tap.floor() };
    }
}

/// The mean of each element of the graph's output over some samples.
fn mean_output(graph: &Graph, inputs: &[i32]) -> Vec<f64> {
    let (plan, samples) =
        (Plan::new(graph, Instructions::best()), Vec::from_iter(inputs.chunks(graph.types[graph.input].size())));
    let mut mean = vec![0.0; plan.output_size()];
    for result in plan.run(samples.len(), |sample, x| x.copy_from_slice(samples[sample])).chunks(plan.output_size()) {
        mean.iter_mut().zip(result).for_each(|(mean, &y)| *mean += f64::from(y) / samples.len() as f64);
    }
    mean
}

/// `values` are `[rows, channels, pixels]`.
fn channel_means(values: &[f64], channels: usize, pixels: usize) -> Vec<f64> {
    let mut means = vec![0.0; channels];
    for (number, map) in values.chunks(pixels).enumerate() {
        means[number % channels] += map.iter().sum::<f64>() / (values.len() / channels) as f64;
    }
    means
}

impl Writer {
    pub fn precision(&self, value: usize) -> u32 {
        self.graph.types[value].precision
    }

    pub fn call(&mut self, function: &str, attributes: &[Attribute], inputs: &[usize]) -> Result<usize> {
        let attributes = attributes.iter().map(|(name, text)| (name.to_string(), text.clone())).collect();
        self.graph.add_call(&format!("{}/{}", self.scope, self.graph.nodes.len()), function, attributes, inputs)
    }

    /// Rounds `values` into a parameter, whose name is short because `params` holds it. Equal ones are stored once.
    pub fn parameter(
        &mut self,
        initial: char,
        shape: &[usize],
        values: impl IntoIterator<Item = f64>,
    ) -> Result<usize> {
        let values = Vec::from_iter(values);
        ensure!(!values.iter().any(|value| value.is_nan()), "a constant is NaN");
        let tensor = Tensor::new(shape, values.into_iter().map(|value| value.round() as i32));
        if let Some(&known) = self.parameters.get(&tensor) {
            return Ok(known);
        }
        let value = self.graph.add_parameter(&format!("{initial}{}", self.parameters.len()), tensor.clone(), None)?;
        self.parameters.insert(tensor, value);
        Ok(value)
    }

    pub fn clip(&mut self, x: usize, precision: u32) -> Result<usize> {
        if self.precision(x) <= precision {
            return Ok(x);
        }
        self.call("cvm_clip", &[("precision", precision.to_string())], &[x])
    }

    pub fn shift(&mut self, function: &str, x: usize, shift: u32, precision: u32) -> Result<usize> {
        self.call(function, &[("shift_bit", shift.to_string()), ("precision", precision.to_string())], &[x])
    }

    pub fn reshape(&mut self, x: usize, shape: &[usize]) -> Result<usize> {
        if self.graph.types[x].shape == shape { Ok(x) } else { self.call("reshape", &[("shape", tuple(shape))], &[x]) }
    }

    /// Applies a broadcasting operator to `x` and to `constants`, which are stored only along the axes that need it.
    fn with_constants(&mut self, function: &str, x: usize, initial: char, constants: &Channels<f64>) -> Result<usize> {
        let Channels { shape, items } = constants.map(f64::round).compact();
        let first = shape.iter().position(|&size| size != 1).unwrap_or(shape.len() - 1);
        let constants = self.parameter(initial, &shape[first..], items)?;
        self.call(function, &[], &[x, constants])
    }

    fn add(&mut self, x: usize, offsets: &Channels<f64>) -> Result<usize> {
        if magnitude(&offsets.items) < 0.5 { Ok(x) } else { self.with_constants("broadcast_add", x, 'o', offsets) }
    }

    /// Images for a `conv2d`, and the padding that is left to it.
    ///
    /// CVM pads with the integer 0. Where that does not stand for zero, the one that does is joined on instead.
    pub fn padded(&mut self, x: &Fixed, padding: &[usize]) -> Result<(usize, String)> {
        if !x.grids.have_offsets() || padding == [0, 0] {
            return Ok((x.value, tuple(padding)));
        }
        let (zeros, mut value) = (x.grids.map(|grid| grid.zero).compact(), x.value);
        let fill = self.parameter('z', &zeros.shape, zeros.items)?;
        for (axis, &width) in (2..).zip(padding).filter(|(_, width)| **width > 0) {
            let mut counts = self.graph.types[value].shape.clone();
            (counts[1], counts[axis]) = (counts[1] / zeros.shape[1], width);
            let side = self.tiled(fill, &counts)?;
            value = self.call("concatenate", &[("axis", axis.to_string())], &[side, value, side])?;
        }
        Ok((value, tuple([0, 0])))
    }

    /// One `tile` repeats at most 4,095 times, so more take two and a slice.
    fn tiled(&mut self, x: usize, counts: &[usize]) -> Result<usize> {
        const MOST: usize = 4095;
        let part = self.call("tile", &[("reps", tuple(counts.iter().map(|&count| count.min(MOST))))], &[x])?;
        if counts.iter().all(|&count| count <= MOST) {
            return Ok(part);
        }
        let ends = tuple(self.graph.types[x].shape.iter().zip(counts).map(|(size, count)| size * count));
        let more = self.tiled(part, &Vec::from_iter(counts.iter().map(|count| count.div_ceil(MOST))))?;
        self.call("strided_slice", &[("begin", tuple([0; 4])), ("end", ends)], &[more])
    }

    /// A product reads only bytes, so a wider value is split into `128 * first + rest`.
    fn bytes(&mut self, x: usize) -> Result<(usize, Option<usize>)> {
        if self.precision(x) <= 8 {
            return Ok((x, None));
        }
        let first = self.shift("cvm_right_shift", x, 7, 8)?;
        let restored = self.shift("cvm_left_shift", first, 7, TWO_BYTES)?;
        let rest = self.call("elemwise_sub", &[], &[x, restored])?;
        Ok((first, Some(self.clip(rest, 8)?)))
    }

    /// Each channel is rescaled by a multiplier of 8 bits. That is exact, since the step of the channel's weights is
    /// chosen to suit it.
    ///
    /// `mean` is the float result's mean over the [`probes`](Self::probes). The bias is what gives each channel its
    /// mean, so it takes in the offsets on both sides, and undoes any drift that rounding has caused here or earlier.
    pub fn product(&mut self, product: Product, mean: &Array, target: &Target) -> Result<Fixed> {
        let Product { function, attributes, x, axes, shape, mut weights } = product;
        let (x, rest) = self.bytes(x)?;
        if rest.is_some() {
            weights.iter_mut().for_each(|weight| *weight *= 128.0);
        }
        ensure!(weights.iter().all(|value| value.is_finite()), "a weight is NaN or infinite");
        let (outputs, fan_in, precision) = (shape[0], weights.len() / shape[0], target.precision);
        let channels = reduced(mean.shape(), |axis| axes.contains(&axis));
        // A step far below the noise that `x` brings gains nothing, and its multiplier would dwarf the others.
        let share = f64::from(limit(8)) / f64::from(limit(precision).max(4 * limit(8)));
        let least =
            weights.chunks(fan_in).map(|own| share * own.iter().map(|weight| weight * weight).sum::<f64>().sqrt());
        let grids =
            target.merged(&channels).coarser_than(&Channels { shape: channels.clone(), items: least.collect() });
        let each = grids.spread(&channels);

        // Weights give way where 8 bits of them could overflow the sum.
        let (levels, most) = (f64::from(limit((31 - 8 - bits(fan_in).min(21)).min(8))), f64::from(limit(8)));
        let ratios =
            Vec::from_iter(weights.chunks(fan_in).zip(&each).map(|(own, grid)| magnitude(own) / levels / grid.step));
        let shift = shift_for(magnitude(&ratios) / most, 30 - precision);
        let scale = f64::from(shift).exp2();
        // Sums are clipped to 24 bits, which must still reach the end of the result's range.
        let least = f64::from(limit(precision)) * scale / f64::from(limit(24));
        let multipliers = Vec::from_iter(ratios.iter().map(|own| (own * scale).max(least).ceil().min(most)));
        let sum_step = |channel: usize| multipliers[channel] * each[channel].step / scale;

        let steps =
            weights.iter().enumerate().map(|(at, weight)| (weight / sum_step(at / fan_in)).clamp(-levels, levels));
        let mut rounded = Vec::from_iter(steps);
        rounded.chunks_mut(fan_in / shape[1]).for_each(round_kernel);
        let weight = self.parameter('w', &shape, rounded)?;
        let mut trial = Self { graph: self.graph.clone(), ..Self::default() };
        let unbiased = [&attributes[..], &[("use_bias", "False".into())]].concat();
        let with_rest = |writer: &mut Self, sums: usize| {
            let Some(rest) = rest else { return Ok(sums) };
            let fine = writer.call(function, &unbiased, &[rest, weight])?;
            let parts = [writer.clip(sums, 31)?, writer.shift("cvm_right_shift", fine, 7, 24)?];
            writer.call("elemwise_add", &[], &parts)
        };
        let sums = trial.call(function, &unbiased, &[x, weight])?;
        trial.graph.outputs = vec![with_rest(&mut trial, sums)?];
        let (pixels, most) = (mean.shape()[axes.end..].iter().product(), f64::from(limit(31)));
        let exact = channel_means(&mean.to_vec(), outputs, pixels);
        let integer = channel_means(&mean_output(&trial.graph, &self.probes), outputs, pixels);
        let bias = |channel: usize| (exact[channel] - each[channel].real(0.0)) / sum_step(channel) - integer[channel];
        let bias = self.parameter('b', &[outputs], (0..outputs).map(|channel| bias(channel).clamp(-most, most)))?;
        let sums = self.call(function, &attributes, &[x, weight, bias])?;
        let sums = with_rest(self, sums)?;
        let sums = self.clip(sums, 24)?;
        let multipliers = self.parameter('m', &[outputs, 1, 1][..shape.len() - 1], multipliers)?;
        let scaled = self.call("broadcast_mul", &[], &[sums, multipliers])?;
        Ok(Fixed { value: self.shift("cvm_right_shift", scaled, shift, precision)?, grids })
    }

    /// The bits that a rescaling drops from its operand, and the greatest multiplier of the rest.
    fn room(&self, x: usize) -> (u32, f64) {
        let kept = self.precision(x).min(OPERAND_BITS);
        (self.precision(x) - kept, limit(TERM_BITS - kept).into())
    }

    /// The least steps of a result that leave each multiplier of `sum` 12 bits after the point.
    pub fn least_steps(&self, sum: &Sum) -> Channels<f64> {
        sum.terms.iter().fold(sum.offset.map(|_| 0.0), |least, (x, factors)| {
            let (excess, room) = self.room(*x);
            least.zip(factors, |least, factor| least.max(factor.abs() * f64::from(excess + 12).exp2() / room))
        })
    }

    pub fn sum(&mut self, sum: Sum, target: &Target) -> Result<Fixed> {
        let grids = target.coarser_than(&self.least_steps(&sum));
        self.sum_on(sum, grids, target.precision)
    }

    /// At most two terms, so that their bits leave room for their sum and the offset.
    pub fn sum_on(&mut self, Sum { terms, offset }: Sum, grids: Channels<Grid>, precision: u32) -> Result<Fixed> {
        // `fullness` is the most that any constant is before the shift, as a share of the most that it may be.
        let (mut fullness, mut reach, mut parts) = (0f64, f64::from(limit(precision)), Vec::new());
        for (mut x, factors) in terms {
            let (excess, room) = self.room(x);
            if excess > 0 {
                x = self.shift("cvm_right_shift", x, excess, OPERAND_BITS)?;
            }
            let ratios = factors.zip(&grids, |factor, grid| factor * f64::from(excess).exp2() / grid.step);
            ensure!(ratios.items.iter().all(|ratio| ratio.is_finite()), "a constant is NaN or infinite");
            fullness = fullness.max(magnitude(&ratios.items) / room);
            reach += magnitude(&ratios.items) * f64::from(limit(self.precision(x)));
            parts.push((x, ratios));
        }
        // Beyond `reach`, the result is at the end of its range whatever the terms are.
        let offsets = offset.zip(&grids, |offset, grid| grid.integer(offset).clamp(-reach, reach));
        let shift = shift_for(fullness.max(magnitude(&offsets.items) / f64::from(limit(TERM_BITS))), 30);
        let shifted = |constants: &Channels<f64>| constants.map(|constant| constant * f64::from(shift).exp2());
        let products = parts.iter().map(|(x, ratios)| self.with_constants("broadcast_mul", *x, 'm', &shifted(ratios)));
        let products = products.collect::<Result<Vec<_>>>()?;
        let total = if products.len() == 2 { self.call("broadcast_add", &[], &products)? } else { products[0] };
        let total = self.add(total, &shifted(&offsets))?;
        Ok(Fixed { value: self.shift("cvm_right_shift", total, shift, precision)?, grids })
    }

    /// Looks `x` up among `entries`. `places` has, for each channel, the place of the entry for 0.
    pub fn table(&mut self, x: usize, places: &Channels<f64>, entries: &[f64]) -> Result<usize> {
        // The lookup clamps its indices, so the last entry need not be repeated.
        let last = entries.iter().rposition(|entry| entry.round() != entries[entries.len() - 1].round());
        let (entries, index) = (&entries[..last.map_or(1, |last| last + 2)], self.add(x, places)?);
        let table = self.parameter('t', &[entries.len()], entries.iter().copied())?;
        self.call("cvm_lut", &[("in_dim", entries.len().to_string())], &[index, table])
    }

    /// The exponentials come from a table of the distance below the greatest, and are divided by their sum.
    ///
    /// `x` must have one grid.
    pub fn softmax(&mut self, x: &Fixed, axis: usize) -> Result<Fixed> {
        const FRACTION: u32 = 15;
        let along = [("axis", tuple([axis])), ("keepdims", "True".into())];
        let greatest = self.call("max", &along, &[x.value])?;
        let distance = self.call("broadcast_sub", &[], &[greatest, x.value])?;
        let one = f64::from(limit((32 - bits(self.graph.types[x.value].shape[axis])).min(FRACTION + 1)));
        let distances = 0..=limit(self.precision(distance));
        let entries =
            Vec::from_iter(distances.map(|distance| one * (-f64::from(distance) * x.grids.items[0].step).exp()));
        let exponentials = self.table(distance, &x.grids.map(|_| 0.0), &entries)?;
        let total = self.call("sum", &along, &[exponentials])?;
        let raised = self.shift("cvm_left_shift", exponentials, FRACTION, 2 * FRACTION + 1)?;
        let shares = self.call("broadcast_div", &[], &[raised, total])?;
        let grids = x.grids.map(|_| Grid { step: (-f64::from(FRACTION)).exp2(), zero: 0.0 });
        Ok(Fixed { value: self.clip(shares, FRACTION + 1)?, grids })
    }
}
