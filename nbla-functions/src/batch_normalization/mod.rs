//! Batch normalization.

mod ranks;

use nbla_core::primitives::{map, map_sum, moments};
use nbla_core::{
    Array, Call, Communicator, Function, List, Result, Saves, Set, Shape, Spec, Variable, apply, basic, elementwise,
    ensure, error, formula, fused_map, list, pull_back, resolve_axes, try_apply,
};

use self::ranks::{pooled_mean, pooled_moments, pooled_sums};
use crate::f::{BatchNormalization, SyncBatchNormalization};
use crate::parts::{Width, reduced_shape, widened};

impl SyncBatchNormalization {
    pub(crate) fn compose(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
    ) -> Result<Variable> {
        let plain = BatchNormalization::new().axes(&self.axes).decay_rate(self.decay_rate).eps(self.eps);
        let (plain, ranks) = (plain.batch_stat(self.batch_stat), Communicator::current());
        if self.batch_stat && ranks.size() > 1 {
            return plain.across(ranks, x, [beta, gamma, mean, variance]);
        }
        plain.try_call(x, beta.as_ref(), gamma.as_ref(), mean.as_ref(), variance.as_ref())
    }
}

impl BatchNormalization {
    pub(crate) fn compose(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
    ) -> Result<Variable> {
        self.across(Communicator::default(), x, [beta, gamma, mean, variance])
    }

    /// Normalises this rank's part of a batch that is spread over `ranks`.
    fn across(&self, ranks: Communicator, x: Variable, others: [Option<Variable>; 4]) -> Result<Variable> {
        let [beta, gamma, mean, variance] = others;
        x.spec().expect_float()?;
        let axes = self.batch_axes(&x)?;
        let spec = statistic(x.spec(), &axes);
        for input in [&beta, &gamma, &mean, &variance].into_iter().flatten() {
            spec.expect_same_dtype(input.spec())?;
            ensure!(*input.spec() == spec, "expected parameters and statistics of shape {:?}", spec.shape);
        }
        let or_constant = |input: Option<Variable>, value| {
            input.unwrap_or_else(|| Array::filled(&spec.shape, value, spec.dtype).into())
        };
        let (gamma, beta) = (or_constant(gamma, 1.0), or_constant(beta, 0.0));
        ensure!(mean.is_some() == variance.is_some(), "expected both the running mean and variance, or neither");
        let running = mean.zip(variance);
        if self.batch_stat {
            ensure!(
                x.size() > spec.size() || ranks.size() > 1,
                "batch statistics need more than one value for each channel; use `eval` for inference"
            );
            let function =
                Normalize { axes, eps: self.eps, decay: running.is_some().then_some(self.decay_rate), ranks };
            return Ok(apply(
                function,
                [x, gamma, beta].into_iter().chain(running.into_iter().flat_map(<[_; 2]>::from)),
            ));
        }
        let (mean, variance) =
            running.ok_or_else(|| error!("without batch statistics, expected a running mean and variance"))?;
        let width = Width::of(&x);
        let [x, gamma, beta, mean, variance] = [x, gamma, beta, mean, variance].map(|x| width.widen(x));
        let scale = gamma / elementwise(basic::Sqrt, [variance + self.eps]);
        let shift = beta - mean * &scale;
        Ok(width.narrow(elementwise(MultiplyAdd, [x, scale, shift])))
    }

    /// The result, and the batch's mean and biased variance.
    pub(crate) fn compose_with_statistics(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Option<Variable>,
        variance: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        let y = self.compose(x.clone(), beta, gamma, mean, variance)?;
        let [mean, variance] = statistics(&x, &self.batch_axes(&x)?);
        Ok((y, mean, variance))
    }

