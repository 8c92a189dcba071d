// Generated from build-templates/specification by `cargo run -p build-templates`.

use nbla_core::{List, Result, Variable};

use crate::f;
use crate::registry::arguments::ToValue;
use crate::wrapper::{Outputs, Slots};

/// Any function of [`f`], with its arguments. A function that can give other outputs has a variant for each set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Operation {
    /// [`f::Relu::call`].
    Relu(f::Relu),
    /// [`f::LeakyRelu::call`].
    LeakyRelu(f::LeakyRelu),
    /// [`f::Elu::call`].
    Elu(f::Elu),
    /// [`f::Selu::call`].
    Selu(f::Selu),
    /// [`f::Sigmoid::call`].
    Sigmoid(f::Sigmoid),
    /// [`f::Tanh::call`].
    Tanh(f::Tanh),
    /// [`f::Softmax::call`].
    Softmax(f::Softmax),
    /// [`f::LogSoftmax::call`].
    LogSoftmax(f::LogSoftmax),
    /// [`f::Gelu::call`].
    Gelu(f::Gelu),
    /// [`f::GeluExact::call`].
    GeluExact(f::GeluExact),
    /// [`f::Swish::call`].
    Swish(f::Swish),
    /// [`f::Mish::call`].
    Mish(f::Mish),
    /// [`f::Prelu::call`].
    Prelu(f::Prelu),
    /// [`f::Relu6::call`].
    Relu6(f::Relu6),
    /// [`f::Crelu::call`].
    Crelu(f::Crelu),
    /// [`f::Celu::call`].
    Celu(f::Celu),
    /// [`f::HardSigmoid::call`].
    HardSigmoid(f::HardSigmoid),
    /// [`f::HardTanh::call`].
    HardTanh(f::HardTanh),
    /// [`f::LogSigmoid::call`].
    LogSigmoid(f::LogSigmoid),
    /// [`f::Softplus::call`].
    Softplus(f::Softplus),
    /// [`f::Softsign::call`].
    Softsign(f::Softsign),
    /// [`f::TanhShrink::call`].
    TanhShrink(f::TanhShrink),
    /// [`f::Sinc::call`].
    Sinc(f::Sinc),
    /// [`f::CrossEntropy::call`].
    CrossEntropy(f::CrossEntropy),
    /// [`f::SoftmaxCrossEntropy::call`].
    SoftmaxCrossEntropy(f::SoftmaxCrossEntropy),
    /// [`f::SigmoidCrossEntropy::call`].
    SigmoidCrossEntropy(f::SigmoidCrossEntropy),
    /// [`f::BinaryCrossEntropy::call`].
    BinaryCrossEntropy(f::BinaryCrossEntropy),
    /// [`f::CategoricalCrossEntropy::call`].
    CategoricalCrossEntropy(f::CategoricalCrossEntropy),
    /// [`f::SquaredError::call`].
    SquaredError(f::SquaredError),
    /// [`f::AbsoluteError::call`].
    AbsoluteError(f::AbsoluteError),
    /// [`f::HuberLoss::call`].
    HuberLoss(f::HuberLoss),
    /// [`f::EpsilonInsensitiveLoss::call`].
    EpsilonInsensitiveLoss(f::EpsilonInsensitiveLoss),
    /// [`f::KlMultinomial::call`].
    KlMultinomial(f::KlMultinomial),
    /// [`f::ErrorRate::call`].
    ErrorRate(f::ErrorRate),
    /// [`f::TopNError::call`].
    TopNError(f::TopNError),
    /// [`f::BinaryError::call`].
    BinaryError(f::BinaryError),
    /// [`f::ConfusionMatrix::call`].
    ConfusionMatrix(f::ConfusionMatrix),
    /// [`f::Sum::call`].
    Sum(f::Sum),
    /// [`f::Mean::call`].
    Mean(f::Mean),
    /// [`f::Var::call`].
    Var(f::Var),
    /// [`f::Std::call`].
    Std(f::Std),
    /// [`f::Logsumexp::call`].
    Logsumexp(f::Logsumexp),
    /// [`f::Max::call`].
    Max(f::Max),
    /// [`f::Max::call_only_index`].
    MaxOnlyIndex(f::Max),
    /// [`f::Max::call_with_index`].
    MaxWithIndex(f::Max),
    /// [`f::Min::call`].
    Min(f::Min),
    /// [`f::Min::call_only_index`].
    MinOnlyIndex(f::Min),
    /// [`f::Min::call_with_index`].
    MinWithIndex(f::Min),
    /// [`f::Argmax::call`].
    Argmax(f::Argmax),
    /// [`f::Argmin::call`].
    Argmin(f::Argmin),
    /// [`f::Prod::call`].
    Prod(f::Prod),
    /// [`f::Norm::call`].
    Norm(f::Norm),
    /// [`f::Cumsum::call`].
    Cumsum(f::Cumsum),
    /// [`f::Cumprod::call`].
    Cumprod(f::Cumprod),
    /// [`f::ReduceSum::call`].
    ReduceSum(f::ReduceSum),
    /// [`f::ReduceMean::call`].
    ReduceMean(f::ReduceMean),
    /// [`f::Affine::call`].
    Affine(f::Affine),
    /// [`f::BatchMatmul::call`].
    BatchMatmul(f::BatchMatmul),
    /// [`f::Matmul::call`].
    Matmul(f::Matmul),
    /// [`f::Einsum::call`].
    Einsum(f::Einsum),
    /// [`f::Convolution::call`].
    Convolution(f::Convolution),
    /// [`f::Deconvolution::call`].
    Deconvolution(f::Deconvolution),
    /// [`f::DepthwiseConvolution::call`].
    DepthwiseConvolution(f::DepthwiseConvolution),
    /// [`f::DepthwiseDeconvolution::call`].
    DepthwiseDeconvolution(f::DepthwiseDeconvolution),
    /// [`f::DeformableConvolution::call`].
    DeformableConvolution(f::DeformableConvolution),
    /// [`f::AdaptiveSeparableConvolution::call`].
    AdaptiveSeparableConvolution(f::AdaptiveSeparableConvolution),
    /// [`f::FusedConvolution::call`].
    FusedConvolution(f::FusedConvolution),
    /// [`f::PatchCorrelation::call`].
    PatchCorrelation(f::PatchCorrelation),
    /// [`f::MaxPooling::call`].
    MaxPooling(f::MaxPooling),
    /// [`f::AveragePooling::call`].
    AveragePooling(f::AveragePooling),
    /// [`f::SumPooling::call`].
    SumPooling(f::SumPooling),
    /// [`f::GlobalAveragePooling::call`].
    GlobalAveragePooling(f::GlobalAveragePooling),
    /// [`f::Unpooling::call`].
    Unpooling(f::Unpooling),
    /// [`f::MaxPoolingBackward::call`].
    MaxPoolingBackward(f::MaxPoolingBackward),
    /// [`f::BatchNormalization::call`].
    BatchNormalization(f::BatchNormalization),
    /// [`f::BatchNormalization::call_with_statistics`].
    BatchNormalizationWithStatistics(f::BatchNormalization),
    /// [`f::SyncBatchNormalization::call`].
    SyncBatchNormalization(f::SyncBatchNormalization),
    /// [`f::LayerNormalization::call`].
    LayerNormalization(f::LayerNormalization),
    /// [`f::LayerNormalization::call_with_statistics`].
    LayerNormalizationWithStatistics(f::LayerNormalization),
    /// [`f::RmsNormalization::call`].
    RmsNormalization(f::RmsNormalization),
    /// [`f::GroupNormalization::call`].
    GroupNormalization(f::GroupNormalization),
    /// [`f::GroupNormalization::call_with_statistics`].
    GroupNormalizationWithStatistics(f::GroupNormalization),
    /// [`f::InstanceNormalization::call`].
    InstanceNormalization(f::InstanceNormalization),
    /// [`f::InstanceNormalization::call_with_statistics`].
    InstanceNormalizationWithStatistics(f::InstanceNormalization),
    /// [`f::TensorNormalization::call`].
    TensorNormalization(f::TensorNormalization),
    /// [`f::TensorNormalization::call_with_statistics`].
    TensorNormalizationWithStatistics(f::TensorNormalization),
    /// [`f::NormNormalization::call`].
    NormNormalization(f::NormNormalization),
    /// [`f::WeightNormalization::call`].
    WeightNormalization(f::WeightNormalization),
    /// [`f::WeightStandardization::call`].
    WeightStandardization(f::WeightStandardization),
    /// [`f::WeightStandardization::call_with_statistics`].
    WeightStandardizationWithStatistics(f::WeightStandardization),
    /// [`f::SpectralNorm::call`].
    SpectralNorm(f::SpectralNorm),
    /// [`f::SpectralNorm::call_with_u`].
    SpectralNormWithU(f::SpectralNorm),
    /// [`f::FusedBatchNormalization::call`].
    FusedBatchNormalization(f::FusedBatchNormalization),
    /// [`f::MeanSubtraction::call`].
    MeanSubtraction(f::MeanSubtraction),
    /// [`f::ScaledDotProductAttention::call`].
    ScaledDotProductAttention(f::ScaledDotProductAttention),
    /// [`f::ScaledDotProductAttention::call_with_weights`].
    ScaledDotProductAttentionWithWeights(f::ScaledDotProductAttention),
    /// [`f::Lstm::call`].
    Lstm(f::Lstm),
    /// [`f::Gru::call`].
    Gru(f::Gru),
    /// [`f::Rnn::call`].
    Rnn(f::Rnn),
    /// [`f::PackPaddedSequence::call`].
    PackPaddedSequence(f::PackPaddedSequence),
    /// [`f::PadPackedSequence::call`].
    PadPackedSequence(f::PadPackedSequence),
    /// [`f::Reshape::call`].
    Reshape(f::Reshape),
    /// [`f::Flatten::call`].
    Flatten(f::Flatten),
    /// [`f::Squeeze::call`].
    Squeeze(f::Squeeze),
    /// [`f::Unsqueeze::call`].
    Unsqueeze(f::Unsqueeze),
    /// [`f::Permute::call`].
    Permute(f::Permute),
    /// [`f::SwapAxes::call`].
    SwapAxes(f::SwapAxes),
    /// [`f::Cast::call`].
    Cast(f::Cast),
    /// [`f::Concatenate::call`].
    Concatenate(f::Concatenate),
    /// [`f::Stack::call`].
    Stack(f::Stack),
    /// [`f::Unstack::call`].
    Unstack(f::Unstack),
    /// [`f::Chunk::call`].
    Chunk(f::Chunk),
    /// [`f::Slice::call`].
    Slice(f::Slice),
    /// [`f::Narrow::call`].
    Narrow(f::Narrow),
    /// [`f::Broadcast::call`].
    Broadcast(f::Broadcast),
    /// [`f::BroadcastTo::call`].
    BroadcastTo(f::BroadcastTo),
    /// [`f::Tile::call`].
    Tile(f::Tile),
    /// [`f::Flip::call`].
    Flip(f::Flip),
    /// [`f::Pad::call`].
    Pad(f::Pad),
    /// [`f::Roll::call`].
    Roll(f::Roll),
    /// [`f::Shift::call`].
    Shift(f::Shift),
    /// [`f::MatrixDiag::call`].
    MatrixDiag(f::MatrixDiag),
    /// [`f::MatrixDiagPart::call`].
    MatrixDiagPart(f::MatrixDiagPart),
    /// [`f::Trilu::call`].
    Trilu(f::Trilu),
    /// [`f::Meshgrid::call`].
    Meshgrid(f::Meshgrid),
    /// [`f::ShapeOf::call`].
    ShapeOf(f::ShapeOf),
    /// [`f::Embed::call`].
    Embed(f::Embed),
    /// [`f::Take::call`].
    Take(f::Take),
    /// [`f::TakeAlongAxis::call`].
    TakeAlongAxis(f::TakeAlongAxis),
    /// [`f::GatherNd::call`].
    GatherNd(f::GatherNd),
    /// [`f::ScatterNd::call`].
    ScatterNd(f::ScatterNd),
    /// [`f::ScatterAdd::call`].
    ScatterAdd(f::ScatterAdd),
    /// [`f::BoolGather::call`].
    BoolGather(f::BoolGather),
    /// [`f::BoolScatter::call`].
    BoolScatter(f::BoolScatter),
    /// [`f::Nonzero::call`].
    Nonzero(f::Nonzero),
    /// [`f::Sort::call`].
    Sort(f::Sort),
    /// [`f::Sort::call_only_index`].
    SortOnlyIndex(f::Sort),
    /// [`f::Sort::call_with_index`].
    SortWithIndex(f::Sort),
    /// [`f::TopK::call`].
    TopK(f::TopK),
    /// [`f::TopKData::call`].
    TopKData(f::TopKData),
    /// [`f::TopKData::call_with_index`].
    TopKDataWithIndex(f::TopKData),
    /// [`f::Searchsorted::call`].
    Searchsorted(f::Searchsorted),
    /// [`f::Unique::call`].
    Unique(f::Unique),
    /// [`f::Dropout::call`].
    Dropout(f::Dropout),
    /// [`f::Rand::call`].
    Rand(f::Rand),
    /// [`f::Randn::call`].
    Randn(f::Randn),
    /// [`f::Randint::call`].
    Randint(f::Randint),
    /// [`f::RandBinomial::call`].
    RandBinomial(f::RandBinomial),
    /// [`f::RandBeta::call`].
    RandBeta(f::RandBeta),
    /// [`f::RandGamma::call`].
    RandGamma(f::RandGamma),
    /// [`f::Multinomial::call`].
    Multinomial(f::Multinomial),
    /// [`f::RandomChoice::call`].
    RandomChoice(f::RandomChoice),
    /// [`f::ImageAugmentation::call`].
    ImageAugmentation(f::ImageAugmentation),
    /// [`f::RandomCrop::call`].
    RandomCrop(f::RandomCrop),
    /// [`f::RandomFlip::call`].
    RandomFlip(f::RandomFlip),
    /// [`f::RandomShift::call`].
    RandomShift(f::RandomShift),
    /// [`f::RandomErase::call`].
    RandomErase(f::RandomErase),
    /// [`f::Add2::call`].
    Add2(f::Add2),
    /// [`f::BcAdd2::call`].
    BcAdd2(f::BcAdd2),
    /// [`f::Sub2::call`].
    Sub2(f::Sub2),
    /// [`f::Mul2::call`].
    Mul2(f::Mul2),
    /// [`f::Div2::call`].
    Div2(f::Div2),
    /// [`f::Pow2::call`].
    Pow2(f::Pow2),
    /// [`f::AddN::call`].
    AddN(f::AddN),
    /// [`f::MulN::call`].
    MulN(f::MulN),
    /// [`f::AddScalar::call`].
    AddScalar(f::AddScalar),
    /// [`f::MulScalar::call`].
    MulScalar(f::MulScalar),
    /// [`f::PowScalar::call`].
    PowScalar(f::PowScalar),
    /// [`f::RSubScalar::call`].
    RSubScalar(f::RSubScalar),
    /// [`f::RDivScalar::call`].
    RDivScalar(f::RDivScalar),
    /// [`f::RPowScalar::call`].
    RPowScalar(f::RPowScalar),
    /// [`f::Square::call`].
    Square(f::Square),
    /// [`f::Maximum2::call`].
    Maximum2(f::Maximum2),
    /// [`f::Minimum2::call`].
    Minimum2(f::Minimum2),
    /// [`f::MaximumScalar::call`].
    MaximumScalar(f::MaximumScalar),
    /// [`f::MinimumScalar::call`].
    MinimumScalar(f::MinimumScalar),
    /// [`f::Clamp::call`].
    Clamp(f::Clamp),
    /// [`f::Mod2::call`].
    Mod2(f::Mod2),
    /// [`f::BitShift::call`].
    BitShift(f::BitShift),
    /// [`f::Abs::call`].
    Abs(f::Abs),
    /// [`f::Exp::call`].
    Exp(f::Exp),
    /// [`f::Log::call`].
    Log(f::Log),
    /// [`f::Expm1::call`].
    Expm1(f::Expm1),
    /// [`f::Log1p::call`].
    Log1p(f::Log1p),
    /// [`f::Sqrt::call`].
    Sqrt(f::Sqrt),
    /// [`f::Identity::call`].
    Identity(f::Identity),
    /// [`f::Sign::call`].
    Sign(f::Sign),
    /// [`f::Round::call`].
    Round(f::Round),
    /// [`f::Ceil::call`].
    Ceil(f::Ceil),
    /// [`f::Floor::call`].
    Floor(f::Floor),
    /// [`f::Sin::call`].
    Sin(f::Sin),
    /// [`f::Cos::call`].
    Cos(f::Cos),
    /// [`f::Tan::call`].
    Tan(f::Tan),
    /// [`f::Sinh::call`].
    Sinh(f::Sinh),
    /// [`f::Cosh::call`].
    Cosh(f::Cosh),
    /// [`f::Asin::call`].
    Asin(f::Asin),
    /// [`f::Acos::call`].
    Acos(f::Acos),
    /// [`f::Atan::call`].
    Atan(f::Atan),
    /// [`f::Atan2::call`].
    Atan2(f::Atan2),
    /// [`f::Asinh::call`].
    Asinh(f::Asinh),
    /// [`f::Acosh::call`].
    Acosh(f::Acosh),
    /// [`f::Atanh::call`].
    Atanh(f::Atanh),
    /// [`f::Erf::call`].
    Erf(f::Erf),
    /// [`f::Equal::call`].
    Equal(f::Equal),
    /// [`f::EqualScalar::call`].
    EqualScalar(f::EqualScalar),
    /// [`f::NotEqual::call`].
    NotEqual(f::NotEqual),
    /// [`f::NotEqualScalar::call`].
    NotEqualScalar(f::NotEqualScalar),
    /// [`f::Greater::call`].
    Greater(f::Greater),
    /// [`f::GreaterScalar::call`].
    GreaterScalar(f::GreaterScalar),
    /// [`f::GreaterEqual::call`].
    GreaterEqual(f::GreaterEqual),
    /// [`f::GreaterEqualScalar::call`].
    GreaterEqualScalar(f::GreaterEqualScalar),
    /// [`f::Less::call`].
    Less(f::Less),
    /// [`f::LessScalar::call`].
    LessScalar(f::LessScalar),
    /// [`f::LessEqual::call`].
    LessEqual(f::LessEqual),
    /// [`f::LessEqualScalar::call`].
    LessEqualScalar(f::LessEqualScalar),
    /// [`f::LogicalAnd::call`].
    LogicalAnd(f::LogicalAnd),
    /// [`f::LogicalAndScalar::call`].
    LogicalAndScalar(f::LogicalAndScalar),
    /// [`f::LogicalOr::call`].
    LogicalOr(f::LogicalOr),
    /// [`f::LogicalOrScalar::call`].
    LogicalOrScalar(f::LogicalOrScalar),
    /// [`f::LogicalXor::call`].
    LogicalXor(f::LogicalXor),
    /// [`f::LogicalXorScalar::call`].
    LogicalXorScalar(f::LogicalXorScalar),
    /// [`f::LogicalNot::call`].
    LogicalNot(f::LogicalNot),
    /// [`f::Isnan::call`].
    Isnan(f::Isnan),
    /// [`f::Isinf::call`].
    Isinf(f::Isinf),
    /// [`f::ResetNan::call`].
    ResetNan(f::ResetNan),
    /// [`f::ResetInf::call`].
    ResetInf(f::ResetInf),
    /// [`f::IfElse::call`].
    IfElse(f::IfElse),
    /// [`f::WhereLeading::call`].
    WhereLeading(f::WhereLeading),
    /// [`f::BoolFill::call`].
    BoolFill(f::BoolFill),
    /// [`f::Constant::call`].
    Constant(f::Constant),
    /// [`f::Arange::call`].
    Arange(f::Arange),
    /// [`f::Linspace::call`].
    Linspace(f::Linspace),
    /// [`f::Eye::call`].
    Eye(f::Eye),
    /// [`f::EyeLike::call`].
    EyeLike(f::EyeLike),
    /// [`f::OneHot::call`].
    OneHot(f::OneHot),
    /// [`f::BatchDet::call`].
    BatchDet(f::BatchDet),
    /// [`f::BatchLogdet::call`].
    BatchLogdet(f::BatchLogdet),
    /// [`f::BatchInv::call`].
    BatchInv(f::BatchInv),
    /// [`f::BatchCholesky::call`].
    BatchCholesky(f::BatchCholesky),
    /// [`f::Interpolate::call`].
    Interpolate(f::Interpolate),
    /// [`f::OnnxResize::call`].
    OnnxResize(f::OnnxResize),
    /// [`f::AffineGrid::call`].
    AffineGrid(f::AffineGrid),
    /// [`f::WarpByGrid::call`].
    WarpByGrid(f::WarpByGrid),
    /// [`f::WarpByFlow::call`].
    WarpByFlow(f::WarpByFlow),
    /// [`f::Fft::call`].
    Fft(f::Fft),
    /// [`f::Ifft::call`].
    Ifft(f::Ifft),
    /// [`f::Stft::call`].
    Stft(f::Stft),
    /// [`f::Istft::call`].
    Istft(f::Istft),
    /// [`f::RoiAlign::call`].
    RoiAlign(f::RoiAlign),
    /// [`f::NmsDetection2d::call`].
    NmsDetection2d(f::NmsDetection2d),
    /// [`f::OnnxNonMaxSuppression::call`].
    OnnxNonMaxSuppression(f::OnnxNonMaxSuppression),
    /// [`f::FixedPointQuantize::call`].
    FixedPointQuantize(f::FixedPointQuantize),
    /// [`f::Pow2Quantize::call`].
    Pow2Quantize(f::Pow2Quantize),
    /// [`f::MinMaxQuantize::call`].
    MinMaxQuantize(f::MinMaxQuantize),
    /// [`f::QuantizeLinear::call`].
    QuantizeLinear(f::QuantizeLinear),
    /// [`f::DequantizeLinear::call`].
    DequantizeLinear(f::DequantizeLinear),
    /// [`f::Prune::call`].
    Prune(f::Prune),
    /// [`f::BinarySigmoid::call`].
    BinarySigmoid(f::BinarySigmoid),
    /// [`f::BinaryTanh::call`].
    BinaryTanh(f::BinaryTanh),
    /// [`f::BinaryWeight::call`].
    BinaryWeight(f::BinaryWeight),
    /// [`f::InqQuantize::call`].
    InqQuantize(f::InqQuantize),
    /// [`f::BinaryConnectAffine::call`].
    BinaryConnectAffine(f::BinaryConnectAffine),
    /// [`f::BinaryConnectConvolution::call`].
    BinaryConnectConvolution(f::BinaryConnectConvolution),
    /// [`f::BinaryWeightAffine::call`].
    BinaryWeightAffine(f::BinaryWeightAffine),
    /// [`f::BinaryWeightConvolution::call`].
    BinaryWeightConvolution(f::BinaryWeightConvolution),
    /// [`f::InqAffine::call`].
    InqAffine(f::InqAffine),
    /// [`f::InqConvolution::call`].
    InqConvolution(f::InqConvolution),
    /// [`f::ClipGradByValue::call`].
    ClipGradByValue(f::ClipGradByValue),
    /// [`f::ClipGradByNorm::call`].
    ClipGradByNorm(f::ClipGradByNorm),
    /// [`f::TopKGrad::call`].
    TopKGrad(f::TopKGrad),
    /// [`f::Unlink::call`].
    Unlink(f::Unlink),
    /// [`f::Sink::call`].
    Sink(f::Sink),
    /// [`f::Assign::call`].
    Assign(f::Assign),
    /// [`f::VatNoise::call`].
    VatNoise(f::VatNoise),
}

