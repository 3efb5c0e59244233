//! What every step of a build needs: the compiler, and the student's files in the workspace.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::cache::Cache;
use super::messages;
use super::toolchain::Toolchain;
use crate::grade::source::{BadSubmission, Sources, folder_of, plain_path};
use crate::grade::workspace::{BUILD, Finished, JUDGE, PROJECT, Workspace, project_path};
use crate::os::bounded;

/// A project's program is made of about ten files.
const MAX_FILES: usize = 200;
/// A larger object is not worth its room in the cache.
const MAX_KEPT_BYTES: u64 = 1 << 20;

pub struct Builder<'a> {
    pub sources: &'a Sources,
    pub toolchain: &'a Toolchain<'a>,
    pub workspace: &'a Workspace<'a>,
    pub jobs: NonZeroUsize,
    /// The files that are in the workspace.
    copied: Mutex<BTreeSet<String>>,
    /// Set once a file turns out to depend on more than its text.
    avoids_cache: AtomicBool,
}

impl<'a> Builder<'a> {
    pub fn new(
        sources: &'a Sources,
        toolchain: &'a Toolchain<'a>,
        workspace: &'a Workspace<'a>,
        jobs: NonZeroUsize,
    ) -> Self {
        Self {
            sources,
            toolchain,
            workspace,
            jobs,
            copied: Mutex::default(),
            avoids_cache: false.into(),
        }
    }

    /// From now on, every file of this project is compiled anew.
    pub fn avoid_cache(&self) {
        self.avoids_cache.store(true, Relaxed);
    }

    pub fn run(&self, flags: &str, rest: &[&str]) -> Result<Finished> {
        let finished = self.toolchain.compiler.run(self.workspace, flags, rest)?;
        // The driver has started, so the limit on a file's size is ours, and not a smaller one.
        if !finished.has_worked() && messages::has_huge_variables(&finished.log) {
            bail!(BadSubmission::huge_variables());
        }
        Ok(finished)
    }

    /// Compiles the file that `rest` names. Returns the object's path, and what the compiler said.
    /// `input` is all that those depend on besides `flags`, so that they can come from the cache.
    pub fn compile(
        &self,
        flags: &str,
        rest: &[&str],
        input: &impl Serialize,
    ) -> Result<(String, Finished)> {
        let no_cache = Cache::default();
        let cache = if self.avoids_cache.load(Relaxed) { &no_cache } else { &self.toolchain.cache };
        let key = self.toolchain.key(&(flags, input))?;
        if let Some((object, log)) = cache.get::<(Vec<u8>, String)>(key) {
            let finished = Finished { status: Some(ExitStatus::default()), excess: None, log };
            return Ok((self.write("o", &object)?, finished));
        }
        let object = self.fresh_path("o");
        let finished = self.run(flags, &[&["-c"], rest, &["-o", &object]].concat())?;
        let path = self.workspace.path(BUILD).join(&object);
        if finished.has_worked()
            && let Some(bytes) = bounded::read_file(&path, MAX_KEPT_BYTES)
            && (bytes.len() as u64) < MAX_KEPT_BYTES
        {
            cache.put(key, &(bytes, &finished.log));
        }
        Ok((object, finished))
    }

    /// A path for a new file of ours, as the compiler is given it.
    pub fn fresh_path(&self, extension: &str) -> String {
        format!("{JUDGE}{}.{extension}", self.workspace.fresh_name("file"))
    }

    /// Writes a new file of ours, and returns its path.
    pub fn write(&self, extension: &str, bytes: &[u8]) -> Result<String> {
        let path = self.fresh_path(extension);
        self.workspace.write(format!("{BUILD}/{path}"), bytes)?;
        Ok(path)
    }

    /// Copies a file into the workspace, with the files that it includes from its own folder.
    /// Returns false if there is no such file.
    pub fn copy(&self, path: &str) -> Result<bool> {
        let mut copied = self.copied.lock().unwrap_or_else(PoisonError::into_inner);
        let mut pending = vec![path.to_owned()];
        while let Some(next) = pending.pop() {
            // A path that leads up could collide with the workspace's own folders.
            let in_workspace = format!("{PROJECT}{next}");
            if copied.contains(&next) || project_path(&in_workspace).as_ref() != Some(&next) {
                continue;
            }
            // An include that is switched off may name anything, so the compiler has to ask for
            // a file before it is an error that we cannot read it.
            let bytes = match self.sources.load(&next) {
                Ok(Some(bytes)) => bytes,
                Err(error) if next == path => return Err(error),
                _ => continue,
            };
            let too_many = format!("the program is made of more than {MAX_FILES} files");
            ensure!(copied.len() < MAX_FILES, BadSubmission(too_many));
            self.workspace.write(format!("{BUILD}/{in_workspace}"), &bytes)?;
            let text = String::from_utf8_lossy(&bytes);
            let beside = |name: &str| plain_path(&format!("{}{name}", folder_of(&next)));
            pending.extend(text.lines().filter_map(included_name).filter_map(beside));
            copied.insert(next);
        }
        Ok(copied.contains(path))
    }

    pub fn has_copied(&self, path: &str) -> bool {
        self.copied.lock().unwrap_or_else(PoisonError::into_inner).contains(path)
    }
}

/// The name in a line such as `#include "game.h"`.
fn included_name(line: &str) -> Option<&str> {
    line.split_once("include")?.1.trim_start().strip_prefix('"')?.split('"').next()
}
