//! The specification's files, as they are written. `docs/adding-a-function.md` describes each key.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

/// One file of functions or of layers.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Category {
    pub doc: String,
    /// Categories are listed from the lowest rank, so everyday ones come first.
    pub rank: u32,
    /// Whether its functions are elementwise, unless they say otherwise.
    #[serde(default)]
    pub elementwise: bool,
    #[serde(default)]
    pub choice: IndexMap<String, Choice>,
    #[serde(default)]
    pub function: IndexMap<String, Function>,
    #[serde(default)]
    pub layer: IndexMap<String, Layer>,
}

/// An argument type with a few named values.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub doc: String,
    pub values: IndexMap<String, String>,
}

/// Which trait or method the hand-written part provides.
#[derive(Clone, Copy, Default, Deserialize, Serialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Elementwise,
    #[default]
    Composite,
}

/// What `backward` does with a function.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all(deserialize = "snake_case"))]
pub enum Derivative {
    #[default]
    Exact,
    Surrogate,
    None,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Function {
    pub doc: String,
    pub formula: Option<String>,
    pub rust_name: Option<String>,
    pub stored_as: Option<String>,
    /// Whether NNabla lacks it.
    #[serde(default)]
    pub own: bool,
    pub elementwise: Option<bool>,
    #[serde(default)]
    pub kind: Kind,
    pub via: Option<String>,
    #[serde(default)]
    pub derivative: Derivative,
    pub inputs: Option<Vec<String>>,
    pub outputs: Option<Vec<String>>,
    #[serde(default)]
    pub arguments: IndexMap<String, Argument>,
    #[serde(default)]
    pub ignored: Vec<String>,
    pub forms: Option<Vec<String>>,
    pub method: Option<bool>,
    #[serde(default)]
    pub variants: IndexMap<String, Variant>,
    pub example: Example,
}

/// Another set of outputs from the same inputs and arguments.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    pub doc: String,
    pub outputs: Vec<String>,
    pub flag: Option<String>,
    #[serde(default)]
    pub forms: Vec<String>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Argument {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub default: Option<Value>,
    pub doc: Option<String>,
    /// The field's name, where the argument's own is taken in Rust.
    pub field: Option<String>,
    /// Whether NNabla's function lacks it.
    #[serde(default)]
    pub own: bool,
    /// The default of a call by name, which has NNabla's meaning, where that differs.
    pub by_name: Option<Value>,
    /// Its value in evaluation, if it is one that switches training on.
    pub evaluation: Option<Value>,
}

#[derive(Deserialize)]
pub struct Example {
    pub call: Option<String>,
    pub gives: Option<Value>,
    pub gives_shape: Option<Vec<usize>>,
    #[serde(flatten)]
    pub given: Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub doc: String,
    pub function: Option<String>,
    pub scope: Option<String>,
    #[serde(default)]
    pub composite: bool,
    pub inputs: Option<Vec<String>>,
    pub outputs: Option<Vec<String>>,
    #[serde(default)]
    pub arguments: IndexMap<String, Argument>,
    #[serde(default)]
    pub omit: Vec<String>,
    #[serde(default)]
    pub parameters: IndexMap<String, Parameter>,
    pub forms: Option<Vec<String>>,
    pub example: Example,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub name: String,
    pub doc: String,
    /// A `bool` argument of the layer, without which the parameter is left out.
    pub when: Option<String>,
    #[serde(default)]
    pub state: bool,
}

/// Parses one file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let parse = || anyhow::Ok(toml::from_str(&fs::read_to_string(path)?)?);
    parse().with_context(|| format!("in {}", path.display()))
}

/// Parses every file of a folder, and pairs it with its name.
pub fn read_categories(folder: &Path) -> Result<Vec<(String, Category)>> {
    let mut categories = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".toml")) {
            categories.push((name.to_owned(), read::<Category>(&path)?));
        }
    }
    categories.sort_by_key(|(name, category)| (category.rank, name.clone()));
    Ok(categories)
}
