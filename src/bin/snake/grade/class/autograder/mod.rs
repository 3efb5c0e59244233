//! The zip that Gradescope builds an autograder from.

mod binary;

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::rubric::Rubric;
use super::starter::Starter;
use crate::view::diagnostic::Diagnostic;

const SETUP: &str = include_str!("setup.sh");
const RUN: &str = include_str!("run_autograder");
const HOW_TO_BUILD: &str = "build a static one on x86-64 Linux, in the folder of snake's source, \
    and name it with --binary static/bin/snake:";
const BUILD_COMMAND: &str = "RUSTFLAGS=-Ctarget-feature=+crt-static cargo install --locked --path . \
    --target x86_64-unknown-linux-gnu --root static";

/// The zip, with the `snake` at the path `binary` in it. The same input gives the same bytes.
pub fn zip(
    binary: &Path,
    rubric: &Rubric,
    starter: Option<&Starter>,
    timeout: Duration,
) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |path: &Path, mode: u32, bytes: &[u8]| -> Result<()> {
        zip.start_file_from_path(path, SimpleFileOptions::default().unix_permissions(mode))?;
        Ok(zip.write_all(bytes)?)
    };
    add("setup.sh".as_ref(), 0o755, SETUP.as_bytes())?;
    add(
        "run_autograder".as_ref(),
        0o755,
        RUN.replace("@TIMEOUT@", &timeout.as_secs_f64().to_string()).as_bytes(),
    )?;
    add("snake".as_ref(), 0o755, &read_binary(binary)?)?;
    for (path, bytes) in rubric.to_files() {
        add(&path, 0o644, &bytes)?;
    }
    for (path, bytes) in starter.into_iter().flat_map(Starter::files) {
        add(&Path::new("starter").join(path), 0o644, bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The bytes of the program at `path`, if it will run on Gradescope's image.
fn read_binary(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{} is not a file", path.display());
    let binary = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    if let Some(objection) = binary::objection(&binary) {
        let title = format!("{} may not run on Gradescope: {objection}", path.display());
        bail!(Diagnostic::error(title).help(HOW_TO_BUILD).command(BUILD_COMMAND));
    }
    Ok(binary)
}
