//! Blackboard's names: `Assignment_username_attempt_2027-02-10-09-15-42_game.c`. Each attempt also
//! has a receipt, whose name ends in `.txt` right after the time.

use super::{DownloadName, Site, Student, is_number};

const MARK: &str = "_attempt_";
const TIME_LENGTH: usize = "2027-02-10-09-15-42".len();

pub fn read_names(names: &[String]) -> Vec<Option<DownloadName>> {
    let mut read = Vec::from_iter(names.iter().map(|name| read_name(name)));
    // An assignment and a username may both have a `_`, but only the first is the same for all.
    let prefixes = Vec::from_iter(read.iter().flatten().map(|name| name.prefix.as_str()));
    let mut assignment = prefixes.first().copied().unwrap_or_default();
    let mut length = 0;
    while let Some(at) = assignment.rfind('_') {
        if prefixes.iter().all(|prefix| prefix.starts_with(&assignment[..=at])) {
            length = at + 1;
            break;
        }
        assignment = &assignment[..at];
    }
    for name in read.iter_mut().flatten() {
        name.student.id = name.prefix[length..].to_owned();
    }
    read
}

fn read_name(name: &str) -> Option<DownloadName> {
    let (prefix, rest) = name.split_once(MARK)?;
    let (time, rest) = rest.split_at_checked(TIME_LENGTH)?;
    let own_name = if rest == ".txt" { "attempt.txt" } else { rest.strip_prefix('_')? };
    let parts = Vec::from_iter(time.split('-'));
    if parts.len() != 6 || !parts.iter().all(|part| is_number(part)) {
        return None;
    }
    Some(DownloadName {
        submitted_at: Some(format!("{}T{}", parts[..3].join("-"), parts[3..].join(":"))),
        upload: parts.concat().parse().ok()?,
        ..DownloadName::new(Site::Blackboard, Student::default(), prefix, own_name)
    })
}
