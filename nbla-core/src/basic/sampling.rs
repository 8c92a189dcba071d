//! The nodes that every random function draws from.

use std::sync::Mutex;

use super::Basic;
use crate::engine::{Draws, Mode};
use crate::random::{self, Stream};
use crate::{Array, Communicator, DType, Function, List, Result, Shape, Spec, Variable, apply, list, lock};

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
    let name = match distribution {
        Distribution::Uniform => "rand",
        Distribution::Normal => "randn",
    };
    let key = Key { name, own: seed.map(|seed| Mutex::new(Stream::new(seed))) };
    let mode = Mode::current();
    let key = match (mode.draws, seed) {
        (Draws::Now, _) | (Draws::WhenRunUnlessSeeded, Some(_)) => key.next().into(),
        // A step takes the count even within `recompute`, and even if nothing reads the values.
        _ => Mode { recording: mode.in_static_step, origin: Some(mode.origin_of(name)), ..mode }
            .scope(|| apply(key, [] as [Variable; 0])),
    };
    apply(Draw { name, distribution, shape: shape.into() }, [key])
}

/// Takes a count from a stream. It is a node of its own so that `recompute` can keep it, and repeat the draw.
struct Key {
    name: &'static str,
    own: Option<Mutex<Stream>>,
}

impl Key {
    fn next(&self) -> Array {
        let stream = self.own.as_ref().map_or_else(draw_for_rank, |own| lock(own).fork());
        Array::from_slice([], &[stream.seed])
    }
}

impl Function for Key {
    fn name(&self) -> &'static str {
        self.name
    }

    fn outputs(&self, _: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![Spec::new(&[], DType::U64)])
    }

    fn forward(&self, _: List<Array>) -> Result<List<Array>> {
        Ok(list![self.next()])
    }

    fn basic(&self) -> Option<Basic> {
        Some(Basic::Key)
    }
}

/// Ranks share one random state, and each makes noise of its own from it.
fn draw_for_rank() -> Stream {
    match (random::fork(), Communicator::current().rank()) {
        (stream, 0) => stream,
        (stream, rank) => stream.child(rank as u64),
    }
}

struct Draw {
    name: &'static str,
    distribution: Distribution,
    shape: Shape,
}

impl Function for Draw {
    fn name(&self) -> &'static str {
        self.name
    }

    fn outputs(&self, _: &[&Spec]) -> Result<List<Spec>> {
        Ok(list![Spec::new(&self.shape, DType::F32)])
    }

    fn forward(&self, key: List<Array>) -> Result<List<Array>> {
        let mut stream = Stream::new(key[0].to_slice::<u64>()[0]);
        Ok(list![match self.distribution {
            Distribution::Uniform => stream.uniform(&self.shape),
            Distribution::Normal => stream.normal(&self.shape),
        }])
    }

    fn basic(&self) -> Option<Basic> {
        Some(Basic::Draw(self.distribution, self.shape.clone()))
    }
}
