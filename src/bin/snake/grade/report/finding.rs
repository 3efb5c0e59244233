//! One finding in full: its excerpt, the boards, and what the function printed.

use std::fmt::Write;

use anstyle::Style;
use snake::{Board, Edition, Loader, Position};

use super::excerpt::excerpt;
use crate::grade::finding::Finding;
use crate::view::escape::printable;
use crate::view::panel::{self, Panel, character_at};
use crate::view::style::{FAINT, paint};
use crate::view::window::{Size, Window};
use crate::view::{comparison, cut, wrap};

const MAX_PRINTED_LINES: usize = 6;
/// A larger input is only described.
const MAX_ROWS_DRAWN: usize = 10;

/// For a file, which is read from the top.
pub fn in_full(finding: &Finding, width: usize) -> String {
    let boards = boards(finding, width).map(|boards| format!("\n{boards}")).unwrap_or_default();
    excerpt(finding, true, width) + &boards + &prints(&finding.prints, MAX_PRINTED_LINES, width)
}

/// For a terminal, which keeps only its last lines: what comes before the excerpt, and the excerpt.
pub fn for_screen(finding: &Finding, width: usize) -> (String, String) {
    let boards = boards(finding, width).map(|boards| {
        let heading =
            finding.input.iter().flat_map(|input| wrap(&format!("Given {input}:"), width));
        String::from_iter(heading.map(|line| line + "\n")) + &boards
    });
    let excerpt = excerpt(finding, boards.is_none(), width);
    let before = boards.unwrap_or_default() + &prints(&finding.prints, MAX_PRINTED_LINES, width);
    (if before.is_empty() { before } else { format!("\n{before}") }, format!("\n{excerpt}"))
}

fn boards(finding: &Finding, width: usize) -> Option<String> {
    // The current edition has every glyph, so its loader will do for drawing.
    let load = |text: &[u8]| Loader::new().edition(Edition::Current).read(text).ok();
    let board = finding.board.as_deref().and_then(load);
    let Some(boards) = &finding.comparison else {
        let is_small = |it: &Board| it.height() <= MAX_ROWS_DRAWN && it.width() + 5 <= width;
        return board.filter(is_small).map(|board| drawn(&board));
    };
    let input = board.as_ref().filter(|board| board.as_bytes() != boards.expected.as_bytes());
    let headline = wrap(&comparison::headline(boards), width).join("\n");
    Some(format!("{headline}\n{}", comparison::details(boards, input, width)))
}

fn drawn(board: &Board) -> String {
    let panel = Panel { title: "", cell: &|at| (character_at(board, at), Style::new()) };
    let window = Window::around(Position::default(), Size::of(board), Size::of(board));
    panel::draw(&[panel], &window)
}

/// The first `max_lines` of what a function `printed`.
pub fn prints(printed: &str, max_lines: usize, width: usize) -> String {
    let lines = Vec::from_iter(printed.trim_end().lines());
    let mut text = String::from(if lines.is_empty() { "" } else { "it printed:\n" });
    for line in lines.iter().take(max_lines).chain((lines.len() > max_lines).then_some(&"...")) {
        let line = cut(&printable(&line.replace('\t', " ")), width - 2);
        let _ = writeln!(text, "{} {line}", paint(FAINT, '|'));
    }
    text
}
