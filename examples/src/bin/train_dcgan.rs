//! A deep convolutional generative adversarial network (Radford et al., 2016) that draws digits.

use std::path::PathBuf;
use std::process::ExitCode;

use nbla::formats::Port;
use nbla::prelude::*;
use nbla_examples::{Judge, Recipe, Run, Stop};

const RECIPE: Recipe = Recipe { name: "dcgan", title: "DCGAN", steps: 800, batch_size: 64, learning_rate: 2e-3 };
const LATENT: usize = 100;

#[derive(clap::Args, serde::Serialize, serde::Deserialize)]
struct Options {
    /// Judge the samples with this parameters.safetensors of train_lenet [default: train a LeNet first]
    #[arg(long, value_name = "FILE")]
    judge: Option<PathBuf>,
}

fn noise(count: usize) -> Variable {
    Variable::randn([count, LATENT, 1, 1])
}

/// Draws images from noise.
fn generator(z: &Variable, p: &Parameters) -> Variable {
    let layer = |x, maps, pad, stride, p: Parameters| {
        let h = pf::Deconvolution::new(maps, [4, 4]).pad([pad; 2]).stride([stride; 2]).with_bias(false).call(x, &p);
        pf::batch_normalization(h, p).elu()
    };
    let h = layer(z.clone(), 256, 0, 1, p.scope("deconv1"));
    let h = layer(h, 128, 1, 2, p.scope("deconv2"));
    let h = layer(h, 64, 1, 2, p.scope("deconv3"));
    let h = layer(h, 64, 3, 2, p.scope("deconv4"));
    pf::Convolution::new(1, [3, 3]).pad([1, 1]).call(h, p.scope("conv5")).sigmoid()
}

/// The logit of the belief that each image is real.
fn discriminator(x: &Variable, p: &Parameters) -> Variable {
    let layer = |x: &Variable, maps, pad, stride, p: Parameters| {
        let h = pf::Convolution::new(maps, [3, 3]).pad([pad; 2]).stride([stride; 2]).with_bias(false).call(x, &p);
        pf::batch_normalization(h, p)
    };
    let h = layer(x, 32, 3, 2, p.scope("conv1")).elu();
    let h = layer(&h, 64, 1, 2, p.scope("conv2")).elu();
    let h = layer(&h, 128, 1, 2, p.scope("conv3")).elu();
    pf::affine(layer(&h, 256, 1, 1, p.scope("conv4")), 1, p.scope("fc1"))
}

fn cross_entropy(logits: Variable, target: f64) -> Variable {
    logits.sigmoid_cross_entropy(logits.full_like(target)).mean()
}

fn train(run: &Run<Options>) -> Result<Report, Stop> {
    let (g, d) = (&run.parameters.scope("gen"), &run.parameters.scope("dis"));
    let [g_solver, d_solver] =
        [g, d].map(|p| run.solver(Adam::new(run.settings.learning_rate).beta1(0.5), p).weight_decay(1e-4));
    let mut step = run.step(|[real]| {
        let fake = generator(&noise(real.shape()[0]), g);
        let g_loss = cross_entropy(discriminator(&fake, &d.frozen()), 1.0);
        g_solver.minimize(&g_loss);
        let d_loss = cross_entropy(discriminator(&fake.detach(), d), 0.0) + cross_entropy(discriminator(&real, d), 1.0);
        d_solver.minimize(&d_loss);
        [g_loss, d_loss]
    });
    let judge = Judge::new(run.settings.extra.judge.as_deref(), run.training_images(), run.test_images())?;
    // Each evaluation starts from the same random state, so the grid shows the same noise every time.
    let evaluate = |step| {
        run.log_samples(step, &Picture::tile(&generator(&noise(64), &g.eval()).value(), 8))?;
        judge.assess(|count| generator(&noise(count), &g.eval()))
    };

    let mut batches = run.batches();
    let mut report = run.train(
        Checkpoint::new()
            .with("generator", &g_solver)
            .with("discriminator", &d_solver)
            .with("data", &batches.position()),
        ["generator loss", "discriminator loss"],
        || batches.next_batch().and_then(|(x, _)| step.try_run([x])),
        evaluate,
    )?;
    report.gallery("Samples from the same noise", run.samples());
    run.save_model_of(Port::batched("x", [LATENT, 1, 1]), |z, p| generator(z, &p.scope("gen")))?;
    Ok(report)
}

fn main() -> ExitCode {
    nbla_examples::main(&RECIPE, train)
}
