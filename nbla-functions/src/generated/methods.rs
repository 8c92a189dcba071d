// Generated from build-templates/specification by `cargo run -p build-templates`.

use std::borrow::Borrow;

use crate::f::{self, *};
use crate::wrapper::*;

/// The functions of [`f`] as methods of [`Variable`]. None of them changes `self`.
pub trait Methods: Borrow<Variable> {
    /// Calls a function of one input, with any arguments: `x.apply(f::Sum::new().axes([1]).keep_dims(true))`.
    #[track_caller]
    fn apply<F: Unary>(&self, function: F) -> F::Output {
        function.call_on(self.borrow().clone())
    }

    /// The rectified linear unit.
    ///
    /// `y = max(x, 0)`
    ///
    /// [`f::Relu`] has an example.
    #[track_caller]
    fn relu(&self) -> Variable {
        f::relu(self.borrow())
    }

    /// The rectifier with a slope below zero.
    ///
    /// `y = x if x > 0, else alpha x`
    ///
    /// - `alpha`: The slope below zero.
    ///
    /// [`f::LeakyRelu`] has all the arguments, and an example.
    #[track_caller]
    fn leaky_relu(&self, alpha: f64) -> Variable {
        f::leaky_relu(self.borrow(), alpha)
    }

    /// The exponential linear unit.
    ///
    /// `y = x if x > 0, else alpha (exp(x) - 1)`
    ///
    /// [`f::Elu`] has all the arguments, and an example.
    #[track_caller]
    fn elu(&self) -> Variable {
        f::elu(self.borrow())
    }

    /// The scaled exponential linear unit, which keeps the mean and the variance steady.
    ///
    /// `y = scale elu(x, alpha)`
    ///
    /// [`f::Selu`] has all the arguments, and an example.
    #[track_caller]
    fn selu(&self) -> Variable {
        f::selu(self.borrow())
    }

    /// The logistic function.
    ///
    /// `y = 1 / (1 + exp(-x))`
    ///
    /// [`f::Sigmoid`] has an example.
    #[track_caller]
    fn sigmoid(&self) -> Variable {
        f::sigmoid(self.borrow())
    }

    /// The hyperbolic tangent.
    ///
    /// `y = tanh(x)`
    ///
    /// [`f::Tanh`] has an example.
    #[track_caller]
    fn tanh(&self) -> Variable {
        f::tanh(self.borrow())
    }

