//! Joining the files of a site's download into one submission for each student.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::sites::gradescope::Record;
use super::sites::{DownloadName, are_peoples_projects, read_names, student_in_receipt};
use super::submission::Submission;
use crate::grade::source::{Children, Kind, Tree};
use crate::view::diagnostic::Diagnostic;

type Upload = (DownloadName, Tree);

/// The `entries` of one folder. If a site has named them, those of each student are joined.
pub fn joined(entries: Vec<Submission>) -> Result<Vec<Submission>> {
    let names = Vec::from_iter(entries.iter().map(|entry| entry.tree.name()));
    let is_listed = entries.iter().any(|entry| !entry.students.is_empty());
    let Some(readings) = read_names(&names).filter(|_| !is_listed) else { return Ok(entries) };
    let packed = entries.iter().zip(&readings).filter(|(entry, _)| entry.tree.is_packed());
    if are_peoples_projects(&Vec::from_iter(packed.filter_map(|(_, name)| name.as_ref()))) {
        return Ok(entries);
    }
    let (mut students, mut strays) = (Vec::new(), Vec::new());
    let mut places = HashMap::new();
    for (entry, reading) in entries.into_iter().zip(readings) {
        let Some(name) = reading else {
            strays.push(entry);
            continue;
        };
        let place = *places.entry(name.prefix.clone()).or_insert(students.len());
        if place == students.len() {
            students.push((entry.position, Vec::new()));
        }
        students[place].1.push((name, entry.tree));
    }
    let to_join = students.iter().find(|(_, uploads)| uploads.len() > 1);
    if let (Some(stray), Some((_, uploads))) = (strays.first(), to_join) {
        let (stray, site) = (stray.tree.path.display(), uploads[0].0.site.name());
        bail!(
            Diagnostic::error(format!(
                "{site} did not name {stray}, as it did the files beside it"
            ))
            .note("a student's files are joined only if the whole download is the site's")
            .help("move it to another folder; if it is a submission, name it there too")
        );
    }
    let join = |(position, uploads)| Submission { position, ..submission(uploads) };
    Ok(students.into_iter().map(join).chain(strays).collect())
}

/// A student's `uploads`, under the names that the student gave them. There is at least one.
fn submission(mut uploads: Vec<Upload>) -> Submission {
    uploads.sort_by_key(|(name, _)| Reverse(name.upload));
    let (mut latest, first) = uploads[0].clone();
    if let Some(student) = uploads.iter().find_map(|(name, file)| student_in_receipt(name, file)) {
        (latest.student, latest.or_else) = (student, None);
    }
    let mut doubts = Vec::new();
    if let Some(other) = &latest.or_else {
        doubts.push(format!("its name can also be read with the id {}", other.id));
    }
    let is_one_attempt = uploads.iter().all(|(name, _)| name.submitted_at == latest.submitted_at);
    if !is_one_attempt {
        doubts.push("the files of several attempts were put together".to_owned());
    }
    let tree = match uploads.len() {
        1 if first.kind == Kind::Folder => first,
        1 => gather(first.path, uploads),
        _ => gather(first.path.with_file_name(&latest.prefix), uploads),
    };
    let record = Record {
        students: vec![latest.student.clone()],
        submitted_at: latest.submitted_at.clone().filter(|_| is_one_attempt),
    };
    Submission { doubts, download_name: Some(latest), ..Submission::new(tree, Some(record)) }
}

/// A folder with the latest file of each name. `uploads` are in order from the latest.
///
/// The files that those replaced go into a folder below. With the student's other sources, they
/// make another copy of the project there.
fn gather(path: PathBuf, uploads: Vec<Upload>) -> Tree {
    let (mut top, mut replaced) = (Children::new(), BTreeMap::<u64, Children>::new());
    for (DownloadName { own_name, upload, .. }, tree) in uploads {
        if top.contains_key(OsStr::new(&own_name)) {
            replaced.entry(upload).or_default().insert(own_name.into(), tree);
        } else if !own_name.is_empty() {
            top.insert(own_name.into(), tree);
        }
    }
    let mut sources = top.clone();
    sources.retain(|name, _| is_source(name));
    for (upload, own) in replaced {
        let mut children =
            if own.keys().any(is_source) { sources.clone() } else { Children::new() };
        children.extend(own);
        let name = format!("upload_{upload}");
        top.insert(name.clone().into(), Tree::gather(path.join(name), children));
    }
    Tree::gather(path, top)
}

fn is_source(name: impl AsRef<Path>) -> bool {
    name.as_ref().extension().is_some_and(|extension| extension == "c" || extension == "h")
}
