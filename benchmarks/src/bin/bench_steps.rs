//! Times nbla's training steps, and prints a line of JSON for each.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use nbla::{Precision, Result, debug, ensure};
use nbla_benchmarks::measure::{median_ms, peak_mib};
use nbla_benchmarks::workloads::Workload;

/// Times nbla's training steps, and prints a line of JSON for each.
#[derive(Parser)]
struct Options {
    /// The steps to time [default: all]
    workloads: Vec<Workload>,
    /// Timed seconds for each
    #[arg(long, default_value_t = 3.0)]
    seconds: f64,
    /// Replay a static graph, where the default runs eagerly
    #[arg(long = "static")]
    static_graph: bool,
    /// Of products and convolutions: f32 or bf16
    #[arg(long, default_value = "f32")]
    precision: Precision,
    /// Also profile 20 steps: print the table, and write WORKLOAD.json for Perfetto into this folder
    #[arg(long, value_name = "DIR")]
    profile: Option<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let workloads = if options.workloads.is_empty() { Workload::value_variants() } else { &options.workloads };
    nbla::with_precision(options.precision, || workloads.iter().try_for_each(|&workload| time(workload, &options)))
}

fn time(workload: Workload, options: &Options) -> Result<()> {
    nbla::random::seed(0);
    let (mut step, mut losses) = (workload.prepare(!options.static_graph), Vec::new());
    let (step_ms, steps) = median_ms(options.seconds, || losses.push(step()));
    ensure!(losses.iter().all(|loss| loss.is_finite()), "{}: the loss is not finite", workload.name());
    println!(
        r#"{{"peer": "nbla:{}", "workload": "{}", "step_ms": {step_ms:.3}, "steps": {steps}, "first_loss": {:.4}, "last_loss": {:.4}, "peak_mib": {}}}"#,
        if options.static_graph { "static" } else { "eager" },
        workload.name(),
        losses[0],
        losses[losses.len() - 1],
        serde_json::json!(peak_mib()),
    );
    if let Some(folder) = &options.profile {
        let ((), profile) = debug::profile(|| (0..20).for_each(|_| _ = step()));
        eprintln!("{profile}");
        profile.save_trace(folder.join(workload.name()).with_extension("json"))?;
    }
    Ok(())
}
