//! The fast way to run a graph: a list of steps over a few buffers, made once.
//!
//! A sample is one input of the shape that the graph declares. Steps take several samples at once, and none of them
//! reads across samples, so a result cannot depend on the rest of its batch.

mod chain;
mod compile;
mod copies;
mod layout;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use copies::Copies;
use nbla_core::List;
use nbla_cpu::buffer::Scratch;
use nbla_cpu::threads;

use crate::graph::{Graph, Type};
use crate::kernels::{Convolution, Geometry, Instructions, Machine, Passes, max_pool};
use crate::operator::Operator;
use crate::tensor::Tensor;

/// Samples go through all the steps in groups whose values stay in the second-level cache.
const GROUP_BYTES: usize = 256 << 10;
/// This many rows use a weight well enough.
const GROUP_SAMPLES: usize = 48;
/// Enough that a thread which is held up leaves its share to the others.
const TASKS_PER_THREAD: usize = 8;

enum Kernel {
    Convolution(Box<Convolution>, Passes),
    Map(Passes),
    MaxPool(Geometry),
    Copies(Copies),
}

enum Work {
    Kernel(Kernel),
    Plain(Operator),
}

struct Step {
    work: Work,
    inputs: Vec<usize>,
    outputs: Range<usize>,
}

pub struct Plan {
    instructions: Instructions,
    steps: Vec<Step>,
    types: Vec<Type>,
    input: usize,
    outputs: Vec<usize>,
    constants: Vec<Option<Arc<Tensor>>>,
    /// The buffer of each value that is stored.
    places: Vec<usize>,
    /// The bytes that each buffer needs for a sample.
    sizes: Vec<usize>,
}

impl Plan {
    pub fn new(graph: &Graph, instructions: Instructions) -> Self {
        let (steps, constants) = compile::compile(graph, instructions);
        let (types, input, outputs) = (graph.types.clone(), graph.input, graph.outputs.clone());
        let mut last_read = vec![0; types.len()];
        for (number, step) in steps.iter().enumerate() {
            step.inputs.iter().for_each(|&input| last_read[input] = number);
        }
        outputs.iter().for_each(|&output| last_read[output] = usize::MAX);

        let (mut places, mut sizes, mut free) = (vec![0; types.len()], vec![types[input].bytes()], Vec::new());
        for (number, step) in steps.iter().enumerate() {
            for output in step.outputs.clone() {
                let place = free.pop().unwrap_or(sizes.len());
                sizes.resize(sizes.len().max(place + 1), 0);
                (places[output], sizes[place]) = (place, sizes[place].max(types[output].bytes()));
            }
            for &input in &step.inputs {
                if last_read[input] == number && constants[input].is_none() {
                    last_read[input] = usize::MAX;
                    free.push(places[input]);
                }
            }
        }
        Self { instructions, steps, types, input, outputs, constants, places, sizes }
    }

    /// The elements of all outputs of one sample.
    pub fn output_size(&self) -> usize {
        self.outputs.iter().map(|&output| self.types[output].size()).sum()
    }

    /// Gives each sample's outputs, one after another. `read` fills in a sample's input, within its precision.
    pub fn run(&self, samples: usize, read: impl Fn(usize, &mut [i32]) + Sync) -> Scratch<i32> {
        let (size, threads) = (self.output_size(), threads::threads());
        let mut results = Scratch::new(samples.saturating_mul(size));
        let group = (GROUP_BYTES / self.sizes.iter().sum::<usize>()).clamp(1, GROUP_SAMPLES);
        // Threads take whole groups if there are enough to go round evenly, and otherwise share each step.
        let rounds = samples.div_ceil(group * threads).max(1);
        let each = samples.div_ceil(rounds * threads).max(1);
        if 4 * samples >= 3 * each * rounds * threads {
            let task = each * rounds.div_ceil(TASKS_PER_THREAD);
            threads::for_each_chunk(&mut results, task * size, |number, results| {
                self.run_groups(1, each, &|sample, values| read(number * task + sample, values), results);
            });
        } else {
            self.run_groups(threads, group.min(samples).max(1), &read, &mut results);
        }
        results
    }

