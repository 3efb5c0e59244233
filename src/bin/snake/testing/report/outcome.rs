//! The outcome of one run, in words.

use std::fmt::Write;

use anstyle::Style;
use serde::Serialize;
use snake::judge::{Case, Mismatch, Problem, count};
use snake::{Board, Game, Loader, Position};

use super::answer;
use crate::testing::outcome::{Exit, Outcome, Stream, Verdict};
use crate::view::comparison::{self, labelled};
use crate::view::escape::printable;
use crate::view::panel::{self, Panel, character_at};
use crate::view::style::{BAD, FAINT, paint};
use crate::view::window::{Size, Window};
use crate::view::{self, wrap, wrapped};

/// The heading under which reports put an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Label {
    Passed,
    BrokenCase,
    MemoryError,
    NoOutput,
    TimedOut,
    Crashed,
    WrongOutput,
}

impl Label {
    pub fn of(outcome: &Outcome) -> Self {
        match (&outcome.verdict, &outcome.exit) {
            (Verdict::Passed, _) => Self::Passed,
            (Verdict::BrokenCase(_), _) => Self::BrokenCase,
            (Verdict::Memory(_), _) => Self::MemoryError,
            (Verdict::NoFile | Verdict::Empty(_), _) => Self::NoOutput,
            (Verdict::BadExit, Exit::TimedOut(_)) => Self::TimedOut,
            (Verdict::BadExit, Exit::Code(_) | Exit::Signal(_)) => Self::Crashed,
            (Verdict::BadExit, Exit::Flooded(..))
            | (Verdict::Wrong(_) | Verdict::WrongCode(_), _) => Self::WrongOutput,
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::BrokenCase => "broken case",
            Self::MemoryError => "memory error",
            Self::NoOutput => "no output",
            Self::TimedOut => "timed out",
            Self::Crashed => "crashed",
            Self::WrongOutput => "wrong output",
        }
    }
}

/// What went wrong, in a line. For a wrong board this is the first finding.
pub fn reason(outcome: &Outcome) -> String {
    match &outcome.verdict {
        Verdict::Passed => String::new(),
        Verdict::Wrong(Mismatch::Boards(boards, _)) => match boards.findings.first() {
            Some(finding) => finding.message.clone(),
            None => comparison::headline(boards),
        },
        Verdict::Wrong(Mismatch::Answer(answer)) => answer.message.clone(),
        Verdict::Memory(error) => printable(&error.to_string()),
        Verdict::BadExit => exit(&outcome.exit),
        Verdict::WrongCode(code) => {
            format!("{}, where a missing input file calls for {code}", exit(&outcome.exit))
        }
        Verdict::NoFile => "it did not create the output file".to_owned(),
        Verdict::Empty(Stream::File) => "the output file is empty".to_owned(),
        Verdict::Empty(_) => "it printed nothing".to_owned(),
        Verdict::BrokenCase(reason) => printable(reason),
    }
}

fn exit(exit: &Exit) -> String {
    match exit {
        Exit::Code(code) => format!("exit code {code}"),
        Exit::Signal(name) => format!("killed by {name}"),
        Exit::TimedOut(limit) => format!("still running after {} s", limit.as_secs_f64()),
        Exit::Flooded(stream, cap) => {
            let stream = if *stream == Stream::Stderr { "standard error" } else { "output" };
            format!("it was stopped after more than {} MiB of {stream}", cap >> 20)
        }
    }
}

/// The full report on a failure, in lines of at most `width` columns.
pub fn details(outcome: &Outcome, width: usize) -> String {
    let sentence = |text: &str| wrap(text, width).join("\n") + "\n";
    let input = quote("the input:", &outcome.input, width);
    let mut text = match &outcome.verdict {
        Verdict::Passed => return String::new(),
        Verdict::Wrong(Mismatch::Boards(boards, before)) => {
            let input = before.as_deref().map(Game::board);
            sentence(&comparison::headline(boards)) + &comparison::details(boards, input, width)
        }
        Verdict::Wrong(Mismatch::Answer(answer)) => input + "\n" + &answer::details(answer, width),
        _ => sentence(&reason(outcome)) + &input,
    };
    text += &quote("its standard output:", &outcome.stdout, width);
    text += &quote("its standard error:", &outcome.stderr, width);
    text.extend(outcome.notes.iter().map(|note| labelled("note:", note, width)));
    text
}

/// A program's lines under a heading. A long line is wrapped once, and then cut off.
fn quote(heading: &str, lines: &str, width: usize) -> String {
    let mut text = if lines.is_empty() { String::new() } else { format!("{heading}\n") };
    for line in lines.lines() {
        let unstyled = anstream::adapter::strip_str(line).to_string();
        let line = printable(&unstyled.replace('\t', "    "));
        let parts = textwrap::wrap(&line, width - "| ...".len());
        for (index, part) in parts.iter().enumerate().take(2) {
            let more = if index == 1 && parts.len() > 2 { "..." } else { "" };
            let _ = writeln!(text, "{} {part}{more}", paint(FAINT, '|'));
        }
    }
    text
}

/// The report of `snake fuzz` on a shrunk `case`. `origin` names the case that first failed.
pub fn shrunk(problem: &dyn Problem, origin: &str, case: &Case, outcome: &Outcome) -> String {
    let label = paint(BAD, Label::of(outcome).text());
    let size = problem.size(case);
    let width = view::width();
    let mut text =
        wrapped(&format!("{label} on {origin}, shrunk to {}", count(size.count, size.unit)));
    let load = |text: &[u8]| Loader::new().edition(problem.edition()?).read(text).ok();
    if outcome.comparison().is_none()
        && let Some(input) = load(&case.input)
        && let Some(expected) = load(&case.expected)
    {
        text += &before_and_after(&input, &expected, width);
    }
    text + &details(outcome, width)
}

fn before_and_after(input: &Board, expected: &Board, width: usize) -> String {
    let grid = Size::of(input);
    let size = Size { height: 12, width: panel::room(width, grid.height, 2) };
    let panels = [
        Panel { title: "input", cell: &|at| (character_at(input, at), Style::new()) },
        Panel { title: "expected", cell: &|at| (character_at(expected, at), Style::new()) },
    ];
    panel::draw(&panels, &Window::around(Position::default(), size, grid)) + "\n"
}
