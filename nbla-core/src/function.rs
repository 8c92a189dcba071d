//! The trait that every operation of a graph implements.

use crate::basic::Basic;
use crate::{Array, Call, List, Result, Spec, Variable};

/// An operation that the engine can run and differentiate. Call one with [`apply`](crate::apply).
///
/// For a formula that is the same at every position, [`Elementwise`](crate::Elementwise) is shorter and faster.
///
/// ```
/// use nbla_core::*;
///
/// /// Passes values through, and reverses their gradient.
/// struct Reverse;
///
/// impl Function for Reverse {
///     fn name(&self) -> &'static str {
///         "reverse"
///     }
///
///     fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
///         Ok(list![inputs[0].clone()])
///     }
///
///     fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
///         Ok(inputs)
///     }
///
///     fn backward(&self, gradients: List<Variable>, _: &Call) -> Result<List<Option<Variable>>> {
///         Ok(list![Some(-&gradients[0])])
///     }
/// }
///
/// let x = Variable::new(3.0).with_grad();
/// apply(Reverse, [&x]).backward();
/// assert_eq!(x.grad().unwrap().item(), -1.0);
/// ```
pub trait Function: Send + Sync + 'static {
    /// The name in errors and profiles.
    fn name(&self) -> &'static str;

    /// Checks the inputs, and gives the shape and dtype of each output. An error need only say what was expected.
    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>>;

    /// Computes the outputs. An input whose last handle this is may be overwritten, as primitives do by themselves.
    fn forward(&self, inputs: List<Array>) -> Result<List<Array>>;

    /// Gives a gradient for each input that [`Call::needs`] one, from the gradient of each visible output.
    ///
    /// It is written in Variables, so it can be differentiated again. A gradient may have a shape that its input was
    /// broadcast to; the engine sums it back. `None` says that the outputs do not depend on that input.
    fn backward(&self, gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        call.through_composition(self, gradients)
    }

    /// The visible outputs in terms of other functions, for one that is fused from them.
    ///
    /// It gives the derivative, unless `backward` is implemented. It is also what a model file holds, and that is for
    /// inference, so it may leave out checks, state and rules for gradients.
    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        let _ = inputs;
        None
    }

    /// What it is, if it is one of the engine's own functions.
    #[doc(hidden)]
    fn basic(&self) -> Option<Basic> {
        None
    }

    /// Itself, if it is one map over its inputs.
    #[doc(hidden)]
    fn as_map(&self) -> Option<&dyn crate::engine::MapFunction> {
        None
    }

    /// Whether it only gives its input a node of its own.
    #[doc(hidden)]
    fn is_identity(&self) -> bool {
        false
    }

    /// The values that `backward` reads when the inputs in `needed` need gradients. Others are freed at once.
    fn saves(&self, needed: Set) -> Saves {
        let _ = needed;
        Saves { inputs: Set::ALL, outputs: Set::ALL }
    }

    /// Whether a gradient flows to this input. Labels, indices and state have none.
    fn differentiable(&self, input: usize) -> bool {
        let _ = input;
        true
    }

    /// How many of the last outputs are only for `backward` or for state, such as masks and batch statistics.
    fn hidden_outputs(&self) -> usize {
        0
    }

    /// Pairs of an input that is state and the output that is its new value.
    ///
    /// The engine stores it once for each forward, if the input is a leaf and gradients are not switched off.
    fn state(&self) -> &[(usize, usize)] {
        &[]
    }

    /// Whether the outputs' shapes depend on the inputs' values. Such a function runs only with auto-forward on, and
    /// only the number and the dtypes of what `outputs` gives are used.
    fn shape_depends_on_values(&self) -> bool {
        false
    }
}

/// A set of input or output numbers. All numbers from 63 on count as one member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set(u64);

impl Set {
    /// No number.
    pub const NONE: Self = Self(0);
    /// Every number.
    pub const ALL: Self = Self(u64::MAX);

    /// The given numbers.
    #[inline]
    pub fn of(numbers: impl IntoIterator<Item = usize>) -> Self {
        numbers.into_iter().fold(Self::NONE, |set, number| set.with(number, true))
    }

    /// Adds `number` if `condition` holds.
    #[inline]
    pub fn with(self, number: usize, condition: bool) -> Self {
        Self(self.0 | u64::from(condition) << number.min(63))
    }

    /// Whether `number` is a member.
    #[inline]
    pub fn contains(self, number: usize) -> bool {
        self.0 >> number.min(63) & 1 == 1
    }
}

/// The values that a node keeps for its derivative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Saves {
    /// Which inputs.
    pub inputs: Set,
    /// Which outputs, hidden ones included.
    pub outputs: Set,
}

impl Saves {
    /// Nothing.
    pub const NOTHING: Self = Self { inputs: Set::NONE, outputs: Set::NONE };

    /// Only these inputs.
    pub fn inputs(numbers: impl IntoIterator<Item = usize>) -> Self {
        Self { inputs: Set::of(numbers), outputs: Set::NONE }
    }

    /// Only these outputs.
    pub fn outputs(numbers: impl IntoIterator<Item = usize>) -> Self {
        Self { inputs: Set::NONE, outputs: Set::of(numbers) }
    }

    /// What a product of the first two inputs needs: for the gradient of each, the other.
    pub fn other_factor(needed: Set) -> Self {
        Self { inputs: Set::NONE.with(0, needed.contains(1)).with(1, needed.contains(0)), outputs: Set::NONE }
    }
}
