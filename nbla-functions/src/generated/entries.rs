// Generated from build-templates/specification by `cargo run -p build-templates`.

use nbla_core::Result;
use serde_json::Value;

use crate::f;
use crate::registry::arguments::{FromValue, ToValue, choose};
use crate::registry::{Argument, Arity, Derivative, Entry, Operation, Port, Variant};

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
    elementwise: true,
    category: "activations",
    summary: "The rectified linear unit.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    read: |_| {
        let function = f::Relu;
        Ok(Operation::Relu(function))
    },
};

const LEAKY_RELU: Entry = Entry {
    name: "leaky_relu",
    stored_as: "LeakyReLU",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "The rectifier with a slope below zero.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "alpha", kind: "f64", default: Some("0.1"), in_nnabla: true, evaluation: None }],
    ignored: &["inplace"],
    read: |given| {
        let function = f::LeakyRelu { alpha: given.argument(0)? };
        Ok(Operation::LeakyRelu(function))
    },
};

const ELU: Entry = Entry {
    name: "elu",
    stored_as: "ELU",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "The exponential linear unit.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "alpha", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Elu { alpha: given.argument(0)? };
        Ok(Operation::Elu(function))
    },
};

const SELU: Entry = Entry {
    name: "selu",
    stored_as: "SELU",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "The scaled exponential linear unit, which keeps the mean and the variance steady.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "scale", kind: "f64", default: Some("1.05070098735548"), in_nnabla: true, evaluation: None },
        Argument { name: "alpha", kind: "f64", default: Some("1.673263242354377"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Selu { scale: given.argument(0)?, alpha: given.argument(1)? };
        Ok(Operation::Selu(function))
    },
};

const SIGMOID: Entry = Entry {
    name: "sigmoid",
    stored_as: "Sigmoid",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "The logistic function.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Sigmoid;
        Ok(Operation::Sigmoid(function))
    },
};

const TANH: Entry = Entry {
    name: "tanh",
    stored_as: "Tanh",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "The hyperbolic tangent.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Tanh;
        Ok(Operation::Tanh(function))
    },
};

const SOFTMAX: Entry = Entry {
    name: "softmax",
    stored_as: "Softmax",
    in_nnabla: true,
    elementwise: false,
    category: "activations",
    summary: "Turns scores into probabilities along an axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Softmax { axis: given.argument(0)? };
        Ok(Operation::Softmax(function))
    },
};

const LOG_SOFTMAX: Entry = Entry {
    name: "log_softmax",
    stored_as: "LogSoftmax",
    in_nnabla: true,
    elementwise: false,
    category: "activations",
    summary: "Turns scores into log-probabilities along an axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::LogSoftmax { axis: given.argument(0)? };
        Ok(Operation::LogSoftmax(function))
    },
};

const GELU: Entry = Entry {
    name: "gelu",
    stored_as: "GELU",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "The Gaussian error linear unit, in its tanh form.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Gelu;
        Ok(Operation::Gelu(function))
    },
};

const GELU_EXACT: Entry = Entry {
    name: "gelu_exact",
    stored_as: "GeluExact",
    in_nnabla: false,
    elementwise: true,
    category: "activations",
    summary: "The Gaussian error linear unit, with no approximation.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::GeluExact;
        Ok(Operation::GeluExact(function))
    },
};

const SWISH: Entry = Entry {
    name: "swish",
    stored_as: "Swish",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "The input times its sigmoid, also known as SiLU.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Swish;
        Ok(Operation::Swish(function))
    },
};

const MISH: Entry = Entry {
    name: "mish",
    stored_as: "Mish",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "A smooth rectifier that dips below zero.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Mish;
        Ok(Operation::Mish(function))
    },
};

const PRELU: Entry = Entry {
    name: "prelu",
    stored_as: "PReLU",
    in_nnabla: true,
    elementwise: false,
    category: "activations",
    summary: "The rectifier with a learned slope: one in all, or one for each channel.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "slope", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Prelu { base_axis: given.argument(0)? };
        Ok(Operation::Prelu(function))
    },
};

const RELU6: Entry = Entry {
    name: "relu6",
    stored_as: "ReLU6",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "The rectifier, capped at six.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Relu6;
        Ok(Operation::Relu6(function))
    },
};

const CRELU: Entry = Entry {
    name: "crelu",
    stored_as: "CReLU",
    in_nnabla: true,
    elementwise: false,
    category: "activations",
    summary: "Rectifies the input and its negation, and joins the two.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Crelu { axis: given.argument(0)? };
        Ok(Operation::Crelu(function))
    },
};

const CELU: Entry = Entry {
    name: "celu",
    stored_as: "CELU",
    in_nnabla: true,
    elementwise: false,
    category: "activations",
    summary: "Applies the exponential linear unit to the input and to its negation, and joins the two.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "alpha", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
        Argument { name: "axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Celu { alpha: given.argument(0)?, axis: given.argument(1)? };
        Ok(Operation::Celu(function))
    },
};

const HARD_SIGMOID: Entry = Entry {
    name: "hard_sigmoid",
    stored_as: "HardSigmoid",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "A sigmoid made of three straight lines.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::HardSigmoid;
        Ok(Operation::HardSigmoid(function))
    },
};

const HARD_TANH: Entry = Entry {
    name: "hard_tanh",
    stored_as: "HardTanh",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "A tanh made of three straight lines.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::HardTanh;
        Ok(Operation::HardTanh(function))
    },
};

const LOG_SIGMOID: Entry = Entry {
    name: "log_sigmoid",
    stored_as: "LogSigmoid",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "The logarithm of the sigmoid, accurate for any input.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::LogSigmoid;
        Ok(Operation::LogSigmoid(function))
    },
};

const SOFTPLUS: Entry = Entry {
    name: "softplus",
    stored_as: "SoftPlus",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "A smooth rectifier.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "beta", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Softplus { beta: given.argument(0)? };
        Ok(Operation::Softplus(function))
    },
};

const SOFTSIGN: Entry = Entry {
    name: "softsign",
    stored_as: "SoftSign",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "A squashing function with slowly flattening tails.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Softsign;
        Ok(Operation::Softsign(function))
    },
};

const TANH_SHRINK: Entry = Entry {
    name: "tanh_shrink",
    stored_as: "TanhShrink",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "What the hyperbolic tangent leaves of its input.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::TanhShrink;
        Ok(Operation::TanhShrink(function))
    },
};

const SINC: Entry = Entry {
    name: "sinc",
    stored_as: "Sinc",
    in_nnabla: true,
    elementwise: true,
    category: "activations",
    summary: "The unnormalised cardinal sine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Sinc;
        Ok(Operation::Sinc(function))
    },
};

const CROSS_ENTROPY: Entry = Entry {
    name: "cross_entropy",
    stored_as: "CrossEntropy",
    in_nnabla: false,
    elementwise: false,
    category: "losses",
    summary: "The mean cross-entropy of scores against class labels or probabilities, as in PyTorch.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument {
            name: "class_axis",
            kind: "Option<isize>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "ignore_label", kind: "isize", default: Some("-100"), in_nnabla: true, evaluation: None },
        Argument { name: "class_weights", kind: "List<f64>", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "label_smoothing", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::CrossEntropy {
            axis: given.argument(0)?,
            ignore_label: given.argument(1)?,
            class_weights: given.argument(2)?,
            label_smoothing: given.argument(3)?,
        };
        Ok(Operation::CrossEntropy(function))
    },
};

const SOFTMAX_CROSS_ENTROPY: Entry = Entry {
    name: "softmax_cross_entropy",
    stored_as: "SoftmaxCrossEntropy",
    in_nnabla: true,
    elementwise: false,
    category: "losses",
    summary: "The cross-entropy of scores against class labels, for each example.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None },
        Argument { name: "label_smoothing", kind: "f64", default: Some("0.0"), in_nnabla: false, evaluation: None },
        Argument {
            name: "ignore_label",
            kind: "Option<isize>",
            default: Some("null"),
            in_nnabla: false,
            evaluation: None,
        },
        Argument { name: "ignore_negative", kind: "bool", default: Some("true"), in_nnabla: false, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::SoftmaxCrossEntropy {
            axis: given.argument(0)?,
            label_smoothing: given.argument(1)?,
            ignore_label: given.argument(2)?,
            ignore_negative: given.argument(3)?,
        };
        Ok(Operation::SoftmaxCrossEntropy(function))
    },
};

const SIGMOID_CROSS_ENTROPY: Entry = Entry {
    name: "sigmoid_cross_entropy",
    stored_as: "SigmoidCrossEntropy",
    in_nnabla: true,
    elementwise: false,
    category: "losses",
    summary: "The cross-entropy of logits against targets from 0 to 1, accurate for any logit.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument {
        name: "check_range",
        kind: "bool",
        default: Some("false"),
        in_nnabla: false,
        evaluation: None,
    }],
    ignored: &[],
    read: |given| {
        let function = f::SigmoidCrossEntropy { check_range: given.argument(0)? };
        Ok(Operation::SigmoidCrossEntropy(function))
    },
};

const BINARY_CROSS_ENTROPY: Entry = Entry {
    name: "binary_cross_entropy",
    stored_as: "BinaryCrossEntropy",
    in_nnabla: true,
    elementwise: false,
    category: "losses",
    summary: "The cross-entropy of probabilities against targets from 0 to 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument {
        name: "check_range",
        kind: "bool",
        default: Some("false"),
        in_nnabla: false,
        evaluation: None,
    }],
    ignored: &[],
    read: |given| {
        let function = f::BinaryCrossEntropy { check_range: given.argument(0)? };
        Ok(Operation::BinaryCrossEntropy(function))
    },
};

const CATEGORICAL_CROSS_ENTROPY: Entry = Entry {
    name: "categorical_cross_entropy",
    stored_as: "CategoricalCrossEntropy",
    in_nnabla: true,
    elementwise: false,
    category: "losses",
    summary: "The cross-entropy of probabilities against class labels.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None },
        Argument {
            name: "ignore_label",
            kind: "Option<isize>",
            default: Some("null"),
            in_nnabla: false,
            evaluation: None,
        },
        Argument { name: "ignore_negative", kind: "bool", default: Some("true"), in_nnabla: false, evaluation: None },
        Argument { name: "check_range", kind: "bool", default: Some("false"), in_nnabla: false, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::CategoricalCrossEntropy {
            axis: given.argument(0)?,
            ignore_label: given.argument(1)?,
            ignore_negative: given.argument(2)?,
            check_range: given.argument(3)?,
        };
        Ok(Operation::CategoricalCrossEntropy(function))
    },
};

const SQUARED_ERROR: Entry = Entry {
    name: "squared_error",
    stored_as: "SquaredError",
    in_nnabla: true,
    elementwise: false,
    category: "losses",
    summary: "The square of the difference.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::SquaredError;
        Ok(Operation::SquaredError(function))
    },
};

const ABSOLUTE_ERROR: Entry = Entry {
    name: "absolute_error",
    stored_as: "AbsoluteError",
    in_nnabla: true,
    elementwise: false,
    category: "losses",
    summary: "The size of the difference.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::AbsoluteError;
        Ok(Operation::AbsoluteError(function))
    },
};

const HUBER_LOSS: Entry = Entry {
    name: "huber_loss",
    stored_as: "HuberLoss",
    in_nnabla: true,
    elementwise: false,
    category: "losses",
    summary: "The squared error near zero, continued by straight lines.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "delta", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::HuberLoss { delta: given.argument(0)? };
        Ok(Operation::HuberLoss(function))
    },
};

const EPSILON_INSENSITIVE_LOSS: Entry = Entry {
    name: "epsilon_insensitive_loss",
    stored_as: "EpsilonInsensitiveLoss",
    in_nnabla: true,
    elementwise: false,
    category: "losses",
    summary: "The part of the absolute error that lies past a margin.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "epsilon", kind: "f64", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::EpsilonInsensitiveLoss { epsilon: given.argument(0)? };
        Ok(Operation::EpsilonInsensitiveLoss(function))
    },
};

const KL_MULTINOMIAL: Entry = Entry {
    name: "kl_multinomial",
    stored_as: "KLMultinomial",
    in_nnabla: true,
    elementwise: false,
    category: "losses",
    summary: "The Kullback-Leibler divergence between two distributions, for each sample.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "p", arity: Arity::One }, Port { name: "q", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "check_range", kind: "bool", default: Some("false"), in_nnabla: false, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::KlMultinomial { base_axis: given.argument(0)?, check_range: given.argument(1)? };
        Ok(Operation::KlMultinomial(function))
    },
};

const ERROR_RATE: Entry = Entry {
    name: "error_rate",
    stored_as: "ErrorRate",
    in_nnabla: false,
    elementwise: false,
    category: "metrics",
    summary: "The share of the examples whose label is not among the `n` best scores. Ignored ones do not count, and a batch that has no others gives zero.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument {
            name: "class_axis",
            kind: "Option<isize>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "n", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "ignore_label", kind: "isize", default: Some("-100"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::ErrorRate { axis: given.argument(0)?, n: given.argument(1)?, ignore_label: given.argument(2)? };
        Ok(Operation::ErrorRate(function))
    },
};

const TOP_N_ERROR: Entry = Entry {
    name: "top_n_error",
    stored_as: "TopNError",
    in_nnabla: true,
    elementwise: false,
    category: "metrics",
    summary: "Marks the samples whose label is not among the `n` best scores. Ties and NaN count against it.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None },
        Argument { name: "n", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument {
            name: "ignore_label",
            kind: "Option<isize>",
            default: Some("null"),
            in_nnabla: false,
            evaluation: None,
        },
        Argument { name: "ignore_negative", kind: "bool", default: Some("true"), in_nnabla: false, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::TopNError {
            axis: given.argument(0)?,
            n: given.argument(1)?,
            ignore_label: given.argument(2)?,
            ignore_negative: given.argument(3)?,
        };
        Ok(Operation::TopNError(function))
    },
};

const BINARY_ERROR: Entry = Entry {
    name: "binary_error",
    stored_as: "BinaryError",
    in_nnabla: true,
    elementwise: false,
    category: "metrics",
    summary: "Marks the probabilities that fall on the other side of one half from their targets, or are NaN.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument {
        name: "check_range",
        kind: "bool",
        default: Some("false"),
        in_nnabla: false,
        evaluation: None,
    }],
    ignored: &[],
    read: |given| {
        let function = f::BinaryError { check_range: given.argument(0)? };
        Ok(Operation::BinaryError(function))
    },
};

