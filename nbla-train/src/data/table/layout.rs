//! Finds the delimiter, the header and the rows in the text of a CSV file.

use std::collections::BTreeMap;

use csv::StringRecord;

use super::number::{self, Decimal};

/// How many rows are looked at to find the delimiter and the header.
const SAMPLE: usize = 200;
const MAX_COLUMNS: usize = 100_000;

/// Where the names of the columns are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Header {
    #[default]
    Found,
    OnLine(usize),
    Absent,
}

#[derive(Debug, Default)]
pub(super) struct Cells {
    pub delimiter: u8,
    pub columns: Vec<String>,
    /// Row after row, trimmed.
    pub cells: StringRecord,
    /// The line on which each row starts.
    pub lines: Vec<usize>,
}

pub(super) fn parse(text: &str, delimiter: Option<u8>, header: Header) -> Result<Cells, String> {
    // Excel takes the delimiter from such a first line.
    let declared = match text.trim_start_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', mark, b'\r' | b'\n' | b'"', ..] if mark.is_ascii() => Some(*mark),
        _ => None,
    };
    let text = if declared.is_some() { text.trim_start_matches(|mark| mark != '\n' && mark != '\r') } else { text };
    let delimiter = delimiter.or(declared).unwrap_or_else(|| likeliest_delimiter(text));
    let sample = Vec::from_iter(rows(text, delimiter).take(SAMPLE));
    let (usual, _) = commonest(sample.iter().map(|(_, row)| used(row))).ok_or("the file is empty")?;

    let mut rows = rows(text, delimiter).peekable();
    let columns = match header {
        Header::Absent => Vec::from_iter((1..=rows.peek().map_or(0, |(_, row)| row.len())).map(|at| at.to_string())),
        Header::OnLine(wanted) => {
            names(&rows.find(|(line, _)| *line == wanted).ok_or(format!("no row starts on line {wanted}"))?.1)
        }
        // Titles and notes above the header do not reach as far to the right as the rows do.
        Header::Found => {
            let (line, row) = rows.find(|(_, row)| used(row) >= usual).ok_or("the file has no header")?;
            let is_number =
                |cell| [Decimal::Point, Decimal::Comma].iter().any(|&mark| number::parse(cell, mark).is_some());
            if row.iter().all(|cell| is_number(cell.trim()) || cell.trim().is_empty()) {
                return Err(format!(
                    "line {line} has numbers where the names of the columns should be; add a header, or say what it is \
                     with `without_header` or `header_line`"
                ));
            }
            names(&row)
        }
    };
    let width = columns.len();
    if width > MAX_COLUMNS {
        return Err(format!("there are {width} columns; the limit is {MAX_COLUMNS}"));
    }
    let mut table = Cells { delimiter, columns, ..Cells::default() };
    for (line, row) in rows {
        if row.len() < width || used(&row) > width {
            let found = if row.len() < width { row.len() } else { used(&row) };
            return Err(format!("line {line} has {found} cells, but there are {width} columns"));
        }
        table.cells.extend(row.iter().take(width).map(str::trim));
        table.lines.push(line);
    }
    if table.lines.is_empty() { Err("the file has a header but no rows".into()) } else { Ok(table) }
}

fn names(header: &StringRecord) -> Vec<String> {
    header.iter().take(used(header)).map(|name| Vec::from_iter(name.split_whitespace()).join(" ")).collect()
}

/// The number of cells up to the last that is not empty.
fn used(row: &StringRecord) -> usize {
    row.len() - row.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
}

/// The rows that are not empty, each with the line on which it starts.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (bytes, mut counted, mut line) = (text.as_bytes(), 0, 1);
    // Flexible rows of text that is in memory, split at ASCII marks, cannot fail to be read.
    reader.into_records().flatten().filter(|row| used(row) > 0).map(move |row| {
        // The library's own position is before any empty lines, and it counts no lone carriage returns.
        let before = row.position().map_or(counted, |position| position.byte() as usize);
        let start = before + bytes[before..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        line += (counted..start).filter(ends_line).count();
        counted = start;
        (line, row)
    })
}

/// The delimiter that splits the most rows into one number of cells. A comma loses a tie, as it may be a decimal mark.
fn likeliest_delimiter(text: &str) -> u8 {
    let agreement = |&delimiter: &u8| {
        let widths = rows(text, delimiter).take(SAMPLE).map(|(_, row)| row.len());
        commonest(widths).filter(|&(width, _)| width > 1).map(|(_, count)| (count, delimiter))
    };
    b",|;\t".iter().filter_map(agreement).max_by_key(|&(count, _)| count).map_or(b',', |(_, delimiter)| delimiter)
}

/// The most frequent value and its count. The greater value wins a tie.
fn commonest(values: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count)
}
