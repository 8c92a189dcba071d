// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Attention and recurrent networks.

use crate::wrapper::*;

/// The activation of a plain recurrent layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RnnNonlinearity {
    /// The hyperbolic tangent.
    Tanh,
    /// The rectifier.
    Relu,
}

/// For each query, the mean of the values, weighted by how well their keys match it (Vaswani et al., 2017).
///
/// Each input is `(.., length, features)`. The mask broadcasts to `(.., queries, keys)`. It is `None`, a reference to a
/// [`Mask`], or `Some` of a variable that is 1 for what may be seen and 0 for the rest. A query that may see nothing
/// gives zeros. Scores and their softmax are computed in at least `f32`.
///
/// `y = softmax(scale query keyᵀ + log(mask)) value`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[0.0], [0.0]]);
/// let value = Variable::new([[2.0], [4.0]]);
/// let y = f::causal_attention(&x, &x, value, None);
/// assert_close(&y, [[2.0], [3.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct ScaledDotProductAttention {
    /// Whether each query sees only the keys up to its own position. The last query is at the last key, as with a cache, so there cannot be more queries than keys.
    pub causal: bool,
    /// Whether a mask that is a variable is instead added to the scores, with minus infinity for what is hidden.
    pub additive: bool,
    /// The factor on the scores, or `1 / sqrt(features)` if it is absent.
    pub scale: Option<f64>,
    /// The probability of dropping a weight.
    pub dropout: f64,
}

impl ScaledDotProductAttention {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { causal: false, additive: false, scale: None, dropout: 0.0 }
    }

    /// Whether each query sees only the keys up to its own position. The last query is at the last key, as with a cache, so there cannot be more queries than keys.
    ///
    /// The default is `false`.
    #[inline]
    pub fn causal(mut self, causal: bool) -> Self {
        self.causal = causal;
        self
    }

    /// Whether a mask that is a variable is instead added to the scores, with minus infinity for what is hidden.
    ///
    /// The default is `false`.
    #[inline]
    pub fn additive(mut self, additive: bool) -> Self {
        self.additive = additive;
        self
    }

    /// The factor on the scores, or `1 / sqrt(features)` if it is absent.
    #[inline]
    pub fn scale(mut self, scale: f64) -> Self {
        self.scale = Some(scale);
        self
    }

    /// The probability of dropping a weight.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.dropout = dropout;
        self
    }

    /// Calls the function.
    #[track_caller]
    pub fn call(
        &self,
        query: impl Into<Variable>,
        key: impl Into<Variable>,
        value: impl Into<Variable>,
        mask: impl MaskOrVariable,
    ) -> Variable {
        let (function, mask) = self.masked(mask);
        function.run(query.into(), key.into(), value.into(), mask).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        query: impl Into<Variable>,
        key: impl Into<Variable>,
        value: impl Into<Variable>,
        mask: impl MaskOrVariable,
    ) -> Result<Variable> {
        let (function, mask) = self.masked(mask);
        function.run(query.into(), key.into(), value.into(), mask)
    }

    #[track_caller]
    fn run(&self, query: Variable, key: Variable, value: Variable, mask: Option<Variable>) -> Result<Variable> {
        if auto_forward() {
            return self.evaluate(query, key, value, mask);
        }
        let inputs = Slots::default().one(query).one(key).one(value).optional(mask);
        inputs.record(Operation::ScaledDotProductAttention(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        query: Variable,
        key: Variable,
        value: Variable,
        mask: Option<Variable>,
    ) -> Result<Variable> {
        let specs = Specs::new().one(&query).one(&key).one(&value).all(mask.as_slice());
        composition("scaled_dot_product_attention", &specs, || self.compose(query, key, value, mask))
    }

    /// Also returns the weights, as `(.., queries, keys)`.
    ///
    /// The outputs are `(y, weights)`.
    #[track_caller]
    pub fn call_with_weights(
        &self,
        query: impl Into<Variable>,
        key: impl Into<Variable>,
        value: impl Into<Variable>,
        mask: impl MaskOrVariable,
    ) -> (Variable, Variable) {
        let (function, mask) = self.masked(mask);
        function.run_with_weights(query.into(), key.into(), value.into(), mask).or_raise()
    }

    /// Like [`call_with_weights`](Self::call_with_weights), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call_with_weights(
        &self,
        query: impl Into<Variable>,
        key: impl Into<Variable>,
        value: impl Into<Variable>,
        mask: impl MaskOrVariable,
    ) -> Result<(Variable, Variable)> {
        let (function, mask) = self.masked(mask);
        function.run_with_weights(query.into(), key.into(), value.into(), mask)
    }

    #[track_caller]
    fn run_with_weights(
        &self,
        query: Variable,
        key: Variable,
        value: Variable,
        mask: Option<Variable>,
    ) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate_with_weights(query, key, value, mask);
        }
        let inputs = Slots::default().one(query).one(key).one(value).optional(mask);
        inputs.record(Operation::ScaledDotProductAttentionWithWeights(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate_with_weights(
        &self,
        query: Variable,
        key: Variable,
        value: Variable,
        mask: Option<Variable>,
    ) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&query).one(&key).one(&value).all(mask.as_slice());
        composition("scaled_dot_product_attention", &specs, || self.compose_with_weights(query, key, value, mask))
    }
}

