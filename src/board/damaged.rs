//! Telling cells from padding on a wrong board.
//!
//! The walls decide which spaces are padding. A program may have damaged them, so those of the
//! right board decide instead.

use super::cell::Cell;
use super::error::Error;
use super::load::padding::{lines, trimmed_lines, unwalled_rows};
use super::rows::RowsBuilder;
use super::state::Board;

impl Board {
    /// Finds the rows again, taking a space for a cell wherever `right` has a cell.
    pub(crate) fn find_rows_like(&mut self, right: &Self) -> Result<(), Error> {
        let mut rows = RowsBuilder::default();
        if right.rows().all(|row| row.ends_with(&[Cell::Wall.glyph()])) {
            self.indent = self.indent_like(right);
            let has_spare_lines = lines(&self.text, self.start).count() > right.height();
            let mut right_lengths = right.rows().map(<[u8]>::len);
            for line in lines(&self.text, self.start) {
                let last = self.text[line.clone()].iter().rposition(|&byte| byte != b' ');
                let start = line.end.min(line.start + self.indent);
                if last.is_none() && (has_spare_lines || start == line.end) {
                    continue;
                }
                let trimmed_end = last.map_or(start, |last| line.start + last + 1);
                let right_end = start + right_lengths.next().unwrap_or(0);
                rows.push(start..right_end.clamp(trimmed_end, line.end));
            }
        } else {
            self.indent = 0;
            for row in unwalled_rows(&self.text, self.start) {
                rows.push(row);
            }
        }
        self.rows = rows.finish()?;
        Ok(())
    }

    /// The spaces that start every line, less those that stand where `right` has its left wall.
    fn indent_like(&self, right: &Self) -> usize {
        let filled = || trimmed_lines(&self.text, self.start).map(|line| &self.text[line]);
        let leading_spaces = |line: &[u8]| line.iter().take_while(|&&byte| byte == b' ').count();
        let shared = filled().map(leading_spaces).min().unwrap_or(0);
        let first_rows = filled().next().zip(right.row(0));
        let surplus = first_rows.map_or(0, |(own, right)| own.len().saturating_sub(right.len()));
        shared.min(surplus.max(right.indent))
    }
}
