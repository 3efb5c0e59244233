//! A compiler that has been shown to work, and the driver that it has built.
//!
//! It has to judge a program of ours first, so that its own faults are never taken for a student's.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::compiler::{Checks, Compiler, FIXED_ADDRESS, LIBRARY_CODE, LIBRARY_LINK, SANITIZERS};
use super::{messages, survey};
use crate::grade::course::{Call, Function, FunctionCase, Interface, Step, Unit};
use crate::grade::driver::record::{Access, Target, Why};
use crate::grade::driver::{self, Driver, Libraries, Library};
use crate::grade::workspace::{BUILD, JUDGE, PROJECT, Workspace};
use crate::os::signals::Interrupts;
use crate::process::confinement::Confinement;
use crate::view::diagnostic::Diagnostic;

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

/// With some versions of Xcode, AddressSanitizer spins before `main`, so this limits the time.
const START_DRIVER: &str = "ulimit -t 5; LD_DEBUG=files exec ./driver";

pub struct Toolchain<'a> {
    pub compiler: Compiler,
    pub checks: Checks,
    /// What it, and what it builds, run under. `None` with `--unconfined`.
    pub confinement: Option<Confinement>,
    /// Holds the driver and the shim, which are the same for every project.
    home: Workspace<'a>,
}

impl<'a> Toolchain<'a> {
    pub fn find(is_confined: bool, interrupts: &'a Interrupts) -> Result<Self> {
        let compiler = Compiler::find()?;
        // Only our own code is built here, so the compiler may read whatever it wants.
        let confinement = is_confined.then(|| Confinement { readable: vec!["/".into()] });
        let home = Workspace::new(None, confinement.clone(), interrupts)?;
        for (name, text) in driver::FILES.into_iter().chain([("sample.c", SAMPLE)]) {
            home.write(format!("{BUILD}/{name}"), text.as_bytes())?;
        }
        let mut found = Self { compiler, checks: Checks::default(), confinement, home };
        match found.set_up(true, interrupts).or_else(|_| found.set_up(false, interrupts)) {
            Ok(()) => Ok(found),
            Err(error) => Err(found.refusal(&error).into()),
        }
    }

    fn refusal(&self, error: &anyhow::Error) -> Diagnostic {
        let help = "name gcc or clang in CC. If TMPDIR does not allow programs to run, set it to a \
                    folder that does. If permission is denied for a file of the compiler's, try \
                    --unconfined";
        let name = &self.compiler.name;
        let title = format!("cannot build and run a C program with `{name}`: {error:#}");
        let is_machines = messages::lack_of_resources(&title).is_some() || title.contains("ulimit");
        if is_machines { Diagnostic::error(title) } else { Diagnostic::error(title).help(help) }
    }

    fn set_up(&mut self, has_sanitizers: bool, interrupts: &Interrupts) -> Result<()> {
        self.build_driver(has_sanitizers)?;
        let started = self.home.run(&["sh", "-c", START_DRIVER].map(String::from), BUILD)?;
        started.ensure_worked()?;
        if let Some(confinement) = &mut self.confinement {
            let log = survey::log(&self.compiler, &self.home, "sample.c")? + &started.log;
            confinement.readable = survey::files_named_in(&log);
        }
        let workspace = Workspace::new(None, self.confinement.clone(), interrupts)?;
        self.checks = self.build_sample(&workspace, has_sanitizers)?;
        self.checks.has_lines = self.judge_sample(&workspace)?;
        Ok(())
    }

    fn build_driver(&self, has_sanitizers: bool) -> Result<()> {
        let (define, link) = if has_sanitizers { ("-DSANITIZED", SANITIZERS) } else { ("", "") };
        [
            format!("-std=gnu99 -O1 -fno-builtin {LIBRARY_CODE} -c shim.c"),
            format!("-std=gnu99 -O0 -fno-omit-frame-pointer {FIXED_ADDRESS} {define} -c driver.c"),
            format!("{FIXED_ADDRESS} {link} -rdynamic driver.o -o driver -ldl"),
        ]
        .iter()
        .try_for_each(|flags| self.compiler.run(&self.home, flags, &[])?.ensure_worked())
    }

    /// Builds the sample as a student's code is built, with as many checks as the compiler takes.
    fn build_sample(&self, workspace: &Workspace<'_>, has_sanitizers: bool) -> Result<Checks> {
        let (source, shim) = (format!("{PROJECT}sample.c"), format!("{JUDGE}shim.o"));
        workspace.write(format!("{BUILD}/{source}"), SAMPLE.as_bytes())?;
        workspace.write(format!("{BUILD}/{shim}"), &self.shim()?)?;
        let run = |flags: &str, rest| self.compiler.run(workspace, flags, rest)?.ensure_worked();
        let compile = ["-c", &source];
        let attempt = |has_steps, has_pattern| {
            let checks = Checks { has_sanitizers, has_steps, has_pattern, has_lines: false };
            run(&checks.flags(true), &compile).map(|()| checks)
        };
        let checks = attempt(true, true)
            .or_else(|_| attempt(true, false))
            .or_else(|_| attempt(false, true))
            .or_else(|_| attempt(false, false))?;
        let library = Library::Checked.path(Unit::Game);
        self.compiler
            .run(workspace, LIBRARY_LINK, &["sample.o", &shim, "-o", &library])?
            .ensure_worked()?;
        Ok(checks)
    }

    /// Fails unless the driver finds the sample's bug. Returns whether its line is found too.
    fn judge_sample(&self, workspace: &Workspace<'_>) -> Result<bool> {
        let interface = Interface::each_naming().next().context("the course has no edition")?;
        let libraries = Libraries::new(workspace, self.driver(), Library::Checked, interface);
        let call = Step::Call(Call::new(Function::CreateDefault, ""));
        let case = FunctionCase::new(Function::CreateDefault, vec![call]);
        let block = match libraries.run(&[case])?.pop().and_then(|it| Some(it.stop?.why)) {
            Some(Why::Access(Access { target: Target::Heap(block), .. })) => Some(block),
            Some(Why::Overwritten(block)) => Some(block),
            _ => None,
        };
        ensure!(block.is_some(), "the judge's checks miss a bug in what it builds");
        Ok(block.and_then(|it| libraries.locate(Unit::Game, it.allocated_at)).is_some())
    }

    pub fn driver(&self) -> PathBuf {
        self.home.path(BUILD).join("driver")
    }

    /// The object file that goes into each library.
    pub fn shim(&self) -> Result<Vec<u8>> {
        Ok(std::fs::read(self.home.path(BUILD).join("shim.o"))?)
    }
}