impl Default for ScaledDotProductAttention {
    fn default() -> Self {
        Self::new()
    }
}

/// For each query, the mean of the values, weighted by how well their keys match it (Vaswani et al., 2017).
///
/// `y = softmax(scale query keyᵀ + log(mask)) value`
///
/// [`ScaledDotProductAttention`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn scaled_dot_product_attention(
    query: impl Into<Variable>,
    key: impl Into<Variable>,
    value: impl Into<Variable>,
    mask: impl MaskOrVariable,
) -> Variable {
    ScaledDotProductAttention::new().call(query, key, value, mask)
}

/// For each query, the mean of the values, weighted by how well their keys match it (Vaswani et al., 2017).
///
/// `y = softmax(scale query keyᵀ + log(mask)) value`
///
/// - `causal` is `true`.
///
/// [`ScaledDotProductAttention`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn causal_attention(
    query: impl Into<Variable>,
    key: impl Into<Variable>,
    value: impl Into<Variable>,
    mask: impl MaskOrVariable,
) -> Variable {
    ScaledDotProductAttention::new().causal(true).call(query, key, value, mask)
}

/// Layers of long short-term memory, with the gates in the order `i, f, g, o`.
///
/// `x` is `(steps, batch, inputs)`, and both states are `(layers, directions, batch, hidden)`. `weight_l0` is
/// `(directions, 4, hidden, inputs + hidden)`, and `weight` is `(layers - 1, directions, 4, hidden, (directions + 1) hidden)`
/// for the later layers. `bias` is `(layers, directions, 4, hidden)`.
///
/// `c = sigmoid(f) c + sigmoid(i) tanh(g); h = sigmoid(o) tanh(c), where (i, f, g, o) = weight (x, h) + bias`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[5.0]]]);
/// let h = Variable::new([[[[0.0]]]]);
/// let c = Variable::new([[[[2.0]]]]);
/// let w = Variable::zeros([1, 4, 1, 2]);
/// let y = f::lstm(x, h, c, w, None, None).2;
/// assert_close(&y, [[[[1.0]]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Lstm {
    /// The number of layers.
    pub num_layers: usize,
    /// The probability of dropout between layers.
    pub dropout: f64,
    /// Whether each layer also runs backwards, and joins both outputs.
    pub bidirectional: bool,
    /// Whether dropout applies.
    pub training: bool,
}

