//! Building one project in a temporary folder, and judging it there.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Context, Result};
use snake::judge::Case;

use super::build::{self, Compiler};
use super::check;
use super::driver::Executables;
use super::result::Grade;
use super::source::Sources;
use super::workspace::Workspace;
use crate::os::signals::Interrupts;

pub struct Pipeline<'a> {
    pub compiler: &'a Compiler,
    /// How many processes may run at a time.
    pub jobs: NonZeroUsize,
    /// The grader's own boards, for `main`.
    pub boards: &'a [Case],
    /// When to give up.
    pub deadline: Option<Instant>,
    /// The name of a function whose failing case is to be opened in gdb at the end.
    pub debug: Option<&'a str>,
    pub interrupts: &'a Interrupts,
}

impl Pipeline<'_> {
    pub fn grade(&self, sources: Sources) -> Result<Grade> {
        let workspace = Workspace::new(self.deadline, self.compiler.is_confined, self.interrupts)?;
        let project = build::build(&sources, self.compiler, self.jobs, &workspace)?;
        let executables = Executables::new(&workspace, project.interface);
        let mut grade = check::judge(&project, &executables, self.boards, self.jobs)?;
        workspace.ensure_time_is_left()?;
        grade.notes = [self.compiler.unchecked(), workspace.notes()].concat();
        if let Some(name) = self.debug {
            let case = grade.function(name)?.case.as_ref().with_context(|| {
                format!("{name} has no failing case; `snake grade --only {name}` tells its state")
            })?;
            executables.debug(case, name)?;
        }
        Ok(grade)
    }
}
