//! The arguments and the inputs of one function, between NNabla's conventions and the registry's.

use nbla_core::{Result, error};
use nbla_functions::registry::{self, Entry};
use serde_json::{Map, Value};

use super::fields::word;
use super::text_format::{Field, Message};
use crate::network::Node;

/// Whether a list is stored as a `Shape` message, and not as a repeated field.
fn is_message(entry: &Entry, name: &str, kind: &str) -> bool {
    let repeated = matches!(name, "reps" | "pad_width" | "shifts" | "sizes" | "size" | "inq_iterations")
        || (entry.name, name) == ("interpolate", "output_size")
        || (entry.name, name) == ("scatter_nd", "shape");
    matches!(kind, "Shape" | "Sizes") && !repeated
}

fn is_list(kind: &str) -> bool {
    matches!(kind, "Shape" | "Sizes") || kind.contains("List<")
}

pub(super) fn read_arguments(entry: &Entry, function: &Message) -> Result<Map<String, Value>> {
    // A file leaves out what is zero, whatever the function's own default is.
    let zero = |kind: &str| match kind {
        _ if is_list(kind) => Some(Value::Array(Vec::new())),
        "bool" => Some(false.into()),
        "f64" | "i32" | "isize" | "usize" | "Option<isize>" | "Option<u64>" => Some(0.into()),
        _ => None,
    };
    let known = entry.arguments.iter().filter(|argument| argument.in_nnabla);
    let zeros = known.filter_map(|argument| Some((argument.name.to_owned(), zero(argument.kind)?)));
    let mut arguments: Map<_, _> = zeros.collect();
    let stored = function.0.iter().filter(|(name, _)| name.ends_with("_param"));
    let stored = stored.filter_map(|(_, field)| if let Field::Message(message) = field { Some(message) } else { None });
    for (name, field) in stored.flat_map(|message| &message.0) {
        let value = match field {
            Field::Text(text) => Value::from(&**text),
            Field::Message(shape) => shape.numbers::<i64>("dim")?.into(),
            Field::Word(word) => match &**word {
                "true" | "True" | "t" => true.into(),
                "false" | "False" | "f" => false.into(),
                _ => (word.parse::<i64>().map(Value::from).or_else(|_| word.parse().map(registry::float)))
                    .map_err(|_| error!("`{name}` cannot be {word}"))?,
            },
        };
        match arguments.entry(&**name).or_insert(Value::Null) {
            Value::Array(items) if !value.is_array() => items.push(value),
            place => *place = value,
        }
    }
    Ok(arguments)
}

/// Puts `None` for each optional input that is absent before one that is present. `rank` gives that of a stored input.
pub(super) fn place_inputs(
    entry: &Entry,
    arguments: &Map<String, Value>,
    stored: Vec<usize>,
    rank: impl Fn(usize) -> usize,
) -> Vec<Option<usize>> {
    let (count, is) = (stored.len(), |name: &str, value: Value| arguments.get(name) == Some(&value));
    let bias_at = |index| index < count && rank(index) == 1;
    let absent = |port: &str| match (entry.name, port) {
        ("lstm" | "gru" | "rnn", "weight") => is("num_layers", 1.into()),
        ("deformable_convolution", "mask") => bias_at(3),
        ("fused_convolution", "bias") => !bias_at(2),
        ("fused_convolution", "beta" | "gamma" | "mean" | "variance") => count < 6,
        (_, "beta") => is("no_bias", true.into()),
        (_, "gamma") => is("no_scale", true.into()),
        _ => false,
    };
    let mut inputs: Vec<_> = stored.into_iter().map(Some).collect();
    for (index, port) in entry.inputs.iter().enumerate() {
        if absent(port.name) && index < inputs.len() {
            inputs.insert(index, None);
        }
    }
    inputs
}

/// The message of a node's arguments, which is empty if NNabla's function has none.
pub(super) fn write_arguments(node: &Node, arguments: &Map<String, Value>) -> Message<'static> {
    let (entry, mut message) = (node.op.entry(), Message::default());
    for (name, value) in arguments {
        let argument = entry.arguments.iter().find(|argument| argument.name == name);
        let kind = argument.map_or("bool", |found| found.kind);
        let scalar = |value: &Value| match value {
            Value::String(text) if kind.contains("f64") => word(text),
            Value::String(text) => text.as_str().into(),
            other => word(other),
        };
        message = match value {
            _ if argument.is_some_and(|found| !found.in_nnabla) => message,
            Value::Null if name == "seed" => message.with(name, word(-1)),
            Value::Null => message,
            Value::Array(sizes) if is_message(entry, name, kind) => message.with(name, Message::of_sizes(sizes)),
            Value::Array(items) => message.with_all(name, items.iter().map(scalar)),
            _ => message.with(name, scalar(value)),
        };
    }
    for (index, port) in entry.inputs.iter().enumerate() {
        let flag = match port.name {
            _ if node.input(index).is_some() => continue,
            "beta" => "no_bias",
            "gamma" => "no_scale",
            _ => continue,
        };
        if entry.ignored.contains(&flag) {
            message = message.with(flag, word(true));
        }
    }
    message
}
