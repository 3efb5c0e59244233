//! Moving a snake by rewriting its two ends.
//!
//! Each cell of a snake points at the next, so the cells themselves form a queue. A move needs no
//! other storage, and costs the same whatever the snake's length. Each rule set decides whether a
//! move is allowed before it calls this module.

use crate::geometry::Direction;

/// A part of a snake that is drawn with a new direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Body,
    Head,
}

/// The cells that a snake lies on: a board's text, or a puzzle's grid.
pub(crate) trait Ground {
    /// What identifies a cell: an offset or a position.
    type Place: Copy;

    /// The cell that the snake's cell `at` points at.
    fn next(&mut self, at: Self::Place) -> Self::Place;

    /// Writes one part of a snake.
    fn draw(&mut self, at: Self::Place, part: Part, toward: Direction);

    /// Makes the snake's cell `at` its tail, pointing as it did. Only some grounds mark a tail.
    fn draw_tail(&mut self, _at: Self::Place) {}

    /// Empties a cell.
    fn erase(&mut self, at: Self::Place);
}

/// A snake's tail and head. The cells between them are found by following the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ends<P> {
    pub(crate) tail: P,
    pub(crate) head: P,
}

impl<P: Copy> Ends<P> {
    /// Moves the head `toward` its neighbour `to`. The tail stays.
    #[inline(always)]
    pub(crate) fn grow(&mut self, ground: &mut impl Ground<Place = P>, toward: Direction, to: P) {
        ground.draw(self.head, Part::Body, toward);
        ground.draw(to, Part::Head, toward);
        self.head = to;
    }

    /// Moves the head `toward` its neighbour `to`, and the tail after it.
    #[inline(always)]
    pub(crate) fn slide(&mut self, ground: &mut impl Ground<Place = P>, toward: Direction, to: P) {
        ground.draw(self.head, Part::Body, toward);
        // The tail leaves before the head arrives, because some rules let `to` be the tail's cell.
        let tail = ground.next(self.tail);
        ground.erase(self.tail);
        ground.draw(to, Part::Head, toward);
        ground.draw_tail(tail);
        *self = Self { tail, head: to };
    }
}
