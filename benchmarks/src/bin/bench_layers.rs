//! Times single layers, forward and backward, beside PyTorch, on sizes drawn from a seed.

use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use nbla::prelude::*;
use nbla::random::Stream;
use nbla_benchmarks::measure::{geometric_mean, median_ms};
use nbla_benchmarks::peer::{json_lines, number};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

/// Times single layers, forward and backward, beside PyTorch, on sizes drawn from a seed. Keep the machine idle.
#[derive(Parser)]
struct Options {
    /// Chooses the sizes
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many layers to draw
    #[arg(long, default_value_t = 60)]
    cases: usize,
    /// Timed seconds for each library on each layer
    #[arg(long, default_value_t = 0.1)]
    seconds: f64,
    /// An interpreter that has PyTorch installed
    #[arg(long, default_value = "python3")]
    python: PathBuf,
}

const KINDS: [&str; 10] = [
    "convolution",
    "convolution",
    "convolution",
    "deconvolution",
    "depthwise",
    "grouped",
    "affine",
    "batch_normalization",
    "max_pooling",
    "average_pooling",
];

#[derive(Clone, Copy, Debug)]
struct Layer {
    kind: &'static str,
    batch: usize,
    inputs: usize,
    outputs: usize,
    size: usize,
    kernel: usize,
    stride: usize,
    pad: usize,
    groups: usize,
}

impl Layer {
    /// Draws until the layer is of a size that trains on a CPU: under 16 million elements and 4 GFLOP forward.
    fn draw(kind: &'static str, rng: &mut Stream) -> Self {
        let mut between = |low: f64, high: f64| (low * (high / low).powf(rng.random())).round() as usize;
        let (batch, size) = (between(1.0, 512.0), between(8.0, 224.0));
        let (groups, inputs, outputs) = match kind {
            "depthwise" => [between(8.0, 512.0); 3].into(),
            "grouped" => {
                let groups = between(2.0, 32.0);
                (groups, groups * between(2.0, 32.0), groups * between(2.0, 32.0))
            }
            "affine" => (1, between(8.0, 4096.0), between(8.0, 4096.0)),
            _ => (1, between(1.0, 512.0), between(1.0, 512.0)),
        };
        let kernels: &[usize] = if kind.ends_with("pooling") { &[2, 3] } else { &[1, 3, 3, 3, 4, 5, 7] };
        let (kernel, stride) = (*kernels.choose(rng).expect("not empty"), 1 + usize::from(rng.random_bool(0.4)));
        let pad = if rng.random_bool(0.7) { (kernel - 1) / 2 } else { 0 };
        let layer = Self { kind, batch, inputs, outputs, size, kernel, stride, pad, groups };
        let pixels = layer.input_shape().iter().product::<usize>() / inputs
            * if kind == "deconvolution" { stride * stride } else { 1 };
        let work = layer.weight_shape().map_or(0, |shape| shape.iter().product::<usize>() * pixels / (stride * stride));
        if pixels * inputs.max(outputs) < 1 << 24 && work < 1 << 31 { layer } else { Self::draw(kind, rng) }
    }

    fn input_shape(&self) -> Vec<usize> {
        [self.batch, self.inputs, self.size, self.size][..if self.kind == "affine" { 2 } else { 4 }].into()
    }

    fn weight_shape(&self) -> Option<Vec<usize>> {
        match self.kind {
            "affine" => Some(vec![self.inputs, self.outputs]),
            "deconvolution" => Some(vec![self.inputs, self.outputs, self.kernel, self.kernel]),
            "convolution" | "depthwise" | "grouped" => {
                Some(vec![self.outputs, self.inputs / self.groups, self.kernel, self.kernel])
            }
            _ => None,
        }
    }

    fn call(&self, x: &Variable, p: &Parameters) -> Variable {
        let ([kernel, stride, pad], maps) = ([self.kernel, self.stride, self.pad].map(|size| [size; 2]), self.outputs);
        match self.kind {
            "affine" => pf::affine(x, maps, p),
            "batch_normalization" => pf::batch_normalization(x, p),
            "max_pooling" => x.apply(f::MaxPooling::new(kernel).stride(stride).pad(pad)),
            "average_pooling" => x.apply(f::AveragePooling::new(kernel).stride(stride).pad(pad)),
            "deconvolution" => pf::Deconvolution::new(maps, kernel).stride(stride).pad(pad).call(x, p),
            _ => pf::Convolution::new(maps, kernel).stride(stride).pad(pad).group(self.groups).call(x, p),
        }
    }

    /// The input is channels-last, as it is within a network. PyTorch is given the better of its two layouts.
    fn time(&self, seconds: f64) -> f64 {
        let (p, mut stream) = (Parameters::with_seed(0), Stream::new(0));
        let mut noise = |shape: &[usize]| match *shape {
            [n, c, h, w] => stream.normal(&[n, h, w, c]).permute([0, 3, 1, 2]),
            _ => stream.normal(shape),
        };
        let x = Variable::new(noise(&self.input_shape())).with_grad();
        let seed = noise(self.call(&x, &p).shape());
        let leaves: Vec<_> = p.trainable().into_iter().map(|(_, leaf)| leaf).chain([x.clone()]).collect();
        let step = || {
            self.call(&x, &p).backward_with(&seed);
            leaves.iter().for_each(|leaf| drop(leaf.take_grad()));
        };
        median_ms(seconds, step).0
    }
}

fn main() -> nbla::Result<()> {
    let options = Options::parse();
    let mut rng = Stream::new(options.seed);
    let layers: Vec<_> = KINDS.iter().cycle().take(options.cases).map(|kind| Layer::draw(kind, &mut rng)).collect();
    let describe = |layer: &Layer| {
        let Layer { kind, kernel, stride, pad, groups, .. } = layer;
        json!({"kind": kind, "input": layer.input_shape(), "weight": layer.weight_shape(), "kernel": kernel, "stride": stride, "pad": pad, "groups": groups})
    };
    let cases: Vec<_> = layers.iter().map(describe).collect();
    let mut torch = Command::new(&options.python);
    torch.args(["-c", include_str!("../../torch_layers.py"), &options.seconds.to_string(), &json!(cases).to_string()]);
    let mut ratios = Vec::new();
    println!(" ratio  nbla ms  torch ms  layer");
    for ((layer, case), theirs) in layers.iter().zip(&cases).zip(json_lines(&mut torch)?) {
        let (ours, theirs) = (layer.time(options.seconds), number(&theirs, "ms")?);
        println!("{:6.2} {ours:8.3} {theirs:9.3}  {case}", theirs / ours);
        ratios.push(theirs / ours);
    }
    println!(
        "geometric mean {:.2}, least {:.2}",
        geometric_mean(&ratios),
        ratios.iter().copied().fold(f64::INFINITY, f64::min)
    );
    Ok(())
}
