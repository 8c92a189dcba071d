//! A variational auto-encoder (Kingma and Welling, 2014) of black-and-white digits.

use std::process::ExitCode;

use nbla::prelude::*;
use nbla_examples::{EVALUATION_BATCH, Metric, Recipe, Run, Stop};

const RECIPE: Recipe =
    Recipe { name: "vae", title: "Variational auto-encoder", steps: 4000, batch_size: 100, learning_rate: 1e-3 };
const LATENT: usize = 50;

/// The mean and the log variance of q(z | x).
fn encode(x: &Variable, p: &Parameters) -> (Variable, Variable) {
    let h = pf::affine(x, 500, p.scope("fc1")).elu();
    let h = pf::affine(h, 500, p.scope("fc2")).elu();
    (pf::affine(&h, LATENT, p.scope("fc_mu")), pf::affine(h, LATENT, p.scope("fc_logvar")))
}

/// The logit of each pixel under p(x | z).
fn decode(z: &Variable, p: &Parameters) -> Variable {
    let h = pf::affine(z, 500, p.scope("fc3")).elu();
    let h = pf::affine(h, 500, p.scope("fc4")).elu();
    pf::affine(h, 28 * 28, p.scope("fc5")).reshape([-1, 1, 28, 28])
}

/// The probability of each pixel, from the likeliest z.
fn reconstruct(x: &Variable, p: &Parameters) -> Variable {
    decode(&encode(x, p).0, p).sigmoid()
}

fn binarised(x: &Variable) -> Variable {
    x.greater_equal_scalar(0.5)
}

/// A bound on -log p(x) for each image, from one sample of z.
fn negative_elbo(x: &Variable, p: &Parameters) -> Variable {
    let (mu, log_variance) = encode(x, p);
    let sigma = (&log_variance * 0.5).exp();
    let z = &mu + &sigma * Variable::randn(mu.shape());
    let reconstruction = decode(&z, p).sigmoid_cross_entropy(x).sum_axes([1, 2, 3]);
    let divergence = (mu.square() + sigma.square() - log_variance - 1.0).sum_axes([1]) * 0.5;
    reconstruction + divergence
}

fn train(run: &Run) -> Result<Report, Stop> {
    let p = &run.parameters;
    let solver = run.solver(Adam::new(run.settings.learning_rate), p);
    let mut step = run.step(|[x]| {
        let loss = negative_elbo(&binarised(&x), p).mean();
        solver.minimize(&loss);
        [loss]
    });
    let evaluate = |_| {
        let nats = run.test_images().average(EVALUATION_BATCH, |(x, _)| negative_elbo(&binarised(&x), p))?;
        Ok(vec![Metric::nats("test negative ELBO", nats)])
    };

    let mut batches = run.batches();
    let mut report = run.train(
        Checkpoint::new().with("solver", &solver).with("data", &batches.position()),
        ["negative ELBO"],
        || batches.next_batch().and_then(|(x, _)| step.try_run([x])),
        evaluate,
    )?;

    let x = binarised(&run.test_images().first(32).all()?.0);
    let pairs = f::stack([&x, &reconstruct(&x, p)], 1).reshape([-1, 1, 28, 28]);
    report.picture("Unseen images, each beside its reconstruction", &Picture::tile(&pairs.value(), 8));
    let samples = decode(&Variable::randn([64, LATENT]), p).sigmoid();
    report.picture("Samples from the prior", &Picture::tile(&samples.value(), 8));
    run.save_model(|x, p| reconstruct(&binarised(x), p))?;
    Ok(report)
}

fn main() -> ExitCode {
    nbla_examples::main(&RECIPE, train)
}
