//! Runs chains of maps in one pass over memory.
//!
//! Within a backward pass, a static step or a model's inference, a large map is not run at once: its result is
//! [`Pending`]. When another map or a sum reads it, the two become stages of one [`Program`], and if nothing else holds
//! the result, it never reaches memory. Any other reader runs the chain first. No pending array leaves the engine.

use std::sync::{Mutex, OnceLock};

use nbla_cpu::Lane;
use nbla_cpu::map::{self as kernel, Block, Slot};
use nbla_cpu::strided::Placement;
use smallvec::SmallVec;

use super::map::Compiled;
use crate::array::Strides;
use crate::engine::lock;
use crate::{Array, Shape, Spec, error, raise};

/// The most maps that wait to be run together.
const MAX_STAGES: usize = 8;

/// The memory of an `f32` array whose map has not run yet.
pub(crate) struct Pending {
    /// Taken by the program that runs it.
    recipe: Mutex<Option<Recipe>>,
    /// `None` if that program failed.
    result: OnceLock<Option<Array>>,
    stages: usize,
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
            let recipe = Recipe { block: block.boxed(), inputs: inputs.iter_mut().map(Option::take).collect() };
            Array::pending_in_order(
                spec.clone(),
                order,
                Self { recipe: Mutex::new(Some(recipe)), result: OnceLock::new(), stages },
            )
        })
    }

    fn is_done(&self) -> bool {
        self.result.get().is_some()
    }

    /// The values of `array`, whose memory this is. The chain runs now if it has not.
    pub(crate) fn result(&self, array: &Array) -> &Array {
        if !self.is_done() {
            let mut program = Program::new(array.spec().clone(), array.order());
            program.read(array.clone());
            program.run::<f32>(|block| block, &mut []);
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

/// What the stages of a program read and write. The program has one handle to each array.
enum Value {
    Input(Array),
    /// Computed by a stage.
    Pending(Array),
    /// The last stage's output of this number.
    Output(usize),
    /// An input whose memory became another value's.
    Replaced,
}

enum Code<'a> {
    Owned(Box<dyn Compiled>),
    Borrowed(&'a dyn Compiled),
}

type Numbers = SmallVec<[usize; 8]>;

struct Stage<'a> {
    code: Code<'a>,
    inputs: Numbers,
    outputs: Numbers,
}

/// How the last stage's outputs are added up.
pub(super) enum Sums {
    /// Over the slowest axes, into arrays of this spec.
    Periodic(Spec),
    /// Over this many equal runs of memory, into a vector.
    Runs(usize),
}

/// Maps over one shape and order of memory.
pub(super) struct Program<'a> {
    spec: Spec,
    order: Shape,
    values: Vec<Value>,
    sums: Option<Sums>,
    stages: SmallVec<[Stage<'a>; 2]>,
}

/// A program that fails has taken the recipes of its pending arrays, so their readers must not wait for it.
impl Drop for Program<'_> {
    fn drop(&mut self) {
        for value in &self.values {
            if let Value::Pending(array) = value {
                array.pending().expect("it is pending").result.get_or_init(|| None);
            }
        }
    }
}

impl<'a> Program<'a> {
    pub(super) fn new(spec: Spec, order: Shape) -> Self {
        Self { spec, order, values: Vec::with_capacity(12), sums: None, stages: SmallVec::new() }
    }

    /// Adds the last stage. Any input that is still pending must have the program's shape and order.
    pub(super) fn finish_with(
        &mut self,
        block: &'a dyn Compiled,
        inputs: &mut [Option<Array>],
        outputs: usize,
        sums: Option<Sums>,
    ) {
        let inputs = self.read_all(inputs);
        let outputs = (0..outputs).map(|index| self.push(Value::Output(index))).collect();
        self.stages.push(Stage { code: Code::Borrowed(block), inputs, outputs });
        self.sums = sums;
    }

    fn push(&mut self, value: Value) -> usize {
        self.values.push(value);
        self.values.len() - 1
    }

    /// An input that the formula does not read stands for any other.
    fn read_all(&mut self, inputs: &mut [Option<Array>]) -> Numbers {
        let numbers: SmallVec<[_; 8]> = inputs.iter_mut().map(|input| Some(self.read(input.take()?))).collect();
        let any = *numbers.iter().flatten().next().expect("a map has an input");
        numbers.into_iter().map(|number| number.unwrap_or(any)).collect()
    }

