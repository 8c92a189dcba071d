//! Makes a table of the rows of a CSV file: every row is kept, or the file is refused.

use std::borrow::Cow;
use std::ops::Range;

use super::header;
use super::rows::{self, MAX_COLUMNS, Row};

/// How many rows are looked at to find the delimiter and the header.
const SAMPLE: usize = 200;
const TOTALS: [&str; 4] = ["total", "totals", "grand total", "sum"];

/// Where the names of the columns are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Header {
    #[default]
    Found,
    OnLine(usize),
    Absent,
}

/// What the caller has said about a file.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub delimiter: Option<char>,
    pub quotes: Option<bool>,
    pub header: Header,
    pub last_line: Option<usize>,
}

/// Rows are not padded, so that memory follows the size of the file.
#[derive(Debug, Default)]
pub(super) struct Cells {
    pub delimiter: char,
    pub columns: Vec<String>,
    /// The line on which each row starts, and the numbers of its cells.
    pub rows: Vec<(usize, Range<usize>)>,
    text: String,
    /// Where each cell starts in `text`, and then where the last ends.
    bounds: Vec<usize>,
}

impl Cells {
    pub fn get(&self, row: usize, column: usize) -> &str {
        self.rows[row].1.clone().nth(column).map_or("", |at| &self.text[self.bounds[at]..self.bounds[at + 1]])
    }

    fn push(&mut self, row: &Row) {
        let first = self.bounds.len() - 1;
        self.rows.push((row.line, first..first + row.cells.len()));
        for cell in &row.cells {
            self.text += cell;
            self.bounds.push(self.text.len());
        }
    }
}

/// What the checks of the whole file need of a row that is not empty.
struct Shape<'a> {
    line: usize,
    len: usize,
    text: &'a str,
}

pub(super) fn parse(text: &str, layout: Layout) -> Result<Cells, String> {
    // Excel takes the delimiter from such a first line.
    let declared = match text.trim_start_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', mark, b'\r' | b'\n' | b'"', ..] => Some(char::from(*mark)),
        _ => None,
    };
    let rows = |delimiter| {
        let rows = rows::split(text, delimiter, layout.quotes != Some(false)).skip(declared.is_some().into());
        rows.take_while(|row| layout.last_line.is_none_or(|last| row.line <= last))
    };
    let sample = |delimiter| Vec::from_iter(rows(delimiter).filter(|row| !row.cells.is_empty()).take(SAMPLE));
    // A comma loses a tie, as it may be a decimal mark.
    let scores = [',', '|', ';', '\t'].into_iter().filter_map(|mark| Some((fit(&sample(mark))?, mark)));
    let likeliest = || scores.max_by_key(|&(fit, _)| fit).map_or(',', |(_, mark)| mark);
    let delimiter = layout.delimiter.or(declared).unwrap_or_else(likeliest);
    let sample = Some(sample(delimiter)).filter(|rows| !rows.is_empty()).ok_or("the file is empty")?;

    let mut rows = rows(delimiter);
    let mut row_on = |line| {
        rows.find(|row| row.line == line && !row.cells.is_empty()).ok_or(format!("no row starts on line {line}"))
    };
    let header = match layout.header {
        Header::Found => Some(row_on(header::find(&sample)?.line)?),
        Header::OnLine(line) => Some(row_on(line)?),
        Header::Absent => None,
    };
    let mut table = Cells { delimiter, bounds: vec![0], ..Cells::default() };
    let (mut shapes, mut width, mut end) = (Vec::new(), header.as_ref().map_or(0, |row| row.cells.len()), 0);
    header.iter().try_for_each(check_row)?;
    for row in rows {
        check_row(&row)?;
        match (&header, shapes.first()) {
            (Some(header), _) => check_width(&row, header)?,
            (None, Some(&Shape { line, len, .. })) if row.cells.len() > len => {
                return Err(format!("line {} has {} cells, but line {line} has {len}", row.line, row.cells.len()));
            }
            _ => {}
        }
        table.push(&row);
        width = width.max(row.cells.len());
        if !row.cells.is_empty() || row.text.starts_with("\"\"") {
            end = table.rows.len();
        }
        shapes.extend((!row.cells.is_empty()).then_some(Shape { line: row.line, len: row.len, text: row.text }));
    }
    // With one column, an empty row within the data is a missing cell.
    table.rows.truncate(end);
    table.rows.retain(|(_, cells)| width == 1 || !cells.is_empty());
    if table.rows.is_empty() {
        return Err("the file has a header but no rows".into());
    }
    if layout.quotes.is_none() {
        check_quotes(&shapes, header.as_ref().map_or(width, |row| row.len), delimiter)?;
    }
    if layout.last_line.is_none() && width > 1 {
        check_end(&table, &shapes, width, text.ends_with(['\r', '\n']))?;
    }
    let words = |name: &Cow<str>| Vec::from_iter(name.split_whitespace()).join(" ");
    let name = |at: usize| match &header {
        Some(header) => header.cells.get(at).map(words).unwrap_or_default(),
        None => (at + 1).to_string(),
    };
    Ok(Cells { columns: (0..width).map(name).collect(), ..table })
}

