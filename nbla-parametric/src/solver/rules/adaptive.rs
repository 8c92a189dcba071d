//! Rules that divide each gradient by the size of the earlier ones.

use nbla_core::{Array, List};

use super::{Rule, Update, average, flushed};

rule! {
    /// AdaGrad (Duchi et al., 2011): `w -= lr g / (√v + eps)`, where `v` sums `g²`.
    Adagrad(1e-2, eps = 1e-8)
    |_, update| [w, g, wd, v: square] [rate = update.rate()] {
        let g = g + w * wd;
        let v = flushed(v + g * g);
        [w - rate * g / (v.sqrt() + eps), v]
    }
}

rule! {
    /// Adadelta (Zeiler, 2012): `w -= lr d` with `d = g √((u + eps) / (v + eps))`, where `v` averages `g²` and `u`
    /// averages the earlier `d²`.
    Adadelta(1.0, decay = 0.95, eps = 1e-6)
    |_, update| [w, g, wd, v: square, u: step_square] [rate = update.rate()] {
        let g = g + w * wd;
        let v = average(v, g * g, decay);
        let step = g * ((u + eps) / (v + eps)).sqrt();
        [w - rate * step, v, average(u, step * step, decay)]
    }
}

rule! {
    /// RMSprop: `w -= lr g / (√v + eps)`, where `v` averages `g²`.
    RmsProp(1e-3, decay = 0.9, eps = 1e-8)
    |_, update| [w, g, wd, v: square] [rate = update.rate()] {
        let g = g + w * wd;
        let v = average(v, g * g, decay);
        [w - rate * g / (v.sqrt() + eps), v]
    }
}

rule! {
    /// Centred RMSprop with momentum (Graves, 2013): `d = momentum d + lr g / √(v - m² + eps)`, then `w -= d`, where
    /// `m` averages `g` and `v` averages `g²`.
    RmsPropGraves(1e-4, decay = 0.95, momentum = 0.9, eps = 1e-4)
    |_, update| [w, g, wd, m: mean, v: square, d: velocity] [rate = update.rate()] {
        let g = g + w * wd;
        let (m, v) = (average(m, g, decay), average(v, g * g, decay));
        // Rounding can make the variance of a steady gradient negative.
        let d = flushed(d * momentum + rate * g / ((v - m * m).maximum(0.0) + eps).sqrt());
        [w - d, m, v, d]
    }
}
