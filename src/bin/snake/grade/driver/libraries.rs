//! Running cases against the libraries that were built.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};

use super::lines::Lines;
use super::record::{Address, Batch, Recording};
use super::script::script;
use super::{debugger, imports};
use crate::grade::course::{FunctionCase, Interface, Unit};
use crate::grade::source::BadSubmission;
use crate::grade::workspace::{BUILD, MachineLimit, Workspace};
use crate::os::bounded;

/// The driver's exit code when it gives up for a reason that is not the student's fault.
pub const EXIT_TROUBLE: i32 = 4;
/// Its exit code when the student's code has taken away the files that it needs.
const EXIT_DISTURBED: i32 = 5;
const MAX_RECORD_BYTES: u64 = 64 << 20;

/// Runs the student's code. It is a trait so that the tests of `check` can use a fake.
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
        let name = match (self, unit) {
            (Self::Checked, Unit::Game | Unit::Main) => "game.so",
            (Self::Checked, Unit::Tests) => "tests.so",
            (Self::Traced, Unit::Game | Unit::Main) => "game-traced.so",
            (Self::Traced, Unit::Tests) => "tests-traced.so",
        };
        format!(".judge/{name}")
    }
}

pub struct Libraries<'a> {
    workspace: &'a Workspace<'a>,
    /// The driver's executable.
    driver: PathBuf,
    library: Library,
    interface: Interface,
    /// Each library's table of lines is read when a failure first needs it.
    game_lines: OnceLock<Lines>,
    test_lines: OnceLock<Lines>,
}

impl<'a> Libraries<'a> {
    pub fn new(
        workspace: &'a Workspace<'a>,
        driver: PathBuf,
        library: Library,
        interface: Interface,
    ) -> Self {
        Self {
            workspace,
            driver,
            library,
            interface,
            game_lines: OnceLock::new(),
            test_lines: OnceLock::new(),
        }
    }

    fn path(&self, unit: Unit) -> PathBuf {
        self.workspace.path(BUILD).join(self.library.path(unit))
    }

    /// Makes a folder with the script of `cases`. Returns the folder, and the command to run in it.
    fn prepare(&self, cases: &[FunctionCase]) -> Result<(String, Vec<String>)> {
        let unit = cases.first().context("no case to run")?.function.unit();
        let folder = self.workspace.fresh_name("run");
        let library = fs::read(self.path(unit))?;
        let script = script(cases, self.interface, imports::are_stateless(&library));
        self.workspace.write(format!("{folder}/script"), &script)?;
        self.workspace.write(format!("{folder}/records"), b"")?;
        // Each run gets its own copy of the library, because the student's code can write to it.
        self.workspace.write(format!("{folder}/library"), &library)?;
        let words = [&self.driver.to_string_lossy(), "./library", "script", "records"];
        Ok((folder, words.map(String::from).into()))
    }

    /// Opens the last call of `case`, which is of the function `name`, in a debugger.
    pub fn debug(&self, case: &FunctionCase, name: &str) -> Result<()> {
        let (folder, words) = self.prepare(std::slice::from_ref(case))?;
        debugger::open(&self.workspace.path(folder), &words, name)
    }

    /// Starts the driver once. It runs the first of the `cases`, and usually all.
    fn run_batch(&self, cases: &[FunctionCase]) -> Result<Batch> {
        let (folder, words) = self.prepare(cases)?;
        // The driver removes the file's name, so it is opened first.
        let records_file = File::open(self.workspace.path(&folder).join("records"))?;
        let finished = self.workspace.run(&words, &folder)?;
        let (records, _) = bounded::read(records_file, MAX_RECORD_BYTES)?;
        self.workspace.ensure_disk_has_room()?;
        let _ = fs::remove_dir_all(self.workspace.path(folder));

        let code = finished.status.map(|status| status.code());
        let is_killed = code == Some(None);
        let has_trouble = code == Some(Some(EXIT_TROUBLE));
        let disturbance = (code == Some(Some(EXIT_DISTURBED))).then(|| finished.last_words());
        if !is_killed
            && !has_trouble
            && let Some(batch) = Batch::read(&records, finished.excess, disturbance)
        {
            return Ok(batch);
        }
        let error = match finished.ensure_worked() {
            Ok(()) => anyhow!("the driver left no record"),
            Err(_) if finished.log.contains("cannot map zero-fill pages") => {
                return Err(BadSubmission::huge_variables().into());
            }
            Err(_) if has_trouble => MachineLimit(finished.last_words()).into(),
            Err(error) => error,
        };
        Err(error.context("cannot run the cases"))
    }
}

impl Driver for Libraries<'_> {
    fn run(&self, cases: &[FunctionCase]) -> Result<Vec<Recording>> {
        let mut recordings = Vec::new();
        loop {
            let batch = self.run_batch(&cases[recordings.len()..])?;
            recordings.extend(batch.recordings);
            if !batch.is_paused || recordings.len() >= cases.len() {
                recordings.truncate(cases.len());
                return Ok(recordings);
            }
        }
    }

    fn locate(&self, unit: Unit, address: Address) -> Option<(String, usize)> {
        let lines = if unit == Unit::Tests { &self.test_lines } else { &self.game_lines };
        lines.get_or_init(|| Lines::of(&self.path(unit))).at(address)
    }
}
