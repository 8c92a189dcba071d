//! Reads the table of sample inputs. `samples/README.md` describes its rows.

use std::fs;
use std::path::Path;

use nbla::registry;
use nbla_core::random::Stream;
use nbla_core::{Array, DType, primitives};
use nbla_tests::Invocation;
use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::{Map, Value};

/// Each row's text, and the call that it stands for.
pub fn rows() -> Vec<(String, Invocation)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")).unwrap();
    let paths = files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "txt"));
    let text: Vec<_> = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
    let lines = text.iter().flat_map(|text| text.lines()).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let row = |line: &str| invocations(line).unwrap_or_else(|| panic!("cannot read the row `{line}`"));
    lines.flat_map(row).collect()
}

fn invocations(line: &str) -> Option<Vec<(String, Invocation)>> {
    let (names, rest) = line.split_once('|')?;
    let (inputs, arguments) = rest.split_once('|').unwrap_or((rest, ""));
    let mut arguments: Map<String, Value> = serde_json::from_str(&format!("{{{arguments}}}")).ok()?;
    let outputs = arguments.remove("outputs").and_then(|count| count.as_u64()).map(|count| count as usize);
    let mut stream = Stream::new(0);
    let input = |text: &str| match text {
        "-" => Some(None),
        _ => {
            let array = array(text.trim_end_matches('!'), &mut stream)?;
            let need_grad = array.dtype().is_float() && !text.ends_with('!');
            Some(Some((array, need_grad)))
        }
    };
    let inputs: Vec<_> = inputs.split_whitespace().map(input).collect::<Option<_>>()?;
    let invocation = |name| {
        let call =
            Invocation { entry: registry::find(name)?, inputs: inputs.clone(), arguments: arguments.clone(), outputs };
        Some((format!("{name} |{rest}"), call))
    };
    names.split_whitespace().map(invocation).collect()
}

fn array(text: &str, stream: &mut Stream) -> Option<Array> {
    if let Some((dtype, literal)) = text.split_once('=') {
        let dtype =
            if dtype.is_empty() { DType::F32 } else { *DType::ALL.iter().find(|known| known.name() == dtype)? };
        return Some(nested(&serde_json::from_str(literal).ok()?)?.cast(dtype));
    }
    let (kind, shape) = text.split_at(text.find('[')?);
    let shape: Vec<usize> = serde_json::from_str(shape).ok()?;
    let mut spread = |value: &dyn Fn(f32) -> f32| {
        let fractions = fractions(shape.iter().product(), stream);
        Array::from_fn(&shape, |index| value(fractions[index]))
    };
    let any = |u: f32| if u < 0.5 { -0.1 - 3.8 * u } else { 0.1 + 3.8 * (u - 0.5) };
    Some(match kind {
        "any" => spread(&any),
        "mask" => spread(&f32::round),
        "definite" => definite(&spread(&|u| u - 0.5)),
        _ => match kind.strip_prefix("index:") {
            Some(count) => count.parse::<f32>().ok().map(|count| spread(&|u| u * count))?.cast(DType::I32),
            None => {
                let (low, high) = kind.split_once("..")?;
                let (low, high) = (low.parse::<f32>().ok()?, high.parse::<f32>().ok()?);
                spread(&|u| low + (high - low) * u)
            }
        },
    })
}

/// One value from the middle of each of `count` equal parts of 0..1, in random order, so that no two nearly tie.
fn fractions(count: usize, stream: &mut Stream) -> Vec<f32> {
    let mut values: Vec<_> =
        (0..count).map(|part| (part as f32 + stream.random_range(0.3..0.7)) / count as f32).collect();
    values.shuffle(stream);
    values
}

/// `a aᵀ + I` for each matrix.
fn definite(a: &Array) -> Array {
    let (rank, size) = (a.rank(), a.shape()[a.rank() - 1]);
    let axes: Vec<_> = (0..rank - 2).chain([rank - 1, rank - 2]).collect();
    let product = primitives::matrix_product(a, &a.permute(&axes), None).to_vec::<f32>();
    Array::from_fn(a.shape(), |index| product[index] + f32::from(index / size % size == index % size))
}

fn nested(value: &Value) -> Option<Array> {
    let Value::Array(items) = value else { return Some(Array::from_slice([], &[value.as_f64()?])) };
    let item = |item| nested(item).map(|array| array.reshape([&[1], array.shape()].concat()));
    Some(primitives::concatenate(&items.iter().map(item).collect::<Option<Vec<_>>>()?, 0))
}
