//! Reading what the compiler and the linker say.

use std::collections::BTreeSet;

use crate::grade::bug::{Bug, BuildFault, CompilerMessage};
use crate::grade::course::files::GIVEN_HEADERS;
use crate::grade::source::{Place, Sources, folder_of};
use crate::grade::workspace::project_path;

/// The C library's messages for a machine that has run out of something.
const OUT_OF_RESOURCES: [&str; 6] = [
    "No space left on device",
    "Disk quota exceeded",
    "File too large",
    "Cannot allocate memory",
    "Resource temporarily unavailable",
    "Too many open files",
];

/// Later errors mostly follow from the first.
const MAX_ERRORS: usize = 3;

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

    pub fn to_owned(&self, sources: &Sources) -> CompilerMessage {
        let text = self.text.rsplit_once(" [-W").map_or(self.text, |(text, _)| text);
        let notes = self.notes.iter().filter(|note| !note.text.starts_with("each undeclared"));
        CompilerMessage {
            place: self.place(sources),
            text: text.to_owned(),
            flag: self.flag().map(String::from),
            notes: notes.map(|note| note.to_owned(sources)).collect(),
        }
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
    let mut lines = log.lines().filter(|line| !quotes_source(line)).peekable();
    std::iter::from_fn(move || {
        let mut message = lines.find_map(|line| Message::parse(line, severity))?;
        while let Some(line) = lines.next_if(|line| !starts_message(line)) {
            message.notes.extend(Message::parse(line, " note: "));
        }
        Some(message)
    })
}

fn starts_message(line: &str) -> bool {
    line.contains(" error: ") || line.contains(" warning: ")
}

/// The compiler indents the lines of source that it quotes.
fn quotes_source(line: &str) -> bool {
    line.starts_with(' ')
}

pub fn errors(log: &str) -> impl Iterator<Item = Message<'_>> {
    messages(log, " error: ")
}

pub fn warnings(log: &str) -> impl Iterator<Item = Message<'_>> {
    messages(log, " warning: ")
}

/// The first errors in `log`.
pub fn bugs(log: &str, sources: &Sources) -> Vec<Bug> {
    let lacks_brace =
        errors(log).any(|error| error.text.contains("end of input") || error.text.contains("'}'"));
    let bug = |message: Message<'_>| {
        let error = message.to_owned(sources);
        let fault = match missing_header(&message) {
            Some(path) => {
                let is_given = GIVEN_HEADERS.contains(&&path[folder_of(path).len()..]);
                BuildFault::MissingHeader { error, is_given }
            }
            None => BuildFault::Error { error, lacks_brace },
        };
        Bug::new(fault).at(message.place(sources))
    };
    errors(log).take(MAX_ERRORS).map(bug).collect()
}

/// The line of `log` that tells of a full disk, too little memory or the like.
pub fn lack_of_resources(log: &str) -> Option<&str> {
    log.lines().filter(|line| !quotes_source(line)).find(|line| {
        let line = line.trim_end_matches('\'');
        OUT_OF_RESOURCES.iter().any(|message| line.ends_with(message))
    })
}

/// Whether the assembler or the linker gave up on the size of the program's variables.
pub fn has_huge_variables(log: &str) -> bool {
    const SIGNS: [&str; 2] = ["relocation truncated to fit", "File size limit exceeded"];
    log.lines().any(|line| !quotes_source(line) && SIGNS.iter().any(|sign| line.contains(sign)))
}

/// The header that an error says is missing, as the `#include` names it.
pub fn missing_header<'a>(error: &Message<'a>) -> Option<&'a str> {
    // gcc and clang word this differently.
    if let Some(name) = error.text.strip_suffix(": No such file or directory") {
        Some(name)
    } else if error.text.contains("' file not found") {
        error.quoted_name()
    } else {
        None
    }
}

/// The functions that are called with no declaration, and so are taken to return an `int`. That
/// leaves out those such as `malloc`, whose types the compiler knows by itself.
pub fn undeclared_calls(log: &str, sources: &Sources) -> Vec<(String, Option<Place>)> {
    let mut builtins = BTreeSet::new();
    for warning in warnings(log) {
        if (warning.text.contains("built-in") || warning.text.contains("library function"))
            && let Some(name) = warning.quoted_name()
        {
            builtins.insert(name);
        }
    }
    let mut calls = Vec::new();
    for warning in warnings(log) {
        if warning.flag() == Some("implicit-function-declaration")
            && let Some(name) = warning.quoted_name()
            && !builtins.contains(name)
        {
            calls.push((name.to_owned(), warning.place(sources)));
        }
    }
    calls
}

/// The names that a linker complains of.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct LinkErrors {
    pub undefined: Vec<String>,
    pub defined_twice: Vec<String>,
}

impl LinkErrors {
    /// Reads the messages of GNU ld, lld and Apple's two linkers. Apple's put `_` before each name.
    pub fn parse(log: &str) -> Self {
        const UNDEFINED: [&str; 2] = ["undefined reference to ", "undefined symbol: "];
        const DEFINED_TWICE: [&str; 4] = [
            "multiple definition of ",
            "duplicate symbol: ",
            "duplicate symbol '_",
            "duplicate symbol _",
        ];
        let mut undefined = names_after(&UNDEFINED, log.lines());
        // Apple's linkers put each undefined name on a line of its own.
        let apple_lines = log.lines().filter(|line| line.ends_with(", referenced from:"));
        undefined.extend(names_after(&["_"], apple_lines));
        Self { undefined, defined_twice: names_after(&DEFINED_TWICE, log.lines()) }
    }

    pub fn is_empty(&self) -> bool {
        self.undefined.is_empty() && self.defined_twice.is_empty()
    }
}

/// Each name that follows one of the `phrases` in `lines`, once.
fn names_after<'a>(phrases: &[&str], lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut names = Vec::new();
    let mut seen = BTreeSet::new();
    for line in lines {
        if let Some((_, rest)) = phrases.iter().find_map(|phrase| line.split_once(phrase))
            && let Some(name) = first_name(rest)
            && seen.insert(name)
        {
            names.push(name.to_owned());
        }
    }
    names
}

/// The name that `text` starts with, without its quotes.
fn first_name(text: &str) -> Option<&str> {
    text.trim_start_matches(['`', '\'']).split(['\'', '"', ',', ' ']).next()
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
