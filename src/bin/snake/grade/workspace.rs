//! The temporary folder in which a project is built and run. Every process starts here.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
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

/// A limit on one process, besides those of its [`Watch`].
type OwnLimit<'a> = dyn Fn(&Watch<'_>) -> Option<Excess> + 'a;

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

    /// Fails if the disk is full. The student's writes then fail too, which would look like a bug.
    pub fn ensure_disk_has_room(&self) -> Result<()> {
        let name = self.fresh_name("room");
        self.write(&name, &[1; 16 << 10])?;
        let _ = fs::remove_file(self.path(name));
        Ok(())
    }

    /// Runs the compiler in [`BUILD`]. It is stopped once it `has_written_too_much`.
    pub fn compile(
        &self,
        words: &[String],
        has_written_too_much: &dyn Fn() -> bool,
    ) -> Result<Finished> {
        let own_limit = |_: &Watch<'_>| has_written_too_much().then_some(Excess::Disk);
        self.run_with_log(Role::Compiler, words, BUILD, &own_limit)
    }

    /// Runs a student's code, confined to the subfolder `inside`, so that it cannot carry what it
    /// saw in one run, such as a hidden board, into another.
    pub fn run(&self, words: &[String], inside: &str) -> Result<Finished> {
        self.run_with_log(Role::Program, words, inside, &|_| None)
    }

    /// The same, with these standard streams. Returns `None` if it had to be stopped, as it is after
    /// `max_processor_time`.
    pub fn run_with_streams(
        &self,
        words: &[String],
        inside: &str,
        stdin: Stdio,
        stdout: Stdio,
        max_processor_time: Duration,
    ) -> Result<Option<ExitStatus>> {
        let mut command = self.command(Role::Program, words, inside)?;
        let (log_name, log) = self.new_log()?;
        command.stdin(stdin).stdout(stdout).stderr(log);
        let own_limit = |watch: &Watch<'_>| {
            (watch.processor_time() > max_processor_time).then_some(Excess::Time)
        };
        Ok(self.finish(command, Role::Program, inside, &log_name, &own_limit)?.status)
    }

    fn run_with_log(
        &self,
        role: Role,
        words: &[String],
        inside: &str,
        own_limit: &OwnLimit<'_>,
    ) -> Result<Finished> {
        let mut command = self.command(role, words, inside)?;
        let (log_name, log) = self.new_log()?;
        command.stdout(log.try_clone()?).stderr(log);
        let finished = self.finish(command, role, inside, &log_name, own_limit)?;
        if finished.excess == Some(Excess::Time) {
            self.stalls.fetch_add(1, Relaxed);
        }
        Ok(finished)
    }

    fn command(&self, role: Role, words: &[String], inside: &str) -> Result<Command> {
        self.ensure_time_is_left()?;
        let folder = self.path(inside);
        let (program, arguments) = words.split_first().context("no program to run")?;
        fs::create_dir_all(&folder).context("cannot make a temporary folder")?;
        if self.confinement.isolation == Isolation::OtherUser {
            confinement::lend(self.folder.path(), &folder, role)
                .context("cannot switch to another user, which only root may do")?;
        }
        let mut command = reexec::confined(program, &folder, role, &self.confinement)?;
        command.args(arguments).stdin(Stdio::null());
        Ok(command)
    }

    /// The log gets its room now, so that a process can still say that the disk is full.
    fn new_log(&self) -> Result<(String, File)> {
        let name = self.fresh_name("log");
        self.write(&name, &[0; LOG_ROOM])?;
        let log = File::options().write(true).open(self.path(&name))?;
        Ok((name, log))
    }

    /// Starts `command`, and waits until it ends or has to be stopped.
    fn finish(
        &self,
        mut command: Command,
        role: Role,
        inside: &str,
        log_name: &str,
        own_limit: &OwnLimit<'_>,
    ) -> Result<Finished> {
        let group = match ProcessGroup::spawn(&mut command) {
            Ok(group) => group,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                bail!(MachineLimit("cannot start a process, which `ulimit -u` may forbid".into()))
            }
            Err(error) => bail!("cannot run {}: {error}", command.get_program().display()),
        };
        let folder = self.path(inside);
        let mut watch = Watch::new(group.id(), role, &folder);
        let reason_to_stop = || {
            self.ensure_time_is_left()?;
            Ok(own_limit(&watch).or_else(|| watch.excess()))
        };
        let (status, excess) = match group.wait(self.interrupts, reason_to_stop)? {
            Ended::ByItself(status) => (Some(status), None),
            Ended::Stopped(excess) => (None, Some(excess)),
        };

        let log = self.read(log_name, MAX_LOG_BYTES);
        let log = String::from_utf8_lossy(&log).trim_end_matches('\0').to_owned();
        let _ = fs::remove_file(self.path(log_name));
        reexec::ensure_started(&log)?;
        Ok(Finished { status, excess, log })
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
