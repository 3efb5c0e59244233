//! Drawing random boards.

use super::dice::Dice;
use super::sketch::Sketch;
use crate::board::{Cell, Edition};
use crate::geometry::{Direction, Position};

/// The shortest snake that the course's contract allows.
pub(super) const SHORTEST: usize = 3;
const LONGEST: usize = 8;

/// What a random board should have. Its sides include the wall.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of snakes.
    pub snakes: usize,
    /// The number of fruits.
    pub fruits: usize,
    /// Which of the boards that fit.
    pub seed: u64,
    /// How heads are written.
    pub edition: Edition,
}

/// No board fits a [`Recipe`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    /// A side is too short.
    #[error("a board needs at least 3 rows and 3 columns, walls included")]
    TooSmall,
    /// The board would not be reasonable to hold in memory.
    #[error("a new board may have at most {MAX_AREA} cells, and {MAX_SIDE} on a side")]
    TooLarge,
    /// The contents do not fit.
    #[error(
        "the snakes ({SHORTEST} cells each) and fruits need {needed} cells, and there are {room} inside the wall"
    )]
    TooFull {
        /// The least that they take.
        needed: usize,
        /// What there is.
        room: usize,
    },
}

const MAX_AREA: usize = 1_000_000_000;
const MAX_SIDE: usize = 10_000_000;

impl Recipe {
    /// The text of a walled board with exactly these contents.
    ///
    /// # Errors
    ///
    /// If there is no such board, or it is too large.
    pub fn draw(&self) -> Result<Vec<u8>, Impossible> {
        let Self {
            width,
            height,
            snakes,
            fruits,
            ..
        } = *self;
        if width.min(height) < 3 {
            return Err(Impossible::TooSmall);
        }
        if width.max(height) > MAX_SIDE || width.saturating_mul(height) > MAX_AREA {
            return Err(Impossible::TooLarge);
        }
        let room = (width - 2) * (height - 2);
        let needed = snakes.saturating_mul(SHORTEST).saturating_add(fruits);
        let spare = room
            .checked_sub(needed)
            .ok_or(Impossible::TooFull { needed, room })?;
        let mut dice = Dice::new(self.seed, 0);
        let sketch = self
            .scattered(&mut dice, spare)
            .unwrap_or_else(|| self.packed(&mut dice));
        Ok(sketch.to_text())
    }

    fn canvas<'a>(&self, dice: &'a mut Dice) -> Canvas<'a> {
        Canvas::new(
            Sketch::walled(&vec![self.width; self.height]),
            self.edition,
            dice,
        )
    }

    /// Snakes that wander, which may fail to fit on a crowded board.
    fn scattered(&self, dice: &mut Dice, spare: usize) -> Option<Sketch> {
        const TRIES: usize = 50;
        let longest = LONGEST.min(SHORTEST + spare / self.snakes.saturating_mul(2).max(1));
        let mut canvas = self.canvas(dice);
        for _ in 0..self.snakes {
            let length = canvas.dice.within(SHORTEST..=longest);
            (0..TRIES).find(|_| canvas.add_snake(length))?;
        }
        canvas.scatter(Cell::Fruit, self.fruits);
        canvas.aim_heads_safely().then_some(canvas.sketch)
    }

    /// Snakes nose to tail along a path that winds through every row, which always fits.
    fn packed(&self, dice: &mut Dice) -> Sketch {
        let inside = self.width - 2;
        let on_path = |step: usize| {
            let (row, along) = (step / inside, step % inside);
            Position::new(
                row + 1,
                if row % 2 == 0 {
                    along + 1
                } else {
                    inside - along
                },
            )
        };
        let mut canvas = self.canvas(dice);
        for snake in 0..self.snakes {
            canvas.draw_snake(&[0, 1, 2].map(|part| on_path(snake * SHORTEST + part)));
        }
        canvas.scatter(Cell::Fruit, self.fruits);
        // Ahead on the path there is never a body, so each head has a way to face.
        canvas.aim_heads_safely();
        canvas.sketch
    }
}

/// A sketch on which snakes are being laid out.
pub(super) struct Canvas<'a> {
    pub(super) sketch: Sketch,
    pub(super) dice: &'a mut Dice,
    /// Where the heads are. They are drawn dead until they are aimed.
    pub(super) heads: Vec<Position>,
    edition: Edition,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(sketch: Sketch, edition: Edition, dice: &'a mut Dice) -> Self {
        Self {
            sketch,
            dice,
            heads: Vec::new(),
            edition,
        }
    }

    pub(super) fn any_position(&mut self) -> Position {
        let row = self.dice.below(self.sketch.rows.len());
        Position::new(row, self.dice.below(self.sketch.rows[row].len()))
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
            let neighbours = Direction::ALL
                .into_iter()
                .filter_map(|toward| at.step(toward));
            let free =
                neighbours.filter(|next| is_empty(&self.sketch, *next) && !cells.contains(next));
            let Some(next) = self.dice.pick(free) else {
                return false;
            };
            cells.push(next);
            at = next;
        }
        self.draw_snake(&cells);
        true
    }

    fn draw_snake(&mut self, cells: &[Position]) {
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
                if self.dice.below(empty) < count {
                    *glyph = cell.glyph();
                    count -= 1;
                }
                empty -= 1;
            }
        }
    }

    /// Points the head `at` toward a neighbour that `appeal` rates highest. The neighbour is `None`
    /// off the board. Returns the direction, unless the edition allows none.
    pub(super) fn aim(
        &mut self,
        at: Position,
        mut appeal: impl FnMut(&mut Dice, Option<Cell>) -> usize,
    ) -> Option<Direction> {
        let options = Direction::ALL.into_iter().filter_map(|toward| {
            let ahead = at.step(toward).and_then(|ahead| self.sketch.get(ahead));
            let is_ambiguous = self.edition == Edition::Sp22
                && matches!(ahead, Some(Cell::Body(_) | Cell::DeadHead));
            let is_neck = ahead.and_then(Cell::direction) == Some(toward.opposite())
                && !matches!(ahead, Some(Cell::Head(_)));
            let rating = (!is_neck, appeal(self.dice, ahead), self.dice.below(64));
            (!is_ambiguous).then_some((rating, toward))
        });
        let (_, toward) = options.max_by_key(|&(rating, _)| rating)?;
        self.sketch.set(at, self.edition.head(toward));
        Some(toward)
    }

    /// Aims each head at an empty cell if it can, and at a fruit only if it must: on some sizes
    /// the course's generator could not replace it. Tells whether every head could be aimed.
    fn aim_heads_safely(&mut self) -> bool {
        let appeal = |_: &mut Dice, ahead| match ahead {
            Some(Cell::Empty) => 2,
            Some(Cell::Fruit) => 0,
            _ => 1,
        };
        std::mem::take(&mut self.heads)
            .into_iter()
            .all(|head| self.aim(head, appeal).is_some())
    }
}
