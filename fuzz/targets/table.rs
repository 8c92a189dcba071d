//! Any text is a table or is refused. A table's lines ascend, no row is wider than it, and no number is NaN.

#![no_main]

#[path = "../../nbla-train/src/data/table/header.rs"]
mod header;
#[path = "../../nbla-train/src/data/table/layout.rs"]
mod layout;
#[path = "../../nbla-train/src/data/table/number.rs"]
mod number;
#[path = "../../nbla-train/src/data/table/rows.rs"]
mod rows;

use layout::{Header, Layout};
use number::Decimal;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let header = [Header::Found, Header::Found, Header::Absent, Header::OnLine(2)][text.len() % 4];
    let quotes = [None, Some(true), Some(false)][text.len() % 3];
    let Ok(table) = layout::parse(text, Layout { header, quotes, ..Layout::default() }) else { return };
    assert!(table.delimiter.is_ascii() && table.rows.is_sorted_by(|above, below| above.0 < below.0));
    for (row, (_, cells)) in table.rows.iter().enumerate() {
        assert!(cells.len() <= table.columns.len());
        for cell in (0..cells.len()).map(|column| table.get(row, column)) {
            let values = [Decimal::Point, Decimal::Comma].map(|mark| number::parse(cell, mark));
            assert!(!values.into_iter().flatten().any(f64::is_nan));
        }
    }
});
