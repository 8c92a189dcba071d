//! CSV files as people save them.

use nbla_core::random::Stream;
use nbla_core::{DType, Result};
use nbla_train::data::{Csv, Decimal, Spellings, Table};
use rand::seq::IndexedRandom;

use crate::assert_fails;

pub fn read(options: Csv, bytes: impl AsRef<[u8]>) -> Result<Table> {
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

/// The names and then each row, with bars between the cells and slashes between the rows.
fn shown(options: Csv, text: &str) -> String {
    let table = read(options, text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let columns = Vec::from_iter(table.columns().iter().map(|name| table.texts(name).unwrap()));
    let rows = (0..table.len()).map(|row| Vec::from_iter(columns.iter().map(|cells| cells[row])).join("|"));
    Vec::from_iter([table.columns().join("|")].into_iter().chain(rows)).join("/")
}

#[test]
fn every_row_is_kept_under_the_right_header() {
    for (text, expected) in [
        ("x,y,\n1,2,cat\n3,4,dog\n", "x|y|/1|2|cat/3|4|dog"),
        ("Report,2024,\nx,label,note\n1,a,\n2,b,\n", "x|label|note/1|a|/2|b|"),
        ("Report\nx,label,note\n1,a\n2,b,hi\n3,a\n", "x|label|note/1|a|/2|b|hi/3|a|"),
        ("x;label;note\n1,5;a\n2,5;b;hi\n3,5;a\n", "x|label|note/1,5|a|/2,5|b|hi/3,5|a|"),
        ("Source,me\nRows,2\nx,y,z\n1,2,3\n4,5,6\n", "x|y|z/1|2|3/4|5|6"),
        ("Reviews,\n,\ntext,label\ngood,pos\nbad,neg\n", "text|label/good|pos/bad|neg"),
        (",text\n0,good\n1,bad\n", "|text/0|good/1|bad"),
        ("land,2023,2024\nFR,1.5,2\n", "land|2023|2024/FR|1.5|2"),
        ("0,1,y\n4,5,1\n", "0|1|y/4|5|1"),
        ("x,y\n1,y\n2,n\n", "x|y/1|y/2|n"),
        ("x\n1\n\"\"\n3\n\"\"\n\n", "x/1//3/"),
        ("x\n1\n\n3\n", "x/1//3"),
        ("x\r\r\n1\r\r\n3\r\r\n", "x/1/3"),
        ("text\none\ntwo;three\nfour\n", "text/one/two;three/four"),
        ("x\ttext\n1\ta 5\" screen\n2\t\"Fine\" he said\n", "x|text/1|a 5\" screen/2|\"Fine\" he said"),
        ("x, text, y\n1, \"a, \"\"b\"\"\" , p\n2,\"two\nlines\",q\n", "x|text|y/1|a, \"b\"|p/2|two\nlines|q"),
    ] {
        assert_eq!(shown(Csv::new(), text), expected);
    }
}

#[test]
fn an_ambiguous_file_is_refused_with_its_line_until_an_option_decides() {
    let open = "x\ttext\ty\n1\t\"Great\tpos\n2\tdull\tneg\n3\ta 5\" screen\tneg\n";
    let paired = "x,text\n1,\"Great\n2,dull\n3,a 5\"\n";
    let csv = Csv::new();
    for (text, parts, options, expected) in [
        (open, ["line 2", "quotes(false)"], csv.quotes(false), "x|text|y/1|\"Great|pos/2|dull|neg/3|a 5\" screen|neg"),
        ("x,note\n1,ok\n2,\"so\n3,ok\n", ["line 3", "quote"], csv.quotes(false), "x|note/1|ok/2|\"so/3|ok"),
        (paired, ["line 2", "quotes"], csv.quotes(false), "x|text/1|\"Great/2|dull/3|a 5\""),
        (paired, ["line 2", "quotes"], csv.quotes(true), "x|text/1|Great\n2,dull\n3,a 5"),
        ("x,y,z\n\"a,b\",1\n", ["line 2", "quotes"], csv.quotes(false), "x|y|z/\"a|b\"|1"),
        ("5.1,3.5,a\n4.9,3.0,b\n", ["line 1", "without_header"], csv.without_header(), "1|2|3/5.1|3.5|a/4.9|3.0|b"),
        ("NA,a\n4.9,b\n", ["line 1", "without_header"], csv.without_header(), "1|2/NA|a/4.9|b"),
        ("a,c,\nb,d,3\n", ["line 1", "without_header"], csv.without_header(), "1|2|3/a|c|/b|d|3"),
        ("good,p\nfine,p\n", ["line 1", "`p`"], csv.without_header(), "1|2/good|p/fine|p"),
        ("1/2/24,a\n1/3/24,b\n", ["line 1", "`1/2/24`"], csv.without_header(), "1|2/1/2/24|a/1/3/24|b"),
        ("Al,1950,1951\nBo,1940,2001\n", ["line 1", "`1950`"], csv.header_line(1), "Al|1950|1951/Bo|1940|2001"),
        ("x,y,\na,b,cat\nc,d,dog\n", ["line 1 or line 2", "header_line"], csv.header_line(1), "x|y|/a|b|cat/c|d|dog"),
        ("k,x\na,1\nb,2\nTotal,3\n", ["line 4", "last_line"], csv.last_line(3), "k|x/a|1/b|2"),
        ("x,y,z\n1,2,3\nSource: me\n", ["line 3", "last_line"], csv.last_line(2), "x|y|z/1|2|3"),
    ] {
        assert_fails(read(csv, text), &parts);
        assert_eq!(shown(options, text), expected);
    }
    assert_fails(read(csv, "\"x\"\t\"y\"\n\"1\"\t1\t\"a\"\n\"2\"\t2\t\"b\"\n"), &["line 2", "row names"]);
    assert_fails(read(csv, "x\ty\nann\t1\ta\nbo\t2\tb\n"), &["line 2", "row names"]);
    assert_fails(read(csv, "x,text,y,\n1,one, two,a,\n"), &["line 2", "4 cells"]);
    assert_fails(read(csv, "x\n1\n\"\"\n3\n").unwrap().numbers(["x"]), &["line 3", "missing"]);
    assert_fails(read(csv.without_header(), "1,a\n2,so, so\n"), &["line 2", "3 cells"]);
    assert_fails(read(csv, "a,".repeat(100_001)), &["line 1", "100000 columns"]);
}

#[test]
fn a_column_that_is_not_asked_for_does_not_decide_the_decimal_mark() {
    for text in ["a\ttags\n1.234\t3,4\n2.500\t5,6\n", "a,tags\n\"1,234\",\"3,4\"\n", "a;version\n1.234;2.1\n"] {
        assert_fails(read(Csv::new(), text).unwrap().numbers(["a"]), &["line 2", "1234", "1.234", "`decimal`"]);
    }
    assert_eq!(read(Csv::new(), "a,tags\n1.234,\"3,4\"\n").unwrap().numbers(["a"]).unwrap().to_vec::<f32>(), [1.234]);
    assert_fails(numbers(Csv::new(), "a,b\n1.234,\"3,4\"\n"), &["line 2", "1.234 or 1234"]);
}

#[test]
fn a_column_that_f32_cannot_hold_is_refused_until_f64_is_kept() {
    let table = |[a, b]: [f64; 2]| read(Csv::new(), format!("x\n{a:?}\nNA\n{b:?}\n")).unwrap().fill_missing(0.0);
    for pair @ [a, b] in [[1700000001.0, 1700000031.0], [-1e39, -1e39], [1e-50, 2e-50], [48.8566101, 48.8566109]] {
        assert_fails(table(pair).numbers(["x"]), &["line 2", "`x`", "keep_f64"]);
        let kept = table(pair).keep_f64().numbers(["x"]).unwrap();
        assert_eq!((kept.dtype(), kept.to_vec::<f64>()), (DType::F64, vec![a, 0.0, b]));
    }
    for pair @ [a, b] in [[1700000001.0, 1730000001.0], [1700000001.0; 2], [0.3, 0.1 + 0.2], [1e-50, 1.0]] {
        let rounded = table(pair).numbers(["x"]).unwrap();
        assert_eq!((rounded.dtype(), rounded.to_vec::<f32>()), (DType::F32, vec![a as f32, 0.0, b as f32]));
    }
}
