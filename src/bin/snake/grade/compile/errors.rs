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
    let cause = errors.first().and_then(|first| {
        let place = first.place(sources)?;
        let tokens = tokens(&place.source, &place.file, |file| Some(file.into()));
        encoding(&place)
            .or_else(|| conflict_marks(&place))
            .or_else(|| foreign_character(&place, &tokens))
            .or_else(|| missing_brace(&errors, &place, &tokens))
            .or_else(|| called_too_early(first, sources))
            .or_else(|| unfinished_line(first, &place, &tokens))
    });
    match cause {
        Some(finding) => vec![finding],
        None => errors.iter().take(MAX_ERRORS).map(|it| as_it_is(it, sources)).collect(),
    }
}

fn finding(why: &str) -> Finding {
    Finding::new(FindingKind::Compile, format!("this does not compile: {why}"))
}

fn on_line(place: &Place, line: usize) -> Option<Place> {
    Some(Place { line, ..place.clone() })
}

fn as_it_is(error: &Message<'_>, sources: &Sources) -> Finding {
    let mut finding = finding(error.text).at(error.place(sources));
    let is_given = |name: &&str| GIVEN_HEADERS.contains(&&name[folder_of(name).len()..]);
    let missing = messages::missing_header(error).filter(is_given);
    finding.help = missing.map(|_| Help::GivenFilesMissing);
    let notes = error.notes.iter().filter(|note| !note.text.starts_with("each undeclared"));
    for note in notes.take(MAX_NOTES) {
        match note.place(sources).filter(|place| Some(place) != finding.place.as_ref()) {
            Some(place) => finding.related.push((place, note.text.to_owned())),
            None => finding.notes.push(note.text.to_owned()),
        }
    }
    finding
}

/// Every other byte of C in UTF-16 is 0. Such a file is not quoted.
fn encoding(place: &Place) -> Option<Finding> {
    let is_utf16 = place.source.matches('\0').count() > place.source.len() / 4;
    let why = format!("{} is saved as UTF-16, which the compiler cannot read", place.shown);
    is_utf16.then(|| finding(&why).help(Help::SaveAsUtf8))
}

fn conflict_marks(place: &Place) -> Option<Finding> {
    let is_mark =
        |line: &str| ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|it| line.starts_with(it));
    let (line, _) = (1..).zip(place.source.lines()).find(|(_, line)| is_mark(line))?;
    let why = "git left the marks of a merge conflict in this file";
    is_mark(place.text()).then(|| finding(why).at(on_line(place, line)).help(Help::Conflict))
}

/// A mark or a space that only looks like one of C's, outside literals and comments.
fn foreign_character(place: &Place, tokens: &[Token<'_>]) -> Option<Finding> {
    let names = tokens.iter().filter(|token| token.line == place.line && token.is_name());
    let mut characters = names.flat_map(|token| token.text.chars());
    let character = characters.find(|it| !it.is_ascii() && !it.is_alphanumeric())?;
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

/// With a `}` missing, the compiler reads all later functions as a part of one, and complains there.
fn missing_brace(errors: &[Message<'_>], place: &Place, tokens: &[Token<'_>]) -> Option<Finding> {
    let indent = |token: &Token<'_>| {
        let line = &place.source[place.source[..token.start].rfind('\n').map_or(0, |at| at + 1)..];
        line.len() - line.trim_start_matches([' ', '\t']).len()
    };
    let (mut open, mut suspect) = (Vec::new(), None);
    for token in tokens {
        if token.text == "{" {
            suspect = suspect.filter(|_| !open.is_empty());
            open.push(token);
        } else if token.text == "}" {
            let opening = open.pop()?;
            let is_misaligned = !open.is_empty() && indent(token) < indent(opening);
            suspect = suspect.or(is_misaligned.then_some(opening.line));
        }
    }
    let runs_out = |it: &Message<'_>| it.text.contains("end of input") || it.text.contains("'}'");
    let start = open.first().filter(|it| it.line <= place.line && errors.iter().any(runs_out))?;
    let suspect = suspect.and_then(|line| on_line(place, line));
    let finding = finding("a `}` is missing").at(on_line(place, start.line));
    let finding = Finding { label: "this `{` is never closed".into(), ..finding };
    Some(finding.and(suspect, "no `}` lines up with this"))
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
    let is_the_break = |(last, next): &(&Token<'_>, &Token<'_>)| {
        let ends_a_value = !last.text.starts_with(|it| ";{}:,(&|=+-*".contains(it));
        last.line < next.line
            && [last.line, next.line].contains(&place.line)
            && found.split('\'').nth(1) == Some(next.text)
            && ends_a_value
    };
    let (last, next) = tokens.iter().zip(tokens.iter().skip(1)).find(is_the_break)?;
    let finding = finding(error.text).at(on_line(place, last.line));
    let finding = Finding { label: format!("this ends with no {mark}"), ..finding };
    Some(finding.and(on_line(place, next.line), "the compiler noticed it here"))
}
