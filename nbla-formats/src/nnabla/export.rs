//! A model as the text and the parameters that NNabla loads.

use std::path::Path;

use nbla_core::{Error, Index, OrRaise, Result, Variable, ensure, error, write_atomically};
use nbla_functions::{Methods, f};
use serde_json::{Map, json};

use super::fields::word;
use super::text_format::Message;
use super::{MAX_TEXT, NOTES, NOTES_COMMENT, NOTES_VERSION, function, parameters};
use crate::archive::{self, member};
use crate::network::{Arguments, Call, Node, standardized};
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
    let Model { network, parameters } = standardized(model, with_equal_ranks)?;
    let mut ports = network.ports(&parameters)?;
    let computed = network.inputs.len() + network.parameters.len();
    // An output lends its name to the value, unless that has a name already.
    let (mut copies, mut named) = (Vec::new(), Vec::new());
    for (name, value) in &network.outputs {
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
    for node in &network.nodes {
        text.node(node, &ports).map_err(|cause| error!("`{}`: {cause}", node.entry.name))?;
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
        let inputs = Vec::from_iter(node.inputs.iter().flatten().map(|&value| &ports[value]));
        let (name, outputs) = (&node.name, &ports[node.outputs.clone()]);
        let integral = outputs.iter().any(|output| !output.dtype.is_float());
        match node.entry.name {
            "cast" | "div2" | "r_div_scalar" if integral => return Err(error!("NNabla computes only with floats")),
            "cast" => self.functions.push(call(name, "Identity", inputs, outputs)),
            // NNabla reads a leading -1 as the batch size, so another size is worked out behind an axis of one.
            "reshape" if outputs[0].shape.first() == Some(&Size::Varying) => {
                let shape = [Size::Fixed(1)].into_iter().chain(outputs[0].shape.iter().copied());
                let wrapped = Port::new(&format!("@{name}/wrapped"), shape);
                let arguments = Message::default().with("shape", Message::of_sizes(wrapped.signed_shape()));
                self.variable(&wrapped, "Buffer");
                self.functions.push(call(name, "Reshape", inputs, [&wrapped]).with("reshape_param", arguments));
                let unwrap = call(&format!("{name}_unwrapped"), "Sum", [&wrapped], outputs);
                self.functions.push(unwrap.with("sum_param", Message::default().with("axes", word(0))));
            }
            own => {
                let statistics = own != "batch_normalization" || node.inputs.get(3).is_some_and(Option::is_some);
                ensure!(statistics, "NNabla needs a running mean and variance");
                let arguments = Some(function::write_arguments(node)?).filter(|message| !message.0.is_empty());
                let function = call(name, node.entry.stored_as, inputs, outputs);
                self.functions.push(function.with_all(&format!("{own}_param"), arguments));
            }
        }
        Ok(())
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

/// NNabla broadcasts only between equal ranks, multiplies matrices only in batches, and splits only into several parts.
fn with_equal_ranks(call: &Call, y: &Variable) -> Option<Variable> {
    let raised = |x: &Variable, rank: usize| match rank - x.rank() {
        0 => x.clone(),
        missing => x.reshape([&vec![1; missing], x.shape()].concat()),
    };
    let with = |change: &dyn Fn(&Variable) -> Variable| {
        let mut call = call.clone();
        call.inputs.iter_mut().flatten().for_each(|x| *x = change(x));
        call.run().or_raise().pop()
    };
    let stretched =
        |x: &Variable| if x.shape() == y.shape() { x.clone() } else { raised(x, y.rank()).broadcast(y.shape()) };
    match (call.entry.name, call.entry.category) {
        ("split", _) => Some(call.input(0)?.reshape(y.shape())),
        ("batch_matmul", _) if y.rank() == 2 => Some(with(&|x| raised(x, 3))?.reshape(y.shape())),
        ("batch_matmul", _) => with(&|x| raised(x, y.rank())),
        ("where" | "add_n" | "mul_n" | "squared_error" | "absolute_error" | "huber_loss", _) => with(&stretched),
        (_, "arithmetic" | "logic") if call.inputs.len() == 2 => with(&|x| raised(x, y.rank())),
        ("interpolate", _) => {
            let (mut call, flag) = (call.clone(), |name| call.arguments.flag(name));
            let is_linear = call.arguments["mode"] == "linear";
            let others = flag("align_corners") || flag("single_from_first") || !is_linear && flag("half_pixel_for_nn");
            let x = call.inputs[0].take().filter(|_| flag("half_pixel") && !others)?;
            // NNabla resizes an axis to one pixel by taking its first, so the middle is taken beforehand.
            let single = (0..x.rank()).filter(|&axis| y.shape()[axis] == 1 && x.shape()[axis] > 1);
            call.inputs[0] = Some(single.fold(x.clone(), |x, axis| {
                let size = x.shape()[axis];
                let pixel = |at: usize| {
                    Vec::from_iter(
                        (0..=axis).map(|other| if other == axis { Index::from(at..=at) } else { (..).into() }),
                    )
                };
                let [low, high] = [(size - 1) / 2, size / 2].map(|at| x.slice(&pixel(at)[..]));
                if is_linear { (low + high) * 0.5 } else { low }
            }));
            call.run().or_raise().pop()
        }
        ("softmax_cross_entropy" | "categorical_cross_entropy" | "top_n_error", _) => {
            let (mut call, target) = (call.clone(), call.input(1)?);
            let mut shape = call.input(0)?.shape().to_vec();
            shape[call.arguments.integer("axis")? as usize] = 1;
            (target.rank() < shape.len()).then_some(())?;
            call.inputs[1] = Some(f::reshape(target, shape));
            Some(call.run().or_raise().pop()?.reshape(y.shape()))
        }
        _ => None,
    }
}
