//! What nbla does where NNabla does otherwise.

use nbla::prelude::*;
use nbla::{assert_close, auto_forward, with_auto_forward};

use crate::defaults::{assert_refused, weight};

/// The cross-entropy of two equal scores.
const EVEN: f64 = std::f64::consts::LN_2;

rows! {
    "Auto-forward" =>
        assert!(auto_forward()),
        with_auto_forward(false, || assert!(!auto_forward() && std::thread::spawn(auto_forward).join().unwrap()));
    "Freeing values" => {
        let y = Variable::new([0.0, 1.0]).exp();
        let value = y.value();
        assert!(!value.is_reusable());
        drop(y);
        assert!(value.is_reusable());
    };
    "Reading a freed or uncomputed value" =>
        assert_refused("forward", || with_auto_forward(false, || Variable::new(1.0).exp()).item()),
        assert_refused("backward_retaining", || {
            let y = Variable::new(1.0).with_grad().exp();
            (0..2).for_each(|_| y.backward());
        });
    "`no_grad`" => {
        let x = Variable::new(1.0).with_grad();
        assert!(x.exp().need_grad() && !no_grad(|| x.exp()).need_grad());
    };
    "`update`" => {
        let p = Parameters::new();
        let w = weight(&p, "w", 1.0);
        w.square().backward();
        Solver::new(Sgd::new(0.25), &p).update();
        assert!(w.item() == 0.5 && w.grad().is_none());
    };
    "Weight decay" => assert_close(moved(0.0, 2, |p| Solver::new(Sgd::new(0.5), p).weight_decay(0.2)), 0.9 * 0.9);
    "Decoupled decay (AdamW, SgdW)" =>
        assert_close(moved(0.0, 1, |p| Solver::new(AdamW::new(0.5), p).weight_decay(0.2)), 0.9),
        assert_close(moved(0.0, 1, |p| Solver::new(SgdW::new(0.5), p).weight_decay(0.2)), 0.9);
    // The first moment is 0.1, and the bound is 1 + 1 / 0.5.
    "`AmsBound`'s upper bound" =>
        assert_close(moved(1.0, 1, |p| Solver::new(AmsBound::new(10.0).final_lr(1.0).gamma(0.5), p)), 1.0 - 0.3);
    "Broadcasting" => assert_close(&(Variable::zeros([2, 2]) + Variable::new([1.0, 2.0])), [[1.0, 2.0]; 2]);
    "Labels" =>
        assert_close(scores().softmax_cross_entropy([1]), [EVEN]),
        assert_close(scores().softmax_cross_entropy([[1]]), [[EVEN]]),
        assert_refused("the label 2", || scores().softmax_cross_entropy([2]));
    "A negative label" =>
        assert_refused("the label -1", || scores().softmax_cross_entropy([-1])),
        assert_close(f::SoftmaxCrossEntropy::new().ignore_label(-1).call(scores(), [-1]), [0.0]);
    "A probability outside 0 to 1 in a loss" =>
        assert_refused("not 2", || f::binary_cross_entropy([2.0], [1.0])),
        assert_close(f::BinaryCrossEntropy::new().check_range(false).call([2.0], [1.0]), [-EVEN]);
    "`half_pixel` resizing to one pixel" =>
        assert_close(to_one_pixel().call([1.0, 2.0, 6.0]), [2.0]),
        assert_close(to_one_pixel().single_from_first(true).call([1.0, 2.0, 6.0]), [1.0]);
    "NaN" =>
        assert_close(f::relu([f32::NAN]), [f32::NAN]),
        assert_close(f::top_n_error([[f32::NAN, 0.0]], [0], 1), [1.0]);
    "Layer normalization's short form" =>
        assert_close(f::layer_normalization([[[1.0, 3.0], [8.0, 0.0]]], None, None), [[[-1.0, 1.0], [1.0, -1.0]]]);
}

fn scores() -> Variable {
    Variable::zeros([1, 2])
}

fn to_one_pixel() -> f::Interpolate {
    f::Interpolate::new([1], f::Interpolation::Linear).half_pixel(true)
}

/// A weight of one, after some steps with a constant gradient.
fn moved(gradient: f64, steps: usize, solver: fn(&Parameters) -> Solver) -> f64 {
    let p = Parameters::new();
    let (w, solver) = (weight(&p, "w", 1.0), solver(&p));
    (0..steps).for_each(|_| solver.minimize(&w * gradient));
    w.item()
}
