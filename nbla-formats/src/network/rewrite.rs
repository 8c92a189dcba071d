//! One call of a network, and its rewriting in terms of functions that other runtimes have.

use nbla_core::{Array, DType, OrRaise, Result, Variable, basic, resolve_axis};
use nbla_functions::registry::Entry;
use nbla_functions::{Methods, f};
use nbla_parametric::Parameters;
use serde_json::{Map, Value};

use super::{Arguments, Node, record};
use crate::Model;

/// A node with the variables that it reads.
#[derive(Clone)]
pub(crate) struct Call {
    pub entry: &'static Entry,
    pub arguments: Map<String, Value>,
    pub inputs: Vec<Option<Variable>>,
    outputs: usize,
    /// Dropout in evaluation.
    skipped: bool,
}

impl Call {
    /// The call that `node` makes at a batch size, in the mode of the view `p`.
    pub(super) fn new(node: &Node, mut inputs: Vec<Option<Variable>>, batch: usize, p: &Parameters) -> Self {
        let (entry, mut arguments) = (node.entry, node.arguments.clone());
        if let Some([first, rest @ ..]) =
            arguments.get_mut("shape").and_then(Value::as_array_mut).map(|all| &mut all[..])
            && *first == -1
            && (entry.name != "reshape" || rest.iter().any(|size| *size == -1))
        {
            *first = batch.into();
        }
        let modes = ["batch_stat", "training", "update_running_mean"];
        let has_modes = entry.name == "dropout" || modes.iter().any(|mode| arguments.flag(mode));
        let evaluates = has_modes && !p.is_training();
        if evaluates {
            arguments
                .iter_mut()
                .filter(|(name, _)| modes.contains(&name.as_str()))
                .for_each(|(_, on)| *on = false.into());
        } else if !p.updates_statistics() && arguments.flag("batch_stat") {
            let ports = entry.inputs.iter().zip(&mut inputs);
            ports.filter(|(port, _)| matches!(port.name, "mean" | "variance")).for_each(|(_, input)| *input = None);
        }
        let skipped = entry.name == "dropout" && evaluates && node.outputs.len() == 1;
        Self { entry, arguments, inputs, outputs: node.outputs.len(), skipped }
    }

    pub fn run(self) -> Result<Vec<Variable>> {
        match self.input(0) {
            Some(x) if self.skipped => Ok(vec![x.clone()]),
            _ => self.entry.call(&self.inputs, &self.arguments, Some(self.outputs)),
        }
    }

    pub fn input(&self, index: usize) -> Option<&Variable> {
        self.inputs.get(index)?.as_ref()
    }

    /// `h` times the input `gamma` plus the input `beta`, as far as they are present.
    pub fn rescaled(&self, h: Variable, beta: usize, gamma: usize) -> Variable {
        let h = self.input(gamma).into_iter().fold(h, |h, gamma| h * gamma);
        self.input(beta).into_iter().fold(h, |h, beta| h + beta)
    }

    /// Makes explicit what other runtimes do not work out: defaults that depend on the inputs, and negative axes.
    fn complete(mut self) -> Self {
        let (name, rank) = (self.entry.name, self.input(0).map_or(0, Variable::rank));
        let kernel = self.arguments.get("kernel").and_then(Value::as_array).cloned();
        let channels = self.arguments.integer("base_axis").and_then(|axis| resolve_axis(axis, rank).ok());
        let spatial = kernel.as_ref().map(Vec::len).or(channels.map(|axis| rank - axis - 1)).unwrap_or(0);
        let resolve = |axis: &mut Value| {
            if let Some(negative) = axis.as_i64().filter(|&axis| axis < 0 && name != "broadcast_to") {
                *axis = (negative + rank as i64 + i64::from(matches!(name, "stack" | "unsqueeze"))).into();
            }
        };
        for (argument, value) in &mut self.arguments {
            let empty = value.as_array().is_some_and(Vec::is_empty);
            match (argument.as_str(), value) {
                ("axes", value @ Value::Null) => *value = (0..rank).collect(),
                ("seed", value @ Value::Null) => *value = (-1).into(),
                ("axes" | "batch_axis", Value::Array(axes)) => axes.iter_mut().for_each(resolve),
                ("axis" | "base_axis" | "channel_axis" | "first" | "second", axis) => resolve(axis),
                ("stride", value) if empty => *value = kernel.clone().unwrap_or(vec![1.into(); spatial]).into(),
                ("dilation", value) if empty => *value = vec![1; spatial].into(),
                ("pad" | "output_padding", value) if empty => *value = vec![0; spatial].into(),
                ("start" | "stop", Value::Array(bounds)) => bounds.resize(rank, i32::MAX.into()),
                ("step", Value::Array(steps)) => steps.resize(rank, 1.into()),
                _ => {}
            }
        }
        self
    }
}

