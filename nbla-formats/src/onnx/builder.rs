//! Adds the operators and the constants that stand for one node.

use std::cell::RefCell;

use nbla_core::program::Extent;
use nbla_core::{Array, DType};

use super::proto::{self, Attribute, Graph, data_type, int, longs};
use crate::Port;
use crate::network::Node;

pub struct Builder<'a> {
    graph: RefCell<&'a mut Graph>,
    /// The network's inputs, which hold the free sizes.
    free: &'a [Port],
    pub node: &'a Node,
    ports: &'a [Port],
    /// The name in the graph of each value so far.
    names: &'a [String],
}

impl<'a> Builder<'a> {
    pub fn new(graph: &'a mut Graph, free: &'a [Port], node: &'a Node, ports: &'a [Port], names: &'a [String]) -> Self {
        Self { graph: graph.into(), free, node, ports, names }
    }

    pub fn input(&self, index: usize) -> Option<&'a str> {
        Some(&self.names[self.node.input(index)?])
    }

    pub fn inputs(&self) -> Vec<&'a str> {
        self.node.inputs.iter().map(|&value| &*self.names[value]).collect()
    }

    pub fn port(&self, index: usize) -> Option<&'a Port> {
        Some(&self.ports[self.node.input(index)?])
    }

    pub fn output(&self) -> &'a Port {
        &self.ports[self.node.outputs.start]
    }

    /// Adds an operator with `count` outputs, and gives their names.
    pub fn many(&self, kind: &str, inputs: &[&str], attribute: Vec<Attribute>, count: usize) -> Vec<String> {
        let nodes = &mut self.graph.borrow_mut().node;
        let name = format!("@{}/{kind}_{}", self.node.name, nodes.len());
        let output = Vec::from_iter((0..count).map(|output| format!("{name}/{output}")));
        let input = inputs.iter().map(|&name| name.into()).collect();
        nodes.push(proto::Node { input, output: output.clone(), name, op_type: kind.into(), attribute });
        output
    }

    pub fn with(&self, kind: &str, inputs: &[&str], attributes: impl Into<Vec<Attribute>>) -> String {
        self.many(kind, inputs, attributes.into(), 1).remove(0)
    }

    pub fn op(&self, kind: &str, inputs: &[&str]) -> String {
        self.with(kind, inputs, [])
    }

    pub fn constant(&self, array: &Array) -> String {
        let constants = &mut self.graph.borrow_mut().initializer;
        let name = format!("@{}/constant_{}", self.node.name, constants.len());
        constants.push(proto::Tensor::new(&name, array));
        name
    }

    pub fn list(&self, values: &[impl TryInto<i64> + Copy]) -> String {
        self.constant(&Array::from_slice([values.len()], &longs(values)))
    }

    pub fn index(&self, value: i64) -> String {
        self.constant(&Array::from_slice([], &[value]))
    }

    pub fn scalar(&self, value: f64, dtype: DType) -> String {
        self.constant(&Array::filled([], value, dtype))
    }

    pub fn cast(&self, x: &str, dtype: DType) -> String {
        self.with("Cast", &[x], [int("to", data_type(dtype))])
    }

    /// A size of 0 keeps that of the input.
    pub fn reshape(&self, x: &str, shape: &[i64]) -> String {
        self.op("Reshape", &[x, &self.list(shape)])
    }

    /// The shape of the output, which the operation's `shape` argument gives, as a value.
    pub fn output_shape(&self) -> Option<String> {
        let Some(extents) = &self.node.shape else { return Some(self.list(&self.output().signed_shape())) };
        let size = |name: &&str| {
            let axis = |port: &Port| port.shape.iter().position(|size| size.name() == Some(name));
            let (input, axis) = self.free.iter().find_map(|port| Some((port, axis(port)?)))?;
            Some(self.with("Shape", &[&input.name], [int("start", axis), int("end", axis + 1)]))
        };
        let extent = |Extent { factor, free }: &Extent| {
            let factor = (*factor != 1 || free.is_empty()).then(|| Some(self.list(&[*factor])));
            free.iter().map(size).chain(factor).reduce(|a, b| Some(self.op("Mul", &[&a?, &b?])))?
        };
        Some(self.joined(&extents.iter().map(extent).collect::<Option<Vec<_>>>()?))
    }

    /// Joins values along their first axis.
    pub fn joined(&self, parts: &[String]) -> String {
        self.with("Concat", &Vec::from_iter(parts.iter().map(String::as_str)), [int("axis", 0)])
    }
}
