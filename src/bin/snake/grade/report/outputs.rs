//! Handing each submission's result to the reports that were asked for, and saving them.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use super::feedback::{self, Reader};
use super::feedback_folder::FeedbackFolder;
use super::json::Document;
use super::mistakes::Mistakes;
use super::next_step::Request;
use super::row::Row;
use super::sheet::{Each, Sheet};
use super::{doubts, failures, gradescope, junit, student, table};
use crate::formats::{self, json};
use crate::grade::class::{Graded, Outcome, Roster, Rubric, Submission};
use crate::grade::selection::{have_passed, select};
use crate::grade::source::NoProject;
use crate::os::output::{Output, refusal};
use crate::view;
use crate::view::diagnostic::Diagnostic;

const MAX_CAUSE_CHARACTERS: usize = 400;

/// The reports that were asked for.
pub struct Destinations<'a> {
    /// Whether a student is grading their own project, and wants to know what to mend next.
    pub is_own_project: bool,
    /// The one function or task to report on.
    pub only: Option<&'a str>,
    /// The board that the functions were tried on, if it is the user's.
    pub board: Option<&'a Path>,
    /// Whether a grader has picked one student, and is shown the hidden parts.
    pub shows_hidden: bool,
    pub json: bool,
    /// Whether a report goes to standard output.
    pub is_stdout_taken: bool,
    pub csv: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
    pub junit: Option<&'a Path>,
    pub gradescope: Option<&'a Path>,
}

impl Destinations<'_> {
    fn reader(&self) -> Reader {
        if self.shows_hidden { Reader::Grader } else { Reader::Student }
    }

    /// Leaves valid results for Gradescope, in case we are killed before there are better ones.
    pub fn mark_unfinished(&self) -> Result<()> {
        // What is written to a stream could not be replaced later.
        let file =
            self.gradescope.map(output).transpose()?.filter(|output| output.folder().is_some());
        let bytes = json::to_bytes(&gradescope::unfinished())?;
        file.map_or(Ok(()), |file| file.save_bytes(&bytes))
    }
}

pub struct Reports<'a> {
    to: &'a Destinations<'a>,
    rubric: &'a Rubric,
    /// How many submissions there are.
    expected: usize,
    pub all_passed: bool,
    /// A sentence for each submission whose grading broke down.
    pub troubles: Vec<String>,
    /// The students of the roster who handed in nothing.
    absent: Vec<String>,
    rows: Vec<Row<'a>>,
    screen: Screen,
    sheets: Vec<Sheet<'a>>,
    junit: Option<(Output, formats::junit::Report)>,
    gradescope: Option<Output>,
    feedback: Option<FeedbackFolder>,
}

/// What goes to standard output.
enum Screen {
    Json(Document),
    /// The report on the only submission.
    One(String),
    Table(Mistakes),
    /// Another report goes there.
    Taken,
}

impl<'a> Reports<'a> {
    /// Checks that everything can be written, before the time is spent on the `submissions`.
    pub fn prepare(
        to: &'a Destinations<'a>,
        feedback: Option<FeedbackFolder>,
        roster: Option<Roster>,
        rubric: &'a Rubric,
        submissions: &[Submission],
    ) -> Result<Self> {
        let expected = submissions.len();
        let absent = roster.as_ref().filter(|_| !to.shows_hidden).map(|all| all.absent.clone());
        let absent = absent.unwrap_or_default();
        let gradebook = to.gradebook.map(|path| match roster {
            Some(roster) => Sheet::of_roster("--gradebook", path, roster),
            None => Sheet::ours("--gradebook", path, Each::Student, rubric),
        });
        let csv = to.csv.map(|path| Sheet::ours("--csv", path, Each::Submission, rubric));
        let sheets: Vec<Sheet<'_>> = csv.into_iter().chain(gradebook).collect::<Result<_>>()?;
        for sheet in &sheets {
            sheet.ensure_named_as_before(submissions)?;
            sheet.ensure_no_namesakes(submissions)?;
        }
        let screen = match expected {
            _ if to.json => Screen::Json(Document::new(to.reader())?),
            _ if to.is_stdout_taken => Screen::Taken,
            1 => Screen::One(String::new()),
            _ => Screen::Table(Mistakes::default()),
        };
        let junit = to.junit.map(output).transpose()?;
        if let (Some(path), Some(file)) = (to.junit, &junit)
            && to.shows_hidden
            && has_more_suites(file, expected)
        {
            bail!(refusal("--junit", path, "which has a whole class"));
        }
        if let Some(folder) = &feedback {
            folder.create()?;
        }
        Ok(Self {
            to,
            rubric,
            expected,
            all_passed: true,
            troubles: Vec::new(),
            absent,
            rows: Vec::new(),
            screen,
            sheets,
            junit: junit.zip(Some(formats::junit::Report::new("snake grade"))),
            gradescope: to.gradescope.map(output).transpose()?,
            feedback,
        })
    }

