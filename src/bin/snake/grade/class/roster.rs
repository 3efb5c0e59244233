//! Who made each submission, from the `submission_metadata.yml` of a Gradescope export.
//!
//! That file also holds the output of every earlier attempt and can be very large, so it is read
//! as a stream. The part that matters is written by Ruby, with a colon before each key:
//!
//! ```yaml
//! submission_123:
//!   :submitters:
//!   - :name: A Student
//!     :sid: '456'
//!     :email: student@example.edu
//!   :created_at: 2026-04-26 17:34:00.861687000 Z
//! ```

use std::collections::{BTreeMap, HashMap};
use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use serde::Serialize;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

pub const FILE_NAME: &str = "submission_metadata.yml";

/// The most that is read of the file, and of one line.
const MAX_BYTES: u64 = 2 << 30;
const LONGEST_LINE: u64 = 64 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Student {
    pub name: String,
    pub id: String,
    pub email: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub students: Vec<Student>,
    pub submitted_at: Option<String>,
}

/// The record of each submission, by the name of its folder.
pub type Roster = BTreeMap<String, Record>;

pub fn read(file: impl Read) -> Result<Roster> {
    let mut reader = BufReader::new(DecodeReaderBytes::new(file)).take(MAX_BYTES);
    let mut failure = None;
    let lines = std::iter::from_fn(|| {
        next_line(&mut reader).unwrap_or_else(|error| failure.replace(error).and(None))
    });
    let characters = lines.flat_map(|line| Vec::from_iter(line.chars()));
    let roster = Reader { parser: Parser::new(characters), anchors: HashMap::new() }.roster();
    ensure!(reader.limit() > 0, "it is larger than {} GiB", MAX_BYTES >> 30);
    failure.map_or(roster, Err)
}

fn next_line(reader: &mut impl BufRead) -> Result<Option<String>> {
    let mut line = Vec::new();
    let length = reader.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
    ensure!(length < LONGEST_LINE, "a line is longer than {} MiB", LONGEST_LINE >> 20);
    // The parser would take a NUL for the end of the file.
    ensure!(!line.contains(&0), "it is not text");
    let Ok(line) = String::from_utf8(line) else { bail!("it is not UTF-8") };
    Ok((length > 0).then(|| line.trim_start_matches('\u{FEFF}').to_owned()))
}

/// A time as Ruby writes it, in the form of ISO 8601 and to the second.
fn iso_time(text: String) -> String {
    match Vec::from_iter(text.split(' '))[..] {
        [date, time, zone] => format!("{date}T{}{zone}", time.split('.').next().unwrap_or(time)),
        _ => text,
    }
}

struct Reader<I> {
    parser: Parser<I>,
    /// The values that were read and that a later alias may repeat.
    anchors: HashMap<usize, String>,
}

impl<I: Iterator<Item = char>> Reader<I> {
    fn roster(mut self) -> Result<Roster> {
        let mut roster = Roster::new();
        // Real exports are sometimes cut into several documents.
        loop {
            match self.parser.peek()?.0 {
                Event::StreamEnd => return Ok(roster),
                Event::StreamStart | Event::DocumentStart | Event::DocumentEnd => self.skip()?,
                Event::Scalar(ref text, ..) if text.is_empty() => self.skip()?,
                _ => self.mapping(|reader, folder| {
                    roster.insert(folder.to_owned(), reader.submission()?);
                    Ok(())
                })?,
            }
        }
    }

    fn submission(&mut self) -> Result<Record> {
        let mut record = Record::default();
        self.mapping(|reader, key| {
            match (key.trim_start_matches(':'), &reader.parser.peek()?.0) {
                ("submitters", _) => record.students = reader.students()?,
                ("created_at", Event::Scalar(..)) => {
                    record.submitted_at =
                        Some(iso_time(reader.text()?)).filter(|it| !it.is_empty());
                }
                _ => reader.skip()?,
            }
            Ok(())
        })?;
        Ok(record)
    }

