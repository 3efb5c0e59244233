//! A call from its start to its end: each statement in the order in which it ran, and the board
//! after each change.

use std::collections::BTreeSet;

use super::history::Turn;
use super::{Action, Run, labels};
use crate::grade::driver::record::GameDump;
use crate::grade::finding::{Mark, Step};

/// A loop with no more turns than this is told in full.
const MAX_UNFOLDED_TURNS: usize = 4;
/// A longer story loses its middle.
const MAX_FIRST_STEPS: usize = 100;
const MAX_LAST_STEPS: usize = 200;
/// Of a taller board, only the rows that have changed are drawn again.
const MAX_REDRAWN_ROWS: usize = 6;
const MAX_ROWS: usize = 20;

/// What becomes a [`Step`].
enum Part<'a> {
    Told(&'a Action<'a>),
    /// The turns of one loop, from the first number to the last.
    Folded {
        of: usize,
        first: usize,
        last: usize,
    },
    Gap,
}

/// `focus` is an action whose turns are never folded.
pub fn of(run: &Run<'_>, focus: Option<usize>) -> Vec<Step> {
    let mut parts = folded(run, focus);
    if parts.len() > MAX_FIRST_STEPS + MAX_LAST_STEPS {
        parts.splice(MAX_FIRST_STEPS..parts.len() - MAX_LAST_STEPS, [Part::Gap]);
    }
    let mut steps = Vec::from_iter((!run.trace.is_whole).then_some(Step::Gap));
    let mut drawn = None;
    let mut on_line = BTreeSet::new();
    for part in parts {
        match part {
            Part::Told(action) => {
                steps.extend(board(run, action.snapshot, &mut drawn));
                let Some(place) = run.place_of(action.statement) else { continue };
                let label = labels::numbered(run, action);
                // The statements of one line share a step, until one of them runs again.
                match steps.last_mut() {
                    Some(Step::Statement(last))
                        if last.place == place && on_line.insert(action.id) =>
                    {
                        last.label = labels::joined([std::mem::take(&mut last.label), label]);
                    }
                    _ => {
                        on_line = BTreeSet::from([action.id]);
                        steps.push(Step::Statement(Mark { place, label }));
                    }
                }
            }
            Part::Folded { of, first, last } => {
                let line = run.history.loops[of].line;
                steps.push(Step::Turns { line, count: last + 1 - first });
            }
            Part::Gap => steps.push(Step::Gap),
        }
    }
    steps.extend(board(run, run.history.latest_snapshot, &mut drawn));
    steps
}

/// A long loop keeps its last turn, that of the focus, and each in which a line first runs.
fn folded<'a>(run: &'a Run<'a>, focus: Option<usize>) -> Vec<Part<'a>> {
    let history = &run.history;
    let mut kept = BTreeSet::new();
    let mut seen = BTreeSet::new();
    for action in run.actions() {
        if seen.insert(action.id) || Some(action.index) == focus {
            kept.extend(history.turns(action));
        }
    }
    let is_folded = |turn: &Turn| {
        let turns = history.loops[turn.of].turns;
        turns > MAX_UNFOLDED_TURNS && turn.number < turns && !kept.contains(turn)
    };
    let mut parts = Vec::new();
    for action in run.actions() {
        let outermost_folded = history.turns(action).filter(is_folded).last();
        match (outermost_folded, parts.last_mut()) {
            (None, _) => parts.push(Part::Told(action)),
            (Some(turn), Some(Part::Folded { of, last, .. })) if *of == turn.of => {
                *last = turn.number;
            }
            (Some(Turn { of, number }), _) => {
                parts.push(Part::Folded { of, first: number, last: number });
            }
        }
    }
    parts
}

/// The board in this `snapshot`, if it is not the one that was `drawn` last.
fn board<'a>(
    run: &Run<'a>,
    snapshot: Option<usize>,
    drawn: &mut Option<&'a GameDump>,
) -> Option<Step> {
    let game = run.recording.snapshots.get(snapshot?)?;
    let old = Vec::from_iter(drawn.replace(game).into_iter().flat_map(GameDump::rows));
    let mut rows = Vec::from_iter(game.rows().map(|(cells, _)| cells.to_vec()).enumerate());
    let has_changed = |(number, cells): &(usize, Vec<u8>)| {
        old.get(*number).is_none_or(|(old_cells, _)| old_cells != cells)
    };
    if rows.len() > MAX_REDRAWN_ROWS || !rows.iter().any(has_changed) {
        rows.retain(has_changed);
    }
    (!rows.is_empty() && rows.len() <= MAX_ROWS).then_some(Step::Board(rows))
}
