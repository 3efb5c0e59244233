//! Choosing among the copies of the project in one submission.
//!
//! The copy with the highest score on the tasks is graded. Of equals, work goes before an untouched
//! starter, and then the nearest to the top.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::points::Points;
use super::rubric::Rubric;
use crate::grade::course::Unit;
use crate::grade::course::files::GAME_SOURCES;
use crate::grade::result::{Grade, Status};
use crate::grade::source::{Location, Search, Tree};
use crate::view::diagnostic::Diagnostic;

const MAX_TRIED: usize = 8;
const MAX_NAMED: usize = 12;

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
    /// Why a folder or a zip, which may hold another, could not be read.
    unreadable: Option<String>,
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
        let (found, unreadable) = if wanted == Wanted::Nearest {
            (vec![Search::nearest(submission, GAME_SOURCES)?], None)
        } else {
            let search = Search::all(submission, GAME_SOURCES)?;
            (search.found, search.unreadable.map(|error| format!("{error:#}")))
        };
        let all = Vec::from_iter(
            found.into_iter().map(|location| Copy { location, merit: Merit::NotTried }),
        );
        let Wanted::At(path) = wanted else { return Ok(Self { all, chosen: 0, unreadable }) };
        let path = path.strip_prefix(".").unwrap_or(path);
        let by_whole_path = all.iter().position(|copy| copy.path().starts_with(path));
        let within_its_zip = all.iter().position(|copy| copy.location.file.starts_with(path));
        let Some(chosen) = by_whole_path.or(within_its_zip) else {
            let title = format!("there is no copy of the project at {}", path.display());
            bail!(Diagnostic::error(title).note(format!("its copies are {}", list(all.iter()))));
        };
        Ok(Self { all, chosen, unreadable })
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
            format!("graded {}, and passed over {}", chosen.display(), list(others.into_iter()))
        });
        passed_over.into_iter().chain(self.unreadable.clone())
    }
}

/// Whether the game's source is as the starter has it.
pub fn is_untouched(grade: &Grade) -> bool {
    let mut of_game = grade.functions.iter().filter(|graded| graded.function.unit() == Unit::Game);
    let is_judged = !grade.functions.is_empty() && grade.compiles();
    is_judged && of_game.all(|graded| graded.status == Status::NotWritten)
}

fn list<'a>(copies: impl ExactSizeIterator<Item = &'a Copy>) -> String {
    let unnamed = copies.len().saturating_sub(MAX_NAMED);
    let named = Vec::from_iter(copies.take(MAX_NAMED).map(Copy::describe)).join(", ");
    if unnamed > 0 { format!("{named} and {unnamed} more") } else { named }
}
