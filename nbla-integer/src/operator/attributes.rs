//! An operator's attributes, which CVM stores as Python would print them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use nbla_core::{Result, ensure, error};

use crate::tensor::MAX_RANK;

/// The text of each attribute, by name.
pub type Attributes = BTreeMap<String, String>;

/// Any value that an attribute can have.
pub const ANY: RangeInclusive<isize> = -(i32::MAX as isize)..=i32::MAX as isize;
/// Paddings.
pub const SMALL: RangeInclusive<isize> = 0..=4095;
/// Strides, dilations and the like.
pub const POSITIVE: RangeInclusive<isize> = 1..=4095;

/// Parses attributes, and remembers which were asked for.
pub struct Reader<'a> {
    attributes: &'a Attributes,
    known: RefCell<Vec<&'static str>>,
}

impl<'a> Reader<'a> {
    pub fn new(attributes: &'a Attributes) -> Self {
        Self { attributes, known: RefCell::default() }
    }

    fn text(&self, name: &'static str) -> Option<&'a str> {
        self.known.borrow_mut().push(name);
        self.attributes.get(name).map(|text| text.trim()).filter(|text| *text != "None")
    }

    /// `(1, 2)`, `[1, 2]`, `(1,)` or `1`. An absent list is empty.
    pub fn list(&self, name: &'static str, range: RangeInclusive<isize>) -> Result<Vec<isize>> {
        let text = self.text(name).unwrap_or_default();
        let within = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
        let items = [('(', ')'), ('[', ']')].into_iter().find_map(within).unwrap_or(text).trim();
        ensure!(items.split_terminator(',').count() <= 3 * MAX_RANK, "`{name}` has too many numbers");
        let number = |item: &str| {
            // Python 2 marks long integers.
            let number = item.trim().trim_end_matches('L').parse().ok().filter(|number| range.contains(number));
            let (low, high) = (range.start(), range.end());
            number.ok_or_else(|| error!("`{name}` is {text:?}, but takes whole numbers from {low} to {high}"))
        };
        items.split_terminator(',').map(number).collect()
    }

    pub fn optional(&self, name: &'static str, range: RangeInclusive<isize>) -> Result<Option<isize>> {
        let list = self.list(name, range)?;
        ensure!(list.len() <= 1, "`{name}` is {list:?}, but must be one number");
        Ok(list.first().copied())
    }

    pub fn required(&self, name: &'static str, range: RangeInclusive<isize>) -> Result<isize> {
        self.optional(name, range)?.ok_or_else(|| error!("`{name}` is missing"))
    }

    /// A size for the height and one for the width, or one for both.
    pub fn pair(&self, name: &'static str, range: RangeInclusive<isize>, default: Option<usize>) -> Result<[usize; 2]> {
        match (&self.list(name, range)?[..], default) {
            ([], Some(default)) => Ok([default; 2]),
            (&[both], _) => Ok([both as usize; 2]),
            (&[height, width], _) => Ok([height as usize, width as usize]),
            (list, _) => Err(error!("`{name}` is {list:?}, but must be two numbers")),
        }
    }

    pub fn flag(&self, name: &'static str, default: bool) -> Result<bool> {
        match self.text(name) {
            None => Ok(default),
            Some("True" | "true" | "1") => Ok(true),
            Some("False" | "false" | "0") => Ok(false),
            Some(text) => Err(error!("`{name}` is {text:?}, but must be True or False")),
        }
    }

    /// An attribute that may be left out, and otherwise has one meaning, in any of these spellings.
    pub fn fixed(&self, name: &'static str, spellings: &[&str]) -> Result<()> {
        let text = self.text(name).unwrap_or(spellings[0]);
        let fits = spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(text));
        ensure!(fits, "`{name}` is {text:?}, but must be {}", spellings[0]);
        Ok(())
    }

    /// Refuses an attribute that nothing asked for, since it might have changed the result.
    pub fn finish(self) -> Result<()> {
        let known = self.known.into_inner();
        let unknown = self.attributes.keys().find(|name| !known.contains(&name.as_str()));
        unknown.map_or(Ok(()), |name| Err(error!("it has no attribute {name:?}")))
    }
}
