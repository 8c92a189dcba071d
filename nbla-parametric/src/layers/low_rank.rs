//! Transforms that replace a weight by a product of small factors.

use std::cell::OnceCell;

use nbla_core::random::Stream;
use nbla_core::{DType, Result, Variable, ensure, error};
use nbla_functions::{Methods, f};

use super::transforms::from_value;
use crate::{Parameters, pf};

/// The rounds of the iterations that find the first factors.
const ROUNDS: usize = 60;

/// The named parameters. If they are new, `factorize` makes their elements from the weight, in `f64`.
fn factors<const N: usize>(
    w: &Variable,
    named: [(&str, &[usize]); N],
    p: &Parameters,
    factorize: impl Fn(Variable) -> [Variable; N],
) -> Result<Vec<Variable>> {
    let values = OnceCell::new();
    let value = |index: usize| values.get_or_init(|| from_value(w, |w| factorize(w.cast(DType::F64))))[index].value();
    let factor = |(index, (name, shape))| p.get_or_create_with(name, shape, true, |_| value(index).reshape(shape));
    named.into_iter().enumerate().map(factor).collect()
}

fn expect_rank(rank: usize, most: usize) -> Result<()> {
    ensure!((1..=most).contains(&rank), "expected a rank from 1 to {most}, not {rank}");
    Ok(())
}

/// The outputs, the channels and the sizes of a convolution's weight.
fn kernel_of(w: &Variable) -> Result<(usize, usize, &[usize])> {
    match *w.shape() {
        [outputs, channels, ref kernel @ ..] if !kernel.is_empty() => Ok((outputs, channels, kernel)),
        _ => Err(error!("expected a weight [outputs, channels, kernel..]")),
    }
}

fn pointwise(outputs: usize, inputs: usize, kernel: &[usize]) -> Vec<usize> {
    [outputs, inputs].into_iter().chain(kernel.iter().map(|_| 1)).collect()
}

fn transposed(x: &Variable) -> Variable {
    x.swap_axes(-1, -2)
}

fn start(shape: &[usize], seed: u64) -> Variable {
    Stream::new(seed).normal(shape).cast(DType::F64).into()
}

/// A Gram matrix with a little more on its diagonal, so that it has an inverse even if the weight's rank is lower.
fn regular(gram: Variable) -> Variable {
    let diagonal = gram.matrix_diag_part();
    gram + (diagonal * 1e-10 + 1e-100).matrix_diag()
}

/// For each matrix, the `u` and `v` whose product is nearest, with orthonormal rows in `v`. This is subspace iteration.
fn truncated(matrices: &Variable, rank: usize) -> [Variable; 2] {
    let first = start(&[matrices.shape()[0], rank, matrices.shape()[2]], 0);
    let v = (0..ROUNDS).fold(first, |v, _| {
        let rows = v.matmul(transposed(matrices)).matmul(matrices);
        regular(rows.matmul(transposed(&rows))).batch_cholesky().batch_inv().matmul(rows)
    });
    [matrices.matmul(transposed(&v)), v]
}

/// Three matrices of `rank` rows, the outer products of whose rows add up to about `tensor`. The first has the scale.
fn polyadic(tensor: &Variable, rank: usize) -> [Variable; 3] {
    let mut factors = [0, 1, 2].map(|axis| start(&[rank, tensor.shape()[axis]], axis as u64));
    for axis in [1, 2, 0].into_iter().cycle().take(3 * ROUNDS) {
        let others = [(axis + 1) % 3, (axis + 2) % 3];
        let [a, b] = others.map(|other| &factors[other]);
        let unfolded = tensor
            .permute([others[0], others[1], axis].map(|axis| axis as isize))
            .reshape([a.shape()[1] * b.shape()[1], tensor.shape()[axis]]);
        let gram = regular(a.matmul(transposed(a)) * b.matmul(transposed(b)));
        let solved = gram.batch_inv().matmul(f::flatten(a.unsqueeze(2) * b.unsqueeze(1)).matmul(unfolded));
        factors[axis] = if axis == 0 { solved } else { solved.norm_normalization([1]) };
    }
    factors
}

impl pf::SvdAffine {
    pub(crate) fn compose(&self, w: Variable, p: &Parameters) -> Result<Variable> {
        ensure!(w.rank() >= 2, "expected a weight [inputs, outputs..]");
        let (inputs, outputs, rank) = (w.shape()[0], w.shape()[1..].iter().product::<usize>(), self.rank);
        expect_rank(rank, inputs.min(outputs))?;
        let named = [("U", &[inputs, rank][..]), ("V", &[&[rank], &w.shape()[1..]].concat())];
        let found = factors(&w, named, p, |w| truncated(&w.reshape([1, inputs, outputs]), rank))?;
        Ok(found[0].affine(&found[1], None))
    }
}

impl pf::SvdConvolution {
    pub(crate) fn compose(&self, w: Variable, p: &Parameters) -> Result<Variable> {
        let ((outputs, channels, kernel), rank) = (kernel_of(&w)?, self.rank);
        let taps = kernel.iter().product::<usize>();
        expect_rank(rank, taps.min(outputs))?;
        let named =
            [("U", &[&[channels * rank], kernel].concat()[..]), ("V", &pointwise(outputs, channels * rank, kernel))];
        let found = factors(&w, named, p, |w| {
            let [u, v] = truncated(&w.reshape([outputs, channels, taps]).permute([1, 2, 0]), rank);
            [transposed(&u), v.permute([2, 0, 1])]
        })?;
        let (u, v) = (found[0].reshape([channels, rank, taps]), found[1].reshape([outputs, channels, rank]));
        Ok(v.swap_axes(0, 1).matmul(u).swap_axes(0, 1).reshape(w.shape()))
    }
}

impl pf::Cpd3Convolution {
    pub(crate) fn compose(&self, w: Variable, p: &Parameters) -> Result<Variable> {
        let ((outputs, channels, kernel), rank) = (kernel_of(&w)?, self.rank);
        let taps = kernel.iter().product::<usize>();
        expect_rank(rank, (outputs * channels).min(outputs * taps).min(channels * taps))?;
        let shapes = [pointwise(outputs, rank, kernel), pointwise(rank, channels, kernel), [&[rank], kernel].concat()];
        let found = factors(&w, [("O", &shapes[0][..]), ("I", &shapes[1]), ("K", &shapes[2])], p, |w| {
            let [o, i, k] = polyadic(&w.reshape([outputs, channels, taps]), rank);
            [transposed(&o), i, k]
        })?;
        let inner = found[1].reshape([rank, channels, 1]) * found[2].reshape([rank, 1, taps]);
        Ok(found[0].reshape([outputs, rank]).affine(inner, None).reshape(w.shape()))
    }
}
