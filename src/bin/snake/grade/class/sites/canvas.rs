//! Canvas's names: `surnamegiven_[LATE_]USER_UPLOAD_game.c`, or `..._USER_text.html` where nothing
//! was uploaded. In anonymous grading they start with `[LATE_]anon_USER`.
//!
//! Other people name files in much the same way, so a download must also hang together.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{DownloadName, Site, Student, is_number};

/// A longer number after a name is more likely a user's id than a group's number.
const MAX_GROUP_DIGITS: usize = 3;
const UUID_LENGTH: usize = 36;

pub fn read_names(names: &[String]) -> Vec<Option<DownloadName>> {
    let readings = Vec::from_iter(names.iter().map(|name| Readings::of(name)));
    let certain = readings.iter().filter(|readings| readings.as_group.is_none());
    let uploads = certain.filter_map(|readings| Some(readings.as_person.as_ref()?.upload));
    let uploads = BTreeSet::from_iter(uploads.filter(|&upload| upload > 0));
    let read = Vec::from_iter(readings.into_iter().map(|readings| readings.likelier(&uploads)));
    if hangs_together(&read) { read } else { vec![None; names.len()] }
}

/// A group's name may end in a number, so `team_7_41_900_game.c` has two readings.
struct Readings {
    as_person: Option<DownloadName>,
    as_group: Option<DownloadName>,
}

impl Readings {
    fn of(name: &str) -> Self {
        let parts = Vec::from_iter(name.split('_'));
        let first_number = (1..parts.len()).find(|&at| is_number(parts[at]));
        match (&parts[..], first_number) {
            (["anon", ..], _) => Self { as_person: read_name(&parts, 1), as_group: None },
            (["LATE", "anon", ..], _) => Self { as_person: read_name(&parts, 2), as_group: None },
            (_, None) => Self { as_person: None, as_group: None },
            (_, Some(at)) => {
                let next = if parts.get(at + 1) == Some(&"LATE") { at + 2 } else { at + 1 };
                let as_group = if parts[at - 1] == "LATE" { None } else { read_name(&parts, next) };
                Self { as_person: read_name(&parts, at), as_group }
            }
        }
    }

    /// `uploads` are the numbers of the other files. Those of one assignment lie close together.
    fn likelier(self, uploads: &BTreeSet<u64>) -> Option<DownloadName> {
        let (person, group) = match (self.as_person, self.as_group) {
            (Some(person), Some(group)) => (person, group),
            (person, group) => return person.or(group),
        };
        let distance = |name: &DownloadName| {
            let below = uploads.range(..name.upload).next_back();
            let nearest = below.into_iter().chain(uploads.range(name.upload..).next());
            nearest.map(|other| other.abs_diff(name.upload)).min()
        };
        let is_short = person.student.id.len() <= MAX_GROUP_DIGITS;
        let has_evidence = !uploads.is_empty() && group.upload > 0;
        let is_group = if has_evidence { distance(&group) < distance(&person) } else { is_short };
        if is_group {
            Some(DownloadName { or_else: Some(person.student), ..group })
        } else {
            Some(DownloadName { or_else: is_short.then_some(group.student), ..person })
        }
    }
}

/// The reading in which the user's id is `parts[at]`.
fn read_name(parts: &[&str], at: usize) -> Option<DownloadName> {
    let (upload, own_name) = match parts.get(at + 1..)? {
        [page @ ("text.html" | "link.html")] => (0, (*page).to_owned()),
        [upload, own @ ..] if is_id(upload) && !own.is_empty() => {
            (upload.parse().ok()?, own.join("_"))
        }
        _ => return None,
    };
    let is_late = parts[..at].contains(&"LATE");
    let is_anonymous = matches!(parts[..at], ["anon"] | ["LATE", "anon"]);
    let name = if is_anonymous { &[][..] } else { &parts[..at - usize::from(is_late)] }.join("_");
    // Canvas writes a name in lower case, with nothing but letters, digits and `_`.
    let is_plain = name.chars().all(|letter| !letter.is_uppercase() && !" -.".contains(letter));
    let is_date = parts[at].len() == 4 && parts[at + 1].len() <= 2;
    if !is_plain || is_date || !is_anonymous && !is_id(parts[at]) {
        return None;
    }
    let (student, prefix) = (Student::new(&name, parts[at]), parts[..=at].join("_"));
    let read = DownloadName::new(Site::Canvas, student, &prefix, &without_copy_mark(&own_name));
    Some(DownloadName { is_late: Some(is_late), upload, ..read })
}

fn is_id(text: &str) -> bool {
    is_number(text) && !text.starts_with('0')
}

/// Canvas calls a second upload of `game.c` `game-1.c`, and later ones `game-UUID.c`.
fn without_copy_mark(name: &str) -> String {
    let Some((stem, extension)) = name.rsplit_once('.') else { return name.to_owned() };
    let is_uuid = |mark: &str| {
        let is_hex = mark.chars().all(|letter| letter.is_ascii_hexdigit() || letter == '-');
        is_hex && mark.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12])
    };
    let before_uuid = stem.split_at_checked(stem.len().saturating_sub(UUID_LENGTH + 1));
    let before_uuid = before_uuid.filter(|(_, mark)| is_uuid(mark));
    let before_number = stem.rsplit_once('-').filter(|(_, mark)| is_number(mark));
    match before_uuid.or(before_number) {
        Some((stem, _)) => format!("{stem}.{extension}"),
        None => name.to_owned(),
    }
}

/// Whether each user has one name, and each upload one user.
fn hangs_together(read: &[Option<DownloadName>]) -> bool {
    let (mut names, mut users) = (HashMap::new(), HashMap::new());
    read.iter().flatten().all(|DownloadName { student, upload, .. }| {
        let has_two_names =
            names.insert(&student.id, &student.name).is_some_and(|name| *name != student.name);
        let has_two_users =
            *upload > 0 && users.insert(upload, &student.id).is_some_and(|id| *id != student.id);
        !has_two_names && !has_two_users
    })
}

/// Whether the folders and zips with these `names` follow a course's own naming, as in
/// `fa26_101_117_ann.zip`. Read as Canvas's, all have one name, or most users have several projects.
pub fn are_peoples_projects(names: &[&DownloadName]) -> bool {
    // In anonymous grading, nobody has a name.
    if names.iter().any(|name| name.site != Site::Canvas || name.student.name.is_empty()) {
        return false;
    }
    let distinct = |part: fn(&DownloadName) -> &str| {
        HashSet::<&str>::from_iter(names.iter().map(|name| part(name))).len()
    };
    let mut projects = HashMap::<&str, usize>::new();
    names.iter().for_each(|name| *projects.entry(&name.prefix).or_default() += 1);
    let of_several: usize = projects.into_values().filter(|&count| count > 1).sum();
    let has_one_name = names.len() > 1 && distinct(|name| &name.student.name) == 1;
    // An assignment that asks for two zips gets the same names from many.
    let are_own_names_distinct = distinct(|name| &name.own_name) == names.len();
    has_one_name || 2 * of_several > names.len() && are_own_names_distinct
}
