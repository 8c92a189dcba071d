use std::fs;

use nbla::prelude::*;

use crate::sandbox::{Sandbox, embedded};

const LENET: &str = "lenet --data small --batch-size 8 --steps 6";

#[test]
fn without_out_each_run_gets_a_fresh_folder_and_resume_finds_the_latest_with_its_options() {
    let sandbox = Sandbox::new();
    let line = format!("{LENET} --seed 5 --learning-rate 0.0012345678901234567 --static");
    sandbox.run(&line);
    sandbox.run(&format!("{line} --stop-at 2"));
    assert!(sandbox.run("lenet --resume").contains("6 steps in static mode"));
    assert!(sandbox.same_parameters("runs/lenet-1", "runs/lenet-2"));
    sandbox.fails("vae --resume", &["no run of vae"]);
}

#[test]
fn earlier_results_are_replaced_only_on_request() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LENET} --out run"));
    fs::write(sandbox.path("run/notes.txt"), "mine").unwrap();
    let before = sandbox.bytes("run/parameters.safetensors");
    sandbox.fails(&format!("{LENET} --out run --seed 1"), &["earlier run", "--resume", "--overwrite"]);
    assert!(sandbox.bytes("run/parameters.safetensors") == before);

    sandbox.run(&format!("{LENET} --out run --seed 1 --hold-out 20 --overwrite"));
    assert!(sandbox.bytes("run/parameters.safetensors") != before);
    assert!(sandbox.summary("run")["metrics"]["validation_error"].is_f64());
    assert!(!sandbox.path("run/test-error.series.txt").exists());
    assert_eq!(sandbox.text("run/notes.txt"), "mine");
}

#[test]
fn a_resume_that_would_be_another_run_is_refused_and_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write_data("other", &embedded().select(1..121));
    sandbox.run(&format!("{LENET} --out unbroken"));
    sandbox.run(&format!("{LENET} --out run --stop-at 3"));
    for (line, cause) in [
        ("lenet --seed 1", "--seed 0"),
        ("lenet --batch-size 9", "--batch-size 8"),
        ("lenet --data other", "other data"),
        ("lenet --steps 2", "already done 3 steps"),
        ("vae", "run of train_lenet"),
    ] {
        sandbox.fails(&format!("{line} --resume --out run"), &[cause]);
    }
    fs::rename(sandbox.path("small"), sandbox.path("moved")).unwrap();
    sandbox.run("lenet --resume --out run --data moved");
    assert!(sandbox.same_parameters("run", "unbroken"));
}

#[test]
fn a_finished_run_can_be_resumed_as_it_is_or_for_longer() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&format!("{LENET} --out run --resume")).contains("no progress to resume"));
    let before = (sandbox.bytes("run/parameters.safetensors"), sandbox.text("run/test-error.series.txt"));
    sandbox.run("lenet --out run --resume");
    assert!((sandbox.bytes("run/parameters.safetensors"), sandbox.text("run/test-error.series.txt")) == before);
    sandbox.run("lenet --out run --resume --steps 9");
    assert_eq!(sandbox.text("run/loss.series.txt").lines().count(), 9);
}

#[test]
fn a_folder_that_cannot_be_written_is_an_error() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("file"), "").unwrap();
    sandbox.fails(&format!("{LENET} --out file/run"), &["file/run", "cannot write"]);
    let _taken = RunFolder::open(sandbox.path("busy")).unwrap();
    sandbox.fails(&format!("{LENET} --out busy"), &["another run"]);
}

#[test]
fn a_run_that_diverges_halts_with_finite_parameters_in_its_checkpoint() {
    let sandbox = Sandbox::new();
    let line = "vae --data small --batch-size 8 --steps 50 --learning-rate 1e6 --checkpoint-every 1 --out run";
    sandbox.fails(line, &["at step", "last good checkpoint"]);
    let model = Parameters::with_seed(0);
    Checkpoint::new().with("model", &model).load(sandbox.path("run/checkpoint.safetensors")).unwrap();
    assert!(!model.is_empty() && model.iter().flat_map(|(_, w)| w.to_vec::<f32>()).all(f32::is_finite));
    assert!(!sandbox.path("run/summary.json").exists());
}
