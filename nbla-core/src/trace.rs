//! Lists the calls that a model makes, by their names in the registry, so that it can be written to a file.

use std::any::Any;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::basic::{self, Distribution, Draw, Identity, Linear};
use crate::engine::{Mode, Node, Source};
use crate::error::catch_in;
use crate::variable::Kind;
use crate::{Array, Cut, Function, List, Origin, Result, Spec, Variable, auto_forward, composite, error, try_apply};

thread_local! {
    static TRACING: Cell<bool> = const { Cell::new(false) };
}

/// The calls that some results depend on.
pub struct Trace {
    /// The calls, in the order made.
    pub calls: Vec<Traced>,
    /// The results.
    pub outputs: Vec<Operand>,
}

/// One outermost call.
pub struct Traced {
    /// The function's name in the registry.
    pub name: &'static str,
    /// Its arguments, as the registry takes them.
    pub arguments: Map<String, Value>,
    /// Its inputs, with `None` for an optional one that is absent.
    pub inputs: Vec<Option<Operand>>,
    /// The shape and dtype of each output.
    pub outputs: Vec<Spec>,
    /// The call in the user's program.
    pub origin: Origin,
}

/// Where a value comes from.
pub enum Operand {
    /// An input or a parameter.
    Leaf(Variable),
    /// A value that was known while the model was traced.
    Constant(Array),
    /// The number of a call, and of one of its outputs.
    Output(usize, usize),
}

/// Calls `body` without computing anything, and lists what its results depend on.
///
/// It is an error if they depend on a function that the registry lacks, such as one of the user's own.
pub fn trace(body: impl FnOnce() -> Vec<Variable>) -> Result<Trace> {
    let mode = Mode { auto_forward: Some(false), no_grad: true, recording: false, ..Mode::current() };
    let source = |result: Variable| match result.0 {
        Kind::Leaf(leaf) => Source::Leaf(leaf),
        Kind::Computed(array, _) => Source::Constant(array),
        Kind::Deferred(handle) => Source::Output(handle.node.clone(), handle.output),
    };
    let results: Vec<_> = with_tracing(true, || catch_in(mode, body))?.into_iter().map(source).collect();

    let (mut nodes, mut pending) = (BTreeMap::new(), results.clone());
    while let Some(source) = pending.pop() {
        if let Source::Output(node, _) = past_identities(&source)
            && nodes.insert(node.order, node.clone()).is_none()
        {
            pending.extend_from_slice(sources(node));
        }
    }
    let orders = Vec::from_iter(nodes.keys().copied());
    let operand = |source: &Source| match past_identities(source) {
        Source::Leaf(leaf) => Operand::Leaf(Variable(Kind::Leaf(leaf.clone()))),
        Source::Constant(array) => Operand::Constant(array.clone()),
        Source::Output(node, output) => Operand::Output(orders.partition_point(|&order| order < node.order), *output),
    };
    let call = |node: &Arc<Node>| {
        let unknown =
            || error!("`{}` is not a function of the catalogue, so no file can hold it", node.function.name());
        let Marker { name, arguments, present, outputs } =
            describe(node).ok_or_else(|| unknown().during(node.origin, node.input_specs()))?;
        let mut given = sources(node).iter().map(operand);
        let inputs = present.iter().map(|&present| present.then(|| given.next()).flatten()).collect();
        Ok(Traced { name, arguments, inputs, outputs: outputs.into_vec(), origin: node.origin })
    };
    Ok(Trace {
        calls: nodes.values().map(call).collect::<Result<_>>()?,
        outputs: results.iter().map(operand).collect(),
    })
}

/// Whether a function of the catalogue should go through [`record`].
#[inline]
pub fn is_tracing() -> bool {
    TRACING.get() && !auto_forward()
}

/// Makes one node that stands for all that `body` builds from `inputs`.
#[track_caller]
pub fn record(
    name: &'static str,
    arguments: Map<String, Value>,
    inputs: Vec<Option<Variable>>,
    body: &dyn Fn() -> Result<Vec<Variable>>,
) -> Result<List<Variable>> {
    let specs: Vec<_> = inputs.iter().flatten().map(|input| input.spec().clone()).collect();
    let results = composite(name, &specs, || with_tracing(false, body))?;
    let outputs = results.iter().map(|result| result.spec().clone()).collect();
    let marker = Marker { name, arguments, present: inputs.iter().map(Option::is_some).collect(), outputs };
    try_apply(marker, inputs.into_iter().flatten())
}

/// A float as the registry reads it: a number, or a string where JSON has none.
pub fn float(value: f64) -> Value {
    if value.is_finite() { value.into() } else { value.to_string().to_lowercase().into() }
}

