//! The temporary folder in which a project is built and run. Every process starts here.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tempfile::TempDir;

use super::source::plain_path;
use crate::os::signals::Interrupts;
use crate::os::{bounded, platform};
use crate::process::child::{Ended, ProcessGroup};
use crate::process::confinement::{self, Confinement, Excess, Isolation, Role, Watch};
use crate::process::reexec;

/// The compiler runs in this subfolder, with the sources in [`PROJECT`] and our files in [`JUDGE`].
/// A file from the folder above the project's top lies beside those two.
pub const BUILD: &str = "snake-build";
pub const PROJECT: &str = "project/";
pub const JUDGE: &str = ".judge/";

/// How many processes may have to be stopped for time, at several seconds each.
const MAX_STALLS: usize = 8;
const LOG_ROOM: usize = 8 << 10;
const MAX_LOG_BYTES: u64 = 1 << 20;

pub struct Workspace<'a> {
    folder: TempDir,
    names: AtomicUsize,
    deadline: Option<Instant>,
    confinement: Confinement,
    interrupts: &'a Interrupts,
    /// How many processes we had to stop for time.
    stalls: AtomicUsize,
}

/// Why a project was given up.
#[derive(Debug, thiserror::Error)]
pub enum OutOfTime {
    #[error("the time for grading ran out")]
    Deadline,
    #[error(
        "grading was given up, because the code had to be stopped more than {MAX_STALLS} times"
    )]
    Stalls,
}

/// The machine has run out of something, so no other compiler or option would help.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MachineLimit(pub String);

/// What a process left.
pub struct Finished {
    /// `None` if we stopped it.
    pub status: Option<ExitStatus>,
    /// Why we stopped it.
    pub excess: Option<Excess>,
    /// The start of its standard output and standard error.
    pub log: String,
}

impl Finished {
    pub fn has_worked(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    /// Fails with the process's own last words, unless it has worked.
    pub fn ensure_worked(&self) -> Result<()> {
        ensure!(self.has_worked(), "{}", self.last_words());
        Ok(())
    }

    /// The last lines of its log that tell of an error, or else how it ended.
    pub fn last_words(&self) -> String {
        const MAX_LINES: usize = 4;
        let is_telling = |line: &&str| {
            // Apple's linker puts a missing name on an indented line of its own.
            let is_detail = line.starts_with(' ') && !line.ends_with("referenced from:");
            !is_detail && !line.contains(": warning: ") && !line.contains(": note: ")
        };
        let mut lines = Vec::from_iter(self.log.lines().filter(is_telling).map(String::from));
        lines.drain(..lines.len().saturating_sub(MAX_LINES));
        if let Some(excess) = self.excess {
            lines.push(format!("it {excess}"));
        }
        match self.status {
            Some(status) if lines.is_empty() => status.to_string(),
            _ => lines.join("; "),
        }
    }
}

impl<'a> Workspace<'a> {
    pub fn new(
        deadline: Option<Instant>,
        confinement: Confinement,
        interrupts: &'a Interrupts,
    ) -> Result<Self> {
        let folder = platform::private_folder().context("cannot make a temporary folder")?;
        Ok(Self {
            folder,
            names: AtomicUsize::new(0),
            deadline,
            confinement,
            interrupts,
            stalls: AtomicUsize::new(0),
        })
    }

    /// A new workspace, isolated as this one is, from which the `toolchain` can be read.
    pub fn another(&self, toolchain: Vec<PathBuf>) -> Result<Self> {
        let confinement = Confinement { isolation: self.confinement.isolation, toolchain };
        Self::new(self.deadline, confinement, self.interrupts)
    }

    pub fn set_toolchain(&mut self, toolchain: Vec<PathBuf>) {
        self.confinement.toolchain = toolchain;
    }

    pub fn path(&self, inside: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(inside)
    }

    /// A file name that has not been used here.
    pub fn fresh_name(&self, stem: &str) -> String {
        format!("{stem}-{}", self.names.fetch_add(1, Relaxed))
    }

