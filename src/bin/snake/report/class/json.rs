//! The class as one JSON object. Its submissions wait in a temporary file, and not in memory.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::formats::json;
use crate::report::grade;
use crate::runner::class::{Graded, Part, Rubric};
use crate::view;

const NO_ROOM: &str = "cannot keep the results in a temporary file";

pub struct Document {
    file: File,
    is_empty: bool,
}

impl Document {
    pub fn new() -> Result<Self> {
        Ok(Self { file: tempfile::tempfile().context(NO_ROOM)?, is_empty: true })
    }

    pub fn add(&mut self, graded: &Graded<'_>, rubric: &Rubric) -> Result<()> {
        let text = json::to_text(&submission(graded, rubric)).trim_end().replace('\n', "\n    ");
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        self.file.write_all(format!("{comma}\n    {text}").as_bytes()).context(NO_ROOM)
    }

    pub fn print(mut self, is_ok: bool) -> Result<()> {
        self.file.rewind()?;
        view::report(&format!("{{\n  \"ok\": {is_ok},\n  \"submissions\": ["))?;
        let mut reader = BufReader::with_capacity(1 << 16, self.file);
        // The text is ASCII, so it can be cut anywhere.
        while let piece @ [_, ..] = reader.fill_buf()? {
            view::report(&String::from_utf8_lossy(piece))?;
            let length = piece.len();
            reader.consume(length);
        }
        view::report("\n  ]\n}\n")
    }
}

/// This is for the grader, so it has the hidden parts too, though not their boards.
fn submission(Graded { submission, grade, .. }: &Graded<'_>, rubric: &Rubric) -> Value {
    let part = |part: &Part| {
        let missed = part.missed_boards(grade).into_iter().map(|(name, finding)| {
            let finding = finding.filter(|_| part.is_visible()).map(grade::finding_json);
            json!({ "name": name, "finding": finding })
        });
        json!({
            "name": part.name,
            "score": part.score(grade),
            "max_score": part.points,
            "visibility": part.visibility.name(),
            "failed_boards": Vec::from_iter(missed),
        })
    };
    let mut value = grade::json(grade, &submission.path.to_string_lossy());
    value["score"] = json!(rubric.score(grade));
    value["max_score"] = json!(rubric.total());
    value["students"] = json!(submission.students);
    value["parts"] = rubric.parts.iter().map(part).collect();
    value
}
