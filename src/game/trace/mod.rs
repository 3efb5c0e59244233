//! Finding each snake's head from its tail.
//!
//! The quick tracer only has to recognise a valid board, so it marks nothing and crosses long
//! bodies in bulk. If it is unsure, the [`Walker`] traces the board again and names any fault.

mod runs;
mod walk;

use std::thread;

use runs::Runs;
pub(crate) use walk::Walker;

use super::snakes::{EndsTable, SnakeList};
use crate::board::{Board, Cell, Cursor, Edition, Error, Interior, TailStretch};
use crate::motion::Ends;

/// After this many steps, a body is likely long enough to cross in bulk.
const LONG_BODY: usize = 16;
/// With this many snake cells to trace, a second thread pays for itself.
const SHARED_WORK: usize = 4 << 20;

/// Lists the snakes of `board`, or fails at its first faulty one.
pub(super) fn trace(board: &mut Board) -> Result<SnakeList, Error> {
    let mut table = EndsTable::new(board.counts().tails, board.as_bytes().len())?;
    board.expect_moves();
    let is_valid = match trace_quickly(board, &mut table) {
        // Snakes that merge share a head, so distinct heads show that none merge.
        Ok(Heads::Ascending) => true,
        Ok(Heads::Unordered) => heads_are_distinct(board.edit().0, &table),
        Err(Unsure) => false,
    };
    if !is_valid {
        trace_plainly(board, &mut table)?;
    }
    let mut snakes = SnakeList::new(table)?;
    if board.counts().has_dead {
        let text = board.as_bytes();
        snakes.advance(|_, ends| text[ends.head] != Cell::DeadHead.glyph());
    }
    Ok(snakes)
}

fn trace_plainly(board: &Board, table: &mut EndsTable) -> Result<(), Error> {
    let mut walker = Walker::new(board)?;
    board.try_for_each_tail(&board.counts().stretches, |number, tail| {
        table.set(number, walker.walk(tail).map_err(|fault| board.locate(fault))?);
        Ok(())
    })
}

/// The quick tracer cannot tell that the board is valid.
struct Unsure;

/// How the snakes' heads lie in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Heads {
    Ascending,
    Unordered,
}

fn trace_quickly(board: &Board, table: &mut EndsTable) -> Result<Heads, Unsure> {
    let counts = board.counts();
    let runs = Runs::new(board);
    let (early, late) = counts.stretches.split_at(counts.stretches.len() / 2);
    if counts.tails + counts.bodies < SHARED_WORK || early.is_empty() {
        return trace_part(board, &runs, &counts.stretches, table.borrow());
    }
    let middle = early.iter().map(|stretch| stretch.tails).sum();
    let (early_table, late_table) = table.borrow().split_at(middle);
    let heads = thread::scope(|scope| {
        let trace_late = || trace_part(board, &runs, late, late_table);
        let helper = thread::Builder::new().spawn_scoped(scope, trace_late).or(Err(Unsure))?;
        let early_heads = trace_part(board, &runs, early, early_table)?;
        let late_heads = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok(early_heads.max(late_heads))
    })?;
    let ascends_at_seam = table.get(middle - 1).head < table.get(middle).head;
    Ok(if ascends_at_seam { heads } else { Heads::Unordered })
}

#[inline(never)]
fn trace_part(
    board: &Board,
    runs: &Runs<'_>,
    stretches: &[TailStretch],
    mut table: EndsTable<&mut [u8]>,
) -> Result<Heads, Unsure> {
    let mut tracer = Tracer {
        text: board.as_bytes(),
        edition: board.edition(),
        cursor: board.cursor(),
        runs,
        bodies_left: board.counts().bodies,
    };
    let text = board.as_bytes();
    let mut interior = Interior::default();
    let mut heads = Heads::Ascending;
    let mut beyond_last_head = 0;
    board.try_for_each_tail(stretches, |number, tail| {
        let head = match find_near_head(text, &interior, tail) {
            Ok(head) => head,
            Err((at, steps)) => {
                if let Some(entered) = tracer.cursor.enter_band(tail) {
                    interior = entered;
                }
                tracer.find_head(at, steps).ok_or(Unsure)?
            }
        };
        if head < beyond_last_head {
            heads = Heads::Unordered;
        }
        beyond_last_head = head + 1;
        table.set(number, Ends { tail, head });
        Ok(())
    })?;
    Ok(heads)
}

/// Whether no two snakes share a head. To need no memory, it marks each head in the top bit of its
/// glyph, and clears the marks afterwards.
fn heads_are_distinct(text: &mut [u8], table: &EndsTable) -> bool {
    const MARK: u8 = 0x80;
    let mut seen = 0;
    for Ends { head, .. } in table.iter() {
        seen |= text[head];
        text[head] |= MARK;
    }
    for Ends { head, .. } in table.iter() {
        text[head] &= !MARK;
    }
    seen & MARK == 0
}

