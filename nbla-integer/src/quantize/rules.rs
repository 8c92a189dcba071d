//! The integer form of each function that is not a table.

use std::collections::HashMap;

use nbla_core::{Array, DType, Op, Result, ensure, error};
use nbla_formats::Node;
use nbla_functions::Operation::{self, *};
use nbla_functions::f;

use super::analysis::{adds, chooses, moves, run};
use super::channels::{Channels, reduced};
use super::grid::{Grid, Interval, Target, WIDE};
use super::translation::{Form, Translation};
use super::writer::{Attribute, Fixed, Product, tuple};
use crate::graph::bits;

/// Whether there is a rule or a table for a function. Random ones are kept whole, so that the error names them.
pub fn knows(operation: &Operation) -> bool {
    let (properties, is_total) =
        (operation.properties(), matches!(operation, Sum(_) | Mean(_) | GlobalAveragePooling(_)));
    let is_layer =
        matches!(operation, Affine(_) | BatchNormalization(_) | Softmax(_)) || Window::of(operation).is_some();
    properties.elementwise || properties.random || is_total || is_layer || moves(operation) || chooses(operation)
}

/// The arguments that convolutions and poolings share. A convolution's kernel is that of its weight.
#[derive(Clone, Copy, Default)]
struct Window<'a> {
    kernel: &'a [usize],
    pad: &'a [usize],
    stride: &'a [usize],
    dilation: &'a [usize],
    channel_last: bool,
}

impl<'a> Window<'a> {
    fn of(operation: &'a Operation) -> Option<Self> {
        let filter = |pad, stride, dilation, channel_last| Self { kernel: &[], pad, stride, dilation, channel_last };
        let pooling = |pad, stride, kernel, channel_last| Self { kernel, ..filter(pad, stride, &[1, 1], channel_last) };
        Some(match operation {
            Convolution(own) => filter(&own.pad, &own.stride, &own.dilation, own.channel_last),
            DepthwiseConvolution(own) => filter(&own.pad, &own.stride, &own.dilation, false),
            MaxPooling(own) => pooling(&own.pad, &own.stride, &own.kernel, own.channel_last),
            AveragePooling(own) => pooling(&own.pad, &own.stride, &own.kernel, own.channel_last),
            SumPooling(own) => pooling(&own.pad, &own.stride, &own.kernel, own.channel_last),
            _ => return None,
        })
    }

    fn is_padded(self) -> bool {
        self.pad.iter().any(|&pad| pad > 0)
    }

    fn attributes(self, weight: &[usize], groups: usize, padding: String) -> Vec<Attribute> {
        vec![
            ("channels", weight[0].to_string()),
            ("kernel_size", tuple(&weight[2..])),
            ("strides", tuple(self.stride)),
            ("padding", padding),
            ("dilation", tuple(self.dilation)),
            ("groups", groups.to_string()),
        ]
    }
}