const CONFUSION_MATRIX: Entry = Entry {
    name: "confusion_matrix",
    stored_as: "ConfusionMatrix",
    in_nnabla: true,
    elementwise: false,
    category: "metrics",
    summary: "Counts, as `i32`, how often each label meets each best-scoring class.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "target", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None },
        Argument {
            name: "ignore_label",
            kind: "Option<isize>",
            default: Some("null"),
            in_nnabla: false,
            evaluation: None,
        },
        Argument { name: "ignore_negative", kind: "bool", default: Some("true"), in_nnabla: false, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::ConfusionMatrix {
            axis: given.argument(0)?,
            ignore_label: given.argument(1)?,
            ignore_negative: given.argument(2)?,
        };
        Ok(Operation::ConfusionMatrix(function))
    },
};

const SUM: Entry = Entry {
    name: "sum",
    stored_as: "Sum",
    in_nnabla: true,
    elementwise: false,
    category: "reductions",
    summary: "The sum of the elements.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument {
            name: "axes",
            kind: "Option<List<isize>>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Sum { axes: given.argument(0)?, keep_dims: given.argument(1)? };
        Ok(Operation::Sum(function))
    },
};

const MEAN: Entry = Entry {
    name: "mean",
    stored_as: "Mean",
    in_nnabla: true,
    elementwise: false,
    category: "reductions",
    summary: "The mean of the elements.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument {
            name: "axes",
            kind: "Option<List<isize>>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Mean { axes: given.argument(0)?, keep_dims: given.argument(1)? };
        Ok(Operation::Mean(function))
    },
};

const VAR: Entry = Entry {
    name: "var",
    stored_as: "Var",
    in_nnabla: false,
    elementwise: false,
    category: "reductions",
    summary: "The variance of the elements.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument {
            name: "axes",
            kind: "Option<List<isize>>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "correction", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::Var { axes: given.argument(0)?, keep_dims: given.argument(1)?, correction: given.argument(2)? };
        Ok(Operation::Var(function))
    },
};

const STD: Entry = Entry {
    name: "std",
    stored_as: "Std",
    in_nnabla: false,
    elementwise: false,
    category: "reductions",
    summary: "The standard deviation of the elements. Its slope is zero where they are all equal.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument {
            name: "axes",
            kind: "Option<List<isize>>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "correction", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::Std { axes: given.argument(0)?, keep_dims: given.argument(1)?, correction: given.argument(2)? };
        Ok(Operation::Std(function))
    },
};

const LOGSUMEXP: Entry = Entry {
    name: "logsumexp",
    stored_as: "Logsumexp",
    in_nnabla: false,
    elementwise: false,
    category: "reductions",
    summary: "A smooth maximum, computed without overflow.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument {
            name: "axes",
            kind: "Option<List<isize>>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Logsumexp { axes: given.argument(0)?, keep_dims: given.argument(1)? };
        Ok(Operation::Logsumexp(function))
    },
};

const MAX: Entry = Entry {
    name: "max",
    stored_as: "Max",
    in_nnabla: true,
    elementwise: false,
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
        Argument {
            name: "axes",
            kind: "Option<List<isize>>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Max { axes: given.argument(0)?, keep_dims: given.argument(1)? };
        Ok(match given.variant {
            Some(0) => Operation::MaxOnlyIndex(function),
            Some(1) => Operation::MaxWithIndex(function),
            _ => Operation::Max(function),
        })
    },
};

const MIN: Entry = Entry {
    name: "min",
    stored_as: "Min",
    in_nnabla: true,
    elementwise: false,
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
        Argument {
            name: "axes",
            kind: "Option<List<isize>>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Min { axes: given.argument(0)?, keep_dims: given.argument(1)? };
        Ok(match given.variant {
            Some(0) => Operation::MinOnlyIndex(function),
            Some(1) => Operation::MinWithIndex(function),
            _ => Operation::Min(function),
        })
    },
};

const ARGMAX: Entry = Entry {
    name: "argmax",
    stored_as: "Argmax",
    in_nnabla: false,
    elementwise: false,
    category: "reductions",
    summary: "The position, as an `i32`, of the first greatest element along an axis. NaN counts as greatest.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Argmax { axis: given.argument(0)?, keep_dims: given.argument(1)? };
        Ok(Operation::Argmax(function))
    },
};

const ARGMIN: Entry = Entry {
    name: "argmin",
    stored_as: "Argmin",
    in_nnabla: false,
    elementwise: false,
    category: "reductions",
    summary: "The position, as an `i32`, of the first smallest element along an axis. NaN counts as smallest.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Argmin { axis: given.argument(0)?, keep_dims: given.argument(1)? };
        Ok(Operation::Argmin(function))
    },
};

const PROD: Entry = Entry {
    name: "prod",
    stored_as: "Prod",
    in_nnabla: true,
    elementwise: false,
    category: "reductions",
    summary: "The product of the elements.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument {
            name: "axes",
            kind: "Option<List<isize>>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Prod { axes: given.argument(0)?, keep_dims: given.argument(1)? };
        Ok(Operation::Prod(function))
    },
};

const NORM: Entry = Entry {
    name: "norm",
    stored_as: "Norm",
    in_nnabla: true,
    elementwise: false,
    category: "reductions",
    summary: "The p-norm. Its gradient at the origin is zero.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument {
            name: "axes",
            kind: "Option<List<isize>>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "keep_dims", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "p", kind: "f64", default: Some("2.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Norm { axes: given.argument(0)?, keep_dims: given.argument(1)?, p: given.argument(2)? };
        Ok(Operation::Norm(function))
    },
};

const CUMSUM: Entry = Entry {
    name: "cumsum",
    stored_as: "CumSum",
    in_nnabla: true,
    elementwise: false,
    category: "reductions",
    summary: "The running sum along an axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None },
        Argument { name: "exclusive", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "reverse", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::Cumsum { axis: given.argument(0)?, exclusive: given.argument(1)?, reverse: given.argument(2)? };
        Ok(Operation::Cumsum(function))
    },
};

const CUMPROD: Entry = Entry {
    name: "cumprod",
    stored_as: "CumProd",
    in_nnabla: true,
    elementwise: false,
    category: "reductions",
    summary: "The running product along an axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None },
        Argument { name: "exclusive", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "reverse", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::Cumprod { axis: given.argument(0)?, exclusive: given.argument(1)?, reverse: given.argument(2)? };
        Ok(Operation::Cumprod(function))
    },
};

const REDUCE_SUM: Entry = Entry {
    name: "reduce_sum",
    stored_as: "ReduceSum",
    in_nnabla: true,
    elementwise: false,
    category: "reductions",
    summary: "The sum of all the elements, under the name that some model files use.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::ReduceSum;
        Ok(Operation::ReduceSum(function))
    },
};

const REDUCE_MEAN: Entry = Entry {
    name: "reduce_mean",
    stored_as: "ReduceMean",
    in_nnabla: true,
    elementwise: false,
    category: "reductions",
    summary: "The mean of all the elements, under the name that some model files use.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::ReduceMean;
        Ok(Operation::ReduceMean(function))
    },
};

const AFFINE: Entry = Entry {
    name: "affine",
    stored_as: "Affine",
    in_nnabla: true,
    elementwise: false,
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
    arguments: &[Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Affine { base_axis: given.argument(0)? };
        Ok(Operation::Affine(function))
    },
};

const BATCH_MATMUL: Entry = Entry {
    name: "batch_matmul",
    stored_as: "BatchMatmul",
    in_nnabla: true,
    elementwise: false,
    category: "products",
    summary: "The matrix product over the last two axes. The axes before them broadcast.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "a", arity: Arity::One }, Port { name: "b", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "transpose_a", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "transpose_b", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::BatchMatmul { transpose_a: given.argument(0)?, transpose_b: given.argument(1)? };
        Ok(Operation::BatchMatmul(function))
    },
};

const MATMUL: Entry = Entry {
    name: "matmul",
    stored_as: "Matmul",
    in_nnabla: false,
    elementwise: false,
    category: "products",
    summary: "NumPy's matrix product: `batch_matmul`, where a vector stands for a row on the left and for a column on the right.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "a", arity: Arity::One }, Port { name: "b", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Matmul;
        Ok(Operation::Matmul(function))
    },
};

const EINSUM: Entry = Entry {
    name: "einsum",
    stored_as: "Einsum",
    in_nnabla: true,
    elementwise: false,
    category: "products",
    summary: "Sums products of any number of variables, in Einstein's notation as NumPy reads it.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "equation", kind: "String", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Einsum { equation: given.argument(0)? };
        Ok(Operation::Einsum(function))
    },
};

const CONVOLUTION: Entry = Entry {
    name: "convolution",
    stored_as: "Convolution",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Convolution {
            base_axis: given.argument(0)?,
            pad: given.argument(1)?,
            stride: given.argument(2)?,
            dilation: given.argument(3)?,
            group: given.argument(4)?,
            channel_last: given.argument(5)?,
        };
        Ok(Operation::Convolution(function))
    },
};

const DECONVOLUTION: Entry = Entry {
    name: "deconvolution",
    stored_as: "Deconvolution",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "output_padding", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Deconvolution {
            base_axis: given.argument(0)?,
            pad: given.argument(1)?,
            stride: given.argument(2)?,
            dilation: given.argument(3)?,
            group: given.argument(4)?,
            channel_last: given.argument(5)?,
            output_padding: given.argument(6)?,
        };
        Ok(Operation::Deconvolution(function))
    },
};

const DEPTHWISE_CONVOLUTION: Entry = Entry {
    name: "depthwise_convolution",
    stored_as: "DepthwiseConvolution",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "multiplier", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::DepthwiseConvolution {
            base_axis: given.argument(0)?,
            pad: given.argument(1)?,
            stride: given.argument(2)?,
            dilation: given.argument(3)?,
            multiplier: given.argument(4)?,
        };
        Ok(Operation::DepthwiseConvolution(function))
    },
};

const DEPTHWISE_DECONVOLUTION: Entry = Entry {
    name: "depthwise_deconvolution",
    stored_as: "DepthwiseDeconvolution",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "divisor", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::DepthwiseDeconvolution {
            base_axis: given.argument(0)?,
            pad: given.argument(1)?,
            stride: given.argument(2)?,
            dilation: given.argument(3)?,
            divisor: given.argument(4)?,
        };
        Ok(Operation::DepthwiseDeconvolution(function))
    },
};

const DEFORMABLE_CONVOLUTION: Entry = Entry {
    name: "deformable_convolution",
    stored_as: "DeformableConvolution",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "deformable_group", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::DeformableConvolution {
            base_axis: given.argument(0)?,
            pad: given.argument(1)?,
            stride: given.argument(2)?,
            dilation: given.argument(3)?,
            group: given.argument(4)?,
            deformable_group: given.argument(5)?,
            channel_last: given.argument(6)?,
        };
        Ok(Operation::DeformableConvolution(function))
    },
};

const ADAPTIVE_SEPARABLE_CONVOLUTION: Entry = Entry {
    name: "adaptive_separable_convolution",
    stored_as: "AdaptiveSeparableConvolution",
    in_nnabla: true,
    elementwise: false,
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
    read: |_| {
        let function = f::AdaptiveSeparableConvolution;
        Ok(Operation::AdaptiveSeparableConvolution(function))
    },
};

const FUSED_CONVOLUTION: Entry = Entry {
    name: "fused_convolution",
    stored_as: "FusedConvolution",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "decay_rate", kind: "f64", default: Some("0.9"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true, evaluation: None },
        Argument {
            name: "batch_stat",
            kind: "bool",
            default: Some("true"),
            in_nnabla: true,
            evaluation: Some("false"),
        },
        Argument {
            name: "nonlinearity",
            kind: "FusedActivation",
            default: Some("\"relu\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument {
            name: "nonlinearity_args",
            kind: "List<f64>",
            default: Some("[]"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument {
            name: "pad_mode",
            kind: "super::PadMode",
            default: Some("\"constant\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "constant_value", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::FusedConvolution {
            base_axis: given.argument(0)?,
            pad: given.argument(1)?,
            stride: given.argument(2)?,
            dilation: given.argument(3)?,
            group: given.argument(4)?,
            channel_last: given.argument(5)?,
            decay_rate: given.argument(6)?,
            eps: given.argument(7)?,
            batch_stat: given.argument(8)?,
            nonlinearity: given.argument(9)?,
            nonlinearity_args: given.argument(10)?,
            pad_mode: given.argument(11)?,
            constant_value: given.argument(12)?,
        };
        Ok(Operation::FusedConvolution(function))
    },
};

const PATCH_CORRELATION: Entry = Entry {
    name: "patch_correlation",
    stored_as: "PatchCorrelation",
    in_nnabla: true,
    elementwise: false,
    category: "convolutions",
    summary: "Correlates patches of one `(batch, height, width, channels)` image with shifted patches of another.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x1", arity: Arity::One }, Port { name: "x2", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "patch", kind: "Shape", default: Some("[1,1]"), in_nnabla: true, evaluation: None },
        Argument { name: "shift", kind: "Shape", default: Some("[0,0]"), in_nnabla: true, evaluation: None },
        Argument { name: "patch_step", kind: "Shape", default: Some("[1,1]"), in_nnabla: true, evaluation: None },
        Argument { name: "shift_step", kind: "Shape", default: Some("[1,1]"), in_nnabla: true, evaluation: None },
        Argument { name: "padding", kind: "Shape", default: Some("[0,0,0,0]"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::PatchCorrelation {
            patch: given.argument(0)?,
            shift: given.argument(1)?,
            patch_step: given.argument(2)?,
            shift_step: given.argument(3)?,
            padding: given.argument(4)?,
        };
        Ok(Operation::PatchCorrelation(function))
    },
};

const MAX_POOLING: Entry = Entry {
    name: "max_pooling",
    stored_as: "MaxPooling",
    in_nnabla: true,
    elementwise: false,
    category: "pooling",
    summary: "The greatest element of each window, or NaN if it holds one. The first of equals takes the gradient.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "kernel", kind: "Shape", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "ignore_border", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::MaxPooling {
            kernel: given.argument(0)?,
            stride: given.argument(1)?,
            ignore_border: given.argument(2)?,
            pad: given.argument(3)?,
            channel_last: given.argument(4)?,
        };
        Ok(Operation::MaxPooling(function))
    },
};

const AVERAGE_POOLING: Entry = Entry {
    name: "average_pooling",
    stored_as: "AveragePooling",
    in_nnabla: true,
    elementwise: false,
    category: "pooling",
    summary: "The mean of each window.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "kernel", kind: "Shape", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "ignore_border", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "including_pad", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::AveragePooling {
            kernel: given.argument(0)?,
            stride: given.argument(1)?,
            ignore_border: given.argument(2)?,
            pad: given.argument(3)?,
            channel_last: given.argument(4)?,
            including_pad: given.argument(5)?,
        };
        Ok(Operation::AveragePooling(function))
    },
};

