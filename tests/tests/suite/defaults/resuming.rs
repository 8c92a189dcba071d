use std::fs;
use std::path::Path;

use nbla::prelude::*;

use super::{assert_error, weight};

/// Resumes, and trains the parameters of these names until `steps` are done.
fn train(p: &Parameters, mut training: Training, names: &[&str], steps: u64) -> nbla::Result<Outcome> {
    training.resume()?;
    let solver = Solver::new(Sgd::new(0.01), p);
    training.run(steps, |_| {
        solver.minimize(names.iter().map(|name| weight(p, name, 3.0).square()).sum::<Variable>());
        Ok(0.0)
    })
}

fn training(p: &Parameters, path: &Path) -> Training {
    Training::new(Checkpoint::new().with("model", p), path)
}

#[test]
fn a_renamed_layer_is_refused_and_an_added_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint.safetensors");
    let run = |names: &[&str], steps, allows| {
        let p = Parameters::new();
        // What a pretrained file has beyond the model is no sign of a renamed layer.
        p.load_arrays_partial([("old_head", Array::from(1.0))]).unwrap();
        let training = training(&p, &path);
        train(&p, if allows { training.allow_new_layers() } else { training }, names, steps)
    };
    _ = run(&["a", "fc"], 2, false).unwrap();
    let stored = fs::read(&path).unwrap();
    assert_error(
        "`dense` was made afresh, while no layer has asked for the stored `fc`",
        run(&["dense", "a"], 3, false),
    );
    assert_eq!(fs::read(&path).unwrap(), stored);

    _ = run(&["new", "a", "fc"], 3, false).unwrap();
    _ = run(&["new", "a"], 4, false).unwrap();
    assert_error("the stored `fc`", run(&["new", "a", "dense"], 5, false));
    _ = run(&["new", "a", "dense"], 5, true).unwrap();
}

#[test]
fn what_a_resume_passes_over_stays_in_the_checkpoint() {
    let (folder, p) = (tempfile::tempdir().unwrap(), Parameters::new());
    let (path, solver) = (folder.path().join("checkpoint.safetensors"), Solver::new(Adam::default(), &p));
    solver.minimize(weight(&p, "a", 1.0) * weight(&p, "b", 2.0));
    Checkpoint::new().with("model", &p).with("solver", &solver).save(&path, 1).unwrap();

    let part = Parameters::new().filter(|name| name == "a");
    _ = train(&part, training(&part, &path).checkpoint_every(1), &["a"], 4).unwrap();

    let whole = Parameters::new();
    let restored = Solver::new(Adam::default(), &whole);
    assert_eq!(Checkpoint::new().with("model", &whole).with("solver", &restored).load(&path).unwrap(), 4);
    assert_eq!(restored.arrays(), solver.arrays());
    let value = |p: &Parameters, name| p.get(name).unwrap().item();
    assert_eq!([value(&whole, "a"), value(&whole, "b")], [value(&part, "a"), value(&p, "b")]);
}

#[test]
fn half_width_parameters_resume_to_the_same_bits() {
    let folder = tempfile::tempdir().unwrap();
    let run = |file: &str, steps| {
        let p = Parameters::new().with_dtype(DType::BF16);
        _ = train(&p, training(&p, &folder.path().join(file)), &["w"], steps).unwrap();
        p.state().unwrap()
    };
    run("broken", 3);
    assert_eq!(run("broken", 7), run("unbroken", 7));
}

#[test]
fn lines_that_a_checkpoint_takes_back_are_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let (best, monitor) = (folder.path().join("best.safetensors"), Monitor::new(&folder).unwrap());
    let checkpoint = Checkpoint::new().with("monitor", &monitor);
    let read = |name| fs::read_to_string(folder.path().join(name)).ok();
    monitor.add("loss", 0, 1.0).unwrap();
    checkpoint.save(&best, 1).unwrap();
    monitor.add("loss", 1, 2.0).unwrap();
    for _ in 0..2 {
        nbla::random::with_seed(0, || checkpoint.load(&best)).unwrap();
        assert_eq!(read("loss.series.txt").unwrap(), "0 1\n");
        assert_eq!(read("loss.series.1.txt").unwrap(), "0 1\n1 2\n");
        assert_eq!(read("loss.series.2.txt"), None);
    }
}

#[test]
fn a_stored_mask_does_not_cost_a_run_its_checkpoint() {
    let (folder, p) = (tempfile::tempdir().unwrap(), Parameters::new());
    let path = folder.path().join("checkpoint.safetensors");
    _ = p.get_or_create_with("mask", &[], false, |_| f64::NEG_INFINITY.into()).unwrap();
    _ = train(&p, training(&p, &path), &["w"], 1).unwrap();
    let resumed = Parameters::new();
    _ = train(&resumed, training(&resumed, &path), &["w"], 2).unwrap();
    assert_eq!(resumed.get("mask").unwrap().item(), f64::NEG_INFINITY);
    weight(&p, "w", 0.0).set(f64::NEG_INFINITY);
    assert_error("is not finite", Checkpoint::new().with("model", &p).save(&path, 3));
}
