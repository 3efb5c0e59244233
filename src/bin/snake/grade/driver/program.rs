//! Running the student's real program: the plain build, with none of our checks in it.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::grade::course::{Command, Source};
use crate::grade::workspace::Workspace;
use crate::os::{bounded, platform};

/// A program that has `strlen` in its loops' conditions takes a second or two on the largest board.
const MAX_PROCESSOR_TIME: Duration = Duration::from_secs(10);

pub struct Program<'a> {
    pub workspace: &'a Workspace<'a>,
    pub executable: PathBuf,
}

/// How a run of the program ended.
#[derive(Debug)]
pub enum Ending {
    /// `output` is the start of the output file, if there is one.
    Exited { code: i32, output: Option<Vec<u8>> },
    /// The name of the signal.
    Crashed(String),
    /// It reached a limit of ours or of the machine's, which shows no bug.
    Stopped,
}

impl Program<'_> {
    /// Runs a `command` that writes to a file, on `board`.
    pub fn run(&self, command: Command, board: &[u8]) -> Result<Ending> {
        let workspace = self.workspace;
        let folder = workspace.fresh_name("run");
        let mut words = Vec::from_iter(command.words().into_iter().map(String::from));
        words[0] = self.executable.to_string_lossy().into_owned();
        let input = format!("{folder}/{}", command.input_name());
        workspace.write(&input, board)?;

        let stdin = if command.source == Source::Stdin { Some(&*input) } else { None };
        let status = workspace.run_quietly(&words, &folder, stdin, MAX_PROCESSOR_TIME)?;
        let output_path = workspace.path(&folder).join(command.output_name().unwrap_or_default());
        let output = bounded::read_file(&output_path, 2 * board.len() as u64);
        workspace.ensure_disk_has_room()?;
        let _ = fs::remove_dir_all(workspace.path(folder));

        let Some(status) = status else { return Ok(Ending::Stopped) };
        Ok(match (status.code(), platform::fatal_signal(status)) {
            (Some(code), _) => Ending::Exited { code, output },
            (_, Some(signal)) if platform::is_programs_own_crash(status) => Ending::Crashed(signal),
            _ => Ending::Stopped,
        })
    }
}