const SUM_POOLING: Entry = Entry {
    name: "sum_pooling",
    stored_as: "SumPooling",
    in_nnabla: true,
    elementwise: false,
    category: "pooling",
    summary: "The sum of each window.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "kernel", kind: "Shape", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "ignore_border", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::SumPooling {
            kernel: given.argument(0)?,
            stride: given.argument(1)?,
            ignore_border: given.argument(2)?,
            pad: given.argument(3)?,
            channel_last: given.argument(4)?,
        };
        Ok(Operation::SumPooling(function))
    },
};

const GLOBAL_AVERAGE_POOLING: Entry = Entry {
    name: "global_average_pooling",
    stored_as: "GlobalAveragePooling",
    in_nnabla: true,
    elementwise: false,
    category: "pooling",
    summary: "The mean of each map of `(batch, channels, ..)`. The spatial axes stay, with size 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::GlobalAveragePooling;
        Ok(Operation::GlobalAveragePooling(function))
    },
};

const UNPOOLING: Entry = Entry {
    name: "unpooling",
    stored_as: "Unpooling",
    in_nnabla: true,
    elementwise: false,
    category: "pooling",
    summary: "Repeats each element over a window.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "kernel", kind: "Shape", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Unpooling { kernel: given.argument(0)?, channel_last: given.argument(1)? };
        Ok(Operation::Unpooling(function))
    },
};

const MAX_POOLING_BACKWARD: Entry = Entry {
    name: "max_pooling_backward",
    stored_as: "MaxPoolingBackward",
    in_nnabla: true,
    elementwise: false,
    category: "pooling",
    summary: "The gradient of max pooling: each element of `dy` goes to where its window of `x` is greatest.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "dy", arity: Arity::One }, Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "kernel", kind: "Shape", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "ignore_border", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::MaxPoolingBackward {
            kernel: given.argument(0)?,
            stride: given.argument(1)?,
            ignore_border: given.argument(2)?,
            pad: given.argument(3)?,
            channel_last: given.argument(4)?,
        };
        Ok(Operation::MaxPoolingBackward(function))
    },
};

const BATCH_NORMALIZATION: Entry = Entry {
    name: "batch_normalization",
    stored_as: "BatchNormalization",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "axes", kind: "List<isize>", default: Some("[1]"), in_nnabla: true, evaluation: None },
        Argument { name: "decay_rate", kind: "f64", default: Some("0.9"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true, evaluation: None },
        Argument {
            name: "batch_stat",
            kind: "bool",
            default: Some("true"),
            in_nnabla: true,
            evaluation: Some("false"),
        },
    ],
    ignored: &["no_scale", "no_bias"],
    read: |given| {
        let function = f::BatchNormalization {
            axes: given.argument(0)?,
            decay_rate: given.argument(1)?,
            eps: given.argument(2)?,
            batch_stat: given.argument(3)?,
        };
        Ok(match given.variant {
            Some(0) => Operation::BatchNormalizationWithStatistics(function),
            _ => Operation::BatchNormalization(function),
        })
    },
};

const SYNC_BATCH_NORMALIZATION: Entry = Entry {
    name: "sync_batch_normalization",
    stored_as: "SyncBatchNormalization",
    in_nnabla: false,
    elementwise: false,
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
        Argument { name: "axes", kind: "List<isize>", default: Some("[1]"), in_nnabla: true, evaluation: None },
        Argument { name: "decay_rate", kind: "f64", default: Some("0.9"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true, evaluation: None },
        Argument {
            name: "batch_stat",
            kind: "bool",
            default: Some("true"),
            in_nnabla: true,
            evaluation: Some("false"),
        },
    ],
    ignored: &["comm", "group"],
    read: |given| {
        let function = f::SyncBatchNormalization {
            axes: given.argument(0)?,
            decay_rate: given.argument(1)?,
            eps: given.argument(2)?,
            batch_stat: given.argument(3)?,
        };
        Ok(Operation::SyncBatchNormalization(function))
    },
};

const LAYER_NORMALIZATION: Entry = Entry {
    name: "layer_normalization",
    stored_as: "LayerNormalization",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "batch_axis", kind: "List<isize>", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true, evaluation: None },
    ],
    ignored: &["no_scale", "no_bias"],
    read: |given| {
        let function = f::LayerNormalization { batch_axis: given.argument(0)?, eps: given.argument(1)? };
        Ok(match given.variant {
            Some(0) => Operation::LayerNormalizationWithStatistics(function),
            _ => Operation::LayerNormalization(function),
        })
    },
};

const RMS_NORMALIZATION: Entry = Entry {
    name: "rms_normalization",
    stored_as: "RmsNormalization",
    in_nnabla: false,
    elementwise: false,
    category: "normalization",
    summary: "Divides each sample, which unless `batch_axis` says otherwise is the last axis, by its root mean square.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "gamma", arity: Arity::Optional }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "batch_axis", kind: "List<isize>", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::RmsNormalization { batch_axis: given.argument(0)?, eps: given.argument(1)? };
        Ok(Operation::RmsNormalization(function))
    },
};

const GROUP_NORMALIZATION: Entry = Entry {
    name: "group_normalization",
    stored_as: "GroupNormalization",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "num_groups", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "batch_axis", kind: "List<isize>", default: Some("[0]"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true, evaluation: None },
    ],
    ignored: &["no_scale", "no_bias"],
    read: |given| {
        let function = f::GroupNormalization {
            num_groups: given.argument(0)?,
            channel_axis: given.argument(1)?,
            batch_axis: given.argument(2)?,
            eps: given.argument(3)?,
        };
        Ok(match given.variant {
            Some(0) => Operation::GroupNormalizationWithStatistics(function),
            _ => Operation::GroupNormalization(function),
        })
    },
};

const INSTANCE_NORMALIZATION: Entry = Entry {
    name: "instance_normalization",
    stored_as: "InstanceNormalization",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "channel_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "batch_axis", kind: "List<isize>", default: Some("[0]"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true, evaluation: None },
    ],
    ignored: &["no_scale", "no_bias"],
    read: |given| {
        let function = f::InstanceNormalization {
            channel_axis: given.argument(0)?,
            batch_axis: given.argument(1)?,
            eps: given.argument(2)?,
        };
        Ok(match given.variant {
            Some(0) => Operation::InstanceNormalizationWithStatistics(function),
            _ => Operation::InstanceNormalization(function),
        })
    },
};

const TENSOR_NORMALIZATION: Entry = Entry {
    name: "tensor_normalization",
    stored_as: "TensorNormalization",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "axes", kind: "List<isize>", default: Some("[1]"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true, evaluation: None },
    ],
    ignored: &["no_scale", "no_bias"],
    read: |given| {
        let function = f::TensorNormalization { axes: given.argument(0)?, eps: given.argument(1)? };
        Ok(match given.variant {
            Some(0) => Operation::TensorNormalizationWithStatistics(function),
            _ => Operation::TensorNormalization(function),
        })
    },
};

const NORM_NORMALIZATION: Entry = Entry {
    name: "norm_normalization",
    stored_as: "NormNormalization",
    in_nnabla: true,
    elementwise: false,
    category: "normalization",
    summary: "Scales to a norm of one.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "p", kind: "f64", default: Some("2.0"), in_nnabla: true, evaluation: None },
        Argument { name: "axes", kind: "List<isize>", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("1e-12"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::NormNormalization { p: given.argument(0)?, axes: given.argument(1)?, eps: given.argument(2)? };
        Ok(Operation::NormNormalization(function))
    },
};

const WEIGHT_NORMALIZATION: Entry = Entry {
    name: "weight_normalization",
    stored_as: "WeightNormalization",
    in_nnabla: true,
    elementwise: false,
    category: "normalization",
    summary: "Gives each slice of a weight the length in `g` (Salimans and Kingma, 2016).",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "w", arity: Arity::One }, Port { name: "g", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "dim", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("1e-12"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::WeightNormalization { dim: given.argument(0)?, eps: given.argument(1)? };
        Ok(Operation::WeightNormalization(function))
    },
};

const WEIGHT_STANDARDIZATION: Entry = Entry {
    name: "weight_standardization",
    stored_as: "WeightStandardization",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "channel_axis", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::WeightStandardization { channel_axis: given.argument(0)?, eps: given.argument(1)? };
        Ok(match given.variant {
            Some(0) => Operation::WeightStandardizationWithStatistics(function),
            _ => Operation::WeightStandardization(function),
        })
    },
};

const SPECTRAL_NORM: Entry = Entry {
    name: "spectral_norm",
    stored_as: "SpectralNorm",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "dim", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None },
        Argument { name: "itr", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("1e-12"), in_nnabla: true, evaluation: None },
        Argument { name: "test", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::SpectralNorm {
            dim: given.argument(0)?,
            itr: given.argument(1)?,
            eps: given.argument(2)?,
            test: given.argument(3)?,
        };
        Ok(match given.variant {
            Some(0) => Operation::SpectralNormWithU(function),
            _ => Operation::SpectralNorm(function),
        })
    },
};

const FUSED_BATCH_NORMALIZATION: Entry = Entry {
    name: "fused_batch_normalization",
    stored_as: "FusedBatchNormalization",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "axes", kind: "List<isize>", default: Some("[1]"), in_nnabla: true, evaluation: None },
        Argument { name: "decay_rate", kind: "f64", default: Some("0.9"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.00001"), in_nnabla: true, evaluation: None },
        Argument {
            name: "batch_stat",
            kind: "bool",
            default: Some("true"),
            in_nnabla: true,
            evaluation: Some("false"),
        },
        Argument {
            name: "nonlinearity",
            kind: "FusedNonlinearity",
            default: Some("\"relu\""),
            in_nnabla: true,
            evaluation: None,
        },
    ],
    ignored: &[],
    read: |given| {
        let function = f::FusedBatchNormalization {
            axes: given.argument(0)?,
            decay_rate: given.argument(1)?,
            eps: given.argument(2)?,
            batch_stat: given.argument(3)?,
            nonlinearity: given.argument(4)?,
        };
        Ok(Operation::FusedBatchNormalization(function))
    },
};

const MEAN_SUBTRACTION: Entry = Entry {
    name: "mean_subtraction",
    stored_as: "MeanSubtraction",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument {
            name: "update_running_mean",
            kind: "bool",
            default: Some("true"),
            in_nnabla: true,
            evaluation: Some("false"),
        },
    ],
    ignored: &[],
    read: |given| {
        let function = f::MeanSubtraction { base_axis: given.argument(0)?, update_running_mean: given.argument(1)? };
        Ok(Operation::MeanSubtraction(function))
    },
};

const SCALED_DOT_PRODUCT_ATTENTION: Entry = Entry {
    name: "scaled_dot_product_attention",
    stored_as: "ScaledDotProductAttention",
    in_nnabla: false,
    elementwise: false,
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
        Argument { name: "causal", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "additive", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "scale", kind: "Option<f64>", default: Some("null"), in_nnabla: true, evaluation: None },
        Argument { name: "dropout", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: Some("0.0") },
    ],
    ignored: &[],
    read: |given| {
        let function = f::ScaledDotProductAttention {
            causal: given.argument(0)?,
            additive: given.argument(1)?,
            scale: given.argument(2)?,
            dropout: given.argument(3)?,
        };
        Ok(match given.variant {
            Some(0) => Operation::ScaledDotProductAttentionWithWeights(function),
            _ => Operation::ScaledDotProductAttention(function),
        })
    },
};

const LSTM: Entry = Entry {
    name: "lstm",
    stored_as: "LSTM",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "num_layers", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "dropout", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "bidirectional", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "training", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: Some("false") },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Lstm {
            num_layers: given.argument(0)?,
            dropout: given.argument(1)?,
            bidirectional: given.argument(2)?,
            training: given.argument(3)?,
        };
        Ok(Operation::Lstm(function))
    },
};

const GRU: Entry = Entry {
    name: "gru",
    stored_as: "GRU",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "num_layers", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "dropout", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "bidirectional", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "training", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: Some("false") },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Gru {
            num_layers: given.argument(0)?,
            dropout: given.argument(1)?,
            bidirectional: given.argument(2)?,
            training: given.argument(3)?,
        };
        Ok(Operation::Gru(function))
    },
};

