// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Attention, transformers and recurrent layers.

use crate::layers::wrapper::*;

/// The activation in a transformer's feed-forward part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TransformerActivation {
    /// The rectifier.
    Relu,
    /// The Gaussian error linear unit, in its `tanh` form.
    Gelu,
}

/// Attention with several heads, between learned projections of sequences of `(length, batch, features)`.
///
/// Each [`Mask`] says how its values are meant. `mask` is `(queries, keys)`, `(batch, queries, keys)`, or broadcasts to
/// `(batch, heads, queries, keys)`, and `key_padding_mask` is `(batch, keys)`. The weights come out as `(batch * heads, queries, keys)`.
///
/// Under `multi_head_attention`, the parameters are `q_weight`, `k_weight`, `v_weight` and `out_weight`, uniform within
/// Glorot's limit, with a `q_bias` and so on, and `attn_bias_k` and `attn_bias_v` if they are asked for.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([5, 2, 8]);
/// let y = pf::multi_head_attention(&x, &x, &x, None, None, 4, &p).0;
/// assert_eq!(y.shape(), [5, 2, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct MultiHeadAttention {
    /// The number of heads.
    pub num_heads: usize,
    /// The probability of dropping a weight, which is off in an `eval` view.
    pub dropout: f64,
    /// The features of projected queries and keys, or else those of `query`.
    pub k_embed_dim: Option<usize>,
    /// The features of projected values, or else those of `value`.
    pub v_embed_dim: Option<usize>,
    /// The features of the output, or else those of projected values.
    pub out_dim: Option<usize>,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// Whether each position sees only itself and those before it.
    pub causal: bool,
    /// Whether sequences are `(batch, length, features)`.
    pub batch_first: bool,
    /// Whether one more key and value are learned, which every query sees.
    pub add_attn_bias: bool,
}

impl MultiHeadAttention {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(num_heads: usize) -> Self {
        Self {
            num_heads,
            dropout: 0.0,
            k_embed_dim: None,
            v_embed_dim: None,
            out_dim: None,
            with_bias: true,
            causal: false,
            batch_first: false,
            add_attn_bias: false,
        }
    }

    /// The probability of dropping a weight, which is off in an `eval` view.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.dropout = dropout;
        self
    }

    /// The features of projected queries and keys, or else those of `query`.
    #[inline]
    pub fn k_embed_dim(mut self, k_embed_dim: usize) -> Self {
        self.k_embed_dim = Some(k_embed_dim);
        self
    }

    /// The features of projected values, or else those of `value`.
    #[inline]
    pub fn v_embed_dim(mut self, v_embed_dim: usize) -> Self {
        self.v_embed_dim = Some(v_embed_dim);
        self
    }

    /// The features of the output, or else those of projected values.
    #[inline]
    pub fn out_dim(mut self, out_dim: usize) -> Self {
        self.out_dim = Some(out_dim);
        self
    }

    /// Whether there is a bias.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_bias(mut self, with_bias: bool) -> Self {
        self.with_bias = with_bias;
        self
    }

    /// Whether each position sees only itself and those before it.
    ///
    /// The default is `false`.
    #[inline]
    pub fn causal(mut self, causal: bool) -> Self {
        self.causal = causal;
        self
    }

    /// Whether sequences are `(batch, length, features)`.
    ///
    /// The default is `false`.
    #[inline]
    pub fn batch_first(mut self, batch_first: bool) -> Self {
        self.batch_first = batch_first;
        self
    }

    /// Whether one more key and value are learned, which every query sees.
    ///
    /// The default is `false`.
    #[inline]
    pub fn add_attn_bias(mut self, add_attn_bias: bool) -> Self {
        self.add_attn_bias = add_attn_bias;
        self
    }

    /// Calls the layer.
    ///
    /// The outputs are `(y, weights)`.
    #[track_caller]
    pub fn call(
        &self,
        query: impl Into<Variable>,
        key: impl Into<Variable>,
        value: impl Into<Variable>,
        mask: impl OptionalMask,
        key_padding_mask: impl OptionalMask,
        p: impl Borrow<Parameters>,
    ) -> (Variable, Variable) {
        self.run(query.into(), key.into(), value.into(), mask.into_mask(), key_padding_mask.into_mask(), p.borrow())
            .or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        query: impl Into<Variable>,
        key: impl Into<Variable>,
        value: impl Into<Variable>,
        mask: impl OptionalMask,
        key_padding_mask: impl OptionalMask,
        p: impl Borrow<Parameters>,
    ) -> Result<(Variable, Variable)> {
        self.run(query.into(), key.into(), value.into(), mask.into_mask(), key_padding_mask.into_mask(), p.borrow())
    }

    #[track_caller]
    fn run(
        &self,
        query: Variable,
        key: Variable,
        value: Variable,
        mask: Option<Mask>,
        key_padding_mask: Option<Mask>,
        p: &Parameters,
    ) -> Result<(Variable, Variable)> {
        let p = &p.scope("multi_head_attention");
        let specs =
            Specs::new().one(&query).one(&key).one(&value).all(mask.as_slice()).all(key_padding_mask.as_slice());
        composition("multi_head_attention", &specs, || self.compose(query, key, value, mask, key_padding_mask, p))
    }
}

