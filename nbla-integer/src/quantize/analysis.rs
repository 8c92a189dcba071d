//! What the translation needs to know of the float network: which values are constants or tables, and their ranges.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use nbla_core::{Array, DType, Result, Variable, ensure, error};
use nbla_cpu::threads;
use nbla_formats::{Model, Node};

use super::calibration::{Histogram, Interval, LEVELS};
use crate::graph::limit;

/// Functions that only move or choose elements, so that their result has the scale of their inputs.
const KEEPING_SCALE: &[&str] =
    &["max_pooling", "reshape", "transpose", "unpooling", "slice", "concatenate", "maximum2", "identity"];
/// Functions that a rescaling computes, if they read one value that varies, and that is no divisor.
const LINEAR: &[&str] =
    &["add2", "bc_add2", "sub2", "mul2", "div2", "add_scalar", "mul_scalar", "r_sub_scalar", "identity"];

pub struct Analysis<'a> {
    /// The calls that depend on the input, and that an output depends on.
    pub nodes: Vec<&'a Node>,
    /// For each value, what it is for one sample.
    pub samples: Vec<Array>,
    pub varies: Vec<bool>,
    pub readers: Vec<usize>,
    /// For a value that is an elementwise function of one other alone: that other.
    pub roots: Vec<Option<usize>>,
    /// From the least to the greatest that each varying value was on the calibration data.
    pub seen: Vec<RangeInclusive<f64>>,
    /// The part of each value's range that matters to its readers.
    pub needs: Vec<Interval>,
    /// Whether a value's readers only pass that part on, so that its loss beyond it shows in them, if at all.
    pub is_read_in_part: Vec<bool>,
    /// Single samples from all over the calibration data, and each varying value's mean over them in `f64`.
    pub probes: Vec<Array>,
    pub means: Vec<Array>,
}

/// Names the call that an error is about.
pub fn within(node: &Node, cause: impl std::fmt::Display) -> nbla_core::Error {
    error!("`{}` ({}): {cause}", node.name.escape_debug(), node.entry.name)
}

impl<'a> Analysis<'a> {
    /// `batches` must not be empty.
    pub fn new(model: &'a Model, batches: &[Array]) -> Result<Self> {
        let (samples, outputs) = (model.values([batches[0].narrow(0, 0, 1)])?, model.network.output_values());
        let (mut varies, mut readers) = (vec![false; samples.len()], vec![0; samples.len()]);
        varies[0] = true;
        for node in model.network.nodes() {
            let reads_input = node.inputs.iter().flatten().any(|&input| varies[input]);
            ensure!(node.entry.category != "random", "{}", within(node, "an integer model has no random values"));
            varies[node.outputs.clone()].fill(reads_input);
        }
        for (name, output) in outputs {
            ensure!(varies[*output], "the output {name:?} does not depend on the input");
            readers[*output] += 1;
        }
        let mut nodes = Vec::new();
        for node in model.network.nodes().iter().rev() {
            if node.outputs.clone().any(|output| varies[output] && readers[output] > 0) {
                node.inputs.iter().flatten().for_each(|&input| readers[input] += 1);
                nodes.push(node);
            }
        }
        nodes.reverse();
        let (roots, needs) = (vec![None; samples.len()], vec![Interval::default(); samples.len()]);
        let is_read_in_part = (0..samples.len()).map(|value| outputs.iter().all(|own| own.1 != value)).collect();
        let (probes, seen, means) = (probes(batches), Vec::new(), Vec::new());
        let mut analysis = Self { nodes, samples, varies, readers, roots, seen, needs, is_read_in_part, probes, means };
        analysis
            .check_batch_axis(&model.values([batches[0].narrow(0, 0, 1).broadcast_to(pair_shape(&batches[0]))])?)?;
        analysis.find_roots();
        let histograms = analysis.histograms(model, batches)?;
        let extremes = histograms.iter().map(|histogram| histogram.extremes.unwrap_or_default());
        analysis.seen = extremes.map(|[low, high]| low.into()..=high.into()).collect();
        outputs.iter().for_each(|&(_, output)| analysis.needs[output] = histograms[output].range);
        analysis.find_needs(&histograms)?;
        analysis.means = analysis.means(model)?;
        Ok(analysis)
    }

