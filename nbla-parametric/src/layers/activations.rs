//! Dropout and the learned rectifier.

use nbla_core::{Result, Variable, resolve_axis};

use super::Plan;
use crate::{Initializer, Parameters, pf};

impl pf::Dropout {
    pub(crate) fn compose(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        if self.function.probability != 0.0 && p.is_training() { self.function.try_call(x) } else { Ok(x) }
    }
}

impl pf::Prelu {
    pub(crate) fn plan(&self, x: &Variable) -> Result<[Plan; 1]> {
        let shape = if self.shared { &[] } else { &x.shape()[resolve_axis(self.function.base_axis, x.rank())?..][..1] };
        Ok([Plan::new(shape, Initializer::constant(0.25))])
    }
}
