use std::fs;
use std::path::Path;

use nbla_core::{Array, Result, random, safetensors};
use nbla_parametric::solver::Adam;
use nbla_parametric::{Initializer, Parameters, Solver};
use nbla_train::{Checkpoint, Outcome, Training};
use tempfile::tempdir;

use crate::assert_fails;

fn tree(values: &[f32]) -> Parameters {
    let parameters = Parameters::with_seed(0);
    _ = parameters
        .get_or_create_with("w", &[values.len()], true, |_| Array::from_slice([values.len()], values))
        .unwrap();
    parameters
}

fn weights(parameters: &Parameters) -> Vec<f32> {
    parameters.get("w").unwrap().to_vec()
}

/// Chases a random target, from wherever the checkpoint at `path` has come to.
fn train(path: &Path, seed: u64, steps: u64) -> Result<Vec<f32>> {
    random::with_seed(seed, || {
        let parameters = Parameters::new();
        let solver = Solver::new(Adam::new(0.1), &parameters);
        let checkpoint = Checkpoint::new().with("model", &parameters).with("solver", &solver);
        let mut training = Training::new(checkpoint, path).checkpoint_every(4);
        training.resume()?;
        let outcome = training.run(steps, |step| {
            let error =
                parameters.get_or_create("w", &[], &Initializer::normal(1.0), true)? - (random::fork().seed % 9) as f64;
            let loss = &error * &error * if step == 30 { f64::NAN } else { 1.0 };
            solver.minimize(&loss);
            Ok(loss.item())
        })?;
        assert_eq!((outcome, training.steps_done()), (Outcome::Finished, steps));
        Ok(parameters.get("w").map_or(Vec::new(), |w| w.to_vec()))
    })
}

#[test]
fn a_resumed_run_gives_the_bits_of_an_unbroken_one() {
    let folder = tempdir().unwrap();
    let unbroken = train(&folder.path().join("unbroken"), 1, 20).unwrap();
    for stop in [0, 1, 8, 13, 20] {
        let path = folder.path().join(stop.to_string());
        train(&path, 1, stop).unwrap();
        // Once the model exists, nothing may depend on the seed of the process that resumes.
        assert_eq!(train(&path, if stop == 0 { 1 } else { 2 }, 20).unwrap(), unbroken);
    }
}

#[test]
fn a_loss_that_is_not_finite_halts_and_keeps_the_last_good_checkpoint() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("diverged");
    assert_fails(train(&path, 1, 40), &["NaN at step 30", "of step 28"]);
    assert_eq!(train(&path, 1, 28).unwrap(), train(&folder.path().join("short"), 1, 28).unwrap());
}

#[test]
fn a_state_that_is_not_finite_never_replaces_a_checkpoint() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    Checkpoint::new().with("model", &tree(&[1.0])).save(&path, 1).unwrap();
    let before = fs::read(&path).unwrap();
    assert_fails(Checkpoint::new().with("model", &tree(&[f32::INFINITY])).save(&path, 2), &["`model/w` is not finite"]);
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_failed_load_changes_nothing() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let (first, second) = (tree(&[5.0]), tree(&[6.0]));
    let fails_with = |parts: &[&str]| {
        assert_fails(Checkpoint::new().with("first", &first).with("second", &second).load(&path), parts);
        assert_eq!((weights(&first), weights(&second)), (vec![5.0], vec![6.0]));
    };
    let stored = || Checkpoint::new().with("first", &tree(&[1.0]));

    stored().with("second", &tree(&[2.0, 3.0])).save(&path, 1).unwrap();
    fails_with(&["`second`", "shape"]);
    stored().with("other", &tree(&[2.0])).save(&path, 1).unwrap();
    fails_with(&["no part `second`", "other"]);
    stored().with("second", &tree(&[2.0])).save(&path, 1).unwrap();
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() - 1]).unwrap();
    fails_with(&["checkpoint"]);
    first.save(&path).unwrap();
    fails_with(&["not a checkpoint"]);
    let metadata = [("nbla_checkpoint_version".into(), "3".into())].into();
    safetensors::save(&path, &safetensors::Contents { arrays: Vec::new(), metadata }).unwrap();
    fails_with(&["format version 3"]);
}

#[test]
fn one_part_can_be_loaded_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    Checkpoint::new().with("model", &tree(&[1.0])).with("model2", &tree(&[2.0])).save(&path, 9).unwrap();
    let model = Parameters::new();
    assert_eq!(random::with_seed(0, || Checkpoint::new().with("model", &model).load(&path)).unwrap(), 9);
    assert_eq!((model.len(), weights(&model)), (1, vec![1.0]));
}
