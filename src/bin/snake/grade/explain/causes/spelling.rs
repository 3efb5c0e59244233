//! Compile errors for which the compiler's own words, or its line, would mislead a beginner.

use super::Example::{Command, Edits};
use super::{Cause, Scene, Sign};
use crate::grade::bug::{BuildFault, CompilerMessage};
use crate::grade::finding::Mark;
use crate::grade::source::{Place, Token, tokens};

pub const UTF_16: Cause = Cause {
    name: "utf-16",
    evidence: |scene| {
        let (_, place) = error(scene)?;
        // In UTF-16, every other byte of C is 0. There is no mark, so that the file is not quoted.
        let is_utf_16 = place.source.matches('\0').count() > place.source.len() / 4;
        let why = format!("{} is saved as UTF-16, which the compiler cannot read", place.shown);
        is_utf_16.then(|| sign(&why, Vec::new()))
    },
    help: "save it again as UTF-8",
    example: Command("current", "iconv -t UTF-16 src/game.c > a && mv a src/game.c"),
};

pub const MERGE_CONFLICT: Cause = Cause {
    name: "merge-conflict",
    evidence: |scene| {
        let (_, place) = error(scene)?;
        let is_mark = |line: &str| {
            ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| line.starts_with(mark))
        };
        let first = place.source.lines().position(is_mark).filter(|_| is_mark(place.text()))?;
        let why = "git left the marks of a merge conflict in this file";
        Some(sign(why, vec![on_line(place, first + 1, "")]))
    },
    help: "keep one of the two versions, and delete the lines of <<<<<<<, ======= and >>>>>>>",
    example: Edits(&[("  free(game);", "<<<<<<< HEAD\n  free(game);\n=======\n>>>>>>> main")]),
};

pub const FOREIGN_CHARACTER: Cause = Cause {
    name: "foreign-character",
    evidence: |scene| {
        let (_, place) = error(scene)?;
        let tokens = tokens_of(place);
        let names = tokens.iter().filter(|token| token.line == place.line && token.is_name());
        let mut characters = names.flat_map(|token| token.text.chars());
        let character = characters.find(|c| !c.is_ascii() && !c.is_alphanumeric())?;
        let why = format!("this line has {}", describe(character)?);
        Some(sign(&why, vec![on_line(place, place.line, "")]))
    },
    help: "C takes only plain ASCII there; delete it, and type it again with an English keyboard \
           layout",
    example: Edits(&[("  free(game);", "  free(game)\u{FF1B}")]),
};

pub const MISSING_BRACE: Cause = Cause {
    name: "missing-brace",
    evidence: |scene| {
        let BuildFault::Error { error, lacks_brace: true } = scene.symptom().build_fault()? else {
            return None;
        };
        let place = error.place.as_ref()?;
        let (unclosed, suspect) = unclosed_brace(place).filter(|&(line, _)| line <= place.line)?;
        let opening = on_line(place, unclosed, "this `{` is never closed");
        let suspect = suspect.map(|line| on_line(place, line, "no `}` lines up with this"));
        Some(sign("a `}` is missing", vec![opening]).and(suspect))
    },
    help: "each `{` needs a `}`; without it, the compiler takes the later functions for parts of \
           this one",
    example: Edits(&[("    free(line);\n  }", "    free(line);")]),
};

pub const CALLED_TOO_EARLY: Cause = Cause {
    name: "called-too-early",
    evidence: |scene| {
        let (error, place) = error(scene)?;
        let call = error.notes.iter().find(|note| note.says("previous implicit declaration"))?;
        let why = format!("`{}` is called before it is declared", error.text.split('\'').nth(1)?);
        let definition = on_line(place, place.line, "it is defined only here");
        Some(sign(&why, vec![Mark::new(call.place.clone()?, ""), definition]))
    },
    help: "move the function above its callers, or declare it at the top of the file",
    example: Edits(&[("  free(game);", "  is_tail('w');\n  free(game);")]),
};

