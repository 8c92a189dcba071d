//! A graph as a list of calls on numbered values. Static graphs, `recompute` and model files all run as one of these.

mod sizes;

use std::ops::Range;

pub use sizes::{Extent, FreeSizes};

use crate::{List, Result, Set};

/// Calls in the order in which they run. Values are numbered: first the inputs, and then each call's outputs.
#[derive(Clone, Debug)]
pub struct Program<O> {
    inputs: usize,
    instructions: Vec<Instruction<O>>,
    outputs: Vec<usize>,
    /// How often each value is read, by a call or as an output.
    reads: Vec<u32>,
}

/// One call of a [`Program`].
#[derive(Clone, Debug)]
pub struct Instruction<O> {
    /// Its own name, where a file gives it one.
    pub name: String,
    /// What it does.
    pub op: O,
    /// The values that it reads.
    pub inputs: Vec<usize>,
    /// The places of the optional inputs that it is not given.
    pub absent: Set,
    /// The values that it gives.
    pub outputs: Range<usize>,
    /// The operation's `shape` argument, if that follows the free sizes. `op` then has it for sizes of one.
    pub shape: Option<Vec<Extent>>,
}

impl<O> Instruction<O> {
    /// A call with `None` for each optional input that is absent.
    pub fn new(op: O, inputs: &[Option<usize>], outputs: Range<usize>) -> Self {
        let absent = Set::of((0..inputs.len()).filter(|&place| inputs[place].is_none()));
        Self {
            name: String::new(),
            op,
            inputs: inputs.iter().flatten().copied().collect(),
            absent,
            outputs,
            shape: None,
        }
    }

    /// One item for each of the inputs, with `None` in the places of those that are absent.
    pub fn in_places<V>(&self, items: impl IntoIterator<Item = V>) -> Vec<Option<V>> {
        let mut places = Vec::new();
        for item in items {
            while self.absent.contains(places.len()) {
                places.push(None);
            }
            places.push(Some(item));
        }
        places
    }

    /// The value that it reads in this place, if any.
    pub fn input(&self, place: usize) -> Option<usize> {
        *self.in_places(self.inputs.iter().copied()).get(place)?
    }
}

impl<O> Program<O> {
    /// A program of so many inputs.
    ///
    /// # Panics
    /// Unless each call reads earlier values, and gives the next.
    pub fn new(inputs: usize, instructions: Vec<Instruction<O>>, outputs: Vec<usize>) -> Self {
        let mut reads = vec![0; inputs];
        for instruction in &instructions {
            assert_eq!(instruction.outputs.start, reads.len(), "values are numbered in order");
            instruction.inputs.iter().for_each(|&value| reads[value] += 1);
            reads.resize(instruction.outputs.end, 0);
        }
        outputs.iter().for_each(|&value| reads[value] += 1);
        Self { inputs, instructions, outputs, reads }
    }

    /// The calls.
    pub fn instructions(&self) -> &[Instruction<O>] {
        &self.instructions
    }

    /// The numbers of the results.
    pub fn outputs(&self) -> &[usize] {
        &self.outputs
    }

    /// The same program with other operations, which `convert` makes from the last call to the first.
    pub fn try_map<P>(self, mut convert: impl FnMut(O, &[usize]) -> Result<P>) -> Result<Program<P>> {
        let convert = |Instruction { name, op, inputs, absent, outputs, shape }: Instruction<O>| {
            Ok(Instruction { name, op: convert(op, &inputs)?, inputs, absent, outputs, shape })
        };
        let mut instructions = self.instructions.into_iter().rev().map(convert).collect::<Result<Vec<_>>>()?;
        instructions.reverse();
        Ok(Program { inputs: self.inputs, instructions, outputs: self.outputs, reads: self.reads })
    }

    /// Makes each call through `call`, on values of any kind, and gives the results.
    pub fn run<V: Clone>(
        &self,
        inputs: impl IntoIterator<Item = V>,
        mut call: impl FnMut(&Instruction<O>, List<V>) -> Result<List<V>>,
    ) -> Result<List<V>> {
        let mut values = self.values();
        inputs.into_iter().take(self.inputs).enumerate().for_each(|(number, input)| values.write(number, input));
        let read = |values: &mut Values<V>, numbers: &[usize]| {
            List::from_iter(numbers.iter().map(|&number| values.read(number).expect("each value was given")))
        };
        for instruction in &self.instructions {
            let results = call(instruction, read(&mut values, &instruction.inputs))?;
            instruction.outputs.clone().zip(results).for_each(|(number, result)| values.write(number, result));
        }
        Ok(read(&mut values, &self.outputs))
    }

    /// Room for the values of one run.
    pub(crate) fn values<V>(&self) -> Values<V> {
        Values(self.reads.iter().map(|&reads| (None, reads)).collect())
    }
}

/// Each value, with the number of reads that are still to come.
pub(crate) struct Values<V>(Vec<(Option<V>, u32)>);

impl<V: Clone> Values<V> {
    /// A value's last reader gets its last handle, and so may free or overwrite it.
    #[inline]
    pub fn read(&mut self, number: usize) -> Option<V> {
        let (value, reads) = &mut self.0[number];
        *reads -= 1;
        if *reads == 0 { value.take() } else { value.clone() }
    }

    #[inline]
    pub fn write(&mut self, number: usize, value: V) {
        if let (place, 1..) = &mut self.0[number] {
            *place = Some(value);
        }
    }
}
