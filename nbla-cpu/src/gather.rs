//! Reading and writing by index along the middle axis of `[outer, len, inner]`.

use bytemuck::Pod;

use crate::scan::Term;
use crate::strided::TASK_ELEMENTS;
use crate::threads;

/// Positions along the middle axis, as a row-major array of `[groups, count, inner or 1]`. Those outside it name nothing.
///
/// The outer rows are divided evenly among the groups, in order.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    /// The positions.
    pub indices: &'a [i32],
    /// The sizes `[outer, len, inner]` of the array that they point into. None is zero.
    pub sizes: [usize; 3],
    /// The number of positions along the axis, which is not zero.
    pub count: usize,
    /// Whether one position serves a whole inner run.
    pub whole_runs: bool,
}

impl Lookup<'_> {
    fn of_row(&self, row: usize) -> &[i32] {
        let per_group = self.count * if self.whole_runs { 1 } else { self.sizes[2] };
        let rows_per_group = self.sizes[0] / (self.indices.len() / per_group);
        &self.indices[row / rows_per_group * per_group..][..per_group]
    }

    /// Fills `[outer, count, inner]` from `source`, with zeros where nothing is named.
    pub fn gather<T: Pod + Send + Sync>(&self, source: &[T], target: &mut [T]) {
        let [_, len, inner] = self.sizes;
        let read = |row: &[T], place: usize| row.get(place).copied().unwrap_or(T::zeroed());
        let runs = TASK_ELEMENTS.div_ceil(inner);
        threads::for_each_chunk(target, runs * inner, |task, mut target| {
            let (mut outer, mut first) = (task * runs / self.count, task * runs % self.count);
            while !target.is_empty() {
                let (row, indices) = (&source[outer * len * inner..][..len * inner], self.of_row(outer));
                let (part, rest) = target.split_at_mut(target.len().min((self.count - first) * inner));
                if inner == 1 {
                    part.iter_mut().zip(&indices[first..]).for_each(|(value, &i)| *value = read(row, i as usize));
                } else if self.whole_runs {
                    for (run, &index) in part.chunks_exact_mut(inner).zip(&indices[first..]) {
                        match index as usize {
                            index if index < len => run.copy_from_slice(&row[index * inner..][..inner]),
                            _ => run.fill(T::zeroed()),
                        }
                    }
                } else {
                    for (run, indices) in part.chunks_exact_mut(inner).zip(indices[first * inner..].chunks(inner)) {
                        for (column, (value, &index)) in run.iter_mut().zip(indices).enumerate() {
                            // A negative index wraps around to a place far past the row.
                            *value = read(row, (index as usize).wrapping_mul(inner).wrapping_add(column));
                        }
                    }
                }
                (target, outer, first) = (rest, outer + 1, 0);
            }
        });
    }

    /// Sets `target` to the sums of the elements of `[outer, count, inner]` that name each place, taken in order.
    pub fn scatter_add<T: Term>(&self, source: &[T], target: &mut [T]) {
        let [_, len, inner] = self.sizes;
        let rows = TASK_ELEMENTS.div_ceil(len.max(self.count) * inner);
        threads::for_each_chunk(target, rows * len * inner, |task, target| {
            for (row, outer) in target.chunks_exact_mut(len * inner).zip(task * rows..) {
                let (values, indices) =
                    (&source[outer * self.count * inner..][..self.count * inner], self.of_row(outer));
                row.fill(T::zeroed());
                if self.whole_runs && inner > 1 {
                    for (run, &index) in
                        values.chunks_exact(inner).zip(indices).filter(|(_, index)| (**index as usize) < len)
                    {
                        let sums = &mut row[index as usize * inner..][..inner];
                        sums.iter_mut().zip(run).for_each(|(sum, &value)| *sum = sum.plus(value));
                    }
                } else if inner == 1 {
                    for (&value, &index) in values.iter().zip(indices) {
                        row.get_mut(index as usize).into_iter().for_each(|sum| *sum = sum.plus(value));
                    }
                } else {
                    for ((&value, &index), column) in values.iter().zip(indices).zip((0..inner).cycle()) {
                        if let Some(sum) = row.get_mut((index as usize).wrapping_mul(inner).wrapping_add(column)) {
                            *sum = sum.plus(value);
                        }
                    }
                }
            }
        });
    }
}
