//! Models are traced, written and read again. With `NBLA_EXPORTS` set, the files stay there for other runtimes.

use std::path::PathBuf;

use nbla_core::{Array, DType, Function, List, Result, Spec, Variable, apply, elementwise, list, random};
use nbla_formats::{Arrays, Model, Port, Size};
use nbla_functions::{Mask, Methods, f};
use nbla_parametric::{Parameters, pf};

use crate::{Scratch, assert_fails};

type Case = (&'static str, &'static [usize], fn(&Variable, &Parameters) -> Variable);

const IMAGE: &[usize] = &[4, 6, 5];
const SEQUENCE: &[usize] = &[3, 4];

/// Joins the results of several functions into one output.
fn all(results: impl IntoIterator<Item = Variable>) -> Variable {
    f::concatenate(results.into_iter().map(|y| y.flatten()), 1)
}

fn time_first(x: &Variable) -> Variable {
    x.swap_axes(0, 1)
}

/// A function of the user's.
struct Doubling {
    composed: bool,
}

impl Function for Doubling {
    fn name(&self) -> &'static str {
        "doubling"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![inputs[0].clone()])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(list![(Variable::from(&inputs[0]) * 2.0).value()])
    }

    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        self.composed.then(|| list![&inputs[0] + &inputs[0]])
    }
}

elementwise! {
    fn snake(x; frequency) = x.less(0.0).select(x, x + (x * frequency).sin()), |_, g| [g]
}

