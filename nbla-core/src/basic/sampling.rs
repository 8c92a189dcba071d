//! The node that every random function draws from.

use std::sync::Mutex;

use crate::engine::lock;
use crate::random::{self, Stream};
use crate::{Array, DType, Function, List, Result, Shape, Spec, Variable, list};

/// A distribution of `f32` values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distribution {
    /// Uniform on `[0, 1)`.
    Uniform,
    /// Standard normal.
    Normal,
}

/// Values that are drawn each time that the node runs: from the thread's stream, or from its own if it has a `seed`.
#[track_caller]
pub fn random(distribution: Distribution, shape: &[usize], seed: Option<u64>) -> Variable {
    let function = Draw { distribution, shape: shape.into(), own: seed.map(|seed| Mutex::new(Stream::new(seed))) };
    crate::apply(function, [] as [Variable; 0])
}

struct Draw {
    distribution: Distribution,
    shape: Shape,
    own: Option<Mutex<Stream>>,
}

impl Function for Draw {
    fn name(&self) -> &'static str {
        match self.distribution {
            Distribution::Uniform => "rand",
            Distribution::Normal => "randn",
        }
    }

    fn outputs(&self, _: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![Spec::new(&self.shape, DType::F32)])
    }

    fn forward(&self, _: List<Array>) -> Result<List<Array>> {
        let mut stream = self.own.as_ref().map_or_else(random::fork, |own| lock(own).fork());
        Ok(list![match self.distribution {
            Distribution::Uniform => stream.uniform(&self.shape),
            Distribution::Normal => stream.normal(&self.shape),
        }])
    }
}