impl Lstm {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { num_layers: 1, dropout: 0.0, bidirectional: false, training: true }
    }

    /// The number of layers.
    ///
    /// The default is `1`.
    #[inline]
    pub fn num_layers(mut self, num_layers: usize) -> Self {
        self.num_layers = num_layers;
        self
    }

    /// The probability of dropout between layers.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.dropout = dropout;
        self
    }

    /// Whether each layer also runs backwards, and joins both outputs.
    ///
    /// The default is `false`.
    #[inline]
    pub fn bidirectional(mut self, bidirectional: bool) -> Self {
        self.bidirectional = bidirectional;
        self
    }

    /// Whether dropout applies.
    ///
    /// The default is `true`.
    #[inline]
    pub fn training(mut self, training: bool) -> Self {
        self.training = training;
        self
    }

    /// Calls the function.
    ///
    /// The outputs are `(y, h_n, c_n)`.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        h: impl Into<Variable>,
        c: impl Into<Variable>,
        weight_l0: impl Into<Variable>,
        weight: Option<&Variable>,
        bias: Option<&Variable>,
    ) -> (Variable, Variable, Variable) {
        self.run(x.into(), h.into(), c.into(), weight_l0.into(), weight.cloned(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        h: impl Into<Variable>,
        c: impl Into<Variable>,
        weight_l0: impl Into<Variable>,
        weight: Option<&Variable>,
        bias: Option<&Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        self.run(x.into(), h.into(), c.into(), weight_l0.into(), weight.cloned(), bias.cloned())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        h: Variable,
        c: Variable,
        weight_l0: Variable,
        weight: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        if auto_forward() {
            return self.evaluate(x, h, c, weight_l0, weight, bias);
        }
        let inputs = Slots::default().one(x).one(h).one(c).one(weight_l0).optional(weight).optional(bias);
        inputs.record(Operation::Lstm(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        h: Variable,
        c: Variable,
        weight_l0: Variable,
        weight: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<(Variable, Variable, Variable)> {
        let specs = Specs::new().one(&x).one(&h).one(&c).one(&weight_l0).all(weight.as_slice()).all(bias.as_slice());
        composition("lstm", &specs, || self.compose(x, h, c, weight_l0, weight, bias))
    }
}

impl Default for Lstm {
    fn default() -> Self {
        Self::new()
    }
}

/// Layers of long short-term memory, with the gates in the order `i, f, g, o`.
///
/// `c = sigmoid(f) c + sigmoid(i) tanh(g); h = sigmoid(o) tanh(c), where (i, f, g, o) = weight (x, h) + bias`
///
/// [`Lstm`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn lstm(
    x: impl Into<Variable>,
    h: impl Into<Variable>,
    c: impl Into<Variable>,
    weight_l0: impl Into<Variable>,
    weight: Option<&Variable>,
    bias: Option<&Variable>,
) -> (Variable, Variable, Variable) {
    Lstm::new().call(x, h, c, weight_l0, weight, bias)
}

/// Layers of gated recurrent units, with the gates in the order `r, z, n`. The last has two biases.
///
/// `x` is `(steps, batch, inputs)`, and the state is `(layers, directions, batch, hidden)`. `weight_l0` is
/// `(directions, 3, hidden, inputs + hidden)`, and `weight` is `(layers - 1, directions, 3, hidden, (directions + 1) hidden)`
/// for the later layers. `bias` is `(layers, directions, 4, hidden)`.
///
/// `h = z h + (1 - z) tanh(w x + b₃ + r (u h + b₄)), where (r, z) = sigmoid(weight (x, h) + bias)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[5.0]], [[5.0]]]);
/// let h = Variable::new([[[[4.0]]]]);
/// let w = Variable::zeros([1, 3, 1, 2]);
/// let y = f::gru(x, h, w, None, None).0;
/// assert_close(&y, [[[2.0]], [[1.0]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Gru {
    /// The number of layers.
    pub num_layers: usize,
    /// The probability of dropout between layers.
    pub dropout: f64,
    /// Whether each layer also runs backwards, and joins both outputs.
    pub bidirectional: bool,
    /// Whether dropout applies.
    pub training: bool,
}

impl Gru {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { num_layers: 1, dropout: 0.0, bidirectional: false, training: true }
    }

    /// The number of layers.
    ///
    /// The default is `1`.
    #[inline]
    pub fn num_layers(mut self, num_layers: usize) -> Self {
        self.num_layers = num_layers;
        self
    }

    /// The probability of dropout between layers.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.dropout = dropout;
        self
    }

    /// Whether each layer also runs backwards, and joins both outputs.
    ///
    /// The default is `false`.
    #[inline]
    pub fn bidirectional(mut self, bidirectional: bool) -> Self {
        self.bidirectional = bidirectional;
        self
    }

    /// Whether dropout applies.
    ///
    /// The default is `true`.
    #[inline]
    pub fn training(mut self, training: bool) -> Self {
        self.training = training;
        self
    }

    /// Calls the function.
    ///
    /// The outputs are `(y, h_n)`.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        h: impl Into<Variable>,
        weight_l0: impl Into<Variable>,
        weight: Option<&Variable>,
        bias: Option<&Variable>,
    ) -> (Variable, Variable) {
        self.run(x.into(), h.into(), weight_l0.into(), weight.cloned(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        h: impl Into<Variable>,
        weight_l0: impl Into<Variable>,
        weight: Option<&Variable>,
        bias: Option<&Variable>,
    ) -> Result<(Variable, Variable)> {
        self.run(x.into(), h.into(), weight_l0.into(), weight.cloned(), bias.cloned())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        h: Variable,
        weight_l0: Variable,
        weight: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate(x, h, weight_l0, weight, bias);
        }
        let inputs = Slots::default().one(x).one(h).one(weight_l0).optional(weight).optional(bias);
        inputs.record(Operation::Gru(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        h: Variable,
        weight_l0: Variable,
        weight: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&x).one(&h).one(&weight_l0).all(weight.as_slice()).all(bias.as_slice());
        composition("gru", &specs, || self.compose(x, h, weight_l0, weight, bias))
    }
}

impl Default for Gru {
    fn default() -> Self {
        Self::new()
    }
}

/// Layers of gated recurrent units, with the gates in the order `r, z, n`. The last has two biases.
///
/// `h = z h + (1 - z) tanh(w x + b₃ + r (u h + b₄)), where (r, z) = sigmoid(weight (x, h) + bias)`
///
/// [`Gru`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn gru(
    x: impl Into<Variable>,
    h: impl Into<Variable>,
    weight_l0: impl Into<Variable>,
    weight: Option<&Variable>,
    bias: Option<&Variable>,
) -> (Variable, Variable) {
    Gru::new().call(x, h, weight_l0, weight, bias)
}

