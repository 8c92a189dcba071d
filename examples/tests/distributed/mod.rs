//! Tests of several ranks. They run under `mpirun` with the feature `mpi`, and on threads without it.

mod equivalence;
mod exchanges;
mod graphs;
#[cfg(feature = "mpi")]
mod processes;
mod runs;
#[cfg(not(feature = "mpi"))]
mod threads;

use nbla::Result;
use nbla::prelude::*;
#[cfg(feature = "mpi")]
use processes::on_ranks;
#[cfg(not(feature = "mpi"))]
use threads::on_ranks;

fn sorted(p: &Parameters) -> Vec<(String, Array)> {
    let mut arrays = p.arrays().unwrap();
    arrays.sort_by(|a, b| a.0.cmp(&b.0));
    arrays
}

#[track_caller]
fn assert_same_bits_on_every_rank(p: &Parameters) {
    let bytes = |(name, array): (String, Array)| [name.as_bytes(), &array.to_bytes()].concat();
    let own = Vec::from_iter(sorted(p).into_iter().flat_map(bytes));
    let all = Communicator::current().all_gather_bytes(&own).unwrap();
    assert!(!own.is_empty() && all.iter().all(|other| *other == own), "the ranks' parameters differ");
}

/// The greatest difference between two arrays.
fn gap(a: &Array, b: &Array) -> f64 {
    (Variable::from(a.clone()) - Variable::from(b.clone())).abs().max().item()
}

/// The greatest difference between two trees, which must have the same names.
#[track_caller]
fn tree_gap(a: &Parameters, b: &Parameters) -> f64 {
    let (a, b) = (sorted(a), sorted(b));
    assert!(a.iter().map(|(name, _)| name).eq(b.iter().map(|(name, _)| name)));
    let gaps = Vec::from_iter(a.iter().zip(&b).map(|(a, b)| gap(&a.1, &b.1)));
    assert!(gaps.iter().all(|gap| gap.is_finite()));
    gaps.into_iter().fold(0.0, f64::max)
}

#[track_caller]
fn assert_error<T>(result: Result<T>, parts: &[&str]) {
    let message = result.err().expect("expected an error").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in: {message}");
}

/// A trainable number.
fn scalar(p: &Parameters, name: &str, initial: f64) -> Variable {
    p.get_or_create(name, &[], &Initializer::constant(initial), true).unwrap()
}
