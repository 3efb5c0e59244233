//! Confinement on Linux. None of it needs root.

mod calls;
mod files;
mod usage;
mod user;

use std::convert::Infallible;
use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use landlock::ABI;
use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::types::{Confinement, Isolation, Role, Shortfall};
use crate::process::executable::locate;
pub use usage::Group;
pub use user::lend;

pub const IS_SUPPORTED: bool = true;

const LIMITS: [(Resource, u64); 4] = [
    (Resource::Core, 0),
    // The watch normally stops a process sooner, but this holds even if `snake` is killed.
    (Resource::Cpu, 60),
    (Resource::Fsize, 64 << 20),
    (Resource::Nofile, 1024),
];

/// What this system cannot guard, if there is anything.
pub fn shortfall() -> Option<Shortfall> {
    // Landlock and seccomp restrict only the calling thread, so try them on a spare one.
    match thread::Builder::new().spawn(try_guards).map(JoinHandle::join) {
        Ok(Ok(shortfall)) => shortfall,
        _ => Some(Shortfall::NoLandlock),
    }
}

fn try_guards() -> Option<Shortfall> {
    let version = files::restrict(Role::Program, &[], Path::new("")).unwrap_or(ABI::Unsupported);
    if version == ABI::Unsupported {
        Some(Shortfall::NoLandlock)
    } else if calls::restrict(Role::Compiler).is_err() {
        Some(Shortfall::NoSeccomp)
    } else if version < files::VERSION {
        Some(Shortfall::Signals)
    } else {
        None
    }
}

/// Gives up all that `program` does not need, and replaces this process with it.
pub fn exec(
    role: Role,
    confinement: &Confinement,
    program: &OsStr,
    arguments: &[OsString],
) -> Result<Infallible> {
    let program = locate(program).with_context(|| format!("{} not found", program.display()))?;
    for (resource, most) in LIMITS {
        let limit = Some(getrlimit(resource).maximum.map_or(most, |allowed| allowed.min(most)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    if confinement.isolation == Isolation::OtherUser {
        user::switch_to(role).context("cannot become another user")?;
    }
    // This comes after the change of user, which would clear it.
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    // Landlock's rule for this folder is lost if the kernel drops it from its cache, so it stays
    // open in the program.
    let _own_proc = rustix::fs::open("/proc/self", OFlags::PATH, Mode::empty());
    let mut readable = confinement.readable();
    readable.push(program.clone());
    // A missing guard is no error here if `shortfall` tells of it, because the caller has asked.
    let is_known = || shortfall().is_some_and(Shortfall::exposes_files);
    if let Err(error) = files::restrict(role, &readable, Path::new(".")) {
        anyhow::ensure!(is_known(), error);
    }
    let none = CapabilitySet::empty();
    rustix::thread::set_no_new_privs(true)?;
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    if let Err(error) = calls::restrict(role) {
        anyhow::ensure!(is_known(), error);
    }
    Err(Command::new(program).args(arguments).exec().into())
}
