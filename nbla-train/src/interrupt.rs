//! Turning Ctrl-C and its like into a request to stop.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use nbla_core::{Result, error};

/// A signal within so many milliseconds of the first is the same request: `timeout` signals its child and then its group.
const SAME_REQUEST: u64 = 1000;

static START: OnceLock<Instant> = OnceLock::new();
/// When the first signal came, in milliseconds from [`START`] and counted from one. Zero if none has.
static REQUESTED: AtomicU64 = AtomicU64::new(0);
/// The number of listeners, and what the signals did before the first of them.
static LISTENERS: Mutex<(usize, Vec<(c_int, system::Action)>)> = Mutex::new((0, Vec::new()));

/// While one of these exists, the first SIGINT, SIGTERM or SIGHUP is only noted.
pub(crate) struct Interrupt(());

impl Interrupt {
    pub fn listen() -> Result<Self> {
        let (listeners, former) = &mut *LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
        if *listeners == 0 {
            START.get_or_init(Instant::now);
            REQUESTED.store(0, SeqCst);
            for signal in system::signals() {
                let action =
                    system::install(signal).map_err(|cause| error!(cause => "cannot handle signal {signal}"))?;
                former.push((signal, action));
            }
        }
        *listeners += 1;
        Ok(Self(()))
    }

    pub fn happened(&self) -> bool {
        REQUESTED.load(SeqCst) > 0
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        let (listeners, former) = &mut *LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
        *listeners -= 1;
        if *listeners == 0 {
            former.drain(..).for_each(|(signal, action)| system::restore(signal, &action));
        }
    }
}

/// It only reads the clock and atomics, which a signal handler may do.
extern "C" fn handle(signal: c_int) {
    system::rearm(signal);
    let now = START.get().map_or(0, |start| start.elapsed().as_millis() as u64) + 1;
    if let Err(first) = REQUESTED.compare_exchange(0, now, SeqCst, SeqCst)
        && now > first + SAME_REQUEST
        && [libc::SIGINT, libc::SIGTERM].contains(&signal)
    {
        // SAFETY: both calls are allowed in a handler, and take no pointers.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}

fn handler() -> libc::sighandler_t {
    handle as extern "C" fn(c_int) as libc::sighandler_t
}

#[cfg(unix)]
mod system {
    use super::{c_int, handler, io};

    pub type Action = libc::sigaction;

    /// `nohup` has made a program ignore SIGHUP so that it goes on.
    pub fn signals() -> impl Iterator<Item = c_int> {
        let hears_hangup = exchange(libc::SIGHUP, None).is_ok_and(|action| action.sa_sigaction != libc::SIG_IGN);
        [libc::SIGINT, libc::SIGTERM].into_iter().chain(hears_hangup.then_some(libc::SIGHUP))
    }

    pub fn install(signal: c_int) -> io::Result<Action> {
        let mut action = exchange(signal, None)?;
        (action.sa_sigaction, action.sa_flags) = (handler(), libc::SA_RESTART);
        exchange(signal, Some(&action))
    }

    /// A handler that the program has installed in the meantime stays.
    pub fn restore(signal: c_int, former: &Action) {
        if exchange(signal, None).is_ok_and(|action| action.sa_sigaction == handler()) {
            _ = exchange(signal, Some(former));
        }
    }

    pub fn rearm(_: c_int) {}

    /// The present action, which `new` then replaces.
    fn exchange(signal: c_int, new: Option<&Action>) -> io::Result<Action> {
        // SAFETY: zeros are a valid action, both pointers are valid or null, and any handler in `new` is ours or was
        // installed before.
        unsafe {
            let mut old = std::mem::zeroed();
            let status = libc::sigaction(signal, new.map_or(std::ptr::null(), std::ptr::from_ref), &mut old);
            if status == 0 { Ok(old) } else { Err(io::Error::last_os_error()) }
        }
    }
}

/// The C library's signals, as Windows has them.
#[cfg(not(unix))]
mod system {
    use super::{c_int, handler, io};

    pub type Action = libc::sighandler_t;

    pub fn signals() -> impl Iterator<Item = c_int> {
        [libc::SIGINT, libc::SIGTERM].into_iter()
    }

    pub fn install(signal: c_int) -> io::Result<Action> {
        // SAFETY: the handler is a function of the right type.
        let former = unsafe { libc::signal(signal, handler()) };
        if former == libc::SIG_ERR as Action { Err(io::Error::last_os_error()) } else { Ok(former) }
    }

    pub fn restore(signal: c_int, former: &Action) {
        // SAFETY: this handler was installed before.
        unsafe { libc::signal(signal, *former) };
    }

    /// Each signal puts the default action back.
    pub fn rearm(signal: c_int) {
        _ = install(signal);
    }
}
