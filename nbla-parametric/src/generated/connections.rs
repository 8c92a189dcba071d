// Generated from build-templates/specification by `cargo run -p build-templates`.

//! Fully connected layers, convolutions and embeddings.

use crate::layers::wrapper::*;

/// A fully connected layer over all the axes of a sample.
///
/// It calls [`f::Affine`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `affine/W` | `(inputs, outputs..)`, uniform within Glorot's limit. |
/// | `affine/b` | `(outputs..)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([8, 3, 4]);
/// let y = pf::affine(x, 10, &p);
/// assert_eq!(y.shape(), [8, 10]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Affine {
    /// The number of outputs, or their shape.
    pub outputs: Sizes,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// The arguments of the layer's function.
    pub function: f::Affine,
    /// Replaces the usual initializer of `W`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `b`.
    pub bias_initializer: Option<Initializer>,
}

impl Affine {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(outputs: impl Into<Sizes>) -> Self {
        Self {
            outputs: outputs.into(),
            with_bias: true,
            function: f::Affine::new(),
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

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.function.base_axis = base_axis;
        self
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
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("affine");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [weight, bias] = self.plan(&x)?;
            Ok((
                weight.get(p, "W", &self.weight_initializer, true)?,
                self.with_bias.then(|| bias.get(p, "b", &self.bias_initializer, true)).transpose()?,
            ))
        };
        let (weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("affine", &specs, error)),
        };
        self.function.try_call(x, weight, bias.as_ref())
    }
}

/// A fully connected layer over all the axes of a sample.
///
/// - `outputs`: The number of outputs, or their shape.
///
/// [`Affine`] has all the arguments, and an example.
#[track_caller]
pub fn affine(x: impl Into<Variable>, outputs: impl Into<Sizes>, p: impl Borrow<Parameters>) -> Variable {
    Affine::new(outputs).call(x, p)
}

/// A fully connected layer over the last axis only, as sequences need.
///
/// It calls [`f::Affine`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `affine/W` | `(inputs, outputs)`, uniform within Glorot's limit. |
/// | `affine/b` | `(outputs)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([8, 3, 4]);
/// let y = pf::linear(x, 10, &p);
/// assert_eq!(y.shape(), [8, 3, 10]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Linear {
    /// The number of outputs.
    pub outputs: usize,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// The arguments of the layer's function.
    pub function: f::Affine,
    /// Replaces the usual initializer of `W`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `b`.
    pub bias_initializer: Option<Initializer>,
}

impl Linear {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(outputs: usize) -> Self {
        Self { outputs, with_bias: true, function: f::Affine::new(), weight_initializer: None, bias_initializer: None }
    }

    /// Whether there is a bias.
    ///
    /// The default is `true`.
    #[inline]
    pub fn with_bias(mut self, with_bias: bool) -> Self {
        self.with_bias = with_bias;
        self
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
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("affine");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [weight, bias] = self.plan(&x)?;
            Ok((
                weight.get(p, "W", &self.weight_initializer, true)?,
                self.with_bias.then(|| bias.get(p, "b", &self.bias_initializer, true)).transpose()?,
            ))
        };
        let (weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("linear", &specs, error)),
        };
        composition("linear", &specs, || self.compose(x, weight, bias, p))
    }
}

/// A fully connected layer over the last axis only, as sequences need.
///
/// - `outputs`: The number of outputs.
///
/// [`Linear`] has all the arguments, and an example.
#[track_caller]
pub fn linear(x: impl Into<Variable>, outputs: usize, p: impl Borrow<Parameters>) -> Variable {
    Linear::new(outputs).call(x, p)
}

/// A convolution layer.
///
/// It calls [`f::Convolution`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `conv/W` | `(outputs, channels / group, kernel..)`, uniform within Glorot's limit. |
/// | `conv/b` | `(outputs)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([8, 3, 6, 6]);
/// let y = pf::Convolution::new(16, [3, 3]).pad([1, 1]).call(x, &p);
/// assert_eq!(y.shape(), [8, 16, 6, 6]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Convolution {
    /// The number of output maps.
    pub outputs: usize,
    /// The size of the window on each spatial axis.
    pub kernel: Shape,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// The arguments of the layer's function.
    pub function: f::Convolution,
    /// Replaces the usual initializer of `W`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `b`.
    pub bias_initializer: Option<Initializer>,
}

