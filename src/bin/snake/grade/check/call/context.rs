//! One call, with all that is needed to check it.

use crate::grade::bug::{Bug, Relation, Symptom};
use crate::grade::compile::Project;
use crate::grade::course::{Call, Conventions, FunctionCase, Parameter};
use crate::grade::driver::Driver;
use crate::grade::driver::record::{Address, Recording, Return};
use crate::grade::source::Place;

/// What is the same for all of a project's calls.
#[derive(Clone, Copy)]
pub struct ProjectContext<'a> {
    pub project: &'a Project<'a>,
    pub driver: &'a dyn Driver,
    pub conventions: &'a Conventions,
}

pub struct CallContext<'a> {
    pub shared: ProjectContext<'a>,
    pub case: &'a FunctionCase,
    pub call: &'a Call,
    pub recording: &'a Recording,
}

impl CallContext<'_> {
    /// A bug, with the lines that freed and allocated the block which it is about.
    pub fn bug(&self, symptom: Symptom) -> Bug {
        let Some(block) = symptom.block() else { return Bug::new(symptom) };
        let mut bug = Bug::new(symptom);
        if block.is_freed {
            let relation = if block.was_moved { Relation::Moved } else { Relation::Freed };
            bug = bug.and(relation, self.locate(block.freed_at));
        }
        bug.and(Relation::Allocated, self.locate(block.allocated_at))
    }

    /// A bug at the line that an address came from, or else at the address itself.
    pub fn bug_at(&self, symptom: Symptom, address: Address) -> Bug {
        let place = self.locate(address);
        Bug { address: place.is_none().then_some(address), ..Bug::new(symptom).at(place) }
    }

    pub fn takes(&self, parameter: Parameter) -> bool {
        self.shared.project.interface.takes(self.call.function, parameter)
    }

    /// Whether the driver had room to record all of `text`.
    pub fn is_whole(&self, text: &[u8]) -> bool {
        text.len() < self.call.max_recorded()
    }

    /// The line of the project that an address came from.
    pub fn locate(&self, address: Address) -> Option<Place> {
        let (file, line) = self.shared.driver.locate(self.case.function.unit(), address)?;
        self.shared.project.sources.place(&file, line)
    }

    /// Whether standard output has the right rows in order, among debugging prints.
    pub fn is_noisy(&self, returned: &Return) -> bool {
        let (true, Some(expected), Some(text)) =
            (self.call.prints_the_board(), &self.call.text, &returned.text)
        else {
            return false;
        };
        **expected != *text.0 && has_rows(&text.0, expected)
    }
}

/// Whether `printed` has the rows of `board` in order, each at the end of a line.
pub fn has_rows(printed: &[u8], board: &[u8]) -> bool {
    let mut lines = printed.split_inclusive(|&byte| byte == b'\n');
    let mut rows = board.split_inclusive(|&byte| byte == b'\n');
    rows.all(|row| lines.any(|line| line.ends_with(row)))
}