impl Translation<'_> {
    pub fn call(&mut self, node: &Node) -> Result<Form> {
        let (inputs, output) = (self.analysis.varying_inputs(node), node.outputs.start);
        let (x, shape) = (inputs[0], self.shape(output));
        let number = |value| Channels::one(value, shape.len());
        let window = Window::of(&node.op).unwrap_or_default();
        ensure!(!window.channel_last, "the channels must come before the height and the width");
        Ok(match (&node.op, inputs.len()) {
            (Convolution(own), _) => Form::Product(self.convolution(node, x, window, own.group)?),
            (DepthwiseConvolution(_), _) => Form::Product(self.convolution(node, x, window, self.shape(x)[1])?),
            (Affine(own), _) => Form::Product(self.dense(node, x, own.base_axis as usize)?),
            (BatchNormalization(own), _) => self.normalization(node, x, own.eps)?,
            (Identity(_), _) => self.affine(x, number(1.0), number(0.0))?,
            (AddScalar(own), _) => self.affine(x, number(1.0), number(own.val))?,
            (MulScalar(own), _) => self.affine(x, number(own.val), number(0.0))?,
            (RSubScalar(own), _) => self.affine(x, number(-1.0), number(own.val))?,
            (Add2(_) | BcAdd2(_) | Sub2(_) | Mul2(_) | Div2(_), 1) => self.with_constant(node, x)?,
            (operation, 2) if adds(operation) => {
                let (a, b) = (self.fixed(x)?, self.fixed(inputs[1])?);
                ensure!(node.inputs.len() == 2, "it may add two values");
                Form::Sum(a.times(1.0).plus(b.times(if matches!(operation, Sub2(_)) { -1.0 } else { 1.0 })))
            }
            (Mul2(_), _) => {
                let (a, b) = (self.without_offsets(x)?, self.without_offsets(inputs[1])?);
                let value = self.writer.call("broadcast_mul", &[], &[a.value, b.value])?;
                let grids = a.grids.zip(&b.grids, |a, b| Grid { step: a.step * b.step, zero: 0.0 });
                Form::Sum(Fixed { value, grids }.times(1.0))
            }
            (AveragePooling(_) | SumPooling(_) | GlobalAveragePooling(_) | Sum(_) | Mean(_), _) => {
                self.total(node, x, window)?
            }
            (Softmax(own), _) => {
                ensure!(own.axis > 0, "it mixes the samples of a batch");
                let x = self.operand(x, 12, |_| false)?;
                Form::Fixed(self.writer.softmax(&x, own.axis as usize)?)
            }
            (Concatenate(_) | Maximum2(_), count) => {
                ensure!(count == node.inputs.len(), "each of its inputs must depend on the model's input");
                let parts = inputs.iter().map(|&input| self.operand(input, self.ranges.precision, |_| true));
                let parts = parts.collect::<Result<Vec<_>>>()?;
                Form::Fixed(if let Concatenate(own) = &node.op {
                    self.joined(node, &parts, own.axis)?
                } else {
                    self.maximum(output, parts)?
                })
            }
            _ => Form::Fixed(self.moved(node, x, window)?),
        })
    }

    /// An input that is absent or constant, in `f64`.
    fn constant(&self, node: &Node, input: usize) -> Result<Option<Array>> {
        let Some(value) = node.input(input) else { return Ok(None) };
        ensure!(!self.analysis.varies[value], "its input {input} must not depend on the model's input");
        Ok(Some(self.analysis.samples[value].cast(DType::F64)))
    }

    /// The weight, after a check that any bias is constant too.
    fn weight(&self, node: &Node) -> Result<Array> {
        self.constant(node, 2)?;
        self.constant(node, 1)?.ok_or_else(|| error!("it has no weight"))
    }

    /// An error unless the call slides a window over the height and the width of `x`.
    fn expect_images(&self, window: Window, x: usize) -> Result<()> {
        let is_planar = self.shape(x).len() == 4 && window.stride.len() == 2;
        ensure!(is_planar, "it must work on two spatial axes, of an input with four axes in all");
        Ok(())
    }

    fn convolution(&mut self, node: &Node, x: usize, window: Window, groups: usize) -> Result<Product> {
        self.expect_images(window, x)?;
        let weight = match self.weight(node)? {
            weight if weight.rank() == 4 => weight,
            weight => weight.reshape([&[weight.shape()[0], 1], &weight.shape()[1..]].concat()),
        };
        let (shape, channels, x) = (weight.shape().to_vec(), self.shape(x)[1], self.images(x, window.is_padded())?);
        let (grids, mut weights) = (x.grids.spread(&[1, channels, 1, 1]), weight.to_vec::<f64>());
        for (number, taps) in weights.chunks_mut(shape[2] * shape[3]).enumerate() {
            let group = number / shape[1] / (shape[0] / groups);
            taps.iter_mut().for_each(|tap| *tap *= grids[group * shape[1] + number % shape[1]].step);
        }
        let (x, padding) = self.writer.padded(&x, window.pad)?;
        let attributes = window.attributes(&shape, groups, padding);
        Ok(Product { function: "conv2d", attributes, x, axes: 1..2, shape, weights })
    }

    fn dense(&mut self, node: &Node, x: usize, first: usize) -> Result<Product> {
        let weight = self.weight(node)?;
        let (row, x) = (
            reduced(self.shape(x), |axis| axis >= first),
            self.operand(x, self.ranges.precision, |axis| axis >= first)?,
        );
        let grids = x.grids.spread(&row);
        let (fan_in, outputs) = (grids.len(), weight.size() / grids.len());
        let weights = weight.reshape([fan_in, outputs]).permute([1, 0]).to_vec::<f64>();
        Ok(Product {
            function: "dense",
            attributes: vec![("units", outputs.to_string())],
            x: self.writer.reshape(x.value, &[self.writer.graph.types[x.value].size() / fan_in, fan_in])?,
            axes: first..self.shape(node.outputs.start).len(),
            shape: vec![outputs, fan_in],
            weights: weights.iter().zip(grids.iter().cycle()).map(|(weight, grid)| weight * grid.step).collect(),
        })
    }

    /// A constant operand, with the rank of the call's result.
    fn operand_of(&self, node: &Node, input: usize) -> Result<Option<Channels<f64>>> {
        let rank = self.shape(node.outputs.start).len();
        let full =
            |own: Array| Channels { shape: [&vec![1; rank - own.rank()], own.shape()].concat(), items: own.to_vec() };
        Ok(self.constant(node, input)?.map(full))
    }

    fn normalization(&mut self, node: &Node, x: usize, eps: f64) -> Result<Form> {
        let (Some(mean), Some(variance)) = (self.operand_of(node, 3)?, self.operand_of(node, 4)?) else {
            return Err(error!("it has no running statistics"));
        };
        let given = |input, absent| self.operand_of(node, input).map(|own| own.unwrap_or(mean.map(|_| absent)));
        let factor = given(2, 1.0)?.zip(&variance, |gamma, variance| gamma / (variance + eps).sqrt());
        let offset = given(1, 0.0)?.zip(&mean.zip(&factor, |mean, factor| mean * factor), |beta, part| beta - part);
        self.affine(x, factor, offset)
    }

    fn with_constant(&mut self, node: &Node, x: usize) -> Result<Form> {
        let is_first = node.inputs[0] == x;
        let constant = self.operand_of(node, usize::from(is_first))?.ok_or_else(|| error!("it has one input"))?;
        let number = |value| Channels::one(value, constant.shape.len());
        let (factor, offset) = match (&node.op, is_first) {
            (Mul2(_), _) => (constant.clone(), number(0.0)),
            (Div2(_), true) => (constant.map(f64::recip), number(0.0)),
            (Div2(_), false) => return Err(error!("it can divide only by a constant")),
            (Sub2(_), true) => (number(1.0), constant.map(|own| -own)),
            (Sub2(_), false) => (number(-1.0), constant),
            _ => (number(1.0), constant),
        };
        self.affine(x, factor, offset)
    }

    /// The integers of a factor, which must be in proportion to it.
    fn without_offsets(&mut self, value: usize) -> Result<Fixed> {
        let x = self.operand(value, WIDE, |_| true)?;
        let target = self.ranges.target(value, 8).map(|range| Interval::around_zero(range.magnitude()));
        if x.grids.have_offsets() { self.rescaled(&x, &Target { precision: WIDE, ..target }) } else { Ok(x) }
    }

    /// A sum or a mean, over axes or over windows.
    fn total(&mut self, node: &Node, x: usize, window: Window) -> Result<Form> {
        let (shape, kernel) = (self.shape(x), window.kernel);
        let axes: Option<Vec<_>> = match &node.op {
            Sum(f::Sum { axes, .. }) | Mean(f::Mean { axes, .. }) => {
                Some(axes.iter().flatten().map(|&axis| axis as usize).collect())
            }
            GlobalAveragePooling(_) => Some((2..shape.len()).collect()),
            _ => (shape.get(2..) == Some(kernel) && !window.is_padded()).then(|| (2..shape.len()).collect()),
        };
        let (value, grids, count) = if let Some(axes) = axes {
            ensure!(!axes.is_empty(), "it has no axis to reduce");
            let keeps = self.shape(node.outputs.start).len() == shape.len();
            let count = axes.iter().map(|&axis| shape[axis]).product();
            let Fixed { value, mut grids } =
                self.operand(x, 32u32.saturating_sub(bits(count)).clamp(8, WIDE), |axis| !axes.contains(&axis))?;
            grids.shape =
                (0..shape.len()).filter(|own| keeps || !axes.contains(own)).map(|own| grids.shape[own]).collect();
            let attributes = [("axis", tuple(&axes)), ("keepdims", u8::from(keeps).to_string())];
            (self.writer.call("sum", &attributes, &[value])?, grids, count)
        } else {
            self.expect_images(window, x)?;
            let counts_padding = !matches!(&node.op, AveragePooling(own) if !own.including_pad) || !window.is_padded();
            ensure!(counts_padding, "the padding must count in the mean");
            let (weight, count): (_, usize) = ([shape[1], 1, kernel[0], kernel[1]], kernel.iter().product());
            let (x, ones) = (
                self.images(x, window.is_padded())?,
                self.writer.parameter('w', &weight, vec![1.0; shape[1] * count])?,
            );
            let (value, padding) = self.writer.padded(&x, window.pad)?;
            let attributes = [window.attributes(&weight, shape[1], padding), vec![("use_bias", "False".into())]];
            (self.writer.call("conv2d", &attributes.concat(), &[value, ones])?, x.grids, count)
        };
        self.expect_shape(node, value)?;
        let grids = grids.map(|grid| Grid { zero: grid.zero * count as f64, ..grid });
        Ok(Form::Sum(Fixed { value, grids }.times(if matches!(node.op, Sum(_) | SumPooling(_)) {
            1.0
        } else {
            1.0 / count as f64
        })))
    }

    /// CVM's windows never hang over the end of the padded input, as those without `ignore_border` can.
    fn expect_shape(&self, node: &Node, value: usize) -> Result<()> {
        let (own, needed) = (&self.writer.graph.types[value].shape, self.shape(node.outputs.start));
        ensure!(own == needed, "CVM's operator gives the shape {own:?}, not {needed:?}; pooling needs `ignore_border`");
        Ok(())
    }

    /// Integers can be compared only on the same grids. A part with more range than the result needs is clipped.
    fn maximum(&mut self, output: usize, mut parts: Vec<Fixed>) -> Result<Fixed> {
        if parts[0].grids != parts[1].grids {
            let least = self.writer.least_steps(&parts[0].times(1.0).plus(parts[1].times(1.0)));
            let grids = self.ranges.target(output, self.ranges.precision).coarser_than(&least);
            for part in parts.iter_mut().filter(|part| part.grids != grids) {
                *part = self.writer.sum_on(part.times(1.0), grids.clone(), self.ranges.precision)?;
            }
        }
        Ok(Fixed {
            value: self.writer.call("broadcast_max", &[], &[parts[0].value, parts[1].value])?,
            ..parts.remove(0)
        })
    }

    fn joined(&mut self, node: &Node, parts: &[Fixed], axis: isize) -> Result<Fixed> {
        let values = Vec::from_iter(parts.iter().map(|part| part.value));
        let value = self.writer.call("concatenate", &[("axis", axis.to_string())], &values)?;
        Ok(Fixed { value, grids: self.moved_grids(node, parts)? })
    }

    /// Each element keeps its grid, so the float function itself can move them, by their numbers.
    fn moved_grids(&self, node: &Node, parts: &[Fixed]) -> Result<Channels<Grid>> {
        let (mut all, mut numbers) = (Vec::new(), HashMap::new());
        for (&input, Fixed { grids, .. }) in node.inputs.iter().zip(parts) {
            let own = Array::from_fn(&grids.shape, |at| (all.len() + at) as f64);
            numbers.insert(input, own.broadcast_to(self.shape(input)));
            all.extend(&grids.items);
        }
        let moved = run(node, |input| numbers[&input].clone().into())?;
        let moved = Channels { shape: moved.shape().to_vec(), items: moved.to_vec::<f64>() };
        Ok(moved.compact().map(|number| all[number as usize]).compact())
    }

    /// A function that moves or chooses elements.
    fn moved(&mut self, node: &Node, x: usize, window: Window) -> Result<Fixed> {
        let (shape, result) = (self.shape(x), self.shape(node.outputs.start));
        let calls = match &node.op {
            Reshape(_) => vec![("reshape", vec![("shape", tuple(result))])],
            Permute(own) => vec![("transpose", vec![("axes", tuple(&own.axes))])],
            MaxPooling(_) => {
                self.expect_images(window, x)?;
                let names = [("pool_size", window.kernel), ("strides", window.stride), ("padding", window.pad)];
                vec![("max_pool2d", names.map(|(theirs, ours)| (theirs, tuple(ours))).into())]
            }
            Unpooling(_) => {
                let counts = (0..shape.len()).map(|axis| (axis, result[axis] / shape[axis]));
                let repeat =
                    |(axis, count): (usize, usize)| vec![("axis", axis.to_string()), ("repeats", count.to_string())];
                counts.filter(|&(_, count)| count > 1).map(|own| ("repeat", repeat(own))).collect()
            }
            Slice(f::Slice { start: starts, stop: stops, step: steps, .. }) => {
                ensure!(steps.iter().all(|&step| step > 0), "its steps must be positive");
                // This is how NNabla leaves a bound out.
                let starts = starts.iter().map(|&start| if start == i32::MAX as isize { 0 } else { start });
                vec![("strided_slice", vec![("begin", tuple(starts)), ("end", tuple(stops)), ("stride", tuple(steps))])]
            }
            _ => return Err(error!("this function has no integer form")),
        };
        let x = if matches!(node.op, MaxPooling(_)) { self.images(x, false)? } else { self.fixed(x)? };
        let call = |value, (function, attributes): (_, Vec<_>)| self.writer.call(function, &attributes, &[value]);
        let value = calls.into_iter().try_fold(x.value, call)?;
        self.expect_shape(node, value)?;
        Ok(Fixed { value, grids: self.moved_grids(node, &[x])? })
    }
}
