//! Rules that start as Adam and end as gradient descent (Luo et al., 2019).

use nbla_core::{Array, List};

use super::{Rule, Update, average};

rule! {
    /// AdaBound: [`Adam`](super::Adam), with each element's step size kept between `final_lr (1 - 1 / (gamma t + 1))`
    /// and `final_lr (1 + 1 / (gamma t))`.
    AdaBound(1e-3) {
        /// The decay of the gradient's moving average.
        beta1: f64 = 0.9, in 0.0..1.0;
        /// The decay of the second moment.
        beta2: f64 = 0.999, in 0.0..1.0;
        /// Keeps the divisor from zero.
        eps: f64 = 1e-8, in 0.0..f64::INFINITY;
        /// The step size that the bounds close in on. It is scaled along with the learning rate.
        final_lr: f64 = 0.1, in 0.0..f64::INFINITY;
        /// How quickly the bounds close.
        gamma: f64 = 1e-3, in 0.0..f64::INFINITY;
    }

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["mean", "square"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            let [low, high] = bounds(update, self.learning_rate, self.final_lr, self.gamma);
            one_pass!(
                weight, gradient, moments,
                |[w, g, m, v],
                 [rate = update.adam_rate(true, self.beta1, self.beta2), low = low, high = high],
                 [wd = update.weight_decay, beta1 = self.beta1, beta2 = self.beta2, eps = self.eps]| {
                    let g = g + w * wd;
                    let (m, v) = (average(m, g, beta1), average(v, g * g, beta2));
                    [w - (rate / (v.sqrt() + eps)).maximum(low).minimum(high) * m, m, v]
                }
            )
        }
    }
}

rule! {
    /// AMSBound: [`AmsGrad`](super::AmsGrad), with the bounds of [`AdaBound`].
    ///
    /// NNabla documents these bounds but computes `final_lr (1 + t / gamma)` for the upper one, which never closes.
    AmsBound(1e-3) {
        /// The decay of the gradient's moving average.
        beta1: f64 = 0.9, in 0.0..1.0;
        /// The decay of the second moment.
        beta2: f64 = 0.999, in 0.0..1.0;
        /// Keeps the divisor from zero.
        eps: f64 = 1e-8, in 0.0..f64::INFINITY;
        /// The step size that the bounds close in on. It is scaled along with the learning rate.
        final_lr: f64 = 0.1, in 0.0..f64::INFINITY;
        /// How quickly the bounds close.
        gamma: f64 = 1e-3, in 0.0..f64::INFINITY;
        /// Whether to correct the moments for having started at zero, as Adam does.
        bias_correction: bool = false;
    }

    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            &["mean", "square", "peak"]
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            let [low, high] = bounds(update, self.learning_rate, self.final_lr, self.gamma);
            one_pass!(
                weight, gradient, moments,
                |[w, g, m, v, peak],
                 [rate = update.adam_rate(self.bias_correction, self.beta1, self.beta2), low = low, high = high],
                 [wd = update.weight_decay, beta1 = self.beta1, beta2 = self.beta2, eps = self.eps]| {
                    let g = g + w * wd;
                    let (m, v) = (average(m, g, beta1), average(v, g * g, beta2));
                    let peak = peak.maximum(v);
                    [w - (rate / (peak.sqrt() + eps)).maximum(low).minimum(high) * m, m, v, peak]
                }
            )
        }
    }
}

fn bounds(update: &Update, initial_rate: f64, final_rate: f64, gamma: f64) -> [Array; 2] {
    let target = if initial_rate > 0.0 { final_rate * update.learning_rate / initial_rate } else { final_rate };
    let time = (gamma * update.count as f64).max(f64::MIN_POSITIVE);
    [1.0 - 1.0 / (time + 1.0), 1.0 + 1.0 / time].map(|factor| update.scalar(target * factor))
}
