//! Turns a graph into steps. What no kernel takes is left to the plain operators.

use std::collections::HashSet;
use std::sync::Arc;

use super::chain::{Chain, Draft, Link};
use super::copies::Copies;
use super::{Kernel, Step, Work};
use crate::graph::{Graph, MAX_SIZE, Node, Role, Type, limit};
use crate::kernels::{Convolution, Geometry, Instructions, Width, Window};
use crate::operator::{Binary, Operator, Rearrangement};
use crate::tensor::Tensor;

struct Compiler<'a> {
    graph: &'a Graph,
    instructions: Instructions,
    /// For each value: how often it is read, what it is if the input does not decide, and the chain that will give it.
    readers: Vec<usize>,
    constants: Vec<Option<Arc<Tensor>>>,
    chains: Vec<Option<Chain>>,
    steps: Vec<Step>,
}

/// Rows or columns on both sides of the images `inside`, with a value for each channel.
struct Border {
    inside: usize,
    axis: usize,
    width: usize,
    fill: Vec<i32>,
}

/// The steps, and each value that is constant.
pub fn compile(graph: &Graph, instructions: Instructions) -> (Vec<Step>, Vec<Option<Arc<Tensor>>>) {
    let (count, mut needed) = (graph.types.len(), Vec::new());
    let mut readers = vec![0; count];
    graph.outputs.iter().for_each(|&output| readers[output] += 1);
    for node in graph.nodes.iter().rev() {
        if node.outputs.clone().any(|output| readers[output] > 0) {
            node.inputs.iter().for_each(|&input| readers[input] += 1);
            needed.push(node);
        }
    }
    let chains = (0..count).map(|_| None).collect();
    let mut compiler = Compiler { graph, instructions, readers, constants: vec![None; count], chains, steps: vec![] };
    needed.into_iter().rev().for_each(|node| compiler.node(node));
    graph.outputs.iter().for_each(|&output| compiler.store(output));
    (without_unread(compiler.steps, graph), compiler.constants)
}

/// A convolution that fills in its own padding leaves the steps that would have made it without a reader.
fn without_unread(mut steps: Vec<Step>, graph: &Graph) -> Vec<Step> {
    let mut read: HashSet<usize> = graph.outputs.iter().copied().collect();
    steps.reverse();
    steps.retain(|step| {
        let is_read = step.outputs.clone().any(|output| read.contains(&output));
        if is_read {
            read.extend(&step.inputs);
        }
        is_read
    });
    steps.reverse();
    steps
}

