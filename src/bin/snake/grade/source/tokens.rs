//! Splitting C into tokens, each with the file and line that it came from.

use std::sync::Arc;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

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

/// The tokens of `text`, which starts in `file`. The preprocessor's line markers set the file and
/// the line. Skips other directives, comments, and each file for which `own_path` returns `None`.
pub fn tokens<'a>(
    text: &'a str,
    file: &str,
    own_path: impl Fn(&str) -> Option<String>,
) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let mut file = own_path(file).map(Arc::from);
    let mut line = 1;
    let mut start = 0;
    while let Some((piece, is_token)) = first_piece(&text[start..]) {
        let end = start + piece.len();
        if is_token && let Some(file) = &file {
            let text = digraph(piece).unwrap_or(piece);
            tokens.push(Token { text, start, end, file: Arc::clone(file), line });
        }
        if let Some((number, name)) = line_marker(piece) {
            line = number;
            file = own_path(&unescaped(name)).map(Arc::from);
        } else {
            line = line.saturating_add(piece.matches('\n').count());
        }
        start = end;
    }
    tokens
}

/// The token, comment, directive or space that `text` starts with, and whether it is a token.
fn first_piece(text: &str) -> Option<(&str, bool)> {
    let first = text.chars().next()?;
    let (length, is_token) = match first {
        BYTE_ORDER_MARK => (first.len_utf8(), false),
        _ if first == '#' || text.starts_with("%:") => (directive_length(text), false),
        _ if text.starts_with("//") || text.starts_with("/*") => (comment_length(text), false),
        '"' | '\'' => (literal_length(text, first), true),
        _ if digraph(text).is_some() => (2, true),
        _ if is_in_word(first) => (text.find(|c| !is_in_word(c)).unwrap_or(text.len()), true),
        _ => (first.len_utf8(), !first.is_whitespace()),
    };
    Some((&text[..length], is_token))
}

/// A comment that starts with `//` leaves out its newline.
fn comment_length(text: &str) -> usize {
    if text.starts_with("//") {
        return text.find('\n').unwrap_or(text.len());
    }
    text[2..].find("*/").map_or(text.len(), |at| 2 + at + 2)
}

/// A directive ends with the first newline that is not in a comment.
fn directive_length(text: &str) -> usize {
    let mut length = 0;
    while let Some(next) = text[length..].chars().next() {
        let rest = &text[length..];
        length += match next {
            '\n' => return length + 1,
            '"' | '\'' => literal_length(rest, next),
            _ if rest.starts_with("//") || rest.starts_with("/*") => comment_length(rest),
            _ => next.len_utf8(),
        };
    }
    length
}

/// Does to `source` what C does before it looks for tokens: it reads trigraphs, and joins each line
/// that ends in a backslash to the next. Empty lines follow, so that later lines keep their numbers.
pub fn with_lines_joined(source: &str) -> String {
    const TRIGRAPHS: [(&str, &str); 9] = [
        ("??=", "#"),
        ("??/", "\\"),
        ("??'", "^"),
        ("??(", "["),
        ("??)", "]"),
        ("??!", "|"),
        ("??<", "{"),
        ("??>", "}"),
        ("??-", "~"),
    ];
    let mut source = source.replace("\r\n", "\n").replace('\r', "\n");
    for (trigraph, character) in TRIGRAPHS {
        source = source.replace(trigraph, character);
    }
    let mut text = String::new();
    let mut newlines = 0;
    for line in source.lines() {
        newlines += 1;
        // Compilers allow spaces after the backslash.
        if let Some(start) = line.trim_end().strip_suffix('\\') {
            text += start;
        } else {
            text += line;
            text += &"\n".repeat(std::mem::take(&mut newlines));
        }
    }
    text
}

/// Each line of preprocessed `text` with its number, starting from `first`. Skips directives.
pub fn numbered_lines(text: &str, first: usize) -> impl Iterator<Item = (usize, &str)> {
    let mut next = first;
    text.split('\n').filter_map(move |line| {
        let number = next;
        next = match line_marker(line) {
            Some((marked, _)) => marked,
            None => number.saturating_add(1),
        };
        if line.starts_with('#') { None } else { Some((number, line)) }
    })
}

/// The files that preprocessed `text` was made from. A file may come up more than once.
pub fn included_files(text: &str) -> impl Iterator<Item = String> {
    text.lines().filter_map(line_marker).map(|(_, name)| unescaped(name))
}

/// If `text` starts with a digraph such as `<%`, the bracket that it stands for.
fn digraph(text: &str) -> Option<&'static str> {
    match text.get(..2)? {
        "<%" => Some("{"),
        "%>" => Some("}"),
        "<:" => Some("["),
        ":>" => Some("]"),
        _ => None,
    }
}

/// Decodes the file name in a line marker. Each character of `name` stands for one byte, and clang
/// writes some bytes as octal escapes such as `\303`.
fn unescaped(name: &str) -> String {
    let mut bytes = Vec::new();
    for (index, mut part) in name.split('\\').enumerate() {
        let follows_backslash = index > 0;
        if follows_backslash
            && let Some((digits, rest)) = part.split_at_checked(3)
            && let Ok(byte) = u8::from_str_radix(digits, 8)
        {
            bytes.push(byte);
            part = rest;
        }
        bytes.extend(part.chars().map(|character| character as u8));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A literal that is not closed ends before its line's newline.
fn literal_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == quote {
            return at + 1;
        } else if character == '\n' {
            return at;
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
