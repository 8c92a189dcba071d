//! Solvers.

use nbla_core::Variable;
use nbla_parametric::{Parameters, Solver};

use super::{nth, unknown_unless};
use crate::export::export;
use crate::input::Arguments;
use crate::output::Out;

export!(
    /// The number of kinds of solver.
    fn nbla_solver_count(result: Out<usize>) {
        result.set(Solver::names().count());
    }

    /// The name of the kind with this number.
    fn nbla_solver_name(index: usize, result: Out<String>) {
        result.set(nth(Solver::names(), index)?);
    }

    /// A solver for the trainable parameters of a view, those created later included. `name` and `arguments` are
    /// NNabla's, such as "Adam" and {"lr": 0.001, "beta1": 0.9}. Null arguments mean the defaults.
    fn nbla_solver_new(name: &str, arguments: Arguments, parameters: &Parameters, result: Out<Solver>) {
        let solver = Solver::by_name(name, &arguments.into(), None, parameters);
        result.set(solver.map_err(|error| unknown_unless(Solver::names().any(|known| known == name), error))?);
    }

    /// Frees the handle. Null is allowed.
    fn nbla_solver_free(solver: Option<Box<Solver>>) {
        drop(solver);
    }

    /// The learning rate of the next update.
    fn nbla_solver_learning_rate(solver: &Solver, result: Out<f64>) {
        result.set(solver.learning_rate());
    }

    /// Sets the learning rate.
    fn nbla_solver_set_learning_rate(solver: &Solver, rate: f64) {
        solver.set_learning_rate(rate);
    }

    /// Adds rate * w to each gradient. AdamW, SgdW and Lion subtract learning_rate * rate * w from the weight instead.
    fn nbla_solver_set_weight_decay(solver: &Solver, rate: f64) {
        drop(solver.clone().weight_decay(rate));
    }

    /// Before each update, shrinks all gradients by one factor until their joint Euclidean norm is at most `limit`.
    fn nbla_solver_clip_by_global_norm(solver: &Solver, limit: f64) {
        drop(solver.clone().clip_by_global_norm(limit));
    }

    /// Computes the gradients of `loss` for the solver's parameters only, and updates them.
    fn nbla_solver_minimize(solver: &Solver, loss: &Variable) {
        solver.try_minimize(loss)?;
    }

    /// Applies and consumes the gradients that nbla_backward has left in the parameters.
    fn nbla_solver_update(solver: &Solver) {
        solver.try_update()?;
    }

    /// Discards the gradients of the solver's parameters.
    fn nbla_solver_zero_grad(solver: &Solver) {
        solver.zero_grad();
    }
);
