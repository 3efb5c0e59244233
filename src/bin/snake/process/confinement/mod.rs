//! Keeping a compiler, and the code that it builds, to one folder and to a share of the machine.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod system;
mod types;
mod watch;

pub(super) use system::{IS_SUPPORTED, exec};
pub use system::{lend, shortfall};
pub use types::{Confinement, Isolation, Role, SOFTWARE_FOLDERS};
pub use watch::{Excess, Watch};
