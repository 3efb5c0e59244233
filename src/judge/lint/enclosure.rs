//! Finding the gaps in a board's outer wall.

use std::collections::VecDeque;

use crate::board::{Bitset, Board, Cell, Error};
use crate::geometry::Direction;

const WALL: u8 = Cell::Wall.glyph();

/// Calls `report` with the offset of a cell in each gap.
///
/// A row must start and end with a wall. Other open cells at the edge are a gap only if a snake or
/// a fruit lies in the space behind them, because a notch in the outline leads nowhere.
pub(super) fn find_gaps(board: &Board, mut report: impl FnMut(usize)) -> Result<(), Error> {
    let (text, rows) = (board.as_bytes(), board.index());
    let mut flooded = Bitset::new(text.len())?;
    let lengths = || rows.iter().map(|row| row.len());
    let above = std::iter::once(0).chain(lengths());
    let below = lengths().skip(1).chain([0]);
    for (row, (above, below)) in rows.iter().zip(above.zip(below)) {
        let ends = [row.clone().next(), row.clone().next_back()];
        if row.is_empty() {
            report(row.start);
        } else if let Some(open) = ends.into_iter().flatten().find(|&end| text[end] != WALL) {
            report(open);
        } else {
            for offset in row.skip(above.min(below)) {
                if text[offset] != WALL && flood(board, &mut flooded, offset) {
                    report(offset);
                }
            }
        }
    }
    Ok(())
}

/// Flood-fills from `start`. True if the space had not been filled yet and is not empty.
fn flood(board: &Board, flooded: &mut Bitset, start: usize) -> bool {
    let text = board.as_bytes();
    let mut cursor = board.cursor();
    let mut frontier = VecDeque::from_iter(flooded.insert(start).then_some(start));
    let mut is_inhabited = false;
    while let Some(offset) = frontier.pop_front() {
        is_inhabited |= text[offset] != Cell::Empty.glyph();
        let neighbours = Direction::ALL.map(|toward| cursor.step(text, offset, toward));
        let open = neighbours.into_iter().flatten().filter(|&next| text[next] != WALL);
        frontier.extend(open.filter(|&next| flooded.insert(next)));
    }
    is_inhabited
}
