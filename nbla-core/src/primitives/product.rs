//! The matrix product.

use super::working_dtype;
use crate::error::require;
use crate::{Array, Device, OrRaise, Precision, broadcast_shapes};

/// `a · b + bias` over the last two axes: `[.., m, k]` by `[.., k, n]`, with the leading axes broadcast together.
///
/// The bias has `n` elements.
pub fn matrix_product(a: &Array, b: &Array, bias: Option<&Array>) -> Array {
    matrix_product_in(Precision::F32, a, b, bias)
}

/// Like [`matrix_product`], with the factors rounded as `precision` allows.
pub fn matrix_product_in(precision: Precision, a: &Array, b: &Array, bias: Option<&Array>) -> Array {
    working_dtype(a, [b].into_iter().chain(bias));
    let ([left @ .., m, k], [right @ .., depth, n]) = (a.shape(), b.shape()) else {
        crate::raise(crate::error!("expected matrices, not {:?} and {:?}", a.shape(), b.shape()))
    };
    require!(k == depth, "cannot multiply {:?} by {:?}: the inner sizes differ", a.shape(), b.shape());
    require!(bias.is_none_or(|bias| bias.size() == *n), "expected a bias of {n} elements");
    let batch = broadcast_shapes(left, right).or_raise();
    let mut spec = a.spec().with_shape(&batch);
    spec.shape.extend([*m, *n]);
    Device::of([a, b].into_iter().chain(bias)).run(|backend| backend.matrix_product(precision, spec, a, b, bias))
}
