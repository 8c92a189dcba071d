//! Inputs, outputs, short forms and examples: what functions and layers have in common.

use anyhow::{Context, Result, bail};
use serde::Serialize;
use toml::Value;

use crate::argument::{Argument, float};
use crate::specification::Example;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Arity {
    One,
    Optional,
    Many,
}

/// An input or an output, written `x`, `bias?` or `xs*`. `mask?: Mask` is an optional mask for attention.
#[derive(Clone, Serialize)]
pub struct Port {
    pub name: String,
    pub arity: Arity,
    is_mask: bool,
}

impl Port {
    pub fn all(written: Option<&Vec<String>>, default: &str) -> Vec<Self> {
        written.map_or_else(|| vec![Self::new(default)], |ports| ports.iter().map(|port| Self::new(port)).collect())
    }

    fn new(written: &str) -> Self {
        let (written, is_mask) = written.strip_suffix(": Mask").map_or((written, false), |name| (name, true));
        let arity = match written.chars().last() {
            Some('?') => Arity::Optional,
            Some('*') => Arity::Many,
            _ => Arity::One,
        };
        Self { name: written.trim_end_matches(['?', '*']).to_owned(), arity, is_mask }
    }
}

/// A free function, written `sum_axes(axes)` or `cumsum_reversed(axis, reverse = true)`.
#[derive(Serialize)]
pub struct Form {
    pub name: String,
    taken: Vec<Argument>,
    presets: Vec<(String, String)>,
}

impl Form {
    /// The written forms, or else one that has the entry's name and takes the required arguments.
    pub fn all(written: Option<&Vec<String>>, name: &str, arguments: &[Argument]) -> Result<Vec<Self>> {
        let Some(written) = written else {
            let taken = arguments.iter().filter(|argument| argument.required).cloned().collect();
            return Ok(vec![Self { name: name.to_owned(), taken, presets: Vec::new() }]);
        };
        written.iter().map(|form| Self::new(form, arguments).with_context(|| format!("in form `{form}`"))).collect()
    }

    fn new(written: &str, arguments: &[Argument]) -> Result<Self> {
        let (name, list) = written.strip_suffix(')').and_then(|form| form.split_once('(')).context("not a call")?;
        let mut form = Self { name: name.to_owned(), taken: Vec::new(), presets: Vec::new() };
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            match item.split_once(" = ") {
                Some((field, value)) => form.presets.push((field.to_owned(), value.to_owned())),
                None => {
                    let argument = arguments.iter().find(|argument| argument.field == item);
                    form.taken.push(argument.with_context(|| format!("there is no argument `{item}`"))?.clone());
                }
            }
        }
        Ok(form)
    }
}

/// The statements of a documentation test. `usual_call` serves where the example names no call.
pub fn example_lines(example: &Example, usual_call: &str) -> Result<Vec<String>> {
    let mut lines: Vec<_> = (example.given.iter())
        .map(|(name, value)| match value {
            Value::String(expression) => format!("let {name} = {expression};"),
            _ => format!("let {name} = Variable::new({});", nested(value)),
        })
        .collect();
    lines.push(format!("let y = {};", example.call.as_deref().unwrap_or(usual_call)));
    lines.push(match (&example.gives, &example.gives_shape) {
        (Some(value), _) => format!("assert_close(&y, {});", nested(value)),
        (None, Some(shape)) => format!("assert_eq!(y.shape(), {shape:?});"),
        (None, None) => bail!("the example has neither `gives` nor `gives_shape`"),
    });
    Ok(lines)
}

fn nested(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(nested).collect::<Vec<_>>().join(", ")),
        Value::Integer(number) => float(*number as f64),
        Value::Float(number) => float(*number),
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}
