//! `nbla quantize`.

use std::path::PathBuf;

use nbla::Result;
use nbla::integer::{IntegerModel, Quantizer};

use crate::inputs::Inputs;
use crate::source::Source;

#[derive(clap::Args)]
#[command(
    after_help = "The inputs are the calibration data: a few hundred samples like those that the model was trained on."
)]
pub struct Quantize {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    inputs: Inputs,
    /// The folder to write the integer model to
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Refuse a model with an output whose error is over this share of its spread. `inf` accepts any model
    #[arg(long, value_name = "SHARE", default_value_t = Quantizer::TOLERANCE)]
    tolerance: f64,
}

impl Quantize {
    pub fn run(self) -> Result<String> {
        let model = self.source.model()?;
        let batches = self.inputs.read_all(model.network.inputs())?;
        let (integer, accuracy) = Quantizer::new().tolerance(self.tolerance).quantize(&model, batches)?;
        self.inputs.white.into_iter().try_fold(integer, IntegerModel::with_white)?.save(&self.output)?;
        Ok(format!(
            "{accuracy}\n\nEach error is relative to the float model, on the {} samples given.\n",
            accuracy.samples
        ))
    }
}