    fn read(&mut self, array: Array) -> usize {
        let known = |value: &Value| matches!(value, Value::Input(other) | Value::Pending(other) if other.is(&array));
        if let Some(number) = self.values.iter().position(known) {
            return number;
        }
        let recipe = array.pending().and_then(|pending| lock(&pending.recipe).take());
        let Some(Recipe { block, mut inputs }) = recipe else { return self.push(Value::Input(array)) };
        let inputs = self.read_all(&mut inputs);
        let number = self.push(Value::Pending(array));
        self.stages.push(Stage { code: Code::Owned(block), inputs, outputs: crate::list![number] });
        number
    }

    /// The memory that each value is written to, if it is written at all.
    fn allocate(&mut self) -> Vec<Option<Array>> {
        let mut targets = vec![None; self.values.len()];
        for stage in 0..self.stages.len() {
            for number in self.stages[stage].outputs.clone() {
                targets[number] = match (&self.values[number], &self.sums) {
                    (Value::Pending(array), _) if array.is_last_handle() => None,
                    (Value::Output(_), Some(Sums::Periodic(spec))) => {
                        Some(Array::allocate_in_order(spec.clone(), &self.order))
                    }
                    (Value::Output(_), Some(Sums::Runs(count))) => {
                        Some(Array::allocate(self.spec.with_shape(&[*count])))
                    }
                    _ => self
                        .reuse(stage, number)
                        .or_else(|| Some(Array::allocate_in_order(self.spec.clone(), &self.order))),
                };
            }
        }
        targets
    }

    /// Takes for value `number` the memory of an input that nothing reads after `stage`, and that then goes by that number.
    fn reuse(&mut self, stage: usize, number: usize) -> Option<Array> {
        let is_free = |(input, value): (usize, &Value)| {
            matches!(value, Value::Input(array) if array.is_reusable() && *array.spec() == self.spec)
                && self.stages[stage + 1..].iter().all(|later| !later.inputs.contains(&input))
        };
        let input = self.values.iter().enumerate().position(is_free)?;
        let reads = self.stages.iter_mut().flat_map(|stage| &mut stage.inputs);
        reads.filter(|read| **read == input).for_each(|read| *read = number);
        if let Value::Input(array) = std::mem::replace(&mut self.values[input], Value::Replaced) {
            Some(array)
        } else {
            None
        }
    }

    /// Runs every stage, and fills `outputs` from the last.
    pub(super) fn run<T: Lane>(mut self, compiled: fn(&dyn Compiled) -> &dyn Block<T>, outputs: &mut [Option<Array>]) {
        let mut targets = self.allocate();
        let in_order = |value: &Value| match value {
            Value::Input(array) => {
                let strides = array.broadcast_strides(self.order.len());
                self.order.iter().map(|&axis| strides[axis]).collect()
            }
            _ => Strides::new(),
        };
        let strides: Vec<Strides> = self.values.iter().map(in_order).collect();
        let mut slots = Vec::with_capacity(self.values.len());
        for (number, (value, target)) in self.values.iter().zip(&mut targets).enumerate() {
            slots.push(match (value, target) {
                (_, Some(target)) => match (value, &self.sums) {
                    (Value::Output(_), Some(Sums::Periodic(_))) => Slot::Sum(target.elements_mut()),
                    (Value::Output(_), Some(Sums::Runs(_))) => Slot::Runs(target.elements_mut()),
                    _ => Slot::Dense(target.elements_mut()),
                },
                (Value::Input(array), _) => Slot::Read(
                    array.memory(),
                    Placement { offset: array.placement().offset, strides: &strides[number] },
                ),
                _ => Slot::Temporary,
            });
        }
        let mut stages = SmallVec::<[_; 4]>::new();
        for Stage { code, inputs, outputs } in &self.stages {
            let block = compiled(match code {
                Code::Owned(block) => &**block,
                Code::Borrowed(block) => *block,
            });
            stages.push(kernel::Stage { block, inputs, outputs });
        }
        kernel::map(&self.order.iter().map(|&axis| self.spec.shape[axis]).collect::<Shape>(), &mut slots, &stages);

        for (value, target) in self.values.iter().zip(targets) {
            match (value, target) {
                (Value::Pending(array), Some(target)) => {
                    _ = array.pending().expect("it is pending").result.set(Some(target))
                }
                (Value::Output(index), Some(target)) => outputs[*index] = Some(target),
                _ => {}
            }
        }
    }
}

#[test]
fn a_reader_does_not_wait_for_a_program_that_failed() {
    let huge = Spec::new(&[1 << 56], crate::DType::F32);
    let block = kernel::Written(crate::formula!(|[x]| [x + 1.0]));
    let pending = Pending::defer(&block, &huge, &[0], &mut [Some(Array::zeros(&huge.shape))]).unwrap();
    let read = || crate::catch(|| pending.clone().settled()).err().unwrap();
    assert!(read().message().starts_with("out of memory") && read().message().starts_with("an earlier error"));
}
