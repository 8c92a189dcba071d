//! The integer form of each function that is not a table.

use std::collections::HashMap;

use nbla_core::{Array, DType, Result, ensure, error};
use nbla_formats::{Arguments, Node};

use super::analysis::run;
use super::channels::{Channels, reduced};
use super::grid::{Grid, Interval, Target, WIDE};
use super::translation::{Form, Translation};
use super::writer::{Attribute, Fixed, Product, tuple};
use crate::graph::bits;

fn sizes(node: &Node, name: &str) -> Vec<usize> {
    node.arguments.integers(name).unwrap_or_default().into_iter().map(|size| size as usize).collect()
}

fn axis(node: &Node, name: &str) -> usize {
    node.arguments.integer(name).unwrap_or_default() as usize
}

fn is_padded(node: &Node) -> bool {
    sizes(node, "pad").iter().any(|&pad| pad > 0)
}

fn convolution_attributes(node: &Node, weight: &[usize], groups: usize, padding: String) -> Vec<Attribute> {
    vec![
        ("channels", weight[0].to_string()),
        ("kernel_size", tuple(&weight[2..])),
        ("strides", tuple(sizes(node, "stride"))),
        ("padding", padding),
        ("dilation", tuple(node.arguments.integers("dilation").unwrap_or(vec![1, 1]))),
        ("groups", groups.to_string()),
    ]
}

