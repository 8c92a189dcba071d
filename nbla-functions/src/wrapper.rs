//! What the generated wrappers of functions and layers are written with.

use std::collections::VecDeque;

pub use nbla_core::{DType, List, OrRaise, Result, Shape, Spec, Variable, auto_forward, basic, try_elementwise};
use nbla_core::{Invocation, composite, list};

pub use crate::{Mask, MaskOrVariable, Operation, OptionalMask, Sizes};

/// The arguments of a function that has one input, which [`Methods::apply`](crate::Methods::apply) takes.
pub trait Unary {
    /// A variable, or several.
    type Output;

    /// Calls the function.
    #[track_caller]
    fn call_on(&self, x: Variable) -> Self::Output;
}

/// The shapes and dtypes of a call's inputs, which its errors show.
#[derive(Default)]
pub struct Specs(List<Spec>);

impl Specs {
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    pub fn one(mut self, input: &Variable) -> Self {
        self.0.push(input.spec().clone());
        self
    }

    #[inline]
    pub fn all(self, inputs: &[impl Input]) -> Self {
        inputs.iter().map(Input::variable).fold(self, Self::one)
    }
}

/// A variable or a mask.
pub trait Input {
    fn variable(&self) -> &Variable;
}

impl Input for Variable {
    fn variable(&self) -> &Variable {
        self
    }
}

impl Input for Mask {
    fn variable(&self) -> &Variable {
        &self.values
    }
}

/// The inputs of an [`Operation`], with `None` for an optional one that is absent.
#[derive(Default)]
pub(crate) struct Slots(pub(crate) VecDeque<Option<Variable>>);

impl Slots {
    pub fn one(self, input: Variable) -> Self {
        self.optional(Some(input))
    }

    #[inline(never)]
    pub fn optional(mut self, input: Option<Variable>) -> Self {
        self.0.push_back(input);
        self
    }

    pub fn many(self, inputs: Vec<Variable>) -> Self {
        inputs.into_iter().fold(self, Self::one)
    }

    #[inline(never)]
    pub fn take_one(&mut self) -> Variable {
        self.take_optional().expect("the inputs were checked")
    }

    #[inline(never)]
    pub fn take_optional(&mut self) -> Option<Variable> {
        self.0.pop_front()?
    }

    pub fn take_many(&mut self) -> Vec<Variable> {
        self.0.drain(..).flatten().collect()
    }

    /// Makes a call with auto-forward off, and marks its nodes with `operation`.
    #[track_caller]
    #[inline(never)]
    pub fn record<T: Outputs>(self, operation: Operation) -> Result<T> {
        let invocation = Invocation::begin(Box::new(operation.clone()), self.0.clone().into());
        let mut results = operation.evaluate(self)?;
        invocation.finish(&mut results);
        Ok(T::from_list(results))
    }
}

/// Runs a composition under one name.
#[inline]
#[track_caller]
pub fn composition<T: Outputs>(name: &'static str, specs: &Specs, body: impl FnOnce() -> Result<T>) -> Result<T> {
    composite(name, &specs.0, || body().map(T::without_leaves))
}

/// Gives an error the name and the inputs of a call.
#[cold]
#[track_caller]
pub fn blame(name: &'static str, specs: &Specs, error: nbla_core::Error) -> nbla_core::Error {
    composite::<()>(name, &specs.0, || Err(error.clone())).err().unwrap_or(error)
}

/// What a function returns: a variable, a tuple of them, or any number.
pub trait Outputs: Sized {
    fn list(self) -> List<Variable>;

    fn from_list(list: List<Variable>) -> Self;

    /// A composition that has nothing to do gives back its input. If that is a leaf, a later `set` must not reach the
    /// result, and `forward` needs something to run.
    fn without_leaves(self) -> Self {
        Self::from_list(self.list().into_iter().map(Variable::without_leaves).collect())
    }
}

impl Outputs for Variable {
    fn list(self) -> List<Variable> {
        list![self]
    }

    fn from_list(mut list: List<Variable>) -> Self {
        list.remove(0)
    }

    #[inline]
    fn without_leaves(self) -> Self {
        if self.is_leaf() { crate::f::identity(self) } else { self }
    }
}

impl Outputs for Vec<Variable> {
    fn list(self) -> List<Variable> {
        self.into()
    }

    fn from_list(list: List<Variable>) -> Self {
        list.into_vec()
    }
}

impl Outputs for List<Variable> {
    fn list(self) -> Self {
        self
    }

    fn from_list(list: Self) -> Self {
        list
    }
}

macro_rules! tuples {
    ($(($($name:ident: $type:ty),+))*) => {$(
        impl Outputs for ($($type,)+) {
            fn list(self) -> List<Variable> {
                let ($($name,)+) = self;
                list![$($name),+]
            }

            fn from_list(mut list: List<Variable>) -> Self {
                ($({ let $name: $type = list.remove(0); $name },)+)
            }
        }
    )*};
}

tuples!((a: Variable, b: Variable) (a: Variable, b: Variable, c: Variable));
