//! Putting off Ctrl-C and its kin until there is nothing left to clean up.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

use signal_hook::{flag, low_level};

use super::platform;

/// Handlers cannot be taken away again, so they are installed once and told what to do.
#[derive(Clone)]
struct Handlers {
    /// While set, a signal has its usual effect.
    fatal: Arc<AtomicBool>,
    /// The latest signal to arrive, or 0.
    signal: Arc<AtomicUsize>,
}

static HANDLERS: Mutex<Option<Handlers>> = Mutex::new(None);

/// While this lives, a signal that would end the process is only noted. Dropping it lets that
/// signal take effect, so declare it before whatever must be cleaned up.
pub struct Interrupts {
    handlers: Handlers,
    is_outermost: bool,
}

impl Interrupts {
    pub fn hold() -> io::Result<Self> {
        let mut installed = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
        let handlers = match &mut *installed {
            Some(handlers) => handlers.clone(),
            none => none.insert(Handlers::install()?).clone(),
        };
        let is_outermost = handlers.fatal.swap(false, SeqCst);
        Ok(Self { handlers, is_outermost })
    }

    /// Whether a signal is waiting, so that the work should be given up.
    pub fn arrived(&self) -> bool {
        self.handlers.signal.load(SeqCst) != 0
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        if self.is_outermost {
            self.handlers.fatal.store(true, SeqCst);
            if self.arrived() {
                let signal = self.handlers.signal.load(SeqCst) as i32;
                let _ = low_level::emulate_default_handler(signal);
            }
        }
    }
}

impl Handlers {
    fn install() -> io::Result<Self> {
        let handlers = Self { fatal: Arc::new(AtomicBool::new(true)), signal: Arc::default() };
        for signal in platform::ending_signals() {
            flag::register_conditional_default(signal, Arc::clone(&handlers.fatal))?;
            flag::register_usize(signal, Arc::clone(&handlers.signal), signal as usize)?;
        }
        Ok(handlers)
    }
}
