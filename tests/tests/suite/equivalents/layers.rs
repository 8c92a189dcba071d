//! Layers whose parameters or defaults differ from PyTorch's.

use nbla::prelude::*;

use super::recording::{differs, joined, refused, same};
use super::weights::{given, heads, linear, recurrent, transformer};

rows! {
    "Affine weights" =>
        same("square", |[x, w, b]| pf::affine(x, 2, linear(w, b))),
        differs("square", |[x, w, b]| pf::affine(x, 2, given([("affine/W", w), ("affine/b", b)])));
    "`weight_normalization` of an affine layer" =>
        same("weight_norm", |[x, w, g]| x.matmul(f::WeightNormalization::new().dim(1).call(w.transpose(0, 1), g))),
        differs("weight_norm", |[x, w, g]| x.matmul(w.transpose(0, 1).weight_normalization(g)));
    "Initial weights" =>
        same("initial", |[]| {
            let uniform = Initializer::uniform(-0.1, 0.1);
            initial_limits(pf::Affine::new(1000).weight_initializer(uniform.clone()).bias_initializer(uniform))
        }),
        differs("initial", |[]| initial_limits(pf::Affine::new(1000)));
    "Initial embeddings" =>
        same("embeddings", |[]| initial_size(pf::Embed::new(1000, 1000).weight_initializer(Initializer::normal(1.0)))),
        differs("embeddings", |[]| initial_size(pf::Embed::new(1000, 1000)));
    "The parameters of batch, group and instance normalization" =>
        with_rank("BatchNorm", "bn", &[1, 2, 1, 1], |x, p| pf::batch_normalization(x, p)),
        with_rank("GroupNorm", "group_normalization", &[1, 2, 1, 1], |x, p| pf::group_normalization(x, 1, p)),
        with_rank("InstanceNorm", "instance_normalization", &[1, 2, 1, 1], |x, p| pf::instance_normalization(x, p));
    "The parameters of layer and RMS normalization" =>
        with_rank("LayerNorm", "layer_normalization", &[1, 1, 3], |x, p| pf::layer_normalization(x, p)),
        same("RMSNorm", |[x, w]| pf::rms_normalization(x, given([("rms_normalization/gamma", w.reshape([1, 1, 3]))]))),
        refused("RMSNorm", "has shape", |[x, w]| pf::rms_normalization(x, given([("rms_normalization/gamma", w)])));
    "Normalising functions" =>
        same("LayerNorm", |[x, weight, bias]| x.layer_normalization(Some(&bias), Some(&weight))),
        differs("LayerNorm", |[x, weight, bias]| x.layer_normalization(Some(&weight), Some(&bias)));
    "Batch normalization's running statistics" =>
        same("momentum", |[x]| statistics(|p| pf::BatchNormalization::new().decay_rate(1.0 - 0.2).call(x, p))),
        differs("momentum", |[x]| statistics(|p| pf::BatchNormalization::new().decay_rate(0.2).call(x, p)));
    "Running statistics under `no_grad`, or in a `frozen` view" =>
        same("statistics without grad", |[x]| statistics(|p| pf::batch_normalization(x, p))),
        differs("statistics without grad", |[x]| statistics(|p| no_grad(|| pf::batch_normalization(x, p)))),
        same("frozen statistics", |[x]| statistics(|p| pf::batch_normalization(x, p))),
        differs("frozen statistics", |[x]| statistics(|p| pf::batch_normalization(x, p.frozen())));
    "Instance normalization" =>
        same("instance parameters", |[]| count(pf::InstanceNormalization::new().with_scale(false).with_bias(false))),
        differs("instance parameters", |[]| count(pf::InstanceNormalization::new()));
    "RMS normalization's `eps`" =>
        same("rms eps", |[x]| f::RmsNormalization::new().eps(f32::EPSILON.into()).call(x / 1000.0, None)),
        differs("rms eps", |[x]| (x / 1000.0).rms_normalization(None));
    "`lstm_cell`'s gates" =>
        same("LSTMCell", |inputs| lstm_cell(inputs, [0, 3, 1, 2])),
        differs("LSTMCell", |inputs| lstm_cell(inputs, [0, 1, 2, 3]));
    "`lstm`'s parameters" =>
        same("LSTM", |[x]| lstm(x, |of_input, of_state| of_input + of_state)),
        differs("LSTM", |[x]| lstm(x, |of_input, _| of_input));
    "`gru`'s biases" =>
        same("GRU", |[x]| gru(x, |a, b| joined([a.slice(..2) + b.slice(..2), a.slice(2), b.slice(2)]))),
        differs("GRU", |[x]| gru(x, |a, b| (a + b).pad([[0, 1], [0, 0]])));
    "A mask for attention" =>
        same("float mask", |[q, k, v, m]| f::scaled_dot_product_attention(q, k, v, Mask::additive(m))),
        differs("float mask", |[q, k, v, m]| f::scaled_dot_product_attention(q, k, v, Some(&m))),
        same("bool mask", |[q, k, v, m]| f::scaled_dot_product_attention(q, k, v, Some(&m.cast(DType::F32))));
    "A layer's mask of three axes" =>
        same("head masks", |[x, m]| attend(&x, Some(&Mask::additive(m.reshape([2, 2, 2, 2])))).0),
        refused("head masks", "expected a mask", |[x, m]| attend(&x, Some(&Mask::additive(m))));
    "Causal attention with fewer queries than keys" =>
        same("fewer queries", |[q, k, v]| {
            f::scaled_dot_product_attention(q, k, v, Mask::keep(Variable::ones([2, 3]).tril(0)))
        }),
        differs("fewer queries", |[q, k, v]| f::causal_attention(q, k, v, None));
    "The weights that attention returns" =>
        same("head weights", |[x]| attend(&x, None).1.reshape([2, 2, 3, 3]).mean_axes([1])),
        differs("head weights", |[x]| attend(&x, None).1);
    "A transformer's `dropout`" =>
        same("dropped weights", |[]| dropped_weights()),
        same("dropouts", |[]| dropouts() + 1.0),
        differs("dropouts", |[]| dropouts());
    "A transformer's `Gelu`" => same("tanh block", gelu_block), differs("exact block", gelu_block);
    "`Transformer`'s final norms" =>
        same("Transformer", |[source, target]| {
            let p = transformer();
            let memory = block().call(source, None, None, p.scope("transformer/encoder00"));
            let memory = pf::layer_normalization(memory, p.scope("encode"));
            pf::layer_normalization(stack(0, memory, target), p.scope("decode"))
        }),
        differs("Transformer", |[source, target]| stack(1, source, target));
}

