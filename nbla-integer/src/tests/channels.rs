//! Columns and channels that differ hugely in scale or in offset keep their accuracy.

use nbla_core::{Array, DType, Variable, no_grad, random};
use nbla_formats::Model;
use nbla_functions::{Methods, f};
use nbla_parametric::{Parameters, Solver, pf, solver::Adam};

use super::quantizer::{Network, convolution};
use crate::kernels::Instructions;
use crate::plan::Plan;
use crate::{IntegerModel, files, quantize};

/// Those of an income, a ratio, a year and a time in seconds.
const MEANS: [f32; 4] = [6e5, 0.3, 2005.0, 1.7e9];
const DEVIATIONS: [f32; 4] = [1e5, 0.01, 8.0, 1e5];
const GAINS: [f32; 6] = [1e3, 1.0, 1e-3, 30.0, 1e-2, 1.0];

/// Constants along one axis of `x`.
fn along(x: &Variable, axis: usize, constants: &[f32]) -> Variable {
    let shape = Vec::from_iter((0..x.rank()).map(|own| if own == axis { constants.len() } else { 1 }));
    Array::from_slice(shape, constants).into()
}

fn raw(z: &Variable, axis: usize) -> Variable {
    z * along(z, axis, &DEVIATIONS) + along(z, axis, &MEANS)
}

fn standard(x: &Variable, axis: usize) -> Variable {
    (x - along(x, axis, &MEANS)) / along(x, axis, &DEVIATIONS)
}

fn uneven(h: Variable) -> Variable {
    &h * along(&h, 1, &GAINS)
}

fn even(h: Variable) -> Variable {
    &h / along(&h, 1, &GAINS)
}

/// An affine layer whose weights and bias have learnt the scales and the offsets of the columns.
fn unnormalised(x: &Variable) -> Variable {
    let weights =
        Variable::new([[1.0, -0.5], [0.7, 1.0], [-1.0, 0.4], [0.5, 0.9]]) / Variable::new(DEVIATIONS).reshape([4, 1]);
    let bias = -Variable::new([MEANS]).matmul(&weights);
    f::affine(x, weights, Some(&bias.reshape([2])))
}

fn saved(integer: &IntegerModel) -> IntegerModel {
    IntegerModel::from_bytes(&integer.to_bytes()).unwrap()
}

/// The greatest error of any channel of the output on new data, relative to that channel's standard deviation.
fn worst_error(name: &str, network: Network, data: impl Fn(usize) -> Variable) -> f64 {
    random::with_seed(0, || {
        let (calibration, x) = (data(300), data(100));
        let model = Model::of(&x.shape()[1..], &Parameters::with_seed(1), network).unwrap();
        let (integer, _) =
            no_grad(|| quantize(&model, [calibration])).unwrap_or_else(|error| panic!("{name}: {error}"));
        let [y, exact] = [saved(&integer).call(&x), model.call([&x])].map(|y| y[0].cast(DType::F64));
        let by_channel = |y: Variable| y.transpose(0, 1).reshape([exact.shape()[1], exact.size() / exact.shape()[1]]);
        let (errors, variances) =
            (by_channel(&y - &exact).square().mean_axes([1]), by_channel(exact.clone()).apply(f::Var::new().axes([1])));
        (errors / variances).to_vec::<f64>().into_iter().max_by(f64::total_cmp).unwrap().sqrt()
    })
}

#[test]
fn a_trained_classifier_keeps_its_accuracy_on_columns_of_any_scale() {
    let tails: [fn(Variable) -> Variable; 2] = [|z| z, |z| z.exp()];
    for tail in tails {
        random::with_seed(0, || {
            let z = Variable::randn([3000, 4]);
            let (x, labels) = (raw(&tail(z.clone()), 1), z.sum_axes([1]).greater_scalar(0.0).cast(DType::I32));
            let network = |x: &Variable, p: &Parameters| {
                let h = pf::affine(standard(x, 1), 32, p.scope("1")).relu();
                pf::affine(pf::affine(h, 32, p.scope("2")).relu(), 2, p.scope("3"))
            };
            let p = Parameters::with_seed(0);
            let solver = Solver::new(Adam::new(0.01), &p);
            (0..300).for_each(|_| solver.minimize(network(&x, &p).softmax_cross_entropy(&labels).mean()));
            let model = Model::of([4], &p, network).unwrap();
            let (integer, _) = quantize(&model, [x.slice(..300)]).unwrap();
            let [before, after] =
                [model.call([&x]), saved(&integer).call(&x)].map(|y| y[0].top_n_error(&labels, 1).mean().item());
            assert!(before < 0.02 && after < before + 0.005, "{before} became {after}");
        });
    }
}

