//! Splitting C into words and marks, each with the file and line that it came from.

use std::sync::Arc;

/// A word, a literal or one mark of punctuation.
#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Where it starts and ends in the whole text.
    pub start: usize,
    pub end: usize,
    pub file: Arc<str>,
    pub line: usize,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| is_in_word(first) && !first.is_ascii_digit())
    }
}

fn is_in_word(character: char) -> bool {
    // A name that is not ASCII comes from the preprocessor as it was, or as `\U000000e9`.
    character.is_ascii_alphanumeric() || "_$\\".contains(character) || !character.is_ascii()
}

/// The tokens of `text`, which starts in `file`. A preprocessor's line markers are followed, and
/// other directives, comments and files that have no `own_path` are passed over.
pub fn tokens<'a>(
    text: &'a str,
    file: &str,
    own_path: impl Fn(&str) -> Option<String>,
) -> Vec<Token<'a>> {
    let (mut tokens, mut file, mut line, mut start) =
        (Vec::new(), own_path(file).map(Arc::from), 1, 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let through =
            |mark: &str| rest[1..].find(mark).map_or(rest.len(), |at| 1 + at + mark.len());
        let (length, is_token) = match first {
            '\u{FEFF}' => (first.len_utf8(), false),
            '#' => (through("\n"), false),
            '/' if rest.starts_with("//") => (through("\n"), false),
            '/' if rest.starts_with("/*") => (through("*/"), false),
            '"' | '\'' => (literal_length(rest, first), true),
            _ if digraph(rest).is_some() => (2, true),
            _ if is_in_word(first) => (rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()), true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        let piece = &rest[..length];
        start += length;
        if let (true, Some(file)) = (is_token, &file) {
            tokens.push(Token {
                text: digraph(piece).unwrap_or(piece),
                start: start - length,
                end: start,
                file: Arc::clone(file),
                line,
            });
        }
        match line_marker(piece) {
            Some((number, name)) => {
                (line, file) = (number, own_path(&unescaped(name)).map(Arc::from))
            }
            None => line = line.saturating_add(piece.matches('\n').count()),
        }
    }
    tokens
}

/// Each line of preprocessed `text` with its number, starting from `first`. Directives are left out.
pub fn numbered_lines(text: &str, first: usize) -> impl Iterator<Item = (usize, &str)> {
    let mut next = first;
    text.split('\n').filter_map(move |line| {
        let number = next;
        next = line_marker(line).map_or(number.saturating_add(1), |(number, _)| number);
        (!line.starts_with('#')).then_some((number, line))
    })
}

/// The files that preprocessed `text` was made from. A file may come up more than once.
pub fn included_files(text: &str) -> impl Iterator<Item = String> {
    text.lines().filter_map(line_marker).map(|(_, name)| unescaped(name))
}

/// The bracket that C's other spelling at the start of `text` stands for.
fn digraph(text: &str) -> Option<&'static str> {
    let all = [("<%", "{"), ("%>", "}"), ("<:", "["), (":>", "]")];
    all.into_iter().find(|(spelling, _)| text.starts_with(spelling)).map(|(_, bracket)| bracket)
}

/// A file's name from a line marker, where each character is a byte, and clang writes some in octal.
fn unescaped(name: &str) -> String {
    let mut parts = name.split('\\');
    let mut bytes = Vec::from_iter(parts.next().unwrap_or_default().chars().map(|it| it as u8));
    for part in parts {
        let octal = part.get(..3).and_then(|digits| u8::from_str_radix(digits, 8).ok());
        bytes.extend(
            octal.into_iter().chain(part.chars().skip(octal.map_or(0, |_| 3)).map(|it| it as u8)),
        );
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A literal that is not closed ends with its line.
fn literal_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == quote || character == '\n' {
            return at + 1;
        } else if character == '\\' {
            characters.next();
        }
    }
    text.len()
}

/// Reads `# 12 "game.c" 2`.
fn line_marker(directive: &str) -> Option<(usize, &str)> {
    let (number, rest) = directive.strip_prefix("# ")?.split_once(" \"")?;
    Some((number.parse().ok()?, rest.rsplit_once('"')?.0))
}