impl Convolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(outputs: usize, kernel: impl AsRef<[usize]>) -> Self {
        Self {
            outputs,
            kernel: kernel.as_ref().into(),
            with_bias: true,
            function: f::Convolution::new(),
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

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.function.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.function.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.function.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.function.dilation = dilation.as_ref().into();
        self
    }

    /// The number of groups of channels. Each output sees only its own group.
    ///
    /// The default is `1`.
    #[inline]
    pub fn group(mut self, group: usize) -> Self {
        self.function.group = group;
        self
    }

    /// Whether the channel axis comes after the spatial axes.
    ///
    /// The default is `false`.
    #[inline]
    pub fn channel_last(mut self, channel_last: bool) -> Self {
        self.function.channel_last = channel_last;
        self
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
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("conv");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [weight, bias] = self.plan(&x)?;
            Ok((
                weight.get(p, "W", &self.weight_initializer, true)?,
                self.with_bias.then(|| bias.get(p, "b", &self.bias_initializer, true)).transpose()?,
            ))
        };
        let (weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("convolution", &specs, error)),
        };
        self.function.try_call(x, weight, bias.as_ref())
    }
}

/// A convolution layer.
///
/// - `outputs`: The number of output maps.
/// - `kernel`: The size of the window on each spatial axis.
///
/// [`Convolution`] has all the arguments, and an example.
#[track_caller]
pub fn convolution(
    x: impl Into<Variable>,
    outputs: usize,
    kernel: impl AsRef<[usize]>,
    p: impl Borrow<Parameters>,
) -> Variable {
    Convolution::new(outputs, kernel).call(x, p)
}

/// A transposed convolution layer.
///
/// It calls [`f::Deconvolution`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `deconv/W` | `(channels, outputs / group, kernel..)`, uniform within Glorot's limit. |
/// | `deconv/b` | `(outputs)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([8, 3, 6, 6]);
/// let y = pf::Deconvolution::new(16, [2, 2]).stride([2, 2]).call(x, &p);
/// assert_eq!(y.shape(), [8, 16, 12, 12]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Deconvolution {
    /// The number of output maps.
    pub outputs: usize,
    /// The size of the window on each spatial axis.
    pub kernel: Shape,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// The arguments of the layer's function.
    pub function: f::Deconvolution,
    /// Replaces the usual initializer of `W`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `b`.
    pub bias_initializer: Option<Initializer>,
}

impl Deconvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(outputs: usize, kernel: impl AsRef<[usize]>) -> Self {
        Self {
            outputs,
            kernel: kernel.as_ref().into(),
            with_bias: true,
            function: f::Deconvolution::new(),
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

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.function.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.function.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.function.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.function.dilation = dilation.as_ref().into();
        self
    }

    /// The number of groups of channels. Each output sees only its own group.
    ///
    /// The default is `1`.
    #[inline]
    pub fn group(mut self, group: usize) -> Self {
        self.function.group = group;
        self
    }

    /// Whether the channel axis comes after the spatial axes.
    ///
    /// The default is `false`.
    #[inline]
    pub fn channel_last(mut self, channel_last: bool) -> Self {
        self.function.channel_last = channel_last;
        self
    }

    /// How much to lengthen each spatial axis of the output, or nothing if it is empty.
    #[inline]
    pub fn output_padding(mut self, output_padding: impl AsRef<[usize]>) -> Self {
        self.function.output_padding = output_padding.as_ref().into();
        self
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
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("deconv");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [weight, bias] = self.plan(&x)?;
            Ok((
                weight.get(p, "W", &self.weight_initializer, true)?,
                self.with_bias.then(|| bias.get(p, "b", &self.bias_initializer, true)).transpose()?,
            ))
        };
        let (weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("deconvolution", &specs, error)),
        };
        self.function.try_call(x, weight, bias.as_ref())
    }
}

