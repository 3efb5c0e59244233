//! Building the driver, and showing that the compiler works.
//!
//! It has to find a bug in a program of ours first, so that its own faults are never taken for a
//! student's.

use std::collections::BTreeSet;
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::compiler::{Checks, Compiler, FIXED_ADDRESS, LIBRARY_CODE, LIBRARY_LINK, SANITIZERS};
use super::{messages, survey};
use crate::grade::course::{Call, CaseStep, Function, FunctionCase, Interface, Unit};
use crate::grade::driver::record::{Access, PointerTarget, Why};
use crate::grade::driver::{self, Driver, Libraries, Library};
use crate::grade::workspace::{BUILD, JUDGE, MachineLimit, PROJECT, Workspace};
use crate::os::platform;
use crate::process::pool::side_by_side;

/// A program with one known bug, in the function that the driver knows by the number 0.
const SAMPLE: &str = r#"
#include <stdlib.h>
__attribute__((visibility("default"))) long __snake_call_0(void) {
  volatile char *block = malloc(1);
  block[1] = 0;
  return 0;
}
int main(void) { return 0; }
"#;

/// What is the same for every project.
#[derive(Serialize, Deserialize)]
pub struct DriverBuild {
    pub checks: Checks,
    /// The object file that goes into each library.
    pub shim: Vec<u8>,
    driver: Vec<u8>,
    /// The toolchain's files and folders.
    pub files: BTreeSet<PathBuf>,
}

impl DriverBuild {
    /// Puts the driver of an earlier run into `home`, and fails unless it still starts.
    pub fn install(&self, home: &Workspace<'_>) -> Result<()> {
        home.write(driver_in(home), &self.driver)?;
        platform::try_to_set_mode(&driver_in(home), 0o700);
        start_driver(home).map(drop)
    }
}

pub fn driver_in(home: &Workspace<'_>) -> PathBuf {
    home.path(BUILD).join("driver")
}

/// Returns what the system's loader printed.
fn start_driver(home: &Workspace<'_>) -> Result<String> {
    // With some versions of Xcode, AddressSanitizer spins before `main`, so this limits the time.
    let script = r#"ulimit -t 5; LD_DEBUG=files exec "$0""#;
    let words = ["sh", "-c", script, &driver_in(home).to_string_lossy()].map(String::from);
    let started = home.run(&words, &home.fresh_name("start"))?;
    let has_trouble = started.status.and_then(|status| status.code()) == Some(driver::EXIT_TROUBLE);
    if has_trouble || messages::lack_of_resources(&started.log).is_some() {
        bail!(MachineLimit(started.last_words()));
    }
    started.ensure_worked()?;
    Ok(started.log)
}

pub struct Attempt<'a> {
    pub compiler: &'a Compiler,
    /// Where our own code is built, and the driver stays.
    pub home: &'a Workspace<'a>,
    pub has_sanitizers: bool,
    pub jobs: NonZeroUsize,
}

/// What the driver is tried on.
struct BuiltSample<'a> {
    /// Holds its library.
    workspace: Workspace<'a>,
    checks: Checks,
    /// The files that the compiler used.
    files: BTreeSet<PathBuf>,
}

impl<'a> Attempt<'a> {
    pub fn run(&self) -> Result<DriverBuild> {
        for (name, text) in driver::FILES.into_iter().chain([("sample.c", SAMPLE)]) {
            self.home.write(format!("{BUILD}/{name}"), text.as_bytes())?;
        }
        let (log, BuiltSample { mut workspace, checks, mut files }) =
            side_by_side(self.jobs, || self.build_driver(), || self.build_sample())?;
        files.extend(survey::files_named_in(&log, self.home));
        workspace.set_toolchain(survey::readable(&files));
        let has_lines = self.judge(&workspace)?;
        let shim = self.read("shim.o")?;
        let driver = self.read("driver")?;
        Ok(DriverBuild { checks: Checks { has_lines, ..checks }, shim, driver, files })
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        Ok(fs::read(self.home.path(BUILD).join(name))?)
    }

    /// Returns a log that names the files which the driver loads.
    fn build_driver(&self) -> Result<String> {
        let (define, link) =
            if self.has_sanitizers { ("-DSANITIZED", SANITIZERS) } else { ("", "") };
        for flags in [
            format!("-std=gnu99 -O0 -fno-omit-frame-pointer {FIXED_ADDRESS} {define} -c driver.c"),
            format!("{FIXED_ADDRESS} {link} -rdynamic driver.o -o driver -ldl"),
        ] {
            self.compiler.run(self.home, &flags, &[])?.ensure_worked()?;
        }
        start_driver(self.home)
    }

    /// Builds the sample as a student's code is built, with as many checks as the compiler takes.
    fn build_sample(&self) -> Result<BuiltSample<'a>> {
        let Self { compiler, home, .. } = *self;
        let flags = format!("-std=gnu99 -O1 -fno-builtin {LIBRARY_CODE} -c shim.c");
        compiler.run(home, &flags, &[])?.ensure_worked()?;
        let files = survey::compilers_files(compiler, home, "sample.c")?;

        let workspace = home.another(survey::readable(&files))?;
        let source = format!("{PROJECT}sample.c");
        let shim = format!("{JUDGE}shim.o");
        workspace.write(format!("{BUILD}/{source}"), SAMPLE.as_bytes())?;
        workspace.write(format!("{BUILD}/{shim}"), &self.read("shim.o")?)?;
        let checks = self.compile_sample(&workspace, &source)?;
        let library = Library::Checked.path(Unit::Game);
        compiler
            .run(&workspace, LIBRARY_LINK, &["sample.o", &shim, "-o", &library])?
            .ensure_worked()?;
        Ok(BuiltSample { workspace, checks, files })
    }

    /// Returns the most checks with which `source` compiles.
    fn compile_sample(&self, workspace: &Workspace<'_>, source: &str) -> Result<Checks> {
        let has_sanitizers = self.has_sanitizers;
        let mut complaint = String::new();
        for (has_steps, has_pattern) in [(true, true), (true, false), (false, true), (false, false)]
        {
            let checks = Checks { has_sanitizers, has_steps, has_pattern, has_lines: false };
            let compiled = self.compiler.run(workspace, &checks.flags(true), &["-c", source])?;
            if compiled.has_worked() {
                return Ok(checks);
            }
            complaint = compiled.last_words();
        }
        bail!(complaint)
    }

    /// Fails unless the driver finds the sample's bug. Returns whether its line is found too.
    fn judge(&self, workspace: &Workspace<'_>) -> Result<bool> {
        let interface = Interface::each_naming().next().context("the course has no edition")?;
        let libraries =
            Libraries::new(workspace, driver_in(self.home), Library::Checked, interface);
        let call = CaseStep::Call(Call::new(Function::CreateDefault, ""));
        let case = FunctionCase::new(Function::CreateDefault, vec![call]);
        let stop = libraries.run(&[case])?.pop().and_then(|recording| recording.stop);
        match stop.map(|stop| stop.why) {
            Some(
                Why::Access(Access { target: PointerTarget::Heap(block), .. })
                | Why::Overwritten(block),
            ) => Ok(libraries.locate(Unit::Game, block.allocated_at).is_some()),
            _ => bail!("the judge's checks miss a bug in what it builds"),
        }
    }
}