/// What stands for a call with one output, given that output. `None` keeps the call.
pub(crate) type Rule = fn(&Call, &Variable) -> Option<Variable>;

/// The model for inference, with explicit arguments and without the functions that only nbla has, and then with
/// `rule` applied.
pub(crate) fn standardized(model: &Model, rule: Rule) -> Result<Model> {
    // The last pass completes the arguments of the calls that the rule made.
    let ruled = |model: Model, rule: Rule| rewritten(&model, &|call, outputs| Ok(by_rule(call, outputs, rule)));
    <[Rule; 3]>::into_iter([standard, rule, |_, _| None]).try_fold(rewritten(model, &in_full_width)?, ruled)
}

/// What stands for a call, given its outputs.
type Rewriting<'a> = &'a dyn Fn(&Call, Vec<Variable>) -> Result<Vec<Variable>>;

/// The call in `f32`, between casts, if it has half-width inputs. That is how nbla computes it, where another runtime
/// may lack the operator or overflow within it.
fn in_full_width(call: &Call, outputs: Vec<Variable>) -> Result<Vec<Variable>> {
    let is_half = |dtype: DType| dtype.is_float() && dtype != dtype.working();
    widened(call, outputs, |dtype| if is_half(dtype) { DType::F32 } else { dtype })
}

/// The call with each input cast to the `wider` dtype, and its outputs cast back.
pub(crate) fn widened(call: &Call, outputs: Vec<Variable>, wider: impl Fn(DType) -> DType) -> Result<Vec<Variable>> {
    let changes = |x: &Variable| wider(x.dtype()) != x.dtype();
    if call.entry.name == "cast" || !call.inputs.iter().flatten().any(changes) {
        return Ok(outputs);
    }
    let mut call = call.clone();
    call.inputs.iter_mut().flatten().for_each(|x| *x = basic::cast(x.clone(), wider(x.dtype())));
    Ok(call.run()?.into_iter().zip(outputs).map(|(wide, y)| basic::cast(wide, y.dtype())).collect())
}

fn by_rule(call: &Call, outputs: Vec<Variable>, rule: Rule) -> Vec<Variable> {
    let outputs = attention(call).unwrap_or(outputs);
    if let [y] = &outputs[..]
        && let Some(y) = rule(call, y)
    {
        return vec![y];
    }
    outputs
}

pub(crate) fn rewritten(Model { network, parameters }: &Model, rewrite: Rewriting) -> Result<Model> {
    let p = parameters.eval();
    let run = |call: Call| {
        let call = call.complete();
        rewrite(&call, call.clone().run()?)
    };
    let replay = |inputs| network.replay(inputs, &p, &mut { run }).or_raise();
    let mut model = record(&network.inputs, &network.output_names(), &p, &replay)?;
    model.network.name.clone_from(&network.name);
    Ok(model)
}

