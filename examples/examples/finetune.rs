//! Fine-tunes ResNet-18 on a folder of images, and exports it as ONNX.
//!
//!     cargo run --release --example finetune --features images -- photos

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use nbla::formats::{Model, Port};
use nbla::prelude::*;
use nbla::train::data::{Crop, ImageFolder};
use nbla::{Error, ensure, error};
use nbla_examples::resnet18;

const REPOSITORY: &str = "timm/resnet18.a1_in1k";
/// The statistics of ImageNet, on which the weights were trained.
const MEAN: [f64; 3] = [0.485, 0.456, 0.406];
const DEVIATION: [f64; 3] = [0.229, 0.224, 0.225];

/// Fine-tunes ResNet-18 on a folder of images, and exports it as ONNX.
#[derive(Parser)]
struct Options {
    /// A folder with a subfolder of images for each class
    images: PathBuf,
    /// Leave out images that cannot be read, which are otherwise an error
    #[arg(long)]
    skip_unreadable: bool,
    /// ResNet-18 from timm or torchvision, as safetensors [default: `hf download` timm/resnet18.a1_in1k]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The model, which takes colour images from 0 to 1. The names of its classes go beside it
    #[arg(long, value_name = "FILE", default_value = "runs/finetune/model.onnx")]
    output: PathBuf,
    #[arg(long, default_value_t = 200)]
    steps: u64,
    #[arg(long, default_value = "16")]
    batch_size: NonZeroUsize,
    /// That of the new last layer. The other layers get a tenth of it
    #[arg(long, default_value_t = 3e-3)]
    learning_rate: f64,
    /// The height and the width that images are resized to
    #[arg(long, default_value_t = 224)]
    size: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Hugging Face's own client keeps the file in the cache that other tools share, and prints its path.
fn download() -> nbla::Result<PathBuf> {
    let url = format!("https://huggingface.co/{REPOSITORY}/resolve/main/model.safetensors");
    let failed = |cause: String| {
        error!("`hf download` failed: {cause}\nInstall `huggingface_hub`, or fetch {url} and give it as --weights")
    };
    let output = Command::new("hf").args(["download", "--quiet", REPOSITORY, "model.safetensors"]).output();
    let output = output.map_err(|cause| failed(cause.to_string()))?;
    let [path, complaint] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).trim().to_owned());
    if output.status.success() { Ok(path.into()) } else { Err(failed(complaint)) }
}

fn main() -> nbla::Result<()> {
    let Options { images, skip_unreadable, weights, output, steps, batch_size, learning_rate, size, seed } =
        Options::parse();
    nbla::random::seed(seed);
    let options = if skip_unreadable { ImageFolder::options().skip_unreadable() } else { ImageFolder::options() };
    let images = options.open(images, [size, size])?;
    images.skipped().iter().for_each(|path| println!("Skipped {}", path.display()));
    let (train, _) = images.clone().crop(Crop::Random(0.4)).flip().hold_out(0.2, seed);
    let (_, test) = images.clone().crop(Crop::Centre(0.95)).hold_out(0.2, seed);
    let classes = images.classes();
    ensure!(classes.len() > 1 && !test.is_empty(), "expected at least two classes and three images");
    println!("{} images to learn from and {} to test on, of {classes:?}", train.len(), test.len());

    let [mean, deviation] = [MEAN, DEVIATION].map(|values| Variable::new(Array::from(values).reshape([1, 3, 1, 1])));
    let model = |x: &Variable, p: &Parameters| resnet18::logits(&((x - &mean) / &deviation), classes.len(), p);
    let p = Parameters::new();
    let (head, body) = (p.scope("fc"), p.filter(|name| !name.starts_with("fc/")));
    let weights = weights.map_or_else(download, Ok)?;
    body.load_arrays(resnet18::weights(&weights)?).map_err(|cause| Error::file(&weights, cause))?;
    // This builds every layer, so a wrong checkpoint fails before any time is spent on training.
    Model::of([3, size, size], &p, model).map_err(|cause| Error::file(&weights, cause))?;
    ensure!(output.extension().is_some_and(|own| own == "onnx" || own == "nnp"), "--output must end in .onnx or .nnp");

    let solvers = [(&head, learning_rate), (&body, learning_rate / 10.0)]
        .map(|(p, rate)| Solver::new(AdamW::new(rate), p).weight_decay(0.01).schedule(Schedule::cosine(steps)));
    for (step, batch) in (1..=steps).zip(train.shuffled_batches(batch_size.get())) {
        let (x, t) = batch?;
        let loss = model(&x, &p).softmax_cross_entropy(t).mean();
        loss.backward();
        solvers.iter().for_each(Solver::update);
        if step % 10 == 0 {
            println!("step {step}: loss {loss}");
        }
    }
    let error = test.average(batch_size.get(), |(x, t)| model(&x, &p.eval()).top_n_error(t, 1))?;
    println!("test error: {:.1}%", 100.0 * error);

    let input = Port::batched("x", [3, size, size]).white(1.0);
    Model::trace([input], ["y"], &p, |[x], p| [model(&x, p)])?.save(&output)?;
    nbla::write_atomically(output.with_extension("classes.txt"), |file| writeln!(file, "{}", classes.join("\n")))?;
    println!("Wrote {}", output.display());
    Ok(())
}
