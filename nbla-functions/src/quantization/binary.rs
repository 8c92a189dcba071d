//! Activations and weights of one bit.

use nbla_core::{Result, Variable, basic, elementwise, ensure, resolve_axis};

use super::convolution_of;
use crate::gradients::straight_through;
use crate::parts::{in_full_width, product, storing};
use crate::{Methods, f};

elementwise!(f::BinarySigmoid as "binary_sigmoid" => |x| x.greater(0.0).select(1.0, x.less_equal(0.0).select(0.0, x)),
    |_, g| [x.abs().less(1.0).select(g * 0.5, 0.0)]);
elementwise!(f::BinaryTanh as "binary_tanh" => |x| x.greater(0.0).select(1.0, x.less_equal(0.0).select(-1.0, x)),
    |_, g| [x.abs().less(1.0).select(g, 0.0)]);

/// The signs of `weight`, which `binary` stores.
fn signs(weight: Variable, binary: Variable, zero: f64) -> Variable {
    let signs = f::Sign::new().alpha(zero).call(weight);
    storing(signs.clone(), [(binary, signs)])
}

impl f::BinaryWeight {
    /// The result, the signs and the scales.
    fn parts(&self, weight: Variable) -> Result<[Variable; 3]> {
        weight.spec().expect_float()?;
        let (fixed, axis) = (weight.detach(), resolve_axis(self.axis, weight.rank())?);
        let others: Vec<_> = (0..weight.rank()).filter(|&other| other != axis).collect();
        let count = (weight.size() / weight.shape()[axis].max(1)) as f64;
        let scales = in_full_width(fixed.abs(), |sizes| Ok(basic::sum(sizes, &others, true) / count))?;
        let signs = f::Sign::new().alpha(self.quantize_zero_to).call(fixed);
        Ok([straight_through(weight, &signs * &scales), signs, scales])
    }

    pub(crate) fn compose(&self, weight: Variable) -> Result<Variable> {
        self.parts(weight).map(|[result, ..]| result)
    }

    /// The result for `weight` seen as a matrix. `binary` and `alpha` store its signs and scales.
    fn stored(&self, weight: Variable, binary: Variable, alpha: Variable) -> Result<Variable> {
        let shape = weight.shape();
        ensure!(
            shape.len() >= 2 && binary.shape() == shape,
            "expected both weights to have one shape, of two or more axes"
        );
        let [result, signs, scales] = self.parts(weight.reshape([shape[0], product(&shape[1..])]))?;
        ensure!(alpha.size() == scales.size(), "expected {} scales, one for each output", scales.size());
        let scales = scales.reshape(alpha.shape());
        Ok(storing(result.reshape(shape), [(binary, signs.reshape(shape)), (alpha, scales)]))
    }
}

impl f::BinaryConnectAffine {
    pub(crate) fn compose(
        &self,
        x: Variable,
        weight: Variable,
        binary: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        f::Affine::new().base_axis(self.base_axis).try_call(
            x,
            signs(weight, binary, self.quantize_zero_to),
            bias.as_ref(),
        )
    }
}

impl f::BinaryConnectConvolution {
    pub(crate) fn compose(
        &self,
        x: Variable,
        weight: Variable,
        binary: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        convolution_of!(self).try_call(x, signs(weight, binary, self.quantize_zero_to), bias.as_ref())
    }
}

impl f::BinaryWeightAffine {
    pub(crate) fn compose(
        &self,
        x: Variable,
        weight: Variable,
        binary: Variable,
        alpha: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        let weight = f::BinaryWeight::new(1).quantize_zero_to(self.quantize_zero_to).stored(weight, binary, alpha)?;
        f::Affine::new().base_axis(self.base_axis).try_call(x, weight, bias.as_ref())
    }
}

impl f::BinaryWeightConvolution {
    pub(crate) fn compose(
        &self,
        x: Variable,
        weight: Variable,
        binary: Variable,
        alpha: Variable,
        bias: Option<Variable>,
    ) -> Result<Variable> {
        let weight = f::BinaryWeight::new(0).quantize_zero_to(self.quantize_zero_to).stored(weight, binary, alpha)?;
        convolution_of!(self).try_call(x, weight, bias.as_ref())
    }
}
