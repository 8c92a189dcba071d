//! PyTorch's parameters, under nbla's names and in its layouts.

use nbla::prelude::*;

use super::recording::recorded;

/// A view in which layers find these variables.
pub fn given<const N: usize>(variables: [(&str, Variable); N]) -> Parameters {
    Parameters::new().with(variables)
}

/// Those of `nn.Linear`.
pub fn linear(weight: Variable, bias: Variable) -> Parameters {
    given([("affine/W", weight.transpose(0, 1)), ("affine/b", bias)])
}

/// The two weights of a recurrent module side by side, and its two biases, each with a row for each gate.
pub fn recurrent(module: &str, suffix: &str, gates: isize) -> [Variable; 3] {
    let part = |name| recorded(&format!("{module}/{name}{suffix}"));
    let weight = f::concatenate([part("weight_ih"), part("weight_hh")], 1);
    let [of_input, of_state] = ["bias_ih", "bias_hh"].map(|name| part(name).reshape([gates, -1]));
    [weight.reshape([gates, -1, weight.shape()[1] as isize]), of_input, of_state]
}

type Named = Vec<(String, Variable)>;

fn attention(theirs: &str, ours: &str) -> Named {
    let [weights, biases] = ["weight", "bias"].map(|kind| {
        let inward = recorded(&format!("{theirs}in_proj_{kind}")).chunk(3, 0);
        [inward, vec![recorded(&format!("{theirs}out_proj.{kind}"))]].concat()
    });
    let mut named = Named::new();
    for ((role, weight), bias) in ["q", "k", "v", "out"].into_iter().zip(weights).zip(biases) {
        let name = |kind| format!("{ours}multi_head_attention/{role}_{kind}");
        named.extend([(name("weight"), weight.transpose(0, 1)), (name("bias"), bias)]);
    }
    named
}

fn norm(theirs: &str, ours: &str) -> Named {
    let part = |name, kind| {
        (format!("{ours}/layer_normalization/{name}"), recorded(&format!("{theirs}.{kind}")).reshape([1, 1, -1]))
    };
    vec![part("gamma", "weight"), part("beta", "bias")]
}

/// The first block of the `side` "encode" or "decode", with PyTorch's and nbla's names for its attentions.
fn block(side: &str, attentions: &[[&str; 2]]) -> Named {
    let (theirs, ours) = (format!("model/{side}r.layers.0."), format!("transformer/{side}r00/transformer_{side}/"));
    let mut named = norm(&format!("model/{side}r.norm"), side);
    for [their_name, our_name] in attentions {
        named.extend(attention(&format!("{theirs}{their_name}."), &format!("{ours}{our_name}/")));
    }
    let ours = format!("{ours}{}", &side[..3]);
    for number in 1..=attentions.len() + 1 {
        named.extend(norm(&format!("{theirs}norm{number}"), &format!("{ours}_layer_norm{number}")));
    }
    for number in 1..=2 {
        let [weight, bias] = ["weight", "bias"].map(|kind| recorded(&format!("{theirs}linear{number}.{kind}")));
        let name = |kind| format!("{ours}_affine{number}/affine/{kind}");
        named.extend([(name("W"), weight.transpose(0, 1)), (name("b"), bias)]);
    }
    named
}

/// After a load, a layer that asks for any other name is an error.
fn loaded(named: Named) -> Parameters {
    let p = Parameters::new();
    p.load_arrays(named.into_iter().map(|(name, variable)| (name, variable.value()))).unwrap();
    p
}

/// Those of the recorded `nn.MultiheadAttention`.
pub fn heads() -> Parameters {
    loaded(attention("heads/", ""))
}

/// Those of the recorded `nn.Transformer`, with its final norms in the scopes `encode` and `decode`.
pub fn transformer() -> Parameters {
    let decoder = block("decode", &[["self_attn", "tgt_self_attn"], ["multihead_attn", "tgt_memory_attn"]]);
    loaded([block("encode", &[["self_attn", "src_self_attn"]]), decoder].concat())
}
