//! Random values. Each is drawn when its node runs, so a static graph draws anew at each pass.

use nbla_core::basic::{self, Distribution};
use nbla_core::{Array, DType, Element, Error, Result, Spec, Variable, elementwise, ensure};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::ordering::argsort;
use crate::parts::{checked, gather, in_full_width, joined, narrow, opaque, product, resized};
use crate::{Methods, f};

/// Uniform on `[0, 1)`.
pub(crate) fn uniform(shape: &[usize], seed: Option<u64>) -> Variable {
    basic::random(Distribution::Uniform, shape, seed)
}

/// The seed for a second draw by the same function.
pub(crate) fn next_seed(seed: Option<u64>) -> Option<u64> {
    seed.map(|seed| nbla_core::random::Stream::new(seed).child(1).seed)
}

/// Draws from a distribution that needs a varying number of random bits for each value.
fn sample<T: Element>(
    name: &'static str,
    shape: &[usize],
    seed: Option<u64>,
    draw: impl Fn(&mut SmallRng) -> T + Send + Sync + 'static,
) -> Variable {
    let spec = Spec::new(shape, T::DTYPE);
    opaque(name, [uniform(&[3], seed)], spec.clone(), move |inputs| {
        let bits = |key: u64, part: &f32| key << 24 | (part * (1 << 24) as f32) as u64;
        let mut generator = SmallRng::seed_from_u64(inputs[0].to_slice().iter().fold(0, bits));
        Array::from_fn(&spec.shape, |_| draw(&mut generator))
    })
}

elementwise!(f::Dropout as "dropout" with f::Dropout { probability, .. } =>
    |x, chance| chance.less(probability).select(0.0, x * (1.0 / (1.0 - probability))),
    |_, g| [chance.less(probability).select(0.0, g * (1.0 / (1.0 - probability))), g.constant(0.0)]);

impl f::Dropout {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        x.spec().expect_float()?;
        let probability = self.probability;
        ensure!((0.0..1.0).contains(&probability), "expected a probability from 0 to below 1, not {probability}");
        if probability == 0.0 {
            return Ok(x);
        }
        // Half-width chances are too coarse near one.
        in_full_width(x, |x| {
            let chance = basic::cast(uniform(x.shape(), self.seed), x.dtype());
            Ok(elementwise(*self, [x, chance]))
        })
    }
}

impl f::Rand {
    pub(crate) fn compose(&self) -> Result<Variable> {
        let (low, high) = (self.low as f32, self.high as f32);
        ensure!(low < high && (high - low).is_finite(), "no value is uniform from {} to {}", self.low, self.high);
        let unit = uniform(&self.shape, self.seed);
        // Rounding could otherwise give the upper end.
        let stretch = |unit| f::minimum_scalar(unit * (self.high - self.low) + self.low, high.next_down().into());
        Ok(if (low, high) == (0.0, 1.0) { unit } else { stretch(unit) })
    }
}

impl f::Randn {
    pub(crate) fn compose(&self) -> Result<Variable> {
        ensure!(self.sigma >= 0.0 && self.sigma.is_finite(), "a standard deviation cannot be {}", self.sigma);
        let standard = basic::random(Distribution::Normal, &self.shape, self.seed);
        Ok(if (self.mu, self.sigma) == (0.0, 1.0) { standard } else { standard * self.sigma + self.mu })
    }
}

impl f::Randint {
    pub(crate) fn compose(&self) -> Result<Variable> {
        ensure!(self.low < self.high, "no whole number is at least {} and less than {}", self.low, self.high);
        let distribution = rand_distr::Uniform::new(self.low, self.high).map_err(Error::caused_by)?;
        Ok(sample("randint", &self.shape, self.seed, move |generator| generator.sample(distribution)))
    }
}

impl f::RandBinomial {
    pub(crate) fn compose(&self) -> Result<Variable> {
        ensure!(self.n <= i32::MAX as usize, "a count up to {} does not fit {}", self.n, DType::I32);
        ensure!((0.0..=1.0).contains(&self.p), "a probability cannot be {}", self.p);
        let distribution = rand_distr::Binomial::new(self.n as u64, self.p).map_err(Error::caused_by)?;
        Ok(sample("rand_binomial", &self.shape, self.seed, move |generator| generator.sample(distribution) as i32))
    }
}

fn expect_positive(parameters: [f64; 2]) -> Result<()> {
    let usable = parameters.iter().all(|parameter| (1e-30..=1e30).contains(parameter));
    ensure!(usable, "expected positive parameters from 1e-30 to 1e30, not {parameters:?}");
    Ok(())
}

impl f::RandBeta {
    pub(crate) fn compose(&self) -> Result<Variable> {
        expect_positive([self.alpha, self.beta])?;
        let distribution = rand_distr::Beta::new(self.alpha, self.beta).map_err(Error::caused_by)?;
        Ok(sample("rand_beta", &self.shape, self.seed, move |generator| generator.sample(distribution) as f32))
    }
}

impl f::RandGamma {
    pub(crate) fn compose(&self) -> Result<Variable> {
        expect_positive([self.k, self.theta])?;
        let distribution = rand_distr::Gamma::new(self.k, self.theta).map_err(Error::caused_by)?;
        Ok(sample("rand_gamma", &self.shape, self.seed, move |generator| generator.sample(distribution) as f32))
    }
}

impl f::Multinomial {
    pub(crate) fn compose(&self, w: Variable) -> Result<Variable> {
        ensure!(w.rank() > 0, "expected at least one axis");
        let (axis, len, count) = (w.rank() - 1, w.shape()[w.rank() - 1], self.count);
        ensure!(len > 0, "there is nothing to choose from");
        let weights = w.detach().cast(DType::F64);
        let unusable = weights.less_scalar(f64::INFINITY).logical_and(weights.greater_equal_scalar(0.0)).logical_not();
        let weights = checked(weights, unusable, "a weight is negative or not finite");
        let needed = if self.replace { 1 } else { count };
        let too_few = weights.greater_scalar(0.0).sum_axes([-1]).less_scalar(needed as f64);
        let weights = checked(weights, too_few, "a row has too few weights above zero");
        Ok(if self.replace || count == 1 {
            let ends = weights.cumsum(-1);
            let chances = uniform(&resized(w.shape(), axis, count), self.seed).cast(DType::F64);
            f::Searchsorted::new().right(true).call(&ends, chances * narrow(ends.clone(), axis, len - 1, 1))
        } else {
            // The first to arrive, when each waits for an exponential time whose rate is its weight.
            let waits = -(1.0 - uniform(w.shape(), self.seed).cast(DType::F64)).ln() / weights;
            argsort(waits, count, false)?
        })
    }
}

impl f::RandomChoice {
    pub(crate) fn compose(&self, x: Variable, w: Variable) -> Result<Variable> {
        ensure!(x.rank() > 0 && x.shape() == w.shape(), "expected values and weights of one shape");
        let draw = f::Multinomial { count: product(&self.shape), replace: self.replace, seed: self.seed };
        let (axis, chosen) = (x.rank() - 1, draw.compose(w.clone())?);
        let mut values = gather(x.clone(), chosen.clone(), axis);
        if w.need_grad() && w.dtype() == x.dtype() {
            let picked = gather(w, chosen, axis);
            values += &picked - picked.detach();
        }
        Ok(basic::reshape(
            values,
            &joined(&[&x.shape()[..axis], if self.shape.is_empty() { &[1] } else { &self.shape }]),
        ))
    }
}
