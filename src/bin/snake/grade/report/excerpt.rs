//! A finding's message and its marked lines, laid out as a compiler's error is.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use unicode_width::UnicodeWidthStr;

use crate::grade::finding::{Finding, FindingKind};
use crate::grade::source::Place;
use crate::view::comparison::labelled;
use crate::view::escape::printable;
use crate::view::{cut, wrap};

/// The room for a line's number and the bar after it.
const GUTTER: usize = "1000 | ".len();
const MIN_UNDERLINE: usize = 3;

struct Mark<'a> {
    place: &'a Place,
    kind: AnnotationKind,
    label: &'a str,
}

/// No line of it is wider than `width`. The input is left out unless it `has_input`.
pub fn excerpt(finding: &Finding, has_input: bool, width: usize) -> String {
    let (level, label) = match finding.kind {
        FindingKind::ChangedFile | FindingKind::NoFgets => (Level::WARNING, "warning: "),
        _ => (Level::ERROR, "error: "),
    };
    let title = wrap(&printable(&finding.message), width - label.len()).join("\n");
    let mut group = Group::with_title(level.secondary_title(title));
    let mut marks = marks(finding);
    let places = marks.iter().map(|it| printable(&format!("{}:{}", it.place.shown, it.place.line)));
    let places = Vec::from_iter(places);
    while let Some(first) = marks.first().map(|mark| mark.place) {
        let in_file = Vec::from_iter(marks.extract_if(.., |mark| mark.place.file == first.file));
        group = group.element(snippet(first, &in_file, width - GUTTER));
    }
    let footer = |name: &'static str, text: &str| {
        let room = width.saturating_sub("1000 = input: ".len());
        Level::NOTE.with_name(name).message(wrap(&printable(text), room).join("\n"))
    };
    let input = finding.input.iter().filter(|_| has_input && !finding.message_has_input);
    let input = input.map(|text| footer("input", text));
    let notes = finding.notes.iter().map(|text| footer("note", text));
    let help = finding.help.map(|it| footer("help", it.text()));
    // The lines are cut to size already, so the renderer is told not to cut them again.
    let renderer = Renderer::styled().term_width(usize::from(u16::MAX));
    let text = renderer.render(&[group.elements(input.chain(notes).chain(help))]);
    // A whole line is marked, so the column that the renderer adds to a place would mislead.
    let without_column = |line: &str| match line.rsplit_once(':') {
        Some((start, _)) if places.iter().any(|place| start.ends_with(place)) => {
            format!("{start}\n")
        }
        _ => format!("{line}\n"),
    };
    compiler_warnings(finding, width) + &String::from_iter(text.lines().map(without_column))
}

fn compiler_warnings(finding: &Finding, width: usize) -> String {
    finding.warning_texts().map(|text| labelled("warning:", &text, width)).collect()
}

/// The primary one comes first.
fn marks(finding: &Finding) -> Vec<Mark<'_>> {
    let primary =
        finding.place.iter().map(|place| (place, &*finding.label, AnnotationKind::Primary));
    let others = finding
        .other_marks()
        .into_iter()
        .map(|(place, label)| (place, label, AnnotationKind::Context));
    primary.chain(others).map(|(place, label, kind)| Mark { place, kind, label }).collect()
}

/// The `marks` in one `file`. Each label fits in `room`, if need be beside a shorter underline.
fn snippet<'a>(
    file: &Place,
    marks: &[Mark<'_>],
    room: usize,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let lines = file.source.trim_start_matches('\u{FEFF}').lines();
    let lines = Vec::from_iter(lines.map(|line| printable(&line.replace('\t', "    "))));
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let marked = marks.iter().filter_map(|mark| lines.get(mark.place.line.wrapping_sub(1)));
    let margin = marked.map(|line| indent(line)).min().unwrap_or_default();
    let (mut source, mut annotations) = (String::new(), Vec::new());
    for (number, line) in (1..).zip(&lines) {
        let kept_indent = indent(line).saturating_sub(margin).min(room / 6);
        let text = cut(line.trim_matches(' '), room - kept_indent);
        source += &" ".repeat(kept_indent);
        if let Some(mark) = marks.iter().find(|mark| mark.place.line == number) {
            let label = cut(&printable(mark.label), room - kept_indent - MIN_UNDERLINE - 1);
            let code = text.split(" //").next().unwrap_or_default().trim_end();
            let underlined =
                cut(code, room - kept_indent - label.width() - usize::from(!label.is_empty()));
            let length =
                if underlined == code { code.len() } else { underlined.len() - '…'.len_utf8() };
            let annotation = mark.kind.span(source.len()..source.len() + length);
            annotations.push(if label.is_empty() { annotation } else { annotation.label(label) });
        }
        source += &(text + "\n");
    }
    Snippet::source(source).path(printable(&file.shown)).annotations(annotations)
}
