//! The blocks of a transformer.

use nbla_core::{Result, Variable};
use nbla_functions::{Mask, f};

use crate::{Parameters, pf};

/// A mask and a key padding mask.
type Masks<'a> = [&'a Option<Mask>; 2];

/// The arguments that all blocks have.
struct Block {
    attention: pf::MultiHeadAttention,
    width: usize,
    dropout: f64,
    activation: pf::TransformerActivation,
    norm_first: bool,
}

macro_rules! block_of {
    ($layer:expr) => {
        Block {
            attention: pf::MultiHeadAttention::new($layer.num_heads)
                .batch_first($layer.batch_first)
                .add_attn_bias($layer.add_attn_bias),
            width: $layer.dim_feedforward,
            dropout: $layer.dropout,
            activation: $layer.activation,
            norm_first: $layer.norm_first,
        }
    };
}

impl Block {
    /// `x + part(x)`, with the normalisation whose scope is `p`.
    fn residual(&self, x: Variable, p: Parameters, part: impl FnOnce(Variable) -> Variable) -> Variable {
        if self.norm_first {
            pf::dropout(part(pf::layer_normalization(&x, &p)), self.dropout, &p) + x
        } else {
            pf::layer_normalization(pf::dropout(part(x.clone()), self.dropout, &p) + x, &p)
        }
    }

    fn attend(&self, x: &Variable, to: &Variable, causal: bool, [mask, padding]: Masks, p: Parameters) -> Variable {
        self.attention.clone().causal(causal).call(x, to, to, mask, padding, p).0
    }

    fn feed_forward(&self, x: Variable, scopes: [&str; 2], p: &Parameters) -> Variable {
        let features = x.shape()[2];
        let h = pf::linear(x, self.width, p.scope(scopes[0]));
        let h = match self.activation {
            pf::TransformerActivation::Relu => f::relu(h),
            pf::TransformerActivation::Gelu => f::gelu(h),
        };
        pf::linear(pf::dropout(h, self.dropout, p), features, p.scope(scopes[1]))
    }

    fn encode(&self, x: Variable, causal: bool, masks: Masks, p: &Parameters) -> Variable {
        let x = self
            .residual(x, p.scope("enc_layer_norm1"), |x| self.attend(&x, &x, causal, masks, p.scope("src_self_attn")));
        self.residual(x, p.scope("enc_layer_norm2"), |x| self.feed_forward(x, ["enc_affine1", "enc_affine2"], p))
    }

    fn decode(
        &self,
        x: Variable,
        memory: &Variable,
        causal: bool,
        [own, other]: [Masks; 2],
        p: &Parameters,
    ) -> Variable {
        let x = self
            .residual(x, p.scope("dec_layer_norm1"), |x| self.attend(&x, &x, causal, own, p.scope("tgt_self_attn")));
        let x = self.residual(x, p.scope("dec_layer_norm2"), |x| {
            self.attend(&x, memory, false, other, p.scope("tgt_memory_attn"))
        });
        self.residual(x, p.scope("dec_layer_norm3"), |x| self.feed_forward(x, ["dec_affine1", "dec_affine2"], p))
    }
}

impl pf::TransformerEncode {
    pub(crate) fn compose(
        &self,
        src: Variable,
        mask: Option<Mask>,
        padding: Option<Mask>,
        p: &Parameters,
    ) -> Result<Variable> {
        Ok(block_of!(self).encode(src, self.causal, [&mask, &padding], p))
    }
}

impl pf::TransformerDecode {
    #[expect(clippy::too_many_arguments, reason = "one for each input")]
    pub(crate) fn compose(
        &self,
        tgt: Variable,
        memory: Variable,
        tgt_mask: Option<Mask>,
        memory_mask: Option<Mask>,
        tgt_padding: Option<Mask>,
        memory_padding: Option<Mask>,
        p: &Parameters,
    ) -> Result<Variable> {
        let masks = [[&tgt_mask, &tgt_padding], [&memory_mask, &memory_padding]];
        Ok(block_of!(self).decode(tgt, &memory, self.causal, masks, p))
    }
}

impl pf::Transformer {
    #[expect(clippy::too_many_arguments, reason = "one for each input")]
    pub(crate) fn compose(
        &self,
        src: Variable,
        tgt: Variable,
        src_mask: Option<Mask>,
        tgt_mask: Option<Mask>,
        memory_mask: Option<Mask>,
        src_padding: Option<Mask>,
        tgt_padding: Option<Mask>,
        memory_padding: Option<Mask>,
        p: &Parameters,
    ) -> Result<Variable> {
        let (block, masks) = (block_of!(self), [[&tgt_mask, &tgt_padding], [&memory_mask, &memory_padding]]);
        let memory = (0..self.num_encoder_layers).fold(src, |x, layer| {
            block.encode(x, false, [&src_mask, &src_padding], &p.scope(format!("encoder{layer:02}/transformer_encode")))
        });
        Ok((0..self.num_decoder_layers).fold(tgt, |x, layer| {
            block.decode(x, &memory, self.causal, masks, &p.scope(format!("decoder{layer:02}/transformer_decode")))
        }))
    }
}
