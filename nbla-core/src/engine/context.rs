//! All that a thread's scopes set: the mode, the precision, the random stream, hooks and the communicator.

use std::cell::{Cell, RefCell};
use std::panic::Location;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::hook::{OwnHook, SharedHook};
use super::replay::Recording;
use crate::random::Stream;
use crate::{Communicator, Precision};

static AUTO_FORWARD: AtomicBool = AtomicBool::new(true);

thread_local! {
    /// Every call reads this part of the context. With no destructor, it is one load away.
    static MODE: Cell<Mode> = const { Cell::new(Mode::START) };
    static CURRENT: Current = const {
        Current { shared: RefCell::new(Shared::NONE), hooks: RefCell::new(Vec::new()) }
    };
}

struct Current {
    shared: RefCell<Shared>,
    /// Those that cannot leave the thread.
    hooks: RefCell<Vec<OwnHook>>,
}

/// The scopes that are in force on a thread, as a value that another thread can enter.
///
/// It holds auto-forward, `no_grad`, the precision, the stream of `with_seed`, the communicator, and any profile or
/// check of finite values. Threads that enter it share that stream, in the order in which they draw.
///
/// ```
/// use nbla_core::{Context, is_grad_enabled, no_grad};
///
/// let context = no_grad(Context::current);
/// assert!(!std::thread::spawn(move || context.enter(is_grad_enabled)).join().unwrap());
/// ```
#[derive(Clone)]
pub struct Context {
    mode: Mode,
    shared: Shared,
}

impl Context {
    /// This thread's context.
    pub fn current() -> Self {
        Self { mode: Mode::current(), shared: Shared::read(Shared::clone) }
    }

    /// Runs `body` in this context, and restores the thread's own on return or panic.
    pub fn enter<T>(&self, body: impl FnOnce() -> T) -> T {
        let Mode { catching, fusing, origin, hooked, .. } = Mode::current();
        let mode = Mode { catching, fusing, origin, hooked: hooked || self.mode.hooked, ..self.mode };
        Shared::scope(|shared| shared.clone_from(&self.shared), || mode.scope(body))
    }
}

/// The parts of a context that threads share.
#[derive(Clone)]
pub(crate) struct Shared {
    pub stream: Option<Arc<Mutex<Stream>>>,
    pub communicator: Option<Communicator>,
    pub hooks: Vec<SharedHook>,
    pub recording: Option<Arc<Mutex<Recording>>>,
    pub tallies: Option<Arc<Mutex<Vec<super::Tally>>>>,
}

impl Shared {
    const NONE: Self = Self { stream: None, communicator: None, hooks: Vec::new(), recording: None, tallies: None };

    pub(crate) fn read<T>(part: impl FnOnce(&Self) -> T) -> T {
        CURRENT.with(|current| part(&current.shared.borrow()))
    }

    /// Runs `body` after `change`, and undoes that on return or panic.
    pub(crate) fn scope<T>(change: impl FnOnce(&mut Self), body: impl FnOnce() -> T) -> T {
        let former = Self::read(Self::clone);
        let _restore = OnExit(Some(|| drop(CURRENT.with(|current| current.shared.replace(former)))));
        CURRENT.with(|current| change(&mut current.shared.borrow_mut()));
        body()
    }
}

/// Gives `change` the hooks that only this thread calls.
pub(super) fn own_hooks<T>(change: impl FnOnce(&mut Vec<OwnHook>) -> T) -> T {
    CURRENT.with(|current| change(&mut current.hooks.borrow_mut()))
}

/// Calls its closure when it is dropped.
pub(super) struct OnExit<F: FnOnce()>(pub Option<F>);

impl<F: FnOnce()> Drop for OnExit<F> {
    #[inline]
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(|exit| exit());
    }
}

/// The call in the user's program that some work belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Origin {
    /// The function called.
    pub name: &'static str,
    /// The line that called it.
    pub location: &'static Location<'static>,
    /// Whether the work is its value or its derivative.
    pub phase: Phase,
}

/// The value of a function, or its derivative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The value.
    Forward,
    /// The derivative.
    Backward,
}

/// When a random function that is being added to a static graph takes its count from the stream.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Draws {
    /// Each time that the graph runs.
    WhenRun,
    /// The same, in a closure that stands for eager code. A seed given there makes the draw the same at every call.
    WhenRunUnlessSeeded,
    /// Once, as it is called.
    Now,
}

