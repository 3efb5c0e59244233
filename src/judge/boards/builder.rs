//! Laying out snakes, walls and fruit at random.

use std::ops::Range;

use crate::board::{Cell, Edition};
use crate::geometry::{Direction, Position};
use crate::judge::random::Random;

/// The text of a board on which snakes are being laid out.
pub(super) struct BoardBuilder<'a> {
    pub(super) text: Vec<u8>,
    /// The offset of each row, and then of the end. No recipe comes near 4 GiB.
    starts: Vec<u32>,
    pub(super) random: &'a mut Random,
    /// Where the heads are. Each is drawn as `x` until [`Self::aim`] gives it a direction.
    pub(super) heads: Vec<Position>,
    edition: Edition,
}

impl<'a> BoardBuilder<'a> {
    /// An empty board with a wall in every cell at its edge, including cells that touch the outside
    /// only at a corner. It is written into `text`, which is empty but may have capacity.
    pub(super) fn walled(
        mut text: Vec<u8>,
        height: usize,
        length_of: impl Fn(usize) -> usize,
        edition: Edition,
        random: &'a mut Random,
    ) -> Self {
        let length_of = |row: usize| if row < height { length_of(row) } else { 0 };
        let mut starts = Vec::with_capacity(height + 1);
        for row in 0..height {
            let start = text.len();
            let length = length_of(row);
            let covered = length_of(row.wrapping_sub(1)).min(length_of(row + 1)).min(length);
            starts.push(start as u32);
            text.resize(start + length, Cell::Wall.glyph());
            if let Some(inside) = text[start..].get_mut(1..covered.saturating_sub(1)) {
                inside.fill(Cell::Empty.glyph());
            }
            text.push(b'\n');
        }
        starts.push(text.len() as u32);
        Self { text, starts, random, heads: Vec::new(), edition }
    }

    /// The offsets of the cells of a row.
    fn row(&self, row: usize) -> Option<Range<usize>> {
        Some(*self.starts.get(row)? as usize..*self.starts.get(row + 1)? as usize - 1)
    }

    pub(super) fn get(&self, at: Position) -> Option<Cell> {
        Cell::from_glyph(self.text[self.row(at.row)?.nth(at.column)?])
    }

    /// Does nothing off the board.
    pub(super) fn set(&mut self, at: Position, cell: Cell) {
        if let Some(offset) = self.row(at.row).and_then(|mut row| row.nth(at.column)) {
            self.text[offset] = cell.glyph();
        }
    }

    pub(super) fn count_empty(&self) -> usize {
        memchr::memchr_iter(Cell::Empty.glyph(), &self.text).count()
    }

    pub(super) fn any_position(&mut self) -> Position {
        let row = self.random.below(self.starts.len() - 1);
        Position::new(row, self.random.below(self.row(row).map_or(0, |cells| cells.len())))
    }

    /// Tries once to lay a snake by a random walk, and tells whether it fitted.
    pub(super) fn add_snake(&mut self, length: usize) -> bool {
        let mut at = self.any_position();
        if self.get(at) != Some(Cell::Empty) {
            return false;
        }
        let mut cells = vec![at];
        while cells.len() < length {
            let is_free =
                |next: &Position| self.get(*next) == Some(Cell::Empty) && !cells.contains(next);
            let neighbours = Direction::ALL.into_iter().filter_map(|toward| at.step(toward));
            let free = Vec::from_iter(neighbours.filter(is_free));
            let Some(next) = self.random.pick(free) else {
                return false;
            };
            cells.push(next);
            at = next;
        }
        self.draw_snake(&cells);
        true
    }

    pub(super) fn draw_snake(&mut self, cells: &[Position]) {
        for (index, &at) in cells.iter().enumerate() {
            let onward = cells.get(index + 1).and_then(|&next| {
                Direction::ALL.into_iter().find(|&way| at.step(way) == Some(next))
            });
            let cell = match onward {
                Some(toward) if index == 0 => Cell::Tail(toward),
                Some(toward) => Cell::Body(toward),
                None => Cell::DeadHead,
            };
            self.set(at, cell);
        }
        self.heads.extend(cells.last());
    }

    /// Puts `cell` in `count` of the empty cells, or in all if they are fewer.
    pub(super) fn scatter(&mut self, cell: Cell, mut count: usize) {
        let mut empty = self.count_empty();
        for glyph in &mut self.text {
            if count > 0 && *glyph == Cell::Empty.glyph() {
                if self.random.below(empty) < count {
                    *glyph = cell.glyph();
                    count -= 1;
                }
                empty -= 1;
            }
        }
    }

    /// Points the head `at` toward the neighbour that `rate` scores highest. `rate` is given `None`
    /// for a neighbour off the board. Returns the direction, unless the edition allows none.
    pub(super) fn aim(
        &mut self,
        at: Position,
        mut rate: impl FnMut(&mut Random, Option<Cell>) -> usize,
    ) -> Option<Direction> {
        let options = Direction::ALL.into_iter().filter_map(|toward| {
            let ahead = at.step(toward).and_then(|ahead| self.get(ahead));
            let is_ambiguous = self.edition == Edition::Sp22
                && matches!(ahead, Some(Cell::Body(_) | Cell::DeadHead));
            let is_neck = ahead.and_then(Cell::direction) == Some(toward.opposite())
                && !matches!(ahead, Some(Cell::Head(_)));
            let rating = (!is_neck, rate(self.random, ahead), self.random.below(64));
            (!is_ambiguous).then_some((rating, toward))
        });
        let (_, toward) = options.max_by_key(|&(rating, _)| rating)?;
        self.set(at, self.edition.head(toward));
        Some(toward)
    }

    /// Aims each head at an empty cell if it can. A fruit is a last resort, because on some sizes
    /// of board the course's generator cannot place the next. Tells whether every head could be
    /// aimed.
    pub(super) fn aim_heads_safely(&mut self) -> bool {
        let is_sp22 = self.edition == Edition::Sp22;
        let rate = |_: &mut Random, ahead| match ahead {
            Some(Cell::Empty) => 3,
            Some(Cell::Fruit) => 1,
            Some(Cell::Tail(_)) if is_sp22 => 0,
            _ => 2,
        };
        std::mem::take(&mut self.heads).into_iter().all(|head| self.aim(head, rate).is_some())
    }
}
