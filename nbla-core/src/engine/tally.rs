//! How many labels each mean over labels has counted, so that the means of several batches can be joined.

use std::sync::{Arc, Mutex};

use super::Shared;
use crate::{Array, Custom, List, Result, Saves, Variable, catch, lock};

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
    let forward = move |mut inputs: List<Array>| {
        let tally = || Tally { mean: inputs[0].clone(), count: inputs[1].item(), labels };
        Shared::read(|shared| shared.tallies.clone()).inspect(|tallies| lock(tallies).push(tally()));
        Ok([inputs.remove(0)])
    };
    Custom::new("tally", [mean.spec().clone()], forward)
        .gradient(Saves::NOTHING, |g, _| g)
        .passing(0)
        .call([mean, count])
}
