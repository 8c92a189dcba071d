//! What a monitor remembers under one name.

use nbla_core::{Array, DType, Result, ensure};

/// One line of a series file, or one picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub step: u64,
    pub value: f64,
    /// Seconds since 1970, for TensorBoard.
    pub time: f64,
}

#[derive(Debug, Default)]
pub(super) struct Series {
    pub points: Vec<Point>,
    /// The values since the last point: the latest one's step, their sum and their number.
    pending: (u64, f64, u64),
}

impl Series {
    pub fn accumulate(&mut self, step: u64, value: f64) {
        self.pending = (step, self.pending.1 + value, self.pending.2 + 1);
    }

    /// Whether the pending values end at least `interval` steps after the last point.
    pub fn is_due(&self, interval: u64) -> bool {
        match self.points.last() {
            Some(last) => self.pending.0.abs_diff(last.step) >= interval,
            None => self.pending.0.saturating_add(1) >= interval,
        }
    }

    /// Turns the pending values, if there are any, into a point at their mean.
    pub fn close(&mut self, time: f64) -> Option<Point> {
        let (step, sum, count) = std::mem::take(&mut self.pending);
        (count > 0).then(|| *self.points.push_mut(Point { step, value: sum / count as f64, time }))
    }

    /// A row for the pending values and one for each point. Floats are stored as their bits, since they may be NaN.
    pub fn to_array(&self) -> Array {
        let (step, sum, count) = self.pending;
        let points = self.points.iter().flat_map(|point| [point.step, point.value.to_bits(), point.time.to_bits()]);
        let rows: Vec<_> = [step, sum.to_bits(), count].into_iter().chain(points).collect();
        Array::from_slice([self.points.len() + 1, 3], &rows)
    }

    pub fn from_array(name: &str, array: &Array) -> Result<Self> {
        ensure!(array.dtype() == DType::U64 && matches!(array.shape(), [(1..), 3]), "`{name}` is damaged");
        let values = array.to_vec::<u64>();
        let point =
            |&[step, value, time]: &[u64; 3]| Point { step, value: f64::from_bits(value), time: f64::from_bits(time) };
        let points = values[3..].as_chunks().0.iter().map(point).collect();
        Ok(Self { points, pending: (values[0], f64::from_bits(values[1]), values[2]) })
    }
}
