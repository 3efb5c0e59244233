//! One finding: the error itself, and the evidence for it.

use std::fmt::Write;

use anstyle::Style;
use snake::{Board, Edition, Loader, Position};
use unicode_width::UnicodeWidthStr;

use super::source::Page;
use crate::grade::bug::BugKind;
use crate::grade::bug::Symptom::{MissesWrongHelper, RejectsRightHelper, WrongValue};
use crate::grade::finding::{FailedCall, Finding};
use crate::grade::source::Place;
use crate::view::comparison::{self, labelled};
use crate::view::escape::printable;
use crate::view::panel::{self, Panel, character_at};
use crate::view::style::{BAD, BOLD, DOUBTFUL, FAINT, paint};
use crate::view::window::{Size, Window};
use crate::view::{cut, wrap};

const MAX_PRINTED_LINES: usize = 6;
/// A larger input is only described.
const MAX_ROWS_DRAWN: usize = 10;

/// For a file, which is read from the top.
pub fn in_full(finding: &Finding, page: Page<'_>) -> String {
    error(finding, page) + &warnings(finding, page) + &evidence(finding, false, page)
}

/// The headline, the marked lines, the input, the notes and the help.
pub fn error(finding: &Finding, page: Page<'_>) -> String {
    let mut text = headline(finding, page);
    let mut marks = Vec::from_iter(&finding.marks);
    let mut file = finding.place.as_ref().map(|place| &place.file);
    marks.sort_by_key(|mark| (Some(&mark.place.file) != file, &mark.place.file, mark.place.line));
    for mark in marks {
        if file.replace(&mark.place.file) != Some(&mark.place.file) {
            text += &format!("  in {}\n", page.path(&mark.place));
        }
        text += &page.underlined(mark, finding.has_caret(mark));
    }
    let mut footer = |label, words: &str| text += &labelled(label, &printable(words), page.width);
    if let Some(input) = finding.call.as_ref().and_then(unspoken_input) {
        footer("input:", input);
    }
    finding.notes.iter().for_each(|note| footer("note:", note));
    finding.cause.iter().for_each(|cause| footer("help:", cause.help));
    text
}

/// The input of `call`, unless the sentence for its symptom has that already.
pub fn unspoken_input(call: &FailedCall) -> Option<&String> {
    let is_of_a_helper = matches!(call.symptom, WrongValue { .. }) && call.board.is_none();
    let is_spoken =
        is_of_a_helper || matches!(call.symptom, MissesWrongHelper(_) | RejectsRightHelper);
    call.input.as_ref().filter(|_| !is_spoken)
}

pub fn headline(finding: &Finding, page: Page<'_>) -> String {
    let is_warning = matches!(finding.kind, BugKind::ChangedFile | BugKind::NoFgets);
    as_compilers_do(finding.place.as_ref(), is_warning, &finding.message, page)
}

pub fn warnings(finding: &Finding, page: Page<'_>) -> String {
    let warnings = finding.warnings.iter();
    warnings.map(|mark| as_compilers_do(Some(&mark.place), true, &mark.label, page)).collect()
}

/// `file:line:column: error: message`, which editors can jump to.
fn as_compilers_do(
    place: Option<&Place>,
    is_warning: bool,
    message: &str,
    page: Page<'_>,
) -> String {
    let location = place.map(|place| {
        let column = place.text().len() - place.text().trim_start().len() + 1;
        format!("{}:{}:{column}: ", page.path(place), place.line)
    });
    let location = location.unwrap_or_default();
    let (level, style) = if is_warning { ("warning:", DOUBTFUL) } else { ("error:", BAD) };
    // A long path is never broken, and some words always follow it.
    let stand_in = "x".repeat((location.width() + level.len()).min(page.width * 2 / 3));
    let lines = wrap(&format!("{stand_in} {}", printable(message)), page.width - 2);
    let words = lines.join("\n  ").split_off(stand_in.len());
    let words = Vec::from_iter(
        words.split('\n').map(|line| if is_warning { line.to_owned() } else { paint(BOLD, line) }),
    );
    format!("{location}{}{}\n", paint(style, level), words.join("\n"))
}

/// What the function was given, what it did, and what came of it.
pub fn evidence(finding: &Finding, has_story: bool, page: Page<'_>) -> String {
    let Some(call) = &finding.call else { return String::new() };
    // The current edition has every glyph, so its loader will do for drawing.
    let load = |text: &[u8]| Loader::new().edition(Edition::Current).read(text).ok();
    let board = call.board.as_deref().and_then(load);
    let is_small =
        |board: &&Board| board.height() <= MAX_ROWS_DRAWN && board.width() + 5 <= page.width;

    let mut text = String::new();
    if has_story && !call.story.is_empty() {
        text += &format!("\n{}\n{}", paint(BOLD, "Step by step:"), page.story(&call.story));
    }
    let caret = finding.marks.iter().find(|mark| finding.has_caret(mark));
    text += &page.listing(&call.listing, caret.map(|mark| &mark.place));
    if !call.prints.trim().is_empty() {
        text += &format!("\n{}", prints(&call.prints, MAX_PRINTED_LINES, page.width));
    }
    if let Some(boards) = &call.comparison {
        let input = board.as_ref().filter(|board| board.as_bytes() != boards.expected.as_bytes());
        let headline = wrap(&comparison::headline(boards), page.width).join("\n");
        text += &format!("\n{headline}\n{}", comparison::details(boards, input, page.width));
    } else if let Some(board) = board.as_ref().filter(is_small) {
        text += &format!("\nthe board was:\n{}", drawn(board));
    }
    text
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
