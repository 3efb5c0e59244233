//! Choosing the actions that bear most on a failure.
//!
//! An action counts for more the nearer it is to a wrong result, the more of the wrong results it
//! led to, and the fewer of the right ones.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::history::{History, Link};
use crate::grade::driver::trace::StatementKind;

/// Following more results than this tells nothing new.
const MAX_LEADS: usize = 24;
/// What a lead that is not a wrong result counts for.
const OTHER_LEAD: f64 = 0.8;
const EARLIER_TURN: f64 = 0.75;

/// What is left of an action's weight across one link.
fn share(link: Link) -> f64 {
    match link {
        Link::UnsetValue => 0.99,
        Link::Value => 0.9,
        Link::Guard => 0.85,
        Link::Skipped => 0.8,
        // Which block is used is seldom the slip.
        Link::Pointer => 0.5,
    }
}

/// The actions from which the search starts.
#[derive(Default)]
pub struct Leads {
    /// Those that made wrong results, and right ones.
    pub wrong: Vec<usize>,
    pub right: Vec<usize>,
    /// Those that bear on the failure in another way, such as the one that crashed.
    pub others: Vec<usize>,
}

impl Leads {
    /// The actions that led to the failure, one for each statement, the weightiest first.
    pub fn rank(self, history: &History<'_>) -> Vec<usize> {
        let [wrong, right, others] = [self.wrong, self.right, self.others].map(|leads| {
            // One for each statement, so that a loop does not outvote the rest.
            let mut seen = BTreeSet::new();
            let distinct = leads.into_iter().filter(|&it| seen.insert(history.actions[it].id));
            Vec::from_iter(distinct.take(MAX_LEADS).map(|lead| causes(history, lead)))
        });
        let count = |all: &[Causes], id| all.iter().filter(|it| it.contains_key(id)).count() as f64;
        let of_wrong = wrong.iter().flatten().map(|(id, &(action, nearness))| {
            let (to_wrong, to_right) = (count(&wrong, id), count(&right, id));
            let purity = (to_wrong / (to_wrong + to_right)).sqrt();
            (action, nearness * purity * to_wrong / wrong.len() as f64)
        });
        let of_others = others.iter().flat_map(Causes::values);
        let of_others = of_others.map(|&(action, nearness)| (action, nearness * OTHER_LEAD));
        let mut ranked = Vec::from_iter(of_wrong.chain(of_others));
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        let is_shown = |&it: &usize| history.actions[it].statement.kind != StatementKind::Entry;
        ranked.into_iter().map(|(action, _)| action).filter(is_shown).collect()
    }
}

/// For each statement, its nearest action and how near that is, from 0 to 1.
type Causes = BTreeMap<usize, (usize, f64)>;

fn causes(history: &History<'_>, lead: usize) -> Causes {
    let mut found = Causes::from([(history.actions[lead].id, (lead, 1.0))]);
    let (mut pending, mut seen) = (VecDeque::from([lead]), BTreeSet::from([lead]));
    while let Some(index) = pending.pop_front() {
        let action = &history.actions[index];
        // All the earlier turns of a loop are equally far away.
        let (nearest, nearness) = found[&action.id];
        let nearness = if nearest == index { nearness } else { nearness * EARLIER_TURN };
        for &(cause, link) in &action.causes {
            if seen.insert(cause) {
                pending.push_back(cause);
            }
            let known = found.entry(history.actions[cause].id).or_insert((cause, 0.0));
            if nearness * share(link) > known.1 {
                *known = (cause, nearness * share(link));
            }
        }
    }
    found
}
