//! Moodle's names: `Full Name_ID_assignsubmission_file[_]`, or `..._file_game.c` without folders.
//!
//! The number is the participant's in one assignment, or a group's. It is not the user's.

use super::{DownloadName, Site, Student};

pub const MARK: &str = "_assignsubmission_";

pub fn read_names(names: &[String]) -> Vec<Option<DownloadName>> {
    names.iter().map(|name| read_name(name)).collect()
}

fn read_name(name: &str) -> Option<DownloadName> {
    let (prefix, rest) = name.split_once(MARK)?;
    // The default team has no id.
    let (name, id) = prefix.rsplit_once('_').unwrap_or((prefix, ""));
    let (plugin, own_name) = rest.split_once('_').unwrap_or((rest, ""));
    let own_name = if own_name.is_empty() { plugin } else { own_name };
    Some(DownloadName::new(Site::Moodle, Student::new(name, id), prefix, own_name))
}
