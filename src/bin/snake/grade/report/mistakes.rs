//! Which mistakes most of the class made, and who made them.

use std::cmp::Reverse;

use snake::judge::compare::Rule;

use super::finding::unspoken_input;
use crate::grade::bug::{BugKind, Subject, Symptom};
use crate::grade::class::Graded;
use crate::grade::course::{Function, files};
use crate::grade::finding::{Finding, KnownCause};
use crate::view::escape::printable;
use crate::view::style::{BOLD, FAINT, paint};
use crate::view::wrap;

const MAX_SHOWN: usize = 10;
const MAX_NAMED: usize = 12;

#[derive(Default)]
pub struct Mistakes(Vec<(MistakeKey, Tally)>);

/// All the evidence that tells two mistakes apart, and none that depends on how they were written.
#[derive(PartialEq)]
struct MistakeKey {
    area: Area,
    kind: BugKind,
    cause: Option<KnownCause>,
    lost_blocks: usize,
    detail: Detail,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Area {
    Build,
    Function(Function),
    /// All the tests count as one, or seven weak tests would fill the list.
    Tests,
}

#[derive(PartialEq)]
enum Detail {
    None,
    Rule(Rule),
    /// The smallest input that fails, and the first thing that is then wrong.
    Failure(Option<String>, Option<Subject>),
    CompilersWords(String),
}

struct Tally {
    submissions: usize,
    /// The first few who made it.
    names: Vec<String>,
    /// The heading, and the message of the first submission that has it.
    heading: String,
    example: String,
}

impl MistakeKey {
    fn of(area: Area, finding: &Finding) -> Self {
        let call = finding.call.as_ref();
        let broken = call.and_then(|call| call.comparison.as_ref()?.findings.first());
        let detail = match (broken, call) {
            _ if finding.cause.is_some() || area == Area::Tests => Detail::None,
            (Some(broken), _) => Detail::Rule(broken.rule),
            (None, Some(call)) => Detail::Failure(call.input.clone(), call.symptom.subject()),
            (None, None) => Detail::CompilersWords(finding.message.clone()),
        };
        let lost_blocks = match call.map(|call| &call.symptom) {
            Some(Symptom::Leak(leak)) => leak.blocks,
            _ => 0,
        };
        Self { area, kind: finding.kind, cause: finding.cause, lost_blocks, detail }
    }
}

impl Mistakes {
    pub fn add(&mut self, Graded { submission, grade, .. }: &Graded<'_>) {
        // With no edition there was nothing to build.
        let errors = grade.errors.first().filter(|_| grade.edition.is_some());
        let of_build = errors.into_iter().chain(grade.course_errors.first());
        let of_functions = grade.functions.iter().filter_map(|graded| {
            let first = graded.findings.first()?;
            Some(match graded.function {
                _ if first.kind == BugKind::Compile => (Area::Build, "the build", first),
                Function::Test(_) => (Area::Tests, files::CUSTOM_TESTS, first),
                function => (Area::Function(function), graded.name.as_str(), first),
            })
        });
        let mut counted = Vec::new();
        for (area, name, finding) in
            of_build.map(|finding| (Area::Build, "the build", finding)).chain(of_functions)
        {
            let index = self.index_of(MistakeKey::of(area, finding), name, finding);
            if !counted.contains(&index) {
                counted.push(index);
                let tally = &mut self.0[index].1;
                tally.submissions += 1;
                tally.names.extend((tally.names.len() < MAX_NAMED).then(|| submission.label()));
            }
        }
    }

    fn index_of(&mut self, cause: MistakeKey, name: &str, finding: &Finding) -> usize {
        self.0.iter().position(|(known, _)| *known == cause).unwrap_or_else(|| {
            let (mut heading, mut example) =
                (format!("{name}: {}", cause.kind.name()), finding.message.clone());
            let input = finding.call.as_ref().and_then(unspoken_input);
            match (&cause.detail, input) {
                (Detail::Rule(rule), _) => heading += &format!(" (rule: {})", rule.name()),
                (Detail::Failure(..), Some(input)) => example += &format!(", given {input}"),
                _ => {}
            }
            self.0.push((cause, Tally { submissions: 0, names: Vec::new(), heading, example }));
            self.0.len() - 1
        })
    }

    pub fn text(&self, width: usize) -> String {
        let mut ranked = Vec::from_iter(&self.0);
        ranked.sort_by_key(|(cause, tally)| (Reverse(tally.submissions), cause.area));
        let Some((_, most)) = ranked.first() else {
            return String::new();
        };
        let digits = most.submissions.to_string().len();
        let mut text =
            format!("\n{}\n", paint(BOLD, "Commonest mistakes, with an example of each"));
        for (_, Tally { submissions, names, heading, example }) in ranked.iter().take(MAX_SHOWN) {
            text += &format!("{submissions:digits$}  {}\n", printable(heading));
            let unnamed = submissions - names.len();
            let more = if unnamed > 0 { format!(" and {unnamed} more") } else { String::new() };
            let paragraphs = [example.clone(), format!("by {}{more}", names.join("; "))];
            for line in
                paragraphs.iter().flat_map(|text| wrap(&printable(text), width - digits - 2))
            {
                text += &format!("{:digits$}  {}\n", "", paint(FAINT, line));
            }
        }
        text
    }
}