/// A transposed convolution layer.
///
/// - `outputs`: The number of output maps.
/// - `kernel`: The size of the window on each spatial axis.
///
/// [`Deconvolution`] has all the arguments, and an example.
#[track_caller]
pub fn deconvolution(
    x: impl Into<Variable>,
    outputs: usize,
    kernel: impl AsRef<[usize]>,
    p: impl Borrow<Parameters>,
) -> Variable {
    Deconvolution::new(outputs, kernel).call(x, p)
}

/// A convolution layer that keeps its channels apart.
///
/// It calls [`f::DepthwiseConvolution`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `depthwise_conv/W` | `(channels * multiplier, kernel..)`, uniform within Glorot's limit. |
/// | `depthwise_conv/b` | `(channels * multiplier)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([8, 3, 6, 6]);
/// let y = pf::depthwise_convolution(x, [3, 3], &p);
/// assert_eq!(y.shape(), [8, 3, 4, 4]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct DepthwiseConvolution {
    /// The size of the window on each spatial axis.
    pub kernel: Shape,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// The arguments of the layer's function.
    pub function: f::DepthwiseConvolution,
    /// Replaces the usual initializer of `W`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `b`.
    pub bias_initializer: Option<Initializer>,
}

impl DepthwiseConvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(kernel: impl AsRef<[usize]>) -> Self {
        Self {
            kernel: kernel.as_ref().into(),
            with_bias: true,
            function: f::DepthwiseConvolution::new(),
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

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.function.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.function.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.function.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.function.dilation = dilation.as_ref().into();
        self
    }

    /// The number of outputs for each channel.
    ///
    /// The default is `1`.
    #[inline]
    pub fn multiplier(mut self, multiplier: usize) -> Self {
        self.function.multiplier = multiplier;
        self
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
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("depthwise_conv");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [weight, bias] = self.plan(&x)?;
            Ok((
                weight.get(p, "W", &self.weight_initializer, true)?,
                self.with_bias.then(|| bias.get(p, "b", &self.bias_initializer, true)).transpose()?,
            ))
        };
        let (weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("depthwise_convolution", &specs, error)),
        };
        self.function.try_call(x, weight, bias.as_ref())
    }
}

/// A convolution layer that keeps its channels apart.
///
/// - `kernel`: The size of the window on each spatial axis.
///
/// [`DepthwiseConvolution`] has all the arguments, and an example.
#[track_caller]
pub fn depthwise_convolution(
    x: impl Into<Variable>,
    kernel: impl AsRef<[usize]>,
    p: impl Borrow<Parameters>,
) -> Variable {
    DepthwiseConvolution::new(kernel).call(x, p)
}

/// A transposed convolution layer that keeps its channels apart.
///
/// It calls [`f::DepthwiseDeconvolution`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `depthwise_deconv/W` | `(channels, kernel..)`, uniform within Glorot's limit. |
/// | `depthwise_deconv/b` | `(channels / divisor)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([8, 3, 6, 6]);
/// let y = pf::depthwise_deconvolution(x, [3, 3], &p);
/// assert_eq!(y.shape(), [8, 3, 8, 8]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct DepthwiseDeconvolution {
    /// The size of the window on each spatial axis.
    pub kernel: Shape,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// The arguments of the layer's function.
    pub function: f::DepthwiseDeconvolution,
    /// Replaces the usual initializer of `W`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `b`.
    pub bias_initializer: Option<Initializer>,
}

impl DepthwiseDeconvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(kernel: impl AsRef<[usize]>) -> Self {
        Self {
            kernel: kernel.as_ref().into(),
            with_bias: true,
            function: f::DepthwiseDeconvolution::new(),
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

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.function.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.function.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.function.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.function.dilation = dilation.as_ref().into();
        self
    }

