//! Escaping untrusted text, so that a terminal or a shell cannot take it for a command.

use std::ffi::OsStr;
use std::path::Path;

use unicode_width::UnicodeWidthChar;

/// A character that is safe to print in place of `character`, and takes up room.
pub fn visible(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\0'..='\x1F' => char::from_u32(CONTROL_PICTURES + u32::from(character)).unwrap_or('?'),
        '\x7F' => '␡',
        '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}' => char::REPLACEMENT_CHARACTER,
        // The other controls, and marks that change the direction of text, have no width.
        _ if character.width().unwrap_or(0) == 0 => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// `text` on one line, with every control character made visible. It has as many characters as
/// `text`.
pub fn printable(text: &str) -> String {
    let mut follows_letter = false;
    let keep_or_replace = |character| {
        let is_kept_mark = follows_letter && is_combining(character);
        let shown = if is_kept_mark { character } else { visible(character) };
        follows_letter = shown == character && !character.is_whitespace();
        shown
    };
    text.chars().map(keep_or_replace).collect()
}

/// Whether `character` is drawn as a part of the one before it, as an accent is.
fn is_combining(character: char) -> bool {
    // These have no width either, but they hide in text or change its direction.
    let is_formatting = matches!(
        character,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{180E}' | '\u{200B}' | '\u{200E}'..='\u{206F}'
            | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}'..='\u{FFFF}' | '\u{1BCA0}'..='\u{1BCA3}'
            | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E00FF}'
    );
    character.width() == Some(0) && !is_formatting
}

/// `word` as this system's shell must be given it.
pub fn shell_word(word: &OsStr) -> String {
    if cfg!(windows) { powershell_word(&word.to_string_lossy()) } else { posix_word(word) }
}

/// `path` as one shell word that cannot be taken for a flag.
pub fn shell_path(path: &Path) -> String {
    let is_like_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    shell_word(Path::new(if is_like_flag { "." } else { "" }).join(path).as_os_str())
}

/// Double quotes are used so that `cmd` reads most words in the same way.
fn powershell_word(word: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || br"+-./:=\_".contains(&byte);
    // PowerShell would split `-a.b` in two.
    let is_split = word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    if !word.is_empty() && word.bytes().all(is_plain) && !is_split {
        return word.to_owned();
    }
    let escape = |(character, shown): (char, char)| match character {
        '"' => "\"\"".to_owned(),
        '$' | '`' | '“' | '”' | '„' => format!("`{character}"),
        _ if character == shown => character.to_string(),
        _ => format!("$([char]::ConvertFromUtf32({}))", u32::from(character)),
    };
    let text: String = word.chars().zip(printable(word).chars()).map(escape).collect();
    // Unless they are doubled, backslashes at the end would escape the closing quote.
    let backslashes = &word[word.trim_end_matches('\\').len()..];
    format!("\"{text}{backslashes}\"")
}

fn posix_word(word: &OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"%+,-./:=@_".contains(byte);
    match word.to_str() {
        Some(word) if !word.is_empty() && bytes.iter().all(is_plain) => word.to_owned(),
        Some(word) if printable(word) == word => format!("'{}'", word.replace('\'', r"'\''")),
        _ => format!("$'{}'", bytes.escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_become_pictures() {
        assert_eq!(printable("a\x1b[2J\t\u{202E}é\u{9B}"), "a␛[2J␉\u{FFFD}é\u{FFFD}");
    }

    #[test]
    fn combining_marks_stay_with_their_letters() {
        for text in ["cafe\u{301}", "Vie\u{323}\u{302}t", "हिन्दी", "\u{1112}\u{1161}\u{11AB}"]
        {
            assert_eq!(printable(text), text);
        }
        assert_eq!(
            printable("\u{301}a\u{202E}\u{301}b\u{200B}"),
            "\u{FFFD}a\u{FFFD}\u{FFFD}b\u{FFFD}"
        );
    }

    #[test]
    fn windows_words_are_quoted_only_as_needed() {
        for (word, quoted) in [
            (r".\a-1.exe", r".\a-1.exe"),
            ("", r#""""#),
            ("-a.txt", r#""-a.txt""#),
            (r"it's a&b\", r#""it's a&b\\""#),
            ("$x\"\x1b", r#""`$x""$([char]::ConvertFromUtf32(27))""#),
        ] {
            assert_eq!(powershell_word(word), quoted);
        }
    }

    #[test]
    fn shell_words_are_quoted_only_as_needed() {
        let quote = |word: &str| posix_word(word.as_ref());
        assert_eq!(quote("./a-1.txt"), "./a-1.txt");
        assert_eq!(quote(""), "''");
        assert_eq!(quote("it's $HOME"), r"'it'\''s $HOME'");
        assert_eq!(quote("a'\n\x1b"), r"$'a\'\n\x1b'");
    }
}
