//! Sequences of different lengths, with and without their padding.

use nbla_core::primitives::check_indices;
use nbla_core::{Array, DType, OrRaise, Result, Variable, basic, ensure, list};

use crate::parts::{along, gather, joined, move_axis, sized_by_values};
use crate::{Methods, f};

/// Counts from 1 to `limit`, none greater than the one before.
fn descending(counts: &Array, limit: usize, what: &str) -> Result<Vec<usize>> {
    check_indices(counts, 1..limit.min(i32::MAX as usize) as i64 + 1, what);
    let counts: Vec<_> = counts.cast(DType::I32).to_vec::<i32>().into_iter().map(|count| count as usize).collect();
    ensure!(
        counts.is_sorted_by(|a, b| a >= b),
        "expected the longest sequence first: no {what} may exceed the one before"
    );
    Ok(counts)
}

/// How many of the counts exceed 0, 1, and so on. This turns lengths into batch sizes, and back.
fn transposed(counts: &[usize]) -> Vec<usize> {
    (0..counts.first().copied().unwrap_or(0)).map(|level| counts.partition_point(|&count| count > level)).collect()
}

fn integers(values: &[usize]) -> Array {
    Array::from_fn([values.len()], |index| values[index] as i32)
}

impl f::PackPaddedSequence {
    pub(crate) fn compose(&self, padded: Variable, lengths: Variable) -> Result<(Variable, Variable)> {
        ensure!(padded.rank() >= 2, "expected a time axis and a batch axis");
        let padded = if self.batch_first { move_axis(padded, 1, 0) } else { padded };
        let (steps, batch) = (padded.shape()[0], padded.shape()[1]);
        ensure!(lengths.shape() == [batch], "expected {batch} lengths");
        let mut found = sized_by_values("pack", lengths, 2, move |lengths| {
            let sizes = transposed(&descending(lengths, steps, "length").or_raise());
            let rows: Vec<_> =
                sizes.iter().enumerate().flat_map(|(step, size)| step * batch..step * batch + size).collect();
            list![integers(&rows), integers(&sizes)]
        });
        let (rows, shape) = (found.remove(0), joined(&[&[steps * batch], &padded.shape()[2..]]));
        let rows = rows.reshape(&along(shape.len(), 0, rows.size())[..]);
        Ok((gather(basic::reshape(padded, &shape), rows, 0), found.remove(0)))
    }
}

impl f::PadPackedSequence {
    pub(crate) fn compose(&self, packed: Variable, batch_sizes: Variable) -> Result<(Variable, Variable)> {
        ensure!(packed.rank() >= 1 && batch_sizes.rank() == 1, "expected packed rows and a vector of batch sizes");
        let (total, steps) = (packed.shape()[0], batch_sizes.size().max(self.total_length.try_into().unwrap_or(0)));
        let table = move |sizes: &Array| {
            let sizes = descending(sizes, total, "batch size")?;
            ensure!(sizes.iter().sum::<usize>() == total, "expected batch sizes that add up to the {total} rows");
            let (batch, mut row) = (sizes.first().copied().unwrap_or(0), -1);
            let source = |index: usize| {
                let present = sizes.get(index / batch).is_some_and(|&size| index % batch < size);
                row += i32::from(present);
                if present { row } else { -1 }
            };
            Ok(list![Array::from_fn([steps, batch], source), integers(&transposed(&sizes))])
        };
        let mut found = sized_by_values("unpack", batch_sizes, 2, move |sizes| table(sizes).or_raise());
        let (rows, shape) = (found.remove(0), joined(&[&[steps, found[0].size()], &packed.shape()[1..]]));
        let rows = rows.reshape(&along(packed.rank(), 0, rows.size())[..]);
        let padded = gather(packed, rows.clone(), 0).bool_fill(rows.less_scalar(0.0), self.padding_value);
        let padded = basic::reshape(padded, &shape);
        Ok((if self.batch_first { move_axis(padded, 1, 0) } else { padded }, found.remove(0)))
    }
}