/// Attention with several heads, between learned projections of sequences of `(length, batch, features)`.
///
/// - `num_heads`: The number of heads.
///
/// [`MultiHeadAttention`] has all the arguments, and an example.
#[track_caller]
pub fn multi_head_attention(
    query: impl Into<Variable>,
    key: impl Into<Variable>,
    value: impl Into<Variable>,
    mask: impl OptionalMask,
    key_padding_mask: impl OptionalMask,
    num_heads: usize,
    p: impl Borrow<Parameters>,
) -> (Variable, Variable) {
    MultiHeadAttention::new(num_heads).call(query, key, value, mask, key_padding_mask, p)
}

/// One block of a transformer: self-attention and a feed-forward part, each with a residual sum and normalisation.
///
/// Sequences are `(length, batch, features)`, and masks are those of [`MultiHeadAttention`](super::MultiHeadAttention).
/// With `causal` and `norm_first`, it is a block of GPT.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([5, 2, 8]);
/// let y = pf::TransformerEncode::new(4).dim_feedforward(16).call(x, None, None, &p);
/// assert_eq!(y.shape(), [5, 2, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct TransformerEncode {
    /// The number of heads of attention.
    pub num_heads: usize,
    /// The width of the feed-forward part.
    pub dim_feedforward: usize,
    /// The probability of dropout, which is off in an `eval` view.
    pub dropout: f64,
    /// The activation of the feed-forward part.
    pub activation: TransformerActivation,
    /// Whether each part normalises its input, instead of the sum after it.
    pub norm_first: bool,
    /// Whether each position sees only itself and those before it.
    pub causal: bool,
    /// Whether sequences are `(batch, length, features)`.
    pub batch_first: bool,
    /// Whether one more key and value are learned, which every query sees.
    pub add_attn_bias: bool,
}

impl TransformerEncode {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(num_heads: usize) -> Self {
        Self {
            num_heads,
            dim_feedforward: 2048,
            dropout: 0.1,
            activation: TransformerActivation::Relu,
            norm_first: false,
            causal: false,
            batch_first: false,
            add_attn_bias: false,
        }
    }

    /// The width of the feed-forward part.
    ///
    /// The default is `2048`.
    #[inline]
    pub fn dim_feedforward(mut self, dim_feedforward: usize) -> Self {
        self.dim_feedforward = dim_feedforward;
        self
    }

    /// The probability of dropout, which is off in an `eval` view.
    ///
    /// The default is `0.1`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.dropout = dropout;
        self
    }

    /// The activation of the feed-forward part.
    ///
    /// The default is `TransformerActivation::Relu`.
    #[inline]
    pub fn activation(mut self, activation: TransformerActivation) -> Self {
        self.activation = activation;
        self
    }

    /// Whether each part normalises its input, instead of the sum after it.
    ///
    /// The default is `false`.
    #[inline]
    pub fn norm_first(mut self, norm_first: bool) -> Self {
        self.norm_first = norm_first;
        self
    }

    /// Whether each position sees only itself and those before it.
    ///
    /// The default is `false`.
    #[inline]
    pub fn causal(mut self, causal: bool) -> Self {
        self.causal = causal;
        self
    }

    /// Whether sequences are `(batch, length, features)`.
    ///
    /// The default is `false`.
    #[inline]
    pub fn batch_first(mut self, batch_first: bool) -> Self {
        self.batch_first = batch_first;
        self
    }

    /// Whether one more key and value are learned, which every query sees.
    ///
    /// The default is `false`.
    #[inline]
    pub fn add_attn_bias(mut self, add_attn_bias: bool) -> Self {
        self.add_attn_bias = add_attn_bias;
        self
    }

    /// Calls the layer.
    #[track_caller]
    pub fn call(
        &self,
        src: impl Into<Variable>,
        mask: impl OptionalMask,
        key_padding_mask: impl OptionalMask,
        p: impl Borrow<Parameters>,
    ) -> Variable {
        self.run(src.into(), mask.into_mask(), key_padding_mask.into_mask(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        src: impl Into<Variable>,
        mask: impl OptionalMask,
        key_padding_mask: impl OptionalMask,
        p: impl Borrow<Parameters>,
    ) -> Result<Variable> {
        self.run(src.into(), mask.into_mask(), key_padding_mask.into_mask(), p.borrow())
    }

    #[track_caller]
    fn run(
        &self,
        src: Variable,
        mask: Option<Mask>,
        key_padding_mask: Option<Mask>,
        p: &Parameters,
    ) -> Result<Variable> {
        let p = &p.scope("transformer_encode");
        let specs = Specs::new().one(&src).all(mask.as_slice()).all(key_padding_mask.as_slice());
        composition("transformer_encode", &specs, || self.compose(src, mask, key_padding_mask, p))
    }
}

/// One block of a transformer: self-attention and a feed-forward part, each with a residual sum and normalisation.
///
/// - `num_heads`: The number of heads of attention.
///
/// [`TransformerEncode`] has all the arguments, and an example.
#[track_caller]
pub fn transformer_encode(
    src: impl Into<Variable>,
    mask: impl OptionalMask,
    key_padding_mask: impl OptionalMask,
    num_heads: usize,
    p: impl Borrow<Parameters>,
) -> Variable {
    TransformerEncode::new(num_heads).call(src, mask, key_padding_mask, p)
}

/// One block of a transformer's decoder, which attends to itself and then to `memory`.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([5, 2, 8]);
/// let y = pf::TransformerDecode::new(4).dim_feedforward(16).call(&x, &x, None, None, None, None, &p);
/// assert_eq!(y.shape(), [5, 2, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct TransformerDecode {
    /// The number of heads of attention.
    pub num_heads: usize,
    /// The width of the feed-forward part.
    pub dim_feedforward: usize,
    /// The probability of dropout, which is off in an `eval` view.
    pub dropout: f64,
    /// The activation of the feed-forward part.
    pub activation: TransformerActivation,
    /// Whether each part normalises its input, instead of the sum after it.
    pub norm_first: bool,
    /// Whether each position sees only itself and those before it, within the target.
    pub causal: bool,
    /// Whether sequences are `(batch, length, features)`.
    pub batch_first: bool,
    /// Whether one more key and value are learned, which every query sees.
    pub add_attn_bias: bool,
}

