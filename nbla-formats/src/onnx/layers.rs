//! Products, windows, normalisation and recurrence.

use nbla_core::Array;

use super::builder::Builder;
use super::proto::{Attribute, float, int, ints, text, texts};

impl Builder<'_> {
    pub fn layer(&self) -> Option<String> {
        let (x, rank) = (self.input(0)?, self.port(0)?.shape.len());
        match self.node.entry.name {
            "affine" => self.affine(),
            "batch_matmul" => {
                let factor = |index, flag| {
                    let (x, rank) = (self.input(index)?, self.port(index)?.shape.len() as i64);
                    let axes = (0..rank - 2).chain([rank - 1, rank - 2]).collect();
                    Some(if self.flag(flag) { self.with("Transpose", &[x], [ints("perm", axes)]) } else { x.into() })
                };
                Some(self.op("MatMul", &[&factor(0, "transpose_a")?, &factor(1, "transpose_b")?]))
            }
            name @ ("convolution" | "deconvolution") if self.integer("base_axis")? == 1 => {
                let mut options = self.window()?;
                options.extend([ints("dilations", self.integers("dilation")?), int("group", self.integer("group")?)]);
                options.extend(self.integers("output_padding").map(|sizes| ints("output_padding", sizes)));
                Some(self.with(if name == "convolution" { "Conv" } else { "ConvTranspose" }, &self.inputs(), options))
            }
            name @ ("max_pooling" | "average_pooling") if self.flag("ignore_border") => {
                let mut options = self.window()?;
                options.push(ints("kernel_shape", self.integers("kernel").filter(|kernel| kernel.len() + 2 == rank)?));
                options
                    .extend((name == "average_pooling").then(|| int("count_include_pad", self.flag("including_pad"))));
                Some(self.with(if name == "max_pooling" { "MaxPool" } else { "AveragePool" }, &[x], options))
            }
            "global_average_pooling" if rank == 4 => Some(self.op("GlobalAveragePool", &[x])),
            "batch_normalization" if !self.flag("batch_stat") && self.integers("axes")? == [1] => {
                let channels = *self.port(0)?.shape_for(1).get(1)?;
                let vector = |(index, absent)| match self.input(index) {
                    Some(input) => self.reshape(input, &[-1]),
                    None => self.constant(&Array::filled([channels], absent, self.output().dtype)),
                };
                let [gamma, beta, mean, variance] = [(2, 1.0), (1, 0.0), (3, 0.0), (4, 1.0)].map(vector);
                let epsilon = float("epsilon", self.float("eps")?);
                Some(self.with("BatchNormalization", &[x, &gamma, &beta, &mean, &variance], [epsilon]))
            }
            "unpooling" => self.resize(&self.integers("kernel")?, "nearest", "asymmetric"),
            "interpolate" => {
                let (mode, sizes) = (self.text("mode")?, self.integers("output_size")?);
                let coordinates = match mode {
                    "linear" if self.flag("align_corners") => "align_corners",
                    "linear" if self.flag("half_pixel") && self.flag("single_from_first") => "pytorch_half_pixel",
                    "linear" if self.flag("half_pixel") => "half_pixel",
                    _ if ["align_corners", "half_pixel", "half_pixel_for_nn"].iter().any(|name| self.flag(name)) => {
                        return None;
                    }
                    _ => "asymmetric",
                };
                self.resize(&sizes, mode, coordinates)
            }
            _ => None,
        }
    }

    fn window(&self) -> Option<Vec<Attribute>> {
        Some(vec![ints("pads", self.integers("pad")?.repeat(2)), ints("strides", self.integers("stride")?)])
    }

    fn affine(&self) -> Option<String> {
        let (x, weight, bias) = (self.input(0)?, self.input(1)?, self.input(2));
        let (base, sizes) = (self.integer("base_axis")? as usize, self.port(1)?.signed_shape());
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

    /// Resizes the last axes, of which there are as many as `changed` has, to the output's sizes.
    fn resize(&self, changed: &[i64], mode: &str, coordinates: &str) -> Option<String> {
        let (x, shape) = (self.input(0)?, self.output().signed_shape());
        let kept = shape.len() - changed.len();
        let sizes = Some(&shape[kept..]).filter(|sizes| !sizes.contains(&-1))?;
        let leading = self.with("Shape", &[x], [int("end", kept as i64)]);
        let sizes = self.with("Concat", &[&leading, &self.list(sizes)], [int("axis", 0)]);
        let options = [("mode", mode), ("coordinate_transformation_mode", coordinates), ("nearest_mode", "floor")];
        Some(self.with("Resize", &[x, "", "", &sizes], options.map(|(name, value)| text(name, value))))
    }

    /// One operator for each layer. Runtimes fold the reordering of the weights when they load the file.
    pub fn recurrence(&self) -> Option<Vec<String>> {
        // Our gates in ONNX's order, and our biases in the order of its two sets. One past the last is zeros.
        let (kind, states, gates, biases): (_, _, &[i64], &[i64]) = match self.node.entry.name {
            "lstm" => ("LSTM", 2, &[0, 3, 1, 2], &[0, 3, 1, 2, 4, 4, 4, 4]),
            "gru" => ("GRU", 1, &[1, 0, 2], &[1, 0, 2, 4, 4, 3]),
            _ => ("RNN", 1, &[0], &[0, 1]),
        };
        (!self.flag("training") || self.float("dropout")? == 0.0).then_some(())?;
        let (directions, hidden) = (1 + i64::from(self.flag("bidirectional")), *self.port(1)?.signed_shape().last()?);
        let layer_of = |all: &str, layer| self.op("Gather", &[all, &self.index(layer)]);
        let ordered = |x: &str, order| self.with("Gather", &[x, &self.list(order)], [int("axis", 1)]);
        let (mut x, mut last) = (self.input(0)?.to_owned(), vec![Vec::new(); states]);
        for layer in 0..self.integer("num_layers")? {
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
            options.extend((kind == "GRU").then(|| int("linear_before_reset", 1)));
            if self.text("nonlinearity") == Some("relu") {
                options.push(texts("activations", vec!["Relu".into(); directions as usize]));
            }
            let outputs = self.many(kind, &Vec::from_iter(inputs.iter().map(String::as_str)), options, 1 + states);
            x = self.reshape(&self.with("Transpose", &[&outputs[0]], [ints("perm", vec![0, 2, 1, 3])]), &[0, 0, -1]);
            for (all, state) in last.iter_mut().zip(&outputs[1..]) {
                all.push(self.op("Unsqueeze", &[state, &self.list(&[0])]));
            }
        }
        let joined =
            |all: &Vec<String>| self.with("Concat", &Vec::from_iter(all.iter().map(String::as_str)), [int("axis", 0)]);
        Some([x].into_iter().chain(last.iter().map(joined)).collect())
    }
}
