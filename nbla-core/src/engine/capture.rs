//! Turns a static graph into a [`Program`]: of its nodes, or of the operations that made them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::node::{Node, Source};
use super::{Mode, Origin};
use crate::basic::Identity;
use crate::error::catch_in;
use crate::program::{Instruction, Program};
use crate::variable::Kind;
use crate::{Function, List, Op, Result, Spec, Variable, apply, lock};

/// One call of an [`Op`] in a static graph. The nodes that hold its results point to it.
pub struct Invocation {
    op: Box<dyn Op>,
    origin: Origin,
    /// Less than that of each node that it made.
    order: u64,
    pub(super) sources: Vec<Option<Source>>,
    outputs: List<Spec>,
}

impl Invocation {
    /// Begins the record of a call, which is about to be made with auto-forward off.
    #[track_caller]
    pub fn begin(op: Box<dyn Op>, inputs: Vec<Option<Variable>>) -> Self {
        let (origin, sources) = (Mode::current().origin_of(op.name()), inputs.into_iter().map(|x| x.map(Source::from)));
        Self { op, origin, order: Node::next_order(), sources: sources.collect(), outputs: List::new() }
    }

    /// Marks the call's results.
    pub fn finish(mut self, results: &mut [Variable]) {
        self.outputs = results.iter().map(|result| result.spec().clone()).collect();
        let this = Arc::new(self);
        let is_new = |result: &Variable| matches!(&result.0, Kind::Deferred(handle) if handle.node.order > this.order);
        for (index, result) in results.iter_mut().enumerate() {
            // A call with nothing to do gives back an input. With gradients on, a node for it would regroup their sums.
            if !is_new(result) && Mode::current().no_grad {
                *result = apply(Identity, [&*result]);
            }
            if let (Kind::Deferred(handle), true) = (&result.0, is_new(result)) {
                lock(&handle.node.recipe().results).push((handle.output, this.clone(), index));
            }
        }
    }
}

/// A moment in the building of graphs. What was made before it is an input of a program captured since.
#[derive(Clone, Copy)]
pub struct Mark(pub(super) u64);

impl Mark {
    /// Before everything.
    pub const START: Self = Self(0);

    /// Before everything that is made from now on.
    pub fn now() -> Self {
        Self(Node::next_order())
    }
}

/// A call of a captured program.
#[derive(Clone)]
pub struct Captured(Producer);

#[derive(Clone)]
enum Producer {
    Node(Arc<Node>),
    Op(Arc<Invocation>),
}

/// What a [`Captured`] call does.
pub enum Callee<'a> {
    /// A function of the catalogue.
    Op(&'a dyn Op),
    /// A node that none of those made: an operator, a part of a composition, or a function of the user's.
    Function(&'a dyn Function),
}

impl Captured {
    /// What it does.
    pub fn callee(&self) -> Callee<'_> {
        match &self.0 {
            Producer::Node(node) => Callee::Function(&*node.function),
            Producer::Op(call) => Callee::Op(&*call.op),
        }
    }

    /// The call in the user's program that it belongs to, and the shape and dtype of each of its outputs.
    pub fn description(&self) -> (Origin, &[Spec]) {
        match &self.0 {
            Producer::Node(node) => (node.origin, node.output_specs()),
            Producer::Op(call) => (call.origin, &call.outputs),
        }
    }

    /// Runs `body` as if it were this call, so that errors and new nodes point to the user's line.
    pub fn in_its_place<T>(&self, body: impl FnOnce() -> Result<T>) -> Result<T> {
        catch_in(Mode { origin: Some(self.description().0), ..Mode::current() }, body).flatten()
    }

    pub(super) fn into_node(self) -> Arc<Node> {
        if let Producer::Node(node) = self.0 { node } else { unreachable!("only nodes were captured") }
    }

    fn order(&self) -> u64 {
        match &self.0 {
            Producer::Node(node) => node.order,
            Producer::Op(call) => call.order,
        }
    }

    fn sources(&self) -> Vec<Option<&Source>> {
        match &self.0 {
            Producer::Node(node) => node.recipe().sources.iter().map(Some).collect(),
            Producer::Op(call) => call.sources.iter().map(Option::as_ref).collect(),
        }
    }
}

