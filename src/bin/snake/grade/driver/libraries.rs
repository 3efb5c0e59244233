//! Running cases against the libraries that were built.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};

use super::debugger;
use super::lines::Lines;
use super::record::{Address, Recording};
use super::script::script;
use crate::grade::course::{FunctionCase, Interface, Unit};
use crate::grade::workspace::{BUILD, Workspace};

/// The driver's exit code when the trouble is the machine's.
pub const EXIT_TROUBLE: i32 = 4;
const MAX_RECORD_BYTES: u64 = 64 << 20;

/// Runs the student's code. The checks know only this, so that tests can give them a fake.
pub trait Driver: Sync {
    /// Runs cases of one [`Unit`], each in a fresh process, and returns at least one recording.
    /// It stops after a hang on a small case, because each hang takes long.
    fn run(&self, cases: &[FunctionCase]) -> Result<Vec<Recording>>;

    /// The file and the line that an address came from, if that is one of the project's.
    fn locate(&self, unit: Unit, address: Address) -> Option<(String, usize)>;
}

/// A build of the student's code that the driver can load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    Checked,
    /// It has probes in the functions that have failed. Its line numbers mean nothing.
    Traced,
}

impl Library {
    /// The path in [`BUILD`] of the file that has the functions of `unit`.
    pub fn path(self, unit: Unit) -> String {
        let program = if unit == Unit::Tests { "tests" } else { "game" };
        format!(".judge/{program}{}.so", if self == Self::Traced { "-traced" } else { "" })
    }
}

pub struct Libraries<'a> {
    workspace: &'a Workspace<'a>,
    /// The driver's executable.
    driver: PathBuf,
    library: Library,
    interface: Interface,
    /// The line tables of the game and of the tests. Each is read at its first failure.
    lines: [OnceLock<Lines>; 2],
}

impl<'a> Libraries<'a> {
    pub fn new(
        workspace: &'a Workspace<'a>,
        driver: PathBuf,
        library: Library,
        interface: Interface,
    ) -> Self {
        Self { workspace, driver, library, interface, lines: Default::default() }
    }

    fn path(&self, unit: Unit) -> PathBuf {
        self.workspace.path(BUILD).join(self.library.path(unit))
    }

    /// Makes a folder with the script of `cases`, and returns it and the command that runs that.
    fn prepare(&self, cases: &[FunctionCase]) -> Result<(String, Vec<String>)> {
        let unit = cases.first().context("no case to run")?.function.unit();
        let folder = self.workspace.fresh_name("run");
        self.workspace.write(format!("{folder}/script"), &script(cases, self.interface))?;
        // Each run gets a copy, because the code may change whatever it can load.
        self.workspace.write(format!("{folder}/library"), &fs::read(self.path(unit))?)?;
        let words = [&self.driver.to_string_lossy(), "./library", "script", "records"];
        Ok((folder, words.map(String::from).into()))
    }

    /// Opens the last call of `case`, which is of the function `name`, in a debugger.
    pub fn debug(&self, case: &FunctionCase, name: &str) -> Result<()> {
        let (folder, words) = self.prepare(std::slice::from_ref(case))?;
        debugger::open(&self.workspace.path(folder), &words, name)
    }
}

impl Driver for Libraries<'_> {
    fn run(&self, cases: &[FunctionCase]) -> Result<Vec<Recording>> {
        let (workspace, (folder, words)) = (self.workspace, self.prepare(cases)?);
        let finished = workspace.run(&words, &folder)?;
        let records = workspace.read(format!("{folder}/records"), MAX_RECORD_BYTES);
        // On a full disk the code's own writes fail, which would look like a bug of its own.
        let probe = workspace.fresh_name("room");
        workspace.write(&probe, &[1; 16 << 10])?;
        let _ =
            (fs::remove_file(workspace.path(probe)), fs::remove_dir_all(workspace.path(folder)));

        let is_killed = finished.status.is_some_and(|status| status.code().is_none());
        let has_trouble = finished.status.is_some_and(|status| status.code() == Some(EXIT_TROUBLE));
        match Recording::read_all(&records, finished.excess) {
            Some(recordings) if !is_killed && !has_trouble => Ok(recordings),
            _ => finished
                .ensure_worked()
                .and(Err(anyhow!("the driver left no record")))
                .context("cannot run the cases"),
        }
    }

    fn locate(&self, unit: Unit, address: Address) -> Option<(String, usize)> {
        let lines = &self.lines[usize::from(unit == Unit::Tests)];
        lines.get_or_init(|| Lines::of(&self.path(unit))).at(address)
    }
}
