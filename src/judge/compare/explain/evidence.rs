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
            SnakeAction::Moved | SnakeAction::Grew => true,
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

    fn action(&self, snake: Snake) -> Option<SnakeAction> {
        let toward = snake.direction?;
        let old_head = self.actual.cell(snake.head)?;
        let ahead = snake.head.step(toward);
        let head = self.actual.edition().head(toward);
        let has_new_head =
            ahead.is_some_and(|at| self.actual.cell(at) == Some(head) && !self.is_as_before(at));
        let has_new_neck =
            old_head != head && [Cell::Body(toward), Cell::Tail(toward)].contains(&old_head);
        let second = snake.tail.step(self.before.board().cell(snake.tail)?.direction()?)?;
        let has_new_tail = matches!(self.actual.cell(second), Some(Cell::Tail(_)));
        if old_head == Cell::DeadHead {
            Some(if has_new_tail { SnakeAction::DiedAndShrank } else { SnakeAction::Died })
        } else if has_new_head || has_new_neck {
            // If the head moved onto its own tail, erasing the tail may have erased the head too.
            let has_moved =
                has_new_tail || (!self.is_as_before(snake.tail) && ahead == Some(snake.tail));
            if has_moved {
                Some(SnakeAction::Moved)
            } else {
                self.is_as_before(snake.tail).then_some(SnakeAction::Grew)
            }
        } else {
            (old_head == head && self.is_as_before(snake.tail)).then_some(SnakeAction::Unchanged)
        }
    }
}