impl From<f::Relu> for Operation {
    fn from(function: f::Relu) -> Self {
        Self::Relu(function)
    }
}

impl From<f::LeakyRelu> for Operation {
    fn from(function: f::LeakyRelu) -> Self {
        Self::LeakyRelu(function)
    }
}

impl From<f::Elu> for Operation {
    fn from(function: f::Elu) -> Self {
        Self::Elu(function)
    }
}

impl From<f::Selu> for Operation {
    fn from(function: f::Selu) -> Self {
        Self::Selu(function)
    }
}

impl From<f::Sigmoid> for Operation {
    fn from(function: f::Sigmoid) -> Self {
        Self::Sigmoid(function)
    }
}

impl From<f::Tanh> for Operation {
    fn from(function: f::Tanh) -> Self {
        Self::Tanh(function)
    }
}

impl From<f::Softmax> for Operation {
    fn from(function: f::Softmax) -> Self {
        Self::Softmax(function)
    }
}

impl From<f::LogSoftmax> for Operation {
    fn from(function: f::LogSoftmax) -> Self {
        Self::LogSoftmax(function)
    }
}

impl From<f::Gelu> for Operation {
    fn from(function: f::Gelu) -> Self {
        Self::Gelu(function)
    }
}

impl From<f::GeluExact> for Operation {
    fn from(function: f::GeluExact) -> Self {
        Self::GeluExact(function)
    }
}

impl From<f::Swish> for Operation {
    fn from(function: f::Swish) -> Self {
        Self::Swish(function)
    }
}

impl From<f::Mish> for Operation {
    fn from(function: f::Mish) -> Self {
        Self::Mish(function)
    }
}

impl From<f::Prelu> for Operation {
    fn from(function: f::Prelu) -> Self {
        Self::Prelu(function)
    }
}

impl From<f::Relu6> for Operation {
    fn from(function: f::Relu6) -> Self {
        Self::Relu6(function)
    }
}

impl From<f::Crelu> for Operation {
    fn from(function: f::Crelu) -> Self {
        Self::Crelu(function)
    }
}

