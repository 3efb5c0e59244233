//! How one bot picks its move: a breadth-first search of the cells in sight, for each way to go.

use std::cmp::Reverse;
use std::iter::successors;

use memchr::memchr;

use crate::board::{Board, Cell};
use crate::geometry::{Direction, Position};
use crate::motion::Ends;

/// How many cells a bot sees each way. From anywhere on the default board, that is all of it.
const SIGHT: usize = 20;
/// A [`Square`] reaches one cell further, so that every cell in sight has four neighbours in it.
const REACH: usize = SIGHT + 1;
const SIDE: usize = 2 * REACH + 1;
/// How many of its own cells a bot keeps track of, from the tail on.
const KNOWN_CELLS: u16 = 400;

const EMPTY: u8 = Cell::Empty.glyph();
const FRUIT: u8 = Cell::Fruit.glyph();

/// A square of cells in reading order, with the bot's head in the middle.
type Square<T> = [T; SIDE * SIDE];
const MIDDLE: usize = REACH * SIDE + REACH;

/// Which cells of a [`Square`] are out of sight.
static IS_RIM: Square<bool> = {
    let mut rim = [false; _];
    let mut index = 0;
    while index < SIDE * SIDE {
        let row = index / SIDE;
        let column = index % SIDE;
        rim[index] = row == 0 || column == 0 || row == SIDE - 1 || column == SIDE - 1;
        index += 1;
    }
    rim
};

/// What one bot knows.
pub(super) struct Search {
    /// A copy of the board around the head, with 0 where there is no cell.
    glyphs: Square<u8>,
    head: Position,
    /// At most [`KNOWN_CELLS`].
    length: usize,
    /// For each of the bot's own cells, the number of moves until its tail has left that cell. It
    /// is 0 for other cells.
    left_after: Square<u16>,
    far_fruit: Option<Position>,
    /// Whether there is any fruit to approach, in the square or far off.
    knows_fruit: bool,
}

/// How good a move is. Greater is better, and the fields are in order of importance.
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

impl Search {
    /// The best way for the snake at `ends` to go, which in a tie is straight on. There is none if
    /// every way is blocked.
    pub(super) fn best_move(
        board: &Board,
        ends: Ends<Position>,
        far_fruit: Option<Position>,
    ) -> Option<Direction> {
        let mut search = Self {
            glyphs: [0; _],
            head: ends.head,
            length: 0,
            left_after: [0; _],
            far_fruit,
            knows_fruit: false,
        };
        search.copy_surroundings(board);
        search.follow_body(board, ends);

        let straight = board.cell(ends.head)?.direction();
        let mut queue = Vec::with_capacity(SIDE);
        let rate = |toward| {
            let rating = search.explore(neighbour(MIDDLE, toward), &mut queue)?;
            Some(((rating, Some(toward) == straight), toward))
        };
        let moves = Direction::ALL.into_iter().filter_map(rate);
        let (_, best) = moves.max_by_key(|&(rating, _)| rating)?;
        Some(best)
    }

    fn copy_surroundings(&mut self, board: &Board) {
        let Position { row, column } = self.head;
        let left = column.saturating_sub(REACH);
        for row in row.saturating_sub(REACH)..board.height().min(row + REACH + 1) {
            let cells = board.row(row).unwrap_or_default();
            if let Some(cells) = cells.get(left..cells.len().min(column + REACH + 1))
                && let Some(index) = self.index(Position::new(row, left))
            {
                self.glyphs[index..][..cells.len()].copy_from_slice(cells);
            }
        }
        self.knows_fruit = self.far_fruit.is_some() || memchr(FRUIT, &self.glyphs).is_some();
    }

    fn follow_body(&mut self, board: &Board, ends: Ends<Position>) {
        let onward = |&at: &Position| {
            if at == ends.head {
                return None;
            }
            at.step(board.cell(at)?.direction()?)
        };
        for (moves, at) in (1..=KNOWN_CELLS).zip(successors(Some(ends.tail), onward)) {
            self.length += 1;
            if let Some(index) = self.index(at) {
                self.left_after[index] = moves;
            }
        }
    }

    /// Rates a move to the cell `first`, or returns `None` if that move is deadly. `queue` is
    /// passed in only to reuse its memory.
    fn explore(&self, first: usize, queue: &mut Vec<(usize, usize)>) -> Option<Rating> {
        let growth = match self.glyphs[first] {
            EMPTY => 0,
            FRUIT => 1,
            _ => return None,
        };
        let mut seen: Square<bool> = [false; _];
        seen[first] = true;
        queue.clear();
        queue.push((first, 1));
        let mut cells = 0;
        let mut has_way_out = false;
        let mut fruit = Approach::NONE;

        while let Some(&(at, moves)) = queue.get(cells) {
            cells += 1;
            fruit = fruit.min(self.approach(at, moves));
            // A snake cannot turn round in a corridor, so count only the cells beside the path.
            has_way_out |= cells - moves > 2 * self.length;
            if has_way_out && (fruit.gap == 0 || !self.knows_fruit) {
                break;
            }
            for next in Direction::ALL.map(|toward| neighbour(at, toward)) {
                if seen[next] {
                    continue;
                }
                let is_free = matches!(self.glyphs[next], EMPTY | FRUIT);
                if IS_RIM[next] {
                    has_way_out |= is_free;
                    continue;
                }
                // A snake that can follow its own tail can go on for ever.
                let left_after = usize::from(self.left_after[next]);
                let is_vacated = left_after != 0 && left_after + growth <= moves;
                has_way_out |= is_vacated;
                if is_vacated || is_free {
                    seen[next] = true;
                    queue.push((next, moves + 1));
                }
            }
        }
        Some(Rating {
            room: if has_way_out { Room::Enough } else { Room::DeadEnd { cells } },
            fruit: Reverse(fruit),
        })
    }

    /// How near to a fruit the bot is after it reaches `at` in this many `moves`.
    fn approach(&self, at: usize, moves: usize) -> Approach {
        let gap = match (self.glyphs[at], self.far_fruit) {
            (FRUIT, _) => 0,
            (_, Some(far)) => {
                let row = self.head.row + at / SIDE;
                let column = self.head.column + at % SIDE;
                row.abs_diff(far.row + REACH) + column.abs_diff(far.column + REACH)
            }
            (_, None) => return Approach::NONE,
        };
        Approach { gap, moves }
    }

    /// The place of `at` in a [`Square`], if it has one.
    fn index(&self, at: Position) -> Option<usize> {
        let row = (at.row + REACH).checked_sub(self.head.row)?;
        let column = (at.column + REACH).checked_sub(self.head.column)?;
        (row < SIDE && column < SIDE).then(|| row * SIDE + column)
    }
}

/// The neighbour of `at` in a [`Square`]. `at` must be in sight.
fn neighbour(at: usize, toward: Direction) -> usize {
    match toward {
        Direction::Up => at - SIDE,
        Direction::Left => at - 1,
        Direction::Down => at + SIDE,
        Direction::Right => at + 1,
    }
}
