//! One forward and one backward of a function, through the registry.

use nbla::registry::Entry;
use nbla_core::{Array, OrRaise, Result, Step, Variable, catch, ensure, try_forward_all, with_auto_forward};
use serde_json::{Map, Value};

use crate::Layout;

/// A way to run a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// With auto-forward on.
    Eager,
    /// Built first, then run by `forward` and `backward`.
    Static,
    /// Recorded by a static `Step`, derivatives included, and replayed.
    Step,
}

impl Mode {
    /// Every mode.
    pub const ALL: [Self; 3] = [Self::Eager, Self::Static, Self::Step];

    /// Builds and computes the outputs, then adds the gradients that `seed` gives them to the leaves.
    pub fn run(
        self,
        build: impl Fn() -> Result<Vec<Variable>>,
        seed: impl Fn(usize, &Variable) -> Option<Array>,
    ) -> Result<Vec<Array>> {
        let backward = |outputs: &[Variable]| {
            let needing = outputs.iter().enumerate().filter(|(_, output)| output.need_grad());
            let mut seeds = needing.filter_map(|(index, output)| Some((output, seed(index, output)?))).peekable();
            while let Some((output, seed)) = seeds.next() {
                output.try_backward_with(Some(seed.cast(output.dtype()).into()), seeds.peek().is_some())?;
            }
            Ok(())
        };
        let mut outputs = Vec::new();
        if self == Self::Step {
            let body = |[]: [Variable; 0]| {
                outputs = build().or_raise();
                backward(&outputs).or_raise();
                []
            };
            Step::new(body).auto_forward(false).try_run([] as [Array; 0])?;
        } else {
            outputs = with_auto_forward(self == Self::Eager, || catch(build))??;
            // A function that changes nothing may give back a leaf or a constant, which has nothing to run.
            try_forward_all(outputs.iter().filter(|output| output.try_value().is_err()))?;
            backward(&outputs)?;
        }
        outputs.iter().map(Variable::try_value).collect()
    }
}

/// A function with its inputs and arguments.
pub struct Invocation {
    /// The function.
    pub entry: &'static Entry,
    /// Each input, and whether it needs a gradient. An absent optional one is `None`.
    pub inputs: Vec<Option<(Array, bool)>>,
    /// The arguments, by NNabla's names.
    pub arguments: Map<String, Value>,
    /// The number of outputs, where that picks a variant.
    pub outputs: Option<usize>,
}

/// What an [`Invocation`] gave.
pub struct Outcome {
    /// The outputs.
    pub outputs: Vec<Array>,
    /// Each input afterwards, which differs from before if it is state.
    pub inputs: Vec<Option<Array>>,
    /// The gradient of each input that needs one.
    pub gradients: Vec<Option<Array>>,
}

impl Invocation {
    /// Calls the function on other variables.
    pub fn call(&self, inputs: &[Option<Variable>]) -> Result<Vec<Variable>> {
        self.entry.call(inputs, &self.arguments, self.outputs)
    }

    /// Fresh leaves for the inputs.
    pub fn leaves(&self, layout: Layout) -> Vec<Option<Variable>> {
        let leaf = |(array, need_grad): &(Array, bool)| {
            let leaf = Variable::new(layout.arrange(array));
            if *need_grad { leaf.with_grad() } else { leaf }
        };
        self.inputs.iter().map(|input| input.as_ref().map(leaf)).collect()
    }

    /// Runs forward and backward from `seed`. It is `None` if only values tell the shapes, and the mode is not eager.
    pub fn run(
        &self,
        mode: Mode,
        layout: Layout,
        seed: impl Fn(usize, &Variable) -> Option<Array>,
    ) -> Result<Option<Outcome>> {
        let leaves = self.leaves(layout);
        let arranged = |index, output: &Variable| Some(layout.arrange(&seed(index, output)?));
        let outputs = match mode.run(|| self.call(&leaves), arranged) {
            Err(error) if mode != Mode::Eager && error.message().contains("depends on values") => return Ok(None),
            outputs => outputs?,
        };
        ensure!(self.outputs.is_none_or(|count| count == outputs.len()), "there are {} outputs", outputs.len());
        let gradient =
            |leaf: &Variable| leaf.need_grad().then(|| leaf.grad().unwrap_or_else(|| leaf.zeros_like()).value());
        Ok(Some(Outcome {
            outputs,
            inputs: leaves.iter().map(|leaf| leaf.as_ref().map(Variable::value)).collect(),
            gradients: leaves.iter().map(|leaf| leaf.as_ref().and_then(gradient)).collect(),
        }))
    }
}