impl From<f::Celu> for Operation {
    fn from(function: f::Celu) -> Self {
        Self::Celu(function)
    }
}

impl From<f::HardSigmoid> for Operation {
    fn from(function: f::HardSigmoid) -> Self {
        Self::HardSigmoid(function)
    }
}

impl From<f::HardTanh> for Operation {
    fn from(function: f::HardTanh) -> Self {
        Self::HardTanh(function)
    }
}

impl From<f::LogSigmoid> for Operation {
    fn from(function: f::LogSigmoid) -> Self {
        Self::LogSigmoid(function)
    }
}

impl From<f::Softplus> for Operation {
    fn from(function: f::Softplus) -> Self {
        Self::Softplus(function)
    }
}

impl From<f::Softsign> for Operation {
    fn from(function: f::Softsign) -> Self {
        Self::Softsign(function)
    }
}

impl From<f::TanhShrink> for Operation {
    fn from(function: f::TanhShrink) -> Self {
        Self::TanhShrink(function)
    }
}

impl From<f::Sinc> for Operation {
    fn from(function: f::Sinc) -> Self {
        Self::Sinc(function)
    }
}

impl From<f::CrossEntropy> for Operation {
    fn from(function: f::CrossEntropy) -> Self {
        Self::CrossEntropy(function)
    }
}

impl From<f::SoftmaxCrossEntropy> for Operation {
    fn from(function: f::SoftmaxCrossEntropy) -> Self {
        Self::SoftmaxCrossEntropy(function)
    }
}

impl From<f::SigmoidCrossEntropy> for Operation {
    fn from(function: f::SigmoidCrossEntropy) -> Self {
        Self::SigmoidCrossEntropy(function)
    }
}

impl From<f::BinaryCrossEntropy> for Operation {
    fn from(function: f::BinaryCrossEntropy) -> Self {
        Self::BinaryCrossEntropy(function)
    }
}

impl From<f::CategoricalCrossEntropy> for Operation {
    fn from(function: f::CategoricalCrossEntropy) -> Self {
        Self::CategoricalCrossEntropy(function)
    }
}

impl From<f::SquaredError> for Operation {
    fn from(function: f::SquaredError) -> Self {
        Self::SquaredError(function)
    }
}

impl From<f::AbsoluteError> for Operation {
    fn from(function: f::AbsoluteError) -> Self {
        Self::AbsoluteError(function)
    }
}

impl From<f::HuberLoss> for Operation {
    fn from(function: f::HuberLoss) -> Self {
        Self::HuberLoss(function)
    }
}

impl From<f::EpsilonInsensitiveLoss> for Operation {
    fn from(function: f::EpsilonInsensitiveLoss) -> Self {
        Self::EpsilonInsensitiveLoss(function)
    }
}

impl From<f::KlMultinomial> for Operation {
    fn from(function: f::KlMultinomial) -> Self {
        Self::KlMultinomial(function)
    }
}

impl From<f::ErrorRate> for Operation {
    fn from(function: f::ErrorRate) -> Self {
        Self::ErrorRate(function)
    }
}

impl From<f::TopNError> for Operation {
    fn from(function: f::TopNError) -> Self {
        Self::TopNError(function)
    }
}

impl From<f::BinaryError> for Operation {
    fn from(function: f::BinaryError) -> Self {
        Self::BinaryError(function)
    }
}

impl From<f::ConfusionMatrix> for Operation {
    fn from(function: f::ConfusionMatrix) -> Self {
        Self::ConfusionMatrix(function)
    }
}

impl From<f::Sum> for Operation {
    fn from(function: f::Sum) -> Self {
        Self::Sum(function)
    }
}

impl From<f::Mean> for Operation {
    fn from(function: f::Mean) -> Self {
        Self::Mean(function)
    }
}

impl From<f::Var> for Operation {
    fn from(function: f::Var) -> Self {
        Self::Var(function)
    }
}

impl From<f::Std> for Operation {
    fn from(function: f::Std) -> Self {
        Self::Std(function)
    }
}

impl From<f::Logsumexp> for Operation {
    fn from(function: f::Logsumexp) -> Self {
        Self::Logsumexp(function)
    }
}

impl From<f::Max> for Operation {
    fn from(function: f::Max) -> Self {
        Self::Max(function)
    }
}

impl From<f::Min> for Operation {
    fn from(function: f::Min) -> Self {
        Self::Min(function)
    }
}

impl From<f::Argmax> for Operation {
    fn from(function: f::Argmax) -> Self {
        Self::Argmax(function)
    }
}

impl From<f::Argmin> for Operation {
    fn from(function: f::Argmin) -> Self {
        Self::Argmin(function)
    }
}

impl From<f::Prod> for Operation {
    fn from(function: f::Prod) -> Self {
        Self::Prod(function)
    }
}

impl From<f::Norm> for Operation {
    fn from(function: f::Norm) -> Self {
        Self::Norm(function)
    }
}

impl From<f::Cumsum> for Operation {
    fn from(function: f::Cumsum) -> Self {
        Self::Cumsum(function)
    }
}

impl From<f::Cumprod> for Operation {
    fn from(function: f::Cumprod) -> Self {
        Self::Cumprod(function)
    }
}

impl From<f::ReduceSum> for Operation {
    fn from(function: f::ReduceSum) -> Self {
        Self::ReduceSum(function)
    }
}

impl From<f::ReduceMean> for Operation {
    fn from(function: f::ReduceMean) -> Self {
        Self::ReduceMean(function)
    }
}

impl From<f::Affine> for Operation {
    fn from(function: f::Affine) -> Self {
        Self::Affine(function)
    }
}

impl From<f::BatchMatmul> for Operation {
    fn from(function: f::BatchMatmul) -> Self {
        Self::BatchMatmul(function)
    }
}

impl From<f::Matmul> for Operation {
    fn from(function: f::Matmul) -> Self {
        Self::Matmul(function)
    }
}

impl From<f::Einsum> for Operation {
    fn from(function: f::Einsum) -> Self {
        Self::Einsum(function)
    }
}

impl From<f::Convolution> for Operation {
    fn from(function: f::Convolution) -> Self {
        Self::Convolution(function)
    }
}

impl From<f::Deconvolution> for Operation {
    fn from(function: f::Deconvolution) -> Self {
        Self::Deconvolution(function)
    }
}

impl From<f::DepthwiseConvolution> for Operation {
    fn from(function: f::DepthwiseConvolution) -> Self {
        Self::DepthwiseConvolution(function)
    }
}

impl From<f::DepthwiseDeconvolution> for Operation {
    fn from(function: f::DepthwiseDeconvolution) -> Self {
        Self::DepthwiseDeconvolution(function)
    }
}

impl From<f::DeformableConvolution> for Operation {
    fn from(function: f::DeformableConvolution) -> Self {
        Self::DeformableConvolution(function)
    }
}

impl From<f::AdaptiveSeparableConvolution> for Operation {
    fn from(function: f::AdaptiveSeparableConvolution) -> Self {
        Self::AdaptiveSeparableConvolution(function)
    }
}

impl From<f::FusedConvolution> for Operation {
    fn from(function: f::FusedConvolution) -> Self {
        Self::FusedConvolution(function)
    }
}

impl From<f::PatchCorrelation> for Operation {
    fn from(function: f::PatchCorrelation) -> Self {
        Self::PatchCorrelation(function)
    }
}

impl From<f::MaxPooling> for Operation {
    fn from(function: f::MaxPooling) -> Self {
        Self::MaxPooling(function)
    }
}

impl From<f::AveragePooling> for Operation {
    fn from(function: f::AveragePooling) -> Self {
        Self::AveragePooling(function)
    }
}

impl From<f::SumPooling> for Operation {
    fn from(function: f::SumPooling) -> Self {
        Self::SumPooling(function)
    }
}

impl From<f::GlobalAveragePooling> for Operation {
    fn from(function: f::GlobalAveragePooling) -> Self {
        Self::GlobalAveragePooling(function)
    }
}

impl From<f::Unpooling> for Operation {
    fn from(function: f::Unpooling) -> Self {
        Self::Unpooling(function)
    }
}

impl From<f::MaxPoolingBackward> for Operation {
    fn from(function: f::MaxPoolingBackward) -> Self {
        Self::MaxPoolingBackward(function)
    }
}

impl From<f::BatchNormalization> for Operation {
    fn from(function: f::BatchNormalization) -> Self {
        Self::BatchNormalization(function)
    }
}

impl From<f::SyncBatchNormalization> for Operation {
    fn from(function: f::SyncBatchNormalization) -> Self {
        Self::SyncBatchNormalization(function)
    }
}

impl From<f::LayerNormalization> for Operation {
    fn from(function: f::LayerNormalization) -> Self {
        Self::LayerNormalization(function)
    }
}

impl From<f::RmsNormalization> for Operation {
    fn from(function: f::RmsNormalization) -> Self {
        Self::RmsNormalization(function)
    }
}

impl From<f::GroupNormalization> for Operation {
    fn from(function: f::GroupNormalization) -> Self {
        Self::GroupNormalization(function)
    }
}

impl From<f::InstanceNormalization> for Operation {
    fn from(function: f::InstanceNormalization) -> Self {
        Self::InstanceNormalization(function)
    }
}

impl From<f::TensorNormalization> for Operation {
    fn from(function: f::TensorNormalization) -> Self {
        Self::TensorNormalization(function)
    }
}

impl From<f::NormNormalization> for Operation {
    fn from(function: f::NormNormalization) -> Self {
        Self::NormNormalization(function)
    }
}

impl From<f::WeightNormalization> for Operation {
    fn from(function: f::WeightNormalization) -> Self {
        Self::WeightNormalization(function)
    }
}

impl From<f::WeightStandardization> for Operation {
    fn from(function: f::WeightStandardization) -> Self {
        Self::WeightStandardization(function)
    }
}

impl From<f::SpectralNorm> for Operation {
    fn from(function: f::SpectralNorm) -> Self {
        Self::SpectralNorm(function)
    }
}

impl From<f::FusedBatchNormalization> for Operation {
    fn from(function: f::FusedBatchNormalization) -> Self {
        Self::FusedBatchNormalization(function)
    }
}

impl From<f::MeanSubtraction> for Operation {
    fn from(function: f::MeanSubtraction) -> Self {
        Self::MeanSubtraction(function)
    }
}

impl From<f::ScaledDotProductAttention> for Operation {
    fn from(function: f::ScaledDotProductAttention) -> Self {
        Self::ScaledDotProductAttention(function)
    }
}

impl From<f::Lstm> for Operation {
    fn from(function: f::Lstm) -> Self {
        Self::Lstm(function)
    }
}

impl From<f::Gru> for Operation {
    fn from(function: f::Gru) -> Self {
        Self::Gru(function)
    }
}

impl From<f::Rnn> for Operation {
    fn from(function: f::Rnn) -> Self {
        Self::Rnn(function)
    }
}

impl From<f::PackPaddedSequence> for Operation {
    fn from(function: f::PackPaddedSequence) -> Self {
        Self::PackPaddedSequence(function)
    }
}

impl From<f::PadPackedSequence> for Operation {
    fn from(function: f::PadPackedSequence) -> Self {
        Self::PadPackedSequence(function)
    }
}

impl From<f::Reshape> for Operation {
    fn from(function: f::Reshape) -> Self {
        Self::Reshape(function)
    }
}

impl From<f::Flatten> for Operation {
    fn from(function: f::Flatten) -> Self {
        Self::Flatten(function)
    }
}

impl From<f::Squeeze> for Operation {
    fn from(function: f::Squeeze) -> Self {
        Self::Squeeze(function)
    }
}

impl From<f::Unsqueeze> for Operation {
    fn from(function: f::Unsqueeze) -> Self {
        Self::Unsqueeze(function)
    }
}

impl From<f::Permute> for Operation {
    fn from(function: f::Permute) -> Self {
        Self::Permute(function)
    }
}

impl From<f::SwapAxes> for Operation {
    fn from(function: f::SwapAxes) -> Self {
        Self::SwapAxes(function)
    }
}

impl From<f::Cast> for Operation {
    fn from(function: f::Cast) -> Self {
        Self::Cast(function)
    }
}

impl From<f::Concatenate> for Operation {
    fn from(function: f::Concatenate) -> Self {
        Self::Concatenate(function)
    }
}

impl From<f::Stack> for Operation {
    fn from(function: f::Stack) -> Self {
        Self::Stack(function)
    }
}

impl From<f::Unstack> for Operation {
    fn from(function: f::Unstack) -> Self {
        Self::Unstack(function)
    }
}

impl From<f::Chunk> for Operation {
    fn from(function: f::Chunk) -> Self {
        Self::Chunk(function)
    }
}

impl From<f::Slice> for Operation {
    fn from(function: f::Slice) -> Self {
        Self::Slice(function)
    }
}

impl From<f::Narrow> for Operation {
    fn from(function: f::Narrow) -> Self {
        Self::Narrow(function)
    }
}

impl From<f::Broadcast> for Operation {
    fn from(function: f::Broadcast) -> Self {
        Self::Broadcast(function)
    }
}

