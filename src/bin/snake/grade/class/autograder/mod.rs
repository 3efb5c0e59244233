//! The zip that Gradescope builds an autograder from.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use object::LittleEndian;
use object::elf::{EM_X86_64, FileHeader64, PT_INTERP};
use object::read::elf::{FileHeader, ProgramHeader};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::rubric::Rubric;
use super::starter::Starter;
use crate::view::diagnostic::Diagnostic;

const SETUP: &str = include_str!("setup.sh");
const RUN: &str = include_str!("run_autograder");
const HOW_TO_SUPPLY: &str = "name a static build for x86-64 Linux with --binary FILE: it is bin/snake in \
    the archive snake-VERSION-x86_64-linux.tar.gz, which `.ci/dist x86_64` makes from the source";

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

/// The bytes of the program at `path`, if it will run on Gradescope's image: Ubuntu on x86-64.
fn read_binary(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{} is not a file", path.display());
    let binary = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    if let Err(objection) = check_binary(&binary) {
        let title = format!("{} may not run on Gradescope: {objection}", path.display());
        bail!(Diagnostic::error(title).help(HOW_TO_SUPPLY));
    }
    Ok(binary)
}

fn check_binary(binary: &[u8]) -> Result<(), &'static str> {
    let header = FileHeader64::<LittleEndian>::parse(binary).ok();
    let header = header.filter(|header| header.e_machine(LittleEndian) == EM_X86_64);
    let header = header.ok_or("it is not a program for Linux on x86-64")?;
    let segments = header.program_headers(LittleEndian, binary).ok();
    let segments =
        segments.filter(|all| all.iter().all(|it| it.data(LittleEndian, binary).is_ok()));
    if segments.ok_or("it is cut short")?.iter().any(|it| it.p_type(LittleEndian) == PT_INTERP) {
        return Err("it needs shared libraries that may differ there");
    }
    Ok(())
}
