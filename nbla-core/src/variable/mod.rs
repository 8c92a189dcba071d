//! The handle that programs compute with.

mod create;
mod operators;

use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use crate::engine::{self, Deferred, Leaf, Link, refuse_in_static_step};
use crate::error::require;
use crate::{Array, DType, Element, Error, Indices, OrRaise, Result, Spec, basic, ensure, error, lock};

/// An array with a place in a graph.
///
/// A *leaf* is made from an array and can be [`set`](Self::set) again. Any other variable is the result of a function.
/// A clone is another handle to the same variable, and a result's value lives as long as some handle or some
/// derivative needs it.
///
/// ```
/// use nbla_core::Variable;
///
/// let x = Variable::new([1.0, 2.0]).with_grad();
/// let y = (&x * &x).slice(1);
/// y.backward();
/// assert_eq!(y.item(), 4.0);
/// assert_eq!(x.grad().unwrap().to_vec::<f32>(), [0.0, 4.0]);
/// ```
#[derive(Clone)]
#[must_use = "functions give a new variable, and change none"]
pub struct Variable(pub(crate) Kind);

#[derive(Clone)]
pub(crate) enum Kind {
    Leaf(Arc<Leaf>),
    /// A constant, or a result made with auto-forward on.
    Computed(Array, Option<Link>),
    Deferred(Arc<Deferred>),
}

pub(crate) fn unset() -> Error {
    error!("a placeholder has no value; call `set` on it first, or, in a static `Step`, return the value from the step")
}

impl Variable {
    /// The shape and the dtype.
    #[inline]
    pub fn spec(&self) -> &Spec {
        match &self.0 {
            Kind::Leaf(leaf) => &leaf.spec,
            Kind::Computed(array, _) => array.spec(),
            Kind::Deferred(handle) => &handle.node.output_specs()[handle.output],
        }
    }

    /// The size along each axis.
    #[inline]
    pub fn shape(&self) -> &[usize] {
        &self.spec().shape
    }

    /// The type of the elements.
    #[inline]
    pub fn dtype(&self) -> DType {
        self.spec().dtype
    }

    /// The number of axes.
    #[inline]
    pub fn rank(&self) -> usize {
        self.spec().rank()
    }

    /// The number of elements.
    #[inline]
    pub fn size(&self) -> usize {
        self.spec().size()
    }

    /// Whether a gradient can flow back through this variable.
    #[inline]
    pub fn need_grad(&self) -> bool {
        match &self.0 {
            Kind::Leaf(leaf) => leaf.need_grad,
            Kind::Computed(_, link) => link.is_some(),
            Kind::Deferred(_) => self.link().is_some(),
        }
    }

    /// Whether this is a leaf, which can be [`set`](Self::set).
    pub fn is_leaf(&self) -> bool {
        self.as_leaf().is_some()
    }

    /// Whether both are handles to one leaf.
    pub fn is_same_leaf(&self, other: &Self) -> bool {
        self.as_leaf().zip(other.as_leaf()).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
    }

    /// The value. In a static graph, it is that of the last `forward`.
    #[track_caller]
    pub fn value(&self) -> Array {
        self.try_value().or_raise()
    }

    /// Like [`value`](Self::value), with the error as a value.
    pub fn try_value(&self) -> Result<Array> {
        let value = self.stored_value()?;
        if !matches!(self.0, Kind::Computed(..))
            && engine::in_static_step()
            && !self.as_leaf().is_some_and(|leaf| engine::is_made_in_this_step(leaf))
        {
            refuse_in_static_step("the reading of a variable's value (`detach` keeps it in the graph)")?;
        }
        Ok(value)
    }

    #[inline]
    pub(crate) fn stored_value(&self) -> Result<Array> {
        match &self.0 {
            Kind::Leaf(leaf) => lock(&leaf.value).clone().ok_or_else(unset),
            Kind::Computed(array, _) => Ok(array.clone()),
            Kind::Deferred(handle) => lock(&handle.value).clone().ok_or_else(|| {
                error!(
                    "the result of `{}` at {} was never computed; call `forward` on it first, or, in a static `Step`, \
                     return it from the step",
                    handle.node.origin.name, handle.node.origin.location
                )
            }),
        }
    }

    /// The only element, of any dtype, as an `f64`.
    #[track_caller]
    pub fn item(&self) -> f64 {
        self.value().item()
    }

    /// The elements in row-major order. `T` must be the dtype.
    #[track_caller]
    pub fn to_vec<T: Element>(&self) -> Vec<T> {
        self.value().to_vec()
    }

