//! Clocks, and the limits of the machine.

use std::hint::black_box;
use std::time::Instant;

use nbla_cpu::vector::{Kernel, Lane, Vector};

/// Untimed runs before the first timed one, as for the peers.
const WARM_UP: usize = 3;

/// The median time of `step` in milliseconds, over at least `seconds` and three runs, and the number of runs.
pub fn median_ms(seconds: f64, mut step: impl FnMut()) -> (f64, usize) {
    (0..WARM_UP).for_each(|_| step());
    let (mut times, begin) = (Vec::new(), Instant::now());
    while times.len() < 3 || begin.elapsed().as_secs_f64() < seconds {
        let start = Instant::now();
        step();
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    (times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]), times.len())
}

/// The geometric mean.
pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The process's peak resident memory, on Linux.
pub fn peak_mib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib: u64 =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()?;
    Some(kib / 1024)
}

/// The `f32` GFLOP/s of all threads on multiply-adds that never leave the registers.
pub fn peak_gflops() -> f64 {
    const ROUNDS: usize = 1 << 20;
    const SUMS: usize = 12;

    /// Returns its number of lanes.
    struct Spin;
    impl Kernel<f32> for Spin {
        type Output = usize;

        #[inline(always)]
        fn run<V: Vector<Lane = f32>>(self, zero: V) -> usize {
            let (mut sums, half) = (black_box([zero; SUMS]), black_box(zero.splat(0.5)));
            for _ in 0..ROUNDS {
                for sum in &mut sums {
                    *sum = sum.mul_add(half, half);
                }
            }
            black_box(sums);
            V::LANES
        }
    }
    let tasks = 4 * nbla::threads();
    let (ms, _) = median_ms(0.3, || nbla_cpu::threads::for_each(tasks, |_| _ = f32::dispatch(Spin)));
    (2 * tasks * ROUNDS * SUMS * f32::dispatch(Spin)) as f64 / ms / 1e6
}
