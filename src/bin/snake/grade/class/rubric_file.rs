//! Reading a rubric from TOML. Each mistake is reported at its place.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;
use snake::judge::boards::Boards;
use snake::judge::{Case, Problem};
use snake::{Edition, Excerpt};
use toml::Spanned;

use super::points::Points;
use super::rubric::{OwnBoard, Rubric, RubricPart, Visibility, Work};
use crate::grade::bug::BugKind;
use crate::grade::course::{Function, Helper, Interface, Task};
use crate::os::bounded;
use crate::os::input::Input;
use crate::pairs::Pair;
use crate::view::diagnostic::Diagnostic;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(default)]
    tasks: Table<TaskEntry>,
    #[serde(default)]
    boards: Vec<BoardsEntry>,
    #[serde(default)]
    functions: Table<Points>,
    #[serde(default)]
    shares: Table<f64>,
    #[serde(default)]
    penalties: Table<Points>,
}

type Table<T> = BTreeMap<Spanned<String>, T>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { points = 10 }")]
struct TaskEntry {
    points: Option<Points>,
    #[serde(default)]
    visibility: Visibility,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table that starts with [[boards]]")]
struct BoardsEntry {
    folder: Spanned<PathBuf>,
    name: Option<Spanned<String>>,
    points: Points,
    #[serde(default)]
    visibility: Visibility,
}

pub fn read_rubric(path: &Path) -> Result<Rubric> {
    let text = read_text(path)?;
    let file = File { path, text: &text };
    let document: Document = toml::from_str(&text)
        .map_err(|error| file.mistake(error.span().unwrap_or_default(), error.message()))?;
    let mut rubric = Rubric::default();
    file.set_functions(document.functions, &mut rubric)?;
    file.set_tasks(document.tasks, &mut rubric)?;
    for (key, share) in document.shares {
        ensure!((0.0..=1.0).contains(&share), file.mistake(key.span(), "a share is from 0 to 1"));
        rubric.shares.insert(file.kind(&key, &BugKind::MILD)?, share);
    }
    for (key, points) in document.penalties {
        rubric.penalties.insert(file.kind(&key, &BugKind::COURSE_RULES)?, points);
    }
    for entry in document.boards {
        let part = file.part_for(entry, &mut rubric)?;
        rubric.parts.push(part);
    }
    Ok(rubric)
}

fn read_text(path: &Path) -> Result<String> {
    let read = bounded::read(DecodeReaderBytes::new(Input::open(path)?), MAX_BYTES);
    let (bytes, is_cut) = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!is_cut, "{} is too large to be a rubric", path.display());
    let text = String::from_utf8(bytes).ok();
    let text = text.with_context(|| format!("{} is not UTF-8 text", path.display()))?;
    Ok(text.trim_start_matches('\u{FEFF}').to_owned())
}

struct File<'a> {
    path: &'a Path,
    text: &'a str,
}

