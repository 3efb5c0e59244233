//! Finding the gaps in a board's outer wall.

use std::collections::VecDeque;

use crate::board::{Bitset, Board, Cell, Error};
use crate::geometry::Direction;

const WALL: u8 = Cell::Wall.glyph();

/// Calls `report` with the offset of a cell in each gap.
///
/// A row must start and end with a wall. Any other open cell at the edge is a gap only if it leads
/// to a snake or a fruit. Otherwise it is just a notch in the outline.
pub(super) fn find_gaps(board: &Board, mut report: impl FnMut(usize)) -> Result<(), Error> {
    let text = board.as_bytes();
    let rows = board.index();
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
    if !flooded.insert(start) {
        return false;
    }
    let mut frontier = VecDeque::from([start]);
    let mut is_inhabited = false;
    while let Some(offset) = frontier.pop_front() {
        is_inhabited |= text[offset] != Cell::Empty.glyph();
        let neighbours = Direction::ALL.map(|toward| cursor.step(text, offset, toward));
        for next in neighbours.into_iter().flatten() {
            if text[next] != WALL && flooded.insert(next) {
                frontier.push_back(next);
            }
        }
    }
    is_inhabited
}
