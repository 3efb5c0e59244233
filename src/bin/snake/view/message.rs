//! Messages on standard error. If that cannot be written, there is nobody left to tell.

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::Level;

use super::diagnostic::Diagnostic;
use super::escape::printable;
use super::wrapping::width;

pub fn error(error: &anyhow::Error) {
    match error.downcast_ref::<Diagnostic>() {
        Some(diagnostic) => report(diagnostic),
        None => report(&Diagnostic::error(format!("{error:#}"))),
    }
}

pub fn warning(text: impl Display) {
    report(&Diagnostic::new(Level::WARNING, text));
}

pub fn note(text: impl Display) {
    report(&Diagnostic::new(Level::NOTE, text));
}

fn report(diagnostic: &Diagnostic) {
    styled(&diagnostic.render(width()));
}

/// Lines that may hold anything.
pub fn plain(text: &str) {
    styled(&text.lines().map(|line| printable(line) + "\n").collect::<String>());
}

/// Lines whose only control characters are our own styles.
pub fn styled(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}
