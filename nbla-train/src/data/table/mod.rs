//! Tables from CSV files.

mod classes;
mod header;
mod layout;
mod number;
mod rows;
mod values;

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use classes::Spellings;
use layout::{Cells, Header, Layout};
use nbla_core::{DType, Error, Result, ensure, error};
pub use number::Decimal;

use super::InMemory;

/// The longest file, in bytes.
const MAX_BYTES: u64 = 1 << 30;

/// How to read a CSV file, where [`Table::from_csv`] cannot tell.
#[derive(Clone, Copy, Debug, Default)]
#[must_use = "options do nothing until a file is read"]
pub struct Csv {
    layout: Layout,
    decimal: Option<Decimal>,
}

impl Csv {
    /// Leaves everything to be found from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the ASCII mark between cells.
    pub fn delimiter(self, delimiter: u8) -> Self {
        Self { layout: Layout { delimiter: Some(delimiter.into()), ..self.layout }, ..self }
    }

    /// Says that quotes enclose cells, however many lines those take in, or else that they are plain text.
    pub fn quotes(self, enclose: bool) -> Self {
        Self { layout: Layout { quotes: Some(enclose), ..self.layout }, ..self }
    }

    /// Sets the decimal mark, for a file whose numbers all look like `1,234`.
    pub fn decimal(self, decimal: Decimal) -> Self {
        Self { decimal: Some(decimal), ..self }
    }

    /// Takes the names from this line, counted from 1, and passes over those above it.
    pub fn header_line(self, line: usize) -> Self {
        Self { layout: Layout { header: Header::OnLine(line), ..self.layout }, ..self }
    }

    /// Reads every row as data, and calls the columns `1`, `2` and so on.
    pub fn without_header(self) -> Self {
        Self { layout: Layout { header: Header::Absent, ..self.layout }, ..self }
    }

    /// Says that the data end with this line, and passes over those below it, such as totals.
    pub fn last_line(self, line: usize) -> Self {
        Self { layout: Layout { last_line: Some(line), ..self.layout }, ..self }
    }

    /// Reads a file of at most 1 GiB, in UTF-8, or in UTF-16 with a byte-order mark.
    pub fn read(self, path: impl AsRef<Path>) -> Result<Table> {
        let path = path.as_ref();
        let read = || {
            ensure!(self.layout.delimiter.is_none_or(|mark| mark.is_ascii()), "the delimiter must be ASCII");
            ensure!(path.metadata()?.len() <= MAX_BYTES, "a CSV file may have at most {MAX_BYTES} bytes");
            let bytes = std::fs::read(path)?;
            let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
            if let Some(at) = text.find(|mark| mark == '\0' || damaged && mark == char::REPLACEMENT_CHARACTER) {
                let line = text[..at].matches('\n').count() + 1;
                return Err(error!("line {line} is not UTF-8 text; save the file as \"CSV UTF-8\""));
            }
            layout::parse(&text, self.layout).map_err(Error::caused_by)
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
            rows: (0..cells.rows.len()).collect(),
            cells: Arc::new(cells),
            numbers: Arc::new(numbers),
            decimal: self.decimal,
            dtype: DType::F32,
            missing: number::MISSING.map(String::from).into(),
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
    pub(super) path: PathBuf,
    cells: Arc<Cells>,
    /// The columns by their names in lower case.
    numbers: Arc<HashMap<String, Vec<usize>>>,
    /// Those that have not been dropped.
    rows: Vec<usize>,
    decimal: Option<Decimal>,
    pub(super) dtype: DType,
    missing: Vec<String>,
    filler: Option<f32>,
    spellings: Option<Spellings>,
    known_classes: Option<Vec<String>>,
}

impl Table {
    /// Reads a CSV file as spreadsheets save it. The delimiter, the decimal mark and the header are found from the
    /// text, and where it is ambiguous the error names the line and the option of [`Csv`] that decides.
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
    pub(super) fn column(&self, name: &str) -> Result<usize> {
        let alike = self.numbers.get(&name.trim().to_lowercase()).map_or(&[][..], Vec::as_slice);
        let exact = Vec::from_iter(alike.iter().copied().filter(|&at| self.columns()[at] == name));
        match *if exact.is_empty() { alike } else { &exact } {
            [column] => Ok(column),
            [] => {
                let advice = "if those are not the names, use `header_line` or `without_header`";
                Err(Error::file(&self.path, error!("there is no column `{name}` among {:?}; {advice}", self.columns())))
            }
            _ => Err(Error::file(&self.path, error!("several columns are called `{name}`"))),
        }
    }

    fn is_missing(&self, cell: &str) -> bool {
        number::is_missing(cell, &self.missing)
    }

    pub(super) fn cells_of(&self, column: usize) -> impl Iterator<Item = (usize, &str)> {
        self.rows.iter().map(move |&row| (row, self.cells.get(row, column)))
    }

    pub(super) fn fault(&self, row: usize, column: usize, cause: impl Display) -> Error {
        Error::file(&self.path, error!("line {}, column `{}`: {cause}", self.cells.rows[row].0, self.columns()[column]))
    }
}
