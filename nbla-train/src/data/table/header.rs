//! Tells the header from titles above it and from data, or says why that cannot be done.

use super::number::{self, Decimal, MISSING};
use super::rows::{MAX_COLUMNS, Row};

/// How many rows under a row show what its columns hold.
const DEPTH: usize = 40;

/// What the rows below make of a row.
enum Kind<'a> {
    /// It has a word above a column of numbers.
    Names,
    /// It has this cell, which is like those below it.
    Data(&'a str),
    /// It is text above text.
    Unknown,
}

/// The header among the first `rows` of a file, none of which is empty. It is the first, unless names fill a later row
/// further than any before it.
pub(super) fn find<'a>(rows: &'a [Row]) -> Result<&'a Row<'a>, String> {
    let extent = |row: &Row| row.filled() + row.cells.len();
    let (mut header, mut chosen, mut most) = (&rows[0], kind(rows), extent(&rows[0]));
    for (at, row) in rows.iter().enumerate() {
        if extent(row) <= most {
            continue;
        }
        most = extent(row);
        let above = &rows[at - 1];
        let is_title = above.line + 1 < row.line || above.filled() == 1 && (above.len == 1 || row.filled() > 2);
        match (kind(&rows[at..]), &chosen) {
            (Kind::Names, _) => (header, chosen) = (row, Kind::Names),
            (Kind::Data(_), _) | (_, Kind::Names) => {}
            _ if is_title && rows[at..].iter().all(|row| row.len > 1) => (header, chosen) = (row, Kind::Unknown),
            _ => {
                let (first, second) = (header.line, row.line);
                return Err(format!("line {first} or line {second} may be the header; say which with `header_line`"));
            }
        }
    }
    let Kind::Data(cell) = chosen else { return Ok(header) };
    Err(format!(
        "line {} has `{cell:.40}` where the name of a column should be; add a header, or say what the line is with \
         `without_header` or `header_line`",
        header.line
    ))
}

/// The kind of the first of `rows`.
fn kind<'a>(rows: &'a [Row]) -> Kind<'a> {
    let is_known = |cell: &&str| !number::is_missing(cell, &MISSING);
    let is_number =
        |cell: &str| [Decimal::Point, Decimal::Comma].iter().any(|&mark| number::parse(cell, mark).is_some());
    let is_year = |cell: &str| cell.parse().is_ok_and(|year: u16| (1800..2200).contains(&year));
    let (mut has_names, mut like_data, mut numbers) = (false, None, Vec::new());
    for column in 0..rows[0].len.min(MAX_COLUMNS) {
        let cell = rows[0].cells.get(column).map_or("", |cell| cell);
        let below = rows[1..].iter().take(DEPTH).filter_map(|row| Some(&**row.cells.get(column)?)).filter(is_known);
        let below = Vec::from_iter(below);
        let heads_numbers = 2 * below.iter().filter(|cell| is_number(cell)).count() > below.len();
        // Such as a date, or a number with its unit.
        let is_figure = cell.contains(char::is_numeric) && !cell.starts_with(char::is_alphabetic);
        let is_word = is_known(&cell) && cell.contains(char::is_alphabetic) && !is_figure && !is_number(cell);
        has_names |= heads_numbers && (is_word || is_year(cell) && !below.iter().any(|cell| is_year(cell)));
        numbers.extend(is_number(cell).then_some(cell));
        // Data frames leave the column of their index without a name.
        let is_index = column == 0 && cell.is_empty() && below.iter().all(|cell| cell.parse::<u64>().is_ok());
        like_data = like_data.or((heads_numbers && !is_index || is_figure || below.contains(&cell)).then_some(cell));
    }
    // Numbers name columns only where they count them, as in `2023, 2024` or `0, 1, 2`.
    let follows = |pair: &[&str]| pair[0].parse::<u32>().is_ok_and(|own| pair[1].parse() == Ok(u64::from(own) + 1));
    match (numbers.first(), like_data) {
        (Some(number), _) if !has_names || numbers.len() == 1 || !numbers.windows(2).all(follows) => Kind::Data(number),
        _ if has_names => Kind::Names,
        (_, Some(cell)) => Kind::Data(cell),
        (_, None) => Kind::Unknown,
    }
}
