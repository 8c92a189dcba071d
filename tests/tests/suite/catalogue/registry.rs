//! Calls by name.

use nbla::prelude::*;
use nbla::{assert_close, registry};
use serde_json::{Value, json};

fn call(name: &str, count: usize, arguments: Value) -> nbla::Result<Vec<Variable>> {
    registry::call(name, &vec![Some(Variable::new([[-1.0, 2.0]])); count], arguments.as_object().unwrap(), None)
}

#[test]
fn names_from_files_defaults_and_ignored_arguments_are_accepted() {
    assert_close(&call("LeakyReLU", 1, json!({ "inplace": true })).unwrap()[0], [[-0.1, 2.0]]);
    assert_close(&call("clamp", 1, json!({ "min": "-inf", "max": 1 })).unwrap()[0], [[-1, 1]]);
    assert_close(&call("sum", 1, json!({ "axes": null })).unwrap()[0], 1);
}

#[test]
fn each_mistake_is_an_error_that_names_it() {
    let rows = [
        ("rellu", 1, json!({}), "the nearest is `relu`"),
        ("add2", 1, json!({}), "`x1` is missing"),
        ("relu", 2, json!({}), "at most 1 inputs"),
        ("sum", 1, json!({ "axis": 0 }), "`axis` is not one of"),
        ("transpose", 1, json!({}), "`axes` is required"),
        ("softmax", 1, json!({ "axis": 0.5 }), "`axis` must be a whole number"),
        ("pad", 1, json!({ "pad_width": [1, 1], "mode": "wrap" }), "\"reflect\""),
    ];
    for (name, count, arguments, expected) in rows {
        let message = call(name, count, arguments).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