/// The most rows in succession that a delimiter splits, unless it is only a mark in a few cells.
fn fit(rows: &[Row]) -> Option<usize> {
    let runs = Vec::from_iter(rows.split(|row| row.len == 1).map(<[Row]>::len));
    let split: usize = runs.iter().sum();
    runs.iter().copied().max().filter(|_| 2 * split >= rows.len() || runs[0] > 0 && split > 1)
}

fn check_row(row: &Row) -> Result<(), String> {
    match row.line {
        line if row.cells.len() > MAX_COLUMNS => Err(format!("line {line} is past the limit of {MAX_COLUMNS} columns")),
        line if row.has_open_quote => Err(format!(
            "line {line} opens a quote that does not close at the end of a cell; close it, or read quotes as plain \
             text with `quotes(false)`"
        )),
        _ => Ok(()),
    }
}

/// The last columns may lack names, if the header has their empty cells and is more than a title.
fn check_width(row: &Row, header: &Row) -> Result<(), String> {
    let (line, found, named) = (row.line, row.cells.len(), header.cells.len());
    if found <= named || row.len <= header.len && header.filled() > 1 {
        return Ok(());
    }
    Err(format!(
        "line {line} has {found} cells, but the header on line {} has {named}; name every column, that of R's row \
         names too, and quote cells that hold the delimiter, or say where the header is with `header_line` or \
         `without_header`",
        header.line
    ))
}

/// Two stray quotes make one valid cell of all that lies between them. That is suspected where most rows of several
/// lines, or all short rows, would be ordinary rows without their quotes.
fn check_quotes(rows: &[Shape], width: usize, delimiter: char) -> Result<(), String> {
    let lens = || rows.iter().map(|row| row.len).chain([width]);
    let usual = lens().min().unwrap_or(width)..=lens().max().unwrap_or(width);
    let is_row = |line: &str| line.trim().is_empty() || usual.contains(&line.split(delimiter).count());
    let are_rows = |text: &str| {
        let lines = text.split(['\r', '\n']);
        lines.clone().all(is_row) && (width == 1 || lines.skip(1).any(|line| line.contains(delimiter)))
    };
    let (joined, texts): (Vec<_>, Vec<_>) =
        rows.iter().filter(|row| row.text.contains(['\r', '\n'])).partition(|row| are_rows(row.text));
    // In prose, a space follows the mark.
    let (merged, short): (Vec<_>, Vec<_>) = (rows.iter().filter(|row| row.len < width))
        .partition(|row| row.text.split(delimiter).filter(|part| !part.starts_with(' ')).count() >= width);
    let joined = joined.first().filter(|_| joined.len() >= texts.len());
    joined.or(merged.first().filter(|_| short.is_empty())).map_or(Ok(()), |Shape { line, .. }| {
        Err(format!(
            "line {line} opens a quote that takes in what look like other cells; remove it, or say with `quotes` \
             whether quotes enclose cells"
        ))
    })
}

/// Refuses a last row that is unlike all others, in a way that suggests that it is no data.
fn check_end(table: &Cells, rows: &[Shape], width: usize, has_line_end: bool) -> Result<(), String> {
    let Some((&Shape { line, len, .. }, others)) = rows.split_last() else { return Ok(()) };
    let is_total = |row: usize| TOTALS.iter().any(|word| table.get(row, 0).eq_ignore_ascii_case(word));
    let cause = if len < width && others.iter().all(|row| row.len >= width) && (!has_line_end || len == 1 && width > 2)
    {
        format!("has {len} cells, but there are {width} columns, so it may be cut short or be a footer")
    } else if is_total(others.len()) && !(0..others.len()).any(is_total) {
        "may be a row of totals".into()
    } else {
        return Ok(());
    };
    Err(format!("line {line} {cause}; remove it, or say with `last_line` where the data end"))
}
