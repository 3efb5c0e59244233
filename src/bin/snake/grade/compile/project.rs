//! A project as it was built: what it defines, and what did not compile.

use std::collections::BTreeSet;
use std::path::Path;

use crate::grade::bug::{Bug, CompilerMessage};
use crate::grade::course::{Function, Interface, Unit, files};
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
    pub course_errors: Vec<Bug>,
    pub warnings: Vec<CompilerMessage>,
}

/// Why a file could not be compiled or linked.
#[derive(Debug)]
pub struct BuildError {
    /// The unit whose functions cannot be judged without the file.
    pub unit: Unit,
    /// The file's name in reports.
    pub file: String,
    pub bugs: Vec<Bug>,
    /// The warnings on all the files that were tried.
    pub warnings: Vec<CompilerMessage>,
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

    /// Whether the function `name` in `file` is not a part of `judged`: either the course supplies
    /// it, or it has a verdict of its own. A failure inside such a function is blamed on its
    /// caller, unless `blame` finds the function itself wrong.
    pub fn is_anothers(&self, judged: Function, file: &str, name: &str) -> bool {
        let is_in_given_file =
            [files::FRUIT, files::ASSERTS].iter().any(|given| Path::new(file).ends_with(given));
        let is_given = (is_in_given_file && judged != Function::Food)
            || (Function::is_given_in_game(name) && name != judged.name());
        let function = self.interface.named(name);
        is_given || function.is_some_and(|other| other != judged && self.is_callable(other))
    }

    /// `function`, and the helpers that the student added for it.
    pub fn parts_of(&self, function: Function) -> Vec<&Definition> {
        let is_own = |part: &Definition| !self.is_anothers(function, &part.file, &part.name);
        self.code.with_callees_where(&self.name(function), is_own)
    }

    /// Whether `caller` may call `function`, itself or through others.
    pub fn reaches(&self, caller: Function, function: Function) -> bool {
        let name = self.name(function);
        self.code.with_callees(&self.name(caller)).iter().any(|callee| callee.name == name)
    }

    /// The line on which `function` starts.
    pub fn start_of(&self, function: Function) -> Option<Place> {
        let definition = self.definition(function)?;
        self.sources.place(&definition.file, *definition.lines.start())
    }

    /// Whether `function` is there, and is more than the starter's.
    pub fn is_written(&self, function: Function) -> bool {
        let Some(definition) = self.definition(function) else { return false };
        match function {
            // The starter's `main` reads its arguments, so it is not a stub.
            Function::Main => !definition.is_stub && self.main_calls_the_game(),
            _ => !definition.is_stub || function.is_given(),
        }
    }

    fn main_calls_the_game(&self) -> bool {
        let reached = self.code.with_callees("main");
        let mut game = self.interface.functions().filter(|function| function.unit() == Unit::Game);
        game.any(|function| {
            let name = self.name(function);
            reached.iter().any(|caller| caller.uses.contains_key(&name))
        })
    }

    /// Whether `function` is there, and can be called as the course calls it.
    pub fn is_callable(&self, function: Function) -> bool {
        self.definition(function).is_some() && !self.misfits.contains(&function)
    }

    pub fn can_run(&self, function: Function) -> bool {
        // A test is judged by replacing its helper's answers, so it needs that helper too.
        let has_helper = match function {
            Function::Test(helper) => self.is_callable(Function::Helper(helper)),
            _ => true,
        };
        self.error(function.unit()).is_none()
            && self.is_written(function)
            && self.is_callable(function)
            && has_helper
    }
}
