//! Runs static graphs.

use std::panic::Location;
use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Mode;
use super::apply::store_state;
use super::node::{Deferred, Leaf, Node, Recipe, Saved, Source, Values, lock};
use crate::variable::{Kind, unset};
use crate::{Array, List, OrRaise, Result, Saves, Variable, catch, ensure, error};

/// Computes several results of a static graph in one pass, in which shared nodes run once.
#[track_caller]
pub fn forward_all<'a>(outputs: impl IntoIterator<Item = &'a Variable>) {
    try_forward_all(outputs).or_raise();
}

/// Like [`forward_all`], with the error as a value.
#[track_caller]
pub fn try_forward_all<'a>(outputs: impl IntoIterator<Item = &'a Variable>) -> Result<()> {
    let root = |output: &Variable| match &output.0 {
        Kind::Deferred(handle) => Ok(handle.node.clone()),
        Kind::Leaf(_) => Err(error!("`forward` has nothing to run for a leaf")),
        Kind::Computed(..) => Err(error!(
            "this result was computed when it was built and cannot run again; build it with auto-forward off"
        )),
    };
    let run = || {
        ensure!(
            !Mode::current().in_static_step,
            "a static `Step` runs its graph itself; return the value from the step"
        );
        Plan::new(outputs.into_iter().map(root).collect::<Result<_>>()?).run(true)
    };
    let caller = Location::caller();
    run().map_err(|error| error.at(caller))
}

enum Operand {
    Leaf(Arc<Leaf>),
    Constant(Array),
    /// A slot that a later instruction reads too.
    Shared(usize),
    /// A slot's last use, which frees its value or lets the function overwrite it.
    Last(usize),
}

struct Instruction {
    node: Arc<Node>,
    inputs: Vec<Operand>,
    /// The slot of each output that is read.
    outputs: Vec<Option<usize>>,
    stored: Vec<(Arc<Leaf>, usize)>,
    /// The handles to its outputs that were held when the plan was made.
    handles: Vec<Weak<Deferred>>,
}

/// Static nodes in the order built, with the lifetime of each value worked out.
pub(super) struct Plan {
    instructions: Vec<Instruction>,
    slots: usize,
}

fn recipe(node: &Node) -> &Recipe {
    node.recipe.as_ref().expect("a plan has only static nodes")
}

impl Plan {
    /// A plan for `roots` and all their ancestors.
    pub(super) fn new(mut roots: Vec<Arc<Node>>) -> Self {
        let (mut nodes, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(node) = roots.pop() {
            if seen.insert(node.order) {
                let parent =
                    |source: &Source| if let Source::Output(node, _) = source { Some(node.clone()) } else { None };
                roots.extend(recipe(&node).sources.iter().filter_map(parent));
                nodes.push(node);
            }
        }
        // Going backwards, the first use that is met is the last that runs.
        nodes.sort_unstable_by_key(|node| std::cmp::Reverse(node.order));
        let mut slots = FxHashMap::default();
        let instruction = |node: Arc<Node>| {
            let outputs =
                (0..node.output_specs().len()).map(|output| slots.get(&(node.order, output)).copied()).collect();
            let operand = |source: &Source| match source {
                Source::Leaf(leaf) => Operand::Leaf(leaf.clone()),
                Source::Constant(array) => Operand::Constant(array.clone()),
                Source::Output(parent, output) => {
                    let fresh = slots.len();
                    let slot = *slots.entry((parent.order, *output)).or_insert(fresh);
                    if slot == fresh { Operand::Last(slot) } else { Operand::Shared(slot) }
                }
            };
            let mut inputs: Vec<_> = recipe(&node).sources.iter().rev().map(operand).collect();
            inputs.reverse();
            let state = node.function.state().iter().filter(|_| recipe(&node).stores_state);
            let leaf = |input: usize| {
                if let Some(Operand::Leaf(leaf)) = inputs.get(input) { Some(leaf.clone()) } else { None }
            };
            let stored = state.filter_map(|&(input, output)| Some((leaf(input)?, output))).collect();
            let handles =
                lock(&recipe(&node).handles).iter().filter(|handle| handle.strong_count() > 0).cloned().collect();
            Instruction { node, inputs, outputs, stored, handles }
        };
        let mut instructions: Vec<_> = nodes.into_iter().map(instruction).collect();
        instructions.reverse();
        Self { instructions, slots: slots.len() }
    }

    /// Runs each node once. With `for_backward`, nodes save what their derivatives read. Without, maps are fused.
    pub(super) fn run(&self, for_backward: bool) -> Result<()> {
        let mode = Mode::current();
        let mode = Mode { fusing: !for_backward && !mode.hooked, ..mode };
        if for_backward {
            // If this pass fails, no backward pass may mix its values with those of the one before.
            for Instruction { node, .. } in &self.instructions {
                let mut state = lock(&node.state);
                (state.values, state.saved) = (Values::Uncomputed, Saved::new());
            }
        }
        let mut slots: Vec<Option<Array>> = vec![None; self.slots];
        for Instruction { node, inputs, outputs, stored, handles } in &self.instructions {
            let read = |operand: &Operand| match operand {
                Operand::Leaf(leaf) => lock(&leaf.value).clone(),
                Operand::Constant(array) => Some(array.clone()),
                Operand::Shared(slot) => slots[*slot].clone(),
                Operand::Last(slot) => slots[*slot].take(),
            };
            let mut arrays = List::new();
            for array in inputs.iter().map(read) {
                arrays.push(array.ok_or_else(|| unset().during(node.origin, node.input_specs()))?);
            }
            let (saves, mut saved) = (if for_backward { recipe(node).saves } else { Saves::NOTHING }, Saved::new());
            let mut results = node.compute(arrays, saves, &mut saved, mode)?;
            store_state(stored, &results);
            if for_backward {
                let mut state = lock(&node.state);
                (state.values, state.saved) = (Values::Saved, saved);
            }
            for handle in handles.iter().filter_map(Weak::upgrade) {
                let value = catch(|| results[handle.output].clone().settled())?;
                *lock(&handle.value) = Some(value);
            }
            for slot in outputs.iter().rev() {
                if let (result, Some(slot)) = (results.pop(), slot) {
                    slots[*slot] = result;
                }
            }
        }
        Ok(())
    }
}
