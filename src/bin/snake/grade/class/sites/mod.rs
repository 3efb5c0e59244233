//! What a course site's download says of each student's work.

mod blackboard;
mod canvas;
pub mod gradescope;
mod moodle;

use std::path::Path;

use super::student::Student;
pub use blackboard::student_in_receipt;
pub use canvas::are_peoples_projects;
pub use moodle::MARK as MOODLE_MARK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Blackboard,
    Canvas,
    Moodle,
}

impl Site {
    pub fn name(self) -> &'static str {
        match self {
            Self::Blackboard => "Blackboard",
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
        }
    }
}

/// The name that a site gave to a file or a folder, taken apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DownloadName {
    pub site: Site,
    pub student: Student,
    /// Whose it would be by another reading of the name.
    pub or_else: Option<Student>,
    /// These two are `None` where the site does not say.
    pub is_late: Option<bool>,
    pub submitted_at: Option<String>,
    /// The start of the name, which all that a student handed in shares.
    pub prefix: String,
    /// The name that the student gave it, if any.
    pub own_name: String,
    /// A later upload has a higher number. It is 0 where there is none.
    pub upload: u64,
}

impl DownloadName {
    fn new(site: Site, student: Student, prefix: &str, own_name: &str) -> Self {
        Self {
            site,
            student,
            or_else: None,
            is_late: None,
            submitted_at: None,
            prefix: prefix.into(),
            own_name: own_name.into(),
            upload: 0,
        }
    }
}

/// If most of the `names` in a folder are one site's, the reading of each that is.
pub fn read_names(names: &[String]) -> Option<Vec<Option<DownloadName>>> {
    let readers = [moodle::read_names, blackboard::read_names, canvas::read_names];
    let mut readings = readers.into_iter().map(|read| read(names));
    readings.find(|reading| 2 * reading.iter().flatten().count() > names.len())
}

/// The reading of the last name in `path`, taken by itself.
pub fn download_name(path: &Path) -> Option<DownloadName> {
    read_names(&[path.file_name()?.to_string_lossy().into()])?.pop()?
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `name|id|own name` for each of the `names`, which `;` separates.
    fn read(names: &str) -> Option<String> {
        let names = Vec::from_iter(names.split(';').map(String::from));
        let show = |name: Option<DownloadName>| match name {
            Some(DownloadName { student, own_name, .. }) => {
                format!("{}|{}|{own_name}", student.name, student.id)
            }
            None => "?".to_owned(),
        };
        Some(Vec::from_iter(read_names(&names)?.into_iter().map(show)).join(";"))
    }

    #[test]
    fn each_sites_names_are_read() {
        for (names, expected) in [
            ("ameszoë_41_900_game.c", "ameszoë|41|game.c"),
            ("de_vries2_LATE_41_900_custom_tests-12.c", "de_vries2|41|custom_tests.c"),
            ("ng_41_900_game-0d5c2a1e-7b3f-4c8a-9e21-5f6a7b8c9d0e.c", "ng|41|game.c"),
            ("linbo_42_901_proj_1_2.zip", "linbo|42|proj_1_2.zip"),
            ("linbo_LATE_42_link.html", "linbo|42|link.html"),
            ("LATE_anon_x7Kq2_901_game-b.c", "|x7Kq2|game-b.c"),
            ("team_7_41_900_game.c", "team_7|41|game.c"),
            ("team_7_LATE_41_900_game.c", "team_7|41|game.c"),
            ("team_7_41_text.html", "team_7|41|text.html"),
            ("team_2026_41_900_a.zip;bo_42_905_b.zip", "team_2026|41|a.zip;bo|42|b.zip"),
            ("ann_41_900_3000111_a.zip;bo_42_905_b.zip", "ann|41|3000111_a.zip;bo|42|b.zip"),
            ("ann_41_900_a.c;bo_42_901_b.c;notes.txt", "ann|41|a.c;bo|42|b.c;?"),
            ("Zoë Ames_77_assignsubmission_file_", "Zoë Ames|77|file"),
            ("Zoë Ames_77_assignsubmission_onlinetext", "Zoë Ames|77|onlinetext"),
            ("Bo Lin_78_assignsubmission_file_custom_tests.c", "Bo Lin|78|custom_tests.c"),
            ("Project 1_ann_attempt_2027-02-10-09-15-42_p_1.zip", "|ann|p_1.zip"),
            (
                "P 1_a_lee_attempt_2027-02-10-09-15-42.txt;P 1_bo_attempt_2027-02-10-09-15-42_a.c",
                "|a_lee|;|bo|a.c",
            ),
        ] {
            assert_eq!(read(names).as_deref(), Some(expected), "{names}");
        }
    }

    #[test]
    fn names_that_only_look_like_a_sites_are_not_read() {
        for names in [
            "game.c",
            "submission_12",
            "proj_1_ann.zip",
            "a_1_2",
            "IMG_20_1_a.png",
            "ann_2026_12_27.zip",
            "anon",
            "p_ann_attempt_2.zip",
            "fa26_101_001_ann.zip",
            "ann_61_1_p.zip;bo_61_2_p.zip",
            "ann_41_1_p.zip;bo_42_1_p.zip",
            "ann_41_900_a.c;notes.txt",
        ] {
            assert_eq!(read(names), None, "{names}");
        }
    }
}
