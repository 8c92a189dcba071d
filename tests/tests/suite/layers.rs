use nbla::assert_close;
use nbla::prelude::*;
use nbla_core::random::Stream;
use rand::RngExt;

fn noise(shape: &[usize], seed: u64) -> Variable {
    Stream::new(seed).normal(shape).into()
}

fn listing(p: &Parameters) -> String {
    p.iter().map(|(name, variable)| format!("{name}{:?}", variable.shape())).collect::<Vec<_>>().join(" ")
}

#[test]
fn layers_have_nnablas_names_and_shapes() {
    type Layer = fn(&Variable, &Parameters) -> Variable;
    let rows: [(Layer, &str); 8] = [
        (|x, p| pf::layer_normalization(x, p), "layer_normalization/beta[1, 1, 3] layer_normalization/gamma[1, 1, 3]"),
        (
            |x, p| pf::group_normalization(x, 2, p),
            "group_normalization/beta[1, 4, 1] group_normalization/gamma[1, 4, 1]",
        ),
        (|x, p| pf::mean_subtraction(x, p), "mean_subtraction/mean[4, 3] mean_subtraction/t[1]"),
        (|x, p| pf::rnn(x, None, 5, p).0, "rnn/weight_l0[1, 5, 8] rnn/bias[1, 1, 5]"),
        (|x, p| pf::gru(x, None, 5, p).0, "gru/weight_l0[1, 3, 5, 8] gru/bias[1, 1, 4, 5]"),
        (
            |x, p| pf::Lstm::new(5).num_layers(3).bidirectional(true).call(x, None, None, p).0,
            "lstm/weight_l0[2, 4, 5, 8] lstm/weight[2, 2, 4, 5, 15] lstm/bias[3, 2, 4, 5]",
        ),
        (
            |x, p| pf::convolution(x, 6, [2], p.transformed("W", |w, p| pf::spectral_norm(w, p))),
            "conv/W[6, 4, 2] conv/spectral-norm/u[6] conv/b[6]",
        ),
        (
            |x, p| pf::affine(x, 6, p.transformed("W", |w, p| pf::weight_normalization(w, p))),
            "affine/W[12, 6] affine/wn/g[12] affine/b[6]",
        ),
    ];
    for (layer, expected) in rows {
        let p = Parameters::new();
        _ = layer(&noise(&[2, 4, 3], 0), &p);
        assert_eq!(listing(&p), expected);
    }
}

#[test]
fn an_lstm_is_its_cell_applied_step_by_step() {
    let (x, p) = (noise(&[4, 2, 3], 0), Parameters::new());
    let (y, _, last) = pf::Lstm::new(5).bias_initializer(Initializer::normal(1.0)).call(&x, None, None, &p);
    // The cell has its gates in the order i, o, f, g.
    let reordered = |name| p.get(name).unwrap().reshape([4, 5, -1]).take(Array::from([0, 3, 1, 2]), 0);
    let cell = p.with([
        ("lstm/affine/W", reordered("lstm/weight_l0").permute([2, 0, 1])),
        ("lstm/affine/b", reordered("lstm/bias").squeeze(2)),
    ]);
    let (mut h, mut c) = (Variable::zeros([2, 5]), Variable::zeros([2, 5]));
    for step in 0..4 {
        (h, c) = pf::lstm_cell(x.slice(step), h, c, &cell);
        assert_close(&h, y.slice(step));
    }
    assert_close(c, last.slice((0, 0)));
}

#[test]
fn the_fused_gradient_of_a_recurrent_layer_is_that_of_its_unrolled_steps() {
    let mut stream = Stream::new(0);
    for round in 0..12 {
        let [steps, batch, hidden] = [5, 70, 40].map(|limit| stream.random_range(1..limit));
        let (x, p) = (noise(&[steps, batch, 3], round).with_grad(), Parameters::with_seed(round));
        let h = noise(&[1, 2, batch, hidden], round).with_grad();
        let (y, last) = match round % 4 {
            0 => pf::Rnn::new(hidden).bidirectional(true).call(&x, Some(&h), &p),
            1 => pf::Rnn::new(hidden).nonlinearity(f::RnnNonlinearity::Relu).bidirectional(true).call(&x, Some(&h), &p),
            2 => pf::Gru::new(hidden).bidirectional(true).call(&x, Some(&h), &p),
            _ => {
                let (y, h, c) = pf::Lstm::new(hidden).bidirectional(true).call(&x, Some(&h), Some(&h), &p);
                (y, h * c)
            }
        };
        let loss = y.sin().sum() + last.sin().sum();
        let leaves: Vec<_> = p.iter().map(|(_, leaf)| leaf).chain([x, h]).collect();
        // `grad` gives differentiable results, so it unrolls.
        let unrolled = nbla::grad_with(&[(loss.clone(), Variable::new(1.0))], &leaves).unwrap();
        loss.backward();
        leaves.iter().zip(unrolled).for_each(|(leaf, unrolled)| assert_close(leaf.grad().unwrap(), unrolled));
    }
}

