//! Indices and ranges for slicing.

use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

use nbla_cpu::strided::Placement;

use super::Strides;
use crate::{List, Result, Shape, ensure};

/// Evenly spaced positions along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AxisRange {
    /// The first position.
    pub start: usize,
    /// The number of positions.
    pub len: usize,
    /// The distance from one to the next. It is not zero.
    pub step: isize,
}

impl AxisRange {
    /// Every position of an axis of `size`.
    pub fn whole(size: usize) -> Self {
        Self { start: 0, len: size, step: 1 }
    }

    /// `range` along one axis of `shape`, and the whole of the others.
    pub fn along(shape: &[usize], axis: usize, range: Self) -> List<Self> {
        shape.iter().enumerate().map(|(i, &size)| if i == axis { range } else { Self::whole(size) }).collect()
    }

    /// Python's `start:stop:step` on an axis of `size`: negative bounds count from the end, and both are clamped.
    pub fn range(start: Option<isize>, stop: Option<isize>, step: isize, size: usize) -> Result<Self> {
        ensure!(step != 0, "a slice's step must not be zero");
        let (size, wide) = (size as i128, step as i128);
        let (low, high) = if step > 0 { (0, size) } else { (-1, size - 1) };
        let place = |bound: isize| (bound as i128 + if bound < 0 { size } else { 0 }).clamp(low, high);
        let (first, last) = if step > 0 { (low, high) } else { (high, low) };
        let (start, stop) = (start.map_or(first, place), stop.map_or(last, place));
        let len = ((stop - start + wide - wide.signum()) / wide).max(0) as usize;
        Ok(Self { start: if len == 0 { 0 } else { start as usize }, len, step: if len > 1 { step } else { 1 } })
    }

    /// The shape that `ranges` leave of `shape`, if they are within it.
    pub(crate) fn shape(ranges: &[Self], shape: &[usize]) -> Result<Shape> {
        ensure!(ranges.len() == shape.len(), "expected one range for each axis of {shape:?}, not {}", ranges.len());
        for (axis, (range, &size)) in ranges.iter().zip(shape).enumerate() {
            let last = range.start as i128 + (range.len as i128 - 1) * range.step as i128;
            let within = range.len == 0 || (range.step != 0 && range.start < size && (0..size as i128).contains(&last));
            ensure!(within, "positions {} to {last} are outside axis {axis} of {shape:?}", range.start);
        }
        Ok(ranges.iter().map(|range| range.len).collect())
    }

    /// The offset and strides of checked ranges.
    pub(crate) fn place(ranges: &[Self], Placement { offset, strides }: Placement) -> (usize, Strides) {
        let axes = ranges.iter().zip(strides);
        let skipped: isize =
            axes.clone().filter(|(range, _)| range.len > 0).map(|(range, s)| range.start as isize * s).sum();
        (
            offset.wrapping_add_signed(skipped),
            axes.map(|(range, &s)| if range.len > 1 { range.step * s } else { s }).collect(),
        )
    }
}

/// What to take along one axis: an integer, which drops the axis, or a range. Negative numbers count from the end.
#[derive(Clone, Copy, Debug)]
pub struct Index(Choice);

#[derive(Clone, Copy, Debug)]
enum Choice {
    One(isize),
    Range(Option<isize>, Bound<isize>, isize),
}

/// A range with a step: `Stepped(.., -1)` reverses an axis, like NumPy's `::-1`.
#[derive(Clone, Copy, Debug)]
pub struct Stepped<R>(pub R, pub isize);

impl<R: Into<Index>> From<Stepped<R>> for Index {
    fn from(Stepped(range, step): Stepped<R>) -> Self {
        match range.into().0 {
            Choice::Range(start, stop, _) => Self(Choice::Range(start, stop, step)),
            one => Self(one),
        }
    }
}

impl From<RangeFull> for Index {
    fn from(_: RangeFull) -> Self {
        Self(Choice::Range(None, Unbounded, 1))
    }
}

fn signed(bound: impl TryInto<isize>) -> isize {
    bound.try_into().unwrap_or(isize::MAX)
}

/// The position to stop before, unless the range runs to the end of the axis.
fn stop_before(end: Bound<isize>, step: isize) -> Option<isize> {
    match end {
        Excluded(end) => Some(end),
        Included(end) => Some(end.saturating_add(step.signum())).filter(|&next| (next < 0) == (end < 0)),
        Unbounded => None,
    }
}

macro_rules! indices {
    ($($integer:ty)*) => {$(
        indices!(@ $integer, |index| Choice::One(signed(index)));
        indices!(@ Range<$integer>, |r| Choice::Range(Some(signed(r.start)), Excluded(signed(r.end)), 1));
        indices!(@ RangeFrom<$integer>, |r| Choice::Range(Some(signed(r.start)), Unbounded, 1));
        indices!(@ RangeTo<$integer>, |r| Choice::Range(None, Excluded(signed(r.end)), 1));
        indices!(@ RangeInclusive<$integer>, |r| Choice::Range(Some(signed(*r.start())), Included(signed(*r.end())), 1));
        indices!(@ RangeToInclusive<$integer>, |r| Choice::Range(None, Included(signed(r.end)), 1));
    )*};
    (@ $type:ty, |$value:ident| $choice:expr) => {
        impl From<$type> for Index {
            fn from($value: $type) -> Self {
                Self($choice)
            }
        }
    };
}

indices!(i32 i64 isize usize);

/// One [`Index`], or a tuple or slice of them for the leading axes.
///
/// Clippy mistakes `1..-1` for an empty range; `1..=-2` is no better, so allow `reversed_empty_ranges` there.
pub trait Indices: Sized {
    /// The index for each leading axis.
    fn into_list(self) -> List<Index>;

    /// The ranges that the indices make in `shape`, and the shape of the result.
    fn resolve(self, shape: &[usize]) -> Result<(List<AxisRange>, Shape)> {
        let indices = self.into_list();
        ensure!(indices.len() <= shape.len(), "{} indices are too many for the shape {shape:?}", indices.len());
        let (mut ranges, mut kept) = (List::new(), Shape::new());
        for (axis, &size) in shape.iter().enumerate() {
            match indices.get(axis).map_or(Choice::Range(None, Unbounded, 1), |index| index.0) {
                Choice::One(index) => {
                    let start = if index < 0 { size.wrapping_add_signed(index) } else { index as usize };
                    ensure!(start < size, "index {index} is outside axis {axis} of {shape:?}");
                    ranges.push(AxisRange { start, len: 1, step: 1 });
                }
                Choice::Range(start, end, step) => {
                    ranges.push(AxisRange::range(start, stop_before(end, step), step, size)?);
                    kept.push(ranges[axis].len);
                }
            }
        }
        Ok((ranges, kept))
    }
}

impl<I: Into<Index>> Indices for I {
    fn into_list(self) -> List<Index> {
        crate::list![self.into()]
    }
}

impl Indices for &[Index] {
    fn into_list(self) -> List<Index> {
        self.into()
    }
}

macro_rules! tuples {
    ($(($($name:ident $field:tt),+))*) => {$(
        impl<$($name: Into<Index>),+> Indices for ($($name,)+) {
            fn into_list(self) -> List<Index> {
                [$(self.$field.into()),+].into_iter().collect()
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));
