//! Running someone else's program within limits. This guards against mistakes, not against malice.
//!
//! The program writes to files and not to pipes, so nothing that it or a stray child of its does
//! can block us.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::platform;
use super::signals::Interrupts;

/// As the first argument, makes `snake` set a memory limit and become the program that follows.
/// The only other way to limit a child before it starts is `unsafe`.
const LIMIT_MEMORY: &str = "--exec-with-memory-limit";

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    /// Bytes of address space.
    pub memory: Option<u64>,
}

/// One run of a program.
pub struct Launch<'a> {
    /// The program, then its arguments.
    pub words: &'a [OsString],
    /// What to feed it through a pipe.
    pub stdin: Option<&'a [u8]>,
    pub stdout: Option<&'a Path>,
    pub stderr: &'a Path,
    /// Files that it writes, each with the size at which it is stopped.
    pub caps: &'a [(&'a Path, u64)],
    pub limits: Limits,
}

#[derive(Debug)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It went past the cap with this index.
    Flooded(usize),
}

impl Launch<'_> {
    /// Runs the program, and ends its whole process group afterwards.
    pub fn run(&self, interrupts: &Interrupts) -> Result<Ending> {
        let mut group = Group(self.spawn()?);
        if let (Some(mut pipe), Some(bytes)) =
            (group.0.stdin.take(), self.stdin.map(<[u8]>::to_vec))
        {
            // The program may never read, so this is not waited for. It ends with the pipe.
            thread::Builder::new().spawn(move || pipe.write_all(&bytes))?;
        }
        let start = Instant::now();
        loop {
            if let Some(status) = group.0.try_wait()? {
                return Ok(Ending::Exited(status));
            }
            let is_over =
                |&(path, cap): &(&Path, u64)| fs::metadata(path).is_ok_and(|file| file.len() > cap);
            if interrupts.arrived() {
                bail!("interrupted");
            } else if let Some(index) = self.caps.iter().position(is_over) {
                return Ok(Ending::Flooded(index));
            } else if start.elapsed() > self.limits.time {
                return Ok(Ending::TimedOut);
            }
            // Most runs take a millisecond, so look often at first.
            thread::sleep(
                (start.elapsed() / 16).clamp(Duration::from_micros(50), Duration::from_millis(10)),
            );
        }
    }

    fn spawn(&self) -> Result<Child> {
        let program = self.words.first().context("no program to run")?;
        let mut command = match self.limits.memory {
            None => Command::new(program),
            Some(bytes) => {
                platform::ensure_memory_can_be_limited()?;
                let mut command = Command::new(std::env::current_exe()?);
                command.arg(LIMIT_MEMORY).arg(bytes.to_string()).arg(program);
                command
            }
        };
        let stdout = self.stdout.map(File::create).transpose()?;
        command.args(&self.words[1..]).stderr(File::create(self.stderr)?);
        command.stdout(stdout.map_or_else(Stdio::null, Stdio::from));
        command.stdin(if self.stdin.is_some() { Stdio::piped() } else { Stdio::null() });
        platform::isolate(&mut command);
        command.spawn().with_context(|| {
            let is_script = fs::read(program).is_ok_and(|bytes| bytes.starts_with(b"#!"));
            let aside =
                if is_script { " (check its #! line, and that it has no CRLF)" } else { "" };
            format!("cannot run {}{aside}", program.display())
        })
    }
}

/// A child that takes all its descendants with it when it is dropped.
struct Group(Child);

impl Drop for Group {
    fn drop(&mut self) {
        platform::kill_group(&mut self.0);
        let _ = self.0.wait();
    }
}

/// Returns at once, unless this process was started to stand in for a limited program.
pub fn become_limited_program_if_asked(arguments: &[OsString]) -> Result<()> {
    let [_, flag, bytes, program, arguments @ ..] = arguments else {
        return Ok(());
    };
    if flag != LIMIT_MEMORY {
        return Ok(());
    }
    let bytes = bytes.to_string_lossy().parse()?;
    let error = platform::exec_with_memory_limit(Command::new(program).args(arguments), bytes);
    Err(error).with_context(|| format!("cannot run {}", program.display()))
}
