//! Stepping from a cell to its neighbour, by offset into the text.

use super::rows::{Bookmark, Rectangle, Rows};
use crate::geometry::Direction;

/// Finds neighbours. It remembers where it last looked, so a step nearby needs no search.
#[derive(Clone, Copy)]
pub(crate) struct Compass<'a> {
    rows: &'a Rows,
    /// The first offset with a cell to its left for certain, unless a line begins there. Beyond
    /// all offsets on an indented board, where a space on the left may be padding.
    left_is_plain_from: usize,
    bookmark: Bookmark,
    /// The latest rectangle met, or an empty one.
    rectangle: Rectangle,
    /// What a step in each direction adds to an offset in `rectangle`, wrapping round.
    strides: [usize; 4],
}

impl<'a> Compass<'a> {
    pub(super) fn new(rows: &'a Rows, indented: bool) -> Self {
        let bookmark = Bookmark::default();
        let mut compass = Self {
            rows,
            left_is_plain_from: if indented {
                usize::MAX
            } else {
                rows.at(bookmark).start + 1
            },
            bookmark,
            rectangle: Rectangle::default(),
            strides: [0; 4],
        };
        compass.note_rectangle();
        compass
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

    /// The same as [`step`](Self::step), with no branch on the direction inside a rectangle. That
    /// suits single steps of many snakes, and not a chain of steps that each wait for the last.
    #[inline(always)]
    pub(crate) fn hop(&mut self, text: &[u8], offset: usize, toward: Direction) -> Option<usize> {
        let next = offset.wrapping_add(self.strides[toward as usize]);
        // Line ends are the only bytes of a board below a space.
        if self.rectangle.contains(offset) && self.rectangle.contains(next) && text[next] >= b' ' {
            return Some(next);
        }
        self.step_out_of_line(text, offset, toward)
    }

    #[inline(never)]
    fn step_out_of_line(&mut self, text: &[u8], offset: usize, toward: Direction) -> Option<usize> {
        self.step(text, offset, toward)
    }

    /// The rectangle that holds the cell at `offset`, if the latest steps came through it.
    #[inline]
    pub(crate) fn rectangle_at(&self, offset: usize) -> Option<Rectangle> {
        self.rectangle.contains(offset).then_some(self.rectangle)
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
        self.note_rectangle();
        self.rows.at(self.bookmark).nth(column)
    }

    #[inline]
    fn note_rectangle(&mut self) {
        if let Some(rectangle) = self.rows.rectangle(self.bookmark) {
            // Half the address space away is in no rectangle, which rules out a hop.
            let left = if self.left_is_plain_from == usize::MAX {
                usize::MAX / 2
            } else {
                1
            };
            self.strides = [
                rectangle.stride.wrapping_neg(),
                left.wrapping_neg(),
                rectangle.stride,
                1,
            ];
            self.rectangle = rectangle;
        }
    }
}
