//! One submission, and who made it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::download_names::DownloadName;
use super::roster::{Record, Student};
use crate::grade::course::files::GAME_SOURCES;
use crate::grade::source::{Children, Kind, Sources, Tree};
use crate::view::diagnostic::Diagnostic;

const MAX_NAMED: usize = 8;

pub struct Submission {
    pub tree: Tree,
    /// The end of its path: enough to tell it from the others.
    pub name: String,
    pub students: Vec<Student>,
    /// When it was handed in, and whether that was late, where the download says.
    pub submitted_at: Option<String>,
    pub is_late: Option<bool>,
}

impl Submission {
    /// `tree` is called `file_name` in its folder, and `record` is what a roster says of it.
    pub(super) fn new(tree: Tree, file_name: &str, record: Option<Record>) -> Self {
        let Record { mut students, submitted_at } = record.unwrap_or_default();
        let named = DownloadName::parse(file_name).filter(|_| students.is_empty());
        let is_late = named.as_ref().and_then(|it| it.is_late);
        students.extend(named.map(|it| it.student));
        Self { name: tree.path.display().to_string(), tree, students, submitted_at, is_late }
    }

    /// What is at `path`, as one submission whatever it holds.
    pub fn at(path: &Path) -> Result<Self> {
        let tree = Tree::open(path)?;
        Ok(Self::new(tree.clone(), &tree.name(), None))
    }

    pub fn sources(&self) -> Result<Sources> {
        Sources::find(&self.tree, GAME_SOURCES)
    }

    /// Its students' names, or else its own.
    pub fn label(&self) -> String {
        let names = self.students.iter().map(|it| it.name.trim()).filter(|it| !it.is_empty());
        Some(Vec::from_iter(names).join(", "))
            .filter(|it| !it.is_empty())
            .unwrap_or(self.name.clone())
    }
}

/// Joins the entries that are one student's, as Canvas's loose files are.
pub(super) fn joined(entries: Vec<Submission>) -> Vec<Submission> {
    let (mut groups, mut places) = (Vec::<(Submission, Vec<_>)>::new(), BTreeMap::new());
    for entry in entries {
        // Canvas makes no folders, so two such folders may be anybody's.
        let is_canvas_folder = entry.tree.kind == Kind::Folder && entry.is_late.is_some();
        let Some(name) = DownloadName::parse(&entry.tree.name()).filter(|_| !is_canvas_folder)
        else {
            groups.push((entry, Vec::new()));
            continue;
        };
        let place =
            *places.entry(entry.tree.path.with_file_name(&name.prefix)).or_insert(groups.len());
        let member = (name, entry.tree.clone());
        match groups.get_mut(place) {
            Some((_, members)) => members.push(member),
            None => groups.push((entry, vec![member])),
        }
    }
    groups.into_iter().map(|(first, members)| gathered(first, members)).collect()
}

/// The submission `first`, with all its `members` under the names that the student gave them.
fn gathered(first: Submission, mut members: Vec<(DownloadName, Tree)>) -> Submission {
    let path = match &members[..] {
        [] => return first,
        [(_, only)] if only.kind == Kind::Folder => return first,
        [(_, only)] => only.path.clone(),
        [(name, tree), ..] => tree.path.with_file_name(&name.prefix),
    };
    members.sort_by_key(|(name, _)| name.upload);
    let children = members.into_iter().map(|(name, tree)| (name.own_name.into(), tree));
    Submission { tree: Tree::gather(path, Children::from_iter(children)), ..first }
}

/// Names each submission by its path, without the folders that all the paths start with.
pub(super) fn shorten_names(submissions: &mut [Submission]) {
    let mut shared = submissions.first().map_or(PathBuf::new(), |first| first.tree.path.clone());
    for Submission { tree, .. } in submissions.iter() {
        while !tree.path.parent().is_some_and(|it| it.starts_with(&shared)) && shared.pop() {}
    }
    for Submission { tree, name, .. } in submissions {
        *name = tree.path.strip_prefix(&shared).unwrap_or(&tree.path).display().to_string();
    }
}

/// The one submission with the id, email, name or folder `who`, or else with its words in a name.
pub fn pick(submissions: Vec<Submission>, who: &str) -> Result<Submission> {
    let wanted = who.trim().to_lowercase();
    let is_it = |text: &String| !text.is_empty() && text.to_lowercase() == wanted;
    let is_exact = |it: &Submission| {
        is_it(&it.name)
            || it.students.iter().flat_map(|it| [&it.name, &it.id, &it.email]).any(is_it)
    };
    let has_words =
        |name: &String| wanted.split([' ', ',']).all(|word| name.to_lowercase().contains(word));
    let is_near = |it: &Submission| match &it.students[..] {
        [] => has_words(&it.name),
        students => students.iter().any(|student| has_words(&student.name)),
    };
    let (all, has_exact) = (submissions.len(), submissions.iter().any(is_exact));
    let fits = |it: &Submission| if has_exact { is_exact(it) } else { is_near(it) };
    let mut found = Vec::from_iter(submissions.into_iter().filter(fits));
    if found.len() > 1 {
        let each = found.iter().take(MAX_NAMED).map(|it| format!("{} ({})", it.label(), it.name));
        let error = Diagnostic::error(format!("`{who}` fits {} submissions", found.len()));
        bail!(error.note(Vec::from_iter(each).join("; ")).help("give an id, an email or a folder"));
    }
    found.pop().ok_or_else(|| anyhow!("none of the {all} submissions is by `{who}`"))
}
