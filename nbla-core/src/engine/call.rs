//! What a derivative is told about the call that it differentiates.

use std::cell::OnceCell;
use std::sync::Arc;

use super::node::{Link, Node, Specs};
use crate::{Array, Function, List, Result, Set, Spec, Variable, differentiate, error, raise};

/// The inputs and outputs of one call of a function, as Variables in their places in the graph.
pub struct Call<'a> {
    pub(super) node: &'a Arc<Node>,
    pub(super) links: &'a [Option<Link>],
    pub(super) saved: &'a [Option<Array>],
    pub(super) needed: Set,
    /// The derivative may itself be differentiated.
    pub(super) differentiable: bool,
    /// The derivative is being built as a static graph.
    pub(super) symbolic: bool,
    /// The input specs of a node that stores one for all.
    pub(super) repeated: OnceCell<Vec<Spec>>,
}

impl Call<'_> {
    /// Whether this input needs a gradient.
    #[inline]
    pub fn needs(&self, input: usize) -> bool {
        input < self.node.inputs && self.needed.contains(input)
    }

    /// The shape and dtype of each input. They are known whether or not it was saved.
    #[inline]
    pub fn input_specs(&self) -> &[Spec] {
        match &self.node.specs {
            Specs::Each(specs) => &specs[..self.node.inputs],
            Specs::Alike(_) => self.repeated.get_or_init(|| self.node.input_specs().cloned().collect()),
        }
    }

    /// An input that [`Function::saves`](crate::Function::saves) named.
    #[track_caller]
    pub fn input(&self, index: usize) -> Variable {
        let link = || self.links[index].clone().filter(|_| self.differentiable);
        match self.node.recipe.as_ref().filter(|_| self.symbolic).map(|recipe| &recipe.sources[index]) {
            Some(source) => source.variable(),
            None => Variable::computed(self.saved(index, "input", index), link()),
        }
    }

    /// An output that [`Function::saves`](crate::Function::saves) named. A hidden one has no gradient.
    #[track_caller]
    pub fn output(&self, index: usize) -> Variable {
        if self.symbolic {
            return self.node.handle(index);
        }
        let array = self.saved(self.node.inputs + index, "output", index);
        Variable::computed(array, if self.differentiable { self.node.link(index) } else { None })
    }

    /// The derivative of `function`, taken from its [`composition`](Function::composition). It must save all its inputs.
    pub fn through_composition(
        &self,
        function: &(impl Function + ?Sized),
        gradients: List<Variable>,
    ) -> Result<List<Option<Variable>>> {
        let none = || {
            raise(error!("this function has no derivative; implement `backward`, or `differentiable` to declare that"))
        };
        let inputs = (0..self.node.inputs).map(|index| self.input(index)).collect();
        differentiate(self, inputs, gradients, |inputs| function.composition(inputs).unwrap_or_else(none))
    }

    #[track_caller]
    fn saved(&self, place: usize, kind: &str, index: usize) -> Array {
        match self.saved.get(place) {
            Some(Some(array)) => array.clone(),
            _ => raise(error!("`backward` reads {kind} {index}, which `saves` did not name")),
        }
    }
}