impl From<f::BroadcastTo> for Operation {
    fn from(function: f::BroadcastTo) -> Self {
        Self::BroadcastTo(function)
    }
}

impl From<f::Tile> for Operation {
    fn from(function: f::Tile) -> Self {
        Self::Tile(function)
    }
}

impl From<f::Flip> for Operation {
    fn from(function: f::Flip) -> Self {
        Self::Flip(function)
    }
}

impl From<f::Pad> for Operation {
    fn from(function: f::Pad) -> Self {
        Self::Pad(function)
    }
}

impl From<f::Roll> for Operation {
    fn from(function: f::Roll) -> Self {
        Self::Roll(function)
    }
}

impl From<f::Shift> for Operation {
    fn from(function: f::Shift) -> Self {
        Self::Shift(function)
    }
}

impl From<f::MatrixDiag> for Operation {
    fn from(function: f::MatrixDiag) -> Self {
        Self::MatrixDiag(function)
    }
}

impl From<f::MatrixDiagPart> for Operation {
    fn from(function: f::MatrixDiagPart) -> Self {
        Self::MatrixDiagPart(function)
    }
}

impl From<f::Trilu> for Operation {
    fn from(function: f::Trilu) -> Self {
        Self::Trilu(function)
    }
}

impl From<f::Meshgrid> for Operation {
    fn from(function: f::Meshgrid) -> Self {
        Self::Meshgrid(function)
    }
}

impl From<f::ShapeOf> for Operation {
    fn from(function: f::ShapeOf) -> Self {
        Self::ShapeOf(function)
    }
}

impl From<f::Embed> for Operation {
    fn from(function: f::Embed) -> Self {
        Self::Embed(function)
    }
}

impl From<f::Take> for Operation {
    fn from(function: f::Take) -> Self {
        Self::Take(function)
    }
}

impl From<f::TakeAlongAxis> for Operation {
    fn from(function: f::TakeAlongAxis) -> Self {
        Self::TakeAlongAxis(function)
    }
}

impl From<f::GatherNd> for Operation {
    fn from(function: f::GatherNd) -> Self {
        Self::GatherNd(function)
    }
}

impl From<f::ScatterNd> for Operation {
    fn from(function: f::ScatterNd) -> Self {
        Self::ScatterNd(function)
    }
}

impl From<f::ScatterAdd> for Operation {
    fn from(function: f::ScatterAdd) -> Self {
        Self::ScatterAdd(function)
    }
}

impl From<f::BoolGather> for Operation {
    fn from(function: f::BoolGather) -> Self {
        Self::BoolGather(function)
    }
}

impl From<f::BoolScatter> for Operation {
    fn from(function: f::BoolScatter) -> Self {
        Self::BoolScatter(function)
    }
}

impl From<f::Nonzero> for Operation {
    fn from(function: f::Nonzero) -> Self {
        Self::Nonzero(function)
    }
}

impl From<f::Sort> for Operation {
    fn from(function: f::Sort) -> Self {
        Self::Sort(function)
    }
}

impl From<f::TopK> for Operation {
    fn from(function: f::TopK) -> Self {
        Self::TopK(function)
    }
}

impl From<f::TopKData> for Operation {
    fn from(function: f::TopKData) -> Self {
        Self::TopKData(function)
    }
}

impl From<f::Searchsorted> for Operation {
    fn from(function: f::Searchsorted) -> Self {
        Self::Searchsorted(function)
    }
}

impl From<f::Unique> for Operation {
    fn from(function: f::Unique) -> Self {
        Self::Unique(function)
    }
}

impl From<f::Dropout> for Operation {
    fn from(function: f::Dropout) -> Self {
        Self::Dropout(function)
    }
}

impl From<f::Rand> for Operation {
    fn from(function: f::Rand) -> Self {
        Self::Rand(function)
    }
}

impl From<f::Randn> for Operation {
    fn from(function: f::Randn) -> Self {
        Self::Randn(function)
    }
}

impl From<f::Randint> for Operation {
    fn from(function: f::Randint) -> Self {
        Self::Randint(function)
    }
}

impl From<f::RandBinomial> for Operation {
    fn from(function: f::RandBinomial) -> Self {
        Self::RandBinomial(function)
    }
}

impl From<f::RandBeta> for Operation {
    fn from(function: f::RandBeta) -> Self {
        Self::RandBeta(function)
    }
}

impl From<f::RandGamma> for Operation {
    fn from(function: f::RandGamma) -> Self {
        Self::RandGamma(function)
    }
}

impl From<f::Multinomial> for Operation {
    fn from(function: f::Multinomial) -> Self {
        Self::Multinomial(function)
    }
}

impl From<f::RandomChoice> for Operation {
    fn from(function: f::RandomChoice) -> Self {
        Self::RandomChoice(function)
    }
}

impl From<f::ImageAugmentation> for Operation {
    fn from(function: f::ImageAugmentation) -> Self {
        Self::ImageAugmentation(function)
    }
}

impl From<f::RandomCrop> for Operation {
    fn from(function: f::RandomCrop) -> Self {
        Self::RandomCrop(function)
    }
}

impl From<f::RandomFlip> for Operation {
    fn from(function: f::RandomFlip) -> Self {
        Self::RandomFlip(function)
    }
}

impl From<f::RandomShift> for Operation {
    fn from(function: f::RandomShift) -> Self {
        Self::RandomShift(function)
    }
}

impl From<f::RandomErase> for Operation {
    fn from(function: f::RandomErase) -> Self {
        Self::RandomErase(function)
    }
}

impl From<f::Add2> for Operation {
    fn from(function: f::Add2) -> Self {
        Self::Add2(function)
    }
}

impl From<f::BcAdd2> for Operation {
    fn from(function: f::BcAdd2) -> Self {
        Self::BcAdd2(function)
    }
}

impl From<f::Sub2> for Operation {
    fn from(function: f::Sub2) -> Self {
        Self::Sub2(function)
    }
}

impl From<f::Mul2> for Operation {
    fn from(function: f::Mul2) -> Self {
        Self::Mul2(function)
    }
}

impl From<f::Div2> for Operation {
    fn from(function: f::Div2) -> Self {
        Self::Div2(function)
    }
}

impl From<f::Pow2> for Operation {
    fn from(function: f::Pow2) -> Self {
        Self::Pow2(function)
    }
}

impl From<f::AddN> for Operation {
    fn from(function: f::AddN) -> Self {
        Self::AddN(function)
    }
}

impl From<f::MulN> for Operation {
    fn from(function: f::MulN) -> Self {
        Self::MulN(function)
    }
}

impl From<f::AddScalar> for Operation {
    fn from(function: f::AddScalar) -> Self {
        Self::AddScalar(function)
    }
}

impl From<f::MulScalar> for Operation {
    fn from(function: f::MulScalar) -> Self {
        Self::MulScalar(function)
    }
}

impl From<f::PowScalar> for Operation {
    fn from(function: f::PowScalar) -> Self {
        Self::PowScalar(function)
    }
}

impl From<f::RSubScalar> for Operation {
    fn from(function: f::RSubScalar) -> Self {
        Self::RSubScalar(function)
    }
}

impl From<f::RDivScalar> for Operation {
    fn from(function: f::RDivScalar) -> Self {
        Self::RDivScalar(function)
    }
}

impl From<f::RPowScalar> for Operation {
    fn from(function: f::RPowScalar) -> Self {
        Self::RPowScalar(function)
    }
}

impl From<f::Square> for Operation {
    fn from(function: f::Square) -> Self {
        Self::Square(function)
    }
}

impl From<f::Maximum2> for Operation {
    fn from(function: f::Maximum2) -> Self {
        Self::Maximum2(function)
    }
}

impl From<f::Minimum2> for Operation {
    fn from(function: f::Minimum2) -> Self {
        Self::Minimum2(function)
    }
}

impl From<f::MaximumScalar> for Operation {
    fn from(function: f::MaximumScalar) -> Self {
        Self::MaximumScalar(function)
    }
}

impl From<f::MinimumScalar> for Operation {
    fn from(function: f::MinimumScalar) -> Self {
        Self::MinimumScalar(function)
    }
}

impl From<f::Clamp> for Operation {
    fn from(function: f::Clamp) -> Self {
        Self::Clamp(function)
    }
}

impl From<f::Mod2> for Operation {
    fn from(function: f::Mod2) -> Self {
        Self::Mod2(function)
    }
}

impl From<f::BitShift> for Operation {
    fn from(function: f::BitShift) -> Self {
        Self::BitShift(function)
    }
}

impl From<f::Abs> for Operation {
    fn from(function: f::Abs) -> Self {
        Self::Abs(function)
    }
}

impl From<f::Exp> for Operation {
    fn from(function: f::Exp) -> Self {
        Self::Exp(function)
    }
}

impl From<f::Log> for Operation {
    fn from(function: f::Log) -> Self {
        Self::Log(function)
    }
}

impl From<f::Expm1> for Operation {
    fn from(function: f::Expm1) -> Self {
        Self::Expm1(function)
    }
}

impl From<f::Log1p> for Operation {
    fn from(function: f::Log1p) -> Self {
        Self::Log1p(function)
    }
}

impl From<f::Sqrt> for Operation {
    fn from(function: f::Sqrt) -> Self {
        Self::Sqrt(function)
    }
}

impl From<f::Identity> for Operation {
    fn from(function: f::Identity) -> Self {
        Self::Identity(function)
    }
}

impl From<f::Sign> for Operation {
    fn from(function: f::Sign) -> Self {
        Self::Sign(function)
    }
}

impl From<f::Round> for Operation {
    fn from(function: f::Round) -> Self {
        Self::Round(function)
    }
}

impl From<f::Ceil> for Operation {
    fn from(function: f::Ceil) -> Self {
        Self::Ceil(function)
    }
}

impl From<f::Floor> for Operation {
    fn from(function: f::Floor) -> Self {
        Self::Floor(function)
    }
}

impl From<f::Sin> for Operation {
    fn from(function: f::Sin) -> Self {
        Self::Sin(function)
    }
}

impl From<f::Cos> for Operation {
    fn from(function: f::Cos) -> Self {
        Self::Cos(function)
    }
}

impl From<f::Tan> for Operation {
    fn from(function: f::Tan) -> Self {
        Self::Tan(function)
    }
}

impl From<f::Sinh> for Operation {
    fn from(function: f::Sinh) -> Self {
        Self::Sinh(function)
    }
}

impl From<f::Cosh> for Operation {
    fn from(function: f::Cosh) -> Self {
        Self::Cosh(function)
    }
}

impl From<f::Asin> for Operation {
    fn from(function: f::Asin) -> Self {
        Self::Asin(function)
    }
}

impl From<f::Acos> for Operation {
    fn from(function: f::Acos) -> Self {
        Self::Acos(function)
    }
}

impl From<f::Atan> for Operation {
    fn from(function: f::Atan) -> Self {
        Self::Atan(function)
    }
}

impl From<f::Atan2> for Operation {
    fn from(function: f::Atan2) -> Self {
        Self::Atan2(function)
    }
}

impl From<f::Asinh> for Operation {
    fn from(function: f::Asinh) -> Self {
        Self::Asinh(function)
    }
}

impl From<f::Acosh> for Operation {
    fn from(function: f::Acosh) -> Self {
        Self::Acosh(function)
    }
}

impl From<f::Atanh> for Operation {
    fn from(function: f::Atanh) -> Self {
        Self::Atanh(function)
    }
}

impl From<f::Erf> for Operation {
    fn from(function: f::Erf) -> Self {
        Self::Erf(function)
    }
}

impl From<f::Equal> for Operation {
    fn from(function: f::Equal) -> Self {
        Self::Equal(function)
    }
}

impl From<f::EqualScalar> for Operation {
    fn from(function: f::EqualScalar) -> Self {
        Self::EqualScalar(function)
    }
}

impl From<f::NotEqual> for Operation {
    fn from(function: f::NotEqual) -> Self {
        Self::NotEqual(function)
    }
}

impl From<f::NotEqualScalar> for Operation {
    fn from(function: f::NotEqualScalar) -> Self {
        Self::NotEqualScalar(function)
    }
}

impl From<f::Greater> for Operation {
    fn from(function: f::Greater) -> Self {
        Self::Greater(function)
    }
}

impl From<f::GreaterScalar> for Operation {
    fn from(function: f::GreaterScalar) -> Self {
        Self::GreaterScalar(function)
    }
}

impl From<f::GreaterEqual> for Operation {
    fn from(function: f::GreaterEqual) -> Self {
        Self::GreaterEqual(function)
    }
}

impl From<f::GreaterEqualScalar> for Operation {
    fn from(function: f::GreaterEqualScalar) -> Self {
        Self::GreaterEqualScalar(function)
    }
}

impl From<f::Less> for Operation {
    fn from(function: f::Less) -> Self {
        Self::Less(function)
    }
}

impl From<f::LessScalar> for Operation {
    fn from(function: f::LessScalar) -> Self {
        Self::LessScalar(function)
    }
}

