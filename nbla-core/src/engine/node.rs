//! The parts of a graph. A node links to its inputs and never owns its outputs, so what nobody holds is freed.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use smallvec::SmallVec;

use super::{Invocation, Mode, Origin, Phase};
use crate::variable::Kind;
use crate::{Array, Function, Precision, Saves, Set, Spec, Variable};

/// A variable that no function produced: an input or a parameter.
pub(crate) struct Leaf {
    pub spec: Spec,
    pub need_grad: bool,
    /// Its place among the nodes if the closure of a static step made it, and otherwise zero.
    pub order: u64,
    pub value: Mutex<Option<Array>>,
    pub grad: Mutex<Option<Array>>,
}

impl Leaf {
    pub(crate) fn new(spec: Spec, value: Option<Array>, need_grad: bool) -> Arc<Self> {
        let order = if Mode::current().in_static_step { Node::next_order() } else { 0 };
        Arc::new(Self { spec, need_grad, order, value: Mutex::new(value), grad: Mutex::new(None) })
    }
}

/// The user's handle to an output of a static node. The node refers to it weakly, so it keeps a value only while held.
pub(crate) struct Deferred {
    pub node: Arc<Node>,
    pub output: usize,
    pub value: Mutex<Option<Array>>,
}

/// Where a gradient goes.
#[derive(Clone)]
pub(crate) enum Link {
    Leaf(Arc<Leaf>),
    Node(Arc<Node>, usize),
}

impl Link {
    /// The same for two links to one place, while both exist.
    pub(crate) fn key(&self) -> (usize, usize) {
        match self {
            Self::Leaf(leaf) => (Arc::as_ptr(leaf).addr(), 0),
            Self::Node(node, output) => (Arc::as_ptr(node).addr(), *output),
        }
    }
}

/// Where a static node reads an input.
#[derive(Clone)]
pub(crate) enum Source {
    Leaf(Arc<Leaf>),
    /// A value that was known when the node was made.
    Constant(Array, Option<Link>),
    Output(Arc<Node>, usize),
}

impl From<Variable> for Source {
    fn from(variable: Variable) -> Self {
        match variable.0 {
            Kind::Leaf(leaf) => Self::Leaf(leaf),
            Kind::Computed(array, link) => Self::Constant(array, link),
            Kind::Deferred(handle) => Self::Output(handle.node.clone(), handle.output),
        }
    }
}

impl Source {
    pub(crate) fn variable(&self) -> Variable {
        match self {
            Self::Leaf(leaf) => Variable(Kind::Leaf(leaf.clone())),
            Self::Constant(array, link) => Variable::computed(array.clone(), link.clone()),
            Self::Output(node, output) => node.handle(*output),
        }
    }

    /// The same for two sources of one leaf or output. Each constant has its own.
    pub(super) fn key(&self) -> (usize, usize) {
        match self {
            Self::Leaf(leaf) => (Arc::as_ptr(leaf).addr(), 0),
            Self::Constant(..) => (std::ptr::from_ref(self).addr(), 0),
            Self::Output(node, output) => (Arc::as_ptr(node).addr(), *output),
        }
    }
}

pub(crate) type Links = SmallVec<[Option<Link>; 2]>;
/// The saved inputs and then the saved outputs. Any after the last that was saved are left off.
pub(crate) type Saved = SmallVec<[Option<Array>; 3]>;

/// Outputs that keep their gradient, each with the leaf that collects it.
pub(crate) type Kept = Vec<(usize, Arc<Leaf>)>;

pub(crate) struct Node {
    pub function: Box<dyn Function>,
    pub origin: Origin,
    pub precision: Precision,
    /// Greater than that of every ancestor.
    pub order: u64,
    pub specs: Specs,
    pub inputs: usize,
    pub need_grad: bool,
    pub state: Mutex<State>,
    /// Only static nodes have this.
    pub recipe: Option<Box<Recipe>>,
}

pub(crate) enum Specs {
    /// Of the inputs, and then of the outputs.
    Each(Vec<Spec>),
    /// Of every input and of the one output.
    Alike(Spec),
}

