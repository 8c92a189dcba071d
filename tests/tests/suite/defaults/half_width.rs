//! Half-width results that fit their dtype, though a step on the way to them does not.

use nbla::prelude::*;
use nbla_tests::Tolerance;

use super::assert_refused;

fn f16(values: impl Into<Array>) -> Variable {
    values.into().cast(DType::F16).into()
}

fn bf16(values: impl Into<Array>) -> Variable {
    values.into().cast(DType::BF16).into()
}

/// Checks that a half-width result is `expected`, but for one rounding.
#[track_caller]
fn assert_rounded(found: Variable, expected: impl Into<Array>) {
    let rtol = match found.dtype() {
        DType::F16 => 1.0 / 1024.0,
        DType::BF16 => 1.0 / 128.0,
        other => panic!("expected a half-width result, not {other}"),
    };
    let (found, expected) = (found.value().reshape([found.size()]), expected.into());
    Tolerance { atol: 1e-6, rtol }.compare("the result", &found, &expected.reshape([expected.size()])).unwrap();
}

/// The gradient of `x`, when that of the result is `seed`.
fn gradient(x: Variable, function: impl Fn(&Variable) -> Variable, seed: Variable) -> Variable {
    let x = x.with_grad();
    function(&x).backward_with(seed);
    x.grad().unwrap()
}

#[test]
fn sums_and_products_of_several_terms_are_rounded_once() {
    assert_rounded(f::add_n(vec![bf16(1.0); 300]), 300.0);
    assert_rounded(f::mul_n([256.0, 256.0, 0.25].map(f16)), 16384.0);
    assert_rounded(f::einsum([[256.0], [256.0], [0.25]].map(f16), "i,i,i"), 16384.0);
    assert_rounded(gradient(f16([256.0, 256.0, 0.25, 0.25]), |x| x.prod(), f16(1.0)), [16.0, 16.0, 16384.0, 16384.0]);
    let mean = f::AveragePooling::new([3]).stride([1]).pad([1]).including_pad(false);
    assert_rounded(mean.call(f16([[[60_000.0; 3]]])), [60_000.0; 3]);
    let [row, tap] = [[1, 1, 1, 300], [1, 1, 1, 1]].map(|shape| bf16(Array::ones(shape)));
    assert_rounded(row.adaptive_separable_convolution(tap, row.reshape([1, 300, 1, 1])), 300.0);
    assert_rounded(f16([[[[300.0, 300.0]]]]).patch_correlation(f16([[[[300.0, -299.0]]]])), 300.0);
    let flat = f16([[[20_000.0, 0.0]; 16], [[20_000.0, 0.0]; 16]]);
    assert_rounded(flat.ifft(2).slice((0, 0)), [20_000.0, 0.0]);
    assert_refused("one dtype", || f::einsum([f16([1.0]), bf16([1.0])], "i,i"));
}

#[test]
fn scaling_by_a_norm_works_for_large_and_small_values() {
    assert_rounded(f16([48_000.0, 64_000.0]).norm_normalization([0]), [0.6, 0.8]);
    assert_rounded(f16([0.0, 0.0]).norm_normalization([0]), [0.0, 0.0]);
    assert_rounded(f16([[48_000.0, 64_000.0]]).weight_normalization(f16([1.0])), [0.6, 0.8]);
    assert_rounded(f::spectral_norm(f16([[400.0, 0.0], [0.0, 100.0]]), f16([1.0, 0.0])), [1.0, 0.0, 0.0, 0.25]);
    assert_rounded(f::vat_noise(f16([[300.0, 400.0]]), f16([[0.0, 0.0]])), [0.6, 0.8]);
    assert_rounded(gradient(f16([0.0; 2]), |x| x.clip_grad_by_norm(1.0), f16([48_000.0, 64_000.0])), [0.6, 0.8]);
    let p = Parameters::new().with_dtype(DType::F16);
    assert_rounded(pf::weight_normalization(f16([[300.0, 400.0]]), p), [300.0, 400.0]);
}

