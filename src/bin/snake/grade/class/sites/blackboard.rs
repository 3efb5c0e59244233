//! Blackboard's names: `Assignment_username_attempt_2027-02-10-09-15-42_game.c`.
//!
//! An assignment and a username may both have a `_`. So who it is comes from the attempt's receipt,
//! whose name ends in `.txt` right after the time, and whose first line is `Name: Ann Lee (a_lee)`.

use super::{DownloadName, Site, Student, is_number};
use crate::grade::source::Tree;
use crate::os::bounded;

const MARK: &str = "_attempt_";
const TIME_LENGTH: usize = "2027-02-10-09-15-42".len();
const RECEIPT_BYTES: u64 = 1024;

pub fn read_names(names: &[String]) -> Vec<Option<DownloadName>> {
    names.iter().map(|name| read_name(name)).collect()
}

fn read_name(name: &str) -> Option<DownloadName> {
    let (prefix, rest) = name.split_once(MARK)?;
    let (time, rest) = rest.split_at_checked(TIME_LENGTH)?;
    let own_name = match rest {
        ".txt" => "",
        _ => rest.strip_prefix('_').filter(|own| !own.is_empty())?,
    };
    let parts = Vec::from_iter(time.split('-'));
    if parts.len() != 6 || !parts.iter().all(|part| is_number(part)) {
        return None;
    }
    // The longest reading cannot be another student's username.
    let username = prefix.split_once('_').map_or(prefix, |(_, rest)| rest);
    Some(DownloadName {
        or_else: username.rsplit_once('_').map(|(_, shortest)| Student::new("", shortest)),
        submitted_at: Some(format!("{}T{}", parts[..3].join("-"), parts[3..].join(":"))),
        upload: parts.concat().parse().ok()?,
        ..DownloadName::new(Site::Blackboard, Student::new("", username), prefix, own_name)
    })
}

/// Whom `file` names, if it is a receipt.
pub fn student_in_receipt(name: &DownloadName, file: &Tree) -> Option<Student> {
    if name.site != Site::Blackboard || !name.own_name.is_empty() {
        return None;
    }
    let (bytes, _) = file.read("", |file| Ok(bounded::read(file, RECEIPT_BYTES)?)).ok()??;
    let text = String::from_utf8_lossy(&bytes);
    let (_label, who) = text.lines().next()?.split_once(": ")?;
    let (full_name, username) = who.trim_end().strip_suffix(')')?.rsplit_once(" (")?;
    name.prefix.ends_with(&format!("_{username}")).then(|| Student::new(full_name, username))
}
