//! A model as the text and the parameters that NNabla loads.

use std::path::Path;

use nbla_core::{Error, Op, Result, ensure, error, write_atomically};
use nbla_functions::Operation::{BitShift, Broadcast, Cast, Div2, Mod2, RDivScalar, Reshape};
use serde_json::{Map, json};

use super::fields::word;
use super::text_format::Message;
use super::{MAX_TEXT, NOTES, NOTES_COMMENT, NOTES_VERSION, function, parameters, rules};
use crate::archive::{self, member};
use crate::network::{FIX_THE_BATCH, Node};
use crate::{Arrays, Model, Port, Size};

pub(crate) struct Exported {
    text: String,
    notes: String,
    parameters: Arrays,
}

impl Exported {
    pub fn save_text(&self, path: &Path) -> Result<()> {
        let constants = parameters::to_text(&self.parameters.constants());
        let text = format!("{NOTES_COMMENT}{}\n{}{constants}", self.notes, self.text);
        if text.len() as u64 > MAX_TEXT {
            return Err(Error::file(path, "the network and its constants are too long for text; save it as .nnp"));
        }
        write_atomically(path, |file| file.write_all(text.as_bytes()))
    }

    pub fn save_archive(&self, path: &Path) -> Result<()> {
        let texts = [("nnp_version.txt", "0.1\n"), ("network.nntxt", &self.text), (NOTES, &self.notes)];
        let texts = texts.map(|(name, text)| member(name, move |file| file.write_all(text.as_bytes())));
        let mut members = Vec::from(texts);
        members.push(member("parameter.protobuf", |file| parameters::to_protobuf(&self.parameters, file)));
        archive::write(path, self.parameters.is_large(), members)
    }
}

pub(crate) fn export(model: &Model) -> Result<Exported> {
    let Model { network, parameters } = model.lowered(&rules::lower)?;
    let named = network.inputs.iter().flat_map(|port| &port.shape).any(|size| matches!(size, Size::Named(_)));
    ensure!(!named, Unsupported: "the batch is the only size that NNabla leaves free");
    let mut ports = network.ports(&parameters)?;
    let computed = network.inputs.len() + network.parameters.len();
    // An output lends its name to the value, unless that has a name already.
    let (mut copies, mut named) = (Vec::new(), Vec::new());
    for (name, value) in network.outputs.iter().zip(network.program.outputs()) {
        let port = Port { name: name.clone(), ..ports[*value].clone() };
        if *value < computed || named.contains(value) {
            copies.push((*value, port));
        } else {
            ports[*value] = port;
            named.push(*value);
        }
    }
    let mut text = Text { variables: Vec::new(), functions: Vec::new() };
    for (value, port) in ports.iter().enumerate() {
        text.variable(port, if (network.inputs.len()..computed).contains(&value) { "Parameter" } else { "Buffer" });
    }
    for node in network.program.instructions() {
        text.node(node, &ports).map_err(|cause| cause.context(format_args!("`{}`", node.op.name())))?;
    }
    for (value, port) in &copies {
        text.variable(port, "Buffer");
        text.functions.push(call(&format!("@{}", port.name), "Identity", [&ports[*value]], [port]));
    }

    let name = network.name.as_str();
    let variable = |name: &str| Message::default().with("variable_name", name);
    let data = |name: &str| variable(name).with("data_name", name);
    let executor = (Message::default().with("name", "runtime").with("network_name", name))
        .with("no_image_normalization", word(network.inputs.iter().all(|port| port.white != Some(1.0))))
        .with_all("data_variable", network.inputs.iter().map(|port| data(&port.name)))
        .with_all("output_variable", network.output_names().into_iter().map(data))
        .with_all("parameter_variable", network.parameters.iter().map(|own| variable(&own.name)));
    let graph = (Message::default().with("name", name).with("batch_size", word(1)))
        .with_all("variable", text.variables)
        .with_all("function", text.functions);
    let white: Map<_, _> =
        network.inputs.iter().filter_map(|own| Some((own.name.clone(), own.white?.into()))).collect();
    Ok(Exported {
        text: Message::default().with("network", graph).with("executor", executor).to_string(),
        notes: json!({ "format_version": NOTES_VERSION, "white": white }).to_string(),
        parameters: Arrays::of(&parameters)?,
    })
}

struct Text {
    variables: Vec<Message<'static>>,
    functions: Vec<Message<'static>>,
}

