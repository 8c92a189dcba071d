//! What the float model does on the calibration data: each channel's range, and how much its errors count.

use std::thread;

use nbla_core::{Array, DType, Result, Variable, ensure, with_auto_forward};
use nbla_cpu::threads;
use nbla_formats::Model;
use nbla_functions::Methods;

use super::analysis::{Analysis, run, within};
use super::channels::{Channels, places, reduced};
use super::grid::Interval;
use crate::graph::Type;

/// Each list has an entry for each value, which means nothing unless the value varies.
pub struct Calibration {
    pub samples: usize,
    /// From the least to the greatest that each channel was.
    pub seen: Vec<Channels<Interval>>,
    /// Single samples from all over the data, and each value's mean over them in `f64`.
    pub probes: Vec<Array>,
    pub means: Vec<Array>,
    /// What a squared error of 1 in a channel adds to those of the outputs, each in units of its own range.
    pub sensitivities: Vec<Channels<f64>>,
}

/// How much wider than it was in `samples` samples a channel must be, to hold most of those to come.
///
/// The pixels of a map count for less than so many samples, since neighbours are alike.
pub fn headroom(samples: usize, pixels: usize) -> f64 {
    (1.0 + 8.0 / (samples as f64 * (pixels as f64).sqrt()).sqrt()).min(3.0)
}

impl Calibration {
    /// `batches` must not be empty.
    pub fn new(model: &Model, analysis: &Analysis, batches: &[Array]) -> Result<Self> {
        let (samples, probes) = (batches.iter().map(|batch| batch.shape()[0]).sum(), probes(batches));
        let channels = |(value, extremes): (usize, Vec<[f32; 2]>)| {
            let items = extremes.into_iter().map(|[low, high]| Interval { low: low.into(), high: high.into() });
            let elements = Channels { shape: analysis.samples[value].shape().to_vec(), items: items.collect() };
            if analysis.is_used(value) {
                by_channel(elements, samples, value == 0)
            } else {
                Channels::one(Interval::default(), 0)
            }
        };
        let seen = Vec::from_iter(extremes(model, analysis, batches)?.into_iter().enumerate().map(channels));
        // The caller may be inside a `no_grad`, which another thread is not.
        let work = || with_auto_forward(true, || sensitivities(analysis, &seen, &probes));
        let sensitivities = thread::scope(|scope| scope.spawn(work).join());
        let sensitivities = sensitivities.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok(Self { samples, seen, means: means(model, analysis, &probes)?, probes, sensitivities })
    }

    /// For each channel of the input, four times the distance between the quartiles of its distinct values.
    ///
    /// That is about the whole range of normal data, and far less than that of incomes, or of data with outliers.
    pub fn usual_widths(&self) -> Channels<f64> {
        let Channels { shape, items } = &self.seen[0];
        let (places, mut channels) = (places(shape, self.probes[0].shape()), vec![Vec::new(); items.len()]);
        for probe in &self.probes {
            places.iter().zip(probe.to_vec::<f32>()).for_each(|(&place, x)| channels[place].push(x));
        }
        let width = |mut own: Vec<f32>| {
            own.sort_by(f32::total_cmp);
            own.dedup();
            4.0 * (f64::from(own[own.len() * 3 / 4]) - f64::from(own[own.len() / 4]))
        };
        Channels { shape: shape.clone(), items: channels.into_iter().map(width).collect() }
    }
}

/// Enough samples for a mean, and few enough that the integer model can run them once for each layer.
fn probes(batches: &[Array]) -> Vec<Array> {
    let all = Vec::from_iter(batches.iter().flat_map(|batch| (0..batch.shape()[0]).map(move |row| (batch, row))));
    let count = ((1 << 18) / batches[0].narrow(0, 0, 1).size().max(1)).clamp(32, 256).min(all.len());
    (0..count).map(|probe| all[probe * all.len() / count]).map(|(batch, row)| batch.narrow(0, row, 1)).collect()
}

/// The least and the greatest of each element of each value.
fn extremes(model: &Model, analysis: &Analysis, batches: &[Array]) -> Result<Vec<Vec<[f32; 2]>>> {
    let size = |value| if analysis.is_used(value) { analysis.samples[value].size() } else { 0 };
    let empty = |value| vec![[f32::INFINITY, f32::NEG_INFINITY]; size(value)];
    let mut extremes = Vec::from_iter((0..analysis.samples.len()).map(empty));
    for batch in batches {
        let values = model.values([batch])?;
        threads::for_each_chunk(&mut extremes, 1, |value, own| {
            if size(value) > 0 {
                for sample in values[value].cast(DType::F32).to_slice::<f32>().chunks(size(value)) {
                    for ([low, high], &x) in own[0].iter_mut().zip(sample) {
                        (*low, *high) = (x.min(*low), if x.is_nan() { f32::INFINITY } else { x.max(*high) });
                    }
                }
            }
        });
    }
    let is_finite = |value: usize| extremes[value].as_flattened().iter().all(|x| x.is_finite());
    ensure!(is_finite(0), "the calibration data has NaN or infinite values");
    let faulty = analysis.nodes.iter().find(|node| !is_finite(node.outputs.start));
    faulty.map_or(Ok(extremes), |node| Err(within(node, "it gives NaN or infinity on the calibration data")))
}

