//! Confinement on Linux. None of it needs root.

mod calls;
mod files;
mod usage;

use std::convert::Infallible;
use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::thread;

use anyhow::{Context, Result};
use landlock::ABI;
use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::types::{Confinement, Role};
use crate::process::executable::locate;
pub use usage::Group;

pub const IS_SUPPORTED: bool = true;

const LIMITS: [(Resource, u64); 4] = [
    (Resource::Core, 0),
    // The watch normally stops a process sooner, but this holds even if `snake` is killed.
    (Resource::Cpu, 60),
    (Resource::Fsize, 64 << 20),
    (Resource::Nofile, 1024),
];

/// What this system cannot guard, if there is anything.
pub fn shortfall() -> Option<&'static str> {
    // Landlock and seccomp restrict only the calling thread, so try them on a spare one.
    let try_out = || {
        let version = files::restrict(Role::Program, &[], Path::new(""));
        (version.unwrap_or(ABI::Unsupported), calls::restrict(Role::Compiler).is_ok())
    };
    let tried = thread::Builder::new().spawn(try_out).ok().and_then(|thread| thread.join().ok());
    Some(match tried.unwrap_or((ABI::Unsupported, false)) {
        (ABI::Unsupported, false) => {
            "this system has neither Landlock nor seccomp, so the code is not confined"
        }
        (ABI::Unsupported, true) => {
            "this system has no Landlock, so the code is not confined: it can read and change \
             your files"
        }
        (_, false) => "this system has no seccomp, so the code is only partly confined",
        (ABI::V1 | ABI::V2, true) => {
            "before Linux 6.2, confined code can signal your other processes, and empty the \
             system's files if you own them"
        }
        (version, true) if version < files::VERSION => {
            "before Linux 6.12, confined code can signal your other processes"
        }
        (_, true) => return None,
    })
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
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    // Landlock's rule for this folder is lost if the kernel drops it from its cache, so it stays
    // open in the program.
    let _own_proc = rustix::fs::open("/proc/self", OFlags::PATH, Mode::empty());
    let readable = [&confinement.readable[..], std::slice::from_ref(&program)].concat();
    // A missing guard is not an error if `shortfall` has told the user about it.
    if let Err(error) = files::restrict(role, &readable, Path::new(".")) {
        anyhow::ensure!(shortfall().is_some(), error);
    }
    let none = CapabilitySet::empty();
    rustix::thread::set_no_new_privs(true)?;
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    if let Err(error) = calls::restrict(role) {
        anyhow::ensure!(shortfall().is_some(), error);
    }
    Err(Command::new(program).args(arguments).exec().into())
}
