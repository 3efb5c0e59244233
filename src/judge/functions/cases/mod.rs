//! The cases for each function: its contract, with our engine's answers.

mod helpers;
mod lines;
mod program;
mod snakes;
mod steps;

use std::sync::Arc;

use super::case::{Call, Case, Step};
use super::examine::Examiner;
use super::function::Function;
use super::sample::{Sample, Samples, Shape, edge_sizes};
pub(super) use program::command;

impl Examiner<'_> {
    /// All the cases for `function`, the smallest first.
    pub(super) fn cases(&self, function: Function) -> Vec<Case> {
        let mut cases = match function {
            Function::CreateDefault => {
                vec![Case::new(function, vec![self.create(), self.create()])]
            }
            Function::Free => {
                let about = format!("the game that {} returns", self.name(Function::CreateDefault));
                let free = Step::Call(Call::new(function, about));
                vec![Case::new(function, vec![self.create(), free])]
            }
            Function::Helper(helper) => vec![self.helper_case(helper)],
            Function::Test(helper) => self.test_cases(helper),
            Function::ReadLine => vec![self.lines_case()],
            Function::Main => self.cases_without_a_board(),
            _ => Vec::new(),
        };
        for sample in self.samples(function) {
            cases.extend(self.cases_on(function, &sample));
        }
        cases.sort_by_key(Case::size);
        cases
    }

    /// A function is tried on the boards that its callers are, so a bug shows where it lies.
    fn samples(&self, function: Function) -> Vec<Sample> {
        let edition = self.project.interface.term.rules();
        let Samples { small, few, grown, largest } = Samples::of(edition);
        let drawn = |shape, sizes: Vec<usize>| {
            Vec::from_iter(
                sizes.into_iter().filter_map(|size| Sample::scaled(shape, size, edition)),
            )
        };
        let edges = |shape, most| drawn(shape, edge_sizes(most).collect());
        match function {
            Function::CreateDefault | Function::Helper(_) | Function::Test(_) => Vec::new(),
            Function::ReadLine => {
                [few.clone(), drawn(Shape::Line, vec![20_000, 1_100_000])].concat()
            }
            Function::Free | Function::Main => [&few[..], grown].concat(),
            Function::Print => [&few[..], grown, largest].concat(),
            Function::Load => {
                [&few[..], grown, largest, &edges(Shape::Tall, 128), &edges(Shape::Wide, 4096)]
                    .concat()
            }
            Function::Update => [&small[..], grown, largest].concat(),
            Function::Initialize => {
                [&small[..], grown, largest, &edges(Shape::Crowded, 64)].concat()
            }
            Function::NextSquare
            | Function::UpdateHead
            | Function::UpdateTail
            | Function::FindHead => [&small[..], grown].concat(),
        }
    }

    /// The cases for `function` on one board.
    pub(super) fn cases_on(&self, function: Function, sample: &Sample) -> Vec<Case> {
        let ending = self.conventions.ending_for(function);
        let give = |state| Step::Give(state, ending);
        let lists = match function {
            Function::Free => self.free_steps(sample),
            Function::Print => vec![self.print(sample, ending)],
            Function::Update => {
                vec![[vec![give(Arc::clone(&sample.state))], snakes::ticks(sample)].concat()]
            }
            Function::ReadLine => vec![self.read_lines(&sample.state.text)],
            Function::Load => vec![vec![self.feed(sample), self.load(sample)]],
            Function::Initialize => {
                vec![vec![give(sample.state.without_snakes().into()), self.initialize(sample)]]
            }
            Function::Main => self.main_steps(sample),
            _ => {
                let calls = snakes::snake_calls(function, sample).unwrap_or_default().into_iter();
                vec![calls.flat_map(|(before, call)| [give(before), Step::Call(call)]).collect()]
            }
        };
        let start = self.steps_for_globals(function, sample);
        let case = |steps| Case { function, steps, sample: Some(sample.clone()) }.after(&start);
        lists.into_iter().filter(|steps| !steps.is_empty()).map(case).collect()
    }

    /// Only the student's own code knows how it lays a game out, so that makes what is freed.
    fn free_steps(&self, sample: &Sample) -> Vec<Vec<Step>> {
        let about = format!("the game that load_board makes of {}", sample.about);
        let free = Step::Call(Call::new(Function::Free, about));
        let (feed, load) = (self.feed(sample), self.load(sample));
        let mut lists =
            vec![vec![feed.clone(), load.clone(), self.initialize(sample), free.clone()]];
        if !self.project.interface.loads_by_name {
            lists.push(vec![feed, load, free]);
        }
        lists
    }

    /// A function that reads what loading leaves in a global variable has the board loaded first.
    fn steps_for_globals(&self, function: Function, sample: &Sample) -> Vec<Step> {
        use Function::{CreateDefault, FindHead, Free, Initialize, Load, Main, ReadLine};
        let is_shared_with = |writer| {
            writer != function
                && self.project.code.shares_variable(&self.name(writer), &self.name(function))
        };
        match function {
            Free | ReadLine | Load | Main => Vec::new(),
            _ if ![CreateDefault, Load, Initialize].into_iter().any(is_shared_with) => Vec::new(),
            Initialize | FindHead => vec![self.feed(sample), self.load(sample)],
            _ => vec![self.feed(sample), self.load(sample), self.initialize(sample)],
        }
    }
}