/// A statistic of many random values, to the digits that chance leaves alone.
fn rounded(statistic: Variable, decimals: i32) -> Variable {
    (statistic * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

fn initial_limits(layer: pf::Affine) -> Variable {
    let p = Parameters::new();
    _ = layer.call([[0.0; 100]], &p);
    rounded(joined(p.iter().map(|(_, parameter)| parameter.abs().max())), 2)
}

fn initial_size(layer: pf::Embed) -> Variable {
    rounded(layer.call(f::arange(0.0, 1000.0), Parameters::new()).abs().mean(), 2)
}

/// Checks that a normalisation takes PyTorch's weight and bias in `shape`, and not as they are.
fn with_rank(name: &'static str, scope: &str, shape: &[usize], layer: fn(Variable, Parameters) -> Variable) {
    let call = |x, gamma, beta| layer(x, given([(&format!("{scope}/gamma"), gamma), (&format!("{scope}/beta"), beta)]));
    same(name, |[x, weight, bias]| call(x, weight.reshape(shape), bias.reshape(shape)));
    refused(name, "has shape", |[x, weight, bias]| call(x, weight, bias));
}

/// The running mean and variance that a call leaves.
fn statistics(call: impl FnOnce(&Parameters) -> Variable) -> Variable {
    let p = Parameters::new();
    _ = call(&p);
    joined(["bn/mean", "bn/var"].map(|name| p.get(name).unwrap()))
}

fn count(layer: pf::InstanceNormalization) -> Variable {
    let p = Parameters::new();
    _ = layer.call(Variable::zeros([1, 2, 2, 2]), &p);
    Variable::new(p.len() as i64)
}

/// With PyTorch's gates in this order.
fn lstm_cell([x, h, c]: [Variable; 3], order: [i32; 4]) -> Variable {
    let [weight, of_input, of_state] = recurrent("LSTMCell", "", 4).map(|part| part.take(order, 0));
    let p = given([("lstm/affine/W", weight.permute([2, 0, 1])), ("lstm/affine/b", of_input + of_state)]);
    joined(<[_; 2]>::from(pf::lstm_cell(x, h, c, p)))
}

fn lstm(x: Variable, bias: fn(Variable, Variable) -> Variable) -> Variable {
    let [weight, of_input, of_state] = recurrent("LSTM", "_l0", 4);
    let bias = bias(of_input, of_state).reshape([1, 1, 4, 2]);
    pf::lstm(x, None, None, 2, given([("lstm/weight_l0", weight.unsqueeze(0)), ("lstm/bias", bias)])).0
}

fn gru(x: Variable, bias: fn(Variable, Variable) -> Variable) -> Variable {
    let [weight, of_input, of_state] = recurrent("GRU", "_l0", 3);
    let bias = bias(of_input, of_state).reshape([1, 1, 4, 2]);
    pf::gru(x, None, 2, given([("gru/weight_l0", weight.unsqueeze(0)), ("gru/bias", bias)])).0
}

fn attend(x: &Variable, mask: Option<&Mask>) -> (Variable, Variable) {
    pf::multi_head_attention(x, x, x, mask, None, 2, heads())
}

fn dropped_weights() -> Variable {
    let x = f::randn([100, 1, 4]);
    let (_, weights) = pf::MultiHeadAttention::new(2).dropout(0.5).call(&x, &x, &x, None, None, Parameters::new());
    rounded(weights.equal_scalar(0.0).mean(), 1)
}

fn block() -> pf::TransformerEncode {
    pf::TransformerEncode::new(2).dim_feedforward(4).dropout(0.0)
}

/// How often a block draws random numbers.
fn dropouts() -> Variable {
    let (x, p) = (f::randn([3, 2, 4]), Parameters::new());
    let before = nbla::random::state().counter;
    _ = block().dropout(0.5).call(x, None, None, p);
    Variable::new((nbla::random::state().counter - before) as i64)
}

fn gelu_block([x]: [Variable; 1]) -> Variable {
    block().activation(pf::TransformerActivation::Gelu).call(
        x,
        None,
        None,
        transformer().scope("transformer/encoder00"),
    )
}

/// The recorded transformer's decoder block, after its encoder block if `encoders` is one.
fn stack(encoders: usize, source: Variable, target: Variable) -> Variable {
    let layer = pf::Transformer::new(2).num_encoder_layers(encoders).num_decoder_layers(1).dim_feedforward(4);
    layer.dropout(0.0).call(source, target, None, None, None, None, None, None, transformer())
}
