//! The temporary folder in which a project is built and run. Every process starts here.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::os::platform;
use crate::os::signals::Interrupts;

/// The driver bounds each case itself, so this stops only code that defeats it.
const TIME_LIMIT: Duration = Duration::from_secs(120);
const MOST_LOG_BYTES: u64 = 1 << 20;

pub(super) struct Scratch<'a> {
    folder: TempDir,
    names: AtomicUsize,
    deadline: Option<Instant>,
    interrupts: &'a Interrupts,
}

/// What a process left.
pub(super) struct Finished {
    /// `None` if it was killed.
    pub(super) code: Option<i32>,
    /// The start of its standard output and standard error.
    pub(super) log: String,
}

impl<'a> Scratch<'a> {
    pub(super) fn new(deadline: Option<Instant>, interrupts: &'a Interrupts) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("snake-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        Ok(Self { folder, names: AtomicUsize::new(0), deadline, interrupts })
    }

    pub(super) fn path(&self, inside: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(inside)
    }

    /// A name that nothing has had yet.
    pub(super) fn fresh_name(&self, stem: &str) -> String {
        format!("{stem}-{}", self.names.fetch_add(1, Relaxed))
    }

    pub(super) fn write(&self, inside: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        let path = self.path(inside);
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    /// The start of a file that a process wrote, which may be missing, huge or no regular file.
    pub(super) fn read(&self, inside: impl AsRef<Path>, most: u64) -> Vec<u8> {
        let (path, mut bytes) = (self.path(inside), Vec::new());
        if path.symlink_metadata().is_ok_and(|about| about.is_file()) {
            let _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        }
        bytes
    }

    /// Runs a program in the subfolder `writable`, which is the only one that it needs to write.
    pub(super) fn run(&self, words: &[String], writable: &str) -> Result<Finished> {
        let (program, arguments) = words.split_first().context("no program to run")?;
        let log_name = self.fresh_name("log");
        let log = File::create(self.path(&log_name))?;
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.path(writable));
        command.env("LC_ALL", "C").env("TMPDIR", self.path(writable));
        command.env_remove("ASAN_OPTIONS").env_remove("UBSAN_OPTIONS").env_remove("LD_PRELOAD");
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        platform::isolate(&mut command);
        let mut child = command.spawn().with_context(|| format!("cannot run {program}"))?;
        let start = Instant::now();
        let is_late = || self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        while child.try_wait()?.is_none()
            && start.elapsed() < TIME_LIMIT
            && !self.interrupts.arrived()
            && !is_late()
        {
            thread::sleep(
                (start.elapsed() / 16).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            );
        }
        platform::kill_group(&mut child);
        let code = child.wait()?.code();
        ensure!(!self.interrupts.arrived(), "interrupted");
        ensure!(!is_late(), "the time for grading ran out");
        Ok(Finished {
            code,
            log: String::from_utf8_lossy(&self.read(log_name, MOST_LOG_BYTES)).into_owned(),
        })
    }
}