pub const UNFINISHED_LINE: Cause = Cause {
    name: "unfinished-line",
    evidence: |scene| {
        let (error, place) = error(scene)?;
        let expected = error.text.strip_prefix("expected ")?;
        let (expected, found) = expected.split_once(" before ").unwrap_or((expected, ""));
        let mark = [";", ")"].into_iter().find(|mark| expected.contains(&format!("'{mark}'")))?;
        // gcc names the token that it found, and clang gives the line of the one before.
        let is_missing_between = |pair: &&[Token<'_>]| {
            let [last, next] = pair else { return false };
            let is_there = match found.split('\'').nth(1) {
                Some(token) => next.text == token && [last.line, next.line].contains(&place.line),
                None => expected.contains(" after ") && last.line == place.line,
            };
            let ends_a_value = !last.text.starts_with(|first| ";{}:,(&|=+-*".contains(first));
            last.line < next.line && is_there && ends_a_value
        };
        let tokens = tokens_of(place);
        // If every `(` is closed, what is missing is something else, such as `||`.
        let number_of = |text: &str| tokens.iter().filter(|token| token.text == text).count();
        if mark == ")" && number_of("(") <= number_of(")") {
            return None;
        }
        let [last, next] = tokens.windows(2).find(is_missing_between)? else { return None };
        // No statement starts with a comparison, so there it is an operator that is missing.
        let after_next = place.source[next.end..].trim_start();
        if after_next.starts_with("==") || after_next.starts_with("!=") {
            return None;
        }
        let unfinished = on_line(place, last.line, &format!("this ends with no `{mark}`"));
        Some(sign(
            &error.text,
            vec![unfinished, on_line(place, next.line, "the next line starts here")],
        ))
    },
    help: "the compiler ignores line ends, so it notices only at the next word that something is \
           missing",
    example: Edits(&[("  free(game->snakes);", "  free(game->snakes)")]),
};

/// The compile error of a scene, and its line.
fn error<'a>(scene: &Scene<'a>) -> Option<(&'a CompilerMessage, &'a Place)> {
    let BuildFault::Error { error, .. } = scene.symptom().build_fault()? else { return None };
    Some((error, error.place.as_ref()?))
}

fn sign(why: &str, marks: Vec<Mark>) -> Sign {
    Sign { headline: Some(format!("this does not compile: {why}")), marks, action: None }
}

fn on_line(place: &Place, line: usize, label: &str) -> Mark {
    Mark::new(Place { line, ..place.clone() }, label)
}

fn tokens_of(place: &Place) -> Vec<Token<'_>> {
    tokens(&place.source, &place.file, |file| Some(file.into()))
}

/// Punctuation or a space that looks like ASCII and is not.
fn describe(character: char) -> Option<String> {
    Some(match character {
        '\u{A0}' => "a no-break space".to_owned(),
        _ if character.is_whitespace() => "a space that is not the plain one".to_owned(),
        '\u{FF01}'..='\u{FF5E}' => {
            let plain = char::from_u32(u32::from(character) - 0xFEE0)?;
            format!("a full-width `{character}` in place of `{plain}`")
        }
        '\u{2018}'..='\u{201F}' => format!("the curly quote {character}"),
        '\u{FFFD}' => "a byte that is not text".to_owned(),
        _ => format!("the character U+{:04X}", u32::from(character)),
    })
}

/// The line of the first `{` in the file that is never closed. Also that of the first inner `{`
/// after it whose `}` is indented less than it.
fn unclosed_brace(place: &Place) -> Option<(usize, Option<usize>)> {
    let indent = |token: &Token<'_>| {
        let line_start = place.source[..token.start].rfind('\n').map_or(0, |at| at + 1);
        let line = &place.source[line_start..];
        line.len() - line.trim_start_matches([' ', '\t']).len()
    };
    let mut open = Vec::new();
    let mut suspect = None;
    for token in tokens_of(place) {
        if token.text == "{" {
            if open.is_empty() {
                suspect = None;
            }
            open.push(token);
        } else if token.text == "}" {
            let opening = open.pop()?;
            if suspect.is_none() && !open.is_empty() && indent(&token) < indent(&opening) {
                suspect = Some(opening.line);
            }
        }
    }
    Some((open.first()?.line, suspect))
}