#[test]
fn dropout_in_recurrent_and_transformer_layers_is_off_in_evaluation() {
    let (x, p) = (noise(&[4, 2, 8], 0), Parameters::new());
    let run = |p: &Parameters| {
        let encoded = pf::TransformerEncode::new(2).dim_feedforward(8).dropout(0.5).call(&x, None, None, p);
        [encoded, pf::Gru::new(8).num_layers(2).dropout(0.5).call(&x, None, p).0].map(|y| y.value())
    };
    assert_eq!(run(&p.eval()), run(&p.eval()));
    assert!(run(&p).iter().zip(&run(&p)).all(|(first, second)| first != second));
}

#[test]
fn attention_gives_zeros_to_a_query_that_may_see_nothing() {
    let (x, value) = (Variable::zeros([2, 1]).with_grad(), Variable::new([[2.0], [4.0]]));
    let y = f::causal_attention(&x, &x, value, Some(&Variable::new([false, true])));
    y.sum().backward();
    assert_close(y, [[0.0], [4.0]]);
    assert_close(x.grad().unwrap(), [[0.0], [0.0]]);
}

#[test]
fn a_masked_key_might_as_well_be_absent() {
    let (query, key, p) = (noise(&[3, 2, 4], 0), noise(&[5, 2, 4], 1), Parameters::new());
    let attention = pf::MultiHeadAttention::new(2).add_attn_bias(true);
    let short = attention.call(&query, key.slice(..3), key.slice(..3), None, None, &p).0;
    let padding = Mask::hide([[0, 0, 0, 1, 1]; 2]);
    let additive = Mask::additive([[0.0, 0.0, 0.0, f32::NEG_INFINITY, -1e9]; 3]);
    assert_close(attention.call(&query, &key, &key, None, Some(&padding), &p).0, &short);
    assert_close(attention.call(&query, &key, &key, Some(&additive), None, &p).0, &short);
    let [query, key] = [query, key].map(|x| x.swap_axes(0, 1));
    assert_close(
        attention.batch_first(true).call(query, &key, &key, None, Some(&padding), &p).0.swap_axes(0, 1),
        short,
    );
}

#[test]
fn a_causal_transformer_sees_all_of_the_source_and_no_later_target() {
    for add_attn_bias in [false, true] {
        let (source, target, p) =
            (noise(&[3, 1, 4], 0).with_grad(), noise(&[4, 1, 4], 1).with_grad(), Parameters::with_seed(0));
        let model = pf::Transformer::new(2).num_encoder_layers(1).num_decoder_layers(2).dim_feedforward(8);
        let y = model.causal(true).add_attn_bias(add_attn_bias).call(
            &source,
            &target,
            None,
            None,
            None,
            None,
            None,
            None,
            p.eval(),
        );
        let seen = grad(y.slice((1, 0, 0)), [&source, &target]).map(|g| g.abs().sum_axes([1, 2]).greater_scalar(0.0));
        assert_eq!(seen.map(|seen| seen.to_vec::<f32>()), [&[1.0, 1.0, 1.0][..], &[1.0, 1.0, 0.0, 0.0]]);
    }
}

#[test]
fn the_spectral_norm_converges_in_training_and_stays_in_evaluation() {
    for eager in [true, false] {
        let (w, p) = (Variable::new([[0.0, 5.0], [2.0, 0.0]]), Parameters::with_seed(0));
        let mut step = Step::new(|[w]| [pf::spectral_norm(w, &p)]).auto_forward(eager);
        _ = step.run([&w]);
        let before = p.arrays().unwrap();
        _ = pf::spectral_norm(&w, p.eval());
        assert_eq!(p.arrays().unwrap(), before);
        assert_close((0..10).flat_map(|_| step.run([&w])).last().unwrap(), w / 5.0);
    }
}

