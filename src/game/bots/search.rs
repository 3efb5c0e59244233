//! How one bot picks its move: a breadth-first search of the cells in sight, for each way to go.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::iter::successors;

use crate::board::{Board, Cell};
use crate::geometry::{Direction, Position};
use crate::motion::Ends;

/// How many cells a bot sees each way. From anywhere on the default board, that is all of it.
const SIGHT: usize = 20;
const SIDE: usize = 2 * SIGHT + 1;
/// How many of its own cells a bot keeps track of, from the tail on.
const KNOWN_CELLS: u16 = 400;

/// A square of cells with the bot's head in the middle.
type Square<T> = [T; SIDE * SIDE];

/// What one bot knows.
pub(super) struct Search<'a> {
    board: &'a Board,
    head: Position,
    /// At most [`KNOWN_CELLS`].
    length: usize,
    /// For each of the bot's own cells, how many moves leave it behind. 0 for other cells.
    left_after: Square<u16>,
    far_fruit: Option<Position>,
}

/// Where a move leads. The greater is the better, and the fields are in order of importance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rating {
    room: Room,
    fruit: Reverse<Approach>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Room {
    DeadEnd { cells: usize },
    Enough,
}

/// How near to a fruit a bot can get, and how soon.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Approach {
    gap: usize,
    moves: usize,
}

impl Approach {
    const NONE: Self = Self { gap: usize::MAX, moves: 0 };
}

impl<'a> Search<'a> {
    pub(super) fn new(board: &'a Board, ends: Ends<Position>, far_fruit: Option<Position>) -> Self {
        let mut search = Self { board, head: ends.head, length: 0, left_after: [0; _], far_fruit };
        let onward = |&at: &Position| {
            let next = at.step(board.cell(at)?.direction()?);
            next.filter(|_| at != ends.head)
        };
        for (moves, at) in (1..=KNOWN_CELLS).zip(successors(Some(ends.tail), onward)) {
            search.length += 1;
            if let Some(index) = search.index(at) {
                search.left_after[index] = moves;
            }
        }
        search
    }

    /// The best way to go, which in a tie is straight on. There is none if every way is blocked.
    pub(super) fn best_move(&self) -> Option<Direction> {
        let straight = self.board.cell(self.head)?.direction();
        let rate = |toward| {
            let rating = self.explore(self.head.step(toward)?)?;
            Some(((rating, Some(toward) == straight), toward))
        };
        let moves = Direction::ALL.into_iter().filter_map(rate);
        let (_, best) = moves.max_by_key(|&(rating, _)| rating)?;
        Some(best)
    }

    /// What lies beyond a move to `first`, or `None` if that move is deadly.
    fn explore(&self, first: Position) -> Option<Rating> {
        let growth = match self.board.cell(first)? {
            Cell::Empty => 0,
            Cell::Fruit => 1,
            _ => return None,
        };
        let mut seen: Square<bool> = [false; _];
        seen[self.index(first)?] = true;
        let mut queue = VecDeque::from([(first, 1)]);
        let (mut cells, mut has_way_out, mut fruit) = (0, false, Approach::NONE);

        while let Some((at, moves)) = queue.pop_front() {
            cells += 1;
            fruit = fruit.min(self.approach(at, moves));
            // A corridor is no place to turn round in, so only the cells beside the path count.
            has_way_out |= cells - moves > 2 * self.length;
            if has_way_out && fruit.gap == 0 {
                break;
            }
            for toward in Direction::ALL {
                let Some(next) = at.step(toward) else {
                    continue;
                };
                let Some(index) = self.index(next) else {
                    has_way_out |= self.is_free(next);
                    continue;
                };
                if seen[index] {
                    continue;
                }
                // A snake that can follow its own tail can go on for ever.
                let left_after = usize::from(self.left_after[index]);
                let is_vacated = left_after != 0 && left_after + growth <= moves;
                has_way_out |= is_vacated;
                if is_vacated || self.is_free(next) {
                    seen[index] = true;
                    queue.push_back((next, moves + 1));
                }
            }
        }
        Some(Rating {
            room: if has_way_out { Room::Enough } else { Room::DeadEnd { cells } },
            fruit: Reverse(fruit),
        })
    }

    /// How near to a fruit a bot is that has come to `at` in so many `moves`.
    fn approach(&self, at: Position, moves: usize) -> Approach {
        let gap = match (self.board.cell(at), self.far_fruit) {
            (Some(Cell::Fruit), _) => 0,
            (_, Some(far)) => at.row.abs_diff(far.row) + at.column.abs_diff(far.column),
            (_, None) => return Approach::NONE,
        };
        Approach { gap, moves }
    }

    fn is_free(&self, at: Position) -> bool {
        matches!(self.board.cell(at), Some(Cell::Empty | Cell::Fruit))
    }

    /// The place of `at` in a [`Square`], if it is in sight.
    fn index(&self, at: Position) -> Option<usize> {
        let row = (at.row + SIGHT).checked_sub(self.head.row)?;
        let column = (at.column + SIGHT).checked_sub(self.head.column)?;
        (row < SIDE && column < SIDE).then(|| row * SIDE + column)
    }
}