impl From<f::LessEqual> for Operation {
    fn from(function: f::LessEqual) -> Self {
        Self::LessEqual(function)
    }
}

impl From<f::LessEqualScalar> for Operation {
    fn from(function: f::LessEqualScalar) -> Self {
        Self::LessEqualScalar(function)
    }
}

impl From<f::LogicalAnd> for Operation {
    fn from(function: f::LogicalAnd) -> Self {
        Self::LogicalAnd(function)
    }
}

impl From<f::LogicalAndScalar> for Operation {
    fn from(function: f::LogicalAndScalar) -> Self {
        Self::LogicalAndScalar(function)
    }
}

impl From<f::LogicalOr> for Operation {
    fn from(function: f::LogicalOr) -> Self {
        Self::LogicalOr(function)
    }
}

impl From<f::LogicalOrScalar> for Operation {
    fn from(function: f::LogicalOrScalar) -> Self {
        Self::LogicalOrScalar(function)
    }
}

impl From<f::LogicalXor> for Operation {
    fn from(function: f::LogicalXor) -> Self {
        Self::LogicalXor(function)
    }
}

impl From<f::LogicalXorScalar> for Operation {
    fn from(function: f::LogicalXorScalar) -> Self {
        Self::LogicalXorScalar(function)
    }
}

impl From<f::LogicalNot> for Operation {
    fn from(function: f::LogicalNot) -> Self {
        Self::LogicalNot(function)
    }
}

impl From<f::Isnan> for Operation {
    fn from(function: f::Isnan) -> Self {
        Self::Isnan(function)
    }
}

impl From<f::Isinf> for Operation {
    fn from(function: f::Isinf) -> Self {
        Self::Isinf(function)
    }
}

impl From<f::ResetNan> for Operation {
    fn from(function: f::ResetNan) -> Self {
        Self::ResetNan(function)
    }
}

impl From<f::ResetInf> for Operation {
    fn from(function: f::ResetInf) -> Self {
        Self::ResetInf(function)
    }
}

impl From<f::IfElse> for Operation {
    fn from(function: f::IfElse) -> Self {
        Self::IfElse(function)
    }
}

impl From<f::WhereLeading> for Operation {
    fn from(function: f::WhereLeading) -> Self {
        Self::WhereLeading(function)
    }
}

impl From<f::BoolFill> for Operation {
    fn from(function: f::BoolFill) -> Self {
        Self::BoolFill(function)
    }
}

impl From<f::Constant> for Operation {
    fn from(function: f::Constant) -> Self {
        Self::Constant(function)
    }
}

impl From<f::Arange> for Operation {
    fn from(function: f::Arange) -> Self {
        Self::Arange(function)
    }
}

impl From<f::Linspace> for Operation {
    fn from(function: f::Linspace) -> Self {
        Self::Linspace(function)
    }
}

impl From<f::Eye> for Operation {
    fn from(function: f::Eye) -> Self {
        Self::Eye(function)
    }
}

impl From<f::EyeLike> for Operation {
    fn from(function: f::EyeLike) -> Self {
        Self::EyeLike(function)
    }
}

impl From<f::OneHot> for Operation {
    fn from(function: f::OneHot) -> Self {
        Self::OneHot(function)
    }
}

impl From<f::BatchDet> for Operation {
    fn from(function: f::BatchDet) -> Self {
        Self::BatchDet(function)
    }
}

impl From<f::BatchLogdet> for Operation {
    fn from(function: f::BatchLogdet) -> Self {
        Self::BatchLogdet(function)
    }
}

impl From<f::BatchInv> for Operation {
    fn from(function: f::BatchInv) -> Self {
        Self::BatchInv(function)
    }
}

impl From<f::BatchCholesky> for Operation {
    fn from(function: f::BatchCholesky) -> Self {
        Self::BatchCholesky(function)
    }
}

impl From<f::Interpolate> for Operation {
    fn from(function: f::Interpolate) -> Self {
        Self::Interpolate(function)
    }
}

impl From<f::OnnxResize> for Operation {
    fn from(function: f::OnnxResize) -> Self {
        Self::OnnxResize(function)
    }
}

impl From<f::AffineGrid> for Operation {
    fn from(function: f::AffineGrid) -> Self {
        Self::AffineGrid(function)
    }
}

impl From<f::WarpByGrid> for Operation {
    fn from(function: f::WarpByGrid) -> Self {
        Self::WarpByGrid(function)
    }
}

impl From<f::WarpByFlow> for Operation {
    fn from(function: f::WarpByFlow) -> Self {
        Self::WarpByFlow(function)
    }
}

impl From<f::Fft> for Operation {
    fn from(function: f::Fft) -> Self {
        Self::Fft(function)
    }
}

impl From<f::Ifft> for Operation {
    fn from(function: f::Ifft) -> Self {
        Self::Ifft(function)
    }
}

impl From<f::Stft> for Operation {
    fn from(function: f::Stft) -> Self {
        Self::Stft(function)
    }
}

impl From<f::Istft> for Operation {
    fn from(function: f::Istft) -> Self {
        Self::Istft(function)
    }
}

impl From<f::RoiAlign> for Operation {
    fn from(function: f::RoiAlign) -> Self {
        Self::RoiAlign(function)
    }
}

impl From<f::NmsDetection2d> for Operation {
    fn from(function: f::NmsDetection2d) -> Self {
        Self::NmsDetection2d(function)
    }
}

impl From<f::OnnxNonMaxSuppression> for Operation {
    fn from(function: f::OnnxNonMaxSuppression) -> Self {
        Self::OnnxNonMaxSuppression(function)
    }
}

impl From<f::FixedPointQuantize> for Operation {
    fn from(function: f::FixedPointQuantize) -> Self {
        Self::FixedPointQuantize(function)
    }
}

impl From<f::Pow2Quantize> for Operation {
    fn from(function: f::Pow2Quantize) -> Self {
        Self::Pow2Quantize(function)
    }
}

impl From<f::MinMaxQuantize> for Operation {
    fn from(function: f::MinMaxQuantize) -> Self {
        Self::MinMaxQuantize(function)
    }
}

impl From<f::QuantizeLinear> for Operation {
    fn from(function: f::QuantizeLinear) -> Self {
        Self::QuantizeLinear(function)
    }
}

impl From<f::DequantizeLinear> for Operation {
    fn from(function: f::DequantizeLinear) -> Self {
        Self::DequantizeLinear(function)
    }
}

impl From<f::Prune> for Operation {
    fn from(function: f::Prune) -> Self {
        Self::Prune(function)
    }
}

impl From<f::BinarySigmoid> for Operation {
    fn from(function: f::BinarySigmoid) -> Self {
        Self::BinarySigmoid(function)
    }
}

impl From<f::BinaryTanh> for Operation {
    fn from(function: f::BinaryTanh) -> Self {
        Self::BinaryTanh(function)
    }
}

impl From<f::BinaryWeight> for Operation {
    fn from(function: f::BinaryWeight) -> Self {
        Self::BinaryWeight(function)
    }
}

impl From<f::InqQuantize> for Operation {
    fn from(function: f::InqQuantize) -> Self {
        Self::InqQuantize(function)
    }
}

impl From<f::BinaryConnectAffine> for Operation {
    fn from(function: f::BinaryConnectAffine) -> Self {
        Self::BinaryConnectAffine(function)
    }
}

impl From<f::BinaryConnectConvolution> for Operation {
    fn from(function: f::BinaryConnectConvolution) -> Self {
        Self::BinaryConnectConvolution(function)
    }
}

impl From<f::BinaryWeightAffine> for Operation {
    fn from(function: f::BinaryWeightAffine) -> Self {
        Self::BinaryWeightAffine(function)
    }
}

impl From<f::BinaryWeightConvolution> for Operation {
    fn from(function: f::BinaryWeightConvolution) -> Self {
        Self::BinaryWeightConvolution(function)
    }
}

impl From<f::InqAffine> for Operation {
    fn from(function: f::InqAffine) -> Self {
        Self::InqAffine(function)
    }
}

impl From<f::InqConvolution> for Operation {
    fn from(function: f::InqConvolution) -> Self {
        Self::InqConvolution(function)
    }
}

impl From<f::ClipGradByValue> for Operation {
    fn from(function: f::ClipGradByValue) -> Self {
        Self::ClipGradByValue(function)
    }
}

impl From<f::ClipGradByNorm> for Operation {
    fn from(function: f::ClipGradByNorm) -> Self {
        Self::ClipGradByNorm(function)
    }
}

impl From<f::TopKGrad> for Operation {
    fn from(function: f::TopKGrad) -> Self {
        Self::TopKGrad(function)
    }
}

impl From<f::Unlink> for Operation {
    fn from(function: f::Unlink) -> Self {
        Self::Unlink(function)
    }
}

impl From<f::Sink> for Operation {
    fn from(function: f::Sink) -> Self {
        Self::Sink(function)
    }
}

impl From<f::Assign> for Operation {
    fn from(function: f::Assign) -> Self {
        Self::Assign(function)
    }
}

impl From<f::VatNoise> for Operation {
    fn from(function: f::VatNoise) -> Self {
        Self::VatNoise(function)
    }
}

