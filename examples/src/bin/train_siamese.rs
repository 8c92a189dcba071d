//! A Siamese network (Hadsell et al., 2006) that maps digits to the plane, like with like.

use std::process::ExitCode;

use nbla::prelude::*;
use nbla_examples::{Embedding, Metric, Recipe, Run, Stop};

const RECIPE: Recipe =
    Recipe { name: "siamese", title: "Siamese embedding", steps: 5000, batch_size: 128, learning_rate: 2e-3 };
/// How far apart different digits should be.
const MARGIN: f64 = 1.0;

fn embed(x: &Variable, p: &Parameters) -> Variable {
    let h = pf::convolution(x, 20, [5, 5], p.scope("conv1")).elu().average_pooling([2, 2]);
    let h = pf::convolution(h, 50, [5, 5], p.scope("conv2")).elu().average_pooling([2, 2]);
    let h = pf::affine(h, 500, p.scope("fc3")).elu();
    let h = pf::affine(h, 10, p.scope("fc4")).elu();
    pf::affine(h, 2, p.scope("fc_embed"))
}

/// Pulls matching points together, and pushes others apart until they are a margin away.
///
/// The two towers share their weights, so one pass embeds both halves of every pair in the batch.
fn contrastive_loss(points: &Variable, labels: &Variable) -> Variable {
    let same = labels.unsqueeze(0).equal(labels.unsqueeze(1)).cast(points.dtype());
    let squared_distance = (points.unsqueeze(0) - points.unsqueeze(1)).square().sum_axes([2]);
    let shortfall = (MARGIN - (&squared_distance + 1e-4).sqrt()).relu();
    (&same * squared_distance + (1.0 - same) * shortfall.square()).mean()
}

fn train(run: &Run) -> Result<Report, Stop> {
    let p = &run.parameters;
    let solver = run.solver(Adam::new(run.settings.learning_rate), p);
    let mut step = run.step(|[x, t]| {
        let loss = contrastive_loss(&embed(&x, p), &t);
        solver.minimize(&loss);
        [loss]
    });
    let evaluate = |_| {
        let known = Embedding::new(&run.training_images().first(5000), |x| embed(x, p))?;
        let error = Embedding::new(run.test_images(), |x| embed(x, p))?.neighbour_error(&known, 5);
        Ok(vec![Metric::fraction("test kNN error", error)])
    };

    let mut batches = run.batches();
    let mut report = run.train(
        Checkpoint::new().with("solver", &solver).with("data", &batches.position()),
        ["loss"],
        || batches.next_batch().and_then(|(x, t)| step.try_run([x, t])),
        evaluate,
    )?;
    report.chart("Unseen images in the plane", &Embedding::new(run.test_images(), |x| embed(x, p))?.chart());
    run.save_model(embed)?;
    Ok(report)
}

fn main() -> ExitCode {
    nbla_examples::main(&RECIPE, train)
}
