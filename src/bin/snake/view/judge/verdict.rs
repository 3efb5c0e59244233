//! A program's failure on one board, in words.

use std::fmt::Write;

use anstyle::Style;
use snake::judge::count;
use snake::{Edition, Game, Loader, Position};

use super::comparison;
use super::panel::{self, Panel, character_at};
use crate::harness::{Find, Judged, Verdict};
use crate::view::escape::printable;
use crate::view::style::{BAD, FAINT, paint};
use crate::view::window::{Size, Window};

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
    let mut text = String::new();
    if let Verdict::WrongBoard(mismatch) = &judged.verdict {
        let input = mismatch.before.as_ref().map(Game::board);
        let headline = comparison::headline(&mismatch.comparison);
        return format!(
            "{headline}\n{}",
            comparison::details(&mismatch.comparison, input, width)
        );
    }
    if !judged.verdict.is_pass() {
        let _ = writeln!(text, "{}", reason(&judged.verdict));
        if !judged.stderr.is_empty() {
            text += "its standard error ends:\n";
        }
        for line in judged.stderr.lines() {
            let line = printable(
                &anstream::adapter::strip_str(line)
                    .to_string()
                    .replace('\t', "    "),
            );
            let _ = writeln!(
                text,
                "{} {}",
                paint(FAINT, '|'),
                String::from_iter(line.chars().take(2 * width))
            );
        }
    }
    text
}

/// What `snake fuzz` found.
pub fn find(find: &Find, edition: Edition, width: usize) -> String {
    let Find { trial, judged, .. } = find;
    let (verdict, cells) = (
        paint(BAD, judged.verdict.name()),
        count(trial.area(), "cell"),
    );
    let mut text = format!(
        "{verdict} on board {}, shrunk to {cells}\n",
        find.number + 1
    );
    let load = |text: &[u8]| Loader::new().edition(edition).read(text);
    if !matches!(judged.verdict, Verdict::WrongBoard(_))
        && let (Ok(input), Ok(expected)) = (load(&trial.input), load(&trial.expected))
    {
        const ROWS: usize = 12;
        let grid = Size::of(&input);
        let size = Size {
            height: ROWS,
            width: panel::room(width, grid.height, 2),
        };
        let panels = [
            Panel {
                title: "input",
                cell: &|at| (character_at(&input, at), Style::new()),
            },
            Panel {
                title: "expected",
                cell: &|at| (character_at(&expected, at), Style::new()),
            },
        ];
        let _ = writeln!(
            text,
            "{}, {}",
            count(grid.height, "row"),
            count(grid.width, "column")
        );
        let _ = writeln!(
            text,
            "{}",
            panel::draw(&panels, &Window::around(Position::default(), size, grid))
        );
    }
    text + &details(judged, width)
}
