//! A column as classes.

use std::collections::{BTreeMap, BTreeSet};

use nbla_core::{Array, Result, error};

use unicode_normalization::UnicodeNormalization;

use super::Table;

/// What to make of class names that differ only in letter case, spaces, a final full stop, Unicode form, or how a
/// number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spellings {
    /// They are one class, named as in its first row.
    Same,
    /// Each is a class of its own.
    Distinct,
}

/// What the spellings of one name have in common.
fn essence(cell: &str) -> String {
    match (cell.parse::<i128>(), cell.parse::<f64>()) {
        (Ok(whole), _) => whole.to_string(),
        (_, Ok(value)) if value.is_finite() => value.to_string(),
        _ => Vec::from_iter(cell.split_whitespace())
            .join(" ")
            .trim_end_matches('.')
            .nfkc()
            .collect::<String>()
            .to_lowercase(),
    }
}

impl Table {
    /// Says what [`classes`](Self::classes) makes of `Cat` beside `cat`, or `1` beside `1.0`, which is otherwise an error.
    #[must_use]
    pub fn spellings(self, spellings: Spellings) -> Self {
        Self { spellings: Some(spellings), ..self }
    }

    /// Numbers the classes as in `names`, such as those of the training data. Any other class is an error.
    #[must_use]
    pub fn with_classes(self, names: &[String]) -> Self {
        Self { known_classes: Some(names.into()), ..self }
    }

    /// The `i32` class of each row, and the name of each class. Names are sorted, by value if they are whole numbers.
    pub fn classes(&self, column: &str) -> Result<(Array, Vec<String>)> {
        let column = self.column(column)?;
        let (mut firsts, mut cells) = (BTreeMap::new(), Vec::new());
        for (row, cell) in self.cells_of(column) {
            if self.is_missing(cell) {
                return Err(self.fault(
                    row,
                    column,
                    "the class is missing; fill it in, drop the row, or change `missing_marks`",
                ));
            } else if cell.contains(['\n', '\r']) {
                return Err(self.fault(row, column, "the class has several lines; a quote may be left open"));
            }
            let essence = essence(cell);
            let value = essence.parse::<i128>().ok();
            let (first_row, first) = *firsts.entry(essence).or_insert((row, cell));
            if first != cell && self.spellings.is_none() {
                let line = self.cells.rows[first_row].0;
                let form = if cell.nfc().eq(first.nfc()) { ", which has another Unicode form" } else { "" };
                let cause = error!(
                    "`{cell:.40}` may or may not be the class `{first:.40}` of line {line}{form}; spell them alike, or \
                     say which with `spellings`"
                );
                return Err(self.fault(row, column, cause));
            }
            cells.push((value, if self.spellings == Some(Spellings::Same) { first } else { cell }));
        }
        let found = || Vec::from_iter(BTreeSet::from_iter(&cells).into_iter().map(|&(_, name)| name.to_owned()));
        let names = self.known_classes.clone().unwrap_or_else(found);
        let key = |name: &str| if self.spellings == Some(Spellings::Same) { essence(name) } else { name.into() };
        let numbers = BTreeMap::from_iter(names.iter().map(|name| key(name)).zip(0..));
        let label = |(&row, (_, cell)): (&usize, &(_, &str))| {
            let unknown = || self.fault(row, column, error!("`{cell:.40}` is not one of the given classes"));
            numbers.get(&key(cell)).copied().ok_or_else(unknown)
        };
        let labels = self.rows.iter().zip(&cells).map(label).collect::<Result<Vec<i32>>>()?;
        Ok((labels.into(), names))
    }
}
