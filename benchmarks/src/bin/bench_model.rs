//! Times a model file's inference from Rust, in both modes.

use std::path::PathBuf;

use clap::Parser;
use nbla::formats::{Arrays, Model};
use nbla::prelude::*;
use nbla_benchmarks::measure::median_ms;

/// Times the inference of a model with one input from Rust, in both modes, and prints a line of JSON.
#[derive(Parser)]
struct Options {
    /// An .nnp file
    model: PathBuf,
    /// A safetensors file with the input
    input: PathBuf,
    /// Timed seconds for each mode
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,
}

fn main() -> nbla::Result<()> {
    let options = Options::parse();
    let model = Model::load(options.model)?;
    let (_, x) = Arrays::load(options.input)?.into_iter().next().ok_or("the input file has no array")?;
    let [eager, fixed] = [true, false].map(|eager| {
        let mut step = Step::new(|[x]| [model.call([x]).remove(0)]).auto_forward(eager);
        median_ms(options.seconds, || drop(step.run([x.clone()]))).0
    });
    println!("{}", serde_json::json!({ "Rust, eager": eager, "Rust, static": fixed }));
    Ok(())
}
