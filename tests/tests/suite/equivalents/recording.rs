//! Replays the calls that `tests/pytorch/record.py` recorded.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use nbla::prelude::*;
use nbla::{Result, ensure, safetensors};
use nbla_tests::Tolerance;

use crate::defaults::assert_refused;

const ROUNDING: Tolerance = Tolerance { atol: 1e-5, rtol: 1e-5 };

static RECORDED: LazyLock<BTreeMap<String, Array>> = LazyLock::new(|| {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/data/pytorch.safetensors");
    safetensors::load(path).unwrap().arrays.into_iter().collect()
});

thread_local! {
    static REPLAYS: RefCell<Vec<(&'static str, Verdict)>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Same,
    Different,
}

/// The names of the recorded calls.
pub fn names() -> BTreeSet<&'static str> {
    RECORDED.keys().filter_map(|key| key.strip_suffix("/y")).collect()
}

/// The calls that have been replayed since this was last asked, with what was found.
pub fn take_replays() -> Vec<(&'static str, Verdict)> {
    REPLAYS.take()
}

pub fn recorded(key: &str) -> Variable {
    Variable::new(RECORDED.get(key).unwrap_or_else(|| panic!("`{key}` was not recorded")))
}

/// The elements of several results, end to end.
pub fn joined(parts: impl IntoIterator<Item = Variable>) -> Variable {
    f::concatenate(parts.into_iter().map(|part| part.reshape(-1)), 0)
}

/// Checks that `call` gives PyTorch's dtype, shape, values and gradients.
#[track_caller]
pub fn same<const N: usize>(name: &'static str, call: impl FnOnce([Variable; N]) -> Variable) {
    if let Err(difference) = compare(name, call) {
        panic!("`{name}` differs from PyTorch: {}", difference.message());
    }
    REPLAYS.with_borrow_mut(|replays| replays.push((name, Verdict::Same)));
}

/// Checks that `call` works, and that one of those differs.
#[track_caller]
pub fn differs<const N: usize>(name: &'static str, call: impl FnOnce([Variable; N]) -> Variable) {
    assert!(compare(name, call).is_err(), "`{name}` is as in PyTorch");
    REPLAYS.with_borrow_mut(|replays| replays.push((name, Verdict::Different)));
}

/// Checks that `call` raises an error with these words, on inputs that PyTorch took.
#[track_caller]
pub fn refused<const N: usize, T>(name: &'static str, words: &str, call: impl FnOnce([Variable; N]) -> T) {
    assert_refused(words, || call(inputs(name)));
    REPLAYS.with_borrow_mut(|replays| replays.push((name, Verdict::Different)));
}

fn inputs<const N: usize>(name: &str) -> [Variable; N] {
    assert!(!RECORDED.contains_key(&format!("{name}/{N}")), "`{name}` has more than {N} inputs");
    let inputs = std::array::from_fn(|number| recorded(&format!("{name}/{number}")));
    inputs.map(|x| if x.dtype().is_float() { x.with_grad() } else { x })
}

fn compare<const N: usize>(name: &str, call: impl FnOnce([Variable; N]) -> Variable) -> Result<()> {
    let (inputs, expected) = (inputs(name), recorded(&format!("{name}/y")));
    let y = call(inputs.clone());
    ensure!(y.dtype() == expected.dtype(), "the result is {}, not {}", y.dtype(), expected.dtype());
    ROUNDING.compare("the result", &y.value(), &expected.value())?;
    let Some(expected) = RECORDED.get(&format!("{name}/gradients")) else { return Ok(()) };
    if y.need_grad() {
        y.backward_with(Array::from_fn(y.shape(), |at| (at as f32).cos()));
    }
    let gradients = inputs.iter().filter(|x| x.need_grad()).map(|x| x.grad().unwrap_or_else(|| x.zeros_like()));
    ROUNDING.compare("the gradient", &joined(gradients).value(), expected)
}
