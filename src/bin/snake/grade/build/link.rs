//! Linking, and finding the file that is at fault when that fails.

use anyhow::Result;

use super::compile::Object;
use super::{BuildError, Builder, Project, messages};
use crate::grade::course::Unit;
use crate::grade::driver::executable;
use crate::grade::source::Code;
use crate::process::pool::in_parallel;

impl Builder<'_> {
    pub(super) fn link_all(&self, objects: &[Object], project: &mut Project) -> Result<()> {
        let is_ready = |&unit: &Unit| {
            project.error(unit).is_none() && objects.iter().any(|object| object.1 == Some(unit))
        };
        let units = Vec::from_iter([Unit::Game, Unit::Tests].into_iter().filter(is_ready));
        let link = |units: &[Unit]| self.link(units, objects, &project.code);
        let errors = in_parallel(&units, self.jobs, |&unit| match unit {
            // A `main` that does not link must not keep the game from being judged.
            Unit::Game => match link(&[Unit::Game, Unit::Main])? {
                Some(of_main) => Ok(link(&[Unit::Game])?.or(Some(of_main))),
                None => Ok(None),
            },
            _ => link(&[unit]),
        })?;
        project.errors.extend(errors.into_iter().flatten());
        Ok(())
    }

    /// Links `units` with the objects that belong to none. An error is put down to the last unit.
    fn link(&self, units: &[Unit], objects: &[Object], code: &Code) -> Result<Option<BuildError>> {
        let unit = units.last().copied().unwrap_or(Unit::Game);
        let wanted =
            objects.iter().filter(|(_, unit)| unit.is_none_or(|unit| units.contains(&unit)));
        let mut words = Vec::from_iter(wanted.map(|(name, _)| name.as_str()));
        words.extend(["-o", executable(unit), "-lm"]);
        let run = self.run(&self.compiler.link_flags(), &words)?;
        Ok((run.code != Some(0)).then(|| BuildError {
            unit,
            file: self.sources.shown(&self.sources.path_of(unit).unwrap_or_default()),
            findings: messages::link_errors(&run.log, self.sources, code),
        }))
    }
}
