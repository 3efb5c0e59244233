//! The real program, which is what the plain build has linked.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::checked::Build;
use super::compiler::RELAXED_LINK;
use super::file::SourceFile;
use crate::grade::driver::{OWN_TMP, Program};
use crate::grade::workspace::BUILD;

impl Build<'_> {
    /// The student's real program, unless `main` or a function that it needs is missing.
    pub fn program(&self) -> Result<Option<Program<'_>>> {
        let Self { builder, plain, .. } = self;
        let Some(linked) = &plain.game else { return Ok(None) };
        let workspace = builder.workspace;
        let executable = workspace.path(BUILD).join(&linked.executable);
        if !executable.is_file() {
            return Ok(None);
        }
        let uses_tmp =
            |file: &Arc<SourceFile>| file.code.mentions("tmpfile") || file.text.contains("\"/tmp");
        if linked.files.iter().any(uses_tmp) {
            let own_tmp = builder.write("c", OWN_TMP.as_bytes())?;
            let mut words = Vec::from_iter(linked.files.iter().map(|file| &*file.object));
            words.extend([&own_tmp, "-o", &linked.executable, "-ldl"]);
            words.extend(RELAXED_LINK.split_whitespace());
            builder.run("", &words)?.ensure_worked().context("cannot link the program")?;
        }
        Ok(Some(Program { workspace, executable }))
    }
}
