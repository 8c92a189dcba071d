//! Times a model in `f32` and in 8 bits.

use std::path::PathBuf;

use clap::Parser;
use nbla::formats::Model;
use nbla::integer::IntegerModel;
use nbla::prelude::*;
use nbla_benchmarks::measure::median_ms;

/// Prints the median milliseconds of one call from real inputs to real outputs, as JSON.
#[derive(Parser)]
struct Options {
    /// The float model, an .nnp file
    model: PathBuf,
    /// The folder that `nbla quantize` made of it
    quantized: PathBuf,
    #[arg(long, default_value_t = 1)]
    batch_size: usize,
    /// How long to time each case
    #[arg(long, default_value_t = 0.3)]
    seconds: f64,
}

fn main() -> nbla::Result<()> {
    let Options { model, quantized, batch_size, seconds } = Options::parse();
    let (model, integer) = (Model::load(model)?, IntegerModel::load(quantized)?);
    let x = Variable::rand(model.network.inputs()[0].shape_for(batch_size)).value();
    let mut step = Step::new(|[x]| [model.call([x]).remove(0)]).auto_forward(false);
    let times = serde_json::json!({
        "f32 eager": median_ms(seconds, || drop(model.call([&x]))).0,
        "f32 static": median_ms(seconds, || drop(step.run([x.clone()]))).0,
        "int8": median_ms(seconds, || drop(integer.call(&x))).0,
    });
    println!("{times}");
    Ok(())
}
