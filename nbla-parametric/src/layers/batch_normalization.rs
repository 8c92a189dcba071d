//! Batch normalisation, whose mode comes from the view.

use nbla_core::{Result, Shape, Variable, list, resolve_axes};

use super::Plan;
use crate::{Initializer, Parameters, pf};

impl pf::BatchNormalization {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 4]> {
        let mut shape: Shape = list![1; x.rank()];
        resolve_axes(&self.function.axes, x.rank())?.into_iter().for_each(|axis| shape[axis] = x.shape()[axis]);
        Ok([0.0, 1.0, 0.0, 1.0].map(|value| Plan::new(&shape, Initializer::constant(value))))
    }

    pub(crate) fn compose(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Variable,
        variance: Variable,
        p: &Parameters,
    ) -> Result<Variable> {
        let [mean, variance] = running([&mean, &variance], p);
        self.function.clone().batch_stat(p.is_training()).try_call(x, beta.as_ref(), gamma.as_ref(), mean, variance)
    }
}

impl pf::SyncBatchNormalization {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 4]> {
        pf::BatchNormalization::new().axes(&self.function.axes).plan(x)
    }

    pub(crate) fn compose(
        &self,
        x: Variable,
        beta: Option<Variable>,
        gamma: Option<Variable>,
        mean: Variable,
        variance: Variable,
        p: &Parameters,
    ) -> Result<Variable> {
        let [mean, variance] = running([&mean, &variance], p);
        self.function.clone().batch_stat(p.is_training()).try_call(x, beta.as_ref(), gamma.as_ref(), mean, variance)
    }
}

/// The running statistics, unless the view neither reads nor moves them.
fn running<'a>(statistics: [&'a Variable; 2], p: &Parameters) -> [Option<&'a Variable>; 2] {
    statistics.map(|statistic| (!p.is_training() || p.updates_statistics()).then_some(statistic))
}
