//! Tables from CSV files.

mod classes;
mod layout;
mod number;

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use classes::Spellings;
use layout::{Cells, Header};
use nbla_core::{Array, Error, Result, catch, ensure, error};
pub use number::Decimal;

use super::InMemory;

/// The longest file, in bytes.
const MAX_BYTES: u64 = 1 << 30;
/// What people write for a value that is unknown.
const MISSING: [&str; 7] = ["?", "-", "na", "n/a", "#n/a", "nan", "null"];

/// How to read a CSV file, where [`Table::from_csv`] cannot tell.
#[derive(Clone, Copy, Debug, Default)]
#[must_use = "options do nothing until a file is read"]
pub struct Csv {
    delimiter: Option<u8>,
    decimal: Option<Decimal>,
    header: Header,
}

impl Csv {
    /// Leaves everything to be found from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the ASCII mark between cells.
    pub fn delimiter(self, delimiter: u8) -> Self {
        Self { delimiter: Some(delimiter), ..self }
    }

    /// Sets the decimal mark, for a file whose numbers all look like `1,234`.
    pub fn decimal(self, decimal: Decimal) -> Self {
        Self { decimal: Some(decimal), ..self }
    }

    /// Takes the names from this line, counted from 1, and passes over those above it.
    pub fn header_line(self, line: usize) -> Self {
        Self { header: Header::OnLine(line), ..self }
    }

    /// Reads every row as data, and calls the columns `1`, `2` and so on.
    pub fn without_header(self) -> Self {
        Self { header: Header::Absent, ..self }
    }

    /// Reads a file of at most 1 GiB, in UTF-8, or in UTF-16 with a byte-order mark.
    pub fn read(self, path: impl AsRef<Path>) -> Result<Table> {
        let path = path.as_ref();
        let read = || {
            ensure!(self.delimiter.is_none_or(|mark| mark.is_ascii()), "the delimiter must be ASCII");
            ensure!(path.metadata()?.len() <= MAX_BYTES, "a CSV file may have at most {MAX_BYTES} bytes");
            let bytes = std::fs::read(path)?;
            let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
            if let Some(at) = text.find(|mark| mark == '\0' || damaged && mark == char::REPLACEMENT_CHARACTER) {
                let line = text[..at].matches('\n').count() + 1;
                return Err(error!("line {line} is not UTF-8 text; save the file as \"CSV UTF-8\""));
            }
            layout::parse(&text, self.delimiter, self.header).map_err(Error::new)
        };
        let cells = read().map_err(|cause| Error::file(path, cause))?;
        let mut numbers = HashMap::<_, Vec<_>>::new();
        cells
            .columns
            .iter()
            .enumerate()
            .for_each(|(at, name)| numbers.entry(name.to_lowercase()).or_default().push(at));
        Ok(Table {
            path: path.into(),
            rows: (0..cells.lines.len()).collect(),
            cells: Arc::new(cells),
            numbers: Arc::new(numbers),
            decimal: self.decimal,
            shown: OnceLock::new(),
            missing: MISSING.map(String::from).into(),
            filler: None,
            spellings: None,
            known_classes: None,
        })
    }
}

/// Cells under named columns, which become numbers or classes when they are asked for.
///
/// ```
/// use nbla_train::data::{Dataset, Table};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("fruit.csv");
/// std::fs::write(&path, "Fruit, by weight\n\nmass;width;kind\n0,15;7,1;apple\n0,12;3,4;banana\n")?;
/// let (data, classes) = Table::from_csv(&path)?.labelled(["mass", "width"], "kind")?;
/// let [x, t] = data.all()?;
/// assert_eq!(x.to_vec::<f32>(), [0.15, 7.1, 0.12, 3.4]);
/// assert_eq!(classes[t.to_vec::<i32>()[1] as usize], "banana");
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    path: PathBuf,
    cells: Arc<Cells>,
    /// The columns by their names in lower case.
    numbers: Arc<HashMap<String, Vec<usize>>>,
    /// Those that have not been dropped.
    rows: Vec<usize>,
    decimal: Option<Decimal>,
    /// The decimal mark that the file as a whole shows, once a column has needed it.
    shown: OnceLock<Option<Decimal>>,
    missing: Vec<String>,
    filler: Option<f32>,
    spellings: Option<Spellings>,
    known_classes: Option<Vec<String>>,
}

impl Table {
    /// Reads a CSV file as spreadsheets save it. The delimiter, the decimal mark and the header are found from the
    /// text, and empty rows are passed over. [`Csv`] has the options.
    pub fn from_csv(path: impl AsRef<Path>) -> Result<Self> {
        Csv::new().read(path)
    }

