//! A residual network (He et al., 2016) of five bottleneck units that reads digits.

use std::process::ExitCode;

use nbla::prelude::*;
use nbla_examples::{Recipe, Run, Stop, error_rate, show_misread};

const RECIPE: Recipe =
    Recipe { name: "resnet", title: "ResNet classifier", steps: 1000, batch_size: 64, learning_rate: 5e-3 };

/// A convolution, batch normalisation and ELU. Under `mpirun`, the statistics are those of all ranks' images.
fn layer(x: &Variable, maps: usize, kernel: usize, pad: usize, p: Parameters) -> Variable {
    let h = pf::Convolution::new(maps, [kernel, kernel]).pad([pad, pad]).with_bias(false).call(x, &p);
    pf::sync_batch_normalization(h, p).elu()
}

fn unit(x: Variable, p: Parameters) -> Variable {
    let h = layer(&x, 32, 1, 0, p.scope("conv1"));
    let h = layer(&h, 32, 3, 1, p.scope("conv2"));
    (layer(&h, 64, 1, 0, p.scope("conv3")) + x).elu()
}

fn resnet(x: &Variable, p: &Parameters) -> Variable {
    let h = layer(x, 64, 3, 3, p.scope("conv1"));
    let h = unit(h, p.scope("conv2")).max_pooling([2, 2]);
    let h = unit(h, p.scope("conv3")).max_pooling([2, 2]);
    let h = unit(h, p.scope("conv4"));
    let h = unit(h, p.scope("conv5")).max_pooling([2, 2]);
    let h = unit(h, p.scope("conv6")).average_pooling([4, 4]);
    pf::affine(h, 10, p.scope("classifier"))
}

fn train(run: &Run) -> Result<Report, Stop> {
    let p = &run.parameters;
    let solver = run.solver(AdamW::new(run.settings.learning_rate), p).weight_decay(0.05);
    let mut step = run.step(|[x, t]| {
        let x = x
            .apply(f::ImageAugmentation::new().pad([2, 2]).angle(0.2).min_scale(0.9).max_scale(1.1).aspect_ratio(1.15));
        let loss = resnet(&x, p).softmax_cross_entropy(t).mean();
        solver.minimize(&loss);
        [loss]
    });

    let mut batches = run.batches();
    let mut report = run.train(
        Checkpoint::new().with("solver", &solver).with("data", &batches.position()),
        ["loss"],
        || batches.next_batch().and_then(|(x, t)| step.try_run([x, t])),
        |_| Ok(vec![error_rate("test error", run.test_images(), |x| resnet(x, &p.eval()))?]),
    )?;
    show_misread(&mut report, run.test_images(), |x| resnet(x, &p.eval()))?;
    run.save_model(resnet)?;
    Ok(report)
}

fn main() -> ExitCode {
    nbla_examples::main(&RECIPE, train)
}
