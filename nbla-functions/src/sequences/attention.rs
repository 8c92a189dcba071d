//! Scaled dot-product attention.

use nbla_core::{Array, DType, Result, Variable, broadcast_shapes, ensure};

use crate::formulas::logic::keep_where;
use crate::parts::{checked, ramp};
use crate::{Methods, f};

impl f::ScaledDotProductAttention {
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
        let scale = self.scale.unwrap_or((query.shape()[query.rank() - 1].max(1) as f64).sqrt().recip());
        let scores = f::BatchMatmul::new().transpose_b(true).try_call(query * scale, key)?;
        let causal = self.causal.then(|| {
            let [rows, columns] =
                [0, 1].map(|axis| ramp(2, axis, scores.shape()[scores.rank() - 2 + axis], DType::F32));
            additive(columns.less_equal(rows), scores.dtype())
        });
        let weights = match mask {
            None => f::softmax(causal.into_iter().fold(scores, |scores, causal| scores + causal), -1),
            Some(mask) => {
                let fits = broadcast_shapes(scores.shape(), mask.shape()).is_ok_and(|shape| *shape == *scores.shape());
                ensure!(fits && mask.rank() > 0, "expected a mask that broadcasts to {:?}", scores.shape());
                let mask = if self.additive { mask } else { additive(zeros_and_ones(mask), scores.dtype()) };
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
        Ok((weights.matmul(value), weights))
    }
}

/// What to add to the scores. Minus infinity is an input, so a search for the first infinity passes over it.
fn additive(allowed: Variable, dtype: DType) -> Variable {
    keep_where(allowed, Array::filled([], 0.0, dtype).into(), f64::NEG_INFINITY)
}

fn zeros_and_ones(mask: Variable) -> Variable {
    let faults = mask.not_equal_scalar(0.0).logical_and(mask.not_equal_scalar(1.0));
    checked(mask, faults, "the mask holds other values than 0 and 1; to add it to the scores, set `additive`")
}