#[test]
fn each_column_of_a_table_counts() {
    let networks: &[(&str, Network)] = &[
        ("nothing", |x, _| x.clone()),
        ("normalised", |x, p| pf::affine(standard(x, 1), 3, p)),
        ("not normalised", |x, _| unnormalised(x)),
        ("softmax", |x, _| (unnormalised(x) + 1000.0).softmax(1)),
        ("outputs as the inputs", |x, p| raw(&pf::affine(standard(x, 1), 4, p), 1)),
        ("logarithm", |x, _| x.slice((.., ..3)).log()),
        ("tables", |x, p| pf::affine(pf::affine(standard(x, 1), 16, p.scope("1")).elu(), 2, p.scope("2")).tanh()),
        ("hidden", |x, p| {
            pf::affine(even(uneven(pf::affine(standard(x, 1), 6, p.scope("1"))).relu()), 2, p.scope("2"))
        }),
        ("joined", |x, _| f::concatenate([x.slice((.., 2..)), unnormalised(x).relu(), x.slice((.., ..2))], 1)),
        ("product", |x, _| x.slice((.., ..2)) * x.slice((.., 1..3))),
        ("maximum", |x, _| f::maximum2(x, raw(&unnormalised(x).slice((.., ..1)), 1))),
        ("sum", |x, _| standard(x, 1).sum_axes([1]).reshape([x.shape()[0], 1])),
        ("residual", |x, p| {
            let h = pf::affine(standard(x, 1), 6, p.scope("1")).relu();
            pf::affine(&h, 6, p.scope("2")) + h
        }),
    ];
    for &(name, network) in networks {
        let error = worst_error(name, network, |count| raw(&Variable::randn([count, 4]), 1));
        assert!(error < 0.02, "{name}: {error}");
    }
}

#[test]
fn the_columns_may_lie_along_any_axis() {
    let cases: &[(&[usize], usize, Network)] = &[
        (&[5, 4], 2, |x, p| pf::linear(standard(x, 2), 3, p)),
        (&[4, 5], 1, |x, p| pf::affine(standard(x, 1), 3, p)),
        (&[4, 5], 1, |x, _| x.mean_axes([2])),
        (&[4, 6, 6], 1, |x, p| convolution(standard(x, 1), p.clone())),
        (&[4, 6, 6], 1, |x, _| x.max_pooling([2, 2]).average_pooling([1, 2])),
        (&[6, 6, 4], 3, |x, p| convolution(standard(&x.permute([0, 3, 1, 2]), 1), p.clone())),
        (&[1, 1, 4], 3, |x, _| unnormalised(&x.reshape([x.shape()[0], 4]))),
    ];
    for &(sample, axis, network) in cases {
        let error = worst_error("", network, |count| raw(&Variable::randn([&[count], sample].concat()), axis));
        assert!(error < 0.04, "{sample:?}: {error}");
    }
    let folded = |count| raw(&Variable::randn([count, 4]), 1).reshape([count, 2, 2]);
    assert!(worst_error("folded", |x, _| unnormalised(&x.reshape([x.shape()[0], 4])), folded) < 0.02);
}

fn first(x: &Variable, p: &Parameters) -> Variable {
    uneven(convolution(x, p.scope("first")))
}

/// A convolution whose weights have learnt the scales of the channels.
fn last(h: Variable) -> Variable {
    let weights = Variable::from(Array::from_fn([6, 6, 3, 3], |at| ((at * at) as f32).sin()))
        / Variable::new(GAINS).reshape([1, 6, 1, 1]);
    f::Convolution::new().pad([1, 1]).call(h, weights, None)
}

fn residual(x: &Variable, p: &Parameters) -> Variable {
    let h = first(x, p).relu().max_pooling([2, 2]);
    last((uneven(last(h.clone())) * 0.1 + h).relu())
}

