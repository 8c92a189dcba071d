//! Export to ONNX.

mod builder;
mod layers;
mod operators;
mod proto;

use builder::Builder;
use nbla_core::{DType, Op, Result, Variable, ensure, error};
use nbla_functions::registry::Value;
use nbla_functions::{Methods, Operation};
use prost::Message;

use crate::network::{Call, Lowering, Node};
use crate::{Model, Port, Size};

const OPERATOR_SET: i64 = 18;
/// The version of the format that came with that operator set.
const IR_VERSION: i64 = 8;

/// The bytes of the file.
pub(crate) fn export(model: &Model) -> Result<Vec<u8>> {
    let Model { network, parameters } = model.lowered(&lower)?;
    let ports = network.ports(&parameters)?;
    let mut graph = proto::Graph { name: network.name.clone(), ..Default::default() };
    graph.input = network.inputs.iter().map(|port| proto::ValueInfo::new(&port.name, port)).collect();
    graph.initializer = parameters.arrays()?.iter().map(|(name, array)| proto::Tensor::new(name, array)).collect();
    let given = network.inputs.len() + network.parameters.len();
    let mut names = Vec::from_iter(ports[..given].iter().map(|port| port.name.clone()));
    for node in network.program.instructions() {
        let outputs = Builder::new(&mut graph, &network.inputs, node, &ports, &names).translate().ok_or_else(|| {
            error!(Unsupported: "`{}` has no translation to ONNX (its arguments are {})", node.op.name(), Value::from(node.op.arguments()))
        })?;
        names.extend(outputs.into_iter().take(node.outputs.len()));
    }
    for (name, value) in network.outputs.iter().zip(network.program.outputs()) {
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

/// Keeps a call that has a translation, which a trial on a graph of its own shows.
fn lower(call: &Call) -> Lowering {
    // ONNX lacks most operators for booleans and short integers.
    let is_rare = |dtype| matches!(dtype, DType::Bool | DType::I8 | DType::I16 | DType::U8 | DType::U16 | DType::U32);
    if let Some(widened) = call.widened(|dtype| if is_rare(dtype) { DType::I64 } else { dtype }) {
        return widened;
    }
    if let (Operation::Relu(_), Some(x)) = (&call.operation, call.input(0).filter(|x| !x.dtype().is_float())) {
        return x.maximum_scalar(0.0).into();
    }
    let port = |x: &Variable| Port::new("", x.shape().iter().map(|&size| Size::Fixed(size))).dtype(x.dtype());
    let (ports, mut numbers) = (Vec::from_iter(call.inputs.iter().flatten().chain(&call.outputs).map(port)), 0..);
    let inputs = Vec::from_iter(call.inputs.iter().map(|x| x.as_ref().and_then(|_| numbers.next())));
    let (node, names) =
        (Node::new(call.operation.clone(), &inputs, numbers.start..ports.len()), vec![String::new(); ports.len()]);
    Lowering::keep_if(Builder::new(&mut proto::Graph::default(), &[], &node, &ports, &names).translate().is_some())
}