impl Operation {
    /// The number of its entry, and that of its set of outputs among the entry's variants.
    pub(crate) fn place(&self) -> (usize, Option<usize>) {
        match self {
            Self::Relu(_) => (0, None),
            Self::LeakyRelu(_) => (1, None),
            Self::Elu(_) => (2, None),
            Self::Selu(_) => (3, None),
            Self::Sigmoid(_) => (4, None),
            Self::Tanh(_) => (5, None),
            Self::Softmax(_) => (6, None),
            Self::LogSoftmax(_) => (7, None),
            Self::Gelu(_) => (8, None),
            Self::GeluExact(_) => (9, None),
            Self::Swish(_) => (10, None),
            Self::Mish(_) => (11, None),
            Self::Prelu(_) => (12, None),
            Self::Relu6(_) => (13, None),
            Self::Crelu(_) => (14, None),
            Self::Celu(_) => (15, None),
            Self::HardSigmoid(_) => (16, None),
            Self::HardTanh(_) => (17, None),
            Self::LogSigmoid(_) => (18, None),
            Self::Softplus(_) => (19, None),
            Self::Softsign(_) => (20, None),
            Self::TanhShrink(_) => (21, None),
            Self::Sinc(_) => (22, None),
            Self::CrossEntropy(_) => (23, None),
            Self::SoftmaxCrossEntropy(_) => (24, None),
            Self::SigmoidCrossEntropy(_) => (25, None),
            Self::BinaryCrossEntropy(_) => (26, None),
            Self::CategoricalCrossEntropy(_) => (27, None),
            Self::SquaredError(_) => (28, None),
            Self::AbsoluteError(_) => (29, None),
            Self::HuberLoss(_) => (30, None),
            Self::EpsilonInsensitiveLoss(_) => (31, None),
            Self::KlMultinomial(_) => (32, None),
            Self::ErrorRate(_) => (33, None),
            Self::TopNError(_) => (34, None),
            Self::BinaryError(_) => (35, None),
            Self::ConfusionMatrix(_) => (36, None),
            Self::Sum(_) => (37, None),
            Self::Mean(_) => (38, None),
            Self::Var(_) => (39, None),
            Self::Std(_) => (40, None),
            Self::Logsumexp(_) => (41, None),
            Self::Max(_) => (42, None),
            Self::MaxOnlyIndex(_) => (42, Some(0)),
            Self::MaxWithIndex(_) => (42, Some(1)),
            Self::Min(_) => (43, None),
            Self::MinOnlyIndex(_) => (43, Some(0)),
            Self::MinWithIndex(_) => (43, Some(1)),
            Self::Argmax(_) => (44, None),
            Self::Argmin(_) => (45, None),
            Self::Prod(_) => (46, None),
            Self::Norm(_) => (47, None),
            Self::Cumsum(_) => (48, None),
            Self::Cumprod(_) => (49, None),
            Self::ReduceSum(_) => (50, None),
            Self::ReduceMean(_) => (51, None),
            Self::Affine(_) => (52, None),
            Self::BatchMatmul(_) => (53, None),
            Self::Matmul(_) => (54, None),
            Self::Einsum(_) => (55, None),
            Self::Convolution(_) => (56, None),
            Self::Deconvolution(_) => (57, None),
            Self::DepthwiseConvolution(_) => (58, None),
            Self::DepthwiseDeconvolution(_) => (59, None),
            Self::DeformableConvolution(_) => (60, None),
            Self::AdaptiveSeparableConvolution(_) => (61, None),
            Self::FusedConvolution(_) => (62, None),
            Self::PatchCorrelation(_) => (63, None),
            Self::MaxPooling(_) => (64, None),
            Self::AveragePooling(_) => (65, None),
            Self::SumPooling(_) => (66, None),
            Self::GlobalAveragePooling(_) => (67, None),
            Self::Unpooling(_) => (68, None),
            Self::MaxPoolingBackward(_) => (69, None),
            Self::BatchNormalization(_) => (70, None),
            Self::BatchNormalizationWithStatistics(_) => (70, Some(0)),
            Self::SyncBatchNormalization(_) => (71, None),
            Self::LayerNormalization(_) => (72, None),
            Self::LayerNormalizationWithStatistics(_) => (72, Some(0)),
            Self::RmsNormalization(_) => (73, None),
            Self::GroupNormalization(_) => (74, None),
            Self::GroupNormalizationWithStatistics(_) => (74, Some(0)),
            Self::InstanceNormalization(_) => (75, None),
            Self::InstanceNormalizationWithStatistics(_) => (75, Some(0)),
            Self::TensorNormalization(_) => (76, None),
            Self::TensorNormalizationWithStatistics(_) => (76, Some(0)),
            Self::NormNormalization(_) => (77, None),
            Self::WeightNormalization(_) => (78, None),
            Self::WeightStandardization(_) => (79, None),
            Self::WeightStandardizationWithStatistics(_) => (79, Some(0)),
            Self::SpectralNorm(_) => (80, None),
            Self::SpectralNormWithU(_) => (80, Some(0)),
            Self::FusedBatchNormalization(_) => (81, None),
            Self::MeanSubtraction(_) => (82, None),
            Self::ScaledDotProductAttention(_) => (83, None),
            Self::ScaledDotProductAttentionWithWeights(_) => (83, Some(0)),
            Self::Lstm(_) => (84, None),
            Self::Gru(_) => (85, None),
            Self::Rnn(_) => (86, None),
            Self::PackPaddedSequence(_) => (87, None),
            Self::PadPackedSequence(_) => (88, None),
            Self::Reshape(_) => (89, None),
            Self::Flatten(_) => (90, None),
            Self::Squeeze(_) => (91, None),
            Self::Unsqueeze(_) => (92, None),
            Self::Permute(_) => (93, None),
            Self::SwapAxes(_) => (94, None),
            Self::Cast(_) => (95, None),
            Self::Concatenate(_) => (96, None),
            Self::Stack(_) => (97, None),
            Self::Unstack(_) => (98, None),
            Self::Chunk(_) => (99, None),
            Self::Slice(_) => (100, None),
            Self::Narrow(_) => (101, None),
            Self::Broadcast(_) => (102, None),
            Self::BroadcastTo(_) => (103, None),
            Self::Tile(_) => (104, None),
            Self::Flip(_) => (105, None),
            Self::Pad(_) => (106, None),
            Self::Roll(_) => (107, None),
            Self::Shift(_) => (108, None),
            Self::MatrixDiag(_) => (109, None),
            Self::MatrixDiagPart(_) => (110, None),
            Self::Trilu(_) => (111, None),
            Self::Meshgrid(_) => (112, None),
            Self::ShapeOf(_) => (113, None),
            Self::Embed(_) => (114, None),
            Self::Take(_) => (115, None),
            Self::TakeAlongAxis(_) => (116, None),
            Self::GatherNd(_) => (117, None),
            Self::ScatterNd(_) => (118, None),
            Self::ScatterAdd(_) => (119, None),
            Self::BoolGather(_) => (120, None),
            Self::BoolScatter(_) => (121, None),
            Self::Nonzero(_) => (122, None),
            Self::Sort(_) => (123, None),
            Self::SortOnlyIndex(_) => (123, Some(0)),
            Self::SortWithIndex(_) => (123, Some(1)),
            Self::TopK(_) => (124, None),
            Self::TopKData(_) => (125, None),
            Self::TopKDataWithIndex(_) => (125, Some(0)),
            Self::Searchsorted(_) => (126, None),
            Self::Unique(_) => (127, None),
            Self::Dropout(_) => (128, None),
            Self::Rand(_) => (129, None),
            Self::Randn(_) => (130, None),
            Self::Randint(_) => (131, None),
            Self::RandBinomial(_) => (132, None),
            Self::RandBeta(_) => (133, None),
            Self::RandGamma(_) => (134, None),
            Self::Multinomial(_) => (135, None),
            Self::RandomChoice(_) => (136, None),
            Self::ImageAugmentation(_) => (137, None),
            Self::RandomCrop(_) => (138, None),
            Self::RandomFlip(_) => (139, None),
            Self::RandomShift(_) => (140, None),
            Self::RandomErase(_) => (141, None),
            Self::Add2(_) => (142, None),
            Self::BcAdd2(_) => (143, None),
            Self::Sub2(_) => (144, None),
            Self::Mul2(_) => (145, None),
            Self::Div2(_) => (146, None),
            Self::Pow2(_) => (147, None),
            Self::AddN(_) => (148, None),
            Self::MulN(_) => (149, None),
            Self::AddScalar(_) => (150, None),
            Self::MulScalar(_) => (151, None),
            Self::PowScalar(_) => (152, None),
            Self::RSubScalar(_) => (153, None),
            Self::RDivScalar(_) => (154, None),
            Self::RPowScalar(_) => (155, None),
            Self::Square(_) => (156, None),
            Self::Maximum2(_) => (157, None),
            Self::Minimum2(_) => (158, None),
            Self::MaximumScalar(_) => (159, None),
            Self::MinimumScalar(_) => (160, None),
            Self::Clamp(_) => (161, None),
            Self::Mod2(_) => (162, None),
            Self::BitShift(_) => (163, None),
            Self::Abs(_) => (164, None),
            Self::Exp(_) => (165, None),
            Self::Log(_) => (166, None),
            Self::Expm1(_) => (167, None),
            Self::Log1p(_) => (168, None),
            Self::Sqrt(_) => (169, None),
            Self::Identity(_) => (170, None),
            Self::Sign(_) => (171, None),
            Self::Round(_) => (172, None),
            Self::Ceil(_) => (173, None),
            Self::Floor(_) => (174, None),
            Self::Sin(_) => (175, None),
            Self::Cos(_) => (176, None),
            Self::Tan(_) => (177, None),
            Self::Sinh(_) => (178, None),
            Self::Cosh(_) => (179, None),
            Self::Asin(_) => (180, None),
            Self::Acos(_) => (181, None),
            Self::Atan(_) => (182, None),
            Self::Atan2(_) => (183, None),
            Self::Asinh(_) => (184, None),
            Self::Acosh(_) => (185, None),
            Self::Atanh(_) => (186, None),
            Self::Erf(_) => (187, None),
            Self::Equal(_) => (188, None),
            Self::EqualScalar(_) => (189, None),
            Self::NotEqual(_) => (190, None),
            Self::NotEqualScalar(_) => (191, None),
            Self::Greater(_) => (192, None),
            Self::GreaterScalar(_) => (193, None),
            Self::GreaterEqual(_) => (194, None),
            Self::GreaterEqualScalar(_) => (195, None),
            Self::Less(_) => (196, None),
            Self::LessScalar(_) => (197, None),
            Self::LessEqual(_) => (198, None),
            Self::LessEqualScalar(_) => (199, None),
            Self::LogicalAnd(_) => (200, None),
            Self::LogicalAndScalar(_) => (201, None),
            Self::LogicalOr(_) => (202, None),
            Self::LogicalOrScalar(_) => (203, None),
            Self::LogicalXor(_) => (204, None),
            Self::LogicalXorScalar(_) => (205, None),
            Self::LogicalNot(_) => (206, None),
            Self::Isnan(_) => (207, None),
            Self::Isinf(_) => (208, None),
            Self::ResetNan(_) => (209, None),
            Self::ResetInf(_) => (210, None),
            Self::IfElse(_) => (211, None),
            Self::WhereLeading(_) => (212, None),
            Self::BoolFill(_) => (213, None),
            Self::Constant(_) => (214, None),
            Self::Arange(_) => (215, None),
            Self::Linspace(_) => (216, None),
            Self::Eye(_) => (217, None),
            Self::EyeLike(_) => (218, None),
            Self::OneHot(_) => (219, None),
            Self::BatchDet(_) => (220, None),
            Self::BatchLogdet(_) => (221, None),
            Self::BatchInv(_) => (222, None),
            Self::BatchCholesky(_) => (223, None),
            Self::Interpolate(_) => (224, None),
            Self::OnnxResize(_) => (225, None),
            Self::AffineGrid(_) => (226, None),
            Self::WarpByGrid(_) => (227, None),
            Self::WarpByFlow(_) => (228, None),
            Self::Fft(_) => (229, None),
            Self::Ifft(_) => (230, None),
            Self::Stft(_) => (231, None),
            Self::Istft(_) => (232, None),
            Self::RoiAlign(_) => (233, None),
            Self::NmsDetection2d(_) => (234, None),
            Self::OnnxNonMaxSuppression(_) => (235, None),
            Self::FixedPointQuantize(_) => (236, None),
            Self::Pow2Quantize(_) => (237, None),
            Self::MinMaxQuantize(_) => (238, None),
            Self::QuantizeLinear(_) => (239, None),
            Self::DequantizeLinear(_) => (240, None),
            Self::Prune(_) => (241, None),
            Self::BinarySigmoid(_) => (242, None),
            Self::BinaryTanh(_) => (243, None),
            Self::BinaryWeight(_) => (244, None),
            Self::InqQuantize(_) => (245, None),
            Self::BinaryConnectAffine(_) => (246, None),
            Self::BinaryConnectConvolution(_) => (247, None),
            Self::BinaryWeightAffine(_) => (248, None),
            Self::BinaryWeightConvolution(_) => (249, None),
            Self::InqAffine(_) => (250, None),
            Self::InqConvolution(_) => (251, None),
            Self::ClipGradByValue(_) => (252, None),
            Self::ClipGradByNorm(_) => (253, None),
            Self::TopKGrad(_) => (254, None),
            Self::Unlink(_) => (255, None),
            Self::Sink(_) => (256, None),
            Self::Assign(_) => (257, None),
            Self::VatNoise(_) => (258, None),
        }
    }