    /// The names of the columns.
    pub fn columns(&self) -> &[String] {
        &self.cells.columns
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Sets the words that stand for a missing value, in any letter case. An empty cell always does.
    #[must_use]
    pub fn missing_marks(self, marks: &[&str]) -> Self {
        Self { missing: marks.iter().map(|&mark| mark.into()).collect(), ..self }
    }

    /// Makes [`numbers`](Self::numbers) give `value` for a missing cell, which is otherwise an error.
    #[must_use]
    pub fn fill_missing(self, value: f32) -> Self {
        Self { filler: Some(value), ..self }
    }

    /// Drops the rows in which a cell of one of `columns` is missing.
    pub fn drop_missing(mut self, columns: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        for name in columns {
            let column = self.column(name.as_ref())?;
            self.rows = self.cells_of(column).filter(|(_, cell)| !self.is_missing(cell)).map(|(row, _)| row).collect();
        }
        Ok(self)
    }

    /// The cells of a column as they are written, without the space around them.
    pub fn texts(&self, column: &str) -> Result<Vec<&str>> {
        Ok(self.cells_of(self.column(column)?).map(|(_, cell)| cell).collect())
    }

    /// The `f32` array `(rows, columns)`.
    pub fn numbers(&self, columns: impl IntoIterator<Item: AsRef<str>>) -> Result<Array> {
        let columns = columns.into_iter().map(|name| self.values(self.column(name.as_ref())?));
        let columns = columns.collect::<Result<Vec<_>>>()?;
        let width = columns.len();
        catch(|| Array::from_fn([self.len(), width], |at| columns[at % width][at / width]))
    }

    /// A data set of `[features, class]`, and the name of each class.
    pub fn labelled(
        &self,
        features: impl IntoIterator<Item: AsRef<str>>,
        label: &str,
    ) -> Result<(InMemory<2>, Vec<String>)> {
        let (labels, names) = self.classes(label)?;
        Ok((InMemory::new([self.numbers(features)?, labels])?, names))
    }

    /// The number of the column with this name, or else with this name in another case.
    fn column(&self, name: &str) -> Result<usize> {
        let alike = self.numbers.get(&name.trim().to_lowercase()).map_or(&[][..], Vec::as_slice);
        let exact = Vec::from_iter(alike.iter().copied().filter(|&at| self.columns()[at] == name));
        match *if exact.is_empty() { alike } else { &exact } {
            [column] => Ok(column),
            [] => Err(Error::file(&self.path, error!("there is no column `{name}` among {:?}", self.columns()))),
            _ => Err(Error::file(&self.path, error!("several columns are called `{name}`"))),
        }
    }

    fn is_missing(&self, cell: &str) -> bool {
        cell.is_empty() || self.missing.iter().any(|mark| cell.eq_ignore_ascii_case(mark))
    }

    fn cells_of(&self, column: usize) -> impl Iterator<Item = (usize, &str)> {
        self.rows.iter().map(move |&row| (row, &self.cells.cells[row * self.columns().len() + column]))
    }

    fn fault(&self, row: usize, column: usize, cause: impl Display) -> Error {
        Error::file(&self.path, error!("line {}, column `{}`: {cause}", self.cells.lines[row], self.columns()[column]))
    }

    fn values(&self, column: usize) -> Result<Vec<f32>> {
        // An error has the first row that cannot be read, and its cell.
        let read = |decimal| {
            let value = |(row, cell)| {
                if self.is_missing(cell) { self.filler } else { number::parse(cell, decimal) }.ok_or((row, cell))
            };
            self.cells_of(column).map(value).collect::<Result<Vec<_>, _>>()
        };
        let unreadable = |(row, cell): (usize, &str)| match self.is_missing(cell) {
            true => self.fault(row, column, "the value is missing; fill it in, or drop the row"),
            false => self.fault(
                row,
                column,
                error!("`{:.40}` is not a number like the others", cell.escape_debug().to_string()),
            ),
        };
        let has_comma = self.cells_of(column).any(|(_, cell)| cell.contains(','));
        let plain = (self.cells.delimiter == b',' && !has_comma).then_some(Decimal::Point);
        if let Some(decimal) = self.decimal.or(plain) {
            return read(decimal).map_err(unreadable);
        }
        let (point, comma) = match (read(Decimal::Point), read(Decimal::Comma)) {
            (Ok(point), Ok(comma)) => (point, comma),
            (Ok(values), Err(_)) | (Err(_), Ok(values)) => return Ok(values),
            (Err(point), Err(comma)) => return Err(unreadable(point.max(comma))),
        };
        let mut pairs = self.cells_of(column).zip(point.iter().zip(&comma));
        let Some(((row, cell), (a, b))) = pairs.find(|(_, (a, b))| a.to_bits() != b.to_bits()) else {
            return Ok(point);
        };
        match self.shown.get_or_init(|| self.shown_decimal()) {
            Some(Decimal::Point) => Ok(point),
            Some(Decimal::Comma) => Ok(comma),
            None => Err(self.fault(row, column, error!("`{cell}` may be {a} or {b}; say which the decimal mark is"))),
        }
    }

    /// The decimal mark of the cells that can be read in only one way, if they agree.
    fn shown_decimal(&self) -> Option<Decimal> {
        let only = |mark, other| {
            self.cells
                .cells
                .iter()
                .any(|cell| number::parse(cell, mark).is_some() && number::parse(cell, other).is_none())
        };
        match (only(Decimal::Point, Decimal::Comma), only(Decimal::Comma, Decimal::Point)) {
            (true, false) => Some(Decimal::Point),
            (false, true) => Some(Decimal::Comma),
            _ => None,
        }
    }
}
