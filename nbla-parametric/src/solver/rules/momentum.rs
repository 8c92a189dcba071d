//! Rules that follow the gradient, or a running sum of gradients.

use nbla_core::{Array, List};

use super::{Rule, Update, average, flushed};

rule! {
    /// Stochastic gradient descent: `w -= lr g`.
    Sgd(1e-3)
    |_, update| [w, g, wd] [rate = update.rate()] {
        [w - rate * (g + w * wd)]
    }
}

rule! {
    /// Gradient descent with momentum: `v = momentum v + lr g`, then `w -= v`.
    Momentum(1e-3, momentum = 0.9)
    |_, update| [w, g, wd, v: velocity] [rate = update.rate()] {
        let v = flushed(v * momentum + rate * (g + w * wd));
        [w - v, v]
    }
}

rule! {
    /// [`Momentum`] with decoupled weight decay: `w -= v + lr wd w`. The decay is 1e-4 unless the solver sets it.
    SgdW(1e-3, momentum = 0.9; weight_decay = 1e-4)
    |_, update| [w, g, wd, v: velocity] [rate = update.rate()] {
        let v = flushed(v * momentum + rate * g);
        [w - (v + rate * w * wd), v]
    }
}

rule! {
    /// Nesterov's accelerated gradient: `v = momentum v + lr g`, then `w -= momentum v + lr g`.
    Nesterov(1e-3, momentum = 0.9)
    |_, update| [w, g, wd, v: velocity] [rate = update.rate()] {
        let step = rate * (g + w * wd);
        let v = flushed(v * momentum + step);
        [w - (v * momentum + step), v]
    }
}

rule! {
    /// Lion (Chen et al., 2023): `w -= lr (sign(beta1 m + (1 - beta1) g) + wd w)`, where `m` averages `g` with `beta2`.
    Lion(1e-4, beta1 = 0.9, beta2 = 0.99)
    |_, update| [w, g, wd, m: mean] [rate = update.rate()] {
        let direction = average(m, g, beta1);
        let sign = direction.greater(0.0).select(1.0, direction.less(0.0).select(-1.0, direction));
        [w - rate * (sign + w * wd), average(m, g, beta2)]
    }
}
