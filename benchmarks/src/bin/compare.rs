//! Runs nbla and its peers in turn on each workload, and prints the times and ratios as a Markdown table.

use std::path::PathBuf;
use std::process::Command;

use clap::{Parser, ValueEnum};
use nbla::{Result, ensure};
use nbla_benchmarks::measure::{geometric_mean, peak_gflops};
use nbla_benchmarks::peer::{json_lines, number};
use nbla_benchmarks::workloads::Workload;

/// Runs nbla and its peers in turn on each workload, and prints the times and ratios. Keep the machine idle.
#[derive(Parser)]
struct Options {
    /// The steps to time [default: all]
    workloads: Vec<Workload>,
    /// The folder of the peers' programs
    #[arg(long, value_name = "DIR", default_value = "../shared/peers")]
    peers: PathBuf,
    /// An interpreter that has the Python peers installed
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// The Python peers to run
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "torch:eager,torch:channels_last,torch:compile,jax:jit,torch:bf16"
    )]
    with: Vec<String>,
    /// The Rust peers' program, built with candle, which is the fastest peer on tiny_ops
    #[arg(long, value_name = "FILE")]
    candle: Option<PathBuf>,
    /// Timed seconds for each program on each workload
    #[arg(long, default_value_t = 3.0)]
    seconds: f64,
    /// Hold nbla and PyTorch to AVX2
    #[arg(long)]
    avx2: bool,
}

/// One program's row of the table.
struct Runner {
    name: String,
    ours: bool,
    command: Vec<PathBuf>,
    times: Vec<Option<f64>>,
}

impl Runner {
    fn runs(&self, workload: Workload) -> bool {
        match (self.name.as_str(), workload) {
            ("nbla bf16", Workload::TinyOps) => false,
            ("candle", _) => workload == Workload::TinyOps,
            (name, Workload::TinyOps) => self.ours || name == "torch:eager",
            _ => true,
        }
    }
}

fn runners(options: &Options) -> Result<Vec<Runner>> {
    let runner = |name: &str, ours, command| Runner { name: name.into(), ours, command, times: Vec::new() };
    let bench_steps = std::env::current_exe()?.with_file_name(format!("bench_steps{}", std::env::consts::EXE_SUFFIX));
    ensure!(bench_steps.exists(), "build it first: cargo build --release -p nbla-benchmarks");
    let script = options.peers.join("peers.py");
    let python =
        options.with.iter().map(|peer| runner(peer, false, vec![options.python.clone(), script.clone(), peer.into()]));
    let candle = options.candle.iter().map(|program| runner("candle", false, vec![program.clone(), "candle".into()]));
    let ours = [("nbla eager", None), ("nbla static", Some("--static")), ("nbla bf16", Some("--precision=bf16"))];
    let ours = ours.into_iter().take(if nbla::has_bf16() && !options.avx2 { 3 } else { 2 });
    let ours = ours.map(|(name, flag)| {
        runner(name, true, [bench_steps.clone()].into_iter().chain(flag.map(Into::into)).collect())
    });
    Ok(python.chain(candle).chain(ours).collect())
}

fn main() -> Result<()> {
    let options = Options::parse();
    let workloads = if options.workloads.is_empty() { Workload::value_variants() } else { &options.workloads };
    let mut runners = runners(&options)?;
    for &workload in workloads {
        for runner in &mut runners {
            let mut command = Command::new(&runner.command[0]);
            command.args(&runner.command[1..]).args([workload.name(), "--seconds".into(), options.seconds.to_string()]);
            if options.avx2 {
                command.envs([
                    ("NBLA_SIMD", "avx2"),
                    ("ATEN_CPU_CAPABILITY", "avx2"),
                    ("ONEDNN_MAX_CPU_ISA", "AVX2"),
                    ("MKL_ENABLE_INSTRUCTIONS", "AVX2"),
                ]);
            }
            let line = if runner.runs(workload) { json_lines(&mut command)?.pop() } else { None };
            line.iter().for_each(|line| eprintln!("{line}"));
            runner.times.push(line.map(|line| number(&line, "step_ms")).transpose()?);
        }
    }
    print_table(workloads, &runners, (!options.avx2).then(peak_gflops));
    Ok(())
}

fn print_table(workloads: &[Workload], runners: &[Runner], peak: Option<f64>) {
    let row = |name: &str, cells: Vec<Option<String>>, mean: &str| {
        println!(
            "| {name} | {} | {mean} |",
            cells.into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>().join(" | ")
        );
    };
    row("ms per step", workloads.iter().map(|workload| Some(workload.name())).collect(), "geometric mean");
    row("---", vec![Some("--:".into()); workloads.len()], "--:");
    for runner in runners {
        let three_digits = |ms: f64| format!("{ms:.*}", (2.0 - ms.log10().floor()).max(0.0) as usize);
        row(&runner.name, runner.times.iter().map(|time| time.map(three_digits)).collect(), "");
    }
    let exact_peers = runners.iter().filter(|runner| !runner.ours && !runner.name.contains("bf16"));
    let fastest = |column: usize| exact_peers.clone().filter_map(|peer| peer.times[column]).reduce(f64::min);
    for runner in runners.iter().filter(|runner| runner.ours) {
        let ratios: Vec<_> =
            (0..workloads.len()).map(|column| Some(fastest(column)? / runner.times[column]?)).collect();
        let models: Vec<_> =
            ratios.iter().zip(workloads).filter_map(|(ratio, workload)| workload.gflop().and(*ratio)).collect();
        let cells = ratios.iter().map(|ratio| ratio.map(|ratio| format!("{ratio:.2}"))).collect();
        row(&format!("**fastest f32 peer / {}**", runner.name), cells, &format!("**{:.2}**", geometric_mean(&models)));
    }
    if let Some((peak, eager)) = peak.zip(runners.iter().find(|runner| runner.ours)) {
        let share = |(workload, ms): (&Workload, &Option<f64>)| {
            Some(format!("{:.0}%", workload.gflop()? / (*ms)? * 1e5 / peak))
        };
        row(
            &format!("nbla eager, share of {peak:.0} GFLOP/s"),
            workloads.iter().zip(&eager.times).map(share).collect(),
            "",
        );
    }
}
