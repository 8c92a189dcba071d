//! `nbla infer`.

use nbla::Result;
use nbla::formats::Arrays;

use crate::info::plain;
use crate::inputs::{Inputs, named};
use crate::source::Source;

#[derive(clap::Args)]
pub struct Infer {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    inputs: Inputs,
    /// Write the outputs by name to .safetensors or .npz, or the only one to .npy. NAME= picks one [default: print]
    #[arg(short, long, value_name = "[NAME=]FILE")]
    output: Vec<String>,
}

impl Infer {
    pub fn run(self) -> Result<String> {
        let model = self.source.runnable()?;
        let names = model.output_names();
        let names = Vec::from_iter(names.iter().map(String::as_str));
        let targets = self.output.iter().map(|argument| named(argument, &names)).collect::<Result<Vec<_>>>()?;
        let results = model.call(&self.inputs.for_model(&model, &self.source).read_all(&model.inputs())?)?;
        let outputs = Vec::from_iter(names.into_iter().zip(results.iter().map(|result| result.value())));
        for (_, path) in &targets {
            let wanted = |index| targets.iter().any(|(own, other)| other == path && own.is_none_or(|own| own == index));
            Arrays::from_iter((0..outputs.len()).filter(|&at| wanted(at)).map(|at| outputs[at].clone())).save(path)?;
        }
        let printed = outputs.iter().filter(|_| targets.is_empty());
        Ok(printed.map(|(name, array)| format!("{}: {}\n{array}\n", plain(name), array.spec())).collect())
    }
}
