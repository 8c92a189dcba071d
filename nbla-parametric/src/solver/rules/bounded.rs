//! Rules that start as Adam and end as gradient descent (Luo et al., 2019).

use nbla_core::{Array, List};

use super::{Rule, Update, average};

rule! {
    /// AdaBound: [`Adam`](super::Adam), with each element's step size kept between `final_lr (1 - 1 / (gamma t + 1))`
    /// and `final_lr (1 + 1 / (gamma t))`.
    AdaBound(1e-3, beta1 = 0.9, beta2 = 0.999, eps = 1e-8, final_lr = 0.1, gamma = 1e-3)
    |rule, update| [w, g, wd, m: mean, v: square]
    [rate = update.adam_rate(true, beta1, beta2),
        low = bound(update, rule.learning_rate, final_lr, gamma, false),
        high = bound(update, rule.learning_rate, final_lr, gamma, true)] {
        let g = g + w * wd;
        let (m, v) = (average(m, g, beta1), average(v, g * g, beta2));
        [w - (rate / (v.sqrt() + eps)).maximum(low).minimum(high) * m, m, v]
    }
}

rule! {
    /// AMSBound: [`AmsGrad`](super::AmsGrad), with the bounds of [`AdaBound`].
    ///
    /// NNabla documents these bounds but computes `final_lr (1 + t / gamma)` for the upper one, which never closes.
    AmsBound(1e-3, beta1 = 0.9, beta2 = 0.999, eps = 1e-8, final_lr = 0.1, gamma = 1e-3, bias_correction = false)
    |rule, update| [w, g, wd, m: mean, v: square, peak: peak]
    [rate = update.adam_rate(bias_correction, beta1, beta2),
        low = bound(update, rule.learning_rate, final_lr, gamma, false),
        high = bound(update, rule.learning_rate, final_lr, gamma, true)] {
        let g = g + w * wd;
        let (m, v) = (average(m, g, beta1), average(v, g * g, beta2));
        let peak = peak.maximum(v);
        [w - (rate / (peak.sqrt() + eps)).maximum(low).minimum(high) * m, m, v, peak]
    }
}

fn bound(update: &Update, initial_rate: f64, final_rate: f64, gamma: f64, upper: bool) -> Array {
    let target = if initial_rate > 0.0 { final_rate * update.learning_rate / initial_rate } else { final_rate };
    let time = (gamma * update.count as f64).max(f64::MIN_POSITIVE);
    update.scalar(target * if upper { 1.0 + 1.0 / time } else { 1.0 - 1.0 / (time + 1.0) })
}
