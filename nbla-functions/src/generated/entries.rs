// Generated from build-templates/specification by `cargo run -p build-templates`.

use nbla_core::Result;
use serde_json::Value;

use crate::f;
use crate::registry::arguments::{FromValue, choose};
use crate::registry::{Argument, Arity, Derivative, Entry, Port, Variant};
use crate::tracing::ToValue;
use crate::wrapper::Outputs;

impl FromValue for f::FusedActivation {
    fn from_value(value: &Value) -> Result<Self> {
        choose(
            value,
            &[
                ("identity", Self::Identity),
                ("relu", Self::Relu),
                ("sigmoid", Self::Sigmoid),
                ("tanh", Self::Tanh),
                ("leaky_relu", Self::LeakyRelu),
                ("elu", Self::Elu),
                ("relu6", Self::Relu6),
            ],
        )
    }
}

impl ToValue for f::FusedActivation {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::Identity => "identity",
            Self::Relu => "relu",
            Self::Sigmoid => "sigmoid",
            Self::Tanh => "tanh",
            Self::LeakyRelu => "leaky_relu",
            Self::Elu => "elu",
            Self::Relu6 => "relu6",
        })
    }
}

impl FromValue for f::FusedNonlinearity {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("relu", Self::Relu)])
    }
}

impl ToValue for f::FusedNonlinearity {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::Relu => "relu",
        })
    }
}

impl FromValue for f::RnnNonlinearity {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("tanh", Self::Tanh), ("relu", Self::Relu)])
    }
}

impl ToValue for f::RnnNonlinearity {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::Tanh => "tanh",
            Self::Relu => "relu",
        })
    }
}

impl FromValue for f::PadMode {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("constant", Self::Constant), ("reflect", Self::Reflect), ("repeat", Self::Repeat)])
    }
}

impl ToValue for f::PadMode {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::Constant => "constant",
            Self::Reflect => "reflect",
            Self::Repeat => "repeat",
        })
    }
}

impl FromValue for f::BorderMode {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("nearest", Self::Nearest), ("reflect", Self::Reflect), ("constant", Self::Constant)])
    }
}

impl ToValue for f::BorderMode {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::Nearest => "nearest",
            Self::Reflect => "reflect",
            Self::Constant => "constant",
        })
    }
}

impl FromValue for f::Direction {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("LEFT", Self::Left), ("RIGHT", Self::Right)])
    }
}

impl ToValue for f::Direction {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::Left => "LEFT",
            Self::Right => "RIGHT",
        })
    }
}

impl FromValue for f::Interpolation {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("nearest", Self::Nearest), ("linear", Self::Linear), ("cubic", Self::Cubic)])
    }
}

impl ToValue for f::Interpolation {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::Nearest => "nearest",
            Self::Linear => "linear",
            Self::Cubic => "cubic",
        })
    }
}

impl FromValue for f::CoordinateMode {
    fn from_value(value: &Value) -> Result<Self> {
        choose(
            value,
            &[
                ("half_pixel", Self::HalfPixel),
                ("pytorch_half_pixel", Self::PytorchHalfPixel),
                ("align_corners", Self::AlignCorners),
                ("asymmetric", Self::Asymmetric),
                ("tf_half_pixel_for_nn", Self::TfHalfPixelForNn),
                ("tf_crop_and_resize", Self::TfCropAndResize),
            ],
        )
    }
}

impl ToValue for f::CoordinateMode {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::HalfPixel => "half_pixel",
            Self::PytorchHalfPixel => "pytorch_half_pixel",
            Self::AlignCorners => "align_corners",
            Self::Asymmetric => "asymmetric",
            Self::TfHalfPixelForNn => "tf_half_pixel_for_nn",
            Self::TfCropAndResize => "tf_crop_and_resize",
        })
    }
}

impl FromValue for f::NearestMode {
    fn from_value(value: &Value) -> Result<Self> {
        choose(
            value,
            &[
                ("round_prefer_floor", Self::RoundPreferFloor),
                ("round_prefer_ceil", Self::RoundPreferCeil),
                ("floor", Self::Floor),
                ("ceil", Self::Ceil),
            ],
        )
    }
}

impl ToValue for f::NearestMode {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::RoundPreferFloor => "round_prefer_floor",
            Self::RoundPreferCeil => "round_prefer_ceil",
            Self::Floor => "floor",
            Self::Ceil => "ceil",
        })
    }
}

impl FromValue for f::WarpPadding {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("zero", Self::Zero), ("repeat", Self::Repeat), ("reflect", Self::Reflect)])
    }
}

impl ToValue for f::WarpPadding {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::Zero => "zero",
            Self::Repeat => "repeat",
            Self::Reflect => "reflect",
        })
    }
}

impl FromValue for f::WindowType {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("hanning", Self::Hanning), ("hamming", Self::Hamming), ("rectangular", Self::Rectangular)])
    }
}

impl ToValue for f::WindowType {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::Hanning => "hanning",
            Self::Hamming => "hamming",
            Self::Rectangular => "rectangular",
        })
    }
}

impl FromValue for f::SignalPadMode {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("constant", Self::Constant), ("reflect", Self::Reflect)])
    }
}

impl ToValue for f::SignalPadMode {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::Constant => "constant",
            Self::Reflect => "reflect",
        })
    }
}

impl FromValue for f::RoundMode {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("HALF_AWAY_FROM_ZERO", Self::HalfAwayFromZero), ("HALF_TO_EVEN", Self::HalfToEven)])
    }
}

impl ToValue for f::RoundMode {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::HalfAwayFromZero => "HALF_AWAY_FROM_ZERO",
            Self::HalfToEven => "HALF_TO_EVEN",
        })
    }
}

impl FromValue for f::InqSelection {
    fn from_value(value: &Value) -> Result<Self> {
        choose(value, &[("largest_abs", Self::LargestAbs), ("random", Self::Random)])
    }
}

impl ToValue for f::InqSelection {
    fn to_value(&self) -> Value {
        Value::from(match self {
            Self::LargestAbs => "largest_abs",
            Self::Random => "random",
        })
    }
}

pub(crate) static ENTRIES: &[Entry] = &[
    RELU,
    LEAKY_RELU,
    ELU,
    SELU,
    SIGMOID,
    TANH,
    SOFTMAX,
    LOG_SOFTMAX,
    GELU,
    GELU_EXACT,
    SWISH,
    MISH,
    PRELU,
    RELU6,
    CRELU,
    CELU,
    HARD_SIGMOID,
    HARD_TANH,
    LOG_SIGMOID,
    SOFTPLUS,
    SOFTSIGN,
    TANH_SHRINK,
    SINC,
    CROSS_ENTROPY,
    SOFTMAX_CROSS_ENTROPY,
    SIGMOID_CROSS_ENTROPY,
    BINARY_CROSS_ENTROPY,
    CATEGORICAL_CROSS_ENTROPY,
    SQUARED_ERROR,
    ABSOLUTE_ERROR,
    HUBER_LOSS,
    EPSILON_INSENSITIVE_LOSS,
    KL_MULTINOMIAL,
    ERROR_RATE,
    TOP_N_ERROR,
    BINARY_ERROR,
    CONFUSION_MATRIX,
    SUM,
    MEAN,
    VAR,
    STD,
    LOGSUMEXP,
    MAX,
    MIN,
    ARGMAX,
    ARGMIN,
    PROD,
    NORM,
    CUMSUM,
    CUMPROD,
    REDUCE_SUM,
    REDUCE_MEAN,
    AFFINE,
    BATCH_MATMUL,
    MATMUL,
    EINSUM,
    CONVOLUTION,
    DECONVOLUTION,
    DEPTHWISE_CONVOLUTION,
    DEPTHWISE_DECONVOLUTION,
    DEFORMABLE_CONVOLUTION,
    ADAPTIVE_SEPARABLE_CONVOLUTION,
    FUSED_CONVOLUTION,
    PATCH_CORRELATION,
    MAX_POOLING,
    AVERAGE_POOLING,
    SUM_POOLING,
    GLOBAL_AVERAGE_POOLING,
    UNPOOLING,
    MAX_POOLING_BACKWARD,
    BATCH_NORMALIZATION,
    SYNC_BATCH_NORMALIZATION,
    LAYER_NORMALIZATION,
    RMS_NORMALIZATION,
    GROUP_NORMALIZATION,
    INSTANCE_NORMALIZATION,
    TENSOR_NORMALIZATION,
    NORM_NORMALIZATION,
    WEIGHT_NORMALIZATION,
    WEIGHT_STANDARDIZATION,
    SPECTRAL_NORM,
    FUSED_BATCH_NORMALIZATION,
    MEAN_SUBTRACTION,
    SCALED_DOT_PRODUCT_ATTENTION,
    LSTM,
    GRU,
    RNN,
    PACK_PADDED_SEQUENCE,
    PAD_PACKED_SEQUENCE,
    RESHAPE,
    FLATTEN,
    SQUEEZE,
    UNSQUEEZE,
    TRANSPOSE,
    SWAP_AXES,
    CAST,
    CONCATENATE,
    STACK,
    SPLIT,
    CHUNK,
    SLICE,
    NARROW,
    BROADCAST,
    BROADCAST_TO,
    TILE,
    FLIP,
    PAD,
    ROLL,
    SHIFT,
    MATRIX_DIAG,
    MATRIX_DIAG_PART,
    TRILU,
    MESHGRID,
    SHAPE,
    EMBED,
    GATHER,
    TAKE_ALONG_AXIS,
    GATHER_ND,
    SCATTER_ND,
    SCATTER_ADD,
    BOOL_GATHER,
    BOOL_SCATTER,
    NONZERO,
    SORT,
    TOP_K,
    TOP_K_DATA,
    SEARCHSORTED,
    UNIQUE,
    DROPOUT,
    RAND,
    RANDN,
    RANDINT,
    RAND_BINOMIAL,
    RAND_BETA,
    RAND_GAMMA,
    MULTINOMIAL,
    RANDOM_CHOICE,
    IMAGE_AUGMENTATION,
    RANDOM_CROP,
    RANDOM_FLIP,
    RANDOM_SHIFT,
    RANDOM_ERASE,
    ADD2,
    BC_ADD2,
    SUB2,
    MUL2,
    DIV2,
    POW2,
    ADD_N,
    MUL_N,
    ADD_SCALAR,
    MUL_SCALAR,
    POW_SCALAR,
    R_SUB_SCALAR,
    R_DIV_SCALAR,
    R_POW_SCALAR,
    SQUARE,
    MAXIMUM2,
    MINIMUM2,
    MAXIMUM_SCALAR,
    MINIMUM_SCALAR,
    CLAMP,
    MOD2,
    BIT_SHIFT,
    ABS,
    EXP,
    LOG,
    EXPM1,
    LOG1P,
    SQRT,
    IDENTITY,
    SIGN,
    ROUND,
    CEIL,
    FLOOR,
    SIN,
    COS,
    TAN,
    SINH,
    COSH,
    ASIN,
    ACOS,
    ATAN,
    ATAN2,
    ASINH,
    ACOSH,
    ATANH,
    ERF,
    EQUAL,
    EQUAL_SCALAR,
    NOT_EQUAL,
    NOT_EQUAL_SCALAR,
    GREATER,
    GREATER_SCALAR,
    GREATER_EQUAL,
    GREATER_EQUAL_SCALAR,
    LESS,
    LESS_SCALAR,
    LESS_EQUAL,
    LESS_EQUAL_SCALAR,
    LOGICAL_AND,
    LOGICAL_AND_SCALAR,
    LOGICAL_OR,
    LOGICAL_OR_SCALAR,
    LOGICAL_XOR,
    LOGICAL_XOR_SCALAR,
    LOGICAL_NOT,
    ISNAN,
    ISINF,
    RESET_NAN,
    RESET_INF,
    IF_ELSE,
    WHERE,
    BOOL_FILL,
    CONSTANT,
    ARANGE,
    LINSPACE,
    EYE,
    EYE_LIKE,
    ONE_HOT,
    BATCH_DET,
    BATCH_LOGDET,
    BATCH_INV,
    BATCH_CHOLESKY,
    INTERPOLATE,
    ONNX_RESIZE,
    AFFINE_GRID,
    WARP_BY_GRID,
    WARP_BY_FLOW,
    FFT,
    IFFT,
    STFT,
    ISTFT,
    ROI_ALIGN,
    NMS_DETECTION2D,
    ONNX_NON_MAX_SUPPRESSION,
    FIXED_POINT_QUANTIZE,
    POW2_QUANTIZE,
    MIN_MAX_QUANTIZE,
    QUANTIZE_LINEAR,
    DEQUANTIZE_LINEAR,
    PRUNE,
    BINARY_SIGMOID,
    BINARY_TANH,
    BINARY_WEIGHT,
    INQ_QUANTIZE,
    BINARY_CONNECT_AFFINE,
    BINARY_CONNECT_CONVOLUTION,
    BINARY_WEIGHT_AFFINE,
    BINARY_WEIGHT_CONVOLUTION,
    INQ_AFFINE,
    INQ_CONVOLUTION,
    CLIP_GRAD_BY_VALUE,
    CLIP_GRAD_BY_NORM,
    TOP_K_GRAD,
    UNLINK,
    SINK,
    ASSIGN,
    VAT_NOISE,
];

const RELU: Entry = Entry {
    name: "relu",
    stored_as: "ReLU",
    in_nnabla: true,
    category: "activations",
    summary: "The rectified linear unit.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    run: |call| {
        let function = f::Relu;
        function.run(call.one()).map(Outputs::list)
    },
};

const LEAKY_RELU: Entry = Entry {
    name: "leaky_relu",
    stored_as: "LeakyReLU",
    in_nnabla: true,
    category: "activations",
    summary: "The rectifier with a slope below zero.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "alpha", kind: "f64", default: Some("0.1"), in_nnabla: true }],
    ignored: &["inplace"],
    run: |call| {
        let function = f::LeakyRelu { alpha: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const ELU: Entry = Entry {
    name: "elu",
    stored_as: "ELU",
    in_nnabla: true,
    category: "activations",
    summary: "The exponential linear unit.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "alpha", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Elu { alpha: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const SELU: Entry = Entry {
    name: "selu",
    stored_as: "SELU",
    in_nnabla: true,
    category: "activations",
    summary: "The scaled exponential linear unit, which keeps the mean and the variance steady.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "scale", kind: "f64", default: Some("1.05070098735548"), in_nnabla: true },
        Argument { name: "alpha", kind: "f64", default: Some("1.673263242354377"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Selu { scale: call.argument(0)?, alpha: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const SIGMOID: Entry = Entry {
    name: "sigmoid",
    stored_as: "Sigmoid",
    in_nnabla: true,
    category: "activations",
    summary: "The logistic function.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Sigmoid;
        function.run(call.one()).map(Outputs::list)
    },
};

const TANH: Entry = Entry {
    name: "tanh",
    stored_as: "Tanh",
    in_nnabla: true,
    category: "activations",
    summary: "The hyperbolic tangent.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Tanh;
        function.run(call.one()).map(Outputs::list)
    },
};

const SOFTMAX: Entry = Entry {
    name: "softmax",
    stored_as: "Softmax",
    in_nnabla: true,
    category: "activations",
    summary: "Turns scores into probabilities along an axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Softmax { axis: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const LOG_SOFTMAX: Entry = Entry {
    name: "log_softmax",
    stored_as: "LogSoftmax",
    in_nnabla: true,
    category: "activations",
    summary: "Turns scores into log-probabilities along an axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::LogSoftmax { axis: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const GELU: Entry = Entry {
    name: "gelu",
    stored_as: "GELU",
    in_nnabla: true,
    category: "activations",
    summary: "The Gaussian error linear unit, in its tanh form.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Gelu;
        function.run(call.one()).map(Outputs::list)
    },
};

const GELU_EXACT: Entry = Entry {
    name: "gelu_exact",
    stored_as: "GeluExact",
    in_nnabla: false,
    category: "activations",
    summary: "The Gaussian error linear unit, with no approximation.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::GeluExact;
        function.run(call.one()).map(Outputs::list)
    },
};

const SWISH: Entry = Entry {
    name: "swish",
    stored_as: "Swish",
    in_nnabla: true,
    category: "activations",
    summary: "The input times its sigmoid, also known as SiLU.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Swish;
        function.run(call.one()).map(Outputs::list)
    },
};

const MISH: Entry = Entry {
    name: "mish",
    stored_as: "Mish",
    in_nnabla: true,
    category: "activations",
    summary: "A smooth rectifier that dips below zero.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Mish;
        function.run(call.one()).map(Outputs::list)
    },
};

const PRELU: Entry = Entry {
    name: "prelu",
    stored_as: "PReLU",
    in_nnabla: true,
    category: "activations",
    summary: "The rectifier with a learned slope: one in all, or one for each channel.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "slope", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Prelu { base_axis: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const RELU6: Entry = Entry {
    name: "relu6",
    stored_as: "ReLU6",
    in_nnabla: true,
    category: "activations",
    summary: "The rectifier, capped at six.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Relu6;
        function.run(call.one()).map(Outputs::list)
    },
};

