//! Activation checkpointing: part of a graph becomes one function, which runs again for its derivative.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::node::{Link, Node, Source, lock};
use super::{Call, Draws, Mode, Origin, Precision, differentiate, try_apply};
use crate::basic::Identity;
use crate::variable::Kind;
use crate::{Array, Function, List, OrRaise, Result, Saves, Set, Spec, Variable, ensure, error, random};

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
    let start = Node::next_order();
    let draws = if mode.is_eager() { Draws::Now } else { mode.draws.max(Draws::WhenRunUnlessSeeded) };
    let results = Mode { auto_forward: Some(false), recording: false, draws, ..mode }
        .scope(|| body().map(|result| crate::apply(Identity, [result])));
    let (segment, inputs) = Segment::cut(results.into(), start).or_raise();
    let mut outputs = try_apply(segment, inputs).or_raise().into_iter();
    std::array::from_fn(|_| outputs.next().expect("each result is an output"))
}

/// A function of the segment, with all its outputs visible and no state of its own.
#[derive(Clone)]
struct Part {
    function: Arc<dyn Function>,
    origin: Origin,
    precision: Precision,
}

struct Operand {
    slot: usize,
    linked: bool,
    last_use: bool,
}

struct Instruction {
    part: Part,
    inputs: Vec<Operand>,
    /// The slot of each output that is read.
    outputs: Vec<Option<usize>>,
    /// A slot that holds state, and the output that is its new value.
    state: Vec<(usize, usize)>,
}

/// The hidden outputs are the new values of state.
#[derive(Default)]
struct Segment {
    instructions: Vec<Instruction>,
    slots: usize,
    input_slots: Vec<usize>,
    output_slots: Vec<usize>,
    state_slots: Vec<usize>,
    output_specs: List<Spec>,
    state: Vec<(usize, usize)>,
}

impl Segment {
    /// Takes over the nodes, made since `start`, that `results` depend on. What they read from outside is the inputs.
    fn cut(results: Vec<Variable>, start: u64) -> Result<(Self, Vec<Variable>)> {
        let (mut segment, mut inputs) = (Self::default(), Vec::new());
        // A slot is found by the address of a leaf, or by that of a node and one more than the number of its output.
        let mut slots = FxHashMap::<(usize, usize), usize>::default();
        let mut roots = Vec::new();
        for result in results {
            let Kind::Deferred(handle) = &result.0 else { unreachable!("auto-forward is off") };
            segment.output_specs.push(result.spec().clone());
            segment.output_slots.push(segment.slots);
            slots.insert((Arc::as_ptr(&handle.node).addr(), 1), segment.slots);
            segment.slots += 1;
            roots.push(handle.node.clone());
        }
        let mut draws = Vec::new();
        // Going backwards, each node has lost its readers, and the first use of a slot that is met is the last.
        for mut node in ancestors(roots, start) {
            let address = Arc::as_ptr(&node).addr();
            let outputs: Vec<_> =
                (1..=node.output_specs().len()).map(|key| slots.get(&(address, key)).copied()).collect();
            let (origin, precision) = (node.origin, node.precision);
            let node = Arc::get_mut(&mut node).ok_or_else(|| {
                error!(
                    "the result of `{}` at {} escapes from `recompute`; return it instead",
                    origin.name, origin.location
                )
            })?;
            let part =
                Part { function: std::mem::replace(&mut node.function, Box::new(Identity)).into(), origin, precision };
            let recipe = node.recipe.take().expect("auto-forward is off");
            if recipe.sources.is_empty() {
                draws.push((part, outputs));
                continue;
            }
            let links = std::mem::take(&mut lock(&node.state).links);
            let (mut operands, mut state) = (Vec::new(), Vec::new());
            for (index, (source, link)) in recipe.sources.into_iter().zip(links).enumerate().rev() {
                let (linked, is_leaf) = (link.is_some(), matches!(source, Source::Leaf(_)));
                let (key, outside) = locate(source, link, start);
                let slot = key.map_or(segment.slots, |key| *slots.entry(key).or_insert(segment.slots));
                let last_use = slot == segment.slots;
                if last_use {
                    segment.slots += 1;
                    segment.input_slots.extend(outside.is_some().then_some(slot));
                    inputs.extend(outside);
                }
                operands.insert(0, Operand { slot, linked, last_use });
                let stored =
                    part.function.state().iter().filter(|pair| pair.0 == index && is_leaf && recipe.stores_state);
                state.extend(stored.map(|&(_, output)| (slot, output)));
            }
            segment.instructions.push(Instruction { part, inputs: operands, outputs, state });
        }
        segment.instructions.reverse();
        // A function of no inputs, such as the key of a random one, runs once and outside.
        for (part, outputs) in draws.into_iter().rev() {
            for (value, slot) in part.call(List::new())?.into_iter().zip(outputs) {
                inputs.extend(slot.map(|_| value));
                segment.input_slots.extend(slot);
            }
        }
        // State comes last, and once more: the derivative must read the first as it was before the call.
        for (input, slot) in segment.input_slots.iter().enumerate() {
            if segment.instructions.iter().flat_map(|instruction| &instruction.state).any(|pair| pair.0 == *slot) {
                segment.state_slots.push(*slot);
                segment.state.push((inputs.len(), segment.output_specs.len()));
                segment.output_specs.push(inputs[input].spec().clone());
                inputs.push(inputs[input].clone());
            }
        }
        Ok((segment, inputs))
    }

