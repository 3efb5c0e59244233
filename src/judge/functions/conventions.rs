//! The choices that an edition leaves to the student, read off what the functions do.

use super::case::Case;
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

    /// The default board sets the ending, and failing that whatever `print_board` can print.
    fn adopt_endings(
        &mut self,
        created: Option<Ending>,
        loaded: Option<Ending>,
        printable: Vec<Ending>,
    ) {
        let printed =
            loaded.filter(|ending| printable.contains(ending)).or(printable.first().copied());
        self.ending = created.or(printed).or(loaded).unwrap_or(self.ending);
        self.loaded_ending = loaded.unwrap_or(self.ending);
        if printable.contains(&self.ending) {
            self.loadable = printable;
        }
    }

    /// Where the edition sets the ending, a `print_board` that matches a wrong one is not at fault.
    fn notice_misled_print(
        &mut self,
        created: Option<Ending>,
        loaded: Option<Ending>,
        printable: &[Ending],
    ) {
        let maker = if created.is_some() { Function::CreateDefault } else { Function::Load };
        if let Some(ending) = created.or(loaded)
            && printable.contains(&ending)
            && !printable.contains(&self.ending)
        {
            self.misleads_print = Some(maker);
            (self.ending, self.loaded_ending) = (ending, loaded.unwrap_or(ending));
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
        let Interface { term, has_x_and_y, .. } = self.project.interface;
        let mut found = self.conventions.clone();
        let Some(sample) = Samples::of(term.rules()).small.first() else {
            return Ok(found);
        };
        let candidates = endings(if term == Term::Current { Term::Middle } else { term });
        let step_up = self.ask(Helper::NextRow, 5, (b'v', -1));
        let mut cases = vec![
            Case::new(Function::CreateDefault, vec![self.create()]),
            Case::new(Function::Load, vec![self.feed(sample), self.load(sample)]),
            Case::new(Function::Helper(Helper::NextRow), vec![step_up]),
        ];
        let print = |&ending| Case::new(Function::Print, self.print(sample, ending));
        cases.extend(candidates.iter().map(print));
        let runs = self.run_every(&cases)?;

        let passes =
            |at: usize| matches!(self.check(&cases[at], &runs[at]), Outcome::Passed { .. });
        let [created, loaded] = [0, 1].map(|at| self.ending_made(&cases[at], &runs[at]));
        let printable = candidates.into_iter().zip(3..).filter(|&(_, at)| passes(at));
        let printable = Vec::from_iter(printable.map(|(ending, _)| ending));
        found.is_y_mirrored = term == Term::Middle && has_x_and_y && passes(2);
        if term == Term::Current {
            found.notice_misled_print(created, loaded, &printable);
        } else {
            found.adopt_endings(created, loaded, printable);
        }
        Ok(found)
    }

    /// A hang ends a script, so this starts another for the cases after it.
    fn run_every(&self, cases: &[Case]) -> Result<Vec<Run>, ProblemError> {
        let mut runs = Vec::new();
        while runs.len() < cases.len() {
            let more = self.driver.run(&cases[runs.len()..])?;
            runs.extend(if more.is_empty() { vec![Run::default()] } else { more });
        }
        Ok(runs)
    }

    /// Whether `initialize_snakes` works on a game with no snakes, and not on a loaded one.
    pub(super) fn needs_cleared_snakes(&self) -> Result<bool, ProblemError> {
        let Some(sample) = Samples::of(self.project.interface.term.rules()).small.first() else {
            return Ok(false);
        };
        let mut cases = self.cases_on(Function::Initialize, sample);
        let steps = vec![self.feed(sample), self.load(sample), self.initialize(sample)];
        cases.push(Case::new(Function::Initialize, steps));
        let results = self.try_cases(cases)?;
        Ok(matches!(&results[..], [(_, Outcome::Passed { .. }), (_, Outcome::Failed(_))]))
    }
}