    /// Gives a leaf a new value of the same shape and dtype. Results that were computed from the old one keep it.
    #[track_caller]
    pub fn set(&self, value: impl Into<Array>) {
        self.try_set(value.into()).or_raise();
    }

    /// Like [`set`](Self::set), with the error as a value.
    pub fn try_set(&self, mut value: Array) -> Result<()> {
        let leaf = self.leaf("`set`")?;
        ensure!(*value.spec() == leaf.spec, "cannot set a variable of {} to {}", leaf.spec, value.spec());
        // An order of memory other than the usual one was chosen for some kernel's sake, so it is kept.
        let order = lock(&leaf.value).as_ref().filter(|old| old.is_dense() && !old.is_contiguous()).map(Array::order);
        if let Some(order) = order {
            value = crate::catch(|| value.in_order(&order))?;
        }
        *lock(&leaf.value) = Some(value);
        Ok(())
    }

    /// Replaces a leaf's value by `update` of it. If `update` fails, the leaf keeps its value.
    ///
    /// Threads that read the leaf meanwhile wait, so `update` itself must not.
    #[track_caller]
    pub fn update_in_place(&self, update: impl FnOnce(Array) -> Array) {
        self.replace_value(|value| update(value.clone().expect("the value was checked")));
    }

    /// Replaces a leaf's value by what `update` makes of it. By taking the value from its place, `update` can reuse
    /// the memory, but then it must not fail.
    #[doc(hidden)]
    #[track_caller]
    pub fn replace_value(&self, update: impl FnOnce(&mut Option<Array>) -> Array) {
        let leaf = self.leaf("`update_in_place`").or_raise();
        let mut value = lock(&leaf.value);
        value.as_ref().ok_or_else(unset).or_raise();
        let updated = update(&mut value);
        require!(*updated.spec() == leaf.spec, "cannot set a variable of {} to {}", leaf.spec, updated.spec());
        *value = Some(updated);
    }

    /// This variable, made to need a gradient and to keep it for [`grad`](Self::grad).
    ///
    /// A result that needs none, or a leaf that has other handles, gives a new variable with the same value.
    #[track_caller]
    pub fn with_grad(mut self) -> Self {
        self.spec().expect_float().or_raise();
        if !self.need_grad() {
            if let Kind::Leaf(leaf) = &mut self.0
                && let Some(leaf) = Arc::get_mut(leaf)
            {
                leaf.need_grad = true;
            } else if engine::auto_forward() || matches!(self.0, Kind::Computed(..)) {
                self = Self(Kind::Leaf(Leaf::new(self.spec().clone(), Some(self.value()), true)));
            } else {
                self = engine::watch(self);
            }
        }
        if let Some(Link::Node(node, output)) = self.link()
            && self.gradient_holder().is_none()
        {
            lock(&node.state).kept.push((output, Leaf::new(self.spec().clone(), None, true)));
        }
        self
    }

    /// The same value with no gradient flowing back through it. This variable is unchanged.
    #[track_caller]
    pub fn detach(&self) -> Self {
        match engine::auto_forward() {
            true => self.value().into(),
            false => {
                let mode = engine::Mode::current();
                let mode = engine::Mode { no_grad: true, origin: Some(mode.origin_of("detach")), ..mode };
                mode.scope(|| engine::apply(basic::Identity, [self]))
            }
        }
    }

    /// Part of this variable, chosen as in NumPy: `x.slice((.., 0, 2..))`. See [`Indices`].
    #[track_caller]
    pub fn slice(&self, indices: impl Indices) -> Self {
        let chosen = || {
            let (ranges, shape) = indices.resolve(self.shape())?;
            Ok(basic::reshape(basic::slice(self.clone(), &ranges), &shape))
        };
        engine::composite("slice", std::slice::from_ref(self.spec()), chosen).or_raise()
    }

    /// Computes this result of a static graph, by running each of its ancestors once, in the order built.
    #[track_caller]
    pub fn forward(&self) {
        self.try_forward().or_raise();
    }

    /// Like [`forward`](Self::forward), with the error as a value.
    #[track_caller]
    pub fn try_forward(&self) -> Result<()> {
        engine::try_forward_all([self])
    }

    /// Adds the gradient of this one-element result to each leaf that needs one, and releases the graph's saved values.
    #[track_caller]
    pub fn backward(&self) {
        self.try_backward().or_raise();
    }

    /// Like [`backward`](Self::backward), with the error as a value.
    #[track_caller]
    pub fn try_backward(&self) -> Result<()> {
        self.try_backward_with(None, false)
    }

