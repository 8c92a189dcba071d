//! Chooses the instruction set, once per process.

use std::sync::LazyLock;

/// An instruction set that the kernels are compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// What every processor of the architecture has: SSE2 on x86-64, NEON on AArch64.
    Baseline,
    /// AVX2 with FMA.
    Avx2,
    /// AVX-512 as of Ice Lake and Zen 4.
    Avx512,
}

/// The best level of this processor, capped by the variable `NBLA_SIMD` (`baseline`, `avx2` or `avx512`).
pub fn level() -> Level {
    match *TOKEN {
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx512(_) => Level::Avx512,
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx2(_) => Level::Avx2,
        _ => Level::Baseline,
    }
}

/// Proof that the processor has the chosen instructions.
pub(crate) static TOKEN: LazyLock<fearless_simd::Level> = LazyLock::new(|| {
    let best = fearless_simd::Level::new();
    match std::env::var("NBLA_SIMD").unwrap_or_default().to_ascii_lowercase().as_str() {
        "baseline" => fearless_simd::Level::baseline(),
        #[cfg(target_arch = "x86_64")]
        "avx2" => best.as_avx2().map_or(best, fearless_simd::Level::Avx2),
        #[cfg(not(target_arch = "x86_64"))]
        "avx2" => best,
        "avx512" | "" => best,
        other => panic!("NBLA_SIMD is `{other}`, but must be baseline, avx2 or avx512"),
    }
});
