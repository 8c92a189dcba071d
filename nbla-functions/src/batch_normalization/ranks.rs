//! Statistics of a batch that is spread over ranks. Their parts may differ in size.

use nbla_core::primitives::Reduction;
use nbla_core::{Array, Communicator, Custom, DType, List, Result, Saves, Variable, basic, ensure};

/// One rank's number of values in each channel, and two of its statistics.
struct Part {
    count: f64,
    statistics: [Vec<f64>; 2],
}

/// The parts that are not empty, and their total count.
fn gather(ranks: &Communicator, count: f64, statistics: &[Array; 2]) -> Result<(Vec<Part>, f64)> {
    let mut numbers = vec![count];
    statistics.iter().for_each(|statistic| numbers.extend(statistic.cast(DType::F64).to_vec::<f64>()));
    let own = Array::from_slice([numbers.len()], &numbers);
    let read = |bytes: &Vec<u8>| {
        ensure!(bytes.len() == size_of_val(&numbers[..]), Ranks: "the ranks have different numbers of channels");
        let numbers = Array::from_bytes(own.shape(), DType::F64, bytes)?.to_vec::<f64>();
        let (first, second) = numbers[1..].split_at(statistics[0].size());
        Ok(Part { count: numbers[0], statistics: [first.into(), second.into()] })
    };
    let mut parts = ranks.all_gather_bytes(&own.to_bytes())?.iter().map(read).collect::<Result<Vec<_>>>()?;
    parts.retain(|part| part.count > 0.0);
    let total = parts.iter().map(|part| part.count).sum();
    Ok((parts, total))
}

/// An array like `like`, with the sum of each part's `term` for each channel.
fn sum(parts: &[Part], like: &Array, term: impl Fn(&Part, usize) -> f64) -> Array {
    Array::from_fn(like.shape(), |channel| parts.iter().map(|part| term(part, channel)).sum::<f64>())
}

/// The mean, the biased variance and the count of the whole batch, from this rank's.
pub(super) fn pooled_moments(ranks: &Communicator, own: [Array; 2], count: f64) -> Result<([Array; 2], f64)> {
    if ranks.size() == 1 {
        return Ok((own, count));
    }
    let (parts, total) = gather(&ranks.during("sync_batch_normalization"), count, &own)?;
    ensure!(total > 1.0, "batch statistics need more than one value for each channel, over all ranks");
    let mean = sum(&parts, &own[0], |part, channel| part.statistics[0][channel] * part.count / total);
    let centres = mean.to_vec::<f64>();
    let variance = sum(&parts, &own[0], |Part { count, statistics: [mean, variance] }, channel| {
        (variance[channel] + (mean[channel] - centres[channel]).powi(2)) * count / total
    });
    Ok(([mean, variance].map(|moment| moment.cast(own[0].dtype())), total))
}

/// Two sums and the count of the whole batch, from this rank's.
pub(super) fn pooled_sums(ranks: &Communicator, own: [Array; 2], count: f64) -> Result<([Array; 2], f64)> {
    if ranks.size() == 1 {
        return Ok((own, count));
    }
    let (parts, total) = gather(&ranks.during("sync_batch_normalization (backward)"), count, &own)?;
    let pooled = |which: usize| sum(&parts, &own[0], |part, channel| part.statistics[which][channel]);
    Ok(([0, 1].map(|which| pooled(which).cast(own[0].dtype())), total))
}

/// The mean over the whole batch, from this rank's sum of `count` values, as a differentiable composition.
pub(super) fn pooled_mean(ranks: &Communicator, sum: Variable, count: f64) -> Variable {
    if ranks.size() == 1 {
        return sum / count;
    }
    let (dtype, total) = (sum.dtype(), |own: Variable| total(ranks.clone(), own));
    basic::cast(total(basic::cast(sum, DType::F64)) / total(Array::filled([], count, DType::F64).into()), dtype)
}

/// The sum over the ranks. Each rank's loss depends on every rank's term, so it is its own derivative.
fn total(ranks: Communicator, own: Variable) -> Variable {
    let others = ranks.clone();
    Custom::new("all_reduce", [own.spec().clone()], move |own: List<Array>| {
        Ok([others.all_reduce(Reduction::Sum, &own[0])?])
    })
    .gradient(Saves::NOTHING, move |g, _| total(ranks.clone(), g))
    .call([own])
}
