//! Showing how two boards differ, in one screen.

use anstyle::{AnsiColor, Style};
use snake::judge::compare::{Comparison, Likeness, Rule};
use snake::judge::count;
use snake::{Board, Position};

use super::panel::{self, HEADING_LINES, INVERTED, Panel, character_at};
use super::style::{BAD, BOLD, FAINT, paint};
use super::window::{Size, Window};
use super::wrapping::wrap;

/// A screen of 24 lines, less a heading and the prompt.
const MAX_LINES: usize = 22;
const MAX_HINTS: usize = 3;
/// The fewest rows that are worth a window.
const MIN_ROWS: usize = 3;

/// The verdict in a line.
pub fn headline(comparison: &Comparison) -> String {
    match (comparison.likeness, comparison.differences().next()) {
        (Likeness::Identical, _) => "the boards are identical".to_owned(),
        (Likeness::SameCells, _) => {
            "the cells are the same; only line ends, padding or encoding differ".to_owned()
        }
        (Likeness::Different, None) => "the boards differ".to_owned(),
        (Likeness::Different, Some(first)) => match comparison.differing_cells {
            1 => format!("1 cell differs, at (row, column) {first}"),
            cells => format!("{} differ, the first at (row, column) {first}", count(cells, "cell")),
        },
    }
}

/// The windows on the differences, and then what they mean. Boards with the same cells are drawn
/// only beside an `input`.
pub fn details(comparison: &Comparison, input: Option<&Board>, width: usize) -> String {
    let is_failure = comparison.likeness == Likeness::Different || input.is_some();
    let words = findings(comparison, is_failure, width);
    let mut lines_left = MAX_LINES.saturating_sub(words.lines().count());
    let mut text = String::new();
    if is_failure && comparison.actual.height() > 0 {
        let expected = Size::of(&comparison.expected);
        let actual = Size::of(&comparison.actual);
        let grid = Size {
            height: expected.height.max(actual.height),
            width: expected.width.max(actual.width),
        };
        // On a narrow terminal, drop the `differs` panel first, and then the `input` panel.
        let fits = |panels| panel::room(width, grid.height, panels) >= "expected".len();
        let input = if fits(3) { input } else { None };
        let boards = 2 + usize::from(input.is_some());
        let panels = boards + usize::from(fits(boards + 1));
        let frame = |centre, lines: usize| {
            let height = lines.saturating_sub(HEADING_LINES + 1).max(MIN_ROWS);
            let width = panel::room(width, grid.height, panels);
            Window::around(centre, Size { height, width }, grid)
        };
        let outside =
            |window: &Window| comparison.differences().find(|&at| window.index(at).is_none());
        let focus = comparison.findings.iter().find_map(|finding| finding.at);
        let focus = focus.or_else(|| comparison.differences().next()).unwrap_or_default();
        let mut windows = vec![frame(focus, lines_left)];
        if let Some(elsewhere) = outside(&windows[0])
            && lines_left >= 2 * (HEADING_LINES + 1 + MIN_ROWS)
            // One finding accounts for the later differences, so they need no window.
            && comparison.findings.is_empty()
        {
            lines_left /= 2;
            windows = vec![frame(focus, lines_left), frame(elsewhere, lines_left)];
        }
        for window in &windows {
            text += &side_by_side(comparison, input, panels, window);
            text.push('\n');
        }
    }
    if words.is_empty() {
        text.pop();
    }
    text + &words
}

fn side_by_side(
    comparison: &Comparison,
    input: Option<&Board>,
    count: usize,
    window: &Window,
) -> String {
    let differs = |at| {
        let (expected, actual) = comparison.glyphs(at);
        expected != actual
    };
    let marked = |board: &Board, color: AnsiColor, at| {
        let style = if differs(at) { color.on_default().effects(INVERTED) } else { Style::new() };
        (character_at(board, at), style)
    };
    let before = |at| (input.map_or(' ', |board| character_at(board, at)), Style::new());
    let marks = |at: Position| match comparison.glyphs(at) {
        (None, None) => (' ', FAINT),
        _ if differs(at) => ('!', BAD),
        _ => ('.', FAINT),
    };
    let panels = [
        Panel { title: "input", cell: &before },
        Panel { title: "expected", cell: &|at| marked(&comparison.expected, AnsiColor::Green, at) },
        Panel { title: "actual", cell: &|at| marked(&comparison.actual, AnsiColor::Red, at) },
        Panel { title: "differs", cell: &marks },
    ];
    let first = if input.is_some() { 0 } else { 1 };
    panel::draw(&panels[first..first + count], window)
}

fn findings(comparison: &Comparison, is_failure: bool, width: usize) -> String {
    let mut text = String::new();
    for (index, finding) in comparison.findings.iter().enumerate() {
        text += &labelled(if index == 0 { "what:" } else { "     " }, &finding.message, width);
    }
    let mistakes = Vec::from_iter(comparison.mistakes.iter().map(|mistake| mistake.description()));
    text += &hint("output", &mistakes, width);
    if is_failure && let Some(rule) = comparison.rule() {
        let label = if rule == Rule::Reference { "note:" } else { "rule:" };
        text += &labelled(label, rule.statement(), width);
    }
    text
}

/// The line that names the `mistakes` which give exactly this `result`, if there are any.
pub fn hint(result: &str, mistakes: &[String], width: usize) -> String {
    if mistakes.is_empty() {
        return String::new();
    }
    let mistakes = mistakes[..mistakes.len().min(MAX_HINTS)].join("; or that ");
    labelled("hint:", &format!("this is exactly the {result} of a program that {mistakes}"), width)
}

/// `sentence` wrapped beside its `label`.
pub fn labelled(label: &str, sentence: &str, width: usize) -> String {
    let lines = wrap(sentence, width - label.len() - 1);
    let indent = format!("\n{} ", " ".repeat(label.len()));
    format!("{} {}\n", paint(BOLD, label), lines.join(&indent))
}
