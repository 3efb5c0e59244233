//! What a [`Game`] holds, and how to look at it. `tick.rs` moves its snakes.

use std::fmt;

use super::event::{Warning, Warnings};
use super::far_fruit::FruitFinder;
use super::fruit::{FruitPlacer, FruitPolicy};
use super::snakes::SnakeList;
use super::trace;
use crate::board::{Board, Cell, Error};
use crate::geometry::{Direction, Position};
use crate::motion::Ends;

/// A board on which every tail leads to a head of its own.
///
/// Snakes are numbered from 0 by their tails in reading order, and keep their numbers.
///
/// ```
/// use snake::{Direction, Game, Position};
///
/// let mut game = Game::new("#####\n#d>D#\n#   #\n#####\n".parse()?)?;
/// game.steer(0, Direction::Down);
/// game.tick();
/// assert_eq!(game.board().to_string(), "#####\n# dv#\n#  S#\n#####\n");
/// assert_eq!(game.snake(0).unwrap().head, Position::new(2, 3));
/// # Ok::<(), snake::Error>(())
/// ```
pub struct Game {
    pub(super) board: Board,
    pub(super) snakes: SnakeList,
    pub(super) fruit: FruitPlacer,
    pub(super) fruit_finder: FruitFinder,
    pub(super) warnings: Warnings,
}

/// One snake at one moment. [`Game::cells`] lists what lies between its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snake {
    /// Its number.
    pub number: usize,
    /// Where its tail is.
    pub tail: Position,
    /// Where its head is.
    pub head: Position,
    /// Where it will move next, or `None` if it is dead.
    pub direction: Option<Direction>,
}

impl Snake {
    /// Whether it still moves.
    pub fn is_alive(&self) -> bool {
        self.direction.is_some()
    }
}

impl Game {
    /// Traces the snakes of `board`, in time linear in its size.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for the first snake that has no head, loops or merges with another, and
    /// [`Error::OutOfMemory`].
    pub fn new(mut board: Board) -> Result<Self, Error> {
        let snakes = trace::trace(&mut board)?;
        board.forget_places();
        Ok(Self {
            fruit: FruitPlacer::new(board.edition()),
            board,
            snakes,
            fruit_finder: FruitFinder::default(),
            warnings: Warnings::default(),
        })
    }

    /// Sets the state of the fruit generator, which starts at 1. A seed of 0 is read as 1.
    #[must_use]
    pub fn with_seed(mut self, seed: u32) -> Self {
        self.fruit.seed(seed);
        self
    }

    /// Sets where new fruit goes.
    #[must_use]
    pub fn with_fruit(mut self, policy: FruitPolicy) -> Self {
        self.fruit.policy = policy;
        self
    }

    /// Gives up the fruit generator after fewer misses than the rules allow.
    #[cfg(any(test, feature = "judge"))]
    pub(crate) fn with_max_misses(mut self, misses: usize) -> Self {
        self.fruit.max_misses = misses;
        self
    }

    /// The board as it is now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Ends the game and keeps the board.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The snake with this number, if there is one.
    pub fn snake(&self, number: usize) -> Option<Snake> {
        Some(self.describe(number, self.snakes.get(number)?))
    }

    /// Every snake, alive or dead, in number order.
    pub fn snakes(&self) -> impl ExactSizeIterator<Item = Snake> {
        let numbered = self.snakes.iter().enumerate();
        numbered.map(|(number, ends)| self.describe(number, ends))
    }

    /// The live snakes in number order. The dead cost no time.
    pub fn live_snakes(&self) -> impl Iterator<Item = Snake> {
        self.snakes.live().filter_map(|number| self.snake(number))
    }

    /// Whether no snake is alive, so that a tick would change nothing.
    pub fn is_over(&self) -> bool {
        self.snakes.live().next().is_none()
    }

    /// The cells of snake `number` from tail to head. There are none if there is no such snake.
    pub fn cells(&self, number: usize) -> impl Iterator<Item = Position> {
        let snake = self.snake(number);
        std::iter::successors(snake.map(|snake| snake.tail), move |&at| {
            if at == snake?.head {
                return None;
            }
            at.step(self.board.cell(at)?.direction()?)
        })
    }

    /// Points the head of snake `number` in a new direction, even back into its own neck.
    /// Returns `false`, and changes nothing, if that snake is dead or does not exist.
    pub fn steer(&mut self, number: usize, toward: Direction) -> bool {
        let glyph = self.board.edition().head(toward).glyph();
        let (text, _) = self.board.edit();
        match self.snakes.get(number) {
            Some(Ends { head, .. }) if text[head] != Cell::DeadHead.glyph() => {
                text[head] = glyph;
                true
            }
            _ => false,
        }
    }

    /// The first warning of each kind since the game began.
    pub fn warnings(&self) -> &[Warning] {
        self.warnings.as_slice()
    }

    fn describe(&self, number: usize, Ends { tail, head }: Ends<usize>) -> Snake {
        Snake {
            number,
            tail: self.board.index().position(tail),
            head: self.board.index().position(head),
            direction: Cell::from_glyph(self.board.as_bytes()[head]).and_then(Cell::direction),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("board", &self.board)
            .field("snakes", &self.snakes.iter().len())
            .finish_non_exhaustive()
    }
}
