//! Products, windows, normalisation and recurrence.

use nbla_core::Array;
use nbla_functions::Operation::*;
use nbla_functions::f::{Interpolation, RnnNonlinearity};

use super::builder::Builder;
use super::proto::{float, int, ints, text, texts};

impl Builder<'_> {
    pub fn layer(&self) -> Option<String> {
        let (x, rank) = (self.input(0)?, self.port(0)?.shape.len());
        let window = |pad: &[usize], stride: &[usize]| vec![ints("pads", &pad.repeat(2)), ints("strides", stride)];
        let filter = |pad, stride, dilation: &[usize], group: usize| {
            [window(pad, stride), vec![ints("dilations", dilation), int("group", group)]].concat()
        };
        let pooling = |pad, stride, kernel: &[usize]| {
            (kernel.len() + 2 == rank).then(|| [window(pad, stride), vec![ints("kernel_shape", kernel)]].concat())
        };
        // ONNX's images have their channels first.
        Some(match &self.node.op {
            Affine(own) => self.affine(own.base_axis as usize)?,
            BatchMatmul(own) => {
                let factor = |index, transposed| {
                    let (x, rank) = (self.input(index)?, self.port(index)?.shape.len());
                    let axes = Vec::from_iter((0..rank - 2).chain([rank - 1, rank - 2]));
                    Some(if transposed { self.with("Transpose", &[x], [ints("perm", &axes)]) } else { x.into() })
                };
                self.op("MatMul", &[&factor(0, own.transpose_a)?, &factor(1, own.transpose_b)?])
            }
            Convolution(own) if own.base_axis == 1 && !own.channel_last => {
                self.with("Conv", &self.inputs(), filter(&own.pad, &own.stride, &own.dilation, own.group))
            }
            Deconvolution(own) if own.base_axis == 1 && !own.channel_last => {
                let options = [
                    filter(&own.pad, &own.stride, &own.dilation, own.group),
                    vec![ints("output_padding", &own.output_padding)],
                ];
                self.with("ConvTranspose", &self.inputs(), options.concat())
            }
            MaxPooling(own) if own.ignore_border && !own.channel_last => {
                self.with("MaxPool", &[x], pooling(&own.pad, &own.stride, &own.kernel)?)
            }
            AveragePooling(own) if own.ignore_border && !own.channel_last => {
                let options =
                    [pooling(&own.pad, &own.stride, &own.kernel)?, vec![int("count_include_pad", own.including_pad)]];
                self.with("AveragePool", &[x], options.concat())
            }
            GlobalAveragePooling(_) if rank == 4 => self.op("GlobalAveragePool", &[x]),
            BatchNormalization(own) if !own.batch_stat && own.axes[..] == [1] => {
                let channels = *self.port(0)?.shape_for(1).get(1)?;
                let vector = |(index, absent)| match self.input(index) {
                    Some(input) => self.reshape(input, &[-1]),
                    None => self.constant(&Array::filled([channels], absent, self.output().dtype)),
                };
                let [gamma, beta, mean, variance] = [(2, 1.0), (1, 0.0), (3, 0.0), (4, 1.0)].map(vector);
                self.with("BatchNormalization", &[x, &gamma, &beta, &mean, &variance], [float("epsilon", own.eps)])
            }
            Unpooling(own) if !own.channel_last => self.resize(own.kernel.len(), "nearest", "asymmetric")?,
            Interpolate(own) if !own.channel_last => {
                let (mode, coordinates) = match own.mode {
                    Interpolation::Linear if own.align_corners => ("linear", "align_corners"),
                    Interpolation::Linear if own.half_pixel && own.single_from_first => {
                        ("linear", "pytorch_half_pixel")
                    }
                    Interpolation::Linear if own.half_pixel => ("linear", "half_pixel"),
                    _ if own.align_corners || own.half_pixel || own.half_pixel_for_nn => return None,
                    Interpolation::Linear => ("linear", "asymmetric"),
                    Interpolation::Nearest => ("nearest", "asymmetric"),
                    _ => return None,
                };
                self.resize(own.output_size.len(), mode, coordinates)?
            }
            _ => return None,
        })
    }

    fn affine(&self, base: usize) -> Option<String> {
        let (x, weight, bias, sizes) = (self.input(0)?, self.input(1)?, self.input(2), self.port(1)?.signed_shape());
        let flat = self.port(0)?.shape.len() == base + 1;
        let x = if flat { x.into() } else { self.reshape(x, &[&vec![0; base], &sizes[..1]].concat()) };
        let y = match sizes[..] {
            [_, _] if base == 1 => {
                return Some(self.op("Gemm", &Vec::from_iter([&*x, weight].into_iter().chain(bias))));
            }
            [_, _] => self.op("MatMul", &[&x, weight]),
            _ => {
                let y = self.op("MatMul", &[&x, &self.reshape(weight, &[0, -1])]);
                self.reshape(&y, &[&vec![0; base], &sizes[1..]].concat())
            }
        };
        Some(bias.into_iter().fold(y, |y, bias| self.op("Add", &[&y, bias])))
    }

    /// Resizes the last `changed` axes to the output's sizes.
    fn resize(&self, changed: usize, mode: &str, coordinates: &str) -> Option<String> {
        let (x, shape) = (self.input(0)?, self.output().signed_shape());
        let kept = shape.len() - changed;
        let sizes = Some(&shape[kept..]).filter(|sizes| !sizes.contains(&-1))?;
        let leading = self.with("Shape", &[x], [int("end", kept)]);
        let sizes = self.joined(&[leading, self.list(sizes)]);
        let options = [("mode", mode), ("coordinate_transformation_mode", coordinates), ("nearest_mode", "floor")];
        Some(self.with("Resize", &[x, "", "", &sizes], options.map(|(name, value)| text(name, value))))
    }

    /// One operator for each layer. Runtimes fold the reordering of the weights when they load the file.
    pub fn recurrence(&self) -> Option<Vec<String>> {
        let (kind, states, layers, bidirectional, drops) = match &self.node.op {
            Lstm(own) => ("LSTM", 2, own.num_layers, own.bidirectional, own.training && own.dropout > 0.0),
            Gru(own) => ("GRU", 1, own.num_layers, own.bidirectional, own.training && own.dropout > 0.0),
            Rnn(own) => ("RNN", 1, own.num_layers, own.bidirectional, own.training && own.dropout > 0.0),
            _ => return None,
        };
        // Our gates in ONNX's order, and our biases in the order of its two sets. One past the last is zeros.
        let (gates, biases): (&[i64], &[i64]) = match self.node.op {
            _ if drops => return None,
            Lstm(_) => (&[0, 3, 1, 2], &[0, 3, 1, 2, 4, 4, 4, 4]),
            Gru(_) => (&[1, 0, 2], &[1, 0, 2, 4, 4, 3]),
            _ => (&[0], &[0, 1]),
        };
        let (directions, hidden) = (1 + i64::from(bidirectional), *self.port(1)?.signed_shape().last()?);
        let layer_of = |all: &str, layer| self.op("Gather", &[all, &self.index(layer)]);
        let ordered = |x: &str, order| self.with("Gather", &[x, &self.list(order)], [int("axis", 1)]);
        let (mut x, mut last) = (self.input(0)?.to_owned(), vec![Vec::new(); states]);
        for layer in 0..layers as i64 {
            let weight =
                if layer == 0 { self.input(states + 1)?.into() } else { layer_of(self.input(states + 2)?, layer - 1) };
            let count = gates.len() as i64;
            let weight = ordered(&self.reshape(&weight, &[directions, count, hidden, -1]), gates);
            let weight = self.reshape(&weight, &[directions, count * hidden, -1]);
            let part =
                |start, end| self.op("Slice", &[&weight, &self.list(&[start]), &self.list(&[end]), &self.list(&[2])]);
            let bias = self.input(states + 3).map(|all| {
                let bias = self.reshape(&layer_of(all, layer), &[directions, -1, hidden]);
                self.reshape(
                    &ordered(&self.op("Pad", &[&bias, &self.list(&[0, 0, 0, 0, 1, 0])]), biases),
                    &[directions, -1],
                )
            });
            let mut inputs =
                vec![x, part(0, -hidden), part(-hidden, i64::MAX), bias.unwrap_or_default(), String::new()];
            inputs.extend((1..=states).filter_map(|state| Some(layer_of(self.input(state)?, layer))));
            let direction = if directions == 2 { "bidirectional" } else { "forward" };
            let mut options = vec![int("hidden_size", hidden), text("direction", direction)];
            options.extend(matches!(self.node.op, Gru(_)).then(|| int("linear_before_reset", 1)));
            if matches!(&self.node.op, Rnn(own) if own.nonlinearity == RnnNonlinearity::Relu) {
                options.push(texts("activations", vec!["Relu".into(); directions as usize]));
            }
            let outputs = self.many(kind, &Vec::from_iter(inputs.iter().map(String::as_str)), options, 1 + states);
            x = self.reshape(&self.with("Transpose", &[&outputs[0]], [ints("perm", &[0, 2, 1, 3])]), &[0, 0, -1]);
            for (all, state) in last.iter_mut().zip(&outputs[1..]) {
                all.push(self.op("Unsqueeze", &[state, &self.list(&[0])]));
            }
        }
        Some([x].into_iter().chain(last.iter().map(|all| self.joined(all))).collect())
    }
}
