//! Reading what the compiler and the linker say.

use std::collections::BTreeSet;

use crate::grade::source::{Place, Sources};
use crate::grade::workspace::project_path;

/// How the C library words the errors that mean that the machine has run out of something.
const LACKS: [&str; 6] = [
    "No space left on device",
    "Disk quota exceeded",
    "File too large",
    "Cannot allocate memory",
    "Resource temporarily unavailable",
    "Too many open files",
];

/// A line such as `project/game.c:3:7: error: text [-Wflag]`.
pub struct Message<'a> {
    pub file: &'a str,
    pub line: usize,
    pub text: &'a str,
    pub notes: Vec<Message<'a>>,
}

impl<'a> Message<'a> {
    fn parse(line: &'a str, severity: &str) -> Option<Self> {
        let (origin, text) = line.split_once(severity)?;
        let mut parts = origin.strip_suffix(": fatal").or(origin.strip_suffix(':'))?.split(':');
        Some(Self {
            file: parts.next()?,
            line: parts.next()?.parse().ok()?,
            text,
            notes: Vec::new(),
        })
    }

    pub fn place(&self, sources: &Sources) -> Option<Place> {
        sources.place(&project_path(self.file)?, self.line)
    }

    pub fn with_notes(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.notes)
    }

    pub fn flag(&self) -> Option<&'a str> {
        Some(self.text.rsplit_once("[-W")?.1.trim_end_matches(']'))
    }

    pub fn quoted_name(&self) -> Option<&'a str> {
        self.text.split('\'').nth(1)
    }
}

/// Each message of this `severity` that names a line, with the notes after it.
fn messages<'a>(log: &'a str, severity: &'a str) -> impl Iterator<Item = Message<'a>> {
    // A line that starts with a space quotes the source.
    let mut lines = log.lines().filter(|line| !line.starts_with(' ')).peekable();
    std::iter::from_fn(move || {
        let mut message = lines.find_map(|line| Message::parse(line, severity))?;
        while let Some(line) =
            lines.next_if(|it| !it.contains(" error: ") && !it.contains(" warning: "))
        {
            message.notes.extend(Message::parse(line, " note: "));
        }
        Some(message)
    })
}

pub fn errors(log: &str) -> impl Iterator<Item = Message<'_>> {
    messages(log, " error: ")
}

pub fn warnings(log: &str) -> impl Iterator<Item = Message<'_>> {
    messages(log, " warning: ")
}

/// The line of `log` that tells of a full disk, too little memory or the like.
pub fn lack_of_resources(log: &str) -> Option<&str> {
    let ends_with_one =
        |line: &str| LACKS.iter().any(|it| line.trim_end_matches('\'').ends_with(it));
    log.lines().find(|line| !line.starts_with(' ') && ends_with_one(line))
}

/// The header that an error says is missing, as the `#include` names it.
pub fn missing_header<'a>(error: &Message<'a>) -> Option<&'a str> {
    let by_clang = || error.quoted_name().filter(|_| error.text.contains("' file not found"));
    error.text.strip_suffix(": No such file or directory").or_else(by_clang)
}

/// The functions that are called with no declaration, and so are taken to return an `int`. That
/// leaves out those such as `malloc`, whose types the compiler knows by itself.
pub fn undeclared_calls(log: &str, sources: &Sources) -> Vec<(String, Option<Place>)> {
    let is_builtin = |it: &Message<'_>| it.text.contains("built-in") || it.text.contains("library");
    let builtins = BTreeSet::from_iter(warnings(log).filter(is_builtin).map(|it| it.quoted_name()));
    let calls = warnings(log).filter(|it| {
        it.flag() == Some("implicit-function-declaration") && !builtins.contains(&it.quoted_name())
    });
    calls.filter_map(|it| Some((it.quoted_name()?.to_owned(), it.place(sources)))).collect()
}

/// The names that a linker complains of.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct LinkErrors {
    pub undefined: Vec<String>,
    pub defined_twice: Vec<String>,
}

