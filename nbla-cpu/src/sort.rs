//! Sorting and searching rows of keys: unsigned integers that have the order of the elements they stand for.

use bytemuck::Pod;

use crate::buffer::Scratch;
use crate::strided::TASK_ELEMENTS;
use crate::threads;

/// A key, which is sorted together with its position in one integer of twice the width.
pub trait Key: Pod + Ord + Send + Sync + std::ops::Not<Output = Self> {
    /// The key in the high half, and the position in the low half.
    type Entry: Pod + Ord + Send + Into<u128>;

    /// Joins the key and a position.
    fn at(self, position: u32) -> Self::Entry;
}

impl Key for u32 {
    type Entry = u64;

    #[inline(always)]
    fn at(self, position: u32) -> u64 {
        u64::from(self) << 32 | u64::from(position)
    }
}

impl Key for u64 {
    type Entry = u128;

    #[inline(always)]
    fn at(self, position: u32) -> u128 {
        u128::from(self) << 64 | u128::from(position)
    }
}

/// For each row of `len` keys, the positions of the first `count` in sorted order. Equal keys keep their order.
pub fn argsort<K: Key>(keys: &[K], [len, count]: [usize; 2], descending: bool, target: &mut [i32]) {
    if target.is_empty() {
        return;
    }
    let rows = (TASK_ELEMENTS / 8).div_ceil(len);
    threads::for_each_chunk(target, rows * count, |task, target| {
        let mut entries = Scratch::<K::Entry>::new(len);
        for (positions, row) in target.chunks_exact_mut(count).zip(keys[task * rows * len..].chunks_exact(len)) {
            for (position, (entry, &key)) in entries.iter_mut().zip(row).enumerate() {
                *entry = if descending { !key } else { key }.at(position as u32);
            }
            if count < len {
                entries.select_nth_unstable(count);
            }
            entries[..count].sort_unstable();
            positions.iter_mut().zip(entries.iter()).for_each(|(position, &entry)| *position = entry.into() as i32);
        }
    });
}

/// For each of the `count` values of a row, how many of the row's `len` sorted keys are less, or with `right` not more.
pub fn search<K: Key>(sorted: &[K], values: &[K], [len, count]: [usize; 2], right: bool, target: &mut [i32]) {
    const RUN: usize = TASK_ELEMENTS / 8;
    threads::for_each_chunk(target, RUN, |task, target| {
        for (found, place) in target.iter_mut().zip(task * RUN..) {
            let (row, value) = (&sorted[place / count * len..][..len], values[place]);
            *found =
                if right { row.partition_point(|&key| key <= value) } else { row.partition_point(|&key| key < value) }
                    as i32;
        }
    });
}

/// For each of `[outer, inner]` wanted values, the first position along the middle axis of `[outer, len, inner]` that
/// holds it or NaN, or else -1.
pub fn first_match<T: Pod + PartialOrd + Sync>(
    source: &[T],
    wanted: &[T],
    [len, inner]: [usize; 2],
    target: &mut [i32],
) {
    /// So many elements are tested at a time without a branch, which lets the compiler use vectors.
    const RUN: usize = 16;
    let matches = |value: &T, wanted: &T| (value == wanted) | value.partial_cmp(value).is_none();
    if source.is_empty() {
        return target.fill(-1);
    }
    let rows = TASK_ELEMENTS.div_ceil(len * inner);
    threads::for_each_chunk(target, rows * inner, |task, target| {
        for (found, outer) in target.chunks_exact_mut(inner).zip(task * rows..) {
            let (row, wanted) = (&source[outer * len * inner..][..len * inner], &wanted[outer * inner..][..inner]);
            if let [wanted] = wanted {
                let is_clear = |run: &&[T; RUN]| !run.iter().fold(false, |any, value| any | matches(value, wanted));
                let skipped = RUN * row.as_chunks().0.iter().take_while(is_clear).count();
                found[0] = row[skipped..]
                    .iter()
                    .position(|value| matches(value, wanted))
                    .map_or(-1, |rest| (skipped + rest) as i32);
                continue;
            }
            found.fill(-1);
            for (position, run) in row.chunks_exact(inner).enumerate().rev() {
                for ((found, value), wanted) in found.iter_mut().zip(run).zip(wanted) {
                    *found = std::hint::select_unpredictable(matches(value, wanted), position as i32, *found);
                }
            }
        }
    });
}
