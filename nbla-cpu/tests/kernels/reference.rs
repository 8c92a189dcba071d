//! Random cases, and the definitions that kernels are compared with.

use std::fmt::Debug;

use nbla_cpu::Precision;
use nbla_cpu::window::{WindowAxis, Windows};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// Runs `case` with each of `count` seeds.
pub fn for_seeds(count: u64, case: impl Fn(&mut StdRng)) {
    (0..count).for_each(|seed| case(&mut StdRng::seed_from_u64(seed)));
}

pub fn values(rng: &mut StdRng, len: usize) -> Vec<f32> {
    (0..len).map(|_| rng.random_range(-1.0..1.0)).collect()
}

pub fn factors(rng: &mut StdRng) -> Precision {
    if rng.random() { Precision::Bf16 } else { Precision::F32 }
}

/// Values that rounding to `factors` leaves as they are, so that one tolerance serves both kinds.
pub fn factor_values(rng: &mut StdRng, len: usize, factors: Precision) -> Vec<f32> {
    let kept = if factors == Precision::Bf16 { 0xffff_0000 } else { u32::MAX };
    values(rng, len).iter().map(|value| f32::from_bits(value.to_bits() & kept)).collect()
}

/// A size up to `most`, with each magnitude as likely as any other.
pub fn size(rng: &mut StdRng, most: usize) -> usize {
    (most as f64 + 1.0).powf(rng.random()) as usize
}

/// An output that shows any element left unwritten.
pub fn unwritten(len: usize) -> Vec<f32> {
    vec![f32::NAN; len]
}

/// The error allowed is `tolerance` times the largest expected value, or times one if that is more.
#[track_caller]
pub fn assert_close(actual: &[f32], expected: &[f64], tolerance: f64, case: impl Debug) {
    assert_eq!(actual.len(), expected.len(), "{case:?}");
    let allowed = tolerance * expected.iter().filter(|x| x.is_finite()).fold(1.0, |most: f64, x| most.max(x.abs()));
    for (index, (&actual, &expected)) in actual.iter().zip(expected).enumerate() {
        let close = f64::from(actual) == expected || (f64::from(actual) - expected).abs() <= allowed;
        assert!(close, "element {index} is {actual}, not {expected}, for {case:?}");
    }
}

pub fn windows(rng: &mut StdRng) -> Windows {
    let dimensions = [1, 2, 2, 3][rng.random_range(0..4)];
    let mut axes = [WindowAxis::UNIT; 3];
    for axis in &mut axes[3 - dimensions..] {
        let (kernel, stride, dilation, pad) =
            (size(rng, [9, 5, 3][dimensions - 1]), size(rng, 3), size(rng, 2), size(rng, 4) - 1);
        let reach = (kernel - 1) * dilation + 1;
        let input = size(rng, [300, 24, 6][dimensions - 1]) + reach.saturating_sub(2 * pad + 1);
        *axis = WindowAxis { input, output: (input + 2 * pad - reach) / stride + 1, kernel, stride, pad, dilation };
    }
    Windows { batch: size(rng, 10), axes }
}

/// Every input pixel, output pixel and tap that meet, in the order of outputs and then of taps.
pub fn contacts(windows: &Windows) -> Vec<[usize; 3]> {
    let mut contacts: Vec<_> = (0..windows.batch).map(|image| [image, image, 0]).collect();
    for axis in windows.axes {
        let pairs = (0..axis.output).flat_map(|output| (0..axis.kernel).map(move |tap| (output, tap)));
        let within = |(output, tap): (usize, usize)| {
            let input = (output * axis.stride + tap * axis.dilation)
                .checked_sub(axis.pad)
                .filter(|&input| input < axis.input)?;
            Some([input, output, tap])
        };
        let along: Vec<_> = pairs.filter_map(within).collect();
        let sizes = [axis.input, axis.output, axis.kernel];
        contacts = contacts
            .iter()
            .flat_map(|outer| along.iter().map(|inner| [0, 1, 2].map(|i| outer[i] * sizes[i] + inner[i])))
            .collect();
    }
    contacts.sort_by_key(|&[_, output, tap]| (output, tap));
    contacts
}
