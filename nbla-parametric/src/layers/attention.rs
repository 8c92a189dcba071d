//! Multi-head attention.

use nbla_core::{Array, DType, Result, Variable, ensure};
use nbla_functions::{Mask, Methods, f};

use crate::{Initializer, Parameters, pf};

impl pf::MultiHeadAttention {
    pub(crate) fn compose(
        &self,
        query: Variable,
        key: Variable,
        value: Variable,
        mask: Option<Mask>,
        key_padding_mask: Option<Mask>,
        p: &Parameters,
    ) -> Result<(Variable, Variable)> {
        ensure!([&query, &key, &value].iter().all(|x| x.rank() == 3), "expected sequences of three axes");
        let (length_axis, batch_axis) = if self.batch_first { (1, 0) } else { (0, 1) };
        let (batch, queries, keys) = (query.shape()[batch_axis], query.shape()[length_axis], key.shape()[length_axis]);
        ensure!(
            key.shape()[..2] == value.shape()[..2] && key.shape()[batch_axis] == batch,
            "expected a value for each key, and one batch size"
        );
        let (heads, key_size) = (self.num_heads, self.k_embed_dim.unwrap_or(query.shape()[2]));
        let value_size = self.v_embed_dim.unwrap_or(value.shape()[2]);
        for size in [key_size, value_size] {
            ensure!(heads > 0 && size.is_multiple_of(heads), "{heads} heads do not divide {size} features");
        }
        let mask = self.mask(mask, key_padding_mask, [batch, queries, keys], query.dtype().working())?;

        let query = self.project(query, ["q_weight", "q_bias"], key_size, p)?;
        let mut key = self.project(key, ["k_weight", "k_bias"], key_size, p)?;
        let mut value = self.project(value, ["v_weight", "v_bias"], value_size, p)?;
        if self.add_attn_bias {
            for (x, name) in [(&mut key, "attn_bias_k"), (&mut value, "attn_bias_v")] {
                let mut shape = [1, 1, x.shape()[2]];
                let extra = p.get_or_create(name, &shape, &Initializer::glorot_uniform(shape[2], 1, &[]), true)?;
                shape[batch_axis] = batch;
                *x = f::concatenate([x.clone(), extra.broadcast(shape)], length_axis as isize);
            }
        }

        let by_head = |x: Variable| {
            let shape = [x.shape()[0], x.shape()[1], heads, x.shape()[2] / heads];
            f::reshape(x, shape).permute([batch_axis as isize, 2, length_axis as isize, 3])
        };
        let attention = f::ScaledDotProductAttention::new().additive(true).causal(self.causal && !self.add_attn_bias);
        let attention = attention.dropout(if self.dropout != 0.0 && p.is_training() { self.dropout } else { 0.0 });
        let (y, weights) =
            attention.try_call_with_weights(by_head(query), by_head(key), by_head(value), mask.as_ref())?;
        let y = y.permute(if self.batch_first { [0, 2, 1, 3] } else { [2, 0, 1, 3] });
        let y = y.reshape([y.shape()[0], y.shape()[1], value_size]);
        let y = self.project(y, ["out_weight", "out_bias"], self.out_dim.unwrap_or(value_size), p)?;
        Ok((y, weights.reshape([batch * heads, queries, weights.shape()[3]])))
    }

    fn project(&self, x: Variable, [weight, bias]: [&str; 2], outputs: usize, p: &Parameters) -> Result<Variable> {
        let [weight_plan, bias_plan] = super::connections::dense(x.shape()[2], &[outputs]);
        let weight = weight_plan.get(p, weight, &None, true)?;
        let bias = self.with_bias.then(|| bias_plan.get(p, bias, &None, true)).transpose()?;
        f::Affine::new().base_axis(2).try_call(x, weight, bias.as_ref())
    }

    /// All that is added to the scores, if anything is, with four axes.
    fn mask(
        &self,
        mask: Option<Mask>,
        padding: Option<Mask>,
        [batch, queries, keys]: [usize; 3],
        dtype: DType,
    ) -> Result<Option<Variable>> {
        let mut parts = Vec::new();
        if let Some(mask) = mask {
            let shape = match *mask.shape() {
                [rows, columns] if [rows, columns] == [queries, keys] => [1, 1, rows, columns],
                [first, rows, columns] => [first, 1, rows, columns],
                [first, heads, rows, columns] => [first, heads, rows, columns],
                _ => [0; 4],
            };
            let whole = [batch, self.num_heads, queries, keys];
            ensure!(
                shape[3] == keys && shape.iter().zip(whole).all(|(&size, whole)| size == whole || size == 1),
                "expected a mask of shape [{queries}, {keys}] or [{batch}, {queries}, {keys}], or one that broadcasts \
                 to {whole:?}"
            );
            parts.push(mask.to_additive(dtype).reshape(shape));
        }
        if let Some(padding) = padding {
            ensure!(padding.shape() == [batch, keys], "expected a key padding mask of shape [{batch}, {keys}]");
            parts.push(padding.to_additive(dtype).reshape([batch, 1, 1, keys]));
        }
        // The learned key comes last, where the usual causal mask would hide it.
        if self.causal && self.add_attn_bias {
            ensure!(queries <= keys, "causal attention needs a key for each query, but {queries} queries have {keys}");
            let visible = Array::from_fn([1, 1, queries, keys], |at| at % keys <= at / keys + keys - queries);
            parts.push(Mask::keep(visible).to_additive(dtype));
        }
        let mask = parts.into_iter().reduce(|mask, part| mask + part);
        Ok(mask.map(|mask| if self.add_attn_bias { mask.pad([[0, 1]]) } else { mask }))
    }
}
