//! Turning Ctrl-C into a request to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use nbla_core::{Result, error};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Handlers cannot be taken back, so they stay, and act as the default ones do while nobody listens.
static HANDLERS: Mutex<Option<Handlers>> = Mutex::new(None);

struct Handlers {
    listeners: usize,
    /// Whether the next signal ends the process. A signal sets it, so a second one always does.
    fatal: Arc<AtomicBool>,
}

/// While one of these exists, the first Ctrl-C or SIGTERM is only noted.
pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn listen() -> Result<Self> {
        let mut handlers = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
        let handlers = match &mut *handlers {
            Some(handlers) => handlers,
            empty => empty.insert(Handlers::install().map_err(|cause| error!("cannot handle Ctrl-C: {cause}"))?),
        };
        if handlers.listeners == 0 {
            handlers.fatal.store(false, Ordering::SeqCst);
        }
        handlers.listeners += 1;
        Ok(Self(handlers.fatal.clone()))
    }

    pub fn happened(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        if let Some(handlers) = &mut *HANDLERS.lock().unwrap_or_else(PoisonError::into_inner) {
            handlers.listeners -= 1;
            handlers.fatal.fetch_or(handlers.listeners == 0, Ordering::SeqCst);
        }
    }
}

impl Handlers {
    fn install() -> std::io::Result<Self> {
        let fatal = Arc::new(AtomicBool::new(true));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, fatal.clone())?;
            flag::register(signal, fatal.clone())?;
        }
        Ok(Self { listeners: 0, fatal })
    }
}