impl TransformerDecode {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(num_heads: usize) -> Self {
        Self {
            num_heads,
            dim_feedforward: 2048,
            dropout: 0.1,
            activation: TransformerActivation::Relu,
            norm_first: false,
            causal: false,
            batch_first: false,
            add_attn_bias: false,
        }
    }

    /// The width of the feed-forward part.
    ///
    /// The default is `2048`.
    #[inline]
    pub fn dim_feedforward(mut self, dim_feedforward: usize) -> Self {
        self.dim_feedforward = dim_feedforward;
        self
    }

    /// The probability of dropout, which is off in an `eval` view.
    ///
    /// The default is `0.1`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.dropout = dropout;
        self
    }

    /// The activation of the feed-forward part.
    ///
    /// The default is `TransformerActivation::Relu`.
    #[inline]
    pub fn activation(mut self, activation: TransformerActivation) -> Self {
        self.activation = activation;
        self
    }

    /// Whether each part normalises its input, instead of the sum after it.
    ///
    /// The default is `false`.
    #[inline]
    pub fn norm_first(mut self, norm_first: bool) -> Self {
        self.norm_first = norm_first;
        self
    }

    /// Whether each position sees only itself and those before it, within the target.
    ///
    /// The default is `false`.
    #[inline]
    pub fn causal(mut self, causal: bool) -> Self {
        self.causal = causal;
        self
    }

    /// Whether sequences are `(batch, length, features)`.
    ///
    /// The default is `false`.
    #[inline]
    pub fn batch_first(mut self, batch_first: bool) -> Self {
        self.batch_first = batch_first;
        self
    }

    /// Whether one more key and value are learned, which every query sees.
    ///
    /// The default is `false`.
    #[inline]
    pub fn add_attn_bias(mut self, add_attn_bias: bool) -> Self {
        self.add_attn_bias = add_attn_bias;
        self
    }

    /// Calls the layer.
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    pub fn call(
        &self,
        tgt: impl Into<Variable>,
        memory: impl Into<Variable>,
        tgt_mask: impl OptionalMask,
        memory_mask: impl OptionalMask,
        tgt_key_padding_mask: impl OptionalMask,
        memory_key_padding_mask: impl OptionalMask,
        p: impl Borrow<Parameters>,
    ) -> Variable {
        self.run(
            tgt.into(),
            memory.into(),
            tgt_mask.into_mask(),
            memory_mask.into_mask(),
            tgt_key_padding_mask.into_mask(),
            memory_key_padding_mask.into_mask(),
            p.borrow(),
        )
        .or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    pub fn try_call(
        &self,
        tgt: impl Into<Variable>,
        memory: impl Into<Variable>,
        tgt_mask: impl OptionalMask,
        memory_mask: impl OptionalMask,
        tgt_key_padding_mask: impl OptionalMask,
        memory_key_padding_mask: impl OptionalMask,
        p: impl Borrow<Parameters>,
    ) -> Result<Variable> {
        self.run(
            tgt.into(),
            memory.into(),
            tgt_mask.into_mask(),
            memory_mask.into_mask(),
            tgt_key_padding_mask.into_mask(),
            memory_key_padding_mask.into_mask(),
            p.borrow(),
        )
    }

    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    fn run(
        &self,
        tgt: Variable,
        memory: Variable,
        tgt_mask: Option<Mask>,
        memory_mask: Option<Mask>,
        tgt_key_padding_mask: Option<Mask>,
        memory_key_padding_mask: Option<Mask>,
        p: &Parameters,
    ) -> Result<Variable> {
        let p = &p.scope("transformer_decode");
        let specs = Specs::new()
            .one(&tgt)
            .one(&memory)
            .all(tgt_mask.as_slice())
            .all(memory_mask.as_slice())
            .all(tgt_key_padding_mask.as_slice())
            .all(memory_key_padding_mask.as_slice());
        composition("transformer_decode", &specs, || {
            self.compose(tgt, memory, tgt_mask, memory_mask, tgt_key_padding_mask, memory_key_padding_mask, p)
        })
    }
}

