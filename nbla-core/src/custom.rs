//! A function made of closures.

use crate::{Array, Call, Function, List, OrRaise, Result, Saves, Set, Spec, Variable, apply, list, try_apply};

type Gradients = Result<List<Option<Variable>>>;

/// A [`Function`] for one call, whose inputs have been checked and whose outputs' shapes are known.
///
/// ```
/// use nbla_core::*;
///
/// fn halved(x: Variable) -> Variable {
///     let halve = |inputs: List<Array>| Ok(primitives::map(formula!(|[x]| [x * 0.5]), [inputs[0].clone()]));
///     Custom::new("halved", [x.spec().clone()], halve).gradient(Saves::NOTHING, |g, _| halved(g)).call([x])
/// }
///
/// let x = Variable::new(3.0).with_grad();
/// halved(x.clone()).backward();
/// assert_eq!(x.grad().unwrap().item(), 0.5);
/// ```
#[must_use]
pub struct Custom<F, B> {
    forward: F,
    backward: B,
    facts: Facts,
}

#[derive(Default)]
struct Facts {
    name: &'static str,
    outputs: List<Spec>,
    saves: Saves,
    differentiable: Set,
    hidden: usize,
    state: List<(usize, usize)>,
    passed: Option<usize>,
    sized_by_values: bool,
}

impl<F> Custom<F, fn(List<Variable>, &Call) -> Gradients> {
    /// A function through which no gradient flows. See [`Function::forward`].
    pub fn new<R>(name: &'static str, outputs: impl IntoIterator<Item = Spec>, forward: F) -> Self
    where
        F: Fn(List<Array>) -> Result<R>,
    {
        let facts = Facts { name, outputs: outputs.into_iter().collect(), ..Facts::default() };
        Self { forward, backward: |_, _| Ok(List::new()), facts }
    }
}

impl<F, B> Custom<F, B> {
    /// Gives every input a derivative, which reads the values in `saves`. See [`Function::backward`].
    pub fn backward<C: Fn(List<Variable>, &Call) -> Gradients>(self, saves: Saves, backward: C) -> Custom<F, C> {
        Custom { forward: self.forward, backward, facts: Facts { saves, differentiable: Set::ALL, ..self.facts } }
    }

    /// Gives only the first input a derivative: what `gradient` makes of the gradient of the one visible output.
    pub fn gradient(
        self,
        saves: Saves,
        gradient: impl Fn(Variable, &Call) -> Variable,
    ) -> Custom<F, impl Fn(List<Variable>, &Call) -> Gradients> {
        let custom =
            self.backward(saves, move |mut gradients, call| Ok(list![Some(gradient(gradients.remove(0), call))]));
        Custom { facts: Facts { differentiable: Set::of([0]), ..custom.facts }, ..custom }
    }

    /// Sets [`Function::hidden_outputs`] and [`Function::state`].
    pub fn hidden(self, count: usize, state: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { facts: Facts { hidden: count, state: state.into_iter().collect(), ..self.facts }, ..self }
    }

    /// Says that its result is the value of this input, which is all that a model file needs of it.
    pub fn passing(self, input: usize) -> Self {
        Self { facts: Facts { passed: Some(input), ..self.facts }, ..self }
    }

    /// Sets [`Function::shape_depends_on_values`].
    pub fn sized_by_values(self) -> Self {
        Self { facts: Facts { sized_by_values: true, ..self.facts }, ..self }
    }

    /// Calls it, for its one visible output.
    #[track_caller]
    pub fn call(self, inputs: impl IntoIterator<Item: Into<Variable>>) -> Variable
    where
        Self: Function,
    {
        apply(self, inputs)
    }

    /// Calls it, for all its visible outputs.
    #[track_caller]
    pub fn call_all(self, inputs: impl IntoIterator<Item: Into<Variable>>) -> List<Variable>
    where
        Self: Function,
    {
        try_apply(self, inputs).or_raise()
    }
}

impl<F, R: IntoIterator<Item = Array>, B> Function for Custom<F, B>
where
    F: Fn(List<Array>) -> Result<R> + Send + Sync + 'static,
    B: Fn(List<Variable>, &Call) -> Gradients + Send + Sync + 'static,
{
    fn name(&self) -> &'static str {
        self.facts.name
    }

    fn outputs(&self, _: &[&Spec]) -> Result<List<Spec>> {
        Ok(self.facts.outputs.clone())
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok((self.forward)(inputs)?.into_iter().collect())
    }

    fn backward(&self, gradients: List<Variable>, call: &Call) -> Gradients {
        (self.backward)(gradients, call)
    }

    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        Some(list![inputs[self.facts.passed?].clone()])
    }

    fn saves(&self, _: Set) -> Saves {
        self.facts.saves
    }

    fn differentiable(&self, input: usize) -> bool {
        self.facts.differentiable.contains(input)
    }

    fn hidden_outputs(&self) -> usize {
        self.facts.hidden
    }

    fn state(&self) -> &[(usize, usize)] {
        &self.facts.state
    }

    fn shape_depends_on_values(&self) -> bool {
        self.facts.sized_by_values
    }
}