/// Plain recurrent layers.
///
/// `x` is `(steps, batch, inputs)`, and the state is `(layers, directions, batch, hidden)`. `weight_l0` is
/// `(directions, hidden, inputs + hidden)`, and `weight` is `(layers - 1, directions, hidden, (directions + 1) hidden)`
/// for the later layers. `bias` is `(layers, directions, hidden)`.
///
/// `h = nonlinearity(weight (x, h) + bias)`
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[[1.0]], [[0.0]]]);
/// let h = Variable::new([[[[0.0]]]]);
/// let w = Variable::new([[[1.0, 1.0]]]);
/// let y = f::rnn(x, h, w, None, None).0;
/// assert_close(&y, [[[0.76159]], [[0.64201]]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Rnn {
    /// The number of layers.
    pub num_layers: usize,
    /// The activation.
    pub nonlinearity: RnnNonlinearity,
    /// The probability of dropout between layers.
    pub dropout: f64,
    /// Whether each layer also runs backwards, and joins both outputs.
    pub bidirectional: bool,
    /// Whether dropout applies.
    pub training: bool,
}

impl Rnn {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { num_layers: 1, nonlinearity: RnnNonlinearity::Tanh, dropout: 0.0, bidirectional: false, training: true }
    }

    /// The number of layers.
    ///
    /// The default is `1`.
    #[inline]
    pub fn num_layers(mut self, num_layers: usize) -> Self {
        self.num_layers = num_layers;
        self
    }

    /// The activation.
    ///
    /// The default is `RnnNonlinearity::Tanh`.
    #[inline]
    pub fn nonlinearity(mut self, nonlinearity: RnnNonlinearity) -> Self {
        self.nonlinearity = nonlinearity;
        self
    }

    /// The probability of dropout between layers.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn dropout(mut self, dropout: f64) -> Self {
        self.dropout = dropout;
        self
    }

    /// Whether each layer also runs backwards, and joins both outputs.
    ///
    /// The default is `false`.
    #[inline]
    pub fn bidirectional(mut self, bidirectional: bool) -> Self {
        self.bidirectional = bidirectional;
        self
    }

    /// Whether dropout applies.
    ///
    /// The default is `true`.
    #[inline]
    pub fn training(mut self, training: bool) -> Self {
        self.training = training;
        self
    }

    /// Calls the function.
    ///
    /// The outputs are `(y, h_n)`.
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        h: impl Into<Variable>,
        weight_l0: impl Into<Variable>,
        weight: Option<&Variable>,
        bias: Option<&Variable>,
    ) -> (Variable, Variable) {
        self.run(x.into(), h.into(), weight_l0.into(), weight.cloned(), bias.cloned()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        h: impl Into<Variable>,
        weight_l0: impl Into<Variable>,
        weight: Option<&Variable>,
        bias: Option<&Variable>,
    ) -> Result<(Variable, Variable)> {
        self.run(x.into(), h.into(), weight_l0.into(), weight.cloned(), bias.cloned())
    }

    #[track_caller]
    fn run(
        &self,
        x: Variable,
        h: Variable,
        weight_l0: Variable,
        weight: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate(x, h, weight_l0, weight, bias);
        }
        let inputs = Slots::default().one(x).one(h).one(weight_l0).optional(weight).optional(bias);
        inputs.record(Operation::Rnn(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(
        &self,
        x: Variable,
        h: Variable,
        weight_l0: Variable,
        weight: Option<Variable>,
        bias: Option<Variable>,
    ) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&x).one(&h).one(&weight_l0).all(weight.as_slice()).all(bias.as_slice());
        composition("rnn", &specs, || self.compose(x, h, weight_l0, weight, bias))
    }
}

