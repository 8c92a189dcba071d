//! Normalisations other than the batch's own.

mod running;
mod samples;
mod weights;

use nbla_core::{Result, Shape, Variable, apply, broadcast_shapes, elementwise, ensure, resolve_axes};

use crate::batch_normalization::{MultiplyAdd, Normalize, statistics};

/// The axes of a rank that are not among `kept`.
fn other_axes(kept: &[isize], rank: usize) -> Result<Shape> {
    let kept = resolve_axes(kept, rank)?;
    Ok((0..rank).filter(|axis| !kept.contains(axis)).collect())
}

fn expect_fit(x: &Variable, parameter: Option<&Variable>) -> Result<()> {
    let Some(parameter) = parameter else { return Ok(()) };
    let fits = broadcast_shapes(x.shape(), parameter.shape()).is_ok_and(|shape| *shape == *x.shape());
    ensure!(fits, "expected a scale and a shift that broadcast to the input, not {:?}", parameter.shape());
    x.spec().expect_same_dtype(parameter.spec())
}

/// `x gamma + beta`.
fn rescaled(x: Variable, beta: Option<Variable>, gamma: Option<Variable>) -> Result<Variable> {
    [&beta, &gamma].into_iter().try_for_each(|parameter| expect_fit(&x, parameter.as_ref()))?;
    Ok(match (beta, gamma) {
        (Some(beta), Some(gamma)) => elementwise(MultiplyAdd, [x, gamma, beta]),
        (Some(beta), None) => x + beta,
        (None, Some(gamma)) => x * gamma,
        (None, None) => x,
    })
}

/// `x` with mean zero and variance one over `axes`, and then rescaled.
fn standardized(
    x: Variable,
    axes: Shape,
    eps: f64,
    beta: Option<Variable>,
    gamma: Option<Variable>,
) -> Result<Variable> {
    x.spec().expect_float()?;
    [&beta, &gamma].into_iter().try_for_each(|parameter| expect_fit(&x, parameter.as_ref()))?;
    // A scale and a shift that are the same throughout each statistic's elements need no pass of their own.
    let is_constant =
        |parameter: &Variable| parameter.rank() == x.rank() && axes.iter().all(|&axis| parameter.shape()[axis] == 1);
    let fused = beta.iter().chain(&gamma).all(is_constant);
    let ([inner_beta, inner_gamma], [beta, gamma]) =
        if fused { ([beta, gamma], [None, None]) } else { ([None, None], [beta, gamma]) };
    let constant = |value| nbla_core::Array::filled(vec![1; x.rank()], value, x.dtype()).into();
    let (inner_beta, inner_gamma) =
        (inner_beta.unwrap_or_else(|| constant(0.0)), inner_gamma.unwrap_or_else(|| constant(1.0)));
    rescaled(apply(Normalize::new(axes, eps), [x, inner_gamma, inner_beta]), beta, gamma)
}

/// `y`, with the mean and the biased variance of `x` over `axes`.
fn with_statistics(y: Variable, x: &Variable, axes: &[usize]) -> (Variable, Variable, Variable) {
    let [mean, variance] = statistics(x, axes);
    (y, mean, variance)
}
