//! A site's own list of its students, which goes back to it with the scores filled in.

mod layout;
mod matching;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};

use super::{Points, Site, Submission};
use crate::formats::csv::{self, Table};
use crate::view::diagnostic::Diagnostic;
use layout::{Layout, number};
use matching::{Found, Index};

pub struct Roster {
    table: Table,
    layout: Layout,
    /// When its file was last written.
    exported: SystemTime,
    /// The rows that get each submission's score, by the submission's name.
    rows: HashMap<String, BTreeSet<usize>>,
    /// The students for whom no submission was found.
    pub absent: Vec<String>,
}

impl Roster {
    /// `column` is the heading of the scores, if the grader has named one.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let mut table = csv::read(path)?;
        ensure!(table.len() > 1, "the roster {} lists nobody", path.display());
        let layout = Layout::of(&mut table, column)?;
        let exported = path.metadata()?.modified()?;
        Ok(Self { table, layout, exported, rows: HashMap::new(), absent: Vec::new() })
    }

    pub fn column(&self) -> &str {
        &self.table[0][self.layout.score]
    }

    /// The assignment's points on the site, if the roster has them.
    pub fn most(&self) -> Option<Points> {
        self.layout.most.map(Points::nearest)
    }

    /// Finds the rows of the `submissions`, and adds a doubt to each that has no row of its own.
    pub fn enrol(&mut self, submissions: &mut [Submission]) -> Result<()> {
        let index = Index::of(&self.table, &self.layout);
        // How many submissions each row surely has, and the rows that may have one.
        let (mut claims, mut unsure) = (HashMap::<usize, usize>::new(), BTreeSet::new());
        for submission in submissions.iter_mut() {
            let mut own = BTreeSet::new();
            for (number, found) in index.find(submission).into_iter().enumerate() {
                let whose = match &submission.students[..] {
                    [] | [_] => String::new(),
                    partners => format!("{}: ", partners[number].name),
                };
                match found {
                    Found::Sure(rows) => own.extend(rows),
                    Found::Nowhere => submission.doubts.push(format!("{whose}not in the roster")),
                    Found::WithoutZeros(rows) => {
                        submission.doubts.push(format!(
                            "{whose}the roster has the id only without its leading zeros, as a \
                             spreadsheet saves it, so no score was entered"
                        ));
                        unsure.extend(rows);
                    }
                    Found::Unsure(rows) => {
                        let labels =
                            Vec::from_iter(rows.iter().take(2).map(|&row| self.label(row)));
                        let labels = labels.join(" or ");
                        submission.doubts.push(format!(
                            "{whose}may be {labels} in the roster, so no score was entered"
                        ));
                        unsure.extend(rows);
                    }
                }
            }
            own.iter().for_each(|&row| *claims.entry(row).or_default() += 1);
            self.rows.insert(submission.name.clone(), own);
        }
        if claims.is_empty() && unsure.is_empty() {
            bail!(self.fits_nobody(submissions));
        }
        for submission in submissions {
            let own = self.rows.remove(&submission.name).unwrap_or_default();
            let (own, shared): (BTreeSet<_>, _) = own.into_iter().partition(|row| claims[row] == 1);
            for name in shared.into_iter().map(|row| self.label(row)) {
                submission
                    .doubts
                    .push(format!("{name} has several submissions, so no score was entered"));
            }
            self.rows.insert(submission.name.clone(), own);
        }
        let all = self.layout.first_row..self.table.len();
        let absent = all.filter(|row| !claims.contains_key(row) && !unsure.contains(row));
        self.absent = absent.map(|row| self.label(row)).collect();
        Ok(())
    }

    fn fits_nobody(&self, submissions: &[Submission]) -> Diagnostic {
        let help = match submissions.first().and_then(Submission::site) {
            Some(Site::Moodle) => "use the grading worksheet of the assignment that was downloaded",
            Some(Site::Canvas) => {
                "use the gradebook's export, and a download that is not anonymous"
            }
            _ => {
                "it needs a column such as `id` or `email`, with the students' ids, emails or folders"
            }
        };
        Diagnostic::error("no submission is by a student in the roster")
            .note(format!("its columns are {}", self.table[0].join("; ")))
            .help(help)
    }

    /// The first cells of a row, which say whose it is in every site's roster.
    fn label(&self, row: usize) -> String {
        let cells = self.table[row].iter().enumerate().take(2);
        let cells = cells.filter(|(at, cell)| *at != self.layout.score && !cell.trim().is_empty());
        Vec::from_iter(cells.map(|(_, cell)| cell.trim())).join(" ")
    }

    /// Takes over the scores in `earlier`, the file that was written at `written`. The error says
    /// why it cannot.
    pub fn continue_from(&mut self, earlier: Table, written: SystemTime) -> Result<(), String> {
        let score = self.layout.score;
        let is_same = |(own, other): (&Vec<String>, &Vec<String>)| {
            own.len() == other.len() && (0..own.len()).all(|at| at == score || own[at] == other[at])
        };
        if earlier.len() != self.table.len() || !self.table.iter().zip(&earlier).all(is_same) {
            return Err("which is not this roster with its scores filled in".to_owned());
        }
        for (row, cells) in earlier.iter().enumerate().skip(self.layout.first_row) {
            let (own, other) = (self.table[row][score].trim(), cells[score].trim());
            if other.is_empty() || is_same_score(own, other) {
                continue;
            }
            // A newer export may have a score that was changed on the site.
            if !own.is_empty() && self.exported > written {
                let student = self.label(row);
                return Err(format!("which has {other} for {student}; the newer roster has {own}"));
            }
            self.table[row][score].clone_from(&cells[score]);
        }
        Ok(())
    }

    /// How many students have a score.
    pub fn scored(&self) -> usize {
        let rows = &self.table[self.layout.first_row..];
        rows.iter().filter(|cells| !cells[self.layout.score].trim().is_empty()).count()
    }

    /// Enters `score` for the students of `submission`, and returns how many they are.
    pub fn enter(&mut self, submission: &Submission, score: Points) -> usize {
        let Some(rows) = self.rows.get(&submission.name) else { return 0 };
        for &row in rows {
            self.table[row][self.layout.score] = score.to_string();
        }
        rows.len()
    }

    pub fn table(&self) -> &Table {
        &self.table
    }
}

/// A site writes the 78 that it was given as `78.00`.
fn is_same_score(one: &str, other: &str) -> bool {
    one == other || number(one).is_some() && number(one) == number(other)
}
