//! Times training steps on the ranks that `mpirun` starts, and prints a line of JSON for each.

use std::time::Instant;

use clap::Parser;
use nbla::distributed::{self, Reduction};
use nbla::prelude::*;
use nbla::{Result, ensure};
use nbla_benchmarks::workloads::Workload;
use serde_json::json;

/// Times training steps on the ranks that `mpirun` starts, and prints a line of JSON for each.
#[derive(Parser)]
struct Options {
    /// The steps to time. Each rank has a whole batch.
    workloads: Vec<Workload>,
    /// Timed seconds for each, roughly
    #[arg(long, default_value_t = 3.0)]
    seconds: f64,
    /// Also time a barrier, and the sum of 16 MiB
    #[arg(long)]
    network: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    distributed::run(|| {
        let world = &Communicator::current();
        options.workloads.iter().try_for_each(|&workload| time_steps(world, workload, options.seconds))?;
        if options.network {
            let terms = Array::ones([4 << 20]).contiguous();
            let barrier_ms = mean_ms(world, options.seconds, || world.barrier())?;
            let sum_ms = mean_ms(world, options.seconds, || world.all_reduce(Reduction::Sum, &terms).map(drop))?;
            print(world, json!({ "barrier_ms": barrier_ms, "sum_16_mib_ms": sum_ms }));
        }
        Ok(())
    })
}

fn time_steps(world: &Communicator, workload: Workload, seconds: f64) -> Result<()> {
    nbla::random::seed(0);
    let mut train = workload.prepare(true);
    let mut step = || {
        ensure!(train().is_finite(), "{}: the loss is not finite", workload.name());
        Ok(())
    };
    let step_ms = mean_ms(world, seconds, &mut step)?;
    let before = world.traffic();
    step()?;
    let (calls, bytes) = (world.traffic().calls - before.calls, world.traffic().bytes - before.bytes);
    print(world, json!({ "workload": workload.name(), "step_ms": step_ms, "exchanges": calls, "bytes": bytes }));
    Ok(())
}

/// The mean time of `work`, which counts every wait for another rank. All ranks run it equally often.
fn mean_ms(world: &Communicator, seconds: f64, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut time = |runs: usize| {
        let start = Instant::now();
        (0..runs).try_for_each(|_| work())?;
        world.mean(start.elapsed().as_secs_f64() / runs as f64)
    };
    time(3)?;
    let runs = (seconds / time(3)?).ceil().max(3.0) as usize;
    Ok(time(runs)? * 1e3)
}

fn print(world: &Communicator, mut line: serde_json::Value) {
    if world.rank() == 0 {
        (line["ranks"], line["threads"]) = (world.size().into(), nbla::threads().into());
        println!("{line}");
    }
}
