//! What the processes of a group are using, as `/proc` tells it.

use std::fs;
use std::time::Duration;

use nix::unistd::{Pid, getpgid};

use crate::process::confinement::types::Usage;

/// Linux reports processor time in this unit, whatever its own clock does.
const TICK: Duration = Duration::from_millis(10);

pub struct Group {
    leader: u32,
}

impl Group {
    pub fn led_by(leader: u32) -> Self {
        Self { leader }
    }

    /// The usage of each process in the group.
    pub fn usage(&self) -> Vec<Usage> {
        let pid = |id: u32| Pid::from_raw(id.cast_signed());
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let members = ids.filter(|&id| getpgid(Some(pid(id))) == Ok(pid(self.leader)));
        members.filter_map(usage_of).collect()
    }
}

fn usage_of(id: u32) -> Option<Usage> {
    let stat = &read(id, "stat")?;
    let status = read(id, "status")?;
    let number = |place: usize| field(stat, place)?.parse::<u32>().ok();
    let kibibytes = |name: &str| {
        let line = status.lines().find_map(|line| line.strip_prefix(name))?;
        line.split_whitespace().next()?.parse::<u64>().ok()
    };
    Some(Usage {
        id,
        is_asleep: !matches!(field(stat, 3)?, "R" | "D"),
        processor_time: TICK * number(14)?.saturating_add(number(15)?),
        threads: number(20)?.max(1),
        bytes: ["VmRSS:", "VmSwap:", "VmPTE:"].into_iter().filter_map(kibibytes).sum::<u64>() << 10,
    })
}

/// Decodes lossily, because these files hold the process's name, which can be any bytes.
fn read(id: u32, file: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{file}")).ok()?).into_owned())
}

/// A field after the name, which is field 2, numbered as in proc_pid_stat(5).
fn field(stat: &str, place: usize) -> Option<&str> {
    stat.rsplit_once(')')?.1.split_whitespace().nth(place - 3)
}
