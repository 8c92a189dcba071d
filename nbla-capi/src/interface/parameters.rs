//! Trees of named variables.

use nbla_core::{Shape, Variable};
use nbla_parametric::{Initializer, Parameters};

use super::nth;
use crate::codes::Status;
use crate::export::export;
use crate::failure::{Failure, Result};
use crate::handle::ArrayHandle;
use crate::input::Arguments;
use crate::output::Out;

export!(
    /// An empty tree, whose initial values depend only on `seed` and on their full names.
    fn nbla_parameters_new(seed: u64, result: Out<Parameters>) {
        result.set(Parameters::with_seed(seed));
    }

    /// Frees the handle. The tree lasts while a view or a solver uses it. Null is allowed.
    fn nbla_parameters_free(parameters: Option<Box<Parameters>>) {
        drop(parameters);
    }

    /// A view of the subtree under `name`, which may hold slashes.
    fn nbla_parameters_scope(parameters: &Parameters, name: &str, result: Out<Parameters>) {
        result.set(parameters.scope(name));
    }

    /// A view whose parameters get no gradient.
    fn nbla_parameters_frozen(parameters: &Parameters, result: Out<Parameters>) {
        result.set(parameters.frozen());
    }

    /// The f32 parameter `name`. Solvers update it if it is `trainable`. If it is new, `initializer` fills it:
    /// {"constant": value}, {"normal": sigma}, {"uniform": [low, high]}, {"orthogonal": gain}, or null for zeros.
    fn nbla_parameters_get_or_create(
        parameters: &Parameters,
        name: &str,
        #[count(rank)] shape: Shape,
        initializer: Arguments,
        trainable: bool,
        result: Out<Variable>,
    ) {
        result.set(parameters.get_or_create(name, &shape, &read_initializer(&initializer)?, trainable)?);
    }

    /// Like nbla_parameters_get_or_create. A new parameter has the dtype and the values of `initial`.
    fn nbla_parameters_get_or_create_from(
        parameters: &Parameters,
        name: &str,
        initial: &ArrayHandle,
        trainable: bool,
        result: Out<Variable>,
    ) {
        let (initial, typed) = (&initial.array, parameters.with_dtype(initial.array.dtype()));
        result.set(typed.get_or_create_with(name, initial.shape(), trainable, |_| initial.clone())?);
    }

    /// The parameter `name`, which must exist.
    fn nbla_parameters_get(parameters: &Parameters, name: &str, result: Out<Variable>) {
        let unknown = || Failure::new(Status::UNKNOWN_NAME, format_args!("there is no parameter `{name}`"));
        result.set(parameters.get(name).ok_or_else(unknown)?);
    }

    /// The number of parameters in the view.
    fn nbla_parameters_count(parameters: &Parameters, result: Out<usize>) {
        result.set(parameters.len());
    }

    /// The name of the parameter with this number, in the order of their creation.
    fn nbla_parameters_name(parameters: &Parameters, index: usize, result: Out<String>) {
        result.set(nth(parameters.names(), index)?);
    }

    /// Writes the view to a safetensors file, atomically.
    fn nbla_parameters_save(parameters: &Parameters, path: &str) {
        parameters.save(path)?;
    }

    /// Reads a safetensors file into the view, before or after its parameters are created. A failure changes nothing.
    fn nbla_parameters_load(parameters: &Parameters, path: &str) {
        parameters.load(path)?;
    }
);

fn read_initializer(members: &Arguments) -> Result<Initializer> {
    let read = |(name, value): (&String, &serde_json::Value)| match (name.as_str(), value.as_array().map(Vec::as_slice))
    {
        _ if members.len() > 1 => None,
        ("constant", None) => value.as_f64().map(Initializer::constant),
        ("normal", None) => value.as_f64().map(Initializer::normal),
        ("orthogonal", None) => value.as_f64().map(Initializer::orthogonal),
        ("uniform", Some([low, high])) => Some(Initializer::uniform(low.as_f64()?, high.as_f64()?)),
        _ => None,
    };
    members.iter().next().map_or(Some(Initializer::ZERO), read).ok_or_else(|| {
        let forms = r#"{"constant": value}, {"normal": sigma}, {"uniform": [low, high]} or {"orthogonal": gain}"#;
        Failure::new(Status::INVALID_ARGUMENT, format_args!("`initializer` must be {forms}"))
    })
}
