//! A compiler that has been shown to work, with the driver that it has built, from the cache or anew.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::Serialize;

use super::cache::{Cache, Key};
use super::compiler::{Checks, Compiler};
use super::setup::{self, Attempt, DriverBuild};
use super::survey;
use crate::grade::workspace::{MachineLimit, Workspace};
use crate::os::signals::Interrupts;
use crate::process::confinement::{Confinement, Isolation};
use crate::process::reexec;
use crate::view::diagnostic::Diagnostic;

/// A file's size and its time of change, which tell that it has been replaced.
type Stamp = Option<(u64, SystemTime)>;

pub struct Toolchain<'a> {
    pub compiler: Compiler,
    pub checks: Checks,
    /// The object file that goes into each library.
    pub shim: Vec<u8>,
    /// What it, and what it builds, run under.
    pub confinement: Confinement,
    pub(super) cache: Cache,
    /// Stands for all that its output depends on, besides its input.
    identity: Key,
    /// Holds the driver.
    home: Workspace<'a>,
}

impl<'a> Toolchain<'a> {
    pub fn find(
        isolation: Isolation,
        jobs: NonZeroUsize,
        interrupts: &'a Interrupts,
    ) -> Result<Self> {
        let compiler = Compiler::find()?;
        // A script, or a compiler with all the user's rights, may depend on any file or variable.
        // Another user could not run a driver of ours.
        let can_cache = isolation == Isolation::Guards && !compiler.has_script();
        let cache = if can_cache { Cache::of_user() } else { Cache::default() };
        // Only our own code is built here, so the compiler may read whatever it wants.
        let reads_all = Confinement { isolation, toolchain: vec!["/".into()] };
        let home = Workspace::new(None, reads_all, interrupts)?;

        let key = key_of(&compiler, &home).map_err(|error| refusal(&compiler, &error))?;
        let build = match cache.get::<(Vec<Stamp>, DriverBuild)>(key) {
            Some((stamps, kept)) if stamps == stamps_of(&kept) && kept.install(&home).is_ok() => {
                kept
            }
            _ => {
                let build = build_driver(&compiler, &home, jobs)?;
                // The sanitizers may have failed for a passing reason, such as a limit on memory.
                if build.checks.has_sanitizers {
                    cache.put(key, &(stamps_of(&build), &build));
                }
                build
            }
        };
        let identity = Key::of(&(key, stamps_of(&build)))?;
        let confinement = Confinement { isolation, toolchain: survey::readable(&build.files) };
        let DriverBuild { checks, shim, .. } = build;
        Ok(Self { compiler, checks, shim, confinement, cache, identity, home })
    }

    pub fn stop_caching(&mut self) {
        self.cache = Cache::default();
    }

    pub fn driver(&self) -> PathBuf {
        setup::driver_in(&self.home)
    }

    /// The key of what it makes from `input`.
    pub(super) fn key(&self, input: &impl Serialize) -> Result<Key> {
        Key::of(&(self.identity, input))
    }
}

/// Changes when `compiler` does, or `snake` itself.
fn key_of(compiler: &Compiler, home: &Workspace<'_>) -> Result<Key> {
    let programs = compiler.programs().into_iter().chain(std::env::current_exe());
    let programs = Vec::from_iter(programs.map(|path| (stamp(&path), path.into_os_string())));
    let variables = reexec::toolchain_variables();
    Key::of(&(compiler.line("", &[]), compiler.describe(home)?, programs, variables))
}

fn build_driver(
    compiler: &Compiler,
    home: &Workspace<'_>,
    jobs: NonZeroUsize,
) -> Result<DriverBuild> {
    let attempt = |has_sanitizers| Attempt { compiler, home, has_sanitizers, jobs }.run();
    attempt(true).or_else(|_| attempt(false)).map_err(|error| refusal(compiler, &error).into())
}

fn stamps_of(build: &DriverBuild) -> Vec<Stamp> {
    build.files.iter().map(|file| stamp(file)).collect()
}

fn stamp(path: &Path) -> Stamp {
    let about = path.metadata().ok()?;
    Some((about.len(), about.modified().ok()?))
}

fn refusal(compiler: &Compiler, error: &anyhow::Error) -> Diagnostic {
    let title = format!("cannot build and run a C program with `{}`: {error:#}", compiler.name);
    // The system's own errors are about our files, and not about the compiler.
    if error.is::<MachineLimit>() || error.is::<std::io::Error>() {
        return Diagnostic::error(title);
    }
    Diagnostic::error(title).help(
        "name gcc or clang in CC. If TMPDIR does not allow programs to run, set it to a folder \
         that does. If permission is denied for a file of the compiler's, try --unconfined",
    )
}
