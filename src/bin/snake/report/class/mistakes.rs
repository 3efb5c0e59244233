//! Which mistakes most of the class made.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use snake::judge::functions::{Function, Grade, Kind};

use crate::view::escape::printable;
use crate::view::style::{BOLD, FAINT, paint};
use crate::view::wrap;

const MOST_SHOWN: usize = 10;

/// For each function and kind of finding, how many submissions have it.
#[derive(Default)]
pub struct Mistakes(BTreeMap<(Function, Kind), Tally>);

struct Tally {
    submissions: usize,
    function: String,
    /// The message of the first.
    example: String,
}

impl Mistakes {
    pub fn add(&mut self, grade: &Grade) {
        for verdict in &grade.functions {
            let by_kind = verdict.findings.iter().rev().map(|it| (it.kind, &it.message));
            for (kind, message) in BTreeMap::from_iter(by_kind) {
                let first = || Tally {
                    submissions: 0,
                    function: printable(&verdict.name),
                    example: printable(message),
                };
                self.0.entry((verdict.function, kind)).or_insert_with(first).submissions += 1;
            }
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
        for ((_, kind), Tally { submissions, function, example }) in ranked.iter().take(MOST_SHOWN)
        {
            text += &format!("{submissions:digits$}  {function}: {}\n", kind.name());
            for line in wrap(example, width - digits - 2) {
                text += &format!("{:digits$}  {}\n", "", paint(FAINT, line));
            }
        }
        text
    }
}