const RNN: Entry = Entry {
    name: "rnn",
    stored_as: "RNN",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "num_layers", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument {
            name: "nonlinearity",
            kind: "RnnNonlinearity",
            default: Some("\"tanh\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "dropout", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "bidirectional", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "training", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: Some("false") },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Rnn {
            num_layers: given.argument(0)?,
            nonlinearity: given.argument(1)?,
            dropout: given.argument(2)?,
            bidirectional: given.argument(3)?,
            training: given.argument(4)?,
        };
        Ok(Operation::Rnn(function))
    },
};

const PACK_PADDED_SEQUENCE: Entry = Entry {
    name: "pack_padded_sequence",
    stored_as: "PackPaddedSequence",
    in_nnabla: true,
    elementwise: false,
    category: "sequences",
    summary: "Drops the padding from `(steps, batch, ..)`, and counts the sequences that reach each step.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "padded_sequence", arity: Arity::One }, Port { name: "lengths", arity: Arity::One }],
    outputs: &[Port { name: "packed_sequence", arity: Arity::One }, Port { name: "batch_sizes", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument {
        name: "batch_first",
        kind: "bool",
        default: Some("false"),
        in_nnabla: true,
        evaluation: None,
    }],
    ignored: &[],
    read: |given| {
        let function = f::PackPaddedSequence { batch_first: given.argument(0)? };
        Ok(Operation::PackPaddedSequence(function))
    },
};

const PAD_PACKED_SEQUENCE: Entry = Entry {
    name: "pad_packed_sequence",
    stored_as: "PadPackedSequence",
    in_nnabla: true,
    elementwise: false,
    category: "sequences",
    summary: "The inverse of `pack_padded_sequence`. The shapes of the outputs depend on the values of `batch_sizes`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "packed_sequence", arity: Arity::One }, Port { name: "batch_sizes", arity: Arity::One }],
    outputs: &[Port { name: "padded_sequence", arity: Arity::One }, Port { name: "lengths", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "batch_first", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "padding_value", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "total_length", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::PadPackedSequence {
            batch_first: given.argument(0)?,
            padding_value: given.argument(1)?,
            total_length: given.argument(2)?,
        };
        Ok(Operation::PadPackedSequence(function))
    },
};

const RESHAPE: Entry = Entry {
    name: "reshape",
    stored_as: "Reshape",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "The same elements, in row-major order, under another shape.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "shape", kind: "Sizes", default: None, in_nnabla: true, evaluation: None }],
    ignored: &["inplace"],
    read: |given| {
        let function = f::Reshape { shape: given.argument(0)? };
        Ok(Operation::Reshape(function))
    },
};

const FLATTEN: Entry = Entry {
    name: "flatten",
    stored_as: "Flatten",
    in_nnabla: false,
    elementwise: false,
    category: "shapes",
    summary: "Merges the axes of each sample into one.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Flatten { base_axis: given.argument(0)? };
        Ok(Operation::Flatten(function))
    },
};

const SQUEEZE: Entry = Entry {
    name: "squeeze",
    stored_as: "Squeeze",
    in_nnabla: false,
    elementwise: false,
    category: "shapes",
    summary: "Removes an axis of size 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Squeeze { axis: given.argument(0)? };
        Ok(Operation::Squeeze(function))
    },
};

const UNSQUEEZE: Entry = Entry {
    name: "unsqueeze",
    stored_as: "Unsqueeze",
    in_nnabla: false,
    elementwise: false,
    category: "shapes",
    summary: "Inserts an axis of size 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Unsqueeze { axis: given.argument(0)? };
        Ok(Operation::Unsqueeze(function))
    },
};

const TRANSPOSE: Entry = Entry {
    name: "transpose",
    stored_as: "Transpose",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Reorders the axes. NNabla calls it `transpose`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axes", kind: "List<isize>", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Permute { axes: given.argument(0)? };
        Ok(Operation::Permute(function))
    },
};

const SWAP_AXES: Entry = Entry {
    name: "swap_axes",
    stored_as: "SwapAxes",
    in_nnabla: false,
    elementwise: false,
    category: "shapes",
    summary: "Exchanges two axes.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "first", kind: "isize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "second", kind: "isize", default: None, in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::SwapAxes { first: given.argument(0)?, second: given.argument(1)? };
        Ok(Operation::SwapAxes(function))
    },
};

const CAST: Entry = Entry {
    name: "cast",
    stored_as: "Cast",
    in_nnabla: false,
    elementwise: false,
    category: "shapes",
    summary: "Converts to another dtype. The gradient passes between floating-point ones.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "dtype", kind: "DType", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Cast { dtype: given.argument(0)? };
        Ok(Operation::Cast(function))
    },
};

const CONCATENATE: Entry = Entry {
    name: "concatenate",
    stored_as: "Concatenate",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Joins variables along an axis that they have.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Concatenate { axis: given.argument(0)? };
        Ok(Operation::Concatenate(function))
    },
};

const STACK: Entry = Entry {
    name: "stack",
    stored_as: "Stack",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Joins variables of one shape along a new axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Stack { axis: given.argument(0)? };
        Ok(Operation::Stack(function))
    },
};

const SPLIT: Entry = Entry {
    name: "split",
    stored_as: "Split",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Takes a variable apart along an axis, which the parts lack. It undoes `stack`. NNabla calls it `split`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::Many }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Unstack { axis: given.argument(0)? };
        Ok(Operation::Unstack(function))
    },
};

const CHUNK: Entry = Entry {
    name: "chunk",
    stored_as: "Chunk",
    in_nnabla: false,
    elementwise: false,
    category: "shapes",
    summary: "Cuts an axis into equal parts.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::Many }],
    variants: &[],
    arguments: &[
        Argument { name: "count", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "axis", kind: "isize", default: None, in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Chunk { count: given.argument(0)?, axis: given.argument(1)? };
        Ok(Operation::Chunk(function))
    },
};

const SLICE: Entry = Entry {
    name: "slice",
    stored_as: "Slice",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Part of a variable, by the rules of slices in Python.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "start", kind: "List<isize>", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "stop", kind: "List<isize>", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "step", kind: "List<isize>", default: Some("[]"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Slice { start: given.argument(0)?, stop: given.argument(1)?, step: given.argument(2)? };
        Ok(Operation::Slice(function))
    },
};

const NARROW: Entry = Entry {
    name: "narrow",
    stored_as: "Narrow",
    in_nnabla: false,
    elementwise: false,
    category: "shapes",
    summary: "A run of positions along one axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "start", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "length", kind: "usize", default: None, in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Narrow { axis: given.argument(0)?, start: given.argument(1)?, length: given.argument(2)? };
        Ok(Operation::Narrow(function))
    },
};

const BROADCAST: Entry = Entry {
    name: "broadcast",
    stored_as: "Broadcast",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Stretches the axes of size 1, and adds leading axes, to reach a shape.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "shape", kind: "Shape", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Broadcast { shape: given.argument(0)? };
        Ok(Operation::Broadcast(function))
    },
};

const BROADCAST_TO: Entry = Entry {
    name: "broadcast_to",
    stored_as: "BroadcastTo",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Stretches `y` to the shape of `x`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "y", arity: Arity::One }],
    outputs: &[Port { name: "z", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::BroadcastTo { axis: given.argument(0)? };
        Ok(Operation::BroadcastTo(function))
    },
};

const TILE: Entry = Entry {
    name: "tile",
    stored_as: "Tile",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Repeats the whole variable, as NumPy does.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "reps", kind: "Shape", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Tile { reps: given.argument(0)? };
        Ok(Operation::Tile(function))
    },
};

const FLIP: Entry = Entry {
    name: "flip",
    stored_as: "Flip",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Reverses the order along axes.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument {
        name: "axes",
        kind: "List<isize>",
        default: Some("[-1]"),
        in_nnabla: true,
        evaluation: None,
    }],
    ignored: &[],
    read: |given| {
        let function = f::Flip { axes: given.argument(0)? };
        Ok(Operation::Flip(function))
    },
};

const PAD: Entry = Entry {
    name: "pad",
    stored_as: "Pad",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Lengthens the last axes at both ends.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "pad_width", kind: "Shape", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "mode", kind: "PadMode", default: Some("\"constant\""), in_nnabla: true, evaluation: None },
        Argument { name: "constant_value", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::Pad { pad_width: given.argument(0)?, mode: given.argument(1)?, constant_value: given.argument(2)? };
        Ok(Operation::Pad(function))
    },
};

const ROLL: Entry = Entry {
    name: "roll",
    stored_as: "Roll",
    in_nnabla: false,
    elementwise: false,
    category: "shapes",
    summary: "Moves the elements along an axis. Those that leave at one end enter at the other.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shift", kind: "isize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "axis", kind: "isize", default: None, in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Roll { shift: given.argument(0)?, axis: given.argument(1)? };
        Ok(Operation::Roll(function))
    },
};

const SHIFT: Entry = Entry {
    name: "shift",
    stored_as: "Shift",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Moves the elements along the last axes.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shifts", kind: "List<isize>", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument {
            name: "border_mode",
            kind: "BorderMode",
            default: Some("\"nearest\""),
            in_nnabla: true,
            evaluation: None,
        },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Shift { shifts: given.argument(0)?, border_mode: given.argument(1)? };
        Ok(Operation::Shift(function))
    },
};

const MATRIX_DIAG: Entry = Entry {
    name: "matrix_diag",
    stored_as: "MatrixDiag",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Makes diagonal matrices from the last axis.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::MatrixDiag;
        Ok(Operation::MatrixDiag(function))
    },
};

const MATRIX_DIAG_PART: Entry = Entry {
    name: "matrix_diag_part",
    stored_as: "MatrixDiagPart",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "The diagonals of square matrices.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::MatrixDiagPart;
        Ok(Operation::MatrixDiagPart(function))
    },
};

const TRILU: Entry = Entry {
    name: "trilu",
    stored_as: "Trilu",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Keeps a triangle of each matrix, and zeroes the rest.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "k", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None },
        Argument { name: "upper", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Trilu { k: given.argument(0)?, upper: given.argument(1)? };
        Ok(Operation::Trilu(function))
    },
};

const MESHGRID: Entry = Entry {
    name: "meshgrid",
    stored_as: "Meshgrid",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "Spreads vectors over the grid that they span.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::Many }],
    variants: &[],
    arguments: &[Argument {
        name: "ij_indexing",
        kind: "bool",
        default: Some("false"),
        in_nnabla: true,
        evaluation: None,
    }],
    ignored: &[],
    read: |given| {
        let function = f::Meshgrid { ij_indexing: given.argument(0)? };
        Ok(Operation::Meshgrid(function))
    },
};

const SHAPE: Entry = Entry {
    name: "shape",
    stored_as: "Shape",
    in_nnabla: true,
    elementwise: false,
    category: "shapes",
    summary: "The shape, as a variable of `i32`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "start", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None },
        Argument { name: "end", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::ShapeOf { start: given.argument(0)?, end: given.argument(1)? };
        Ok(Operation::ShapeOf(function))
    },
};

const EMBED: Entry = Entry {
    name: "embed",
    stored_as: "Embed",
    in_nnabla: true,
    elementwise: false,
    category: "indexing",
    summary: "Looks up rows of a table.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "weight", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Embed;
        Ok(Operation::Embed(function))
    },
};

const GATHER: Entry = Entry {
    name: "gather",
    stored_as: "Gather",
    in_nnabla: true,
    elementwise: false,
    category: "indexing",
    summary: "Takes slices along an axis, which gives way to the axes of `indices`. Negative indices count from the end. NNabla calls it `gather`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "indices", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None },
        Argument { name: "batch_dims", kind: "usize", default: Some("0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Take { axis: given.argument(0)?, batch_dims: given.argument(1)? };
        Ok(Operation::Take(function))
    },
};

const TAKE_ALONG_AXIS: Entry = Entry {
    name: "take_along_axis",
    stored_as: "TakeAlongAxis",
    in_nnabla: false,
    elementwise: false,
    category: "indexing",
    summary: "Takes single elements along an axis. Negative indices count from the end.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "indices", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None },
        Argument { name: "broadcast", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::TakeAlongAxis { axis: given.argument(0)?, broadcast: given.argument(1)? };
        Ok(Operation::TakeAlongAxis(function))
    },
};

const GATHER_ND: Entry = Entry {
    name: "gather_nd",
    stored_as: "GatherNd",
    in_nnabla: true,
    elementwise: false,
    category: "indexing",
    summary: "Takes the elements or slices whose coordinates lie along the first axis of `indices`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "indices", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::GatherNd;
        Ok(Operation::GatherNd(function))
    },
};

const SCATTER_ND: Entry = Entry {
    name: "scatter_nd",
    stored_as: "ScatterNd",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "add", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::ScatterNd { shape: given.argument(0)?, accumulate: given.argument(1)? };
        Ok(Operation::ScatterNd(function))
    },
};

const SCATTER_ADD: Entry = Entry {
    name: "scatter_add",
    stored_as: "ScatterAdd",
    in_nnabla: true,
    elementwise: false,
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
    arguments: &[Argument { name: "axis", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::ScatterAdd { axis: given.argument(0)? };
        Ok(Operation::ScatterAdd(function))
    },
};

const BOOL_GATHER: Entry = Entry {
    name: "bool_gather",
    stored_as: "BoolGather",
    in_nnabla: true,
    elementwise: false,
    category: "indexing",
    summary: "Takes the elements or slices that a mask over the first axes marks. The output's shape depends on its values.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "mask", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::BoolGather;
        Ok(Operation::BoolGather(function))
    },
};

const BOOL_SCATTER: Entry = Entry {
    name: "bool_scatter",
    stored_as: "BoolScatter",
    in_nnabla: true,
    elementwise: false,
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
    read: |_| {
        let function = f::BoolScatter;
        Ok(Operation::BoolScatter(function))
    },
};

