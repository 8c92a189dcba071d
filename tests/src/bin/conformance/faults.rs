//! Faults of NNabla's that recordings hold. A case is counted here only if putting the fault in makes it pass.

use nbla::solver::{AmsBound, Rule, Update};
use nbla::{Parameters, Solver, f};
use nbla_core::primitives::map;
use nbla_core::{Array, List, formula};
use nbla_tests::Invocation;

use crate::recording::Tensors;
use crate::solvers::SolverCase;

/// The fault that explains why a function's case fails, if there is one. `passes` replays it from other `seeds`.
pub fn in_function(call: &Invocation, seeds: &[Array], passes: impl Fn(Vec<Array>) -> bool) -> Option<&'static str> {
    if call.entry.name != "sort" {
        return None;
    }
    let (x, axis) = (&call.inputs.first()?.as_ref()?.0, call.arguments.get("axis")?.as_i64()? as isize);
    let sort = f::Sort::new().axis(axis).reverse(call.arguments.get("reverse")?.as_bool()?);
    let index = sort.try_call_only_index(x).ok()?;
    // The true derivative undoes the sort once, so from a seed that is sorted twice it gives one that is sorted once.
    let twice = f::take_along_axis(f::take_along_axis(seeds.first()?, &index, axis), &index, axis);
    passes(vec![twice.value()]).then_some(
        "the recording matches dx[i] = dy[index[i]]; since y[i] = x[index[i]], the derivative is dx[index[i]] = dy[i]",
    )
}

/// The fault that explains why a solver's case fails, if there is one.
pub fn in_solver(case: &SolverCase, tensors: &Tensors) -> Option<&'static str> {
    if case.solver != "AMSBound" {
        return None;
    }
    let number = |name| case.args.get(name)?.as_f64();
    let rule = AmsBound::new(number("alpha")?)
        .beta1(number("beta1")?)
        .beta2(number("beta2")?)
        .eps(number("eps")?)
        .final_lr(number("final_lr")?)
        .gamma(number("gamma")?)
        .bias_correction(case.args.get("bias_correction")?.as_bool()?);
    let faulty = |parameters: &Parameters| {
        Ok(Solver::new(OpenBound(rule), parameters).weight_decay(case.weight_decay.unwrap_or(0.0)))
    };
    case.check(&faulty, tensors).ok().map(|()| {
        "the recording matches the upper bound final_lr (1 + t / gamma); the paper, NNabla's documentation and its \
         AdaBound have final_lr (1 + 1 / (gamma t))"
    })
}

/// AMSBound as NNabla computes it, with `1 / gamma * t` where `1 / (gamma * t)` is meant.
struct OpenBound(AmsBound);

impl Rule for OpenBound {
    fn name(&self) -> &'static str {
        "OpenBound"
    }

    fn learning_rate(&self) -> f64 {
        self.0.learning_rate
    }

    fn moments(&self) -> &'static [&'static str] {
        self.0.moments()
    }

    fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
        let AmsBound { learning_rate, beta1, beta2, eps, final_lr, gamma, bias_correction, .. } = self.0;
        // Only the step is at fault, so the moments are ours.
        _ = self.0.update(update, weight.clone(), gradient, moments);
        let correction = update.bias_correction(beta2).sqrt() / update.bias_correction(beta1);
        let (rate, t) = (learning_rate * if bias_correction { correction } else { 1.0 }, update.count as f64);
        let (low, high) = (final_lr * (1.0 - 1.0 / (gamma * t + 1.0)), final_lr * (1.0 + t / gamma));
        let step = formula!(|[w, m, peak], [rate, eps, low, high] = [rate, eps, low, high]| [
            w - (w.constant(rate) / (peak.sqrt() + eps)).maximum(low).minimum(high) * m
        ]);
        let [weight] = map(step, [weight, moments[0].clone(), moments[2].clone()]);
        weight
    }
}