const CASES: &[Case] = &[
    ("own", SEQUENCE, |x, _| all([snake(x, 0.7), apply(Doubling { composed: true }, [x])])),
    ("activations", SEQUENCE, |x, p| {
        all([
            x.relu(),
            x.leaky_relu(0.2),
            x.elu(),
            x.selu(),
            x.sigmoid(),
            x.tanh(),
            x.softmax(-1),
            x.log_softmax(1),
            x.gelu(),
            x.gelu_exact(),
            x.swish(),
            x.mish(),
            (x * 5.0).relu6(),
            (x * 3.0).hard_sigmoid(),
            x.hard_tanh(),
            x.log_sigmoid(),
            x.apply(f::Softplus::new().beta(2.0)),
            x.softsign(),
            x.tanh_shrink(),
            pf::prelu(x, p),
            x.apply(f::Crelu::new()),
            x.apply(f::Celu::new()),
            pf::Prelu::new().shared(false).call(x, p.scope("each")),
        ])
    }),
    ("compositions", SEQUENCE, |x, _| {
        all([
            x.std_axes([1]),
            x.logsumexp_axes([-1]),
            x.matmul([1.0, -2.0, 0.5, 3.0]),
            x.transpose(1, 2),
            x.chunk(2, -1).remove(1),
            x.roll(1, 1),
            x.abs().log1p(),
            x.expm1(),
        ])
    }),
    ("small_values", SEQUENCE, |x, _| all([(x * 1e-8).log1p() * 1e8, (x * 1e-8).expm1() * 1e8])),
    ("one_pixel", IMAGE, |x, _| {
        all([[1, 1], [1, 3]].map(|size| f::Interpolate::new(size, f::Interpolation::Linear).half_pixel(true).call(x)))
    }),
    ("masks", SEQUENCE, |x, p| {
        let (layer, padding) =
            (pf::MultiHeadAttention::new(2).batch_first(true), x.slice((.., .., 0)).greater_scalar(0.0));
        let past = Mask::keep(Array::from([[1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [1.0, 1.0, 1.0]]));
        all([layer.call(x, x, x, past, Mask::hide(padding), p).0, f::causal_attention(x.slice((.., 1..)), x, x, None)])
    }),
    ("arithmetic", SEQUENCE, |x, _| {
        let (positive, row) = (x.abs() + 1.0, Variable::new([1.0, -2.0, 0.5, 3.0]));
        all([
            x + &row,
            &row - x,
            x * x,
            x / &positive,
            1.0 - x,
            2.0 / &positive,
            x / 3.0,
            -x,
            positive.sqrt(),
            x.square(),
            positive.log(),
            x.exp(),
            x.sin(),
            x.cos(),
            x.erf(),
            x.floor(),
            x.ceil(),
            positive.pow_scalar(1.5),
            x.clamp(-0.5, 0.25),
            x.maximum_scalar(f64::NEG_INFINITY),
            f::Maximum2::new().call(x, &row),
            x.detach(),
            x.greater_equal_scalar(0.5),
            x.less(&row),
            x.not_equal(x.relu()),
            x.squared_error(x.full_like(2.0)),
            f::if_else(x.less_scalar(0.0), x, &row),
            f::AddN::new().call([x, x, &positive]),
        ])
    }),
    ("reductions", IMAGE, |x, _| {
        all([
            x.sum_axes([-1]),
            x.mean_axes([1, 2]),
            x.apply(f::Max::new().axes([2]).keep_dims(true)),
            x.apply(f::Min::new().axes([1])),
            x.apply(f::Prod::new().axes([1])),
            x.apply(f::Var::new().axes([3])),
            x.argmax(1).cast(DType::F32),
            x.apply(f::Norm::new().axes([1])),
            x - x.mean(),
            x.apply(f::Cumsum::new().axis(2).reverse(true)),
        ])
    }),
    ("layout", IMAGE, |x, _| {
        all([
            x.reshape([x.shape()[0], 20, 6]),
            x.permute([0, 3, 1, 2]),
            x.slice((.., 1, 2.., ..-1)),
            x.narrow(2, 1, 3),
            x.unsqueeze(1).squeeze(1),
            f::stack([x, x], -1),
            x.apply(f::Flip::new().axes([1, 3])),
            x.pad([[1, 0], [2, 1]]),
            x.apply(f::Pad::new([[2, 1]]).mode(f::PadMode::Reflect)),
            x.apply(f::Tile::new([2, 1])),
            x.apply(f::Unstack::new().axis(1)).remove(2),
            x.narrow(1, 0, 1).broadcast(x.shape()),
            x.reshape([-1, 5]).softmax(1).reshape([-1, 120]),
            x.take(Array::from([3, 0]), 2),
            x.apply(f::Slice::new().step([1, -1, 2, -2])),
        ])
    }),
    ("convolutions", IMAGE, |x, p| {
        all([
            pf::convolution(x, 3, [3, 2], p.scope("plain")),
            pf::Convolution::new(6, [3, 3])
                .pad([2, 1])
                .stride([2, 1])
                .dilation([2, 1])
                .group(2)
                .call(x, p.scope("all")),
            pf::Deconvolution::new(2, [4, 3]).pad([1, 0]).stride([2, 2]).output_padding([1, 0]).call(x, p),
            pf::DepthwiseConvolution::new([3, 3]).multiplier(2).call(x, p),
        ])
    }),
    ("pooling", IMAGE, |x, _| {
        all([
            x.max_pooling([2, 2]),
            x.apply(f::MaxPooling::new([3, 3]).stride([2, 2]).pad([1, 1])),
            x.average_pooling([2, 3]),
            x.apply(f::AveragePooling::new([3, 3]).pad([1, 1]).including_pad(false)),
            x.global_average_pooling(),
            x.apply(f::Unpooling::new([2, 3])),
            x.interpolate([9, 7], f::Interpolation::Linear),
            x.apply(f::Interpolate::new([9, 7], f::Interpolation::Linear).align_corners(false).half_pixel(true)),
        ])
    }),
    ("normalization", IMAGE, |x, p| {
        all([
            pf::batch_normalization(x, p),
            pf::BatchNormalization::new().axes([3]).call(x, p.scope("last")),
            pf::layer_normalization(x, p),
            pf::rms_normalization(x, p),
            pf::group_normalization(x, 2, p),
            pf::instance_normalization(x, p),
            pf::dropout(x, 0.5, p),
            f::GroupNormalization::new().call(x, None, Some(&Variable::full([1, 4, 1, 1], 2.0))),
        ])
    }),
    ("products", SEQUENCE, |x, p| {
        all([
            pf::affine(x, 5, p.scope("flat")),
            pf::affine(x, [2, 3], p.scope("shaped")),
            pf::linear(x, 5, p),
            f::BatchMatmul::new().transpose_b(true).call(x, x),
            x.flatten().matmul(Variable::ones([12, 2])),
            x.matmul(Variable::ones([4, 2])),
            pf::embed(x.argmax(-1), 4, 3, p),
        ])
    }),
    ("attention", SEQUENCE, |x, p| {
        all([
            f::ScaledDotProductAttention::new().causal(true).call(x, x, x, None),
            f::scaled_dot_product_attention(x, x, x, Some(&[1.0, 0.0, 1.0].into())),
            f::ScaledDotProductAttention::new().causal(true).additive(true).call(
                x,
                x,
                x,
                Some(&Variable::new([f64::NEG_INFINITY, 0.5, 0.0])),
            ),
            time_first(&pf::transformer_encode(time_first(x), None, None, 2, p)),
        ])
    }),
    ("recurrence", SEQUENCE, |x, p| {
        let x = time_first(x);
        let (y, _, c) = pf::Lstm::new(5).num_layers(2).bidirectional(true).call(&x, None, None, p);
        let others = [pf::gru(&x, None, 5, p).0, pf::rnn(&x, None, 5, p).0];
        all([y, c.reshape([4, -1, 5])].iter().chain(&others).map(time_first))
    }),
];

/// Every dtype's values are whole numbers here, so each runtime must give the same.
#[test]
fn a_written_model_of_any_dtype_has_only_operators_that_onnx_has_for_it() {
    let scratch = Scratch::new();
    let folder = std::env::var_os("NBLA_EXPORTS").map_or(scratch.path(""), PathBuf::from);
    for dtype in [DType::BF16, DType::F16, DType::I8, DType::U8, DType::I16, DType::U32, DType::I32] {
        let source = |x: &Variable, p: &Parameters| {
            let h = x.greater_scalar(0.0).cast(dtype);
            let h = f::add_n([h.relu(), h.maximum_scalar(1.0), h.cumsum(1)]).sum_keep_dims([2]);
            let layer = pf::Convolution::new(2, [1, 2]).weight_initializer(nbla_parametric::Initializer::ONE);
            let h = if dtype.is_float() { layer.call(h, p.with_dtype(dtype)).max_pooling([1, 2]) } else { h };
            h.cast(DType::F32)
        };
        let (p, name) = (Parameters::new(), format!("dtype_{dtype}"));
        let path = folder.join(&name).with_extension("onnx");
        Model::of(IMAGE, &p, source).and_then(|model| model.save(&path)).unwrap();
        let has_casts = std::fs::read(path).unwrap().windows(5).filter(|name| name == b"/Cast").count() > 20;
        assert_eq!(has_casts, dtype != DType::I32, "{dtype}");
        for batch in [1, 5] {
            let x = Variable::randn([&[batch], IMAGE].concat());
            let expected = Arrays::from_iter([("x", x.value()), ("y", source(&x, &p).value())]);
            expected.save(folder.join(format!("{name}.{batch}.npz"))).unwrap();
        }
    }
}

#[test]
fn a_written_model_gives_what_its_source_gives_at_any_batch_size() {
    let scratch = Scratch::new();
    let folder = std::env::var_os("NBLA_EXPORTS").map_or(scratch.path(""), PathBuf::from);
    for &(name, sample, source) in CASES {
        random::with_seed(0, || {
            let (p, input) = (Parameters::new(), |batch| Variable::randn([&[batch], sample].concat()));
            _ = source(&input(2), &p);
            // Initial biases and statistics are too plain to show a mistake.
            p.iter().for_each(|(_, own)| own.set(&own + Variable::rand(own.shape()) * 0.2));
            let model = Model::of(sample, &p, source).unwrap_or_else(|error| panic!("{name}: {error}"));
            let [nnp, onnx] = ["nnp", "onnx"].map(|extension| folder.join(name).with_extension(extension));
            model.save(&nnp).and_then(|()| model.save(onnx)).unwrap();
            let loaded = Model::load(nnp).unwrap();
            for batch in [1, 5] {
                let x = input(batch);
                let y = source(&x, &p.eval());
                for result in [&model, &loaded].map(|model| model.call([&x]).remove(0)) {
                    assert_eq!(result.shape(), y.shape(), "{name}");
                    let worst = ((result - &y).abs() / (y.abs() + 1.0)).max().item();
                    assert!(worst < 1e-5, "{name} differs by {worst}");
                }
                let expected = Arrays::from_iter([("x", x.value()), ("y", y.value())]);
                expected.save(folder.join(format!("{name}.{batch}.npz"))).unwrap();
            }
        });
    }
}

#[test]
fn several_inputs_and_outputs_keep_their_names_and_order() {
    let (scratch, inputs) = (Scratch::new(), [Port::batched("b", [2]).white(1.0), Port::new("a", [Size::Fixed(2)])]);
    let model = Model::trace(inputs.clone(), ["sum", "again", "same"], &Parameters::new(), |[b, a], _| {
        let sum = &b + a;
        [sum.clone(), sum, b]
    });
    model.unwrap().save(scratch.path("m.nnp")).unwrap();
    let model = Model::load(scratch.path("m.nnp")).unwrap();
    assert_eq!((model.network.inputs(), model.network.output_names()), (&inputs[..], vec!["sum", "again", "same"]));
    let outputs = model.call([Array::from([[1.0, 2.0]]), Array::from([10.0, 20.0])]);
    assert_eq!(Vec::from_iter(outputs.iter().map(Variable::to_vec::<f32>)), [[11.0, 22.0], [11.0, 22.0], [1.0, 2.0]]);
}

#[test]
fn a_frozen_view_keeps_the_names_of_its_parameters() {
    let model = Model::of([2], &Parameters::new().frozen(), |x, p| pf::affine(x, 1, p)).unwrap();
    assert_eq!(model.parameters.names(), ["affine/W", "affine/b"]);
}

#[test]
fn what_a_file_cannot_hold_is_named_and_nothing_is_written() {
    let (scratch, p) = (Scratch::new(), Parameters::new());
    assert_fails(Model::of([2], &p, |x, _| apply(Doubling { composed: false }, [x])), &["doubling", "export.rs"]);
    assert_fails(Model::of([2], &p, |x, _| x / x.shape()[0] as f64), &["mul_scalar", "batch size"]);
    let sorted = Model::of([2], &p, |x, _| x.apply(f::Sort::new())).unwrap();
    assert_fails(sorted.save(scratch.path("m.onnx")), &["`sort`", "ONNX"]);
    let taken = Model::of([2], &p, |x, _| x.take_along_axis(x.argmax(1).unsqueeze(1), 1)).unwrap();
    assert_fails(taken.save(scratch.path("m.nnp")), &["`take_along_axis`", "NNabla"]);
    assert_eq!(scratch.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn a_network_keeps_its_constants_when_its_parameters_come_from_elsewhere() {
    let (scratch, p, x) = (Scratch::new(), Parameters::new(), Variable::randn([2, 3, 4]));
    let source = |x: &Variable, p: &Parameters| {
        f::causal_attention(pf::linear(x, 4, p), x, x * Variable::new([1.0, 2.0, 3.0, 4.0]), None)
    };
    let model = Model::of([3, 4], &p, source).unwrap();
    p.load_arrays(p.arrays().unwrap()).unwrap();
    nbla_functions::assert_close(&model.network.call([&x], &p)[0], source(&x, &p));
    for file in ["m.nntxt", "m.nnp"].map(|name| scratch.path(name)) {
        model.save(&file).unwrap();
        let network = nbla_formats::Network::load(file).unwrap();
        let joined = Model::new(network.clone(), Arrays::of(&p).unwrap()).unwrap();
        assert_eq!(joined.parameters.trainable().len(), 2);
        nbla_functions::assert_close(&joined.call([&x])[0], source(&x, &p));
        nbla_functions::assert_close(&network.call([&x], &p)[0], source(&x, &p));
    }
}

#[test]
fn an_input_has_no_size_that_varies_but_the_batch() {
    use nbla_formats::Size;
    let input = Port::new("x", [Size::Batch, Size::Varying]);
    assert_fails(Model::trace([input], ["y"], &Parameters::new(), |[x], _| [x.relu()]), &["`x`", "fixed"]);
}

#[test]
fn a_large_batch_whose_maps_are_fused_gives_the_bits_of_plain_calls() {
    let (p, x) = (Parameters::new(), Variable::randn([4000, 8]));
    let source = |x: &Variable, p: &Parameters| {
        let h = pf::batch_normalization(x, p).elu();
        ((pf::affine(&h, 8, p).tanh() + &h).relu() * h).softmax(1)
    };
    assert_eq!(Model::of([8], &p, source).unwrap().call([&x])[0].value(), source(&x, &p.eval()).value());
}

#[test]
fn a_named_size_is_free_in_each_call() {
    let (scratch, p) = (Scratch::new(), Parameters::new());
    let model = |x: &Variable, p: &Parameters| {
        let (batch, length) = (x.shape()[0], x.shape()[1]);
        let h = pf::affine(x.reshape([batch * length, 4]), 6, p).reshape([batch, length, 2, 3]);
        (h + Variable::ones([batch, length, 1, 1])).layer_normalization(None, None).reshape([batch, length * 6])
    };
    let port = Port::new("x", [Size::Batch, Size::Named("length"), Size::Fixed(4)]);
    let traced = Model::trace([port.clone()], ["y"], &p, |[x], p| [model(&x, p)]).unwrap();
    assert_eq!(traced.network.outputs().unwrap()[0].to_string(), "f32[N, ?]");
    let folder = std::env::var_os("NBLA_EXPORTS").map_or(scratch.path(""), PathBuf::from);
    traced.save(folder.join("named.onnx")).unwrap();
    for shape in [[1, 9, 4], [4, 1, 4]] {
        let x = Variable::randn(shape);
        assert_eq!(traced.call([&x])[0].value(), model(&x, &p).value());
        let arrays = Arrays::from_iter([("x", x.value()), ("y", model(&x, &p).value())]);
        arrays.save(folder.join(format!("named.{}.npz", shape[0]))).unwrap();
    }
    assert_fails(traced.save(scratch.path("m.nnp")), &["only size", "NNabla"]);
    let mean = Model::trace([port], ["y"], &p, |[x], _| [x.sum_axes([1]) / x.shape()[1] as f64]);
    assert_fails(mean, &["mul_scalar", "length size"]);
}
