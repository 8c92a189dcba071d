//! Callbacks around each function that runs.

use std::rc::Rc;
use std::sync::Arc;

use super::context::{OnExit, own_hooks};
use super::{Mode, Origin, Shared, refuse_in_static_step};
use crate::error::catch_in;
use crate::{Array, OrRaise, Result};

/// Before a function runs, or after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// The arrays are its inputs.
    Before,
    /// The arrays are its outputs.
    After,
}

/// What a hook is told. A function that is composed of others, and each derivative, gives events for each part.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event<'a> {
    /// The call that the work belongs to.
    pub origin: Origin,
    /// The name of the part that runs.
    pub part: &'static str,
    /// Before it or after.
    pub moment: Moment,
    /// Its inputs or its outputs.
    pub arrays: &'a [Array],
}

pub(super) type OwnHook = Rc<dyn Fn(&Event) -> Result<()>>;
pub(crate) type SharedHook = Arc<dyn Fn(&Event) -> Result<()> + Send + Sync>;

/// Runs `body`, calling `hook` before and after each function that this thread computes, in either mode.
///
/// An error from the hook becomes that function's error. Functions that the hook itself calls give no events.
#[track_caller]
pub fn with_hook<T>(hook: impl Fn(&Event) -> Result<()> + 'static, body: impl FnOnce() -> T) -> T {
    own_hooks(|hooks| hooks.push(Rc::new(hook)));
    let _remove = OnExit(Some(|| drop(own_hooks(Vec::pop))));
    hooked(body)
}

/// Like [`with_hook`], for a hook that is also called on each thread that enters this [`Context`](crate::Context).
#[track_caller]
pub fn with_shared_hook<T>(hook: impl Fn(&Event) -> Result<()> + Send + Sync + 'static, body: impl FnOnce() -> T) -> T {
    Shared::scope(|shared| shared.hooks.push(Arc::new(hook)), || hooked(body))
}

#[track_caller]
fn hooked<T>(body: impl FnOnce() -> T) -> T {
    refuse_in_static_step("a hook, a profile or `check_finite`").or_raise();
    Mode { hooked: true, ..Mode::current() }.scope(body)
}

/// Outer hooks are called first before a function, and last after it.
#[cold]
pub(super) fn notify(origin: Origin, part: &'static str, moment: Moment, arrays: &[Array]) -> Result<()> {
    let (own, shared) = (own_hooks(|hooks| hooks.clone()), Shared::read(|shared| shared.hooks.clone()));
    let mut hooks = Vec::from_iter(own.iter().map(|hook| &**hook).chain(shared.iter().map(|hook| &**hook as _)));
    if moment == Moment::After {
        hooks.reverse();
    }
    let call = || hooks.iter().try_for_each(|hook| hook(&Event { origin, part, moment, arrays }));
    catch_in(Mode { hooked: false, fusing: false, ..Mode::current().computing() }, call).flatten()
}
