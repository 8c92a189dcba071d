//! Model files.

use nbla_core::Variable;
use nbla_formats::{Model, Port, Size};
use nbla_parametric::Parameters;
use serde_json::{Value, json};

use crate::codes::Status;
use crate::export::export;
use crate::failure::Failure;
use crate::input::Required;
use crate::output::{Out, Room};

export!(
    /// Reads an .nnp file, or an .nntxt file that has its parameters in it.
    fn nbla_model_load(path: &str, result: Out<Model>) {
        result.set(Model::load(path)?);
    }

    /// Frees the handle. Null is allowed.
    fn nbla_model_free(model: Option<Box<Model>>) {
        drop(model);
    }

    /// A JSON object with the model's name, its inputs (name, dtype, and shape with -1 for the batch) and its outputs.
    fn nbla_model_describe(model: &Model, result: Out<String>) {
        let network = &model.network;
        let inputs: Value = network.inputs().iter().map(describe).collect();
        let outputs: Value = network.output_names().into_iter().map(|name| json!({"name": name})).collect();
        result.set(format!("{:#}", json!({"name": network.name(), "inputs": inputs, "outputs": outputs})));
    }

    /// Runs the model at any batch size, and gives its first `output_count` outputs.
    /// Without `training`, dropout and batch statistics are off, and no result needs a gradient.
    fn nbla_model_call(
        model: &Model,
        #[count(input_count)] inputs: Required,
        training: bool,
        #[count(output_count)] outputs: Room<Variable>,
    ) {
        let (wanted, count) = (outputs.len(), model.network.output_names().len());
        if wanted > count {
            let cause = format_args!("{wanted} outputs were asked for, but there are {count}");
            return Err(Failure::new(Status::FAILED, cause));
        }
        let results =
            if training { model.network.try_call(inputs.0, &model.parameters) } else { model.try_call(inputs.0) };
        outputs.fill(results?.into_iter().take(wanted))?;
    }

    /// The model's own parameters, which a solver can train further.
    fn nbla_model_parameters(model: &Model, result: Out<Parameters>) {
        result.set(model.parameters.clone());
    }

    /// Writes the model, atomically, in the format that the path's extension names, such as .nnp or .onnx.
    fn nbla_model_save(model: &Model, path: &str) {
        model.save(path)?;
    }
);

fn describe(port: &Port) -> Value {
    let size = |size: &Size| if let Size::Fixed(size) = size { json!(size) } else { json!(-1) };
    json!({"name": port.name, "dtype": port.dtype.name(), "shape": port.shape.iter().map(size).collect::<Value>()})
}