    pub fn varying_inputs(&self, node: &Node) -> Vec<usize> {
        node.inputs.iter().flatten().copied().filter(|&input| self.varies[input]).collect()
    }

    fn check_batch_axis(&self, pairs: &[Array]) -> Result<()> {
        for node in &self.nodes {
            let (one, two) = (&self.samples[node.outputs.start], &pairs[node.outputs.start]);
            let is_batch = one.shape().first() == Some(&1) && two.shape() == pair_shape(one);
            ensure!(is_batch, "{}", within(node, "its result must have the batch as its first axis"));
        }
        Ok(())
    }

    fn is_elementwise(&self, node: &Node) -> bool {
        let output = &self.samples[node.outputs.start];
        let fits = |&input: &usize| match self.varies[input] {
            true => self.samples[input].shape() == output.shape(),
            false => self.samples[input].size() == 1,
        };
        matches!(node.entry.category, "activations" | "arithmetic" | "logic" | "maths")
            && !node.entry.name.ends_with("softmax")
            && node.inputs.iter().flatten().all(fits)
    }

    fn find_roots(&mut self) {
        for node in &self.nodes {
            let inputs = self.varying_inputs(node);
            let root = |input: usize| self.roots[input].unwrap_or(input);
            let first = inputs[0];
            let is_divisor = node.entry.name == "div2" && node.inputs[0] != Some(first);
            let is_linear = inputs.len() == 1 && LINEAR.contains(&node.entry.name) && !is_divisor;
            // That is folded into what comes before it, at no loss.
            let is_folded = is_linear && self.roots[first].is_none() && self.readers[first] == 1;
            if self.is_elementwise(node) && !is_folded && inputs.iter().all(|&input| root(input) == root(first)) {
                self.roots[node.outputs.start] = Some(root(first));
            }
        }
    }

    fn histograms(&self, model: &Model, batches: &[Array]) -> Result<Vec<Histogram>> {
        let mut histograms = vec![Histogram::default(); self.samples.len()];
        for batch in batches {
            let values = model.values([batch])?;
            threads::for_each_chunk(&mut histograms, 1, |value, histogram| {
                if self.varies[value] {
                    histogram[0].add(&values[value]);
                }
            });
        }
        ensure!(histograms[0].is_finite(), "the calibration data has NaN or infinite values");
        let faulty = self.nodes.iter().find(|node| !histograms[node.outputs.start].is_finite());
        faulty.map_or(Ok(histograms), |node| Err(within(node, "it gives NaN or infinity on the calibration data")))
    }

    fn means(&self, model: &Model) -> Result<Vec<Array>> {
        let mut sums = vec![Variable::from(Array::filled([], 0.0, DType::F64)); self.samples.len()];
        for probe in &self.probes {
            for (value, array) in
                model.values([probe])?.into_iter().enumerate().filter(|(value, _)| self.varies[*value])
            {
                sums[value] = &sums[value] + Variable::from(array.cast(DType::F64));
            }
        }
        Ok(sums.into_iter().map(|sum| (sum / self.probes.len() as f64).value()).collect())
    }

    fn find_needs(&mut self, histograms: &[Histogram]) -> Result<()> {
        for node in self.nodes.clone().into_iter().rev() {
            let (output, name) = (node.outputs.start, node.entry.name);
            if let Some(root) = self.roots[output] {
                let need = self.deciding(output, histograms[root].range)?;
                self.needs[root].include(need);
                continue;
            }
            for input in self.varying_inputs(node) {
                let need = match name {
                    _ if KEEPING_SCALE.contains(&name) => self.needs[output],
                    "softmax" => histograms[input].range,
                    _ => histograms[input].clipped(),
                };
                self.needs[input].include(need);
                self.is_read_in_part[input] &= KEEPING_SCALE.contains(&name);
            }
        }
        Ok(())
    }

