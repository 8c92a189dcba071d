//! Walks the float network, and keeps each linear result real until a reader needs its integers.
//!
//! So batch normalisation and other constants fold into the weights before them.

use nbla_core::{Array, Result, error};
use nbla_formats::Node;

use super::analysis::{Analysis, adds, within};
use super::calibration::Calibration;
use super::channels::{Channels, reduced};
use super::grid::{Grid, Interval, NEGLIGIBLE, TWO_BYTES, Target, WIDE};
use super::ranges::Ranges;
use super::writer::{Fixed, Product, Sum, Writer};
use crate::graph::{bits, limit};
use crate::rounding::Rounding;

/// What a float value has become.
pub enum Form {
    Product(Product),
    Sum(Sum),
    Fixed(Fixed),
}

pub struct Translation<'a> {
    pub analysis: &'a Analysis<'a>,
    pub calibration: &'a Calibration,
    pub ranges: Ranges<'a>,
    pub writer: Writer,
    pub input: Fixed,
    /// Of each float value. One that a table gives has none until it is read.
    forms: Vec<Option<Form>>,
    /// The precision of each value, if it comes from a product or a sum.
    precisions: Vec<u32>,
}

impl<'a> Translation<'a> {
    /// Translates the network, and gives the integers of its outputs.
    pub fn run(analysis: &'a Analysis<'a>, calibration: &'a Calibration) -> Result<(Self, Vec<Fixed>)> {
        let (count, ranges, mut writer) =
            (analysis.samples.len(), Ranges::new(analysis, calibration)?, Writer::default());
        // Columns that need their own steps are rescaled to suit each reader, and should be rounded only once.
        let narrow = ranges.target(0, 8);
        let target =
            if ranges.precision == 8 && narrow.grids().are_shared() { narrow } else { narrow.with_room(TWO_BYTES) };
        let (grids, precision) = (target.grids(), target.precision);
        let input = Fixed { value: writer.graph.add_input(analysis.samples[0].shape(), precision)?, grids };
        let (forms, precisions) = ((0..count).map(|_| None).collect(), vec![ranges.precision; count]);
        let mut this = Self { analysis, calibration, ranges, writer, input, forms, precisions };
        let usual = this.ranges.precision;
        // Only products need bytes, so what none of them reads can have more bits.
        let wide = analysis.nodes.iter().filter(|node| analysis.roots[node.outputs.start].is_none()).flat_map(|node| {
            let precision = match &node.op {
                operation if adds(operation) => WIDE,
                nbla_functions::Operation::Softmax(_) => 12,
                _ => usual,
            };
            node.inputs.iter().map(move |&input| (input, precision))
        });
        for (value, precision) in analysis.outputs.iter().map(|&output| (output, WIDE)).chain(wide) {
            if analysis.readers[value] == 1 {
                this.precisions[value] = precision;
            }
        }
        this.forms[0] = Some(Form::Fixed(this.input.clone()));
        this.writer.probes = calibration.probes.iter().flat_map(|probe| this.rounded(probe)).collect();
        for node in analysis.nodes.iter().filter(|node| analysis.roots[node.outputs.start].is_none()) {
            this.writer.scope.clone_from(&node.name);
            let form = nbla_core::catch(|| this.call(node)).flatten();
            this.forms[node.outputs.start] = Some(match form.map_err(|cause| within(node, cause))? {
                Form::Fixed(fixed) => Form::Fixed(this.faint_if_dead(node.outputs.start, fixed)),
                pending => pending,
            });
        }
        let outputs =
            analysis.outputs.iter().map(|&output| this.shared_if_enough(output, WIDE)).collect::<Result<_>>()?;
        Ok((this, outputs))
    }

    /// A batch of `f32` as the integer model will take it.
    pub fn rounded(&self, batch: &Array) -> Vec<i32> {
        let (kind, mut integers) = (&self.writer.graph.types[self.input.value], vec![0; batch.size()]);
        Rounding::new(&self.input.scale(""), kind).apply(&batch.to_slice(), &mut integers);
        integers
    }

    /// The integers of a value, if any were written.
    pub fn written(&self, value: usize) -> Option<&Fixed> {
        if let Some(Form::Fixed(fixed)) = &self.forms[value] { Some(fixed) } else { None }
    }

