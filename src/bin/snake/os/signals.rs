//! Putting off Ctrl-C and similar signals until there is nothing left to clean up.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::{flag, low_level};

use super::platform;

/// While set, a signal has its usual effect.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The latest signal to arrive, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Handlers cannot be taken away again, so they are installed once and obey the flags above.
static HANDLERS: LazyLock<io::Result<()>> = LazyLock::new(|| {
    for signal in platform::ending_signals() {
        flag::register_conditional_default(signal, Arc::clone(&IS_FATAL))?;
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    Ok(())
});

/// While this lives, a signal that would end the process is only noted. Dropping it lets that
/// signal take effect, so declare it before whatever must be cleaned up.
pub struct Interrupts {
    is_outermost: bool,
}

impl Interrupts {
    pub fn hold() -> io::Result<Self> {
        HANDLERS.as_ref().map_err(io::Error::other)?;
        Ok(Self { is_outermost: IS_FATAL.swap(false, SeqCst) })
    }

    /// Whether a signal is waiting, so that the work should be given up.
    pub fn arrived(&self) -> bool {
        SIGNAL.load(SeqCst) != 0
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        if self.is_outermost {
            IS_FATAL.store(true, SeqCst);
            if self.arrived() {
                let _ = low_level::emulate_default_handler(SIGNAL.load(SeqCst) as i32);
            }
        }
    }
}
