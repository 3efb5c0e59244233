//! Finding each snake's head from its tail.
//!
//! The quick tracer only has to recognise a sound board. It marks nothing as it goes and crosses
//! straight runs in bulk. At the first doubt it hands the board to the [`Walker`], whose word is
//! final and which can say what is wrong.

use super::roster::Roster;
use super::runs::Runs;
use super::walk::Walker;
use crate::board::{Board, Cell, Compass, Edition, Error};
use crate::motion::Ends;

/// After this many like cells in a row, a run is likely long enough to cross in bulk.
const LONG_RUN: usize = 8;

/// Lists the snakes of `board`, or fails at its first faulty one.
pub(super) fn trace(board: &mut Board) -> Result<Roster, Error> {
    let mut roster = Roster::with_capacity(board.census().tails)?;
    board.expect_moves();
    if trace_quickly(board, &mut roster).is_err() {
        roster.clear();
        trace_plainly(board, &mut roster)?;
    }
    Ok(roster)
}

fn trace_plainly(board: &Board, roster: &mut Roster) -> Result<(), Error> {
    let mut walker = Walker::new(board)?;
    board.try_for_each_tail(|tail| {
        let ends = walker.walk(tail).map_err(|flaw| board.locate(flaw))?;
        roster.push(ends, is_alive(board.as_bytes(), ends));
        Ok(())
    })
}

#[inline]
fn is_alive(text: &[u8], ends: Ends<usize>) -> bool {
    text[ends.head] != Cell::DeadHead.glyph()
}

/// The quick tracer cannot vouch for the board.
#[derive(Debug, PartialEq)]
struct Doubt;

fn trace_quickly(board: &mut Board, roster: &mut Roster) -> Result<(), Doubt> {
    let text = board.as_bytes();
    let mut tracer = Tracer {
        text,
        edition: board.edition(),
        compass: board.compass(),
        runs: Runs::new(board),
        bodies_left: board.census().bodies,
    };
    let (mut last_head, mut heads_ascend) = (None, true);
    board.try_for_each_tail(|tail| {
        let head = tracer.find_head(tail).ok_or(Doubt)?;
        heads_ascend &= last_head.replace(head) < Some(head);
        let ends = Ends { tail, head };
        roster.push(ends, is_alive(text, ends));
        Ok(())
    })?;
    // Snakes that merge end in the same head.
    if heads_ascend || heads_are_distinct(board.edit().0, roster) {
        Ok(())
    } else {
        Err(Doubt)
    }
}

/// Borrows the top bit of each head's glyph as a mark, which needs no memory on any board.
fn heads_are_distinct(text: &mut [u8], roster: &Roster) -> bool {
    const MARK: u8 = 0x80;
    let mut seen = 0;
    for Ends { head, .. } in roster.iter() {
        seen |= text[head];
        text[head] |= MARK;
    }
    for Ends { head, .. } in roster.iter() {
        text[head] &= !MARK;
    }
    seen & MARK == 0
}

struct Tracer<'a> {
    text: &'a [u8],
    edition: Edition,
    compass: Compass<'a>,
    runs: Runs<'a>,
    /// Sound snakes enter each body cell once at most, so only a loop or a merge overspends this.
    bodies_left: usize,
}

impl Tracer<'_> {
    #[inline(always)]
    fn find_head(&mut self, tail: usize) -> Option<usize> {
        let mut at = tail;
        let mut toward = Cell::from_glyph(self.text[tail])?.direction()?;
        let mut straight = 0;
        while let Some(next) = self.compass.step(self.text, at, toward) {
            match Cell::from_glyph(self.text[next])? {
                Cell::Head(_) | Cell::DeadHead => return Some(next),
                Cell::Body(onward) => {
                    straight = if onward == toward { straight + 1 } else { 0 };
                    (at, toward) = (next, onward);
                }
                Cell::Empty | Cell::Wall | Cell::Fruit | Cell::Tail(_) => break,
            }
            let mut steps = 1;
            if straight == LONG_RUN {
                let (far, skipped) = self.runs.skip(&self.compass, at, toward);
                (at, steps, straight) = (far, 1 + skipped, 0);
            }
            self.bodies_left = self.bodies_left.checked_sub(steps)?;
        }
        (self.edition == Edition::Sp22 && at != tail).then_some(at)
    }
}
