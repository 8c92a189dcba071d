//! CVM's `symbol`: the graph as JSON.

use std::collections::HashMap;

use nbla_core::{Error, Result, ensure, error};
use serde::Deserialize;
use serde_json::json;

use super::MAX_NODES;
use crate::graph::{Graph, INPUT, Role};
use crate::operator::Attributes;
use crate::tensor::Tensor;

#[derive(Deserialize)]
struct Symbol {
    nodes: Vec<Node>,
    heads: Vec<Reference>,
    attrs: Lists,
}

#[derive(Deserialize)]
struct Node {
    op: String,
    name: String,
    inputs: Vec<Reference>,
    attrs: Option<Call>,
}

#[derive(Deserialize)]
struct Call {
    func_name: Option<String>,
}

/// A node, one of its outputs, and perhaps a version.
type Reference = Vec<usize>;

/// Each list follows a tag. `op_attrs` has an item for each node, and the others for each value.
#[derive(Deserialize)]
struct Lists {
    shape: (String, Vec<Vec<usize>>),
    precision: (String, Vec<i32>),
    op_attrs: (String, Vec<String>),
}

pub fn read(text: &[u8], mut parameters: HashMap<&str, Tensor>) -> Result<Graph> {
    let Symbol { nodes, heads, attrs: lists } =
        serde_json::from_slice(text).map_err(|cause| error!(cause => "this is not a CVM graph"))?;
    let (shapes, precisions, attributes) = (lists.shape.1, lists.precision.1, lists.op_attrs.1);
    ensure!(nodes.len() <= MAX_NODES, "it has {} nodes, but may have {MAX_NODES}", nodes.len());
    ensure!(attributes.len() == nodes.len(), "`op_attrs` has {} items for {} nodes", attributes.len(), nodes.len());
    let inputs = nodes.iter().filter(|node| node.op == "null" && node.name == INPUT).count();
    ensure!(inputs == 1, "it must have one input called `{INPUT}`, not {inputs}");

    let mut graph = Graph::default();
    for (Node { op, name, inputs, attrs }, attributes) in nodes.into_iter().zip(attributes) {
        let fault = |cause: &str| error!("node `{}`: {cause}", name.escape_debug());
        let first = graph.types.len();
        let declared = shapes.get(first).zip(precisions.get(first));
        let (shape, &precision) = declared.ok_or_else(|| fault("it has no item in `shape` or `precision`"))?;
        let precision = match precision {
            -1 => None,
            1..=32 => Some(precision as u32),
            _ if op != "null" => None,
            _ => return Err(fault(&format!("its precision is {precision}, but must be 1 to 32"))),
        };
        match (op.as_str(), attrs.and_then(|call| call.func_name)) {
            ("null", _) if !inputs.is_empty() => return Err(fault("it has inputs, but is no operator")),
            ("null", _) if name == INPUT => {
                graph.add_input(shape, precision.ok_or_else(|| fault("the input needs a precision"))?)?
            }
            ("null", _) => {
                let tensor = parameters.remove(&*name).ok_or_else(|| fault("`params` has no tensor for it"))?;
                graph.add_parameter(&name, tensor, precision)?
            }
            ("cvm_op", Some(function)) => {
                let inputs = values(&graph, &inputs).map_err(|cause| fault(cause.message()))?;
                let attributes = parse(&attributes).map_err(|cause| fault(&format!("its attributes: {cause}")))?;
                graph.add_call(&name, without_number(&function), attributes, &inputs)?
            }
            _ => return Err(fault("it is neither `null`, nor a `cvm_op` with a `func_name`")),
        };
        for (value, kind) in graph.types.iter().enumerate().skip(first) {
            let declared = shapes.get(value).map_or(&[][..], |shape| shape);
            if kind.shape != declared {
                return Err(fault(&format!("its shape is {:?}, but is listed as {declared:?}", kind.shape)));
            }
        }
    }
    values(&graph, &heads)
        .and_then(|outputs| graph.set_outputs(outputs))
        .map_err(|cause| error!(cause => "`heads`"))?;
    ensure!(!graph.outputs.is_empty(), "it has no outputs");
    Ok(graph)
}

fn values(graph: &Graph, references: &[Reference]) -> Result<Vec<usize>> {
    let value = |reference: &Reference| match reference[..] {
        [node, output] | [node, output, _] => graph.nodes.get(node)?.outputs.clone().nth(output),
        _ => None,
    };
    references.iter().map(|own| value(own).ok_or_else(|| error!("{own:?} is no output of an earlier node"))).collect()
}

fn parse(attributes: &str) -> Result<Attributes> {
    if attributes.is_empty() {
        Ok(Attributes::new())
    } else {
        serde_json::from_str(attributes).map_err(Error::caused_by)
    }
}

/// `conv2d_12` is `conv2d`.
fn without_number(function: &str) -> &str {
    function.trim_end_matches(|digit: char| digit.is_ascii_digit()).strip_suffix('_').unwrap_or(function)
}

pub fn write(graph: &Graph) -> Vec<u8> {
    let references = |values: &[usize]| {
        let reference = |&value: &usize| {
            let node = graph.producer(value);
            [node, value - graph.nodes[node].outputs.start, 0]
        };
        Vec::from_iter(values.iter().map(reference))
    };
    let (mut nodes, mut attributes, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    for (number, node) in graph.nodes.iter().enumerate() {
        let (name, inputs) = (&node.name, references(&node.inputs));
        if let Role::Call { function, attributes: own, .. } = &node.role {
            nodes.push(json!({ "op": "cvm_op", "name": name, "inputs": inputs, "attrs": { "func_name": function } }));
            attributes.push(json!(own).to_string());
        } else {
            nodes.push(json!({ "op": "null", "name": name, "inputs": inputs }));
            attributes.push(String::new());
            arguments.push(number);
        }
    }
    let count = graph.types.len();
    let symbol = json!({
        "nodes": nodes,
        "arg_nodes": arguments,
        "node_row_ptr": Vec::from_iter(graph.nodes.iter().map(|node| node.outputs.start).chain([count])),
        "heads": references(&graph.outputs),
        "attrs": {
            "shape": ["list_shape", Vec::from_iter(graph.types.iter().map(|kind| &kind.shape))],
            "precision": ["list_int", Vec::from_iter(graph.types.iter().map(|kind| kind.precision))],
            "op_attrs": ["list_str", attributes],
            "dltype": ["list_str", vec!["int32"; count]],
            "storage_id": ["list_int", Vec::from_iter(0..count)],
        },
    });
    symbol.to_string().into_bytes()
}
