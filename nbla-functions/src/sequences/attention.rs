//! Scaled dot-product attention.

use nbla_core::{DType, Result, Variable, basic, broadcast_shapes, ensure};

use crate::formulas::logic::keep_where;
use crate::mask::Meaning;
use crate::parts::{axis_positions, counting_dtype};
use crate::{Mask, MaskOrVariable, Methods, f};

impl f::ScaledDotProductAttention {
    /// The arguments and the input that say what `mask` does.
    pub(crate) fn masked(&self, mask: impl MaskOrVariable) -> (Self, Option<Variable>) {
        let Some(Mask { values, meaning }) = mask.into_mask_meaning(self.additive) else { return (*self, None) };
        let values = if meaning == Meaning::Hide { 1.0 - values.cast(DType::F32) } else { values };
        (self.additive(meaning == Meaning::Additive), Some(values))
    }

    pub(crate) fn compose(
        &self,
        query: Variable,
        key: Variable,
        value: Variable,
        mask: Option<Variable>,
    ) -> Result<Variable> {
        Ok(self.compose_with_weights(query, key, value, mask)?.0)
    }

    pub(crate) fn compose_with_weights(
        &self,
        query: Variable,
        key: Variable,
        value: Variable,
        mask: Option<Variable>,
    ) -> Result<(Variable, Variable)> {
        ensure!(
            [&query, &key, &value].iter().all(|x| x.rank() >= 2),
            "expected inputs of shape [.., length, features]"
        );
        let dtype = query.dtype();
        query.spec().expect_float()?;
        [&key, &value].iter().try_for_each(|other| query.spec().expect_same_dtype(other.spec()))?;
        let [query, key, value] = [query, key, value].map(|x| basic::cast(x, dtype.working()));
        let [queries, keys] = [&query, &key].map(|x| x.shape()[x.rank() - 2]);
        ensure!(
            !self.causal || queries <= keys,
            "causal attention needs a key for each query, but {queries} queries have {keys}"
        );
        let scale = self.scale.unwrap_or((query.shape()[query.rank() - 1].max(1) as f64).sqrt().recip());
        let scores = f::BatchMatmul::new().transpose_b(true).try_call(query * scale, key)?;
        let causal = (self.causal && queries > 1).then(|| {
            let [rows, columns] =
                [(0, queries), (1, keys)].map(|(axis, len)| axis_positions(2, axis, len, counting_dtype(keys)));
            let visible = columns.less_equal(rows + (keys - queries) as f64);
            keep_where(visible, nbla_core::Array::filled([], 0.0, scores.dtype()).into(), f64::NEG_INFINITY)
        });
        let weights = match mask {
            None => f::softmax(causal.into_iter().fold(scores, |scores, causal| scores + causal), -1),
            Some(mask) => {
                let fits = broadcast_shapes(scores.shape(), mask.shape()).is_ok_and(|shape| *shape == *scores.shape());
                ensure!(fits && mask.rank() > 0, "expected a mask that broadcasts to {:?}", scores.shape());
                let mask =
                    if self.additive { Mask::additive(mask) } else { Mask::keep(mask) }.to_additive(scores.dtype());
                let mask = causal.into_iter().fold(mask, |mask, causal| {
                    mask.broadcast(crate::parts::joined(&[
                        &mask.shape()[..mask.rank().saturating_sub(2)],
                        causal.shape(),
                    ])) + causal
                });
                // A query that may see nothing would have a softmax of NaN.
                let sees = mask
                    .not_equal_scalar(f64::NEG_INFINITY)
                    .apply(f::Sum::new().axes([-1]).keep_dims(true))
                    .greater_scalar(0.0);
                f::softmax(scores + keep_where(sees.clone(), mask, 0.0), -1) * sees
            }
        };
        let weights = f::Dropout::new().probability(self.dropout).compose(weights)?;
        Ok((basic::cast(weights.matmul(value), dtype), basic::cast(weights, dtype)))
    }
}
