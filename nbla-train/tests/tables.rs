//! CSV files as people save them.

use nbla_core::Result;
use nbla_core::random::Stream;
use nbla_train::data::{Csv, Decimal, Spellings, Table};
use rand::seq::IndexedRandom;

use crate::assert_fails;

fn read(options: Csv, bytes: impl AsRef<[u8]>) -> Result<Table> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("t.csv"), bytes)?;
    options.read(folder.path().join("t.csv"))
}

fn numbers(options: Csv, bytes: impl AsRef<[u8]>) -> Result<Vec<f32>> {
    Ok(read(options, bytes)?.numbers(["a", "b"])?.to_vec())
}

#[test]
fn each_spelling_gives_the_same_table() {
    let clean = "a,b,kind\n1.5,-2,x\n1234.25,0.125,\"y, z\"\n";
    let utf16: Vec<_> = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean,
        "\u{feff}a,b,kind\r\n1.5,-2,x\r\n1234.25,0.125,\"y, z\"",
        "a,b,kind\r1.5,-2,x\r1234.25,0.125,\"y, z\"\r",
        "a;b;kind\n1,5;-2;x\n1.234,25;0,125;y, z\n",
        "sep=|\nA |B| Kind\n 1,5 |−2|x\n1\u{a0}234,25|1,25E-1| y, z\n",
        "\"a\",\"b\",\"kind\"\n\"1.5\",\"-2\",\"x\"\n\"1,234.25\",\"0.125\",\"y, z\"\n",
        "Results, 2024\n\na\tb\tkind\n1.5\t-2\tx\n\t\t\n\n1234.25\t0.125\ty, z\n\n",
        "Results;;;\n;;;\na;b;kind;\n1,5;-2;x;\n1234,25;0,125;y, z;\n;;;\n",
        ",a,b,kind\n0,1.5,-2,x\n1,1234.25,.125,\"y, z\"\n",
    ];
    for bytes in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        let table = read(Csv::new(), bytes).unwrap();
        assert_eq!(table.numbers(["a", "b"]).unwrap().to_vec::<f32>(), [1.5, -2.0, 1234.25, 0.125], "{table:?}");
        assert_eq!(table.classes("kind").unwrap().1, ["x", "y, z"]);
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_column() {
    for (text, parts) in [
        ("a,b\r\n\r\n1,2\r\n3,\r\n", &["line 4", "`b`", "missing"][..]),
        ("a,b\r1,2\rNA,4\r", &["line 3", "`a`", "missing"]),
        ("a,b\n1,2\n3,4 kg\n", &["line 3", "`b`", "`4 kg`"]),
        ("a,b\n1,2\n3,1e99\n", &["line 3", "`1e99`"]),
        ("a;b\n1,5;2\n2.5;3\n", &["line 3", "`a`", "`2.5`"]),
        ("a;b\n1.234;2\n", &["line 2", "`a`", "1.234 or 1234"]),
        ("a,b\n1,2\n3,4\n5", &["line 4", "1 cells"]),
        ("a,b\n1,2\n3,4\n5,6,7", &["line 4", "3 cells"]),
        ("1,2\n3,4\n", &["line 1", "header"]),
        ("a,c\n1,2\n", &["no column `b`", "\"c\""]),
        ("a,b,b\n1,2,3\n", &["several columns"]),
        ("a,b\n", &["no rows"]),
        ("", &["empty"]),
    ] {
        assert_fails(numbers(Csv::new(), text), &[&["t.csv"], parts].concat());
    }
    assert_fails(numbers(Csv::new(), b"a,b\n\xe9,2\n"), &["line 2", "UTF-8"]);
}

#[test]
fn an_ambiguous_number_follows_the_option_or_the_other_cells() {
    assert_eq!(numbers(Csv::new().decimal(Decimal::Comma), "a;b\n1.234;2\n").unwrap(), [1234.0, 2.0]);
    assert_eq!(numbers(Csv::new(), "a;b\n1,234;2,5\n").unwrap(), [1.234, 2.5]);
}

#[test]
fn missing_cells_are_filled_or_dropped_on_request() {
    let table = read(Csv::new(), "a,kind\n1,10\n,9\n3,\n4,9\n").unwrap();
    assert_eq!(table.clone().fill_missing(-1.0).numbers(["a"]).unwrap().to_vec::<f32>(), [1.0, -1.0, 3.0, 4.0]);
    assert_fails(table.classes("kind"), &["line 4", "missing"]);
    let (labels, names) = table.drop_missing(["a", "kind"]).unwrap().classes("kind").unwrap();
    assert_eq!((labels.to_vec::<i32>(), names), (vec![1, 0], vec!["9".into(), "10".into()]));
}

#[test]
fn classes_that_differ_only_in_spelling_are_an_error_until_the_caller_decides() {
    for [first, second] in
        [["Cat", "cat"], ["sea lion", "sea  lion"], ["1", "1.0"], ["7", "07"], ["é", "e\u{301}"], ["Inc.", "Inc"]]
    {
        let table = read(Csv::new(), format!("a,kind\n1,{first}\n2,{second}\n3,{first}\n")).unwrap();
        assert_fails(table.classes("kind"), &["line 3", "line 2", first, second]);
        assert_eq!(table.clone().spellings(Spellings::Same).classes("kind").unwrap().1, [first]);
        assert_eq!(table.spellings(Spellings::Distinct).classes("kind").unwrap().1.len(), 2);
    }
}

#[test]
fn classes_may_look_like_missing_marks_and_be_numbered_as_elsewhere() {
    let table = read(Csv::new(), "a,kind\n1,-\n2,+\n").unwrap();
    assert_fails(table.classes("kind"), &["line 2", "missing_marks"]);
    assert_eq!(
        table.clone().missing_marks(&["2"]).fill_missing(0.0).numbers(["a"]).unwrap().to_vec::<f32>(),
        [1.0, 0.0]
    );
    let (table, known) = (table.missing_marks(&[]), ["-", "0", "+"].map(String::from));
    assert_eq!(table.clone().with_classes(&known).classes("kind").unwrap().0.to_vec::<i32>(), [0, 2]);
    assert_fails(table.with_classes(&known[..2]).classes("kind"), &["line 3", "`+`"]);
}

#[test]
fn any_text_is_a_full_table_or_an_error() {
    let (mut random, pieces) =
        (Stream::new(0), ["a", "é", "1", "234", ",", ";", ".", "\"", "\n", "\r", " ", "-", "sep=", "\u{feff}"]);
    for _ in 0..1000 {
        let text = String::from_iter((0..24).map(|_| *pieces.choose(&mut random).unwrap()));
        let Ok(table) = read(Csv::new(), &text) else { continue };
        for array in table.columns().iter().filter_map(|column| table.numbers([column]).ok()) {
            assert!(
                array.size() == table.len() && array.to_vec::<f32>().iter().all(|value| value.is_finite()),
                "{text:?}"
            );
        }
    }
}
