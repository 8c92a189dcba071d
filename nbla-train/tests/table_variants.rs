//! A random table, however it is saved, is read whole or refused with its cause.

use nbla_core::random::Stream;
use nbla_core::{Result, ensure};
use nbla_train::data::Csv;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::tables::read;

const CLASSES: [&str; 3] = ["cat", "dog", "sea lion"];
const TEXTS: [&str; 9] =
    ["fine", "so, so", "a; b", "a 5\" screen", "say \"hi\"", "déjà\u{a0}vu", "中文", "<b>one</b>\ttwo", "one\ntwo"];

#[derive(Clone, Debug)]
struct Column {
    name: String,
    /// As they are written.
    cells: Vec<String>,
    /// What they mean, with NaN for a missing one, if they are numbers.
    values: Option<Vec<f32>>,
}

/// A table, and how it is to be saved.
#[derive(Debug, Default)]
struct Sheet {
    columns: Vec<Column>,
    delimiter: &'static str,
    line_ends: [&'static str; 2],
    /// Lines above the header, below it, within the data and after them. A bar stands for the delimiter.
    extra: [Vec<&'static str>; 4],
    names: Option<fn(&str) -> String>,
    quotes: Option<bool>,
    line: Option<fn(String, &str) -> String>,
    bytes: Option<fn(String) -> Vec<u8>>,
    lacks_header: bool,
    /// One file has one way to write numbers.
    is_respelt: bool,
}

impl Sheet {
    fn new(random: &mut Stream) -> Self {
        let len = random.random_range(2..12);
        let mut column = |at: usize| {
            let kind = random.random_range(0..if at == 0 { 2 } else { 4 });
            let cell = |_| match kind {
                0 => random.random_range(-3000..9000).to_string(),
                1 => format!("{:.2}", random.random_range(-3000.0..9000.0)),
                2 => CLASSES.choose(random).unwrap().to_string(),
                _ => TEXTS.choose(random).unwrap().to_string(),
            };
            let cells = Vec::from_iter((0..len).map(cell));
            let values = cells.iter().map(|cell| cell.parse().ok()).collect();
            Column { name: format!("field_{}", char::from(b'a' + at as u8)), cells, values }
        };
        let mut columns = Vec::from_iter((0..5).map(&mut column));
        columns.truncate(random.random_range(1..=5));
        columns.shuffle(random);
        Self { columns, delimiter: ",", line_ends: ["\n"; 2], ..Self::default() }
    }

    fn respell(&mut self, change: impl Fn(&str) -> String) {
        if std::mem::replace(&mut self.is_respelt, true) {
            return;
        }
        let numbers = self.columns.iter_mut().filter(|column| column.values.is_some());
        let plain = numbers.flat_map(|column| &mut column.cells).filter(|cell| cell.parse::<f32>().is_ok());
        plain.for_each(|cell| *cell = change(cell));
    }

    /// Puts `text` in a random cell of numbers, or of text. As a number it means `value`.
    fn replace(&mut self, random: &mut Stream, text: &str, value: Option<f32>) {
        // A row of nothing but empty cells is no row.
        if text.is_empty() && self.columns.iter().any(|own| own.cells.contains(&String::new())) {
            return;
        }
        let mut columns = Vec::from_iter(self.columns.iter_mut().filter(|own| own.values.is_some() == value.is_some()));
        columns.shuffle(random);
        let Some(column) = columns.pop() else { return };
        // Without a header, a word above the only numbers is the very file of another table.
        let row = random.random_range(usize::from(value == Some(5.0))..column.cells.len());
        column.cells[row] = text.into();
        column.values.iter_mut().zip(value).for_each(|(values, value)| values[row] = value);
    }

    fn text(&self) -> String {
        let quote = |cell: &String| match self
            .quotes
            .unwrap_or(cell.contains(self.delimiter.trim_matches(' ')) || cell.contains(['"', '\n']))
        {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let line = |cells: Vec<String>| {
            let line = if cells == [""] {
                "\"\"".into()
            } else {
                Vec::from_iter(cells.iter().map(quote)).join(self.delimiter)
            };
            self.line.map_or(line.clone(), |change| change(line, self.delimiter))
        };
        let widened =
            |line: &&str| Vec::from_iter(line.split('|').take(self.columns.len().max(2))).join(self.delimiter);
        let extra = |at: usize| self.extra[at].iter().map(widened);
        let names = self.columns.iter().map(|own| self.names.map_or(own.name.clone(), |change| change(&own.name)));
        let header = Some(line(names.collect())).filter(|_| !self.lacks_header);
        let mut rows = (0..self.columns[0].cells.len())
            .map(|row| line(self.columns.iter().map(|own| own.cells[row].clone()).collect()));
        let top = extra(0).chain(header).chain(extra(1)).chain(rows.next());
        let lines = Vec::from_iter(top.chain(extra(2)).chain(rows).chain(extra(3)));
        lines.iter().zip(self.line_ends.iter().cycle()).flat_map(|(line, end)| [line, *end]).collect()
    }

    /// Reads the file, and asserts that whatever is not refused is right.
    fn check(&self) -> Result<()> {
        let text = self.text();
        let table = read(Csv::new(), self.bytes.map_or(text.clone().into_bytes(), |encode| encode(text.clone())))?;
        // Wrong names and rows show as errors, as soon as the numbers are asked for by name.
        assert!(table.len() >= self.columns[0].cells.len(), "rows were lost from {text:?}");
        let numbers = self.columns.iter().filter_map(|own| Some((&own.name, own.values.as_ref()?)));
        let found = table.clone().fill_missing(f32::NAN).numbers(numbers.clone().map(|(name, _)| name))?;
        if table.len() > self.columns[0].cells.len() {
            table.numbers(numbers.map(|(name, _)| name)).map(|_| panic!("rows were added to {text:?}"))?;
            unreachable!();
        }
        for (at, (name, values)) in numbers.enumerate() {
            let found = found.permute([1, 0]).slice(at as isize).to_vec::<f32>();
            assert_eq!(format!("{found:?}"), format!("{values:?}"), "{name} in {text:?}");
        }
        for column in self.columns.iter().filter(|own| own.values.is_none()) {
            let cells = Vec::from_iter(column.cells.iter().map(|cell| cell.trim()));
            assert_eq!(table.texts(&column.name)?, cells, "{text:?}");
        }
        ensure!(table.columns().len() == self.columns.len(), "there are the columns {:?}", table.columns());
        Ok(())
    }
}

fn grouped(cell: &str, thousands: &str, point: &str) -> String {
    let whole = cell.find('.').unwrap_or(cell.len());
    let cell = cell.replace('.', point);
    if cell[..whole].trim_start_matches('-').len() == 4 {
        [&cell[..whole - 3], &cell[whole - 3..]].join(thousands)
    } else {
        cell
    }
}

type Variant = fn(&mut Sheet, &mut Stream);

/// These leave no doubt, so the file must be read.
const PLAIN: &[Variant] = &[
    |sheet, random| sheet.delimiter = [";", "\t", "|", ", "].choose(random).unwrap(),
    |sheet, random| sheet.line_ends = *[["\r\n"; 2], ["\r"; 2], ["\r\n", "\n"]].choose(random).unwrap(),
    |sheet, _| sheet.quotes = Some(true),
    |sheet, _| sheet.bytes = Some(|text| text.trim_end_matches(['\r', '\n']).into()),
    |sheet, _| sheet.bytes = Some(|text| format!("\u{feff}{text}").into()),
    |sheet, _| sheet.bytes = Some(|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    |sheet, _| sheet.names = Some(str::to_uppercase),
    |sheet, _| sheet.names = Some(|name| format!("{name} ")),
    |sheet, _| sheet.line = Some(|line, delimiter| line + delimiter),
    |sheet, _| sheet.line = Some(|line, delimiter| line.trim_end_matches(delimiter).into()),
    |sheet, random| sheet.extra[3] = vec![if sheet.columns.len() > 1 && random.random() { "|" } else { "" }; 2],
    |sheet, random| sheet.extra[2].extend(["", "   "].choose(random).filter(|_| sheet.columns.len() > 1)),
    |sheet, _| sheet.respell(|cell| format!("{:E}", cell.parse::<f64>().unwrap())),
    |sheet, _| sheet.respell(|cell| format!(" {cell} ")),
    |sheet, _| sheet.respell(|cell| cell.replace('-', "−")),
    |sheet, _| sheet.respell(|cell| format!("{:.2}", cell.parse::<f64>().unwrap())),
    |sheet, random| sheet.replace(random, "", None),
    |sheet, _| sheet.columns.reverse(),
];

/// These may be refused.
const DOUBTFUL: &[Variant] = &[
    |sheet, _| sheet.lacks_header = true,
    |sheet, random| sheet.replace(random, ["", "NaN", "n/a"].choose(&mut random.child(0)).unwrap(), Some(f32::NAN)),
    |sheet, random| {
        sheet.replace(
            random,
            ["inf", "#DIV/0!", "about 5", "５", "5 kg", "$5"].choose(&mut random.child(0)).unwrap(),
            Some(5.0),
        )
    },
    |sheet, random| sheet.replace(random, "nul\0", None),
    // Nothing is quoted, and cells start or end with a stray quote.
    |sheet, random| {
        let texts = sheet.columns.iter_mut().filter(|own| own.values.is_none()).flat_map(|own| &mut own.cells);
        texts.for_each(|cell| *cell = ["\"open", "shut\"", "none", "none"].choose(random).unwrap().to_string());
        sheet.quotes = Some(false);
    },
    |sheet, random| sheet.extra[0] = vec![["Lyon report", "Lyon report|", "Report|2024|"].choose(random).unwrap(), "|"],
    |sheet, _| sheet.extra[0] = vec!["# Exported: 2024-01-31", "# Source: Lyon"],
    |sheet, _| sheet.extra[0] = vec!["Details|Values"],
    |sheet, _| sheet.extra[0] = vec!["sep=|"],
    |sheet, _| sheet.extra[1] = vec![if sheet.columns.len() > 1 { "kg|-" } else { "kg" }],
    |sheet, _| sheet.extra[3] = vec!["Total|7|7|7|7"],
    |sheet, _| (sheet.extra[0], sheet.extra[3]) = (vec!["```csv"], vec!["```"]),
    |sheet, _| sheet.names = Some(|name| name.replace('_', " ")),
    |sheet, _| sheet.respell(|cell| grouped(cell, "", ",")),
    |sheet, _| sheet.respell(|cell| grouped(cell, ",", ".")),
    |sheet, _| sheet.respell(|cell| grouped(cell, "\u{a0}", ",")),
    |sheet, _| sheet.respell(|cell| cell.strip_prefix('-').map_or(cell.into(), |rest| format!("({rest})"))),
    |sheet, _| sheet.respell(|cell| cell.strip_prefix('-').map_or(cell.into(), |rest| format!("{rest}-"))),
    // With one column, this would be the very file of another table.
    |sheet, _| {
        if sheet.columns.len() > 1 {
            sheet.delimiter = ";";
            sheet.respell(|cell| grouped(cell, ".", ","));
        }
    },
];

#[test]
fn a_table_in_any_plain_form_is_read_whole() {
    for seed in 0..1500 {
        let random = &mut Stream::new(seed);
        let mut sheet = Sheet::new(random);
        (0..seed % 4).for_each(|_| PLAIN.choose(random).unwrap()(&mut sheet, random));
        sheet.check().unwrap_or_else(|error| panic!("{:?}: {error}", sheet.text()));
    }
}

#[test]
fn a_table_in_any_other_form_is_read_whole_or_refused_with_its_cause() {
    for seed in 0..3000 {
        let random = &mut Stream::new(seed);
        let mut sheet = Sheet::new(random);
        (0..seed % 3).for_each(|_| PLAIN.choose(random).unwrap()(&mut sheet, random));
        (0..=seed % 2).for_each(|_| DOUBTFUL.choose(random).unwrap()(&mut sheet, random));
        let Err(error) = sheet.check() else { continue };
        let causes = ["line ", "no column `"];
        assert!(causes.iter().any(|cause| error.message().contains(cause)), "{:?}: {error}", sheet.text());
    }
}
