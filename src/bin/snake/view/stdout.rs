//! Printing on standard output.

use std::io::{self, Write};

use anyhow::{Context, Result};

/// Writes styled text to standard output. The styles are dropped where colour is not wanted.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.context("cannot write standard output")
}

/// Like [`print`], for a command whose exit code is a verdict: that must stand even if the reader
/// has gone, as in `snake test | head`.
pub fn report(text: &str) -> Result<()> {
    print(text).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// Whether the reader of our output has gone, as `head` does once it has seen enough.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