    /// The axes that statistics are taken over: all but `axes`.
    fn batch_axes(&self, x: &Variable) -> Result<Shape> {
        let channels = resolve_axes(&self.axes, x.rank())?;
        Ok((0..x.rank()).filter(|axis| !channels.contains(axis)).collect())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct MultiplyAdd;

elementwise!(MultiplyAdd as "multiply_add" => |x, scale, shift| x.mul_add(scale, shift), |_, g| [g * scale, g * x, g]);

/// The spec of a statistic of `x` over `axes`.
fn statistic(x: &Spec, axes: &[usize]) -> Spec {
    x.with_shape(&reduced_shape(&x.shape, axes, true))
}

fn count(x: &Spec, axes: &[usize]) -> f64 {
    axes.iter().map(|&axis| x.shape[axis] as f64).product()
}

/// The mean and the biased variance, as a differentiable composition.
pub(crate) fn statistics(x: &Variable, axes: &[usize]) -> [Variable; 2] {
    let width = Width::of(x);
    let [mean, _, variance] = statistics_across(&Communicator::default(), &width.widen(x.clone()), axes);
    [mean, variance].map(|statistic| width.narrow(statistic))
}

/// The mean, the differences from it and the biased variance.
fn statistics_across(ranks: &Communicator, x: &Variable, axes: &[usize]) -> [Variable; 3] {
    let average = |terms| pooled_mean(ranks, basic::sum(terms, axes, true), count(x.spec(), axes));
    let mean = average(x.clone());
    let centred = x - &mean;
    let variance = average(&centred * &centred);
    [mean, centred, variance]
}

/// Normalises `x` over `axes`, and applies `gamma` and `beta`, which have size one along them.
///
/// With a `decay`, two more inputs are the running mean and variance. The hidden outputs are the batch's mean, the
/// inverse of its deviation, and the new running statistics. The first two are at least `f32`, since the derivative
/// subtracts that mean again.
pub(crate) struct Normalize {
    axes: Shape,
    eps: f64,
    decay: Option<f64>,
    /// Those whose inputs make up the batch.
    ranks: Communicator,
}

impl Normalize {
    /// With no running statistics, and within this process.
    pub(crate) fn new(axes: Shape, eps: f64) -> Self {
        Self { axes, eps, decay: None, ranks: Communicator::default() }
    }
}

impl Function for Normalize {
    fn name(&self) -> &'static str {
        "normalize"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        let running = statistic(inputs[0], &self.axes);
        let own = Spec::new(&running.shape, running.dtype.working());
        Ok([inputs[0].clone(), own.clone(), own]
            .into_iter()
            .chain(self.state().iter().map(|_| running.clone()))
            .collect())
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let (mut inputs, narrow) = widened(inputs);
        let x = inputs.remove(0);
        let ([mean, variance], n) = pooled_moments(&self.ranks, moments(&x, &self.axes), count(x.spec(), &self.axes))?;
        let invert = formula!(|[variance, gamma], [eps] = [self.eps]| {
            let inverse = variance.constant(1.0) / (variance + eps).sqrt();
        } => [inverse, inverse * gamma]);
        let [inverse, scale] = map(invert, [variance.clone(), inputs[0].clone()]);
        let running = self.decay.map(|decay| {
            let blend = formula!(|[old_mean, old_variance, mean, variance], [decay, unbias] = [decay, n / (n - 1.0)]| [
                old_mean * decay + mean * (1.0 - decay),
                old_variance * decay + variance * (unbias * (1.0 - decay)),
            ]);
            map(blend, [inputs[2].clone(), inputs[3].clone(), mean.clone(), variance])
        });
        let y = fused_map(
            formula!(|[x, mean, scale, beta]| [(x - mean).mul_add(scale, beta)]),
            [x, mean.clone(), scale, inputs[1].clone()],
        );
        Ok([narrow(y), mean, inverse].into_iter().chain(running.into_iter().flatten().map(narrow)).collect())
    }

    fn backward(&self, mut gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let (axes, ranks) = (self.axes.clone(), self.ranks.clone());
        let function = NormalizeGradient { axes, eps: self.eps, of_input: call.needs(0), ranks };
        let mut results =
            try_apply(function, [gradients.remove(0), call.input(0), call.input(1), call.output(1), call.output(2)])?
                .into_iter();
        let (gamma, beta, x) = (results.next(), results.next(), results.next());
        Ok(list![x, gamma, beta])
    }

    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        let width = Width::of(&inputs[0]);
        let [x, gamma, beta] = [0, 1, 2].map(|input| width.widen(inputs[input].clone()));
        let [_, centred, variance] = statistics_across(&self.ranks, &x, &self.axes);
        Some(list![width.narrow(centred * (gamma / elementwise(basic::Sqrt, [variance + self.eps])) + beta)])
    }

