//! The matrix product.

use nbla_cpu::Matrices;
use smallvec::SmallVec;

use crate::dtype::with_real;
use crate::{Array, Precision, Spec};

pub fn matrix_product(precision: Precision, spec: Spec, a: &Array, b: &Array, bias: Option<&Array>) -> Array {
    let (dtype, (batch, &[m, n])) =
        (spec.dtype.working(), spec.shape.split_last_chunk().expect("a matrix has two axes"));
    let mut target = Array::allocate(Spec::new(&spec.shape, dtype));
    if target.size() > 0 {
        let forwards = |x: &Array| {
            if x.strides().iter().all(|&stride| stride >= 0) { x.cast(dtype) } else { x.contiguous().cast(dtype) }
        };
        let k = a.shape()[a.rank() - 1];
        let operands = [forwards(a), forwards(b)];
        let starts = operands.each_ref().map(|operand| starts(operand, batch));
        let bias = bias.map(|bias| bias.cast(dtype).contiguous());
        with_real!(dtype, T => {
            let [a, b] = [0, 1].map(|i| {
                let strides = operands[i].strides().last_chunk().expect("a matrix has two axes").map(|stride| stride as usize);
                Matrices::<T> { data: operands[i].memory(), starts: &starts[i], strides }
            });
            nbla_cpu::matrix_product(precision.into(), [m, k, n], a, b, bias.as_ref().map(Array::elements), target.elements_mut());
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