    fn run_groups(&self, threads: usize, group: usize, read: &dyn Fn(usize, &mut [i32]), results: &mut [i32]) {
        let (size, input) = (self.output_size(), &self.types[self.input]);
        let mut buffers = Vec::from_iter(self.sizes.iter().map(|size| Scratch::<i8>::new(group * size)));
        let (mut machine, mut values) = (Machine::new(self.instructions, threads), Scratch::new(input.size()));
        for (first, results) in (0..).step_by(group).zip(results.chunks_mut(group * size)) {
            let samples = results.len() / size;
            for sample in 0..samples {
                read(first + sample, &mut values);
                input.store(&values, &mut buffers[self.places[self.input]][self.part(self.input, sample)]);
            }
            self.steps.iter().for_each(|step| self.run_step(step, &mut machine, samples, &mut buffers));
            results.chunks_mut(size).enumerate().for_each(|(sample, results)| self.collect(&buffers, sample, results));
        }
    }

    fn collect(&self, buffers: &[Scratch<i8>], sample: usize, mut results: &mut [i32]) {
        for &output in &self.outputs {
            let (own, rest) = results.split_at_mut(self.types[output].size());
            match &self.constants[output] {
                Some(constant) => own.copy_from_slice(&constant.values),
                None => self.types[output].load(&buffers[self.places[output]][self.part(output, sample)], own),
            }
            results = rest;
        }
    }

    /// Where in its buffer a sample of a value is.
    fn part(&self, value: usize, sample: usize) -> Range<usize> {
        let bytes = self.types[value].bytes();
        sample * bytes..(sample + 1) * bytes
    }

    fn run_step(&self, step: &Step, machine: &mut Machine, samples: usize, buffers: &mut [Scratch<i8>]) {
        let kernel = match &step.work {
            Work::Kernel(kernel) => kernel,
            Work::Plain(operator) => return (0..samples).for_each(|at| self.run_plain(step, operator, at, buffers)),
        };
        let output = step.outputs.start;
        let mut target = std::mem::replace(&mut buffers[self.places[output]], Scratch::new(0));
        let x: List<_> = step.inputs.iter().map(|&input| &*buffers[self.places[input]]).collect();
        let y = &mut target[..samples * self.types[output].bytes()];
        match kernel {
            Kernel::Convolution(convolution, passes) => convolution.run(machine, &x, passes, y),
            Kernel::Map(passes) => passes.map(machine, &x, y),
            Kernel::MaxPool(geometry) => max_pool(machine, geometry, x[0], y),
            Kernel::Copies(copies) => copies.run(&x, samples, y),
        }
        drop(x);
        buffers[self.places[output]] = target;
    }

    fn run_plain(&self, step: &Step, operator: &Operator, sample: usize, buffers: &mut [Scratch<i8>]) {
        let tensor = |&value: &usize| match (&self.constants[value], &self.types[value]) {
            (Some(constant), _) => Cow::Borrowed(&**constant),
            (None, kind) => {
                let mut tensor = Tensor::new(&kind.shape, vec![0; kind.size()]);
                kind.load(&buffers[self.places[value]][self.part(value, sample)], &mut tensor.values);
                Cow::Owned(tensor)
            }
        };
        let (inputs, shape) = (Vec::from_iter(step.inputs.iter().map(tensor)), &self.types[step.outputs.start].shape);
        let outputs = operator.apply(&Vec::from_iter(inputs.iter().map(AsRef::as_ref)), shape);
        for (value, tensor) in step.outputs.clone().zip(outputs) {
            self.types[value].store(&tensor.values, &mut buffers[self.places[value]][self.part(value, sample)]);
        }
    }

    /// What kind of step each is.
    #[cfg(test)]
    pub fn outline(&self) -> Vec<&'static str> {
        let name = |step: &Step| match step.work {
            Work::Kernel(Kernel::Convolution(..)) => "convolution",
            Work::Kernel(Kernel::MaxPool(_)) => "pool",
            Work::Kernel(_) => "other",
            Work::Plain(_) => "plain",
        };
        self.steps.iter().map(name).collect()
    }
}
