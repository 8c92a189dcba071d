//! Adds the operators and the constants that stand for one node.

use std::cell::RefCell;

use nbla_core::{Array, DType};
use serde_json::Value;

use super::proto::{self, Attribute, Graph, data_type, int};
use crate::network::{Arguments, Node};
use crate::{Network, Port, Size};

pub struct Builder<'a> {
    graph: RefCell<&'a mut Graph>,
    network: &'a Network,
    pub node: &'a Node,
    ports: &'a [Port],
    /// The name in the graph of each value so far.
    names: &'a [String],
}

impl<'a> Builder<'a> {
    pub fn new(
        graph: &'a mut Graph,
        network: &'a Network,
        node: &'a Node,
        ports: &'a [Port],
        names: &'a [String],
    ) -> Self {
        Self { graph: graph.into(), network, node, ports, names }
    }

    pub fn input(&self, index: usize) -> Option<&'a str> {
        Some(&self.names[(*self.node.inputs.get(index)?)?])
    }

    pub fn inputs(&self) -> Vec<&'a str> {
        (0..self.node.inputs.len()).filter_map(|index| self.input(index)).collect()
    }

    pub fn port(&self, index: usize) -> Option<&'a Port> {
        Some(&self.ports[(*self.node.inputs.get(index)?)?])
    }

    pub fn output(&self) -> &'a Port {
        &self.ports[self.node.outputs.start]
    }

    pub fn float(&self, name: &str) -> Option<f64> {
        self.node.arguments.float(name)
    }

    pub fn integer(&self, name: &str) -> Option<i64> {
        self.node.arguments.get(name)?.as_i64()
    }

    pub fn integers(&self, name: &str) -> Option<Vec<i64>> {
        self.node.arguments.get(name)?.as_array()?.iter().map(Value::as_i64).collect()
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.node.arguments.get(name)?.as_str()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.node.arguments.flag(name)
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

    pub fn list(&self, values: &[i64]) -> String {
        self.constant(&Array::from_slice([values.len()], values))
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

    /// The shape of the output as a value. Only its first size may follow the batch.
    pub fn output_shape(&self) -> Option<String> {
        let shape = self.output().signed_shape();
        let Some((-1, rest)) = shape.split_first() else { return Some(self.list(&shape)) };
        let batch_axis = |port: &Port| port.shape.iter().position(|&size| size == Size::Batch);
        let (input, axis) = self.network.inputs.iter().find_map(|port| Some((port, batch_axis(port)? as i64)))?;
        let batch = self.with("Shape", &[&input.name], [int("start", axis), int("end", axis + 1)]);
        Some(self.with("Concat", &[&batch, &self.list(rest)], [int("axis", 0)]))
    }
}
