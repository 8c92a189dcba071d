//! Holds each kernel to a plain reference on random sizes, at each SIMD level and on several thread counts.

mod convolution;
mod elementwise;
mod pooling;
mod product;
mod reference;

use std::process::Command;

/// The level and the thread count are fixed for a process, so the other tests are run again in new ones.
#[test]
fn the_same_holds_at_each_level_and_thread_count() {
    use nbla_cpu::Level::{Avx2, Baseline};
    let lower = [(Avx2, "avx2"), (Baseline, "baseline")].into_iter().filter(|(level, _)| *level < nbla_cpu::level());
    let mut levels = Vec::from_iter(lower.map(|(_, name)| name));
    // An empty name is the best level. With fewer than two others, it takes the thread counts that are left.
    levels.resize(2, "");
    for (level, threads) in levels.into_iter().zip(["1", "7"]) {
        // Under emulation, the system may be unable to start this program by itself.
        let runner = std::env::var("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER").unwrap_or_default();
        let mut words = runner.split_whitespace().map(Into::into).chain([std::env::current_exe().unwrap()]);
        let output = Command::new(words.next().unwrap())
            .args(words)
            .args(["--skip", "at_each_level"])
            .env("NBLA_SIMD", level)
            .env("NBLA_THREADS", threads)
            .output()
            .unwrap();
        assert!(output.status.success(), "at {level}:\n{}", String::from_utf8_lossy(&output.stdout));
    }
}
