//! Giving state its new values from within a composition.

use nbla_core::{Array, Call, Function, List, Result, Saves, Set, Spec, Variable, apply, ensure, list};

/// `value`. Computing it gives each state that is a leaf the new value beside it.
pub(crate) fn storing<const N: usize>(value: Variable, updates: [(Variable, Variable); N]) -> Variable {
    let pairs = (1..=N).map(|update| (2 * update - 1, update)).collect();
    apply(Store(pairs), [value].into_iter().chain(updates.into_iter().flat_map(<[_; 2]>::from)))
}

/// The inputs are the value, then each state and its new value. The outputs are every second input.
struct Store(List<(usize, usize)>);

impl Function for Store {
    fn name(&self) -> &'static str {
        "store"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        for pair in inputs[1..].chunks(2) {
            ensure!(pair[0] == pair[1], "expected state of {}, not {}", pair[1], pair[0]);
        }
        Ok(inputs.iter().step_by(2).copied().cloned().collect())
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(inputs.into_iter().step_by(2).collect())
    }

    fn backward(&self, mut gradients: List<Variable>, _: &Call) -> Result<List<Option<Variable>>> {
        Ok(list![gradients.pop()])
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::NOTHING
    }

    fn differentiable(&self, input: usize) -> bool {
        input == 0
    }

    fn hidden_outputs(&self) -> usize {
        self.0.len()
    }

    fn state(&self) -> &[(usize, usize)] {
        &self.0
    }
}