    pub fn shape(&self, value: usize) -> &'a [usize] {
        self.analysis.samples[value].shape()
    }

    /// The integers of a value, which are written if they have not been yet.
    pub fn fixed(&mut self, value: usize) -> Result<Fixed> {
        if let Some(fixed) = self.written(value) {
            return Ok(fixed.clone());
        }
        let nodes = &self.analysis.nodes;
        let node = nodes[nodes.partition_point(|node| node.outputs.end <= value)];
        let target = self.ranges.target(value, self.precisions[value]);
        let outer = std::mem::replace(&mut self.writer.scope, node.name.clone());
        let fixed = match (self.forms[value].take(), self.analysis.roots[value]) {
            (Some(Form::Product(product)), _) => {
                self.writer.product(product, &self.calibration.means[value], &target)?
            }
            (Some(Form::Sum(sum)), _) => self.writer.sum(sum, &target)?,
            (_, Some(root)) if self.analysis.is_rectifier(node) => self.rectified(root, &target)?,
            (_, Some(root)) => self.looked_up(node, root)?,
            _ => return Err(within(node, error!("its result was not translated"))),
        };
        let fixed = Fixed { value: self.writer.reshape(fixed.value, self.shape(value))?, ..fixed };
        let fixed = self.faint_if_dead(value, fixed);
        (self.forms[value], self.writer.scope) = (Some(Form::Fixed(fixed.clone())), outer);
        Ok(fixed)
    }

    /// Any step suits a value that was always zero. It gets one so fine that no reader makes room for it.
    fn faint_if_dead(&self, value: usize, fixed: Fixed) -> Fixed {
        if self.calibration.seen[value].hull().magnitude() > 0.0 {
            return fixed;
        }
        Fixed { grids: fixed.grids.map(|grid| Grid { step: NEGLIGIBLE, ..grid }).compact(), ..fixed }
    }

    pub fn rescaled(&mut self, x: &Fixed, target: &Target) -> Result<Fixed> {
        self.writer.sum(x.times(1.0), target)
    }

    /// The integers of a value in at most `precision` bits, with grids that change only along the axes of `keeps`.
    pub fn operand(&mut self, value: usize, precision: u32, keeps: impl Fn(usize) -> bool) -> Result<Fixed> {
        let x = self.fixed(value)?;
        if self.writer.precision(x.value) <= precision && reduced(&x.grids.shape, &keeps) == x.grids.shape {
            return Ok(x);
        }
        self.rescaled(&x, &self.ranges.target(value, precision).merged(&reduced(self.shape(value), keeps)))
    }

    /// The bytes of images, with a grid for each map. If they are to be padded, zero is on each.
    pub fn images(&mut self, value: usize, is_padded: bool) -> Result<Fixed> {
        let x = self.operand(value, 8, |axis| axis == 1)?;
        if !is_padded || x.grids.items.iter().all(|grid| grid.zero.abs() <= limit(8).into()) {
            return Ok(x);
        }
        let target = self.ranges.target(value, 8).merged(&reduced(self.shape(value), |axis| axis == 1));
        self.rescaled(&x, &target.map(Interval::with_zero))
    }

    /// The integers of a value, with one step and no offset if that is what `precision` bits of it would get.
    fn shared_if_enough(&mut self, value: usize, precision: u32) -> Result<Fixed> {
        let (x, target) = (self.fixed(value)?, self.ranges.target(value, precision));
        if !x.grids.are_shared() && target.grids().are_shared() { self.rescaled(&x, &target) } else { Ok(x) }
    }

    /// A ReLU takes no operator where no integer of `root` stands for less than zero: the clip before it has done it.
    fn rectified(&mut self, root: usize, target: &Target) -> Result<Fixed> {
        let is_done = |x: &Fixed, precision| x.grids.items.iter().all(|grid| grid.zero <= (-limit(precision)).into());
        let mut x = self.fixed(root)?;
        if x.grids.have_offsets() && !is_done(&x, self.writer.precision(x.value)) {
            x = self.rescaled(&x, target)?;
        }
        Ok(if x.grids.have_offsets() { x } else { Fixed { value: self.writer.call("relu", &[], &[x.value])?, ..x } })
    }

    /// Writes the result of `node` as a table of `root`, which has a part for each channel that needs its own.
    fn looked_up(&mut self, node: &Node, root: usize) -> Result<Fixed> {
        /// A root of over 8 bits keeps up to 12, as far as the table then has fewer entries than 2 to this power.
        const LENGTH_BITS: u32 = 17;
        let (value, mut x) = (node.outputs.start, self.fixed(root)?);
        let (target, grids) = (self.ranges.target(root, 8), self.ranges.target(value, self.ranges.precision).grids());
        let mut precision = 8;
        if self.writer.precision(x.value) > 8 {
            let count = target.ranges.items.len().max(grids.items.len());
            precision = LENGTH_BITS.saturating_sub(bits(count)).clamp(8, 12);
            x = self.rescaled(&x, &Target { precision, ..target })?;
        } else {
            x = self.shared_if_enough(root, 8)?;
        }
        let parts = x.grids.zip(&grids, |input, output| (input, output));
        let seen = self.calibration.seen[root].merged(&parts.shape, Interval::union).spread(&parts.shape);
        let (most, mut entries) = (f64::from(limit(self.ranges.precision)), Vec::new());
        for (&(input, output), seen) in parts.items.iter().zip(seen) {
            let part = self.analysis.table(value, input, precision, seen).map_err(|cause| within(node, cause))?;
            entries.extend(part.into_iter().map(|y| output.integer(y).clamp(-most, most)));
        }
        let length = entries.len() / parts.items.len();
        let items = (length / 2..).step_by(length).take(parts.items.len()).map(|place| place as f64).collect();
        Ok(Fixed { value: self.writer.table(x.value, &Channels { shape: parts.shape, items }, &entries)?, grids })
    }

    /// `value * factor + offset`, where the constants have the rank of the result.
    pub fn affine(&mut self, value: usize, factor: Channels<f64>, offset: Channels<f64>) -> Result<Form> {
        let shape = self.shape(value);
        let is_foldable = self.analysis.readers[value] == 1;
        let sum = match self.forms[value].take_if(|form| is_foldable && !matches!(form, Form::Fixed(_))) {
            Some(Form::Sum(sum)) => sum,
            Some(Form::Product(mut product))
                if let channels = reduced(shape, |axis| product.axes.contains(&axis))
                    && [&factor, &offset]
                        .iter()
                        .all(|own| own.shape == reduced(&channels, |axis| own.shape[axis] > 1)) =>
            {
                let fan_in = product.weights.len() / product.shape[0];
                for (weights, factor) in product.weights.chunks_mut(fan_in).zip(factor.spread(&channels)) {
                    weights.iter_mut().for_each(|weight| *weight *= factor);
                }
                return Ok(Form::Product(product));
            }
            other => {
                self.forms[value] = other.or(self.forms[value].take());
                self.fixed(value)?.times(1.0)
            }
        };
        Ok(Form::Sum(sum.scaled(&factor, &offset)))
    }
}
