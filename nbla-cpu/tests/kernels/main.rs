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
    let lower = [(nbla_cpu::Level::Avx2, "avx2", "1"), (nbla_cpu::Level::Baseline, "baseline", "7")];
    for (_, level, threads) in lower.into_iter().filter(|(level, ..)| *level < nbla_cpu::level()) {
        let mut tests = Command::new(std::env::current_exe().unwrap());
        let output = tests
            .args(["--skip", "at_each_level"])
            .env("NBLA_SIMD", level)
            .env("NBLA_THREADS", threads)
            .output()
            .unwrap();
        assert!(output.status.success(), "at {level}:\n{}", String::from_utf8_lossy(&output.stdout));
    }
}
