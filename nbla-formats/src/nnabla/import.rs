//! A network from its message.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use nbla_core::program::{Extent, Program};
use nbla_core::{DType, Result, Spec, ensure, error};
use nbla_functions::registry::{self, Entry};
use serde_json::{Map, Value, json};

use super::Executor;
use super::function::{place_inputs, read_arguments};
use super::text_format::Message;
use crate::network::{BATCH, Node, Parameter};
use crate::{Arrays, Network, Port, Size};

/// The executor or the network called `name`. Without a name, the first executor, or else the first network.
pub(super) fn network(root: &Message, name: Option<&str>) -> Result<Network> {
    let find =
        |kind, name: Option<&str>| root.messages(kind).find(|own| name.is_none_or(|name| own.text("name") == name));
    let executor = find("executor", name);
    let name = executor.map(|executor| executor.text("network_name")).or(name);
    let network = find("network", name).ok_or_else(|| {
        let names =
            Vec::from_iter(root.messages("executor").chain(root.messages("network")).map(|own| own.text("name")));
        name.map_or(error!("there is no network in text form"), |name| error!("`{name}` is not one of {names:?}"))
    })?;
    ensure!(network.messages("repeat_info").next().is_none(), "networks with repeat or recurrent loops cannot be read");
    let graph = Graph::new(network)?;
    let listed = |kind| executor.into_iter().flat_map(move |executor| executor.messages(kind));
    let names = |kind| Vec::from_iter(listed(kind).map(|variable| variable.text("variable_name")));
    let (inputs, outputs) = match executor {
        Some(_) => (names("data_variable"), names("output_variable")),
        None => graph.ends(network),
    };
    ensure!(!outputs.is_empty(), "the network has no outputs; its functions may form a cycle");
    let generators: Vec<_> = listed("generator_variable").collect();
    let given = inputs.iter().copied().chain(names("generator_variable")).collect();
    let functions = graph.sorted(&outputs, &given)?;

    let (mut values, mut ports, mut parameters, mut nodes) = (HashMap::new(), Vec::new(), Vec::new(), Vec::new());
    for name in inputs {
        ensure!(values.insert(name, values.len()).is_none(), "the input `{name}` is listed twice");
        let size = |size| usize::try_from(size).map_or(Size::Batch, Size::Fixed);
        ports.push(Port::new(name, graph.variable(name)?.shape::<i64>()?.into_iter().map(size)));
    }
    for name in functions.iter().flat_map(|function| function.texts("input")).chain(outputs.iter().copied()) {
        if !given.contains(name) && !graph.producers.contains_key(name) && !values.contains_key(name) {
            let variable = graph.variable(name)?;
            ensure!(variable.text("type") == "Parameter", "nothing gives `{name}` a value");
            let Spec { shape, dtype, .. } = Spec::new(&variable.shape()?, DType::F32);
            values.insert(name, values.len());
            parameters.push(Parameter { name: name.into(), shape, dtype, trainable: true });
        }
    }
    let mut next = values.len();
    for generator in generators {
        let name = generator.text("variable_name");
        nodes.push(generated(generator, graph.variable(name)?, next)?);
        values.insert(name, next);
        next += 1;
    }
    for function in functions {
        let node = graph
            .node(function, &values, next)
            .map_err(|cause| cause.context(format_args!("`{}`", function.text("name"))))?;
        let inputs = node.op.entry().inputs.iter().enumerate();
        for value in inputs
            .filter(|(_, port)| matches!(port.name, "mean" | "variance"))
            .filter_map(|(place, _)| node.input(place))
        {
            if let Some(statistic) = value.checked_sub(ports.len()).and_then(|at| parameters.get_mut(at)) {
                statistic.trainable = false;
            }
        }
        values.extend(function.texts("output").zip(node.outputs.clone()).filter(|(name, _)| !given.contains(name)));
        next = node.outputs.end;
        nodes.push(node);
    }
    Ok(Network {
        name: network.text("name").into(),
        program: Program::new(ports.len() + parameters.len(), nodes, outputs.iter().map(|name| values[name]).collect()),
        inputs: ports,
        parameters,
        outputs: outputs.into_iter().map(Into::into).collect(),
        floats_only: true,
        constants: Arrays::default(),
        executor: executor.map(Executor::read).transpose()?.unwrap_or_default(),
    })
}

/// A `shape` that starts with -1 starts with the batch size, except where a reshape can work that size out.
fn node(
    name: &str,
    entry: &Entry,
    mut arguments: Map<String, Value>,
    inputs: &[Option<usize>],
    outputs: Range<usize>,
) -> Result<Node> {
    let mut shape = None;
    if let Some([first, rest @ ..]) = arguments.get_mut("shape").and_then(Value::as_array_mut).map(|all| &mut all[..])
        && *first == -1
        && (entry.name != "reshape" || rest.iter().any(|size| *size == -1))
    {
        *first = 1.into();
        let fixed = |size: &Value| Some(Extent { factor: size.as_i64()? as isize, free: Vec::new() });
        shape = [Some(Extent { factor: 1, free: vec![BATCH] })].into_iter().chain(rest.iter().map(fixed)).collect();
    }
    let operation = entry.operation(&arguments, Some(outputs.len()))?;
    Ok(Node { name: name.into(), shape, ..Node::new(operation, inputs, outputs) })
}

