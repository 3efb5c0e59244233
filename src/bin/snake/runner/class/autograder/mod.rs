//! The zip that Gradescope builds an autograder from.

use std::io::{Cursor, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Rubric, Starter};

const SETUP: &str = include_str!("setup.sh");
const RUN: &str = include_str!("run_autograder");

/// The same input gives the same bytes.
pub fn zip(
    binary: &[u8],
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
    add("snake".as_ref(), 0o755, binary)?;
    for (path, bytes) in rubric.to_files() {
        add(&path, 0o644, &bytes)?;
    }
    for (path, bytes) in starter.into_iter().flat_map(Starter::files) {
        add(&Path::new("starter").join(path), 0o644, bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Why `binary` may not run on Gradescope's image, which is Ubuntu on x86-64.
pub fn objection_to(binary: &[u8]) -> Option<&'static str> {
    const ELF_64_LITTLE_ENDIAN: &[u8] = b"\x7FELF\x02\x01";
    const X86_64: &[u8] = &[62, 0];
    if !binary.starts_with(ELF_64_LITTLE_ENDIAN) || binary.get(18..20) != Some(X86_64) {
        return Some("it is not a program for Linux on x86-64");
    }
    match names_a_loader(binary) {
        None => Some("it is cut short"),
        Some(true) => Some("it needs shared libraries that may differ there"),
        Some(false) => None,
    }
}

/// Whether a 64-bit ELF file is linked dynamically, or `None` if a part of it is missing.
fn names_a_loader(elf: &[u8]) -> Option<bool> {
    const INTERPRETER: usize = 3;
    let number = |bytes: &[u8], at: usize, size: usize| {
        let digits = bytes.get(at..at + size)?.iter().rev();
        Some(digits.fold(0, |number, &byte| number << 8 | usize::from(byte)))
    };
    let (start, size, count) = (number(elf, 32, 8)?, number(elf, 54, 2)?, number(elf, 56, 2)?);
    let mut is_dynamic = false;
    for index in 0..count {
        let segment = elf.get(start..)?.get(index * size..)?;
        elf.get(number(segment, 8, 8)?..)?.get(..number(segment, 32, 8)?)?;
        is_dynamic |= number(segment, 0, 4)? == INTERPRETER;
    }
    Some(is_dynamic)
}
