//! Writes real arithmetic as CVM's operators: it rounds weights, and rescales by a multiplication and a shift.

use std::collections::HashMap;

use nbla_core::{Array, Result, Variable, ensure};

use super::calibration::LEVELS;
use crate::graph::{Graph, bits, limit};
use crate::kernels::Instructions;
use crate::plan::Plan;
use crate::tensor::Tensor;

/// A value of the integer graph, and the real value of its 1.
#[derive(Clone, Copy)]
pub struct Fixed {
    pub value: usize,
    pub step: f64,
}

/// The form that a result should have. It gets a coarser step if its operands leave no choice.
#[derive(Clone, Copy)]
pub struct Target {
    pub step: f64,
    pub precision: u32,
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
    pub x: Fixed,
    /// The output channel is the first axis.
    pub shape: Vec<usize>,
    pub weights: Vec<f64>,
}

impl Product {
    pub fn new(function: &'static str, attributes: Vec<Attribute>, x: Fixed, weight: &Array) -> Self {
        Self { function, attributes, x, shape: weight.shape().to_vec(), weights: weight.to_vec() }
    }
}

/// Values times factors, plus an offset. The constants are `f64`, and have the rank of the values.
pub struct Sum {
    pub terms: Vec<(Fixed, Variable)>,
    pub offset: Variable,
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

/// The greatest shift, from 1 to `most`, after which `ratio` is at most `room`; and how much it must shrink for that.
fn shift_for(ratio: f64, room: f64, most: u32) -> (u32, f64) {
    let shift = (room / ratio).log2().floor().min(most.into()).max(1.0);
    (shift as u32, (ratio * shift.exp2() / room).max(1.0))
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

    /// Each channel is rescaled by a multiplier of 8 bits. That is exact, since the step of the channel's weights is
    /// chosen to suit it.
    ///
    /// `mean` is the float result's mean over the [`probes`](Self::probes). The bias is what gives each channel its
    /// mean, so it also undoes any drift that rounding has caused here or earlier.
    pub fn product(&mut self, product: Product, mean: &[f64], target: Target) -> Result<Fixed> {
        let Product { function, attributes, x, shape, weights } = product;
        ensure!(weights.iter().all(|value| value.is_finite()), "a weight is NaN or infinite");
        let (outputs, fan_in) = (shape[0], weights.len() / shape[0]);
        // Weights give way where 8 bits of them could overflow the sum.
        let levels = f64::from(limit((31 - 8 - bits(fan_in).min(21)).min(8)));
        let ratios = Vec::from_iter(weights.chunks(fan_in).map(|own| magnitude(own) / levels * x.step / target.step));
        let (shift, coarser) = shift_for(magnitude(&ratios), LEVELS, 30 - target.precision);
        let (step, scale) = (target.step * coarser, f64::from(shift).exp2());
        // Sums are clipped to 24 bits, which must still reach the end of the result's range.
        let least = f64::from(limit(target.precision)) * scale / f64::from(limit(24));
        let multipliers =
            Vec::from_iter(ratios.iter().map(|own| (own / coarser * scale).max(least).ceil().min(LEVELS)));
        let sum_step = |channel: usize| multipliers[channel] * step / scale;

        let rounded = weights.iter().enumerate().map(|(at, weight)| weight * x.step / sum_step(at / fan_in));
        let weight = self.parameter('w', &shape, rounded.map(|own| own.clamp(-levels, levels)))?;
        let mut trial = Self { graph: self.graph.clone(), ..Self::default() };
        let unbiased = [&attributes[..], &[("use_bias", "False".into())]].concat();
        trial.graph.outputs = vec![trial.call(function, &unbiased, &[x.value, weight])?];
        let (pixels, most) =
            (trial.graph.types[trial.graph.outputs[0]].shape[2..].iter().product(), f64::from(limit(31)));
        let exact = channel_means(mean, outputs, pixels);
        let integer = channel_means(&mean_output(&trial.graph, &self.probes), outputs, pixels);
        let bias =
            (0..outputs).map(|channel| (exact[channel] / sum_step(channel) - integer[channel]).clamp(-most, most));
        let bias = self.parameter('b', &[outputs], bias)?;
        let sums = self.call(function, &attributes, &[x.value, weight, bias])?;
        let sums = self.clip(sums, 24)?;
        let multipliers = self.parameter('m', &[outputs, 1, 1][..shape.len() - 1], multipliers)?;
        let scaled = self.call("broadcast_mul", &[], &[sums, multipliers])?;
        Ok(Fixed { value: self.shift("cvm_right_shift", scaled, shift, target.precision)?, step })
    }

    /// At most two terms, so that 30 bits for each leave room for their sum and the offset.
    pub fn sum(&mut self, Sum { terms, offset }: Sum, target: Target) -> Result<Fixed> {
        let (offsets, mut parts) = (offset.to_vec::<f64>(), Vec::new());
        // The most that any constant would be without a shift, as a share of the most that it may be.
        let mut fullness = magnitude(&offsets) / target.step / f64::from(limit(30));
        for (mut x, factors) in terms {
            if let Some(excess @ 1..) = self.precision(x.value).checked_sub(16) {
                x = Fixed {
                    value: self.shift("cvm_right_shift", x.value, excess, 16)?,
                    step: x.step * f64::from(excess).exp2(),
                };
            }
            let room = f64::from(limit((30 - self.precision(x.value)).min(16)));
            fullness = fullness.max(magnitude(&factors.to_vec()) * x.step / target.step / room);
            parts.push((x, factors));
        }
        ensure!(fullness.is_finite(), "a constant is infinite");
        let (shift, coarser) = shift_for(fullness, 1.0, 30);
        let step = target.step * coarser;
        let mut constant = |initial, real: &Variable, unit: f64, x: usize, function| {
            let rounded = real.to_vec::<f64>().into_iter().map(|value| value * unit / step * f64::from(shift).exp2());
            let first = real.shape().iter().position(|&size| size != 1).unwrap_or(real.rank() - 1);
            let constant = self.parameter(initial, &real.shape()[first..], rounded)?;
            self.call(function, &[], &[x, constant])
        };
        let products = parts.iter().map(|(x, factors)| constant('m', factors, x.step, x.value, "broadcast_mul"));
        let mut products = products.collect::<Result<Vec<_>>>()?;
        if magnitude(&offsets) > 0.0 {
            products[0] = constant('b', &offset, 1.0, products[0], "broadcast_add")?;
        }
        let total = if products.len() == 2 { self.call("broadcast_add", &[], &products)? } else { products[0] };
        Ok(Fixed { value: self.shift("cvm_right_shift", total, shift, target.precision)?, step })
    }

    /// Looks `x` up among `entries`, of which the first is for `x = first`.
    pub fn table(&mut self, x: usize, first: i32, entries: &[f64]) -> Result<usize> {
        // The lookup clamps its indices, so the last entry need not be repeated.
        let last = entries.iter().rposition(|entry| entry.round() != entries[entries.len() - 1].round());
        let entries = &entries[..last.map_or(1, |last| last + 2)];
        let offset = (first != 0).then(|| self.parameter('o', &[1], [-f64::from(first)])).transpose()?;
        let index = offset.map_or(Ok(x), |offset| self.call("broadcast_add", &[], &[x, offset]))?;
        let table = self.parameter('t', &[entries.len()], entries.iter().copied())?;
        self.call("cvm_lut", &[("in_dim", entries.len().to_string())], &[index, table])
    }

    /// The exponentials come from a table of the distance below the greatest, and are divided by their sum.
    pub fn softmax(&mut self, x: Fixed, axis: usize) -> Result<Fixed> {
        const FRACTION: u32 = 15;
        let along = [("axis", tuple([axis])), ("keepdims", "True".into())];
        let greatest = self.call("max", &along, &[x.value])?;
        let distance = self.call("broadcast_sub", &[], &[greatest, x.value])?;
        let one = f64::from(limit((32 - bits(self.graph.types[x.value].shape[axis])).min(FRACTION + 1)));
        let distances = 0..=limit(self.precision(distance));
        let entries = Vec::from_iter(distances.map(|distance| one * (-f64::from(distance) * x.step).exp()));
        let exponentials = self.table(distance, 0, &entries)?;
        let total = self.call("sum", &along, &[exponentials])?;
        let raised = self.shift("cvm_left_shift", exponentials, FRACTION, 2 * FRACTION + 1)?;
        let shares = self.call("broadcast_div", &[], &[raised, total])?;
        Ok(Fixed { value: self.clip(shares, FRACTION + 1)?, step: (-f64::from(FRACTION)).exp2() })
    }
}
