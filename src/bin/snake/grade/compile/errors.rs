//! Turning the compiler's errors into findings. Where its words would mislead a beginner, and the
//! source shows the cause, ours replace them.

use super::messages::{self, Message};
use crate::grade::course::files::GIVEN_HEADERS;
use crate::grade::finding::{Finding, FindingKind};
use crate::grade::help::Help;
use crate::grade::source::{Place, Sources, Token, folder_of, tokens};

/// Later errors mostly follow from the first.
const MAX_ERRORS: usize = 3;
const MAX_NOTES: usize = 2;

/// The first errors in a compiler's `log`.
pub fn findings(log: &str, sources: &Sources) -> Vec<Finding> {
    let errors = Vec::from_iter(messages::errors(log));
    match likely_cause(&errors, sources) {
        Some(finding) => vec![finding],
        None => errors.iter().take(MAX_ERRORS).map(|error| verbatim(error, sources)).collect(),
    }
}

/// The cause of the first error in our own words, if it is one that we recognise.
fn likely_cause(errors: &[Message<'_>], sources: &Sources) -> Option<Finding> {
    let first = errors.first()?;
    let place = first.place(sources)?;
    let tokens = tokens(&place.source, &place.file, |file| Some(file.into()));
    encoding(&place)
        .or_else(|| conflict_marks(&place))
        .or_else(|| foreign_character(&place, &tokens))
        .or_else(|| missing_brace(errors, &place, &tokens))
        .or_else(|| called_too_early(first, sources))
        .or_else(|| unfinished_line(first, &place, &tokens))
}

fn finding(why: &str) -> Finding {
    Finding::new(FindingKind::Compile, format!("this does not compile: {why}"))
}

fn on_line(place: &Place, line: usize) -> Option<Place> {
    Some(Place { line, ..place.clone() })
}

/// The error in the compiler's own words.
fn verbatim(error: &Message<'_>, sources: &Sources) -> Finding {
    let mut finding = finding(error.text).at(error.place(sources));
    if let Some(header) = messages::missing_header(error) {
        let name = &header[folder_of(header).len()..];
        if GIVEN_HEADERS.contains(&name) {
            finding.help = Some(Help::GivenFilesMissing);
        }
    }
    let notes = error.notes.iter().filter(|note| !note.text.starts_with("each undeclared"));
    for note in notes.take(MAX_NOTES) {
        let text = note.text.to_owned();
        match note.place(sources) {
            Some(place) if finding.place.as_ref() != Some(&place) => {
                finding.related.push((place, text))
            }
            _ => finding.notes.push(text),
        }
    }
    finding
}

/// In UTF-16, every other byte of C is 0. The finding has no place, so that the file is not quoted.
fn encoding(place: &Place) -> Option<Finding> {
    let is_utf16 = place.source.matches('\0').count() > place.source.len() / 4;
    if !is_utf16 {
        return None;
    }
    let why = format!("{} is saved as UTF-16, which the compiler cannot read", place.shown);
    Some(finding(&why).help(Help::SaveAsUtf8))
}

fn conflict_marks(place: &Place) -> Option<Finding> {
    const MARKS: [&str; 3] = ["<<<<<<<", "=======", ">>>>>>>"];
    let is_mark = |line: &str| MARKS.iter().any(|mark| line.starts_with(mark));
    if !is_mark(place.text()) {
        return None;
    }
    let first_mark = place.source.lines().position(is_mark)? + 1;
    let why = "git left the marks of a merge conflict in this file";
    Some(finding(why).at(on_line(place, first_mark)).help(Help::Conflict))
}

/// Punctuation or a space that looks like ASCII and is not, outside literals and comments.
fn foreign_character(place: &Place, tokens: &[Token<'_>]) -> Option<Finding> {
    let names = tokens.iter().filter(|token| token.line == place.line && token.is_name());
    let mut characters = names.flat_map(|token| token.text.chars());
    let character = characters.find(|c| !c.is_ascii() && !c.is_alphanumeric())?;
    let what = match character {
        '\u{A0}' => "a no-break space".to_owned(),
        _ if character.is_whitespace() => "a space that is not the plain one".to_owned(),
        '\u{FF01}'..='\u{FF5E}' => {
            let plain = char::from_u32(u32::from(character) - 0xFEE0)?;
            format!("a full-width `{character}` in place of `{plain}`")
        }
        '\u{2018}'..='\u{201F}' => format!("the curly quote {character}"),
        '\u{FFFD}' => "a byte that is not text".to_owned(),
        _ => format!("the character U+{:04X}", u32::from(character)),
    };
    Some(finding(&format!("this line has {what}")).at(Some(place.clone())).help(Help::Retype))
}

/// With a `}` missing, the compiler reads the later functions as nested ones, and so reports an
/// error far from the cause.
fn missing_brace(errors: &[Message<'_>], place: &Place, tokens: &[Token<'_>]) -> Option<Finding> {
    let mut open = Vec::new();
    // The line of the first inner `{` in the current function whose `}` is indented less than it.
    let mut suspect = None;
    for token in tokens {
        if token.text == "{" {
            if open.is_empty() {
                suspect = None;
            }
            open.push(token);
        } else if token.text == "}" {
            let opening = open.pop()?;
            let is_misaligned = indent(&place.source, token) < indent(&place.source, opening);
            if suspect.is_none() && !open.is_empty() && is_misaligned {
                suspect = Some(opening.line);
            }
        }
    }
    let unclosed = open.first()?;
    let expects_brace =
        |error: &Message<'_>| error.text.contains("end of input") || error.text.contains("'}'");
    if unclosed.line > place.line || !errors.iter().any(expects_brace) {
        return None;
    }
    let suspect = suspect.and_then(|line| on_line(place, line));
    let finding = finding("a `}` is missing").at(on_line(place, unclosed.line));
    let finding = Finding { label: "this `{` is never closed".into(), ..finding };
    Some(finding.and(suspect, "no `}` lines up with this"))
}

/// How many spaces and tabs start the line of `token`.
fn indent(source: &str, token: &Token<'_>) -> usize {
    let line_start = source[..token.start].rfind('\n').map_or(0, |at| at + 1);
    let line = &source[line_start..];
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn called_too_early(error: &Message<'_>, sources: &Sources) -> Option<Finding> {
    let call =
        error.notes.iter().find(|note| note.text.contains("previous implicit declaration"))?;
    let why = format!("`{}` is called before it is declared", error.quoted_name()?);
    let finding = finding(&why).at(call.place(sources)).help(Help::DeclareFirst);
    Some(finding.and(error.place(sources), "it is defined only here"))
}

/// The compiler notices a missing `;` or `)` only at the start of the next line.
fn unfinished_line(error: &Message<'_>, place: &Place, tokens: &[Token<'_>]) -> Option<Finding> {
    let (expected, found) = error.text.strip_prefix("expected ")?.split_once(" before ")?;
    let mark = ["';'", "')'"].into_iter().find(|mark| expected.contains(mark))?.replace('\'', "`");
    let found_token = found.split('\'').nth(1)?;
    let is_missing_between = |last: &Token<'_>, next: &Token<'_>| {
        let ends_a_value = !last.text.starts_with(|first| ";{}:,(&|=+-*".contains(first));
        last.line < next.line
            && [last.line, next.line].contains(&place.line)
            && next.text == found_token
            && ends_a_value
    };
    let mut pairs = tokens.iter().zip(tokens.iter().skip(1));
    let (last, next) = pairs.find(|(last, next)| is_missing_between(last, next))?;
    let finding = finding(error.text).at(on_line(place, last.line));
    let finding = Finding { label: format!("this ends with no {mark}"), ..finding };
    Some(finding.and(on_line(place, next.line), "the compiler noticed it here"))
}
