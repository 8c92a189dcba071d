//! Protocol Buffers' text format, read and written without a schema.

use std::borrow::Cow;
use std::fmt::{self, Write};

/// Messages may be nested this deep.
const MAX_DEPTH: usize = 32;

/// Named fields in the order written. A repeated field appears once for each value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message<'a>(pub Vec<(Cow<'a, str>, Field<'a>)>);

#[derive(Clone, Debug, PartialEq)]
pub enum Field<'a> {
    /// A number, a boolean or the name of a constant.
    Word(Cow<'a, str>),
    Text(Cow<'a, str>),
    Message(Message<'a>),
}

impl<'a> Message<'a> {
    /// An error says on which line the text went wrong.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let mut parser = Parser { rest: text.strip_prefix('\u{feff}').unwrap_or(text) };
        parser.message(None, 0).map_err(|cause| {
            let line = text[..text.len() - parser.rest.len()].matches('\n').count() + 1;
            format!("line {line}: {cause}")
        })
    }

    fn write(&self, out: &mut fmt::Formatter, indent: usize) -> fmt::Result {
        for (name, field) in &self.0 {
            write!(out, "{:indent$}{name}", "")?;
            match field {
                Field::Word(word) => writeln!(out, ": {word}")?,
                Field::Text(text) => {
                    out.write_str(": \"")?;
                    for byte in text.bytes() {
                        let plain = matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
                        if plain { out.write_char(byte.into())? } else { write!(out, "\\{byte:03o}")? }
                    }
                    out.write_str("\"\n")?;
                }
                Field::Message(message) => {
                    out.write_str(" {\n")?;
                    message.write(out, indent + 2)?;
                    writeln!(out, "{:indent$}}}", "")?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.write(out, 0)
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// The next character that is neither space nor comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let Some(comment) = self.rest.strip_prefix('#') else { return self.rest.chars().next() };
            self.rest = comment.split_once('\n').map_or("", |(_, rest)| rest);
        }
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.peek() == Some(mark);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }

    fn expected(&mut self, what: &str) -> String {
        match self.peek() {
            Some(found) => format!("expected {what}, not {found:?}"),
            None => format!("the text ends where {what} should be, so it may be truncated"),
        }
    }

    fn word(&mut self, what: &str) -> Result<&'a str, String> {
        self.peek();
        let len = self.rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.+-".contains(byte)).count();
        let (word, rest) = self.rest.split_at(len);
        self.rest = rest;
        if word.is_empty() { Err(self.expected(what)) } else { Ok(word) }
    }

    fn message(&mut self, end: Option<char>, depth: usize) -> Result<Message<'a>, String> {
        if depth > MAX_DEPTH {
            return Err(format!("messages are nested more than {MAX_DEPTH} deep"));
        }
        let mut fields = Vec::new();
        while !if let Some(end) = end { self.eat(end) } else { self.peek().is_none() } {
            let name = self.word(if end.is_some() { "a field or a closing brace" } else { "a field" })?;
            if !self.eat(':') && !matches!(self.peek(), Some('{' | '<' | '[')) {
                return Err(self.expected("a colon or an opening brace"));
            }
            if self.eat('[') {
                while !self.eat(']') {
                    fields.push((name.into(), self.value(depth)?));
                    if !self.eat(',') && self.peek() != Some(']') {
                        return Err(self.expected("a comma or a closing bracket"));
                    }
                }
            } else {
                fields.push((name.into(), self.value(depth)?));
            }
            if !self.eat(',') {
                self.eat(';');
            }
        }
        fields.shrink_to_fit();
        Ok(Message(fields))
    }

    fn value(&mut self, depth: usize) -> Result<Field<'a>, String> {
        for (open, close) in [('{', '}'), ('<', '>')] {
            if self.eat(open) {
                return self.message(Some(close), depth + 1).map(Field::Message);
            }
        }
        if !matches!(self.peek(), Some('"' | '\'')) {
            return Ok(Field::Word(self.word("a value")?.into()));
        }
        // Adjacent strings are one.
        let mut bytes = Vec::new();
        while matches!(self.peek(), Some('"' | '\'')) {
            self.string(&mut bytes)?;
        }
        String::from_utf8(bytes).map(|text| Field::Text(text.into())).map_err(|_| "a string is not UTF-8".into())
    }

    fn string(&mut self, bytes: &mut Vec<u8>) -> Result<(), String> {
        let (quote, mut rest) = (self.rest.as_bytes()[0], &self.rest.as_bytes()[1..]);
        loop {
            match rest.split_off_first() {
                None | Some(b'\n') => return Err("a string has no closing quote".into()),
                Some(b'\\') => bytes.push(escape(&mut rest).ok_or("a string has an unknown escape")?),
                Some(&byte) if byte == quote => break,
                Some(&byte) => bytes.push(byte),
            }
        }
        self.rest = &self.rest[self.rest.len() - rest.len()..];
        Ok(())
    }
}

/// Takes what follows a backslash.
fn escape(rest: &mut &[u8]) -> Option<u8> {
    let number = |rest: &mut &[u8], radix, longest| {
        let len = rest.iter().take(longest).take_while(|&&digit| char::from(digit).is_digit(radix)).count();
        u8::from_str_radix(str::from_utf8(rest.split_off(..len)?).ok()?, radix).ok()
    };
    if rest.first()?.is_ascii_digit() {
        return number(rest, 8, 3);
    }
    match *rest.split_off_first()? {
        b'x' => number(rest, 16, 2),
        mark @ (b'\\' | b'"' | b'\'' | b'?') => Some(mark),
        letter => b"abtnvfr".iter().zip(7..).find(|(known, _)| **known == letter).map(|(_, byte)| byte),
    }
}
