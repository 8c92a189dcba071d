//! The catalogue, through the registry.

use nbla_core::Variable;
use nbla_functions::registry::{self, Argument, Arity, Derivative, Entry, Port};
use serde_json::{Value, json};

use super::{nth, unknown_unless};
use crate::codes::Status;
use crate::export::export;
use crate::failure::{Failure, Result};
use crate::input::{Arguments, Variables};
use crate::output::{Out, Room};

export!(
    /// The number of functions.
    fn nbla_function_count(result: Out<usize>) {
        result.set(registry::entries().len());
    }

    /// The name of the function with this number.
    fn nbla_function_name(index: usize, result: Out<String>) {
        result.set(nth(registry::entries(), index)?.name);
    }

    /// A JSON object with a function's name, category, summary, derivative, inputs, arguments, outputs and variants.
    fn nbla_function_describe(name: &str, result: Out<String>) {
        let unknown = || Failure::new(Status::UNKNOWN_NAME, format_args!("there is no function `{name}`"));
        result.set(format!("{:#}", describe(registry::find(name).ok_or_else(unknown)?)));
    }

    /// Calls a function, and gives its first `output_count` outputs. An optional input may be null or left off.
    /// `arguments` is a JSON object, such as {"axes": [1], "keep_dims": true}, or null for the defaults.
    fn nbla_call(
        name: &str,
        #[count(input_count)] inputs: Variables,
        arguments: Arguments,
        #[count(output_count)] outputs: Room<Variable>,
    ) {
        let results = call(name, &inputs, &arguments, Some(outputs.len()))?;
        outputs.fill(results.into_iter())?;
    }

    /// Like nbla_call, for all the outputs that the inputs and arguments lead to. It fails if they have no room.
    fn nbla_call_all(
        name: &str,
        #[count(input_count)] inputs: Variables,
        arguments: Arguments,
        #[count(capacity)] outputs: Room<Variable>,
        output_count: Out<usize>,
    ) {
        output_count.set(outputs.fill(call(name, &inputs, &arguments, None)?.into_iter())?);
    }
);

fn call(name: &str, inputs: &Variables, arguments: &Arguments, outputs: Option<usize>) -> Result<Vec<Variable>> {
    registry::call(name, inputs, arguments, outputs)
        .map_err(|error| unknown_unless(registry::find(name).is_some(), error))
}

fn describe(entry: &Entry) -> Value {
    let derivative = match entry.derivative {
        Derivative::Exact => "exact",
        Derivative::Surrogate => "surrogate",
        Derivative::None => "none",
    };
    let variants =
        entry.variants.iter().map(|variant| json!({"flag": variant.flag, "outputs": ports(variant.outputs)}));
    json!({
        "name": entry.name,
        "category": entry.category,
        "summary": entry.summary,
        "derivative": derivative,
        "inputs": ports(entry.inputs),
        "arguments": entry.arguments.iter().map(argument).collect::<Value>(),
        "outputs": ports(entry.outputs),
        "variants": variants.collect::<Value>(),
    })
}

fn ports(ports: &[Port]) -> Value {
    let arity = |port: &Port| match port.arity {
        Arity::One => "one",
        Arity::Optional => "optional",
        Arity::Many => "many",
    };
    ports.iter().map(|port| json!({"name": port.name, "arity": arity(port)})).collect()
}

fn argument(argument: &Argument) -> Value {
    let default = argument.default.map(|text| text.parse::<Value>().expect("a default is JSON"));
    json!({"name": argument.name, "type": argument.kind, "required": default.is_none(), "default": default})
}
