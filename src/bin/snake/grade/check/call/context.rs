//! One call, with all that is needed to put its bugs into words.

use std::fmt::Display;
use std::sync::Arc;

use crate::grade::compile::Project;
use crate::grade::course::{Call, Conventions, Function, FunctionCase, Parameter};
use crate::grade::driver::Driver;
use crate::grade::driver::record::{Address, Recording, Return};
use crate::grade::finding::{Finding, FindingKind};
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
    /// The board before the call.
    pub board: Option<&'a Arc<[u8]>>,
}

impl CallContext<'_> {
    /// A finding whose message is the function's name followed by `does`.
    pub fn finding(&self, kind: impl Into<FindingKind>, does: impl Display) -> Finding {
        self.finding_of(self.call.function, kind, does)
    }

    pub fn finding_of(
        &self,
        function: Function,
        kind: impl Into<FindingKind>,
        does: impl Display,
    ) -> Finding {
        Finding::new(kind, format!("{} {does}", self.shared.project.name(function)))
    }

    pub fn wrong(&self, does: impl Display) -> Finding {
        self.finding(FindingKind::WrongResult, does)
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

    /// `finding`, at the line that an address came from, or else at the address itself.
    pub fn place(&self, finding: Finding, address: Address) -> Finding {
        let place = self.locate(address);
        Finding { address: place.is_none().then_some(address), ..finding.at(place) }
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