impl Text {
    fn variable(&mut self, port: &Port, kind: &str) {
        let variable = Message::default().with("name", &*port.name).with("type", kind);
        self.variables.push(variable.with("shape", Message::of_sizes(port.signed_shape())));
    }

    fn node(&mut self, node: &Node, ports: &[Port]) -> Result<()> {
        let inputs = Vec::from_iter(node.inputs.iter().map(|&value| &ports[value]));
        let (name, outputs) = (&node.name, &ports[node.outputs.clone()]);
        rules::check(&node.op, node.input(3).is_some())?;
        let integral = outputs.iter().any(|output| !output.dtype.is_float());
        let (shape, mut arguments) = (&outputs[0].shape, node.op.arguments());
        let free = Vec::from_iter((0..shape.len()).filter(|&axis| !matches!(shape[axis], Size::Fixed(_))));
        match (&node.op, &free[..]) {
            (Cast(_) | Div2(_) | RDivScalar(_) | Mod2(_) | BitShift(_), _) if integral => {
                return Err(error!(Unsupported: "NNabla computes only with floats"));
            }
            (Cast(_), _) => self.functions.push(call(name, "Identity", inputs, outputs)),
            (Reshape(_), [_, _, ..]) => {
                return Err(error!(Unsupported: "two axes depend on the batch size, {FIX_THE_BATCH}"));
            }
            // NNabla reads a leading -1 as the batch size, so another size is worked out behind an axis of one.
            (Reshape(_), [0]) if shape[0] == Size::Varying => {
                let wrapped = Port::new(&format!("@{name}/wrapped"), [&[Size::Fixed(1)], &shape[..]].concat());
                self.shaped(name, "Reshape", inputs[0], &wrapped);
                let unwrap = call(&format!("{name}_unwrapped"), "Sum", [&wrapped], outputs);
                self.functions.push(unwrap.with("sum_param", Message::default().with("axes", word(0))));
            }
            // It can give the batch size only to the first axis.
            (Broadcast(_), &[axis]) if axis > 0 && shape[axis] == Size::Batch => {
                let mut order = Vec::from_iter(0..shape.len());
                order.swap(0, axis);
                let swapped = |port: &Port, part| {
                    Port::new(&format!("@{name}/{part}"), order.iter().map(|&axis| port.shape[axis]))
                };
                let (before, after) = (swapped(inputs[0], "before"), swapped(&outputs[0], "after"));
                let transpose = |from, to: &Port| {
                    let axes = Message::default().with_all("axes", order.iter().map(word));
                    call(&format!("{}_swap", to.name), "Transpose", [from], [to]).with("transpose_param", axes)
                };
                self.variable(&before, "Buffer");
                self.functions.push(transpose(inputs[0], &before));
                self.shaped(name, "Broadcast", &before, &after);
                self.functions.push(transpose(&after, &outputs[0]));
            }
            (operation, _) => {
                let is_reshape = matches!(operation, Reshape(_));
                if is_reshape || node.shape.is_some() {
                    let fits = is_reshape || free == [0] && shape[0] == Size::Batch;
                    ensure!(fits, Unsupported: "`shape` depends on the batch size, {FIX_THE_BATCH}");
                    arguments["shape"] = outputs[0].signed_shape().into();
                }
                let arguments =
                    Some(function::write_arguments(node, &arguments)).filter(|message| !message.0.is_empty());
                let function = call(name, operation.entry().stored_as, inputs, outputs);
                self.functions.push(function.with_all(&format!("{}_param", operation.name()), arguments));
            }
        }
        Ok(())
    }

    /// Adds `output`, and the function that gives `input` its shape.
    fn shaped(&mut self, name: &str, kind: &str, input: &Port, output: &Port) {
        let arguments = Message::default().with("shape", Message::of_sizes(output.signed_shape()));
        self.variable(output, "Buffer");
        self.functions
            .push(call(name, kind, [input], [output]).with(format!("{}_param", kind.to_lowercase()), arguments));
    }
}

fn call<'a>(
    name: &str,
    kind: &str,
    inputs: impl IntoIterator<Item = &'a Port>,
    outputs: impl IntoIterator<Item = &'a Port>,
) -> Message<'static> {
    (Message::default().with("name", name).with("type", kind))
        .with_all("input", inputs.into_iter().map(|port| &*port.name))
        .with_all("output", outputs.into_iter().map(|port| &*port.name))
}
