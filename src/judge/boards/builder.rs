//! Laying out snakes, walls and fruit at random.

use crate::board::{Cell, Edition};
use crate::geometry::{Direction, Position};
use crate::judge::random::Random;
use crate::judge::sketch::Sketch;

/// A sketch on which snakes are being laid out.
pub(super) struct Builder<'a> {
    pub(super) sketch: Sketch,
    pub(super) random: &'a mut Random,
    /// Where the heads are. They are drawn dead until they are aimed.
    pub(super) heads: Vec<Position>,
    edition: Edition,
}

impl<'a> Builder<'a> {
    pub(super) fn new(sketch: Sketch, edition: Edition, random: &'a mut Random) -> Self {
        Self { sketch, random, heads: Vec::new(), edition }
    }

    pub(super) fn any_position(&mut self) -> Position {
        let row = self.random.below(self.sketch.rows.len());
        Position::new(row, self.random.below(self.sketch.rows[row].len()))
    }

    /// Tries once to lay a snake by a random walk, and tells whether it fitted.
    pub(super) fn add_snake(&mut self, length: usize) -> bool {
        let is_empty = |sketch: &Sketch, at| sketch.get(at) == Some(Cell::Empty);
        let mut at = self.any_position();
        if !is_empty(&self.sketch, at) {
            return false;
        }
        let mut cells = vec![at];
        while cells.len() < length {
            let neighbours = Direction::ALL.into_iter().filter_map(|toward| at.step(toward));
            let free =
                neighbours.filter(|next| is_empty(&self.sketch, *next) && !cells.contains(next));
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
            let next = cells.get(index + 1).copied();
            let onward =
                next.and_then(|_| Direction::ALL.into_iter().find(|&way| at.step(way) == next));
            let part = if index == 0 { Cell::Tail } else { Cell::Body };
            self.sketch.set(at, onward.map_or(Cell::DeadHead, part));
        }
        self.heads.extend(cells.last());
    }

    /// Puts `cell` in `count` of the empty cells, or in all if they are fewer.
    pub(super) fn scatter(&mut self, cell: Cell, mut count: usize) {
        let mut empty = self.sketch.find(Cell::Empty).count();
        for glyph in self.sketch.rows.iter_mut().flatten() {
            if count > 0 && *glyph == Cell::Empty.glyph() {
                if self.random.below(empty) < count {
                    *glyph = cell.glyph();
                    count -= 1;
                }
                empty -= 1;
            }
        }
    }

    /// Points the head `at` toward a neighbour that `rate` rates highest. The neighbour is `None`
    /// off the board. Returns the direction, unless the edition allows none.
    pub(super) fn aim(
        &mut self,
        at: Position,
        mut rate: impl FnMut(&mut Random, Option<Cell>) -> usize,
    ) -> Option<Direction> {
        let options = Direction::ALL.into_iter().filter_map(|toward| {
            let ahead = at.step(toward).and_then(|ahead| self.sketch.get(ahead));
            let is_ambiguous = self.edition == Edition::Sp22
                && matches!(ahead, Some(Cell::Body(_) | Cell::DeadHead));
            let is_neck = ahead.and_then(Cell::direction) == Some(toward.opposite())
                && !matches!(ahead, Some(Cell::Head(_)));
            let rating = (!is_neck, rate(self.random, ahead), self.random.below(64));
            (!is_ambiguous).then_some((rating, toward))
        });
        let (_, toward) = options.max_by_key(|&(rating, _)| rating)?;
        self.sketch.set(at, self.edition.head(toward));
        Some(toward)
    }

    /// Aims each head at an empty cell if it can, and at a fruit only if it must: on some sizes
    /// the course's generator could not replace it. Tells whether every head could be aimed.
    pub(super) fn aim_heads_safely(&mut self) -> bool {
        let rate = |_: &mut Random, ahead| match ahead {
            Some(Cell::Empty) => 2,
            Some(Cell::Fruit) => 0,
            _ => 1,
        };
        std::mem::take(&mut self.heads).into_iter().all(|head| self.aim(head, rate).is_some())
    }
}
