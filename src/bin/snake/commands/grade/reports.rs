//! Handing each submission's result to the reports that were asked for, and saving them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use quick_junit::Report;

use super::{Args, class};
use crate::commands::exit::ExitKind as Outcome;
use crate::formats::json;
use crate::os::output::Output;
use crate::report::class::feedback::{self, FileNames};
use crate::report::class::json::Document;
use crate::report::class::{Mistakes, Row, csv, gradescope, junit, table};
use crate::runner::class::{Graded, Rubric};
use crate::view::{self, message};

const LONGEST_CAUSE: usize = 400;

pub struct Reports<'a> {
    rubric: &'a Rubric,
    expected: usize,
    all_passed: bool,
    troubles: Vec<String>,
    rows: Vec<Row<'a>>,
    screen: Screen,
    csv: Option<Output>,
    junit: Option<(Output, Report)>,
    gradescope: Option<Output>,
    feedback: Option<(&'a Path, FileNames)>,
}

/// What goes to standard output.
enum Screen {
    Json(Document),
    /// The feedback of the only submission, and its scores.
    One(String),
    Table(Mistakes),
    /// Another report goes there.
    Taken,
}

/// Leaves valid results for Gradescope, in case we are killed before there are better ones.
pub fn mark_unfinished(args: &class::Args) -> Result<()> {
    // A stream cannot take back what it was given.
    let file =
        args.gradescope.as_deref().map(output).transpose()?.filter(|it| it.folder().is_some());
    file.map_or(Ok(()), |file| file.save_bytes(json::to_text(&gradescope::unfinished()).as_bytes()))
}

impl<'a> Reports<'a> {
    /// Checks that everything can be written, before the time is spent on `expected` submissions.
    pub fn prepare(args: &'a Args, rubric: &'a Rubric, expected: usize) -> Result<Self> {
        let class::Args { csv, junit, gradescope, feedback, .. } = &args.class;
        if let Some(folder) = feedback {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        let is_taken =
            [csv, junit, gradescope].into_iter().flatten().any(|it| it == Path::new("-"));
        let screen = match expected {
            _ if args.json => Screen::Json(Document::new()?),
            _ if is_taken => Screen::Taken,
            1 => Screen::One(String::new()),
            _ => Screen::Table(Mistakes::default()),
        };
        Ok(Self {
            rubric,
            expected,
            all_passed: true,
            troubles: Vec::new(),
            rows: Vec::new(),
            screen,
            csv: csv.as_deref().map(output).transpose()?,
            junit: junit.as_deref().map(output).transpose()?.zip(Some(Report::new("snake grade"))),
            gradescope: gradescope.as_deref().map(output).transpose()?,
            feedback: feedback.as_deref().zip(Some(FileNames::default())),
        })
    }

    pub fn add(&mut self, graded: &Graded<'a>) -> Result<()> {
        let rubric = self.rubric;
        self.all_passed &= rubric.is_passed(&graded.grade);
        if let Some(cause) = &graded.trouble {
            let cause = String::from_iter(cause.chars().take(LONGEST_CAUSE));
            self.troubles.push(format!("{} was not graded: {cause}", graded.submission.name));
        }
        self.rows.push(Row::of(graded, rubric));
        match &mut self.screen {
            Screen::Json(document) => document.add(graded, rubric)?,
            Screen::One(text) => *text = feedback::text(graded, rubric, view::width()) + "\n",
            Screen::Table(mistakes) => mistakes.add(&graded.grade),
            Screen::Taken => {}
        }
        if let Some((_, report)) = &mut self.junit {
            report.add_test_suite(junit::suite(graded, rubric));
        }
        if let Some(output) = self.gradescope.take() {
            output.save_bytes(
                json::to_text(&gradescope::results(&graded.grade, rubric)).as_bytes(),
            )?;
        }
        if let Some((folder, names)) = &mut self.feedback {
            let file = output(&folder.join(names.next(graded.submission)))?;
            file.save_bytes(feedback::file(graded, rubric).as_bytes())?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Outcome> {
        let Self { rubric, expected, rows, mut troubles, .. } = self;
        if rows.len() < expected {
            troubles.push(format!("stopped with {} of {expected} graded", rows.len()));
        }
        let outcome =
            if troubles.is_empty() { Outcome::of(self.all_passed) } else { Outcome::Trouble };
        // An earlier run's files are worth more than empty ones.
        let csv = self.csv.filter(|_| !rows.is_empty());
        let csv = csv.map(|file| file.save_bytes(&csv::bytes(&rows, rubric)?));
        let junit = self.junit.filter(|_| !rows.is_empty());
        let junit = junit.map(|(file, report)| {
            file.save_bytes(crate::formats::junit::to_text(&report)?.as_bytes())
        });
        let (width, table) = (view::width(), || table::text(&rows, rubric, view::width()));
        match self.screen {
            Screen::Json(document) => document.print(outcome == Outcome::Success)?,
            Screen::One(text) => view::report(&(text + &table()))?,
            Screen::Table(mistakes) => view::report(&(table() + &mistakes.text(width)))?,
            Screen::Taken => {}
        }
        troubles.iter().for_each(message::warning);
        csv.into_iter().chain(junit).collect::<Result<()>>()?;
        Ok(outcome)
    }
}

fn output(path: &Path) -> Result<Output> {
    Output::prepare(Some(path)).map(Output::despite_interrupt)
}
