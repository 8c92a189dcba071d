//! Networks from text.

use nbla_core::{Array, Step, Variable};
use nbla_formats::{Arrays, Model, Network};
use nbla_functions::{Methods, assert_close};
use nbla_parametric::Parameters;
use nbla_parametric::solver::{Sgd, Solver};

use crate::{Scratch, assert_fails};

/// `relu(x · W)`, with its functions out of order. `alpha` is absent, so it is zero.
pub const TEXT: &str = r#"
network {
  name: "net"  # A comment.
  variable { name: "x" type: "Buffer" shape { dim: -1 dim: 2 } }
  variable { name: "W" type: "Parameter" shape { dim: [2, 1] } }
  function { name: "last" type: "LeakyReLU" input: "h" output: "\303\251" leaky_relu_param { inplace: true } }
  function { name: "first" type: "Affine" input: "x" input: 'W' output: "h" affine_param { base_axis: 1 } }
}
parameter { variable_name: "W" shape { dim: 2 dim: 1 } data: 1 data: -2e0 need_grad: true }
"#;

fn load(text: &str) -> nbla_core::Result<Model> {
    Model::load(Scratch::new().file("net.nntxt", text))
}

#[test]
fn a_network_runs_in_both_modes_and_from_several_threads() {
    let model = load(TEXT).unwrap();
    assert_eq!(model.network.output_names(), ["é"]);
    let run = |eager| {
        let mut step = Step::new(|[x]| [model.call([x]).remove(0)]).auto_forward(eager);
        for batch in 1..20 {
            let [y] =
                step.run([Array::from([[5.0, 1.0], [0.0, 1.0]]).broadcast_to([batch, 2, 2]).reshape([2 * batch, 2])]);
            assert_eq!(y.to_vec::<f32>(), [3.0, 0.0].repeat(batch));
        }
    };
    std::thread::scope(|scope| [true, false, true, false].map(|eager| scope.spawn(move || run(eager))).len());
}

#[test]
fn a_loaded_network_trains() {
    let Model { network, parameters } = load(TEXT).unwrap();
    let solver = Solver::new(Sgd::new(0.1), &parameters);
    solver.minimize(network.call([Array::from([[5.0, 1.0]])], &parameters)[0].sum());
    assert_close(parameters.get("W").unwrap(), Array::from([[0.5], [-2.1]]));
}

#[test]
fn a_network_takes_parameters_that_were_loaded_apart_and_never_invents_any() {
    let network = Network::load(Scratch::new().file("net.nntxt", TEXT)).unwrap();
    let (p, x) = (Parameters::new(), Variable::ones([1, 2]));
    assert_fails(network.try_call([&x], &p), &["no value", "`W`"]);
    p.scope("inner").load_arrays([("W", Array::ones([2, 1]))]).unwrap();
    assert_eq!(network.call([&x], &p.scope("inner"))[0].item(), 2.0);
    assert_fails(network.try_call([Variable::ones([1, 3])], &p), &["`x`", "[N, 2]", "[1, 3]"]);
    assert_fails(Model::new(network, Arrays::from_iter([("W", Array::ones([1, 2]))])), &["`W`", "[1, 2]"]);
}

#[test]
fn a_faulty_network_is_refused_with_the_cause() {
    let nested = "a {".repeat(100_000);
    for (old, new, parts) in [
        (r#"input: "x" input"#, r#"input: "é" input"#, &["cycle"][..]),
        ("LeakyReLU", "Mystery", &["`last`", "`Mystery`"]),
        (r#"input: "h""#, r#"input: "g""#, &["`g`", "not declared"]),
        (r#"output: "h""#, r#"output: "é""#, &["two functions"]),
        ("data: 1 ", "", &["`W`", "1 values"]),
        ("dim: -1", "dim -1", &["line 4", "colon"]),
        ("true }\n", "true\n", &["truncated"]),
        ("# A comment.", &nested, &["line 3", "nested"]),
    ] {
        assert_fails(load(&TEXT.replace(old, new)), &[&["net.nntxt"], parts].concat());
    }
}
