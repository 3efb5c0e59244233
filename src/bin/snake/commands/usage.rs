//! Answering a command line that did not parse.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ColorChoice, ValueEnum};

use super::exit::ExitKind;
use super::options::set_color;
use crate::view::diagnostic::Diagnostic;
use crate::view::escape::shell_word;
use crate::view::{self, message};

/// Prints the help, the version or the mistake that `error` stands for.
pub fn explain(error: &clap::Error, arguments: &[OsString]) -> Result<ExitKind> {
    let words: Vec<_> = arguments.iter().skip(1).map(|word| word.to_string_lossy()).collect();
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    set_color(color_choice(&words).unwrap_or_default());
    if !error.use_stderr() {
        view::print(&error.render().ansi().to_string())?;
        return Ok(ExitKind::Success);
    }
    if let Some(file) = board_for_command(error) {
        let file = shell_word(file.as_ref());
        let help = format!("to advance that board, run `snake update {file}`");
        return Err(Diagnostic::error(format!("{file} is not a command")).help(help).into());
    }
    // The error may quote an argument, and only `plain` escapes control characters.
    if words.iter().any(|word| word.contains(char::is_control)) {
        message::plain(&error.to_string());
    } else {
        message::styled(&error.render().ansi().to_string());
    }
    Ok(if is_course_form(&words) { ExitKind::Failure } else { ExitKind::Trouble })
}

/// Whether the command line starts with a flag, as in `snake -i board.txt`. `--color` is skipped.
fn is_course_form(words: &[&str]) -> bool {
    let is_color =
        |word: &str| word.starts_with("--color") || ColorChoice::from_str(word, false).is_ok();
    let first = words.iter().find(|word| !is_color(word));
    first.is_some_and(|word| word.starts_with('-'))
}

/// The file that was given where a command belongs.
fn board_for_command(error: &clap::Error) -> Option<&str> {
    let ContextValue::String(word) = error.get(ContextKind::InvalidSubcommand)? else {
        return None;
    };
    let is_file = word.contains(['.', '/']) || Path::new(word).is_file();
    (error.kind() == ErrorKind::InvalidSubcommand && is_file).then_some(word)
}

/// Reads `--color` by hand, because clap gives no values when parsing fails.
fn color_choice(words: &[&str]) -> Option<ColorChoice> {
    let mut parts = words.iter().flat_map(|word| word.splitn(2, '='));
    parts.find(|&part| part == "--color")?;
    ColorChoice::from_str(parts.next()?, false).ok()
}
