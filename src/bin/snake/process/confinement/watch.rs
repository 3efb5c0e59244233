//! Noticing that a process group takes more than its share.
//!
//! No limit that an ordinary user can set covers a whole group, and AddressSanitizer cannot run
//! under a limit of address space, so the group is polled many times a second. On Linux, time spent
//! waiting for a processor is not counted, so a busy machine changes no verdict.

use std::fmt;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::system;
use super::types::{Role, Usage};

const INTERVAL: Duration = Duration::from_millis(25);
const MAX_MEMORY: u64 = 512 << 20;
const MAX_THREADS: u32 = 64;
const MAX_FILES: usize = 1000;
const MAX_DISK: u64 = 256 << 20;
/// `grade`'s driver limits each case's time, so these two stop only code that gets around it.
const MAX_PROCESSOR_TIME: Duration = Duration::from_secs(30);
const MAX_SLEEP: Duration = Duration::from_secs(3);

/// What a group took too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excess {
    Memory,
    Processes,
    Disk,
    Time,
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => write!(f, "used more than {} MiB of memory", MAX_MEMORY >> 20),
            Self::Processes => write!(f, "started more than {MAX_THREADS} processes"),
            Self::Disk => {
                write!(f, "wrote more than {MAX_FILES} files or {} MiB", MAX_DISK >> 20)
            }
            Self::Time => f.write_str("did not end"),
        }
    }
}

pub struct Watch<'a> {
    group: system::Group,
    role: Role,
    folder: &'a Path,
    last_look: Instant,
    members: Vec<u32>,
    /// The total of all the members, at the last look.
    processor_time: Duration,
    /// How long the current members have all been asleep.
    sleep: Duration,
}

impl<'a> Watch<'a> {
    /// Watches the group of the process `leader`, which writes in `folder`.
    pub fn new(leader: u32, role: Role, folder: &'a Path) -> Self {
        Self {
            group: system::Group::led_by(leader),
            role,
            folder,
            last_look: Instant::now(),
            members: Vec::new(),
            processor_time: Duration::ZERO,
            sleep: Duration::ZERO,
        }
    }

    /// The limit that the group has exceeded, if any. It measures at most once per [`INTERVAL`].
    pub fn excess(&mut self) -> Option<Excess> {
        if self.last_look.elapsed() < INTERVAL {
            return None;
        }
        self.last_look = Instant::now();
        let group = self.group.usage();
        self.count_sleep(&group);
        // A compiler sleeps only while it waits for the machine, as when it cannot start a process.
        let is_late = self.role == Role::Program && self.sleep > MAX_SLEEP
            || group.iter().any(|process| process.processor_time > MAX_PROCESSOR_TIME);
        if group.iter().map(|process| process.threads).sum::<u32>() > MAX_THREADS {
            Some(Excess::Processes)
        } else if group.iter().map(|process| process.bytes).sum::<u64>() > MAX_MEMORY {
            Some(Excess::Memory)
        } else if self.has_filled_folder() {
            Some(Excess::Disk)
        } else {
            is_late.then_some(Excess::Time)
        }
    }

    /// The total of the group's members, when it was last measured.
    pub fn processor_time(&self) -> Duration {
        self.processor_time
    }

    fn count_sleep(&mut self, group: &[Usage]) {
        let members = Vec::from_iter(group.iter().map(|process| process.id));
        let processor_time = group.iter().map(|process| process.processor_time).sum();
        // Linux reports only the main thread as asleep, so check that no other thread used time.
        let is_idle = processor_time == self.processor_time;
        self.processor_time = processor_time;
        if members != self.members {
            self.members = members;
            self.sleep = Duration::ZERO;
        } else if is_idle && !group.is_empty() && group.iter().all(|process| process.is_asleep) {
            self.sleep += INTERVAL;
        }
    }

    fn has_filled_folder(&self) -> bool {
        let entries = fs::read_dir(self.folder).into_iter().flatten().flatten();
        let sizes = entries.map(|entry| entry.metadata().map_or(0, |file| file.len()));
        let sizes = Vec::from_iter(sizes.take(MAX_FILES + 1));
        sizes.len() > MAX_FILES || sizes.iter().sum::<u64>() > MAX_DISK
    }
}
