//! Checks derivatives against finite differences.

use crate::random::{self, Stream};
use crate::{Array, DType, Result, Variable, basic, catch, ensure, grad_with, with_auto_forward};

/// Checks the first and second derivatives of `function` at `inputs`, with the defaults of [`GradientCheck`].
///
/// ```
/// use nbla_core::{Array, check_gradients};
///
/// check_gradients(|x| vec![&x[0] * &x[0] / &x[1]], &[Array::from([1.0, -2.0]), Array::from(3.0)])?;
/// # Ok::<(), nbla_core::Error>(())
/// ```
pub fn check_gradients(function: impl Fn(&[Variable]) -> Vec<Variable>, inputs: &[Array]) -> Result<()> {
    GradientCheck::default().run(function, inputs)
}

/// A comparison of derivatives with central differences, in `f64` and from a random gradient of the outputs.
///
/// Every floating-point input is checked at every element, so keep them small, and away from kinks.
#[derive(Clone, Copy, Debug)]
pub struct GradientCheck {
    /// The highest order checked: 2 by default.
    pub order: usize,
    /// The distance of the differences: 1e-6 by default.
    pub step: f64,
    /// The error allowed, relative to one plus the derivative's size: 1e-5 by default.
    pub tolerance: f64,
}

impl Default for GradientCheck {
    fn default() -> Self {
        Self { order: 2, step: 1e-6, tolerance: 1e-5 }
    }
}

type Checked<'a> = dyn Fn(&[Variable]) -> Vec<Variable> + 'a;

impl GradientCheck {
    /// Gives an error that names the first input, element and order at which the two disagree.
    ///
    /// Random functions draw the same values at each evaluation.
    pub fn run(&self, function: impl Fn(&[Variable]) -> Vec<Variable>, inputs: &[Array]) -> Result<()> {
        let widen = |input: &Array| if input.dtype().is_float() { input.cast(DType::F64) } else { input.clone() };
        let inputs: Vec<_> = inputs.iter().map(widen).collect();
        let seeded = |inputs: &[Variable]| random::with_seed(0, || function(inputs));
        with_auto_forward(true, || catch(|| self.check(&seeded, inputs, 1)))?
    }

    fn check(&self, function: &Checked, mut inputs: Vec<Array>, order: usize) -> Result<()> {
        let count = inputs.len();
        let mut stream = Stream::new(order as u64);
        let outputs = function(&leaves(&inputs));
        let seeds: Vec<_> = outputs.iter().map(|output| stream.normal(output.shape()).cast(DType::F64)).collect();
        // The gradients are a function of the inputs and the seeds, and the next order checks that function.
        let gradients = |arguments: &[Variable]| pull_back(function, &arguments[..count], &arguments[count..]);
        let projection = |inputs: &[Array]| {
            let outputs =
                function(&leaves(inputs)).into_iter().flat_map(|y| y.value().cast(DType::F64).to_vec::<f64>());
            outputs.zip(seeds.iter().flat_map(Array::to_vec::<f64>)).map(|(y, seed)| y * seed).sum::<f64>()
        };
        let arguments = [&inputs[..], &seeds].concat();
        let floats = (0..count).filter(|&input| arguments[input].dtype().is_float());
        for (input, gradient) in floats.zip(gradients(&leaves(&arguments))) {
            for (element, analytic) in gradient.to_vec::<f64>().into_iter().enumerate() {
                let [above, below] = [self.step, -self.step].map(|step| {
                    inputs[input].as_mut_slice::<f64>()[element] += step;
                    let value = projection(&inputs);
                    inputs[input] = arguments[input].clone();
                    value
                });
                let numeric = (above - below) / (2.0 * self.step);
                ensure!(
                    (analytic - numeric).abs() <= self.tolerance * (1.0 + numeric.abs()),
                    "order {order}, input {input}, element {element}: the derivative gives {analytic}, differences give {numeric}"
                );
            }
        }
        if order < self.order { self.check(&gradients, arguments, order + 1) } else { Ok(()) }
    }
}

fn leaves(arrays: &[Array]) -> Vec<Variable> {
    let leaf = |array: &Array| if array.dtype().is_float() { Variable::new(array).with_grad() } else { array.into() };
    arrays.iter().map(leaf).collect()
}

/// The gradient of each floating-point input. That of an input which no output reaches is zero.
fn pull_back(function: &Checked, inputs: &[Variable], seeds: &[Variable]) -> Vec<Variable> {
    let floats: Vec<_> = inputs.iter().filter(|input| input.dtype().is_float()).cloned().collect();
    let outputs = function(inputs).into_iter().map(|output| basic::cast(output, DType::F64));
    let zeros = floats.iter().map(|input| (input.clone(), input.full_like(0.0)));
    let seeds: Vec<_> = outputs.zip(seeds.iter().cloned()).chain(zeros).collect();
    crate::OrRaise::or_raise(grad_with(&seeds, &floats))
}