    fn students(&mut self) -> Result<Vec<Student>> {
        let mut students = Vec::new();
        self.expect("a list of students", |it| matches!(it, Event::SequenceStart(..)))?;
        while !self.takes(&Event::SequenceEnd)? {
            students.push(self.student()?);
        }
        Ok(students)
    }

    fn student(&mut self) -> Result<Student> {
        let mut student = Student::default();
        self.mapping(|reader, key| {
            match key.trim_start_matches(':') {
                "name" => student.name = reader.text()?,
                "sid" => student.id = reader.text()?,
                "email" => student.email = reader.text()?,
                _ => reader.skip()?,
            }
            Ok(())
        })?;
        Ok(student)
    }

    /// Calls `entry` with each key. It must read or skip that key's value.
    fn mapping(&mut self, mut entry: impl FnMut(&mut Self, &str) -> Result<()>) -> Result<()> {
        self.expect("keys with values", |event| matches!(event, Event::MappingStart(..)))?;
        while !self.takes(&Event::MappingEnd)? {
            let key = self.text()?;
            entry(self, &key)?;
        }
        Ok(())
    }

    /// A value as it was written, so that an id keeps its leading zeros.
    fn text(&mut self) -> Result<String> {
        match self.parser.next_token()? {
            (Event::Scalar(text, TScalarStyle::Plain, ..), _) if text == "~" => Ok(String::new()),
            (Event::Scalar(text, _, anchor, _), _) => {
                self.anchors.insert(anchor, text.clone());
                Ok(text)
            }
            (Event::Alias(id), _) if self.anchors.contains_key(&id) => {
                Ok(self.anchors[&id].clone())
            }
            (_, place) => bail!("expected text at line {}", place.line()),
        }
    }

    /// Passes over one event, with all that it opens.
    fn skip(&mut self) -> Result<()> {
        let mut depth = 0_usize;
        loop {
            match self.parser.next_token()?.0 {
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn expect(&mut self, what: &str, is_right: impl Fn(&Event) -> bool) -> Result<()> {
        let (event, place) = self.parser.next_token()?;
        ensure!(is_right(&event), "expected {what} at line {}", place.line());
        Ok(())
    }

    /// Passes over the next event if it is `wanted`.
    fn takes(&mut self, wanted: &Event) -> Result<bool> {
        let is_next = self.parser.peek()?.0 == *wanted;
        if is_next {
            self.parser.next_token()?;
        }
        Ok(is_next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXPORT: &str = "\
---
submission_1:
  :submitters:
  - :name: \"Zo\\xEB: A\"
    :sid: 007
    :email: &1 zoe@example.edu
  - :name: *1
    :sid:
  :created_at: 2026-04-26 17:34:00.861687000 -07:00
  :results:
    tests: [{name: x}]
    output: |
      submission_9:
      ...
  :history:
  - :submitters:
    - :name: An Earlier Partner
    :created_at: 2026-04-20 10:00:00 Z
...
submission_2:
  :submitters: []
";

    #[test]
    fn only_the_present_submitters_are_read() {
        let student = |name: &str, id: &str, email: &str| Student {
            name: name.into(),
            id: id.into(),
            email: email.into(),
        };
        let pair =
            [student("Zoë: A", "007", "zoe@example.edu"), student("zoe@example.edu", "", "")];
        let first = Record {
            students: pair.into(),
            submitted_at: Some("2026-04-26T17:34:00-07:00".into()),
        };
        let expected = Roster::from([
            ("submission_1".into(), first),
            ("submission_2".into(), Record::default()),
        ]);
        assert_eq!(read(EXPORT.as_bytes()).unwrap(), expected);
        let from_windows = format!("\u{FEFF}{}", EXPORT.replace('\n', "\r\n"));
        assert_eq!(read(from_windows.as_bytes()).unwrap(), expected);
    }

    #[test]
    fn damage_is_reported() {
        let error = |text: &[u8]| read(text).unwrap_err().to_string();
        assert_eq!(error(b"a:\n  :submitters: 3\n"), "expected a list of students at line 2");
        assert_eq!(error(b"a:\n  :x: \xFF\n"), "it is not UTF-8");
        assert!(error(b"a:\n  :x: [1\n").contains("line 3"));
    }
}
