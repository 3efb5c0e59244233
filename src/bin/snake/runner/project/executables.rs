//! Running cases in the executables that were built.

use std::fs;
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use snake::judge::ProblemError;
use snake::judge::functions::{Case, Driver, Function, Interface, Place, Run, Unit};

use super::Sources;
use super::build::{BUILD, executable};
use super::lines::Lines;
use super::scratch::Scratch;
use super::script::script;

/// The driver's exit code when the fault is the machine's.
const TROUBLE: i32 = 4;
const MOST_RECORD_BYTES: u64 = 64 << 20;

pub(super) struct Executables<'a> {
    sources: &'a Sources,
    scratch: &'a Scratch<'a>,
    interface: Interface,
    /// Of the game and of the tests, read at the first failure.
    lines: [OnceLock<Lines>; 2],
}

impl<'a> Executables<'a> {
    pub(super) fn new(
        sources: &'a Sources,
        scratch: &'a Scratch<'a>,
        interface: Interface,
    ) -> Self {
        Self { sources, scratch, interface, lines: Default::default() }
    }

    /// Makes a folder with the script of `cases`, and returns it and the command that runs that.
    fn prepare(&self, cases: &[Case]) -> Result<(String, Vec<String>)> {
        let unit = cases.first().context("no case to run")?.function.unit();
        let folder = self.scratch.fresh_name("run");
        self.scratch
            .write(format!("{folder}/script"), &script(cases, self.interface.loads_by_name))?;
        let program =
            self.scratch.path(BUILD).join(executable(unit)).to_string_lossy().into_owned();
        Ok((folder, vec![program, "script".into(), "records".into()]))
    }

    /// Hands the terminal to gdb, stopped at the start of the last call of `case`.
    pub(super) fn debug(&self, case: &Case, name: &str) -> Result<()> {
        let (folder, words) = self.prepare(std::slice::from_ref(case))?;
        let name = if case.function == Function::Main { "judge_main" } else { name };
        // Where the driver stops the call, gdb shows the student's line and not the driver's.
        let commands = format!(
            "set confirm off\n\
             break at_stop\ncommands\nsilent\necho The judge stops the call here:\\n\n\
             frame function {name}\nend\n\
             tbreak before_last_call\nrun\ntbreak {name}\ncontinue\n"
        );
        self.scratch.write(format!("{folder}/commands"), commands.as_bytes())?;
        let mut gdb = Command::new("gdb");
        gdb.current_dir(self.scratch.path(folder)).args(["-q", "-x", "commands"]);
        gdb.arg("--args").args(words).arg("--debug").status().context("cannot run gdb")?;
        Ok(())
    }
}

impl Driver for Executables<'_> {
    fn run(&self, cases: &[Case]) -> Result<Vec<Run>, ProblemError> {
        let (folder, words) = self.prepare(cases)?;
        let finished = self.scratch.run(&words, &folder)?;
        let records = self.scratch.read(format!("{folder}/records"), MOST_RECORD_BYTES);
        let _ = fs::remove_dir_all(self.scratch.path(folder));
        if finished.code == Some(TROUBLE) {
            return Err(
                format!("cannot run the cases; is the disk full? {}", finished.log.trim()).into()
            );
        }
        // A process that is killed leaves half a line.
        let lines = records.split(|&byte| byte == b'\n');
        Ok(Run::from_records(lines.filter_map(|line| serde_json::from_slice(line).ok())))
    }

    fn locate(&self, unit: Unit, address: u64) -> Option<Place> {
        let read = || Lines::of(&self.scratch.path(BUILD).join(executable(unit)));
        let (path, line) =
            self.lines[usize::from(unit == Unit::Tests)].get_or_init(read).at(address)?;
        self.place(path, line)
    }

    fn place(&self, path: &str, line: usize) -> Option<Place> {
        self.sources.place(path, line)
    }
}
