//! Quantised models stay close to the float models that they were made from.

use nbla_core::{Array, Variable, random};
use nbla_formats::{Model, Port};
use nbla_functions::{Methods, f};
use nbla_parametric::{Parameters, pf};

use crate::{IntegerModel, Quantizer, quantize};

pub type Network = fn(&Variable, &Parameters) -> Variable;

const SAMPLE: [usize; 3] = [3, 8, 8];

fn batch(size: usize) -> Variable {
    Variable::rand([size, 3, 8, 8]) * 2.0 - 0.5
}

pub fn convolution(x: impl Into<Variable>, p: Parameters) -> Variable {
    pf::Convolution::new(6, [3, 3]).pad([1, 1]).call(x.into(), p)
}

fn channels() -> Variable {
    Variable::new([0.5, -2.0, 1.0]).reshape([1, 3, 1, 1])
}

/// It is always zero.
fn dead(x: &Variable, p: &Parameters) -> Variable {
    (convolution(x, p.scope("dead")) - 100.0).relu()
}

fn faint(x: &Variable, p: &Parameters) -> Variable {
    convolution(x, p.scope("faint")) * 1e-7
}

fn residual(x: &Variable, p: &Parameters) -> Variable {
    let h = pf::batch_normalization(convolution(x, p.scope("1")), p.scope("1")).elu();
    let h = (pf::batch_normalization(convolution(&h, p.scope("2")), p.scope("2")) + h).relu();
    pf::affine(pf::dropout(h.max_pooling([2, 2]), 0.5, p), 5, p.scope("3"))
}

/// A model whose running statistics have moved away from where they start.
fn model(network: Network) -> Model {
    let p = Parameters::with_seed(1);
    (0..20).for_each(|_| _ = network(&batch(8), &p));
    Model::of(SAMPLE, &p, network).unwrap()
}

fn relative_error(y: &Variable, exact: &Variable) -> f64 {
    assert_eq!(y.shape(), exact.shape());
    ((y - exact).square().sum() / exact.square().sum()).item().sqrt()
}

#[test]
fn each_kind_of_network_stays_within_a_few_steps_of_its_float_form() {
    let networks: &[(&str, Network)] = &[
        ("residual", residual),
        ("nothing", |x, _| x.clone()),
        ("normalised input", |x, p| convolution((x - channels()) / channels(), p.clone())),
        ("normalisation alone", |x, p| pf::batch_normalization(x.relu(), p)),
        ("scalars", |x, p| 1.0 - convolution(x * 3.0 + 0.25, p.clone()) * 0.1),
        ("constant first", |x, _| channels() - x),
        ("tables", |x, p| convolution(x.tanh(), p.clone()).leaky_relu(0.2).sigmoid()),
        ("a composed table", |x, _| x * x.sigmoid() + x.gelu_exact() + x.square()),
        ("two readers", |x, p| {
            let h = convolution(x, p.clone());
            &h * 2.0 - h.relu().max_pooling([8, 8])
        }),
        ("gate", |x, p| x * pf::convolution(x.global_average_pooling(), 3, [1, 1], p).sigmoid()),
        ("groups", |x, p| pf::Convolution::new(6, [3, 2]).group(3).stride([2, 1]).dilation([1, 2]).call(x, p)),
        ("depthwise", |x, p| pf::depthwise_convolution(x, [3, 3], p).relu6()),
        ("pooling", |x, _| x.apply(f::AveragePooling::new([3, 3]).stride([1, 1]).pad([1, 1])).sum_pooling([2, 2])),
        ("means", |x, _| x.average_pooling([8, 8]).mean_axes([1])),
        ("joined", |x, p| f::concatenate([x.relu(), convolution(x, p.clone()) * 2.0], 1).unpooling([2, 1])),
        ("maximum", |x, _| f::maximum2(x, x.permute([0, 1, 3, 2]) * 0.5)),
        ("slice", |x, _| x.slice((.., 1.., ..-2, -3..)).reshape([x.shape()[0], 36])),
        ("last axis", |x, p| pf::linear(x, 4, p) * 2.0),
        ("softmax", |x, p| pf::affine(x, 10, p).softmax(1)),
        ("dead part", |x, p| f::concatenate([dead(x, p), faint(x, p)], 1)),
        ("dead maximum", |x, p| f::maximum2(dead(x, p), faint(x, p))),
        ("dead addend", |x, p| dead(x, p) + faint(x, p)),
        ("dead operand", |x, p| convolution(dead(x, p), p.scope("last")) + faint(x, p)),
        ("wide part", |x, p| {
            let h = x * 100.0 - 200.0;
            f::maximum2(h.relu() + &h, pf::convolution(x, 3, [1, 1], p) * 0.01)
        }),
        ("divisor", |x, _| Variable::new([2.0]) / (x + 1.5)),
        ("dead channel", |x, p| {
            convolution(x, p.clone()) * Variable::new([0.0, 1e-9, 1.0, 1.0, 1.0, 1.0]).reshape([1, 6, 1, 1]) + 1.0
        }),
    ];
    for (name, network) in networks {
        random::with_seed(0, || {
            let (model, x) = (model(*network), batch(16));
            let (integer, accuracy) =
                quantize(&model, [batch(100), batch(28)]).unwrap_or_else(|error| panic!("{name}: {error}"));
            let error = relative_error(&integer.call(&x)[0], &model.call([&x])[0]);
            let reported = accuracy.layers.last().unwrap().error;
            assert!(error < 0.03 && (0.5..2.0).contains(&(reported / error)), "{name}: {error}\n{accuracy}");
        });
    }
}

