//! Runs chains of maps in one pass over memory.
//!
//! Within a backward pass, a static step or a model's inference, a large map is not run at once: its result is
//! [`Pending`]. When another map or a sum reads it, the two become stages of one [`Chain`], and if nothing else holds
//! the result, it never reaches memory. Any other reader runs the chain first. No pending array leaves the engine.

use std::mem::take;
use std::sync::{Mutex, OnceLock};

use smallvec::SmallVec;

use crate::backend::{Accumulating, Chain, Compiled, Numbers, Stage, Value};
use crate::{Array, Device, Shape, Spec, error, list, lock, raise};

/// The most maps that wait to be run together.
const MAX_STAGES: usize = 8;

/// The memory of an `f32` array whose map has not run yet.
pub(crate) struct Pending {
    /// Taken by the chain that runs it.
    recipe: Mutex<Option<Recipe>>,
    /// `None` if that chain failed.
    result: OnceLock<Option<Array>>,
    stages: usize,
    pub device: Device,
}

struct Recipe {
    block: Box<dyn Compiled>,
    inputs: SmallVec<[Option<Array>; 6]>,
}

impl Pending {
    /// The result of a map that will run later, or `None` if the chain is long enough already.
    pub(super) fn defer(
        block: &dyn Compiled,
        spec: &Spec,
        order: &[usize],
        inputs: &mut [Option<Array>],
    ) -> Option<Array> {
        let waiting = inputs.iter().flatten().filter_map(Array::pending).filter(|pending| !pending.is_done());
        let stages = 1 + waiting.map(|pending| pending.stages).sum::<usize>();
        (stages < MAX_STAGES).then(|| {
            let device = Device::of(inputs.iter().flatten());
            let recipe = Recipe { block: block.boxed(), inputs: inputs.iter_mut().map(Option::take).collect() };
            Array::pending_in_order(
                spec.clone(),
                order,
                Self { recipe: Mutex::new(Some(recipe)), result: OnceLock::new(), stages, device },
            )
        })
    }

    fn is_done(&self) -> bool {
        self.result.get().is_some()
    }

    /// The values of `array`, whose memory this is. The chain runs now if it has not.
    pub(crate) fn result(&self, array: &Array) -> &Array {
        if !self.is_done() {
            let mut fusion = Fusion::default();
            fusion.read(array.clone());
            if !fusion.stages.is_empty() {
                fusion.finish(array.spec().clone(), array.order(), None, None);
            }
        }
        // Another thread may have taken the recipe.
        let lost =
            || raise(error!("an earlier error, such as a lack of memory, kept these values from being computed"));
        self.result.wait().as_ref().unwrap_or_else(lost)
    }

    pub(crate) fn finished(&self) -> Option<&Array> {
        self.result.get()?.as_ref()
    }

    pub(crate) fn finished_mut(&mut self) -> Option<&mut Array> {
        self.result.get_mut()?.as_mut()
    }
}

/// Collects a map and the pending ones that it reads into a [`Chain`].
#[derive(Default)]
struct Fusion {
    values: Vec<Value>,
    /// The pending arrays that the chain computes, each with its number.
    joined: Joined,
    stages: SmallVec<[PendingStage; 2]>,
}

/// A formula, its inputs and its output.
type PendingStage = (Box<dyn Compiled>, Numbers, usize);

#[derive(Default)]
struct Joined(SmallVec<[(usize, Array); 2]>);

/// A chain that fails has taken the recipes of its pending arrays, so their readers must not wait for it.
impl Drop for Joined {
    fn drop(&mut self) {
        self.0.iter().for_each(|(_, array)| _ = array.pending().expect("it is pending").result.get_or_init(|| None));
    }
}

/// Runs `formula`, after any pending inputs, which must have the shape of `spec` and `order`.
///
/// With `sums`, the outputs are added up over those axes.
pub(super) fn run(
    formula: &dyn Compiled,
    (spec, order): (Spec, Shape),
    inputs: &mut [Option<Array>],
    sums: Option<(&dyn Accumulating, &[usize])>,
    outputs: &mut [Option<Array>],
) {
    let mut fusion = Fusion { values: Vec::with_capacity(12), ..Fusion::default() };
    let inputs = fusion.read_all(inputs);
    let numbers: Numbers = outputs.iter().map(|_| fusion.push(Value::Stored)).collect();
    let mut values = fusion.finish(spec, order, Some(Stage { formula, inputs, outputs: numbers.clone() }), sums);
    outputs.iter_mut().zip(numbers).for_each(|(output, number)| *output = values[number].take());
}

impl Fusion {
    fn push(&mut self, value: Value) -> usize {
        self.values.push(value);
        self.values.len() - 1
    }

    /// An absent input is one that the formula ignores, so it is given the number of one that is present.
    fn read_all(&mut self, inputs: &mut [Option<Array>]) -> Numbers {
        let numbers: SmallVec<[_; 8]> = inputs.iter_mut().map(|input| Some(self.read(input.take()?))).collect();
        let any = *numbers.iter().flatten().next().expect("a map has an input");
        numbers.into_iter().map(|number| number.unwrap_or(any)).collect()
    }

    /// The number of an array, of which the chain keeps one handle.
    fn read(&mut self, array: Array) -> usize {
        let input = self.values.iter().position(|value| matches!(value, Value::Input(other) if other.is(&array)));
        if let Some(number) = input.or(self.joined.0.iter().find(|(_, other)| other.is(&array)).map(|found| found.0)) {
            return number;
        }
        let recipe = array.pending().and_then(|pending| lock(&pending.recipe).take());
        let Some(Recipe { block, mut inputs }) = recipe else { return self.push(Value::Input(array)) };
        let (inputs, number) = (self.read_all(&mut inputs), self.push(Value::Temporary));
        self.joined.0.push((number, array));
        self.stages.push((block, inputs, number));
        number
    }

    /// Runs the chain, and gives each pending array that has another reader its values.
    fn finish(
        mut self,
        spec: Spec,
        order: Shape,
        last: Option<Stage>,
        sums: Option<(&dyn Accumulating, &[usize])>,
    ) -> Vec<Option<Array>> {
        let read_elsewhere = self.joined.0.iter().filter(|(_, array)| !array.is_last_handle());
        read_elsewhere.for_each(|(number, _)| self.values[*number] = Value::Stored);
        let stages = (self.stages.iter_mut()).map(|(formula, inputs, output)| Stage {
            formula: &**formula,
            inputs: take(inputs),
            outputs: list![*output],
        });
        let inputs = self.values.iter().filter_map(|value| if let Value::Input(x) = value { Some(x) } else { None });
        let (device, accumulating) = (Device::of(inputs), sums.map(|sums| sums.0));
        let chain = Chain { spec, order, values: self.values, stages: stages.chain(last).collect(), accumulating };
        let mut values = device.run(|backend| match sums {
            Some((_, axes)) => backend.map_sum(chain, axes),
            None => backend.map(chain),
        });
        for (number, array) in &self.joined.0 {
            _ = array.pending().expect("it is pending").result.set(values[*number].take());
        }
        values
    }
}

#[test]
fn a_reader_does_not_wait_for_a_chain_that_failed() {
    let huge = Spec::new(&[1 << 56], crate::DType::F32);
    let block = nbla_cpu::map::Written(crate::formula!(|[x]| [x + 1.0]));
    let pending = Pending::defer(&block, &huge, &[0], &mut [Some(Array::zeros(&huge.shape))]).unwrap();
    let read = || crate::catch(|| pending.clone().materialized()).err().unwrap();
    assert!(read().message().starts_with("out of memory") && read().message().starts_with("an earlier error"));
}
