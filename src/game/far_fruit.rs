//! Finding a fruit for the bots that can see none, a little of the board at a time.

use memchr::memchr;

use crate::board::{Board, Cell};
use crate::geometry::Position;

/// One tick searches at most this many stretches of cells. A stretch lies within one row.
const STRETCHES: usize = 256;
const STRETCH_CELLS: usize = 1024;

/// A search in reading order that stays at a fruit until it is eaten.
///
/// It counts cells and not bytes, so that line ends and padding cannot change a game.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FruitFinder {
    at: Position,
    /// A new fruit appears only when one is eaten, so a board with no fruit never gets any.
    is_fruitless: bool,
}

impl FruitFinder {
    /// A fruit somewhere on `board`, unless this tick's share of the search finds none.
    pub(super) fn fruit(&mut self, board: &Board) -> Option<Position> {
        let start = self.at;
        for _ in 0..STRETCHES {
            if self.is_fruitless {
                break;
            }
            let rest = board.row(self.at.row)?.get(self.at.column..)?;
            let stretch = &rest[..rest.len().min(STRETCH_CELLS)];
            if let Some(offset) = memchr(Cell::Fruit.glyph(), stretch) {
                self.at.column += offset;
                return Some(self.at);
            }
            if stretch.len() < rest.len() {
                self.at.column += stretch.len();
            } else {
                self.at = Position::new((self.at.row + 1) % board.height(), 0);
            }
            self.is_fruitless = self.at == start;
        }
        None
    }
}