    /// Turns scores into probabilities along an axis.
    ///
    /// `y[i] = exp(x[i]) / sum(exp(x))`
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::Softmax`] has all the arguments, and an example.
    #[track_caller]
    fn softmax(&self, axis: isize) -> Variable {
        f::softmax(self.borrow(), axis)
    }

    /// Turns scores into log-probabilities along an axis.
    ///
    /// `y[i] = x[i] - ln(sum(exp(x)))`
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::LogSoftmax`] has all the arguments, and an example.
    #[track_caller]
    fn log_softmax(&self, axis: isize) -> Variable {
        f::log_softmax(self.borrow(), axis)
    }

    /// The Gaussian error linear unit, in its tanh form.
    ///
    /// `y = x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2`
    ///
    /// [`f::Gelu`] has an example.
    #[track_caller]
    fn gelu(&self) -> Variable {
        f::gelu(self.borrow())
    }

    /// The Gaussian error linear unit, with no approximation.
    ///
    /// `y = x (1 + erf(x / sqrt(2))) / 2`
    ///
    /// [`f::GeluExact`] has an example.
    #[track_caller]
    fn gelu_exact(&self) -> Variable {
        f::gelu_exact(self.borrow())
    }

    /// The input times its sigmoid, also known as SiLU.
    ///
    /// `y = x sigmoid(x)`
    ///
    /// [`f::Swish`] has an example.
    #[track_caller]
    fn swish(&self) -> Variable {
        f::swish(self.borrow())
    }

    /// The input times its sigmoid, also known as SiLU.
    ///
    /// `y = x sigmoid(x)`
    ///
    /// [`f::Swish`] has an example.
    #[track_caller]
    fn silu(&self) -> Variable {
        f::silu(self.borrow())
    }

    /// A smooth rectifier that dips below zero.
    ///
    /// `y = x tanh(softplus(x))`
    ///
    /// [`f::Mish`] has an example.
    #[track_caller]
    fn mish(&self) -> Variable {
        f::mish(self.borrow())
    }

    /// The rectifier with a learned slope: one in all, or one for each channel.
    ///
    /// `y = x if x >= 0, else slope x`
    ///
    /// [`f::Prelu`] has all the arguments, and an example.
    #[track_caller]
    fn prelu(&self, slope: impl Into<Variable>) -> Variable {
        f::prelu(self.borrow(), slope)
    }

    /// The rectifier, capped at six.
    ///
    /// `y = min(max(x, 0), 6)`
    ///
    /// [`f::Relu6`] has an example.
    #[track_caller]
    fn relu6(&self) -> Variable {
        f::relu6(self.borrow())
    }

    /// Rectifies the input and its negation, and joins the two.
    ///
    /// `y = concatenate(relu(x), relu(-x))`
    ///
    /// [`f::Crelu`] has all the arguments, and an example.
    #[track_caller]
    fn crelu(&self) -> Variable {
        f::crelu(self.borrow())
    }

    /// Applies the exponential linear unit to the input and to its negation, and joins the two.
    ///
    /// `y = concatenate(elu(x), elu(-x))`
    ///
    /// [`f::Celu`] has all the arguments, and an example.
    #[track_caller]
    fn celu(&self) -> Variable {
        f::celu(self.borrow())
    }

    /// A sigmoid made of three straight lines.
    ///
    /// `y = clamp(0.2 x + 0.5, 0, 1)`
    ///
    /// [`f::HardSigmoid`] has an example.
    #[track_caller]
    fn hard_sigmoid(&self) -> Variable {
        f::hard_sigmoid(self.borrow())
    }

    /// A tanh made of three straight lines.
    ///
    /// `y = clamp(x, -1, 1)`
    ///
    /// [`f::HardTanh`] has an example.
    #[track_caller]
    fn hard_tanh(&self) -> Variable {
        f::hard_tanh(self.borrow())
    }

    /// The logarithm of the sigmoid, accurate for any input.
    ///
    /// `y = -ln(1 + exp(-x))`
    ///
    /// [`f::LogSigmoid`] has an example.
    #[track_caller]
    fn log_sigmoid(&self) -> Variable {
        f::log_sigmoid(self.borrow())
    }

    /// A smooth rectifier.
    ///
    /// `y = ln(1 + exp(beta x)) / beta`
    ///
    /// [`f::Softplus`] has all the arguments, and an example.
    #[track_caller]
    fn softplus(&self) -> Variable {
        f::softplus(self.borrow())
    }

    /// A squashing function with slowly flattening tails.
    ///
    /// `y = x / (1 + |x|)`
    ///
    /// [`f::Softsign`] has an example.
    #[track_caller]
    fn softsign(&self) -> Variable {
        f::softsign(self.borrow())
    }

    /// What the hyperbolic tangent leaves of its input.
    ///
    /// `y = x - tanh(x)`
    ///
    /// [`f::TanhShrink`] has an example.
    #[track_caller]
    fn tanh_shrink(&self) -> Variable {
        f::tanh_shrink(self.borrow())
    }

    /// The unnormalised cardinal sine.
    ///
    /// `y = sin(x) / x, and 1 at 0`
    ///
    /// [`f::Sinc`] has an example.
    #[track_caller]
    fn sinc(&self) -> Variable {
        f::sinc(self.borrow())
    }

    /// The mean cross-entropy of scores against class labels or probabilities, as in PyTorch.
    ///
    /// `y = -sum(w[target] log_softmax(x)[target]) / sum(w[target])`
    ///
    /// [`f::CrossEntropy`] has all the arguments, and an example.
    #[track_caller]
    fn cross_entropy(&self, target: impl Into<Variable>) -> Variable {
        f::cross_entropy(self.borrow(), target)
    }

    /// The cross-entropy of scores against class labels, for each example.
    ///
    /// `y = -log_softmax(x)[target]`
    ///
    /// [`f::SoftmaxCrossEntropy`] has all the arguments, and an example.
    #[track_caller]
    fn softmax_cross_entropy(&self, target: impl Into<Variable>) -> Variable {
        f::softmax_cross_entropy(self.borrow(), target)
    }

    /// The cross-entropy of logits against targets from 0 to 1, accurate for any logit.
    ///
    /// `y = -target ln(sigmoid(x)) - (1 - target) ln(1 - sigmoid(x))`
    ///
    /// [`f::SigmoidCrossEntropy`] has all the arguments, and an example.
    #[track_caller]
    fn sigmoid_cross_entropy(&self, target: impl Into<Variable>) -> Variable {
        f::sigmoid_cross_entropy(self.borrow(), target)
    }

    /// The cross-entropy of probabilities against targets from 0 to 1.
    ///
    /// `y = -target ln(x) - (1 - target) ln(1 - x)`
    ///
    /// [`f::BinaryCrossEntropy`] has all the arguments, and an example.
    #[track_caller]
    fn binary_cross_entropy(&self, target: impl Into<Variable>) -> Variable {
        f::binary_cross_entropy(self.borrow(), target)
    }

    /// The cross-entropy of probabilities against class labels.
    ///
    /// `y = -ln(x[target])`
    ///
    /// [`f::CategoricalCrossEntropy`] has all the arguments, and an example.
    #[track_caller]
    fn categorical_cross_entropy(&self, target: impl Into<Variable>) -> Variable {
        f::categorical_cross_entropy(self.borrow(), target)
    }

    /// The square of the difference.
    ///
    /// `y = (x0 - x1)^2`
    ///
    /// [`f::SquaredError`] has an example.
    #[track_caller]
    fn squared_error(&self, x1: impl Into<Variable>) -> Variable {
        f::squared_error(self.borrow(), x1)
    }

    /// The size of the difference.
    ///
    /// `y = |x0 - x1|`
    ///
    /// [`f::AbsoluteError`] has an example.
    #[track_caller]
    fn absolute_error(&self, x1: impl Into<Variable>) -> Variable {
        f::absolute_error(self.borrow(), x1)
    }

    /// The squared error near zero, continued by straight lines.
    ///
    /// `y = d^2 if |d| < delta, else delta (2 |d| - delta), where d = x0 - x1`
    ///
    /// - `delta`: Where the straight lines begin.
    ///
    /// [`f::HuberLoss`] has all the arguments, and an example.
    #[track_caller]
    fn huber_loss(&self, x1: impl Into<Variable>, delta: f64) -> Variable {
        f::huber_loss(self.borrow(), x1, delta)
    }

    /// The part of the absolute error that lies past a margin.
    ///
    /// `y = max(|x0 - x1| - epsilon, 0)`
    ///
    /// - `epsilon`: The margin.
    ///
    /// [`f::EpsilonInsensitiveLoss`] has all the arguments, and an example.
    #[track_caller]
    fn epsilon_insensitive_loss(&self, x1: impl Into<Variable>, epsilon: f64) -> Variable {
        f::epsilon_insensitive_loss(self.borrow(), x1, epsilon)
    }

    /// The Kullback-Leibler divergence between two distributions, for each sample.
    ///
    /// `y = sum(p ln(p / q))`
    ///
    /// [`f::KlMultinomial`] has all the arguments, and an example.
    #[track_caller]
    fn kl_multinomial(&self, q: impl Into<Variable>) -> Variable {
        f::kl_multinomial(self.borrow(), q)
    }

    /// The share of the examples whose label is not among the `n` best scores. Ignored ones do not count, and a batch that has no others gives zero.
    ///
    /// `y = sum(top_n_error(x, target)) / count(target != ignore_label)`
    ///
    /// [`f::ErrorRate`] has all the arguments, and an example.
    #[track_caller]
    fn error_rate(&self, target: impl Into<Variable>) -> Variable {
        f::error_rate(self.borrow(), target)
    }

    /// Marks the samples whose label is not among the `n` best scores. Ties and NaN count against it.
    ///
    /// `y = count(x >= x[target]) > n`
    ///
    /// - `n`: How many of the best scores count as right.
    ///
    /// [`f::TopNError`] has all the arguments, and an example.
    #[track_caller]
    fn top_n_error(&self, target: impl Into<Variable>, n: usize) -> Variable {
        f::top_n_error(self.borrow(), target, n)
    }

    /// Marks the probabilities that fall on the other side of one half from their targets, or are NaN.
    ///
    /// `y = (x >= 0.5) != (target >= 0.5)`
    ///
    /// [`f::BinaryError`] has all the arguments, and an example.
    #[track_caller]
    fn binary_error(&self, target: impl Into<Variable>) -> Variable {
        f::binary_error(self.borrow(), target)
    }

    /// Counts, as `i32`, how often each label meets each best-scoring class.
    ///
    /// `y[i, j] = count(target == i and argmax(x) == j)`
    ///
    /// [`f::ConfusionMatrix`] has all the arguments, and an example.
    #[track_caller]
    fn confusion_matrix(&self, target: impl Into<Variable>) -> Variable {
        f::confusion_matrix(self.borrow(), target)
    }

    /// The sum of the elements.
    ///
    /// `y = sum(x)`
    ///
    /// [`f::Sum`] has all the arguments, and an example.
    #[track_caller]
    fn sum(&self) -> Variable {
        f::sum(self.borrow())
    }

    /// The sum of the elements.
    ///
    /// `y = sum(x)`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Sum`] has all the arguments, and an example.
    #[track_caller]
    fn sum_axes(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::sum_axes(self.borrow(), axes)
    }

    /// The sum of the elements.
    ///
    /// `y = sum(x)`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    /// - `keep_dims` is `true`.
    ///
    /// [`f::Sum`] has all the arguments, and an example.
    #[track_caller]
    fn sum_keep_dims(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::sum_keep_dims(self.borrow(), axes)
    }

    /// The mean of the elements.
    ///
    /// `y = sum(x) / n`
    ///
    /// [`f::Mean`] has all the arguments, and an example.
    #[track_caller]
    fn mean(&self) -> Variable {
        f::mean(self.borrow())
    }

    /// The mean of the elements.
    ///
    /// `y = sum(x) / n`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Mean`] has all the arguments, and an example.
    #[track_caller]
    fn mean_axes(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::mean_axes(self.borrow(), axes)
    }

    /// The mean of the elements.
    ///
    /// `y = sum(x) / n`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    /// - `keep_dims` is `true`.
    ///
    /// [`f::Mean`] has all the arguments, and an example.
    #[track_caller]
    fn mean_keep_dims(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::mean_keep_dims(self.borrow(), axes)
    }

    /// The variance of the elements.
    ///
    /// `y = sum((x - mean(x))^2) / (n - correction)`
    ///
    /// [`f::Var`] has all the arguments, and an example.
    #[track_caller]
    fn var(&self) -> Variable {
        f::var(self.borrow())
    }

    /// The variance of the elements.
    ///
    /// `y = sum((x - mean(x))^2) / (n - correction)`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Var`] has all the arguments, and an example.
    #[track_caller]
    fn var_axes(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::var_axes(self.borrow(), axes)
    }

    /// The variance of the elements.
    ///
    /// `y = sum((x - mean(x))^2) / (n - correction)`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    /// - `keep_dims` is `true`.
    ///
    /// [`f::Var`] has all the arguments, and an example.
    #[track_caller]
    fn var_keep_dims(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::var_keep_dims(self.borrow(), axes)
    }

    /// The standard deviation of the elements. Its slope is zero where they are all equal.
    ///
    /// `y = sqrt(var(x))`
    ///
    /// [`f::Std`] has all the arguments, and an example.
    #[track_caller]
    fn std(&self) -> Variable {
        f::std(self.borrow())
    }

    /// The standard deviation of the elements. Its slope is zero where they are all equal.
    ///
    /// `y = sqrt(var(x))`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Std`] has all the arguments, and an example.
    #[track_caller]
    fn std_axes(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::std_axes(self.borrow(), axes)
    }

    /// The standard deviation of the elements. Its slope is zero where they are all equal.
    ///
    /// `y = sqrt(var(x))`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    /// - `keep_dims` is `true`.
    ///
    /// [`f::Std`] has all the arguments, and an example.
    #[track_caller]
    fn std_keep_dims(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::std_keep_dims(self.borrow(), axes)
    }

    /// A smooth maximum, computed without overflow.
    ///
    /// `y = log(sum(exp(x)))`
    ///
    /// [`f::Logsumexp`] has all the arguments, and an example.
    #[track_caller]
    fn logsumexp(&self) -> Variable {
        f::logsumexp(self.borrow())
    }

    /// A smooth maximum, computed without overflow.
    ///
    /// `y = log(sum(exp(x)))`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Logsumexp`] has all the arguments, and an example.
    #[track_caller]
    fn logsumexp_axes(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::logsumexp_axes(self.borrow(), axes)
    }

    /// A smooth maximum, computed without overflow.
    ///
    /// `y = log(sum(exp(x)))`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    /// - `keep_dims` is `true`.
    ///
    /// [`f::Logsumexp`] has all the arguments, and an example.
    #[track_caller]
    fn logsumexp_keep_dims(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::logsumexp_keep_dims(self.borrow(), axes)
    }

    /// The greatest element, or NaN if there is one. The first of equals takes the gradient.
    ///
    /// `y = max(x)`
    ///
    /// [`f::Max`] has all the arguments, and an example.
    #[track_caller]
    fn max(&self) -> Variable {
        f::max(self.borrow())
    }

    /// The greatest element, or NaN if there is one. The first of equals takes the gradient.
    ///
    /// `y = max(x)`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Max`] has all the arguments, and an example.
    #[track_caller]
    fn max_axes(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::max_axes(self.borrow(), axes)
    }

    /// The greatest element, or NaN if there is one. The first of equals takes the gradient.
    ///
    /// `y = max(x)`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    /// - `keep_dims` is `true`.
    ///
    /// [`f::Max`] has all the arguments, and an example.
    #[track_caller]
    fn max_keep_dims(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::max_keep_dims(self.borrow(), axes)
    }

    /// The greatest element and its position, counted in row-major order over the reduced axes.
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Max`] has all the arguments, and an example.
    #[track_caller]
    fn max_with_index(&self, axes: impl AsRef<[isize]>) -> (Variable, Variable) {
        f::max_with_index(self.borrow(), axes)
    }

    /// The smallest element, or NaN if there is one. The first of equals takes the gradient.
    ///
    /// `y = min(x)`
    ///
    /// [`f::Min`] has all the arguments, and an example.
    #[track_caller]
    fn min(&self) -> Variable {
        f::min(self.borrow())
    }

    /// The smallest element, or NaN if there is one. The first of equals takes the gradient.
    ///
    /// `y = min(x)`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Min`] has all the arguments, and an example.
    #[track_caller]
    fn min_axes(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::min_axes(self.borrow(), axes)
    }

    /// The smallest element, or NaN if there is one. The first of equals takes the gradient.
    ///
    /// `y = min(x)`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    /// - `keep_dims` is `true`.
    ///
    /// [`f::Min`] has all the arguments, and an example.
    #[track_caller]
    fn min_keep_dims(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::min_keep_dims(self.borrow(), axes)
    }

    /// The smallest element and its position, counted in row-major order over the reduced axes.
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Min`] has all the arguments, and an example.
    #[track_caller]
    fn min_with_index(&self, axes: impl AsRef<[isize]>) -> (Variable, Variable) {
        f::min_with_index(self.borrow(), axes)
    }

    /// The position, as an `i32`, of the first greatest element along an axis. NaN counts as greatest.
    ///
    /// `x[y] = max(x)`
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::Argmax`] has all the arguments, and an example.
    #[track_caller]
    fn argmax(&self, axis: isize) -> Variable {
        f::argmax(self.borrow(), axis)
    }

    /// The position, as an `i32`, of the first smallest element along an axis. NaN counts as smallest.
    ///
    /// `x[y] = min(x)`
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::Argmin`] has all the arguments, and an example.
    #[track_caller]
    fn argmin(&self, axis: isize) -> Variable {
        f::argmin(self.borrow(), axis)
    }

    /// The product of the elements.
    ///
    /// `y = x[0] x[1] ...`
    ///
    /// [`f::Prod`] has all the arguments, and an example.
    #[track_caller]
    fn prod(&self) -> Variable {
        f::prod(self.borrow())
    }

    /// The product of the elements.
    ///
    /// `y = x[0] x[1] ...`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Prod`] has all the arguments, and an example.
    #[track_caller]
    fn prod_axes(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::prod_axes(self.borrow(), axes)
    }

    /// The product of the elements.
    ///
    /// `y = x[0] x[1] ...`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    /// - `keep_dims` is `true`.
    ///
    /// [`f::Prod`] has all the arguments, and an example.
    #[track_caller]
    fn prod_keep_dims(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::prod_keep_dims(self.borrow(), axes)
    }

    /// The p-norm. Its gradient at the origin is zero.
    ///
    /// `y = sum(|x|^p)^(1/p)`
    ///
    /// [`f::Norm`] has all the arguments, and an example.
    #[track_caller]
    fn norm(&self) -> Variable {
        f::norm(self.borrow())
    }

    /// The p-norm. Its gradient at the origin is zero.
    ///
    /// `y = sum(|x|^p)^(1/p)`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    ///
    /// [`f::Norm`] has all the arguments, and an example.
    #[track_caller]
    fn norm_axes(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::norm_axes(self.borrow(), axes)
    }

    /// The p-norm. Its gradient at the origin is zero.
    ///
    /// `y = sum(|x|^p)^(1/p)`
    ///
    /// - `axes`: The axes to reduce. Without it, all of them.
    /// - `keep_dims` is `true`.
    ///
    /// [`f::Norm`] has all the arguments, and an example.
    #[track_caller]
    fn norm_keep_dims(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::norm_keep_dims(self.borrow(), axes)
    }

    /// The running sum along an axis.
    ///
    /// `y[i] = x[0] + ... + x[i]`
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::Cumsum`] has all the arguments, and an example.
    #[track_caller]
    fn cumsum(&self, axis: isize) -> Variable {
        f::cumsum(self.borrow(), axis)
    }

    /// The running product along an axis.
    ///
    /// `y[i] = x[0] ... x[i]`
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::Cumprod`] has all the arguments, and an example.
    #[track_caller]
    fn cumprod(&self, axis: isize) -> Variable {
        f::cumprod(self.borrow(), axis)
    }

    /// A fully connected map. The axes from `base_axis` on are flattened, and give way to the output axes of `weight`.
    ///
    /// `y = x weight + bias`
    ///
    /// [`f::Affine`] has all the arguments, and an example.
    #[track_caller]
    fn affine(&self, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
        f::affine(self.borrow(), weight, bias)
    }

    /// The matrix product over the last two axes. The axes before them broadcast.
    ///
    /// `y[.., i, j] = sum over k of a[.., i, k] b[.., k, j]`
    ///
    /// [`f::BatchMatmul`] has all the arguments, and an example.
    #[track_caller]
    fn batch_matmul(&self, b: impl Into<Variable>) -> Variable {
        f::batch_matmul(self.borrow(), b)
    }

    /// NumPy's matrix product: `batch_matmul`, where a vector stands for a row on the left and for a column on the right.
    ///
    /// [`f::Matmul`] has an example.
    #[track_caller]
    fn matmul(&self, b: impl Into<Variable>) -> Variable {
        f::matmul(self.borrow(), b)
    }

    /// Slides a kernel over the input. `weight` is `(outputs, channels / group, kernel..)`.
    ///
    /// `y[o, i] = bias[o] + sum over c, k of weight[o, c, k] x[c, i stride + k dilation - pad]`
    ///
    /// [`f::Convolution`] has all the arguments, and an example.
    #[track_caller]
    fn convolution(&self, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
        f::convolution(self.borrow(), weight, bias)
    }

    /// The transpose of a convolution. `weight` is `(channels, outputs / group, kernel..)`.
    ///
    /// `y[o, i stride + k dilation - pad] += weight[c, o, k] x[c, i]`
    ///
    /// [`f::Deconvolution`] has all the arguments, and an example.
    #[track_caller]
    fn deconvolution(&self, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
        f::deconvolution(self.borrow(), weight, bias)
    }

    /// Convolves each channel by itself. `weight` is `(channels * multiplier, kernel..)`.
    ///
    /// `y[o, i] = bias[o] + sum over k of weight[o, k] x[o / multiplier, i stride + k dilation - pad]`
    ///
    /// [`f::DepthwiseConvolution`] has all the arguments, and an example.
    #[track_caller]
    fn depthwise_convolution(&self, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
        f::depthwise_convolution(self.borrow(), weight, bias)
    }

    /// The transpose of a depthwise convolution. `weight` is `(channels, kernel..)`.
    ///
    /// `y[c / divisor, i stride + k dilation - pad] += weight[c, k] x[c, i]`
    ///
    /// [`f::DepthwiseDeconvolution`] has all the arguments, and an example.
    #[track_caller]
    fn depthwise_deconvolution(&self, weight: impl Into<Variable>, bias: Option<&Variable>) -> Variable {
        f::depthwise_deconvolution(self.borrow(), weight, bias)
    }

    /// A 2-D convolution whose taps are moved by learned offsets, and read between pixels.
    ///
    /// `y[o, i] = bias[o] + sum over c, k of weight[o, c, k] mask[k] x[c, i stride + k dilation - pad + offset[k]]`
    ///
    /// [`f::DeformableConvolution`] has all the arguments, and an example.
    #[track_caller]
    fn deformable_convolution(
        &self,
        weight: impl Into<Variable>,
        offset: impl Into<Variable>,
        mask: Option<&Variable>,
        bias: Option<&Variable>,
    ) -> Variable {
        f::deformable_convolution(self.borrow(), weight, offset, mask, bias)
    }

    /// Filters each pixel of `(batch, channels, height, width)` with its own vertical and horizontal kernel.
    ///
    /// `y[c, h, w] = sum over i, j of vertical_kernel[i, h, w] horizontal_kernel[j, h, w] x[c, h + i, w + j]`
    ///
    /// [`f::AdaptiveSeparableConvolution`] has an example.
    #[track_caller]
    fn adaptive_separable_convolution(
        &self,
        vertical_kernel: impl Into<Variable>,
        horizontal_kernel: impl Into<Variable>,
    ) -> Variable {
        f::adaptive_separable_convolution(self.borrow(), vertical_kernel, horizontal_kernel)
    }

    /// Correlates patches of one `(batch, height, width, channels)` image with shifted patches of another.
    ///
    /// `y[i, s] = sum over c, k of x1[i + k, c] x2[i + k + s, c]`
    ///
    /// [`f::PatchCorrelation`] has all the arguments, and an example.
    #[track_caller]
    fn patch_correlation(&self, x2: impl Into<Variable>) -> Variable {
        f::patch_correlation(self.borrow(), x2)
    }

    /// The greatest element of each window, or NaN if it holds one. The first of equals takes the gradient.
    ///
    /// `y[i] = max over k of x[i stride + k - pad]`
    ///
    /// - `kernel`: The size of the window on each spatial axis.
    ///
    /// [`f::MaxPooling`] has all the arguments, and an example.
    #[track_caller]
    fn max_pooling(&self, kernel: impl AsRef<[usize]>) -> Variable {
        f::max_pooling(self.borrow(), kernel)
    }

    /// The mean of each window.
    ///
    /// `y[i] = mean over k of x[i stride + k - pad]`
    ///
    /// - `kernel`: The size of the window on each spatial axis.
    ///
    /// [`f::AveragePooling`] has all the arguments, and an example.
    #[track_caller]
    fn average_pooling(&self, kernel: impl AsRef<[usize]>) -> Variable {
        f::average_pooling(self.borrow(), kernel)
    }

    /// The sum of each window.
    ///
    /// `y[i] = sum over k of x[i stride + k - pad]`
    ///
    /// - `kernel`: The size of the window on each spatial axis.
    ///
    /// [`f::SumPooling`] has all the arguments, and an example.
    #[track_caller]
    fn sum_pooling(&self, kernel: impl AsRef<[usize]>) -> Variable {
        f::sum_pooling(self.borrow(), kernel)
    }

    /// The mean of each map of `(batch, channels, ..)`. The spatial axes stay, with size 1.
    ///
    /// `y[n, c] = mean(x[n, c, ..])`
    ///
    /// [`f::GlobalAveragePooling`] has an example.
    #[track_caller]
    fn global_average_pooling(&self) -> Variable {
        f::global_average_pooling(self.borrow())
    }

    /// Repeats each element over a window.
    ///
    /// `y[i kernel + k] = x[i]`
    ///
    /// - `kernel`: The size of the window on each spatial axis.
    ///
    /// [`f::Unpooling`] has all the arguments, and an example.
    #[track_caller]
    fn unpooling(&self, kernel: impl AsRef<[usize]>) -> Variable {
        f::unpooling(self.borrow(), kernel)
    }

    /// Normalises each sample, which unless `batch_axis` says otherwise is the last axis, then scales and shifts it.
    ///
    /// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
    ///
    /// [`f::LayerNormalization`] has all the arguments, and an example.
    #[track_caller]
    fn layer_normalization(&self, beta: Option<&Variable>, gamma: Option<&Variable>) -> Variable {
        f::layer_normalization(self.borrow(), beta, gamma)
    }

    /// Divides each sample, which unless `batch_axis` says otherwise is the last axis, by its root mean square.
    ///
    /// `y = gamma x / sqrt(mean(x²) + eps)`
    ///
    /// [`f::RmsNormalization`] has all the arguments, and an example.
    #[track_caller]
    fn rms_normalization(&self, gamma: Option<&Variable>) -> Variable {
        f::rms_normalization(self.borrow(), gamma)
    }

    /// Normalises each group of channels of each sample, then scales and shifts each channel.
    ///
    /// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
    ///
    /// - `num_groups`: The number of groups.
    ///
    /// [`f::GroupNormalization`] has all the arguments, and an example.
    #[track_caller]
    fn group_normalization(&self, beta: Option<&Variable>, gamma: Option<&Variable>, num_groups: usize) -> Variable {
        f::group_normalization(self.borrow(), beta, gamma, num_groups)
    }

    /// Normalises each channel of each sample, then scales and shifts it.
    ///
    /// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
    ///
    /// [`f::InstanceNormalization`] has all the arguments, and an example.
    #[track_caller]
    fn instance_normalization(&self, beta: Option<&Variable>, gamma: Option<&Variable>) -> Variable {
        f::instance_normalization(self.borrow(), beta, gamma)
    }

    /// Normalises over all axes but the given ones, then scales and shifts.
    ///
    /// `y = gamma (x - mean) / sqrt(variance + eps) + beta`
    ///
    /// [`f::TensorNormalization`] has all the arguments, and an example.
    #[track_caller]
    fn tensor_normalization(&self, beta: Option<&Variable>, gamma: Option<&Variable>) -> Variable {
        f::tensor_normalization(self.borrow(), beta, gamma)
    }

    /// Scales to a norm of one.
    ///
    /// `y = x / max(norm(x), eps)`
    ///
    /// - `axes`: The axes of the norm, or all of them if it is empty.
    ///
    /// [`f::NormNormalization`] has all the arguments, and an example.
    #[track_caller]
    fn norm_normalization(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::norm_normalization(self.borrow(), axes)
    }

    /// Gives each slice of a weight the length in `g` (Salimans and Kingma, 2016).
    ///
    /// `y = g w / sqrt(sum(w²) + eps)`
    ///
    /// [`f::WeightNormalization`] has all the arguments, and an example.
    #[track_caller]
    fn weight_normalization(&self, g: impl Into<Variable>) -> Variable {
        f::weight_normalization(self.borrow(), g)
    }

    /// Gives each slice of a weight mean zero and variance one (Qiao et al., 2019).
    ///
    /// `y = (w - mean) / sqrt(variance + eps)`
    ///
    /// [`f::WeightStandardization`] has all the arguments, and an example.
    #[track_caller]
    fn weight_standardization(&self) -> Variable {
        f::weight_standardization(self.borrow())
    }

    /// The same elements, in row-major order, under another shape.
    ///
    /// - `shape`: The new shape. One size may be -1, which stands for whatever is left.
    ///
    /// [`f::Reshape`] has all the arguments, and an example.
    #[track_caller]
    fn reshape(&self, shape: impl Into<Sizes>) -> Variable {
        f::reshape(self.borrow(), shape)
    }

    /// Merges the axes of each sample into one.
    ///
    /// [`f::Flatten`] has all the arguments, and an example.
    #[track_caller]
    fn flatten(&self) -> Variable {
        f::flatten(self.borrow())
    }

    /// Removes an axis of size 1.
    ///
    /// - `axis`: The axis to remove.
    ///
    /// [`f::Squeeze`] has all the arguments, and an example.
    #[track_caller]
    fn squeeze(&self, axis: isize) -> Variable {
        f::squeeze(self.borrow(), axis)
    }

    /// Inserts an axis of size 1.
    ///
    /// - `axis`: The place of the new axis in the output.
    ///
    /// [`f::Unsqueeze`] has all the arguments, and an example.
    #[track_caller]
    fn unsqueeze(&self, axis: isize) -> Variable {
        f::unsqueeze(self.borrow(), axis)
    }

    /// Reorders the axes. NNabla calls it `transpose`.
    ///
    /// - `axes`: For each axis of the output, the axis of the input that it is.
    ///
    /// [`f::Permute`] has all the arguments, and an example.
    #[track_caller]
    fn permute(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::permute(self.borrow(), axes)
    }

    /// Exchanges two axes.
    ///
    /// - `first`: One axis.
    /// - `second`: The other.
    ///
    /// [`f::SwapAxes`] has all the arguments, and an example.
    #[track_caller]
    fn swap_axes(&self, first: isize, second: isize) -> Variable {
        f::swap_axes(self.borrow(), first, second)
    }

    /// Exchanges two axes.
    ///
    /// - `first`: One axis.
    /// - `second`: The other.
    ///
    /// [`f::SwapAxes`] has all the arguments, and an example.
    #[track_caller]
    fn transpose(&self, first: isize, second: isize) -> Variable {
        f::transpose(self.borrow(), first, second)
    }

    /// Converts to another dtype. The gradient passes between floating-point ones.
    ///
    /// - `dtype`: The dtype of the output.
    ///
    /// [`f::Cast`] has all the arguments, and an example.
    #[track_caller]
    fn cast(&self, dtype: DType) -> Variable {
        f::cast(self.borrow(), dtype)
    }

    /// Takes a variable apart along an axis, which the parts lack. It undoes `stack`. NNabla calls it `split`.
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::Unstack`] has all the arguments, and an example.
    #[track_caller]
    fn unstack(&self, axis: isize) -> Vec<Variable> {
        f::unstack(self.borrow(), axis)
    }

    /// Cuts an axis into equal parts.
    ///
    /// - `count`: The number of parts, which must divide the axis.
    /// - `axis`: The axis.
    ///
    /// [`f::Chunk`] has all the arguments, and an example.
    #[track_caller]
    fn chunk(&self, count: usize, axis: isize) -> Vec<Variable> {
        f::chunk(self.borrow(), count, axis)
    }

    /// A run of positions along one axis.
    ///
    /// - `axis`: The axis.
    /// - `start`: The first position.
    /// - `length`: The number of positions.
    ///
    /// [`f::Narrow`] has all the arguments, and an example.
    #[track_caller]
    fn narrow(&self, axis: isize, start: usize, length: usize) -> Variable {
        f::narrow(self.borrow(), axis, start, length)
    }

    /// Stretches the axes of size 1, and adds leading axes, to reach a shape.
    ///
    /// - `shape`: The shape of the output.
    ///
    /// [`f::Broadcast`] has all the arguments, and an example.
    #[track_caller]
    fn broadcast(&self, shape: impl AsRef<[usize]>) -> Variable {
        f::broadcast(self.borrow(), shape)
    }

    /// Repeats the whole variable, as NumPy does.
    ///
    /// - `reps`: The number of copies along each of the last axes.
    ///
    /// [`f::Tile`] has all the arguments, and an example.
    #[track_caller]
    fn tile(&self, reps: impl AsRef<[usize]>) -> Variable {
        f::tile(self.borrow(), reps)
    }

    /// Reverses the order along axes.
    ///
    /// - `axes`: The axes to reverse.
    ///
    /// [`f::Flip`] has all the arguments, and an example.
    #[track_caller]
    fn flip(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::flip(self.borrow(), axes)
    }

    /// Lengthens the last axes at both ends.
    ///
    /// - `pad_width`: The lengths to add before and after, for each of the last axes in order.
    ///
    /// [`f::Pad`] has all the arguments, and an example.
    #[track_caller]
    fn pad(&self, pad_width: impl AsRef<[[usize; 2]]>) -> Variable {
        f::pad(self.borrow(), pad_width)
    }

    /// Moves the elements along an axis. Those that leave at one end enter at the other.
    ///
    /// `y[i] = x[(i - shift) mod n]`
    ///
    /// - `shift`: How far to move.
    /// - `axis`: The axis.
    ///
    /// [`f::Roll`] has all the arguments, and an example.
    #[track_caller]
    fn roll(&self, shift: isize, axis: isize) -> Variable {
        f::roll(self.borrow(), shift, axis)
    }

    /// Moves the elements along the last axes.
    ///
    /// `y[i] = x[i - shift]`
    ///
    /// - `shifts`: How far to move along each of the last axes.
    ///
    /// [`f::Shift`] has all the arguments, and an example.
    #[track_caller]
    fn shift(&self, shifts: impl AsRef<[isize]>) -> Variable {
        f::shift(self.borrow(), shifts)
    }

    /// Makes diagonal matrices from the last axis.
    ///
    /// `y[.., i, i] = x[.., i]`
    ///
    /// [`f::MatrixDiag`] has an example.
    #[track_caller]
    fn matrix_diag(&self) -> Variable {
        f::matrix_diag(self.borrow())
    }

    /// The diagonals of square matrices.
    ///
    /// `y[.., i] = x[.., i, i]`
    ///
    /// [`f::MatrixDiagPart`] has an example.
    #[track_caller]
    fn matrix_diag_part(&self) -> Variable {
        f::matrix_diag_part(self.borrow())
    }

    /// Keeps a triangle of each matrix, and zeroes the rest.
    ///
    /// `y[.., i, j] = x[.., i, j] if j - i >= k (upper) or j - i <= k (lower), else 0`
    ///
    /// - `k`: The last diagonal that is kept. Those above the main one are positive.
    ///
    /// [`f::Trilu`] has all the arguments, and an example.
    #[track_caller]
    fn triu(&self, k: isize) -> Variable {
        f::triu(self.borrow(), k)
    }

    /// Keeps a triangle of each matrix, and zeroes the rest.
    ///
    /// `y[.., i, j] = x[.., i, j] if j - i >= k (upper) or j - i <= k (lower), else 0`
    ///
    /// - `k`: The last diagonal that is kept. Those above the main one are positive.
    /// - `upper` is `false`.
    ///
    /// [`f::Trilu`] has all the arguments, and an example.
    #[track_caller]
    fn tril(&self, k: isize) -> Variable {
        f::tril(self.borrow(), k)
    }

    /// The shape, as a variable of `i32`.
    ///
    /// [`f::ShapeOf`] has all the arguments, and an example.
    #[track_caller]
    fn shape_of(&self) -> Variable {
        f::shape_of(self.borrow())
    }

    /// Looks up rows of a table.
    ///
    /// `y[i, ..] = weight[x[i], ..]`
    ///
    /// [`f::Embed`] has an example.
    #[track_caller]
    fn embed(&self, weight: impl Into<Variable>) -> Variable {
        f::embed(self.borrow(), weight)
    }

    /// Takes slices along an axis, which gives way to the axes of `indices`. Negative indices count from the end. NNabla calls it `gather`.
    ///
    /// `y[a, i, b] = x[a, indices[i], b]`
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::Take`] has all the arguments, and an example.
    #[track_caller]
    fn take(&self, indices: impl Into<Variable>, axis: isize) -> Variable {
        f::take(self.borrow(), indices, axis)
    }

    /// Takes single elements along an axis. Negative indices count from the end.
    ///
    /// `y[a, i, b] = x[a, indices[a, i, b], b]`
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::TakeAlongAxis`] has all the arguments, and an example.
    #[track_caller]
    fn take_along_axis(&self, indices: impl Into<Variable>, axis: isize) -> Variable {
        f::take_along_axis(self.borrow(), indices, axis)
    }

    /// Takes single elements along an axis. Negative indices count from the end.
    ///
    /// `y[a, i, b] = x[a, indices[a, i, b], b]`
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    /// - `broadcast` is `false`.
    ///
    /// [`f::TakeAlongAxis`] has all the arguments, and an example.
    #[track_caller]
    fn gather(&self, indices: impl Into<Variable>, axis: isize) -> Variable {
        f::gather(self.borrow(), indices, axis)
    }

    /// Takes the elements or slices whose coordinates lie along the first axis of `indices`.
    ///
    /// `y[i, ..] = x[indices[0, i], indices[1, i], ..]`
    ///
    /// [`f::GatherNd`] has an example.
    #[track_caller]
    fn gather_nd(&self, indices: impl Into<Variable>) -> Variable {
        f::gather_nd(self.borrow(), indices)
    }

    /// Adds the elements of `x1` to those of `x0` that `indices` names along an axis.
    ///
    /// `y = x0, then y[a, indices[a, i, b], b] += x1[a, i, b]`
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::ScatterAdd`] has all the arguments, and an example.
    #[track_caller]
    fn scatter_add(&self, indices: impl Into<Variable>, x1: impl Into<Variable>, axis: isize) -> Variable {
        f::scatter_add(self.borrow(), indices, x1, axis)
    }

    /// Takes the elements or slices that a mask over the first axes marks. The output's shape depends on its values.
    ///
    /// `y = x[mask]`
    ///
    /// [`f::BoolGather`] has an example.
    #[track_caller]
    fn bool_gather(&self, mask: impl Into<Variable>) -> Variable {
        f::bool_gather(self.borrow(), mask)
    }

    /// The coordinates of the elements that are not zero, as `i32` with a row for each axis. Their number depends on the values.
    ///
    /// [`f::Nonzero`] has an example.
    #[track_caller]
    fn nonzero(&self) -> Variable {
        f::nonzero(self.borrow())
    }

    /// Sorts along an axis. Equal elements keep their order.
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::Sort`] has all the arguments, and an example.
    #[track_caller]
    fn sort(&self, axis: isize) -> Variable {
        f::sort(self.borrow(), axis)
    }

    /// The positions that would sort an axis.
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::Sort`] has all the arguments, and an example.
    #[track_caller]
    fn argsort(&self, axis: isize) -> Variable {
        f::argsort(self.borrow(), axis)
    }

    /// Sorts along an axis, and also returns where each element came from.
    ///
    /// - `axis`: The axis to work along. Negative ones count from the end.
    ///
    /// [`f::Sort`] has all the arguments, and an example.
    #[track_caller]
    fn sort_with_index(&self, axis: isize) -> (Variable, Variable) {
        f::sort_with_index(self.borrow(), axis)
    }

    /// The `k` greatest elements along an axis, from the greatest down, and their positions.
    ///
    /// - `k`: How many to keep.
    /// - `axis`: The axis.
    ///
    /// [`f::TopK`] has all the arguments, and an example.
    #[track_caller]
    fn top_k(&self, k: usize, axis: isize) -> (Variable, Variable) {
        f::top_k(self.borrow(), k, axis)
    }

    /// The `k` greatest elements of each sample, from the greatest down.
    ///
    /// - `k`: How many to keep.
    ///
    /// [`f::TopKData`] has all the arguments, and an example.
    #[track_caller]
    fn top_k_data(&self, k: usize) -> Variable {
        f::top_k_data(self.borrow(), k)
    }

    /// Where along the last axis of `sorted_sequence` each value would go. The other axes must agree.
    ///
    /// `sorted_sequence[y - 1] < value <= sorted_sequence[y]`
    ///
    /// [`f::Searchsorted`] has all the arguments, and an example.
    #[track_caller]
    fn searchsorted(&self, values: impl Into<Variable>) -> Variable {
        f::searchsorted(self.borrow(), values)
    }

    /// The distinct elements, or the distinct slices along an axis. Their number depends on the values.
    ///
    /// [`f::Unique`] has all the arguments, and an example.
    #[track_caller]
    fn unique(&self) -> Vec<Variable> {
        f::unique(self.borrow())
    }

    /// Draws `i32` positions along the last axis, with chances in proportion to the elements.
    ///
    /// - `count`: The number of draws from each row, which is the result's last axis.
    ///
    /// [`f::Multinomial`] has all the arguments, and an example.
    #[track_caller]
    fn multinomial(&self, count: usize) -> Variable {
        f::multinomial(self.borrow(), count)
    }

    /// Draws from the last axis of `x`, with chances in proportion to `w`.
    ///
    /// - `shape`: The shape of the draws from each row, or `[1]` if it is empty.
    ///
    /// [`f::RandomChoice`] has all the arguments, and an example.
    #[track_caller]
    fn random_choice(&self, w: impl Into<Variable>, shape: impl AsRef<[usize]>) -> Variable {
        f::random_choice(self.borrow(), w, shape)
    }

    /// Cuts a part out of each sample, at a random place.
    ///
    /// - `shape`: The sizes of the part along the last axes.
    ///
    /// [`f::RandomCrop`] has all the arguments, and an example.
    #[track_caller]
    fn random_crop(&self, shape: impl AsRef<[usize]>) -> Variable {
        f::random_crop(self.borrow(), shape)
    }

    /// Reverses each sample along each of some axes, half of the time.
    ///
    /// - `axes`: The axes that may be reversed.
    ///
    /// [`f::RandomFlip`] has all the arguments, and an example.
    #[track_caller]
    fn random_flip(&self, axes: impl AsRef<[isize]>) -> Variable {
        f::random_flip(self.borrow(), axes)
    }

    /// Moves each sample by a random number of positions.
    ///
    /// - `shifts`: The greatest move either way along each of the last axes.
    ///
    /// [`f::RandomShift`] has all the arguments, and an example.
    #[track_caller]
    fn random_shift(&self, shifts: impl AsRef<[usize]>) -> Variable {
        f::random_shift(self.borrow(), shifts)
    }

    /// Fills random rectangles of `(.., channels, height, width)` with uniform noise.
    ///
    /// [`f::RandomErase`] has all the arguments, and an example.
    #[track_caller]
    fn random_erase(&self) -> Variable {
        f::random_erase(self.borrow())
    }

    /// Raises one variable to the power of another.
    ///
    /// `y = x0 ^ x1`
    ///
    /// [`f::Pow2`] has an example.
    #[track_caller]
    fn pow2(&self, x1: impl Into<Variable>) -> Variable {
        f::pow2(self.borrow(), x1)
    }

    /// Raises one variable to the power of another.
    ///
    /// `y = x0 ^ x1`
    ///
    /// [`f::Pow2`] has an example.
    #[track_caller]
    fn pow(&self, x1: impl Into<Variable>) -> Variable {
        f::pow(self.borrow(), x1)
    }

    /// Adds a scalar.
    ///
    /// `y = x + val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::AddScalar`] has all the arguments, and an example.
    #[track_caller]
    fn add_scalar(&self, val: f64) -> Variable {
        f::add_scalar(self.borrow(), val)
    }

    /// Multiplies by a scalar.
    ///
    /// `y = x val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::MulScalar`] has all the arguments, and an example.
    #[track_caller]
    fn mul_scalar(&self, val: f64) -> Variable {
        f::mul_scalar(self.borrow(), val)
    }

    /// Raises to a scalar power.
    ///
    /// `y = x ^ val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::PowScalar`] has all the arguments, and an example.
    #[track_caller]
    fn pow_scalar(&self, val: f64) -> Variable {
        f::pow_scalar(self.borrow(), val)
    }

    /// Raises to a scalar power.
    ///
    /// `y = x ^ val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::PowScalar`] has all the arguments, and an example.
    #[track_caller]
    fn powf(&self, val: f64) -> Variable {
        f::powf(self.borrow(), val)
    }

    /// Subtracts from a scalar.
    ///
    /// `y = val - x`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::RSubScalar`] has all the arguments, and an example.
    #[track_caller]
    fn r_sub_scalar(&self, val: f64) -> Variable {
        f::r_sub_scalar(self.borrow(), val)
    }

    /// Divides a scalar.
    ///
    /// `y = val / x`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::RDivScalar`] has all the arguments, and an example.
    #[track_caller]
    fn r_div_scalar(&self, val: f64) -> Variable {
        f::r_div_scalar(self.borrow(), val)
    }

    /// Raises a scalar to each element.
    ///
    /// `y = val ^ x`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::RPowScalar`] has all the arguments, and an example.
    #[track_caller]
    fn r_pow_scalar(&self, val: f64) -> Variable {
        f::r_pow_scalar(self.borrow(), val)
    }

    /// Squares each element.
    ///
    /// `y = x^2`
    ///
    /// [`f::Square`] has an example.
    #[track_caller]
    fn square(&self) -> Variable {
        f::square(self.borrow())
    }

    /// The greater of two variables. At a tie, the second takes the gradient.
    ///
    /// `y = max(x0, x1)`
    ///
    /// [`f::Maximum2`] has an example.
    #[track_caller]
    fn maximum2(&self, x1: impl Into<Variable>) -> Variable {
        f::maximum2(self.borrow(), x1)
    }

    /// The greater of two variables. At a tie, the second takes the gradient.
    ///
    /// `y = max(x0, x1)`
    ///
    /// [`f::Maximum2`] has an example.
    #[track_caller]
    fn maximum(&self, x1: impl Into<Variable>) -> Variable {
        f::maximum(self.borrow(), x1)
    }

    /// The smaller of two variables. At a tie, the second takes the gradient.
    ///
    /// `y = min(x0, x1)`
    ///
    /// [`f::Minimum2`] has an example.
    #[track_caller]
    fn minimum2(&self, x1: impl Into<Variable>) -> Variable {
        f::minimum2(self.borrow(), x1)
    }

    /// The smaller of two variables. At a tie, the second takes the gradient.
    ///
    /// `y = min(x0, x1)`
    ///
    /// [`f::Minimum2`] has an example.
    #[track_caller]
    fn minimum(&self, x1: impl Into<Variable>) -> Variable {
        f::minimum(self.borrow(), x1)
    }

    /// The greater of each element and a scalar.
    ///
    /// `y = max(x, val)`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::MaximumScalar`] has all the arguments, and an example.
    #[track_caller]
    fn maximum_scalar(&self, val: f64) -> Variable {
        f::maximum_scalar(self.borrow(), val)
    }

    /// The smaller of each element and a scalar.
    ///
    /// `y = min(x, val)`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::MinimumScalar`] has all the arguments, and an example.
    #[track_caller]
    fn minimum_scalar(&self, val: f64) -> Variable {
        f::minimum_scalar(self.borrow(), val)
    }

    /// Limits each element to a range. The gradient passes within it, ends included.
    ///
    /// `y = min(max(x, min), max)`
    ///
    /// - `min`: The lower end, which may be minus infinity.
    /// - `max`: The upper end, which may be infinity.
    ///
    /// [`f::Clamp`] has all the arguments, and an example.
    #[track_caller]
    fn clamp(&self, min: f64, max: f64) -> Variable {
        f::clamp(self.borrow(), min, max)
    }

    /// The remainder of a division.
    ///
    /// `y = x0 - x1 round_towards_zero(x0 / x1)`
    ///
    /// [`f::Mod2`] has all the arguments, and an example.
    #[track_caller]
    fn mod2(&self, x1: impl Into<Variable>) -> Variable {
        f::mod2(self.borrow(), x1)
    }

    /// Shifts the bits of integers. Bits that leave are lost, and a negative shift moves them all out.
    ///
    /// `y = x << shift, or x >> shift`
    ///
    /// [`f::BitShift`] has all the arguments, and an example.
    #[track_caller]
    fn bit_shift(&self, shift: impl Into<Variable>) -> Variable {
        f::bit_shift(self.borrow(), shift)
    }

    /// The absolute value. Its slope at zero is 1.
    ///
    /// `y = |x|`
    ///
    /// [`f::Abs`] has an example.
    #[track_caller]
    fn abs(&self) -> Variable {
        f::abs(self.borrow())
    }

    /// The exponential.
    ///
    /// `y = e^x`
    ///
    /// [`f::Exp`] has an example.
    #[track_caller]
    fn exp(&self) -> Variable {
        f::exp(self.borrow())
    }

    /// The natural logarithm.
    ///
    /// `y = ln(x)`
    ///
    /// [`f::Log`] has an example.
    #[track_caller]
    fn log(&self) -> Variable {
        f::log(self.borrow())
    }

    /// The natural logarithm.
    ///
    /// `y = ln(x)`
    ///
    /// [`f::Log`] has an example.
    #[track_caller]
    fn ln(&self) -> Variable {
        f::ln(self.borrow())
    }

    /// The exponential less one, which is accurate near zero.
    ///
    /// `y = e^x - 1`
    ///
    /// [`f::Expm1`] has an example.
    #[track_caller]
    fn expm1(&self) -> Variable {
        f::expm1(self.borrow())
    }

    /// The logarithm of one more than the input, which is accurate near zero.
    ///
    /// `y = ln(1 + x)`
    ///
    /// [`f::Log1p`] has an example.
    #[track_caller]
    fn log1p(&self) -> Variable {
        f::log1p(self.borrow())
    }

    /// The square root.
    ///
    /// `y = sqrt(x)`
    ///
    /// [`f::Sqrt`] has an example.
    #[track_caller]
    fn sqrt(&self) -> Variable {
        f::sqrt(self.borrow())
    }

    /// The input, as a new variable.
    ///
    /// `y = x`
    ///
    /// [`f::Identity`] has an example.
    #[track_caller]
    fn identity(&self) -> Variable {
        f::identity(self.borrow())
    }

    /// The sign. The gradient passes straight through.
    ///
    /// `y = 1 if x > 0, -1 if x < 0, else alpha`
    ///
    /// [`f::Sign`] has all the arguments, and an example.
    #[track_caller]
    fn sign(&self) -> Variable {
        f::sign(self.borrow())
    }

    /// The nearest whole number, with halves away from zero. The gradient passes straight through.
    ///
    /// `y = sign(x) floor(|x| + 1/2)`
    ///
    /// [`f::Round`] has an example.
    #[track_caller]
    fn round(&self) -> Variable {
        f::round(self.borrow())
    }

    /// The smallest whole number that is not less. The gradient passes straight through.
    ///
    /// `y = -floor(-x)`
    ///
    /// [`f::Ceil`] has an example.
    #[track_caller]
    fn ceil(&self) -> Variable {
        f::ceil(self.borrow())
    }

    /// The largest whole number that is not greater. The gradient passes straight through.
    ///
    /// `y = floor(x)`
    ///
    /// [`f::Floor`] has an example.
    #[track_caller]
    fn floor(&self) -> Variable {
        f::floor(self.borrow())
    }

    /// The sine.
    ///
    /// `y = sin(x)`
    ///
    /// [`f::Sin`] has an example.
    #[track_caller]
    fn sin(&self) -> Variable {
        f::sin(self.borrow())
    }

    /// The cosine.
    ///
    /// `y = cos(x)`
    ///
    /// [`f::Cos`] has an example.
    #[track_caller]
    fn cos(&self) -> Variable {
        f::cos(self.borrow())
    }

    /// The tangent.
    ///
    /// `y = sin(x) / cos(x)`
    ///
    /// [`f::Tan`] has an example.
    #[track_caller]
    fn tan(&self) -> Variable {
        f::tan(self.borrow())
    }

    /// The hyperbolic sine.
    ///
    /// `y = (e^x - e^-x) / 2`
    ///
    /// [`f::Sinh`] has an example.
    #[track_caller]
    fn sinh(&self) -> Variable {
        f::sinh(self.borrow())
    }

    /// The hyperbolic cosine.
    ///
    /// `y = (e^x + e^-x) / 2`
    ///
    /// [`f::Cosh`] has an example.
    #[track_caller]
    fn cosh(&self) -> Variable {
        f::cosh(self.borrow())
    }

    /// The inverse of the sine.
    ///
    /// `sin(y) = x, with |y| <= pi / 2`
    ///
    /// [`f::Asin`] has an example.
    #[track_caller]
    fn asin(&self) -> Variable {
        f::asin(self.borrow())
    }

    /// The inverse of the cosine.
    ///
    /// `cos(y) = x, with 0 <= y <= pi`
    ///
    /// [`f::Acos`] has an example.
    #[track_caller]
    fn acos(&self) -> Variable {
        f::acos(self.borrow())
    }

    /// The inverse of the tangent.
    ///
    /// `tan(y) = x, with |y| <= pi / 2`
    ///
    /// [`f::Atan`] has an example.
    #[track_caller]
    fn atan(&self) -> Variable {
        f::atan(self.borrow())
    }

    /// The angle of the point whose abscissa is `x1` and whose ordinate is `x0`.
    ///
    /// `tan(y) = x0 / x1, with |y| <= pi`
    ///
    /// [`f::Atan2`] has an example.
    #[track_caller]
    fn atan2(&self, x1: impl Into<Variable>) -> Variable {
        f::atan2(self.borrow(), x1)
    }

    /// The inverse of the hyperbolic sine.
    ///
    /// `y = ln(x + sqrt(x^2 + 1))`
    ///
    /// [`f::Asinh`] has an example.
    #[track_caller]
    fn asinh(&self) -> Variable {
        f::asinh(self.borrow())
    }

    /// The inverse of the hyperbolic cosine.
    ///
    /// `y = ln(x + sqrt(x^2 - 1))`
    ///
    /// [`f::Acosh`] has an example.
    #[track_caller]
    fn acosh(&self) -> Variable {
        f::acosh(self.borrow())
    }

    /// The inverse of the hyperbolic tangent.
    ///
    /// `y = ln((1 + x) / (1 - x)) / 2`
    ///
    /// [`f::Atanh`] has an example.
    #[track_caller]
    fn atanh(&self) -> Variable {
        f::atanh(self.borrow())
    }

    /// The error function.
    ///
    /// `y = 2 / sqrt(pi) times the integral of exp(-t^2) from 0 to x`
    ///
    /// [`f::Erf`] has an example.
    #[track_caller]
    fn erf(&self) -> Variable {
        f::erf(self.borrow())
    }

    /// Marks where `x0` is equal to `x1`.
    ///
    /// `y = x0 == x1`
    ///
    /// [`f::Equal`] has an example.
    #[track_caller]
    fn equal(&self, x1: impl Into<Variable>) -> Variable {
        f::equal(self.borrow(), x1)
    }

    /// Marks the elements that are equal to a scalar.
    ///
    /// `y = x == val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::EqualScalar`] has all the arguments, and an example.
    #[track_caller]
    fn equal_scalar(&self, val: f64) -> Variable {
        f::equal_scalar(self.borrow(), val)
    }

    /// Marks where `x0` is not equal to `x1`.
    ///
    /// `y = x0 != x1`
    ///
    /// [`f::NotEqual`] has an example.
    #[track_caller]
    fn not_equal(&self, x1: impl Into<Variable>) -> Variable {
        f::not_equal(self.borrow(), x1)
    }

    /// Marks the elements that are not equal to a scalar.
    ///
    /// `y = x != val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::NotEqualScalar`] has all the arguments, and an example.
    #[track_caller]
    fn not_equal_scalar(&self, val: f64) -> Variable {
        f::not_equal_scalar(self.borrow(), val)
    }

    /// Marks where `x0` is greater than `x1`.
    ///
    /// `y = x0 > x1`
    ///
    /// [`f::Greater`] has an example.
    #[track_caller]
    fn greater(&self, x1: impl Into<Variable>) -> Variable {
        f::greater(self.borrow(), x1)
    }

    /// Marks the elements that are greater than a scalar.
    ///
    /// `y = x > val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::GreaterScalar`] has all the arguments, and an example.
    #[track_caller]
    fn greater_scalar(&self, val: f64) -> Variable {
        f::greater_scalar(self.borrow(), val)
    }

    /// Marks where `x0` is at least `x1`.
    ///
    /// `y = x0 >= x1`
    ///
    /// [`f::GreaterEqual`] has an example.
    #[track_caller]
    fn greater_equal(&self, x1: impl Into<Variable>) -> Variable {
        f::greater_equal(self.borrow(), x1)
    }

    /// Marks the elements that are at least a scalar.
    ///
    /// `y = x >= val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::GreaterEqualScalar`] has all the arguments, and an example.
    #[track_caller]
    fn greater_equal_scalar(&self, val: f64) -> Variable {
        f::greater_equal_scalar(self.borrow(), val)
    }

    /// Marks where `x0` is less than `x1`.
    ///
    /// `y = x0 < x1`
    ///
    /// [`f::Less`] has an example.
    #[track_caller]
    fn less(&self, x1: impl Into<Variable>) -> Variable {
        f::less(self.borrow(), x1)
    }

    /// Marks the elements that are less than a scalar.
    ///
    /// `y = x < val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::LessScalar`] has all the arguments, and an example.
    #[track_caller]
    fn less_scalar(&self, val: f64) -> Variable {
        f::less_scalar(self.borrow(), val)
    }

    /// Marks where `x0` is at most `x1`.
    ///
    /// `y = x0 <= x1`
    ///
    /// [`f::LessEqual`] has an example.
    #[track_caller]
    fn less_equal(&self, x1: impl Into<Variable>) -> Variable {
        f::less_equal(self.borrow(), x1)
    }

    /// Marks the elements that are at most a scalar.
    ///
    /// `y = x <= val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::LessEqualScalar`] has all the arguments, and an example.
    #[track_caller]
    fn less_equal_scalar(&self, val: f64) -> Variable {
        f::less_equal_scalar(self.borrow(), val)
    }

    /// Marks where, of two variables, both are true.
    ///
    /// `y = x0 and x1`
    ///
    /// [`f::LogicalAnd`] has an example.
    #[track_caller]
    fn logical_and(&self, x1: impl Into<Variable>) -> Variable {
        f::logical_and(self.borrow(), x1)
    }

    /// Marks where, of an element and a scalar, both are true.
    ///
    /// `y = x and val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::LogicalAndScalar`] has all the arguments, and an example.
    #[track_caller]
    fn logical_and_scalar(&self, val: bool) -> Variable {
        f::logical_and_scalar(self.borrow(), val)
    }

    /// Marks where, of two variables, at least one is true.
    ///
    /// `y = x0 or x1`
    ///
    /// [`f::LogicalOr`] has an example.
    #[track_caller]
    fn logical_or(&self, x1: impl Into<Variable>) -> Variable {
        f::logical_or(self.borrow(), x1)
    }

    /// Marks where, of an element and a scalar, at least one is true.
    ///
    /// `y = x or val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::LogicalOrScalar`] has all the arguments, and an example.
    #[track_caller]
    fn logical_or_scalar(&self, val: bool) -> Variable {
        f::logical_or_scalar(self.borrow(), val)
    }

    /// Marks where, of two variables, exactly one is true.
    ///
    /// `y = x0 xor x1`
    ///
    /// [`f::LogicalXor`] has an example.
    #[track_caller]
    fn logical_xor(&self, x1: impl Into<Variable>) -> Variable {
        f::logical_xor(self.borrow(), x1)
    }

    /// Marks where, of an element and a scalar, exactly one is true.
    ///
    /// `y = x xor val`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::LogicalXorScalar`] has all the arguments, and an example.
    #[track_caller]
    fn logical_xor_scalar(&self, val: bool) -> Variable {
        f::logical_xor_scalar(self.borrow(), val)
    }

    /// Marks the elements that are false.
    ///
    /// `y = not x`
    ///
    /// [`f::LogicalNot`] has an example.
    #[track_caller]
    fn logical_not(&self) -> Variable {
        f::logical_not(self.borrow())
    }

    /// Marks the elements that are NaN.
    ///
    /// `y = x != x`
    ///
    /// [`f::Isnan`] has an example.
    #[track_caller]
    fn isnan(&self) -> Variable {
        f::isnan(self.borrow())
    }

    /// Marks the elements that are infinite.
    ///
    /// `y = |x| == inf`
    ///
    /// [`f::Isinf`] has an example.
    #[track_caller]
    fn isinf(&self) -> Variable {
        f::isinf(self.borrow())
    }

    /// Replaces NaN by a scalar.
    ///
    /// `y = val if x is NaN, else x`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::ResetNan`] has all the arguments, and an example.
    #[track_caller]
    fn reset_nan(&self, val: f64) -> Variable {
        f::reset_nan(self.borrow(), val)
    }

    /// Replaces both infinities by a scalar.
    ///
    /// `y = val if x is infinite, else x`
    ///
    /// - `val`: The scalar.
    ///
    /// [`f::ResetInf`] has all the arguments, and an example.
    #[track_caller]
    fn reset_inf(&self, val: f64) -> Variable {
        f::reset_inf(self.borrow(), val)
    }

    /// Chooses between two variables, as NumPy's `where` does. The three broadcast, and the condition may have any dtype.
    ///
    /// `y = x_true if condition, else x_false`
    ///
    /// [`f::IfElse`] has an example.
    #[track_caller]
    fn if_else(&self, x_true: impl Into<Variable>, x_false: impl Into<Variable>) -> Variable {
        f::if_else(self.borrow(), x_true, x_false)
    }

    /// Replaces by a scalar the elements that a mask marks. The mask broadcasts.
    ///
    /// `y = value if mask, else data`
    ///
    /// - `value`: The replacement.
    ///
    /// [`f::BoolFill`] has all the arguments, and an example.
    #[track_caller]
    fn bool_fill(&self, mask: impl Into<Variable>, value: f64) -> Variable {
        f::bool_fill(self.borrow(), mask, value)
    }

    /// A matrix of the input's shape and dtype, with ones on a diagonal.
    ///
    /// `y[i, j] = j - i == k`
    ///
    /// [`f::EyeLike`] has all the arguments, and an example.
    #[track_caller]
    fn eye_like(&self) -> Variable {
        f::eye_like(self.borrow())
    }

    /// Marks with a one the position that each index names.
    ///
    /// - `shape`: The number of positions along each new axis.
    ///
    /// [`f::OneHot`] has all the arguments, and an example.
    #[track_caller]
    fn one_hot(&self, shape: impl AsRef<[usize]>) -> Variable {
        f::one_hot(self.borrow(), shape)
    }

    /// The determinant. Its gradient is an error for a singular matrix.
    ///
    /// [`f::BatchDet`] has an example.
    #[track_caller]
    fn batch_det(&self) -> Variable {
        f::batch_det(self.borrow())
    }

    /// The logarithm of the determinant's absolute value.
    ///
    /// `y = ln |det(x)|`
    ///
    /// [`f::BatchLogdet`] has an example.
    #[track_caller]
    fn batch_logdet(&self) -> Variable {
        f::batch_logdet(self.borrow())
    }

    /// The inverse. A singular matrix is an error.
    ///
    /// `y x = I`
    ///
    /// [`f::BatchInv`] has an example.
    #[track_caller]
    fn batch_inv(&self) -> Variable {
        f::batch_inv(self.borrow())
    }

    /// The Cholesky factor of a matrix's symmetric part. It is an error if that is not positive definite.
    ///
    /// `y yᵀ = (x + xᵀ) / 2, with y lower triangular`
    ///
    /// [`f::BatchCholesky`] has all the arguments, and an example.
    #[track_caller]
    fn batch_cholesky(&self) -> Variable {
        f::batch_cholesky(self.borrow())
    }

    /// Resizes the last axes.
    ///
    /// - `output_size`: The new sizes.
    /// - `mode`: How values between pixels are found.
    ///
    /// [`f::Interpolate`] has all the arguments, and an example.
    #[track_caller]
    fn interpolate(&self, output_size: impl AsRef<[usize]>, mode: Interpolation) -> Variable {
        f::interpolate(self.borrow(), output_size, mode)
    }

    /// The grid for `warp_by_grid` of affine maps, `(batch, 2, 3)` for images or `(batch, 3, 4)` for volumes.
    ///
    /// `y[n, h, w] = theta[n] (x(w), y(h), 1), with coordinates from -1 to 1`
    ///
    /// - `size`: The spatial sizes of the grid.
    ///
    /// [`f::AffineGrid`] has all the arguments, and an example.
    #[track_caller]
    fn affine_grid(&self, size: impl AsRef<[usize]>) -> Variable {
        f::affine_grid(self.borrow(), size)
    }

    /// Samples images or volumes at the points of `grid`, whose last axis holds `(x, y)` or `(x, y, z)` from -1 to 1.
    ///
    /// `y[n, c, i] = x[n, c, grid[n, i]]`
    ///
    /// [`f::WarpByGrid`] has all the arguments, and an example.
    #[track_caller]
    fn warp_by_grid(&self, grid: impl Into<Variable>) -> Variable {
        f::warp_by_grid(self.borrow(), grid)
    }

    /// Samples `(batch, channels, height, width)` at each pixel plus its flow. The edge continues outside the image.
    ///
    /// `y[n, c, h, w] = data[n, c, h + flow[n, 1, h, w], w + flow[n, 0, h, w]]`
    ///
    /// [`f::WarpByFlow`] has an example.
    #[track_caller]
    fn warp_by_flow(&self, flow: impl Into<Variable>) -> Variable {
        f::warp_by_flow(self.borrow(), flow)
    }

    /// The discrete Fourier transform. The last axis holds the real and the imaginary part.
    ///
    /// `y[k] = sum over j of x[j] exp(-2πi j k / n)`
    ///
    /// - `signal_ndim`: The number of axes, before the last, to transform.
    ///
    /// [`f::Fft`] has all the arguments, and an example.
    #[track_caller]
    fn fft(&self, signal_ndim: usize) -> Variable {
        f::fft(self.borrow(), signal_ndim)
    }

    /// The inverse of the discrete Fourier transform. The last axis holds the real and the imaginary part.
    ///
    /// `y[j] = sum over k of x[k] exp(2πi j k / n) / n`
    ///
    /// - `signal_ndim`: The number of axes, before the last, to transform.
    ///
    /// [`f::Ifft`] has all the arguments, and an example.
    #[track_caller]
    fn ifft(&self, signal_ndim: usize) -> Variable {
        f::ifft(self.borrow(), signal_ndim)
    }

    /// The short-time Fourier transform of `(batch, samples)`, as two parts of `(batch, fft_size / 2 + 1, frames)`.
    ///
    /// `y[k, t] = sum over j of window[j] x[t stride + j] exp(-2πi j k / fft_size)`
    ///
    /// - `window_size`: The length of the window, which is centred in the frame.
    /// - `stride`: The step between frames.
    /// - `fft_size`: The length of a frame.
    ///
    /// [`f::Stft`] has all the arguments, and an example.
    #[track_caller]
    fn stft(&self, window_size: usize, stride: usize, fft_size: usize) -> (Variable, Variable) {
        f::stft(self.borrow(), window_size, stride, fft_size)
    }

    /// Pools each box of an image to one size, by averaging bilinear samples (He et al., 2017).
    ///
    /// - `output_size`: The numbers of rows and columns of bins.
    ///
    /// [`f::RoiAlign`] has all the arguments, and an example.
    #[track_caller]
    fn roi_align(&self, boxes: impl Into<Variable>, output_size: impl AsRef<[usize]>) -> Variable {
        f::roi_align(self.borrow(), boxes, output_size)
    }

    /// Zeroes the scores of boxes that are weak, or that overlap a better one, as YOLO does.
    ///
    /// [`f::NmsDetection2d`] has all the arguments, and an example.
    #[track_caller]
    fn nms_detection2d(&self) -> Variable {
        f::nms_detection2d(self.borrow())
    }

    /// Rounds to a multiple of `delta` that `n` bits can count.
    ///
    /// `y = delta round(clamp(x, min, max) / delta)`
    ///
    /// - `n`: The number of bits.
    /// - `delta`: The step between levels.
    ///
    /// [`f::FixedPointQuantize`] has all the arguments, and an example.
    #[track_caller]
    fn fixed_point_quantize(&self, n: usize, delta: f64) -> Variable {
        f::fixed_point_quantize(self.borrow(), n, delta)
    }

    /// Rounds to a power of two whose exponent `n` bits can count.
    ///
    /// `y = sign(x) 2^min(round(log₂ |x|), m)`
    ///
    /// - `n`: The number of bits.
    /// - `m`: The greatest exponent.
    ///
    /// [`f::Pow2Quantize`] has all the arguments, and an example.
    #[track_caller]
    fn pow2_quantize(&self, n: usize, m: i32) -> Variable {
        f::pow2_quantize(self.borrow(), n, m)
    }

    /// The values of 8-bit integers that stand for `x`, still as floats.
    ///
    /// `y = saturate(round(x / scale) + zero_point)`
    ///
    /// [`f::QuantizeLinear`] has all the arguments, and an example.
    #[track_caller]
    fn quantize_linear(&self, scale: impl Into<Variable>, zero_point: impl Into<Variable>) -> Variable {
        f::quantize_linear(self.borrow(), scale, zero_point)
    }

    /// The values that quantised ones stand for.
    ///
    /// `y = (x - zero_point) scale`
    ///
    /// [`f::DequantizeLinear`] has an example.
    #[track_caller]
    fn dequantize_linear(&self, scale: impl Into<Variable>, zero_point: impl Into<Variable>) -> Variable {
        f::dequantize_linear(self.borrow(), scale, zero_point)
    }

    /// Zeroes the elements of least absolute value.
    ///
    /// `y = 0 if |x| < sort(|x|)[floor(rate (size - 1))], else x`
    ///
    /// - `rate`: The fraction to zero.
    ///
    /// [`f::Prune`] has all the arguments, and an example.
    #[track_caller]
    fn prune(&self, rate: f64) -> Variable {
        f::prune(self.borrow(), rate)
    }

    /// A step from 0 to 1.
    ///
    /// `y = 1 if x > 0, else 0; dx = dy / 2 if |x| < 1, else 0`
    ///
    /// [`f::BinarySigmoid`] has an example.
    #[track_caller]
    fn binary_sigmoid(&self) -> Variable {
        f::binary_sigmoid(self.borrow())
    }

    /// A step from -1 to 1.
    ///
    /// `y = 1 if x > 0, else -1; dx = dy if |x| < 1, else 0`
    ///
    /// [`f::BinaryTanh`] has an example.
    #[track_caller]
    fn binary_tanh(&self) -> Variable {
        f::binary_tanh(self.borrow())
    }

    /// The signs of a weight, times the mean absolute value of each output's (Rastegari et al., 2016).
    ///
    /// `y = sign(w) mean(|w|)`
    ///
    /// - `axis`: The axis of outputs: 0 for a convolution, and 1 for `affine`.
    ///
    /// [`f::BinaryWeight`] has all the arguments, and an example.
    #[track_caller]
    fn binary_weight(&self, axis: isize) -> Variable {
        f::binary_weight(self.borrow(), axis)
    }

    /// The input, whose gradient is limited to a range on the way back.
    ///
    /// `y = x; dx = clamp(dy, min, max)`
    ///
    /// [`f::ClipGradByValue`] has an example.
    #[track_caller]
    fn clip_grad_by_value(&self, min: impl Into<Variable>, max: impl Into<Variable>) -> Variable {
        f::clip_grad_by_value(self.borrow(), min, max)
    }

    /// The input, whose gradient is scaled to a given length on the way back, whether it is longer or shorter.
    ///
    /// `y = x; dx = clip_norm dy / norm(dy)`
    ///
    /// - `clip_norm`: The length.
    ///
    /// [`f::ClipGradByNorm`] has all the arguments, and an example.
    #[track_caller]
    fn clip_grad_by_norm(&self, clip_norm: f64) -> Variable {
        f::clip_grad_by_norm(self.borrow(), clip_norm)
    }

    /// The input, of whose gradient only each sample's `k` greatest elements pass.
    ///
    /// `y = x; dx = top_k_data(dy, reduce = false)`
    ///
    /// - `k`: How many pass.
    ///
    /// [`f::TopKGrad`] has all the arguments, and an example.
    #[track_caller]
    fn top_k_grad(&self, k: usize) -> Variable {
        f::top_k_grad(self.borrow(), k)
    }
}

impl Methods for Variable {}
