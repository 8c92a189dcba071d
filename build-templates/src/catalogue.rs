//! The specification with every default filled in, as the templates see it.

use std::path::Path;

use anyhow::{Context, Result};
use heck::ToUpperCamelCase;
use serde::Serialize;

use crate::argument::{Argument, Glossary};
use crate::signature::{Arity, Form, Port, example_lines};
use crate::specification::{self, Derivative, Kind, Parameter};

#[derive(Serialize)]
pub struct Category<T> {
    pub name: String,
    doc: String,
    choices: Vec<Choice>,
    pub entries: Vec<T>,
}

#[derive(Serialize)]
struct Choice {
    name: String,
    doc: String,
    /// The name in files, the name in Rust and the documentation of each value.
    values: Vec<(String, String, String)>,
}

#[derive(Serialize)]
pub struct Function {
    name: String,
    type_name: String,
    stored_as: String,
    own: bool,
    elementwise: bool,
    doc: String,
    formula: Option<String>,
    kind: Kind,
    via: Option<String>,
    derivative: Derivative,
    inputs: Vec<Port>,
    arguments: Vec<Argument>,
    ignored: Vec<String>,
    has_methods: bool,
    /// The usual outputs come first, then the variants.
    calls: Vec<Call>,
    example: Vec<String>,
}

#[derive(Serialize)]
struct Call {
    suffix: String,
    /// Its name in `Operation`.
    variant: String,
    doc: Option<String>,
    flag: Option<String>,
    outputs: Vec<Port>,
    forms: Vec<Form>,
}

#[derive(Serialize)]
pub struct Layer {
    name: String,
    type_name: String,
    doc: String,
    scope: Option<String>,
    composite: bool,
    function: Option<String>,
    function_inputs: Vec<Port>,
    inputs: Vec<Port>,
    outputs: Vec<Port>,
    arguments: Vec<Argument>,
    parameters: Vec<(String, Parameter)>,
    forms: Vec<Form>,
    example: Vec<String>,
}

/// All that is generated.
pub struct Catalogue {
    pub functions: Vec<Category<Function>>,
    pub layers: Vec<Category<Layer>>,
}

impl Catalogue {
    pub fn read(folder: &Path) -> Result<Self> {
        let glossary: Glossary = specification::read(&folder.join("arguments.toml"))?;
        let functions = categories(&folder.join("functions"), |category| {
            let resolve =
                |(name, entry): (String, _)| Function::new(&name, entry, category.elementwise, &glossary).context(name);
            category.function.drain(..).map(resolve).collect()
        })?;
        let layers = categories(&folder.join("layers"), |category| {
            let resolve = |(name, entry): (String, _)| Layer::new(&name, entry, &glossary, &functions).context(name);
            category.layer.drain(..).map(resolve).collect()
        })?;
        Ok(Self { functions, layers })
    }
}

fn categories<T>(
    folder: &Path,
    entries: impl Fn(&mut specification::Category) -> Result<Vec<T>>,
) -> Result<Vec<Category<T>>> {
    let resolve = |(name, mut category): (String, specification::Category)| {
        let entries = entries(&mut category).with_context(|| format!("in {name}.toml"))?;
        let choices = category.choice.into_iter().map(|(name, choice)| {
            let values =
                choice.values.into_iter().map(|(value, doc)| (value.clone(), value.to_upper_camel_case(), doc));
            Choice { name, doc: choice.doc, values: values.collect() }
        });
        Ok(Category { name, doc: category.doc, choices: choices.collect(), entries })
    };
    specification::read_categories(folder)?.into_iter().map(resolve).collect()
}

impl Function {
    fn new(name: &str, entry: specification::Function, elementwise: bool, glossary: &Glossary) -> Result<Self> {
        let arguments = Argument::all(&entry.arguments, glossary)?;
        let inputs = Port::all(entry.inputs.as_ref(), "x");
        let has_methods = entry.method.unwrap_or(inputs.first().is_some_and(|input| input.arity == Arity::One));
        let rust_name = entry.rust_name.as_deref().unwrap_or(name);
        let forms = Form::all(entry.forms.as_ref(), rust_name, &arguments)?;

        let operands: Vec<_> = inputs.iter().map(|input| input.name.as_str()).collect();
        let form = forms.first().map_or(name, |form| &form.name);
        let usual_call = match operands.split_first() {
            Some((first, others)) if has_methods => format!("{first}.{form}({})", others.join(", ")),
            _ => format!("f::{form}({})", operands.join(", ")),
        };

        let outputs = Port::all(entry.outputs.as_ref(), "y");
        let type_name = rust_name.to_upper_camel_case();
        let mut calls =
            vec![Call { suffix: String::new(), variant: type_name.clone(), doc: None, flag: None, outputs, forms }];
        for (suffix, variant) in entry.variants {
            calls.push(Call {
                suffix: format!("_{suffix}"),
                variant: format!("{type_name}{}", suffix.to_upper_camel_case()),
                doc: Some(variant.doc),
                flag: variant.flag,
                outputs: Port::all(Some(&variant.outputs), "y"),
                forms: Form::all(Some(&variant.forms), name, &arguments)?,
            });
        }
        Ok(Self {
            name: name.to_owned(),
            type_name,
            stored_as: entry.stored_as.unwrap_or_else(|| name.to_upper_camel_case()),
            own: entry.own,
            elementwise: entry.elementwise.unwrap_or(elementwise || entry.kind == Kind::Elementwise),
            doc: entry.doc,
            formula: entry.formula,
            kind: entry.kind,
            via: entry.via,
            derivative: entry.derivative,
            ignored: entry.ignored,
            example: example_lines(&entry.example, &usual_call)?,
            inputs,
            arguments,
            has_methods,
            calls,
        })
    }
}

impl Layer {
    fn new(name: &str, entry: specification::Layer, glossary: &Glossary, all: &[Category<Function>]) -> Result<Self> {
        let find = |name: &String| {
            let function = all.iter().flat_map(|category| &category.entries).find(|function| function.name == *name);
            function.with_context(|| format!("there is no function `{name}`"))
        };
        let function = entry.function.as_ref().map(find).transpose()?;
        let mut arguments = Argument::all(&entry.arguments, glossary)?;
        for argument in function.iter().flat_map(|function| &function.arguments) {
            if !entry.omit.contains(&argument.name) {
                let mut argument = argument.clone();
                argument.forwarded = true;
                arguments.push(argument);
            }
        }
        let outputs = match (&entry.outputs, function) {
            (None, Some(function)) => function.calls[0].outputs.clone(),
            (written, _) => Port::all(written.as_ref(), "y"),
        };
        Ok(Self {
            name: name.to_owned(),
            type_name: name.to_upper_camel_case(),
            doc: entry.doc,
            scope: entry.scope,
            composite: entry.composite || function.is_none(),
            function: function.map(|function| function.type_name.clone()),
            function_inputs: function.map(|function| function.inputs.clone()).unwrap_or_default(),
            inputs: Port::all(entry.inputs.as_ref(), "x"),
            parameters: entry.parameters.into_iter().collect(),
            forms: Form::all(entry.forms.as_ref(), name, &arguments)?,
            example: example_lines(&entry.example, &format!("pf::{name}(x, &p)"))?,
            outputs,
            arguments,
        })
    }
}