impl LinkErrors {
    /// Reads the words of GNU ld, of lld and of Apple's two linkers, which put `_` before each name.
    pub fn parse(log: &str) -> Self {
        let names = |marks: &[&str], log: &mut dyn Iterator<Item = &str>| {
            let name = |line: &str| {
                let rest = marks.iter().find_map(|mark| Some(line.split_once(mark)?.1))?;
                let mut words = rest.trim_start_matches(['`', '\'']).split(['\'', '"', ',', ' ']);
                Some(words.next()?.to_owned())
            };
            let mut seen = BTreeSet::new();
            Vec::from_iter(log.filter_map(name).filter(|name| seen.insert(name.clone())))
        };
        let mut undefined =
            names(&["undefined reference to ", "undefined symbol: "], &mut log.lines());
        // Apple's put each name on a line after the error.
        undefined.extend(names(
            &["_"],
            &mut log.lines().filter(|it| it.ends_with(", referenced from:")),
        ));
        let twice = [
            "multiple definition of ",
            "duplicate symbol: ",
            "duplicate symbol '_",
            "duplicate symbol _",
        ];
        Self { undefined, defined_twice: names(&twice, &mut log.lines()) }
    }

    pub fn is_empty(&self) -> bool {
        self.undefined.is_empty() && self.defined_twice.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linkers_names_are_read() {
        for log in [
            "ld: a.o: in function `f':\na.c:(.text+0x5): undefined reference to `pow'\n\
             ld: b.o:(.bss+0x0): multiple definition of `rows'; a.o:(.bss+0x0): first defined here",
            "ld.lld: error: undefined symbol: pow\nld.lld: error: duplicate symbol: rows",
            "Undefined symbols for architecture arm64:\n  \"_pow\", referenced from:\n      _f in a.o\n\
             duplicate symbol '_rows' in:\n    /tmp/a.o\nld: symbol(s) not found for architecture arm64",
            "ld: Undefined symbols:\n  _pow, referenced from:\n      _f in a.o\n      _g in a.o\n\
             duplicate symbol _rows in:\n    a.o\n    b.o\nclang: error: linker command failed",
        ] {
            let expected =
                LinkErrors { undefined: vec!["pow".into()], defined_twice: vec!["rows".into()] };
            assert_eq!(LinkErrors::parse(log), expected);
        }
    }

    #[test]
    fn apple_clangs_messages_are_read() {
        let log = "\
In file included from project/custom_tests.c:8:
project/game.c:12:10: warning: call to undeclared function 'nxt_square'; ISO C99 and later do not \
support implicit function declarations [-Wimplicit-function-declaration]
   12 |   return nxt_square(game); // error: no
      |          ^
project/game.c:12:10: note: did you mean 'next_square'?
project/game.c:3:10: fatal error: 'snake_utils.h' file not found
1 warning and 1 error generated.";
        let [warning] = &Vec::from_iter(warnings(log))[..] else { panic!() };
        assert_eq!((warning.file, warning.line), ("project/game.c", 12));
        assert_eq!(warning.flag(), Some("implicit-function-declaration"));
        assert_eq!(warning.quoted_name(), Some("nxt_square"));
        assert_eq!(warning.notes[0].text, "did you mean 'next_square'?");
        let [error] = &Vec::from_iter(errors(log))[..] else { panic!() };
        assert_eq!((error.line, missing_header(error)), (3, Some("snake_utils.h")));
    }

    #[test]
    fn the_machines_trouble_is_told_from_the_students() {
        let full = "a.c:9:1: fatal error: error writing to a.s: No space left on device";
        assert_eq!(lack_of_resources(full), Some(full));
        assert_eq!(lack_of_resources("    3 | // Cannot allocate memory"), None);
        assert_eq!(errors("a.c:9:1: internal compiler error: Killed\ncc1: error: x").count(), 0);
    }
}
