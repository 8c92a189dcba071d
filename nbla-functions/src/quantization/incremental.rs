//! Incremental network quantisation (Zhou et al., 2017).

use nbla_core::{Array, Custom, DType, List, Result, Saves, Variable, ensure};

use super::convolution_of;
use crate::f;
use crate::random::uniform;

impl f::InqQuantize {
    pub(crate) fn compose(
        &self,
        weight: Variable,
        fixed: Variable,
        held: Option<Variable>,
        count: Option<Variable>,
    ) -> Result<Variable> {
        ensure!((2..=32).contains(&self.num_bits), "expected from 2 to 32 bits, not {}", self.num_bits);
        // A static graph keeps this state between its runs, as NNabla's does. A step starts afresh, as it does eagerly.
        let state = |start: Array| if nbla_core::in_static_step() { start.into() } else { Variable::new(start) };
        let held = held.unwrap_or_else(|| state(Array::filled(weight.shape(), 0.0, weight.dtype())));
        let count = count.unwrap_or_else(|| state(0i64.into()));
        let chances = (self.selection_algorithm == f::InqSelection::Random).then(|| uniform(weight.shape(), self.seed));
        weight.spec().expect_float()?;
        ensure!(
            fixed.shape() == weight.shape() && held.spec() == weight.spec(),
            "expected state of the weight's shape"
        );
        ensure!(count.size() == 1, "expected a count of one element");
        let (arguments, outputs) = (self.clone(), [&weight, &fixed, &count].map(|input| input.spec().clone()));
        Ok(Custom::new("inq_quantize", outputs, move |inputs| Ok(arguments.increment(inputs)))
            .gradient(Saves::NOTHING, |g, _| g)
            .hidden(2, [(0, 0), (1, 1), (2, 0), (3, 2)])
            .call([weight, fixed, held, count].into_iter().chain(chances)))
    }

    /// Fixes half of the free weights, or all of them in the last round.
    fn fix_more(&self, count: usize, weights: &[f64], chances: Option<&Array>, fixed: &mut [bool]) {
        let iterations = &self.inq_iterations;
        if iterations.last() == Some(&count) {
            fixed.fill(true);
        } else if iterations.contains(&count) {
            let mut free: Vec<_> = (0..fixed.len()).filter(|&index| !fixed[index]).collect();
            if let Some(chances) = chances.map(Array::to_slice::<f32>) {
                free.retain(|&index| chances[index] < 0.5);
            } else {
                free.sort_by(|&a, &b| weights[b].abs().total_cmp(&weights[a].abs()));
                free.truncate(free.len() / 2);
            }
            free.into_iter().for_each(|index| fixed[index] = true);
        }
    }

    /// The new weights, mask and count.
    fn increment(&self, inputs: List<Array>) -> [Array; 3] {
        let [mut weights, held] = [0, 2].map(|input| inputs[input].cast(DType::F64).to_vec::<f64>());
        let (mut fixed, count) = (inputs[1].cast(DType::Bool).to_vec::<bool>(), inputs[3].item());
        if count > 0.0 {
            // This undoes what a solver has done to the fixed weights since the last call.
            (0..weights.len()).filter(|&index| fixed[index]).for_each(|index| weights[index] = held[index]);
        }
        self.fix_more(count as usize, &weights, inputs.get(4), &mut fixed);
        let highest = exponent(weights.iter().fold(f64::MIN_POSITIVE, |largest, weight| largest.max(weight.abs())));
        let lowest = highest + 1.0 - (self.num_bits as f64 - 2.0).exp2();
        for (weight, _) in weights.iter_mut().zip(&fixed).filter(|(_, fixed)| **fixed) {
            let power = exponent(weight.abs()).clamp(lowest, highest).exp2();
            *weight =
                if *weight == 0.0 || weight.abs() < (lowest - 1.0).exp2() { 0.0 } else { power.copysign(*weight) };
        }
        [
            Array::from_slice(inputs[0].shape(), &weights).cast(inputs[0].dtype()),
            Array::from_slice(inputs[1].shape(), &fixed).cast(inputs[1].dtype()),
            Array::filled(inputs[3].shape(), count + 1.0, inputs[3].dtype()),
        ]
    }
}

/// The exponent of the nearest power of two.
fn exponent(size: f64) -> f64 {
    (size / 0.75).log2().floor()
}

macro_rules! quantizer_of {
    ($arguments:expr) => {
        f::InqQuantize {
            num_bits: $arguments.num_bits,
            inq_iterations: $arguments.inq_iterations.clone(),
            selection_algorithm: $arguments.selection_algorithm,
            seed: $arguments.seed,
        }
    };
}

impl f::InqAffine {
    pub(crate) fn compose(
        &self,
        x: Variable,
        weight: Variable,
        fixed: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        f::Affine::new().base_axis(self.base_axis).try_call(
            x,
            quantizer_of!(self).try_call(weight, fixed, None, None)?,
            bias.as_ref(),
        )
    }
}

impl f::InqConvolution {
    pub(crate) fn compose(
        &self,
        x: Variable,
        weight: Variable,
        fixed: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        convolution_of!(self).try_call(x, quantizer_of!(self).try_call(weight, fixed, None, None)?, bias.as_ref())
    }
}
