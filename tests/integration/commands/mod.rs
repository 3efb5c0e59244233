//! The commands that run nobody's program, and what all commands have in common.

mod check;
mod conventions;
mod diff;
#[cfg(unix)]
mod docs;
mod new;
#[cfg(unix)]
mod output;
#[cfg(unix)]
mod overwriting;
#[cfg(unix)]
mod play;
mod render;
mod show;
mod update;
#[cfg(windows)]
mod windows;
