//! A screenful of characters, and the text that turns one screenful into the next.

use anstyle::Style;
use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};

use crate::view::window::Size;

/// A character one column wide.
type StyledChar = (char, Style);

const BLANK: StyledChar = (' ', Style::new());

pub struct Canvas {
    rows: Vec<Vec<StyledChar>>,
    /// Without colour, every style is dropped.
    pub has_color: bool,
}

impl Canvas {
    pub fn blank(size: Size, has_color: bool) -> Self {
        Self { rows: vec![vec![BLANK; size.width]; size.height], has_color }
    }

    /// Writes as much of `text` as fits.
    pub fn put(&mut self, row: usize, column: usize, text: &str, style: Style) {
        let Some(slots) = self.rows.get_mut(row).and_then(|row| row.get_mut(column..)) else {
            return;
        };
        let style = if self.has_color { style } else { Style::new() };
        for (slot, character) in slots.iter_mut().zip(text.chars()) {
            *slot = (character, style);
        }
    }

    /// Writes `text` in the middle of `row`, and returns its first column.
    pub fn centre(&mut self, row: usize, text: &str, style: Style) -> usize {
        let width = self.rows.first().map_or(0, Vec::len);
        let margin = width.saturating_sub(text.chars().count()) / 2;
        self.put(row, margin, text, style);
        margin
    }

    /// The text that draws only what differs from `old`, a canvas of the same size.
    pub fn changes_from(&self, old: Option<&Self>) -> String {
        let mut text = match old {
            Some(_) => String::new(),
            None => Clear(ClearType::All).to_string(),
        };
        let mut cursor = None;
        let mut current = Style::new();
        for (row, characters) in (0..).zip(&self.rows) {
            let old_characters = old.map(|old| &old.rows[usize::from(row)]);
            for (column, &(character, style)) in (0..).zip(characters) {
                let shown = old_characters.map_or(BLANK, |old| old[usize::from(column)]);
                if (character, style) == shown {
                    continue;
                }
                if cursor != Some((column, row)) {
                    text += &MoveTo(column, row).to_string();
                }
                if current != style {
                    text += &format!("{current:#}{style}");
                }
                text.push(character);
                cursor = Some((column + 1, row));
                current = style;
            }
        }
        text + &format!("{current:#}")
    }
}