const CRELU: Entry = Entry {
    name: "crelu",
    stored_as: "CReLU",
    in_nnabla: true,
    category: "activations",
    summary: "Rectifies the input and its negation, and joins the two.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("1"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Crelu { axis: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const CELU: Entry = Entry {
    name: "celu",
    stored_as: "CELU",
    in_nnabla: true,
    category: "activations",
    summary: "Applies the exponential linear unit to the input and to its negation, and joins the two.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "alpha", kind: "f64", default: Some("1.0"), in_nnabla: true },
        Argument { name: "axis", kind: "isize", default: Some("1"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Celu { alpha: call.argument(0)?, axis: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const HARD_SIGMOID: Entry = Entry {
    name: "hard_sigmoid",
    stored_as: "HardSigmoid",
    in_nnabla: true,
    category: "activations",
    summary: "A sigmoid made of three straight lines.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::HardSigmoid;
        function.run(call.one()).map(Outputs::list)
    },
};

const HARD_TANH: Entry = Entry {
    name: "hard_tanh",
    stored_as: "HardTanh",
    in_nnabla: true,
    category: "activations",
    summary: "A tanh made of three straight lines.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::HardTanh;
        function.run(call.one()).map(Outputs::list)
    },
};

const LOG_SIGMOID: Entry = Entry {
    name: "log_sigmoid",
    stored_as: "LogSigmoid",
    in_nnabla: true,
    category: "activations",
    summary: "The logarithm of the sigmoid, accurate for any input.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::LogSigmoid;
        function.run(call.one()).map(Outputs::list)
    },
};

const SOFTPLUS: Entry = Entry {
    name: "softplus",
    stored_as: "SoftPlus",
    in_nnabla: true,
    category: "activations",
    summary: "A smooth rectifier.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "beta", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Softplus { beta: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const SOFTSIGN: Entry = Entry {
    name: "softsign",
    stored_as: "SoftSign",
    in_nnabla: true,
    category: "activations",
    summary: "A squashing function with slowly flattening tails.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Softsign;
        function.run(call.one()).map(Outputs::list)
    },
};

const TANH_SHRINK: Entry = Entry {
    name: "tanh_shrink",
    stored_as: "TanhShrink",
    in_nnabla: true,
    category: "activations",
    summary: "What the hyperbolic tangent leaves of its input.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::TanhShrink;
        function.run(call.one()).map(Outputs::list)
    },
};

const SINC: Entry = Entry {
    name: "sinc",
    stored_as: "Sinc",
    in_nnabla: true,
    category: "activations",
    summary: "The unnormalised cardinal sine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Sinc;
        function.run(call.one()).map(Outputs::list)
    },
};