    pub fn write(&self, inside: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        let path = self.path(inside);
        let write = || {
            if let Some(folder) = path.parent() {
                fs::create_dir_all(folder)?;
            }
            fs::write(&path, bytes)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// The start of a file that a process wrote, which may be missing, huge or no regular file.
    pub fn read(&self, inside: impl AsRef<Path>, limit: u64) -> Vec<u8> {
        bounded::read_file(&self.path(inside), limit).unwrap_or_default()
    }

    /// Runs the compiler in [`BUILD`]. It is stopped once it `has_written_too_much`.
    pub fn compile(
        &self,
        words: &[String],
        has_written_too_much: &dyn Fn() -> bool,
    ) -> Result<Finished> {
        self.run_as(Role::Compiler, words, BUILD, has_written_too_much)
    }

    /// Runs a student's code, confined to the subfolder `inside`, so that it cannot carry what it
    /// saw in one run, such as a hidden board, into another.
    pub fn run(&self, words: &[String], inside: &str) -> Result<Finished> {
        self.run_as(Role::Program, words, inside, &|| false)
    }

    fn run_as(
        &self,
        role: Role,
        words: &[String],
        inside: &str,
        has_written_too_much: &dyn Fn() -> bool,
    ) -> Result<Finished> {
        self.ensure_time_is_left()?;
        let folder = self.path(inside);
        let log_name = self.fresh_name("log");
        let group = self.spawn(role, words, &folder, &log_name)?;
        let mut watch = Watch::new(group.id(), role, &folder);
        let reason_to_stop = || {
            self.ensure_time_is_left()?;
            Ok(if has_written_too_much() { Some(Excess::Disk) } else { watch.excess() })
        };
        let (status, excess) = match group.wait(self.interrupts, reason_to_stop)? {
            Ended::ByItself(status) => (Some(status), None),
            Ended::Stopped(excess) => (None, Some(excess)),
        };
        if excess == Some(Excess::Time) {
            self.stalls.fetch_add(1, Relaxed);
        }

        let log = self.read(&log_name, MAX_LOG_BYTES);
        let log = String::from_utf8_lossy(&log).trim_end_matches('\0').to_owned();
        let _ = fs::remove_file(self.path(log_name));
        reexec::ensure_started(&log)?;
        Ok(Finished { status, excess, log })
    }

    fn spawn(
        &self,
        role: Role,
        words: &[String],
        folder: &Path,
        log_name: &str,
    ) -> Result<ProcessGroup> {
        let (program, arguments) = words.split_first().context("no program to run")?;
        fs::create_dir_all(folder).context("cannot make a temporary folder")?;
        if self.confinement.isolation == Isolation::OtherUser {
            confinement::lend(self.folder.path(), folder, role)
                .context("cannot switch to another user, which only root may do")?;
        }
        // The log gets its room now, so that a process can still say that the disk is full.
        self.write(log_name, &[0; LOG_ROOM])?;
        let log = File::options().write(true).open(self.path(log_name))?;
        let mut command = reexec::confined(program, folder, role, &self.confinement)?;
        command.args(arguments).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        match ProcessGroup::spawn(&mut command) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                bail!(MachineLimit("cannot start a process, which `ulimit -u` may forbid".into()))
            }
            started => started.map_err(|error| anyhow!("cannot run {program}: {error}")),
        }
    }

    pub fn ensure_time_is_left(&self) -> Result<(), OutOfTime> {
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(OutOfTime::Deadline);
        }
        if self.stalls.load(Relaxed) > MAX_STALLS { Err(OutOfTime::Stalls) } else { Ok(()) }
    }
}

/// The path from the project's top of a file that the compiler names, if it is the project's.
pub fn project_path(name: &str) -> Option<String> {
    let path = plain_path(name)?;
    // A name such as `<built-in>` is no file.
    if [JUDGE, "../", "<"].iter().any(|start| path.starts_with(start)) {
        return None;
    }
    match path.strip_prefix(PROJECT) {
        Some(inside) => Some(inside.to_owned()),
        None => Some(format!("../{path}")),
    }
}