    /// The part of its root's `range` beyond which a table's entries would no longer change.
    fn deciding(&self, value: usize, range: Interval) -> Result<Interval> {
        const POINTS: usize = 1024;
        let need = self.needs[value];
        // Two more entries, so that a jump falls inside the table.
        let margin = |point: usize| point.div_ceil(64);
        let reach = |end: f64| {
            let grid = Vec::from_iter((0..=POINTS).map(|point| end * point as f64 / POINTS as f64));
            let results = Vec::from_iter(self.tabulate(value, &grid)?.into_iter().map(|y| need.clamp(y)));
            let differs = |y: &f64| (y - results[POINTS]).abs() > need.magnitude() / LEVELS / 4.0;
            Ok::<_, nbla_core::Error>(
                results.iter().rposition(differs).map_or(0.0, |last| grid[(last + 1 + margin(last)).min(POINTS)]),
            )
        };
        Ok(Interval { low: reach(range.low)?, high: reach(range.high)? })
    }

    /// What `value` is at each multiple of `step` that a byte of its `root` can be. None of that is NaN.
    ///
    /// A gap such as that of `sin(x) / x` takes the value a quarter of a step away. Where the function is still not
    /// defined, and the root never was in calibration, the nearest entry stands in.
    pub fn table(&self, value: usize, root: usize, step: f64) -> Result<Vec<f64>> {
        let points = |shift: f64| Vec::from_iter((-limit(8)..=limit(8)).map(|point| (f64::from(point) + shift) * step));
        let mut entries = self.tabulate(value, &points(0.0))?;
        for shift in [0.25, -0.25] {
            let pairs = entries.iter_mut().zip(self.tabulate(value, &points(shift))?);
            pairs.filter(|(entry, _)| entry.is_nan()).for_each(|(entry, near)| *entry = near);
        }
        let entry = |(at, point): (usize, f64)| {
            let nearest = (0..entries.len()).filter(|&own| !entries[own].is_nan()).min_by_key(|own| own.abs_diff(at));
            let allowed = nearest.filter(|&own| own == at || !self.seen[root].contains(&point));
            allowed.map(|own| entries[own]).ok_or_else(|| error!("it gives NaN at {point}, in the calibrated range"))
        };
        points(0.0).into_iter().enumerate().map(entry).collect()
    }

    /// What `value` is at these values of its root.
    fn tabulate(&self, value: usize, points: &[f64]) -> Result<Vec<f64>> {
        let root = self.roots[value];
        let grid = Variable::from(Array::from_slice([1, points.len()], points));
        let mut known: HashMap<_, _> = root.into_iter().map(|root| (root, grid.clone())).collect();
        for node in
            self.nodes.iter().filter(|node| node.outputs.start <= value && self.roots[node.outputs.start] == root)
        {
            let constant = |input: usize| self.samples[input].cast(DType::F64).reshape([1]).into();
            let operand = |input: usize| known.get(&input).cloned().unwrap_or_else(|| constant(input));
            let inputs = Vec::from_iter(node.inputs.iter().map(|input| input.map(operand)));
            known.extend(node.outputs.clone().zip(node.entry.call(&inputs, &node.arguments, Some(1))?));
        }
        Ok(known[&value].to_vec())
    }
}

/// Enough samples for a mean, and few enough that the integer model can run them once for each layer.
fn probes(batches: &[Array]) -> Vec<Array> {
    let all = Vec::from_iter(batches.iter().flat_map(|batch| (0..batch.shape()[0]).map(move |row| (batch, row))));
    let count = ((1 << 18) / batches[0].narrow(0, 0, 1).size().max(1)).clamp(32, 256).min(all.len());
    (0..count).map(|probe| all[probe * all.len() / count]).map(|(batch, row)| batch.narrow(0, row, 1)).collect()
}

/// The shape of a batch of two such samples.
fn pair_shape(sample: &Array) -> Vec<usize> {
    [&[2], &sample.shape()[1..]].concat()
}
