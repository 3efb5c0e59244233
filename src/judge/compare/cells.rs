//! Comparing two boards cell by cell, whatever their shapes.

use crate::board::Board;
use crate::geometry::Position;

/// The byte at `position`, whether or not it is a glyph.
pub(super) fn glyph(board: &Board, position: Position) -> Option<u8> {
    board.row(position.row)?.get(position.column).copied()
}

pub(super) fn differences<'a>(one: &'a Board, other: &'a Board) -> impl Iterator<Item = Position> {
    let unequal = row_pairs(one, other).enumerate().filter(|(_, (one, other))| one != other);
    unequal.flat_map(|(row, (one, other))| {
        let columns = (0..one.len().max(other.len())).filter(|&at| one.get(at) != other.get(at));
        columns.map(move |column| Position::new(row, column))
    })
}

/// The rows of two boards side by side. Where one board has no row, it gives an empty one.
pub(super) fn row_pairs<'a>(
    one: &'a Board,
    other: &'a Board,
) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
    let rows = |board: &'a Board| board.rows().chain(std::iter::repeat(&[][..]));
    rows(one).zip(rows(other)).take(one.height().max(other.height()))
}

pub(super) fn count_differences((one, other): (&[u8], &[u8])) -> usize {
    if one == other {
        return 0;
    }
    one.iter().zip(other).filter(|(one, other)| one != other).count()
        + one.len().abs_diff(other.len())
}
