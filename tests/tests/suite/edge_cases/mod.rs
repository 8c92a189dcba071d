//! Small inputs on which other libraries have failed. The expected values are from PyTorch or by hand.

mod convolutions;
mod files;
mod graphs;
mod numbers;

use nbla::prelude::*;
use nbla_tests::{Mode, Tolerance};

/// The numbers from 1, in `shape`.
fn counting(shape: &[usize]) -> Array {
    Array::from_fn(shape, |index| index as f32 + 1.0)
}

#[track_caller]
pub fn assert_values(found: &Array, expected: &[f32]) {
    let tolerance = Tolerance { atol: 1e-5, rtol: 1e-6 };
    tolerance.compare("the array", &found.reshape([found.size()]), &Array::from(expected)).unwrap();
}

/// Checks the value of `function` and the gradients of its inputs in every mode, from a gradient of ones.
#[track_caller]
fn check<const N: usize>(
    inputs: [Array; N],
    function: impl Fn([&Variable; N]) -> Variable,
    value: &[f32],
    gradients: [&[f32]; N],
) {
    check_from(None, inputs, function, value, gradients);
}

#[track_caller]
fn check_from<const N: usize>(
    seed: Option<Array>,
    inputs: [Array; N],
    function: impl Fn([&Variable; N]) -> Variable,
    value: &[f32],
    gradients: [&[f32]; N],
) {
    for mode in Mode::ALL {
        let leaves = inputs.each_ref().map(|input| Variable::new(input).with_grad());
        let seed = |_, y: &Variable| Some(seed.clone().unwrap_or_else(|| Array::ones(y.shape())));
        assert_values(&mode.run(|| Ok(vec![function(leaves.each_ref())]), seed).unwrap()[0], value);
        for (leaf, expected) in leaves.iter().zip(gradients) {
            assert_values(&leaf.grad().unwrap().value(), expected);
        }
    }
}

/// The value of a result in every mode.
fn in_every_mode(build: impl Fn() -> Variable) -> [nbla::Result<Array>; 3] {
    Mode::ALL.map(|mode| mode.run(|| Ok(vec![build()]), |_, _| None).map(|mut outputs| outputs.remove(0)))
}