const NONZERO: Entry = Entry {
    name: "nonzero",
    stored_as: "NonZero",
    in_nnabla: true,
    elementwise: false,
    category: "indexing",
    summary: "The coordinates of the elements that are not zero, as `i32` with a row for each axis. Their number depends on the values.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Nonzero;
        Ok(Operation::Nonzero(function))
    },
};

const SORT: Entry = Entry {
    name: "sort",
    stored_as: "Sort",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "axis", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None },
        Argument { name: "reverse", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Sort { axis: given.argument(0)?, reverse: given.argument(1)? };
        Ok(match given.variant {
            Some(0) => Operation::SortOnlyIndex(function),
            Some(1) => Operation::SortWithIndex(function),
            _ => Operation::Sort(function),
        })
    },
};

const TOP_K: Entry = Entry {
    name: "top_k",
    stored_as: "TopK",
    in_nnabla: false,
    elementwise: false,
    category: "ordering",
    summary: "The `k` greatest elements along an axis, from the greatest down, and their positions.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }, Port { name: "indices", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "k", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "axis", kind: "isize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "largest", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::TopK { k: given.argument(0)?, axis: given.argument(1)?, largest: given.argument(2)? };
        Ok(Operation::TopK(function))
    },
};

const TOP_K_DATA: Entry = Entry {
    name: "top_k_data",
    stored_as: "TopKData",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "k", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "abs", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "reduce", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "largest", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::TopKData {
            k: given.argument(0)?,
            abs: given.argument(1)?,
            reduce: given.argument(2)?,
            base_axis: given.argument(3)?,
            largest: given.argument(4)?,
        };
        Ok(match given.variant {
            Some(0) => Operation::TopKDataWithIndex(function),
            _ => Operation::TopKData(function),
        })
    },
};

const SEARCHSORTED: Entry = Entry {
    name: "searchsorted",
    stored_as: "SearchSorted",
    in_nnabla: true,
    elementwise: false,
    category: "ordering",
    summary: "Where along the last axis of `sorted_sequence` each value would go. The other axes must agree.",
    derivative: Derivative::None,
    inputs: &[Port { name: "sorted_sequence", arity: Arity::One }, Port { name: "values", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "right", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Searchsorted { right: given.argument(0)? };
        Ok(Operation::Searchsorted(function))
    },
};

const UNIQUE: Entry = Entry {
    name: "unique",
    stored_as: "Unique",
    in_nnabla: true,
    elementwise: false,
    category: "ordering",
    summary: "The distinct elements, or the distinct slices along an axis. Their number depends on the values.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::Many }],
    variants: &[],
    arguments: &[
        Argument { name: "flatten", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "axis", kind: "Option<isize>", default: Some("null"), in_nnabla: true, evaluation: None },
        Argument { name: "sorted", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "with_index", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "with_inverse", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "with_counts", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Unique {
            flatten: given.argument(0)?,
            axis: given.argument(1)?,
            sorted: given.argument(2)?,
            with_index: given.argument(3)?,
            with_inverse: given.argument(4)?,
            with_counts: given.argument(5)?,
        };
        Ok(Operation::Unique(function))
    },
};

const DROPOUT: Entry = Entry {
    name: "dropout",
    stored_as: "Dropout",
    in_nnabla: true,
    elementwise: false,
    category: "random",
    summary: "Zeroes elements at random, and scales up the others. `pf::dropout` does so only in training.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "p", kind: "f64", default: Some("0.5"), in_nnabla: true, evaluation: Some("0.0") },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Dropout { probability: given.argument(0)?, seed: given.argument(1)? };
        Ok(Operation::Dropout(function))
    },
};

const RAND: Entry = Entry {
    name: "rand",
    stored_as: "Rand",
    in_nnabla: true,
    elementwise: false,
    category: "random",
    summary: "Draws from a uniform distribution.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "low", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "high", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Rand {
            low: given.argument(0)?,
            high: given.argument(1)?,
            shape: given.argument(2)?,
            seed: given.argument(3)?,
        };
        Ok(Operation::Rand(function))
    },
};

const RANDN: Entry = Entry {
    name: "randn",
    stored_as: "Randn",
    in_nnabla: true,
    elementwise: false,
    category: "random",
    summary: "Draws from a normal distribution.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "mu", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "sigma", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Randn {
            mu: given.argument(0)?,
            sigma: given.argument(1)?,
            shape: given.argument(2)?,
            seed: given.argument(3)?,
        };
        Ok(Operation::Randn(function))
    },
};

const RANDINT: Entry = Entry {
    name: "randint",
    stored_as: "Randint",
    in_nnabla: true,
    elementwise: false,
    category: "random",
    summary: "Draws integers, as `i32`, each as likely as any other.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "low", kind: "i32", default: Some("0"), in_nnabla: true, evaluation: None },
        Argument { name: "high", kind: "i32", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Randint {
            low: given.argument(0)?,
            high: given.argument(1)?,
            shape: given.argument(2)?,
            seed: given.argument(3)?,
        };
        Ok(Operation::Randint(function))
    },
};

const RAND_BINOMIAL: Entry = Entry {
    name: "rand_binomial",
    stored_as: "RandBinomial",
    in_nnabla: true,
    elementwise: false,
    category: "random",
    summary: "Draws the number of successes in `n` trials, as `i32`.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "n", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "p", kind: "f64", default: Some("0.5"), in_nnabla: true, evaluation: None },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::RandBinomial {
            n: given.argument(0)?,
            p: given.argument(1)?,
            shape: given.argument(2)?,
            seed: given.argument(3)?,
        };
        Ok(Operation::RandBinomial(function))
    },
};

const RAND_BETA: Entry = Entry {
    name: "rand_beta",
    stored_as: "RandBeta",
    in_nnabla: true,
    elementwise: false,
    category: "random",
    summary: "Draws from a beta distribution.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "alpha", kind: "f64", default: Some("0.5"), in_nnabla: true, evaluation: None },
        Argument { name: "beta", kind: "f64", default: Some("0.5"), in_nnabla: true, evaluation: None },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::RandBeta {
            alpha: given.argument(0)?,
            beta: given.argument(1)?,
            shape: given.argument(2)?,
            seed: given.argument(3)?,
        };
        Ok(Operation::RandBeta(function))
    },
};

const RAND_GAMMA: Entry = Entry {
    name: "rand_gamma",
    stored_as: "RandGamma",
    in_nnabla: true,
    elementwise: false,
    category: "random",
    summary: "Draws from a gamma distribution.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "k", kind: "f64", default: Some("0.5"), in_nnabla: true, evaluation: None },
        Argument { name: "theta", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::RandGamma {
            k: given.argument(0)?,
            theta: given.argument(1)?,
            shape: given.argument(2)?,
            seed: given.argument(3)?,
        };
        Ok(Operation::RandGamma(function))
    },
};

const MULTINOMIAL: Entry = Entry {
    name: "multinomial",
    stored_as: "Multinomial",
    in_nnabla: false,
    elementwise: false,
    category: "random",
    summary: "Draws `i32` positions along the last axis, with chances in proportion to the elements.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "count", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "replace", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::Multinomial { count: given.argument(0)?, replace: given.argument(1)?, seed: given.argument(2)? };
        Ok(Operation::Multinomial(function))
    },
};

const RANDOM_CHOICE: Entry = Entry {
    name: "random_choice",
    stored_as: "RandomChoice",
    in_nnabla: true,
    elementwise: false,
    category: "random",
    summary: "Draws from the last axis of `x`, with chances in proportion to `w`.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "w", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "replace", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::RandomChoice { shape: given.argument(0)?, replace: given.argument(1)?, seed: given.argument(2)? };
        Ok(Operation::RandomChoice(function))
    },
};

const IMAGE_AUGMENTATION: Entry = Entry {
    name: "image_augmentation",
    stored_as: "ImageAugmentation",
    in_nnabla: true,
    elementwise: false,
    category: "augmentation",
    summary: "Scales, rotates, crops, flips, distorts and recolours images of `(.., channels, height, width)`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[0,0]"), in_nnabla: true, evaluation: None },
        Argument { name: "min_scale", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
        Argument { name: "max_scale", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
        Argument { name: "angle", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "aspect_ratio", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
        Argument { name: "distortion", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "flip_lr", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "flip_ud", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "brightness", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "brightness_each", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "contrast", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
        Argument { name: "contrast_center", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "contrast_each", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "noise", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::ImageAugmentation {
            shape: given.argument(0)?,
            pad: given.argument(1)?,
            min_scale: given.argument(2)?,
            max_scale: given.argument(3)?,
            angle: given.argument(4)?,
            aspect_ratio: given.argument(5)?,
            distortion: given.argument(6)?,
            flip_lr: given.argument(7)?,
            flip_ud: given.argument(8)?,
            brightness: given.argument(9)?,
            brightness_each: given.argument(10)?,
            contrast: given.argument(11)?,
            contrast_center: given.argument(12)?,
            contrast_each: given.argument(13)?,
            noise: given.argument(14)?,
            seed: given.argument(15)?,
        };
        Ok(Operation::ImageAugmentation(function))
    },
};

const RANDOM_CROP: Entry = Entry {
    name: "random_crop",
    stored_as: "RandomCrop",
    in_nnabla: true,
    elementwise: false,
    category: "augmentation",
    summary: "Cuts a part out of each sample, at a random place.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::RandomCrop { shape: given.argument(0)?, base_axis: given.argument(1)?, seed: given.argument(2)? };
        Ok(Operation::RandomCrop(function))
    },
};

const RANDOM_FLIP: Entry = Entry {
    name: "random_flip",
    stored_as: "RandomFlip",
    in_nnabla: true,
    elementwise: false,
    category: "augmentation",
    summary: "Reverses each sample along each of some axes, half of the time.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axes", kind: "List<isize>", default: Some("[-1]"), in_nnabla: true, evaluation: None },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function =
            f::RandomFlip { axes: given.argument(0)?, base_axis: given.argument(1)?, seed: given.argument(2)? };
        Ok(Operation::RandomFlip(function))
    },
};

const RANDOM_SHIFT: Entry = Entry {
    name: "random_shift",
    stored_as: "RandomShift",
    in_nnabla: true,
    elementwise: false,
    category: "augmentation",
    summary: "Moves each sample by a random number of positions.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "shifts", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument {
            name: "border_mode",
            kind: "super::BorderMode",
            default: Some("\"nearest\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "constant_value", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::RandomShift {
            shifts: given.argument(0)?,
            border_mode: given.argument(1)?,
            constant_value: given.argument(2)?,
            base_axis: given.argument(3)?,
            seed: given.argument(4)?,
        };
        Ok(Operation::RandomShift(function))
    },
};

const RANDOM_ERASE: Entry = Entry {
    name: "random_erase",
    stored_as: "RandomErase",
    in_nnabla: true,
    elementwise: false,
    category: "augmentation",
    summary: "Fills random rectangles of `(.., channels, height, width)` with uniform noise.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "prob", kind: "f64", default: Some("0.5"), in_nnabla: true, evaluation: None },
        Argument {
            name: "area_ratios",
            kind: "List<f64>",
            default: Some("[0.02,0.4]"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument {
            name: "aspect_ratios",
            kind: "List<f64>",
            default: Some("[0.3,3.3333]"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument {
            name: "replacements",
            kind: "List<f64>",
            default: Some("[0.0,255.0]"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "n", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "share", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "ste_fine_grained", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
    ],
    ignored: &["inplace"],
    read: |given| {
        let function = f::RandomErase {
            prob: given.argument(0)?,
            area_ratios: given.argument(1)?,
            aspect_ratios: given.argument(2)?,
            replacements: given.argument(3)?,
            n: given.argument(4)?,
            share: given.argument(5)?,
            base_axis: given.argument(6)?,
            seed: given.argument(7)?,
            channel_last: given.argument(8)?,
            ste_fine_grained: given.argument(9)?,
        };
        Ok(Operation::RandomErase(function))
    },
};

const ADD2: Entry = Entry {
    name: "add2",
    stored_as: "Add2",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Adds two variables.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    read: |_| {
        let function = f::Add2;
        Ok(Operation::Add2(function))
    },
};

const BC_ADD2: Entry = Entry {
    name: "bc_add2",
    stored_as: "BcAdd2",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Adds two variables, under the name that some model files use.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    read: |_| {
        let function = f::BcAdd2;
        Ok(Operation::BcAdd2(function))
    },
};

const SUB2: Entry = Entry {
    name: "sub2",
    stored_as: "Sub2",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Subtracts one variable from another.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    read: |_| {
        let function = f::Sub2;
        Ok(Operation::Sub2(function))
    },
};

const MUL2: Entry = Entry {
    name: "mul2",
    stored_as: "Mul2",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Multiplies two variables.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    read: |_| {
        let function = f::Mul2;
        Ok(Operation::Mul2(function))
    },
};

const DIV2: Entry = Entry {
    name: "div2",
    stored_as: "Div2",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Divides one variable by another.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    read: |_| {
        let function = f::Div2;
        Ok(Operation::Div2(function))
    },
};

const POW2: Entry = Entry {
    name: "pow2",
    stored_as: "Pow2",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Raises one variable to the power of another.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &["inplace"],
    read: |_| {
        let function = f::Pow2;
        Ok(Operation::Pow2(function))
    },
};

const ADD_N: Entry = Entry {
    name: "add_n",
    stored_as: "AddN",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Adds any number of variables.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::AddN;
        Ok(Operation::AddN(function))
    },
};

const MUL_N: Entry = Entry {
    name: "mul_n",
    stored_as: "MulN",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Multiplies any number of variables.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::MulN;
        Ok(Operation::MulN(function))
    },
};

const ADD_SCALAR: Entry = Entry {
    name: "add_scalar",
    stored_as: "AddScalar",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Adds a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &["inplace"],
    read: |given| {
        let function = f::AddScalar { val: given.argument(0)? };
        Ok(Operation::AddScalar(function))
    },
};

const MUL_SCALAR: Entry = Entry {
    name: "mul_scalar",
    stored_as: "MulScalar",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Multiplies by a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &["inplace"],
    read: |given| {
        let function = f::MulScalar { val: given.argument(0)? };
        Ok(Operation::MulScalar(function))
    },
};

const POW_SCALAR: Entry = Entry {
    name: "pow_scalar",
    stored_as: "PowScalar",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Raises to a scalar power.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &["inplace"],
    read: |given| {
        let function = f::PowScalar { val: given.argument(0)? };
        Ok(Operation::PowScalar(function))
    },
};

const R_SUB_SCALAR: Entry = Entry {
    name: "r_sub_scalar",
    stored_as: "RSubScalar",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Subtracts from a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::RSubScalar { val: given.argument(0)? };
        Ok(Operation::RSubScalar(function))
    },
};

const R_DIV_SCALAR: Entry = Entry {
    name: "r_div_scalar",
    stored_as: "RDivScalar",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Divides a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::RDivScalar { val: given.argument(0)? };
        Ok(Operation::RDivScalar(function))
    },
};

const R_POW_SCALAR: Entry = Entry {
    name: "r_pow_scalar",
    stored_as: "RPowScalar",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Raises a scalar to each element.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::RPowScalar { val: given.argument(0)? };
        Ok(Operation::RPowScalar(function))
    },
};