#[derive(Clone, Copy)]
pub(crate) struct Mode {
    pub auto_forward: Option<bool>,
    pub no_grad: bool,
    /// A raised error unwinds to a `catch`.
    pub catching: bool,
    /// This code runs once, and a static `Step` replays it from then on.
    pub in_static_step: bool,
    /// That step is collecting every node that is built. Within `recompute` it is not.
    pub recording: bool,
    pub draws: Draws,
    /// A data set is being scored, so it is a mistake for dropout or batch statistics to be on by default.
    pub evaluating: bool,
    pub hooked: bool,
    /// Large maps may wait for their readers. Whoever sets this materialises every array that leaves its scope.
    pub fusing: bool,
    pub precision: Precision,
    /// Set within a composition or a derivative, whose nodes all belong to it.
    pub origin: Option<Origin>,
}

impl Mode {
    const START: Self = Self {
        auto_forward: None,
        no_grad: false,
        catching: false,
        in_static_step: false,
        recording: false,
        draws: Draws::WhenRun,
        evaluating: false,
        hooked: false,
        fusing: false,
        precision: Precision::F32,
        origin: None,
    };

    #[inline]
    pub(crate) fn current() -> Self {
        MODE.get()
    }

    #[inline]
    pub(crate) fn is_eager(&self) -> bool {
        self.auto_forward.unwrap_or_else(|| AUTO_FORWARD.load(Ordering::Relaxed))
    }

    /// The mode within a function's `forward`, where Variables are only a way to compute arrays.
    #[inline]
    pub(crate) fn computing(self) -> Self {
        Self { no_grad: true, draws: Draws::WhenRun, ..self.unrecorded() }
    }

    /// The mode of eager code that no step replays.
    #[inline]
    pub(crate) fn unrecorded(self) -> Self {
        Self { auto_forward: Some(true), in_static_step: false, recording: false, ..self }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn origin_of(&self, name: &'static str) -> Origin {
        self.origin.unwrap_or(Origin { name, location: Location::caller(), phase: Phase::Forward })
    }

    /// Changes the mode until the enclosing `catch` ends.
    #[inline]
    pub(crate) fn enter(self) {
        MODE.set(Self { catching: true, ..self });
    }

    /// Runs `body` in this mode, and restores the old one on return or panic.
    #[inline]
    pub(crate) fn scope<T>(self, body: impl FnOnce() -> T) -> T {
        let former = MODE.replace(self);
        let _restore = OnExit(Some(|| MODE.set(former)));
        body()
    }
}

/// Whether functions called on this thread compute their values at once. They do unless it is switched off.
pub fn auto_forward() -> bool {
    Mode::current().is_eager()
}

/// Switches auto-forward for the whole process. With it off, functions build a static graph for `forward` to run.
pub fn set_auto_forward(on: bool) {
    AUTO_FORWARD.store(on, Ordering::Relaxed);
}

/// Runs `body` with auto-forward on or off for this thread. A static [`Step`](crate::Step) records it either way.
pub fn with_auto_forward<T>(on: bool, body: impl FnOnce() -> T) -> T {
    let mode = Mode::current();
    Mode { auto_forward: Some(on && !mode.in_static_step), ..mode }.scope(body)
}

/// Runs `body` so that no result of it needs a gradient and no running statistic moves, on this thread.
pub fn no_grad<T>(body: impl FnOnce() -> T) -> T {
    Mode { no_grad: true, ..Mode::current() }.scope(body)
}

/// Whether this thread is outside every [`no_grad`].
pub fn is_grad_enabled() -> bool {
    !Mode::current().no_grad
}

/// Runs `body` with this thread's products in `precision`. A function's derivative keeps the precision of its call.
pub fn with_precision<T>(precision: Precision, body: impl FnOnce() -> T) -> T {
    Mode { precision, ..Mode::current() }.scope(body)
}

/// The precision of this thread's products.
pub fn precision() -> Precision {
    Mode::current().precision
}

/// Runs `body` as the scoring of a data set, which layers ask about with [`is_evaluating`].
pub fn evaluating<T>(body: impl FnOnce() -> T) -> T {
    Mode { evaluating: true, ..Mode::current() }.scope(body)
}

/// Whether this thread is within [`evaluating`].
pub fn is_evaluating() -> bool {
    Mode::current().evaluating
}
