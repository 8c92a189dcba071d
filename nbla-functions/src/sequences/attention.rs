//! Scaled dot-product attention.

use nbla_core::{DType, Result, Variable, broadcast_shapes, elementwise, ensure};

use crate::parts::ramp;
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
            additive(columns.less_equal(rows).cast(scores.dtype()))
        });
        let weights = match mask {
            None => f::softmax(causal.into_iter().fold(scores, |scores, causal| scores + causal), -1),
            Some(mask) => {
                let fits = broadcast_shapes(scores.shape(), mask.shape()).is_ok_and(|shape| *shape == *scores.shape());
                ensure!(fits && mask.rank() > 0, "expected a mask that broadcasts to {:?}", scores.shape());
                let mask = if mask.dtype() == DType::Bool { additive(mask.cast(scores.dtype())) } else { mask };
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
                f::softmax(scores + sees.select(&mask, sees.full_like(0.0)), -1) * sees
            }
        };
        let weights = f::Dropout::new().probability(self.dropout).compose(weights)?;
        Ok((weights.matmul(value), weights))
    }
}

#[derive(Clone, Copy)]
struct Additive;

elementwise!(Additive as "additive_mask" => |allowed| allowed.equal(0.0).select(f64::NEG_INFINITY, 0.0));

fn additive(allowed: Variable) -> Variable {
    elementwise(Additive, [allowed])
}
