//! The discrete Fourier transform of complex values, whose two parts are the last axis.

use std::cell::RefCell;
use std::sync::Arc;

use nbla_core::primitives::transform_rows;
use nbla_core::{Array, Custom, List, Result, Saves, Shape, Variable, ensure, list};
use num_complex::Complex;
use rustfft::{Fft, FftDirection, FftPlanner};

use crate::f;
use crate::parts::{in_full_width, product};

/// How many plans a thread keeps.
const PLANS: usize = 8;

/// The transform over the `axes` axes before the last, times `scale`.
#[derive(Clone, Copy)]
pub(super) struct Fourier {
    pub axes: usize,
    pub direction: FftDirection,
    pub scale: f64,
}

fn plan(len: usize, direction: FftDirection) -> Arc<dyn Fft<f64>> {
    thread_local! {
        static RECENT: RefCell<Vec<Arc<dyn Fft<f64>>>> = const { RefCell::new(Vec::new()) };
    }
    RECENT.with_borrow_mut(|plans| {
        let known = plans.iter().position(|plan| plan.len() == len && plan.fft_direction() == direction);
        let plan = known.map_or_else(|| FftPlanner::new().plan_fft(len, direction), |index| plans.remove(index));
        plans.truncate(PLANS - 1);
        plans.insert(0, plan.clone());
        plan
    })
}

impl Fourier {
    pub(super) fn call(self, x: Variable) -> Variable {
        let back = Self { direction: self.direction.opposite_direction(), ..self };
        let transform = Custom::new("fourier", [x.spec().clone()], move |inputs| Ok(self.compute(inputs)));
        transform.gradient(Saves::NOTHING, move |g, _| back.call(g)).call([x])
    }

    fn compute(self, mut inputs: List<Array>) -> List<Array> {
        if inputs[0].size() == 0 {
            return inputs;
        }
        let (last, mut values) = (inputs[0].rank() - 1, inputs.remove(0));
        for axis in (last - self.axes..last).rev() {
            let mut swap: Shape = (0..=last).collect();
            swap.swap(axis, last - 1);
            let (plan, scale) =
                (plan(values.shape()[axis], self.direction), if axis + 1 == last { self.scale } else { 1.0 });
            let transform = |rows: &mut [f64]| {
                plan.process(bytemuck::cast_slice_mut::<f64, Complex<f64>>(rows));
                rows.iter_mut().filter(|_| scale != 1.0).for_each(|value| *value *= scale);
            };
            values = transform_rows(&values.permute(&swap), 2 * plan.len(), &transform).permute(&swap);
        }
        list![values]
    }
}

/// The transform, times the number of points to the power `exponent`.
fn transform(x: Variable, axes: usize, direction: FftDirection, exponent: f64) -> Result<Variable> {
    x.spec().expect_float()?;
    ensure!(x.shape().last() == Some(&2), "expected a last axis of size 2, for the real and the imaginary part");
    ensure!((1..x.rank()).contains(&axes), "expected a `signal_ndim` from 1 to {}, not {axes}", x.rank() - 1);
    let points = product(&x.shape()[x.rank() - 1 - axes..x.rank() - 1]) as f64;
    in_full_width(x, |x| Ok(Fourier { axes, direction, scale: points.powf(exponent) }.call(x)))
}

impl f::Fft {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        transform(x, self.signal_ndim, FftDirection::Forward, if self.normalized { -0.5 } else { 0.0 })
    }
}

impl f::Ifft {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        transform(x, self.signal_ndim, FftDirection::Inverse, if self.normalized { -0.5 } else { -1.0 })
    }
}
