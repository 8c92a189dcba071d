//! Any text is a table or is refused. A table is rectangular, its lines ascend, and its numbers are finite.

#![no_main]

#[path = "../../nbla-train/src/data/table/layout.rs"]
mod layout;
#[path = "../../nbla-train/src/data/table/number.rs"]
mod number;

use layout::Header;
use number::Decimal;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let header = [Header::Found, Header::Found, Header::Absent, Header::OnLine(2)][text.len() % 4];
    let Ok(table) = layout::parse(text, None, header) else { return };
    assert!(table.delimiter.is_ascii() && table.lines.is_sorted_by(|above, below| above < below));
    assert_eq!(table.cells.len(), table.columns.len() * table.lines.len());
    for cell in &table.cells {
        let values = [Decimal::Point, Decimal::Comma].map(|mark| number::parse(cell, mark));
        assert!(values.into_iter().flatten().all(f32::is_finite));
    }
});
