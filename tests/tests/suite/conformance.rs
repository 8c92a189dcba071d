use std::fs;
use std::process::Command;

use nbla_core::Array;
use nbla_core::safetensors::{self, Contents};
use serde_json::json;

#[test]
fn the_runner_tells_right_cases_from_wrong_and_unknown_ones() {
    let folder = tempfile::tempdir().unwrap();
    let functions = folder.path().join("functions");
    fs::create_dir(&functions).unwrap();
    let arrays = [("x", [-1.0, 2.0]), ("y", [0.0, 2.0]), ("dx", [0.0, 2.0]), ("off", [0.0, 2.1])];
    let arrays = arrays.map(|(name, values)| (name.to_owned(), Array::from(values))).into();
    safetensors::save(functions.join("a.safetensors"), &Contents { arrays, ..Contents::default() }).unwrap();
    let rows = [
        ("right", "relu", "y", "dx"),
        ("value", "relu", "off", "dx"),
        ("slope", "relu", "y", "off"),
        ("new", "ulre", "y", "dx"),
    ];
    let lines = rows.map(|(id, function, y, dx)| {
        let case = json!({
            "id": id, "function": function, "args": {}, "inputs": ["x"], "outputs": [y],
            "output_grads": ["x"], "input_grads": [dx], "atol": 1e-5, "rtol": 1e-4,
        });
        format!("{case}\n")
    });
    fs::write(functions.join("a.jsonl"), lines.concat()).unwrap();

    let run = Command::new(env!("CARGO_BIN_EXE_conformance")).arg(folder.path()).output().unwrap();
    let report = String::from_utf8(run.stdout).unwrap();
    assert!(report.contains("FAILED value: output 0") && report.contains("FAILED slope: the gradient"), "{report}");
    assert!(report.ends_with("1 passed, 2 failed, 1 skipped\n") && !run.status.success(), "{report}");

    for (chosen, succeeds) in [(&[0][..], true), (&[0, 3], false)] {
        fs::write(functions.join("a.jsonl"), String::from_iter(chosen.iter().map(|&row| &*lines[row]))).unwrap();
        let run = Command::new(env!("CARGO_BIN_EXE_conformance")).arg(folder.path()).output().unwrap();
        assert_eq!(run.status.success(), succeeds, "a skipped case is a failure");
    }
}
