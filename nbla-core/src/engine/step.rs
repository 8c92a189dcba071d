//! One training step for both modes.

use std::collections::VecDeque;

use super::replay::{Guard, Recording, refuse_in_static_step};
use super::static_graph::StaticGraph;
use super::{Draws, Mode};
use crate::error::catch_in;
use crate::variable::Kind;
use crate::{Array, Communicator, OrRaise, Precision, Result, Variable, catch, lock};

/// A step keeps the graphs of this many sets of input shapes, and drops the one unused for longest.
const GRAPHS: usize = 64;

/// A closure from inputs to outputs, which may update parameters on the way, run eagerly or as a static graph.
///
/// With auto-forward on, each [`run`](Self::run) calls the closure. With it off, the closure is called once for each
/// set of input shapes, and later runs replay its functions, backward passes, solver updates and blends, in order.
/// Any other call of nbla's that reads or changes lasting state, such as `set` or `set_learning_rate`, is an error
/// there. The closure's own Rust values, such as a counter that it captures, keep the values of that first call.
///
/// ```
/// use nbla_core::{Array, Step};
///
/// let mut step = Step::new(|[x, y]| [&x + &y, x * y]).auto_forward(false);
/// let [sum, product] = step.run([Array::from(2.0), Array::from(3.0)]);
/// assert_eq!((sum.item(), product.item()), (5.0, 6.0));
/// ```
pub struct Step<'a, const N: usize, const M: usize> {
    body: Box<dyn FnMut([Variable; N]) -> [Variable; M] + 'a>,
    auto_forward: Option<bool>,
    /// The most recently used first.
    recordings: VecDeque<Replay<N, M>>,
}

struct Replay<const N: usize, const M: usize> {
    inputs: [Variable; N],
    outputs: [Variable; M],
    /// The scopes that it was recorded in.
    scopes: Scopes,
    guards: Vec<Guard>,
    graph: StaticGraph,
}

/// `no_grad`, the precision and the number of ranks.
type Scopes = (bool, Precision, usize);

fn scopes(mode: Mode) -> Scopes {
    (mode.no_grad, mode.precision, Communicator::current().size())
}

impl<'a, const N: usize, const M: usize> Step<'a, N, M> {
    /// A step that follows the auto-forward mode of the thread that runs it.
    pub fn new(body: impl FnMut([Variable; N]) -> [Variable; M] + 'a) -> Self {
        Self { body: Box::new(body), auto_forward: None, recordings: VecDeque::new() }
    }

    /// Makes the step always eager, or always static.
    pub fn auto_forward(self, on: bool) -> Self {
        Self { auto_forward: Some(on), ..self }
    }

    /// Runs the step on `inputs`.
    #[track_caller]
    pub fn run(&mut self, inputs: [impl Into<Array>; N]) -> [Array; M] {
        self.try_run(inputs).or_raise()
    }

    /// Like [`run`](Self::run), with the error as a value.
    pub fn try_run(&mut self, inputs: [impl Into<Array>; N]) -> Result<[Array; M]> {
        refuse_in_static_step("another `Step`")?;
        let (mode, inputs) = (Mode::current(), inputs.map(Into::into));
        if self.auto_forward.unwrap_or(mode.is_eager()) {
            let mode = Mode { auto_forward: Some(true), ..mode };
            return catch_in(mode, || (self.body)(inputs.map(Variable::new)).map(|output| output.value()));
        }
        let fits = |recording: &Replay<N, M>| {
            recording.scopes == scopes(mode) && recording.inputs.iter().zip(&inputs).all(|(a, b)| a.spec() == b.spec())
        };
        let recording = match self.recordings.iter().position(fits).and_then(|index| self.recordings.remove(index)) {
            Some(recording) if recording.guards.iter().all(|holds| holds()) => recording,
            _ => self.record(&inputs, mode)?,
        };
        self.recordings.truncate(GRAPHS - 1);
        self.recordings.push_front(recording);
        let Replay { inputs: leaves, outputs, graph, .. } = &self.recordings[0];
        let feed = |leaf: &Variable, value| *lock(&leaf.as_leaf().expect("a placeholder is a leaf").value) = value;
        leaves.iter().zip(inputs).for_each(|(leaf, input)| feed(leaf, Some(input)));
        let results = graph.run(false).and_then(|()| catch(|| outputs.each_ref().map(Variable::value)));
        leaves.iter().for_each(|leaf| feed(leaf, None));
        results
    }

    fn record(&mut self, arrays: &[Array; N], mode: Mode) -> Result<Replay<N, M>> {
        let inputs = arrays.each_ref().map(|array| Variable::placeholder(array.shape(), array.dtype()));
        let draws = Draws::WhenRunUnlessSeeded;
        let recording = Mode { auto_forward: Some(false), in_static_step: true, recording: true, draws, ..mode };
        let (outputs, Recording { nodes, guards, .. }) =
            Recording::collect(|| catch_in(recording, || (self.body)(inputs.clone())));
        let outputs = outputs?;
        let node =
            |output: &Variable| if let Kind::Deferred(handle) = &output.0 { Some(handle.node.clone()) } else { None };
        let graph = StaticGraph::new(nodes.into_iter().chain(outputs.iter().filter_map(node)).collect())?;
        Ok(Replay { inputs, outputs, scopes: scopes(mode), guards, graph })
    }
}
