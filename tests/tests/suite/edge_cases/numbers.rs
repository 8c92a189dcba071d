use std::f32::consts::LN_2;

use nbla::prelude::*;
use nbla_tests::{Mode, Tolerance};

use super::{assert_values, check, check_from, in_every_mode};

const NORMALIZED: [[f32; 1]; 4] = [[-1.638087], [-0.569043], [0.5], [3.70713]];

fn batch_normalization(x: &Variable, p: &Parameters) -> Variable {
    let layer = pf::BatchNormalization::new().gamma_initializer(Initializer::constant(2.0));
    layer.beta_initializer(Initializer::constant(0.5)).call(x, p)
}

fn statistic(p: &Parameters, name: &str) -> Array {
    p.scope("bn").get(name).unwrap().value()
}

#[test]
fn batch_normalization_has_pytorchs_value_gradient_and_statistics() {
    let (x, seed) = (Array::from([[1.], [2.], [3.], [6.]]), Array::from([[1.], [0.], [0.], [0.]]));
    let dx = [0.496343, -0.419981, -0.267261, 0.190899];
    let p = Parameters::new();
    let layer = |[x]: [&Variable; 1]| batch_normalization(x, &p);
    check_from(Some(seed), [x.clone()], layer, NORMALIZED.as_flattened(), [&dx]);
    for mode in Mode::ALL {
        let p = Parameters::new();
        mode.run(|| Ok(vec![batch_normalization(&Variable::new(&x), &p)]), |_, _| Some(x.clone())).unwrap();
        assert_values(&statistic(&p, "mean"), &[0.3]);
        assert_values(&statistic(&p, "var"), &[1.366667]);
    }
}

#[test]
fn a_large_mean_does_not_cancel_the_variance() {
    let (x, p) = (Variable::new([[10_001.], [10_002.], [10_003.], [10_006.]]), Parameters::new());
    Tolerance { atol: 1e-3, rtol: 0.0 }.compare("y", &batch_normalization(&x, &p).value(), &NORMALIZED.into()).unwrap();
    assert_values(&statistic(&p, "var"), &[1.366667]);
    assert_values(&x.var().value(), &[14.0 / 3.0]);
}

#[test]
fn one_value_per_channel_is_an_error_that_leaves_the_statistics() {
    let p = Parameters::new();
    for result in in_every_mode(|| batch_normalization(&Variable::new([[1.0, 2.0]]), &p)) {
        assert!(result.unwrap_err().message().contains("more than one value"));
    }
    assert_values(&statistic(&p, "mean"), &[0.0, 0.0]);
    assert_values(&statistic(&p, "var"), &[1.0, 1.0]);
}

#[test]
fn extreme_logits_have_a_finite_loss_and_gradient() {
    let loss = |[x]: [&Variable; 1]| x.softmax_cross_entropy(Variable::new([0]));
    check([[[1e8; 3]].into()], loss, &[1.098612], [&[-2. / 3., 1. / 3., 1. / 3.]]);
    check([[[0., f32::NEG_INFINITY, 0.]].into()], loss, &[LN_2], [&[-0.5, 0., 0.5]]);
}

#[test]
fn a_label_that_is_no_class_is_an_error_that_names_its_row() {
    for labels in [Array::from([0, 3]), [0.0, 3.0].into(), [0.0, 1.5].into(), [0.0, f32::NAN].into()] {
        for result in in_every_mode(|| Variable::zeros([2, 3]).softmax_cross_entropy(&labels)) {
            assert!(result.unwrap_err().message().contains("row 1"), "{labels}");
        }
    }
}

#[test]
fn a_label_that_is_named_is_ignored() {
    let loss = f::SoftmaxCrossEntropy::new().ignore_label(-1);
    for label in [Array::from([-1]), [-1.0].into()] {
        check([[[1., 2., 3.]].into()], |[x]| loss.call(x, &label), &[0.], [&[0.; 3]]);
    }
}

#[test]
fn nan_scores_count_as_wrong() {
    let scores = Variable::new([[f32::NAN; 3], [f32::NAN, 0., 0.], [1., f32::NAN, 0.], [1., 0., 0.]]);
    for error in in_every_mode(|| f::TopNError::new().call(&scores, Variable::new([0; 4]))) {
        assert_values(&error.unwrap(), &[1., 1., 1., 0.]);
    }
}

#[test]
fn activations_do_not_overflow() {
    let x = || [Array::from([-200., 0., 200.])];
    check(x(), |[x]| x.sigmoid(), &[0., 0.5, 1.], [&[0., 0.25, 0.]]);
    check(x(), |[x]| x.apply(f::Elu::new()), &[-1., 0., 200.], [&[0., 1., 1.]]);
    check(x(), |[x]| x.apply(f::Softplus::new()), &[0., LN_2, 200.], [&[0., 0.5, 1.]]);
    check(x(), |[x]| x.tanh(), &[-1., 0., 1.], [&[0., 1., 0.]]);
}

#[test]
fn powers_and_norms_have_finite_gradients_at_zero() {
    for (power, y, dx) in [(0., [1., 1.], [0., 0.]), (1., [0., -3.], [1., 1.]), (2., [0., 9.], [0., -6.])] {
        check([[0., -3.].into()], |[x]| x.pow_scalar(power), &y, [&dx]);
        check([[0., -3.].into()], |[x]| x.pow2(Variable::new(power)), &y, [&dx]);
    }
    check([[0., 0.].into()], |[x]| x.norm(), &[0.], [&[0., 0.]]);
}

#[test]
fn dropout_keeps_its_mask_and_draws_another_each_time() {
    let p = Parameters::new();
    for mode in Mode::ALL {
        let [first, second] = [(); 2].map(|()| {
            let x = Variable::zeros([1000]).with_grad();
            mode.run(|| Ok(vec![pf::dropout(&x, 0.5, &p)]), |_, _| Some(Array::ones([1000]))).unwrap();
            x.grad().unwrap().to_vec::<f32>()
        });
        assert!(first.iter().all(|dx| [0., 2.].contains(dx)) && first.contains(&0.) && first.contains(&2.));
        assert_ne!(first, second);
    }
    check([[1., -2.].into()], |[x]| pf::dropout(x, 0.0, &p), &[1., -2.], [&[1., 1.]]);
}
