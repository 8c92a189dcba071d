//! LeNet (LeCun et al., 1998): two convolutions and two affine layers that read digits.

use std::process::ExitCode;

use nbla::prelude::*;
use nbla_examples::{Recipe, Run, Stop, error_rate, show_misread};

const RECIPE: Recipe =
    Recipe { name: "lenet", title: "LeNet classifier", steps: 2000, batch_size: 128, learning_rate: 5e-3 };

fn lenet(x: &Variable, p: &Parameters) -> Variable {
    let h = pf::convolution(x, 16, [5, 5], p.scope("conv1")).max_pooling([2, 2]).relu();
    let h = pf::convolution(h, 16, [5, 5], p.scope("conv2")).max_pooling([2, 2]).relu();
    let h = pf::affine(h, 50, p.scope("fc3")).relu();
    pf::affine(h, 10, p.scope("fc4"))
}

fn train(run: &Run) -> Result<Report, Stop> {
    let p = &run.parameters;
    let solver = run.solver(AdamW::new(run.settings.learning_rate), p).weight_decay(0.05);
    let mut step = run.step(|[x, t]| {
        let x = x.apply(f::ImageAugmentation::new().pad([2, 2]).angle(0.15).min_scale(0.92).max_scale(1.08));
        let loss = lenet(&x, p).softmax_cross_entropy(t).mean();
        solver.minimize(&loss);
        [loss]
    });

    let mut batches = run.batches();
    let mut report = run.train(
        Checkpoint::new().with("solver", &solver).with("data", &batches.position()),
        ["loss"],
        || batches.next_batch().and_then(|(x, t)| step.try_run([x, t])),
        |_| Ok(vec![error_rate("test error", run.test_images(), |x| lenet(x, p))?]),
    )?;
    show_misread(&mut report, run.test_images(), |x| lenet(x, p))?;
    run.save_model(lenet)?;
    Ok(report)
}

fn main() -> ExitCode {
    nbla_examples::main(&RECIPE, train)
}
