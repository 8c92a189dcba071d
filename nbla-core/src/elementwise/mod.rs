//! Functions that are one formula at every position.

mod on_variables;
mod uses;

use nbla_cpu::map::Written;
use nbla_formula::Expression;
pub use on_variables::apply_formula;
use uses::Uses;

use crate::basic::Basic;
use crate::engine::{MapFunction, Mode, dispatch_map};
use crate::primitives::map;
use crate::{Array, Call, Formula, Function, List, Number, OrRaise, Result, Saves, Set, Spec, Variable, list};

/// A function of up to three inputs, given as a formula and its derivative. [`elementwise!`](crate::elementwise!)
/// writes the implementation, and [`elementwise`](fn@elementwise) calls it.
///
/// The rest follows from the formulas: SIMD and `f64` kernels, broadcasting, which values are saved, whether integers
/// are accepted, and derivatives of any order.
pub trait Elementwise<const N: usize>: Copy + Send + Sync + 'static {
    /// The name in errors and profiles.
    const NAME: &'static str;
    /// Whether gradients flow through it.
    const DIFFERENTIABLE: bool = true;

    /// The value. Mark it `#[inline(always)]`.
    fn value<T: Number>(&self, x: [T; N]) -> T;

    /// The gradient of `x[input]`, from the inputs, the value `y` and its gradient `g`. Mark it `#[inline(always)]`.
    fn gradient<T: Number>(&self, input: usize, x: [T; N], y: T, g: T) -> T;
}

