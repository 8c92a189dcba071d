//! Calls functions by name, with arguments from data. Model files and other languages go through here.
//!
//! ```
//! use nbla_core::Variable;
//! use nbla_functions::registry;
//!
//! let arguments = registry::json!({ "axes": [1], "with_index": true });
//! let x = Variable::new([[1.0, 5.0], [3.0, 2.0]]);
//! let outputs = registry::call("max", &[Some(x)], arguments.as_object().unwrap(), None)?;
//! assert_eq!(outputs[0].to_vec::<f32>(), [5.0, 3.0]);
//! assert_eq!(outputs[1].to_vec::<i32>(), [1, 0]);
//! # Ok::<(), nbla_core::Error>(())
//! ```

pub(crate) mod arguments;
mod engine;
mod operation;

use arguments::FromValue;
pub use arguments::float;
pub use engine::{in_catalogue, operation_of};
use nbla_core::{Op, Result, Variable, ensure, error};
pub use serde_json::{Map, Value, json};

use crate::generated::entries::ENTRIES;
pub use crate::generated::operation::Operation;
use crate::wrapper::{Specs, composition};

/// The description of a function.
#[derive(Debug)]
pub struct Entry {
    /// Its name, which is NNabla's where NNabla has it.
    pub name: &'static str,
    /// Its name in NNabla's model files.
    pub stored_as: &'static str,
    /// Whether NNabla has it.
    pub in_nnabla: bool,
    /// Whether each element of its result depends only on that element of each input, once they are broadcast.
    pub elementwise: bool,
    /// The module of [`f`](crate::f) that holds it.
    pub category: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// What `backward` does with it.
    pub derivative: Derivative,
    /// Its inputs, in order.
    pub inputs: &'static [Port],
    /// Its usual outputs.
    pub outputs: &'static [Port],
    /// The other sets of outputs that it can give.
    pub variants: &'static [Variant],
    /// Its arguments.
    pub arguments: &'static [Argument],
    /// Arguments that are accepted and have no effect, such as `inplace`.
    pub ignored: &'static [&'static str],
    pub(crate) read: fn(&Given) -> Result<Operation>,
}

/// What `backward` does with a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derivative {
    /// It follows the true derivative, to any order.
    Exact,
    /// It follows a convention, such as passing the gradient straight through a rounding.
    Surrogate,
    /// It stops there.
    None,
}

/// An input or an output.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Port {
    /// Its name.
    pub name: &'static str,
    /// How many variables it stands for.
    pub arity: Arity,
}

/// How many variables a [`Port`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// One or none.
    Optional,
    /// All that are left.
    Many,
}

/// Another set of outputs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Variant {
    /// The `bool` argument that chooses it. Without one, asking for this many outputs does.
    pub flag: Option<&'static str>,
    /// The outputs.
    pub outputs: &'static [Port],
}

/// An argument. Floats may be given as `"inf"`, `"-inf"` or `"nan"`, and `null` means the default.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Argument {
    /// Its name.
    pub name: &'static str,
    /// Its type in Rust.
    pub kind: &'static str,
    /// Its default as JSON, unless it is required.
    pub default: Option<&'static str>,
    /// Whether NNabla's function has it. If not, the default gives NNabla's meaning.
    pub in_nnabla: bool,
    /// Its value in evaluation as JSON, if it is one that switches training on.
    pub evaluation: Option<&'static str>,
}

/// Every function, with the everyday categories first.
pub fn entries() -> &'static [Entry] {
    ENTRIES
}

/// The function that has this [`name`](Entry::name), or is [`stored_as`](Entry::stored_as) it.
pub fn find(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.name == name || entry.stored_as == name)
}

/// [`find`]s a function and [`call`](Entry::call)s it.
#[track_caller]
pub fn call(
    name: &str,
    inputs: &[Option<Variable>],
    arguments: &Map<String, Value>,
    outputs: Option<usize>,
) -> Result<Vec<Variable>> {
    entry(name)?.call(inputs, arguments, outputs)
}

