//! Starting a child process, waiting for it, and killing whatever it started.
//!
//! Send a child's output to files, not pipes, so that neither it nor its descendants can block us.

use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::os::platform;
use crate::os::signals::Interrupts;

/// A child and its descendants, which are all killed when this is dropped.
pub struct ProcessGroup(Child);

pub enum Ended<Reason> {
    ByItself(ExitStatus),
    Stopped(Reason),
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        platform::isolate(command);
        command.spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Writes `bytes` to the child's standard input, if that is a pipe.
    pub fn feed(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Some(mut pipe) = self.0.stdin.take() {
            // The child may never read, so nobody joins this thread. It ends when the pipe closes.
            let bytes = bytes.to_vec();
            thread::Builder::new().spawn(move || pipe.write_all(&bytes))?;
        }
        Ok(())
    }

    /// Waits until the child exits or `reason_to_stop` gives a reason, and then kills the group.
    pub fn wait<Reason>(
        mut self,
        interrupts: &Interrupts,
        mut reason_to_stop: impl FnMut() -> Result<Option<Reason>>,
    ) -> Result<Ended<Reason>> {
        let start = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait()? {
                return Ok(Ended::ByItself(status));
            }
            ensure!(!interrupts.arrived(), "interrupted");
            if let Some(reason) = reason_to_stop()? {
                return Ok(Ended::Stopped(reason));
            }
            // Most runs take a millisecond, so poll often at first.
            let pause = start.elapsed() / 16;
            thread::sleep(pause.clamp(Duration::from_micros(50), Duration::from_millis(5)));
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        platform::kill_group(&mut self.0);
        let _ = self.0.wait();
    }
}
