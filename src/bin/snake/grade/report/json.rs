//! The results as one JSON object. The submissions wait in a temporary file, and not in memory.

use std::fs::File;
use std::io::{BufReader, Seek, Write};

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Deserializer, Value, json};

use super::feedback::Reader;
use super::row::Row;
use crate::formats::json::{self, LazyList};
use crate::grade::class::{Graded, Rubric, RubricPart};
use crate::grade::finding::{Finding, ListedLine, Mark};
use crate::grade::result::FunctionGrade;

const NO_ROOM: &str = "cannot keep the results in a temporary file";

pub struct Document {
    file: File,
    /// Whose view of the boards it has.
    reader: Reader,
}

#[derive(Serialize)]
struct Whole<Submissions> {
    ok: bool,
    submissions: Submissions,
}

impl Document {
    pub fn new(reader: Reader) -> Result<Self> {
        Ok(Self { file: tempfile::tempfile().context(NO_ROOM)?, reader })
    }

    pub fn add(
        &mut self,
        graded: &Graded<'_>,
        rubric: &Rubric,
        only: Option<&[&FunctionGrade]>,
    ) -> Result<()> {
        let bytes = serde_json::to_vec(&submission(graded, rubric, only, self.reader))?;
        self.file.write_all(&bytes).context(NO_ROOM)
    }

    pub fn print(mut self, is_ok: bool) -> Result<()> {
        self.file.rewind()?;
        let kept = Deserializer::from_reader(BufReader::new(self.file)).into_iter::<Value>();
        let mut read = Ok(());
        let submissions = kept.map_while(|next| next.map_err(|error| read = Err(error)).ok());
        json::print(&Whole { ok: is_ok, submissions: LazyList::new(submissions) })?;
        read.context("cannot read the results back from a temporary file")
    }
}

/// This is for the grader, so it has the hidden parts too, though their boards only on request.
fn submission(
    graded: &Graded<'_>,
    rubric: &Rubric,
    only: Option<&[&FunctionGrade]>,
    reader: Reader,
) -> Value {
    let Graded { submission, grade, .. } = graded;
    let part = |part: &RubricPart| {
        let missed = part.missed_boards(grade).into_iter().map(|(name, found)| {
            json!({ "name": name, "finding": found.filter(|_| reader.sees(part)).map(finding) })
        });
        json!({
            "name": part.name,
            "score": part.score(grade),
            "max_score": part.points,
            "visibility": part.visibility.name(),
            "failed_boards": Vec::from_iter(missed),
        })
    };
    let functions = only.map_or_else(|| Vec::from_iter(&grade.functions), Vec::from);
    // With `--only` or `--board`, not all was tried, so there is no score.
    let score = graded.score(rubric).filter(|_| only.is_none());
    let parts = Vec::from_iter(rubric.parts.iter().filter(|_| score.is_some()).map(part));
    json!({
        "folder": submission.tree.path.to_string_lossy(),
        "edition": grade.edition.map(|edition| edition.name()),
        "score": score,
        "max_score": rubric.total(),
        "functions": Vec::from_iter(functions.into_iter().map(function)),
        "findings": Vec::from_iter(grade.errors.iter().chain(&grade.course_errors).map(finding)),
        "warnings": Vec::from_iter(grade.warnings.iter().map(finding)),
        "notes": grade.notes,
        "students": submission.students,
        "parts": parts,
        "submitted_at": submission.submitted_at,
        "is_late": submission.is_late(),
        "penalty": rubric.penalty(grade),
        "remark": Row::of(graded, rubric).remark(),
    })
}

fn function(grade: &FunctionGrade) -> Value {
    json!({
        "name": grade.name,
        "task": grade.step,
        "required": grade.is_required(),
        "status": grade.status.name(),
        "blocked_by": grade.status.blocker_names(),
        "findings": Vec::from_iter(grade.findings.iter().map(finding)),
        "notes": Vec::from_iter(grade.notes.iter().cloned().chain(grade.size_note())),
    })
}

fn finding(finding: &Finding) -> Value {
    let call = finding.call.as_ref();
    let (caret, related): (Vec<_>, Vec<_>) =
        finding.marks.iter().partition(|mark| finding.has_caret(mark));
    let mark = |Mark { place, label }: &Mark| json!({ "file": place.shown, "line": place.line, "message": label });
    let line = |ListedLine { place, has_run, label }: &ListedLine| json!({ "file": place.shown, "line": place.line, "ran": has_run, "message": label });
    let warnings = finding.warnings.iter().map(|Mark { place, label }| {
        format!("the compiler warns: on line {}, {label}", place.line)
    });
    json!({
        "kind": finding.kind.name(),
        "message": finding.message,
        "file": finding.place.as_ref().map(|place| &place.shown),
        "line": finding.place.as_ref().map(|place| place.line),
        "related": Vec::from_iter(related.into_iter().map(mark)),
        "input": call.map(|call| &call.input),
        "help": finding.cause.map(|cause| cause.help),
        "difference": call.and_then(|call| call.comparison.as_deref()).map(json::comparison),
        "prints": call.map_or("", |call| &call.prints),
        "label": caret.first().map(|mark| &mark.label).filter(|label| !label.is_empty()),
        "notes": Vec::from_iter(warnings.chain(finding.notes.iter().cloned())),
        "cause": finding.cause.map(|cause| cause.name),
        "listing": Vec::from_iter(call.iter().flat_map(|call| &call.listing).map(line)),
    })
}
