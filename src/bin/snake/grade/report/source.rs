//! Lines of the student's source, with labels beside them.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::grade::finding::{ListedLine, Mark, Step};
use crate::grade::source::Place;
use crate::view::escape::{printable, visible};
use crate::view::style::{BAD, BOLD, FAINT, paint};
use crate::view::{cut, wrap};

const LABEL: Style = AnsiColor::Cyan.on_default();
const ARROW: &str = "<- ";
/// The room for a line's number and the bar after it.
const GUTTER: usize = "1000 | ".len();
const MAX_ROWS_OF_A_LINE: usize = 3;
const MIN_UNDERLINE: usize = 3;

/// Where a report goes.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub width: usize,
    /// What leads from the reader's folder to the project's. It is empty, or ends in `/`.
    pub folder: &'a str,
}

impl Page<'_> {
    /// A page for someone who is not in the project's folder.
    pub fn of_width(width: usize) -> Self {
        Self { width, folder: "" }
    }

    pub fn path(self, place: &Place) -> String {
        printable(&format!("{}{}", self.folder, place.shown))
    }

    /// The room for code.
    fn room(self) -> usize {
        self.width - GUTTER
    }

    /// The functions that took part in a call. `error` is the line to point at.
    pub fn listing(self, lines: &[ListedLine], error: Option<&Place>) -> String {
        let mut text = String::new();
        for (index, line) in lines.iter().enumerate() {
            let before = index.checked_sub(1).map(|index| &lines[index]);
            if before.is_none_or(|before| before.place.file != line.place.file) {
                let is_traced = lines.iter().any(|line| line.has_run.is_some());
                let heading = format!(
                    "{}{}:",
                    self.path(&line.place),
                    if is_traced { ", as it ran" } else { "" }
                );
                text += &format!("\n{}\n", paint(BOLD, heading));
            } else if before.is_some_and(|before| before.place.line + 1 != line.place.line) {
                text += &gutter_row("", ' ', &paint(FAINT, "..."));
            }
            text += &match line.has_run {
                Some(false) => self.labelled(&line.place, ':', FAINT, "did not run"),
                _ if Some(&line.place) == error => {
                    self.labelled(&line.place, '>', BOLD, &line.label)
                }
                _ => self.labelled(&line.place, '|', Style::new(), &line.label),
            };
        }
        text
    }

    /// All that a call did, in order.
    pub fn story(self, steps: &[Step]) -> String {
        let aside = |words: String| {
            gutter_row("", ' ', &paint(FAINT, cut(&format!("... {words}"), self.room())))
        };
        let row = |(number, cells): &(usize, Vec<u8>)| {
            let glyph = |&byte: &u8| if byte.is_ascii() { visible(byte.into()) } else { '?' };
            let row = format!(
                "{:>9}  {}",
                format!("row {number}"),
                String::from_iter(cells.iter().map(glyph))
            );
            gutter_row("", ' ', &cut(&row, self.room()))
        };
        let step = |step: &Step| match step {
            Step::Statement(Mark { place, label }) => {
                self.labelled(place, '|', Style::new(), label)
            }
            Step::Turns { line, count: 1 } => {
                aside(format!("1 more turn of the loop on line {line}"))
            }
            Step::Turns { line, count } => {
                aside(format!("{count} more turns of the loop on line {line}"))
            }
            Step::Gap => aside("more steps than there is room for".to_owned()),
            Step::Board(rows) => rows.iter().map(row).collect(),
        };
        steps.iter().map(step).collect()
    }

    /// A line, with its label beside it if there is room, and otherwise below it.
    fn labelled(self, place: &Place, bar: char, style: Style, label: &str) -> String {
        let code = code_of(place);
        let mut rows = self.broken(&code);
        let widths = Vec::from_iter(rows.iter().map(|row| row.width()));
        rows.iter_mut().for_each(|row| *row = paint(style, &row));
        if !label.is_empty() {
            let label = printable(label);
            let label_style = if bar == ':' { FAINT } else { LABEL };
            let last_start = self.room().saturating_sub(ARROW.len() + label.width());
            let column = last_start.min(self.room() / 2);
            let used = widths.last().map_or(0, |width| width + 2);
            if used <= last_start
                && let Some(row) = rows.last_mut()
            {
                let padding = " ".repeat(column.max(used) + 2 - used);
                *row += &format!("{padding}{}", paint(label_style, format!("{ARROW}{label}")));
            } else {
                let column = column.max(indent_of(&code).min(self.room() / 4) + 2);
                for (index, piece) in self.fitted(&label, column + ARROW.len()).iter().enumerate() {
                    let arrow = if index == 0 { ARROW } else { "   " };
                    rows.push(" ".repeat(column) + &paint(label_style, format!("{arrow}{piece}")));
                }
            }
        }
        numbered(place, bar, &rows)
    }

    /// A line without its indent, and its label beside an underline.
    pub fn underlined(self, mark: &Mark, has_caret: bool) -> String {
        let code = code_of(&mark.place);
        let mut rows = self.broken(code.trim_start());
        let label = printable(&mark.label);
        let statement = rows.last().and_then(|row| row.split(" //").next()).unwrap_or_default();
        let most = self.room().saturating_sub(label.width() + usize::from(!label.is_empty()));
        let length = statement.trim_end().width().min(most).max(MIN_UNDERLINE);
        let (sign, style) = if has_caret { ("^", BAD) } else { ("-", LABEL) };
        for (index, piece) in self.fitted(&label, length + 1).iter().enumerate() {
            let start = if index == 0 { sign } else { " " }.repeat(length);
            rows.push(paint(style, format!("{start} {piece}").trim_end()));
        }
        numbered(&mark.place, '|', &rows)
    }

    /// `code` in rows that fit.
    fn broken(self, code: &str) -> Vec<String> {
        let code = cut(code, MAX_ROWS_OF_A_LINE * self.room());
        if code.width() <= self.room() {
            return vec![code];
        }
        let indent = indent_of(&code).min(self.room() / 4);
        let pieces = self.fitted(code.trim_start(), indent + 4).into_iter().enumerate();
        let row = |(index, piece)| {
            format!("{:1$}{piece}", "", if index == 0 { indent } else { indent + 4 })
        };
        pieces.map(row).collect()
    }

    /// `text` in pieces that fit after `taken` columns. There is at least one.
    fn fitted(self, text: &str, taken: usize) -> Vec<String> {
        let room = self.room().saturating_sub(taken).max(1);
        wrap(&glued(text), room).iter().map(|piece| cut(piece, room)).collect()
    }
}

/// `text` with spaces that do not break inside each string, and around each `=`.
fn glued(text: &str) -> String {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let glue = |character| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        if is_in_string && character == ' ' { '\u{A0}' } else { character }
    };
    text.replace(" = ", "\u{A0}=\u{A0}").chars().map(glue).collect()
}

fn code_of(place: &Place) -> String {
    let line = place.text().trim_start_matches('\u{FEFF}').trim_end();
    printable(&line.replace('\t', "    "))
}

fn indent_of(code: &str) -> usize {
    code.len() - code.trim_start_matches(' ').len()
}

/// `rows` in the gutter of one line.
fn numbered(place: &Place, bar: char, rows: &[String]) -> String {
    let row = |(index, row): (usize, &String)| match index {
        0 => gutter_row(&place.line.to_string(), bar, row),
        _ => gutter_row("", if bar == '>' { '|' } else { bar }, row),
    };
    rows.iter().enumerate().map(row).collect()
}

fn gutter_row(number: &str, bar: char, row: &str) -> String {
    let gutter = paint(if bar == '>' { BAD } else { FAINT }, format!("{number:>4} {bar}"));
    format!("{gutter} {row}").trim_end().to_owned() + "\n"
}