/// One block of a transformer's decoder, which attends to itself and then to `memory`.
///
/// - `num_heads`: The number of heads of attention.
///
/// [`TransformerDecode`] has all the arguments, and an example.
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
pub fn transformer_decode(
    tgt: impl Into<Variable>,
    memory: impl Into<Variable>,
    tgt_mask: impl OptionalMask,
    memory_mask: impl OptionalMask,
    tgt_key_padding_mask: impl OptionalMask,
    memory_key_padding_mask: impl OptionalMask,
    num_heads: usize,
    p: impl Borrow<Parameters>,
) -> Variable {
    TransformerDecode::new(num_heads).call(
        tgt,
        memory,
        tgt_mask,
        memory_mask,
        tgt_key_padding_mask,
        memory_key_padding_mask,
        p,
    )
}

/// A stack of encoder blocks, then one of decoder blocks that attend to its output (Vaswani et al., 2017).
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([5, 2, 8]);
/// let y = pf::Transformer::new(4).dim_feedforward(16).call(&x, &x, None, None, None, None, None, None, &p);
/// assert_eq!(y.shape(), [5, 2, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Transformer {
    /// The number of encoder blocks.
    pub num_encoder_layers: usize,
    /// The number of decoder blocks.
    pub num_decoder_layers: usize,
    /// The number of heads of attention.
    pub num_heads: usize,
    /// The width of the feed-forward part.
    pub dim_feedforward: usize,
    /// The probability of dropout, which is off in an `eval` view.
    pub dropout: f64,
    /// The activation of the feed-forward part.
    pub activation: TransformerActivation,
    /// Whether each part normalises its input, instead of the sum after it.
    pub norm_first: bool,
    /// Whether each position sees only itself and those before it, within the target.
    pub causal: bool,
    /// Whether sequences are `(batch, length, features)`.
    pub batch_first: bool,
    /// Whether one more key and value are learned, which every query sees.
    pub add_attn_bias: bool,
}

impl Transformer {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(num_heads: usize) -> Self {
        Self {
            num_encoder_layers: 6,
            num_decoder_layers: 6,
            num_heads,
            dim_feedforward: 2048,
            dropout: 0.1,
            activation: TransformerActivation::Relu,
            norm_first: false,
            causal: false,
            batch_first: false,
            add_attn_bias: false,
        }
    }

    /// The number of encoder blocks.
    ///
    /// The default is `6`.
    #[inline]
    pub fn num_encoder_layers(mut self, num_encoder_layers: usize) -> Self {
        self.num_encoder_layers = num_encoder_layers;
        self
    }

    /// The number of decoder blocks.
    ///
    /// The default is `6`.
    #[inline]
    pub fn num_decoder_layers(mut self, num_decoder_layers: usize) -> Self {
        self.num_decoder_layers = num_decoder_layers;
        self
    }

    /// The width of the feed-forward part.
    ///
    /// The default is `2048`.
    #[inline]
    pub fn dim_feedforward(mut self, dim_feedforward: usize) -> Self {
        self.dim_feedforward = dim_feedforward;
        self
    }

