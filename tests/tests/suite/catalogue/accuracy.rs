//! Formulas against the standard library, over the whole range of floats.

use nbla::assert_close;
use nbla::prelude::*;

type Row = (&'static str, fn(&Variable) -> Variable, fn(f64) -> f64);

const ROWS: &[Row] = &[
    ("tan", Variable::tan, f64::tan),
    ("sinh", Variable::sinh, f64::sinh),
    ("cosh", Variable::cosh, f64::cosh),
    ("asin", Variable::asin, f64::asin),
    ("acos", Variable::acos, f64::acos),
    ("atan", Variable::atan, f64::atan),
    ("asinh", Variable::asinh, f64::asinh),
    ("acosh", Variable::acosh, f64::acosh),
    ("atanh", Variable::atanh, |x| 0.5 * (x.ln_1p() - (-x).ln_1p())),
    ("round", Variable::round, f64::round),
    ("ceil", Variable::ceil, f64::ceil),
    ("mod2", |x| x.mod2(x.full_like(0.3f32.into())), |x| x % f64::from(0.3f32)),
    ("erf", Variable::erf, erf),
    ("log_sigmoid", Variable::log_sigmoid, |x| if x.is_nan() { x } else { x.min(0.0) - (-x.abs()).exp().ln_1p() }),
    ("atan2", |x| x.atan2(x.full_like(-2.0)), |x| (x + 0.0).atan2(-2.0)),
];

/// From the series whose terms are all positive.
fn erf(x: f64) -> f64 {
    if x.abs() > 6.0 {
        return x.signum();
    }
    let terms = (1..200).scan(x, |term, n| Some(std::mem::replace(term, *term * 2.0 * x * x / f64::from(2 * n + 1))));
    terms.sum::<f64>() * std::f64::consts::FRAC_2_SQRT_PI * (-x * x).exp()
}

#[test]
fn formulas_are_accurate_from_tiny_inputs_to_infinite_ones() {
    let near = [0.0, 0.499_999_97, 0.5, 0.999_999, 1.0, 1.000_001, 2.5, 89.2, 8_388_609.0, f32::INFINITY, f32::NAN];
    let sizes =
        (-300..300).map(|power| 1.25f32.powi(power)).chain((1..700).map(|step| step as f32 / 100.0)).chain(near);
    let inputs: Vec<f32> = sizes.flat_map(|size| [size, -size]).collect();
    for (name, function, reference) in ROWS {
        for (dtype, tolerance) in [(DType::F32, 1e-5), (DType::F64, 1e-13)] {
            let found = function(&Variable::new(&inputs).cast(dtype)).cast(DType::F64).to_vec::<f64>();
            for (&x, found) in inputs.iter().zip(found) {
                let exact = reference(x.into());
                let exact = if dtype == DType::F32 { f64::from(exact as f32) } else { exact };
                let close = exact.is_finite() && (found - exact).abs() <= tolerance * exact.abs() + 1e-37;
                assert!(
                    close || found == exact || found.is_nan() && exact.is_nan(),
                    "{name}({x}) in {dtype} is {found}, not {exact}"
                );
            }
        }
    }
}

#[test]
fn activations_keep_nan_and_have_finite_slopes_far_out() {
    let activations = [
        Variable::relu,
        Variable::relu6,
        Variable::elu,
        Variable::selu,
        Variable::gelu,
        Variable::gelu_exact,
        Variable::swish,
        Variable::mish,
        Variable::hard_sigmoid,
        Variable::hard_tanh,
        Variable::softplus,
        Variable::softsign,
        Variable::log_sigmoid,
        Variable::tanh_shrink,
    ];
    for (number, activation) in activations.into_iter().enumerate() {
        assert!(activation(&Variable::new(f32::NAN)).item().is_nan(), "activation {number}");
        let x = Variable::new([-1e30, -200.0, 200.0, 1e30]).with_grad();
        activation(&x).sum().backward();
        assert!(x.grad().unwrap().to_vec::<f32>().iter().all(|slope| slope.is_finite()), "activation {number}");
    }
}

#[test]
fn long_totals_lose_nothing_to_rounding() {
    let count = 3_000_000;
    assert_close(Variable::full([count], 0.1).cumsum(0).slice(-1) / count as f64, 0.1);
    assert_close((Variable::new([1.0, 2.0, 3.0, 6.0]) + 1e4).var(), 14.0 / 3.0);
    assert_close(Variable::full([100_000], 2.0).cast(DType::F16).mean(), 2.0);
}

#[test]
fn integers_stay_exact() {
    let big = (1i64 << 53) + 1;
    let x = Variable::new([big, big - 1, 3]);
    assert_eq!(x.cumsum(0).to_vec::<i64>(), [big, 2 * big - 1, 2 * big + 2]);
    assert_eq!(x.argsort(0).to_vec::<i32>(), [2, 1, 0]);
    assert_eq!(x.flip([0]).argmax(0).to_vec::<i32>(), [2]);
    assert_eq!(x.mod2(Variable::new(2i64)).to_vec::<i64>(), [1, 0, 1]);
}

#[test]
fn label_smoothing_mixes_the_target_with_a_uniform_one() {
    let scores = Variable::new([[0.1, 0.2, 0.7], [0.3, 0.3, 0.4]]).ln();
    let loss = f::SoftmaxCrossEntropy::new().label_smoothing(0.3).ignore_label(-1).call(scores, Variable::new([2, -1]));
    assert_close(loss, [-(0.1 * 0.1f64.ln() + 0.1 * 0.2f64.ln() + 0.8 * 0.7f64.ln()), 0.0]);
}

#[test]
fn logsumexp_and_std_hold_at_the_extremes() {
    let (inf, nan) = (f32::INFINITY, f32::NAN);
    let sums = f::logsumexp_axes([[-inf, -inf], [inf, 0.0], [-inf, 3.0], [-1e30, -1e30], [nan, 0.0]], [1]);
    assert_eq!(sums.to_vec::<f32>()[..4], [-inf, inf, 3.0, -1e30]);
    assert!(sums.slice(4).item().is_nan());
    let equal = Variable::new([2.0, 2.0]).with_grad();
    assert_close(&grad(equal.std(), [&equal])[0], [0, 0]);
    assert_close(Variable::new([-300.0, 0.0, 300.0]).cast(DType::F16).std(), 300);
}

#[test]
fn a_vector_in_a_product_is_a_row_on_the_left_and_a_column_on_the_right() {
    let matrix = [[1.0, 2.0], [3.0, 4.0]];
    assert_close(f::matmul([1.0, 10.0], matrix), [31, 42]);
    assert_close(f::matmul([matrix], [1.0, 10.0]), [[21, 43]]);
    assert_close(f::matmul([1.0, 10.0], [2.0, 3.0]), 32);
}

#[test]
fn an_integer_total_that_its_dtype_cannot_hold_is_an_error() {
    let bytes = Variable::new([[200u8, 55], [1, 0]]);
    assert_eq!(bytes.sum_axes([1]).to_vec::<u8>(), [255, 1]);
    assert_eq!(f::prod([i64::MAX, i64::MAX, i64::MAX, 0]).to_vec::<i64>(), [0]);
    for total in [Variable::sum, Variable::prod, |x: &Variable| x.reshape([4]).cumsum(0)] {
        let error = nbla::catch(|| total(&bytes.maximum_scalar(1.0))).unwrap_err();
        assert!(error.message().contains("does not fit u8"), "{error}");
    }
}

#[test]
fn long_integer_arrays_are_computed_whole() {
    let axis_positions = Variable::new(Array::arange(30_000, DType::I32)).reshape([3, -1]);
    let doubled = &axis_positions + axis_positions.slice(0);
    assert_eq!(doubled.slice((2, -1)).item(), 29_999.0 + 9_999.0);
    assert_eq!(axis_positions.sum_axes([1]).to_vec::<i32>(), [49_995_000, 149_995_000, 249_995_000]);
    assert_eq!(axis_positions.max_axes([0]).value(), axis_positions.slice(2).value());
}

#[test]
fn half_width_norms_do_not_overflow_on_the_way() {
    let half = |x: Variable| x.cast(DType::F16);
    assert_close(half(Variable::new([300.0, 400.0])).norm(), 500);
    assert_close(half(Variable::new([-300.0, 300.0])).layer_normalization(None, None).round(), [-1, 1]);
    assert_close(half(Variable::full([1, 4096], 4.0)).rms_normalization(None).slice((0, 0)), 1);
    assert_close(half(Variable::new([300.0, 0.0, 0.0, 0.0])).var().cast(DType::F32), 22_496);
}