/// Like [`find`], with an error that suggests the nearest name.
pub fn entry(name: &str) -> Result<&'static Entry> {
    let nearest = || ENTRIES.iter().map(|entry| entry.name).min_by_key(|known| strsim::levenshtein(known, name));
    let unknown = || error!("there is no function `{name}`; the nearest is `{}`", nearest().unwrap_or_default());
    find(name).ok_or_else(unknown)
}

impl Entry {
    /// Calls the function. An optional input may be `None`, or left off the end.
    ///
    /// `outputs` is the number of outputs that are wanted. Without it, the arguments decide.
    #[track_caller]
    pub fn call(
        &self,
        inputs: &[Option<Variable>],
        arguments: &Map<String, Value>,
        outputs: Option<usize>,
    ) -> Result<Vec<Variable>> {
        composition(self.name, &inputs.iter().flatten().fold(Specs::new(), Specs::one), || {
            let mut results = self.operation(arguments, outputs)?.apply(inputs.to_vec())?.into_vec();
            let wanted = outputs.unwrap_or(results.len());
            ensure!(wanted <= results.len(), "{wanted} outputs were asked for, but there are {}", results.len());
            results.truncate(wanted);
            Ok(results)
        })
    }

    /// The function with these arguments, as a value. `outputs` is as for [`call`](Self::call).
    pub fn operation(&self, arguments: &Map<String, Value>, outputs: Option<usize>) -> Result<Operation> {
        self.check_names(arguments)?;
        (self.read)(&Given { entry: self, arguments, variant: self.variant(arguments, outputs)? })
    }

    fn check_inputs(&self, inputs: &[Option<Variable>]) -> Result<()> {
        let mut inputs = inputs.iter();
        for port in self.inputs {
            let complete = match port.arity {
                Arity::Many => inputs.all(Option::is_some),
                arity => matches!(inputs.next(), Some(Some(_))) || arity == Arity::Optional,
            };
            ensure!(complete, "the input `{}` is missing", port.name);
        }
        ensure!(inputs.all(Option::is_none), "expected at most {} inputs", self.inputs.len());
        Ok(())
    }

    fn check_names(&self, arguments: &Map<String, Value>) -> Result<()> {
        let flags = self.variants.iter().filter_map(|variant| variant.flag);
        let known = self.arguments.iter().map(|argument| argument.name).chain(flags);
        for name in arguments.keys().map(String::as_str).filter(|name| !self.ignored.contains(name)) {
            let mut others = known.clone();
            ensure!(
                others.any(|other| other == name),
                "`{name}` is not one of the arguments {:?}",
                Vec::from_iter(known)
            );
        }
        Ok(())
    }

    fn variant(&self, arguments: &Map<String, Value>, outputs: Option<usize>) -> Result<Option<usize>> {
        for (index, variant) in self.variants.iter().enumerate() {
            let chosen = match variant.flag {
                Some(flag) => given(arguments, flag).map_or(Ok(false), |value| read(flag, value))?,
                None => outputs == Some(variant.outputs.len()),
            };
            if chosen {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

fn given<'a>(arguments: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    arguments.get(name).filter(|value| !value.is_null())
}

fn read<T: FromValue>(name: &str, value: &Value) -> Result<T> {
    T::from_value(value).map_err(|cause| error!("the argument `{name}` {}", cause.message()))
}

/// The arguments of one call.
pub(crate) struct Given<'a> {
    entry: &'a Entry,
    arguments: &'a Map<String, Value>,
    pub(crate) variant: Option<usize>,
}

impl Given<'_> {
    #[inline(never)]
    pub(crate) fn argument<T: FromValue>(&self, index: usize) -> Result<T> {
        let Argument { name, default, .. } = self.entry.arguments[index];
        match (given(self.arguments, name), default) {
            (Some(value), _) => read(name, value),
            (None, Some(default)) => read(name, &default.parse().map_err(nbla_core::Error::caused_by)?),
            (None, None) => Err(error!("the argument `{name}` is required")),
        }
    }
}