const SQUARE: Entry = Entry {
    name: "square",
    stored_as: "Square",
    in_nnabla: false,
    elementwise: true,
    category: "arithmetic",
    summary: "Squares each element.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Square;
        Ok(Operation::Square(function))
    },
};

const MAXIMUM2: Entry = Entry {
    name: "maximum2",
    stored_as: "Maximum2",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "The greater of two variables. At a tie, the second takes the gradient.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Maximum2;
        Ok(Operation::Maximum2(function))
    },
};

const MINIMUM2: Entry = Entry {
    name: "minimum2",
    stored_as: "Minimum2",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "The smaller of two variables. At a tie, the second takes the gradient.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Minimum2;
        Ok(Operation::Minimum2(function))
    },
};

const MAXIMUM_SCALAR: Entry = Entry {
    name: "maximum_scalar",
    stored_as: "MaximumScalar",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "The greater of each element and a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::MaximumScalar { val: given.argument(0)? };
        Ok(Operation::MaximumScalar(function))
    },
};

const MINIMUM_SCALAR: Entry = Entry {
    name: "minimum_scalar",
    stored_as: "MinimumScalar",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "The smaller of each element and a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::MinimumScalar { val: given.argument(0)? };
        Ok(Operation::MinimumScalar(function))
    },
};

const CLAMP: Entry = Entry {
    name: "clamp",
    stored_as: "Clamp",
    in_nnabla: false,
    elementwise: true,
    category: "arithmetic",
    summary: "Limits each element to a range. The gradient passes within it, ends included.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "min", kind: "f64", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "max", kind: "f64", default: None, in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Clamp { min: given.argument(0)?, max: given.argument(1)? };
        Ok(Operation::Clamp(function))
    },
};

const MOD2: Entry = Entry {
    name: "mod2",
    stored_as: "Mod2",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "The remainder of a division.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "fmod", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Mod2 { fmod: given.argument(0)? };
        Ok(Operation::Mod2(function))
    },
};

const BIT_SHIFT: Entry = Entry {
    name: "bit_shift",
    stored_as: "BitShift",
    in_nnabla: true,
    elementwise: true,
    category: "arithmetic",
    summary: "Shifts the bits of integers. Bits that leave are lost, and a negative shift moves them all out.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "shift", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument {
        name: "direction",
        kind: "Direction",
        default: Some("\"LEFT\""),
        in_nnabla: true,
        evaluation: None,
    }],
    ignored: &[],
    read: |given| {
        let function = f::BitShift { direction: given.argument(0)? };
        Ok(Operation::BitShift(function))
    },
};

const ABS: Entry = Entry {
    name: "abs",
    stored_as: "Abs",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The absolute value. Its slope at zero is 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Abs;
        Ok(Operation::Abs(function))
    },
};

const EXP: Entry = Entry {
    name: "exp",
    stored_as: "Exp",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The exponential.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Exp;
        Ok(Operation::Exp(function))
    },
};

const LOG: Entry = Entry {
    name: "log",
    stored_as: "Log",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The natural logarithm.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Log;
        Ok(Operation::Log(function))
    },
};

const EXPM1: Entry = Entry {
    name: "expm1",
    stored_as: "Expm1",
    in_nnabla: false,
    elementwise: true,
    category: "maths",
    summary: "The exponential less one, which is accurate near zero.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Expm1;
        Ok(Operation::Expm1(function))
    },
};

const LOG1P: Entry = Entry {
    name: "log1p",
    stored_as: "Log1p",
    in_nnabla: false,
    elementwise: true,
    category: "maths",
    summary: "The logarithm of one more than the input, which is accurate near zero.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Log1p;
        Ok(Operation::Log1p(function))
    },
};

const SQRT: Entry = Entry {
    name: "sqrt",
    stored_as: "Sqrt",
    in_nnabla: false,
    elementwise: true,
    category: "maths",
    summary: "The square root.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Sqrt;
        Ok(Operation::Sqrt(function))
    },
};

const IDENTITY: Entry = Entry {
    name: "identity",
    stored_as: "Identity",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The input, as a new variable.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Identity;
        Ok(Operation::Identity(function))
    },
};

const SIGN: Entry = Entry {
    name: "sign",
    stored_as: "Sign",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The sign. The gradient passes straight through.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "alpha", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Sign { alpha: given.argument(0)? };
        Ok(Operation::Sign(function))
    },
};

const ROUND: Entry = Entry {
    name: "round",
    stored_as: "Round",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The nearest whole number, with halves away from zero. The gradient passes straight through.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Round;
        Ok(Operation::Round(function))
    },
};

const CEIL: Entry = Entry {
    name: "ceil",
    stored_as: "Ceil",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The smallest whole number that is not less. The gradient passes straight through.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Ceil;
        Ok(Operation::Ceil(function))
    },
};

const FLOOR: Entry = Entry {
    name: "floor",
    stored_as: "Floor",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The largest whole number that is not greater. The gradient passes straight through.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Floor;
        Ok(Operation::Floor(function))
    },
};

const SIN: Entry = Entry {
    name: "sin",
    stored_as: "Sin",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The sine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Sin;
        Ok(Operation::Sin(function))
    },
};

const COS: Entry = Entry {
    name: "cos",
    stored_as: "Cos",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The cosine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Cos;
        Ok(Operation::Cos(function))
    },
};

const TAN: Entry = Entry {
    name: "tan",
    stored_as: "Tan",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The tangent.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Tan;
        Ok(Operation::Tan(function))
    },
};

const SINH: Entry = Entry {
    name: "sinh",
    stored_as: "Sinh",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The hyperbolic sine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Sinh;
        Ok(Operation::Sinh(function))
    },
};

const COSH: Entry = Entry {
    name: "cosh",
    stored_as: "Cosh",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The hyperbolic cosine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Cosh;
        Ok(Operation::Cosh(function))
    },
};

const ASIN: Entry = Entry {
    name: "asin",
    stored_as: "ASin",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The inverse of the sine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Asin;
        Ok(Operation::Asin(function))
    },
};

const ACOS: Entry = Entry {
    name: "acos",
    stored_as: "ACos",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The inverse of the cosine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Acos;
        Ok(Operation::Acos(function))
    },
};

const ATAN: Entry = Entry {
    name: "atan",
    stored_as: "ATan",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The inverse of the tangent.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Atan;
        Ok(Operation::Atan(function))
    },
};

const ATAN2: Entry = Entry {
    name: "atan2",
    stored_as: "ATan2",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The angle of the point whose abscissa is `x1` and whose ordinate is `x0`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Atan2;
        Ok(Operation::Atan2(function))
    },
};

const ASINH: Entry = Entry {
    name: "asinh",
    stored_as: "ASinh",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The inverse of the hyperbolic sine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Asinh;
        Ok(Operation::Asinh(function))
    },
};

const ACOSH: Entry = Entry {
    name: "acosh",
    stored_as: "ACosh",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The inverse of the hyperbolic cosine.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Acosh;
        Ok(Operation::Acosh(function))
    },
};

const ATANH: Entry = Entry {
    name: "atanh",
    stored_as: "ATanh",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The inverse of the hyperbolic tangent.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Atanh;
        Ok(Operation::Atanh(function))
    },
};

const ERF: Entry = Entry {
    name: "erf",
    stored_as: "Erf",
    in_nnabla: true,
    elementwise: true,
    category: "maths",
    summary: "The error function.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Erf;
        Ok(Operation::Erf(function))
    },
};

const EQUAL: Entry = Entry {
    name: "equal",
    stored_as: "Equal",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where `x0` is equal to `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Equal;
        Ok(Operation::Equal(function))
    },
};

const EQUAL_SCALAR: Entry = Entry {
    name: "equal_scalar",
    stored_as: "EqualScalar",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks the elements that are equal to a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::EqualScalar { val: given.argument(0)? };
        Ok(Operation::EqualScalar(function))
    },
};

const NOT_EQUAL: Entry = Entry {
    name: "not_equal",
    stored_as: "NotEqual",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where `x0` is not equal to `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::NotEqual;
        Ok(Operation::NotEqual(function))
    },
};

const NOT_EQUAL_SCALAR: Entry = Entry {
    name: "not_equal_scalar",
    stored_as: "NotEqualScalar",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks the elements that are not equal to a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::NotEqualScalar { val: given.argument(0)? };
        Ok(Operation::NotEqualScalar(function))
    },
};

const GREATER: Entry = Entry {
    name: "greater",
    stored_as: "Greater",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where `x0` is greater than `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Greater;
        Ok(Operation::Greater(function))
    },
};

const GREATER_SCALAR: Entry = Entry {
    name: "greater_scalar",
    stored_as: "GreaterScalar",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks the elements that are greater than a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::GreaterScalar { val: given.argument(0)? };
        Ok(Operation::GreaterScalar(function))
    },
};

const GREATER_EQUAL: Entry = Entry {
    name: "greater_equal",
    stored_as: "GreaterEqual",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where `x0` is at least `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::GreaterEqual;
        Ok(Operation::GreaterEqual(function))
    },
};

const GREATER_EQUAL_SCALAR: Entry = Entry {
    name: "greater_equal_scalar",
    stored_as: "GreaterEqualScalar",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks the elements that are at least a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::GreaterEqualScalar { val: given.argument(0)? };
        Ok(Operation::GreaterEqualScalar(function))
    },
};

