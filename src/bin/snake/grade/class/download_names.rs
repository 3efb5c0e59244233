//! The names that Canvas and Moodle give to what they put in a download.
//!
//! | site | name |
//! |---|---|
//! | Canvas | `surnamegiven_[LATE_]USER_FILE_game[-N].c`, or `..._USER_text.html` for no upload |
//! | Canvas, anonymous | `[LATE_]anon_USER_FILE_game.c` |
//! | Moodle | `Full Name_ID_assignsubmission_file[_]`, or `..._file_game.c` without folders |

use std::path::Path;

use super::roster::Student;

pub const MOODLE_MARK: &str = "_assignsubmission_";

#[derive(Debug, PartialEq, Eq)]
pub struct DownloadName {
    pub student: Student,
    /// `None` where the site does not say.
    pub is_late: Option<bool>,
    /// The start of the name, which all that a student handed in shares.
    pub prefix: String,
    /// The name that the student gave it, if any.
    pub own_name: String,
    /// Of two uploads with one name, the later has the higher number.
    pub upload: u64,
}

impl DownloadName {
    pub fn parse(name: &str) -> Option<Self> {
        moodle(name).or_else(|| canvas(name))
    }
}

pub fn has_download_name(path: &Path) -> bool {
    DownloadName::parse(&path.file_name().unwrap_or_default().to_string_lossy()).is_some()
}

fn moodle(name: &str) -> Option<DownloadName> {
    let (prefix, rest) = name.split_once(MOODLE_MARK)?;
    // The default team has no id.
    let (name, id) = prefix.rsplit_once('_').unwrap_or((prefix, ""));
    let (plugin, own_name) = rest.split_once('_').unwrap_or((rest, ""));
    let own_name = if own_name.is_empty() { plugin } else { own_name };
    Some(DownloadName {
        student: Student { name: name.into(), id: id.into(), email: String::new() },
        is_late: None,
        prefix: prefix.into(),
        own_name: own_name.into(),
        upload: 0,
    })
}

fn canvas(name: &str) -> Option<DownloadName> {
    let parts = Vec::from_iter(name.split('_'));
    let (at, is_anonymous) = match parts[..] {
        ["anon", ..] => (1, true),
        ["LATE", "anon", ..] => (2, true),
        _ => (parts.iter().skip(1).position(|part| is_number(part))? + 1, false),
    };
    let (upload, own_name) = match parts.get(at + 1..)? {
        [page @ ("text.html" | "link.html")] => (0, (*page).to_owned()),
        [upload, own @ ..] if !own.is_empty() => (upload.parse().ok()?, own.join("_")),
        _ => return None,
    };
    let is_late = parts[..at].contains(&"LATE");
    let name = if is_anonymous { &[][..] } else { &parts[..at - usize::from(is_late)] }.join("_");
    // Canvas writes a name in lower case, with nothing but letters, digits and `_`.
    let is_canvas = name.chars().all(|it| !it.is_uppercase() && !" -.".contains(it));
    let is_date = parts[at].len() == 4 && parts[at + 1].len() <= 2;
    (is_canvas && !is_date).then(|| DownloadName {
        student: Student { name, id: parts[at].into(), email: String::new() },
        is_late: Some(is_late),
        prefix: parts[..=at].join("_"),
        own_name: without_copy_number(&own_name),
        upload,
    })
}

/// Canvas calls a second upload of `game.c` `game-1.c`.
fn without_copy_number(name: &str) -> String {
    let plain = name.rsplit_once('.').and_then(|(stem, extension)| {
        let (stem, _) = stem.rsplit_once('-').filter(|(_, number)| is_number(number))?;
        Some(format!("{stem}.{extension}"))
    });
    plain.unwrap_or_else(|| name.to_owned())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sites_names_are_read() {
        for (name, expected) in [
            ("ameszoë_41_900_game.c", "ameszoë|41|Some(false)|game.c"),
            ("de_vries2_LATE_41_900_custom_tests-12.c", "de_vries2|41|Some(true)|custom_tests.c"),
            ("linbo_42_901_proj_1_2.zip", "linbo|42|Some(false)|proj_1_2.zip"),
            ("linbo_LATE_42_link.html", "linbo|42|Some(true)|link.html"),
            ("LATE_anon_x7Kq2_901_game-b.c", "|x7Kq2|Some(true)|game-b.c"),
            ("Zoë Ames_77_assignsubmission_file_", "Zoë Ames|77|None|file"),
            ("Zoë Ames_77_assignsubmission_onlinetext", "Zoë Ames|77|None|onlinetext"),
            ("Bo Lin_78_assignsubmission_file_custom_tests.c", "Bo Lin|78|None|custom_tests.c"),
        ] {
            let DownloadName { student, is_late, own_name, .. } =
                DownloadName::parse(name).unwrap();
            assert_eq!(format!("{}|{}|{is_late:?}|{own_name}", student.name, student.id), expected);
        }
        for name in [
            "game.c",
            "submission_12",
            "proj_1_ann.zip",
            "a_1_2",
            "IMG_20_1_a.png",
            "ann_2026_12_27.zip",
            "anon",
        ] {
            assert_eq!(DownloadName::parse(name), None, "{name}");
        }
    }
}