    /// The number of channels for each output.
    ///
    /// The default is `1`.
    #[inline]
    pub fn divisor(mut self, divisor: usize) -> Self {
        self.function.divisor = divisor;
        self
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
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("depthwise_deconv");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [weight, bias] = self.plan(&x)?;
            Ok((
                weight.get(p, "W", &self.weight_initializer, true)?,
                self.with_bias.then(|| bias.get(p, "b", &self.bias_initializer, true)).transpose()?,
            ))
        };
        let (weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("depthwise_deconvolution", &specs, error)),
        };
        self.function.try_call(x, weight, bias.as_ref())
    }
}

/// A transposed convolution layer that keeps its channels apart.
///
/// - `kernel`: The size of the window on each spatial axis.
///
/// [`DepthwiseDeconvolution`] has all the arguments, and an example.
#[track_caller]
pub fn depthwise_deconvolution(
    x: impl Into<Variable>,
    kernel: impl AsRef<[usize]>,
    p: impl Borrow<Parameters>,
) -> Variable {
    DepthwiseDeconvolution::new(kernel).call(x, p)
}

/// A 2-D convolution layer whose taps are moved by offsets.
///
/// It calls [`f::DeformableConvolution`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `deformable_conv/W` | `(outputs, channels / group, kernel..)`, uniform within Glorot's limit. |
/// | `deformable_conv/b` | `(outputs)`, zero. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::randn([2, 3, 6, 6]);
/// let offset = Variable::zeros([2, 18, 6, 6]);
/// let y = pf::deformable_convolution(x, offset, None, 5, [3, 3], &p);
/// assert_eq!(y.shape(), [2, 5, 4, 4]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct DeformableConvolution {
    /// The number of output maps.
    pub outputs: usize,
    /// The size of the window on each spatial axis.
    pub kernel: Shape,
    /// Whether there is a bias.
    pub with_bias: bool,
    /// The arguments of the layer's function.
    pub function: f::DeformableConvolution,
    /// Replaces the usual initializer of `W`.
    pub weight_initializer: Option<Initializer>,
    /// Replaces the usual initializer of `b`.
    pub bias_initializer: Option<Initializer>,
}

impl DeformableConvolution {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(outputs: usize, kernel: impl AsRef<[usize]>) -> Self {
        Self {
            outputs,
            kernel: kernel.as_ref().into(),
            with_bias: true,
            function: f::DeformableConvolution::new(),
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

    /// The first axis of a sample. Those before it are batch axes.
    ///
    /// The default is `1`.
    #[inline]
    pub fn base_axis(mut self, base_axis: isize) -> Self {
        self.function.base_axis = base_axis;
        self
    }

    /// The padding on both sides of each spatial axis, or none if it is empty.
    #[inline]
    pub fn pad(mut self, pad: impl AsRef<[usize]>) -> Self {
        self.function.pad = pad.as_ref().into();
        self
    }

    /// The step between windows on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn stride(mut self, stride: impl AsRef<[usize]>) -> Self {
        self.function.stride = stride.as_ref().into();
        self
    }

    /// The spacing of the kernel's taps on each spatial axis, or 1 if it is empty.
    #[inline]
    pub fn dilation(mut self, dilation: impl AsRef<[usize]>) -> Self {
        self.function.dilation = dilation.as_ref().into();
        self
    }

    /// The number of groups of channels. Each output sees only its own group.
    ///
    /// The default is `1`.
    #[inline]
    pub fn group(mut self, group: usize) -> Self {
        self.function.group = group;
        self
    }

    /// The number of groups of channels that have their own offsets.
    ///
    /// The default is `1`.
    #[inline]
    pub fn deformable_group(mut self, deformable_group: usize) -> Self {
        self.function.deformable_group = deformable_group;
        self
    }