    /// Like [`backward`](Self::backward), but retains the graph for another pass.
    #[track_caller]
    pub fn backward_retaining(&self) {
        self.try_backward_with(None, true).or_raise();
    }

    /// Like [`backward`](Self::backward), for a result of any shape, starting from `seed` as its gradient.
    #[track_caller]
    pub fn backward_with(&self, seed: impl Into<Self>) {
        self.try_backward_with(Some(seed.into()), false).or_raise();
    }

    /// The general form of [`backward`](Self::backward).
    #[track_caller]
    pub fn try_backward_with(&self, seed: Option<Self>, retain_graph: bool) -> Result<()> {
        let caller = Location::caller();
        engine::accumulate(self, seed, retain_graph).map_err(|error| error.at(caller))
    }

    /// The gradient that backward passes have added up, for a leaf or a result made [`with_grad`](Self::with_grad).
    #[track_caller]
    pub fn grad(&self) -> Option<Self> {
        refuse_in_static_step("`grad` (the function `nbla::grad` gives gradients in the graph)").or_raise();
        lock(&self.gradient_holder()?.grad).clone().map(Self::from)
    }

    /// Removes the gradient and returns it.
    #[track_caller]
    pub fn take_grad(&self) -> Option<Self> {
        refuse_in_static_step("`take_grad`").or_raise();
        lock(&self.gradient_holder()?.grad).take().map(Self::from)
    }

    /// Replaces a leaf's gradient.
    #[track_caller]
    pub fn set_grad(&self, gradient: impl Into<Array>) {
        let (leaf, gradient) = (self.leaf("`set_grad`").or_raise(), gradient.into());
        require!(*gradient.spec() == leaf.spec, "expected a gradient of {}, not {}", leaf.spec, gradient.spec());
        *lock(&leaf.grad) = Some(gradient);
    }

    fn gradient_holder(&self) -> Option<Arc<Leaf>> {
        match self.as_leaf().cloned().map(Link::Leaf).or_else(|| self.link())? {
            Link::Leaf(leaf) => Some(leaf),
            Link::Node(node, output) => {
                lock(&node.state).kept.iter().find(|kept| kept.0 == output).map(|kept| kept.1.clone())
            }
        }
    }

    /// The leaf that `method` changes.
    fn leaf(&self, method: &str) -> Result<&Arc<Leaf>> {
        refuse_in_static_step(method)?;
        self.as_leaf().ok_or_else(|| error!("{method} needs a leaf, not a result; make one with `Variable::new`"))
    }

    #[inline]
    pub(crate) fn as_leaf(&self) -> Option<&Arc<Leaf>> {
        if let Kind::Leaf(leaf) = &self.0 { Some(leaf) } else { None }
    }

    #[inline]
    pub(crate) fn computed(array: Array, link: Option<Link>) -> Self {
        Self(Kind::Computed(array, link))
    }

    #[inline]
    pub(crate) fn link(&self) -> Option<Link> {
        match &self.0 {
            Kind::Leaf(leaf) => leaf.need_grad.then(|| Link::Leaf(leaf.clone())),
            Kind::Computed(_, link) => link.clone(),
            Kind::Deferred(handle) => handle.node.link(handle.output),
        }
    }

    /// The same variable, with its value computed if that was pending.
    pub(crate) fn materialized(self) -> Self {
        if let Kind::Computed(array, link) = self.0 { Self::computed(array.materialized(), link) } else { self }
    }

    /// The value and, if `linked`, the link, moved out where that is possible.
    #[inline(always)]
    pub(crate) fn into_parts(self, linked: bool) -> Result<(Array, Option<Link>)> {
        match self.0 {
            Kind::Computed(array, link) => Ok((array, link.filter(|_| linked))),
            Kind::Leaf(leaf) => {
                let value = lock(&leaf.value).clone().ok_or_else(unset)?;
                Ok((value, (linked && leaf.need_grad).then_some(Link::Leaf(leaf))))
            }
            Kind::Deferred(_) => Ok((self.try_value()?, self.link().filter(|_| linked))),
        }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.try_value() {
            Ok(value) => fmt::Display::fmt(&value, out),
            Err(_) => write!(out, "<{}, not computed>", self.spec()),
        }
    }
}

impl fmt::Debug for Variable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let need = if self.need_grad() { ", with grad" } else { "" };
        write!(out, "Variable({}{need}){}", self.spec(), if self.rank() > 1 { "\n" } else { " " })?;
        fmt::Display::fmt(self, out)
    }
}
