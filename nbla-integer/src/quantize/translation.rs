//! Walks the float network, and keeps each linear result real until a reader needs its integers.
//!
//! So batch normalisation and other constants fold into the weights before them.

use nbla_core::{Array, DType, Result, Variable, error};
use nbla_formats::Node;

use super::analysis::{Analysis, within};
use super::calibration::LEVELS;
use super::writer::{Fixed, Product, Sum, Target, Writer};
use crate::graph::limit;

/// A magnitude that counts as zero.
const NEGLIGIBLE: f64 = 1e-30;

/// What a float value has become.
pub enum Form {
    Product(Product),
    Sum(Sum),
    Fixed(Fixed),
}

pub struct Translation<'a> {
    pub analysis: &'a Analysis<'a>,
    pub writer: Writer,
    /// Of each float value. One that a table gives has none until it is read.
    forms: Vec<Option<Form>>,
    /// The precision of each value, if it comes from a product or a sum.
    precisions: Vec<u32>,
}

/// A constant of this rank.
pub fn scalar(value: f64, rank: usize) -> Variable {
    Array::filled(vec![1; rank], value, DType::F64).into()
}

/// An `f32` input as the integer model will take it.
pub fn rounded(input: &Array, step: f32) -> Vec<i32> {
    let mut integers = vec![0; input.size()];
    let scale = crate::files::Scale { name: String::new(), shape: vec![], steps: vec![step], offsets: vec![0.0] };
    crate::rounding::Rounding::new(&scale, &crate::graph::Type::new(&[], 8)).apply(&input.to_slice(), &mut integers);
    integers
}

impl<'a> Translation<'a> {
    /// Translates the network as far as its `outputs`, and gives their integers.
    pub fn run(analysis: &'a Analysis<'a>, outputs: &[usize]) -> Result<(Self, Vec<Fixed>)> {
        let count = analysis.samples.len();
        let (forms, precisions) = ((0..count).map(|_| None).collect(), vec![8; count]);
        let mut this = Self { analysis, writer: Writer::default(), forms, precisions };
        // Only products need bytes, so what none of them reads can have more bits.
        let wide = analysis.nodes.iter().filter(|node| analysis.roots[node.outputs.start].is_none()).flat_map(|node| {
            let precision = match node.entry.name {
                "add2" | "bc_add2" | "sub2" | "add_n" => 16,
                "softmax" => 12,
                _ => 8,
            };
            node.inputs.iter().flatten().map(move |&input| (input, precision))
        });
        for (value, precision) in outputs.iter().map(|&output| (output, 16)).chain(wide) {
            if analysis.readers[value] == 1 {
                this.precisions[value] = precision;
            }
        }
        let value = this.writer.graph.add_input(analysis.samples[0].shape(), 8)?;
        let step = this.target(0, 8).step as f32;
        this.forms[0] = Some(Form::Fixed(Fixed { value, step: step.into() }));
        this.writer.probes = analysis.probes.iter().flat_map(|probe| rounded(probe, step)).collect();
        for node in analysis.nodes.iter().filter(|node| analysis.roots[node.outputs.start].is_none()) {
            this.writer.scope.clone_from(&node.name);
            let form = nbla_core::catch(|| this.call(node)).flatten();
            this.forms[node.outputs.start] = Some(match form.map_err(|cause| within(node, cause.message()))? {
                Form::Fixed(fixed) => Form::Fixed(this.faint_if_dead(node.outputs.start, fixed)),
                pending => pending,
            });
        }
        let outputs = outputs.iter().map(|&output| this.fixed(output)).collect::<Result<_>>()?;
        Ok((this, outputs))
    }

    /// The integers of a value, if any were written.
    pub fn written(&self, value: usize) -> Option<Fixed> {
        if let Some(Form::Fixed(fixed)) = self.forms[value] { Some(fixed) } else { None }
    }

