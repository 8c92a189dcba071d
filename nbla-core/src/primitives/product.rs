//! The matrix product.

use nbla_cpu::Matrices;
use smallvec::SmallVec;

use super::{with_real, working_dtype};
use crate::error::require;
use crate::{Array, OrRaise, Spec, broadcast_shapes};

/// `a · b + bias` over the last two axes: `[.., m, k]` by `[.., k, n]`, with the leading axes broadcast together.
///
/// The bias has `n` elements.
pub fn matrix_product(a: &Array, b: &Array, bias: Option<&Array>) -> Array {
    let dtype = working_dtype(a, [b].into_iter().chain(bias));
    let ([left @ .., m, k], [right @ .., depth, n]) = (a.shape(), b.shape()) else {
        crate::raise(crate::error!("expected matrices, not {:?} and {:?}", a.shape(), b.shape()))
    };
    require!(k == depth, "cannot multiply {:?} by {:?}: the inner sizes differ", a.shape(), b.shape());
    require!(bias.is_none_or(|bias| bias.size() == *n), "expected a bias of {n} elements");
    let batch = broadcast_shapes(left, right).or_raise();
    let mut spec = Spec::new(&batch, dtype);
    spec.shape.extend([*m, *n]);
    let mut target = Array::allocate(spec);
    if target.size() > 0 {
        let forwards = |x: &Array| {
            if x.strides().iter().all(|&stride| stride >= 0) { x.cast(dtype) } else { x.contiguous().cast(dtype) }
        };
        let operands = [forwards(a), forwards(b)];
        let starts = operands.each_ref().map(|operand| starts(operand, &batch));
        let bias = bias.map(|bias| bias.cast(dtype).contiguous());
        with_real!(dtype, T => {
            let [a, b] = [0, 1].map(|i| {
                let strides = operands[i].strides().last_chunk().expect("a matrix has two axes").map(|stride| stride as usize);
                Matrices::<T> { data: operands[i].memory(), starts: &starts[i], strides }
            });
            nbla_cpu::matrix_product(super::factors(), [*m, *k, *n], a, b, bias.as_ref().map(Array::elements), target.elements_mut());
        });
    }
    target.cast(a.dtype())
}

/// Where each matrix of `operand` starts, when it is broadcast to the leading axes `batch`.
fn starts(operand: &Array, batch: &[usize]) -> SmallVec<[usize; 1]> {
    let mut starts: SmallVec<[usize; 1]> = crate::list![operand.placement().offset];
    for (&size, stride) in batch.iter().zip(operand.broadcast_strides(batch.len() + 2)) {
        starts = starts.iter().flat_map(|start| (0..size).map(move |index| start + index * stride as usize)).collect();
    }
    starts
}
