//! Times each function, forward and backward, beside its PyTorch equivalent. `torch_functions.py` lists the cases.

use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use nbla::prelude::*;
use nbla::{Result, error, registry};
use nbla_benchmarks::measure::{geometric_mean, median_ms};
use nbla_benchmarks::peer::{json_lines, number};
use serde_json::Value;

/// Times each function beside PyTorch's, on about 1,000 and 4 million elements. Keep the machine idle.
#[derive(Parser)]
struct Options {
    /// The functions to time, or all if there are none
    functions: Vec<String>,
    /// Timed seconds for each library on each case
    #[arg(long, default_value_t = 0.05)]
    seconds: f64,
    /// An interpreter that has PyTorch installed
    #[arg(long, default_value = "python3")]
    python: PathBuf,
}

/// Values of the kind that PyTorch was given.
fn input(description: &Value) -> Option<Variable> {
    let shape: Vec<usize> = serde_json::from_value(description[0].clone()).ok()?;
    let unit = || f::rand(&shape);
    Some(match description[1].as_str() {
        None => f::randint(0, description[1].as_i64()? as i32, &shape),
        Some("mask") => unit().round(),
        Some("sorted") => f::randn(&shape).sort(-1),
        Some("unit") => (unit() * 0.8 + 0.1).with_grad(),
        Some("small") => ((unit() - 0.5) / 8.0).with_grad(),
        Some("definite") => {
            let factor = unit();
            (factor.matmul(factor.swap_axes(-1, -2)) + factor.eye_like()).with_grad()
        }
        Some(_) => f::randn(&shape).with_grad(),
    })
}

/// The call goes through the registry, so the time includes reading its arguments.
fn time(case: &Value, seconds: f64) -> Result<f64> {
    let parts = || {
        let inputs: Vec<_> = case["inputs"].as_array()?.iter().map(input).collect();
        Some((registry::find(case["function"].as_str()?)?, inputs, case["arguments"].as_object()?))
    };
    let (entry, inputs, arguments) = parts().ok_or_else(|| error!("cannot repeat the case {case}"))?;
    // The form with one output, if the function has one.
    let outputs = entry.call(&inputs, arguments, Some(1)).is_ok().then_some(1);
    let call = || entry.call(&inputs, arguments, outputs).map(|mut outputs| outputs.remove(0));
    let first = call()?;
    let seed = first.need_grad().then(|| f::randn(first.shape()).cast(first.dtype()));
    let step = || {
        let output = call().expect("the same call has succeeded");
        seed.iter().for_each(|seed| output.backward_with(seed));
        inputs.iter().flatten().for_each(|leaf| drop(leaf.take_grad()));
    };
    Ok(median_ms(seconds, step).0)
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut torch = Command::new(&options.python);
    torch.args(["-c", include_str!("../../torch_functions.py"), &options.seconds.to_string()]).args(&options.functions);
    // Left to the scheduler, its threads may share one core, and each step then waits for a time slice.
    torch.env("OMP_PROC_BIND", "true");
    let cases = json_lines(&mut torch)?;
    println!(" ratio  nbla ms  torch ms  size   function");
    for size in ["small", "large"] {
        let mut ratios = Vec::new();
        for case in cases.iter().filter(|case| case["size"] == size) {
            let (ours, theirs) = (time(case, options.seconds)?, number(case, "ms")?);
            let name = case["function"].as_str().unwrap_or_default();
            println!("{:6.2} {ours:8.4} {theirs:9.4}  {size}  {name} {}", theirs / ours, case["arguments"]);
            ratios.push(theirs / ours);
        }
        let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
        println!("{size}: geometric mean {:.2}, least {least:.2}, {} cases", geometric_mean(&ratios), ratios.len());
    }
    Ok(())
}