/// The ranges along the axis where the channels are.
///
/// That is the one which the kernels are fast for, unless another saves over a bit on average. The columns of the input
/// may also be spread over several axes.
fn by_channel(elements: Channels<Interval>, samples: usize, is_input: bool) -> Channels<Interval> {
    let along = |axis| elements.merged(&reduced(&elements.shape, |own| own == axis), Interval::union);
    let bits = |ranges: &Channels<Interval>| {
        let room = headroom(samples, elements.items.len() / ranges.items.len());
        let widths = Vec::from_iter(ranges.items.iter().map(|range| range.width()).filter(|&width| width > 0.0));
        widths.iter().map(|width| (width * room).log2()).sum::<f64>() / widths.len() as f64
    };
    let usual = along(Type::new(&elements.shape, 8).channel_axis());
    let others = (1..elements.shape.len()).map(along).chain(is_input.then(|| elements.clone()));
    others.fold(usual, |best, other| if bits(&other) + 1.0 < bits(&best) { other } else { best })
}

fn means(model: &Model, analysis: &Analysis, probes: &[Array]) -> Result<Vec<Array>> {
    let mut sums = vec![Variable::from(Array::filled([], 0.0, DType::F64)); analysis.samples.len()];
    for probe in probes {
        for (value, array) in model.values([probe])?.into_iter().enumerate().filter(|own| analysis.varies[own.0]) {
            sums[value] = &sums[value] + Variable::from(array.cast(DType::F64));
        }
    }
    Ok(sums.into_iter().map(|sum| (sum / probes.len() as f64).value()).collect())
}

/// The squared gradients of the outputs, with random signs, summed over each channel and over the probes.
///
/// A channel that no finite gradient reaches, as before a comparison, has 0.
fn sensitivities(analysis: &Analysis, seen: &[Channels<Interval>], probes: &[Array]) -> Vec<Channels<f64>> {
    let (mut sums, mut state) = (Vec::from_iter(seen.iter().map(|own| own.map(|_| 0.0))), 1u64);
    let mut seed = |output: usize| {
        let shape = analysis.samples[output].shape();
        let signed = seen[output].spread(shape).into_iter().map(|range| {
            // Knuth's generator, which leaves the program's random numbers as they are.
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            if range.width() > 0.0 { [-1.0, 1.0][(state >> 63) as usize] / range.width() as f32 } else { 0.0 }
        });
        Array::from_slice(shape, &Vec::from_iter(signed))
    };
    for probe in probes {
        let gradients = nbla_core::catch(|| gradients(analysis, probe, &mut seed)).flatten().unwrap_or_default();
        for (value, gradient) in gradients {
            let Channels { shape, items } = &mut sums[value];
            for (place, slope) in
                places(shape, gradient.shape()).into_iter().zip(gradient.cast(DType::F64).to_vec::<f64>())
            {
                items[place] += if slope.is_finite() { slope * slope } else { 0.0 };
            }
        }
    }
    sums
}

/// The gradient of each value that has one, from a seed for each output.
fn gradients(analysis: &Analysis, probe: &Array, mut seed: impl FnMut(usize) -> Array) -> Result<Vec<(usize, Array)>> {
    let mut values = Vec::from_iter(analysis.samples.iter().map(Variable::from));
    values[0] = Variable::from(probe).with_grad();
    for node in &analysis.nodes {
        let (result, dtype) = (run(node, |input| values[input].clone())?, values[node.outputs.start].dtype());
        values[node.outputs.start] = if dtype.is_float() { result.cast(dtype).with_grad() } else { result };
    }
    let terms =
        analysis.outputs.iter().map(|&output| (values[output].cast(DType::F32) * Variable::from(seed(output))).sum());
    terms.reduce(|a, b| a + b).iter().for_each(Variable::backward);
    let used = values.iter().enumerate().filter(|(value, _)| analysis.is_used(*value));
    Ok(used.filter_map(|(value, own)| Some((value, own.grad()?.value()))).collect())
}
