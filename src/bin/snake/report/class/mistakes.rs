//! Which mistakes most of the class made.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use snake::judge::functions::{Finding, Function, Grade, Kind};

use crate::view::escape::printable;
use crate::view::style::{BOLD, FAINT, paint};
use crate::view::wrap;

const MOST_SHOWN: usize = 10;
const BUILD: &str = "the build";

/// For each subject and kind of finding, how many submissions have it.
#[derive(Default)]
pub struct Mistakes(BTreeMap<(Subject, Kind), Tally>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Build,
    Function(Function),
    /// Whoever writes one weak test writes seven, which would fill the list.
    Tests,
}

struct Tally {
    submissions: usize,
    subject: String,
    /// The message of the first.
    example: String,
}

impl Mistakes {
    pub fn add(&mut self, grade: &Grade) {
        let mut own = BTreeMap::new();
        for verdict in &grade.functions {
            for Finding { kind, message, .. } in &verdict.findings {
                let (subject, name) = match verdict.function {
                    _ if *kind == Kind::Compile => (Subject::Build, BUILD),
                    Function::Test(_) => (Subject::Tests, "custom_tests.c"),
                    function => (Subject::Function(function), verdict.name.as_str()),
                };
                own.entry((subject, *kind)).or_insert((name, message));
            }
        }
        // With no edition there was nothing to build.
        if let Some(error) = grade.errors.first().filter(|_| grade.edition.is_some()) {
            own.insert((Subject::Build, Kind::Compile), (BUILD, &error.message));
        }
        for (key, (name, message)) in own {
            let first =
                || Tally { submissions: 0, subject: printable(name), example: printable(message) };
            self.0.entry(key).or_insert_with(first).submissions += 1;
        }
    }

    pub fn text(&self, width: usize) -> String {
        let mut ranked = Vec::from_iter(&self.0);
        ranked.sort_by_key(|(_, tally)| Reverse(tally.submissions));
        let Some((_, most)) = ranked.first() else {
            return String::new();
        };
        let digits = most.submissions.to_string().len();
        let mut text =
            format!("\n{}\n", paint(BOLD, "Commonest mistakes, with an example of each"));
        for ((_, kind), Tally { submissions, subject, example }) in ranked.iter().take(MOST_SHOWN) {
            text += &format!("{submissions:digits$}  {subject}: {}\n", kind.name());
            for line in wrap(example, width - digits - 2) {
                text += &format!("{:digits$}  {}\n", "", paint(FAINT, line));
            }
        }
        text
    }
}
