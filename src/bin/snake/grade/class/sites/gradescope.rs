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

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::{DuplicateKeyPolicy, budget, options};

use super::Student;

pub const FILE_NAME: &str = "submission_metadata.yml";

const MAX_BYTES: usize = 2 << 30;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub students: Vec<Student>,
    pub submitted_at: Option<String>,
}

/// The record of each submission, by the name of its folder.
pub type Metadata = BTreeMap<String, Record>;

#[derive(Deserialize)]
struct Entry {
    #[serde(default, alias = ":submitters")]
    submitters: Vec<Submitter>,
    /// Some versions of Ruby write an object here.
    #[serde(default, alias = ":created_at")]
    created_at: Value,
}

/// A `String` takes a value as it was written, so an id keeps its leading zeros.
#[derive(Deserialize)]
struct Submitter {
    #[serde(alias = ":name")]
    name: Option<String>,
    #[serde(alias = ":sid")]
    sid: Option<String>,
    #[serde(alias = ":email")]
    email: Option<String>,
}

pub fn read(mut file: impl Read) -> Result<Metadata> {
    // The parser's own limits are for small files. What aliases may repeat stays limited.
    let options = options! {
        budget: budget! {
            max_reader_input_bytes: Some(MAX_BYTES),
            max_total_scalar_bytes: MAX_BYTES,
            max_events: MAX_BYTES,
            max_nodes: MAX_BYTES,
            max_aliases: MAX_BYTES,
            max_anchors: MAX_BYTES,
            max_documents: MAX_BYTES,
            enforce_alias_anchor_ratio: false,
        },
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    let mut metadata = Metadata::new();
    // Real exports are sometimes cut into several documents.
    for document in serde_saphyr::read_with_options(&mut file, options) {
        let entries: BTreeMap<String, Entry> = document?;
        metadata.extend(entries.into_iter().map(|(folder, entry)| (folder, entry.into())));
    }
    Ok(metadata)
}

impl From<Entry> for Record {
    fn from(Entry { submitters, created_at }: Entry) -> Self {
        let student = |Submitter { name, sid, email }| Student {
            name: name.unwrap_or_default(),
            id: sid.unwrap_or_default(),
            email: email.unwrap_or_default(),
        };
        let students = submitters.into_iter().map(student).collect();
        Self { students, submitted_at: created_at.as_str().map(iso_time) }
    }
}

/// A time as Ruby writes it, in the form of ISO 8601 and to the second.
fn iso_time(text: &str) -> String {
    match Vec::from_iter(text.split(' '))[..] {
        [date, time, zone] => format!("{date}T{}{zone}", time.split('.').next().unwrap_or(time)),
        _ => text.to_owned(),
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
        let expected = Metadata::from([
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
        assert!(error(b"a:\n  :submitters: 3\n").contains("line 2"));
        assert!(error(b"a:\n  :x: [1\n").contains("line 2"));
        for text in [&b"a:\n  :x: \xFF\n"[..], b"a:\n  :x: 1\n\0b:\n  :x: 1\n"] {
            assert!(read(text).is_err());
        }
    }
}