impl File<'_> {
    fn set_functions(&self, table: Table<Points>, rubric: &mut Rubric) -> Result<()> {
        let (all_tests, single): (Vec<_>, Vec<_>) =
            table.into_iter().partition(|(key, _)| key.get_ref() == "tests");
        for (key, points) in single {
            let Some(function) =
                Interface::each_naming().find_map(|naming| naming.named(key.get_ref()))
            else {
                let mistake = format!("there is no function `{}`", key.get_ref());
                bail!(
                    self.mistake(key.span(), mistake).help("name one of the course's, or `tests`")
                );
            };
            let twice = self.mistake(key.span(), "this function has points under another name");
            ensure!(rubric.functions.insert(function, points).is_none(), twice);
        }
        for (_, points) in all_tests {
            for test in Helper::ALL.map(Function::Test) {
                rubric.functions.entry(test).or_insert(points);
            }
        }
        for (index, task) in Task::ALL.into_iter().enumerate() {
            let functions = Function::all().filter(|function| function.task() == task);
            rubric.parts[index].points = functions.map(|function| rubric.points_of(function)).sum();
        }
        Ok(())
    }

    fn set_tasks(&self, table: Table<TaskEntry>, rubric: &mut Rubric) -> Result<()> {
        for (key, entry) in table {
            let Some(task) = key.get_ref().parse().ok().and_then(Task::numbered) else {
                let mistake = format!("there is no task `{}`", key.get_ref());
                let help = "the tasks are 1 to 7; a single function's points go under [functions]";
                bail!(self.mistake(key.span(), mistake).help(help));
            };
            if entry.points.is_some()
                && rubric.functions.keys().any(|function| function.task() == task)
            {
                let mistake = "this task has points, and so has a function of it";
                let help = "leave out the task's, which are then the sum of its functions'";
                bail!(self.mistake(key.span(), mistake).help(help));
            }
            let part = &mut rubric.parts[task.number() - 1];
            part.points = entry.points.unwrap_or(part.points);
            part.visibility = entry.visibility;
        }
        Ok(())
    }

    /// The one of `kinds` that `key` names.
    fn kind(&self, key: &Spanned<String>, kinds: &[BugKind]) -> Result<BugKind> {
        let name = key.get_ref();
        let names = Vec::from_iter(kinds.iter().map(|kind| kind.name())).join(", ");
        let unknown = || self.mistake(key.span(), format!("`{name}` is not one of {names}"));
        Ok(kinds.iter().copied().find(|kind| kind.name() == name).ok_or_else(unknown)?)
    }

    fn part_for(&self, entry: BoardsEntry, earlier: &mut Rubric) -> Result<RubricPart> {
        let BoardsEntry { folder, name, points, visibility } = entry;
        let boards = read_boards(&self.path.with_file_name(folder.get_ref()), earlier);
        let boards = boards.map_err(|error| self.mistake(folder.span(), format!("{error:#}")))?;
        let (span, name) = match name {
            Some(name) => (name.span(), name.into_inner()),
            None => (folder.span(), folder.get_ref().display().to_string()),
        };
        if name.trim().is_empty() || name.contains(char::is_control) {
            bail!(self.mistake(span, "a name must be one line of text"));
        } else if earlier.parts.iter().any(|part| part.name == name) {
            bail!(self.mistake(span, format!("the name `{name}` is taken")));
        }
        let work = Work::Boards { first: earlier.boards().len(), boards };
        Ok(RubricPart { name, points, visibility, work })
    }

    fn mistake(&self, span: Range<usize>, message: impl std::fmt::Display) -> Diagnostic {
        let offset = (0..=span.start).rev().find(|&at| self.text.is_char_boundary(at));
        let excerpt = Excerpt::in_text(self.text, offset.unwrap_or(0));
        Diagnostic::error(message).at(&self.path.display().to_string(), &excerpt)
    }
}

fn read_boards(folder: &Path, rubric: &mut Rubric) -> Result<Vec<OwnBoard>> {
    let mut boards: Vec<OwnBoard> = Vec::new();
    let listing = Pair::list(folder)?;
    if let Some(file) = listing.unpaired.first() {
        bail!(
            "{} looks like a board, but is not one of a NAME-in and NAME-ref pair",
            file.display()
        );
    }
    for pair in listing.pairs {
        ensure!(pair.reference.exists(), "{} has no reference", pair.input.display());
        ensure!(
            boards.iter().all(|board| board.name != pair.name),
            "two inputs are named {}",
            pair.name
        );
        let case = read_right_pair(&pair, rubric)?;
        boards.push(OwnBoard { name: pair.name, case });
    }
    ensure!(!boards.is_empty(), "{} has no NAME-in.snk and NAME-ref.snk", folder.display());
    Ok(boards)
}

/// A rubric names no edition, so a pair may be right in either, as long as the other pairs are too.
fn read_right_pair(pair: &Pair, rubric: &mut Rubric) -> Result<Case> {
    let rules = |edition| Boards { edition, wild: true };
    let case = pair.read(&rules(Edition::Current))?;
    let answers =
        [Edition::Current, Edition::Sp22].map(|edition| rules(edition).answer(&case.input));
    if let [Err(error), Err(_)] = &answers {
        bail!("{} has no right result: {error}", pair.input.display());
    }
    let edition = match answers.map(|answer| answer.is_ok_and(|answer| answer == case.expected)) {
        [true, true] => return Ok(case),
        [true, false] => Edition::Current,
        [false, true] => Edition::Sp22,
        [false, false] => bail!(pair.wrong_reference()),
    };
    let mixed = || format!("{} is for another edition", pair.reference.display());
    rubric.ensure_fits(edition).with_context(mixed)?;
    rubric.one_edition_only.get_or_insert((pair.reference.clone(), edition));
    Ok(case)
}
