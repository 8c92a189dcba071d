//! The integer form of each function that is not a table.

use nbla_core::{Array, DType, Result, Variable, ensure, error};
use nbla_formats::{Arguments, Node};

use super::translation::{Form, Translation, scalar};
use super::writer::{Attribute, Fixed, Product, Target, tuple};

fn sizes(node: &Node, name: &str) -> Vec<usize> {
    node.arguments.integers(name).unwrap_or_default().into_iter().map(|size| size as usize).collect()
}

fn axis(node: &Node, name: &str) -> usize {
    node.arguments.integer(name).unwrap_or_default() as usize
}

fn convolution_attributes(node: &Node, weight: &[usize], groups: usize) -> Vec<Attribute> {
    vec![
        ("channels", weight[0].to_string()),
        ("kernel_size", tuple(&weight[2..])),
        ("strides", tuple(sizes(node, "stride"))),
        ("padding", tuple(sizes(node, "pad"))),
        ("dilation", tuple(node.arguments.integers("dilation").unwrap_or(vec![1, 1]))),
        ("groups", groups.to_string()),
    ]
}

impl Translation<'_> {
    pub fn call(&mut self, node: &Node) -> Result<Form> {
        let (inputs, output) = (self.analysis.varying_inputs(node), node.outputs.start);
        let (x, shape) = (inputs[0], self.shape(output));
        let number = |value| scalar(value, shape.len());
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
                let mut sum = self.multiple(a, 1.0);
                sum.terms.push((b, number(if name == "sub2" { -1.0 } else { 1.0 })));
                Form::Sum(sum)
            }
            ("mul2", _) => {
                let (a, b) = (self.bytes(x)?, self.bytes(inputs[1])?);
                let value = self.writer.call("broadcast_mul", &[], &[a.value, b.value])?;
                Form::Sum(self.multiple(Fixed { value, step: a.step * b.step }, 1.0))
            }
            ("average_pooling" | "sum_pooling" | "global_average_pooling" | "sum" | "mean", _) => {
                self.total(node, x)?
            }
            ("softmax", _) => {
                ensure!(axis(node, "axis") > 0, "it mixes the samples of a batch");
                let x = self.fixed(x)?;
                Form::Fixed(self.writer.softmax(x, axis(node, "axis"))?)
            }
            ("concatenate" | "maximum2", _) => Form::Fixed(self.joined(node, &inputs)?),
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
        let (x, attributes) = (self.bytes(x)?, convolution_attributes(node, weight.shape(), groups));
        Ok(Product::new("conv2d", attributes, x, &weight))
    }

    fn dense(&mut self, node: &Node, x: usize) -> Result<Product> {
        let (weight, (outer, inner)) = (self.weight(node)?, self.shape(x).split_at(axis(node, "base_axis")));
        let (rows, fan_in, x) = (outer.iter().product(), inner.iter().product(), self.bytes(x)?);
        let x = Fixed { value: self.writer.reshape(x.value, &[rows, fan_in])?, ..x };
        let outputs = weight.size() / fan_in;
        let weight = weight.reshape([fan_in, outputs]).permute([1, 0]);
        Ok(Product::new("dense", vec![("units", outputs.to_string())], x, &weight))
    }

    fn normalization(&mut self, node: &Node, x: usize) -> Result<Form> {
        let rank = self.shape(x).len();
        let given = |input| self.constant(node, input).map(|array| array.map(Variable::from));
        let (Some(mean), Some(variance)) = (given(3)?, given(4)?) else {
            return Err(error!("it has no running statistics"));
        };
        let (eps, variances) = (node.arguments.float("eps").unwrap_or_default(), variance.to_vec::<f64>());
        let deviation = Array::from_fn(variance.shape(), |at| (variances[at] + eps).sqrt());
        let factor = given(2)?.unwrap_or(scalar(1.0, rank)) / Variable::from(deviation);
        let offset = given(1)?.unwrap_or(scalar(0.0, rank)) - mean * &factor;
        self.affine(x, factor, offset)
    }

    fn with_constant(&mut self, node: &Node, x: usize) -> Result<Form> {
        let (is_first, rank) = (node.inputs[0] == Some(x), self.shape(node.outputs.start).len());
        let constant = self.constant(node, usize::from(is_first))?.ok_or_else(|| error!("it has one input"))?;
        let constant = Variable::from(constant.reshape([&vec![1; rank - constant.rank()], constant.shape()].concat()));
        let (factor, offset) = match (node.entry.name, is_first) {
            ("mul2", _) => (constant, scalar(0.0, rank)),
            ("div2", true) => (1.0 / constant, scalar(0.0, rank)),
            ("div2", false) => return Err(error!("it can divide only by a constant")),
            ("sub2", true) => (scalar(1.0, rank), -constant),
            ("sub2", false) => (scalar(-1.0, rank), constant),
            _ => (scalar(1.0, rank), constant),
        };
        self.affine(x, factor, offset)
    }

    /// A sum or a mean, over axes or over windows.
    fn total(&mut self, node: &Node, x: usize) -> Result<Form> {
        let (name, shape, kernel, integers) = (node.entry.name, self.shape(x), sizes(node, "kernel"), self.bytes(x)?);
        let (result, is_padded) = (self.shape(node.outputs.start), sizes(node, "pad").iter().any(|&pad| pad > 0));
        let axes = match name {
            "sum" | "mean" => Some(sizes(node, "axes")),
            "global_average_pooling" => Some((2..shape.len()).collect()),
            _ => (shape.get(2..) == Some(&kernel) && !is_padded).then(|| (2..shape.len()).collect()),
        };
        let (sums, count) = if let Some(axes) = axes {
            ensure!(!axes.is_empty(), "it has no axis to reduce");
            let attributes = [("axis", tuple(&axes)), ("keepdims", u8::from(result.len() == shape.len()).to_string())];
            (self.writer.call("sum", &attributes, &[integers.value])?, axes.iter().map(|&axis| shape[axis]).product())
        } else {
            self.expect_images(node, x)?;
            let counts_padding = name == "sum_pooling" || node.arguments.flag("including_pad") || !is_padded;
            ensure!(counts_padding, "the padding must count in the mean");
            let (weight, count): (_, usize) = ([shape[1], 1, kernel[0], kernel[1]], kernel.iter().product());
            let ones = self.writer.parameter('w', &weight, vec![1.0; shape[1] * count])?;
            let attributes = [convolution_attributes(node, &weight, shape[1]), vec![("use_bias", "False".into())]];
            (self.writer.call("conv2d", &attributes.concat(), &[integers.value, ones])?, count)
        };
        self.expect_shape(node, sums)?;
        let factor = if name.starts_with("sum") { 1.0 } else { 1.0 / count as f64 };
        Ok(Form::Sum(self.multiple(Fixed { value: sums, ..integers }, factor)))
    }

    /// CVM's windows never hang over the end of the padded input, as those without `ignore_border` can.
    fn expect_shape(&self, node: &Node, value: usize) -> Result<()> {
        let (own, needed) = (&self.writer.graph.types[value].shape, self.shape(node.outputs.start));
        ensure!(own == needed, "CVM's operator gives the shape {own:?}, not {needed:?}; pooling needs `ignore_border`");
        Ok(())
    }

    /// A function of inputs that must all have one scale.
    fn joined(&mut self, node: &Node, inputs: &[usize]) -> Result<Fixed> {
        ensure!(inputs.len() == node.inputs.len(), "each of its inputs must depend on the model's input");
        let parts = inputs.iter().map(|&input| self.bytes(input)).collect::<Result<Vec<_>>>()?;
        // A part with far more range than the result needs is clipped, or it would round the others away.
        let needed = self.target(node.outputs.start, 8).step;
        let enough = parts.iter().map(|part| part.step).fold(f64::INFINITY, f64::min).max(needed);
        let steps = parts.iter().map(|part| if part.step > 2.0 * enough { enough } else { part.step });
        let step = steps.fold(0.0, f64::max);
        let alike = |x: Fixed| if x.step == step { Ok(x) } else { self.rescaled(x, Target { step, precision: 8 }) };
        let values = parts.into_iter().map(alike).map(|x| Ok(x?.value)).collect::<Result<Vec<_>>>()?;
        let value = match node.entry.name {
            "maximum2" => self.writer.call("broadcast_max", &[], &values)?,
            _ => self.writer.call("concatenate", &[("axis", axis(node, "axis").to_string())], &values)?,
        };
        Ok(Fixed { value, step })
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
        let x = self.fixed(x)?;
        let call = |value, (function, attributes): (_, Vec<_>)| self.writer.call(function, &attributes, &[value]);
        let value = calls.into_iter().try_fold(x.value, call)?;
        self.expect_shape(node, value)?;
        Ok(Fixed { value, ..x })
    }
}