/// The node that fills a variable with noise or a constant.
fn generated(generator: &Message, variable: &Message, value: usize) -> Result<Node> {
    let (scale, shape) = (generator.numbers("multiplier")?.pop().unwrap_or(0.0_f64), variable.shape::<i64>()?);
    let (function, arguments) = match generator.text("type") {
        "Normal" => ("randn", json!({ "sigma": scale, "shape": shape })),
        "Uniform" => ("rand", json!({ "low": -scale, "high": scale, "shape": shape })),
        "Constant" => ("constant", json!({ "val": scale, "shape": shape })),
        other => return Err(error!("a generator of the type `{other}` cannot be read")),
    };
    node(
        variable.text("name"),
        entry(function)?,
        arguments.as_object().cloned().unwrap_or_default(),
        &[],
        value..value + 1,
    )
}

fn entry(name: &str) -> Result<&'static Entry> {
    registry::find(name).ok_or_else(|| error!(Unsupported: "nbla has no function `{name}`"))
}

struct Graph<'a> {
    variables: HashMap<&'a str, &'a Message<'a>>,
    functions: Vec<&'a Message<'a>>,
    /// The number of the function that gives each variable.
    producers: HashMap<&'a str, usize>,
}

impl<'a> Graph<'a> {
    fn new(network: &'a Message<'a>) -> Result<Self> {
        let variables = network.messages("variable").map(|variable| (variable.text("name"), variable)).collect();
        let (functions, mut producers) = (Vec::from_iter(network.messages("function")), HashMap::new());
        for (index, function) in functions.iter().enumerate() {
            for output in function.texts("output") {
                ensure!(producers.insert(output, index).is_none(), "two functions give `{output}`");
            }
        }
        Ok(Self { variables, functions, producers })
    }

    fn variable(&self, name: &str) -> Result<&'a Message<'a>> {
        self.variables.get(name).copied().ok_or_else(|| error!("the variable `{name}` is not declared"))
    }

    /// The buffers that no function gives, and the results that none reads.
    fn ends(&self, network: &'a Message) -> (Vec<&'a str>, Vec<&'a str>) {
        let read: HashSet<_> = self.functions.iter().flat_map(|function| function.texts("input")).collect();
        let buffers = network.messages("variable").filter(|variable| variable.text("type") != "Parameter");
        let inputs = buffers.map(|variable| variable.text("name"));
        let outputs = self.functions.iter().flat_map(|function| function.texts("output"));
        (
            inputs.filter(|name| read.contains(name) && !self.producers.contains_key(name)).collect(),
            outputs.filter(|name| !read.contains(name)).collect(),
        )
    }

    /// The functions that `outputs` need, each after those that it reads.
    fn sorted(&self, outputs: &[&str], given: &HashSet<&str>) -> Result<Vec<&'a Message<'a>>> {
        let producer = |name: &str| self.producers.get(name).filter(|_| !given.contains(name)).map(|&at| (at, false));
        let mut pending: Vec<_> = outputs.iter().rev().filter_map(|name| producer(name)).collect();
        let (mut entered, mut left) = (vec![false; self.functions.len()], vec![false; self.functions.len()]);
        let mut sorted = Vec::new();
        while let Some((index, leaving)) = pending.pop() {
            let function = self.functions[index];
            if leaving {
                left[index] = true;
                sorted.push(function);
            } else if !left[index] {
                ensure!(!entered[index], "the network has a cycle through `{}`", function.text("name"));
                entered[index] = true;
                pending.push((index, true));
                pending.extend(Vec::from_iter(function.texts("input").filter_map(producer)).into_iter().rev());
            }
        }
        Ok(sorted)
    }

    fn node(&self, function: &Message, values: &HashMap<&str, usize>, first: usize) -> Result<Node> {
        let mut entry = entry(function.text("type"))?;
        let mut arguments = read_arguments(entry, function)?;
        // With no batch axis NNabla normalises over every axis, where the registry's function would take the last.
        if entry.name == "layer_normalization" && arguments["batch_axis"] == json!([]) {
            entry = self::entry("tensor_normalization")?;
            arguments.remove("batch_axis");
            arguments.insert("axes".into(), json!([]));
        }
        let names: Vec<_> = function.texts("input").collect();
        let rank =
            |index: usize| self.variable(names[index]).and_then(Message::shape::<i64>).map_or(0, |all| all.len());
        let inputs = place_inputs(entry, &arguments, names.iter().map(|name| values[name]).collect(), rank);
        let outputs = first..first + function.texts("output").count();
        node(function.text("name"), entry, arguments, &inputs, outputs)
    }
}
