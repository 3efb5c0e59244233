//! Tracing snakes the plain way: cell by cell, marking each, so that every fault can be named.
//!
//! No cell is entered twice, so the time is linear in the board whatever is drawn on it.

use memchr::memchr2;

use crate::board::{Bitset, Board, Cell, Cursor, Edition, Error, FaultKind, RawFault};
use crate::motion::Ends;

/// Follows one tail after another, and remembers the cells they led to.
pub(crate) struct Walker<'a> {
    board: &'a Board,
    cursor: Cursor<'a>,
    visited: Bitset,
    next_number: usize,
    /// Worked out when the first broken snake is met.
    maybe_sp22: Option<bool>,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(board: &'a Board) -> Result<Self, Error> {
        Ok(Self {
            board,
            cursor: board.cursor(),
            visited: Bitset::new(board.as_bytes().len())?,
            next_number: 0,
            maybe_sp22: None,
        })
    }

    /// Whether a tail has led to the cell at `offset`.
    pub(crate) fn has_visited(&self, offset: usize) -> bool {
        self.visited.contains(offset)
    }

    /// Traces the next snake, from its `tail`.
    pub(crate) fn walk(&mut self, tail: usize) -> Result<Ends<usize>, RawFault> {
        let snake = self.next_number;
        self.next_number += 1;
        let sp22 = self.board.edition() == Edition::Sp22;
        let mut at = tail;
        let mut length = 1;
        loop {
            self.visited.insert(at);
            let cell = self.cell(at);
            let ends = Ends { tail, head: at };
            if matches!(cell, Cell::Head(_) | Cell::DeadHead) {
                return Ok(ends);
            }
            let next = self.next(at);
            let ahead = next.map(|next| self.cell(next));
            let (Some(next), Some(Cell::Body(_) | Cell::Head(_) | Cell::DeadHead)) = (next, ahead)
            else {
                if sp22 && at != tail {
                    return Ok(ends);
                }
                let maybe_sp22 = !sp22 && self.has_no_head_letters();
                let kind = FaultKind::BrokenSnake { snake, cell, ahead, maybe_sp22 };
                return Err(RawFault::new(kind, at));
            };
            if self.has_visited(next) {
                let shared = self.board.index().position(next);
                let kind = match (self.passes(tail, length, next), sp22) {
                    (true, true) => return Ok(ends),
                    (true, false) => FaultKind::Loop { snake, at: shared },
                    (false, true) => FaultKind::AmbiguousHead { snake, at: shared },
                    (false, false) => FaultKind::Merge { snake, at: shared },
                };
                return Err(RawFault::new(kind, at));
            }
            at = next;
            length += 1;
        }
    }

    /// Whether `wanted` is among the first `length` cells from `tail`.
    fn passes(&mut self, tail: usize, length: usize, wanted: usize) -> bool {
        let cells = std::iter::successors(Some(tail), |&at| self.next(at));
        cells.take(length).any(|at| at == wanted)
    }

    /// The cell that the one at `offset` points at.
    pub(crate) fn next(&mut self, offset: usize) -> Option<usize> {
        let toward = self.cell(offset).direction()?;
        self.cursor.step(self.board.as_bytes(), offset, toward)
    }

    /// A character outside the glyph table reads as a dead head. It has been reported already, so
    /// it should end its snake without a second fault.
    fn cell(&self, offset: usize) -> Cell {
        Cell::from_glyph(self.board.as_bytes()[offset]).unwrap_or(Cell::DeadHead)
    }

    fn has_no_head_letters(&mut self) -> bool {
        let text = self.board.as_bytes();
        *self.maybe_sp22.get_or_insert_with(|| {
            memchr2(b'W', b'A', text).is_none() && memchr2(b'S', b'D', text).is_none()
        })
    }
}
