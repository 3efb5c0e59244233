//! Running cases in the executables that were built.

use std::fs;
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use super::lines::Lines;
use super::record::{Address, Recording};
use super::script::script;
use crate::grade::course::{Function, FunctionCase, Interface, Unit};
use crate::grade::workspace::{BUILD, Workspace};

/// The driver's exit code when the trouble is the machine's.
const TROUBLE: i32 = 4;
const MAX_RECORD_BYTES: u64 = 64 << 20;

/// Runs the student's code. The checks know only this, so that tests can give them a fake.
pub trait Driver: Sync {
    /// Runs cases of one [`Unit`], each in a fresh process, and returns at least one recording.
    /// It stops after a hang on a small case, because each hang takes long.
    fn run(&self, cases: &[FunctionCase]) -> Result<Vec<Recording>>;

    /// The file and the line that an address came from, if that is one of the project's.
    fn locate(&self, unit: Unit, address: Address) -> Option<(&str, usize)>;
}

/// The name of the executable that has the functions of `unit`.
pub fn executable(unit: Unit) -> &'static str {
    if unit == Unit::Tests { "tests" } else { "game" }
}

pub struct Executables<'a> {
    workspace: &'a Workspace<'a>,
    interface: Interface,
    /// The line tables of the game and of the tests. Each is read at its first failure.
    lines: [OnceLock<Lines>; 2],
}

impl<'a> Executables<'a> {
    pub fn new(workspace: &'a Workspace<'a>, interface: Interface) -> Self {
        Self { workspace, interface, lines: Default::default() }
    }

    /// Makes a folder with the script of `cases`, and returns it and the command that runs that.
    fn prepare(&self, cases: &[FunctionCase]) -> Result<(String, Vec<String>)> {
        let unit = cases.first().context("no case to run")?.function.unit();
        let folder = self.workspace.fresh_name("run");
        self.workspace.write(format!("{folder}/script"), &script(cases, self.interface))?;
        let program =
            self.workspace.path(BUILD).join(executable(unit)).to_string_lossy().into_owned();
        Ok((folder, vec![program, "script".into(), "records".into()]))
    }

    /// Hands the terminal to gdb, stopped at the start of the last call of `case`.
    pub fn debug(&self, case: &FunctionCase, name: &str) -> Result<()> {
        let (folder, words) = self.prepare(std::slice::from_ref(case))?;
        let name = if case.function == Function::Main { "judge_main" } else { name };
        // Where the driver stops the call, gdb shows the student's line and not the driver's.
        let commands = format!(
            "set confirm off\n\
             break at_stop\ncommands\nsilent\necho The judge stops the call here:\\n\n\
             frame function {name}\nend\n\
             tbreak before_last_call\nrun\ntbreak {name}\ncontinue\n"
        );
        self.workspace.write(format!("{folder}/commands"), commands.as_bytes())?;
        let mut gdb = Command::new("gdb");
        gdb.current_dir(self.workspace.path(folder)).args(["-q", "-x", "commands"]);
        gdb.arg("--args").args(words).arg("--debug").status().context("cannot run gdb")?;
        Ok(())
    }
}

impl Driver for Executables<'_> {
    fn run(&self, cases: &[FunctionCase]) -> Result<Vec<Recording>> {
        let (folder, words) = self.prepare(cases)?;
        let finished = self.workspace.run(&words, &folder)?;
        let records = self.workspace.read(format!("{folder}/records"), MAX_RECORD_BYTES);
        let _ = fs::remove_dir_all(self.workspace.path(folder));
        let log = finished.log.trim();
        ensure!(finished.code != Some(TROUBLE), "cannot run the cases; is the disk full? {log}");
        Ok(Recording::read_all(&records))
    }

    fn locate(&self, unit: Unit, address: Address) -> Option<(&str, usize)> {
        let read = || Lines::of(&self.workspace.path(BUILD).join(executable(unit)));
        self.lines[usize::from(unit == Unit::Tests)].get_or_init(read).at(address)
    }
}
