//! Random graphs. Most of their calls are those that the plan fuses, in the patterns that quantisers write.

use rand::prelude::*;

use crate::graph::{Graph, limit};
use crate::tensor::Tensor;

pub struct Generator {
    pub rng: StdRng,
    pub graph: Graph,
    /// The values that depend on the input.
    values: Vec<usize>,
}

impl Generator {
    pub fn graph(seed: u64) -> Self {
        let mut this = Self { rng: StdRng::seed_from_u64(seed), graph: Graph::default(), values: Vec::new() };
        let shape = match this.below(8) {
            0 => vec![1 + this.below(3), 1 + this.below(90)],
            1 => vec![1 + this.below(2), 1 + this.below(9), 6],
            _ => vec![1 + this.below(4) / 3, this.pick(&[1, 3, 4, 16, 20]), 1 + this.below(9), 1 + this.below(9)],
        };
        let precision = this.pick(&[8, 8, 8, 5, 12, 32]);
        this.values.push(this.graph.add_input(&shape, precision).unwrap());
        for _ in 0..40 {
            let before = this.graph.clone();
            match this.grow().filter(|&value| this.graph.types[value].size() < 6000) {
                Some(value) => this.values.push(value),
                None => this.graph = before,
            }
        }
        // A few of the values that nothing reads, which leaves the chains between them to be fused.
        let is_read = |value: &usize| this.graph.nodes.iter().any(|node| node.inputs.contains(value));
        this.graph.outputs = this.values.iter().copied().filter(|value| !is_read(value) || value % 13 == 0).collect();
        this
    }

