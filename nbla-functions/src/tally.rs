//! How many labels each mean over labels has counted, so that the means of several batches can be joined.

use std::cell::RefCell;

use nbla_core::{Array, Call, Function, List, Result, Saves, Set, Spec, Variable, apply, catch, list};

thread_local! {
    static TALLIES: RefCell<Option<Vec<Tally>>> = const { RefCell::new(None) };
}

/// One result of `cross_entropy` or `error_rate`.
pub struct Tally {
    /// The result itself.
    pub mean: Array,
    /// What its total was divided by: the labels that were not ignored, each with its class's weight.
    pub count: f64,
    /// The number of all labels.
    pub labels: usize,
}

/// Runs `body`, and lists the means over labels that it computes on this thread.
pub fn with_tallies<T>(body: impl FnOnce() -> T) -> Result<(T, Vec<Tally>)> {
    let outer = TALLIES.replace(Some(Vec::new()));
    let result = catch(body);
    let tallies = TALLIES.replace(outer).unwrap_or_default();
    Ok((result?, tallies))
}

/// `mean`, which is listed with its `count` each time that it is computed.
pub(crate) fn tallied(mean: Variable, count: Variable, labels: usize) -> Variable {
    apply(Tallied(labels), [mean, count])
}

struct Tallied(usize);

impl Function for Tallied {
    fn name(&self) -> &'static str {
        "tally"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![inputs[0].clone()])
    }

    fn forward(&self, mut inputs: List<Array>) -> Result<List<Array>> {
        let tally = || Tally { mean: inputs[0].clone(), count: inputs[1].item(), labels: self.0 };
        TALLIES.with_borrow_mut(|tallies| tallies.iter_mut().for_each(|tallies| tallies.push(tally())));
        inputs.truncate(1);
        Ok(inputs)
    }

    fn backward(&self, mut gradients: List<Variable>, _: &Call) -> Result<List<Option<Variable>>> {
        Ok(list![gradients.pop(), None])
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::NOTHING
    }

    fn differentiable(&self, input: usize) -> bool {
        input == 0
    }
}
