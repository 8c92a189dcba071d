//! Giving state its new values from within a composition.

use nbla_core::{Array, Custom, List, Saves, Variable, error, raise};

/// `value`. Computing it gives each state that is a leaf the new value beside it.
pub(crate) fn storing<const N: usize>(value: Variable, updates: [(Variable, Variable); N]) -> Variable {
    if let Some((state, new)) = updates.iter().find(|(state, new)| state.spec() != new.spec()) {
        raise(error!("expected state of {}, not {}", new.spec(), state.spec()));
    }
    // The inputs are the value, then each state and its new value. The outputs are every second input.
    let inputs = List::from_iter([value].into_iter().chain(updates.into_iter().flat_map(<[_; 2]>::from)));
    let outputs = inputs.iter().step_by(2).map(|input| input.spec().clone());
    let store = Custom::new("store", outputs, |inputs: List<Array>| Ok(inputs.into_iter().step_by(2)));
    store
        .gradient(Saves::NOTHING, |g, _| g)
        .hidden(N, (1..=N).map(|update| (2 * update - 1, update)))
        .passing(0)
        .call(inputs)
}
