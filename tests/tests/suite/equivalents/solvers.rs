//! Solvers whose rules or defaults differ from PyTorch's.

use std::f64::consts::PI;

use nbla::prelude::*;

use super::recording::{differs, refused, same};
use crate::defaults::weight;

rows! {
    "Gradients that `backward` has left" =>
        same("two losses", after_backward(|w, solver| { w.square().sum().backward(); solver.update() })),
        refused("two losses", "`zero_grad`", after_backward(|w, solver| solver.minimize(w.square().sum())));
    "Gradients after an update" =>
        same("two steps", after_backward(|w, solver| {
            let gradient = w.grad().unwrap().value();
            solver.update();
            w.set_grad(gradient);
            solver.update();
        })),
        refused("two steps", "has a gradient", after_backward(|_, solver| (0..2).for_each(|_| solver.update())));
    "`Momentum`, `Nesterov`" =>
        same("Momentum", by(Momentum::new(0.05))),
        differs("falling Momentum", trained(|p| Solver::new(Momentum::new(0.05), p).schedule(halving()))),
        same("Nesterov", by(Nesterov::new(0.05))),
        differs("falling Nesterov", trained(|p| Solver::new(Nesterov::new(0.05), p).schedule(halving())));
    // The correction of the first step divides by the root of 1 - beta2.
    "Adam's `eps`" =>
        same("Adam's eps", descent(1, 1.0, |p| Solver::new(Adam::new(0.1).eps(0.001f64.sqrt()), p))),
        differs("Adam's eps", descent(1, 1.0, |p| Solver::new(Adam::new(0.1).eps(1.0), p)));
    "`AdamW`'s default decay" =>
        same("AdamW", trained(|p| Solver::new(AdamW::new(0.1), p).weight_decay(1e-2))),
        differs("AdamW", by(AdamW::new(0.1)));
    "`AmsGrad`" =>
        same("amsgrad", by(AmsGrad::new(0.1).bias_correction(true))), differs("amsgrad", by(AmsGrad::new(0.1)));
    "`RmsProp`'s defaults" =>
        same("RMSprop", by(RmsProp::new(1e-2).decay(0.99))),
        differs("RMSprop", by(RmsProp::new(1e-2))),
        differs("RMSprop", by(RmsProp::default().decay(0.99)));
    "`Adadelta`'s default" =>
        same("Adadelta", by(Adadelta::default().decay(0.9))), differs("Adadelta", by(Adadelta::default()));
    "`Adagrad`'s `eps`" =>
        same("Adagrad", descent(5, 1e-8, |p| Solver::new(Adagrad::default().eps(1e-10), p))),
        differs("Adagrad", descent(5, 1e-8, |p| Solver::new(Adagrad::default(), p)));
    "`Schedule::cosine` after its last step" =>
        same("cosine", trained(|p| sgd(p).schedule(Schedule::new(|i| (1.0 + (PI * i as f64 / 2.0).cos()) / 2.0)))),
        differs("cosine", trained(|p| sgd(p).schedule(Schedule::cosine(2))));
}

/// From the first weights to the last.
pub trait Descent: FnOnce([Variable; 1]) -> Variable {}

impl<T: FnOnce([Variable; 1]) -> Variable> Descent for T {}

pub fn sgd(p: &Parameters) -> Solver {
    Solver::new(Sgd::new(0.05), p)
}

fn halving() -> Schedule {
    Schedule::exponential(0.5, 1)
}

/// Steps down `scale * sum(w⁴)`, with the two rows of the weights in the scopes `a` and `b`.
fn descent(steps: usize, scale: f64, solver: impl FnOnce(&Parameters) -> Solver) -> impl Descent {
    move |[start]: [Variable; 1]| {
        let p = Parameters::new();
        let rows = [("a/w", 0), ("b/w", 1)].map(|(name, row)| weight(&p, name, start.slice(row).value()));
        let solver = solver(&p);
        (0..steps).for_each(|_| solver.minimize(f::stack(&rows, 0).powf(4.0).sum() * scale));
        f::stack(rows, 0)
    }
}

pub fn trained(solver: impl FnOnce(&Parameters) -> Solver) -> impl Descent {
    descent(5, 1.0, solver)
}

fn by(rule: impl Rule) -> impl Descent {
    trained(|p| Solver::new(rule, p))
}

/// The backward pass of `sum(w²)`, and `then`.
fn after_backward(then: fn(&Variable, &Solver)) -> impl Descent {
    move |[start]: [Variable; 1]| {
        let p = Parameters::new();
        let w = weight(&p, "w", start.value());
        w.square().sum().backward();
        then(&w, &Solver::new(Sgd::new(0.1), &p));
        w
    }
}
