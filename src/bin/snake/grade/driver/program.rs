//! Running the student's real program: the plain build, with none of our checks in it.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::Result;

use crate::grade::course::{Command, Source};
use crate::grade::workspace::Workspace;
use crate::os::{bounded, platform};

/// A program that has `strlen` in its loops' conditions takes a second or two on the largest board.
const MAX_PROCESSOR_TIME: Duration = Duration::from_secs(10);
/// No confined program can write more. On standard output, debugging prints may take that much.
const MAX_OUTPUT_BYTES: u64 = 64 << 20;

pub struct Program<'a> {
    pub workspace: &'a Workspace<'a>,
    pub executable: PathBuf,
}

/// How a run of the program ended.
#[derive(Debug)]
pub enum Ending {
    /// `output` is what it wrote where the board should go, or `None` if it made no such file.
    Exited { code: i32, output: Option<Vec<u8>> },
    /// The name of the signal.
    Crashed(String),
    /// It reached a limit of ours or of the machine's, which shows no bug.
    Stopped,
}

impl Program<'_> {
    pub fn run(&self, command: Command, board: &[u8]) -> Result<Ending> {
        let workspace = self.workspace;
        let folder = workspace.fresh_name("run");
        let mut words = Vec::from_iter(command.words().into_iter().map(String::from));
        words[0] = self.executable.to_string_lossy().into_owned();
        let input = format!("{folder}/{}", command.input_name());
        workspace.write(&input, board)?;

        let output_name = command.output_name();
        let output_path = workspace.path(&folder).join(output_name.unwrap_or(".stdout"));
        let stdin = match command.source {
            Source::Stdin => File::open(workspace.path(input))?.into(),
            _ => Stdio::null(),
        };
        let stdout = match output_name {
            Some(_) => Stdio::null(),
            None => File::create(&output_path)?.into(),
        };
        let status =
            workspace.run_with_streams(&words, &folder, stdin, stdout, MAX_PROCESSOR_TIME)?;
        let output = bounded::read_file(&output_path, MAX_OUTPUT_BYTES);
        workspace.ensure_disk_has_room()?;
        let _ = fs::remove_dir_all(workspace.path(folder));

        let is_cut = output.as_ref().is_some_and(|bytes| bytes.len() as u64 == MAX_OUTPUT_BYTES);
        let (Some(status), false) = (status, is_cut) else { return Ok(Ending::Stopped) };
        Ok(match (status.code(), platform::fatal_signal(status)) {
            (Some(code), _) => Ending::Exited { code, output },
            (_, Some(signal)) if platform::is_programs_own_crash(status) => Ending::Crashed(signal),
            _ => Ending::Stopped,
        })
    }
}