    /// Calls every part, and gives all the outputs.
    fn replay(&self, inputs: impl IntoIterator<Item = Variable>) -> Result<List<Variable>> {
        let (mut slots, mut states) = (vec![None; self.slots], FxHashMap::default());
        self.input_slots.iter().zip(inputs).for_each(|(&slot, input)| slots[slot] = Some(input));
        for Instruction { part, inputs, outputs, state } in &self.instructions {
            let read = |&Operand { slot, linked, last_use }: &Operand| {
                let value: Option<Variable> = if last_use { slots[slot].take() } else { slots[slot].clone() };
                let value = states.get(&slot).filter(|_| !linked).cloned().or(value).expect("parts run in order");
                if value.need_grad() && !linked { value.detach() } else { value }
            };
            let results = part.call(inputs.iter().map(read).collect())?;
            states.extend(state.iter().map(|&(slot, output)| (slot, results[output].clone())));
            for (result, slot) in results.into_iter().zip(outputs) {
                if let Some(slot) = slot {
                    slots[*slot] = Some(result);
                }
            }
        }
        let visible = self.output_slots.iter().filter_map(|&slot| slots[slot].take());
        Ok(visible.chain(self.state_slots.iter().map(|slot| states[slot].clone())).collect())
    }
}

/// The static nodes made since `start` that `roots` depend on, the last made first.
fn ancestors(mut roots: Vec<Arc<Node>>, start: u64) -> Vec<Arc<Node>> {
    let (mut nodes, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(node) = roots.pop() {
        if node.order > start && seen.insert(node.order) {
            for source in node.recipe.iter().flat_map(|recipe| &recipe.sources) {
                if let Source::Output(parent, _) = source {
                    roots.push(parent.clone());
                }
            }
            nodes.push(node);
        }
    }
    nodes.sort_unstable_by_key(|node| std::cmp::Reverse(node.order));
    nodes
}

/// The key of a source's slot, if others may share it, and its variable, if it comes from outside the segment.
fn locate(source: Source, link: Option<Link>, start: u64) -> (Option<(usize, usize)>, Option<Variable>) {
    match source {
        Source::Leaf(leaf) => (Some((Arc::as_ptr(&leaf).addr(), 0)), Some(Variable(Kind::Leaf(leaf)))),
        Source::Constant(array) => (None, Some(Variable::computed(array, link))),
        Source::Output(node, output) => {
            (Some((Arc::as_ptr(&node).addr(), output + 1)), (node.order < start).then(|| node.handle(output)))
        }
    }
}

impl Function for Segment {
    fn name(&self) -> &'static str {
        "recompute"
    }

    fn outputs(&self, _: &[&Spec]) -> Result<List<Spec>> {
        Ok(self.output_specs.clone())
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let (outputs, draws) =
            random::with_seed(0, || (self.replay(inputs.into_iter().map(Variable::from)), random::state().counter));
        ensure!(
            draws == 0,
            "a function drew from the random state, which cannot be repeated; give it noise as an input"
        );
        Ok(outputs?.iter().map(Variable::value).collect())
    }

    fn backward(&self, gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let inputs = (0..self.input_slots.len()).map(|index| call.input(index)).collect();
        differentiate(call, inputs, gradients, |inputs| self.replay(inputs.iter().cloned()).or_raise())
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

impl Part {
    fn call(&self, inputs: List<Variable>) -> Result<List<Variable>> {
        let mode = Mode { origin: Some(self.origin), precision: self.precision, ..Mode::current() };
        mode.scope(|| try_apply(self.clone(), inputs))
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
