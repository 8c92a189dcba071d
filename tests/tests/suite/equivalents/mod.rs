//! A case for each row of `docs/equivalents.md`.

/// The first cell of each row, and the statements that check it.
macro_rules! rows {
    ($($topic:literal => $($check:expr),+;)*) => {
        pub const ROWS: &[super::Row] = &[$(($topic, || { $($check;)+ })),*];
    };
}

mod calls;
mod functions;
mod layers;
mod losses;
mod nnabla;
mod recording;
mod shapes;
mod solvers;
mod weights;

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use recording::Verdict::{self, Different, Same};

type Row = (&'static str, fn());

/// The heading of each table, its cases, and what each of them must find when it replays PyTorch's values.
const TABLES: [(&str, &[Row], &[Verdict]); 7] = [
    ("Equivalents", calls::ROWS, &[Same]),
    ("Where nbla differs from NNabla", nnabla::ROWS, &[]),
    ("Shapes and dtypes", shapes::ROWS, &[Same, Different]),
    ("Functions", functions::ROWS, &[Same, Different]),
    ("Losses", losses::ROWS, &[Same, Different]),
    ("Layers", layers::ROWS, &[Same, Different]),
    ("Solvers", solvers::ROWS, &[Same, Different]),
];

#[test]
fn the_page_and_the_cases_have_the_same_rows() {
    let mut page = BTreeSet::new();
    for section in include_str!("../../../../docs/equivalents.md").split("\n#") {
        let heading = section.lines().next().unwrap().trim_start_matches(['#', ' ']);
        let cells = section.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
        // The first two lines of a table are its header.
        cells.skip(2).for_each(|cell| assert!(page.insert((heading, cell.trim())), "`{cell}` is there twice"));
    }
    let cases = TABLES.iter().flat_map(|(heading, rows, _)| rows.iter().map(|(topic, _)| (*heading, *topic))).collect();
    let [untested, unlisted] = [(&page, &cases), (&cases, &page)].map(|(all, known)| all - known);
    assert!(untested.is_empty(), "these rows have no case: {untested:?}");
    assert!(unlisted.is_empty(), "these cases have no row: {unlisted:?}");
}

#[test]
fn each_row_holds() {
    let (mut failures, mut unused) = (Vec::new(), recording::names());
    for (_, rows, expected) in TABLES {
        for (topic, check) in rows {
            let passed = nbla::random::with_seed(0, || catch_unwind(check).is_ok());
            let replays = recording::take_replays();
            let verdicts = BTreeSet::from_iter(replays.iter().map(|(_, verdict)| verdict));
            replays.iter().for_each(|(name, _)| _ = unused.remove(name));
            if !passed || !verdicts.iter().copied().eq(expected) {
                failures.push(format!(
                    "{topic}: {}",
                    if passed { format!("it found only {verdicts:?}") } else { "it failed".into() }
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(unused.is_empty(), "no row replays {unused:?}");
}
