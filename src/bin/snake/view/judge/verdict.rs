//! A program's failure on one board, in words.

use std::fmt::Write;

use anstyle::Style;
use snake::judge::count;
use snake::{Edition, Game, Loader, Position};

use super::comparison::{self, labelled};
use super::panel::{self, Panel, character_at};
use crate::harness::{Find, Judged, Verdict};
use crate::view::escape::printable;
use crate::view::style::{BAD, FAINT, paint};
use crate::view::window::{Size, Window};
use crate::view::wrap;

/// What went wrong, in a line. For a wrong board this is the most telling finding.
pub fn reason(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Passed => String::new(),
        Verdict::WrongBoard(mismatch) => match mismatch.comparison.findings.first() {
            Some(finding) => finding.message.clone(),
            None => comparison::headline(&mismatch.comparison),
        },
        Verdict::WrongOutput(reason) | Verdict::Crashed(reason) => reason.clone(),
        Verdict::TimedOut(limit) => format!("still running after {} s", limit.as_secs_f64()),
        Verdict::NoOutput(reason) => (*reason).to_owned(),
    }
}

/// The whole story, in lines of at most `width` columns.
pub fn details(judged: &Judged, width: usize) -> String {
    let story = match &judged.verdict {
        Verdict::Passed => return String::new(),
        Verdict::WrongBoard(mismatch) => {
            let input = mismatch.before.as_ref().map(Game::board);
            let headline = wrap(&comparison::headline(&mismatch.comparison), width).join("\n");
            format!("{headline}\n{}", comparison::details(&mismatch.comparison, input, width))
        }
        other => format!("{}\n{}", reason(other), quoted_stderr(&judged.stderr, width)),
    };
    story + &judged.note.as_ref().map(|note| labelled("note:", note, width)).unwrap_or_default()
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

/// What `snake fuzz` found.
pub fn find(find: &Find, edition: Edition, width: usize) -> String {
    let Find { trial, judged, .. } = find;
    let (verdict, cells) = (paint(BAD, judged.verdict.name()), count(trial.area(), "cell"));
    let mut text = format!("{verdict} on board {}, shrunk to {cells}\n", find.number + 1);
    let load = |text: &[u8]| Loader::new().edition(edition).read(text);
    if !matches!(judged.verdict, Verdict::WrongBoard(_))
        && let (Ok(input), Ok(expected)) = (load(&trial.input), load(&trial.expected))
    {
        const ROWS: usize = 12;
        let grid = Size::of(&input);
        let size = Size { height: ROWS, width: panel::room(width, grid.height, 2) };
        let panels = [
            Panel { title: "input", cell: &|at| (character_at(&input, at), Style::new()) },
            Panel { title: "expected", cell: &|at| (character_at(&expected, at), Style::new()) },
        ];
        let _ = writeln!(
            text,
            "{}",
            panel::draw(&panels, &Window::around(Position::default(), size, grid))
        );
    }
    text + &details(judged, width)
}
