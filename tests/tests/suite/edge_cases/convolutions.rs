use nbla::prelude::*;

use super::{check, check_from, counting};

#[test]
fn a_stride_may_leave_input_unused_by_different_amounts() {
    let dx = [[1., 2., 4., 2., 3.], [4., 5., 10., 5., 6.], [7., 8., 16., 8., 9.], [0.; 5]];
    check(
        [counting(&[1, 1, 4, 5]), counting(&[1, 1, 3, 3])],
        |[x, w]| f::Convolution::new().stride([2, 2]).call(x, w, None),
        &[411., 501.],
        [dx.as_flattened(), &[4., 6., 8., 14., 16., 18., 24., 26., 28.]],
    );
}

#[test]
fn a_strided_deconvolution_has_both_gradients() {
    check_from(
        Some(counting(&[1, 1, 1, 5])),
        [counting(&[1, 1, 1, 2]), counting(&[1, 1, 1, 3])],
        |[x, w]| f::Deconvolution::new().stride([1, 2]).call(x, w, None),
        &[1., 2., 5., 4., 6.],
        [&[14., 26.], &[7., 10., 13.]],
    );
}

#[test]
fn a_kernel_may_be_a_transposed_view() {
    check(
        [counting(&[1, 1, 2, 3]), counting(&[1, 1, 2, 2])],
        |[x, w]| x.convolution(w.permute([0, 1, 3, 2]), None),
        &[35., 45.],
        [&[1., 4., 3., 2., 6., 4.], &[3., 9., 5., 11.]],
    );
}

#[test]
fn the_layout_is_not_guessed_from_equal_sizes() {
    check(
        [counting(&[1, 2, 2, 2]), Array::from([1.0, 10.0]).reshape([1, 2, 1, 1])],
        |[x, w]| x.convolution(w, None),
        &[51., 62., 73., 84.],
        [&[1., 1., 1., 1., 10., 10., 10., 10.], &[10., 26.]],
    );
}

#[test]
fn a_maximum_is_the_nan_or_else_the_first_of_the_greatest() {
    let rows = [
        ([2., f32::NAN, 7., 3.], f32::NAN, [0., 1., 0., 0.]),
        ([f32::NEG_INFINITY; 4], f32::NEG_INFINITY, [1., 0., 0., 0.]),
        ([0.; 4], 0., [1., 0., 0., 0.]),
    ];
    for (x, y, dx) in rows {
        let x = Array::from(x).reshape([1, 1, 2, 2]);
        check([x.clone()], |[x]| x.max_pooling([2, 2]), &[y], [&dx]);
        check([x.clone()], |[x]| x.max(), &[y], [&dx]);
        // Enough channels to fill vectors.
        let wide = x.broadcast_to([1, 33, 2, 2]).contiguous();
        check([wide], |[x]| x.max_pooling([2, 2]), &[y; 33], [[dx; 33].as_flattened()]);
    }
}
