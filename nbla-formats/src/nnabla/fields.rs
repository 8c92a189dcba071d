//! Typed access to the fields of a message, where an absent field is zero or empty.

use std::str::FromStr;

use nbla_core::{Result, error};

use super::text_format::{Field, Message};

impl<'a> Message<'a> {
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Field<'a>> {
        self.0.iter().filter(move |(own, _)| own == name).map(|(_, field)| field)
    }

    pub fn messages(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.all(name).filter_map(|field| if let Field::Message(message) = field { Some(message) } else { None })
    }

    pub fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        self.all(name).filter_map(|field| if let Field::Text(text) = field { Some(&**text) } else { None })
    }

    pub fn text(&self, name: &str) -> &str {
        self.texts(name).last().unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> bool {
        matches!(self.all(name).last(), Some(Field::Word(word)) if word.starts_with(['t', 'T', '1']))
    }

    pub fn numbers<T: FromStr>(&self, name: &str) -> Result<Vec<T>> {
        let number = |field: &Field| match field {
            Field::Word(word) => word.parse().map_err(|_| error!("`{name}` cannot be {word}")),
            _ => Err(error!("`{name}` must be a number")),
        };
        self.all(name).map(number).collect()
    }

    /// The sizes in the field `shape`.
    pub fn shape<T: FromStr>(&self) -> Result<Vec<T>> {
        self.messages("shape").last().map_or(Ok(Vec::new()), |shape| shape.numbers("dim"))
    }

    #[must_use]
    pub fn with(mut self, name: impl Into<String>, field: impl Into<Field<'a>>) -> Self {
        self.0.push((name.into().into(), field.into()));
        self
    }

    #[must_use]
    pub fn with_all(self, name: &str, fields: impl IntoIterator<Item: Into<Field<'a>>>) -> Self {
        fields.into_iter().fold(self, |message, field| message.with(name, field))
    }

    pub fn of_sizes(sizes: impl IntoIterator<Item: ToString>) -> Self {
        Self::default().with_all("dim", sizes.into_iter().map(word))
    }
}

pub fn word<'a>(value: impl ToString) -> Field<'a> {
    Field::Word(value.to_string().into())
}

impl From<&str> for Field<'_> {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned().into())
    }
}

impl<'a> From<Message<'a>> for Field<'a> {
    fn from(message: Message<'a>) -> Self {
        Self::Message(message)
    }
}
