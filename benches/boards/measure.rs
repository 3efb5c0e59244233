//! Timing a command that writes a file, and watching its heap.

use std::fs;
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::heap::anonymous_bytes;

/// Starts something that writes the output file.
pub type Start<'a> = &'a dyn Fn() -> Result<Child>;

/// The median wall time of each contender. They take turns, so that noise falls on all alike, and
/// each run writes a fresh `output`.
pub fn race<const N: usize>(
    contenders: [Start<'_>; N],
    output: &Path,
    runs: usize,
) -> Result<[Duration; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..runs {
        for (start, times) in contenders.iter().zip(&mut times) {
            let _ = fs::remove_file(output);
            let began = Instant::now();
            ensure!(start()?.wait()?.success(), "a command failed");
            times.push(began.elapsed());
        }
    }
    Ok(times.map(|mut times| {
        times.sort();
        times[runs / 2]
    }))
}

/// One run that may never end, with the most anonymous memory that it was seen to hold.
pub struct Watched {
    /// `None` if it failed or was stopped.
    pub time: Option<Duration>,
    /// In bytes. `None` where there is no `/proc`.
    pub heap: Option<u64>,
}

pub fn watch(command: &mut Command, limit: Duration) -> Result<Watched> {
    let (began, mut child) = (Instant::now(), command.spawn()?);
    let mut heap = None;
    loop {
        heap = heap.max(anonymous_bytes(child.id()));
        if let Some(status) = child.try_wait()? {
            return Ok(Watched { time: status.success().then(|| began.elapsed()), heap });
        }
        if began.elapsed() > limit {
            child.kill()?;
        }
        sleep(Duration::from_micros(200));
    }
}