    /// Whether the channel axis comes after the spatial axes.
    ///
    /// The default is `false`.
    #[inline]
    pub fn channel_last(mut self, channel_last: bool) -> Self {
        self.function.channel_last = channel_last;
        self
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
    #[track_caller]
    pub fn call(
        &self,
        x: impl Into<Variable>,
        offset: impl Into<Variable>,
        mask: Option<&Variable>,
        p: impl Borrow<Parameters>,
    ) -> Variable {
        self.run(x.into(), offset.into(), mask.cloned(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(
        &self,
        x: impl Into<Variable>,
        offset: impl Into<Variable>,
        mask: Option<&Variable>,
        p: impl Borrow<Parameters>,
    ) -> Result<Variable> {
        self.run(x.into(), offset.into(), mask.cloned(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, offset: Variable, mask: Option<Variable>, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("deformable_conv");
        let specs = Specs::new().one(&x).one(&offset).all(mask.as_slice());
        let parameters = || {
            let [weight, bias] = self.plan(&x, &offset, mask.as_ref())?;
            Ok((
                weight.get(p, "W", &self.weight_initializer, true)?,
                self.with_bias.then(|| bias.get(p, "b", &self.bias_initializer, true)).transpose()?,
            ))
        };
        let (weight, bias) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("deformable_convolution", &specs, error)),
        };
        self.function.try_call(x, weight, offset, mask.as_ref(), bias.as_ref())
    }
}

/// A 2-D convolution layer whose taps are moved by offsets.
///
/// - `outputs`: The number of output maps.
/// - `kernel`: The size of the window on each spatial axis.
///
/// [`DeformableConvolution`] has all the arguments, and an example.
#[track_caller]
pub fn deformable_convolution(
    x: impl Into<Variable>,
    offset: impl Into<Variable>,
    mask: Option<&Variable>,
    outputs: usize,
    kernel: impl AsRef<[usize]>,
    p: impl Borrow<Parameters>,
) -> Variable {
    DeformableConvolution::new(outputs, kernel).call(x, offset, mask, p)
}

/// A learned vector for each index.
///
/// It calls [`f::Embed`].
///
/// | Parameter | Meaning |
/// |---|---|
/// | `embed/W` | `(count, features)`, uniform with variance 1. |
///
/// ```
/// # use nbla_core::*;
/// # use nbla_functions::*;
/// # use nbla_parametric::*;
/// let p = Parameters::new();
/// let x = Variable::new([[3.0, 1.0, 4.0]]);
/// let y = pf::embed(x, 10, 16, &p);
/// assert_eq!(y.shape(), [1, 3, 16]);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "arguments do nothing until they are called"]
pub struct Embed {
    /// The number of indices.
    pub count: usize,
    /// The length of each vector.
    pub features: usize,
    /// The arguments of the layer's function.
    pub function: f::Embed,
    /// Replaces the usual initializer of `W`.
    pub weight_initializer: Option<Initializer>,
}

impl Embed {
    /// Starts from the default arguments.
    #[inline]
    pub fn new(count: usize, features: usize) -> Self {
        Self { count, features, function: f::Embed::new(), weight_initializer: None }
    }

    /// Replaces the usual initializer of `W`.
    #[inline]
    pub fn weight_initializer(mut self, initializer: Initializer) -> Self {
        self.weight_initializer = Some(initializer);
        self
    }

    /// Calls the layer with the parameters under `p`, which the first call creates.
    #[track_caller]
    pub fn call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Variable {
        self.run(x.into(), p.borrow()).or_raise()
    }

    /// Like [`call`](Self::call), but returns an error instead of panicking.
    #[track_caller]
    pub fn try_call(&self, x: impl Into<Variable>, p: impl Borrow<Parameters>) -> Result<Variable> {
        self.run(x.into(), p.borrow())
    }

    #[track_caller]
    fn run(&self, x: Variable, p: &Parameters) -> Result<Variable> {
        let p = &p.scope("embed");
        let specs = Specs::new().one(&x);
        let parameters = || {
            let [weight] = self.plan(&x)?;
            Ok((weight.get(p, "W", &self.weight_initializer, true)?,))
        };
        let (weight,) = match parameters() {
            Ok(parameters) => parameters,
            Err(error) => return Err(blame("embed", &specs, error)),
        };
        self.function.try_call(x, weight)
    }
}

/// A learned vector for each index.
///
/// - `count`: The number of indices.
/// - `features`: The length of each vector.
///
/// [`Embed`] has all the arguments, and an example.
#[track_caller]
pub fn embed(x: impl Into<Variable>, count: usize, features: usize, p: impl Borrow<Parameters>) -> Variable {
    Embed::new(count, features).call(x, p)
}
