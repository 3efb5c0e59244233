//! Working out what each snake did, from the actual board.

use crate::board::{Board, Cell};
use crate::game::{Event, Game, Snake};
use crate::geometry::Position;
use crate::judge::compare::cells::glyph;

/// What the actual board shows a snake to have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SnakeAction {
    Moved,
    Grew,
    /// Its head is two cells further on. Its tail has moved up by this many.
    MovedTwice {
        tail_steps: usize,
    },
    Died,
    /// Its head is `x`, but its tail has moved up.
    DiedAndShrank,
    Unchanged,
    /// Something else, or the right action drawn wrongly. Holds the wrong cell, and the part of the
    /// snake that belongs there.
    Misdrawn(Position, &'static str),
}

/// A snake that, on the actual board, did not do what its `event` says.
pub(super) struct WrongSnake {
    pub(super) snake: Snake,
    pub(super) event: Event,
    pub(super) action: SnakeAction,
}

impl WrongSnake {
    pub(super) fn has_left_its_place(&self) -> bool {
        match self.action {
            SnakeAction::Moved | SnakeAction::Grew | SnakeAction::MovedTwice { .. } => true,
            SnakeAction::Misdrawn(at, _) => at == self.snake.head,
            SnakeAction::Died | SnakeAction::DiedAndShrank | SnakeAction::Unchanged => false,
        }
    }

    /// Whether this snake may look wrong only because a later one ran over it.
    pub(super) fn may_be_overwritten_by(&self, later: Event) -> bool {
        let damaged = match self.action {
            SnakeAction::Misdrawn(at, _) => at,
            SnakeAction::Unchanged => self.snake.head,
            SnakeAction::Moved
            | SnakeAction::Grew
            | SnakeAction::MovedTwice { .. }
            | SnakeAction::Died
            | SnakeAction::DiedAndShrank => return false,
        };
        matches!(later, Event::Died { against: Some((at, _)), .. } if at == damaged)
    }
}

/// The three boards of one tick.
pub struct TickBoards<'a> {
    pub before: &'a Game,
    pub expected: &'a Board,
    pub actual: &'a Board,
}

impl TickBoards<'_> {
    fn is_wrong(&self, at: Position) -> bool {
        glyph(self.expected, at) != glyph(self.actual, at)
    }

    pub(super) fn is_as_before(&self, at: Position) -> bool {
        glyph(self.before.board(), at) == glyph(self.actual, at)
    }

    /// Checks that a snake's event shows on the actual board. Returns the snake if it does not.
    pub(super) fn check(&self, event: Event) -> Option<WrongSnake> {
        let (number, due, mut cells) = match event {
            Event::Moved { snake, from, to, vacated, tail } => {
                let parts = [(to, "its head"), (tail, "its tail"), (from, "its neck")];
                let mut cells = parts.to_vec();
                // If a later event fills the vacated cell, the cell is checked with that event.
                let is_left = self.expected.cell(vacated) == Some(Cell::Empty);
                if is_left && !matches!(self.actual.cell(vacated), Some(Cell::Fruit)) {
                    cells.push((vacated, "the cell that its tail left"));
                }
                (snake, SnakeAction::Moved, cells)
            }
            Event::Ate { snake, from, to } => {
                (snake, SnakeAction::Grew, vec![(to, "its head"), (from, "its neck")])
            }
            Event::Died { snake, at, .. } => (snake, SnakeAction::Died, vec![(at, "its head")]),
            Event::FruitPlaced { .. } => return None,
        };
        let snake = self.before.snake(number)?;
        if due != SnakeAction::Moved {
            cells.push((snake.tail, "its tail"));
        }
        let (at, part) = cells.into_iter().find(|&(at, _)| self.is_wrong(at))?;
        let action = match self.action(snake) {
            Some(action) if action != due => action,
            _ => SnakeAction::Misdrawn(at, part),
        };
        Some(WrongSnake { snake, event, action })
    }

    /// What the actual board shows `snake` to have done, if its ends leave no doubt of that.
    fn action(&self, snake: Snake) -> Option<SnakeAction> {
        let toward = snake.direction?;
        let head = self.actual.edition().head(toward);
        let is_new =
            |at: Position, cell| self.actual.cell(at) == Some(cell) && !self.is_as_before(at);
        let ahead = snake.head.step(toward);
        let beyond = ahead.and_then(|at| at.step(toward));
        let head_steps = if self.actual.cell(snake.head)? == Cell::DeadHead {
            return match self.tail_steps(snake)? {
                0 => Some(SnakeAction::Died),
                1 => Some(SnakeAction::DiedAndShrank),
                _ => None,
            };
        } else if ahead.is_some_and(|at| is_new(at, Cell::Body(toward)))
            && beyond.is_some_and(|at| is_new(at, head))
        {
            2
        } else if ahead.is_some_and(|at| is_new(at, head)) {
            1
        } else if self.is_as_before(snake.head) {
            0
        } else if ahead == Some(snake.tail) && self.actual.cell(snake.tail) == Some(Cell::Empty) {
            // The head moved onto its own tail, and erasing the tail erased the head too.
            1
        } else {
            return None;
        };
        match (head_steps, self.tail_steps(snake)?) {
            (0, 0) => {
                let mut cells = self.before.cells(snake.number);
                cells.all(|at| self.is_as_before(at)).then_some(SnakeAction::Unchanged)
            }
            (1, 0) => Some(SnakeAction::Grew),
            (1, 1) => Some(SnakeAction::Moved),
            (2, tail_steps) => Some(SnakeAction::MovedTwice { tail_steps }),
            _ => None,
        }
    }

    /// How many cells further on the tail of `snake` is, if it is in one of its first three.
    fn tail_steps(&self, snake: Snake) -> Option<usize> {
        let mut cells = self.before.cells(snake.number).take(3);
        cells.position(|at| matches!(self.actual.cell(at), Some(Cell::Tail(_))))
    }
}