impl Default for Rnn {
    fn default() -> Self {
        Self::new()
    }
}

/// Plain recurrent layers.
///
/// `h = nonlinearity(weight (x, h) + bias)`
///
/// [`Rnn`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn rnn(
    x: impl Into<Variable>,
    h: impl Into<Variable>,
    weight_l0: impl Into<Variable>,
    weight: Option<&Variable>,
    bias: Option<&Variable>,
) -> (Variable, Variable) {
    Rnn::new().call(x, h, weight_l0, weight, bias)
}

/// Drops the padding from `(steps, batch, ..)`, and counts the sequences that reach each step.
///
/// The longest sequence must come first. The shapes of the outputs depend on the values of `lengths`.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([[1.0, 2.0], [3.0, 0.0]]);
/// let lengths = Variable::new([2.0, 1.0]);
/// let y = f::pack_padded_sequence(x, lengths).0;
/// assert_close(&y, [1.0, 2.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct PackPaddedSequence {
    /// Whether the padded form has the batch axis before the time axis.
    pub batch_first: bool,
}

impl PackPaddedSequence {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { batch_first: false }
    }

    /// Whether the padded form has the batch axis before the time axis.
    ///
    /// The default is `false`.
    #[inline]
    pub fn batch_first(mut self, batch_first: bool) -> Self {
        self.batch_first = batch_first;
        self
    }

    /// Calls the function.
    ///
    /// The outputs are `(packed_sequence, batch_sizes)`.
    #[track_caller]
    pub fn call(&self, padded_sequence: impl Into<Variable>, lengths: impl Into<Variable>) -> (Variable, Variable) {
        self.run(padded_sequence.into(), lengths.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        padded_sequence: impl Into<Variable>,
        lengths: impl Into<Variable>,
    ) -> Result<(Variable, Variable)> {
        self.run(padded_sequence.into(), lengths.into())
    }

    #[track_caller]
    fn run(&self, padded_sequence: Variable, lengths: Variable) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate(padded_sequence, lengths);
        }
        let inputs = Slots::default().one(padded_sequence).one(lengths);
        inputs.record(Operation::PackPaddedSequence(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, padded_sequence: Variable, lengths: Variable) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&padded_sequence).one(&lengths);
        composition("pack_padded_sequence", &specs, || self.compose(padded_sequence, lengths))
    }
}