impl Compiler<'_> {
    fn node(&mut self, node: &Node) {
        let (first, types) = (node.outputs.start, &self.graph.types);
        let operator = match &node.role {
            Role::Input => return,
            Role::Parameter(tensor) => return self.constants[first] = Some(Arc::clone(tensor)),
            Role::Call { operator, .. } => operator,
        };
        let constants: Option<Vec<_>> = node.inputs.iter().map(|&input| self.constants[input].as_deref()).collect();
        if let Some(constants) = constants {
            for (value, tensor) in node.outputs.clone().zip(operator.apply(&constants, &types[first].shape)) {
                self.constants[value] = Some(Arc::new(tensor));
            }
        } else if let Some(chain) = self.elementwise(node, operator).or_else(|| self.product(node, operator)) {
            let ends = self.readers[first] > 1 || chain.draft.is_long();
            self.chains[first] = Some(chain);
            if ends {
                self.store(first);
            }
        } else {
            node.inputs.iter().for_each(|&input| self.store(input));
            let work = self.copying(node, operator).map_or_else(|| Work::Plain(operator.clone()), Work::Kernel);
            self.steps.push(Step { work, inputs: node.inputs.clone(), outputs: node.outputs.clone() });
        }
    }

    /// Ends the value's chain, if it has one.
    fn store(&mut self, value: usize) {
        let Some(Chain { convolution, draft }) = self.chains[value].take() else { return };
        let (inputs, passes) = (draft.inputs.clone(), draft.finish());
        let kernel = match convolution {
            Some(convolution) => Kernel::Convolution(convolution.into(), passes),
            None => Kernel::Map(passes),
        };
        self.steps.push(Step { work: Work::Kernel(kernel), inputs, outputs: value..value + 1 });
    }

    /// Max pooling or a rearrangement.
    fn copying(&self, node: &Node, operator: &Operator) -> Option<Kernel> {
        let output = &self.graph.types[node.outputs.start];
        let inputs = Vec::from_iter(node.inputs.iter().map(|&input| &self.graph.types[input]));
        match operator {
            &Operator::MaxPool(window) if output.width() == Width::Byte => {
                Some(Kernel::MaxPool(Geometry { window, input: image(inputs[0]), output: image(output) }))
            }
            Operator::Rearrange(rearrangement) => {
                let is_stored = node.inputs.iter().all(|&input| self.constants[input].is_none());
                let is_alike = inputs.iter().all(|input| input.width() == output.width());
                let is_small = inputs.iter().map(|input| input.size()).sum::<usize>() <= MAX_SIZE;
                (is_stored && is_alike && is_small).then(|| Kernel::Copies(Copies::new(rearrangement, &inputs, output)))
            }
            _ => None,
        }
    }

    /// Starts a chain with a convolution.
    fn product(&mut self, node: &Node, operator: &Operator) -> Option<Chain> {
        let (mut source, output) = (node.inputs[0], &self.graph.types[node.outputs.start]);
        let x = Some(&self.graph.types[source]).filter(|x| x.width() == Width::Byte)?;
        let constant = |at: usize| Some(&self.constants[node.inputs[at]].as_ref()?.values[..]);
        let ones;
        let (mut window, groups, weights) = match operator {
            &Operator::Convolution { window, groups } => (window, groups, constant(1)?),
            Operator::Dense => (Window::whole([1, 1]), 1, constant(1)?),
            Operator::Sum { axes } if axes == &[2, 3] && x.shape.len() == 4 => {
                ones = vec![1; x.size() / x.shape[0]];
                (Window::whole([x.shape[2], x.shape[3]]), x.shape[1], &ones[..])
            }
            _ => return None,
        };
        let bias = if node.inputs.len() > 2 { Some(constant(2)?) } else { None };
        let mut fill = vec![0];
        while let Some(border) = self.border(source)
            && (window.padding == [0, 0] || border.fill == fill)
        {
            window.padding[border.axis - 2] += border.width;
            (source, fill) = (border.inside, border.fill);
        }
        let geometry = Geometry { window, input: image(&self.graph.types[source]), output: image(output) };
        let convolution = Some(Convolution::new(self.instructions, geometry, groups, weights, bias, &fill)?);
        let bounds = weights.chunks(weights.len() / output.shape[1]).enumerate().map(|(channel, weights)| {
            let sum: i64 = weights.iter().map(|&weight| i64::from(weight.abs())).sum();
            sum * i64::from(limit(x.precision)) + bias.map_or(0, |bias| i64::from(bias[channel].abs()))
        });
        let draft = Draft::of_sums(source, output, bounds.max()?);
        self.store(source);
        Some(Chain { convolution, draft })
    }

    /// The border of images that were joined from one constant on both sides, which is how CVM pads with other than 0.
    fn border(&self, value: usize) -> Option<Border> {
        let Node { role: Role::Call { operator, .. }, inputs, .. } = &self.graph.nodes[self.graph.producer(value)]
        else {
            return None;
        };
        let (&Operator::Rearrange(Rearrangement::Concatenate { axis }), &[before, inside, after]) =
            (operator, &inputs[..])
        else {
            return None;
        };
        let side = self.constants[before].as_ref().filter(|_| before == after && self.constants[inside].is_none())?;
        let (&[1, _, height, width], 2..) = (&side.shape[..], axis) else { return None };
        let level = |plane: &[i32]| plane.iter().all(|&own| own == plane[0]).then_some(plane[0]);
        let fill = side.values.chunks(height * width).map(level).collect::<Option<_>>()?;
        Some(Border { inside, axis, width: side.shape[axis], fill })
    }

    /// Adds the node to the chain of one of its inputs, or starts one.
    fn elementwise(&mut self, node: &Node, operator: &Operator) -> Option<Chain> {
        let (output, inputs) = (&self.graph.types[node.outputs.start], &node.inputs);
        let varying = Vec::from_iter((0..inputs.len()).filter(|&side| self.constants[inputs[side]].is_none()));
        if varying.iter().any(|&side| self.graph.types[inputs[side]].shape != output.shape) {
            return None;
        }
        let constant = |side: usize| self.constants[inputs[side]].as_deref();
        let (side, draft) = match (operator, &varying[..]) {
            (&Operator::Unary(unary), _) => {
                (0, self.draft(inputs[0]).extended(operator, Link::of_unary(unary), Some(vec![None]), output))
            }
            (Operator::Lookup, [0]) => {
                let is_narrowing = self.graph.types[inputs[0]].width() == Width::Word && output.width() == Width::Byte;
                let links =
                    self.constants[inputs[1]].clone().filter(|_| is_narrowing).map(|own| vec![Link::LookUp(own)]);
                (0, self.draft(inputs[0]).extended(operator, links, Some(vec![None, constant(1)]), output))
            }
            (Operator::Take { axis: None }, [1]) => {
                (1, self.draft(inputs[1]).extended(operator, None, Some(vec![constant(0), None]), output))
            }
            (&Operator::Binary(binary), &[side]) => {
                let constants = by_channel(constant(1 - side)?, output)?;
                let scalar = Tensor::new(&[1], [constants[0]]);
                let operands = (0..2).map(|at| (at != side).then_some(&scalar));
                let (links, scalars) =
                    (Link::of_binary(binary, side, constants), (constants.len() == 1).then(|| operands.collect()));
                (side, self.draft(inputs[side]).extended(operator, links, scalars, output))
            }
            (&Operator::Binary(binary @ (Binary::Add | Binary::Subtract)), _) => {
                return self.sum(node, operator, binary == Binary::Subtract);
            }
            _ => return None,
        };
        draft.map(|draft| self.continued(inputs[side], draft))
    }

    /// Adds one varying input to the chain of the other.
    fn sum(&mut self, node: &Node, operator: &Operator, subtracts: bool) -> Option<Chain> {
        let is_convolved =
            |side: usize| self.chains[node.inputs[side]].as_ref().is_some_and(|own| own.convolution.is_some());
        let side = usize::from(is_convolved(1) && !is_convolved(0));
        let (main, other) = (node.inputs[side], node.inputs[1 - side]);
        if is_convolved(1 - side) || self.draft(other).as_multiple().is_none() {
            self.store(other);
        }
        let addend = self.draft(other);
        let (factors, width, bound) = addend.as_multiple()?;
        let factors =
            if subtracts && side == 0 { factors.into_iter().map(i32::wrapping_neg).collect() } else { factors };
        let negation = (subtracts && side == 1).then(|| Link::Multiply(vec![-1]));
        let links = negation.into_iter().chain([Link::Add { value: addend.inputs[0], width, factors, bound }]);
        let draft =
            self.draft(main).extended(operator, Some(links.collect()), None, &self.graph.types[node.outputs.start])?;
        self.chains[other] = None;
        Some(self.continued(main, draft))
    }

    fn draft(&self, value: usize) -> Draft {
        match &self.chains[value] {
            Some(chain) => chain.draft.clone(),
            None => Draft::of_value(value, &self.graph.types[value]),
        }
    }

    /// The chain of `value`, as `draft` has extended it.
    fn continued(&mut self, value: usize, draft: Draft) -> Chain {
        Chain { convolution: self.chains[value].take().and_then(|chain| chain.convolution), draft }
    }
}

/// The channels, the height and the width. A row of a matrix is an image of one pixel.
fn image(kind: &Type) -> [usize; 3] {
    [1, 2, 3].map(|axis| kind.shape.get(axis).copied().unwrap_or(1))
}

/// The values of a constant that is a scalar, or that changes only with the channel of `output`.
fn by_channel<'a>(constant: &'a Tensor, output: &Type) -> Option<&'a [i32]> {
    let from_end = output.shape.len() - 1 - output.channel_axis();
    let channels = constant.shape.iter().rev().nth(from_end).copied().unwrap_or(1);
    (constant.values.len() == channels).then_some(&constant.values)
}
