//! `nbla infer`.

use nbla::formats::Arrays;
use nbla::{Result, error};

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
        let model = self.source.model()?;
        let (ports, names) = (model.network.inputs(), model.network.output_names());
        let targets = self.output.iter().map(|argument| named(argument, &names)).collect::<Result<Vec<_>>>()?;
        let inputs = self.inputs.read(ports)?.into_iter().zip(ports).map(|(array, port)| {
            array.ok_or_else(|| error!("the model needs {port}: give it with `--input {}=FILE`", port.name))
        });
        let results = model.try_call(inputs.collect::<Result<Vec<_>>>()?)?;
        let outputs = Vec::from_iter(names.into_iter().zip(results.iter().map(|result| result.value())));
        for (_, path) in &targets {
            let wanted = |index| targets.iter().any(|(own, other)| other == path && own.is_none_or(|own| own == index));
            Arrays::from_iter((0..outputs.len()).filter(|&at| wanted(at)).map(|at| outputs[at].clone())).save(path)?;
        }
        let printed = outputs.iter().filter(|_| targets.is_empty());
        Ok(printed.map(|(name, array)| format!("{}: {}\n{array}\n", plain(name), array.spec())).collect())
    }
}