    pub fn add(&mut self, mut graded: Graded<'a>) -> Result<()> {
        let Self { to, rubric, .. } = *self;
        let is_trouble = graded.outcome == Outcome::Trouble;
        match graded.error.take() {
            Some(error) if to.is_own_project && (is_trouble || error.is::<NoProject>()) => {
                let (lack, path) = (error.downcast::<NoProject>()?, &graded.submission.tree.path);
                let title =
                    format!("{} in {}; {}", NoProject::LACK, path.display(), lack.instead());
                let help = "run `snake grade` in your project's folder, or name that folder";
                bail!(Diagnostic::error(title).help(help));
            }
            Some(error) if is_trouble => {
                let cause =
                    String::from_iter(format!("{error:#}").chars().take(MAX_CAUSE_CHARACTERS));
                self.troubles.push(format!("{} was not graded: {cause}", graded.submission.name));
            }
            _ => {}
        }
        let (graded, width) = (&graded, view::width());
        // A project that had to be given up has only its error.
        let only = match to.only {
            _ if graded.grade.functions.is_empty() => None,
            Some(name) => Some(select(&graded.grade, name)?),
            None => to.board.map(|_| Vec::from_iter(&graded.grade.functions)),
        };
        let only = only.as_deref();
        self.all_passed &= only.map_or(rubric.is_passed(&graded.grade), have_passed);
        self.rows.push(Row::of(graded, rubric));
        match &mut self.screen {
            Screen::Json(document) => document.add(graded, rubric, only)?,
            Screen::One(text) if to.is_own_project => {
                let folder = &graded.submission.tree.path;
                let request = Request { folder, board: to.board, has_only: to.only.is_some() };
                *text = student::text(graded, rubric, only, request, width)
            }
            Screen::One(text) => {
                *text = failures::students(graded.submission, None)
                    + &feedback::text(graded, rubric, to.reader(), width)
                    + "\n"
                    + &table::text(&self.rows, rubric, width);
            }
            Screen::Table(mistakes) => mistakes.add(graded),
            Screen::Taken => {}
        }
        if let Some((_, report)) = &mut self.junit {
            report.add_test_suite(junit::suite(graded, rubric));
        }
        if let Some(output) = self.gradescope.take() {
            let results = gradescope::results(&graded.grade, rubric);
            output.save_bytes(&json::to_bytes(&results)?)?;
        }
        if let Some(folder) = &self.feedback {
            folder.save(graded, &feedback::file(graded, rubric))?;
        }
        Ok(())
    }

    pub fn is_complete(&self) -> bool {
        self.rows.len() == self.expected
    }

    /// Saves and prints what there is, even if not every submission was graded.
    pub fn finish(mut self) -> Result<()> {
        if self.to.is_own_project && !self.is_complete() {
            return Ok(());
        } else if !self.is_complete() {
            let (graded, expected) = (self.rows.len(), self.expected);
            self.troubles.push(format!("stopped with {graded} of {expected} graded"));
        }
        let is_complete = self.is_complete();
        let Self { to, rubric, rows, troubles, .. } = self;
        // An earlier run's files are worth more than empty ones, or than a part of the class.
        let sheets = self.sheets.into_iter().filter(|_| !rows.is_empty());
        let mut saved = Vec::from_iter(sheets.map(|sheet| sheet.save(&rows, rubric)));
        if let Some((file, report)) = self.junit
            && !rows.is_empty()
            && (is_complete || !has_more_suites(&file, rows.len()))
        {
            saved.push(file.save_bytes(formats::junit::to_text(&report)?.as_bytes()));
        }
        let width = view::width();
        let doubts = if to.is_own_project {
            String::new()
        } else {
            doubts::text(&rows, &self.absent, width)
        };
        match self.screen {
            Screen::Json(document) => {
                document.print(self.all_passed && troubles.is_empty())?;
                view::message::styled(&doubts);
            }
            Screen::One(text) => view::report(&(text + &doubts))?,
            Screen::Table(mistakes) => {
                view::report(
                    &(table::text(&rows, rubric, width) + &mistakes.text(width) + &doubts),
                )?;
            }
            Screen::Taken => view::message::styled(&doubts),
        }
        troubles.iter().for_each(view::message::warning);
        saved.into_iter().collect()
    }
}

/// Whether `junit` would replace a report on more than this many submissions.
fn has_more_suites(junit: &Output, submissions: usize) -> bool {
    let earlier = junit.existing().and_then(|file| fs::read_to_string(file).ok());
    earlier.is_some_and(|text| text.matches("<testsuite ").count() > submissions)
}

fn output(path: &Path) -> Result<Output> {
    Output::prepare(Some(path)).map(Output::despite_interrupt)
}
