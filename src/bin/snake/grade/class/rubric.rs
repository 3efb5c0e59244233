//! What earns points, how many, and what students are shown of it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Deserialize;
use snake::Edition;
use snake::judge::Case;

use super::points::Points;
use crate::grade::bug::BugKind;
use crate::grade::course::{Function, Task};
use crate::grade::finding::Finding;
use crate::grade::pipeline::GradersBoard;
use crate::grade::result::{Grade, Status};

#[derive(Debug)]
pub struct Rubric {
    /// The seven tasks in order, then the sets of boards.
    pub parts: Vec<RubricPart>,
    /// The functions that have points of their own. Their tasks' parts include those.
    pub functions: BTreeMap<Function, Points>,
    /// The share of its points that a function keeps with a bug that leaves its results right.
    pub shares: BTreeMap<BugKind, f64>,
    /// What breaking each of the course's rules costs.
    pub penalties: BTreeMap<BugKind, Points>,
    /// The first reference that is right in only one edition, and that edition.
    pub one_edition_only: Option<(PathBuf, Edition)>,
}

/// Something that has points of its own.
#[derive(Debug)]
pub struct RubricPart {
    pub name: String,
    pub points: Points,
    pub visibility: Visibility,
    pub work: Work,
}

#[derive(Debug)]
pub enum Work {
    Task(Task),
    /// At least one board. `first` is the index of the first in [`Grade::boards`].
    Boards {
        first: usize,
        boards: Vec<OwnBoard>,
    },
}

/// A board of the grader's own, with its right result.
#[derive(Debug)]
pub struct OwnBoard {
    pub name: String,
    pub case: Case,
}

/// When students see a part, in Gradescope's words. Only Gradescope knows the dates, so our own
/// feedback has only what is `Visible`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

impl Visibility {
    pub fn name(self) -> &'static str {
        match self {
            Self::Visible => "visible",
            Self::AfterDueDate => "after_due_date",
            Self::AfterPublished => "after_published",
            Self::Hidden => "hidden",
        }
    }
}

impl Default for Rubric {
    fn default() -> Self {
        let part = |task: Task| RubricPart {
            name: format!("Task {}", task.number()),
            points: Points::nearest(task.points()),
            visibility: Visibility::Visible,
            work: Work::Task(task),
        };
        Self {
            parts: Task::ALL.map(part).into(),
            functions: BTreeMap::new(),
            shares: BugKind::MILD.map(|kind| (kind, 0.5)).into(),
            penalties: BugKind::COURSE_RULES.map(|kind| (kind, Points::default())).into(),
            one_edition_only: None,
        }
    }
}

impl Rubric {
    pub fn total(&self) -> Points {
        self.parts.iter().map(|part| part.points).sum()
    }

    pub fn total_of_tasks(&self) -> Points {
        self.parts.iter().filter(|part| part.boards().is_empty()).map(|part| part.points).sum()
    }

    /// Fails if a correct program of this `edition` would lose points on one of the boards.
    pub fn ensure_fits(&self, edition: Edition) -> Result<()> {
        match &self.one_edition_only {
            Some((reference, only)) if *only != edition => {
                let rules = if *only == Edition::Sp22 { "Spring 2022" } else { "the later terms" };
                bail!("{} is right only by the rules of {rules}", reference.display())
            }
            _ => Ok(()),
        }
    }

    pub fn points_of(&self, function: Function) -> Points {
        self.functions.get(&function).copied().unwrap_or(Points::nearest(function.points()))
    }

    /// Gives each function of `grade` its weight, and the share that it has earned.
    pub fn weigh(&self, grade: &mut Grade) {
        for task in
            grade.functions.chunk_by_mut(|one, next| one.function.task() == next.function.task())
        {
            // An edition may lack the only functions that have points. Then the usual weights stand.
            let has_points =
                task.iter().any(|graded| self.points_of(graded.function) > Points::default());
            for graded in task {
                if has_points {
                    graded.weight = self.points_of(graded.function).as_f64();
                }
                if graded.is_nearly_right() {
                    let shares = graded.mild_bugs.iter().filter_map(|kind| self.shares.get(kind));
                    graded.share = shares.copied().fold(1.0, f64::min);
                }
                if graded.status == Status::OwnDesign {
                    graded.settle_own_design();
                }
            }
        }
    }

