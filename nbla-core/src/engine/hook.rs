//! Callbacks around each function that runs.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Mode, Origin, refuse_in_static_step};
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

type Hook = Rc<dyn Fn(&Event) -> Result<()>>;

thread_local! {
    static HOOKS: RefCell<Vec<Hook>> = const { RefCell::new(Vec::new()) };
}

/// Runs `body`, calling `hook` before and after each function that this thread computes, in either mode.
///
/// An error from the hook becomes that function's error. Functions that the hook itself calls give no events.
#[track_caller]
pub fn with_hook<T>(hook: impl Fn(&Event) -> Result<()> + 'static, body: impl FnOnce() -> T) -> T {
    refuse_in_static_step("a hook, a profile or `check_finite`").or_raise();
    struct Remove;
    impl Drop for Remove {
        fn drop(&mut self) {
            HOOKS.with_borrow_mut(Vec::pop);
        }
    }
    HOOKS.with_borrow_mut(|hooks| hooks.push(Rc::new(hook)));
    let _remove = Remove;
    Mode { hooked: true, ..Mode::current() }.scope(body)
}

/// Outer hooks are called first before a function, and last after it.
#[cold]
pub(super) fn notify(origin: Origin, part: &'static str, moment: Moment, arrays: &[Array]) -> Result<()> {
    let mut hooks = HOOKS.with_borrow(Vec::clone);
    if moment == Moment::After {
        hooks.reverse();
    }
    hooks.iter().try_for_each(|hook| hook(&Event { origin, part, moment, arrays }))
}
