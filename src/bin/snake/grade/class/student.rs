//! A student, and comparing people's names.

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Student {
    pub name: String,
    pub id: String,
    pub email: String,
}

impl Student {
    pub fn new(name: &str, id: &str) -> Self {
        Self { name: name.into(), id: id.into(), email: String::new() }
    }
}

/// The words of a name, in lower case and without accents.
pub fn words(name: &str) -> Vec<String> {
    let plain = String::from_iter(name.nfd().filter(|&letter| !is_combining_mark(letter)));
    let plain = plain.to_lowercase();
    let parts = plain.split(|letter: char| !letter.is_alphanumeric());
    parts.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Whether `written` is `name`, even with the surname moved to the other end and the spaces gone.
/// Canvas writes Ann Lee as `leeann`.
pub fn is_same_name(name: &str, written: &str) -> bool {
    let (words, written) = (words(name), words(written).concat());
    (0..words.len()).any(|first| words[first..].concat() + &words[..first].concat() == written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_in_any_sites_spelling() {
        for written in ["José de Núñez", "de Nunez, JOSE", "denúñezjosé", "Jose\u{301} de Nunez"]
        {
            assert!(is_same_name("Jose de Nunez", written), "{written}");
        }
        assert!(is_same_name("王 芳", "王芳"));
        assert!(!is_same_name("Ann Lee", "Joanna Leeds") && !is_same_name("", ""));
    }
}
