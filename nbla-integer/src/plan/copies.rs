//! Any rearrangement as a list of runs to copy, found by rearranging the elements' addresses with the plain operator.

use crate::graph::Type;
use crate::operator::Rearrangement;
use crate::tensor::Tensor;

/// Bytes that lie side by side in an input and in the output.
struct Run {
    input: u32,
    start: u32,
    length: u32,
}

pub struct Copies {
    runs: Vec<Run>,
    /// The bytes of one sample of each input.
    sizes: Vec<usize>,
}

impl Copies {
    /// The inputs must have the output's width, and together fewer than 2³¹ elements.
    pub fn new(rearrangement: &Rearrangement, inputs: &[&Type], output: &Type) -> Self {
        let (mut firsts, mut addresses) = (vec![0], Vec::new());
        for input in inputs {
            let first = firsts[firsts.len() - 1];
            let stored = Vec::from_iter(first..first + input.size() as i32);
            let mut tensor = Tensor::new(&input.shape, vec![0; input.size()]);
            input.separate(&stored, &mut tensor.values);
            firsts.push(first + input.size() as i32);
            addresses.push(tensor);
        }
        let mut sources = vec![0; output.size()];
        let rearranged = rearrangement.apply(&Vec::from_iter(&addresses), &output.shape);
        output.interleave(&rearranged.values, &mut sources, |address| address);

        let (width, mut runs) = (output.width() as u32, Vec::<Run>::new());
        for address in sources {
            let input = firsts.partition_point(|&first| first <= address) - 1;
            let (input, start) = (input as u32, (address - firsts[input]) as u32 * width);
            match runs.last_mut() {
                Some(run) if (run.input, run.start + run.length) == (input, start) => run.length += width,
                _ => runs.push(Run { input, start, length: width }),
            }
        }
        Self { runs, sizes: inputs.iter().map(|input| input.bytes()).collect() }
    }

    pub fn run(&self, inputs: &[&[i8]], samples: usize, target: &mut [i8]) {
        let mut filled = 0;
        for sample in 0..samples {
            for run in &self.runs {
                let (input, length) = (run.input as usize, run.length as usize);
                let start = sample * self.sizes[input] + run.start as usize;
                match length {
                    1 => target[filled] = inputs[input][start],
                    _ => target[filled..filled + length].copy_from_slice(&inputs[input][start..start + length]),
                }
                filled += length;
            }
        }
    }
}