    /// Each of the course's rules that `grade` breaks and that costs points.
    pub fn broken_rules(&self, grade: &Grade) -> Vec<(BugKind, Points)> {
        let costs = |(kind, points): &(BugKind, Points)| {
            let mut broken = grade.course_errors.iter().chain(&grade.warnings);
            *points > Points::default() && broken.any(|finding| finding.kind == *kind)
        };
        self.penalties.clone().into_iter().filter(costs).collect()
    }

    pub fn penalty(&self, grade: &Grade) -> Points {
        self.broken_rules(grade).into_iter().map(|(_, points)| points).sum()
    }

    pub fn score(&self, grade: &Grade) -> Points {
        let earned: Points = self.parts.iter().map(|part| part.score(grade)).sum();
        earned.saturating_sub(self.penalty(grade))
    }

    /// Whether every point was earned, by a project that was fully checked and that the course's own
    /// build takes.
    pub fn is_passed(&self, grade: &Grade) -> bool {
        self.parts.iter().all(|part| part.is_passed(grade))
            && grade.first_unchecked().is_none()
            && grade.course_errors.is_empty()
            && self.broken_rules(grade).is_empty()
    }

    /// Every board, in the order of [`Grade::boards`].
    pub fn boards(&self) -> Vec<GradersBoard<'_>> {
        let mut all = Vec::new();
        for part in &self.parts {
            for OwnBoard { case, .. } in part.boards() {
                all.push(GradersBoard { case, is_visible: part.is_visible() });
            }
        }
        all
    }

    /// This rubric as `rubric.toml` and its boards, by paths that stay inside one folder.
    pub fn to_files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let (mut text, mut files) = (String::new(), Vec::new());
        for (index, part) in self.parts.iter().enumerate() {
            let folder = format!("boards/{index}");
            text += &match part.work {
                Work::Task(task) => format!("[tasks.{}]\n", task.number()),
                // A name has no control characters, so JSON's quoting is TOML's.
                Work::Boards { .. } => {
                    let name = serde_json::Value::from(part.name.as_str());
                    format!("[[boards]]\nname = {name}\nfolder = \"{folder}\"\n")
                }
            };
            if !self.functions.keys().any(|function| part.is_task(function.task())) {
                text += &format!("points = {}\n", part.points);
            }
            text += &format!("visibility = \"{}\"\n\n", part.visibility.name());
            for OwnBoard { name, case } in part.boards() {
                files.push((format!("{folder}/{name}-in.snk").into(), case.input.clone()));
                files.push((format!("{folder}/{name}-ref.snk").into(), case.expected.clone()));
            }
        }
        text += "[functions]\n";
        text.extend(
            self.functions
                .iter()
                .map(|(function, points)| format!("{} = {points}\n", function.name())),
        );
        text += "\n[shares]\n";
        text.extend(self.shares.iter().map(|(kind, share)| format!("{} = {share}\n", kind.name())));
        text += "\n[penalties]\n";
        text.extend(
            self.penalties.iter().map(|(kind, points)| format!("{} = {points}\n", kind.name())),
        );
        files.push(("rubric.toml".into(), text.into()));
        files
    }
}

impl RubricPart {
    pub fn is_task(&self, task: Task) -> bool {
        matches!(self.work, Work::Task(own) if own == task)
    }

    pub fn is_visible(&self) -> bool {
        self.visibility == Visibility::Visible
    }

    pub fn boards(&self) -> &[OwnBoard] {
        match &self.work {
            Work::Task(_) => &[],
            Work::Boards { boards, .. } => boards,
        }
    }

    /// The boards that did not pass, each with its finding if it was run at all.
    pub fn missed_boards<'a>(&'a self, grade: &'a Grade) -> Vec<(&'a str, Option<&'a Finding>)> {
        let Work::Boards { first, boards } = &self.work else {
            return Vec::new();
        };
        let missed = |(board, number): (&'a OwnBoard, usize)| match grade.boards.get(number) {
            Some(None) => None,
            result => Some((board.name.as_str(), result.and_then(Option::as_ref))),
        };
        boards.iter().zip(*first..).filter_map(missed).collect()
    }

    /// How much of it `grade` got right, from 0 to 1.
    fn share(&self, grade: &Grade) -> f64 {
        match &self.work {
            Work::Task(task) => grade.share(*task),
            Work::Boards { boards, .. } => {
                (boards.len() - self.missed_boards(grade).len()) as f64 / boards.len() as f64
            }
        }
    }

    pub fn is_passed(&self, grade: &Grade) -> bool {
        self.share(grade) == 1.0
    }

    pub fn score(&self, grade: &Grade) -> Points {
        self.points.times(self.share(grade))
    }
}
