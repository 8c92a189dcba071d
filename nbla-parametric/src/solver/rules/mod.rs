//! Update rules. The formulas and defaults are NNabla's.

/// Gives each option's `doc`, `type` and `range` by its name, so that it means the same in every rule.
macro_rules! options {
    ($($name:ident: $type:ty, $range:expr, $doc:literal;)*) => {
        macro_rules! option {$(
            ($name doc) => { $doc };
            ($name type) => { $type };
            ($name range) => { $range };
        )*}
    };
}

options! {
    beta1: f64, 0.0..1.0, "The decay of the gradient's moving average.";
    beta2: f64, 0.0..1.0, "The decay of the rule's second moving average.";
    decay: f64, 0.0..=1.0, "The decay of the moving averages.";
    momentum: f64, 0.0..=1.0, "The fraction of the velocity that each update keeps.";
    eps: f64, 0.0..f64::INFINITY, "Keeps the divisor from zero.";
    final_lr: f64, 0.0..f64::INFINITY, "The step size that the bounds close in on. It follows the learning rate.";
    gamma: f64, 0.0..f64::INFINITY, "How quickly the bounds close.";
    coefficient: f64, 0.0..f64::INFINITY, "The size of a step, relative to the weight's norm and the learning rate.";
    gamma_l: f64, 0.0..f64::INFINITY, "The lower bound on the weight's norm in the trust ratio.";
    gamma_u: f64, 0.0..=f64::INFINITY, "The upper bound on the weight's norm in the trust ratio.";
    bias_correction: bool, false..=true, "Whether to correct the moments for having started at zero, as Adam does.";
    amsgrad: bool, false..=true, "Whether to divide by the largest second moment so far.";
    weight_decouple: bool, false..=true, "Whether weight decay is decoupled from the gradient, as in [`AdamW`].";
    fixed_decay: bool, false..=true, "Whether decoupled weight decay leaves out the factor of the learning rate.";
    rectify: bool, false..=true, "Whether to damp the first updates, as RAdam does.";
}

