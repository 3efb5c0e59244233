//! The choices that an edition leaves to the student, read off what the functions do.

use std::sync::Arc;

use super::case::{Call, Step};
use super::check::Outcome;
use super::examine::Examiner;
use super::function::{Function, Helper};
use super::interface::{Interface, Term};
use super::record::Run;
use super::sample::Samples;
use super::state::Ending;
use crate::judge::ProblemError;

#[derive(Clone, Debug)]
pub(super) struct Conventions {
    /// How the rows of the games that we lay out end.
    ending: Ending,
    /// The same, for the functions that only ever see a loaded board.
    loaded_ending: Ending,
    /// The endings that `load_board` may use, since `print_board` copes with them.
    pub(super) loadable: Vec<Ending>,
    /// The function that ends its rows against the edition, if `print_board` was written to match.
    pub(super) misleads_print: Option<Function>,
    /// Whether `load_board` has to leave `num_snakes` 0 and `snakes` NULL. The terms in which it
    /// takes a name did not ask for that, so there it has to only if `initialize_snakes` needs it.
    pub(super) must_clear_snakes: bool,
    /// The Summer 2022 starter has `get_next_y` upside down, and students follow it or mend it.
    pub(super) is_y_mirrored: bool,
}

impl Conventions {
    /// What is assumed until the functions have been asked.
    pub(super) fn usual(interface: Interface) -> Self {
        let (loadable, must_clear_snakes) = (endings(interface.term), !interface.loads_by_name);
        let ending = loadable[0];
        Self {
            ending,
            loaded_ending: ending,
            loadable,
            must_clear_snakes,
            misleads_print: None,
            is_y_mirrored: false,
        }
    }

    pub(super) fn ending_for(&self, function: Function) -> Ending {
        match function {
            Function::Initialize | Function::FindHead => self.loaded_ending,
            _ => self.ending,
        }
    }
}

/// The endings that an edition allows.
pub(super) fn endings(term: Term) -> Vec<Ending> {
    let unterminated = |ending| Ending { has_nul: false, ..ending };
    match term {
        Term::Current => vec![Ending::NEWLINE],
        Term::Middle => vec![Ending::BARE, Ending::NEWLINE],
        Term::Sp22 => {
            [Ending::BARE, Ending::NEWLINE].into_iter().flat_map(|e| [e, unterminated(e)]).collect()
        }
    }
}

impl Examiner<'_> {
    pub(super) fn find_conventions(&self) -> Result<Conventions, ProblemError> {
        let term = self.project.interface.term;
        let Some(sample) = Samples::of(term.rules()).small.first() else {
            return Ok(self.conventions.clone());
        };
        let candidates = endings(if term == Term::Current { Term::Middle } else { term });
        let print = |&ending: &Ending| {
            let call = Call {
                text: Some(Arc::clone(&sample.state.text)),
                ..Call::new(Function::Print, "")
            };
            self.case(
                Function::Print,
                vec![Step::Give(Arc::clone(&sample.state), ending), Step::Call(call)],
            )
        };
        let mut cases = vec![
            self.case(Function::CreateDefault, vec![self.create()]),
            self.case(Function::Load, vec![self.feed(sample), self.load(sample)]),
            self.case(
                Function::Helper(Helper::NextRow),
                vec![self.ask(Helper::NextRow, 5, (b'v', -1))],
            ),
        ];
        cases.extend(candidates.iter().map(print));
        // A hang ends a script, and the answers after it are still needed.
        let mut runs = Vec::new();
        while runs.len() < cases.len() {
            let more = self.driver.run(&cases[runs.len()..])?;
            runs.extend(if more.is_empty() { vec![Run::default()] } else { more });
        }

        let passes =
            |at: usize| matches!(self.check(&cases[at], &runs[at]), Outcome::Passed { .. });
        let [created, loaded] = [0, 1].map(|at| self.ending_made(&cases[at], &runs[at]));
        let printable = Vec::from_iter(
            candidates.iter().zip(3..).filter(|&(_, at)| passes(at)).map(|(&e, _)| e),
        );
        let is_printable = |ending: &Ending| printable.contains(ending);
        let mut found = self.conventions.clone();
        found.is_y_mirrored =
            term == Term::Middle && self.project.interface.has_x_and_y && passes(2);
        if term != Term::Current {
            let likely = created.or(loaded.filter(is_printable)).or(printable.first().copied());
            found.ending = likely.or(loaded).unwrap_or(found.ending);
            if is_printable(&found.ending) {
                found.loadable.clone_from(&printable);
            }
        } else if !is_printable(&found.ending) {
            let made = [
                (Function::CreateDefault, created),
                (Function::Load, loaded.filter(|_| created.is_none())),
            ];
            if let Some((maker, Some(ending))) =
                made.into_iter().find(|(_, made)| made.is_some_and(|e| is_printable(&e)))
            {
                (found.misleads_print, found.ending) = (Some(maker), ending);
            }
        }
        found.loaded_ending = loaded.unwrap_or(found.ending);
        if term == Term::Current && found.misleads_print.is_none() {
            found.loaded_ending = found.ending;
        }
        Ok(found)
    }

    /// Whether `initialize_snakes` works on a game with no snakes, and not on a loaded one.
    pub(super) fn needs_cleared_snakes(&self) -> Result<bool, ProblemError> {
        let Some(sample) = Samples::of(self.project.interface.term.rules()).small.first() else {
            return Ok(false);
        };
        let mut cases = self.cases_on(Function::Initialize, sample);
        let steps = vec![self.feed(sample), self.load(sample), self.initialize(sample)];
        cases.push(self.case(Function::Initialize, steps));
        let results = self.try_cases(cases)?;
        Ok(matches!(&results[..], [(_, Outcome::Passed { .. }), (_, Outcome::Failed(_))]))
    }
}
