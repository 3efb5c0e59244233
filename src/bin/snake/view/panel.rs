//! Windows on grids, drawn side by side under rulers.

use std::fmt::Write;

use anstyle::Style;
use snake::{Board, Position};

use super::escape::visible;
use super::style::{BOLD, FAINT, paint};
use super::window::Window;

const GAP: &str = "  ";

/// One grid: its title, and the character and style of each position.
pub struct Panel<'a> {
    pub title: &'a str,
    pub cell: &'a dyn Fn(Position) -> (char, Style),
}

/// How many columns of each of `panels` fit in `width`, on a grid of `height` rows.
pub fn room(width: usize, height: usize, panels: usize) -> usize {
    let gutter = digits(height.saturating_sub(1));
    (width.saturating_sub(gutter) / panels).saturating_sub(GAP.len()).max(1)
}

/// What to draw for the byte at `position`: blank off the board, and never a control character.
pub fn character_at(board: &Board, position: Position) -> char {
    match board.row(position.row).and_then(|row| row.get(position.column)) {
        Some(byte) if byte.is_ascii() => visible(char::from(*byte)),
        Some(_) => char::REPLACEMENT_CHARACTER,
        None => ' ',
    }
}

/// The lines that `draw` puts above the rows.
pub const HEADING_LINES: usize = 3;

pub fn draw(panels: &[Panel<'_>], window: &Window) -> String {
    let gutter = digits(window.rows.end.saturating_sub(1));
    let mut text = String::new();
    let mut line = |label: String, part: &dyn Fn(&Panel<'_>) -> Vec<(char, Style)>| {
        let mut cells: Vec<_> = format!("{label:>gutter$}").chars().map(|c| (c, FAINT)).collect();
        for panel in panels {
            let end = cells.len() + GAP.len() + window.columns.len().max(panel.title.len());
            cells.extend(GAP.chars().map(|space| (space, Style::new())));
            cells.extend(part(panel));
            cells.resize(end, (' ', Style::new()));
        }
        // Trim trailing spaces, except inverted ones, which are visible.
        while let Some((' ', style)) = cells.last()
            && style.get_effects() != INVERTED
        {
            cells.pop();
        }
        for run in cells.chunk_by(|one, other| one.1 == other.1) {
            text += &paint(run[0].1, String::from_iter(run.iter().map(|cell| cell.0)));
        }
        let _ = writeln!(text);
    };
    let styled = |text: &str, style| text.chars().map(|c| (c, style)).collect();
    if panels.iter().any(|panel| !panel.title.is_empty()) {
        line(String::new(), &|panel| styled(panel.title, BOLD));
    }
    let (numbers, units) = rulers(window);
    if !numbers.trim_matches([' ', '0']).is_empty() {
        line(String::new(), &|_| styled(&numbers, FAINT));
    }
    line(String::new(), &|_| styled(&units, FAINT));
    for row in window.rows.clone() {
        let cells = |panel: &Panel<'_>| {
            window.columns.clone().map(|column| (panel.cell)(Position::new(row, column))).collect()
        };
        line(row.to_string(), &cells);
    }
    text
}

/// The effect that makes even a space show.
pub const INVERTED: anstyle::Effects = anstyle::Effects::INVERT;

/// Whole column numbers, each starting above its column, and the last digit of every column.
fn rulers(window: &Window) -> (String, String) {
    let columns = window.columns.clone();
    let fits = |column: &usize| column + digits(*column) <= columns.end;
    let mut labelled: Vec<_> =
        columns.clone().filter(|column| column % 10 == 0).filter(fits).collect();
    if labelled.is_empty() {
        labelled.push(columns.start);
    }
    let mut numbers = String::new();
    for column in labelled {
        if let Some(spaces) = (column - columns.start).checked_sub(numbers.len()) {
            let _ = write!(numbers, "{:spaces$}{column} ", "");
        }
    }
    (numbers, columns.map(|column| char::from(b'0' + (column % 10) as u8)).collect())
}

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}