#[test]
fn a_table_reaches_past_a_jump() {
    let x = Variable::new([[0.0, 0.3, 0.7, 1.0]]);
    for threshold in [0.31, 0.4, 0.5, 0.625, 0.69] {
        let model = Model::of([4], &Parameters::new(), |x, _| x.greater_equal_scalar(threshold)).unwrap();
        let (integer, _) = quantize(&model, [&x]).unwrap();
        assert!(relative_error(&integer.call(&x)[0], &Variable::new([[0.0, 0.0, 1.0, 1.0]])) < 1e-6, "{threshold}");
    }
}

#[test]
fn a_table_has_no_entry_from_nan() {
    let quantized = |network: Network, x: &Variable| quantize(&Model::of([2], &Parameters::new(), network)?, [x]);
    let (sinc, arch): (Network, Network) = (|x, _| x.sin() / x, |x, _| (x.square() - 1.0).pow_scalar(0.5) + 1.0);
    for (network, calibration, x, expected) in [
        (sinc, [[-3.0, 3.0], [0.01, 1.5]], [0.001, -0.001], [1.0, 1.0]),
        // The function is not defined below 1, where the data never was.
        (arch, [[1.25, 2.6], [2.0, 1.5]], [2.6, 1.25], [3.4, 1.75]),
    ] {
        let y = &quantized(network, &Variable::new(calibration)).unwrap().0.call(Variable::new([x]))[0];
        assert!(relative_error(y, &Variable::new([expected])) < 0.02, "{y}");
    }
    let message = quantized(arch, &Variable::new([[-2.0, 2.0]])).unwrap_err().to_string();
    assert!(message.contains("(add_scalar): it gives NaN at -0.9"), "{message}");
}

#[test]
fn arithmetic_with_a_number_is_a_table_only_where_it_cannot_be_folded() {
    let cases: [(Network, usize); 3] = [
        (|x, p| convolution(x, p.clone()) / Variable::new([3.0]), 0),
        (|x, p| convolution(x, p.clone()) * Variable::new([3.0]), 0),
        (|x, _| f::concatenate([x / Variable::new([3.0]), x.clone()], 1), 1),
    ];
    for (network, tables) in cases {
        let (model, x) = (model(network), random::with_seed(0, || batch(8)));
        let (integer, _) = quantize(&model, [&x]).unwrap();
        assert_eq!(integer.layers().iter().filter(|layer| layer.operator == "cvm_lut").count(), tables);
        assert!(relative_error(&integer.call(&x)[0], &model.call([&x])[0]) < 0.03);
    }
}

#[test]
fn batch_normalisation_is_folded_into_the_weights() {
    let (integer, _) = quantize(&model(residual), [batch(8)]).unwrap();
    let count = |name| integer.layers().iter().filter(|layer| layer.operator == name).count();
    // Three products and one sum are rescaled.
    assert_eq!(["conv2d", "dense", "cvm_right_shift", "cvm_lut", "relu"].map(count), [2, 1, 4, 1, 1]);
}