    /// The probability of dropout, which is off in an `eval` view.
    ///
    /// The default is `0.1`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.dropout = dropout;
        self
    }

    /// The activation of the feed-forward part.
    ///
    /// The default is `TransformerActivation::Relu`.
    #[inline]
    pub fn activation(mut self, activation: TransformerActivation) -> Self {
        self.activation = activation;
        self
    }

    /// Whether each part normalises its input, instead of the sum after it.
    ///
    /// The default is `false`.
    #[inline]
    pub fn norm_first(mut self, norm_first: bool) -> Self {
        self.norm_first = norm_first;
        self
    }

    /// Whether each position sees only itself and those before it, within the target.
    ///
    /// The default is `false`.
    #[inline]
    pub fn causal(mut self, causal: bool) -> Self {
        self.causal = causal;
        self
    }

    /// Whether sequences are `(batch, length, features)`.
    ///
    /// The default is `false`.
    #[inline]
    pub fn batch_first(mut self, batch_first: bool) -> Self {
        self.batch_first = batch_first;
        self
    }

    /// Whether one more key and value are learned, which every query sees.
    ///
    /// The default is `false`.
    #[inline]
    pub fn add_attn_bias(mut self, add_attn_bias: bool) -> Self {
        self.add_attn_bias = add_attn_bias;
        self
    }

    /// Calls the layer.
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    pub fn call(
        &self,
        src: impl Into<Variable>,
        tgt: impl Into<Variable>,
        src_mask: impl OptionalMask,
        tgt_mask: impl OptionalMask,
        memory_mask: impl OptionalMask,
        src_key_padding_mask: impl OptionalMask,
        tgt_key_padding_mask: impl OptionalMask,
        memory_key_padding_mask: impl OptionalMask,
        p: impl Borrow<Parameters>,
    ) -> Variable {
        self.run(
            src.into(),
            tgt.into(),
            src_mask.into_mask(),
            tgt_mask.into_mask(),
            memory_mask.into_mask(),
            src_key_padding_mask.into_mask(),
            tgt_key_padding_mask.into_mask(),
            memory_key_padding_mask.into_mask(),
            p.borrow(),
        )
        .or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    pub fn try_call(
        &self,
        src: impl Into<Variable>,
        tgt: impl Into<Variable>,
        src_mask: impl OptionalMask,
        tgt_mask: impl OptionalMask,
        memory_mask: impl OptionalMask,
        src_key_padding_mask: impl OptionalMask,
        tgt_key_padding_mask: impl OptionalMask,
        memory_key_padding_mask: impl OptionalMask,
        p: impl Borrow<Parameters>,
    ) -> Result<Variable> {
        self.run(
            src.into(),
            tgt.into(),
            src_mask.into_mask(),
            tgt_mask.into_mask(),
            memory_mask.into_mask(),
            src_key_padding_mask.into_mask(),
            tgt_key_padding_mask.into_mask(),
            memory_key_padding_mask.into_mask(),
            p.borrow(),
        )
    }

    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
    fn run(
        &self,
        src: Variable,
        tgt: Variable,
        src_mask: Option<Mask>,
        tgt_mask: Option<Mask>,
        memory_mask: Option<Mask>,
        src_key_padding_mask: Option<Mask>,
        tgt_key_padding_mask: Option<Mask>,
        memory_key_padding_mask: Option<Mask>,
        p: &Parameters,
    ) -> Result<Variable> {
        let p = &p.scope("transformer");
        let specs = Specs::new()
            .one(&src)
            .one(&tgt)
            .all(src_mask.as_slice())
            .all(tgt_mask.as_slice())
            .all(memory_mask.as_slice())
            .all(src_key_padding_mask.as_slice())
            .all(tgt_key_padding_mask.as_slice())
            .all(memory_key_padding_mask.as_slice());
        composition("transformer", &specs, || {
            self.compose(
                src,
                tgt,
                src_mask,
                tgt_mask,
                memory_mask,
                src_key_padding_mask,
                tgt_key_padding_mask,
                memory_key_padding_mask,
                p,
            )
        })
    }
}

/// A stack of encoder blocks, then one of decoder blocks that attend to its output (Vaswani et al., 2017).
///
/// - `num_heads`: The number of heads of attention.
///
/// [`Transformer`] has all the arguments, and an example.
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "one parameter for each input")]
pub fn transformer(
    src: impl Into<Variable>,
    tgt: impl Into<Variable>,
    src_mask: impl OptionalMask,
    tgt_mask: impl OptionalMask,
    memory_mask: impl OptionalMask,
    src_key_padding_mask: impl OptionalMask,
    tgt_key_padding_mask: impl OptionalMask,
    memory_key_padding_mask: impl OptionalMask,
    num_heads: usize,
    p: impl Borrow<Parameters>,
) -> Variable {
    Transformer::new(num_heads).call(
        src,
        tgt,
        src_mask,
        tgt_mask,
        memory_mask,
        src_key_padding_mask,
        tgt_key_padding_mask,
        memory_key_padding_mask,
        p,
    )
}

/// Layers of long short-term memory over `(steps, batch, inputs)`.
///
/// The states are `(layers, directions, batch, hidden)`, and zero unless given. Dropout is off in an `eval` view.
///
/// It calls [`f::Lstm`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `lstm/weight_l0` | `(directions, 4, hidden, inputs + hidden)`. Each of its two blocks is uniform within Glorot's limit. |
/// | `lstm/weight` | The same for each later layer, if there is one. |
/// | `lstm/bias` | `(layers, directions, 4, hidden)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([5, 2, 3]);
/// let y = pf::lstm(x, None, None, 8, &p).0;
/// assert_eq!(y.shape(), [5, 2, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Lstm {
    /// The size of the state.
    pub hidden: usize,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// The arguments of the layer's function.
    pub function: f::Lstm,
    /// Replaces the usual initializer of `weight_l0`.
    pub weight_l0_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `weight`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `bias`.
    pub bias_initializer: Option<Initializer>,
}

