//! Columns as numbers.

use std::cell::LazyCell;

use nbla_core::{Array, DType, Result, catch, error};

use super::Table;
use super::number::{self, Decimal};

/// The part of a column's range by which rounding to `f32` may move a value.
const TOLERANCE: f64 = 0.01;

impl Table {
    /// Makes [`numbers`](Self::numbers) give `value` for a missing cell, which is otherwise an error.
    #[must_use]
    pub fn fill_missing(self, value: f32) -> Self {
        Self { filler: Some(value), ..self }
    }

    /// Makes [`numbers`](Self::numbers) give `f64`, for columns such as timestamps that `f32` cannot hold.
    #[must_use]
    pub fn keep_f64(self) -> Self {
        Self { dtype: DType::F64, ..self }
    }

    /// The `f32` array `(rows, columns)`.
    ///
    /// It is an error if a value is too large for `f32`, or would be rounded by more than a hundredth of its column's
    /// range. Where `1,234` could be either number, the other cells of these `columns` decide, if any can.
    pub fn numbers(&self, columns: impl IntoIterator<Item: AsRef<str>>) -> Result<Array> {
        let columns = columns.into_iter().map(|name| self.column(name.as_ref())).collect::<Result<Vec<_>>>()?;
        // A column that was not asked for may hold lists or versions, which only look like numbers.
        let shows = |mark, other| {
            let mut cells = columns.iter().flat_map(|&column| self.cells_of(column));
            cells.any(|(_, cell)| number::parse(cell, mark).is_some() && number::parse(cell, other).is_none())
        };
        let shown = LazyCell::new(|| [shows(Decimal::Point, Decimal::Comma), shows(Decimal::Comma, Decimal::Point)]);
        let read = |&column: &usize| {
            let values = self.values(column, || *shown)?;
            if self.dtype == DType::F32 { self.check_f32(column, &values).map(|()| values) } else { Ok(values) }
        };
        let (values, width) = (columns.iter().map(read).collect::<Result<Vec<_>>>()?, columns.len());
        let value = |at: usize| match (values[at % width][at / width], self.filler) {
            (value, Some(filler)) if value.is_nan() => filler.into(),
            (value, _) => value,
        };
        catch(|| Array::from_fn([self.len(), width], value).cast(self.dtype))
    }

    /// The values, with NaN for each that is to be filled. `shown` says whether other cells show a decimal point, and
    /// whether they show a decimal comma.
    fn values(&self, column: usize, shown: impl FnOnce() -> [bool; 2]) -> Result<Vec<f64>> {
        // An error has the first row that cannot be read, and its cell.
        let read = |decimal| {
            let value = |(row, cell)| match self.is_missing(cell) {
                true => self.filler.map(|_| f64::NAN).ok_or((row, cell)),
                false => number::parse(cell, decimal).filter(|value| value.is_finite()).ok_or((row, cell)),
            };
            self.cells_of(column).map(value).collect::<Result<Vec<_>, _>>()
        };
        let unreadable = |(row, cell): (usize, &str)| match cell.escape_debug().to_string() {
            _ if self.is_missing(cell) => self.fault(row, column, "the value is missing; fill it in, or drop the row"),
            cell => self.fault(row, column, error!("`{cell:.40}` is not a number like the others")),
        };
        if let Some(decimal) = self.decimal {
            return read(decimal).map_err(unreadable);
        }
        // Commas between the cells and none within them speak for a decimal point.
        let plain = self.cells.delimiter == ',' && !self.cells_of(column).any(|(_, cell)| cell.contains(','));
        let (point, comma) = match (read(Decimal::Point), read(Decimal::Comma)) {
            (Ok(point), Ok(comma)) => (point, comma),
            (Err(point), _) if plain => return Err(unreadable(point)),
            (Ok(values), Err(_)) | (Err(_), Ok(values)) => return Ok(values),
            (Err(point), Err(comma)) => return Err(unreadable(point.max(comma))),
        };
        let mut pairs = self.cells_of(column).zip(point.iter().zip(&comma));
        let Some(((row, cell), (a, b))) = pairs.find(|(_, (a, b))| a.to_bits() != b.to_bits()) else {
            return Ok(point);
        };
        match shown() {
            [points, false] if points || plain => Ok(point),
            [false, true] if !plain => Ok(comma),
            _ => Err(self.fault(row, column, error!("`{cell}` may be {a} or {b}; say which the `decimal` mark is"))),
        }
    }

    fn check_f32(&self, column: usize, values: &[f64]) -> Result<()> {
        let [least, most] = [f64::min, f64::max].map(|pick| values.iter().copied().fold(f64::NAN, pick));
        // 0.3 beside 0.30000000000000004 is no spread, but the rounding of whatever computed them.
        let varies = most - least > 1e-15 * most.abs().min(1e9);
        let is_lost = |value: f64| match (f64::from(value as f32) - value).abs() {
            error if varies => error > TOLERANCE * (most - least) || error.is_infinite(),
            error => error.is_infinite(),
        };
        let Some(((row, cell), &value)) = self.cells_of(column).zip(values).find(|(_, value)| is_lost(**value)) else {
            return Ok(());
        };
        let cause = error!(
            "`{cell:.40}` becomes {:?} in f32, in a column from {least:?} to {most:?}; keep f64 with `Table::keep_f64`",
            f64::from(value as f32)
        );
        Err(self.fault(row, column, cause))
    }
}