const LESS: Entry = Entry {
    name: "less",
    stored_as: "Less",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where `x0` is less than `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Less;
        Ok(Operation::Less(function))
    },
};

const LESS_SCALAR: Entry = Entry {
    name: "less_scalar",
    stored_as: "LessScalar",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks the elements that are less than a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::LessScalar { val: given.argument(0)? };
        Ok(Operation::LessScalar(function))
    },
};

const LESS_EQUAL: Entry = Entry {
    name: "less_equal",
    stored_as: "LessEqual",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where `x0` is at most `x1`.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::LessEqual;
        Ok(Operation::LessEqual(function))
    },
};

const LESS_EQUAL_SCALAR: Entry = Entry {
    name: "less_equal_scalar",
    stored_as: "LessEqualScalar",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks the elements that are at most a scalar.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::LessEqualScalar { val: given.argument(0)? };
        Ok(Operation::LessEqualScalar(function))
    },
};

const LOGICAL_AND: Entry = Entry {
    name: "logical_and",
    stored_as: "LogicalAnd",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where, of two variables, both are true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::LogicalAnd;
        Ok(Operation::LogicalAnd(function))
    },
};

const LOGICAL_AND_SCALAR: Entry = Entry {
    name: "logical_and_scalar",
    stored_as: "LogicalAndScalar",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where, of an element and a scalar, both are true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "bool", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::LogicalAndScalar { val: given.argument(0)? };
        Ok(Operation::LogicalAndScalar(function))
    },
};

const LOGICAL_OR: Entry = Entry {
    name: "logical_or",
    stored_as: "LogicalOr",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where, of two variables, at least one is true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::LogicalOr;
        Ok(Operation::LogicalOr(function))
    },
};

const LOGICAL_OR_SCALAR: Entry = Entry {
    name: "logical_or_scalar",
    stored_as: "LogicalOrScalar",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where, of an element and a scalar, at least one is true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "bool", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::LogicalOrScalar { val: given.argument(0)? };
        Ok(Operation::LogicalOrScalar(function))
    },
};

const LOGICAL_XOR: Entry = Entry {
    name: "logical_xor",
    stored_as: "LogicalXor",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where, of two variables, exactly one is true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x0", arity: Arity::One }, Port { name: "x1", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::LogicalXor;
        Ok(Operation::LogicalXor(function))
    },
};

const LOGICAL_XOR_SCALAR: Entry = Entry {
    name: "logical_xor_scalar",
    stored_as: "LogicalXorScalar",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks where, of an element and a scalar, exactly one is true.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "bool", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::LogicalXorScalar { val: given.argument(0)? };
        Ok(Operation::LogicalXorScalar(function))
    },
};

const LOGICAL_NOT: Entry = Entry {
    name: "logical_not",
    stored_as: "LogicalNot",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks the elements that are false.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::LogicalNot;
        Ok(Operation::LogicalNot(function))
    },
};

const ISNAN: Entry = Entry {
    name: "isnan",
    stored_as: "IsNaN",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks the elements that are NaN.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Isnan;
        Ok(Operation::Isnan(function))
    },
};

const ISINF: Entry = Entry {
    name: "isinf",
    stored_as: "IsInf",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Marks the elements that are infinite.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Isinf;
        Ok(Operation::Isinf(function))
    },
};

const RESET_NAN: Entry = Entry {
    name: "reset_nan",
    stored_as: "ResetNaN",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Replaces NaN by a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::ResetNan { val: given.argument(0)? };
        Ok(Operation::ResetNan(function))
    },
};

const RESET_INF: Entry = Entry {
    name: "reset_inf",
    stored_as: "ResetInf",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Replaces both infinities by a scalar.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "val", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::ResetInf { val: given.argument(0)? };
        Ok(Operation::ResetInf(function))
    },
};

const IF_ELSE: Entry = Entry {
    name: "if_else",
    stored_as: "IfElse",
    in_nnabla: false,
    elementwise: true,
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
    read: |_| {
        let function = f::IfElse;
        Ok(Operation::IfElse(function))
    },
};

const WHERE: Entry = Entry {
    name: "where",
    stored_as: "Where",
    in_nnabla: true,
    elementwise: true,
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
    read: |_| {
        let function = f::WhereLeading;
        Ok(Operation::WhereLeading(function))
    },
};

const BOOL_FILL: Entry = Entry {
    name: "bool_fill",
    stored_as: "BoolFill",
    in_nnabla: true,
    elementwise: true,
    category: "logic",
    summary: "Replaces by a scalar the elements that a mask marks. The mask broadcasts.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "data", arity: Arity::One }, Port { name: "mask", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "value", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::BoolFill { value: given.argument(0)? };
        Ok(Operation::BoolFill(function))
    },
};

const CONSTANT: Entry = Entry {
    name: "constant",
    stored_as: "Constant",
    in_nnabla: true,
    elementwise: false,
    category: "creation",
    summary: "A variable that holds one value everywhere.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "val", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "shape", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Constant { val: given.argument(0)?, shape: given.argument(1)? };
        Ok(Operation::Constant(function))
    },
};

const ARANGE: Entry = Entry {
    name: "arange",
    stored_as: "Arange",
    in_nnabla: true,
    elementwise: false,
    category: "creation",
    summary: "Evenly spaced values, up to an end that is left out.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "start", kind: "f64", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "stop", kind: "f64", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "step", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Arange { start: given.argument(0)?, stop: given.argument(1)?, step: given.argument(2)? };
        Ok(Operation::Arange(function))
    },
};

const LINSPACE: Entry = Entry {
    name: "linspace",
    stored_as: "Linspace",
    in_nnabla: true,
    elementwise: false,
    category: "creation",
    summary: "A number of evenly spaced values, with both ends.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "start", kind: "f64", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "stop", kind: "f64", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "num", kind: "usize", default: None, in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Linspace { start: given.argument(0)?, stop: given.argument(1)?, num: given.argument(2)? };
        Ok(Operation::Linspace(function))
    },
};

const EYE: Entry = Entry {
    name: "eye",
    stored_as: "Eye",
    in_nnabla: false,
    elementwise: false,
    category: "creation",
    summary: "The identity matrix.",
    derivative: Derivative::None,
    inputs: &[],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "size", kind: "usize", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Eye { size: given.argument(0)? };
        Ok(Operation::Eye(function))
    },
};

const EYE_LIKE: Entry = Entry {
    name: "eye_like",
    stored_as: "EyeLike",
    in_nnabla: true,
    elementwise: false,
    category: "creation",
    summary: "A matrix of the input's shape and dtype, with ones on a diagonal.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "k", kind: "isize", default: Some("0"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::EyeLike { k: given.argument(0)? };
        Ok(Operation::EyeLike(function))
    },
};

const ONE_HOT: Entry = Entry {
    name: "one_hot",
    stored_as: "OneHot",
    in_nnabla: true,
    elementwise: false,
    category: "creation",
    summary: "Marks with a one the position that each index names.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "shape", kind: "Shape", default: None, in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::OneHot { shape: given.argument(0)? };
        Ok(Operation::OneHot(function))
    },
};

const BATCH_DET: Entry = Entry {
    name: "batch_det",
    stored_as: "BatchDet",
    in_nnabla: true,
    elementwise: false,
    category: "linear_algebra",
    summary: "The determinant. Its gradient is an error for a singular matrix.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::BatchDet;
        Ok(Operation::BatchDet(function))
    },
};

const BATCH_LOGDET: Entry = Entry {
    name: "batch_logdet",
    stored_as: "BatchLogdet",
    in_nnabla: true,
    elementwise: false,
    category: "linear_algebra",
    summary: "The logarithm of the determinant's absolute value.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::BatchLogdet;
        Ok(Operation::BatchLogdet(function))
    },
};

const BATCH_INV: Entry = Entry {
    name: "batch_inv",
    stored_as: "BatchInv",
    in_nnabla: true,
    elementwise: false,
    category: "linear_algebra",
    summary: "The inverse. A singular matrix is an error.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::BatchInv;
        Ok(Operation::BatchInv(function))
    },
};

const BATCH_CHOLESKY: Entry = Entry {
    name: "batch_cholesky",
    stored_as: "BatchCholesky",
    in_nnabla: true,
    elementwise: false,
    category: "linear_algebra",
    summary: "The Cholesky factor of a matrix's symmetric part. It is an error if that is not positive definite.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "upper", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::BatchCholesky { upper: given.argument(0)? };
        Ok(Operation::BatchCholesky(function))
    },
};

const INTERPOLATE: Entry = Entry {
    name: "interpolate",
    stored_as: "Interpolate",
    in_nnabla: true,
    elementwise: false,
    category: "resampling",
    summary: "Resizes the last axes.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "output_size", kind: "Shape", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "mode", kind: "Interpolation", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "align_corners", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "half_pixel", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "half_pixel_for_nn", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "single_from_first", kind: "bool", default: Some("true"), in_nnabla: false, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Interpolate {
            output_size: given.argument(0)?,
            mode: given.argument(1)?,
            align_corners: given.argument(2)?,
            half_pixel: given.argument(3)?,
            half_pixel_for_nn: given.argument(4)?,
            channel_last: given.argument(5)?,
            single_from_first: given.argument(6)?,
        };
        Ok(Operation::Interpolate(function))
    },
};

const ONNX_RESIZE: Entry = Entry {
    name: "onnx_resize",
    stored_as: "ONNXResize",
    in_nnabla: true,
    elementwise: false,
    category: "resampling",
    summary: "Resizes any axes, as ONNX's `Resize` does.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "roi", kind: "List<f64>", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "scales", kind: "List<f64>", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "sizes", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument {
            name: "mode",
            kind: "Interpolation",
            default: Some("\"nearest\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument {
            name: "coordinate_transformation_mode",
            kind: "CoordinateMode",
            default: Some("\"half_pixel\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "cubic_coeff_a", kind: "f64", default: Some("-0.75"), in_nnabla: true, evaluation: None },
        Argument { name: "exclude_outside", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "extrapolation_value", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument {
            name: "nearest_mode",
            kind: "NearestMode",
            default: Some("\"round_prefer_floor\""),
            in_nnabla: true,
            evaluation: None,
        },
    ],
    ignored: &[],
    read: |given| {
        let function = f::OnnxResize {
            roi: given.argument(0)?,
            scales: given.argument(1)?,
            sizes: given.argument(2)?,
            mode: given.argument(3)?,
            coordinate_transformation_mode: given.argument(4)?,
            cubic_coeff_a: given.argument(5)?,
            exclude_outside: given.argument(6)?,
            extrapolation_value: given.argument(7)?,
            nearest_mode: given.argument(8)?,
        };
        Ok(Operation::OnnxResize(function))
    },
};

const AFFINE_GRID: Entry = Entry {
    name: "affine_grid",
    stored_as: "AffineGrid",
    in_nnabla: true,
    elementwise: false,
    category: "resampling",
    summary: "The grid for `warp_by_grid` of affine maps, `(batch, 2, 3)` for images or `(batch, 3, 4)` for volumes.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "theta", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "size", kind: "Shape", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "align_corners", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::AffineGrid { size: given.argument(0)?, align_corners: given.argument(1)? };
        Ok(Operation::AffineGrid(function))
    },
};

const WARP_BY_GRID: Entry = Entry {
    name: "warp_by_grid",
    stored_as: "WarpByGrid",
    in_nnabla: true,
    elementwise: false,
    category: "resampling",
    summary: "Samples images or volumes at the points of `grid`, whose last axis holds `(x, y)` or `(x, y, z)` from -1 to 1.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "grid", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument {
            name: "mode",
            kind: "Interpolation",
            default: Some("\"linear\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument {
            name: "padding_mode",
            kind: "WarpPadding",
            default: Some("\"zero\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "align_corners", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::WarpByGrid {
            mode: given.argument(0)?,
            padding_mode: given.argument(1)?,
            align_corners: given.argument(2)?,
            channel_last: given.argument(3)?,
        };
        Ok(Operation::WarpByGrid(function))
    },
};

const WARP_BY_FLOW: Entry = Entry {
    name: "warp_by_flow",
    stored_as: "WarpByFlow",
    in_nnabla: true,
    elementwise: false,
    category: "resampling",
    summary: "Samples `(batch, channels, height, width)` at each pixel plus its flow. The edge continues outside the image.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "data", arity: Arity::One }, Port { name: "flow", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::WarpByFlow;
        Ok(Operation::WarpByFlow(function))
    },
};

const FFT: Entry = Entry {
    name: "fft",
    stored_as: "FFT",
    in_nnabla: true,
    elementwise: false,
    category: "signal",
    summary: "The discrete Fourier transform. The last axis holds the real and the imaginary part.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "signal_ndim", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "normalized", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Fft { signal_ndim: given.argument(0)?, normalized: given.argument(1)? };
        Ok(Operation::Fft(function))
    },
};

const IFFT: Entry = Entry {
    name: "ifft",
    stored_as: "IFFT",
    in_nnabla: true,
    elementwise: false,
    category: "signal",
    summary: "The inverse of the discrete Fourier transform. The last axis holds the real and the imaginary part.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "signal_ndim", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "normalized", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Ifft { signal_ndim: given.argument(0)?, normalized: given.argument(1)? };
        Ok(Operation::Ifft(function))
    },
};

const STFT: Entry = Entry {
    name: "stft",
    stored_as: "STFT",
    in_nnabla: true,
    elementwise: false,
    category: "signal",
    summary: "The short-time Fourier transform of `(batch, samples)`, as two parts of `(batch, fft_size / 2 + 1, frames)`.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y_r", arity: Arity::One }, Port { name: "y_i", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "window_size", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "fft_size", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument {
            name: "window_type",
            kind: "WindowType",
            default: Some("\"hanning\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "center", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument {
            name: "pad_mode",
            kind: "SignalPadMode",
            default: Some("\"reflect\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "as_istft_backward", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Stft {
            window_size: given.argument(0)?,
            stride: given.argument(1)?,
            fft_size: given.argument(2)?,
            window_type: given.argument(3)?,
            center: given.argument(4)?,
            pad_mode: given.argument(5)?,
            as_istft_backward: given.argument(6)?,
        };
        Ok(Operation::Stft(function))
    },
};

const ISTFT: Entry = Entry {
    name: "istft",
    stored_as: "ISTFT",
    in_nnabla: true,
    elementwise: false,
    category: "signal",
    summary: "The inverse of `stft`. It is an error if the windows leave a sample uncovered.",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "y_r", arity: Arity::One }, Port { name: "y_i", arity: Arity::One }],
    outputs: &[Port { name: "x", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "window_size", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "fft_size", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument {
            name: "window_type",
            kind: "WindowType",
            default: Some("\"hanning\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "center", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument {
            name: "pad_mode",
            kind: "SignalPadMode",
            default: Some("\"reflect\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "as_stft_backward", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Istft {
            window_size: given.argument(0)?,
            stride: given.argument(1)?,
            fft_size: given.argument(2)?,
            window_type: given.argument(3)?,
            center: given.argument(4)?,
            pad_mode: given.argument(5)?,
            as_stft_backward: given.argument(6)?,
        };
        Ok(Operation::Istft(function))
    },
};

const ROI_ALIGN: Entry = Entry {
    name: "roi_align",
    stored_as: "RoiAlign",
    in_nnabla: true,
    elementwise: false,
    category: "detection",
    summary: "Pools each box of an image to one size, by averaging bilinear samples (He et al., 2017).",
    derivative: Derivative::Exact,
    inputs: &[Port { name: "input", arity: Arity::One }, Port { name: "boxes", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "output_size", kind: "Shape", default: None, in_nnabla: true, evaluation: None },
        Argument {
            name: "spatial_scale",
            kind: "List<f64>",
            default: Some("[1.0,1.0]"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "sampling_ratio", kind: "isize", default: Some("-1"), in_nnabla: true, evaluation: None },
        Argument { name: "channel_last", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::RoiAlign {
            output_size: given.argument(0)?,
            spatial_scale: given.argument(1)?,
            sampling_ratio: given.argument(2)?,
            channel_last: given.argument(3)?,
        };
        Ok(Operation::RoiAlign(function))
    },
};

const NMS_DETECTION2D: Entry = Entry {
    name: "nms_detection2d",
    stored_as: "NmsDetection2d",
    in_nnabla: true,
    elementwise: false,
    category: "detection",
    summary: "Zeroes the scores of boxes that are weak, or that overlap a better one, as YOLO does.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "thresh", kind: "f64", default: Some("0.5"), in_nnabla: true, evaluation: None },
        Argument { name: "nms", kind: "f64", default: Some("0.45"), in_nnabla: true, evaluation: None },
        Argument { name: "nms_per_class", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::NmsDetection2d {
            thresh: given.argument(0)?,
            nms: given.argument(1)?,
            nms_per_class: given.argument(2)?,
        };
        Ok(Operation::NmsDetection2d(function))
    },
};

const ONNX_NON_MAX_SUPPRESSION: Entry = Entry {
    name: "onnx_non_max_suppression",
    stored_as: "ONNXNonMaxSuppression",
    in_nnabla: true,
    elementwise: false,
    category: "detection",
    summary: "Chooses the best boxes that do not overlap, as rows of image, class and box. Their number depends on the values.",
    derivative: Derivative::None,
    inputs: &[Port { name: "boxes", arity: Arity::One }, Port { name: "scores", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "center_point_box", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument {
            name: "max_output_boxes_per_class",
            kind: "usize",
            default: Some("0"),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "iou_threshold", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
        Argument { name: "score_threshold", kind: "f64", default: Some("0.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::OnnxNonMaxSuppression {
            center_point_box: given.argument(0)?,
            max_output_boxes_per_class: given.argument(1)?,
            iou_threshold: given.argument(2)?,
            score_threshold: given.argument(3)?,
        };
        Ok(Operation::OnnxNonMaxSuppression(function))
    },
};

const FIXED_POINT_QUANTIZE: Entry = Entry {
    name: "fixed_point_quantize",
    stored_as: "FixedPointQuantize",
    in_nnabla: true,
    elementwise: false,
    category: "quantization",
    summary: "Rounds to a multiple of `delta` that `n` bits can count.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "sign", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "n", kind: "usize", default: Some("8"), in_nnabla: true, evaluation: None },
        Argument { name: "delta", kind: "f64", default: Some("0.0625"), in_nnabla: true, evaluation: None },
        Argument { name: "ste_fine_grained", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::FixedPointQuantize {
            sign: given.argument(0)?,
            n: given.argument(1)?,
            delta: given.argument(2)?,
            ste_fine_grained: given.argument(3)?,
        };
        Ok(Operation::FixedPointQuantize(function))
    },
};

const POW2_QUANTIZE: Entry = Entry {
    name: "pow2_quantize",
    stored_as: "Pow2Quantize",
    in_nnabla: true,
    elementwise: false,
    category: "quantization",
    summary: "Rounds to a power of two whose exponent `n` bits can count.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "sign", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "with_zero", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "n", kind: "usize", default: Some("8"), in_nnabla: true, evaluation: None },
        Argument { name: "m", kind: "i32", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "ste_fine_grained", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::Pow2Quantize {
            sign: given.argument(0)?,
            with_zero: given.argument(1)?,
            n: given.argument(2)?,
            m: given.argument(3)?,
            ste_fine_grained: given.argument(4)?,
        };
        Ok(Operation::Pow2Quantize(function))
    },
};

const MIN_MAX_QUANTIZE: Entry = Entry {
    name: "min_max_quantize",
    stored_as: "MinMaxQuantize",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "decay", kind: "f64", default: Some("0.999"), in_nnabla: true, evaluation: None },
        Argument { name: "x_min_max", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "ema", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "ste_fine_grained", kind: "bool", default: Some("true"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("0.01"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::MinMaxQuantize {
            decay: given.argument(0)?,
            x_min_max: given.argument(1)?,
            ema: given.argument(2)?,
            ste_fine_grained: given.argument(3)?,
            eps: given.argument(4)?,
        };
        Ok(Operation::MinMaxQuantize(function))
    },
};

const QUANTIZE_LINEAR: Entry = Entry {
    name: "quantize_linear",
    stored_as: "QuantizeLinear",
    in_nnabla: true,
    elementwise: false,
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
        Argument {
            name: "round_mode",
            kind: "RoundMode",
            default: Some("\"HALF_AWAY_FROM_ZERO\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "narrow_range", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "dtype", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::QuantizeLinear {
            round_mode: given.argument(0)?,
            narrow_range: given.argument(1)?,
            dtype: given.argument(2)?,
        };
        Ok(Operation::QuantizeLinear(function))
    },
};

const DEQUANTIZE_LINEAR: Entry = Entry {
    name: "dequantize_linear",
    stored_as: "DequantizeLinear",
    in_nnabla: true,
    elementwise: false,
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
    read: |_| {
        let function = f::DequantizeLinear;
        Ok(Operation::DequantizeLinear(function))
    },
};

const PRUNE: Entry = Entry {
    name: "prune",
    stored_as: "Prune",
    in_nnabla: true,
    elementwise: false,
    category: "quantization",
    summary: "Zeroes the elements of least absolute value.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument { name: "rate", kind: "f64", default: Some("0.9"), in_nnabla: true, evaluation: None }],
    ignored: &[],
    read: |given| {
        let function = f::Prune { rate: given.argument(0)? };
        Ok(Operation::Prune(function))
    },
};

const BINARY_SIGMOID: Entry = Entry {
    name: "binary_sigmoid",
    stored_as: "BinarySigmoid",
    in_nnabla: true,
    elementwise: true,
    category: "quantization",
    summary: "A step from 0 to 1.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::BinarySigmoid;
        Ok(Operation::BinarySigmoid(function))
    },
};

const BINARY_TANH: Entry = Entry {
    name: "binary_tanh",
    stored_as: "BinaryTanh",
    in_nnabla: true,
    elementwise: true,
    category: "quantization",
    summary: "A step from -1 to 1.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::BinaryTanh;
        Ok(Operation::BinaryTanh(function))
    },
};

const BINARY_WEIGHT: Entry = Entry {
    name: "binary_weight",
    stored_as: "BinaryWeight",
    in_nnabla: false,
    elementwise: false,
    category: "quantization",
    summary: "The signs of a weight, times the mean absolute value of each output's (Rastegari et al., 2016).",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "w", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "axis", kind: "isize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "quantize_zero_to", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::BinaryWeight { axis: given.argument(0)?, quantize_zero_to: given.argument(1)? };
        Ok(Operation::BinaryWeight(function))
    },
};

const INQ_QUANTIZE: Entry = Entry {
    name: "inq_quantize",
    stored_as: "InqQuantize",
    in_nnabla: false,
    elementwise: false,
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
        Argument { name: "num_bits", kind: "usize", default: Some("4"), in_nnabla: true, evaluation: None },
        Argument { name: "inq_iterations", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument {
            name: "selection_algorithm",
            kind: "InqSelection",
            default: Some("\"largest_abs\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::InqQuantize {
            num_bits: given.argument(0)?,
            inq_iterations: given.argument(1)?,
            selection_algorithm: given.argument(2)?,
            seed: given.argument(3)?,
        };
        Ok(Operation::InqQuantize(function))
    },
};

const BINARY_CONNECT_AFFINE: Entry = Entry {
    name: "binary_connect_affine",
    stored_as: "BinaryConnectAffine",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "quantize_zero_to", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::BinaryConnectAffine { base_axis: given.argument(0)?, quantize_zero_to: given.argument(1)? };
        Ok(Operation::BinaryConnectAffine(function))
    },
};

const BINARY_CONNECT_CONVOLUTION: Entry = Entry {
    name: "binary_connect_convolution",
    stored_as: "BinaryConnectConvolution",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "quantize_zero_to", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::BinaryConnectConvolution {
            base_axis: given.argument(0)?,
            pad: given.argument(1)?,
            stride: given.argument(2)?,
            dilation: given.argument(3)?,
            group: given.argument(4)?,
            quantize_zero_to: given.argument(5)?,
        };
        Ok(Operation::BinaryConnectConvolution(function))
    },
};

const BINARY_WEIGHT_AFFINE: Entry = Entry {
    name: "binary_weight_affine",
    stored_as: "BinaryWeightAffine",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "quantize_zero_to", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::BinaryWeightAffine { base_axis: given.argument(0)?, quantize_zero_to: given.argument(1)? };
        Ok(Operation::BinaryWeightAffine(function))
    },
};

const BINARY_WEIGHT_CONVOLUTION: Entry = Entry {
    name: "binary_weight_convolution",
    stored_as: "BinaryWeightConvolution",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "quantize_zero_to", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::BinaryWeightConvolution {
            base_axis: given.argument(0)?,
            pad: given.argument(1)?,
            stride: given.argument(2)?,
            dilation: given.argument(3)?,
            group: given.argument(4)?,
            quantize_zero_to: given.argument(5)?,
        };
        Ok(Operation::BinaryWeightConvolution(function))
    },
};

const INQ_AFFINE: Entry = Entry {
    name: "inq_affine",
    stored_as: "INQAffine",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "num_bits", kind: "usize", default: Some("4"), in_nnabla: true, evaluation: None },
        Argument { name: "inq_iterations", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument {
            name: "selection_algorithm",
            kind: "InqSelection",
            default: Some("\"largest_abs\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::InqAffine {
            base_axis: given.argument(0)?,
            num_bits: given.argument(1)?,
            inq_iterations: given.argument(2)?,
            selection_algorithm: given.argument(3)?,
            seed: given.argument(4)?,
        };
        Ok(Operation::InqAffine(function))
    },
};

const INQ_CONVOLUTION: Entry = Entry {
    name: "inq_convolution",
    stored_as: "INQConvolution",
    in_nnabla: true,
    elementwise: false,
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
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "pad", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "stride", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "dilation", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument { name: "group", kind: "usize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "num_bits", kind: "usize", default: Some("4"), in_nnabla: true, evaluation: None },
        Argument { name: "inq_iterations", kind: "Shape", default: Some("[]"), in_nnabla: true, evaluation: None },
        Argument {
            name: "selection_algorithm",
            kind: "InqSelection",
            default: Some("\"largest_abs\""),
            in_nnabla: true,
            evaluation: None,
        },
        Argument { name: "seed", kind: "Option<u64>", default: Some("null"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::InqConvolution {
            base_axis: given.argument(0)?,
            pad: given.argument(1)?,
            stride: given.argument(2)?,
            dilation: given.argument(3)?,
            group: given.argument(4)?,
            num_bits: given.argument(5)?,
            inq_iterations: given.argument(6)?,
            selection_algorithm: given.argument(7)?,
            seed: given.argument(8)?,
        };
        Ok(Operation::InqConvolution(function))
    },
};

const CLIP_GRAD_BY_VALUE: Entry = Entry {
    name: "clip_grad_by_value",
    stored_as: "ClipGradByValue",
    in_nnabla: true,
    elementwise: false,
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
    read: |_| {
        let function = f::ClipGradByValue;
        Ok(Operation::ClipGradByValue(function))
    },
};

const CLIP_GRAD_BY_NORM: Entry = Entry {
    name: "clip_grad_by_norm",
    stored_as: "ClipGradByNorm",
    in_nnabla: true,
    elementwise: false,
    category: "gradients",
    summary: "The input, whose gradient is scaled to a given length on the way back, whether it is longer or shorter.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "clip_norm", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
        Argument {
            name: "axes",
            kind: "Option<List<isize>>",
            default: Some("null"),
            in_nnabla: true,
            evaluation: None,
        },
    ],
    ignored: &[],
    read: |given| {
        let function = f::ClipGradByNorm { clip_norm: given.argument(0)?, axes: given.argument(1)? };
        Ok(Operation::ClipGradByNorm(function))
    },
};

const TOP_K_GRAD: Entry = Entry {
    name: "top_k_grad",
    stored_as: "TopKGrad",
    in_nnabla: true,
    elementwise: false,
    category: "gradients",
    summary: "The input, of whose gradient only each sample's `k` greatest elements pass.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "k", kind: "usize", default: None, in_nnabla: true, evaluation: None },
        Argument { name: "abs", kind: "bool", default: Some("false"), in_nnabla: true, evaluation: None },
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::TopKGrad { k: given.argument(0)?, abs: given.argument(1)?, base_axis: given.argument(2)? };
        Ok(Operation::TopKGrad(function))
    },
};

const UNLINK: Entry = Entry {
    name: "unlink",
    stored_as: "Unlink",
    in_nnabla: true,
    elementwise: false,
    category: "gradients",
    summary: "The input, cut off from its gradient: `Variable::detach` under the name that model files use.",
    derivative: Derivative::None,
    inputs: &[Port { name: "x", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Unlink;
        Ok(Operation::Unlink(function))
    },
};

const SINK: Entry = Entry {
    name: "sink",
    stored_as: "Sink",
    in_nnabla: true,
    elementwise: false,
    category: "gradients",
    summary: "A zero that depends on all its inputs, so that one pass covers them.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::Many }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[Argument {
        name: "one_input_grad",
        kind: "bool",
        default: Some("true"),
        in_nnabla: true,
        evaluation: None,
    }],
    ignored: &[],
    read: |given| {
        let function = f::Sink { one_input_grad: given.argument(0)? };
        Ok(Operation::Sink(function))
    },
};

const ASSIGN: Entry = Entry {
    name: "assign",
    stored_as: "Assign",
    in_nnabla: true,
    elementwise: false,
    category: "gradients",
    summary: "Copies `src` into `dst` each time that it is computed, and returns it. The gradient goes to `dst`.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "dst", arity: Arity::One }, Port { name: "src", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[],
    ignored: &[],
    read: |_| {
        let function = f::Assign;
        Ok(Operation::Assign(function))
    },
};

const VAT_NOISE: Entry = Entry {
    name: "vat_noise",
    stored_as: "VATNoise",
    in_nnabla: true,
    elementwise: false,
    category: "gradients",
    summary: "Scales each sample to a given length, and on the way back stores the scaled gradient in `w`.",
    derivative: Derivative::Surrogate,
    inputs: &[Port { name: "x", arity: Arity::One }, Port { name: "w", arity: Arity::One }],
    outputs: &[Port { name: "y", arity: Arity::One }],
    variants: &[],
    arguments: &[
        Argument { name: "base_axis", kind: "isize", default: Some("1"), in_nnabla: true, evaluation: None },
        Argument { name: "eps", kind: "f64", default: Some("1.0"), in_nnabla: true, evaluation: None },
    ],
    ignored: &[],
    read: |given| {
        let function = f::VatNoise { base_axis: given.argument(0)?, eps: given.argument(1)? };
        Ok(Operation::VatNoise(function))
    },
};
