//! Adam and its variants.

use nbla_core::{Array, List, Number};

use super::{Rule, Update, average, flushed};

rule! {
    /// Adam (Kingma and Ba, 2015): `w -= lr √(1 - beta2ᵗ) / (1 - beta1ᵗ) m / (√v + eps)`, where `m` averages `g` and
    /// `v` averages `g²`.
    ///
    /// `eps` meets the uncorrected `v`, as in NNabla and unlike PyTorch.
    Adam(1e-3, beta1 = 0.9, beta2 = 0.999, eps = 1e-8)
    |_, update| [w, g, wd, m: mean, v: square] [rate = update.adam_rate(true, beta1, beta2)] {
        let g = g + w * wd;
        let (m, v) = (average(m, g, beta1), average(v, g * g, beta2));
        [w - rate * m / (v.sqrt() + eps), m, v]
    }
}

rule! {
    /// [`Adam`] with decoupled weight decay (Loshchilov and Hutter, 2019), which also subtracts `lr wd w`. The decay is
    /// 1e-4 unless the solver sets it.
    AdamW(1e-3, beta1 = 0.9, beta2 = 0.999, eps = 1e-8; weight_decay = 1e-4)
    |_, update| [w, g, wd, m: mean, v: square]
    [rate = update.adam_rate(true, beta1, beta2), plain_rate = update.rate()] {
        let (m, v) = (average(m, g, beta1), average(v, g * g, beta2));
        [w - (rate * m / (v.sqrt() + eps) + plain_rate * w * wd), m, v]
    }
}

rule! {
    /// Adamax (Kingma and Ba, 2015): `u = max(beta2 u, |g|)`, then `w -= lr / (1 - beta1ᵗ) m / (u + eps)`.
    Adamax(2e-3, beta1 = 0.9, beta2 = 0.999, eps = 1e-8)
    |_, update| [w, g, wd, m: mean, u: peak]
    [rate = update.scalar(update.learning_rate / update.bias_correction(beta1))] {
        let g = g + w * wd;
        let (m, u) = (average(m, g, beta1), flushed((u * beta2).maximum(g.abs())));
        [w - rate * m / (u + eps), m, u]
    }
}

rule! {
    /// AMSGrad (Reddi et al., 2018): [`Adam`], dividing by the largest `v` so far.
    AmsGrad(1e-3, beta1 = 0.9, beta2 = 0.999, eps = 1e-8, bias_correction = false)
    |_, update| [w, g, wd, m: mean, v: square, peak: peak] [rate = update.adam_rate(bias_correction, beta1, beta2)] {
        let g = g + w * wd;
        let (m, v) = (average(m, g, beta1), average(v, g * g, beta2));
        let peak = peak.maximum(v);
        [w - rate * m / (peak.sqrt() + eps), m, v, peak]
    }
}

rule! {
    /// AdaBelief (Zhuang et al., 2020): [`Adam`], with `v` averaging `(g - m)²` and growing by `eps` at each update.
    AdaBelief(1e-3, beta1 = 0.9, beta2 = 0.999, eps = 1e-8,
        amsgrad = false, weight_decouple = false, fixed_decay = false, rectify = false)
    impl Rule {
        fn moments(&self) -> &'static [&'static str] {
            if self.amsgrad { &["mean", "square", "peak"] } else { &["mean", "square"] }
        }

        fn is_one_pass(&self) -> bool {
            true
        }

        fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
            let (coupled, shrink) = self.weight_decays(update);
            let [rate, scale, floor] = self.step_sizes(update).map(|value| update.scalar(value));
            if self.amsgrad {
                return one_pass!(
                    weight, gradient, moments,
                    |[w, g, m, v, peak],
                     [rate = rate, scale = scale, floor = floor, shrink = update.scalar(shrink)],
                     [wd = coupled, beta1 = self.beta1, beta2 = self.beta2, eps = self.eps]| {
                        let (m, v) = beliefs(g + w * wd, m, v, beta1, beta2);
                        let peak = peak.maximum(v) + eps;
                        [w - (w * shrink + rate * m / (peak.sqrt() * scale + floor)), m, v, peak]
                    }
                );
            }
            one_pass!(
                weight, gradient, moments,
                |[w, g, m, v],
                 [rate = rate, scale = scale, floor = floor, shrink = update.scalar(shrink)],
                 [wd = coupled, beta1 = self.beta1, beta2 = self.beta2, eps = self.eps]| {
                    let (m, v) = beliefs(g + w * wd, m, v, beta1, beta2);
                    let v = v + eps;
                    [w - (w * shrink + rate * m / (v.sqrt() * scale + floor)), m, v]
                }
            )
        }
    }
}

impl AdaBelief {
    /// The multiple of the weight that is added to the gradient, and the one that is taken from the weight.
    fn weight_decays(&self, update: &Update) -> (f64, f64) {
        match (self.weight_decouple, self.fixed_decay) {
            (false, _) => (update.weight_decay, 0.0),
            (true, true) => (0.0, update.weight_decay),
            (true, false) => (0.0, update.weight_decay * update.learning_rate),
        }
    }

    /// The three numbers of the step `rate m / (scale √v + floor)`.
    fn step_sizes(&self, update: &Update) -> [f64; 3] {
        let correction = update.bias_correction(self.beta2);
        let mut rate = update.learning_rate / update.bias_correction(self.beta1);
        if self.rectify {
            // The length of the plain average that the moving one is like, in the limit and now.
            let limit = 2.0 / (1.0 - self.beta2) - 1.0;
            let length = limit - 2.0 * update.count as f64 * (1.0 - correction) / correction;
            if length <= 4.0 {
                return [update.learning_rate, 0.0, 1.0];
            }
            let trust = |length: f64| (length - 4.0) * (length - 2.0) / length;
            rate *= (trust(length) / trust(limit)).sqrt();
        }
        [rate, correction.sqrt().recip(), self.eps]
    }
}

/// The moving averages of the gradient, and of its squared distance from that.
#[inline(always)]
fn beliefs<T: Number>(g: T, m: T, v: T, beta1: f64, beta2: f64) -> (T, T) {
    let m = average(m, g, beta1);
    (m, average(v, (g - m) * (g - m), beta2))
}
