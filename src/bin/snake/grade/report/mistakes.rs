//! Which mistakes most of the class made.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::grade::course::{Function, files};
use crate::grade::finding::{Finding, FindingKind};
use crate::grade::result::Grade;
use crate::view::escape::printable;
use crate::view::style::{BOLD, FAINT, paint};
use crate::view::wrap;

const MAX_SHOWN: usize = 10;
const BUILD: &str = "the build";

/// For each subject and kind of finding, how many submissions have it.
#[derive(Default)]
pub struct Mistakes(BTreeMap<(Subject, FindingKind), Tally>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Build,
    Function(Function),
    /// All the tests count as one, or seven weak tests would fill the list.
    Tests,
}

struct Tally {
    submissions: usize,
    subject: String,
    /// The message of the first submission that has it.
    example: String,
}

impl Mistakes {
    pub fn add(&mut self, grade: &Grade) {
        let mut own = BTreeMap::new();
        for verdict in &grade.functions {
            for Finding { kind, message, .. } in &verdict.findings {
                let (subject, name) = match verdict.function {
                    _ if *kind == FindingKind::Compile => (Subject::Build, BUILD),
                    Function::Test(_) => (Subject::Tests, files::CUSTOM_TESTS),
                    function => (Subject::Function(function), verdict.name.as_str()),
                };
                own.entry((subject, *kind)).or_insert((name, message));
            }
        }
        // With no edition there was nothing to build.
        let errors = grade.errors.first().filter(|_| grade.edition.is_some());
        for error in errors.into_iter().chain(grade.course_errors.first()) {
            own.insert((Subject::Build, error.kind), (BUILD, &error.message));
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
        for ((_, kind), Tally { submissions, subject, example }) in ranked.iter().take(MAX_SHOWN) {
            text += &format!("{submissions:digits$}  {subject}: {}\n", kind.name());
            for line in wrap(example, width - digits - 2) {
                text += &format!("{:digits$}  {}\n", "", paint(FAINT, line));
            }
        }
        text
    }
}