/// Declares a rule: a struct of options that is its own builder, and its [`Rule`].
///
/// The parentheses hold the usual learning rate, each option with its default, and any default weight decay. The first
/// form is for an update that is one formula: it names the rule and the [`Update`], then the weight, its gradient, the
/// weight decay and each moment, and then the numbers that change between updates. Options are in scope by name.
macro_rules! rule {
    (
        $(#[$doc:meta])* $name:ident($rate:expr $(, $option:ident = $default:expr)* $(; weight_decay = $decay:expr)?)
        |$this:pat_param, $update:ident| [$w:ident, $g:ident, $wd:ident $(, $moment:ident: $stored:ident)*]
        [$($scalar:ident = $array:expr),*] $body:block
    ) => {
        rule! {
            $(#[$doc])* $name($rate $(, $option = $default)*)
            impl Rule {
                $(fn default_weight_decay(&self) -> f64 { $decay })?

                fn moments(&self) -> &'static [&'static str] {
                    &[$(stringify!($stored)),*]
                }

                fn is_one_pass(&self) -> bool {
                    true
                }

                #[allow(unused_variables, reason = "the scalars read some options, and the formula others")]
                fn update(&self, $update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array {
                    let ($this, Self { $($option,)* .. }) = (self, *self);
                    one_pass!(weight, gradient, moments, |[$w, $g $(, $moment)*], [$($scalar = $array),*],
                        [$wd = $update.weight_decay $(, $option = f64::from($option))*]| $body)
                }
            }
        }
    };
    ($(#[$doc:meta])* $name:ident($rate:expr $(, $option:ident = $default:expr)*) impl Rule { $($items:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// The initial learning rate.
            pub learning_rate: f64,
            $(#[doc = option!($option doc)] pub $option: option!($option type),)*
        }

        impl $name {
            #[doc = concat!("The rule with its default options. The usual learning rate is ", stringify!($rate), ".")]
            pub fn new(learning_rate: f64) -> Self {
                Self { learning_rate, $($option: $default,)* }
            }

            $(
                #[doc = concat!(option!($option doc), "\n\nThe default is `", stringify!($default), "`.")]
                #[must_use]
                pub fn $option(mut self, $option: option!($option type)) -> Self {
                    self.$option = $option;
                    self
                }
            )*

            pub(in crate::solver) fn read(arguments: &mut crate::solver::by_name::Arguments) -> nbla_core::Result<Self> {
                let learning_rate = arguments.learning_rate($rate)?;
                Ok(Self { learning_rate, $($option: arguments.take(stringify!($option), $default)?,)* })
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::new($rate)
            }
        }

        impl Rule for $name {
            fn name(&self) -> &'static str {
                stringify!($name)
            }

            fn learning_rate(&self) -> f64 {
                self.learning_rate
            }

            fn check(&self) -> nbla_core::Result<()> {
                $(nbla_core::ensure!(
                    option!($option range).contains(&self.$option),
                    "{}'s {} must be in {:?}, but is {}", stringify!($name), stringify!($option), option!($option range), self.$option
                );)*
                Ok(())
            }

            $($items)*
        }
    };
}

/// The body of [`Rule::update`]: one pass that moves the weight and the moments through a formula.
///
/// The first list names the weight, the gradient and the moments; the second binds arrays of one element, and the
/// third constants. The formula gives the new weight, then the new moments.
macro_rules! one_pass {
    (
        $weight:expr, $gradient:expr, $moments:expr,
        |[$w:ident, $g:ident $(, $moment:ident)*], [$($scalar:ident = $array:expr),*], [$($constant:ident = $value:expr),*]| $body:expr
    ) => {{
        let formula = nbla_core::formula!(|[$w, $($moment,)* $g $(, $scalar)*], [$($constant),*] = [$($value),*]| {
            let [$w $(, $moment)*] = $body;
        } => [$w $(, $moment)*]);
        let moments: &mut List<Array> = $moments;
        $(let $moment = moments.remove(0);)*
        let [weight $(, $moment)*] = nbla_core::primitives::map(formula, [$weight, $($moment,)* $gradient $(, $array)*]);
        moments.extend([$($moment),*]);
        weight
    }};
}

mod adam;
mod adaptive;
mod bounded;
mod layerwise;
mod momentum;

pub use adam::{AdaBelief, Adam, AdamW, Adamax, AmsGrad};
pub use adaptive::{Adadelta, Adagrad, RmsProp, RmsPropGraves};
pub use bounded::{AdaBound, AmsBound};
pub use layerwise::{Lamb, Lars};
pub use momentum::{Lion, Momentum, Nesterov, Sgd, SgdW};
use nbla_core::{Array, DType, List, Number, Result};

/// How a [`Solver`](super::Solver) turns one parameter's gradient into its new value.
pub trait Rule: Send + 'static {
    /// The name under which the solver's state is stored.
    fn name(&self) -> &'static str;

    /// The initial learning rate.
    fn learning_rate(&self) -> f64;

    /// The names of the arrays to keep for each parameter. They have its shape, and start at zero.
    fn moments(&self) -> &'static [&'static str];

    /// Returns the new weight, and leaves the new moments in `moments`.
    fn update(&self, update: &Update, weight: Array, gradient: Array, moments: &mut List<Array>) -> Array;

    /// Whether [`update`](Self::update) is one `map` that takes the weight and the moments and gives their new values.
    ///
    /// It can then write over them. For any other rule they are kept until it returns, in case memory runs out.
    fn is_one_pass(&self) -> bool {
        false
    }

    /// The rate of weight decay unless the solver is given one.
    fn default_weight_decay(&self) -> f64 {
        0.0
    }

    /// Refuses options that make no sense.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// The numbers of one update of one parameter.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Update {
    /// The learning rate, with the schedule's factor.
    pub learning_rate: f64,
    /// The rate of weight decay.
    pub weight_decay: f64,
    /// How many updates this parameter has had, this one included.
    pub count: u64,
    /// The dtype of the weight, the gradient and the moments.
    pub dtype: DType,
}

impl Update {
    /// An input for a formula. A number that changes between updates is an input, so that the formula never changes.
    pub fn scalar(&self, value: f64) -> Array {
        Array::filled([], value, self.dtype)
    }

    /// `1 - beta^count`: the weight of all the terms in a moving average that started at zero.
    pub fn bias_correction(&self, beta: f64) -> f64 {
        1.0 - beta.powf(self.count as f64)
    }

    fn rate(&self) -> Array {
        self.scalar(self.learning_rate)
    }

    /// The learning rate, with Adam's corrections for both moments if `corrected`.
    fn adam_rate(&self, corrected: bool, beta1: f64, beta2: f64) -> Array {
        let correction = if corrected { self.bias_correction(beta2).sqrt() / self.bias_correction(beta1) } else { 1.0 };
        self.scalar(self.learning_rate * correction)
    }
}

/// A moment whose gradient has become zero decays for ever, and arithmetic on subnormal numbers is very slow.
#[inline(always)]
fn flushed<T: Number>(moment: T) -> T {
    moment.abs().less(1e-30).select(0.0, moment)
}

/// The next value of an exponential moving average.
#[inline(always)]
fn average<T: Number>(previous: T, term: T, decay: f64) -> T {
    flushed(previous.mul_add(previous.constant(decay), term * (1.0 - decay)))
}