#[test]
fn statistics_are_taken_and_applied_in_f32() {
    let x = f16(Array::from_fn([1000, 1], |at| [90.0f32, 110.0][at % 2]));
    let (_, mean, variance) = f::BatchNormalization::new().call_with_statistics(&x, None, None, None, None);
    assert_rounded(f::concatenate([mean, variance], 0), [100.0, 100.0]);
    assert_rounded(f::mean_subtraction(&x, f16([0.0]), [0]).slice(..2), [-10.0, 10.0]);
    assert_rounded(x.abs().binary_weight(1).slice(0), 100.0);

    let running = f::BatchNormalization::new().batch_stat(false).eps(0.0);
    let y = running.call(bf16([[201.0]]), None, None, Some(&bf16([[200.0]])), Some(&bf16([[9.0]])));
    assert_rounded(y, 1.0 / 3.0);
    // The mean is 200.5, which bf16 lacks. Two values always become -1 and 1, so their gradients are zero.
    let normalize = |x: &Variable| f::LayerNormalization::new().eps(0.0).call(x, None, None);
    assert_rounded(gradient(bf16([[200.0, 201.0]]), normalize, bf16([[0.0, 1.0]])), [0.0, 0.0]);
}

#[test]
fn warps_and_resizes_reach_every_pixel() {
    let stripes = Array::from_fn([1, 1, 1, 601], |at| (at % 2) as f32);
    let (x, still) = (bf16(&stripes), bf16(Array::zeros([1, 2, 1, 601])));
    assert_rounded(x.warp_by_flow(&still), &stripes);
    assert_rounded(x.deformable_convolution(bf16([[[[1.0]]]]), &still, None, None), &stripes);
    // The point lies at 300 + 300 * 0.5625, three quarters of the way to a stripe.
    assert_rounded(f::WarpByGrid::new().align_corners(true).call(&x, bf16([[[[0.5625, 0.0]]]])), 0.75);
    let grid = f::AffineGrid::new([1, 601]).align_corners(true).call(bf16([[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]]));
    assert_rounded(grid.slice((0, 0, 301, 0)), 1.0 / 300.0);
    let halved = f::ImageAugmentation::new().min_scale(0.5).max_scale(0.5).shape([1, 300]);
    assert_rounded(halved.call(x.narrow(3, 0, 600)), [0.5; 300]);
    // The first weights of a cubic add up to more than one.
    let cubic = f::OnnxResize::new().sizes([8]).mode(f::Interpolation::Cubic);
    assert_rounded(cubic.call(f16([64_000.0; 4])), [64_000.0; 8]);
}

#[test]
fn the_parts_of_a_gate_are_added_before_they_are_rounded() {
    // The input gives 257 and the state -256.
    let (y, _) = f::rnn(bf16([[[256.0, 1.0]]]), bf16([[[[1.0]]]]), bf16([[[1.0, 1.0, -256.0]]]), None, None);
    assert_rounded(y, 1f64.tanh());
    // The input gives 90,000 and the state -90,000, so each gate is half open.
    let (h, c) = (f16([[[[300.0]]]]), f16([[[[2.0]]]]));
    let (_, _, c) = f::lstm(f16([[[300.0]]]), h, c, f16([[[[300.0, -300.0]]; 4]]), None, None);
    assert_rounded(c, 1.0);
}

#[test]
fn steps_within_elementwise_results_are_not_rounded() {
    let smoothed = f::SoftmaxCrossEntropy::new().label_smoothing(0.5);
    assert_rounded(smoothed.call(f16([[40_000.0, -40_000.0]]), [0]), 20_000.0);
    assert_rounded(gradient(bf16(0.125), |x| x.sinc(), bf16(1.0)), (0.125f64.cos() - 8.0 * 0.125f64.sin()) * 8.0);
    assert_rounded(f::dequantize_linear([100_000], f16([0.25]), [0]), 25_000.0);
    // The quotient is 85.33, which bf16 would round to 85.5.
    assert_eq!(f::quantize_linear(bf16([256.0]), bf16([3.0]), [0]).item(), 85.0);
    let kept = f::Dropout::new().probability(0.9965).seed(1).call(bf16(Array::ones([1_000_000]))).mean().item();
    assert!((kept - 1.0).abs() < 0.1, "{kept}");
}

#[test]
fn a_scalar_is_compared_as_the_array_would_hold_it() {
    let x = bf16([0.1, -10_000.0]);
    assert_rounded(x.equal_scalar(0.1), [1.0, 0.0]);
    assert_rounded(x.less_equal_scalar(-10_000.0), [0.0, 1.0]);
    assert_rounded(f16([f32::INFINITY]).greater_scalar(1e9), [1.0]);
}
