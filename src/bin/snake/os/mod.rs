//! Files, signals and the terminal.

pub mod bounded;
pub mod input;
pub mod output;
// Everything that differs between operating systems. Both files offer the same items.
#[cfg_attr(unix, path = "platform/unix.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
pub mod platform;
pub mod signals;
pub mod terminal;
