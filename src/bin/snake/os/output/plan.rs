//! Checking a command's outputs against its inputs, and against each other, before any is written.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::contents::{Existing, Product};
use super::paths::{folder_of, follow_links, is_stdout, real_path};
use crate::os::platform;
use crate::view::diagnostic::Diagnostic;

/// What a command reads and writes. Give it every input first, and then every output.
#[derive(Default)]
pub struct Plan {
    inputs: HashSet<Identity>,
    /// Submissions, classes and folders of tests. An earlier report may lie among their files.
    collections: HashMap<Identity, PathBuf>,
    /// The folders that a pattern such as `class/*` may have listed.
    listed_folders: HashSet<Identity>,
    /// Each with the option that names it.
    outputs: HashMap<Identity, &'static str>,
    /// The option whose report goes to standard output.
    stdout: Option<&'static str>,
}

impl Plan {
    pub fn reads(&mut self, file: &Path) {
        self.inputs.insert(Identity::of(file));
    }

    /// Notes a submission, a class or a folder of tests, of which any file may be read.
    pub fn reads_all_of(&mut self, path: &Path) {
        self.collections.insert(Identity::of(path), path.to_owned());
    }

    /// Notes the `paths` that were named as submissions. If an option's value was forgotten before
    /// a pattern, the option has taken one more from the same folder.
    pub fn reads_submissions(&mut self, paths: &[PathBuf]) {
        for path in paths {
            self.reads_all_of(path);
            let folder = folder_of(path);
            if paths.len() > 1 || folder != Path::new(".") {
                self.listed_folders.insert(Identity::of(folder));
            }
        }
    }

    /// Notes that `option` sends a report to standard output.
    pub fn prints(&mut self, option: &'static str) -> Result<()> {
        if let Some(other) = self.stdout.replace(option) {
            bail!("{other} and {option} would both write to standard output; give one a file");
        }
        // The shell may have sent it to a file that another option names.
        if let Ok(stdout) = platform::as_file(io::stdout()).and_then(|stdout| stdout.metadata())
            && let Some(identity) = Identity::of_existing(&stdout)
        {
            self.add_output(option, Path::new("to standard output"), identity)?;
        }
        Ok(())
    }

    /// Whether a report goes to standard output, so that nothing else may be printed there.
    pub fn is_stdout_taken(&self) -> bool {
        self.stdout.is_some()
    }

    /// Notes that `option` writes a `product` to `path`, or refuses if that would lose something.
    pub fn writes(&mut self, option: &'static str, path: &Path, product: Product) -> Result<()> {
        if is_stdout(path) {
            return self.prints(option);
        }
        let identity = Identity::of(path);
        if identity != Identity::Device && self.inputs.contains(&identity) {
            bail!(refusal(option, path, "which this command reads"));
        }
        match Existing::at(&follow_links(path), product) {
            Existing::Replaceable => {}
            Existing::Work(what) => bail!(refusal(option, path, &format!("which is {what}"))),
            Existing::Unknown => {
                if let Some(collection) = self.collection_with(path) {
                    let why = format!("which belongs to {}", collection.display());
                    bail!(refusal(option, path, &why));
                } else if self.is_beside_submissions(path) && !product.suits(path) {
                    bail!(refusal(option, path, "which lies among the submissions"));
                }
            }
        }
        self.add_output(option, path, identity)
    }

    /// Notes that `option` puts files into the folder `path`. Each of those needs [`Self::writes`].
    pub fn fills(&mut self, option: &'static str, path: &Path) -> Result<()> {
        self.add_output(option, path, Identity::of(path))
    }

    fn add_output(&mut self, option: &'static str, path: &Path, identity: Identity) -> Result<()> {
        if identity != Identity::Device
            && let Some(other) = self.outputs.insert(identity, option)
        {
            bail!("{other} and {option} would both write {}", path.display());
        }
        Ok(())
    }

    /// The collection that `path` is or lies in, as it was typed or with its links followed.
    pub fn collection_with(&self, path: &Path) -> Option<&PathBuf> {
        let real = real_path(path);
        let typed = path.ancestors().take_while(|above| above.file_name().is_some());
        real.ancestors().chain(typed).find_map(|above| self.collections.get(&Identity::of(above)))
    }

    pub fn is_beside_submissions(&self, path: &Path) -> bool {
        path.file_name().is_some() && self.listed_folders.contains(&Identity::of(folder_of(path)))
    }
}

/// Says that `option` may not write to `path`, and `why`.
pub fn refusal(option: &str, path: &Path, why: &str) -> Diagnostic {
    Diagnostic::error(format!("{option} would write over {}, {why}", path.display()))
        .help(format!("put the name of a new file right after {option}"))
}

/// What tells one file from another, whatever it is called.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    /// The numbers of its device and its inode.
    File(u64, u64),
    /// For a file that does not exist yet, and on systems that give no numbers.
    Path(PathBuf),
    /// A terminal or `/dev/null`, which any number of outputs can share.
    Device,
}

impl Identity {
    fn of(path: &Path) -> Self {
        let existing = fs::metadata(path).ok().and_then(|file| Self::of_existing(&file));
        existing.unwrap_or_else(|| Self::Path(real_path(path)))
    }

    fn of_existing(file: &Metadata) -> Option<Self> {
        if platform::is_character_device(file) {
            return Some(Self::Device);
        }
        platform::device_and_inode(file).map(|(device, inode)| Self::File(device, inode))
    }
}