#[test]
fn transforms_that_lose_nothing_start_from_the_weight_as_it_is() {
    type Transform = fn(Variable, &Parameters) -> Variable;
    let transforms: [Transform; 4] = [
        |w, p| pf::weight_normalization(w, p),
        |w, p| pf::svd_affine(w, 3, p),
        |w, p| pf::svd_convolution(w, 2, p),
        |w, p| pf::cpd3_convolution(w, 2, p),
    ];
    // A sum of two outer products.
    let term = |seed| noise(&[5, 1, 1], seed) * noise(&[1, 4, 1], seed + 1) * noise(&[1, 1, 3], seed + 2);
    let (x, weight) = (noise(&[2, 4, 6], 9), (term(0) + term(3)).value());
    for (transform, eager) in transforms.into_iter().flat_map(|transform| [(transform, true), (transform, false)]) {
        let p = Parameters::new();
        let layer = pf::Convolution::new(5, [3]).weight_initializer(weight.clone().into());
        let [y] = Step::new(|[x]| [layer.call(x, p.transformed("W", transform))]).auto_forward(eager).run([&x]);
        assert_close(y, layer.call(&x, &p));
    }
}

#[test]
fn a_low_rank_weight_keeps_the_largest_singular_values() {
    let w = Variable::new([[0.0, 3.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, -2.0]]);
    assert_close(pf::svd_affine(w, 2, Parameters::new()), [[0.0, 3.0, 0.0], [0.0; 3], [0.0, 0.0, -2.0]]);
}

#[test]
fn a_frozen_view_freezes_the_parameters_of_a_transform_too() {
    let p = Parameters::new().transformed("W", |w, p| pf::weight_normalization(w, p));
    assert!(!pf::affine(noise(&[2, 3], 0), 4, p.frozen()).need_grad());
    assert!(pf::affine(noise(&[2, 3], 0), 4, p).need_grad());
}

#[test]
fn mean_subtraction_keeps_the_mean_of_all_its_training_batches() {
    let p = Parameters::new();
    for batch in [[[1.0], [3.0]], [[4.0], [8.0]]] {
        _ = pf::mean_subtraction(Variable::new(batch), &p);
        _ = pf::mean_subtraction(Variable::new([[99.0]]), p.eval());
    }
    assert_close(pf::mean_subtraction(Variable::new([[5.0]]), p.eval()), [[1.0]]);
}

#[test]
fn a_mask_of_zeros_and_ones_hides_keys_in_any_dtype_and_other_values_are_refused() {
    let (x, mask) = (f::randn([3, 2]), Variable::ones([3, 3]).tril(0));
    let attend = |mask: &Variable| f::scaled_dot_product_attention(&x, &x, &x, Some(mask));
    for dtype in [DType::F32, DType::I32, DType::Bool] {
        assert_close(nbla::debug::check_finite(|| attend(&mask.cast(dtype))), f::causal_attention(&x, &x, &x, None));
    }
    assert!(nbla::catch(|| attend(&mask.log())).unwrap_err().message().contains("`Mask::additive`"));
}

#[test]
fn habits_from_other_libraries_give_their_results_or_an_error() {
    let x = Variable::new([[1.0, 2.0], [3.0, 4.0]]);
    assert_close(x.transpose(0, 1), [[1, 3], [2, 4]]);
    assert_close(x.gather([[1], [0]], 1), [[2], [3]]);
    assert_close(f::if_else([1, 0], &x, 0.0), [[1, 0], [3, 0]]);
    assert_close(&x - x.mean_keep_dims([-1]), [[-0.5, 0.5], [-0.5, 0.5]]);
    assert_close(x.top_k(1, 0).0, [[3, 4]]);
    assert!(nbla::catch(|| f::one_hot([-1], [3])).unwrap_err().message().contains("-1"));
    let per_channel = || Variable::ones([1, 2, 2, 2]).group_normalization(None, Some(&x.slice(0)), 1);
    assert!(nbla::catch(per_channel).unwrap_err().message().contains("all 4 axes"));
    assert_eq!(f::randn([1, 2, 2, 2]).instance_normalization(None, Some(&Variable::ones([2, 1, 1]))).rank(), 4);
    let mut weight = x.with_grad();
    assert!(nbla::catch(|| no_grad(|| weight -= 1.0)).unwrap_err().message().contains("`set`"));
}
