//! How an argument's type and default are spelled in Rust.

use anyhow::{Context, Result, bail};
use heck::ToUpperCamelCase;
use indexmap::IndexMap;
use serde::Serialize;
use toml::Value;

use crate::specification;

/// Arguments that many functions share, by name. An entry takes from here whatever it leaves out.
pub type Glossary = IndexMap<String, specification::Argument>;

#[derive(Clone, Serialize)]
pub struct Argument {
    pub name: String,
    pub field: String,
    doc: String,
    /// The field's type.
    stored: String,
    /// The type that the constructor and the setter take.
    accepted: String,
    /// Turns the accepted value, named like the field, into the stored one.
    conversion: String,
    pub required: bool,
    default: Option<String>,
    default_json: Option<String>,
    /// The default of a call by name.
    by_name_json: Option<String>,
    evaluation_json: Option<String>,
    own: bool,
    pub is_copy: bool,
    /// Whether a layer keeps this argument in its function.
    pub forwarded: bool,
}

impl Argument {
    pub fn all(arguments: &IndexMap<String, specification::Argument>, glossary: &Glossary) -> Result<Vec<Self>> {
        let resolve = |(name, written): (&String, _)| {
            Self::new(name, written, glossary.get(name)).with_context(|| format!("in argument `{name}`"))
        };
        arguments.iter().map(resolve).collect()
    }

    fn new(name: &str, written: &specification::Argument, shared: Option<&specification::Argument>) -> Result<Self> {
        // An argument that states its own type shares nothing but its name with the glossary's.
        let shared = shared.filter(|_| written.kind.is_none()).unwrap_or(written);
        let default = written.default.as_ref().or(shared.default.as_ref());
        let doc = written.doc.as_ref().or(shared.doc.as_ref()).context("there is no `doc`")?.clone();
        let field = written.field.as_deref().unwrap_or(name).to_owned();
        let stored = match (&shared.kind, default) {
            (Some(kind), _) => kind.as_str(),
            (None, Some(Value::Boolean(_))) => "bool",
            (None, Some(Value::Float(_))) => "f64",
            _ => bail!("there is no `type`, and the default is neither a bool nor a float"),
        };
        let optional = inner(stored, "Option");
        let given = optional.unwrap_or(stored);
        let (accepted, conversion) = match (given, inner(given, "List")) {
            ("Pairs", _) => ("impl AsRef<[[usize; 2]]>".into(), format!("{field}.as_ref().as_flattened().into()")),
            ("Shape", _) => ("impl AsRef<[usize]>".into(), format!("{field}.as_ref().into()")),
            (_, Some(element)) => (format!("impl AsRef<[{element}]>"), format!("{field}.as_ref().into()")),
            ("Sizes" | "String", _) => (format!("impl Into<{given}>"), format!("{field}.into()")),
            _ => (given.to_owned(), field.clone()),
        };
        let optional = optional.is_some();
        let conversion = if optional { format!("Some({conversion})") } else { conversion };
        let default_json = default.map(serde_json::to_string).transpose()?.or(optional.then(|| "null".into()));
        let by_name_json = shared.by_name.as_ref().map(serde_json::to_string).transpose()?.or(default_json.clone());
        let default = default.map(|value| literal(value, stored)).or(optional.then(|| "None".into()));
        Ok(Self {
            name: name.to_owned(),
            is_copy: !accepted.starts_with("impl"),
            required: default.is_none(),
            stored: stored.replace("Pairs", "Shape"),
            forwarded: false,
            field,
            doc,
            accepted,
            conversion,
            default,
            default_json,
            by_name_json,
            evaluation_json: written.evaluation.as_ref().map(serde_json::to_string).transpose()?,
            own: shared.own,
        })
    }
}

/// The `T` of `wrapper<T>`.
fn inner<'a>(kind: &'a str, wrapper: &str) -> Option<&'a str> {
    kind.strip_prefix(wrapper)?.strip_prefix('<')?.strip_suffix('>')
}

fn literal(value: &Value, stored: &str) -> String {
    match value {
        Value::String(text) if stored == "String" => format!("{text:?}.into()"),
        Value::String(choice) => format!("{stored}::{}", choice.to_upper_camel_case()),
        Value::Array(items) if items.is_empty() => "Default::default()".into(),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| literal(item, stored)).collect();
            format!("nbla_core::list![{}]", items.join(", "))
        }
        Value::Float(number) => float(*number),
        Value::Integer(number) => number.to_string(),
        other => (other.as_bool() == Some(true)).to_string(),
    }
}

/// A float literal.
pub fn float(number: f64) -> String {
    match number {
        f64::INFINITY => "f64::INFINITY".into(),
        f64::NEG_INFINITY => "f64::NEG_INFINITY".into(),
        _ if number.is_nan() => "f64::NAN".into(),
        _ => format!("{number:?}"),
    }
}
