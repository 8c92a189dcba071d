//! A model as CVM describes it. Each node is checked as it is added, so no graph can overflow.

use std::ops::Range;
use std::sync::Arc;

use nbla_core::{Result, ensure, error};

use crate::operator::{Attributes, Operator};
use crate::tensor::{MAX_RANK, Tensor};

/// The name that CVM gives the input.
pub const INPUT: &str = "data";
/// The most elements that a value may have.
pub const MAX_SIZE: usize = 1 << 28;

/// The most that a sample may need in all, so that a short file cannot ask for any amount of memory.
const MAX_TOTAL: usize = 1 << 30;
/// The most steps that a sample may take, so that a short file cannot ask for any amount of time.
const MAX_WORK: u64 = 1 << 38;
/// The most bytes in a name, which is copied for each mention of its node when a model is described.
const MAX_NAME: usize = 1024;

/// The number of binary digits of `n`.
pub fn bits(n: usize) -> u32 {
    usize::BITS - n.leading_zeros()
}

/// The greatest magnitude that a precision allows.
pub fn limit(precision: u32) -> i32 {
    ((1u32 << (precision - 1)) - 1) as i32
}

/// What is known of a value before anything runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    pub shape: Vec<usize>,
    pub precision: u32,
}

impl Type {
    pub fn new(shape: &[usize], precision: u32) -> Self {
        Self { shape: shape.to_vec(), precision }
    }

    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    /// An error unless the shape and the precision are within the limits.
    pub fn check(&self) -> Result<()> {
        let Self { shape, precision } = self;
        ensure!((1..=MAX_RANK).contains(&shape.len()), "it has {} axes, but may have 1 to {MAX_RANK}", shape.len());
        let size = shape.iter().fold(1usize, |size, &axis| size.saturating_mul(axis));
        ensure!((1..=MAX_SIZE).contains(&size), "its shape is {shape:?}, but it may have 1 to {MAX_SIZE} elements");
        ensure!(*precision <= 32, "it could overflow: its values need {precision} bits, and there are 32");
        ensure!(*precision >= 1, "its precision must be at least 1");
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub enum Role {
    Input,
    Parameter(Arc<Tensor>),
    Call { function: String, attributes: Attributes, operator: Operator },
}

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    pub role: Role,
    /// Numbers of values. They are counted through the nodes' outputs, in order.
    pub inputs: Vec<usize>,
    pub outputs: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// Each comes after those that it reads.
    pub nodes: Vec<Node>,
    /// Of each value.
    pub types: Vec<Type>,
    pub input: usize,
    pub outputs: Vec<usize>,
    /// The elements of all values, of the outputs' copies, and of the weights that a plan packs.
    pub total: usize,
    /// The steps of all calls.
    pub work: u64,
}

impl Graph {
    /// Adds the input, and gives its value's number.
    pub fn add_input(&mut self, shape: &[usize], precision: u32) -> Result<usize> {
        self.input = self.add(INPUT, &[], Ok((Role::Input, vec![Type::new(shape, precision)])))?;
        Ok(self.input)
    }

    /// Adds a parameter. Without a precision, it gets the least that holds it.
    pub fn add_parameter(&mut self, name: &str, tensor: Tensor, precision: Option<u32>) -> Result<usize> {
        let magnitude = tensor.magnitude();
        let needed = bits(magnitude as usize) + 1;
        let kind = Type::new(&tensor.shape, precision.unwrap_or(needed));
        let checked = if needed <= kind.precision {
            Ok((Role::Parameter(Arc::new(tensor)), vec![kind]))
        } else {
            Err(error!("it has a value of magnitude {magnitude}, outside its precision of {}", kind.precision))
        };
        self.add(name, &[], checked)
    }

    /// Adds a call of an operator, and gives the number of its first output.
    pub fn add_call(&mut self, name: &str, function: &str, attributes: Attributes, inputs: &[usize]) -> Result<usize> {
        let types = Vec::from_iter(inputs.iter().map(|&input| &self.types[input]));
        let inferred = Operator::infer(function, &attributes, &types)
            .map(|(operator, types)| (Role::Call { function: function.into(), attributes, operator }, types))
            .map_err(|cause| error!(cause => "{}", function.escape_debug()));
        self.add(name, inputs, inferred)
    }

    fn add(&mut self, name: &str, inputs: &[usize], inferred: Result<(Role, Vec<Type>)>) -> Result<usize> {
        let named = |cause| error!(cause => "node `{}`", name.escape_debug());
        ensure!(name.len() <= MAX_NAME, "a node's name has {} bytes, but may have {MAX_NAME}", name.len());
        let (role, types) = inferred.map_err(named)?;
        types.iter().try_for_each(Type::check).map_err(named)?;
        let (packed, work) = match &role {
            Role::Call { operator, .. } => {
                let inputs = Vec::from_iter(inputs.iter().map(|&input| &self.types[input]));
                (operator.packed(&inputs), self.work.saturating_add(operator.work(&inputs, &types[0])))
            }
            _ => (0, self.work),
        };
        ensure!(work <= MAX_WORK, "{}", named(error!("the calls up to it take {work} steps, but may take {MAX_WORK}")));
        self.total = self.total_with(types.iter().map(Type::size).chain([packed])).map_err(named)?;
        self.work = work;
        let first = self.types.len();
        self.types.extend(types);
        self.nodes.push(Node { name: name.into(), role, inputs: inputs.to_vec(), outputs: first..self.types.len() });
        Ok(first)
    }

    /// Chooses the outputs. Each is copied out, as often as it is listed.
    pub fn set_outputs(&mut self, outputs: Vec<usize>) -> Result<()> {
        self.total = self.total_with(outputs.iter().map(|&output| self.types[output].size()))?;
        self.outputs = outputs;
        Ok(())
    }

    fn total_with(&self, sizes: impl Iterator<Item = usize>) -> Result<usize> {
        let total = sizes.fold(self.total, usize::saturating_add);
        ensure!(total <= MAX_TOTAL, "with it, the model needs {total} elements in all, but may have {MAX_TOTAL}");
        Ok(total)
    }

    /// The number of the node that gives a value.
    pub fn producer(&self, value: usize) -> usize {
        self.nodes.partition_point(|node| node.outputs.end <= value)
    }

    /// Every value, by the plain operators, from an input that is within its precision.
    pub fn evaluate(&self, input: &[i32]) -> Vec<Arc<Tensor>> {
        let mut values: Vec<Arc<Tensor>> = Vec::new();
        for node in &self.nodes {
            let types = &self.types[node.outputs.clone()];
            match &node.role {
                Role::Input => values.push(Arc::new(Tensor::new(&types[0].shape, input.iter().copied()))),
                Role::Parameter(tensor) => values.push(Arc::clone(tensor)),
                Role::Call { operator, .. } => {
                    let inputs = Vec::from_iter(node.inputs.iter().map(|&input| &*values[input]));
                    let outputs = operator.apply(&inputs, &types[0].shape);
                    values.extend(outputs.into_iter().map(Arc::new));
                }
            }
        }
        values
    }
}