    fn saves(&self, _: Set) -> Saves {
        Saves { inputs: Set::of([0, 1]), outputs: Set::of([1, 2]) }
    }

    fn differentiable(&self, input: usize) -> bool {
        input < 3
    }

    fn hidden_outputs(&self) -> usize {
        2 + self.state().len()
    }

    fn state(&self) -> &[(usize, usize)] {
        if self.decay.is_some() { &[(3, 3), (4, 4)] } else { &[] }
    }
}

/// From the gradient, `x`, `gamma` and the two batch statistics, to the gradients of `gamma`, `beta` and perhaps `x`.
struct NormalizeGradient {
    axes: Shape,
    eps: f64,
    of_input: bool,
    /// The gradient of `x` takes in the other ranks' sums. Those of `gamma` and `beta` are left for a solver to average.
    ranks: Communicator,
}

impl Function for NormalizeGradient {
    fn name(&self) -> &'static str {
        "normalize_gradient"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        let sums = statistic(inputs[1], &self.axes);
        Ok([sums.clone(), sums].into_iter().chain(self.of_input.then(|| inputs[1].clone())).collect())
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let (inputs, narrow) = widened(inputs);
        let [g, x, gamma, mean, inverse] =
            <[Array; 5]>::try_from(inputs.into_vec()).expect("`backward` passes five inputs");
        let sums = formula!(|[g, x, mean]| [g, g * (x - mean)]);
        let [of_beta, moment] = map_sum(sums, [g.clone(), x.clone(), mean.clone()], &self.axes);
        let own = [of_beta.clone(), moment.clone()];
        let ([sum, whole_moment], n) = pooled_sums(&self.ranks, own, count(x.spec(), &self.axes))?;
        let factors = formula!(|[sum, moment, whole_moment, gamma, inverse], [n] = [n]| {
            let scale = gamma * inverse;
        } => [moment * inverse, scale, -scale * (whole_moment * inverse) * inverse / n, -scale * sum / n]);
        let [of_gamma, scale, slope, shift] = map(factors, [sum, moment, whole_moment, gamma, inverse]);
        let combine =
            formula!(|[g, x, mean, scale, slope, shift]| [g.mul_add(scale, (x - mean).mul_add(slope, shift))]);
        let of_input = self.of_input.then(|| fused_map(combine, [g, x, mean, scale, slope, shift]));
        Ok([of_gamma, of_beta].into_iter().chain(of_input).map(narrow).collect())
    }

    /// The gradient of the composition of [`Normalize`].
    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        let normalize = Normalize { axes: self.axes.clone(), eps: self.eps, decay: None, ranks: self.ranks.clone() };
        // Each statistic has its own part of the gradients of `gamma` and `beta`, even where those are shared.
        let gamma = basic::broadcast(inputs[2].clone(), &statistic(inputs[1].spec(), &self.axes).shape);
        let mut found = pull_back(&normalize, [&inputs[1], &gamma, &gamma.zeros_like()], &inputs[..1]);
        found.rotate_left(1);
        Some(found)
    }

    fn differentiable(&self, input: usize) -> bool {
        input < 3
    }
}
