//! The outcome of one run, in words.

use std::fmt::Write;

use anstyle::Style;
use snake::judge::{Case, Exit, Mismatch, Outcome, Problem, Stream, Verdict, count};
use snake::{Board, Game, Loader, Position};

use super::comparison::{self, labelled};
use super::panel::{self, Panel, character_at};
use crate::view::escape::printable;
use crate::view::style::{BAD, FAINT, paint};
use crate::view::window::{Size, Window};
use crate::view::{self, wrap};

/// The heading under which reports put an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub text: &'static str,
    /// Its name in JSON, which never changes.
    pub code: &'static str,
}

impl Label {
    pub const PASSED: Self = Self { text: "passed", code: "passed" };
    pub const BROKEN: Self = Self { text: "broken case", code: "broken-case" };

    pub fn of(outcome: &Outcome) -> Self {
        let (text, code) = match (&outcome.verdict, &outcome.exit) {
            (Verdict::Passed, _) => return Self::PASSED,
            (Verdict::BrokenCase(_), _) => return Self::BROKEN,
            (Verdict::NoFile | Verdict::Empty(_), _) => ("no output", "no-output"),
            (Verdict::BadExit, Exit::TimedOut(_)) => ("timed out", "timed-out"),
            (Verdict::BadExit, Exit::Code(_) | Exit::Signal(_)) => ("crashed", "crashed"),
            (Verdict::BadExit, Exit::Flooded(..))
            | (Verdict::Wrong(_) | Verdict::WrongCode(_), _) => ("wrong output", "wrong-output"),
        };
        Self { text, code }
    }
}

/// What went wrong, in a line. For a wrong board this is the most telling finding.
pub fn reason(outcome: &Outcome) -> String {
    match &outcome.verdict {
        Verdict::Passed => String::new(),
        Verdict::Wrong(Mismatch::Boards(boards, _)) => match boards.findings.first() {
            Some(finding) => finding.message.clone(),
            None => comparison::headline(boards),
        },
        Verdict::Wrong(Mismatch::Reference(fault)) => {
            format!("it differs from the reference, which is no board: {fault}")
        }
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

/// All that there is to say, in lines of at most `width` columns.
pub fn details(outcome: &Outcome, width: usize) -> String {
    let text = match &outcome.verdict {
        Verdict::Passed => return String::new(),
        Verdict::Wrong(Mismatch::Boards(boards, before)) => {
            let input = before.as_deref().map(Game::board);
            let headline = wrap(&comparison::headline(boards), width).join("\n");
            format!("{headline}\n{}", comparison::details(boards, input, width))
        }
        _ => format!("{}\n{}", reason(outcome), quoted_stderr(&outcome.stderr, width)),
    };
    text + &outcome.note.as_ref().map(|note| labelled("note:", note, width)).unwrap_or_default()
}

fn quoted_stderr(stderr: &str, width: usize) -> String {
    let mut text = if stderr.is_empty() { "" } else { "its standard error:\n" }.to_owned();
    for line in stderr.lines() {
        let line = anstream::adapter::strip_str(line).to_string().replace('\t', "    ");
        let line = String::from_iter(printable(&line).chars().take(2 * width));
        let _ = writeln!(text, "{} {line}", paint(FAINT, '|'));
    }
    text
}

/// What `snake fuzz` made of the failure on its case with this `number`.
pub fn shrunk(problem: &dyn Problem, number: usize, case: &Case, outcome: &Outcome) -> String {
    let (label, size, width) =
        (paint(BAD, Label::of(outcome).text), problem.size(case), view::width());
    let size = count(size.count, size.unit);
    let mut text = format!("{label} on board {}, shrunk to {size}\n", number + 1);
    let load = |text: &[u8]| Loader::new().edition(problem.edition()?).read(text).ok();
    if outcome.comparison().is_none()
        && let (Some(input), Some(expected)) = (load(&case.input), load(&case.expected))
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
