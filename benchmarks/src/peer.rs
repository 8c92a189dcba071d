//! Runs another program that prints timings as lines of JSON.

use std::process::{Command, Stdio};

use nbla::{Result, ensure, error};
use serde_json::Value;

/// Runs `command` to its end, and parses each line that it prints.
pub fn json_lines(command: &mut Command) -> Result<Vec<Value>> {
    // Left unbound, PyTorch's threads can end up on one core, which makes it many times slower.
    command.env("OMP_PROC_BIND", "true");
    let output =
        command.stderr(Stdio::inherit()).output().map_err(|cause| error!("cannot run {command:?}: {cause}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    lines.map(|line| line.map_err(|cause| error!("{command:?} printed something other than JSON: {cause}"))).collect()
}

/// A number in a line of JSON.
pub fn number(line: &Value, key: &str) -> Result<f64> {
    line[key].as_f64().ok_or_else(|| error!("expected a number `{key}` in {line}"))
}
