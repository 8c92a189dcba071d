//! How many labels each mean over labels has counted, so that the means of several batches can be joined.

use std::sync::{Arc, Mutex};

use super::Shared;
use crate::{Array, Call, Function, List, Result, Saves, Set, Spec, Variable, apply, catch, list, lock};

/// One result of `cross_entropy` or `error_rate`.
pub struct Tally {
    /// The result itself.
    pub mean: Array,
    /// What its total was divided by: the labels that were not ignored, each with its class's weight.
    pub count: f64,
    /// The number of all labels.
    pub labels: usize,
}

/// Runs `body`, and lists the means over labels that it computes.
pub fn with_tallies<T>(body: impl FnOnce() -> T) -> Result<(T, Vec<Tally>)> {
    let tallies = Arc::new(Mutex::default());
    let result = Shared::scope(|shared| shared.tallies = Some(tallies.clone()), || catch(body))?;
    Ok((result, std::mem::take(&mut lock(&tallies))))
}

/// `mean`, which is listed with its `count` each time that it is computed.
pub fn tallied(mean: Variable, count: Variable, labels: usize) -> Variable {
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
        Shared::read(|shared| shared.tallies.clone()).inspect(|tallies| lock(tallies).push(tally()));
        inputs.truncate(1);
        Ok(inputs)
    }

    fn backward(&self, mut gradients: List<Variable>, _: &Call) -> Result<List<Option<Variable>>> {
        Ok(list![gradients.pop(), None])
    }

    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        Some(inputs[..1].into())
    }

    fn saves(&self, _: Set) -> Saves {
        Saves::NOTHING
    }

    fn differentiable(&self, input: usize) -> bool {
        input == 0
    }
}