    fn below(&mut self, end: usize) -> usize {
        self.rng.random_range(0..end)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Values that are often at the ends of their range, and sometimes all at one end.
    pub fn tensor(&mut self, shape: &[usize], precision: u32) -> Tensor {
        let (most, style) = (limit(precision), self.below(8));
        Tensor::from_fn(shape, |_| match (style, self.below(8)) {
            (0, _) | (2.., 0) => most,
            (1, _) | (_, 1) => -most,
            _ => self.rng.random_range(-most..=most),
        })
    }

    fn constant(&mut self, shape: &[usize], precisions: &[u32]) -> usize {
        let precision = self.pick(precisions);
        let tensor = self.tensor(shape, precision);
        self.graph.constant(tensor)
    }

    /// A scalar, or a constant for each channel or each column of a value of this shape.
    fn operand(&mut self, shape: &[usize], precisions: &[u32]) -> Option<usize> {
        let channels = [*shape.get(1)?, 1, 1];
        let own = self.pick(&[&[1][..], &[1], &channels[..shape.len().min(4) - 1], &shape[shape.len() - 1..]]);
        Some(self.constant(own, precisions))
    }

    /// Images between constants, which are often the same on all sides, and level within each channel.
    fn bordered(&mut self, mut x: usize) -> Option<usize> {
        let &[_, channels, _, _] = &self.graph.types[x].shape[..] else { return Some(x) };
        let mut fill = self.tensor(&[channels, 1, 1], 8);
        for axis in self.pick(&[&[][..], &[], &[2], &[3], &[2, 3], &[2, 3], &[3, 2, 3]]) {
            let mut shape = self.graph.types[x].shape.clone();
            shape[*axis] = 1 + self.below(2);
            if self.below(5) == 0 {
                fill = self.tensor(&[channels, 1, 1], 8);
            }
            let level = self.graph.constant(Tensor::from_fn(&shape, |d| fill.repeated_at(&d)));
            let uneven = self.constant(&shape, &[8]);
            let [before, after] = self.pick(&[[level; 2], [level; 2], [level; 2], [level, uneven], [uneven; 2]]);
            x = self.graph.call(&format!("concatenate axis={axis}"), &[before, x, after]).ok()?;
        }
        Some(x)
    }

    /// A value of the same shape as `x`, which may be `x`.
    fn partner(&mut self, x: usize) -> usize {
        let is_alike = |other: &usize| self.graph.types[*other].shape == self.graph.types[x].shape;
        self.pick(&Vec::from_iter(self.values.iter().copied().filter(is_alike)))
    }

    /// Adds a call, unless it is not valid.
    fn grow(&mut self) -> Option<usize> {
        let x = if self.below(6) > 0 { *self.values.last()? } else { self.pick(&self.values.clone()) };
        let (shape, precision) = (self.graph.types[x].shape.clone(), self.graph.types[x].precision);
        let (call, inputs) = match self.below(20) {
            0..4 if precision <= 8 => self.product(x, &shape)?,
            0..6 => {
                let kept = self.pick(&[8, 8, 8, 6, 16, 24, 32]);
                let shift = precision.saturating_sub(kept + self.below(5) as u32).max(1);
                (format!("cvm_right_shift shift_bit={shift} precision={kept}"), vec![x])
            }
            6..9 => (self.unary(), vec![x]),
            9..13 => {
                let mut inputs = vec![x, self.operand(&shape, &[2, 8, 8, 16, 24, 31])?];
                inputs.shuffle(&mut self.rng);
                (
                    format!("broadcast_{}", self.pick(&["mul", "mul", "add", "add", "sub", "div", "max", "greater"])),
                    inputs,
                )
            }
            13..16 => {
                let mut other = self.partner(x);
                if self.below(2) == 0 {
                    let factor = self.operand(&shape, &[8, 16])?;
                    other = self.graph.call("broadcast_mul", &[other, factor]).ok()?;
                }
                let mut inputs = vec![x, other];
                inputs.shuffle(&mut self.rng);
                (self.pick(&["elemwise_add", "broadcast_add", "elemwise_sub", "broadcast_mul"]).into(), inputs)
            }
            16 => {
                let (size, offset) = (self.pick(&[1, 100, 255, 700]), self.operand(&shape, &[8, 8, 10])?);
                let (index, table) =
                    (self.graph.call("broadcast_add", &[x, offset]).ok()?, self.constant(&[size], &[8, 8, 12]));
                if self.below(2) == 0 {
                    ("cvm_lut".into(), vec![index, table])
                } else {
                    ("take".into(), vec![table, index])
                }
            }
            17 => self.pooling(x),
            _ => self.rearrangement(x, &shape)?,
        };
        self.graph.call(&call, &inputs).ok()
    }

    fn unary(&mut self) -> String {
        let (precision, shift) = (self.pick(&[1, 4, 8, 8, 9, 16, 32]), self.pick(&[1, 1, 2, 7, 31, 32]));
        let low = self.pick(&[-300, -127, -5, 0, 20]);
        match self.below(8) {
            0 => format!("clip a_min={low} a_max={}", low + self.pick(&[0, 60, 1000])),
            1 => format!("cvm_left_shift shift_bit={shift} precision={precision}"),
            2 => format!("cvm_right_shift shift_bit={shift} precision={precision}"),
            3 | 4 => format!("cvm_clip precision={precision}"),
            _ => self.pick(&["relu", "relu", "abs", "negative", "cvm_precision"]).into(),
        }
    }

    fn window(&mut self) -> String {
        let [a, b, c, d] = [[1, 1, 2, 3], [1, 1, 2, 3], [0, 0, 1, 2], [0, 0, 1, 2]].map(|choices| self.pick(&choices));
        let [c, d] = self.pick(&[[c, d], [c, d], [0, 0]]);
        format!("strides=({a},{b}) padding=({c},{d})")
    }

    fn product(&mut self, x: usize, shape: &[usize]) -> Option<(String, Vec<usize>)> {
        let outputs = self.pick(&[1, 3, 8, 16, 17, 32, 48, 61, 64, 70]);
        let (call, weight) = match *shape {
            [_, fan_in] => ("dense".into(), vec![outputs, fan_in]),
            [_, channels, _, _] => {
                let groups = Some(self.pick(&[1, 1, 1, 2, 4, channels])).filter(|groups| channels % groups == 0)?;
                let [rows, columns, a, b] = [[1, 2, 3], [1, 3, 5], [1, 1, 2], [1, 1, 2]].map(|own| self.pick(&own));
                let call = format!("conv2d kernel_size=({rows},{columns}) dilation=({a},{b}) groups={groups}");
                (
                    format!("{call} {}", self.window()),
                    vec![outputs.next_multiple_of(groups), channels / groups, rows, columns],
                )
            }
            _ => return None,
        };
        let mut inputs = vec![self.bordered(x)?, self.constant(&weight, &[8, 8, 8, 3])];
        if self.below(3) > 0 {
            inputs.push(self.constant(&weight[..1], &[12, 16, 31]));
        }
        Some((format!("{call} use_bias={}", inputs.len() - 2), inputs))
    }

    fn pooling(&mut self, x: usize) -> (String, Vec<usize>) {
        let [rows, columns, flag] = [1 + self.below(3), 1 + self.below(3), self.below(2)];
        let call = match self.below(4) {
            0 => format!("sum axis=(2,3) keepdims={flag}"),
            1 => format!("{} axis={} exclude={flag}", self.pick(&["sum", "max"]), self.pick(&[0, 1, -1])),
            _ => format!("max_pool2d pool_size=({rows},{columns}) ceil_mode={flag} {}", self.window()),
        };
        (call, vec![x])
    }

    fn rearrangement(&mut self, x: usize, shape: &[usize]) -> Option<(String, Vec<usize>)> {
        let (axis, other) = (self.below(shape.len()), self.partner(x));
        Some(match self.below(9) {
            0 => (format!("concatenate axis={axis}"), vec![x, other]),
            1 => ("slice_like".into(), vec![self.pick(&self.values.clone()), x]),
            2 => ("where".into(), vec![x, other, self.partner(x)]),
            3 => (format!("take axis={axis}"), vec![x, self.constant(&[3], &[4])]),
            4 if shape.len() == 3 => {
                let counts = self.graph.call("get_valid_counts", &[x]).ok()?;
                ("non_max_suppression iou_threshold=30".into(), vec![counts + 1, counts])
            }
            _ => {
                let calls = [
                    "flatten",
                    "reshape shape=(1,-1,1,2)",
                    "reshape shape=(0,-1,6)",
                    "expand_dims axis=1",
                    "squeeze",
                    "transpose",
                    "transpose axes=(0,2,3,1)",
                    "repeat repeats=2 axis=1",
                    "upsampling scale=2",
                    "tile reps=(2,1)",
                    "strided_slice begin=(0,-1) end=(9,-999) stride=(1,-2)",
                ];
                (self.pick(&calls).into(), vec![x])
            }
        })
    }
}