    /// Its arguments, in the order of its entry's.
    pub(crate) fn fields(&self) -> Vec<&dyn ToValue> {
        match self {
            Self::LeakyRelu(own) => vec![&own.alpha],
            Self::Elu(own) => vec![&own.alpha],
            Self::Selu(own) => vec![&own.scale, &own.alpha],
            Self::Softmax(own) => vec![&own.axis],
            Self::LogSoftmax(own) => vec![&own.axis],
            Self::Prelu(own) => vec![&own.base_axis],
            Self::Crelu(own) => vec![&own.axis],
            Self::Celu(own) => vec![&own.alpha, &own.axis],
            Self::Softplus(own) => vec![&own.beta],
            Self::CrossEntropy(own) => vec![&own.axis, &own.ignore_label, &own.class_weights, &own.label_smoothing],
            Self::SoftmaxCrossEntropy(own) => {
                vec![&own.axis, &own.label_smoothing, &own.ignore_label, &own.ignore_negative]
            }
            Self::SigmoidCrossEntropy(own) => vec![&own.check_range],
            Self::BinaryCrossEntropy(own) => vec![&own.check_range],
            Self::CategoricalCrossEntropy(own) => {
                vec![&own.axis, &own.ignore_label, &own.ignore_negative, &own.check_range]
            }
            Self::HuberLoss(own) => vec![&own.delta],
            Self::EpsilonInsensitiveLoss(own) => vec![&own.epsilon],
            Self::KlMultinomial(own) => vec![&own.base_axis, &own.check_range],
            Self::ErrorRate(own) => vec![&own.axis, &own.n, &own.ignore_label],
            Self::TopNError(own) => vec![&own.axis, &own.n, &own.ignore_label, &own.ignore_negative],
            Self::BinaryError(own) => vec![&own.check_range],
            Self::ConfusionMatrix(own) => vec![&own.axis, &own.ignore_label, &own.ignore_negative],
            Self::Sum(own) => vec![&own.axes, &own.keep_dims],
            Self::Mean(own) => vec![&own.axes, &own.keep_dims],
            Self::Var(own) => vec![&own.axes, &own.keep_dims, &own.correction],
            Self::Std(own) => vec![&own.axes, &own.keep_dims, &own.correction],
            Self::Logsumexp(own) => vec![&own.axes, &own.keep_dims],
            Self::Max(own) | Self::MaxOnlyIndex(own) | Self::MaxWithIndex(own) => vec![&own.axes, &own.keep_dims],
            Self::Min(own) | Self::MinOnlyIndex(own) | Self::MinWithIndex(own) => vec![&own.axes, &own.keep_dims],
            Self::Argmax(own) => vec![&own.axis, &own.keep_dims],
            Self::Argmin(own) => vec![&own.axis, &own.keep_dims],
            Self::Prod(own) => vec![&own.axes, &own.keep_dims],
            Self::Norm(own) => vec![&own.axes, &own.keep_dims, &own.p],
            Self::Cumsum(own) => vec![&own.axis, &own.exclusive, &own.reverse],
            Self::Cumprod(own) => vec![&own.axis, &own.exclusive, &own.reverse],
            Self::Affine(own) => vec![&own.base_axis],
            Self::BatchMatmul(own) => vec![&own.transpose_a, &own.transpose_b],
            Self::Einsum(own) => vec![&own.equation],
            Self::Convolution(own) => {
                vec![&own.base_axis, &own.pad, &own.stride, &own.dilation, &own.group, &own.channel_last]
            }
            Self::Deconvolution(own) => vec![
                &own.base_axis,
                &own.pad,
                &own.stride,
                &own.dilation,
                &own.group,
                &own.channel_last,
                &own.output_padding,
            ],
            Self::DepthwiseConvolution(own) => {
                vec![&own.base_axis, &own.pad, &own.stride, &own.dilation, &own.multiplier]
            }
            Self::DepthwiseDeconvolution(own) => {
                vec![&own.base_axis, &own.pad, &own.stride, &own.dilation, &own.divisor]
            }
            Self::DeformableConvolution(own) => vec![
                &own.base_axis,
                &own.pad,
                &own.stride,
                &own.dilation,
                &own.group,
                &own.deformable_group,
                &own.channel_last,
            ],
            Self::FusedConvolution(own) => vec![
                &own.base_axis,
                &own.pad,
                &own.stride,
                &own.dilation,
                &own.group,
                &own.channel_last,
                &own.decay_rate,
                &own.eps,
                &own.batch_stat,
                &own.nonlinearity,
                &own.nonlinearity_args,
                &own.pad_mode,
                &own.constant_value,
            ],
            Self::PatchCorrelation(own) => vec![&own.patch, &own.shift, &own.patch_step, &own.shift_step, &own.padding],
            Self::MaxPooling(own) => vec![&own.kernel, &own.stride, &own.ignore_border, &own.pad, &own.channel_last],
            Self::AveragePooling(own) => {
                vec![&own.kernel, &own.stride, &own.ignore_border, &own.pad, &own.channel_last, &own.including_pad]
            }
            Self::SumPooling(own) => vec![&own.kernel, &own.stride, &own.ignore_border, &own.pad, &own.channel_last],
            Self::Unpooling(own) => vec![&own.kernel, &own.channel_last],
            Self::MaxPoolingBackward(own) => {
                vec![&own.kernel, &own.stride, &own.ignore_border, &own.pad, &own.channel_last]
            }
            Self::BatchNormalization(own) | Self::BatchNormalizationWithStatistics(own) => {
                vec![&own.axes, &own.decay_rate, &own.eps, &own.batch_stat]
            }
            Self::SyncBatchNormalization(own) => vec![&own.axes, &own.decay_rate, &own.eps, &own.batch_stat],
            Self::LayerNormalization(own) | Self::LayerNormalizationWithStatistics(own) => {
                vec![&own.batch_axis, &own.eps]
            }
            Self::RmsNormalization(own) => vec![&own.batch_axis, &own.eps],
            Self::GroupNormalization(own) | Self::GroupNormalizationWithStatistics(own) => {
                vec![&own.num_groups, &own.channel_axis, &own.batch_axis, &own.eps]
            }
            Self::InstanceNormalization(own) | Self::InstanceNormalizationWithStatistics(own) => {
                vec![&own.channel_axis, &own.batch_axis, &own.eps]
            }
            Self::TensorNormalization(own) | Self::TensorNormalizationWithStatistics(own) => vec![&own.axes, &own.eps],
            Self::NormNormalization(own) => vec![&own.p, &own.axes, &own.eps],
            Self::WeightNormalization(own) => vec![&own.dim, &own.eps],
            Self::WeightStandardization(own) | Self::WeightStandardizationWithStatistics(own) => {
                vec![&own.channel_axis, &own.eps]
            }
            Self::SpectralNorm(own) | Self::SpectralNormWithU(own) => vec![&own.dim, &own.itr, &own.eps, &own.test],
            Self::FusedBatchNormalization(own) => {
                vec![&own.axes, &own.decay_rate, &own.eps, &own.batch_stat, &own.nonlinearity]
            }
            Self::MeanSubtraction(own) => vec![&own.base_axis, &own.update_running_mean],
            Self::ScaledDotProductAttention(own) | Self::ScaledDotProductAttentionWithWeights(own) => {
                vec![&own.causal, &own.additive, &own.scale, &own.dropout]
            }
            Self::Lstm(own) => vec![&own.num_layers, &own.dropout, &own.bidirectional, &own.training],
            Self::Gru(own) => vec![&own.num_layers, &own.dropout, &own.bidirectional, &own.training],
            Self::Rnn(own) => vec![&own.num_layers, &own.nonlinearity, &own.dropout, &own.bidirectional, &own.training],
            Self::PackPaddedSequence(own) => vec![&own.batch_first],
            Self::PadPackedSequence(own) => vec![&own.batch_first, &own.padding_value, &own.total_length],
            Self::Reshape(own) => vec![&own.shape],
            Self::Flatten(own) => vec![&own.base_axis],
            Self::Squeeze(own) => vec![&own.axis],
            Self::Unsqueeze(own) => vec![&own.axis],
            Self::Permute(own) => vec![&own.axes],
            Self::SwapAxes(own) => vec![&own.first, &own.second],
            Self::Cast(own) => vec![&own.dtype],
            Self::Concatenate(own) => vec![&own.axis],
            Self::Stack(own) => vec![&own.axis],
            Self::Unstack(own) => vec![&own.axis],
            Self::Chunk(own) => vec![&own.count, &own.axis],
            Self::Slice(own) => vec![&own.start, &own.stop, &own.step],
            Self::Narrow(own) => vec![&own.axis, &own.start, &own.length],
            Self::Broadcast(own) => vec![&own.shape],
            Self::BroadcastTo(own) => vec![&own.axis],
            Self::Tile(own) => vec![&own.reps],
            Self::Flip(own) => vec![&own.axes],
            Self::Pad(own) => vec![&own.pad_width, &own.mode, &own.constant_value],
            Self::Roll(own) => vec![&own.shift, &own.axis],
            Self::Shift(own) => vec![&own.shifts, &own.border_mode],
            Self::Trilu(own) => vec![&own.k, &own.upper],
            Self::Meshgrid(own) => vec![&own.ij_indexing],
            Self::ShapeOf(own) => vec![&own.start, &own.end],
            Self::Take(own) => vec![&own.axis, &own.batch_dims],
            Self::TakeAlongAxis(own) => vec![&own.axis, &own.broadcast],
            Self::ScatterNd(own) => vec![&own.shape, &own.accumulate],
            Self::ScatterAdd(own) => vec![&own.axis],
            Self::Sort(own) | Self::SortOnlyIndex(own) | Self::SortWithIndex(own) => vec![&own.axis, &own.reverse],
            Self::TopK(own) => vec![&own.k, &own.axis, &own.largest],
            Self::TopKData(own) | Self::TopKDataWithIndex(own) => {
                vec![&own.k, &own.abs, &own.reduce, &own.base_axis, &own.largest]
            }
            Self::Searchsorted(own) => vec![&own.right],
            Self::Unique(own) => {
                vec![&own.flatten, &own.axis, &own.sorted, &own.with_index, &own.with_inverse, &own.with_counts]
            }
            Self::Dropout(own) => vec![&own.probability, &own.seed],
            Self::Rand(own) => vec![&own.low, &own.high, &own.shape, &own.seed],
            Self::Randn(own) => vec![&own.mu, &own.sigma, &own.shape, &own.seed],
            Self::Randint(own) => vec![&own.low, &own.high, &own.shape, &own.seed],
            Self::RandBinomial(own) => vec![&own.n, &own.p, &own.shape, &own.seed],
            Self::RandBeta(own) => vec![&own.alpha, &own.beta, &own.shape, &own.seed],
            Self::RandGamma(own) => vec![&own.k, &own.theta, &own.shape, &own.seed],
            Self::Multinomial(own) => vec![&own.count, &own.replace, &own.seed],
            Self::RandomChoice(own) => vec![&own.shape, &own.replace, &own.seed],
            Self::ImageAugmentation(own) => vec![
                &own.shape,
                &own.pad,
                &own.min_scale,
                &own.max_scale,
                &own.angle,
                &own.aspect_ratio,
                &own.distortion,
                &own.flip_lr,
                &own.flip_ud,
                &own.brightness,
                &own.brightness_each,
                &own.contrast,
                &own.contrast_center,
                &own.contrast_each,
                &own.noise,
                &own.seed,
            ],
            Self::RandomCrop(own) => vec![&own.shape, &own.base_axis, &own.seed],
            Self::RandomFlip(own) => vec![&own.axes, &own.base_axis, &own.seed],
            Self::RandomShift(own) => {
                vec![&own.shifts, &own.border_mode, &own.constant_value, &own.base_axis, &own.seed]
            }
            Self::RandomErase(own) => vec![
                &own.prob,
                &own.area_ratios,
                &own.aspect_ratios,
                &own.replacements,
                &own.n,
                &own.share,
                &own.base_axis,
                &own.seed,
                &own.channel_last,
                &own.ste_fine_grained,
            ],
            Self::AddScalar(own) => vec![&own.val],
            Self::MulScalar(own) => vec![&own.val],
            Self::PowScalar(own) => vec![&own.val],
            Self::RSubScalar(own) => vec![&own.val],
            Self::RDivScalar(own) => vec![&own.val],
            Self::RPowScalar(own) => vec![&own.val],
            Self::MaximumScalar(own) => vec![&own.val],
            Self::MinimumScalar(own) => vec![&own.val],
            Self::Clamp(own) => vec![&own.min, &own.max],
            Self::Mod2(own) => vec![&own.fmod],
            Self::BitShift(own) => vec![&own.direction],
            Self::Sign(own) => vec![&own.alpha],
            Self::EqualScalar(own) => vec![&own.val],
            Self::NotEqualScalar(own) => vec![&own.val],
            Self::GreaterScalar(own) => vec![&own.val],
            Self::GreaterEqualScalar(own) => vec![&own.val],
            Self::LessScalar(own) => vec![&own.val],
            Self::LessEqualScalar(own) => vec![&own.val],
            Self::LogicalAndScalar(own) => vec![&own.val],
            Self::LogicalOrScalar(own) => vec![&own.val],
            Self::LogicalXorScalar(own) => vec![&own.val],
            Self::ResetNan(own) => vec![&own.val],
            Self::ResetInf(own) => vec![&own.val],
            Self::BoolFill(own) => vec![&own.value],
            Self::Constant(own) => vec![&own.val, &own.shape],
            Self::Arange(own) => vec![&own.start, &own.stop, &own.step],
            Self::Linspace(own) => vec![&own.start, &own.stop, &own.num],
            Self::Eye(own) => vec![&own.size],
            Self::EyeLike(own) => vec![&own.k],
            Self::OneHot(own) => vec![&own.shape],
            Self::BatchCholesky(own) => vec![&own.upper],
            Self::Interpolate(own) => vec![
                &own.output_size,
                &own.mode,
                &own.align_corners,
                &own.half_pixel,
                &own.half_pixel_for_nn,
                &own.channel_last,
                &own.single_from_first,
            ],
            Self::OnnxResize(own) => vec![
                &own.roi,
                &own.scales,
                &own.sizes,
                &own.mode,
                &own.coordinate_transformation_mode,
                &own.cubic_coeff_a,
                &own.exclude_outside,
                &own.extrapolation_value,
                &own.nearest_mode,
            ],
            Self::AffineGrid(own) => vec![&own.size, &own.align_corners],
            Self::WarpByGrid(own) => vec![&own.mode, &own.padding_mode, &own.align_corners, &own.channel_last],
            Self::Fft(own) => vec![&own.signal_ndim, &own.normalized],
            Self::Ifft(own) => vec![&own.signal_ndim, &own.normalized],
            Self::Stft(own) => vec![
                &own.window_size,
                &own.stride,
                &own.fft_size,
                &own.window_type,
                &own.center,
                &own.pad_mode,
                &own.as_istft_backward,
            ],
            Self::Istft(own) => vec![
                &own.window_size,
                &own.stride,
                &own.fft_size,
                &own.window_type,
                &own.center,
                &own.pad_mode,
                &own.as_stft_backward,
            ],
            Self::RoiAlign(own) => vec![&own.output_size, &own.spatial_scale, &own.sampling_ratio, &own.channel_last],
            Self::NmsDetection2d(own) => vec![&own.thresh, &own.nms, &own.nms_per_class],
            Self::OnnxNonMaxSuppression(own) => {
                vec![&own.center_point_box, &own.max_output_boxes_per_class, &own.iou_threshold, &own.score_threshold]
            }
            Self::FixedPointQuantize(own) => vec![&own.sign, &own.n, &own.delta, &own.ste_fine_grained],
            Self::Pow2Quantize(own) => vec![&own.sign, &own.with_zero, &own.n, &own.m, &own.ste_fine_grained],
            Self::MinMaxQuantize(own) => vec![&own.decay, &own.x_min_max, &own.ema, &own.ste_fine_grained, &own.eps],
            Self::QuantizeLinear(own) => vec![&own.round_mode, &own.narrow_range, &own.dtype],
            Self::Prune(own) => vec![&own.rate],
            Self::BinaryWeight(own) => vec![&own.axis, &own.quantize_zero_to],
            Self::InqQuantize(own) => vec![&own.num_bits, &own.inq_iterations, &own.selection_algorithm, &own.seed],
            Self::BinaryConnectAffine(own) => vec![&own.base_axis, &own.quantize_zero_to],
            Self::BinaryConnectConvolution(own) => {
                vec![&own.base_axis, &own.pad, &own.stride, &own.dilation, &own.group, &own.quantize_zero_to]
            }
            Self::BinaryWeightAffine(own) => vec![&own.base_axis, &own.quantize_zero_to],
            Self::BinaryWeightConvolution(own) => {
                vec![&own.base_axis, &own.pad, &own.stride, &own.dilation, &own.group, &own.quantize_zero_to]
            }
            Self::InqAffine(own) => {
                vec![&own.base_axis, &own.num_bits, &own.inq_iterations, &own.selection_algorithm, &own.seed]
            }
            Self::InqConvolution(own) => vec![
                &own.base_axis,
                &own.pad,
                &own.stride,
                &own.dilation,
                &own.group,
                &own.num_bits,
                &own.inq_iterations,
                &own.selection_algorithm,
                &own.seed,
            ],
            Self::ClipGradByNorm(own) => vec![&own.clip_norm, &own.axes],
            Self::TopKGrad(own) => vec![&own.k, &own.abs, &own.base_axis],
            Self::Sink(own) => vec![&own.one_input_grad],
            Self::VatNoise(own) => vec![&own.base_axis, &own.eps],
            _ => Vec::new(),
        }
    }

