use nbla::assert_close;
use nbla::prelude::*;
use nbla::random::Stream;

use super::assert_refused;

#[test]
fn the_last_causal_query_is_at_the_last_key() {
    let (keys, values) = (Variable::zeros([5, 1]), Variable::new([[1.0], [2.0], [3.0], [4.0], [5.0]]));
    assert_close(f::causal_attention(keys.narrow(0, 4, 1), &keys, &values, None), [[3.0]]);
    assert_close(f::causal_attention(keys.narrow(0, 3, 2), &keys, &values, None), [[2.5], [3.0]]);
    assert_refused("a key for each query", || f::causal_attention(Variable::zeros([6, 1]), &keys, &values, None));
}

#[test]
fn a_layer_with_a_cache_continues_the_whole_sequence() {
    let x = Variable::from(Stream::new(0).normal(&[6, 2, 8]));
    for layer in [false, true].map(|extra| pf::MultiHeadAttention::new(2).causal(true).add_attn_bias(extra)) {
        let p = Parameters::with_seed(0);
        let whole = layer.call(&x, &x, &x, None, None, &p).0;
        for new in 1..4 {
            let last = layer.call(x.slice(6 - new..), &x, &x, None, None, &p).0;
            assert_close(&last, whole.slice(6 - new..).value());
        }
    }
}

#[test]
fn half_width_attention_scores_in_f32() {
    let attend = |query: Variable, key: Variable, dtype| {
        let values = Variable::new([[0.0], [1.0]]).cast(dtype);
        let y = f::scaled_dot_product_attention(query.cast(dtype), key.cast(dtype), values, None);
        assert_eq!(y.dtype(), dtype);
        y.item()
    };
    assert_eq!(attend(Variable::full([1, 64], 100.0), Variable::full([2, 64], 100.0), DType::F16), 0.5);
    let keys = Variable::new([[256.0, 0.0, 0.0, 0.0], [256.0, 1.0, 0.0, 0.0]]);
    let expected = 1.0 / (1.0 + (-1f64).exp());
    assert!((attend(Variable::new([[2.0, 2.0, 0.0, 0.0]]), keys, DType::BF16) - expected).abs() < 4e-3);
}

#[test]
fn each_kind_of_mask_hides_the_same_keys_in_layers_and_functions() {
    let (x, p) = (Variable::from(Stream::new(1).normal(&[4, 2, 8])), Parameters::with_seed(0));
    let past = Variable::ones([4, 4]).tril(0);
    let block = pf::TransformerEncode::new(2).dim_feedforward(8).dropout(0.0);
    let (causal, heads) = (block.clone().causal(true).call(&x, None, None, &p), x.permute([1, 0, 2]));
    let hidden = (1.0 - &past).cast(DType::Bool);
    for mask in [Mask::keep(&past), Mask::keep(past.cast(DType::I64)), Mask::hide(hidden), Mask::additive(past.log())] {
        assert_close(block.call(&x, &mask, None, &p), causal.value());
        assert_close(block.call(&x, Some(&mask), None, &p), causal.value());
        let expected = f::causal_attention(&heads, &heads, &heads, None).value();
        assert_close(f::scaled_dot_product_attention(&heads, &heads, &heads, &mask), &expected);
        assert_close(f::scaled_dot_product_attention(&heads, &heads, &heads, &Some(mask)), expected);
    }
    assert_close(block.call(&x, Mask::keep(past.broadcast([2, 4, 4])), None, &p), causal.value());
    assert_refused("only 0 and 1", || block.call(&x, Mask::keep(past.log()), None, &p));
    assert_refused("only 0 and 1", || f::scaled_dot_product_attention(&heads, &heads, &heads, Mask::hide(&past * 2.0)));
}

#[test]
fn padding_is_marked_either_way_and_a_query_that_sees_nothing_gives_zeros() {
    let (x, p) = (Variable::from(Stream::new(2).normal(&[3, 2, 4])), Parameters::with_seed(0));
    let (layer, tokens) = (pf::MultiHeadAttention::new(2), Variable::new([[1, 1, 0], [0, 0, 0]]));
    let short = x.slice((..2, ..1));
    let expected = layer.call(x.slice((.., ..1)), &short, &short, None, None, &p).0.value();
    for padding in [Mask::keep(&tokens), Mask::hide(1.0 - &tokens)] {
        let y = layer.call(&x, &x, &x, None, &padding, &p).0;
        assert_close(y.slice((.., ..1)), &expected);
        assert_close(y.slice((.., 1)), Array::zeros([3, 4]));
    }
}
