//! What the processes of a group are using, as `/proc` tells it.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use crate::process::confinement::types::Usage;

/// Linux reports processor time in this unit, whatever its own clock does.
const TICK: Duration = Duration::from_millis(10);

pub struct Group {
    leader: u32,
    /// The processes that were outside the group at the last look, which need not be read again.
    outsiders: BTreeSet<u32>,
}

impl Group {
    pub fn led_by(leader: u32) -> Self {
        Self { leader, outsiders: BTreeSet::new() }
    }

    /// The usage of each process in the group.
    pub fn usage(&mut self) -> Vec<Usage> {
        let (known, mut members) = (std::mem::take(&mut self.outsiders), Vec::new());
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        for id in entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()) {
            if known.contains(&id) {
                self.outsiders.insert(id);
            } else if let Some(stat) = read(id, "stat") {
                if field(&stat, 5).and_then(|group| group.parse().ok()) == Some(self.leader) {
                    members.extend(usage_of(id, &stat));
                } else {
                    self.outsiders.insert(id);
                }
            }
        }
        members
    }
}

fn usage_of(id: u32, stat: &str) -> Option<Usage> {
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