impl Lstm {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(hidden: usize) -> Self {
        Self {
            hidden,
            with_bias: true,
            function: f::Lstm::new(),
            weight_l0_initializer: None,
            weight_initializer: None,
            bias_initializer: None,
        }
    }

    /// Whether there is a bias.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_bias(mut self, with_bias: bool) -> Self {
        self.with_bias = with_bias;
        self
    }

    /// The number of layers.
    ///
    /// The default is `1`.
    #[inline]
    pub fn num_layers(mut self, num_layers: usize) -> Self {
        self.function.num_layers = num_layers;
        self
    }

    /// The probability of dropout between layers.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.function.dropout = dropout;
        self
    }

    /// Whether each layer also runs backwards, and joins both outputs.
    ///
    /// The default is `false`.
    #[inline]
    pub fn bidirectional(mut self, bidirectional: bool) -> Self {
        self.function.bidirectional = bidirectional;
        self
    }

    /// Replaces the usual initializer of `weight_l0`.
    #[inline]
    pub fn weight_l0_initializer(mut self, initializer: Initializer) -> Self {
        self.weight_l0_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `weight`.
    #[inline]
    pub fn weight_initializer(mut self, initializer: Initializer) -> Self {
        self.weight_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `bias`.
    #[inline]
    pub fn bias_initializer(mut self, initializer: Initializer) -> Self {
        self.bias_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    ///
    /// The outputs are `(y, h_n, c_n)`.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        h: Option<&Variable>,
        c: Option<&Variable>,
        p: impl Borrow<Parameters>,
    ) -> (Variable, Variable, Variable) {
        self.run(x.into(), h.cloned(), c.cloned(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        h: Option<&Variable>,
        c: Option<&Variable>,
        p: impl Borrow<Parameters>,
    ) -> Result<(Variable, Variable, Variable)> {
        self.run(x.into(), h.cloned(), c.cloned(), p.borrow())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        h: Option<Variable>,
        c: Option<Variable>,
        p: &Parameters,
    ) -> Result<(Variable, Variable, Variable)> {
        let p = &p.scope("lstm");
        let specs = Specs::new().one(&x).all(h.as_slice()).all(c.as_slice());
        let parameters = || {
            let [weight_l0, weight, bias] = self.plan(&x, h.as_ref(), c.as_ref())?;
            Ok((
                weight_l0.get(p, "weight_l0", &self.weight_l0_initializer, true)?,
                self.is_stacked().then(|| weight.get(p, "weight", &self.weight_initializer, true)).transpose()?,
                self.with_bias.then(|| bias.get(p, "bias", &self.bias_initializer, true)).transpose()?,
            ))
        };
        let (weight_l0, weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("lstm", &specs, error)),
        };
        composition("lstm", &specs, || self.compose(x, h, c, weight_l0, weight, bias, p))
    }
}

/// Layers of long short-term memory over `(steps, batch, inputs)`.
///
/// - `hidden`: The size of the state.
///
/// [`Lstm`] has all the arguments, and an example.
#[track_caller]
pub fn lstm(
    x: impl Into<Variable>,
    h: Option<&Variable>,
    c: Option<&Variable>,
    hidden: usize,
    p: impl Borrow<Parameters>,
) -> (Variable, Variable, Variable) {
    Lstm::new(hidden).call(x, h, c, p)
}

/// Layers of gated recurrent units over `(steps, batch, inputs)`.
///
/// The state is `(layers, directions, batch, hidden)`, and zero unless given. Dropout is off in an `eval` view.
///
/// It calls [`f::Gru`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `gru/weight_l0` | `(directions, 3, hidden, inputs + hidden)`. Each of its two blocks is uniform within Glorot's limit. |
/// | `gru/weight` | The same for each later layer, if there is one. |
/// | `gru/bias` | `(layers, directions, 4, hidden)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([5, 2, 3]);
/// let y = pf::gru(x, None, 8, &p).0;
/// assert_eq!(y.shape(), [5, 2, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Gru {
    /// The size of the state.
    pub hidden: usize,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// The arguments of the layer's function.
    pub function: f::Gru,
    /// Replaces the usual initializer of `weight_l0`.
    pub weight_l0_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `weight`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `bias`.
    pub bias_initializer: Option<Initializer>,
}

impl Gru {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(hidden: usize) -> Self {
        Self {
            hidden,
            with_bias: true,
            function: f::Gru::new(),
            weight_l0_initializer: None,
            weight_initializer: None,
            bias_initializer: None,
        }
    }

    /// Whether there is a bias.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_bias(mut self, with_bias: bool) -> Self {
        self.with_bias = with_bias;
        self
    }

    /// The number of layers.
    ///
    /// The default is `1`.
    #[inline]
    pub fn num_layers(mut self, num_layers: usize) -> Self {
        self.function.num_layers = num_layers;
        self
    }

    /// The probability of dropout between layers.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.function.dropout = dropout;
        self
    }

    /// Whether each layer also runs backwards, and joins both outputs.
    ///
    /// The default is `false`.
    #[inline]
    pub fn bidirectional(mut self, bidirectional: bool) -> Self {
        self.function.bidirectional = bidirectional;
        self
    }

    /// Replaces the usual initializer of `weight_l0`.
    #[inline]
    pub fn weight_l0_initializer(mut self, initializer: Initializer) -> Self {
        self.weight_l0_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `weight`.
    #[inline]
    pub fn weight_initializer(mut self, initializer: Initializer) -> Self {
        self.weight_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `bias`.
    #[inline]
    pub fn bias_initializer(mut self, initializer: Initializer) -> Self {
        self.bias_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    ///
    /// The outputs are `(y, h_n)`.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        h: Option<&Variable>,
        p: impl Borrow<Parameters>,
    ) -> (Variable, Variable) {
        self.run(x.into(), h.cloned(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        h: Option<&Variable>,
        p: impl Borrow<Parameters>,
    ) -> Result<(Variable, Variable)> {
        self.run(x.into(), h.cloned(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, h: Option<Variable>, p: &Parameters) -> Result<(Variable, Variable)> {
        let p = &p.scope("gru");
        let specs = Specs::new().one(&x).all(h.as_slice());
        let parameters = || {
            let [weight_l0, weight, bias] = self.plan(&x, h.as_ref())?;
            Ok((
                weight_l0.get(p, "weight_l0", &self.weight_l0_initializer, true)?,
                self.is_stacked().then(|| weight.get(p, "weight", &self.weight_initializer, true)).transpose()?,
                self.with_bias.then(|| bias.get(p, "bias", &self.bias_initializer, true)).transpose()?,
            ))
        };
        let (weight_l0, weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("gru", &specs, error)),
        };
        composition("gru", &specs, || self.compose(x, h, weight_l0, weight, bias, p))
    }
}

/// Layers of gated recurrent units over `(steps, batch, inputs)`.
///
/// - `hidden`: The size of the state.
///
/// [`Gru`] has all the arguments, and an example.
#[track_caller]
pub fn gru(
    x: impl Into<Variable>,
    h: Option<&Variable>,
    hidden: usize,
    p: impl Borrow<Parameters>,
) -> (Variable, Variable) {
    Gru::new(hidden).call(x, h, p)
}

/// Plain recurrent layers over `(steps, batch, inputs)`.
///
/// The state is `(layers, directions, batch, hidden)`, and zero unless given. Dropout is off in an `eval` view.
///
/// It calls [`f::Rnn`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `rnn/weight_l0` | `(directions, hidden, inputs + hidden)`. Each of its two blocks is uniform within Glorot's limit. |
/// | `rnn/weight` | The same for each later layer, if there is one. |
/// | `rnn/bias` | `(layers, directions, hidden)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([5, 2, 3]);
/// let y = pf::rnn(x, None, 8, &p).0;
/// assert_eq!(y.shape(), [5, 2, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Rnn {
    /// The size of the state.
    pub hidden: usize,
    /// The activation.
    pub nonlinearity: f::RnnNonlinearity,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// The arguments of the layer's function.
    pub function: f::Rnn,
    /// Replaces the usual initializer of `weight_l0`.
    pub weight_l0_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `weight`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `bias`.
    pub bias_initializer: Option<Initializer>,
}

impl Rnn {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(hidden: usize) -> Self {
        Self {
            hidden,
            nonlinearity: f::RnnNonlinearity::Tanh,
            with_bias: true,
            function: f::Rnn::new(),
            weight_l0_initializer: None,
            weight_initializer: None,
            bias_initializer: None,
        }
    }

    /// The activation.
    ///
    /// The default is `f::RnnNonlinearity::Tanh`.
    #[inline]
    pub fn nonlinearity(mut self, nonlinearity: f::RnnNonlinearity) -> Self {
        self.nonlinearity = nonlinearity;
        self
    }

    /// Whether there is a bias.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_bias(mut self, with_bias: bool) -> Self {
        self.with_bias = with_bias;
        self
    }

    /// The number of layers.
    ///
    /// The default is `1`.
    #[inline]
    pub fn num_layers(mut self, num_layers: usize) -> Self {
        self.function.num_layers = num_layers;
        self
    }

    /// The probability of dropout between layers.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.function.dropout = dropout;
        self
    }

    /// Whether each layer also runs backwards, and joins both outputs.
    ///
    /// The default is `false`.
    #[inline]
    pub fn bidirectional(mut self, bidirectional: bool) -> Self {
        self.function.bidirectional = bidirectional;
        self
    }

    /// Replaces the usual initializer of `weight_l0`.
    #[inline]
    pub fn weight_l0_initializer(mut self, initializer: Initializer) -> Self {
        self.weight_l0_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `weight`.
    #[inline]
    pub fn weight_initializer(mut self, initializer: Initializer) -> Self {
        self.weight_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `bias`.
    #[inline]
    pub fn bias_initializer(mut self, initializer: Initializer) -> Self {
        self.bias_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    ///
    /// The outputs are `(y, h_n)`.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        h: Option<&Variable>,
        p: impl Borrow<Parameters>,
    ) -> (Variable, Variable) {
        self.run(x.into(), h.cloned(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        h: Option<&Variable>,
        p: impl Borrow<Parameters>,
    ) -> Result<(Variable, Variable)> {
        self.run(x.into(), h.cloned(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, h: Option<Variable>, p: &Parameters) -> Result<(Variable, Variable)> {
        let p = &p.scope("rnn");
        let specs = Specs::new().one(&x).all(h.as_slice());
        let parameters = || {
            let [weight_l0, weight, bias] = self.plan(&x, h.as_ref())?;
            Ok((
                weight_l0.get(p, "weight_l0", &self.weight_l0_initializer, true)?,
                self.is_stacked().then(|| weight.get(p, "weight", &self.weight_initializer, true)).transpose()?,
                self.with_bias.then(|| bias.get(p, "bias", &self.bias_initializer, true)).transpose()?,
            ))
        };
        let (weight_l0, weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("rnn", &specs, error)),
        };
        composition("rnn", &specs, || self.compose(x, h, weight_l0, weight, bias, p))
    }
}

/// Plain recurrent layers over `(steps, batch, inputs)`.
///
/// - `hidden`: The size of the state.
///
/// [`Rnn`] has all the arguments, and an example.
#[track_caller]
pub fn rnn(
    x: impl Into<Variable>,
    h: Option<&Variable>,
    hidden: usize,
    p: impl Borrow<Parameters>,
) -> (Variable, Variable) {
    Rnn::new(hidden).call(x, h, p)
}

/// One step of long short-term memory, from `(batch, inputs)` and two states of `(batch, hidden)`.
///
/// | Parameter | Meaning |
/// |---|---|
/// | `lstm/affine/W` | `(inputs + hidden, 4, hidden)` for the gates `i, o, f, g`, uniform within Glorot's limit. |
/// | `lstm/affine/b` | `(4, hidden)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([2, 3]);
/// let h = Variable::zeros([2, 8]);
/// let y = pf::lstm_cell(x, &h, &h, &p).0;
/// assert_eq!(y.shape(), [2, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct LstmCell {
    /// Replaces the usual initializer of `W`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `b`.
    pub bias_initializer: Option<Initializer>,
}

impl LstmCell {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { weight_initializer: None, bias_initializer: None }
    }

    /// Replaces the usual initializer of `W`.
    #[inline]
    pub fn weight_initializer(mut self, initializer: Initializer) -> Self {
        self.weight_initializer = Some(initializer);
        self
    }

    /// Replaces the usual initializer of `b`.
    #[inline]
    pub fn bias_initializer(mut self, initializer: Initializer) -> Self {
        self.bias_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    ///
    /// The outputs are `(h, c)`.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        h: impl Into<Variable>,
        c: impl Into<Variable>,
        p: impl Borrow<Parameters>,
    ) -> (Variable, Variable) {
        self.run(x.into(), h.into(), c.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        h: impl Into<Variable>,
        c: impl Into<Variable>,
        p: impl Borrow<Parameters>,
    ) -> Result<(Variable, Variable)> {
        self.run(x.into(), h.into(), c.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, h: Variable, c: Variable, p: &Parameters) -> Result<(Variable, Variable)> {
        let p = &p.scope("lstm/affine");
        let specs = Specs::new().one(&x).one(&h).one(&c);
        let parameters = || {
            let [weight, bias] = self.plan(&x, &h, &c)?;
            Ok((weight.get(p, "W", &self.weight_initializer, true)?, bias.get(p, "b", &self.bias_initializer, true)?))
        };
        let (weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("lstm_cell", &specs, error)),
        };
        composition("lstm_cell", &specs, || self.compose(x, h, c, weight, bias, p))
    }
}

impl Default for LstmCell {
    fn default() -> Self {
        Self::new()
    }
}

/// One step of long short-term memory, from `(batch, inputs)` and two states of `(batch, hidden)`.
///
/// [`LstmCell`] has all the arguments, and an example.
#[track_caller]
pub fn lstm_cell(
    x: impl Into<Variable>,
    h: impl Into<Variable>,
    c: impl Into<Variable>,
    p: impl Borrow<Parameters>,
) -> (Variable, Variable) {
    LstmCell::new().call(x, h, c, p)
}
