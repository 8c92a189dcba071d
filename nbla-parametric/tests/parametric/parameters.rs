use nbla_core::{Array, DType, Variable, no_grad};
use nbla_parametric::{Initializer, Parameters};

fn weight(parameters: &Parameters, name: &str) -> Variable {
    parameters.get_or_create(name, &[2], &Initializer::normal(1.0), true).unwrap()
}

fn values(parameters: &Parameters) -> Vec<(String, Vec<f32>)> {
    parameters.iter().map(|(name, variable)| (name, variable.to_vec())).collect()
}

fn pair(a: f32, b: f32) -> Array {
    Array::from([a, b])
}

#[test]
fn initial_values_depend_on_the_seed_and_the_name_but_not_the_order() {
    let [first, second, other] = [1, 1, 2].map(Parameters::with_seed);
    let [a, b] = ["a", "x/b"].map(|name| weight(&first, name).to_vec::<f32>());
    assert_eq!(weight(&second.scope("x"), "b").to_vec::<f32>(), b);
    assert_eq!(weight(&second, "a").to_vec::<f32>(), a);
    assert_ne!(a, b);
    assert_ne!(weight(&other, "a").to_vec::<f32>(), a);
}

#[test]
fn one_name_is_one_variable_with_one_shape() {
    let parameters = Parameters::new();
    weight(&parameters, "w").set(pair(1.0, 2.0));
    assert_eq!(weight(&parameters, "w").to_vec::<f32>(), [1.0, 2.0]);
    let error = parameters.get_or_create("w", &[3], &Initializer::ZERO, true).unwrap_err().to_string();
    assert!(error.contains("`w` has shape [2]") && error.contains("[3]"), "{error}");
}

#[test]
fn scopes_match_whole_names_and_filters_are_live() {
    let parameters = Parameters::new();
    let biases = parameters.filter(|name| name.ends_with("/b"));
    for name in ["conv1/W", "conv1/b", "conv10/b"] {
        _ = weight(&parameters, name);
    }
    assert_eq!(parameters.scope("conv1").names(), ["W", "b"]);
    assert_eq!(biases.names(), ["conv1/b", "conv10/b"]);
    assert_eq!(biases.scope("conv1").names(), ["b"]);
    assert_eq!(parameters.scope("conv1").filter(|name| name == "W").names(), ["W"]);
}

#[test]
fn views_carry_the_mode_into_their_scopes() {
    let parameters = Parameters::new();
    let rows = [
        (parameters.clone(), true, true, true),
        (parameters.eval(), false, false, true),
        (parameters.fixed_statistics(), true, false, true),
        (parameters.frozen(), true, false, false),
        (parameters.frozen().eval(), false, false, false),
        (parameters.filter(|name| name.starts_with("layer")).frozen(), true, false, false),
        (parameters.filter(|name| name.starts_with("other")).frozen(), true, true, true),
    ];
    for (view, training, statistics, gradient) in rows {
        let view = view.scope("layer");
        let moves = view.get_or_create("mean", &[], &Initializer::ZERO, false).unwrap().is_leaf();
        let mode = (view.is_training(), view.updates_statistics() && moves, weight(&view, "w").need_grad());
        assert_eq!(mode, (training, statistics, gradient));
    }
    assert!(!no_grad(|| parameters.updates_statistics()));
}

#[test]
fn replaced_names_pass_gradients_to_their_source_and_leave_the_tree_alone() {
    let parameters = Parameters::new();
    let source = weight(&parameters, "a");
    let tied = parameters.scope("x").with([("b", &source * 3.0)]);
    weight(&tied, "b").backward_with(pair(1.0, 1.0));
    assert_eq!(source.grad().unwrap().to_vec::<f32>(), [3.0, 3.0]);
    assert_eq!(parameters.names(), ["a"]);
    assert!(!weight(&tied.frozen(), "b").need_grad());
}

