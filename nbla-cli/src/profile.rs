//! `nbla profile`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use nbla::{Array, Result, debug, ensure};

use crate::inputs::Inputs;
use crate::runnable::Runnable;
use crate::source::Source;

#[derive(clap::Args)]
pub struct Profile {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    inputs: Inputs,
    /// The batch size of the zeros that stand in for inputs which are not given
    #[arg(short, long, default_value = "1")]
    batch_size: NonZeroUsize,
    /// How many times to run the model
    #[arg(long, default_value = "20")]
    runs: NonZeroUsize,
    /// Also write a trace that Perfetto or chrome://tracing opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

impl Profile {
    pub fn run(self) -> Result<String> {
        let model = self.source.runnable()?;
        let is_integer = matches!(model, Runnable::Integer(_));
        ensure!(!is_integer || self.trace.is_none(), "an integer model runs as a whole, so it has no trace");
        let ports = model.inputs();
        let inputs =
            self.inputs.for_model(&model, &self.source).read(&ports)?.into_iter().zip(&ports).map(|(given, port)| {
                // Zeros are valid for any input, indices included.
                given.unwrap_or_else(|| {
                    Array::filled(port.shape_for(self.batch_size.get()), 0.0, port.dtype).contiguous()
                })
            });
        let inputs: Vec<Array> = inputs.collect();
        let timed = |_| {
            let start = Instant::now();
            model.call(&inputs).map(|_| start.elapsed())
        };
        timed(0)?;
        let runs = self.runs.get();
        let mut times = (0..runs).map(timed).collect::<Result<Vec<_>>>()?;
        times.sort();
        let shapes = Vec::from_iter(inputs.iter().map(|input| input.spec().to_string())).join(", ");
        let (median, fastest) = (times[runs / 2], times[0]);
        let summary = format!("{runs} runs on {shapes}: median {median:.2?}, fastest {fastest:.2?}\n");
        if is_integer {
            return Ok(summary);
        }
        let (result, profile) = debug::profile(|| (0..runs).try_for_each(|run| timed(run).map(drop)));
        result?;
        self.trace.map(|path| profile.save_trace(path)).transpose()?;
        Ok(format!("{summary}\n{profile}\n"))
    }
}
