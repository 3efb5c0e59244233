//! Finding a student's row in a roster. Only ids and emails count, because names repeat.

use std::collections::HashMap;

use super::layout::Layout;
use crate::formats::csv::Table;
use crate::grade::class::student::{is_same_name, words};
use crate::grade::class::{DownloadName, Site, Student, Submission};

/// A longer cell is no name, and may be a whole essay.
const MAX_NAME_BYTES: usize = 255;

/// The rows that have each text.
#[derive(Default)]
struct RowsBy(HashMap<String, Vec<usize>>);

impl RowsBy {
    fn add(&mut self, text: &str, row: usize) {
        self.0.entry(text.trim().to_lowercase()).or_default().push(row);
    }

    fn get(&self, text: &str) -> &[usize] {
        let text = text.trim().to_lowercase();
        self.0.get(&text).filter(|_| !text.is_empty()).map_or(&[], Vec::as_slice)
    }
}

pub struct Index<'a> {
    table: &'a Table,
    layout: &'a Layout,
    by_key: RowsBy,
    by_canvas_id: RowsBy,
    /// By the number in Moodle's first column, which is `Participant 77` in English.
    by_participant: RowsBy,
    by_group: RowsBy,
}

impl<'a> Index<'a> {
    pub fn of(table: &'a Table, layout: &'a Layout) -> Self {
        let [mut by_key, mut by_canvas_id, mut by_participant, mut by_group] = Default::default();
        for (row, cells) in table.iter().enumerate().skip(layout.first_row) {
            layout.keys.iter().for_each(|&key| RowsBy::add(&mut by_key, &cells[key], row));
            if let Some(id) = layout.canvas_id {
                by_canvas_id.add(&cells[id], row);
            }
            if let Some(group) = layout.group {
                by_group.add(&words(&cells[group]).concat(), row);
            }
            let first = cells[0].trim();
            let word = first.trim_end_matches(|letter: char| letter.is_ascii_digit());
            if !word.is_empty() {
                by_participant.add(&first[word.len()..], row);
            }
        }
        Self { table, layout, by_key, by_canvas_id, by_participant, by_group }
    }

    /// What is found of each of the students who made `submission`.
    pub fn find(&self, submission: &Submission) -> Vec<Found> {
        // Where no site says whose it is, a folder may be named by an id or an email.
        if submission.students.is_empty() {
            let path = &submission.tree.path;
            let name = if submission.tree.is_zip() { path.file_stem() } else { path.file_name() };
            let name = name.unwrap_or_default().to_string_lossy();
            return vec![self.by_id_or(&name, self.by_canvas_id.get(&name))];
        }
        let find = |student: &Student| match &submission.download_name {
            Some(DownloadName { site: Site::Moodle, .. }) => self.in_moodle(student),
            Some(DownloadName { site: Site::Canvas, or_else, .. }) => {
                self.in_canvas(student, or_else.as_ref())
            }
            _ => self.by_id_or(&student.id, self.by_key.get(&student.email)),
        };
        submission.students.iter().map(find).collect()
    }

    /// `others` are the rows that something else than `id` leads to.
    fn by_id_or(&self, id: &str, others: &[usize]) -> Found {
        let without_zeros = self.by_key.get(id.trim_start_matches('0'));
        match one_of(&[self.by_key.get(id), others].concat()) {
            Found::Nowhere if !without_zeros.is_empty() => {
                Found::WithoutZeros(without_zeros.into())
            }
            found => found,
        }
    }

    /// `other` is whose the work would be by another reading of its name.
    fn in_canvas(&self, student: &Student, other: Option<&Student>) -> Found {
        let by_id = if self.layout.canvas_id.is_some() { &self.by_canvas_id } else { &self.by_key };
        let mut rows = by_id.get(&student.id).to_vec();
        if let Some(Student { name, id, .. }) = other
            && let Some(&row) = by_id.get(id).iter().find(|&&row| self.has_name(row, name))
        {
            rows.push(row);
            return Found::Unsure(rows);
        }
        one_of(&rows)
    }

    /// A group's number may be some participant's too, so the name must agree.
    fn in_moodle(&self, Student { name, id, .. }: &Student) -> Found {
        let mut rows = self.by_participant.get(id).to_vec();
        if let Some(found) = self.group(name) {
            return found;
        }
        // With blind marking the name is `Participant`. In a group, it may be `Group-Full Name`.
        let own_name = name.split_once('-').map_or("", |(_, own)| own);
        let names = [name, &format!("{name} {id}"), own_name];
        rows.retain(|&row| names.iter().any(|name| self.has_name(row, name)));
        one_of(&rows)
    }

    /// A file's name may lack some signs of the group's, so `Team 11` may be `Team 1/1` too.
    fn group(&self, name: &str) -> Option<Found> {
        let column = self.layout.group?;
        let group_of = |row: usize| self.table[row][column].trim();
        let alike = self.by_group.get(&words(name).concat());
        let first = group_of(*alike.first()?);
        let exact = Vec::from_iter(alike.iter().copied().filter(|&row| group_of(row) == name));
        Some(if !exact.is_empty() {
            Found::Sure(exact)
        } else if alike.iter().all(|&row| group_of(row) == first) {
            Found::Sure(alike.to_vec())
        } else {
            Found::Unsure(alike.to_vec())
        })
    }

    fn has_name(&self, row: usize, name: &str) -> bool {
        self.table[row].iter().any(|cell| cell.len() <= MAX_NAME_BYTES && is_same_name(cell, name))
    }
}

pub enum Found {
    Nowhere,
    /// These rows have the id only without its leading zeros.
    WithoutZeros(Vec<usize>),
    /// A student's row, or those of a group's members.
    Sure(Vec<usize>),
    /// The student may be in any of these rows.
    Unsure(Vec<usize>),
}

fn one_of(rows: &[usize]) -> Found {
    match *rows {
        [] => Found::Nowhere,
        [first, ..] if rows.iter().all(|&row| row == first) => Found::Sure(vec![first]),
        _ => Found::Unsure(rows.to_vec()),
    }
}