/// The outermost operations that began since `mark` and that `outputs` depend on, and the program's inputs.
///
/// Those begin with `first`, whether or not they are read.
pub fn capture(first: &[Variable], outputs: &[Variable], mark: Mark) -> (Program<Captured>, Vec<Variable>) {
    assemble(Vec::new(), first, outputs, &|node, output| {
        let results = lock(&node.recipe().results);
        match results.iter().rfind(|(own, call, _)| *own == output && call.order >= mark.0) {
            Some((_, call, index)) => Some((Captured(Producer::Op(call.clone())), *index)),
            None => (node.order >= mark.0).then(|| (Captured(Producer::Node(node.clone())), output)),
        }
    })
}

/// Like [`capture`], for the parts of the one operation that gave `outputs`.
pub fn capture_parts(outputs: &[Variable]) -> (Program<Captured>, Vec<Variable>) {
    let begun = |output: &Variable| match &output.0 {
        Kind::Deferred(handle) => lock(&handle.node.recipe().results).last().map(|(_, call, _)| call.order + 1),
        _ => None,
    };
    capture(&[], outputs, outputs.iter().find_map(begun).map_or_else(Mark::now, Mark))
}

/// The nodes `roots` and those that they or `outputs` depend on, as far as they are `inside`, and the program's inputs.
pub(super) fn capture_nodes(
    roots: Vec<Arc<Node>>,
    outputs: &[Variable],
    inside: impl Fn(&Node) -> bool,
) -> (Program<Captured>, Vec<Variable>) {
    let captured = |node| Captured(Producer::Node(node));
    assemble(roots.into_iter().map(captured).collect(), &[], outputs, &|node, output| {
        inside(node).then(|| (captured(node.clone()), output))
    })
}

/// The call that gives a node's output, with its own number for it, unless that is an input of the program.
type Finder<'a> = &'a dyn Fn(&Arc<Node>, usize) -> Option<(Captured, usize)>;

fn assemble(
    mut pending: Vec<Captured>,
    first: &[Variable],
    outputs: &[Variable],
    find: Finder,
) -> (Program<Captured>, Vec<Variable>) {
    let [first, outputs] = [first, outputs].map(|all| Vec::from_iter(all.iter().cloned().map(Source::from)));
    let producer = |source: &Source| if let Source::Output(node, output) = source { find(node, *output) } else { None };
    pending.extend(outputs.iter().filter_map(|source| Some(producer(source)?.0)));
    let mut calls = BTreeMap::new();
    while let Some(call) = pending.pop() {
        if calls.insert(call.order(), call.clone()).is_none() {
            pending.extend(call.sources().into_iter().flatten().filter_map(|source| Some(producer(source)?.0)));
        }
    }

    let (mut inputs, mut input_numbers) = (Vec::new(), FxHashMap::default());
    let sources = first.iter().chain(calls.values().flat_map(Captured::sources).flatten()).chain(&outputs);
    for source in sources.filter(|source| producer(source).is_none()) {
        input_numbers.entry(source.key()).or_insert_with(|| {
            inputs.push(source.variable());
            inputs.len() - 1
        });
    }
    let (mut firsts, mut instructions, mut next) = (FxHashMap::default(), Vec::new(), inputs.len());
    let number = |source: &Source, firsts: &FxHashMap<u64, usize>| {
        producer(source).map_or_else(|| input_numbers[&source.key()], |(call, output)| firsts[&call.order()] + output)
    };
    for (order, call) in &calls {
        let read = Vec::from_iter(call.sources().into_iter().map(|source| Some(number(source?, &firsts))));
        firsts.insert(*order, next);
        instructions.push(Instruction::new(call.clone(), &read, next..next + call.description().1.len()));
        next += call.description().1.len();
    }
    let outputs = outputs.iter().map(|source| number(source, &firsts)).collect();
    (Program::new(inputs.len(), instructions, outputs), inputs)
}