const CROSS_ENTROPY: Entry = Entry {
    name: "cross_entropy",
    stored_as: "CrossEntropy",
    in_nnabla: false,
    category: "losses",
    summary: "The mean cross-entropy of scores against class labels or probabilities, as in PyTorch.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "class_axis", kind: "Option<isize>", default: Some("null"), in_nnabla: true },
        Argument { name: "ignore_label", kind: "isize", default: Some("-100"), in_nnabla: true },
        Argument { name: "class_weights", kind: "List<f64>", default: Some("[]"), in_nnabla: true },
        Argument { name: "label_smoothing", kind: "f64", default: Some("0.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::CrossEntropy {
            axis: call.argument(0)?,
            ignore_label: call.argument(1)?,
            class_weights: call.argument(2)?,
            label_smoothing: call.argument(3)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const SOFTMAX_CROSS_ENTROPY: Entry = Entry {
    name: "softmax_cross_entropy",
    stored_as: "SoftmaxCrossEntropy",
    in_nnabla: true,
    category: "losses",
    summary: "The cross-entropy of scores against class labels, for each example.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true },
        Argument { name: "label_smoothing", kind: "f64", default: Some("0.0"), in_nnabla: false },
        Argument { name: "ignore_label", kind: "Option<isize>", default: Some("null"), in_nnabla: false },
        Argument { name: "ignore_negative", kind: "bool", default: Some("true"), in_nnabla: false },
    ],
    ignored: &[],
    run: |call| {
        let function = f::SoftmaxCrossEntropy {
            axis: call.argument(0)?,
            label_smoothing: call.argument(1)?,
            ignore_label: call.argument(2)?,
            ignore_negative: call.argument(3)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const SIGMOID_CROSS_ENTROPY: Entry = Entry {
    name: "sigmoid_cross_entropy",
    stored_as: "SigmoidCrossEntropy",
    in_nnabla: true,
    category: "losses",
    summary: "The cross-entropy of logits against targets from 0 to 1, accurate for any logit.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "check_range", kind: "bool", default: Some("false"), in_nnabla: false }],
    ignored: &[],
    run: |call| {
        let function = f::SigmoidCrossEntropy { check_range: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const BINARY_CROSS_ENTROPY: Entry = Entry {
    name: "binary_cross_entropy",
    stored_as: "BinaryCrossEntropy",
    in_nnabla: true,
    category: "losses",
    summary: "The cross-entropy of probabilities against targets from 0 to 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "check_range", kind: "bool", default: Some("false"), in_nnabla: false }],
    ignored: &[],
    run: |call| {
        let function = f::BinaryCrossEntropy { check_range: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const CATEGORICAL_CROSS_ENTROPY: Entry = Entry {
    name: "categorical_cross_entropy",
    stored_as: "CategoricalCrossEntropy",
    in_nnabla: true,
    category: "losses",
    summary: "The cross-entropy of probabilities against class labels.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true },
        Argument { name: "ignore_label", kind: "Option<isize>", default: Some("null"), in_nnabla: false },
        Argument { name: "ignore_negative", kind: "bool", default: Some("true"), in_nnabla: false },
        Argument { name: "check_range", kind: "bool", default: Some("false"), in_nnabla: false },
    ],
    ignored: &[],
    run: |call| {
        let function = f::CategoricalCrossEntropy {
            axis: call.argument(0)?,
            ignore_label: call.argument(1)?,
            ignore_negative: call.argument(2)?,
            check_range: call.argument(3)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const SQUARED_ERROR: Entry = Entry {
    name: "squared_error",
    stored_as: "SquaredError",
    in_nnabla: true,
    category: "losses",
    summary: "The square of the difference.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::SquaredError;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const ABSOLUTE_ERROR: Entry = Entry {
    name: "absolute_error",
    stored_as: "AbsoluteError",
    in_nnabla: true,
    category: "losses",
    summary: "The size of the difference.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::AbsoluteError;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const HUBER_LOSS: Entry = Entry {
    name: "huber_loss",
    stored_as: "HuberLoss",
    in_nnabla: true,
    category: "losses",
    summary: "The squared error near zero, continued by straight lines.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "delta", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::HuberLoss { delta: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const EPSILON_INSENSITIVE_LOSS: Entry = Entry {
    name: "epsilon_insensitive_loss",
    stored_as: "EpsilonInsensitiveLoss",
    in_nnabla: true,
    category: "losses",
    summary: "The part of the absolute error that lies past a margin.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "epsilon", kind: "f64", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::EpsilonInsensitiveLoss { epsilon: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const KL_MULTINOMIAL: Entry = Entry {
    name: "kl_multinomial",
    stored_as: "KLMultinomial",
    in_nnabla: true,
    category: "losses",
    summary: "The Kullback-Leibler divergence between two distributions, for each sample.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "p", arity: Arity::One }, Port { name: "q", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "check_range", kind: "bool", default: Some("false"), in_nnabla: false },
    ],
    ignored: &[],
    run: |call| {
        let function = f::KlMultinomial { base_axis: call.argument(0)?, check_range: call.argument(1)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const ERROR_RATE: Entry = Entry {
    name: "error_rate",
    stored_as: "ErrorRate",
    in_nnabla: false,
    category: "metrics",
    summary: "The share of the examples whose label is not among the `n` best scores. Ignored ones do not count, and a batch that has no others gives zero.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "class_axis", kind: "Option<isize>", default: Some("null"), in_nnabla: true },
        Argument { name: "n", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "ignore_label", kind: "isize", default: Some("-100"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::ErrorRate { axis: call.argument(0)?, n: call.argument(1)?, ignore_label: call.argument(2)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const TOP_N_ERROR: Entry = Entry {
    name: "top_n_error",
    stored_as: "TopNError",
    in_nnabla: true,
    category: "metrics",
    summary: "Marks the samples whose label is not among the `n` best scores. Ties and NaN count against it.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true },
        Argument { name: "n", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "ignore_label", kind: "Option<isize>", default: Some("null"), in_nnabla: false },
        Argument { name: "ignore_negative", kind: "bool", default: Some("true"), in_nnabla: false },
    ],
    ignored: &[],
    run: |call| {
        let function = f::TopNError {
            axis: call.argument(0)?,
            n: call.argument(1)?,
            ignore_label: call.argument(2)?,
            ignore_negative: call.argument(3)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const BINARY_ERROR: Entry = Entry {
    name: "binary_error",
    stored_as: "BinaryError",
    in_nnabla: true,
    category: "metrics",
    summary: "Marks the probabilities that fall on the other side of one half from their targets, or are NaN.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "check_range", kind: "bool", default: Some("false"), in_nnabla: false }],
    ignored: &[],
    run: |call| {
        let function = f::BinaryError { check_range: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const CONFUSION_MATRIX: Entry = Entry {
    name: "confusion_matrix",
    stored_as: "ConfusionMatrix",
    in_nnabla: true,
    category: "metrics",
    summary: "Counts, as `i32`, how often each label meets each best-scoring class.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true },
        Argument { name: "ignore_label", kind: "Option<isize>", default: Some("null"), in_nnabla: false },
        Argument { name: "ignore_negative", kind: "bool", default: Some("true"), in_nnabla: false },
    ],
    ignored: &[],
    run: |call| {
        let function = f::ConfusionMatrix {
            axis: call.argument(0)?,
            ignore_label: call.argument(1)?,
            ignore_negative: call.argument(2)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const SUM: Entry = Entry {
    name: "sum",
    stored_as: "Sum",
    in_nnabla: true,
    category: "reductions",
    summary: "The sum of the elements.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "Option<List<isize>>", default: Some("null"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Sum { axes: call.argument(0)?, keep_dims: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const MEAN: Entry = Entry {
    name: "mean",
    stored_as: "Mean",
    in_nnabla: true,
    category: "reductions",
    summary: "The mean of the elements.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "Option<List<isize>>", default: Some("null"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Mean { axes: call.argument(0)?, keep_dims: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const VAR: Entry = Entry {
    name: "var",
    stored_as: "Var",
    in_nnabla: false,
    category: "reductions",
    summary: "The variance of the elements.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "Option<List<isize>>", default: Some("null"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "correction", kind: "usize", default: Some("1"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Var { axes: call.argument(0)?, keep_dims: call.argument(1)?, correction: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const STD: Entry = Entry {
    name: "std",
    stored_as: "Std",
    in_nnabla: false,
    category: "reductions",
    summary: "The standard deviation of the elements. Its slope is zero where they are all equal.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "Option<List<isize>>", default: Some("null"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "correction", kind: "usize", default: Some("1"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Std { axes: call.argument(0)?, keep_dims: call.argument(1)?, correction: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const LOGSUMEXP: Entry = Entry {
    name: "logsumexp",
    stored_as: "Logsumexp",
    in_nnabla: false,
    category: "reductions",
    summary: "A smooth maximum, computed without overflow.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "Option<List<isize>>", default: Some("null"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Logsumexp { axes: call.argument(0)?, keep_dims: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const MAX: Entry = Entry {
    name: "max",
    stored_as: "Max",
    in_nnabla: true,
    category: "reductions",
    summary: "The greatest element, or NaN if there is one. The first of equals takes the gradient.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[
        Variant { flag: Some("only_index"), outputs: &[Port { name: "index", arity: Arity::One }] },
        Variant {
            flag: Some("with_index"),
            outputs: &[Port { name: "y", arity: Arity::One }, Port { name: "index", arity: Arity::One }],
        },
    ],
    arguments: &[
        Argument { name: "axes", kind: "Option<List<isize>>", default: Some("null"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Max { axes: call.argument(0)?, keep_dims: call.argument(1)? };
        match call.variant {
            Some(0) => function.run_only_index(call.one()).map(Outputs::list),
            Some(1) => function.run_with_index(call.one()).map(Outputs::list),
            _ => function.run(call.one()).map(Outputs::list),
        }
    },
};

const MIN: Entry = Entry {
    name: "min",
    stored_as: "Min",
    in_nnabla: true,
    category: "reductions",
    summary: "The smallest element, or NaN if there is one. The first of equals takes the gradient.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[
        Variant { flag: Some("only_index"), outputs: &[Port { name: "index", arity: Arity::One }] },
        Variant {
            flag: Some("with_index"),
            outputs: &[Port { name: "y", arity: Arity::One }, Port { name: "index", arity: Arity::One }],
        },
    ],
    arguments: &[
        Argument { name: "axes", kind: "Option<List<isize>>", default: Some("null"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Min { axes: call.argument(0)?, keep_dims: call.argument(1)? };
        match call.variant {
            Some(0) => function.run_only_index(call.one()).map(Outputs::list),
            Some(1) => function.run_with_index(call.one()).map(Outputs::list),
            _ => function.run(call.one()).map(Outputs::list),
        }
    },
};

const ARGMAX: Entry = Entry {
    name: "argmax",
    stored_as: "Argmax",
    in_nnabla: false,
    category: "reductions",
    summary: "The position, as an `i32`, of the first greatest element along an axis. NaN counts as greatest.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Argmax { axis: call.argument(0)?, keep_dims: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const ARGMIN: Entry = Entry {
    name: "argmin",
    stored_as: "Argmin",
    in_nnabla: false,
    category: "reductions",
    summary: "The position, as an `i32`, of the first smallest element along an axis. NaN counts as smallest.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Argmin { axis: call.argument(0)?, keep_dims: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const PROD: Entry = Entry {
    name: "prod",
    stored_as: "Prod",
    in_nnabla: true,
    category: "reductions",
    summary: "The product of the elements.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "Option<List<isize>>", default: Some("null"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Prod { axes: call.argument(0)?, keep_dims: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const NORM: Entry = Entry {
    name: "norm",
    stored_as: "Norm",
    in_nnabla: true,
    category: "reductions",
    summary: "The p-norm. Its gradient at the origin is zero.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "Option<List<isize>>", default: Some("null"), in_nnabla: true },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "p", kind: "f64", default: Some("2.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Norm { axes: call.argument(0)?, keep_dims: call.argument(1)?, p: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const CUMSUM: Entry = Entry {
    name: "cumsum",
    stored_as: "CumSum",
    in_nnabla: true,
    category: "reductions",
    summary: "The running sum along an axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true },
        Argument { name: "exclusive", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "reverse", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Cumsum { axis: call.argument(0)?, exclusive: call.argument(1)?, reverse: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const CUMPROD: Entry = Entry {
    name: "cumprod",
    stored_as: "CumProd",
    in_nnabla: true,
    category: "reductions",
    summary: "The running product along an axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true },
        Argument { name: "exclusive", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "reverse", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Cumprod { axis: call.argument(0)?, exclusive: call.argument(1)?, reverse: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const REDUCE_SUM: Entry = Entry {
    name: "reduce_sum",
    stored_as: "ReduceSum",
    in_nnabla: true,
    category: "reductions",
    summary: "The sum of all the elements, under the name that some model files use.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::ReduceSum;
        function.run(call.one()).map(Outputs::list)
    },
};

const REDUCE_MEAN: Entry = Entry {
    name: "reduce_mean",
    stored_as: "ReduceMean",
    in_nnabla: true,
    category: "reductions",
    summary: "The mean of all the elements, under the name that some model files use.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::ReduceMean;
        function.run(call.one()).map(Outputs::list)
    },
};

const AFFINE: Entry = Entry {
    name: "affine",
    stored_as: "Affine",
    in_nnabla: true,
    category: "products",
    summary: "A fully connected map. The axes from `base_axis` on are flattened, and give way to the output axes of `weight`.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Affine { base_axis: call.argument(0)? };
        function.run(call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const BATCH_MATMUL: Entry = Entry {
    name: "batch_matmul",
    stored_as: "BatchMatmul",
    in_nnabla: true,
    category: "products",
    summary: "The matrix product over the last two axes. The axes before them broadcast.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "a", arity: Arity::One }, Port { name: "b", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "transpose_a", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "transpose_b", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::BatchMatmul { transpose_a: call.argument(0)?, transpose_b: call.argument(1)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const MATMUL: Entry = Entry {
    name: "matmul",
    stored_as: "Matmul",
    in_nnabla: false,
    category: "products",
    summary: "NumPy's matrix product: `batch_matmul`, where a vector stands for a row on the left and for a column on the right.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "a", arity: Arity::One }, Port { name: "b", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Matmul;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const EINSUM: Entry = Entry {
    name: "einsum",
    stored_as: "Einsum",
    in_nnabla: true,
    category: "products",
    summary: "Sums products of any number of variables, in Einstein's notation as NumPy reads it.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "equation", kind: "String", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Einsum { equation: call.argument(0)? };
        function.run(call.many()).map(Outputs::list)
    },
};

const CONVOLUTION: Entry = Entry {
    name: "convolution",
    stored_as: "Convolution",
    in_nnabla: true,
    category: "convolutions",
    summary: "Slides a kernel over the input. `weight` is `(outputs, channels / group, kernel..)`.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Convolution {
            base_axis: call.argument(0)?,
            pad: call.argument(1)?,
            stride: call.argument(2)?,
            dilation: call.argument(3)?,
            group: call.argument(4)?,
            channel_last: call.argument(5)?,
        };
        function.run(call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const DECONVOLUTION: Entry = Entry {
    name: "deconvolution",
    stored_as: "Deconvolution",
    in_nnabla: true,
    category: "convolutions",
    summary: "The transpose of a convolution. `weight` is `(channels, outputs / group, kernel..)`.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "output_padding", kind: "Shape", default: Some("[]"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Deconvolution {
            base_axis: call.argument(0)?,
            pad: call.argument(1)?,
            stride: call.argument(2)?,
            dilation: call.argument(3)?,
            group: call.argument(4)?,
            channel_last: call.argument(5)?,
            output_padding: call.argument(6)?,
        };
        function.run(call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const DEPTHWISE_CONVOLUTION: Entry = Entry {
    name: "depthwise_convolution",
    stored_as: "DepthwiseConvolution",
    in_nnabla: true,
    category: "convolutions",
    summary: "Convolves each channel by itself. `weight` is `(channels * multiplier, kernel..)`.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "multiplier", kind: "usize", default: Some("1"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::DepthwiseConvolution {
            base_axis: call.argument(0)?,
            pad: call.argument(1)?,
            stride: call.argument(2)?,
            dilation: call.argument(3)?,
            multiplier: call.argument(4)?,
        };
        function.run(call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const DEPTHWISE_DECONVOLUTION: Entry = Entry {
    name: "depthwise_deconvolution",
    stored_as: "DepthwiseDeconvolution",
    in_nnabla: true,
    category: "convolutions",
    summary: "The transpose of a depthwise convolution. `weight` is `(channels, kernel..)`.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "divisor", kind: "usize", default: Some("1"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::DepthwiseDeconvolution {
            base_axis: call.argument(0)?,
            pad: call.argument(1)?,
            stride: call.argument(2)?,
            dilation: call.argument(3)?,
            divisor: call.argument(4)?,
        };
        function.run(call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const DEFORMABLE_CONVOLUTION: Entry = Entry {
    name: "deformable_convolution",
    stored_as: "DeformableConvolution",
    in_nnabla: true,
    category: "convolutions",
    summary: "A 2-D convolution whose taps are moved by learned offsets, and read between pixels.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "offset", arity: Arity::One },
        Port { name: "mask", arity: Arity::Optional },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "deformable_group", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::DeformableConvolution {
            base_axis: call.argument(0)?,
            pad: call.argument(1)?,
            stride: call.argument(2)?,
            dilation: call.argument(3)?,
            group: call.argument(4)?,
            deformable_group: call.argument(5)?,
            channel_last: call.argument(6)?,
        };
        function.run(call.one(), call.one(), call.one(), call.optional(), call.optional()).map(Outputs::list)
    },
};

const ADAPTIVE_SEPARABLE_CONVOLUTION: Entry = Entry {
    name: "adaptive_separable_convolution",
    stored_as: "AdaptiveSeparableConvolution",
    in_nnabla: true,
    category: "convolutions",
    summary: "Filters each pixel of `(batch, channels, height, width)` with its own vertical and horizontal kernel.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "vertical_kernel", arity: Arity::One },
        Port { name: "horizontal_kernel", arity: Arity::One },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::AdaptiveSeparableConvolution;
        function.run(call.one(), call.one(), call.one()).map(Outputs::list)
    },
};

const FUSED_CONVOLUTION: Entry = Entry {
    name: "fused_convolution",
    stored_as: "FusedConvolution",
    in_nnabla: true,
    category: "convolutions",
    summary: "A convolution, then batch normalisation if `beta` is given, the addition of `z` if it is, and an activation.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
        Port { name: "beta", arity: Arity::Optional },
        Port { name: "gamma", arity: Arity::Optional },
        Port { name: "mean", arity: Arity::Optional },
        Port { name: "variance", arity: Arity::Optional },
        Port { name: "z", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "decay_rate", kind: "f64", default: Some("0.9"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true },
        Argument { name: "batch_stat", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "nonlinearity", kind: "FusedActivation", default: Some("\"relu\""), in_nnabla: true },
        Argument { name: "nonlinearity_args", kind: "List<f64>", default: Some("[]"), in_nnabla: true },
        Argument { name: "pad_mode", kind: "super::PadMode", default: Some("\"constant\""), in_nnabla: true },
        Argument { name: "constant_value", kind: "f64", default: Some("0.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::FusedConvolution {
            base_axis: call.argument(0)?,
            pad: call.argument(1)?,
            stride: call.argument(2)?,
            dilation: call.argument(3)?,
            group: call.argument(4)?,
            channel_last: call.argument(5)?,
            decay_rate: call.argument(6)?,
            eps: call.argument(7)?,
            batch_stat: call.argument(8)?,
            nonlinearity: call.argument(9)?,
            nonlinearity_args: call.argument(10)?,
            pad_mode: call.argument(11)?,
            constant_value: call.argument(12)?,
        };
        function
            .run(
                call.one(),
                call.one(),
                call.optional(),
                call.optional(),
                call.optional(),
                call.optional(),
                call.optional(),
                call.optional(),
            )
            .map(Outputs::list)
    },
};

const PATCH_CORRELATION: Entry = Entry {
    name: "patch_correlation",
    stored_as: "PatchCorrelation",
    in_nnabla: true,
    category: "convolutions",
    summary: "Correlates patches of one `(batch, height, width, channels)` image with shifted patches of another.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x1", arity: Arity::One }, Port { name: "x2", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "patch", kind: "Shape", default: Some("[1,1]"), in_nnabla: true },
        Argument { name: "shift", kind: "Shape", default: Some("[0,0]"), in_nnabla: true },
        Argument { name: "patch_step", kind: "Shape", default: Some("[1,1]"), in_nnabla: true },
        Argument { name: "shift_step", kind: "Shape", default: Some("[1,1]"), in_nnabla: true },
        Argument { name: "padding", kind: "Shape", default: Some("[0,0,0,0]"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::PatchCorrelation {
            patch: call.argument(0)?,
            shift: call.argument(1)?,
            patch_step: call.argument(2)?,
            shift_step: call.argument(3)?,
            padding: call.argument(4)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const MAX_POOLING: Entry = Entry {
    name: "max_pooling",
    stored_as: "MaxPooling",
    in_nnabla: true,
    category: "pooling",
    summary: "The greatest element of each window, or NaN if it holds one. The first of equals takes the gradient.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "kernel", kind: "Shape", default: None, in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "ignore_border", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::MaxPooling {
            kernel: call.argument(0)?,
            stride: call.argument(1)?,
            ignore_border: call.argument(2)?,
            pad: call.argument(3)?,
            channel_last: call.argument(4)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const AVERAGE_POOLING: Entry = Entry {
    name: "average_pooling",
    stored_as: "AveragePooling",
    in_nnabla: true,
    category: "pooling",
    summary: "The mean of each window.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "kernel", kind: "Shape", default: None, in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "ignore_border", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "including_pad", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::AveragePooling {
            kernel: call.argument(0)?,
            stride: call.argument(1)?,
            ignore_border: call.argument(2)?,
            pad: call.argument(3)?,
            channel_last: call.argument(4)?,
            including_pad: call.argument(5)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const SUM_POOLING: Entry = Entry {
    name: "sum_pooling",
    stored_as: "SumPooling",
    in_nnabla: true,
    category: "pooling",
    summary: "The sum of each window.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "kernel", kind: "Shape", default: None, in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "ignore_border", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::SumPooling {
            kernel: call.argument(0)?,
            stride: call.argument(1)?,
            ignore_border: call.argument(2)?,
            pad: call.argument(3)?,
            channel_last: call.argument(4)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const GLOBAL_AVERAGE_POOLING: Entry = Entry {
    name: "global_average_pooling",
    stored_as: "GlobalAveragePooling",
    in_nnabla: true,
    category: "pooling",
    summary: "The mean of each map of `(batch, channels, ..)`. The spatial axes stay, with size 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::GlobalAveragePooling;
        function.run(call.one()).map(Outputs::list)
    },
};

const UNPOOLING: Entry = Entry {
    name: "unpooling",
    stored_as: "Unpooling",
    in_nnabla: true,
    category: "pooling",
    summary: "Repeats each element over a window.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "kernel", kind: "Shape", default: None, in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Unpooling { kernel: call.argument(0)?, channel_last: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const MAX_POOLING_BACKWARD: Entry = Entry {
    name: "max_pooling_backward",
    stored_as: "MaxPoolingBackward",
    in_nnabla: true,
    category: "pooling",
    summary: "The gradient of max pooling: each element of `dy` goes to where its window of `x` is greatest.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "dy", arity: Arity::One }, Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "kernel", kind: "Shape", default: None, in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "ignore_border", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::MaxPoolingBackward {
            kernel: call.argument(0)?,
            stride: call.argument(1)?,
            ignore_border: call.argument(2)?,
            pad: call.argument(3)?,
            channel_last: call.argument(4)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const BATCH_NORMALIZATION: Entry = Entry {
    name: "batch_normalization",
    stored_as: "BatchNormalization",
    in_nnabla: true,
    category: "normalization",
    summary: "Normalises each channel over the batch, then scales and shifts it.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "beta", arity: Arity::Optional },
        Port { name: "gamma", arity: Arity::Optional },
        Port { name: "mean", arity: Arity::Optional },
        Port { name: "variance", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[Variant {
        flag: None,
        outputs: &[
            Port { name: "y", arity: Arity::One },
            Port { name: "mean", arity: Arity::One },
            Port { name: "variance", arity: Arity::One },
        ],
    }],
    arguments: &[
        Argument { name: "axes", kind: "List<isize>", default: Some("[1]"), in_nnabla: true },
        Argument { name: "decay_rate", kind: "f64", default: Some("0.9"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true },
        Argument { name: "batch_stat", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &["no_scale", "no_bias"],
    run: |call| {
        let function = f::BatchNormalization {
            axes: call.argument(0)?,
            decay_rate: call.argument(1)?,
            eps: call.argument(2)?,
            batch_stat: call.argument(3)?,
        };
        match call.variant {
            Some(0) => function
                .run_with_statistics(call.one(), call.optional(), call.optional(), call.optional(), call.optional())
                .map(Outputs::list),
            _ => function
                .run(call.one(), call.optional(), call.optional(), call.optional(), call.optional())
                .map(Outputs::list),
        }
    },
};

const SYNC_BATCH_NORMALIZATION: Entry = Entry {
    name: "sync_batch_normalization",
    stored_as: "SyncBatchNormalization",
    in_nnabla: false,
    category: "normalization",
    summary: "Batch normalisation whose statistics are those of all ranks' batches together.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "beta", arity: Arity::Optional },
        Port { name: "gamma", arity: Arity::Optional },
        Port { name: "mean", arity: Arity::Optional },
        Port { name: "variance", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "List<isize>", default: Some("[1]"), in_nnabla: true },
        Argument { name: "decay_rate", kind: "f64", default: Some("0.9"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true },
        Argument { name: "batch_stat", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &["comm", "group"],
    run: |call| {
        let function = f::SyncBatchNormalization {
            axes: call.argument(0)?,
            decay_rate: call.argument(1)?,
            eps: call.argument(2)?,
            batch_stat: call.argument(3)?,
        };
        function.run(call.one(), call.optional(), call.optional(), call.optional(), call.optional()).map(Outputs::list)
    },
};

const LAYER_NORMALIZATION: Entry = Entry {
    name: "layer_normalization",
    stored_as: "LayerNormalization",
    in_nnabla: true,
    category: "normalization",
    summary: "Normalises each sample, which unless `batch_axis` says otherwise is the last axis, then scales and shifts it.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "beta", arity: Arity::Optional },
        Port { name: "gamma", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[Variant {
        flag: None,
        outputs: &[
            Port { name: "y", arity: Arity::One },
            Port { name: "mean", arity: Arity::One },
            Port { name: "variance", arity: Arity::One },
        ],
    }],
    arguments: &[
        Argument { name: "batch_axis", kind: "List<isize>", default: Some("[]"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true },
    ],
    ignored: &["no_scale", "no_bias"],
    run: |call| {
        let function = f::LayerNormalization { batch_axis: call.argument(0)?, eps: call.argument(1)? };
        match call.variant {
            Some(0) => function.run_with_statistics(call.one(), call.optional(), call.optional()).map(Outputs::list),
            _ => function.run(call.one(), call.optional(), call.optional()).map(Outputs::list),
        }
    },
};

const RMS_NORMALIZATION: Entry = Entry {
    name: "rms_normalization",
    stored_as: "RmsNormalization",
    in_nnabla: false,
    category: "normalization",
    summary: "Divides each sample, which unless `batch_axis` says otherwise is the last axis, by its root mean square.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "gamma", arity: Arity::Optional }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "batch_axis", kind: "List<isize>", default: Some("[]"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::RmsNormalization { batch_axis: call.argument(0)?, eps: call.argument(1)? };
        function.run(call.one(), call.optional()).map(Outputs::list)
    },
};

const GROUP_NORMALIZATION: Entry = Entry {
    name: "group_normalization",
    stored_as: "GroupNormalization",
    in_nnabla: true,
    category: "normalization",
    summary: "Normalises each group of channels of each sample, then scales and shifts each channel.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "beta", arity: Arity::Optional },
        Port { name: "gamma", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[Variant {
        flag: None,
        outputs: &[
            Port { name: "y", arity: Arity::One },
            Port { name: "mean", arity: Arity::One },
            Port { name: "variance", arity: Arity::One },
        ],
    }],
    arguments: &[
        Argument { name: "num_groups", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "channel_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "batch_axis", kind: "List<isize>", default: Some("[0]"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true },
    ],
    ignored: &["no_scale", "no_bias"],
    run: |call| {
        let function = f::GroupNormalization {
            num_groups: call.argument(0)?,
            channel_axis: call.argument(1)?,
            batch_axis: call.argument(2)?,
            eps: call.argument(3)?,
        };
        match call.variant {
            Some(0) => function.run_with_statistics(call.one(), call.optional(), call.optional()).map(Outputs::list),
            _ => function.run(call.one(), call.optional(), call.optional()).map(Outputs::list),
        }
    },
};

const INSTANCE_NORMALIZATION: Entry = Entry {
    name: "instance_normalization",
    stored_as: "InstanceNormalization",
    in_nnabla: true,
    category: "normalization",
    summary: "Normalises each channel of each sample, then scales and shifts it.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "beta", arity: Arity::Optional },
        Port { name: "gamma", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[Variant {
        flag: None,
        outputs: &[
            Port { name: "y", arity: Arity::One },
            Port { name: "mean", arity: Arity::One },
            Port { name: "variance", arity: Arity::One },
        ],
    }],
    arguments: &[
        Argument { name: "channel_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "batch_axis", kind: "List<isize>", default: Some("[0]"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true },
    ],
    ignored: &["no_scale", "no_bias"],
    run: |call| {
        let function = f::InstanceNormalization {
            channel_axis: call.argument(0)?,
            batch_axis: call.argument(1)?,
            eps: call.argument(2)?,
        };
        match call.variant {
            Some(0) => function.run_with_statistics(call.one(), call.optional(), call.optional()).map(Outputs::list),
            _ => function.run(call.one(), call.optional(), call.optional()).map(Outputs::list),
        }
    },
};

const TENSOR_NORMALIZATION: Entry = Entry {
    name: "tensor_normalization",
    stored_as: "TensorNormalization",
    in_nnabla: true,
    category: "normalization",
    summary: "Normalises over all axes but the given ones, then scales and shifts.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "beta", arity: Arity::Optional },
        Port { name: "gamma", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[Variant {
        flag: None,
        outputs: &[
            Port { name: "y", arity: Arity::One },
            Port { name: "mean", arity: Arity::One },
            Port { name: "variance", arity: Arity::One },
        ],
    }],
    arguments: &[
        Argument { name: "axes", kind: "List<isize>", default: Some("[1]"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true },
    ],
    ignored: &["no_scale", "no_bias"],
    run: |call| {
        let function = f::TensorNormalization { axes: call.argument(0)?, eps: call.argument(1)? };
        match call.variant {
            Some(0) => function.run_with_statistics(call.one(), call.optional(), call.optional()).map(Outputs::list),
            _ => function.run(call.one(), call.optional(), call.optional()).map(Outputs::list),
        }
    },
};

const NORM_NORMALIZATION: Entry = Entry {
    name: "norm_normalization",
    stored_as: "NormNormalization",
    in_nnabla: true,
    category: "normalization",
    summary: "Scales to a norm of one.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "p", kind: "f64", default: Some("2.0"), in_nnabla: true },
        Argument { name: "axes", kind: "List<isize>", default: Some("[]"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("1e-12"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::NormNormalization { p: call.argument(0)?, axes: call.argument(1)?, eps: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const WEIGHT_NORMALIZATION: Entry = Entry {
    name: "weight_normalization",
    stored_as: "WeightNormalization",
    in_nnabla: true,
    category: "normalization",
    summary: "Gives each slice of a weight the length in `g` (Salimans and Kingma, 2016).",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "w", arity: Arity::One }, Port { name: "g", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "dim", kind: "isize", default: Some("0"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("1e-12"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::WeightNormalization { dim: call.argument(0)?, eps: call.argument(1)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const WEIGHT_STANDARDIZATION: Entry = Entry {
    name: "weight_standardization",
    stored_as: "WeightStandardization",
    in_nnabla: true,
    category: "normalization",
    summary: "Gives each slice of a weight mean zero and variance one (Qiao et al., 2019).",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "w", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[Variant {
        flag: None,
        outputs: &[
            Port { name: "y", arity: Arity::One },
            Port { name: "mean", arity: Arity::One },
            Port { name: "variance", arity: Arity::One },
        ],
    }],
    arguments: &[
        Argument { name: "channel_axis", kind: "isize", default: Some("0"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::WeightStandardization { channel_axis: call.argument(0)?, eps: call.argument(1)? };
        match call.variant {
            Some(0) => function.run_with_statistics(call.one()).map(Outputs::list),
            _ => function.run(call.one()).map(Outputs::list),
        }
    },
};

const SPECTRAL_NORM: Entry = Entry {
    name: "spectral_norm",
    stored_as: "SpectralNorm",
    in_nnabla: true,
    category: "normalization",
    summary: "Divides a weight by its largest singular value, as the power method estimates it (Miyato et al., 2018).",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "w", arity: Arity::One }, Port { name: "u", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[Variant {
        flag: Some("output_u"),
        outputs: &[Port { name: "y", arity: Arity::One }, Port { name: "u", arity: Arity::One }],
    }],
    arguments: &[
        Argument { name: "dim", kind: "isize", default: Some("0"), in_nnabla: true },
        Argument { name: "itr", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("1e-12"), in_nnabla: true },
        Argument { name: "test", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::SpectralNorm {
            dim: call.argument(0)?,
            itr: call.argument(1)?,
            eps: call.argument(2)?,
            test: call.argument(3)?,
        };
        match call.variant {
            Some(0) => function.run_with_u(call.one(), call.one()).map(Outputs::list),
            _ => function.run(call.one(), call.one()).map(Outputs::list),
        }
    },
};

const FUSED_BATCH_NORMALIZATION: Entry = Entry {
    name: "fused_batch_normalization",
    stored_as: "FusedBatchNormalization",
    in_nnabla: true,
    category: "normalization",
    summary: "Batch normalisation, then the addition of `z` if it is given, and an activation.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "beta", arity: Arity::One },
        Port { name: "gamma", arity: Arity::One },
        Port { name: "mean", arity: Arity::Optional },
        Port { name: "variance", arity: Arity::Optional },
        Port { name: "z", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "List<isize>", default: Some("[1]"), in_nnabla: true },
        Argument { name: "decay_rate", kind: "f64", default: Some("0.9"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true },
        Argument { name: "batch_stat", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "nonlinearity", kind: "FusedNonlinearity", default: Some("\"relu\""), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::FusedBatchNormalization {
            axes: call.argument(0)?,
            decay_rate: call.argument(1)?,
            eps: call.argument(2)?,
            batch_stat: call.argument(3)?,
            nonlinearity: call.argument(4)?,
        };
        function
            .run(call.one(), call.one(), call.one(), call.optional(), call.optional(), call.optional())
            .map(Outputs::list)
    },
};

const MEAN_SUBTRACTION: Entry = Entry {
    name: "mean_subtraction",
    stored_as: "MeanSubtraction",
    in_nnabla: true,
    category: "normalization",
    summary: "Subtracts the mean of all batches so far, which `rmean` stores. `t` counts them.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "rmean", arity: Arity::One },
        Port { name: "t", arity: Arity::One },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "update_running_mean", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::MeanSubtraction { base_axis: call.argument(0)?, update_running_mean: call.argument(1)? };
        function.run(call.one(), call.one(), call.one()).map(Outputs::list)
    },
};

const SCALED_DOT_PRODUCT_ATTENTION: Entry = Entry {
    name: "scaled_dot_product_attention",
    stored_as: "ScaledDotProductAttention",
    in_nnabla: false,
    category: "sequences",
    summary: "For each query, the mean of the values, weighted by how well their keys match it (Vaswani et al., 2017).",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "query", arity: Arity::One },
        Port { name: "key", arity: Arity::One },
        Port { name: "value", arity: Arity::One },
        Port { name: "mask", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[Variant {
        flag: None,
        outputs: &[Port { name: "y", arity: Arity::One }, Port { name: "weights", arity: Arity::One }],
    }],
    arguments: &[
        Argument { name: "causal", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "additive", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "scale", kind: "Option<f64>", default: Some("null"), in_nnabla: true },
        Argument { name: "dropout", kind: "f64", default: Some("0.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::ScaledDotProductAttention {
            causal: call.argument(0)?,
            additive: call.argument(1)?,
            scale: call.argument(2)?,
            dropout: call.argument(3)?,
        };
        match call.variant {
            Some(0) => {
                function.run_with_weights(call.one(), call.one(), call.one(), call.optional()).map(Outputs::list)
            }
            _ => function.run(call.one(), call.one(), call.one(), call.optional()).map(Outputs::list),
        }
    },
};

const LSTM: Entry = Entry {
    name: "lstm",
    stored_as: "LSTM",
    in_nnabla: true,
    category: "sequences",
    summary: "Layers of long short-term memory, with the gates in the order `i, f, g, o`.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "h", arity: Arity::One },
        Port { name: "c", arity: Arity::One },
        Port { name: "weight_l0", arity: Arity::One },
        Port { name: "weight", arity: Arity::Optional },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[
        Port { name: "y", arity: Arity::One },
        Port { name: "h_n", arity: Arity::One },
        Port { name: "c_n", arity: Arity::One },
    ],
    variants: &[],
    arguments: &[
        Argument { name: "num_layers", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "dropout", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "bidirectional", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "training", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Lstm {
            num_layers: call.argument(0)?,
            dropout: call.argument(1)?,
            bidirectional: call.argument(2)?,
            training: call.argument(3)?,
        };
        function
            .run(call.one(), call.one(), call.one(), call.one(), call.optional(), call.optional())
            .map(Outputs::list)
    },
};

const GRU: Entry = Entry {
    name: "gru",
    stored_as: "GRU",
    in_nnabla: true,
    category: "sequences",
    summary: "Layers of gated recurrent units, with the gates in the order `r, z, n`. The last has two biases.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "h", arity: Arity::One },
        Port { name: "weight_l0", arity: Arity::One },
        Port { name: "weight", arity: Arity::Optional },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }, Port { name: "h_n", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "num_layers", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "dropout", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "bidirectional", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "training", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Gru {
            num_layers: call.argument(0)?,
            dropout: call.argument(1)?,
            bidirectional: call.argument(2)?,
            training: call.argument(3)?,
        };
        function.run(call.one(), call.one(), call.one(), call.optional(), call.optional()).map(Outputs::list)
    },
};

const RNN: Entry = Entry {
    name: "rnn",
    stored_as: "RNN",
    in_nnabla: true,
    category: "sequences",
    summary: "Plain recurrent layers.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "h", arity: Arity::One },
        Port { name: "weight_l0", arity: Arity::One },
        Port { name: "weight", arity: Arity::Optional },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }, Port { name: "h_n", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "num_layers", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "nonlinearity", kind: "RnnNonlinearity", default: Some("\"tanh\""), in_nnabla: true },
        Argument { name: "dropout", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "bidirectional", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "training", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Rnn {
            num_layers: call.argument(0)?,
            nonlinearity: call.argument(1)?,
            dropout: call.argument(2)?,
            bidirectional: call.argument(3)?,
            training: call.argument(4)?,
        };
        function.run(call.one(), call.one(), call.one(), call.optional(), call.optional()).map(Outputs::list)
    },
};

const PACK_PADDED_SEQUENCE: Entry = Entry {
    name: "pack_padded_sequence",
    stored_as: "PackPaddedSequence",
    in_nnabla: true,
    category: "sequences",
    summary: "Drops the padding from `(steps, batch, ..)`, and counts the sequences that reach each step.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "padded_sequence", arity: Arity::One }, Port { name: "lengths", arity: Arity::One }],
    outputs: &[Port { name: "packed_sequence", arity: Arity::One }, Port { name: "batch_sizes", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "batch_first", kind: "bool", default: Some("false"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::PackPaddedSequence { batch_first: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const PAD_PACKED_SEQUENCE: Entry = Entry {
    name: "pad_packed_sequence",
    stored_as: "PadPackedSequence",
    in_nnabla: true,
    category: "sequences",
    summary: "The inverse of `pack_padded_sequence`. The shapes of the outputs depend on the values of `batch_sizes`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "packed_sequence", arity: Arity::One }, Port { name: "batch_sizes", arity: Arity::One }],
    outputs: &[Port { name: "padded_sequence", arity: Arity::One }, Port { name: "lengths", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "batch_first", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "padding_value", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "total_length", kind: "isize", default: Some("-1"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::PadPackedSequence {
            batch_first: call.argument(0)?,
            padding_value: call.argument(1)?,
            total_length: call.argument(2)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const RESHAPE: Entry = Entry {
    name: "reshape",
    stored_as: "Reshape",
    in_nnabla: true,
    category: "shapes",
    summary: "The same elements, in row-major order, under another shape.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "shape", kind: "Sizes", default: None, in_nnabla: true }],
    ignored: &["inplace"],
    run: |call| {
        let function = f::Reshape { shape: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const FLATTEN: Entry = Entry {
    name: "flatten",
    stored_as: "Flatten",
    in_nnabla: false,
    category: "shapes",
    summary: "Merges the axes of each sample into one.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Flatten { base_axis: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const SQUEEZE: Entry = Entry {
    name: "squeeze",
    stored_as: "Squeeze",
    in_nnabla: false,
    category: "shapes",
    summary: "Removes an axis of size 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Squeeze { axis: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const UNSQUEEZE: Entry = Entry {
    name: "unsqueeze",
    stored_as: "Unsqueeze",
    in_nnabla: false,
    category: "shapes",
    summary: "Inserts an axis of size 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Unsqueeze { axis: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const TRANSPOSE: Entry = Entry {
    name: "transpose",
    stored_as: "Transpose",
    in_nnabla: true,
    category: "shapes",
    summary: "Reorders the axes. NNabla calls it `transpose`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axes", kind: "List<isize>", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Permute { axes: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const SWAP_AXES: Entry = Entry {
    name: "swap_axes",
    stored_as: "SwapAxes",
    in_nnabla: false,
    category: "shapes",
    summary: "Exchanges two axes.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "first", kind: "isize", default: None, in_nnabla: true },
        Argument { name: "second", kind: "isize", default: None, in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::SwapAxes { first: call.argument(0)?, second: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const CAST: Entry = Entry {
    name: "cast",
    stored_as: "Cast",
    in_nnabla: false,
    category: "shapes",
    summary: "Converts to another dtype. The gradient passes between floating-point ones.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "dtype", kind: "DType", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Cast { dtype: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const CONCATENATE: Entry = Entry {
    name: "concatenate",
    stored_as: "Concatenate",
    in_nnabla: true,
    category: "shapes",
    summary: "Joins variables along an axis that they have.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Concatenate { axis: call.argument(0)? };
        function.run(call.many()).map(Outputs::list)
    },
};

const STACK: Entry = Entry {
    name: "stack",
    stored_as: "Stack",
    in_nnabla: true,
    category: "shapes",
    summary: "Joins variables of one shape along a new axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Stack { axis: call.argument(0)? };
        function.run(call.many()).map(Outputs::list)
    },
};

const SPLIT: Entry = Entry {
    name: "split",
    stored_as: "Split",
    in_nnabla: true,
    category: "shapes",
    summary: "Takes a variable apart along an axis, which the parts lack. It undoes `stack`. NNabla calls it `split`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::Many }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Unstack { axis: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const CHUNK: Entry = Entry {
    name: "chunk",
    stored_as: "Chunk",
    in_nnabla: false,
    category: "shapes",
    summary: "Cuts an axis into equal parts.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::Many }],
    variants: &[],
    arguments: &[
        Argument { name: "count", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "axis", kind: "isize", default: None, in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Chunk { count: call.argument(0)?, axis: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const SLICE: Entry = Entry {
    name: "slice",
    stored_as: "Slice",
    in_nnabla: true,
    category: "shapes",
    summary: "Part of a variable, by the rules of slices in Python.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "start", kind: "List<isize>", default: Some("[]"), in_nnabla: true },
        Argument { name: "stop", kind: "List<isize>", default: Some("[]"), in_nnabla: true },
        Argument { name: "step", kind: "List<isize>", default: Some("[]"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Slice { start: call.argument(0)?, stop: call.argument(1)?, step: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const NARROW: Entry = Entry {
    name: "narrow",
    stored_as: "Narrow",
    in_nnabla: false,
    category: "shapes",
    summary: "A run of positions along one axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: None, in_nnabla: true },
        Argument { name: "start", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "length", kind: "usize", default: None, in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Narrow { axis: call.argument(0)?, start: call.argument(1)?, length: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const BROADCAST: Entry = Entry {
    name: "broadcast",
    stored_as: "Broadcast",
    in_nnabla: true,
    category: "shapes",
    summary: "Stretches the axes of size 1, and adds leading axes, to reach a shape.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "shape", kind: "Shape", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Broadcast { shape: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const BROADCAST_TO: Entry = Entry {
    name: "broadcast_to",
    stored_as: "BroadcastTo",
    in_nnabla: true,
    category: "shapes",
    summary: "Stretches `y` to the shape of `x`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "y", arity: Arity::One }],
    outputs: &[Port { name: "z", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::BroadcastTo { axis: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const TILE: Entry = Entry {
    name: "tile",
    stored_as: "Tile",
    in_nnabla: true,
    category: "shapes",
    summary: "Repeats the whole variable, as NumPy does.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "reps", kind: "Shape", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Tile { reps: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const FLIP: Entry = Entry {
    name: "flip",
    stored_as: "Flip",
    in_nnabla: true,
    category: "shapes",
    summary: "Reverses the order along axes.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axes", kind: "List<isize>", default: Some("[-1]"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Flip { axes: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const PAD: Entry = Entry {
    name: "pad",
    stored_as: "Pad",
    in_nnabla: true,
    category: "shapes",
    summary: "Lengthens the last axes at both ends.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "pad_width", kind: "Shape", default: None, in_nnabla: true },
        Argument { name: "mode", kind: "PadMode", default: Some("\"constant\""), in_nnabla: true },
        Argument { name: "constant_value", kind: "f64", default: Some("0.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function =
            f::Pad { pad_width: call.argument(0)?, mode: call.argument(1)?, constant_value: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const ROLL: Entry = Entry {
    name: "roll",
    stored_as: "Roll",
    in_nnabla: false,
    category: "shapes",
    summary: "Moves the elements along an axis. Those that leave at one end enter at the other.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shift", kind: "isize", default: None, in_nnabla: true },
        Argument { name: "axis", kind: "isize", default: None, in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Roll { shift: call.argument(0)?, axis: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const SHIFT: Entry = Entry {
    name: "shift",
    stored_as: "Shift",
    in_nnabla: true,
    category: "shapes",
    summary: "Moves the elements along the last axes.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shifts", kind: "List<isize>", default: Some("[]"), in_nnabla: true },
        Argument { name: "border_mode", kind: "BorderMode", default: Some("\"nearest\""), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Shift { shifts: call.argument(0)?, border_mode: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const MATRIX_DIAG: Entry = Entry {
    name: "matrix_diag",
    stored_as: "MatrixDiag",
    in_nnabla: true,
    category: "shapes",
    summary: "Makes diagonal matrices from the last axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::MatrixDiag;
        function.run(call.one()).map(Outputs::list)
    },
};

const MATRIX_DIAG_PART: Entry = Entry {
    name: "matrix_diag_part",
    stored_as: "MatrixDiagPart",
    in_nnabla: true,
    category: "shapes",
    summary: "The diagonals of square matrices.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::MatrixDiagPart;
        function.run(call.one()).map(Outputs::list)
    },
};

const TRILU: Entry = Entry {
    name: "trilu",
    stored_as: "Trilu",
    in_nnabla: true,
    category: "shapes",
    summary: "Keeps a triangle of each matrix, and zeroes the rest.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "k", kind: "isize", default: Some("0"), in_nnabla: true },
        Argument { name: "upper", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Trilu { k: call.argument(0)?, upper: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const MESHGRID: Entry = Entry {
    name: "meshgrid",
    stored_as: "Meshgrid",
    in_nnabla: true,
    category: "shapes",
    summary: "Spreads vectors over the grid that they span.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::Many }],
    variants: &[],
    arguments: &[Argument { name: "ij_indexing", kind: "bool", default: Some("false"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Meshgrid { ij_indexing: call.argument(0)? };
        function.run(call.many()).map(Outputs::list)
    },
};

const SHAPE: Entry = Entry {
    name: "shape",
    stored_as: "Shape",
    in_nnabla: true,
    category: "shapes",
    summary: "The shape, as a variable of `i32`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "start", kind: "isize", default: Some("0"), in_nnabla: true },
        Argument { name: "end", kind: "isize", default: Some("0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::ShapeOf { start: call.argument(0)?, end: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const EMBED: Entry = Entry {
    name: "embed",
    stored_as: "Embed",
    in_nnabla: true,
    category: "indexing",
    summary: "Looks up rows of a table.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "weight", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Embed;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const GATHER: Entry = Entry {
    name: "gather",
    stored_as: "Gather",
    in_nnabla: true,
    category: "indexing",
    summary: "Takes slices along an axis, which gives way to the axes of `indices`. Negative indices count from the end. NNabla calls it `gather`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "indices", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true },
        Argument { name: "batch_dims", kind: "usize", default: Some("0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Take { axis: call.argument(0)?, batch_dims: call.argument(1)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const TAKE_ALONG_AXIS: Entry = Entry {
    name: "take_along_axis",
    stored_as: "TakeAlongAxis",
    in_nnabla: false,
    category: "indexing",
    summary: "Takes single elements along an axis. Negative indices count from the end.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "indices", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true },
        Argument { name: "broadcast", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::TakeAlongAxis { axis: call.argument(0)?, broadcast: call.argument(1)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const GATHER_ND: Entry = Entry {
    name: "gather_nd",
    stored_as: "GatherNd",
    in_nnabla: true,
    category: "indexing",
    summary: "Takes the elements or slices whose coordinates lie along the first axis of `indices`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "indices", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::GatherNd;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const SCATTER_ND: Entry = Entry {
    name: "scatter_nd",
    stored_as: "ScatterNd",
    in_nnabla: true,
    category: "indexing",
    summary: "Puts elements or slices at the coordinates in `indices`, among zeros or into `out`, which changes too outside `no_grad`.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "data", arity: Arity::One },
        Port { name: "indices", arity: Arity::One },
        Port { name: "out", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "add", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::ScatterNd { shape: call.argument(0)?, accumulate: call.argument(1)? };
        function.run(call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const SCATTER_ADD: Entry = Entry {
    name: "scatter_add",
    stored_as: "ScatterAdd",
    in_nnabla: true,
    category: "indexing",
    summary: "Adds the elements of `x1` to those of `x0` that `indices` names along an axis.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x0", arity: Arity::One },
        Port { name: "indices", arity: Arity::One },
        Port { name: "x1", arity: Arity::One },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::ScatterAdd { axis: call.argument(0)? };
        function.run(call.one(), call.one(), call.one()).map(Outputs::list)
    },
};

const BOOL_GATHER: Entry = Entry {
    name: "bool_gather",
    stored_as: "BoolGather",
    in_nnabla: true,
    category: "indexing",
    summary: "Takes the elements or slices that a mask over the first axes marks. The output's shape depends on its values.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "mask", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::BoolGather;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const BOOL_SCATTER: Entry = Entry {
    name: "bool_scatter",
    stored_as: "BoolScatter",
    in_nnabla: true,
    category: "indexing",
    summary: "Puts elements or slices where a mask marks, among zeros or into `output`, which changes too outside `no_grad`.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "mask", arity: Arity::One },
        Port { name: "output", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::BoolScatter;
        function.run(call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const NONZERO: Entry = Entry {
    name: "nonzero",
    stored_as: "NonZero",
    in_nnabla: true,
    category: "indexing",
    summary: "The coordinates of the elements that are not zero, as `i32` with a row for each axis. Their number depends on the values.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Nonzero;
        function.run(call.one()).map(Outputs::list)
    },
};

const SORT: Entry = Entry {
    name: "sort",
    stored_as: "Sort",
    in_nnabla: true,
    category: "ordering",
    summary: "Sorts along an axis. Equal elements keep their order.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[
        Variant { flag: Some("only_index"), outputs: &[Port { name: "index", arity: Arity::One }] },
        Variant {
            flag: Some("with_index"),
            outputs: &[Port { name: "y", arity: Arity::One }, Port { name: "index", arity: Arity::One }],
        },
    ],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true },
        Argument { name: "reverse", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Sort { axis: call.argument(0)?, reverse: call.argument(1)? };
        match call.variant {
            Some(0) => function.run_only_index(call.one()).map(Outputs::list),
            Some(1) => function.run_with_index(call.one()).map(Outputs::list),
            _ => function.run(call.one()).map(Outputs::list),
        }
    },
};

const TOP_K: Entry = Entry {
    name: "top_k",
    stored_as: "TopK",
    in_nnabla: false,
    category: "ordering",
    summary: "The `k` greatest elements along an axis, from the greatest down, and their positions.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }, Port { name: "indices", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "k", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "axis", kind: "isize", default: None, in_nnabla: true },
        Argument { name: "largest", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::TopK { k: call.argument(0)?, axis: call.argument(1)?, largest: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const TOP_K_DATA: Entry = Entry {
    name: "top_k_data",
    stored_as: "TopKData",
    in_nnabla: true,
    category: "ordering",
    summary: "The `k` greatest elements of each sample, from the greatest down.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[Variant {
        flag: Some("with_index"),
        outputs: &[Port { name: "y", arity: Arity::One }, Port { name: "indices", arity: Arity::One }],
    }],
    arguments: &[
        Argument { name: "k", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "abs", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "reduce", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "largest", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::TopKData {
            k: call.argument(0)?,
            abs: call.argument(1)?,
            reduce: call.argument(2)?,
            base_axis: call.argument(3)?,
            largest: call.argument(4)?,
        };
        match call.variant {
            Some(0) => function.run_with_index(call.one()).map(Outputs::list),
            _ => function.run(call.one()).map(Outputs::list),
        }
    },
};

const SEARCHSORTED: Entry = Entry {
    name: "searchsorted",
    stored_as: "SearchSorted",
    in_nnabla: true,
    category: "ordering",
    summary: "Where along the last axis of `sorted_sequence` each value would go. The other axes must agree.",
    derivative: Derivative::None,
    inputs: &[Port { name: "sorted_sequence", arity: Arity::One }, Port { name: "values", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "right", kind: "bool", default: Some("false"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Searchsorted { right: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const UNIQUE: Entry = Entry {
    name: "unique",
    stored_as: "Unique",
    in_nnabla: true,
    category: "ordering",
    summary: "The distinct elements, or the distinct slices along an axis. Their number depends on the values.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::Many }],
    variants: &[],
    arguments: &[
        Argument { name: "flatten", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "axis", kind: "Option<isize>", default: Some("null"), in_nnabla: true },
        Argument { name: "sorted", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "with_index", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "with_inverse", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "with_counts", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Unique {
            flatten: call.argument(0)?,
            axis: call.argument(1)?,
            sorted: call.argument(2)?,
            with_index: call.argument(3)?,
            with_inverse: call.argument(4)?,
            with_counts: call.argument(5)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const DROPOUT: Entry = Entry {
    name: "dropout",
    stored_as: "Dropout",
    in_nnabla: true,
    category: "random",
    summary: "Zeroes elements at random, and scales up the others. `pf::dropout` does so only in training.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "p", kind: "f64", default: Some("0.5"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Dropout { probability: call.argument(0)?, seed: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const RAND: Entry = Entry {
    name: "rand",
    stored_as: "Rand",
    in_nnabla: true,
    category: "random",
    summary: "Draws from a uniform distribution.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "low", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "high", kind: "f64", default: Some("1.0"), in_nnabla: true },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Rand {
            low: call.argument(0)?,
            high: call.argument(1)?,
            shape: call.argument(2)?,
            seed: call.argument(3)?,
        };
        function.run().map(Outputs::list)
    },
};

const RANDN: Entry = Entry {
    name: "randn",
    stored_as: "Randn",
    in_nnabla: true,
    category: "random",
    summary: "Draws from a normal distribution.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "mu", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "sigma", kind: "f64", default: Some("1.0"), in_nnabla: true },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Randn {
            mu: call.argument(0)?,
            sigma: call.argument(1)?,
            shape: call.argument(2)?,
            seed: call.argument(3)?,
        };
        function.run().map(Outputs::list)
    },
};

const RANDINT: Entry = Entry {
    name: "randint",
    stored_as: "Randint",
    in_nnabla: true,
    category: "random",
    summary: "Draws integers, as `i32`, each as likely as any other.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "low", kind: "i32", default: Some("0"), in_nnabla: true },
        Argument { name: "high", kind: "i32", default: Some("1"), in_nnabla: true },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Randint {
            low: call.argument(0)?,
            high: call.argument(1)?,
            shape: call.argument(2)?,
            seed: call.argument(3)?,
        };
        function.run().map(Outputs::list)
    },
};

const RAND_BINOMIAL: Entry = Entry {
    name: "rand_binomial",
    stored_as: "RandBinomial",
    in_nnabla: true,
    category: "random",
    summary: "Draws the number of successes in `n` trials, as `i32`.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "n", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "p", kind: "f64", default: Some("0.5"), in_nnabla: true },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::RandBinomial {
            n: call.argument(0)?,
            p: call.argument(1)?,
            shape: call.argument(2)?,
            seed: call.argument(3)?,
        };
        function.run().map(Outputs::list)
    },
};

const RAND_BETA: Entry = Entry {
    name: "rand_beta",
    stored_as: "RandBeta",
    in_nnabla: true,
    category: "random",
    summary: "Draws from a beta distribution.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "alpha", kind: "f64", default: Some("0.5"), in_nnabla: true },
        Argument { name: "beta", kind: "f64", default: Some("0.5"), in_nnabla: true },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::RandBeta {
            alpha: call.argument(0)?,
            beta: call.argument(1)?,
            shape: call.argument(2)?,
            seed: call.argument(3)?,
        };
        function.run().map(Outputs::list)
    },
};

const RAND_GAMMA: Entry = Entry {
    name: "rand_gamma",
    stored_as: "RandGamma",
    in_nnabla: true,
    category: "random",
    summary: "Draws from a gamma distribution.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "k", kind: "f64", default: Some("0.5"), in_nnabla: true },
        Argument { name: "theta", kind: "f64", default: Some("1.0"), in_nnabla: true },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::RandGamma {
            k: call.argument(0)?,
            theta: call.argument(1)?,
            shape: call.argument(2)?,
            seed: call.argument(3)?,
        };
        function.run().map(Outputs::list)
    },
};

const MULTINOMIAL: Entry = Entry {
    name: "multinomial",
    stored_as: "Multinomial",
    in_nnabla: false,
    category: "random",
    summary: "Draws `i32` positions along the last axis, with chances in proportion to the elements.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "count", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "replace", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Multinomial { count: call.argument(0)?, replace: call.argument(1)?, seed: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const RANDOM_CHOICE: Entry = Entry {
    name: "random_choice",
    stored_as: "RandomChoice",
    in_nnabla: true,
    category: "random",
    summary: "Draws from the last axis of `x`, with chances in proportion to `w`.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "w", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "replace", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function =
            f::RandomChoice { shape: call.argument(0)?, replace: call.argument(1)?, seed: call.argument(2)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const IMAGE_AUGMENTATION: Entry = Entry {
    name: "image_augmentation",
    stored_as: "ImageAugmentation",
    in_nnabla: true,
    category: "augmentation",
    summary: "Scales, rotates, crops, flips, distorts and recolours images of `(.., channels, height, width)`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[0,0]"), in_nnabla: true },
        Argument { name: "min_scale", kind: "f64", default: Some("1.0"), in_nnabla: true },
        Argument { name: "max_scale", kind: "f64", default: Some("1.0"), in_nnabla: true },
        Argument { name: "angle", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "aspect_ratio", kind: "f64", default: Some("1.0"), in_nnabla: true },
        Argument { name: "distortion", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "flip_lr", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "flip_ud", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "brightness", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "brightness_each", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "contrast", kind: "f64", default: Some("1.0"), in_nnabla: true },
        Argument { name: "contrast_center", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "contrast_each", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "noise", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::ImageAugmentation {
            shape: call.argument(0)?,
            pad: call.argument(1)?,
            min_scale: call.argument(2)?,
            max_scale: call.argument(3)?,
            angle: call.argument(4)?,
            aspect_ratio: call.argument(5)?,
            distortion: call.argument(6)?,
            flip_lr: call.argument(7)?,
            flip_ud: call.argument(8)?,
            brightness: call.argument(9)?,
            brightness_each: call.argument(10)?,
            contrast: call.argument(11)?,
            contrast_center: call.argument(12)?,
            contrast_each: call.argument(13)?,
            noise: call.argument(14)?,
            seed: call.argument(15)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const RANDOM_CROP: Entry = Entry {
    name: "random_crop",
    stored_as: "RandomCrop",
    in_nnabla: true,
    category: "augmentation",
    summary: "Cuts a part out of each sample, at a random place.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function =
            f::RandomCrop { shape: call.argument(0)?, base_axis: call.argument(1)?, seed: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const RANDOM_FLIP: Entry = Entry {
    name: "random_flip",
    stored_as: "RandomFlip",
    in_nnabla: true,
    category: "augmentation",
    summary: "Reverses each sample along each of some axes, half of the time.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "List<isize>", default: Some("[-1]"), in_nnabla: true },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::RandomFlip { axes: call.argument(0)?, base_axis: call.argument(1)?, seed: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const RANDOM_SHIFT: Entry = Entry {
    name: "random_shift",
    stored_as: "RandomShift",
    in_nnabla: true,
    category: "augmentation",
    summary: "Moves each sample by a random number of positions.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shifts", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "border_mode", kind: "super::BorderMode", default: Some("\"nearest\""), in_nnabla: true },
        Argument { name: "constant_value", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::RandomShift {
            shifts: call.argument(0)?,
            border_mode: call.argument(1)?,
            constant_value: call.argument(2)?,
            base_axis: call.argument(3)?,
            seed: call.argument(4)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const RANDOM_ERASE: Entry = Entry {
    name: "random_erase",
    stored_as: "RandomErase",
    in_nnabla: true,
    category: "augmentation",
    summary: "Fills random rectangles of `(.., channels, height, width)` with uniform noise.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "prob", kind: "f64", default: Some("0.5"), in_nnabla: true },
        Argument { name: "area_ratios", kind: "List<f64>", default: Some("[0.02,0.4]"), in_nnabla: true },
        Argument { name: "aspect_ratios", kind: "List<f64>", default: Some("[0.3,3.3333]"), in_nnabla: true },
        Argument { name: "replacements", kind: "List<f64>", default: Some("[0.0,255.0]"), in_nnabla: true },
        Argument { name: "n", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "share", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "ste_fine_grained", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &["inplace"],
    run: |call| {
        let function = f::RandomErase {
            prob: call.argument(0)?,
            area_ratios: call.argument(1)?,
            aspect_ratios: call.argument(2)?,
            replacements: call.argument(3)?,
            n: call.argument(4)?,
            share: call.argument(5)?,
            base_axis: call.argument(6)?,
            seed: call.argument(7)?,
            channel_last: call.argument(8)?,
            ste_fine_grained: call.argument(9)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const ADD2: Entry = Entry {
    name: "add2",
    stored_as: "Add2",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Adds two variables.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    run: |call| {
        let function = f::Add2;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const BC_ADD2: Entry = Entry {
    name: "bc_add2",
    stored_as: "BcAdd2",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Adds two variables, under the name that some model files use.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    run: |call| {
        let function = f::BcAdd2;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const SUB2: Entry = Entry {
    name: "sub2",
    stored_as: "Sub2",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Subtracts one variable from another.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    run: |call| {
        let function = f::Sub2;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const MUL2: Entry = Entry {
    name: "mul2",
    stored_as: "Mul2",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Multiplies two variables.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    run: |call| {
        let function = f::Mul2;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const DIV2: Entry = Entry {
    name: "div2",
    stored_as: "Div2",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Divides one variable by another.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    run: |call| {
        let function = f::Div2;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const POW2: Entry = Entry {
    name: "pow2",
    stored_as: "Pow2",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Raises one variable to the power of another.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    run: |call| {
        let function = f::Pow2;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const ADD_N: Entry = Entry {
    name: "add_n",
    stored_as: "AddN",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Adds any number of variables.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::AddN;
        function.run(call.many()).map(Outputs::list)
    },
};

const MUL_N: Entry = Entry {
    name: "mul_n",
    stored_as: "MulN",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Multiplies any number of variables.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::MulN;
        function.run(call.many()).map(Outputs::list)
    },
};

const ADD_SCALAR: Entry = Entry {
    name: "add_scalar",
    stored_as: "AddScalar",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Adds a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &["inplace"],
    run: |call| {
        let function = f::AddScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const MUL_SCALAR: Entry = Entry {
    name: "mul_scalar",
    stored_as: "MulScalar",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Multiplies by a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &["inplace"],
    run: |call| {
        let function = f::MulScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const POW_SCALAR: Entry = Entry {
    name: "pow_scalar",
    stored_as: "PowScalar",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Raises to a scalar power.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &["inplace"],
    run: |call| {
        let function = f::PowScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const R_SUB_SCALAR: Entry = Entry {
    name: "r_sub_scalar",
    stored_as: "RSubScalar",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Subtracts from a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::RSubScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const R_DIV_SCALAR: Entry = Entry {
    name: "r_div_scalar",
    stored_as: "RDivScalar",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Divides a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::RDivScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const R_POW_SCALAR: Entry = Entry {
    name: "r_pow_scalar",
    stored_as: "RPowScalar",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Raises a scalar to each element.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::RPowScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const SQUARE: Entry = Entry {
    name: "square",
    stored_as: "Square",
    in_nnabla: false,
    category: "arithmetic",
    summary: "Squares each element.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Square;
        function.run(call.one()).map(Outputs::list)
    },
};

const MAXIMUM2: Entry = Entry {
    name: "maximum2",
    stored_as: "Maximum2",
    in_nnabla: true,
    category: "arithmetic",
    summary: "The greater of two variables. At a tie, the second takes the gradient.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Maximum2;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const MINIMUM2: Entry = Entry {
    name: "minimum2",
    stored_as: "Minimum2",
    in_nnabla: true,
    category: "arithmetic",
    summary: "The smaller of two variables. At a tie, the second takes the gradient.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Minimum2;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const MAXIMUM_SCALAR: Entry = Entry {
    name: "maximum_scalar",
    stored_as: "MaximumScalar",
    in_nnabla: true,
    category: "arithmetic",
    summary: "The greater of each element and a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::MaximumScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const MINIMUM_SCALAR: Entry = Entry {
    name: "minimum_scalar",
    stored_as: "MinimumScalar",
    in_nnabla: true,
    category: "arithmetic",
    summary: "The smaller of each element and a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::MinimumScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const CLAMP: Entry = Entry {
    name: "clamp",
    stored_as: "Clamp",
    in_nnabla: false,
    category: "arithmetic",
    summary: "Limits each element to a range. The gradient passes within it, ends included.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "min", kind: "f64", default: None, in_nnabla: true },
        Argument { name: "max", kind: "f64", default: None, in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Clamp { min: call.argument(0)?, max: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const MOD2: Entry = Entry {
    name: "mod2",
    stored_as: "Mod2",
    in_nnabla: true,
    category: "arithmetic",
    summary: "The remainder of a division.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "fmod", kind: "bool", default: Some("false"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Mod2 { fmod: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const BIT_SHIFT: Entry = Entry {
    name: "bit_shift",
    stored_as: "BitShift",
    in_nnabla: true,
    category: "arithmetic",
    summary: "Shifts the bits of integers. Bits that leave are lost, and a negative shift moves them all out.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "shift", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "direction", kind: "Direction", default: Some("\"LEFT\""), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::BitShift { direction: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const ABS: Entry = Entry {
    name: "abs",
    stored_as: "Abs",
    in_nnabla: true,
    category: "maths",
    summary: "The absolute value. Its slope at zero is 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Abs;
        function.run(call.one()).map(Outputs::list)
    },
};

const EXP: Entry = Entry {
    name: "exp",
    stored_as: "Exp",
    in_nnabla: true,
    category: "maths",
    summary: "The exponential.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Exp;
        function.run(call.one()).map(Outputs::list)
    },
};

const LOG: Entry = Entry {
    name: "log",
    stored_as: "Log",
    in_nnabla: true,
    category: "maths",
    summary: "The natural logarithm.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Log;
        function.run(call.one()).map(Outputs::list)
    },
};

const EXPM1: Entry = Entry {
    name: "expm1",
    stored_as: "Expm1",
    in_nnabla: false,
    category: "maths",
    summary: "The exponential less one, which is accurate near zero.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Expm1;
        function.run(call.one()).map(Outputs::list)
    },
};

const LOG1P: Entry = Entry {
    name: "log1p",
    stored_as: "Log1p",
    in_nnabla: false,
    category: "maths",
    summary: "The logarithm of one more than the input, which is accurate near zero.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Log1p;
        function.run(call.one()).map(Outputs::list)
    },
};

const SQRT: Entry = Entry {
    name: "sqrt",
    stored_as: "Sqrt",
    in_nnabla: false,
    category: "maths",
    summary: "The square root.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Sqrt;
        function.run(call.one()).map(Outputs::list)
    },
};

const IDENTITY: Entry = Entry {
    name: "identity",
    stored_as: "Identity",
    in_nnabla: true,
    category: "maths",
    summary: "The input, as a new variable.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Identity;
        function.run(call.one()).map(Outputs::list)
    },
};

const SIGN: Entry = Entry {
    name: "sign",
    stored_as: "Sign",
    in_nnabla: true,
    category: "maths",
    summary: "The sign. The gradient passes straight through.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "alpha", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Sign { alpha: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const ROUND: Entry = Entry {
    name: "round",
    stored_as: "Round",
    in_nnabla: true,
    category: "maths",
    summary: "The nearest whole number, with halves away from zero. The gradient passes straight through.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Round;
        function.run(call.one()).map(Outputs::list)
    },
};

const CEIL: Entry = Entry {
    name: "ceil",
    stored_as: "Ceil",
    in_nnabla: true,
    category: "maths",
    summary: "The smallest whole number that is not less. The gradient passes straight through.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Ceil;
        function.run(call.one()).map(Outputs::list)
    },
};

const FLOOR: Entry = Entry {
    name: "floor",
    stored_as: "Floor",
    in_nnabla: true,
    category: "maths",
    summary: "The largest whole number that is not greater. The gradient passes straight through.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Floor;
        function.run(call.one()).map(Outputs::list)
    },
};

const SIN: Entry = Entry {
    name: "sin",
    stored_as: "Sin",
    in_nnabla: true,
    category: "maths",
    summary: "The sine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Sin;
        function.run(call.one()).map(Outputs::list)
    },
};

const COS: Entry = Entry {
    name: "cos",
    stored_as: "Cos",
    in_nnabla: true,
    category: "maths",
    summary: "The cosine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Cos;
        function.run(call.one()).map(Outputs::list)
    },
};

const TAN: Entry = Entry {
    name: "tan",
    stored_as: "Tan",
    in_nnabla: true,
    category: "maths",
    summary: "The tangent.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Tan;
        function.run(call.one()).map(Outputs::list)
    },
};

const SINH: Entry = Entry {
    name: "sinh",
    stored_as: "Sinh",
    in_nnabla: true,
    category: "maths",
    summary: "The hyperbolic sine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Sinh;
        function.run(call.one()).map(Outputs::list)
    },
};

const COSH: Entry = Entry {
    name: "cosh",
    stored_as: "Cosh",
    in_nnabla: true,
    category: "maths",
    summary: "The hyperbolic cosine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Cosh;
        function.run(call.one()).map(Outputs::list)
    },
};

const ASIN: Entry = Entry {
    name: "asin",
    stored_as: "ASin",
    in_nnabla: true,
    category: "maths",
    summary: "The inverse of the sine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Asin;
        function.run(call.one()).map(Outputs::list)
    },
};

const ACOS: Entry = Entry {
    name: "acos",
    stored_as: "ACos",
    in_nnabla: true,
    category: "maths",
    summary: "The inverse of the cosine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Acos;
        function.run(call.one()).map(Outputs::list)
    },
};

const ATAN: Entry = Entry {
    name: "atan",
    stored_as: "ATan",
    in_nnabla: true,
    category: "maths",
    summary: "The inverse of the tangent.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Atan;
        function.run(call.one()).map(Outputs::list)
    },
};

const ATAN2: Entry = Entry {
    name: "atan2",
    stored_as: "ATan2",
    in_nnabla: true,
    category: "maths",
    summary: "The angle of the point whose abscissa is `x1` and whose ordinate is `x0`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Atan2;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const ASINH: Entry = Entry {
    name: "asinh",
    stored_as: "ASinh",
    in_nnabla: true,
    category: "maths",
    summary: "The inverse of the hyperbolic sine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Asinh;
        function.run(call.one()).map(Outputs::list)
    },
};

const ACOSH: Entry = Entry {
    name: "acosh",
    stored_as: "ACosh",
    in_nnabla: true,
    category: "maths",
    summary: "The inverse of the hyperbolic cosine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Acosh;
        function.run(call.one()).map(Outputs::list)
    },
};

const ATANH: Entry = Entry {
    name: "atanh",
    stored_as: "ATanh",
    in_nnabla: true,
    category: "maths",
    summary: "The inverse of the hyperbolic tangent.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Atanh;
        function.run(call.one()).map(Outputs::list)
    },
};

const ERF: Entry = Entry {
    name: "erf",
    stored_as: "Erf",
    in_nnabla: true,
    category: "maths",
    summary: "The error function.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Erf;
        function.run(call.one()).map(Outputs::list)
    },
};

const EQUAL: Entry = Entry {
    name: "equal",
    stored_as: "Equal",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where `x0` is equal to `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Equal;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const EQUAL_SCALAR: Entry = Entry {
    name: "equal_scalar",
    stored_as: "EqualScalar",
    in_nnabla: true,
    category: "logic",
    summary: "Marks the elements that are equal to a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::EqualScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const NOT_EQUAL: Entry = Entry {
    name: "not_equal",
    stored_as: "NotEqual",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where `x0` is not equal to `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::NotEqual;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const NOT_EQUAL_SCALAR: Entry = Entry {
    name: "not_equal_scalar",
    stored_as: "NotEqualScalar",
    in_nnabla: true,
    category: "logic",
    summary: "Marks the elements that are not equal to a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::NotEqualScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const GREATER: Entry = Entry {
    name: "greater",
    stored_as: "Greater",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where `x0` is greater than `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Greater;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const GREATER_SCALAR: Entry = Entry {
    name: "greater_scalar",
    stored_as: "GreaterScalar",
    in_nnabla: true,
    category: "logic",
    summary: "Marks the elements that are greater than a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::GreaterScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const GREATER_EQUAL: Entry = Entry {
    name: "greater_equal",
    stored_as: "GreaterEqual",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where `x0` is at least `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::GreaterEqual;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const GREATER_EQUAL_SCALAR: Entry = Entry {
    name: "greater_equal_scalar",
    stored_as: "GreaterEqualScalar",
    in_nnabla: true,
    category: "logic",
    summary: "Marks the elements that are at least a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::GreaterEqualScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const LESS: Entry = Entry {
    name: "less",
    stored_as: "Less",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where `x0` is less than `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Less;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const LESS_SCALAR: Entry = Entry {
    name: "less_scalar",
    stored_as: "LessScalar",
    in_nnabla: true,
    category: "logic",
    summary: "Marks the elements that are less than a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::LessScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const LESS_EQUAL: Entry = Entry {
    name: "less_equal",
    stored_as: "LessEqual",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where `x0` is at most `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::LessEqual;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const LESS_EQUAL_SCALAR: Entry = Entry {
    name: "less_equal_scalar",
    stored_as: "LessEqualScalar",
    in_nnabla: true,
    category: "logic",
    summary: "Marks the elements that are at most a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::LessEqualScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const LOGICAL_AND: Entry = Entry {
    name: "logical_and",
    stored_as: "LogicalAnd",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where, of two variables, both are true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::LogicalAnd;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const LOGICAL_AND_SCALAR: Entry = Entry {
    name: "logical_and_scalar",
    stored_as: "LogicalAndScalar",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where, of an element and a scalar, both are true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "bool", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::LogicalAndScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const LOGICAL_OR: Entry = Entry {
    name: "logical_or",
    stored_as: "LogicalOr",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where, of two variables, at least one is true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::LogicalOr;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const LOGICAL_OR_SCALAR: Entry = Entry {
    name: "logical_or_scalar",
    stored_as: "LogicalOrScalar",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where, of an element and a scalar, at least one is true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "bool", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::LogicalOrScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const LOGICAL_XOR: Entry = Entry {
    name: "logical_xor",
    stored_as: "LogicalXor",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where, of two variables, exactly one is true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::LogicalXor;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const LOGICAL_XOR_SCALAR: Entry = Entry {
    name: "logical_xor_scalar",
    stored_as: "LogicalXorScalar",
    in_nnabla: true,
    category: "logic",
    summary: "Marks where, of an element and a scalar, exactly one is true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "bool", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::LogicalXorScalar { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const LOGICAL_NOT: Entry = Entry {
    name: "logical_not",
    stored_as: "LogicalNot",
    in_nnabla: true,
    category: "logic",
    summary: "Marks the elements that are false.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::LogicalNot;
        function.run(call.one()).map(Outputs::list)
    },
};

const ISNAN: Entry = Entry {
    name: "isnan",
    stored_as: "IsNaN",
    in_nnabla: true,
    category: "logic",
    summary: "Marks the elements that are NaN.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Isnan;
        function.run(call.one()).map(Outputs::list)
    },
};

const ISINF: Entry = Entry {
    name: "isinf",
    stored_as: "IsInf",
    in_nnabla: true,
    category: "logic",
    summary: "Marks the elements that are infinite.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Isinf;
        function.run(call.one()).map(Outputs::list)
    },
};

const RESET_NAN: Entry = Entry {
    name: "reset_nan",
    stored_as: "ResetNaN",
    in_nnabla: true,
    category: "logic",
    summary: "Replaces NaN by a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("0.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::ResetNan { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const RESET_INF: Entry = Entry {
    name: "reset_inf",
    stored_as: "ResetInf",
    in_nnabla: true,
    category: "logic",
    summary: "Replaces both infinities by a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("0.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::ResetInf { val: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const IF_ELSE: Entry = Entry {
    name: "if_else",
    stored_as: "IfElse",
    in_nnabla: false,
    category: "logic",
    summary: "Chooses between two variables, as NumPy's `where` does. The three broadcast, and the condition may have any dtype.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "condition", arity: Arity::One },
        Port { name: "x_true", arity: Arity::One },
        Port { name: "x_false", arity: Arity::One },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::IfElse;
        function.run(call.one(), call.one(), call.one()).map(Outputs::list)
    },
};

const WHERE: Entry = Entry {
    name: "where",
    stored_as: "Where",
    in_nnabla: true,
    category: "logic",
    summary: "NNabla's `where`: like `if_else`, but a condition of lower rank is matched with the first axes.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "condition", arity: Arity::One },
        Port { name: "x_true", arity: Arity::One },
        Port { name: "x_false", arity: Arity::One },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::WhereLeading;
        function.run(call.one(), call.one(), call.one()).map(Outputs::list)
    },
};

const BOOL_FILL: Entry = Entry {
    name: "bool_fill",
    stored_as: "BoolFill",
    in_nnabla: true,
    category: "logic",
    summary: "Replaces by a scalar the elements that a mask marks. The mask broadcasts.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "data", arity: Arity::One }, Port { name: "mask", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "value", kind: "f64", default: Some("0.0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::BoolFill { value: call.argument(0)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const CONSTANT: Entry = Entry {
    name: "constant",
    stored_as: "Constant",
    in_nnabla: true,
    category: "creation",
    summary: "A variable that holds one value everywhere.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "val", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Constant { val: call.argument(0)?, shape: call.argument(1)? };
        function.run().map(Outputs::list)
    },
};

const ARANGE: Entry = Entry {
    name: "arange",
    stored_as: "Arange",
    in_nnabla: true,
    category: "creation",
    summary: "Evenly spaced values, up to an end that is left out.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "start", kind: "f64", default: None, in_nnabla: true },
        Argument { name: "stop", kind: "f64", default: None, in_nnabla: true },
        Argument { name: "step", kind: "f64", default: Some("1.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Arange { start: call.argument(0)?, stop: call.argument(1)?, step: call.argument(2)? };
        function.run().map(Outputs::list)
    },
};

const LINSPACE: Entry = Entry {
    name: "linspace",
    stored_as: "Linspace",
    in_nnabla: true,
    category: "creation",
    summary: "A number of evenly spaced values, with both ends.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "start", kind: "f64", default: None, in_nnabla: true },
        Argument { name: "stop", kind: "f64", default: None, in_nnabla: true },
        Argument { name: "num", kind: "usize", default: None, in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Linspace { start: call.argument(0)?, stop: call.argument(1)?, num: call.argument(2)? };
        function.run().map(Outputs::list)
    },
};

const EYE: Entry = Entry {
    name: "eye",
    stored_as: "Eye",
    in_nnabla: false,
    category: "creation",
    summary: "The identity matrix.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "size", kind: "usize", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Eye { size: call.argument(0)? };
        function.run().map(Outputs::list)
    },
};

const EYE_LIKE: Entry = Entry {
    name: "eye_like",
    stored_as: "EyeLike",
    in_nnabla: true,
    category: "creation",
    summary: "A matrix of the input's shape and dtype, with ones on a diagonal.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "k", kind: "isize", default: Some("0"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::EyeLike { k: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const ONE_HOT: Entry = Entry {
    name: "one_hot",
    stored_as: "OneHot",
    in_nnabla: true,
    category: "creation",
    summary: "Marks with a one the position that each index names.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "shape", kind: "Shape", default: None, in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::OneHot { shape: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const BATCH_DET: Entry = Entry {
    name: "batch_det",
    stored_as: "BatchDet",
    in_nnabla: true,
    category: "linear_algebra",
    summary: "The determinant. Its gradient is an error for a singular matrix.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::BatchDet;
        function.run(call.one()).map(Outputs::list)
    },
};

const BATCH_LOGDET: Entry = Entry {
    name: "batch_logdet",
    stored_as: "BatchLogdet",
    in_nnabla: true,
    category: "linear_algebra",
    summary: "The logarithm of the determinant's absolute value.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::BatchLogdet;
        function.run(call.one()).map(Outputs::list)
    },
};

const BATCH_INV: Entry = Entry {
    name: "batch_inv",
    stored_as: "BatchInv",
    in_nnabla: true,
    category: "linear_algebra",
    summary: "The inverse. A singular matrix is an error.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::BatchInv;
        function.run(call.one()).map(Outputs::list)
    },
};

const BATCH_CHOLESKY: Entry = Entry {
    name: "batch_cholesky",
    stored_as: "BatchCholesky",
    in_nnabla: true,
    category: "linear_algebra",
    summary: "The Cholesky factor of a matrix's symmetric part. It is an error if that is not positive definite.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "upper", kind: "bool", default: Some("false"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::BatchCholesky { upper: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const INTERPOLATE: Entry = Entry {
    name: "interpolate",
    stored_as: "Interpolate",
    in_nnabla: true,
    category: "resampling",
    summary: "Resizes the last axes.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "output_size", kind: "Shape", default: None, in_nnabla: true },
        Argument { name: "mode", kind: "Interpolation", default: None, in_nnabla: true },
        Argument { name: "align_corners", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "half_pixel", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "half_pixel_for_nn", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "single_from_first", kind: "bool", default: Some("true"), in_nnabla: false },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Interpolate {
            output_size: call.argument(0)?,
            mode: call.argument(1)?,
            align_corners: call.argument(2)?,
            half_pixel: call.argument(3)?,
            half_pixel_for_nn: call.argument(4)?,
            channel_last: call.argument(5)?,
            single_from_first: call.argument(6)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const ONNX_RESIZE: Entry = Entry {
    name: "onnx_resize",
    stored_as: "ONNXResize",
    in_nnabla: true,
    category: "resampling",
    summary: "Resizes any axes, as ONNX's `Resize` does.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "roi", kind: "List<f64>", default: Some("[]"), in_nnabla: true },
        Argument { name: "scales", kind: "List<f64>", default: Some("[]"), in_nnabla: true },
        Argument { name: "sizes", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "mode", kind: "Interpolation", default: Some("\"nearest\""), in_nnabla: true },
        Argument {
            name: "coordinate_transformation_mode",
            kind: "CoordinateMode",
            default: Some("\"half_pixel\""),
            in_nnabla: true,
        },
        Argument { name: "cubic_coeff_a", kind: "f64", default: Some("-0.75"), in_nnabla: true },
        Argument { name: "exclude_outside", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "extrapolation_value", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument {
            name: "nearest_mode",
            kind: "NearestMode",
            default: Some("\"round_prefer_floor\""),
            in_nnabla: true,
        },
    ],
    ignored: &[],
    run: |call| {
        let function = f::OnnxResize {
            roi: call.argument(0)?,
            scales: call.argument(1)?,
            sizes: call.argument(2)?,
            mode: call.argument(3)?,
            coordinate_transformation_mode: call.argument(4)?,
            cubic_coeff_a: call.argument(5)?,
            exclude_outside: call.argument(6)?,
            extrapolation_value: call.argument(7)?,
            nearest_mode: call.argument(8)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const AFFINE_GRID: Entry = Entry {
    name: "affine_grid",
    stored_as: "AffineGrid",
    in_nnabla: true,
    category: "resampling",
    summary: "The grid for `warp_by_grid` of affine maps, `(batch, 2, 3)` for images or `(batch, 3, 4)` for volumes.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "theta", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "size", kind: "Shape", default: None, in_nnabla: true },
        Argument { name: "align_corners", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::AffineGrid { size: call.argument(0)?, align_corners: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const WARP_BY_GRID: Entry = Entry {
    name: "warp_by_grid",
    stored_as: "WarpByGrid",
    in_nnabla: true,
    category: "resampling",
    summary: "Samples images or volumes at the points of `grid`, whose last axis holds `(x, y)` or `(x, y, z)` from -1 to 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "grid", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "mode", kind: "Interpolation", default: Some("\"linear\""), in_nnabla: true },
        Argument { name: "padding_mode", kind: "WarpPadding", default: Some("\"zero\""), in_nnabla: true },
        Argument { name: "align_corners", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::WarpByGrid {
            mode: call.argument(0)?,
            padding_mode: call.argument(1)?,
            align_corners: call.argument(2)?,
            channel_last: call.argument(3)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const WARP_BY_FLOW: Entry = Entry {
    name: "warp_by_flow",
    stored_as: "WarpByFlow",
    in_nnabla: true,
    category: "resampling",
    summary: "Samples `(batch, channels, height, width)` at each pixel plus its flow. The edge continues outside the image.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "data", arity: Arity::One }, Port { name: "flow", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::WarpByFlow;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const FFT: Entry = Entry {
    name: "fft",
    stored_as: "FFT",
    in_nnabla: true,
    category: "signal",
    summary: "The discrete Fourier transform. The last axis holds the real and the imaginary part.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "signal_ndim", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "normalized", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Fft { signal_ndim: call.argument(0)?, normalized: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const IFFT: Entry = Entry {
    name: "ifft",
    stored_as: "IFFT",
    in_nnabla: true,
    category: "signal",
    summary: "The inverse of the discrete Fourier transform. The last axis holds the real and the imaginary part.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "signal_ndim", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "normalized", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Ifft { signal_ndim: call.argument(0)?, normalized: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const STFT: Entry = Entry {
    name: "stft",
    stored_as: "STFT",
    in_nnabla: true,
    category: "signal",
    summary: "The short-time Fourier transform of `(batch, samples)`, as two parts of `(batch, fft_size / 2 + 1, frames)`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y_r", arity: Arity::One }, Port { name: "y_i", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "window_size", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "stride", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "fft_size", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "window_type", kind: "WindowType", default: Some("\"hanning\""), in_nnabla: true },
        Argument { name: "center", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "pad_mode", kind: "SignalPadMode", default: Some("\"reflect\""), in_nnabla: true },
        Argument { name: "as_istft_backward", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Stft {
            window_size: call.argument(0)?,
            stride: call.argument(1)?,
            fft_size: call.argument(2)?,
            window_type: call.argument(3)?,
            center: call.argument(4)?,
            pad_mode: call.argument(5)?,
            as_istft_backward: call.argument(6)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const ISTFT: Entry = Entry {
    name: "istft",
    stored_as: "ISTFT",
    in_nnabla: true,
    category: "signal",
    summary: "The inverse of `stft`. It is an error if the windows leave a sample uncovered.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "y_r", arity: Arity::One }, Port { name: "y_i", arity: Arity::One }],
    outputs: &[Port { name: "x", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "window_size", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "stride", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "fft_size", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "window_type", kind: "WindowType", default: Some("\"hanning\""), in_nnabla: true },
        Argument { name: "center", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "pad_mode", kind: "SignalPadMode", default: Some("\"reflect\""), in_nnabla: true },
        Argument { name: "as_stft_backward", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Istft {
            window_size: call.argument(0)?,
            stride: call.argument(1)?,
            fft_size: call.argument(2)?,
            window_type: call.argument(3)?,
            center: call.argument(4)?,
            pad_mode: call.argument(5)?,
            as_stft_backward: call.argument(6)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const ROI_ALIGN: Entry = Entry {
    name: "roi_align",
    stored_as: "RoiAlign",
    in_nnabla: true,
    category: "detection",
    summary: "Pools each box of an image to one size, by averaging bilinear samples (He et al., 2017).",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "input", arity: Arity::One }, Port { name: "boxes", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "output_size", kind: "Shape", default: None, in_nnabla: true },
        Argument { name: "spatial_scale", kind: "List<f64>", default: Some("[1.0,1.0]"), in_nnabla: true },
        Argument { name: "sampling_ratio", kind: "isize", default: Some("-1"), in_nnabla: true },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::RoiAlign {
            output_size: call.argument(0)?,
            spatial_scale: call.argument(1)?,
            sampling_ratio: call.argument(2)?,
            channel_last: call.argument(3)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const NMS_DETECTION2D: Entry = Entry {
    name: "nms_detection2d",
    stored_as: "NmsDetection2d",
    in_nnabla: true,
    category: "detection",
    summary: "Zeroes the scores of boxes that are weak, or that overlap a better one, as YOLO does.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "thresh", kind: "f64", default: Some("0.5"), in_nnabla: true },
        Argument { name: "nms", kind: "f64", default: Some("0.45"), in_nnabla: true },
        Argument { name: "nms_per_class", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function =
            f::NmsDetection2d { thresh: call.argument(0)?, nms: call.argument(1)?, nms_per_class: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const ONNX_NON_MAX_SUPPRESSION: Entry = Entry {
    name: "onnx_non_max_suppression",
    stored_as: "ONNXNonMaxSuppression",
    in_nnabla: true,
    category: "detection",
    summary: "Chooses the best boxes that do not overlap, as rows of image, class and box. Their number depends on the values.",
    derivative: Derivative::None,
    inputs: &[Port { name: "boxes", arity: Arity::One }, Port { name: "scores", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "center_point_box", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "max_output_boxes_per_class", kind: "usize", default: Some("0"), in_nnabla: true },
        Argument { name: "iou_threshold", kind: "f64", default: Some("0.0"), in_nnabla: true },
        Argument { name: "score_threshold", kind: "f64", default: Some("0.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::OnnxNonMaxSuppression {
            center_point_box: call.argument(0)?,
            max_output_boxes_per_class: call.argument(1)?,
            iou_threshold: call.argument(2)?,
            score_threshold: call.argument(3)?,
        };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const FIXED_POINT_QUANTIZE: Entry = Entry {
    name: "fixed_point_quantize",
    stored_as: "FixedPointQuantize",
    in_nnabla: true,
    category: "quantization",
    summary: "Rounds to a multiple of `delta` that `n` bits can count.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "sign", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "n", kind: "usize", default: Some("8"), in_nnabla: true },
        Argument { name: "delta", kind: "f64", default: Some("0.0625"), in_nnabla: true },
        Argument { name: "ste_fine_grained", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::FixedPointQuantize {
            sign: call.argument(0)?,
            n: call.argument(1)?,
            delta: call.argument(2)?,
            ste_fine_grained: call.argument(3)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const POW2_QUANTIZE: Entry = Entry {
    name: "pow2_quantize",
    stored_as: "Pow2Quantize",
    in_nnabla: true,
    category: "quantization",
    summary: "Rounds to a power of two whose exponent `n` bits can count.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "sign", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "with_zero", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "n", kind: "usize", default: Some("8"), in_nnabla: true },
        Argument { name: "m", kind: "i32", default: Some("1"), in_nnabla: true },
        Argument { name: "ste_fine_grained", kind: "bool", default: Some("true"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::Pow2Quantize {
            sign: call.argument(0)?,
            with_zero: call.argument(1)?,
            n: call.argument(2)?,
            m: call.argument(3)?,
            ste_fine_grained: call.argument(4)?,
        };
        function.run(call.one()).map(Outputs::list)
    },
};

const MIN_MAX_QUANTIZE: Entry = Entry {
    name: "min_max_quantize",
    stored_as: "MinMaxQuantize",
    in_nnabla: true,
    category: "quantization",
    summary: "Rounds to one of the levels `ql_min` to `ql_max`, spread over the range `qr_min` to `qr_max` so that zero is one.",
    derivative: Derivative::Surrogate,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "qr_min", arity: Arity::One },
        Port { name: "qr_max", arity: Arity::One },
        Port { name: "ql_min", arity: Arity::One },
        Port { name: "ql_max", arity: Arity::One },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "decay", kind: "f64", default: Some("0.999"), in_nnabla: true },
        Argument { name: "x_min_max", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "ema", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "ste_fine_grained", kind: "bool", default: Some("true"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("0.01"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::MinMaxQuantize {
            decay: call.argument(0)?,
            x_min_max: call.argument(1)?,
            ema: call.argument(2)?,
            ste_fine_grained: call.argument(3)?,
            eps: call.argument(4)?,
        };
        function.run(call.one(), call.one(), call.one(), call.one(), call.one()).map(Outputs::list)
    },
};

const QUANTIZE_LINEAR: Entry = Entry {
    name: "quantize_linear",
    stored_as: "QuantizeLinear",
    in_nnabla: true,
    category: "quantization",
    summary: "The values of 8-bit integers that stand for `x`, still as floats.",
    derivative: Derivative::Surrogate,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "scale", arity: Arity::One },
        Port { name: "zero_point", arity: Arity::One },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "round_mode", kind: "RoundMode", default: Some("\"HALF_AWAY_FROM_ZERO\""), in_nnabla: true },
        Argument { name: "narrow_range", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "dtype", kind: "usize", default: Some("1"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::QuantizeLinear {
            round_mode: call.argument(0)?,
            narrow_range: call.argument(1)?,
            dtype: call.argument(2)?,
        };
        function.run(call.one(), call.one(), call.one()).map(Outputs::list)
    },
};

const DEQUANTIZE_LINEAR: Entry = Entry {
    name: "dequantize_linear",
    stored_as: "DequantizeLinear",
    in_nnabla: true,
    category: "quantization",
    summary: "The values that quantised ones stand for.",
    derivative: Derivative::Exact,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "scale", arity: Arity::One },
        Port { name: "zero_point", arity: Arity::One },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::DequantizeLinear;
        function.run(call.one(), call.one(), call.one()).map(Outputs::list)
    },
};

const PRUNE: Entry = Entry {
    name: "prune",
    stored_as: "Prune",
    in_nnabla: true,
    category: "quantization",
    summary: "Zeroes the elements of least absolute value.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "rate", kind: "f64", default: Some("0.9"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Prune { rate: call.argument(0)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const BINARY_SIGMOID: Entry = Entry {
    name: "binary_sigmoid",
    stored_as: "BinarySigmoid",
    in_nnabla: true,
    category: "quantization",
    summary: "A step from 0 to 1.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::BinarySigmoid;
        function.run(call.one()).map(Outputs::list)
    },
};

const BINARY_TANH: Entry = Entry {
    name: "binary_tanh",
    stored_as: "BinaryTanh",
    in_nnabla: true,
    category: "quantization",
    summary: "A step from -1 to 1.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::BinaryTanh;
        function.run(call.one()).map(Outputs::list)
    },
};

const BINARY_WEIGHT: Entry = Entry {
    name: "binary_weight",
    stored_as: "BinaryWeight",
    in_nnabla: false,
    category: "quantization",
    summary: "The signs of a weight, times the mean absolute value of each output's (Rastegari et al., 2016).",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "w", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: None, in_nnabla: true },
        Argument { name: "quantize_zero_to", kind: "f64", default: Some("1.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::BinaryWeight { axis: call.argument(0)?, quantize_zero_to: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const INQ_QUANTIZE: Entry = Entry {
    name: "inq_quantize",
    stored_as: "InqQuantize",
    in_nnabla: false,
    category: "quantization",
    summary: "Fixes more and more of a weight at powers of two, while the rest trains on (Zhou et al., 2017).",
    derivative: Derivative::Surrogate,
    inputs: &[
        Port { name: "weight", arity: Arity::One },
        Port { name: "fixed", arity: Arity::One },
        Port { name: "held", arity: Arity::Optional },
        Port { name: "count", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "num_bits", kind: "usize", default: Some("4"), in_nnabla: true },
        Argument { name: "inq_iterations", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument {
            name: "selection_algorithm",
            kind: "InqSelection",
            default: Some("\"largest_abs\""),
            in_nnabla: true,
        },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::InqQuantize {
            num_bits: call.argument(0)?,
            inq_iterations: call.argument(1)?,
            selection_algorithm: call.argument(2)?,
            seed: call.argument(3)?,
        };
        function.run(call.one(), call.one(), call.optional(), call.optional()).map(Outputs::list)
    },
};

const BINARY_CONNECT_AFFINE: Entry = Entry {
    name: "binary_connect_affine",
    stored_as: "BinaryConnectAffine",
    in_nnabla: true,
    category: "quantization",
    summary: "`affine` with the signs of its weight, which `binary_weight` stores.",
    derivative: Derivative::Surrogate,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "binary_weight", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "quantize_zero_to", kind: "f64", default: Some("1.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::BinaryConnectAffine { base_axis: call.argument(0)?, quantize_zero_to: call.argument(1)? };
        function.run(call.one(), call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const BINARY_CONNECT_CONVOLUTION: Entry = Entry {
    name: "binary_connect_convolution",
    stored_as: "BinaryConnectConvolution",
    in_nnabla: true,
    category: "quantization",
    summary: "`convolution` with the signs of its weight, which `binary_weight` stores.",
    derivative: Derivative::Surrogate,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "binary_weight", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "quantize_zero_to", kind: "f64", default: Some("1.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::BinaryConnectConvolution {
            base_axis: call.argument(0)?,
            pad: call.argument(1)?,
            stride: call.argument(2)?,
            dilation: call.argument(3)?,
            group: call.argument(4)?,
            quantize_zero_to: call.argument(5)?,
        };
        function.run(call.one(), call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const BINARY_WEIGHT_AFFINE: Entry = Entry {
    name: "binary_weight_affine",
    stored_as: "BinaryWeightAffine",
    in_nnabla: true,
    category: "quantization",
    summary: "`affine` with the scaled signs of its weight. `binary_weight` stores the signs, and `alpha` the scales.",
    derivative: Derivative::Surrogate,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "binary_weight", arity: Arity::One },
        Port { name: "alpha", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "quantize_zero_to", kind: "f64", default: Some("1.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::BinaryWeightAffine { base_axis: call.argument(0)?, quantize_zero_to: call.argument(1)? };
        function.run(call.one(), call.one(), call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const BINARY_WEIGHT_CONVOLUTION: Entry = Entry {
    name: "binary_weight_convolution",
    stored_as: "BinaryWeightConvolution",
    in_nnabla: true,
    category: "quantization",
    summary: "`convolution` with the scaled signs of its weight. `binary_weight` stores the signs, and `alpha` the scales.",
    derivative: Derivative::Surrogate,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "binary_weight", arity: Arity::One },
        Port { name: "alpha", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "quantize_zero_to", kind: "f64", default: Some("1.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::BinaryWeightConvolution {
            base_axis: call.argument(0)?,
            pad: call.argument(1)?,
            stride: call.argument(2)?,
            dilation: call.argument(3)?,
            group: call.argument(4)?,
            quantize_zero_to: call.argument(5)?,
        };
        function.run(call.one(), call.one(), call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const INQ_AFFINE: Entry = Entry {
    name: "inq_affine",
    stored_as: "INQAffine",
    in_nnabla: true,
    category: "quantization",
    summary: "`affine` with `inq_quantize` of its weight.",
    derivative: Derivative::Surrogate,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "indicator_fixedweights", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "num_bits", kind: "usize", default: Some("4"), in_nnabla: true },
        Argument { name: "inq_iterations", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument {
            name: "selection_algorithm",
            kind: "InqSelection",
            default: Some("\"largest_abs\""),
            in_nnabla: true,
        },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::InqAffine {
            base_axis: call.argument(0)?,
            num_bits: call.argument(1)?,
            inq_iterations: call.argument(2)?,
            selection_algorithm: call.argument(3)?,
            seed: call.argument(4)?,
        };
        function.run(call.one(), call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const INQ_CONVOLUTION: Entry = Entry {
    name: "inq_convolution",
    stored_as: "INQConvolution",
    in_nnabla: true,
    category: "quantization",
    summary: "`convolution` with `inq_quantize` of its weight.",
    derivative: Derivative::Surrogate,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "weight", arity: Arity::One },
        Port { name: "indicator_fixedweights", arity: Arity::One },
        Port { name: "bias", arity: Arity::Optional },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true },
        Argument { name: "num_bits", kind: "usize", default: Some("4"), in_nnabla: true },
        Argument { name: "inq_iterations", kind: "Shape", default: Some("[]"), in_nnabla: true },
        Argument {
            name: "selection_algorithm",
            kind: "InqSelection",
            default: Some("\"largest_abs\""),
            in_nnabla: true,
        },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::InqConvolution {
            base_axis: call.argument(0)?,
            pad: call.argument(1)?,
            stride: call.argument(2)?,
            dilation: call.argument(3)?,
            group: call.argument(4)?,
            num_bits: call.argument(5)?,
            inq_iterations: call.argument(6)?,
            selection_algorithm: call.argument(7)?,
            seed: call.argument(8)?,
        };
        function.run(call.one(), call.one(), call.one(), call.optional()).map(Outputs::list)
    },
};

const CLIP_GRAD_BY_VALUE: Entry = Entry {
    name: "clip_grad_by_value",
    stored_as: "ClipGradByValue",
    in_nnabla: true,
    category: "gradients",
    summary: "The input, whose gradient is limited to a range on the way back.",
    derivative: Derivative::Surrogate,
    inputs: &[
        Port { name: "x", arity: Arity::One },
        Port { name: "min", arity: Arity::One },
        Port { name: "max", arity: Arity::One },
    ],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::ClipGradByValue;
        function.run(call.one(), call.one(), call.one()).map(Outputs::list)
    },
};

const CLIP_GRAD_BY_NORM: Entry = Entry {
    name: "clip_grad_by_norm",
    stored_as: "ClipGradByNorm",
    in_nnabla: true,
    category: "gradients",
    summary: "The input, whose gradient is scaled to a given length on the way back, whether it is longer or shorter.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "clip_norm", kind: "f64", default: Some("1.0"), in_nnabla: true },
        Argument { name: "axes", kind: "Option<List<isize>>", default: Some("null"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::ClipGradByNorm { clip_norm: call.argument(0)?, axes: call.argument(1)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const TOP_K_GRAD: Entry = Entry {
    name: "top_k_grad",
    stored_as: "TopKGrad",
    in_nnabla: true,
    category: "gradients",
    summary: "The input, of whose gradient only each sample's `k` greatest elements pass.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "k", kind: "usize", default: None, in_nnabla: true },
        Argument { name: "abs", kind: "bool", default: Some("false"), in_nnabla: true },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::TopKGrad { k: call.argument(0)?, abs: call.argument(1)?, base_axis: call.argument(2)? };
        function.run(call.one()).map(Outputs::list)
    },
};

const UNLINK: Entry = Entry {
    name: "unlink",
    stored_as: "Unlink",
    in_nnabla: true,
    category: "gradients",
    summary: "The input, cut off from its gradient: `Variable::detach` under the name that model files use.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Unlink;
        function.run(call.one()).map(Outputs::list)
    },
};

const SINK: Entry = Entry {
    name: "sink",
    stored_as: "Sink",
    in_nnabla: true,
    category: "gradients",
    summary: "A zero that depends on all its inputs, so that one pass covers them.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "one_input_grad", kind: "bool", default: Some("true"), in_nnabla: true }],
    ignored: &[],
    run: |call| {
        let function = f::Sink { one_input_grad: call.argument(0)? };
        function.run(call.many()).map(Outputs::list)
    },
};

const ASSIGN: Entry = Entry {
    name: "assign",
    stored_as: "Assign",
    in_nnabla: true,
    category: "gradients",
    summary: "Copies `src` into `dst` each time that it is computed, and returns it. The gradient goes to `dst`.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "dst", arity: Arity::One }, Port { name: "src", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    run: |call| {
        let function = f::Assign;
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};

const VAT_NOISE: Entry = Entry {
    name: "vat_noise",
    stored_as: "VATNoise",
    in_nnabla: true,
    category: "gradients",
    summary: "Scales each sample to a given length, and on the way back stores the scaled gradient in `w`.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "w", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true },
        Argument { name: "eps", kind: "f64", default: Some("1.0"), in_nnabla: true },
    ],
    ignored: &[],
    run: |call| {
        let function = f::VatNoise { base_axis: call.argument(0)?, eps: call.argument(1)? };
        function.run(call.one(), call.one()).map(Outputs::list)
    },
};