    #[track_caller]
    pub(crate) fn evaluate(&self, mut inputs: Slots) -> Result<List<Variable>> {
        match self {
            Self::Relu(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::LeakyRelu(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Elu(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Selu(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Sigmoid(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Tanh(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Softmax(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::LogSoftmax(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Gelu(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::GeluExact(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Swish(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Mish(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Prelu(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Relu6(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Crelu(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Celu(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::HardSigmoid(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::HardTanh(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::LogSigmoid(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Softplus(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Softsign(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::TanhShrink(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Sinc(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::CrossEntropy(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::SoftmaxCrossEntropy(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::SigmoidCrossEntropy(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::BinaryCrossEntropy(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::CategoricalCrossEntropy(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::SquaredError(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::AbsoluteError(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::HuberLoss(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::EpsilonInsensitiveLoss(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::KlMultinomial(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::ErrorRate(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::TopNError(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::BinaryError(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::ConfusionMatrix(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Sum(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Mean(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Var(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Std(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Logsumexp(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Max(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::MaxOnlyIndex(own) => own.evaluate_only_index(inputs.take_one()).map(Outputs::list),
            Self::MaxWithIndex(own) => own.evaluate_with_index(inputs.take_one()).map(Outputs::list),
            Self::Min(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::MinOnlyIndex(own) => own.evaluate_only_index(inputs.take_one()).map(Outputs::list),
            Self::MinWithIndex(own) => own.evaluate_with_index(inputs.take_one()).map(Outputs::list),
            Self::Argmax(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Argmin(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Prod(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Norm(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Cumsum(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Cumprod(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::ReduceSum(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::ReduceMean(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Affine(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_optional()).map(Outputs::list)
            }
            Self::BatchMatmul(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Matmul(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Einsum(own) => own.evaluate(inputs.take_many()).map(Outputs::list),
            Self::Convolution(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_optional()).map(Outputs::list)
            }
            Self::Deconvolution(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_optional()).map(Outputs::list)
            }
            Self::DepthwiseConvolution(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_optional()).map(Outputs::list)
            }
            Self::DepthwiseDeconvolution(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_optional()).map(Outputs::list)
            }
            Self::DeformableConvolution(own) => own
                .evaluate(
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::AdaptiveSeparableConvolution(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one()).map(Outputs::list)
            }
            Self::FusedConvolution(own) => own
                .evaluate(
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::PatchCorrelation(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::MaxPooling(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::AveragePooling(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::SumPooling(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::GlobalAveragePooling(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Unpooling(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::MaxPoolingBackward(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::BatchNormalization(own) => own
                .evaluate(
                    inputs.take_one(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::BatchNormalizationWithStatistics(own) => own
                .evaluate_with_statistics(
                    inputs.take_one(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::SyncBatchNormalization(own) => own
                .evaluate(
                    inputs.take_one(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::LayerNormalization(own) => {
                own.evaluate(inputs.take_one(), inputs.take_optional(), inputs.take_optional()).map(Outputs::list)
            }
            Self::LayerNormalizationWithStatistics(own) => own
                .evaluate_with_statistics(inputs.take_one(), inputs.take_optional(), inputs.take_optional())
                .map(Outputs::list),
            Self::RmsNormalization(own) => own.evaluate(inputs.take_one(), inputs.take_optional()).map(Outputs::list),
            Self::GroupNormalization(own) => {
                own.evaluate(inputs.take_one(), inputs.take_optional(), inputs.take_optional()).map(Outputs::list)
            }
            Self::GroupNormalizationWithStatistics(own) => own
                .evaluate_with_statistics(inputs.take_one(), inputs.take_optional(), inputs.take_optional())
                .map(Outputs::list),
            Self::InstanceNormalization(own) => {
                own.evaluate(inputs.take_one(), inputs.take_optional(), inputs.take_optional()).map(Outputs::list)
            }
            Self::InstanceNormalizationWithStatistics(own) => own
                .evaluate_with_statistics(inputs.take_one(), inputs.take_optional(), inputs.take_optional())
                .map(Outputs::list),
            Self::TensorNormalization(own) => {
                own.evaluate(inputs.take_one(), inputs.take_optional(), inputs.take_optional()).map(Outputs::list)
            }
            Self::TensorNormalizationWithStatistics(own) => own
                .evaluate_with_statistics(inputs.take_one(), inputs.take_optional(), inputs.take_optional())
                .map(Outputs::list),
            Self::NormNormalization(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::WeightNormalization(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::WeightStandardization(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::WeightStandardizationWithStatistics(own) => {
                own.evaluate_with_statistics(inputs.take_one()).map(Outputs::list)
            }
            Self::SpectralNorm(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::SpectralNormWithU(own) => {
                own.evaluate_with_u(inputs.take_one(), inputs.take_one()).map(Outputs::list)
            }
            Self::FusedBatchNormalization(own) => own
                .evaluate(
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::MeanSubtraction(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one()).map(Outputs::list)
            }
            Self::ScaledDotProductAttention(own) => own
                .evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one(), inputs.take_optional())
                .map(Outputs::list),
            Self::ScaledDotProductAttentionWithWeights(own) => own
                .evaluate_with_weights(inputs.take_one(), inputs.take_one(), inputs.take_one(), inputs.take_optional())
                .map(Outputs::list),
            Self::Lstm(own) => own
                .evaluate(
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::Gru(own) => own
                .evaluate(
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::Rnn(own) => own
                .evaluate(
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_optional(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::PackPaddedSequence(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::PadPackedSequence(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Reshape(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Flatten(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Squeeze(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Unsqueeze(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Permute(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::SwapAxes(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Cast(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Concatenate(own) => own.evaluate(inputs.take_many()).map(Outputs::list),
            Self::Stack(own) => own.evaluate(inputs.take_many()).map(Outputs::list),
            Self::Unstack(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Chunk(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Slice(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Narrow(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Broadcast(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::BroadcastTo(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Tile(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Flip(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Pad(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Roll(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Shift(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::MatrixDiag(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::MatrixDiagPart(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Trilu(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Meshgrid(own) => own.evaluate(inputs.take_many()).map(Outputs::list),
            Self::ShapeOf(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Embed(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Take(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::TakeAlongAxis(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::GatherNd(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::ScatterNd(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_optional()).map(Outputs::list)
            }
            Self::ScatterAdd(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one()).map(Outputs::list)
            }
            Self::BoolGather(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::BoolScatter(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_optional()).map(Outputs::list)
            }
            Self::Nonzero(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Sort(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::SortOnlyIndex(own) => own.evaluate_only_index(inputs.take_one()).map(Outputs::list),
            Self::SortWithIndex(own) => own.evaluate_with_index(inputs.take_one()).map(Outputs::list),
            Self::TopK(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::TopKData(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::TopKDataWithIndex(own) => own.evaluate_with_index(inputs.take_one()).map(Outputs::list),
            Self::Searchsorted(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Unique(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Dropout(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Rand(own) => own.evaluate().map(Outputs::list),
            Self::Randn(own) => own.evaluate().map(Outputs::list),
            Self::Randint(own) => own.evaluate().map(Outputs::list),
            Self::RandBinomial(own) => own.evaluate().map(Outputs::list),
            Self::RandBeta(own) => own.evaluate().map(Outputs::list),
            Self::RandGamma(own) => own.evaluate().map(Outputs::list),
            Self::Multinomial(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::RandomChoice(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::ImageAugmentation(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::RandomCrop(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::RandomFlip(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::RandomShift(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::RandomErase(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Add2(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::BcAdd2(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Sub2(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Mul2(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Div2(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Pow2(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::AddN(own) => own.evaluate(inputs.take_many()).map(Outputs::list),
            Self::MulN(own) => own.evaluate(inputs.take_many()).map(Outputs::list),
            Self::AddScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::MulScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::PowScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::RSubScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::RDivScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::RPowScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Square(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Maximum2(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Minimum2(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::MaximumScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::MinimumScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Clamp(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Mod2(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::BitShift(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Abs(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Exp(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Log(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Expm1(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Log1p(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Sqrt(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Identity(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Sign(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Round(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Ceil(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Floor(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Sin(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Cos(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Tan(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Sinh(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Cosh(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Asin(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Acos(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Atan(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Atan2(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Asinh(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Acosh(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Atanh(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Erf(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Equal(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::EqualScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::NotEqual(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::NotEqualScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Greater(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::GreaterScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::GreaterEqual(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::GreaterEqualScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Less(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::LessScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::LessEqual(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::LessEqualScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::LogicalAnd(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::LogicalAndScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::LogicalOr(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::LogicalOrScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::LogicalXor(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::LogicalXorScalar(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::LogicalNot(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Isnan(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Isinf(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::ResetNan(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::ResetInf(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::IfElse(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one()).map(Outputs::list)
            }
            Self::WhereLeading(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one()).map(Outputs::list)
            }
            Self::BoolFill(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Constant(own) => own.evaluate().map(Outputs::list),
            Self::Arange(own) => own.evaluate().map(Outputs::list),
            Self::Linspace(own) => own.evaluate().map(Outputs::list),
            Self::Eye(own) => own.evaluate().map(Outputs::list),
            Self::EyeLike(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::OneHot(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::BatchDet(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::BatchLogdet(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::BatchInv(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::BatchCholesky(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Interpolate(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::OnnxResize(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::AffineGrid(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::WarpByGrid(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::WarpByFlow(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::Fft(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Ifft(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Stft(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Istft(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::RoiAlign(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::NmsDetection2d(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::OnnxNonMaxSuppression(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::FixedPointQuantize(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Pow2Quantize(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::MinMaxQuantize(own) => own
                .evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one(), inputs.take_one(), inputs.take_one())
                .map(Outputs::list),
            Self::QuantizeLinear(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one()).map(Outputs::list)
            }
            Self::DequantizeLinear(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one()).map(Outputs::list)
            }
            Self::Prune(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::BinarySigmoid(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::BinaryTanh(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::BinaryWeight(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::InqQuantize(own) => own
                .evaluate(inputs.take_one(), inputs.take_one(), inputs.take_optional(), inputs.take_optional())
                .map(Outputs::list),
            Self::BinaryConnectAffine(own) => own
                .evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one(), inputs.take_optional())
                .map(Outputs::list),
            Self::BinaryConnectConvolution(own) => own
                .evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one(), inputs.take_optional())
                .map(Outputs::list),
            Self::BinaryWeightAffine(own) => own
                .evaluate(
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::BinaryWeightConvolution(own) => own
                .evaluate(
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_one(),
                    inputs.take_optional(),
                )
                .map(Outputs::list),
            Self::InqAffine(own) => own
                .evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one(), inputs.take_optional())
                .map(Outputs::list),
            Self::InqConvolution(own) => own
                .evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one(), inputs.take_optional())
                .map(Outputs::list),
            Self::ClipGradByValue(own) => {
                own.evaluate(inputs.take_one(), inputs.take_one(), inputs.take_one()).map(Outputs::list)
            }
            Self::ClipGradByNorm(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::TopKGrad(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Unlink(own) => own.evaluate(inputs.take_one()).map(Outputs::list),
            Self::Sink(own) => own.evaluate(inputs.take_many()).map(Outputs::list),
            Self::Assign(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
            Self::VatNoise(own) => own.evaluate(inputs.take_one(), inputs.take_one()).map(Outputs::list),
        }
    }
}
