//! Cases of a few steps of one solver.

use nbla::{Parameters, Solver};
use nbla_core::{Array, Result, Step, Variable, error};
use nbla_tests::{Layout, Tolerance};
use serde::Deserialize;
use serde_json::Value;

use crate::recording::Tensors;
use crate::{Case, Verdict, faults};

#[derive(Deserialize)]
pub struct SolverCase {
    id: String,
    pub solver: String,
    pub args: Value,
    pub weight_decay: Option<f64>,
    initial: String,
    grads: Vec<String>,
    weights: Vec<String>,
    #[serde(flatten)]
    tolerance: Tolerance,
}

impl Case for SolverCase {
    fn id(&self) -> &str {
        &self.id
    }

    fn replay(&self, tensors: &Tensors) -> Result<Verdict> {
        if !Solver::names().any(|name| name == self.solver) {
            return Ok(Verdict::Skipped);
        }
        let ours = |parameters: &Parameters| Solver::by_name(&self.solver, &self.args, self.weight_decay, parameters);
        match self.check(&ours, tensors) {
            Ok(()) => Ok(Verdict::Passed),
            Err(error) => faults::in_solver(self, tensors).map(Verdict::Faulty).ok_or(error),
        }
    }
}

impl SolverCase {
    /// Whether the solver that `make` gives takes the recorded steps, in both modes and on every layout.
    pub fn check(&self, make: &dyn Fn(&Parameters) -> Result<Solver>, tensors: &Tensors) -> Result<()> {
        for (eager, layout) in [true, false].into_iter().flat_map(|eager| Layout::ALL.map(|layout| (eager, layout))) {
            let (parameters, initial) = (Parameters::new(), tensors.get(&self.initial)?);
            let weight = parameters.get_or_create_with("w", initial.shape(), true, |_| layout.arrange(initial))?;
            let solver = make(&parameters)?;
            let body = |[gradient]: [Variable; 1]| {
                weight.backward_with(gradient);
                solver.update();
                []
            };
            let mut step = Step::new(body).auto_forward(eager);
            for (index, (gradient, expected)) in self.grads.iter().zip(&self.weights).enumerate() {
                let []: [Array; 0] = step.try_run([layout.arrange(tensors.get(gradient)?)])?;
                let compared = self.tolerance.compare("the weight", &weight.value(), tensors.get(expected)?);
                compared.map_err(|cause| error!("after step {index}, {cause} (eager: {eager}, {layout:?})"))?;
            }
        }
        Ok(())
    }
}
