//! Choosing the actions that bear most on a failure.
//!
//! An action counts for more the fewer lines lie between it and a wrong result, and the fewer right
//! results it also led to.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::history::History;
use crate::grade::driver::trace::StatementKind;

/// What is left of an action's weight across one use of a value, and across one decision.
const THROUGH_VALUE: f64 = 0.85;
const THROUGH_DECISION: f64 = 0.7;
/// Following more results than this tells nothing new.
const MAX_RESULTS: usize = 24;

/// The actions that led to the `wrong` ones, one for each statement, the weightiest first.
pub fn rank(history: &History<'_>, wrong: &[usize], right: &[usize]) -> Vec<usize> {
    let mut tallies: BTreeMap<usize, Tally> = BTreeMap::new();
    for result in some_of(history, wrong) {
        for (id, (action, weight)) in causes(history, result) {
            let tally = tallies.entry(id).or_insert(Tally { action, ..Tally::default() });
            tally.nearness = tally.nearness.max(weight);
            tally.wrong += 1.0;
        }
    }
    for result in some_of(history, right) {
        for id in causes(history, result).into_keys() {
            tallies.entry(id).and_modify(|tally| tally.right += 1.0);
        }
    }
    let mut ranked = Vec::from_iter(tallies.into_values());
    ranked.sort_by(|one, other| other.weight().total_cmp(&one.weight()));
    let is_shown = |&it: &usize| history.actions[it].statement.kind != StatementKind::Entry;
    ranked.into_iter().map(|tally| tally.action).filter(is_shown).collect()
}

/// What is known of one statement.
#[derive(Default)]
struct Tally {
    /// Its action that is nearest to the first wrong result which it led to.
    action: usize,
    nearness: f64,
    /// How many wrong and right results it led to.
    wrong: f64,
    right: f64,
}

impl Tally {
    /// The second factor is in proportion to Ochiai's coefficient.
    fn weight(&self) -> f64 {
        self.nearness * self.wrong / (self.wrong + self.right).sqrt()
    }
}

/// The first of `actions` from each statement, so that a loop does not outvote the rest.
fn some_of(history: &History<'_>, actions: &[usize]) -> impl Iterator<Item = usize> {
    let mut seen = BTreeSet::new();
    actions.iter().copied().filter(move |&it| seen.insert(history.actions[it].id)).take(MAX_RESULTS)
}

/// Each statement that led to `result`, with its nearest action and that action's weight.
fn causes(history: &History<'_>, result: usize) -> BTreeMap<usize, (usize, f64)> {
    let mut found = BTreeMap::from([(history.actions[result].id, (result, 1.0))]);
    let (mut pending, mut seen) = (VecDeque::from([result]), BTreeSet::from([result]));
    while let Some(index) = pending.pop_front() {
        let action = &history.actions[index];
        // A later turn of a loop is no further away than the first.
        let (_, weight) = found[&action.id];
        let sources = action.sources.iter().map(|&source| (source, THROUGH_VALUE));
        for (cause, share) in sources.chain(action.guard.map(|guard| (guard, THROUGH_DECISION))) {
            if seen.insert(cause) {
                pending.push_back(cause);
            }
            let known = found.entry(history.actions[cause].id).or_insert((cause, 0.0));
            if weight * share > known.1 {
                *known = (cause, weight * share);
            }
        }
    }
    found
}
