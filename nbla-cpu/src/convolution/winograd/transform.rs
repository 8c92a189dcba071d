//! The five linear maps of F(2x2, 3x3). Each is a map of a line, applied down a square and then across it.

use crate::vector::{Lane, MAX_LANES, RawKernel, Vector};

/// A map from `FROM` values along one axis to `TO`.
pub(super) trait Line<const FROM: usize, const TO: usize> {
    fn map<V: Vector>(line: [V; FROM]) -> [V; TO];
}

macro_rules! line {
    ($(#[$doc:meta] $name:ident: $from:literal => $to:literal, $pattern:pat => $result:expr;)*) => {$(
        #[$doc]
        pub(super) struct $name;

        impl Line<$from, $to> for $name {
            #[inline(always)]
            fn map<V: Vector>($pattern: [V; $from]) -> [V; $to] {
                $result
            }
        }
    )*};
}

line! {
    /// The source pixels of a patch, to factors.
    Source: 4 => 4, [a, b, c, d] => [a - c, b + c, c - b, d - b];
    /// Taps, to factors.
    Taps: 3 => 4, [a, b, c] => [a, (a + c + b) * 0.5, (a + c - b) * 0.5, c];
    /// Products, to the target pixels of a patch.
    Target: 4 => 2, [a, b, c, d] => [a + b + c, b - c + d];
    /// The transpose of [`Target`].
    TargetGradient: 2 => 4, [a, b] => [a, a + b, a - b, b];
    /// The transpose of [`Taps`].
    TapsGradient: 4 => 3, [a, b, c, d] => [a + (b + c) * 0.5, (b - c) * 0.5, (b + c) * 0.5 + d];
}

/// A square of places, each with a run of channels. Places that are absent read as zero, and are not written.
#[derive(Clone, Copy)]
pub(super) struct Square<T> {
    pub start: *mut T,
    /// The distance between rows, and between columns.
    pub strides: [isize; 2],
    /// A bit for each row that is absent, and for each column.
    pub absent: [u8; 2],
}

impl<T> Square<T> {
    /// `side` by `side` places in row-major order, `stride` apart.
    #[inline(always)]
    pub(super) fn dense(start: *const T, side: usize, stride: usize) -> Self {
        Self { start: start.cast_mut(), strides: [(side * stride) as isize, stride as isize], absent: [0; 2] }
    }

    #[inline(always)]
    fn at<const WHOLE: bool>(&self, row: usize, column: usize, channel: usize) -> Option<*mut T> {
        let offset = row as isize * self.strides[0] + column as isize * self.strides[1] + channel as isize;
        let present = WHOLE || (self.absent[0] >> row | self.absent[1] >> column) & 1 == 0;
        if present { Some(self.start.wrapping_offset(offset)) } else { None }
    }
}

/// Maps `channels` channels of the first square of each pair to the second.
///
/// A map from products gives whether its results are moderate: their squares add up to a finite number.
///
/// # Safety
/// Each place that is present must have that many valid elements, and no other thread may use the targets.
pub(super) unsafe fn transform<T: Lane, L: Line<FROM, TO>, const FROM: usize, const TO: usize>(
    line: L,
    channels: usize,
    pairs: impl Iterator<Item = [Square<T>; 2]>,
) -> bool {
    // SAFETY: the caller promises the places.
    unsafe { Transform { _line: line, channels, pairs }.dispatch() }
}

struct Transform<I, L, const FROM: usize, const TO: usize> {
    _line: L,
    channels: usize,
    pairs: I,
}

impl<T: Lane, I: Iterator<Item = [Square<T>; 2]>, L: Line<FROM, TO>, const FROM: usize, const TO: usize>
    RawKernel<T, bool> for Transform<I, L, FROM, TO>
{
    #[inline(always)]
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) -> bool {
        let mut squares = zero;
        for [source, target] in self.pairs {
            let is_whole = source.absent == [0; 2] && target.absent == [0; 2];
            let quick = if is_whole { self.channels / V::LANES * V::LANES } else { 0 };
            for channel in (0..quick).step_by(V::LANES) {
                Self::one::<V, true>(zero, source, target, channel, V::LANES, &mut squares);
            }
            for channel in (quick..self.channels).step_by(V::LANES) {
                Self::one::<V, false>(zero, source, target, channel, self.channels - channel, &mut squares);
            }
        }
        let mut lanes = [T::zeroed(); MAX_LANES];
        (squares * zero).write(&mut lanes);
        lanes == [T::zeroed(); MAX_LANES]
    }
}

impl<T: Lane, I: Iterator<Item = [Square<T>; 2]>, L: Line<FROM, TO>, const FROM: usize, const TO: usize>
    Transform<I, L, FROM, TO>
{
    #[inline(always)]
    fn one<V: Vector<Lane = T>, const WHOLE: bool>(
        zero: V,
        source: Square<T>,
        target: Square<T>,
        channel: usize,
        lanes: usize,
        squares: &mut V,
    ) {
        let mut columns = [[zero; TO]; FROM];
        for (column, mapped) in columns.iter_mut().enumerate() {
            let mut line = [zero; FROM];
            for (row, value) in line.iter_mut().enumerate() {
                if let Some(place) = source.at::<WHOLE>(row, column, channel) {
                    // SAFETY: `transform` requires the channels of present places to be valid.
                    *value = unsafe { zero.load(place, lanes) };
                }
            }
            *mapped = L::map(line);
        }
        for row in 0..TO {
            let mut line = [zero; FROM];
            for (value, column) in line.iter_mut().zip(&columns) {
                *value = column[row];
            }
            for (column, value) in L::map(line).into_iter().enumerate() {
                if let Some(place) = target.at::<WHOLE>(row, column, channel) {
                    // SAFETY: as above, and the targets are this thread's alone.
                    unsafe { value.store(place, lanes) };
                    if TO < FROM {
                        *squares = value.mul_add(value, *squares);
                    }
                }
            }
        }
    }
}
