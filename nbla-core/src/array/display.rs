//! Prints arrays as NumPy does, with the middle of long axes left out.

use std::fmt;

use super::Array;
use crate::Shape;
use crate::dtype::Wide;

/// Arrays up to this size are printed whole.
const WHOLE: usize = 1000;

/// The positions shown along each axis. `None` is an ellipsis.
fn shown(shape: &[usize]) -> Vec<Vec<Option<usize>>> {
    // Inner axes keep three positions at each end. Outer ones keep fewer, so that many axes cannot add up to pages.
    let (mut room, elide) = (2 * WHOLE, shape.iter().product::<usize>() > WHOLE);
    let along = |&size: &usize| {
        let edge = (room / 2).min(3);
        let (head, tail) = if !elide || size <= (2 * edge).max(1) { (size, 0) } else { (edge.max(1), edge) };
        room /= head + tail;
        let gap = (head + tail < size).then_some(None);
        (0..head).map(Some).chain(gap).chain((size - tail..size).map(Some)).collect()
    };
    let mut shown: Vec<_> = shape.iter().rev().map(along).collect();
    shown.reverse();
    shown
}

fn collect(array: &Array, shown: &[Vec<Option<usize>>], position: &mut Shape, values: &mut Vec<Wide>) {
    let Some((axis, inner)) = shown.split_first() else { return values.push(array.wide(position)) };
    for &index in axis.iter().flatten() {
        position.push(index);
        collect(array, inner, position, values);
        position.pop();
    }
}

/// Formats all values alike, so that their points line up.
fn texts(array: &Array, values: &[Wide], precision: Option<usize>) -> Vec<String> {
    let finite = values.iter().map(|value| value.to_f64().abs()).filter(|value| value.is_finite());
    let whole = finite.clone().all(|value| value.fract() == 0.0);
    let greatest = finite.fold(0.0, f64::max);
    let scientific = greatest >= 1e8 || (greatest < 1e-3 && greatest > 0.0 && precision.is_none());
    let digits = precision.unwrap_or(4);
    let text = |value: &Wide| match *value {
        Wide::Float(value) if !value.is_finite() => value.to_string(),
        Wide::Float(value) if scientific => format!("{value:.digits$e}"),
        Wide::Float(value) if whole && precision.is_none() => format!("{value:.0}."),
        Wide::Float(value) => format!("{value:.digits$}"),
        other if array.dtype() == crate::DType::Bool => (other.to_i128() != 0).to_string(),
        other => other.to_i128().to_string(),
    };
    values.iter().map(text).collect()
}

fn write(
    out: &mut fmt::Formatter,
    shown: &[Vec<Option<usize>>],
    depth: usize,
    width: usize,
    texts: &mut impl Iterator<Item = String>,
) -> fmt::Result {
    let Some((axis, inner)) = shown.split_first() else {
        return write!(out, "{:>width$}", texts.next().unwrap_or_default());
    };
    let separator =
        if inner.is_empty() { " ".into() } else { "\n".repeat(inner.len().min(2)) + &" ".repeat(depth + 1) };
    for (index, position) in axis.iter().enumerate() {
        out.write_str(if index == 0 { "[" } else { &separator })?;
        match position {
            Some(_) => write(out, inner, depth + 1, width, texts)?,
            None => out.write_str("...")?,
        }
    }
    out.write_str("]")
}

/// Honours a precision and a width for each element, as in `{:8.2}`.
impl fmt::Display for Array {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.size() == 0 {
            return out.write_str("[]");
        }
        let (shown, mut values) = (shown(self.shape()), Vec::new());
        collect(self, &shown, &mut Shape::new(), &mut values);
        let texts = texts(self, &values, out.precision());
        let width = texts.iter().map(String::len).chain(out.width()).max().unwrap_or(0);
        write(out, &shown, 0, width, &mut texts.into_iter())
    }
}

impl fmt::Debug for Array {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.spec(), if self.rank() > 1 { "\n" } else { " " })?;
        fmt::Display::fmt(self, out)
    }
}
