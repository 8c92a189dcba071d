//! The structure of the float network: which values are constants, and which are tables of others.

use nbla_core::{Array, Result, Variable, ensure, error};
use nbla_formats::{Model, Node};

/// Functions that only choose among the elements of each channel, and those that only move elements.
pub const CHOOSING: &[&str] = &["max_pooling", "maximum2"];
pub const MOVING: &[&str] = &["reshape", "transpose", "unpooling", "slice", "concatenate"];
/// Functions that a rescaling computes, if they read one value that varies, and that is no divisor.
const LINEAR: &[&str] =
    &["add2", "bc_add2", "sub2", "mul2", "div2", "add_scalar", "mul_scalar", "r_sub_scalar", "identity"];

pub struct Analysis<'a> {
    /// The calls that depend on the input, and that an output depends on.
    pub nodes: Vec<&'a Node>,
    pub outputs: Vec<usize>,
    /// For each value, what it is for one sample.
    pub samples: Vec<Array>,
    pub varies: Vec<bool>,
    pub readers: Vec<usize>,
    /// For a value that is an elementwise function of one other alone: that other.
    pub roots: Vec<Option<usize>>,
}

/// Names the call that an error is about.
pub fn within(node: &Node, cause: impl std::fmt::Display) -> nbla_core::Error {
    error!("`{}` ({}): {cause}", node.name.escape_debug(), node.entry.name)
}

/// The first result of a call on other values, for a batch of one.
pub fn run(node: &Node, value: impl Fn(usize) -> Variable) -> Result<Variable> {
    let (inputs, mut arguments) =
        (Vec::from_iter(node.inputs.iter().map(|input| input.map(&value))), node.arguments.clone());
    if let Some(batch) = arguments.get_mut("shape").and_then(|shape| shape.get_mut(0)).filter(|size| **size == -1) {
        *batch = 1.into();
    }
    Ok(node.entry.call(&inputs, &arguments, Some(1))?.remove(0))
}

impl<'a> Analysis<'a> {
    /// `sample` is a batch of one.
    pub fn new(model: &'a Model, sample: &Array) -> Result<Self> {
        let (samples, outputs) = (model.values([sample])?, model.network.output_values());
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
        let (roots, outputs) = (vec![None; samples.len()], outputs.iter().map(|&(_, output)| output).collect());
        let mut analysis = Self { nodes, outputs, samples, varies, readers, roots };
        analysis.check_results(&model.values([sample.broadcast_to(pair_shape(sample))])?)?;
        analysis.find_roots();
        Ok(analysis)
    }

    /// Whether a value depends on the input, and an output depends on it.
    pub fn is_used(&self, value: usize) -> bool {
        self.varies[value] && self.readers[value] > 0
    }

    /// Whether an activation follows the last weights. It may leave most samples all but equal, as a rare class does.
    pub fn ends_in_activation(&self) -> bool {
        let has_no_weights =
            |node: &&&Node| node.inputs.iter().flatten().all(|&own| self.varies[own] || self.samples[own].size() == 1);
        let mut last = self.nodes.iter().rev().take_while(has_no_weights);
        last.any(|node| node.entry.category == "activations" || self.roots[node.outputs.start].is_some())
    }

    /// Whether a call is a ReLU of its root, which needs no table.
    pub fn is_rectifier(&self, node: &Node) -> bool {
        node.entry.name == "relu" && node.inputs[0] == self.roots[node.outputs.start]
    }

    pub fn varying_inputs(&self, node: &Node) -> Vec<usize> {
        node.inputs.iter().flatten().copied().filter(|&input| self.varies[input]).collect()
    }

    fn check_results(&self, pairs: &[Array]) -> Result<()> {
        for node in &self.nodes {
            let (one, two) = (&self.samples[node.outputs.start], &pairs[node.outputs.start]);
            let is_batch = one.shape().first() == Some(&1) && two.shape() == pair_shape(one);
            ensure!(is_batch, "{}", within(node, "its result must have the batch as its first axis"));
            ensure!(one.size() > 0, "{}", within(node, "its result is empty"));
            let reads_others = node.outputs.clone().skip(1).any(|output| self.readers[output] > 0);
            ensure!(!reads_others, "{}", within(node, "this function has no integer form with several results"));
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
}

/// The shape of a batch of two such samples.
fn pair_shape(sample: &Array) -> Vec<usize> {
    [&[2], &sample.shape()[1..]].concat()
}