fn standard(call: &Call, y: &Variable) -> Option<Variable> {
    let (x, arguments) = (call.input(0)?, &call.arguments);
    let rank = x.rank() as isize;
    let mean = |x: &Variable, axes: &[isize]| x.apply(f::Mean::new().axes(axes).keep_dims(true));
    let near = || x.maximum_scalar(-0.5).minimum_scalar(0.5);
    Some(match call.entry.name {
        "flatten" | "squeeze" | "unsqueeze" => x.reshape(y.shape()),
        "swap_axes" => {
            let mut axes = Vec::from_iter(0..rank);
            axes.swap(arguments.integer("first")? as usize, arguments.integer("second")? as usize);
            x.permute(axes)
        }
        "narrow" => {
            let (axis, start) = (arguments.integer("axis")? as usize, arguments.integer("start")?);
            let [mut starts, mut stops] = [0, i32::MAX as isize].map(|bound| vec![bound; x.rank()]);
            (starts[axis], stops[axis]) = (start, start + arguments.integer("length")?);
            x.apply(f::Slice::new().start(starts).stop(stops))
        }
        "square" => x * x,
        // Near zero, the first term has all the digits and the second is zero. Beyond, the second adds the rest.
        "log1p" => (&near() / (near() + 2.0)).atanh() * 2.0 + ((x + 1.0).log() - (near() + 1.0).log()),
        "expm1" => (near() * 0.5).sinh() * (near() * 0.5).exp() * 2.0 + (x.exp() - near().exp()),
        "sqrt" => x.pow_scalar(0.5),
        "clamp" => x.maximum_scalar(arguments.float("min")?).minimum_scalar(arguments.float("max")?),
        "gelu_exact" => x * ((x * std::f64::consts::FRAC_1_SQRT_2).erf() + 1.0) * 0.5,
        name @ ("argmax" | "argmin") => {
            let options = serde_json::json!({
                "axes": [arguments.integer("axis")?], "keep_dims": arguments.flag("keep_dims"), "only_index": true,
            });
            let inputs = [Some(x.clone())];
            nbla_functions::registry::call(&name[3..], &inputs, options.as_object()?, Some(1)).or_raise().pop()?
        }
        "var" => {
            let (axes, count) = (arguments.integers("axes")?, (x.size() / y.size().max(1)) as f64);
            let centred = x - mean(x, &axes);
            let biased = (&centred * &centred).apply(f::Mean::new().axes(axes).keep_dims(arguments.flag("keep_dims")));
            biased * (count / (count - arguments.float("correction")?))
        }
        name @ ("layer_normalization" | "rms_normalization") => {
            let batch = arguments.integers("batch_axis")?;
            let others = (0..rank).filter(|axis| !batch.contains(axis));
            let axes = if batch.is_empty() { vec![rank - 1] } else { others.collect() };
            let (centred, beta, gamma) = match name {
                "layer_normalization" => (x - mean(x, &axes), 1, 2),
                _ => (x.clone(), usize::MAX, 1),
            };
            let h = &centred / (mean(&(&centred * &centred), &axes) + arguments.float("eps")?).pow_scalar(0.5);
            call.rescaled(h, beta, gamma)
        }
        _ => return None,
    })
}

/// The result and the weights of attention.
fn attention(call: &Call) -> Option<Vec<Variable>> {
    let (query, arguments) = (call.input(0)?, &call.arguments);
    (call.entry.name == "scaled_dot_product_attention" && arguments.float("dropout")? == 0.0).then_some(())?;
    let scale = arguments.float("scale").unwrap_or((*query.shape().last()? as f64).sqrt().recip());
    let scores = f::BatchMatmul::new().transpose_b(true).call(query * scale, call.input(1)?);
    let &[rows, columns] = scores.shape().last_chunk()?;
    let hidden = |at| if at % columns > at / columns + (columns - rows) { f32::NEG_INFINITY } else { 0.0 };
    let causal = arguments.flag("causal").then(|| Array::from_fn([rows, columns], hidden).cast(query.dtype()));
    // The logarithm of a mask is what to add: zero, or minus infinity.
    let given = call
        .input(3)
        .map(|mask| if arguments.flag("additive") { mask.cast(query.dtype()) } else { mask.cast(query.dtype()).log() });
    let masks = given.into_iter().chain(causal.map(Variable::from));
    let scores = masks.fold(scores, |scores, mask| scores + mask);
    let weights = if call.input(3).is_none() {
        scores.softmax(-1)
    } else {
        // A query that may see nothing has weights of zero.
        let sees = scores.greater_scalar(f32::MIN.into()).apply(f::Max::new().axes([-1]).keep_dims(true));
        f::if_else(&sees, scores, &sees).softmax(-1) * sees
    };
    Some([f::batch_matmul(&weights, call.input(2)?), weights][..call.outputs].to_vec())
}