#[test]
fn a_snapshot_is_independent_until_it_is_blended_or_assigned() {
    let parameters = Parameters::new();
    weight(&parameters, "w").set(pair(0.0, 8.0));
    let (target, empty) = (parameters.snapshot(), Parameters::new());
    weight(&parameters, "w").set(pair(4.0, 0.0));
    assert_eq!(values(&target)[0].1, [0.0, 8.0]);
    target.blend(&parameters, 0.25).unwrap();
    assert_eq!(values(&target)[0].1, [1.0, 6.0]);
    empty.assign(&target).unwrap();
    assert_eq!(weight(&empty, "w").to_vec::<f32>(), [1.0, 6.0]);

    _ = weight(&target, "extra");
    assert!(target.assign(&parameters).unwrap_err().to_string().contains("`extra`"));
    assert_eq!(values(&target)[0].1, [1.0, 6.0]);
}

#[test]
fn a_file_loads_before_or_after_the_model_is_built_and_the_layer_decides_what_trains() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.safetensors");
    let build = |parameters: &Parameters| {
        _ = parameters.get_or_create("mean", &[2], &Initializer::normal(1.0), false).unwrap();
        _ = weight(parameters, "w");
    };
    let [saved, before, after] = [1, 2, 3].map(Parameters::with_seed);
    build(&saved.scope("old"));
    saved.scope("old").save(&path).unwrap();
    before.load(&path).unwrap();
    assert_eq!(before.unused(), ["mean", "w"]);
    build(&before);
    build(&after);
    after.load(&path).unwrap();
    for loaded in [before, after] {
        assert_eq!(values(&loaded), values(&saved.scope("old")));
        assert_eq!(loaded.iter().map(|(_, variable)| variable.need_grad()).collect::<Vec<_>>(), [false, true]);
    }
}

#[test]
fn a_misspelt_name_after_a_load_is_an_error_that_names_the_nearest() {
    let parameters = Parameters::new();
    parameters.scope("net").load_arrays([("conv1/W", pair(1.0, 2.0)), ("fc/W", pair(1.0, 2.0))]).unwrap();
    let error = |name, shape| parameters.get_or_create(name, shape, &Initializer::ZERO, true).unwrap_err().to_string();
    assert!(error("net/cnov1/W", &[2]).contains("the nearest is `net/conv1/W`"));
    assert!(error("net/fc/W", &[3]).contains("was loaded with shape [2]"));
    _ = weight(&parameters, "head/W");
}

#[test]
fn a_mismatched_load_changes_nothing() {
    let parameters = Parameters::new();
    let _ = ["a", "b"].map(|name| weight(&parameters, name));
    let before = values(&parameters);
    let good = pair(1.0, 2.0);
    let rows = [
        (vec![], "no value is stored for `b`"),
        (vec![("b", Array::from([1.0]))], "`b` has shape [2]"),
        (vec![("b", good.cast(DType::F64))], "cast"),
        (vec![("b", good.clone()), ("c", good.clone())], "no parameter `c`"),
        (vec![("b", good.clone()), ("b", good.clone())], "twice"),
    ];
    for (arrays, expected) in rows {
        let error = parameters.load_arrays([("a", good.clone())].into_iter().chain(arrays)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(values(&parameters), before);
    }
}

#[test]
fn a_partial_load_reports_and_lets_layers_go_on() {
    let parameters = Parameters::new();
    let _ = ["a", "b", "c"].map(|name| weight(&parameters, name));
    let short = Array::from([1.0]);
    let report = parameters.load_arrays_partial([("a", pair(1.0, 2.0)), ("b", short.clone()), ("d", short)]).unwrap();
    assert_eq!(report.to_string(), "1 loaded; unused: d; missing: c; mismatched: b");
    assert_eq!(weight(&parameters, "a").to_vec::<f32>(), [1.0, 2.0]);
    assert_eq!(weight(&parameters, "d").shape(), [2]);
    _ = weight(&parameters, "e");
}

#[test]
fn the_table_lists_each_parameter_and_the_totals() {
    let parameters = Parameters::new();
    _ = parameters.get_or_create("fc/W", &[3, 4], &Initializer::ZERO, true).unwrap();
    _ = parameters.get_or_create("mean", &[4], &Initializer::ZERO, false).unwrap();
    let expected = "\
name  shape   dtype  elements  role
fc/W  [3, 4]  f32          12  trainable
mean  [4]     f32           4  state
16 elements, of which 12 are trainable";
    assert_eq!(parameters.to_string(), expected);
}
