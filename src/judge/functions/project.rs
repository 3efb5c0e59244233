//! A project as it was built: what it defines, and what did not compile.

use super::code::Code;
use super::finding::{Finding, Place};
use super::function::{Function, Unit};
use super::interface::Interface;

/// What the compiler made of a project.
#[derive(Debug)]
pub struct Project {
    /// Its edition.
    pub interface: Interface,
    /// What all its files define.
    pub code: Code,
    /// One for each file that could not be built.
    pub errors: Vec<BuildError>,
    /// The compiler's warnings that may explain a failure.
    pub warnings: Vec<(Place, &'static str)>,
}

/// Why a file could not be compiled or linked.
#[derive(Debug)]
pub struct BuildError {
    /// The functions that cannot be judged without it.
    pub unit: Unit,
    /// Its name in reports.
    pub file: String,
    /// The first errors.
    pub findings: Vec<Finding>,
}

impl Project {
    /// What keeps `unit` from being built. Every unit needs the game.
    pub fn error(&self, unit: Unit) -> Option<&BuildError> {
        let of = |unit| self.errors.iter().find(|error| error.unit == unit);
        of(Unit::Game).or_else(|| of(unit))
    }

    /// Whether any function of `unit` is written.
    pub fn has_written(&self, unit: Unit) -> bool {
        self.interface
            .functions()
            .any(|function| function.unit() == unit && self.is_written(function))
    }

    /// Whether it is there, and more than the starter's.
    pub(super) fn is_written(&self, function: Function) -> bool {
        let Some(definition) = self.code.definition(&self.interface.name(function)) else {
            return false;
        };
        // The starter's `main` reads its arguments, and goes no further.
        let calls_the_game = || {
            let callees = self.code.with_callees("main");
            let mut game = self.interface.functions().filter(|other| other.unit() == Unit::Game);
            game.any(|other| callees.iter().any(|callee| callee.uses(&self.interface.name(other))))
        };
        !definition.is_stub && (function != Function::Main || calls_the_game())
    }
}
