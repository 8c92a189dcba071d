//! The names, shapes and modes of the layers' parameters.

use nbla::assert_close;
use nbla::prelude::*;

type Row = (fn(Variable, &Parameters) -> Variable, &'static [(&'static str, &'static [usize])]);

#[test]
fn parameters_have_the_names_and_shapes_of_nnabla() {
    const STATISTIC: &[usize] = &[1, 4, 1, 1];
    let rows: &[Row] = &[
        (|x, p| pf::affine(x, [3, 2], p), &[("affine/W", &[120, 3, 2]), ("affine/b", &[3, 2])]),
        (|x, p| pf::Linear::new(3).with_bias(false).call(x, p), &[("affine/W", &[6, 3])]),
        (|x, p| pf::Convolution::new(6, [3, 2]).group(2).call(x, p), &[("conv/W", &[6, 2, 3, 2]), ("conv/b", &[6])]),
        (
            |x, p| pf::Convolution::new(7, [3, 2]).channel_last(true).call(x, p),
            &[("conv/W", &[7, 3, 2, 6]), ("conv/b", &[7])],
        ),
        (
            |x, p| pf::Deconvolution::new(6, [3, 2]).group(2).call(x, p),
            &[("deconv/W", &[4, 3, 3, 2]), ("deconv/b", &[6])],
        ),
        (
            |x, p| pf::Deconvolution::new(7, [3, 2]).channel_last(true).call(x, p),
            &[("deconv/W", &[6, 3, 2, 7]), ("deconv/b", &[7])],
        ),
        (
            |x, p| pf::DepthwiseConvolution::new([3, 2]).multiplier(2).call(x, p),
            &[("depthwise_conv/W", &[8, 3, 2]), ("depthwise_conv/b", &[8])],
        ),
        (
            |x, p| pf::DepthwiseDeconvolution::new([3, 2]).divisor(2).call(x, p),
            &[("depthwise_deconv/W", &[4, 3, 2]), ("depthwise_deconv/b", &[2])],
        ),
        (|x, p| pf::Prelu::new().shared(false).call(x, p), &[("prelu/slope", &[4])]),
        (|x, p| pf::embed(x, 5, 3, p), &[("embed/W", &[5, 3])]),
        (
            |x, p| pf::batch_normalization(x, p),
            &[("bn/beta", STATISTIC), ("bn/gamma", STATISTIC), ("bn/mean", STATISTIC), ("bn/var", STATISTIC)],
        ),
    ];
    for (layer, expected) in rows {
        let p = Parameters::new();
        _ = layer(Variable::ones([2, 4, 5, 6]), &p);
        let found: Vec<_> = p.iter().collect();
        assert_eq!(Vec::from_iter(found.iter().map(|(name, value)| (name.as_str(), value.shape()))), *expected);
    }
}

#[test]
fn weights_fill_the_limit_of_glorot_unless_another_initializer_is_given() {
    let (p, x) = (Parameters::with_seed(0), Variable::zeros([1, 10, 3, 3]));
    _ = pf::convolution(&x, 20, [3, 3], &p);
    let share = p.get("conv/W").unwrap().abs().max().item() / (6.0f64 / (9.0 * 30.0)).sqrt();
    assert!((0.99..=1.0).contains(&share), "{share}");
    assert_close(pf::Affine::new(1).bias_initializer(Initializer::constant(3.0)).call(x, &p), [[3]]);
}

#[test]
fn running_statistics_move_only_in_plain_training() {
    let (p, x) = (Parameters::new(), Variable::new([[1.0], [3.0]]));
    for view in [p.fixed_statistics(), p.frozen()] {
        assert_close(pf::batch_normalization(&x, view), [[-1], [1]]);
    }
    _ = no_grad(|| pf::batch_normalization(&x, &p));
    assert_close(pf::batch_normalization(&x, p.eval()), &x);
    _ = pf::batch_normalization(&x, &p);
    assert_close(pf::batch_normalization(&x, p.eval()), (x - 0.2) / 1.1f64.sqrt());
}

#[test]
fn a_wrong_input_names_the_layer_and_the_line_and_creates_nothing() {
    let p = Parameters::new();
    let (line, error) = (line!(), pf::Convolution::new(8, [3, 3]).try_call(Variable::zeros([2, 5]), &p).unwrap_err());
    assert_eq!((error.function(), error.location().map(|place| place.line())), (Some("convolution"), Some(line)));
    assert!(p.is_empty());
}
