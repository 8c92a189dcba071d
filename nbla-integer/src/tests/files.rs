//! Files that were written by hand from the format's description, whole and damaged.

use std::fs;

use nbla_core::{Array, Variable};

use crate::{Files, IntegerModel};

/// `y = round((x · [1, -2] + 100) / 2)`, as CVM's compiler would write it.
const SYMBOL: &str = r#"{
  "nodes": [
    {"op": "null", "name": "data", "inputs": []},
    {"op": "null", "name": "w", "inputs": []},
    {"op": "null", "name": "b", "inputs": []},
    {"op": "cvm_op", "name": "sum", "attrs": {"func_name": "dense_1"}, "inputs": [[0, 0, 0], [1, 0, 0], [2, 0]]},
    {"op": "cvm_op", "name": "y", "attrs": {"func_name": "cvm_right_shift"}, "inputs": [[3, 0, 0]]}
  ],
  "heads": [[4, 0, 0]],
  "attrs": {
    "shape": ["list_shape", [[1, 2], [1, 2], [1], [1, 1], [1, 1]]],
    "precision": ["list_int", [8, 3, 31, -1, -1]],
    "op_attrs": ["list_str", ["", "", "", "{\"units\": \"1\"}", "{\"shift_bit\": \"1\", \"precision\": \"16\"}"]]
  }
}"#;

fn params() -> Vec<u8> {
    let words = |words: &[u64]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let tensor = |bits: u64, shape: &[u64], data: &[u8]| {
        let header = [0xDD5E40F096B4A13F, 0, 1, shape.len() as u64 | bits << 40 | 1 << 48];
        [words(&header), words(shape), words(&[data.len() as u64]), data.to_vec()].concat()
    };
    let names = [words(&[0xF7E58D4F05049CB7, 0, 2, 1]), b"w".into(), words(&[1]), b"b".into(), words(&[2])];
    [names.concat(), tensor(8, &[1, 2], &[1, 254]), tensor(32, &[1], &[100, 0, 0, 0])].concat()
}

fn model() -> IntegerModel {
    IntegerModel::from_bytes(&Files { symbol: SYMBOL.into(), params: params(), scales: None }).unwrap()
}

fn refusal(symbol: &str, params: &[u8]) -> String {
    IntegerModel::from_bytes(&Files { symbol: symbol.as_bytes(), params, scales: None }).unwrap_err().to_string()
}

#[test]
fn a_model_runs_any_batch_of_whole_numbers_and_clamps_them() {
    let (model, x) = (model(), Array::from([[1, 0], [0, 100], [500, -500]]));
    let inputs = [x.clone(), x.cast(nbla_core::DType::F64), Array::from([[1i64, 0], [0, 100], [1 << 40, -1 << 40]])];
    for x in inputs {
        assert_eq!(model.call(&x)[0].to_vec::<i32>(), [51, -50, 241]);
        assert_eq!(model.call_plain(&x).unwrap()[0].to_vec::<i32>(), [51, -50, 241]);
    }
    assert_eq!(model.call(Variable::zeros([0, 2]))[0].shape(), [0, 1]);
    for (x, cause) in [(Array::from([[0.5, 0.0]]), "whole numbers"), (Array::zeros([2]), "shape [1, 2]")] {
        assert!(model.try_call(x).unwrap_err().message().contains(cause));
    }
}

#[test]
fn parameters_are_written_as_they_were_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scales.json"), "those of an earlier model").unwrap();
    model().save(&folder).unwrap();
    assert_eq!(fs::read(folder.path().join("params")).unwrap(), params());
    assert_eq!(IntegerModel::load(&folder).unwrap().outputs()[0].to_string(), "int16[1, 1]");
}

#[test]
fn a_faulty_symbol_is_refused_with_its_cause() {
    for (old, new, cause) in [
        ("\"heads\"", "\"tails\"", "missing field `heads`"),
        ("[[4, 0, 0]]", "[[4, 1, 0]]", "`heads`: [4, 1, 0] is no output"),
        ("[[4, 0, 0]]", "[]", "no outputs"),
        ("[[3, 0, 0]]", "[[4, 0, 0]]", "node `y`: [4, 0, 0] is no output of an earlier node"),
        ("\"data\"", "\"x\"", "one input called `data`"),
        ("\"name\": \"b\"", "\"name\": \"\\u001b\"", "node `\\u{1b}`: `params` has no tensor"),
        ("dense_1", "denser", "node `sum`: denser: CVM has no such operator"),
        ("[8, 3, 31", "[8, 2, 31", "node `w`: it has a value of magnitude 2, outside its precision of 2"),
        ("[8, 3, 31", "[8, 3, 32", "node `sum`: it could overflow"),
        ("[8, 3, 31", "[-1, 3, 31", "needs a precision"),
        ("[8, 3, 31", "[33, 3, 31", "must be 1 to 32"),
        ("[[1, 2], [1, 2]", "[[1, 2], [2, 1]", "node `w`: its shape is [1, 2], but is listed as [2, 1]"),
        ("[[1, 2], [1, 2]", "[[4294967296, 4294967296], [1, 2]", "elements"),
        (", [1, 1]]]", "]]", "node `y`: it has no item"),
        ("[\"\", \"\", ", "[", "3 items for 5 nodes"),
        ("\\\"1\\\"}", "1}", "node `sum`: its attributes"),
    ] {
        assert!(SYMBOL.contains(old), "{old}");
        let message = refusal(&SYMBOL.replacen(old, new, 1), &params());
        assert!(message.starts_with("symbol: ") && message.contains(cause), "{new}: {message}");
    }
}

