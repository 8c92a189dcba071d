//! Times ResNet-18, for `benchmarks/torch_resnet18.py`: `resnet18_speed WEIGHTS FOLDER`.
//!
//! The folder has `x.safetensors`, and gets `y.safetensors`, `model.onnx` and `model.nnp`. Each line of input names a
//! case, and is answered with the seconds that one run of it took, so that the peers can take turns.

use std::path::PathBuf;
use std::time::Instant;

use nbla::error;
use nbla::formats::{Arrays, Model};
use nbla::prelude::*;
use nbla_examples::resnet18;

fn main() -> nbla::Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [weights, folder] = &arguments[..] else { return Err(error!("usage: resnet18_speed WEIGHTS FOLDER")) };
    let p = Parameters::new();
    p.load_arrays(resnet18::weights(weights)?)?;
    let model = |x: &Variable, p: &Parameters| resnet18::logits(x, 1000, p);
    let x = Arrays::load(folder.join("x.safetensors"))?.get("x").cloned().ok_or_else(|| error!("there is no `x`"))?;
    let mut infer = Step::new(|[x]| [no_grad(|| model(&x, &p.eval()))]).auto_forward(false);
    Arrays::from_iter(infer.run([x.clone()]).map(|y| ("y", y))).save(folder.join("y.safetensors"))?;
    let exported = Model::of(&x.shape()[1..], &p, model)?;
    exported.save(folder.join("model.onnx"))?;
    exported.save(folder.join("model.nnp"))?;

    let solver = Solver::new(AdamW::new(1e-5), &p).weight_decay(0.01);
    let train = |x: &Array| {
        let labels = Array::arange(x.shape()[0], DType::I32);
        solver.minimize(model(&x.into(), &p).softmax_cross_entropy(labels).mean());
    };
    for line in std::io::stdin().lines() {
        let line = line?;
        let case = line.split_once(' ').and_then(|(case, batch)| Some((case, x.narrow(0, 0, batch.parse().ok()?))));
        let start = Instant::now();
        match case {
            Some(("static", x)) => drop(infer.run([x])),
            Some(("eager", x)) => drop(no_grad(|| model(&x.into(), &p.eval()))),
            Some(("train", x)) => train(&x),
            _ => return Err(error!("expected static, eager or train, and a batch size, not `{line}`")),
        }
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