#[test]
fn each_channel_within_a_network_counts() {
    let networks: &[(&str, Network)] = &[
        ("output", first),
        ("linear", |x, p| last(first(x, p))),
        ("relu", |x, p| last(first(x, p).relu())),
        ("offset", |x, p| {
            convolution(
                even(first(x, p).max_pooling([2, 2]) + 500.0 * along(x, 1, &GAINS)).max_pooling([1, 1]) - 500.0,
                p.clone(),
            )
        }),
        ("residual", residual),
        ("leaky", |x, p| last(first(x, p).leaky_relu(0.1))),
        ("elu", |x, p| first(x, p).elu()),
        ("always active", |x, p| last(uneven(convolution(x, p.clone()) + 8.0).relu())),
        ("two readers", |x, p| {
            let h = first(x, p);
            last(h.relu()) + last(h)
        }),
        ("groups", |x, p| pf::depthwise_convolution(first(x, p).relu(), [3, 3], p)),
        ("pooling", |x, p| first(x, p).relu().apply(f::AveragePooling::new([3, 3]).stride([1, 1]).pad([1, 1]))),
        ("flattened", |x, p| pf::affine(even(first(x, p).relu().global_average_pooling()), 2, p)),
        ("joined", |x, p| last(f::concatenate([first(x, p).relu(), first(x, &p.scope("2")).unpooling([2, 1])], 2))),
        ("gate", |x, p| last(first(x, p).relu() * convolution(x, p.clone()).sigmoid())),
    ];
    for &(name, network) in networks {
        let error = worst_error(name, network, |count| Variable::randn([count, 3, 6, 6]));
        assert!(error < 0.04, "{name}: {error}");
    }
}

#[test]
fn a_column_that_was_constant_has_room_to_vary() {
    let model = Model::of([4], &Parameters::new(), |x, _| unnormalised(x)).unwrap();
    let z = random::with_seed(0, || Variable::randn([300, 4]));
    let (integer, _) = quantize(&model, [raw(&(&z * Variable::new([[1.0, 0.0, 0.0, 1.0]])), 1)]).unwrap();
    let x = raw(&z, 1);
    let error = (&integer.call(&x)[0] - &model.call([&x])[0]).abs().max().item();
    assert!(error < 0.1, "{error}");
}

#[test]
fn channels_that_are_alike_share_one_step() {
    let pixels = random::with_seed(0, || Variable::rand([200, 3, 6, 6]));
    let networks: [Network; 2] = [residual, |x, p| pf::affine(x.reshape([x.shape()[0], 108]), 9, p).relu()];
    for network in networks {
        let (integer, _) =
            quantize(&Model::of([3, 6, 6], &Parameters::with_seed(0), network).unwrap(), [&pixels]).unwrap();
        let (input, output) = (integer.input(), integer.outputs().remove(0));
        let y = &integer.call_integers((&pixels / f64::from(input.step.unwrap())).round()).unwrap()[0];
        assert_eq!((y.cast(DType::F32) * f64::from(output.step.unwrap())).value(), integer.call(&pixels)[0].value());
        assert_eq!(input.precision, 8);
    }
}

#[test]
fn steps_and_zeros_for_each_channel_add_no_work() {
    let cases: [(Network, &[&str]); 2] = [
        (residual, &["convolution", "pool", "convolution", "convolution"]),
        (|x, p| last(first(x, p).leaky_relu(0.1)), &["convolution"; 2]),
    ];
    for (network, outline) in cases {
        let model = Model::of([3, 6, 6], &Parameters::with_seed(0), network).unwrap();
        let (integer, _) = quantize(&model, [random::with_seed(0, || Variable::randn([50, 3, 6, 6]))]).unwrap();
        let (graph, _) = files::decode("".as_ref(), &integer.to_bytes()).unwrap();
        assert_eq!(Plan::new(&graph, Instructions::best()).outline(), outline);
    }
}

#[test]
fn an_image_wider_than_one_tile_is_padded() {
    let network: Network = |x, p| last(first(x, p).relu());
    let (model, x) = random::with_seed(0, || {
        (Model::of([3, 1, 5000], &Parameters::new(), network), Variable::randn([2, 3, 1, 5000]))
    });
    assert!(quantize(&model.unwrap(), [x]).unwrap().1.outputs[0].error < 0.04);
}
