//! Reductions along one axis. Long axes are reduced in segments, and then the segments are, which keeps sums accurate.

use crate::buffer::Scratch;
use crate::strided::TASK_ELEMENTS;
use crate::strided::count;
use crate::threads::{self, Shared};
use crate::vector::{Kernel, Lane, Vector};

/// How two elements are combined. NaN propagates through each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reduction {
    /// `a + b`.
    Sum,
    /// `a * b`.
    Product,
    /// The greater.
    Maximum,
    /// The smaller.
    Minimum,
}

impl Reduction {
    /// The result for no elements.
    #[inline(always)]
    pub fn identity(self) -> f64 {
        match self {
            Self::Sum => 0.0,
            Self::Product => 1.0,
            Self::Maximum => f64::NEG_INFINITY,
            Self::Minimum => f64::INFINITY,
        }
    }

    /// Combines two elements.
    #[inline(always)]
    pub fn combine<T: crate::Number>(self, a: T, b: T) -> T {
        match self {
            Self::Sum => a + b,
            Self::Product => a * b,
            Self::Maximum => a.maximum(b),
            Self::Minimum => a.minimum(b),
        }
    }

    /// Combines all lanes, and gives the result in each.
    #[inline(always)]
    pub(crate) fn across<V: Vector>(self, mut vector: V) -> V {
        for _ in 0..V::LANES.ilog2() {
            let (low, high) = vector.interleave(vector);
            vector = self.combine(low, high);
        }
        vector
    }

    /// Combines a whole slice, and gives the result in each lane.
    #[inline(always)]
    pub(crate) fn of<V: Vector>(self, zero: V, row: &[V::Lane]) -> V {
        let identity = zero.constant(self.identity());
        let mut partial = [identity; 4];
        let mut groups = row.chunks_exact(4 * V::LANES);
        for group in &mut groups {
            for (i, partial) in partial.iter_mut().enumerate() {
                *partial = self.combine(*partial, identity.read(&group[i * V::LANES..]));
            }
        }
        for rest in groups.remainder().chunks(V::LANES) {
            partial[0] = self.combine(partial[0], identity.read(rest));
        }
        self.across(self.combine(self.combine(partial[0], partial[1]), self.combine(partial[2], partial[3])))
    }
}

/// Reduces the middle axis of a row-major array of shape `[outer, len, inner]`.
pub fn reduce<T: Lane>(reduction: Reduction, source: &[T], [outer, len, inner]: [usize; 3], target: &mut [T]) {
    assert_eq!((source.len(), target.len()), (count(&[outer, len, inner]), count(&[outer, inner])));
    if source.is_empty() {
        return target.fill(T::from_f64(reduction.identity()));
    }
    let segment = len.min(if inner == 1 { 64 * crate::vector::dimensions::<T>().0 } else { 256 });
    let segments = len.div_ceil(segment);
    let mut partial = (segments > 1).then(|| Scratch::new(outer * segments * inner));
    let results = Shared::new(partial.as_deref_mut().unwrap_or(target));

    let width = inner.min((2 * TASK_ELEMENTS / segment).next_multiple_of(256));
    let wide = inner.div_ceil(width);
    let (pieces, per_task) = (outer * segments * wide, (2 * TASK_ELEMENTS).div_ceil(segment * width));
    threads::for_each(pieces.div_ceil(per_task), |task| {
        let pieces = task * per_task..pieces.min((task + 1) * per_task);
        T::dispatch(Pieces { reduction, source, results, len, inner, segment, width, pieces });
    });
    if let Some(partial) = partial {
        reduce(reduction, &partial, [outer, segments, inner], target);
    }
}

/// A piece is up to `segment` rows by `width` columns, and gives one row of results.
struct Pieces<'a, T> {
    reduction: Reduction,
    source: &'a [T],
    results: Shared<T>,
    len: usize,
    inner: usize,
    segment: usize,
    width: usize,
    pieces: std::ops::Range<usize>,
}

impl<T: Lane> Kernel<T> for Pieces<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<Lane = T>>(self, zero: V) {
        // Each arm inlines the loops with its own operation.
        match self.reduction {
            Reduction::Sum => self.run_with(Reduction::Sum, zero),
            Reduction::Product => self.run_with(Reduction::Product, zero),
            Reduction::Maximum => self.run_with(Reduction::Maximum, zero),
            Reduction::Minimum => self.run_with(Reduction::Minimum, zero),
        }
    }
}

impl<T: Lane> Pieces<'_, T> {
    #[inline(always)]
    fn run_with<V: Vector<Lane = T>>(self, reduction: Reduction, zero: V) {
        let Self { len, inner, segment, width, .. } = self;
        let (segments, wide) = (len.div_ceil(segment), inner.div_ceil(width));
        for piece in self.pieces {
            let (result, column) = if wide == 1 { (piece, 0) } else { (piece / wide, piece % wide * width) };
            let (outer, first) =
                if segments == 1 { (result, 0) } else { (result / segments, result % segments * segment) };
            let (rows, columns) = (segment.min(len - first), width.min(inner - column));
            let source = &self.source[(outer * len + first) * inner + column..][..(rows - 1) * inner + columns];
            // SAFETY: each piece has its own part of the results, which have `inner` columns for each segment.
            let target = unsafe { self.results.part(result * inner + column, columns) };
            if inner == 1 {
                target[0] = reduction.of(zero, source).first();
                continue;
            }
            let identity = zero.constant(reduction.identity());
            for row in (0..rows).step_by(16) {
                for column in (0..columns).step_by(V::LANES) {
                    let mut partial = identity;
                    for row in row..rows.min(row + 16) {
                        // SAFETY: the row and the columns are within `source`.
                        let next = unsafe { zero.load(source.as_ptr().add(row * inner + column), columns - column) };
                        partial = reduction.combine(partial, next);
                    }
                    let before = if row == 0 { identity } else { zero.read(&target[column..]) };
                    reduction.combine(before, partial).write(&mut target[column..]);
                }
            }
        }
    }
}
