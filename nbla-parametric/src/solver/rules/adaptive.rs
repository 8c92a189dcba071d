//! Rules that divide each gradient by the size of the earlier ones.

use nbla_core::{Array, List};

use super::{Rule, Update, average, flushed};

rule! {
    /// AdaGrad (Duchi et al., 2011): `w -= lr g / (√v + eps)`, where `v` sums `g²`.
    Adagrad(1e-2) {
        /// Keeps the divisor from zero.
        eps: f64 = 1e-8, in 0.0..f64::INFINITY;
    }

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["square"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            one_pass!(
                weight, gradient, moments,
                |[w, g, v], [rate = update.rate()], [wd = update.weight_decay, eps = self.eps]| {
                    let g = g + w * wd;
                    let v = flushed(v + g * g);
                    [w - rate * g / (v.sqrt() + eps), v]
                }
            )
        }
    }
}

rule! {
    /// Adadelta (Zeiler, 2012): `w -= lr d` with `d = g √((u + eps) / (v + eps))`, where `v` averages `g²` and `u`
    /// averages the earlier `d²`.
    Adadelta(1.0) {
        /// The decay of the moving averages.
        decay: f64 = 0.95, in 0.0..=1.0;
        /// Keeps the divisor from zero.
        eps: f64 = 1e-6, in 0.0..f64::INFINITY;
    }

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["square", "step_square"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            one_pass!(
                weight, gradient, moments,
                |[w, g, v, u],
                 [rate = update.rate()],
                 [wd = update.weight_decay, decay = self.decay, eps = self.eps]| {
                    let g = g + w * wd;
                    let v = average(v, g * g, decay);
                    let step = g * ((u + eps) / (v + eps)).sqrt();
                    [w - rate * step, v, average(u, step * step, decay)]
                }
            )
        }
    }
}

rule! {
    /// RMSprop: `w -= lr g / (√v + eps)`, where `v` averages `g²`.
    RmsProp(1e-3) {
        /// The decay of the moving averages.
        decay: f64 = 0.9, in 0.0..=1.0;
        /// Keeps the divisor from zero.
        eps: f64 = 1e-8, in 0.0..f64::INFINITY;
    }

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["square"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            one_pass!(
                weight, gradient, moments,
                |[w, g, v], [rate = update.rate()], [wd = update.weight_decay, decay = self.decay, eps = self.eps]| {
                    let g = g + w * wd;
                    let v = average(v, g * g, decay);
                    [w - rate * g / (v.sqrt() + eps), v]
                }
            )
        }
    }
}

rule! {
    /// Centred RMSprop with momentum (Graves, 2013): `d = momentum d + lr g / √(v - m² + eps)`, then `w -= d`, where
    /// `m` averages `g` and `v` averages `g²`.
    RmsPropGraves(1e-4) {
        /// The decay of the moving averages.
        decay: f64 = 0.95, in 0.0..=1.0;
        /// The fraction of the velocity that each update keeps.
        momentum: f64 = 0.9, in 0.0..=1.0;
        /// Keeps the divisor from zero.
        eps: f64 = 1e-4, in 0.0..f64::INFINITY;
    }

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["mean", "square", "velocity"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            one_pass!(
                weight, gradient, moments,
                |[w, g, m, v, d],
                 [rate = update.rate()],
                 [wd = update.weight_decay, decay = self.decay, eps = self.eps, momentum = self.momentum]| {
                    let g = g + w * wd;
                    let (m, v) = (average(m, g, decay), average(v, g * g, decay));
                    // Rounding can make the variance of a steady gradient negative.
                    let d = flushed(d * momentum + rate * g / ((v - m * m).maximum(0.0) + eps).sqrt());
                    [w - d, m, v, d]
                }
            )
        }
    }
}
