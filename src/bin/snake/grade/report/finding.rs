//! One finding, laid out as a compiler's error is.

use std::fmt::Write;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;
use snake::{Board, Edition, Loader, Position};

use crate::grade::finding::{Finding, FindingKind};
use crate::grade::source::Place;
use crate::view::comparison;
use crate::view::escape::printable;
use crate::view::panel::{self, Panel, character_at};
use crate::view::style::{FAINT, paint};
use crate::view::window::{Size, Window};
use crate::view::wrap;

const MAX_PRINTED_LINES: usize = 6;
/// A larger input is only described.
const MAX_ROWS_DRAWN: usize = 10;

/// Its message and lines of source, the boards, and what the function printed.
pub fn in_full(finding: &Finding, width: usize) -> String {
    let mut text = excerpt(finding, width);
    // The current edition has every glyph, so its loader will do for drawing.
    let board = finding
        .board
        .as_ref()
        .and_then(|text| Loader::new().edition(Edition::Current).read(&**text).ok());
    match (&finding.comparison, board) {
        (Some(boards), board) => {
            let input =
                board.as_ref().filter(|board| board.as_bytes() != boards.expected.as_bytes());
            let headline = wrap(&comparison::headline(boards), width).join("\n");
            let _ = write!(text, "\n{headline}\n{}", comparison::details(boards, input, width));
        }
        (None, Some(board)) if board.height() <= MAX_ROWS_DRAWN && board.width() + 5 <= width => {
            text += &input(&board)
        }
        (None, _) => {}
    }
    let lines = Vec::from_iter(finding.prints.trim_end().lines());
    if !lines.is_empty() {
        text += "it printed:\n";
    }
    for line in lines
        .iter()
        .take(MAX_PRINTED_LINES)
        .chain((lines.len() > MAX_PRINTED_LINES).then_some(&"..."))
    {
        let line = String::from_iter(printable(&line.replace('\t', " ")).chars().take(2 * width));
        let _ = writeln!(text, "{} {line}", paint(FAINT, '|'));
    }
    text
}

fn input(board: &Board) -> String {
    let panel = Panel { title: "", cell: &|at| (character_at(board, at), Style::new()) };
    let window = Window::around(Position::default(), Size::of(board), Size::of(board));
    format!("\n{}", panel::draw(&[panel], &window))
}

fn excerpt(finding: &Finding, width: usize) -> String {
    let (level, label) = match finding.kind {
        FindingKind::ChangedFile | FindingKind::NoFgets => (Level::WARNING, "warning: "),
        _ => (Level::ERROR, "error: "),
    };
    let title = wrap(&printable(&finding.message), width - label.len()).join("\n");
    let mut group = Group::with_title(level.secondary_title(title));
    let primary = finding.place.iter().map(|place| (place, AnnotationKind::Primary, &*finding.label));
    let related =
        finding.related.iter().map(|(place, label)| (place, AnnotationKind::Context, &**label));
    let mut marks = Vec::from_iter(primary.chain(related));
    let places = Vec::from_iter(
        marks.iter().map(|(place, ..)| printable(&format!("{}:{}", place.shown, place.line))),
    );
    while let Some(&(first, ..)) = marks.first() {
        let source = text_of(first);
        let in_file = marks.extract_if(.., |(place, ..)| place.file == first.file);
        let annotations = Vec::from_iter(
            in_file.filter_map(|(place, kind, label)| mark(&source, place.line, kind, label)),
        );
        group = group.element(
            Snippet::source(source).path(printable(&first.shown)).annotations(annotations),
        );
    }
    let footer = |name: &'static str, text: &str| {
        let room = width.saturating_sub("1000 = input: ".len());
        Level::NOTE.with_name(name).message(wrap(&printable(text), room).join("\n"))
    };
    let input = finding
        .input
        .iter()
        .filter(|_| !finding.message_has_input)
        .map(|text| footer("input", text));
    let notes = finding.notes.iter().map(|text| footer("note", text));
    let group =
        group.elements(input.chain(notes).chain(finding.help.map(|it| footer("help", it.text()))));
    let text = Renderer::styled().term_width(width).render(&[group]);
    // A whole line is marked, so the column that the renderer adds to a place would mislead.
    let is_place = |line: &str| {
        places
            .iter()
            .any(|place| line.rsplit_once(':').is_some_and(|(start, _)| start.ends_with(place)))
    };
    text.lines()
        .map(|line| {
            line.rsplit_once(':')
                .filter(|_| is_place(line))
                .map_or(line, |parts| parts.0)
                .to_owned()
                + "\n"
        })
        .collect()
}

/// A file's text, with nothing in it that a terminal would act on.
fn text_of(place: &Place) -> String {
    let lines = place.source.trim_start_matches('\u{FEFF}').lines();
    lines.map(|line| printable(&line.replace('\t', "    ")) + "\n").collect()
}

/// Underlines the code on the line with this `number`.
fn mark<'a>(
    source: &str,
    number: usize,
    kind: AnnotationKind,
    label: &'a str,
) -> Option<Annotation<'a>> {
    let start: usize =
        source.split_inclusive('\n').take(number.checked_sub(1)?).map(str::len).sum();
    let line = source[start..].lines().next()?;
    let code = line.split(" //").next()?.trim_end();
    let annotation = kind.span(start + code.len() - code.trim_start().len()..start + code.len());
    Some(if label.is_empty() { annotation } else { annotation.label(label) })
}