/// The model with `scales.json`, in which `old` has become `new`.
fn scaled(old: &str, new: &str) -> nbla_core::Result<IntegerModel> {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&[SYMBOL.as_bytes(), &params()].concat());
    let text = format!(
        r#"{{"format_version": 2, "checksum": {checksum},
        "input": {{"name": "x", "shape": [1, 2], "steps": [1000, 0.25], "offsets": [0, 2000]}},
        "outputs": [{{"name": "y", "shape": [], "steps": [0.5], "offsets": [-3]}}]}}"#
    );
    assert!(text.contains(old), "{old}");
    IntegerModel::from_bytes(&Files {
        symbol: SYMBOL.into(),
        params: params(),
        scales: Some(text.replace(old, new).into()),
    })
}

#[test]
fn each_column_is_rounded_by_its_own_step_and_offset() {
    let model = IntegerModel::from_bytes(&scaled("", "").unwrap().to_bytes()).unwrap();
    // These are the integers [1, 0], [0, 100] and [127, -127].
    let x = Array::from([[1200.0, 2000.1], [-400.0, 2025.0], [1e9, 0.0]]);
    assert_eq!(model.call(x)[0].to_vec::<f32>(), [22.5, -28.0, 117.5]);
    let input = model.input();
    assert_eq!(input.to_string(), "int8[1, 2] with steps and offsets of shape [1, 2]");
    assert_eq!((input.step, input.offsets.unwrap().to_vec::<f32>()), (None, vec![0.0, 2000.0]));
}

#[test]
fn faulty_scales_are_refused_with_their_cause() {
    for (old, new, cause) in [
        ("version\": 2", "version\": 3", "is 3, but this nbla reads 1 to 2"),
        ("\"checksum\": ", "\"checksum\": 1", "not saved with this"),
        ("[0.5]", "[-0.5]", "must be positive"),
        ("[-3]", "[1e39]", "does not fit `f32`"),
        ("[1, 2]", "[2, 1]", "does not broadcast to [1, 2]"),
        ("[0, 2000]", "[0]", "must have 2 steps, and as many offsets"),
        ("\"y\"", "\"x\"", "used twice"),
    ] {
        let message = scaled(old, new).unwrap_err().to_string();
        assert!(message.starts_with("scales.json: ") && message.contains(cause), "{new}: {message}");
    }
}

#[test]
fn a_model_that_could_not_be_loaded_again_is_not_saved() {
    let (folder, mut files) = (tempfile::tempdir().unwrap(), model().to_bytes());
    files.scales = Some(vec![b' '; 17 << 20]);
    assert!(crate::files::save(folder.path(), &files).unwrap_err().message().contains("may have 16 MiB"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn faulty_parameters_are_refused_with_their_cause() {
    let whole = params();
    for length in 0..whole.len() {
        assert!(refusal(SYMBOL, &whole[..length]).contains("cut short"), "{length}");
    }
    for (at, byte, cause) in [
        (0, 0, "not a file of CVM's parameters"),
        (23, 1, "may have 100000"),
        (31, 1, "cut short"),
        (32, 255, "not UTF-8"),
        (41, b'w', "two tensors are called `w`"),
        (42, 3, "2 names for 3 tensors"),
        (50, 0, "mark of a tensor"),
        (74, 7, "7 axes"),
        (78, 2, "must be int8 or int32"),
        (89, 1, "elements"),
        (98, 3, "3 bytes, but its shape [1, 2] needs 2"),
    ] {
        let mut damaged = whole.clone();
        damaged[at] = byte;
        let message = refusal(SYMBOL, &damaged);
        assert!(message.starts_with("params: ") && message.contains(cause), "byte {at}: {message}");
    }
    assert!(refusal(SYMBOL, &[&whole[..], &[0]].concat()).contains("1 bytes follow"));
}

#[test]
fn a_file_that_is_too_long_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    model().save(&folder).unwrap();
    fs::File::create(folder.path().join("params")).unwrap().set_len(1 << 36).unwrap();
    assert!(IntegerModel::load(&folder).unwrap_err().message().contains("may have 1024 MiB"));
}

#[test]
fn a_save_that_fails_at_its_last_file_replaces_none() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("params"), "old").unwrap();
    fs::create_dir(folder.path().join("symbol")).unwrap();
    assert!(model().save(&folder).unwrap_err().message().contains("symbol: cannot write"));
    assert_eq!(fs::read(folder.path().join("params")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_clone_runs_alone_and_shows_no_weights() {
    let (original, x) = (model(), Array::from([[1, 0]]));
    original.call(&x);
    let clone = original.clone();
    drop(original);
    assert_eq!(clone.call(&x)[0].to_vec::<i32>(), [51]);
    let text = format!("{clone:?}");
    assert!(text.starts_with("IntegerModel { input: Value { name: \"data\"") && text.ends_with("], .. }"), "{text}");
}
