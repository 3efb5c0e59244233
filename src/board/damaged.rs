//! Telling cells from padding on a wrong board.
//!
//! The walls decide which spaces are padding. A program may have damaged them, so those of the
//! right board decide instead.

use super::cell::Cell;
use super::error::Error;
use super::load::padding::{leading_spaces, lines, trimmed, trimmed_lines, unwalled_rows};
use super::rows::{Rows, RowsBuilder};
use super::state::Board;

impl Board {
    /// Finds the rows again, taking a space for a cell wherever `right` has a cell.
    pub(crate) fn find_rows_like(&mut self, right: &Self) -> Result<(), Error> {
        let is_walled = right.rows().all(|row| row.ends_with(&[Cell::Wall.glyph()]));
        if is_walled {
            self.indent = self.indent_like(right);
            self.rows = self.walled_rows_like(right)?;
        } else {
            self.indent = 0;
            self.rows = unwalled_rows(&self.text, self.start)?;
        }
        Ok(())
    }

    fn walled_rows_like(&self, right: &Self) -> Result<Rows, Error> {
        let mut rows = RowsBuilder::default();
        let has_spare_lines = lines(&self.text, self.start).count() > right.height();
        let mut right_lengths = right.rows().map(<[u8]>::len);
        for line in lines(&self.text, self.start) {
            let start = line.start + self.indent;
            let trimmed_end = match trimmed(&self.text, &line) {
                Some(filled) => filled.end,
                // With no line to spare, a line of spaces is a row that has lost its walls.
                None if !has_spare_lines && start < line.end => start,
                None => continue,
            };
            let right_end = start + right_lengths.next().unwrap_or(0);
            rows.push(start..right_end.clamp(trimmed_end, line.end));
        }
        rows.finish()
    }

    /// The spaces that start every line, less those that stand where `right` has its left wall.
    fn indent_like(&self, right: &Self) -> usize {
        let filled = || trimmed_lines(&self.text, self.start).map(|line| &self.text[line]);
        let shared = filled().map(leading_spaces).min().unwrap_or(0);
        let first_rows = filled().next().zip(right.row(0));
        let surplus = first_rows.map_or(0, |(own, right)| own.len().saturating_sub(right.len()));
        shared.min(surplus.max(right.indent))
    }
}
