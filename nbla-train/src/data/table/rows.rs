//! Splits the text of a CSV file into rows of cells.
//!
//! CSV libraries pass over a quote that is never closed, and over empty lines. Both lose rows, so both are kept here.

use std::borrow::Cow;
use std::iter;

pub(super) const MAX_COLUMNS: usize = 100_000;
/// The first is what Python writes on Windows.
const LINE_ENDS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];

#[derive(Default)]
pub(super) struct Row<'a> {
    /// The line on which it starts.
    pub line: usize,
    /// As it is written, without its line end.
    pub text: &'a str,
    /// Trimmed, up to the last that is not empty.
    pub cells: Vec<Cow<'a, str>>,
    /// The number of cells, with the empty ones at the end.
    pub len: usize,
    /// Whether a cell opens a quote that does not close where a cell ends.
    pub has_open_quote: bool,
}

impl Row<'_> {
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// Every row, the empty ones too. One with too many cells is cut just past the limit.
pub(super) fn split(mut rest: &str, delimiter: char, quotes: bool) -> impl Iterator<Item = Row<'_>> {
    let mut line = 1;
    iter::from_fn(move || {
        let mut row = Row { line, text: Some(rest).filter(|rest| !rest.is_empty())?, ..Row::default() };
        loop {
            let (plain, after) = rest.split_at(rest.find([delimiter, '\r', '\n']).unwrap_or(rest.len()));
            let opening = plain.trim_start().strip_prefix('"').filter(|_| quotes);
            let closed = opening.and_then(|inner| quoted(&rest[plain.len() - inner.len()..], delimiter));
            // `"Fine" he said` is a cell as it stands.
            row.has_open_quote |= opening.is_some() && closed.is_none() && plain.matches('"').count() % 2 == 1;
            let cell;
            (cell, rest) = closed.unwrap_or((plain.trim().into(), after));
            if !cell.is_empty() && row.cells.len() <= MAX_COLUMNS {
                row.cells.resize(row.len.min(MAX_COLUMNS), Cow::default());
                row.cells.push(cell);
            }
            row.len += 1;
            let Some(next) = rest.strip_prefix(delimiter) else { break };
            rest = next;
        }
        row.text = &row.text[..row.text.len() - rest.len()];
        rest = LINE_ENDS.iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(rest);
        line += 1 + row.text.matches('\n').count().max(row.text.matches('\r').count());
        Some(row)
    })
}

/// The cell that `text` has up to its closing quote, and what follows, if the cell ends there.
fn quoted(text: &str, delimiter: char) -> Option<(Cow<'_, str>, &str)> {
    let mut end = text.find('"')?;
    while text[end..].starts_with("\"\"") {
        end += 2 + text[end + 2..].find('"')?;
    }
    let ends = [delimiter, '\r', '\n'];
    let after = text[end + 1..].trim_start_matches(|mark: char| mark.is_whitespace() && !ends.contains(&mark));
    (after.is_empty() || after.starts_with(ends)).then(|| (text[..end].trim().replace("\"\"", "\"").into(), after))
}
