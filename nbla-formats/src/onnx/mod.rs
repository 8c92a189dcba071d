//! Export to ONNX.

mod builder;
mod layers;
mod operators;
mod proto;
mod rules;

use builder::Builder;
use nbla_core::{Result, ensure, error};
use prost::Message;

use crate::Model;
use crate::network::{rewritten, standardized};

const OPERATOR_SET: i64 = 18;
/// The version of the format that came with that operator set.
const IR_VERSION: i64 = 8;

/// The bytes of the file.
pub(crate) fn export(model: &Model) -> Result<Vec<u8>> {
    let Model { network, parameters } = standardized(&rewritten(model, &rules::in_long_integers)?, rules::composed)?;
    let ports = network.ports(&parameters)?;
    let mut graph = proto::Graph { name: network.name.clone(), ..Default::default() };
    graph.input = network.inputs.iter().map(|port| proto::ValueInfo::new(&port.name, port)).collect();
    graph.initializer = parameters.arrays()?.iter().map(|(name, array)| proto::Tensor::new(name, array)).collect();
    let given = network.inputs.len() + network.parameters.len();
    let mut names = Vec::from_iter(ports[..given].iter().map(|port| port.name.clone()));
    for node in &network.nodes {
        let outputs = Builder::new(&mut graph, &network, node, &ports, &names).translate();
        let outputs = outputs.filter(|outputs| outputs.len() >= node.outputs.len()).ok_or_else(|| {
            let arguments = serde_json::Value::from(node.arguments.clone());
            error!("`{}` has no translation to ONNX (its arguments are {arguments})", node.entry.name)
        })?;
        names.extend(outputs.into_iter().take(node.outputs.len()));
    }
    for (name, value) in &network.outputs {
        let (input, output) = (vec![names[*value].clone()], vec![name.clone()]);
        graph.node.push(proto::Node { input, output, op_type: "Identity".into(), ..Default::default() });
        graph.output.push(proto::ValueInfo::new(name, &ports[*value]));
    }
    let model = proto::Model {
        ir_version: IR_VERSION,
        producer_name: "nbla".into(),
        producer_version: env!("CARGO_PKG_VERSION").into(),
        graph,
        opset_import: proto::OperatorSet { version: OPERATOR_SET },
    };
    ensure!(model.encoded_len() <= i32::MAX as usize, "an ONNX file may have at most 2 GiB");
    Ok(model.encode_to_vec())
}