/// Defines an elementwise function of one to three inputs, from its value and, if it has them, its gradients.
///
/// The formulas are in terms of [`Number`]. Those of the gradients can read the inputs, the value and its gradient,
/// and only what they do read is saved. Names after a semicolon are `f64` arguments.
///
/// ```
/// use nbla_core::{Variable, elementwise};
///
/// elementwise!(fn snake(x; frequency) = x + (x * frequency).sin(), |_y, g| [g + g * (x * frequency).cos() * frequency]);
///
/// let x = Variable::new(0.0).with_grad();
/// snake(&x, 2.0).backward();
/// assert_eq!(x.grad().unwrap().item(), 3.0);
/// ```
///
/// The other form implements [`Elementwise`] for a type that exists, whose fields a pattern may bind:
/// `elementwise!(Snake as "snake" with Snake { frequency } => |x| .., |y, g| [..])`.
#[macro_export]
macro_rules! elementwise {
    ($(#[$attribute:meta])* $visibility:vis fn $name:ident($($x:ident),+ $(; $($argument:ident),+)?) = $($formulas:tt)+) => {
        $(#[$attribute])*
        #[track_caller]
        $visibility fn $name($($x: impl Into<$crate::Variable>),+ $($(, $argument: f64)+)?) -> $crate::Variable {
            #[derive(Clone, Copy)]
            struct Arguments { $($($argument: f64),+)? }
            $crate::elementwise!(@ Arguments, stringify!($name), [Arguments { $($($argument),+)? }], |$($x),+| $($formulas)+);
            $crate::elementwise(Arguments { $($($argument),+)? }, [$($x.into()),+])
        }
    };
    ($type:ty as $name:literal $(with $fields:pat_param)? => $($formulas:tt)+) => {
        $crate::elementwise!(@ $type, $name, [$($fields)?], $($formulas)+);
    };
    (@ $type:ty, $name:expr, [$($fields:pat_param)?], |$($x:ident),+| $value:expr, |$y:pat_param, $g:pat_param| $gradients:expr $(,)?) => {
        $crate::elementwise!(@@ $type, $name, true, [$($fields)?], [$($x),+], $value, $y, $g, $gradients);
    };
    (@ $type:ty, $name:expr, [$($fields:pat_param)?], |$($x:ident),+| $value:expr $(,)?) => {
        $crate::elementwise!(@@ $type, $name, false, [$($fields)?], [$($x),+], $value, _, _, [$($x),+]);
    };
    (@@ $type:ty, $name:expr, $differentiable:literal, [$($fields:pat_param)?], [$($x:ident),+], $value:expr, $y:pat_param, $g:pat_param, $gradients:expr) => {
        const _: () = {
            const N: usize = [$(stringify!($x)),+].len();
            #[allow(unused_variables)]
            impl $crate::Elementwise<N> for $type {
                const NAME: &'static str = $name;
                const DIFFERENTIABLE: bool = $differentiable;

                #[inline(always)]
                fn value<T: $crate::Number>(&self, [$($x),+]: [T; N]) -> T {
                    $(let $fields = *self;)?
                    $value
                }

                #[inline(always)]
                fn gradient<T: $crate::Number>(&self, input: usize, [$($x),+]: [T; N], $y: T, $g: T) -> T {
                    $(let $fields = *self;)?
                    let gradients: [T; N] = $gradients;
                    gradients[input]
                }
            }
        };
    };
}

/// Calls an elementwise function on inputs that broadcast together.
#[inline]
#[track_caller]
pub fn elementwise<F: Elementwise<N>, const N: usize>(function: F, inputs: [Variable; N]) -> Variable {
    try_elementwise(function, inputs).or_raise()
}

/// Like [`elementwise`](fn@elementwise), with the error as a value.
#[inline]
#[track_caller]
pub fn try_elementwise<F: Elementwise<N>, const N: usize>(function: F, inputs: [Variable; N]) -> Result<Variable> {
    const { assert!(N >= 1 && N <= VALUE, "an elementwise function has one to three inputs") };
    let mut slots = [const { None }; N];
    slots.iter_mut().zip(inputs).for_each(|(slot, input)| *slot = Some(input));
    dispatch_map(&Value(function), &mut slots)
}

/// Like [`primitives::map`](crate::primitives::map), for the last step of a [`Function`]'s `forward`. In a backward pass or
/// a static step, it joins the maps that read it in one pass over memory.
pub fn fused_map<F: Formula<N>, const N: usize>(formula: F, inputs: [Array; N]) -> Array {
    map::run_one(&Written(formula), &mut inputs.map(Some), Mode::current().fusing)
}

/// A gradient's formula has five arguments: three inputs, and then these two.
const VALUE: usize = 3;
const GRADIENT: usize = 4;
const ARGUMENTS: usize = 5;

#[derive(Clone, Copy)]
pub(crate) struct Value<F, const N: usize>(pub F);

impl<F: Elementwise<N>, const N: usize> Formula<N> for Value<F, N> {
    #[inline(always)]
    fn apply<T: Number>(&self, inputs: [T; N]) -> [T; 1] {
        [self.0.value(inputs)]
    }
}

impl<F: Elementwise<N>, const N: usize> MapFunction for Value<F, N> {
    fn boxed(&self) -> Box<dyn Function> {
        Box::new(*self)
    }

    fn run(&self, inputs: &mut [Option<Array>], may_wait: bool) -> Array {
        map::run_one(&Written(*self), inputs, may_wait)
    }
}

/// The arguments that the gradient of one input reads.
#[inline(always)]
fn uses<F: Elementwise<N>, const N: usize>(function: &F, input: usize) -> Uses {
    function.gradient(input, std::array::from_fn(Uses::argument), Uses::argument(VALUE), Uses::argument(GRADIENT))
}

impl<F: Elementwise<N>, const N: usize> Function for Value<F, N> {
    fn name(&self) -> &'static str {
        F::NAME
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        outputs(inputs, self.0.value(std::array::from_fn(Uses::argument)).needs_fractions())
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(forward(self, inputs))
    }

    fn as_map(&self) -> Option<&dyn MapFunction> {
        Some(self)
    }

    fn backward(&self, gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let uses = std::array::from_fn::<_, N, _>(|input| uses(&self.0, input));
        Ok(backward(gradients, call, &uses, &|input, used, arguments| match input {
            1 if const { N > 1 } => dispatch_map(&Gradient::<F, N, 1> { function: self.0, used }, arguments),
            2 if const { N > 2 } => dispatch_map(&Gradient::<F, N, 2> { function: self.0, used }, arguments),
            _ => dispatch_map(&Gradient::<F, N, 0> { function: self.0, used }, arguments),
        }))
    }

    fn saves(&self, needed: Set) -> Saves {
        let uses = std::array::from_fn::<_, N, _>(|input| uses(&self.0, input));
        let read = |argument| (0..N).any(|input| needed.contains(input) && uses[input].reads(argument));
        Saves { inputs: Set::of((0..N).filter(|&input| read(input))), outputs: Set::NONE.with(0, read(VALUE)) }
    }

    fn differentiable(&self, _: usize) -> bool {
        F::DIFFERENTIABLE
    }

    fn basic(&self) -> Option<Basic> {
        Some(Basic::Formula(Expression::of(self)))
    }
}

#[inline(never)]
fn outputs(inputs: &[&Spec], needs_fractions: bool) -> Result<List<Spec>> {
    let spec = Spec::broadcast(inputs)?;
    if needs_fractions {
        spec.expect_float()?;
    }
    Ok(list![spec])
}

#[inline(never)]
fn forward(function: &dyn MapFunction, mut inputs: List<Array>) -> List<Array> {
    let (mut arguments, count) = ([const { None }; ARGUMENTS], inputs.len());
    arguments[..count].iter_mut().rev().for_each(|argument| *argument = inputs.pop());
    inputs.push(function.run(&mut arguments[..count], Mode::current().fusing));
    inputs
}

/// Calls the gradient function of an input, given the arguments that it uses and their values.
type Launch<'a> = dyn Fn(usize, Set, &mut [Option<Variable>]) -> Result<Variable> + 'a;

#[inline(never)]
fn backward(mut gradients: List<Variable>, call: &Call, uses: &[Uses], launch: &Launch) -> List<Option<Variable>> {
    let (last, mut gradient) = ((0..uses.len()).rfind(|&input| call.needs(input)), gradients.pop());
    let mut results = [const { None }; VALUE];
    for (input, (uses, result)) in uses.iter().zip(&mut results).enumerate().filter(|(input, _)| call.needs(*input)) {
        // The last user gets the gradient's own handle, and so may overwrite it.
        *result = if Some(input) == last { gradient.take() } else { gradient.clone() };
        if !uses.is_argument(GRADIENT) {
            let (mut used, mut arguments, mut count) = (Set::of([GRADIENT]), [const { None }; ARGUMENTS], 0);
            for argument in (0..GRADIENT).filter(|&argument| uses.reads(argument)) {
                arguments[count] = Some(if argument == VALUE { call.output(0) } else { call.input(argument) });
                (used, count) = (used.with(argument, true), count + 1);
            }
            arguments[count] = result.take();
            *result = Some(launch(input, used, &mut arguments[..=count]).or_raise());
        }
    }
    List::from_buf_and_len(results, uses.len())
}

/// The gradient of one input in a single pass. Its own inputs are the arguments in `used`.
#[derive(Clone, Copy)]
struct Gradient<F, const N: usize, const INPUT: usize> {
    function: F,
    used: Set,
}

impl<F: Elementwise<N>, const N: usize, const INPUT: usize> Formula<ARGUMENTS> for Gradient<F, N, INPUT> {
    #[inline(always)]
    fn apply<T: Number>(&self, arguments: [T; ARGUMENTS]) -> [T; 1] {
        let mut x = [arguments[0]; N];
        x.copy_from_slice(&arguments[..N]);
        [self.function.gradient(INPUT, x, arguments[VALUE], arguments[GRADIENT])]
    }
}

impl<F: Elementwise<N>, const N: usize, const INPUT: usize> MapFunction for Gradient<F, N, INPUT> {
    fn boxed(&self) -> Box<dyn Function> {
        Box::new(*self)
    }

    fn run(&self, inputs: &mut [Option<Array>], may_wait: bool) -> Array {
        run_gradient(&Written(*self), self.used, inputs, may_wait)
    }
}

#[inline(never)]
fn run_gradient(
    block: &dyn crate::backend::Compiled,
    used: Set,
    inputs: &mut [Option<Array>],
    may_wait: bool,
) -> Array {
    let mut arguments = [const { None }; ARGUMENTS];
    for (argument, input) in (0..ARGUMENTS).filter(|&argument| used.contains(argument)).zip(inputs) {
        arguments[argument] = input.take();
    }
    map::run_one(block, &mut arguments, may_wait)
}

impl<F: Elementwise<N>, const N: usize, const INPUT: usize> Function for Gradient<F, N, INPUT> {
    fn name(&self) -> &'static str {
        F::NAME
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        outputs(inputs, false)
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        Ok(forward(self, inputs))
    }

    fn as_map(&self) -> Option<&dyn MapFunction> {
        Some(self)
    }

    fn composition(&self, inputs: &[Variable]) -> Option<List<Variable>> {
        Some(compose_gradient(&Expression::of(self), self.used, inputs))
    }
}

#[inline(never)]
fn compose_gradient(expression: &Expression, used: Set, inputs: &[Variable]) -> List<Variable> {
    let input = |argument| &inputs[(0..argument).filter(|&earlier| used.contains(earlier)).count()];
    on_variables::evaluate(expression, inputs[inputs.len() - 1].spec(), &input).into()
}