    pub fn shape(&self, value: usize) -> &'a [usize] {
        self.analysis.samples[value].shape()
    }

    /// A range of more than 8 bits spends two of them on values beyond those seen in calibration.
    pub fn target(&self, value: usize, precision: u32) -> Target {
        let range = self.analysis.needs[value].magnitude() * if precision > 8 { 4.0 } else { 1.0 };
        // Where the readers need no range, any step will do.
        Target { step: if range > NEGLIGIBLE { range } else { 1.0 } / f64::from(limit(precision)), precision }
    }

    /// The integers of a value, which are written if they have not been yet.
    pub fn fixed(&mut self, value: usize) -> Result<Fixed> {
        if let Some(fixed) = self.written(value) {
            return Ok(fixed);
        }
        let nodes = &self.analysis.nodes;
        let node = nodes[nodes.partition_point(|node| node.outputs.end <= value)];
        let (target, outer) =
            (self.target(value, self.precisions[value]), std::mem::replace(&mut self.writer.scope, node.name.clone()));
        let fixed = match self.forms[value].take() {
            Some(Form::Product(product)) => {
                self.writer.product(product, &self.analysis.means[value].to_vec(), target)?
            }
            Some(Form::Sum(sum)) => self.writer.sum(sum, target)?,
            _ => self.mapped(node)?,
        };
        let fixed = Fixed { value: self.writer.reshape(fixed.value, self.shape(value))?, ..fixed };
        let fixed = self.faint_if_dead(value, fixed);
        (self.forms[value], self.writer.scope) = (Some(Form::Fixed(fixed)), outer);
        Ok(fixed)
    }

    /// Any step suits a value that was always zero. It gets one so fine that no reader makes room for it.
    fn faint_if_dead(&self, value: usize, fixed: Fixed) -> Fixed {
        if self.analysis.seen[value] == (0.0..=0.0) { Fixed { step: NEGLIGIBLE, ..fixed } } else { fixed }
    }

    /// The integers of a value, in 8 bits.
    pub fn bytes(&mut self, value: usize) -> Result<Fixed> {
        let fixed = self.fixed(value)?;
        if self.writer.precision(fixed.value) <= 8 { Ok(fixed) } else { self.rescaled(fixed, self.target(value, 8)) }
    }

    pub fn rescaled(&mut self, x: Fixed, target: Target) -> Result<Fixed> {
        let sum = self.multiple(x, 1.0);
        self.writer.sum(sum, target)
    }

    pub fn multiple(&self, x: Fixed, factor: f64) -> Sum {
        let rank = self.writer.graph.types[x.value].shape.len();
        Sum { terms: vec![(x, scalar(factor, rank))], offset: scalar(0.0, rank) }
    }

    /// Writes the result of `node`, which is an elementwise function of its root.
    fn mapped(&mut self, node: &Node) -> Result<Fixed> {
        let value = node.outputs.start;
        let root = self.analysis.roots[value].ok_or_else(|| error!("only the first result of a call can be used"))?;
        let x = self.bytes(root)?;
        if node.entry.name == "relu" && node.inputs[0] == Some(root) {
            return Ok(Fixed { value: self.writer.call("relu", &[], &[x.value])?, ..x });
        }
        let step = self.target(value, 8).step;
        let entries = self.analysis.table(value, root, x.step).map_err(|cause| within(node, cause.message()))?;
        let entries = Vec::from_iter(entries.into_iter().map(|y| (y / step).clamp(-LEVELS, LEVELS)));
        Ok(Fixed { value: self.writer.table(x.value, -limit(8), &entries)?, step })
    }

    /// `value * factor + offset`, where the constants have the rank of the result.
    pub fn affine(&mut self, value: usize, factor: Variable, offset: Variable) -> Result<Form> {
        let shape = self.shape(value);
        let by_channel = |constant: &Variable, channels: usize| {
            let is_one = |(axis, &size): (usize, &usize)| axis == 1 || size == 1;
            let fits = constant.rank() == shape.len() && constant.shape().iter().enumerate().all(is_one);
            let values = (fits && shape[1] == channels && constant.size() <= channels).then(|| constant.to_vec())?;
            Some(values.into_iter().cycle().take(channels).collect::<Vec<f64>>())
        };
        let is_foldable = self.analysis.readers[value] == 1;
        let pending = self.forms[value].take_if(|form| is_foldable && !matches!(form, Form::Fixed(_)));
        let sum = match pending {
            Some(Form::Sum(sum)) => sum,
            Some(Form::Product(mut product))
                if product.shape.len() == shape.len()
                    && let Some(factors) = by_channel(&factor, product.shape[0])
                    && by_channel(&offset, product.shape[0]).is_some() =>
            {
                let fan_in = product.weights.len() / factors.len();
                for (channel, weights) in product.weights.chunks_mut(fan_in).enumerate() {
                    weights.iter_mut().for_each(|weight| *weight *= factors[channel]);
                }
                return Ok(Form::Product(product));
            }
            other => {
                self.forms[value] = other.or(self.forms[value].take());
                let x = self.fixed(value)?;
                self.multiple(x, 1.0)
            }
        };
        let terms = sum.terms.into_iter().map(|(x, own)| (x, own * &factor)).collect();
        Ok(Form::Sum(Sum { terms, offset: sum.offset * factor + offset }))
    }
}
