//! The structure of the float network: which values are constants, and which are tables of others.

use nbla_core::{Array, Op, Result, Variable, ensure, error};
use nbla_formats::{Model, Node};
use nbla_functions::Operation::{self, *};

/// Whether a function only chooses among the elements of each channel.
pub fn chooses(operation: &Operation) -> bool {
    matches!(operation, MaxPooling(_) | Maximum2(_))
}

/// Whether a function only moves elements.
pub fn moves(operation: &Operation) -> bool {
    matches!(operation, Reshape(_) | Permute(_) | Unpooling(_) | Slice(_) | Concatenate(_))
}

/// Whether a function adds or subtracts its inputs.
pub fn adds(operation: &Operation) -> bool {
    matches!(operation, Add2(_) | BcAdd2(_) | Sub2(_) | AddN(_))
}

/// Whether a rescaling computes a function, if it reads one value that varies, and that is no divisor.
fn is_linear(operation: &Operation) -> bool {
    matches!(
        operation,
        Add2(_) | BcAdd2(_) | Sub2(_) | Mul2(_) | Div2(_) | AddScalar(_) | MulScalar(_) | RSubScalar(_) | Identity(_)
    )
}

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
pub fn within(node: &Node, cause: impl Into<nbla_core::Error>) -> nbla_core::Error {
    let cause: nbla_core::Error = cause.into();
    error!("`{}` ({}): {}", node.name.escape_debug(), node.op.name(), cause.message()).with_kind(cause.kind())
}

/// The first result of a call on other values, for a batch of one.
pub fn run(node: &Node, value: impl Fn(usize) -> Variable) -> Result<Variable> {
    Ok(node.op.apply(node.in_places(node.inputs.iter().copied().map(value)))?.remove(0))
}

impl<'a> Analysis<'a> {
    /// `sample` is a batch of one.
    pub fn new(model: &'a Model, sample: &Array) -> Result<Self> {
        let (samples, outputs) = (model.values([sample])?, model.network.program().outputs());
        let (mut varies, mut readers) = (vec![false; samples.len()], vec![0; samples.len()]);
        varies[0] = true;
        for node in model.network.program().instructions() {
            let reads_input = node.inputs.iter().any(|&input| varies[input]);
            ensure!(!node.op.properties().random, "{}", within(node, "an integer model has no random values"));
            varies[node.outputs.clone()].fill(reads_input);
        }
        for (name, output) in model.network.output_names().into_iter().zip(outputs) {
            ensure!(varies[*output], "the output {name:?} does not depend on the input");
            readers[*output] += 1;
        }
        let mut nodes = Vec::new();
        for node in model.network.program().instructions().iter().rev() {
            if node.outputs.clone().any(|output| varies[output] && readers[output] > 0) {
                node.inputs.iter().for_each(|&input| readers[input] += 1);
                nodes.push(node);
            }
        }
        nodes.reverse();
        let (roots, outputs) = (vec![None; samples.len()], outputs.to_vec());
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
            |node: &&&Node| node.inputs.iter().all(|&own| self.varies[own] || self.samples[own].size() == 1);
        let mut last = self.nodes.iter().rev().take_while(has_no_weights);
        last.any(|node| matches!(node.op, Softmax(_)) || self.roots[node.outputs.start].is_some())
    }

    /// Whether a call is a ReLU of its root, which needs no table.
    pub fn is_rectifier(&self, node: &Node) -> bool {
        matches!(node.op, Relu(_)) && node.input(0) == self.roots[node.outputs.start]
    }

    pub fn varying_inputs(&self, node: &Node) -> Vec<usize> {
        node.inputs.iter().copied().filter(|&input| self.varies[input]).collect()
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
        node.op.properties().elementwise && node.inputs.iter().all(fits)
    }

    fn find_roots(&mut self) {
        for node in &self.nodes {
            let inputs = self.varying_inputs(node);
            let root = |input: usize| self.roots[input].unwrap_or(input);
            let first = inputs[0];
            let is_divisor = matches!(node.op, Div2(_)) && node.inputs[0] != first;
            let is_linear = inputs.len() == 1 && is_linear(&node.op) && !is_divisor;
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
