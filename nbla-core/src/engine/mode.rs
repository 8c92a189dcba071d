//! Auto-forward, `no_grad` and the engine's other per-thread state.

use std::cell::Cell;
use std::panic::Location;
use std::sync::atomic::{AtomicBool, Ordering};

static AUTO_FORWARD: AtomicBool = AtomicBool::new(true);

thread_local! {
    static MODE: Cell<Mode> = const {
        Cell::new(Mode {
            auto_forward: None,
            no_grad: false,
            catching: false,
            in_static_step: false,
            recording: false,
            draws: Draws::WhenRun,
            hooked: false,
            fusing: false,
            precision: Precision::F32,
            origin: None,
        })
    };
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

/// How exactly `f32` matrix products and convolutions multiply. Sums, parameters and all other functions stay `f32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precision {
    /// Exactly.
    #[default]
    F32,
    /// Factors may be rounded to bf16. They are where the device has bf16 instructions and the layer is large enough.
    Bf16,
}

/// Reads `f32` or `bf16`, for command lines.
impl std::str::FromStr for Precision {
    type Err = crate::Error;

    fn from_str(name: &str) -> crate::Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "f32" => Ok(Self::F32),
            "bf16" => Ok(Self::Bf16),
            _ => Err(crate::error!("expected the precision f32 or bf16, not `{name}`")),
        }
    }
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
    pub hooked: bool,
    /// Large maps may wait for their readers. Whoever sets this settles every array that leaves its scope.
    pub fusing: bool,
    pub precision: Precision,
    /// Set within a composition or a derivative, whose nodes all belong to it.
    pub origin: Option<Origin>,
}

impl Mode {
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
        struct Restore(Mode);
        impl Drop for Restore {
            #[inline]
            fn drop(&mut self) {
                MODE.set(self.0);
            }
        }
        let _restore = Restore(MODE.replace(self));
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
