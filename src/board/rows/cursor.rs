//! Stepping from a cell to its neighbour, by offset into the text.

use std::ops::Range;

use super::index::{Bookmark, Rectangle, Rows};
use crate::geometry::Direction;

/// Finds neighbours. It remembers where it last looked, so a step nearby needs no search.
pub(crate) struct Cursor<'a> {
    rows: &'a Rows,
    /// From this offset on, the byte to the left of a cell is a cell or an LF. It is `usize::MAX`
    /// on an indented board, where that byte may be padding.
    left_is_plain_from: usize,
    bookmark: Bookmark,
    /// The latest rectangle met, or an empty one.
    rectangle: Rectangle,
    /// The offsets of the band that was entered last.
    band: Range<usize>,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(rows: &'a Rows, indented: bool) -> Self {
        let bookmark = Bookmark::default();
        Self {
            rows,
            left_is_plain_from: if indented { usize::MAX } else { rows.at(bookmark).start + 1 },
            bookmark,
            rectangle: rows.rectangle(bookmark).unwrap_or_default(),
            band: 0..0,
        }
    }

    pub(crate) fn rows(&self) -> &'a Rows {
        self.rows
    }

    /// The cell next to the snake's cell at `offset`, or `None` off the board.
    #[inline(always)]
    pub(crate) fn step(&mut self, text: &[u8], offset: usize, toward: Direction) -> Option<usize> {
        let rectangle = self.rectangle;
        let within = |next: usize| rectangle.contains(offset) && rectangle.contains(next);
        match toward {
            // Trailing padding always follows a wall, so no snake is next to it.
            Direction::Right => match text.get(offset + 1)? {
                b'\n' | b'\r' => None,
                _ => Some(offset + 1),
            },
            Direction::Left if offset >= self.left_is_plain_from => {
                (text[offset - 1] != b'\n').then_some(offset - 1)
            }
            Direction::Down if within(offset + rectangle.stride) => Some(offset + rectangle.stride),
            Direction::Up if within(offset.wrapping_sub(rectangle.stride)) => {
                Some(offset - rectangle.stride)
            }
            _ => self.step_by_index(offset, toward),
        }
    }

    /// Moves to the band of rows that holds `offset`, and returns its interior, which may be empty.
    /// Returns `None` if the cursor is in that band already.
    #[inline(always)]
    pub(crate) fn enter_band(&mut self, offset: usize) -> Option<Interior> {
        if self.band.contains(&offset) { None } else { Some(self.enter_new_band(offset)) }
    }

    #[inline(never)]
    fn enter_new_band(&mut self, offset: usize) -> Interior {
        self.rows.find(&mut self.bookmark, offset);
        self.band = self.rows.band_offsets(self.bookmark.band);
        let is_indented = self.left_is_plain_from == usize::MAX;
        match self.rectangle_at(offset) {
            Some(area) if !is_indented => Interior {
                start: area.start + area.stride,
                length: (area.end - area.start).saturating_sub(2 * area.stride),
                steps: area.steps(),
            },
            _ => Interior::default(),
        }
    }

    /// The rectangle that holds the cell at `offset`, if one does.
    #[inline]
    pub(crate) fn rectangle_at(&mut self, offset: usize) -> Option<Rectangle> {
        if !self.rectangle.contains(offset) {
            self.rows.find(&mut self.bookmark, offset);
            self.rectangle = self.rows.rectangle(self.bookmark)?;
        }
        Some(self.rectangle)
    }

    /// Goes up or down from `offset` through ragged rows, along bodies that point that way.
    /// Returns the cell that it stopped at and the number of steps.
    pub(crate) fn follow_column(
        &mut self,
        text: &[u8],
        offset: usize,
        toward: Direction,
    ) -> (usize, usize) {
        let column = self.rows.find(&mut self.bookmark, offset);
        let steps = self.rows.follow_column(text, &mut self.bookmark, column, toward);
        (self.rows.at(self.bookmark).start + column, steps)
    }

    /// The plain way to take any step: through the row index.
    #[inline(never)]
    fn step_by_index(&mut self, offset: usize, toward: Direction) -> Option<usize> {
        let mut column = self.rows.find(&mut self.bookmark, offset);
        match toward {
            Direction::Up => self.bookmark = self.rows.above(self.bookmark)?,
            Direction::Down => self.bookmark = self.rows.below(self.bookmark)?,
            Direction::Left => column = column.checked_sub(1)?,
            Direction::Right => column += 1,
        }
        if let Some(rectangle) = self.rows.rectangle(self.bookmark) {
            self.rectangle = rectangle;
        }
        self.rows.at(self.bookmark).nth(column)
    }
}

/// A rectangle without its first and last rows. From any cell here, a step is a plain addition
/// that lands on the neighbouring cell or on a line end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Interior {
    start: usize,
    length: usize,
    steps: [usize; 4],
}

impl Interior {
    #[inline(always)]
    pub(crate) fn contains(&self, offset: usize) -> bool {
        offset.wrapping_sub(self.start) < self.length
    }

    #[inline(always)]
    pub(crate) fn step(&self, offset: usize, toward: Direction) -> usize {
        offset.wrapping_add(self.steps[toward as usize])
    }
}
