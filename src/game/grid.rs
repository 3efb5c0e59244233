//! A board's text, as the cells that its snakes move through.

use crate::board::{Cell, Cursor, Interior};
use crate::geometry::Direction;
use crate::motion::{Ground, Part};

/// The text, with a `Way` of getting from cell to cell.
pub(super) struct Grid<'a, Way> {
    pub(super) text: &'a mut [u8],
    pub(super) way: Way,
    /// The edition's glyph for a head that points in each direction.
    pub(super) heads: &'a [u8; 4],
}

/// A way of getting from cell to cell.
pub(super) trait Stepping {
    /// The neighbour of `at`. Off the board, the result is `None` or the offset of a line end.
    fn beside(&mut self, text: &[u8], at: usize, toward: Direction) -> Option<usize>;
}

impl Stepping for &mut Cursor<'_> {
    #[inline(always)]
    fn beside(&mut self, text: &[u8], at: usize, toward: Direction) -> Option<usize> {
        self.step(text, at, toward)
    }
}

impl Stepping for &Interior {
    #[inline(always)]
    fn beside(&mut self, _text: &[u8], at: usize, toward: Direction) -> Option<usize> {
        Some(self.step(at, toward))
    }
}

impl<Way: Stepping> Grid<'_, Way> {
    #[inline(always)]
    pub(super) fn set(&mut self, at: usize, cell: Cell) {
        self.text[at] = cell.glyph();
    }

    #[inline(always)]
    pub(super) fn direction(&self, at: usize) -> Direction {
        Cell::direction_of(self.text[at])
    }

    /// The neighbour of `at`, and its glyph.
    #[inline(always)]
    pub(super) fn ahead(&mut self, at: usize, toward: Direction) -> Option<(usize, u8)> {
        let next = self.way.beside(self.text, at, toward)?;
        Some((next, self.text[next]))
    }
}

impl<Way: Stepping> Ground for Grid<'_, Way> {
    type Place = usize;

    #[inline(always)]
    fn next(&mut self, at: usize) -> usize {
        let next = self.way.beside(self.text, at, self.direction(at));
        next.expect("tracing showed that each tail leads to a cell")
    }

    #[inline(always)]
    fn draw(&mut self, at: usize, part: Part, toward: Direction) {
        self.text[at] = match part {
            Part::Body => Cell::Body(toward).glyph(),
            Part::Head => self.heads[toward as usize],
        };
    }

    #[inline(always)]
    fn draw_tail(&mut self, at: usize) {
        self.set(at, Cell::Tail(self.direction(at)));
    }

    #[inline(always)]
    fn erase(&mut self, at: usize) {
        self.set(at, Cell::Empty);
    }
}
