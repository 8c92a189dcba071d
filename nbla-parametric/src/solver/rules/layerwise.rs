//! Rules that scale each parameter's step by the norm of its weight, for large batches.

use nbla_core::primitives::map;
use nbla_core::{Array, List, formula};

use super::{Rule, Update, average, flushed};
use crate::solver::clipping::norm;

rule! {
    /// LARS (You et al., 2017): [`Momentum`](super::Momentum), with the learning rate of each parameter multiplied by
    /// `coefficient ‖w‖ / (‖g‖ + wd ‖w‖)`.
    Lars(1e-3, momentum = 0.9, coefficient = 1e-3, eps = 1e-6)
    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["velocity"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            let w = norm(&weight);
            let g = norm(&gradient) + w * update.weight_decay;
            let trust = if w < self.eps { 1.0 } else { w * self.coefficient / if g < self.eps { g + self.eps } else { g } };
            let rate = update.scalar(update.learning_rate * trust);
            one_pass!(
                weight, gradient, moments,
                |[w, g, v], [rate = rate], [wd = update.weight_decay, momentum = self.momentum]| {
                    let v = flushed(v * momentum + rate * (g + w * wd));
                    [w - v, v]
                }
            )
        }
    }
}

rule! {
    /// LAMB (You et al., 2020): `w -= lr r clamp(‖w‖, gamma_l, gamma_u) / ‖r‖`, where `r = m / (√v + eps) + wd w` with
    /// the moments of [`Adam`](super::Adam).
    ///
    /// That ratio is one where either norm is zero, so that a new bias moves.
    Lamb(1e-3, beta1 = 0.9, beta2 = 0.999, gamma_l = 0.0, gamma_u = 10.0, eps = 1e-6, bias_correction = false)
    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["mean", "square"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            let correction = |beta| update.scalar(if self.bias_correction { update.bias_correction(beta) } else { 1.0 });
            let direction = one_pass!(
                weight.clone(), gradient, moments,
                |[w, g, m, v],
                 [first = correction(self.beta1), second = correction(self.beta2)],
                 [wd = update.weight_decay, beta1 = self.beta1, beta2 = self.beta2, eps = self.eps]| {
                    let (m, v) = (average(m, g, beta1), average(v, g * g, beta2));
                    [m / first / ((v / second).sqrt() + eps) + w * wd, m, v]
                }
            );
            let (w, r) = (norm(&weight).max(self.gamma_l).min(self.gamma_u), norm(&direction));
            let rate = update.scalar(update.learning_rate * if r > self.eps && w > 0.0 { w / r } else { 1.0 });
            let [weight] = map(formula!(|[w, r, rate]| [w - rate * r]), [weight, direction, rate]);
            weight
        }
    }
}
