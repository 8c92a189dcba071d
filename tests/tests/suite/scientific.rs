use std::f64::consts::TAU;

use nbla::assert_close;
use nbla::prelude::*;
use nbla_core::random::Stream;
use rand::RngExt;

#[test]
fn the_fourier_transform_is_the_sum_that_defines_it() {
    let mut stream = Stream::new(0);
    for _ in 0..20 {
        let (rows, columns) = (stream.random_range(1..7), stream.random_range(1..20));
        let x = stream.normal(&[rows, columns, 2]).cast(DType::F64);
        let values = x.to_vec::<f64>();
        let part = |index: usize| {
            let term = |(point, value): (usize, &[f64])| {
                let turns = |own: usize, other: usize, len: usize| (own * other) as f64 / len as f64;
                let turns = turns(point / columns, index / 2 / columns, rows)
                    + turns(point % columns, index / 2 % columns, columns);
                let (sin, cos) = (-TAU * turns).sin_cos();
                [value[0] * cos - value[1] * sin, value[0] * sin + value[1] * cos][index % 2]
            };
            values.chunks(2).enumerate().map(term).sum::<f64>()
        };
        let y = f::fft(&x, 2);
        assert_close(&y, Array::from_fn(x.shape(), part));
        assert_close(y.ifft(2), &x);
        assert_close(f::Fft::new(2).normalized(true).call(&x).norm(), f::norm(&x));
    }
}

#[test]
fn the_short_time_transform_can_be_undone_at_odd_sizes_too() {
    for (window, stride, size, len) in [(8, 2, 8, 32), (5, 2, 5, 21), (6, 3, 10, 30)] {
        let x = Stream::new(0).normal(&[2, len]);
        let (real, imaginary) = f::stft(&x, window, stride, size);
        assert_close(f::istft(real, imaginary, window, stride, size), x);
    }
}

#[test]
fn inverses_determinants_and_factors_agree_with_their_definitions() {
    let mut stream = Stream::new(0);
    for size in 1..12 {
        let a = Variable::from(stream.normal(&[2, size, size]).cast(DType::F64));
        let gram = a.matmul(a.swap_axes(1, 2));
        let factor = gram.batch_cholesky();
        assert_close(a.batch_inv().matmul(&a), Variable::ones([2, size]).matrix_diag());
        assert_close(factor.matmul(factor.swap_axes(1, 2)), gram);
        assert_close(factor.tril(0), &factor);
        assert_close(a.batch_logdet(), factor.matrix_diag_part().log().sum_axes([1]));
        assert_close(a.batch_det().abs().log(), a.batch_logdet());
    }
}

#[test]
fn a_singular_matrix_has_a_determinant_of_zero_and_is_named_by_what_cannot_take_it() {
    let x = Variable::new([[[2.0, 0.0], [0.0, 1.0]], [[1.0, 2.0], [2.0, 4.0]]]);
    assert_close(x.batch_det(), [2.0, 0.0]);
    assert_eq!(f::BatchInv::new().try_call(&x).unwrap_err().message(), "matrix 1 is singular");
    assert_eq!(f::BatchCholesky::new().try_call(&x).unwrap_err().message(), "matrix 1 is not positive definite");
}
