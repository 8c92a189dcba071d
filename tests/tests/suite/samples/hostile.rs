//! Each row again, with inputs and arguments that are wrong or extreme.

use std::panic::{AssertUnwindSafe, catch_unwind};

use nbla::registry::Argument;
use nbla_core::random::Stream;
use nbla_core::{Array, DType, error};
use nbla_tests::{Invocation, Layout, Mode};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

/// The variable `TRIALS` asks for a longer search.
const TRIALS: u64 = 200;

fn pick<T: Clone>(choices: &[T], stream: &mut Stream) -> T {
    choices.choose(stream).expect("there are choices").clone()
}

fn hostile_array(usual: &Array, stream: &mut Stream) -> Array {
    let (mut shape, mut dtype) = (usual.shape().to_vec(), usual.dtype());
    let (axis, size) = (stream.random_range(0..=shape.len()), pick(&[0, 0, 1, 2, 5], stream));
    match stream.random_range(0..7) {
        0 => shape = (0..stream.random_range(0..6)).map(|_| stream.random_range(0..4)).collect(),
        1 => shape.insert(axis, size),
        2 | 3 if axis < shape.len() => shape[axis] = size,
        4 => shape.truncate(axis),
        5 => dtype = pick(DType::ALL, stream),
        _ => {
            let extremes = [0.0, -1.0, 0.5, 3.0, 1e30, -1e30, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
            return Array::from_fn(&shape, |_| pick(&extremes, stream)).cast(dtype);
        }
    }
    Array::from_fn(&shape, |index| (index % 2) as f64).cast(dtype)
}

fn hostile_value(kind: &str, usual: Option<&Value>, stream: &mut Stream) -> Value {
    let element = kind.trim_start_matches("Option<").trim_start_matches("List<").trim_end_matches('>');
    if kind.contains("List<") || matches!(element, "Shape" | "Sizes") {
        let element = if element == "f64" { element } else { "isize" };
        let mut items = usual.and_then(Value::as_array).cloned().unwrap_or_default();
        if items.is_empty() || stream.random_bool(0.3) {
            items.resize(stream.random_range(0..6), json!(1));
        }
        let count = items.len() as f64;
        for item in &mut items {
            if stream.random_bool(count.sqrt().recip()) {
                *item = hostile_value(element, None, stream);
            }
        }
        return items.into();
    }
    match element {
        "bool" => stream.random_bool(0.5).into(),
        "f64" => pick(&["0", "-1", "0.5", "1", "7", "1e-300", "1e30", "-1e300", "inf", "-inf", "nan"], stream).into(),
        "String" => pick(&["", "->", "...", "ii->i", "i,i", "é", "....", "ij->iji", "ij...,jk...,...k"], stream).into(),
        "DType" => pick(DType::ALL, stream).name().into(),
        _ if element.starts_with(char::is_lowercase) && !element.contains("::") => {
            let small = stream.random_range(-5..7);
            let [near, huge] = [json!(small), json!(1i64 << 40)];
            pick(&[near.clone(), near, json!(0), huge, json!(i64::MAX), json!(i64::MIN), json!(u64::MAX)], stream)
        }
        _ => pick(&["constant", "reflect", "repeat", "nearest", "linear", "cubic", "relu", "unknown"], stream).into(),
    }
}

fn spoil(row: &Invocation, stream: &mut Stream) -> Invocation {
    let mut row = Invocation { inputs: row.inputs.clone(), arguments: row.arguments.clone(), outputs: None, ..*row };
    for _ in 0..stream.random_range(1..=3) {
        let target = stream.random_range(0..row.inputs.len() + row.entry.arguments.len() + 1);
        if let Some(input) = row.inputs.get_mut(target) {
            let array = hostile_array(input.as_ref().map_or(&Array::zeros([2]), |(array, _)| array), stream);
            *input = stream.random_bool(0.9).then(|| (array.clone(), array.dtype().is_float()));
        } else if let Some(&Argument { name, kind, .. }) = row.entry.arguments.get(target - row.inputs.len()) {
            row.arguments.insert(name.into(), hostile_value(kind, row.arguments.get(name), stream));
        } else {
            // The same change to every input gets past the checks that they agree.
            let (axis, dtype) = (stream.random_range(0..6), pick(DType::ALL, stream));
            for (array, need_grad) in row.inputs.iter_mut().flatten() {
                *array = if axis < array.rank() { array.narrow(axis, 0, 0) } else { array.cast(dtype) };
                *need_grad &= array.dtype().is_float();
            }
        }
    }
    row
}

#[test]
fn hostile_calls_succeed_or_return_an_error() {
    let trials = std::env::var("TRIALS").map_or(TRIALS, |count| count.parse().expect("TRIALS is a number"));
    super::check_rows(|row| {
        for trial in 0..trials {
            let stream = &mut Stream::new(trial).child(row.entry.name.bytes().map(u64::from).sum());
            let (row, mode, layout) = (spoil(row, stream), pick(&Mode::ALL, stream), pick(&Layout::ALL, stream));
            // A result may be a huge view of a few elements, which would be slow to differentiate.
            let seed = |_, output: &nbla_core::Variable| (output.size() < 1 << 20).then(|| Array::ones(output.shape()));
            if catch_unwind(AssertUnwindSafe(|| row.run(mode, layout, seed).map(drop))).is_err() {
                let inputs: Vec<_> =
                    row.inputs.iter().map(|input| Some(input.as_ref()?.0.spec().to_string())).collect();
                return Err(error!("it panicked on {inputs:?} with {} ({mode:?})", Value::from(row.arguments)));
            }
        }
        Ok(())
    });
}