pub(crate) struct State {
    pub links: Links,
    pub saved: Saved,
    pub values: Values,
    pub kept: Kept,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Values {
    Uncomputed,
    Saved,
    Released,
}

/// What a static node needs to run again.
pub(crate) struct Recipe {
    pub sources: Vec<Source>,
    pub handles: Mutex<Vec<Weak<Deferred>>>,
    /// The operations that its outputs are results of, the innermost first: the output, the call, and which result.
    pub results: Mutex<Vec<(usize, Arc<Invocation>, usize)>>,
    pub saves: Saves,
    pub stores_state: bool,
}

impl Node {
    #[inline]
    pub(crate) fn next_order() -> u64 {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        COUNT.fetch_add(1, Ordering::Relaxed)
    }

    #[inline]
    pub(crate) fn input_spec(&self, index: usize) -> &Spec {
        match &self.specs {
            Specs::Each(specs) => &specs[..self.inputs][index],
            Specs::Alike(spec) => spec,
        }
    }

    pub(crate) fn input_specs(&self) -> impl ExactSizeIterator<Item = &Spec> {
        (0..self.inputs).map(|index| self.input_spec(index))
    }

    #[inline]
    pub(crate) fn output_specs(&self) -> &[Spec] {
        match &self.specs {
            Specs::Each(specs) => &specs[self.inputs..],
            Specs::Alike(spec) => std::slice::from_ref(spec),
        }
    }

    pub(crate) fn recipe(&self) -> &Recipe {
        self.recipe.as_ref().expect("the node is static")
    }

    #[inline]
    pub(crate) fn derivative_origin(&self) -> Origin {
        Origin { phase: Phase::Backward, ..self.origin }
    }

    /// The link to an output, if it can have a gradient.
    #[inline]
    pub(crate) fn link(self: &Arc<Self>, output: usize) -> Option<Link> {
        let outputs = self.output_specs();
        let visible = output + self.function.hidden_outputs() < outputs.len();
        (self.need_grad && visible && outputs[output].dtype.is_float()).then(|| Link::Node(self.clone(), output))
    }

    /// Moves out the nodes that this one keeps alive.
    fn take_parents(&mut self, parents: &mut Vec<Arc<Self>>) {
        let links = &mut self.state.get_mut().unwrap_or_else(PoisonError::into_inner).links;
        while let Some(link) = links.pop() {
            if let Some(Link::Node(node, _)) = link {
                parents.push(node);
            }
        }
        let Some(recipe) = self.recipe.take() else { return };
        let results = recipe.results.into_inner().unwrap_or_else(PoisonError::into_inner);
        let calls = results.into_iter().filter_map(|(_, call, _)| Arc::into_inner(call));
        for source in calls.flat_map(|call| call.sources).flatten().chain(recipe.sources) {
            if let Source::Output(node, _) | Source::Constant(_, Some(Link::Node(node, _))) = source {
                parents.push(node);
            }
        }
    }
}

/// Frees a chain of any length without recursion.
impl Drop for Node {
    fn drop(&mut self) {
        if self.recipe.is_none() && self.state.get_mut().is_ok_and(|state| state.links.is_empty()) {
            return;
        }
        let mut parents = Vec::new();
        self.take_parents(&mut parents);
        while let Some(parent) = parents.pop() {
            if let Some(mut parent) = Arc::into_inner(parent) {
                parent.take_parents(&mut parents);
            }
        }
    }
}

/// Appends the members of `set` among `arrays` to `saved`, at their number plus `first`.
#[inline]
pub(crate) fn save<'a>(saved: &mut Saved, first: usize, arrays: impl IntoIterator<Item = &'a Array>, set: Set) {
    if set != Set::NONE {
        for (index, array) in arrays.into_iter().enumerate().filter(|(index, _)| set.contains(*index)) {
            (saved.len()..first + index).for_each(|_| saved.push(None));
            saved.push(Some(array.clone()));
        }
    }
}
