//! Virtual adversarial training (Miyato et al., 2016): a classifier from 100 labels and many unlabelled images.

use std::process::ExitCode;

use nbla::prelude::*;
use nbla_examples::{Recipe, Run, Stop, error_rate};

const RECIPE: Recipe =
    Recipe { name: "vat", title: "Virtual adversarial training", steps: 1500, batch_size: 250, learning_rate: 2e-3 };
const LABELS_PER_CLASS: usize = 10;
/// The length of the step that probes for the worst direction.
const XI: f64 = 10.0;
/// The length of the adversarial perturbation.
const EPSILON: f64 = 1.5;

#[derive(clap::Args, serde::Serialize, serde::Deserialize)]
struct Options {
    /// Also train the same net without the adversarial loss, and compare their errors
    #[arg(long)]
    baseline: bool,
}

fn net(x: &Variable, p: &Parameters) -> Variable {
    let layer = |x: &Variable, p: Parameters| pf::batch_normalization(pf::affine(x, 1200, &p), p).relu();
    let h = layer(x, p.scope("fc1"));
    let h = layer(&h, p.scope("fc2"));
    pf::affine(h, 10, p.scope("fc3"))
}

fn unit_length(r: Variable) -> Variable {
    &r / (r.square().apply(f::Sum::new().axes([1, 2, 3]).keep_dims(true)) + 1e-30).sqrt()
}

/// How far the predictions move under the small change of each image that moves them most.
fn adversarial_loss(x: &Variable, p: &Parameters) -> Variable {
    // Only clean images move the running statistics.
    let clean = net(x, p).log_softmax(1).detach();
    let divergence = |r: Variable| {
        let moved = net(&(x + r), &p.fixed_statistics()).log_softmax(1);
        (clean.exp() * (&clean - moved)).sum_axes([1]).mean()
    };
    // One step of the power method, from a random direction.
    let probe = unit_length(Variable::randn(x.shape())).with_grad();
    let [worst] = grad(divergence(&probe * XI), [&probe]);
    divergence(unit_length(worst.detach()) * EPSILON)
}

fn jittered(x: Variable) -> Variable {
    x.apply(f::ImageAugmentation::new().pad([1, 1]).angle(0.15).min_scale(0.92).max_scale(1.08))
}

fn train(run: &Run<Options>) -> Result<Report, Stop> {
    let (p, baseline) = (&run.parameters, run.settings.extra.baseline);
    let plain = &Parameters::new();
    let [solver, plain_solver] = [p, plain].map(|p| run.solver(Adam::new(run.settings.learning_rate), p));
    let mut step = run.step(|[x, t, unlabelled]| {
        let x = jittered(x);
        if baseline {
            plain_solver.minimize(net(&x, plain).softmax_cross_entropy(&t).mean());
        }
        let labelled_loss = net(&x, &p.fixed_statistics()).softmax_cross_entropy(t).mean();
        let unlabelled_loss = adversarial_loss(&jittered(unlabelled), p);
        solver.minimize(&(&labelled_loss + &unlabelled_loss));
        [labelled_loss, unlabelled_loss]
    });
    let evaluate = |_| {
        let nets = [("test error", p), ("baseline test error", plain)].into_iter().take(1 + usize::from(baseline));
        nets.map(|(name, p)| error_rate(name, run.test_images(), |x| net(x, &p.eval()))).collect()
    };

    let (x, t) = run.training_images().sample_per_class(LABELS_PER_CLASS).all()?;
    let mut batches = run.batches();
    let checkpoint = Checkpoint::new().with("solver", &solver).with("data", &batches.position());
    let mut report = run.train(
        checkpoint.with("baseline", plain).with("baseline solver", &plain_solver),
        ["labelled loss", "adversarial loss"],
        || batches.next_batch().and_then(|(unlabelled, _)| step.try_run([&x, &t, &unlabelled])),
        evaluate,
    )?;
    report.picture("The labelled images", &Picture::tile(&x.value(), LABELS_PER_CLASS));
    run.save_model(net)?;
    Ok(report)
}

fn main() -> ExitCode {
    nbla_examples::main(&RECIPE, train)
}
