//! Activation checkpointing: part of a graph becomes one function, which runs again for its derivative.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::capture::capture_nodes;
use super::{Call, Draws, Mark, Mode, Origin, try_apply};
use crate::basic::Identity;
use crate::program::Program;
use crate::variable::Kind;
use crate::{
    Array, Function, List, OrRaise, Precision, Result, Saves, Set, Spec, Variable, ensure, error, lock, random,
};

/// The result of `body`, whose intermediate values are not kept for backward but computed again there.
///
/// Around each block of a deep network, this trades one more forward pass for most of the memory. Gradients are the
/// same: random functions repeat their draws, and running statistics move once.
///
/// `body` is called once, with auto-forward off, so it cannot read values. It may use any variable from outside, and
/// must let none that it makes escape, other than its result.
///
/// ```
/// use nbla_core::{Variable, recompute};
///
/// let x = Variable::new(2.0).with_grad();
/// recompute(|| &x * &x * &x).backward();
/// assert_eq!(x.grad().unwrap().item(), 12.0);
/// ```
#[track_caller]
pub fn recompute(body: impl FnOnce() -> Variable) -> Variable {
    let [output] = recompute_all(|| [body()]);
    output
}

/// Like [`recompute`], for several results.
#[track_caller]
pub fn recompute_all<const N: usize>(body: impl FnOnce() -> [Variable; N]) -> [Variable; N] {
    let mode = Mode::current();
    if mode.no_grad {
        return body();
    }
    let start = Mark::now();
    let draws = if mode.is_eager() { Draws::Now } else { mode.draws.max(Draws::WhenRunUnlessSeeded) };
    let results = Mode { auto_forward: Some(false), recording: false, draws, ..mode }
        .scope(|| body().map(|result| crate::apply(Identity, [result])));
    let (function, inputs) = Recomputed::of(results.into(), start).or_raise();
    let mut outputs = try_apply(function, inputs).or_raise().into_iter();
    std::array::from_fn(|_| outputs.next().expect("each result is an output"))
}

/// A function of the program, with all its outputs visible and no state of its own.
#[derive(Clone)]
struct Part {
    function: Arc<dyn Function>,
    origin: Origin,
    precision: Precision,
    /// The inputs that its gradient flows to.
    linked: Set,
    /// Each value that is state, with the output that is its new value.
    stored: List<(usize, usize)>,
}

/// A program as one function. Its inputs are the program's, and then once more each that is state, since the derivative
/// must read the first as it was before the call. The hidden outputs are the new values of state.
struct Recomputed {
    program: Program<Part>,
    outputs: List<Spec>,
    /// The program's inputs that are state.
    state_inputs: Vec<usize>,
    state: Vec<(usize, usize)>,
}

impl Recomputed {
    /// Takes over the nodes made since `start` that `results` depend on, and gives the inputs to call it with.
    fn of(results: Vec<Variable>, Mark(start): Mark) -> Result<(Self, Vec<Variable>)> {
        // A function of no inputs, such as the key of a random one, runs once and outside.
        let (program, mut inputs) = capture_nodes(Vec::new(), &results, |node| node.order > start && node.inputs > 0);
        let (mut outputs, mut state_inputs) =
            (List::from_iter(results.into_iter().map(|y| y.spec().clone())), Vec::new());
        let is_uncomputed = |input: &&Variable| matches!(&input.0, Kind::Deferred(handle) if handle.node.order > start);
        inputs
            .iter()
            .filter(is_uncomputed)
            .filter(|_| Mode::current().is_eager())
            .try_for_each(Variable::try_forward)?;
        // Going backwards, each node has lost its readers.
        let program = program.try_map(|call, read| {
            let mut node = call.into_node();
            let (origin, precision) = (node.origin, node.precision);
            let escapes = || {
                error!(
                    "the result of `{}` at {} escapes from `recompute`; return it instead",
                    origin.name, origin.location
                )
            };
            let node = Arc::get_mut(&mut node).ok_or_else(escapes)?;
            let linked =
                Set::of(lock(&node.state).links.iter().enumerate().filter_map(|(at, link)| link.as_ref().map(|_| at)));
            let state = node.function.state().iter().map(|&(input, output)| (read[input], output));
            let is_stored = |&(input, _): &(usize, usize)| {
                node.recipe().stores_state && inputs.get(input).is_some_and(Variable::is_leaf)
            };
            let stored = List::from_iter(state.filter(is_stored));
            state_inputs.extend(stored.iter().map(|&(input, _)| input));
            let function = std::mem::replace(&mut node.function, Box::new(Identity)).into();
            Ok(Part { function, origin, precision, linked, stored })
        })?;
        state_inputs.sort_unstable();
        state_inputs.dedup();
        let state = (0..state_inputs.len()).map(|index| (inputs.len() + index, outputs.len() + index)).collect();
        for &input in &state_inputs {
            outputs.push(inputs[input].spec().clone());
            inputs.push(inputs[input].clone());
        }
        Ok((Self { program, outputs, state_inputs, state }, inputs))
    }

    /// Calls every part, and gives all the outputs.
    fn run(&self, inputs: impl IntoIterator<Item = Variable>) -> Result<List<Variable>> {
        let mut states = FxHashMap::<usize, Variable>::default();
        let mut outputs = self.program.run(inputs, |call, inputs| {
            let part = &call.op;
            let read = |(place, input): (usize, Variable)| {
                let linked = part.linked.contains(place);
                let input = states.get(&call.inputs[place]).filter(|_| !linked).cloned().unwrap_or(input);
                if input.need_grad() && !linked { input.detach() } else { input }
            };
            let mode = Mode { origin: Some(part.origin), precision: part.precision, ..Mode::current() };
            let results = mode.scope(|| try_apply(part.clone(), inputs.into_iter().enumerate().map(read)))?;
            states.extend(part.stored.iter().map(|&(input, output)| (input, results[output].clone())));
            Ok(results)
        })?;
        outputs.extend(self.state_inputs.iter().map(|input| states[input].clone()));
        Ok(outputs)
    }
}

impl Function for Recomputed {
    fn name(&self) -> &'static str {
        "recompute"
    }

    fn outputs(&self, _: &[&Spec]) -> Result<List<Spec>> {
        Ok(self.outputs.clone())
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let (outputs, draws) =
            random::with_seed(0, || (self.run(inputs.into_iter().map(Variable::from)), random::state().counter));
        ensure!(
            draws == 0,
            "a function drew from the random state, which cannot be repeated; give it noise as an input"
        );
        Ok(outputs?.iter().map(Variable::value).collect())
    }

    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        Some(self.run(inputs.iter().cloned()).or_raise())
    }

    fn saves(&self, _: Set) -> Saves {
        Saves { inputs: Set::ALL, outputs: Set::NONE }
    }

    fn hidden_outputs(&self) -> usize {
        self.state.len()
    }

    fn state(&self) -> &[(usize, usize)] {
        &self.state
    }
}

impl Function for Part {
    fn name(&self) -> &'static str {
        self.function.name()
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        self.function.outputs(inputs)
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        self.function.forward(inputs)
    }

    fn backward(&self, mut gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        gradients.truncate(gradients.len() - self.function.hidden_outputs());
        self.function.backward(gradients, call)
    }

    fn saves(&self, needed: Set) -> Saves {
        self.function.saves(needed)
    }

    fn differentiable(&self, input: usize) -> bool {
        self.function.differentiable(input)
    }
}
