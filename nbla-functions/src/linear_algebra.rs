//! Determinants, inverses and Cholesky factors of batches of matrices. They are computed in `f64`.

use nbla_core::{
    Array, Call, DType, Function, List, Result, Saves, Set, Spec, Variable, apply, basic, ensure, error, list,
};

use crate::parts::joined;
use crate::{Methods, f};

#[derive(Clone, Copy, PartialEq)]
enum OfMatrix {
    Determinant,
    LogDeterminant,
    Inverse,
    /// Of a symmetric matrix, and lower triangular.
    Cholesky,
}

impl Function for OfMatrix {
    fn name(&self) -> &'static str {
        match self {
            Self::Determinant => "determinant",
            Self::LogDeterminant => "log_determinant",
            Self::Inverse => "inverse",
            Self::Cholesky => "cholesky",
        }
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        let (x, batch) = (inputs[0], expect_square(inputs[0])?);
        Ok(list![if matches!(self, Self::Inverse | Self::Cholesky) { x.clone() } else { x.with_shape(batch) }])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let (spec, n) = (self.outputs(&[inputs[0].spec()])?.remove(0), inputs[0].shape()[inputs[0].rank() - 1]);
        let mut matrices = inputs[0].cast(DType::F64);
        let each = matrices.as_mut_slice::<f64>().chunks_exact_mut(n * n);
        let result = match self {
            Self::Determinant | Self::LogDeterminant => {
                let value = |matrix: &mut [f64]| {
                    let (sign, pivots) = (triangulate(matrix, n), matrix.iter().step_by(n + 1));
                    if *self == Self::Determinant {
                        sign * pivots.product::<f64>()
                    } else {
                        pivots.map(|pivot| pivot.abs().ln()).sum()
                    }
                };
                Array::from_slice(&spec.shape, &each.map(value).collect::<Vec<_>>())
            }
            Self::Inverse | Self::Cholesky => {
                let work = if *self == Self::Inverse { invert } else { factor };
                let fault = if *self == Self::Inverse { "singular" } else { "not positive definite" };
                for (index, matrix) in each.enumerate() {
                    work(matrix, n).ok_or_else(|| error!("matrix {index} is {fault}"))?;
                }
                matrices
            }
        };
        Ok(list![result.cast(spec.dtype)])
    }

    fn backward(&self, mut gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let g = gradients.remove(0);
        let inverse_transposed = |x| transposed(&apply(Self::Inverse, [x]));
        let times_inverse = |factor: Variable| {
            basic::reshape(factor.clone(), &joined(&[factor.shape(), &[1, 1]])) * inverse_transposed(call.input(0))
        };
        Ok(list![Some(match self {
            Self::Determinant => times_inverse(g * call.output(0)),
            Self::LogDeterminant => times_inverse(g),
            Self::Inverse => {
                let y = transposed(&call.output(0));
                -y.matmul(g).matmul(&y)
            }
            // Murray (2016), "Differentiation of the Cholesky decomposition".
            Self::Cholesky => {
                let (product, inverse) = (transposed(&call.output(0)).matmul(g), inverse_transposed(call.output(0)));
                inverse.matmul((product.tril(0) + product.tril(-1)) * 0.5).matmul(transposed(&inverse))
            }
        })])
    }

    fn saves(&self, _: Set) -> Saves {
        match self {
            Self::Determinant => Saves { inputs: Set::ALL, outputs: Set::ALL },
            Self::LogDeterminant => Saves::inputs([0]),
            Self::Inverse | Self::Cholesky => Saves::outputs([0]),
        }
    }
}

/// The batch axes.
fn expect_square(x: &Spec) -> Result<&[usize]> {
    x.expect_float()?;
    let [batch @ .., rows, columns] = &x.shape[..] else { return Err(error!("expected matrices [.., n, n]")) };
    ensure!(rows == columns && *rows > 0, "expected square matrices that are not empty");
    Ok(batch)
}

fn transposed(x: &Variable) -> Variable {
    x.swap_axes(-1, -2)
}

/// Swaps into row `step` the row, from it on, whose element in that column is largest or NaN, and gives its number.
fn pivot(matrix: &mut [f64], n: usize, step: usize) -> usize {
    let size = |row: &usize| matrix[row * n + step].abs().to_bits();
    let row = (step..n).rev().max_by_key(size).unwrap_or(step);
    if row != step {
        let (above, below) = matrix.split_at_mut(row * n);
        above[step * n..][..n].swap_with_slice(&mut below[..n]);
    }
    row
}

fn subtract(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target -= factor * source);
}

/// Gaussian elimination, which leaves the pivots on the diagonal. Gives the sign of its permutation.
fn triangulate(matrix: &mut [f64], n: usize) -> f64 {
    let mut sign = 1.0;
    for step in 0..n {
        sign *= if pivot(matrix, n, step) == step { 1.0 } else { -1.0 };
        let (row, below) = matrix[step * n..].split_at_mut(n);
        for other in below.chunks_exact_mut(n).filter(|other| other[step] != 0.0) {
            let factor = other[step] / row[step];
            subtract(&mut other[step..], factor, &row[step..]);
        }
    }
    sign
}

/// Gauss-Jordan elimination in place. `None` if the matrix is singular.
fn invert(matrix: &mut [f64], n: usize) -> Option<()> {
    let mut swaps = Vec::with_capacity(n);
    for step in 0..n {
        swaps.push(pivot(matrix, n, step));
        let (above, rest) = matrix.split_at_mut(step * n);
        let (row, below) = rest.split_at_mut(n);
        let scale = Some(std::mem::replace(&mut row[step], 1.0)).filter(|&pivot| pivot != 0.0)?.recip();
        row.iter_mut().for_each(|value| *value *= scale);
        for other in above.chunks_exact_mut(n).chain(below.chunks_exact_mut(n)) {
            let factor = std::mem::take(&mut other[step]);
            subtract(other, factor, row);
        }
    }
    for row in matrix.chunks_exact_mut(n) {
        swaps.iter().enumerate().rev().for_each(|(step, &other)| row.swap(step, other));
    }
    Some(())
}

/// Replaces a symmetric matrix by its lower Cholesky factor. `None` if it is not positive definite.
fn factor(matrix: &mut [f64], n: usize) -> Option<()> {
    for step in 0..n {
        let (row, below) = matrix[step * n..].split_at_mut(n);
        let root = Some(row[step]).filter(|pivot| *pivot > 0.0 || pivot.is_nan())?.sqrt();
        row[step..].iter_mut().for_each(|value| *value /= root);
        for (index, other) in (step + 1..).zip(below.chunks_exact_mut(n)) {
            other[step] = row[index];
            subtract(&mut other[index..], row[index], &row[index..]);
        }
        row[step + 1..].fill(0.0);
    }
    Some(())
}

impl f::BatchDet {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(apply(OfMatrix::Determinant, [x]))
    }
}

impl f::BatchLogdet {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(apply(OfMatrix::LogDeterminant, [x]))
    }
}

impl f::BatchInv {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        Ok(apply(OfMatrix::Inverse, [x]))
    }
}

impl f::BatchCholesky {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        expect_square(x.spec())?;
        let lower = apply(OfMatrix::Cholesky, [(transposed(&x) + x) * 0.5]);
        Ok(if self.upper { transposed(&lower) } else { lower })
    }
}