impl Default for PackPaddedSequence {
    fn default() -> Self {
        Self::new()
    }
}

/// Drops the padding from `(steps, batch, ..)`, and counts the sequences that reach each step.
///
/// [`PackPaddedSequence`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn pack_padded_sequence(
    padded_sequence: impl Into<Variable>,
    lengths: impl Into<Variable>,
) -> (Variable, Variable) {
    PackPaddedSequence::new().call(padded_sequence, lengths)
}

/// The inverse of `pack_padded_sequence`. The shapes of the outputs depend on the values of `batch_sizes`.
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// let x = Variable::new([1.0, 2.0, 3.0]);
/// let sizes = Variable::new([2.0, 1.0]);
/// let y = f::pad_packed_sequence(x, sizes).0;
/// assert_close(&y, [[1.0, 2.0], [3.0, 0.0]]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct PadPackedSequence {
    /// Whether the padded form has the batch axis before the time axis.
    pub batch_first: bool,
    /// The value after the end of a sequence.
    pub padding_value: f64,
    /// The number of steps, if it exceeds the longest length.
    pub total_length: isize,
}

impl PadPackedSequence {
    /// Starts from the default arguments.
    #[inline]
    pub fn new() -> Self {
        Self { batch_first: false, padding_value: 0.0, total_length: -1 }
    }

    /// Whether the padded form has the batch axis before the time axis.
    ///
    /// The default is `false`.
    #[inline]
    pub fn batch_first(mut self, batch_first: bool) -> Self {
        self.batch_first = batch_first;
        self
    }

    /// The value after the end of a sequence.
    ///
    /// The default is `0.0`.
    #[inline]
    pub fn padding_value(mut self, padding_value: f64) -> Self {
        self.padding_value = padding_value;
        self
    }

    /// The number of steps, if it exceeds the longest length.
    ///
    /// The default is `-1`.
    #[inline]
    pub fn total_length(mut self, total_length: isize) -> Self {
        self.total_length = total_length;
        self
    }

    /// Calls the function.
    ///
    /// The outputs are `(padded_sequence, lengths)`.
    #[track_caller]
    pub fn call(&self, packed_sequence: impl Into<Variable>, batch_sizes: impl Into<Variable>) -> (Variable, Variable) {
        self.run(packed_sequence.into(), batch_sizes.into()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        packed_sequence: impl Into<Variable>,
        batch_sizes: impl Into<Variable>,
    ) -> Result<(Variable, Variable)> {
        self.run(packed_sequence.into(), batch_sizes.into())
    }

    #[track_caller]
    fn run(&self, packed_sequence: Variable, batch_sizes: Variable) -> Result<(Variable, Variable)> {
        if auto_forward() {
            return self.evaluate(packed_sequence, batch_sizes);
        }
        let inputs = Slots::default().one(packed_sequence).one(batch_sizes);
        inputs.record(Operation::PadPackedSequence(Self::clone(self)))
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, packed_sequence: Variable, batch_sizes: Variable) -> Result<(Variable, Variable)> {
        let specs = Specs::new().one(&packed_sequence).one(&batch_sizes);
        composition("pad_packed_sequence", &specs, || self.compose(packed_sequence, batch_sizes))
    }
}

impl Default for PadPackedSequence {
    fn default() -> Self {
        Self::new()
    }
}

/// The inverse of `pack_padded_sequence`. The shapes of the outputs depend on the values of `batch_sizes`.
///
/// [`PadPackedSequence`] has all the arguments, and an example.
#[track_caller]
#[inline]
pub fn pad_packed_sequence(
    packed_sequence: impl Into<Variable>,
    batch_sizes: impl Into<Variable>,
) -> (Variable, Variable) {
    PadPackedSequence::new().call(packed_sequence, batch_sizes)
}
