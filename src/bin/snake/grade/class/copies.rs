//! Choosing among the copies of the project in one submission.
//!
//! The copy with the highest score on the tasks is graded. Of equals, work goes before an untouched
//! starter, and then the nearest to the top.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::points::Points;
use super::rubric::Rubric;
use super::sites::{DownloadName, Site, download_name, gradescope};
use crate::grade::course::Unit;
use crate::grade::course::files::GAME_SOURCES;
use crate::grade::result::{Grade, Status};
use crate::grade::source::{BadSubmission, Kind, Location, Search, Tree};
use crate::view::diagnostic::Diagnostic;

const MAX_TRIED: usize = 8;
const MAX_NAMED: usize = 12;
/// A student's own `snake_10_15_final` has the form of Canvas's names.
const LAST_DAY: u64 = 31;

/// Which copy to grade.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted<'a> {
    /// For a student's own run, which is about the project that they are working on.
    Nearest,
    Best,
    /// The one with this game's source, or in this folder or zip.
    At(&'a Path),
}

/// The copies in one submission, the nearest first.
pub struct Copies {
    all: Vec<Copy>,
    chosen: usize,
    /// Remarks on what may hold another copy, and was not read.
    unread: Vec<String>,
}

struct Copy {
    location: Location,
    merit: Merit,
}

/// From worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    NotTried,
    Untouched,
    GivenUp,
    Scored(Points),
}

impl Copy {
    /// The path of its game's source in the submission.
    fn path(&self) -> PathBuf {
        self.location.zip.join(&self.location.file)
    }

    /// The student or the submission that a site has put it under, if one has.
    fn owner(&self) -> Option<PathBuf> {
        let is_no_date = |name: &DownloadName| name.site != Site::Canvas || name.upload > LAST_DAY;
        let path = self.path();
        let mut names = path.iter().filter_map(|part| download_name(part.as_ref()));
        if let Some(name) = names.find(is_no_date) {
            return Some(name.prefix.into());
        }
        let Location { tree, file, .. } = &self.location;
        let is_in_export = |folder: &&Path| {
            matches!(tree.get(folder.with_file_name(gradescope::FILE_NAME)), Ok(Some(_)))
        };
        let mut folders = file.ancestors().skip(1).filter(|folder| folder.file_name().is_some());
        folders.find(is_in_export).map(Path::to_owned)
    }

    fn describe(&self) -> String {
        let merit = match self.merit {
            Merit::NotTried => String::new(),
            Merit::Untouched => " (untouched)".to_owned(),
            Merit::GivenUp => " (cannot be graded)".to_owned(),
            Merit::Scored(score) => format!(" ({score} points)"),
        };
        format!("{}{merit}", self.path().display())
    }
}

impl Copies {
    pub fn find(submission: &Tree, wanted: Wanted<'_>) -> Result<Self> {
        let is_loose = submission.kind == Kind::File && GAME_SOURCES.contains(&&*submission.name());
        ensure!(!is_loose, BadSubmission("it is a loose file, in nobody's folder".into()));
        let (found, unread) = if wanted == Wanted::Nearest {
            (vec![Search::nearest(submission, GAME_SOURCES)?], Vec::new())
        } else {
            let search = Search::all(submission, GAME_SOURCES)?;
            let unread = unread(&search);
            (search.found, unread)
        };
        let all = Vec::from_iter(
            found.into_iter().map(|location| Copy { location, merit: Merit::NotTried }),
        );
        let Wanted::At(path) = wanted else {
            let of_several = "it holds a site's download of several students; name that itself";
            let owners = BTreeSet::from_iter(all.iter().filter_map(Copy::owner));
            ensure!(owners.len() < 2, BadSubmission(of_several.into()));
            return Ok(Self { all, chosen: 0, unread });
        };
        let path = path.strip_prefix(".").unwrap_or(path);
        let by_whole_path = all.iter().position(|copy| copy.path().starts_with(path));
        let within_its_zip = all.iter().position(|copy| copy.location.file.starts_with(path));
        let Some(chosen) = by_whole_path.or(within_its_zip) else {
            let title = format!("there is no copy of the project at {}", path.display());
            bail!(
                Diagnostic::error(title)
                    .note(format!("its copies are {}", list(all.iter().map(Copy::describe))))
            );
        };
        Ok(Self { all, chosen, unread })
    }

    pub fn has_several(&self) -> bool {
        self.all.len() > 1
    }

    pub fn chosen(&self) -> &Location {
        &self.all[self.chosen].location
    }

    /// Chooses by the `grade` of each on the tasks, which is `None` for one that had to be given up.
    /// Returns that of the best.
    pub fn choose_best(
        &mut self,
        rubric: &Rubric,
        grade: impl Fn(&Location) -> Result<Option<Grade>>,
    ) -> Result<Option<Grade>> {
        let mut best = None;
        for index in 0..self.all.len().min(MAX_TRIED) {
            let grade = grade(&self.all[index].location)?;
            let merit = match &grade {
                None => Merit::GivenUp,
                Some(grade) if is_untouched(grade) => Merit::Untouched,
                Some(grade) => Merit::Scored(rubric.score(grade)),
            };
            if merit > self.all[self.chosen].merit {
                (self.chosen, best) = (index, grade);
            }
            self.all[index].merit = merit;
            if merit == Merit::Scored(rubric.total_of_tasks()) {
                break;
            }
        }
        Ok(best)
    }

    /// For the student, who may not see every score.
    pub fn note(&self) -> Option<String> {
        let (count, path) = (self.all.len(), self.all[self.chosen].path());
        self.has_several().then(|| format!("of {count} copies, {} was graded", path.display()))
    }

    pub fn doubts(&self) -> impl Iterator<Item = String> {
        let mut others = Vec::from_iter(&self.all);
        let chosen = others.remove(self.chosen).path();
        let passed_over = self.has_several().then(|| {
            let others = list(others.into_iter().map(Copy::describe));
            format!("graded {}, and passed over {others}", chosen.display())
        });
        passed_over.into_iter().chain(self.unread.clone())
    }
}

/// Whether the game's source is as the starter has it.
pub fn is_untouched(grade: &Grade) -> bool {
    let mut of_game = grade.functions.iter().filter(|graded| graded.function.unit() == Unit::Game);
    let is_judged = !grade.functions.is_empty() && grade.compiles();
    is_judged && of_game.all(|graded| graded.status == Status::NotWritten)
}

fn unread(search: &Search<'_>) -> Vec<String> {
    let mut remarks = Vec::from_iter(search.unreadable.iter().map(|error| format!("{error:#}")));
    if !search.unopened.is_empty() {
        let paths = search.unopened.iter().map(|path| path.display().to_string());
        remarks.push(format!("did not look for a copy in {}", list(paths)));
    }
    remarks
}

fn list(names: impl ExactSizeIterator<Item = String>) -> String {
    let unnamed = names.len().saturating_sub(MAX_NAMED);
    let named = Vec::from_iter(names.take(MAX_NAMED)).join(", ");
    if unnamed > 0 { format!("{named} and {unnamed} more") } else { named }
}
