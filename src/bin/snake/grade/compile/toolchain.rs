//! A compiler that has been shown to work, with the driver that it has built, from the cache or anew.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::Serialize;

use super::cache::{Cache, Key};
use super::compiler::{Checks, Compiler};
use super::setup::{self, Attempt, DriverBuild};
use super::{messages, survey};
use crate::grade::workspace::Workspace;
use crate::os::signals::Interrupts;
use crate::process::confinement::Confinement;
use crate::process::reexec;
use crate::view::diagnostic::Diagnostic;

/// A file's size and its time of change, which tell that it has been replaced.
type Stamp = Option<(u64, SystemTime)>;

pub struct Toolchain<'a> {
    pub compiler: Compiler,
    pub checks: Checks,
    /// The object file that goes into each library.
    pub shim: Vec<u8>,
    /// What it, and what it builds, run under. `None` with `--unconfined`.
    pub confinement: Option<Confinement>,
    pub(super) cache: Cache,
    /// Stands for all that its output depends on, besides its input.
    identity: Key,
    /// Holds the driver.
    home: Workspace<'a>,
}

impl<'a> Toolchain<'a> {
    pub fn find(is_confined: bool, jobs: NonZeroUsize, interrupts: &'a Interrupts) -> Result<Self> {
        let compiler = Compiler::find()?;
        // An unconfined compiler may depend on any file or variable, so nothing of it is kept.
        let cache = if is_confined { Cache::of_user() } else { Cache::default() };
        // Only our own code is built here, so the compiler may read whatever it wants.
        let reads_all = is_confined.then(|| Confinement { readable: vec!["/".into()] });
        let home = Workspace::new(None, reads_all, interrupts)?;

        let programs = compiler.programs().into_iter().chain(std::env::current_exe());
        let programs = Vec::from_iter(programs.map(|it| (stamp(&it), it.into_os_string())));
        let key = Key::of(&(compiler.line("", &[]), programs, reexec::toolchain_variables()))?;
        let stamps_of =
            |setup: &DriverBuild| Vec::from_iter(setup.files.iter().map(|it| stamp(it)));
        let kept = cache.get::<(Vec<Stamp>, DriverBuild)>(key);
        let setup = match kept
            .filter(|(stamps, it)| *stamps == stamps_of(it) && it.install(&home).is_ok())
        {
            Some((_, setup)) => setup,
            None => {
                let attempt = |has_sanitizers| {
                    Attempt { compiler: &compiler, home: &home, has_sanitizers, jobs }.run()
                };
                let setup = attempt(true).or_else(|_| attempt(false));
                let setup = setup.map_err(|error| refusal(&compiler, &error))?;
                // The sanitizers may have failed for a passing reason, such as a limit on memory.
                if setup.checks.has_sanitizers {
                    cache.put(key, &(stamps_of(&setup), &setup));
                }
                setup
            }
        };
        let identity = Key::of(&(key, stamps_of(&setup)))?;
        let confinement = is_confined.then(|| survey::confinement(&setup.files));
        let DriverBuild { checks, shim, .. } = setup;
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

fn stamp(path: &Path) -> Stamp {
    let about = path.metadata().ok()?;
    Some((about.len(), about.modified().ok()?))
}

fn refusal(compiler: &Compiler, error: &anyhow::Error) -> Diagnostic {
    let help = "name gcc or clang in CC. If TMPDIR does not allow programs to run, set it to a \
                folder that does. If permission is denied for a file of the compiler's, try \
                --unconfined";
    let title = format!("cannot build and run a C program with `{}`: {error:#}", compiler.name);
    let is_machines = messages::lack_of_resources(&title).is_some() || title.contains("ulimit");
    if is_machines { Diagnostic::error(title) } else { Diagnostic::error(title).help(help) }
}
