//! What each release stored still opens. The expected numbers are those that the release computed.

use std::fs;
use std::path::{Path, PathBuf};

use nbla::assert_close;
use nbla::formats::Model;
use nbla::prelude::*;
use nbla::train::data::InMemory;

const LOGITS: [[f32; 3]; 2] =
    [[-0.004_757_706, 0.042_734_582, 0.105_283_45], [0.000_275_898_72, 0.123_832_84, -0.229_465_35]];

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data/0.1.0").join(name)
}

fn images() -> Array {
    Array::from_fn([8, 1, 6, 6], |at| (at * at % 17) as f32 / 16.0)
}

fn model(x: impl Into<Variable>, p: &Parameters) -> Variable {
    let h = pf::convolution(x, 2, [3, 3], p.scope("conv"));
    let h = pf::batch_normalization(h, p.scope("conv")).relu().max_pooling([2, 2]);
    pf::affine(h, 3, p.scope("output"))
}

#[test]
fn parameters_and_a_model_file_give_the_same_outputs() {
    let (p, x) = (Parameters::new(), images().narrow(0, 0, 2));
    p.load(stored("parameters.safetensors")).unwrap();
    assert_close(model(x.clone(), &p.eval()), LOGITS);
    let loaded = Model::load(stored("model.nnp")).unwrap();
    assert_close(&loaded.call([x])[0], LOGITS);
    assert_eq!(loaded.network.inputs()[0].white, Some(1.0));
}

#[test]
fn a_run_folder_resumes_with_the_same_losses() {
    let copy = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(stored("run")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    let (p, folder) = (Parameters::new(), RunFolder::open(copy.path()).unwrap());
    let (solver, monitor) = (Solver::new(Adam::new(1e-2), &p), Monitor::new(&folder).unwrap().interval(2));
    let labels = Array::from_fn([8], |at| (at % 3) as i32);
    let mut batches = InMemory::new([images(), labels]).unwrap().shuffled_batches(4);
    let checkpoint = Checkpoint::new().with("model", &p).with("solver", &solver).with("data", &batches.position());
    let mut training = Training::new(checkpoint.with("monitor", &monitor), folder.join("checkpoint.safetensors"));
    assert_eq!(nbla::random::with_seed(0, || training.resume()).unwrap(), 5);
    let mut losses = Vec::new();
    let outcome = training.run(8, |step| {
        let [x, t] = batches.next_batch()?;
        let loss = model(x, &p).softmax_cross_entropy(t).mean();
        solver.minimize(&loss);
        losses.push(loss.item());
        monitor.add("loss", step, loss.item()).map(|()| loss.item())
    });
    assert_eq!(outcome.unwrap(), Outcome::Finished);
    assert_close(Variable::new(losses), [1.567_706_2, 0.617_550_13, 1.689_439_9]);
    let [before, after] =
        [stored("run"), copy.path().into()].map(|run| fs::read_to_string(run.join("loss.series.txt")).unwrap());
    assert!(after.starts_with(&before) && after.lines().count() == 4, "{after}");
}
