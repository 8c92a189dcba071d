//! Cases of one function applied once.

use std::collections::HashMap;

use nbla::registry;
use nbla_core::{Array, Result, error};
use nbla_tests::{Invocation, Layout, Mode, Outcome, Tolerance};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::recording::Tensors;
use crate::{Case, Verdict, faults};

#[derive(Deserialize)]
pub struct FunctionCase {
    id: String,
    function: String,
    args: Map<String, Value>,
    inputs: Vec<Option<String>>,
    outputs: Vec<String>,
    inputs_after: Option<HashMap<String, String>>,
    output_grads: Option<Vec<String>>,
    input_grads: Option<Vec<Option<String>>>,
    #[serde(flatten)]
    tolerance: Tolerance,
}

impl Case for FunctionCase {
    fn id(&self) -> &str {
        &self.id
    }

    fn replay(&self, tensors: &Tensors) -> Result<Verdict> {
        let Some(entry) = registry::find(&self.function) else { return Ok(Verdict::Skipped) };
        let input = |(index, key): (usize, &Option<String>)| {
            let Some(key) = key else { return Ok(None) };
            let array = tensors.get(key)?;
            Ok(Some((array.clone(), self.gradient_key(index).is_some() && array.dtype().is_float())))
        };
        let inputs = self.inputs.iter().enumerate().map(input).collect::<Result<_>>()?;
        let invocation = Invocation { entry, inputs, arguments: self.args.clone(), outputs: Some(self.outputs.len()) };
        let seeds = self.output_grads.iter().flatten().map(|key| tensors.get(key).cloned());
        let seeds = seeds.collect::<Result<Vec<_>>>()?;
        self.replay_from(&invocation, &seeds, tensors).map(|()| Verdict::Passed).or_else(|failure| {
            let explains = |seeds: Vec<Array>| self.replay_from(&invocation, &seeds, tensors).is_ok();
            faults::in_function(&invocation, &seeds, explains).map(Verdict::Faulty).ok_or(failure)
        })
    }
}

impl FunctionCase {
    /// Checks the recording in every mode and layout, with `seeds` as the gradients of the outputs.
    fn replay_from(&self, invocation: &Invocation, seeds: &[Array], tensors: &Tensors) -> Result<()> {
        for mode in Mode::ALL {
            for layout in Layout::ALL {
                let outcome = invocation.run(mode, layout, |index, _| seeds.get(index).cloned());
                let checked = outcome.and_then(|outcome| outcome.map_or(Ok(()), |found| self.check(&found, tensors)));
                checked.map_err(|cause| error!("{} ({mode:?}, {layout:?})", cause.message()))?;
            }
        }
        Ok(())
    }

    fn gradient_key(&self, input: usize) -> Option<&String> {
        self.input_grads.as_ref()?.get(input)?.as_ref()
    }

    fn check(&self, outcome: &Outcome, tensors: &Tensors) -> Result<()> {
        let compare = |what: &str, index: usize, found, key: &String| {
            self.tolerance.compare(&format!("{what} {index}"), found, tensors.get(key)?)
        };
        for (index, (found, key)) in outcome.outputs.iter().zip(&self.outputs).enumerate() {
            compare("output", index, found, key)?;
        }
        for (index, (found, before)) in outcome.inputs.iter().zip(&self.inputs).enumerate() {
            let (Some(found), Some(before)) = (found, before) else { continue };
            let after = self.inputs_after.as_ref().and_then(|after| after.get(&index.to_string()));
            compare("afterwards, input", index, found, after.unwrap_or(before))?;
            if let Some(key) = self.gradient_key(index) {
                let found = outcome.gradients[index].as_ref().ok_or_else(|| error!("input {index} has no gradient"))?;
                compare("the gradient of input", index, found, key)?;
            }
        }
        Ok(())
    }
}