fn with_tracing<T>(on: bool, body: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            TRACING.set(self.0);
        }
    }
    let _restore = Restore(TRACING.replace(on));
    body()
}

#[derive(Clone)]
struct Marker {
    name: &'static str,
    arguments: Map<String, Value>,
    present: Vec<bool>,
    outputs: List<Spec>,
}

impl Function for Marker {
    fn name(&self) -> &'static str {
        self.name
    }

    fn outputs(&self, _: &[&Spec]) -> Result<List<Spec>> {
        Ok(self.outputs.clone())
    }

    fn forward(&self, _: List<Array>) -> Result<List<Array>> {
        Err(error!("a model has no values while it is exported"))
    }
}

fn cast<T: Any>(node: &Node) -> Option<&T> {
    (&*node.function as &dyn Any).downcast_ref()
}

/// What a node reads. The key of a random draw is no part of a file.
fn sources(node: &Node) -> &[Source] {
    node.recipe.as_ref().filter(|_| cast::<Draw>(node).is_none()).map_or(&[], |recipe| &recipe.sources)
}

fn past_identities(mut source: &Source) -> &Source {
    while let Source::Output(node, _) = source
        && cast::<Identity>(node).is_some()
    {
        source = &sources(node)[0];
    }
    source
}

fn describe(node: &Node) -> Option<Marker> {
    if let Some(marker) = cast::<Marker>(node) {
        return Some(marker.clone());
    }
    let (name, Value::Object(arguments)) = operator(node).or_else(|| layout(node)).or_else(|| draw(node))? else {
        return None;
    };
    Some(Marker { name, arguments, present: vec![true; sources(node).len()], outputs: node.output_specs().into() })
}

fn operator(node: &Node) -> Option<(&'static str, Value)> {
    use crate::elementwise::Value as Of;
    let binary = cast::<Of<basic::Add2, 2>>(node).is_some()
        || cast::<Of<basic::Sub2, 2>>(node).is_some()
        || cast::<Of<basic::Mul2, 2>>(node).is_some()
        || cast::<Of<basic::Div2, 2>>(node).is_some();
    if binary {
        return Some((node.function.name(), json!({})));
    }
    let (name, value) = (cast::<Of<basic::AddScalar, 1>>(node).map(|of| ("add_scalar", of.0.0)))
        .or_else(|| cast::<Of<basic::MulScalar, 1>>(node).map(|of| ("mul_scalar", of.0.0)))
        .or_else(|| cast::<Of<basic::DivScalar, 1>>(node).map(|of| ("div_scalar", of.0.0)))
        .or_else(|| cast::<Of<basic::RSubScalar, 1>>(node).map(|of| ("r_sub_scalar", of.0.0)))
        .or_else(|| cast::<Of<basic::RDivScalar, 1>>(node).map(|of| ("r_div_scalar", of.0.0)))?;
    match name {
        // The catalogue only multiplies, and a reciprocal is no integer.
        "div_scalar" => {
            node.input_spec(0).dtype.is_float().then(|| ("mul_scalar", json!({ "val": float(1.0 / value) })))
        }
        _ => Some((name, json!({ "val": float(value) }))),
    }
}

fn layout(node: &Node) -> Option<(&'static str, Value)> {
    Some(match cast::<Linear>(node)? {
        Linear::Reshape(shape) => ("reshape", json!({ "shape": shape[..] })),
        Linear::Transpose(axes) => ("transpose", json!({ "axes": axes[..] })),
        Linear::Broadcast(shape) => ("broadcast", json!({ "shape": shape[..] })),
        Linear::Cast(dtype) => ("cast", json!({ "dtype": dtype.name() })),
        Linear::Slice(cuts) => {
            let stops = cuts.iter().zip(&node.input_spec(0).shape).map(|(cut, &size)| stop(cut, size));
            let (start, step): (Vec<_>, Vec<_>) = cuts.iter().map(|cut| (cut.start, cut.step)).unzip();
            ("slice", json!({ "start": start, "stop": Vec::from_iter(stops), "step": step }))
        }
        Linear::Sum(..) | Linear::Embed(..) => return None,
    })
}

/// Where a cut stops. One that runs to an end of its axis does so whatever the size, such as that of the batch.
fn stop(cut: &Cut, size: usize) -> isize {
    match cut.start as isize + cut.len as isize * cut.step {
        stop if stop < 0 => i32::MIN as isize,
        stop if stop >= size as isize => stop.max(i32::MAX as isize),
        stop => stop,
    }
}

fn draw(node: &Node) -> Option<(&'static str, Value)> {
    let Draw { distribution, shape, .. } = cast(node)?;
    Some((if *distribution == Distribution::Uniform { "rand" } else { "randn" }, json!({ "shape": shape[..] })))
}