#[test]
fn a_saved_model_keeps_its_names_scales_and_bits() {
    let (folder, p) = (tempfile::tempdir().unwrap(), Parameters::with_seed(0));
    let input = [Port::batched("image", SAMPLE).white(1.0)];
    let model = Model::trace(input, ["scores", "maps"], &p, |[x], p| [residual(&x, p), x.relu()]).unwrap();
    let ((integer, _), x) = (quantize(&model, [batch(32)]).unwrap(), batch(5));
    integer.save(&folder).unwrap();
    let loaded = IntegerModel::load(&folder).unwrap();
    assert_eq!((loaded.input(), loaded.outputs(), loaded.white()), (integer.input(), integer.outputs(), Some(1.0)));
    assert_eq!([&loaded.input().name, &loaded.outputs()[1].name], ["image", "maps"]);
    for (all, last) in integer.call(&x).iter().zip(loaded.call(x.slice(4..))) {
        assert_eq!(all.slice(4..).value(), last.value());
    }
    let again = IntegerModel::from_bytes(&integer.clone().with_white(0.1).unwrap().to_bytes()).unwrap();
    assert_eq!((again.input(), again.outputs(), again.white()), (integer.input(), integer.outputs(), Some(0.1)));
    assert_eq!(again.call(&x)[0].value(), integer.call(&x)[0].value());
    assert!(again.with_white(f64::NAN).is_err());
    assert!(loaded.try_call(x * f64::NAN).unwrap_err().message().contains("NaN"));
}

#[test]
fn a_model_that_is_far_off_is_refused_unless_the_caller_asks() {
    let networks: [(Network, &str); 4] = [
        (|x, _| (x * 1000.0).sin(), "(sin)"),
        // The error is small beside the offset, but it is all of the spread.
        (|x, _| (x * 1000.0).sin().max_pooling([1, 1]) + 2000.0, "(sin)"),
        (|x, _| (x * 1000.0).sin() + channels() * 10.0, "(sin)"),
        (|x, p| pf::affine(x.tanh().max_pooling([1, 1]) - (x * 1.001).max_pooling([1, 1]).tanh(), 2, p), "(sub2)"),
    ];
    for (network, cause) in networks {
        let (model, x) = (model(network), random::with_seed(0, || batch(64)));
        let message = quantize(&model, [&x]).unwrap_err().to_string();
        assert!(["\"y\" is off by", cause, "tolerance"].iter().all(|part| message.contains(part)), "{message}");
        let (_, accuracy) = Quantizer::new().tolerance(f64::INFINITY).quantize(&model, [&x]).unwrap();
        assert!(accuracy.outputs[0].spread_error > 0.5, "{accuracy}");
    }
    for (tolerance, cause) in [(1e-6, "is off by"), (f64::NAN, "must be 0 or more")] {
        let result = Quantizer::new().tolerance(tolerance).quantize(&model(residual), [batch(8)]);
        assert!(result.unwrap_err().message().contains(cause));
    }
}

#[test]
fn outliers_do_not_hide_that_the_other_samples_are_far_off() {
    let x = Array::from_fn([100, 1], |at| if at == 0 { 1e8 } else { at as f32 });
    let model = Model::of([1], &Parameters::with_seed(0), |x, p| pf::affine(x, 2, p)).unwrap();
    assert!(quantize(&model, [x]).unwrap_err().message().contains("is off by"));
}

#[test]
fn a_model_that_is_close_is_accepted_however_little_its_output_varies() {
    let networks: [Network; 3] = [
        |x, p| (pf::affine(x, 1, p) * 8.0 - 22.0).sigmoid().reshape([x.shape()[0]]),
        |x, p| (pf::affine(x, 2, p) * 4.0 + Variable::new([[0.0, 15.0]])).softmax(1),
        |x, p| pf::affine(residual(x, p) * 1e-4 + 1.0, 5, p),
    ];
    for (network, samples) in networks.into_iter().flat_map(|network| [(network, 1), (network, 2), (network, 200)]) {
        let (model, x) = random::with_seed(0, || (model(network), batch(samples)));
        let (integer, _) = quantize(&model, [&x]).unwrap();
        assert!(relative_error(&integer.call(&x)[0], &model.call([&x])[0]) < 0.15);
    }
}

#[test]
fn what_cannot_be_quantised_is_named() {
    let (usual, nan) = (vec![batch(4).value()], vec![Array::full([1, 3, 8, 8], f64::NAN)]);
    let cases: [(Network, &[Array], &str); 9] = [
        (|x, p| pf::deconvolution(x, 2, [3, 3], p), &usual, "`Deconvolution_1` (deconvolution): this function has no"),
        (|x, _| x.slice((.., ..0)), &usual, "its result is empty"),
        (|x, _| x.softmax(0), &usual, "mixes the samples"),
        (|x, _| x.mean_axes([0]), &usual, "batch as its first axis"),
        (|x, _| x + Variable::randn([1, 3, 8, 8]), &usual, "random values"),
        (|x, _| (x - 5.0).log(), &usual, "(log): it gives NaN"),
        (residual, &nan, "calibration data has NaN"),
        (residual, &[], "no calibration data"),
        (residual, &[Array::zeros(SAMPLE)], "f32[3, 8, 8], not f32[N, 3, 8, 8]"),
    ];
    for (network, batches, cause) in cases {
        let message = quantize(&model(network), batches).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