/// The head of a short snake that stays in `interior`. For any other snake, a cell to go on from
/// and the number of steps to it.
#[inline(always)]
fn find_near_head(text: &[u8], interior: &Interior, tail: usize) -> Result<usize, (usize, usize)> {
    let step = |at: usize| {
        if !interior.contains(at) {
            return None;
        }
        let next = interior.step(at, Cell::direction_of(text[at]));
        Some((next, Cell::from_glyph(text[next])?))
    };
    let mut found = step(tail).ok_or((tail, 0))?;
    for steps in 1..LONG_BODY {
        match found {
            (head, Cell::Head(_) | Cell::DeadHead) => return Ok(head),
            (body, Cell::Body(_)) if steps + 1 == LONG_BODY => return Err((body, steps)),
            (body, Cell::Body(_)) => found = step(body).ok_or((body, steps))?,
            _ => break,
        }
    }
    Err((tail, 0))
}

/// Finds the head of any snake.
struct Tracer<'a> {
    text: &'a [u8],
    edition: Edition,
    cursor: Cursor<'a>,
    runs: &'a Runs<'a>,
    /// The steps that may still be taken. Valid snakes enter each body cell at most once, so only a
    /// loop or a merge uses them up.
    bodies_left: usize,
}

impl Tracer<'_> {
    /// Goes on from the cell `at`, which is `length` steps from its tail.
    #[inline(never)]
    fn find_head(&mut self, mut at: usize, mut length: usize) -> Option<usize> {
        let text = self.text;
        while let Some(next) = self.cursor.step(text, at, Cell::direction_of(text[at])) {
            match Cell::from_glyph(text[next])? {
                Cell::Head(_) | Cell::DeadHead => return Some(next),
                Cell::Body(_) => {
                    at = next;
                    length += 1;
                }
                Cell::Empty | Cell::Wall | Cell::Fruit | Cell::Tail(_) => break,
            }
            let mut steps = 0;
            if length.is_multiple_of(LONG_BODY) {
                (at, steps) = self.runs.follow(&mut self.cursor, at, self.bodies_left);
            }
            self.bodies_left = self.bodies_left.checked_sub(1 + steps)?;
        }
        (self.edition == Edition::Sp22 && length > 0).then_some(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the quick tracer makes of `text`, after checking its answer against the plain one.
    fn quickly(text: &str, edition: Edition) -> Option<Heads> {
        let board = Board::from_text(text.as_bytes(), edition).unwrap();
        let table = || EndsTable::new(board.counts().tails, text.len()).unwrap();
        let (mut quick, mut plain) = (table(), table());
        let heads = trace_quickly(&board, &mut quick).ok()?;
        if trace_plainly(&board, &mut plain).is_ok() {
            assert!(quick.iter().eq(plain.iter()));
        }
        Some(heads)
    }

    #[test]
    fn valid_boards_need_no_second_look() {
        let long = format!("d{}v\nA{}\n", ">".repeat(200), "<".repeat(201));
        for text in ["dDdx\n", "dDAa\n", "d>v\n A<\n", &long] {
            assert_eq!(quickly(text, Edition::Current), Some(Heads::Ascending));
        }
        assert_eq!(quickly("d> d>\n", Edition::Sp22), Some(Heads::Ascending));
        assert_eq!(quickly("s dD\nS\n", Edition::Current), Some(Heads::Unordered));
    }

    #[test]
    fn a_loop_or_a_shared_body_overspends() {
        assert_eq!(quickly("d>v\n ^<\n", Edition::Current), None);
        let run = ">".repeat(200);
        assert_eq!(quickly(&format!("d{run}D\n w\n"), Edition::Current), None);
        // One shared cell is enough.
        assert_eq!(quickly(&format!("d{run}D\n{:200}w\n", ""), Edition::Current), None);
    }

    #[test]
    fn two_threads_agree_with_one_and_see_a_merge_between_them() {
        let body = ">".repeat(SHARED_WORK);
        for (end, heads) in
            [("D dD", Heads::Ascending), ("Da", Heads::Unordered), ("DDa", Heads::Ascending)]
        {
            assert_eq!(quickly(&format!("dD d{body}{end}\n"), Edition::Current), Some(heads));
        }
    }

    #[test]
    fn marking_heads_finds_a_shared_one_and_leaves_no_trace() {
        for (heads, are_distinct) in [([2, 0, 1], true), ([2, 0, 2], false)] {
            let mut table = EndsTable::new(3, 3).unwrap();
            for (number, head) in heads.into_iter().enumerate() {
                table.set(number, Ends { tail: 0, head });
            }
            let mut text = *b"WxD";
            assert_eq!(heads_are_distinct(&mut text, &table), are_distinct);
            assert_eq!(&text, b"WxD");
        }
    }
}
