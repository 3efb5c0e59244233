//! A project as it was built: what it defines, and what did not compile.

use std::collections::BTreeSet;

use crate::grade::course::{Function, Interface, Unit, files};
use crate::grade::finding::Finding;
use crate::grade::source::{Code, Definition, Place, Sources};

#[derive(Debug)]
pub struct Project<'a> {
    pub sources: &'a Sources,
    pub interface: Interface,
    /// What all its files define.
    pub code: Code,
    /// The functions that the compiler refuses to call as the course calls them.
    pub misfits: BTreeSet<Function>,
    /// One for each file that could not be built.
    pub errors: Vec<BuildError>,
    /// What the course's build would refuse or break, though ours copes with it.
    pub course_errors: Vec<Finding>,
    /// The compiler's warnings that may explain a failure.
    pub warnings: Vec<(Place, &'static str)>,
}

/// Why a file could not be compiled or linked.
#[derive(Debug)]
pub struct BuildError {
    /// The unit whose functions cannot be judged without the file.
    pub unit: Unit,
    /// The file's name in reports.
    pub file: String,
    pub findings: Vec<Finding>,
}

impl Project<'_> {
    /// What keeps `unit` from being built. Every unit needs the game.
    pub fn error(&self, unit: Unit) -> Option<&BuildError> {
        let of = |unit| self.errors.iter().find(|error| error.unit == unit);
        of(Unit::Game).or_else(|| of(unit))
    }

    pub fn name(&self, function: Function) -> String {
        self.interface.name(function)
    }

    pub fn definition(&self, function: Function) -> Option<&Definition> {
        self.code.definition(&self.name(function))
    }

    /// The function that a line is in.
    pub fn around(&self, place: &Place) -> Option<&Definition> {
        self.code.around(&place.file, place.line)
    }

    /// Whether the function `name` in `file` is the course's own, or is judged apart from `judged`.
    /// What goes wrong there is the caller's doing, unless `blame` finds that function wrong.
    pub fn is_anothers(&self, judged: Function, file: &str, name: &str) -> bool {
        let is_given = [files::FRUIT, files::ASSERTS].iter().any(|given| file.ends_with(given));
        let other = self.interface.named(name).filter(|&it| it != judged);
        is_given && judged != Function::Food
            || files::GIVEN_FUNCTIONS.contains(&name)
            || other.is_some_and(|other| self.is_callable(other))
    }

    /// The line on which `function` starts.
    pub fn start_of(&self, function: Function) -> Option<Place> {
        let definition = self.definition(function)?;
        self.sources.place(&definition.file, *definition.lines.start())
    }

    /// Whether `function` is there, and is more than the starter's.
    pub fn is_written(&self, function: Function) -> bool {
        // The starter's `main` reads its arguments, and goes no further.
        let calls_the_game = || {
            let callees = self.code.with_callees("main");
            let mut game = self.interface.functions().filter(|other| other.unit() == Unit::Game);
            game.any(|other| {
                callees.iter().any(|callee| callee.uses.contains_key(&self.name(other)))
            })
        };
        self.definition(function).is_some_and(|definition| !definition.is_stub)
            && (function != Function::Main || calls_the_game())
    }

    /// Whether `function` is there, and can be called as the course calls it.
    pub fn is_callable(&self, function: Function) -> bool {
        self.definition(function).is_some() && !self.misfits.contains(&function)
    }

    pub fn can_run(&self, function: Function) -> bool {
        // A test is tried by replacing its helper's answers.
        let helper =
            if let Function::Test(it) = function { Function::Helper(it) } else { function };
        self.error(function.unit()).is_none()
            && self.is_written(function)
            && self.is_callable(function)
            && self.is_callable(helper)
    }
}
