//! Rules that follow the gradient, or a running sum of gradients.

use nbla_core::{Array, List};

use super::{Rule, Update, average, flushed};

rule! {
    /// Stochastic gradient descent: `w -= lr g`.
    Sgd(1e-3) {}

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &[]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            one_pass!(
                weight, gradient, moments,
                |[w, g], [rate = update.rate()], [wd = update.weight_decay]| {
                    [w - rate * (g + w * wd)]
                }
            )
        }
    }
}

rule! {
    /// Gradient descent with momentum: `v = momentum v + lr g`, then `w -= v`.
    Momentum(1e-3) {
        /// The fraction of the velocity that each update keeps.
        momentum: f64 = 0.9, in 0.0..=1.0;
    }

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["velocity"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            one_pass!(
                weight, gradient, moments,
                |[w, g, v], [rate = update.rate()], [wd = update.weight_decay, momentum = self.momentum]| {
                    let v = flushed(v * momentum + rate * (g + w * wd));
                    [w - v, v]
                }
            )
        }
    }
}

rule! {
    /// [`Momentum`] with decoupled weight decay: `w -= v + lr wd w`. The decay is 1e-4 unless the solver sets it.
    SgdW(1e-3) {
        /// The fraction of the velocity that each update keeps.
        momentum: f64 = 0.9, in 0.0..=1.0;
    }

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["velocity"]
        }

        fn default_weight_decay(&self) -> f64 {
            1e-4
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            one_pass!(
                weight, gradient, moments,
                |[w, g, v], [rate = update.rate()], [wd = update.weight_decay, momentum = self.momentum]| {
                    let v = flushed(v * momentum + rate * g);
                    [w - (v + rate * w * wd), v]
                }
            )
        }
    }
}

rule! {
    /// Nesterov's accelerated gradient: `v = momentum v + lr g`, then `w -= momentum v + lr g`.
    Nesterov(1e-3) {
        /// The fraction of the velocity that each update keeps.
        momentum: f64 = 0.9, in 0.0..=1.0;
    }

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["velocity"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            one_pass!(
                weight, gradient, moments,
                |[w, g, v], [rate = update.rate()], [wd = update.weight_decay, momentum = self.momentum]| {
                    let step = rate * (g + w * wd);
                    let v = flushed(v * momentum + step);
                    [w - (v * momentum + step), v]
                }
            )
        }
    }
}

rule! {
    /// Lion (Chen et al., 2023): `w -= lr (sign(beta1 m + (1 - beta1) g) + wd w)`, where `m` averages `g`.
    Lion(1e-4) {
        /// The weight of the moving average in the step's direction.
        beta1: f64 = 0.9, in 0.0..1.0;
        /// The decay of the gradient's moving average.
        beta2: f64 = 0.99, in 0.0..1.0;
    }

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["mean"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            one_pass!(
                weight, gradient, moments,
                |[w, g, m],
                 [rate = update.rate()],
                 [wd = update.weight_decay, beta1 = self.beta1, beta2 = self.beta2]| {
                    let direction = average(m, g, beta1);
                    let sign = direction.greater(0.0).select(1.0, direction.less(0.0).select(-1.0, direction));
                    [w - rate * (sign + w * wd), average(m, g, beta2)]
                }
            )
        }
    }
}