impl Translation<'_> {
    pub fn call(&mut self, node: &Node) -> Result<Form> {
        let (inputs, output) = (self.analysis.varying_inputs(node), node.outputs.start);
        let (x, shape) = (inputs[0], self.shape(output));
        let number = |value| Channels::one(value, shape.len());
        let operand = || number(node.arguments.float("val").unwrap_or_default());
        ensure!(!node.arguments.flag("channel_last"), "the channels must come before the height and the width");
        Ok(match (node.entry.name, inputs.len()) {
            ("convolution" | "depthwise_convolution", _) => Form::Product(self.convolution(node, x)?),
            ("affine", _) => Form::Product(self.dense(node, x)?),
            ("batch_normalization", _) => self.normalization(node, x)?,
            ("identity", _) => self.affine(x, number(1.0), number(0.0))?,
            ("add_scalar", _) => self.affine(x, number(1.0), operand())?,
            ("mul_scalar", _) => self.affine(x, operand(), number(0.0))?,
            ("r_sub_scalar", _) => self.affine(x, number(-1.0), operand())?,
            ("add2" | "bc_add2" | "sub2" | "mul2" | "div2", 1) => self.with_constant(node, x)?,
            (name @ ("add2" | "bc_add2" | "sub2" | "add_n"), 2) => {
                let (a, b) = (self.fixed(x)?, self.fixed(inputs[1])?);
                ensure!(node.inputs.len() == 2, "it may add two values");
                Form::Sum(a.times(1.0).plus(b.times(if name == "sub2" { -1.0 } else { 1.0 })))
            }
            ("mul2", _) => {
                let (a, b) = (self.without_offsets(x)?, self.without_offsets(inputs[1])?);
                let value = self.writer.call("broadcast_mul", &[], &[a.value, b.value])?;
                let grids = a.grids.zip(&b.grids, |a, b| Grid { step: a.step * b.step, zero: 0.0 });
                Form::Sum(Fixed { value, grids }.times(1.0))
            }
            ("average_pooling" | "sum_pooling" | "global_average_pooling" | "sum" | "mean", _) => {
                self.total(node, x)?
            }
            ("softmax", _) => {
                ensure!(axis(node, "axis") > 0, "it mixes the samples of a batch");
                let x = self.operand(x, 12, |_| false)?;
                Form::Fixed(self.writer.softmax(&x, axis(node, "axis"))?)
            }
            (name @ ("concatenate" | "maximum2"), count) => {
                ensure!(count == node.inputs.len(), "each of its inputs must depend on the model's input");
                let parts = inputs.iter().map(|&input| self.operand(input, self.ranges.precision, |_| true));
                let parts = parts.collect::<Result<Vec<_>>>()?;
                Form::Fixed(if name == "maximum2" { self.maximum(output, parts)? } else { self.joined(node, &parts)? })
            }
            _ => Form::Fixed(self.moved(node, x)?),
        })
    }

    /// An input that is absent or constant, in `f64`.
    fn constant(&self, node: &Node, input: usize) -> Result<Option<Array>> {
        let Some(&Some(value)) = node.inputs.get(input) else { return Ok(None) };
        ensure!(!self.analysis.varies[value], "its input {input} must not depend on the model's input");
        Ok(Some(self.analysis.samples[value].cast(DType::F64)))
    }

    /// The weight, after a check that any bias is constant too.
    fn weight(&self, node: &Node) -> Result<Array> {
        self.constant(node, 2)?;
        self.constant(node, 1)?.ok_or_else(|| error!("it has no weight"))
    }

    /// An error unless the call slides a window over the height and the width of `x`.
    fn expect_images(&self, node: &Node, x: usize) -> Result<()> {
        let is_planar = self.shape(x).len() == 4 && sizes(node, "stride").len() == 2;
        ensure!(is_planar, "it must work on two spatial axes, of an input with four axes in all");
        Ok(())
    }

    fn convolution(&mut self, node: &Node, x: usize) -> Result<Product> {
        self.expect_images(node, x)?;
        let (weight, groups) = match self.weight(node)? {
            weight if weight.rank() == 4 => (weight, axis(node, "group")),
            weight => (weight.reshape([&[weight.shape()[0], 1], &weight.shape()[1..]].concat()), self.shape(x)[1]),
        };
        let (shape, channels, x) = (weight.shape().to_vec(), self.shape(x)[1], self.images(x, is_padded(node))?);
        let (grids, mut weights) = (x.grids.spread(&[1, channels, 1, 1]), weight.to_vec::<f64>());
        for (number, taps) in weights.chunks_mut(shape[2] * shape[3]).enumerate() {
            let group = number / shape[1] / (shape[0] / groups);
            taps.iter_mut().for_each(|tap| *tap *= grids[group * shape[1] + number % shape[1]].step);
        }
        let (x, padding) = self.writer.padded(&x, &sizes(node, "pad"))?;
        let attributes = convolution_attributes(node, &shape, groups, padding);
        Ok(Product { function: "conv2d", attributes, x, axes: 1..2, shape, weights })
    }

    fn dense(&mut self, node: &Node, x: usize) -> Result<Product> {
        let (weight, first) = (self.weight(node)?, axis(node, "base_axis"));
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

    fn normalization(&mut self, node: &Node, x: usize) -> Result<Form> {
        let (Some(mean), Some(variance)) = (self.operand_of(node, 3)?, self.operand_of(node, 4)?) else {
            return Err(error!("it has no running statistics"));
        };
        let given = |input, absent| self.operand_of(node, input).map(|own| own.unwrap_or(mean.map(|_| absent)));
        let eps = node.arguments.float("eps").unwrap_or_default();
        let factor = given(2, 1.0)?.zip(&variance, |gamma, variance| gamma / (variance + eps).sqrt());
        let offset = given(1, 0.0)?.zip(&mean.zip(&factor, |mean, factor| mean * factor), |beta, part| beta - part);
        self.affine(x, factor, offset)
    }

    fn with_constant(&mut self, node: &Node, x: usize) -> Result<Form> {
        let is_first = node.inputs[0] == Some(x);
        let constant = self.operand_of(node, usize::from(is_first))?.ok_or_else(|| error!("it has one input"))?;
        let number = |value| Channels::one(value, constant.shape.len());
        let (factor, offset) = match (node.entry.name, is_first) {
            ("mul2", _) => (constant.clone(), number(0.0)),
            ("div2", true) => (constant.map(f64::recip), number(0.0)),
            ("div2", false) => return Err(error!("it can divide only by a constant")),
            ("sub2", true) => (number(1.0), constant.map(|own| -own)),
            ("sub2", false) => (number(-1.0), constant),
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
    fn total(&mut self, node: &Node, x: usize) -> Result<Form> {
        let (name, shape, kernel) = (node.entry.name, self.shape(x), sizes(node, "kernel"));
        let axes = match name {
            "sum" | "mean" => Some(sizes(node, "axes")),
            "global_average_pooling" => Some((2..shape.len()).collect()),
            _ => (shape.get(2..) == Some(&kernel) && !is_padded(node)).then(|| (2..shape.len()).collect()),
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
            self.expect_images(node, x)?;
            let counts_padding = name == "sum_pooling" || node.arguments.flag("including_pad") || !is_padded(node);
            ensure!(counts_padding, "the padding must count in the mean");
            let (weight, count): (_, usize) = ([shape[1], 1, kernel[0], kernel[1]], kernel.iter().product());
            let (x, ones) =
                (self.images(x, is_padded(node))?, self.writer.parameter('w', &weight, vec![1.0; shape[1] * count])?);
            let (value, padding) = self.writer.padded(&x, &sizes(node, "pad"))?;
            let attributes =
                [convolution_attributes(node, &weight, shape[1], padding), vec![("use_bias", "False".into())]];
            (self.writer.call("conv2d", &attributes.concat(), &[value, ones])?, x.grids, count)
        };
        self.expect_shape(node, value)?;
        let grids = grids.map(|grid| Grid { zero: grid.zero * count as f64, ..grid });
        Ok(Form::Sum(Fixed { value, grids }.times(if name.starts_with("sum") { 1.0 } else { 1.0 / count as f64 })))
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

    fn joined(&mut self, node: &Node, parts: &[Fixed]) -> Result<Fixed> {
        let values = Vec::from_iter(parts.iter().map(|part| part.value));
        let value = self.writer.call("concatenate", &[("axis", axis(node, "axis").to_string())], &values)?;
        Ok(Fixed { value, grids: self.moved_grids(node, parts)? })
    }

    /// Each element keeps its grid, so the float function itself can move them, by their numbers.
    fn moved_grids(&self, node: &Node, parts: &[Fixed]) -> Result<Channels<Grid>> {
        let (mut all, mut numbers) = (Vec::new(), HashMap::new());
        for (&input, Fixed { grids, .. }) in node.inputs.iter().flatten().zip(parts) {
            let own = Array::from_fn(&grids.shape, |at| (all.len() + at) as f64);
            numbers.insert(input, own.broadcast_to(self.shape(input)));
            all.extend(&grids.items);
        }
        let moved = run(node, |input| numbers[&input].clone().into())?;
        let moved = Channels { shape: moved.shape().to_vec(), items: moved.to_vec::<f64>() };
        Ok(moved.compact().map(|number| all[number as usize]).compact())
    }

    /// A function that moves or chooses elements.
    fn moved(&mut self, node: &Node, x: usize) -> Result<Fixed> {
        let (shape, result) = (self.shape(x), self.shape(node.outputs.start));
        let calls = match node.entry.name {
            "reshape" => vec![("reshape", vec![("shape", tuple(result))])],
            "transpose" => vec![("transpose", vec![("axes", tuple(sizes(node, "axes")))])],
            "max_pooling" => {
                self.expect_images(node, x)?;
                let names = [("pool_size", "kernel"), ("strides", "stride"), ("padding", "pad")];
                vec![("max_pool2d", names.map(|(theirs, ours)| (theirs, tuple(sizes(node, ours)))).into())]
            }
            "unpooling" => {
                let counts = (0..shape.len()).map(|axis| (axis, result[axis] / shape[axis]));
                let repeat =
                    |(axis, count): (usize, usize)| vec![("axis", axis.to_string()), ("repeats", count.to_string())];
                counts.filter(|&(_, count)| count > 1).map(|own| ("repeat", repeat(own))).collect()
            }
            "slice" => {
                let [starts, stops, steps] =
                    ["start", "stop", "step"].map(|name| node.arguments.integers(name).unwrap_or_default());
                ensure!(steps.iter().all(|&step| step > 0), "its steps must be positive");
                // This is how NNabla leaves a bound out.
                let starts = starts.into_iter().map(|start| if start == i32::MAX as isize { 0 } else { start });
                vec![("strided_slice", vec![("begin", tuple(starts)), ("end", tuple(stops)), ("stride", tuple(steps))])]
            }
            _ => return Err(error!("this function has no integer form")),
        };
        let x = if node.entry.name == "max_pooling" { self.images(x, false)? } else { self.fixed(x)? };
        let call = |value, (function, attributes): (_, Vec<_>)| self.writer.call(function, &attributes, &[value]);
        let value = calls.into_iter().try_fold(x.value, call)?;
        self.expect_shape(node, value)?;
        Ok(Fixed { value, grids: self.moved_grids(node, &[x])? })
    }
}
