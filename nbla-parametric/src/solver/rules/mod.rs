//! Update rules. The formulas and defaults are NNabla's.

/// Declares a rule: a struct of options that is its own builder, and all of [`Rule`] but its update.
macro_rules! rule {
    (
        $(#[$doc:meta])*
        $name:ident($rate:expr $(, one_pass = $one_pass:literal)?) {
            $($(#[$option_doc:meta])* $option:ident: $type:ty = $default:expr $(, in $range:expr)?;)*
        }
        impl Rule { $($items:tt)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// The initial learning rate.
            pub learning_rate: f64,
            $($(#[$option_doc])* pub $option: $type,)*
        }

        impl $name {
            #[doc = concat!("The rule with its default options. The usual learning rate is ", stringify!($rate), ".")]
            pub fn new(learning_rate: f64) -> Self {
                Self { learning_rate, $($option: $default,)* }
            }

            $(
                $(#[$option_doc])*
                #[doc = concat!("\n\nThe default is `", stringify!($default), "`.")]
                #[must_use]
                pub fn $option(mut self, $option: $type) -> Self {
                    self.$option = $option;
                    self
                }
            )*

            pub(in crate::solver) fn read(arguments: &mut crate::solver::by_name::Arguments) -> nbla_core::Result<Self> {
                Ok(Self {
                    learning_rate: arguments.learning_rate($rate)?,
                    $($option: arguments.take(stringify!($option), $default)?,)*
                })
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

            fn is_one_pass(&self) -> bool {
                [$($one_pass,)? true][0]
            }

            fn check(&self) -> nbla_core::Result<()> {
                $($(nbla_core::ensure!(
                    $range.contains(&self.$option),
                    "{}'s {} must be in {:?}, but is {}", stringify!($name), stringify!($option), $range, self.$option
                );)?)*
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
