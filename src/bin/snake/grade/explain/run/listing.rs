//! The student's functions from top to bottom, each line with what it did.
//!
//! A line can run many times, and has room for one label. So the labels follow one way through the
//! call: of each loop and each helper, the turn or the call that has the focus, or else the last.

use std::collections::{BTreeMap, BTreeSet};

use snake::judge::count;

use super::{Action, Run, labels};
use crate::grade::compile::Project;
use crate::grade::course::Function;
use crate::grade::driver::trace::StatementKind;
use crate::grade::finding::ListedLine;
use crate::grade::source::{Definition, Place, tokens};

/// A longer function loses first the lines that did not run, and then those far from the error.
const MAX_LINES: usize = 120;
const MAX_FUNCTIONS: usize = 8;

/// `function` and its own helpers. `centre` is the line of the error, and `focus` its action.
pub fn of(
    project: &Project<'_>,
    function: Function,
    run: Option<&Run<'_>>,
    focus: Option<usize>,
    centre: Option<&Place>,
) -> Vec<ListedLine> {
    let path = run.map(|run| Path::of(run, focus));
    let mut listing = Vec::new();
    for part in project.parts_of(function).into_iter().take(MAX_FUNCTIONS) {
        let mut lines = Vec::new();
        for number in part.lines.clone() {
            let Some(place) = project.sources.place(&part.file, number) else { continue };
            lines.push(ListedLine { place, has_run: None, label: String::new() });
        }
        if path.as_ref().is_some_and(|path| !path.annotate(part, &mut lines)) {
            continue;
        }
        shorten(&mut lines, centre);
        listing.extend(definitions_for(project, part));
        listing.extend(lines);
    }
    listing.sort_by(|one, other| {
        (&one.place.file, one.place.line).cmp(&(&other.place.file, other.place.line))
    });
    listing.dedup_by(|one, other| one.place == other.place);
    listing
}

fn shorten(lines: &mut Vec<ListedLine>, centre: Option<&Place>) {
    let first = lines.first().map_or(0, |line| line.place.line);
    let centre = centre.map_or(first, |place| place.line);
    lines.sort_by_key(|line| (line.has_run != Some(true), line.place.line.abs_diff(centre)));
    lines.truncate(MAX_LINES);
}

/// The lines that define the macros and the global variables which `part` names.
fn definitions_for(project: &Project<'_>, part: &Definition) -> Vec<ListedLine> {
    let Some(Place { source, .. }) = project.sources.place(&part.file, 1) else {
        return Vec::new();
    };
    let tokens = tokens(&source, &part.file, |file| Some(file.into()));
    let inside = tokens.iter().filter(|token| part.lines.contains(&token.line));
    let used = BTreeSet::from_iter(inside.map(|token| token.text));
    let mut numbers = Vec::new();
    for token in &tokens {
        let is_global = project.code.variables.contains(token.text) && used.contains(token.text);
        if is_global && project.code.around(&part.file, token.line).is_none() {
            numbers.push(token.line);
        }
    }
    for (number, line) in (1..).zip(source.lines()) {
        if macro_name(line).is_some_and(|name| used.contains(name)) {
            numbers.push(number);
        }
    }
    let places = numbers.into_iter().filter_map(|line| project.sources.place(&part.file, line));
    let line = |place| ListedLine { place, has_run: None, label: String::new() };
    places.take(MAX_LINES).map(line).collect()
}

fn macro_name(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("define")?;
    rest.trim_start().split([' ', '\t', '(']).next()
}

/// One way through a call.
struct Path<'a> {
    run: &'a Run<'a>,
    /// For each loop that the focus is in, its turn.
    focused_turns: BTreeMap<usize, usize>,
    /// For each function, the first action of the call that is followed.
    calls: BTreeMap<&'a str, usize>,
}

impl<'a> Path<'a> {
    fn of(run: &'a Run<'a>, focus: Option<usize>) -> Self {
        let focus = focus.and_then(|index| run.actions().get(index));
        let turns = focus.into_iter().flat_map(|focus| run.history.turns(focus));
        let turns = turns.filter(|&turn| !run.history.is_exit(turn));
        let focused_turns = turns.map(|turn| (turn.of, turn.number)).collect();
        let mut path = Self { run, focused_turns, calls: BTreeMap::new() };
        for action in run.actions() {
            let function = &*action.statement.function;
            let is_past_focus = focus.is_some_and(|focus| action.index > focus.index);
            if !(is_past_focus && path.calls.contains_key(function)) && path.has_turns_of(action) {
                path.calls.insert(function, action.call);
            }
        }
        path
    }

    fn has_turns_of(&self, action: &Action<'_>) -> bool {
        let history = &self.run.history;
        history.turns(action).all(|turn| match self.focused_turns.get(&turn.of) {
            Some(&number) => turn.number == number,
            None => turn.number >= history.loops[turn.of].turns,
        })
    }

    fn has(&self, action: &Action<'_>) -> bool {
        self.calls.get(&*action.statement.function) == Some(&action.call)
            && self.has_turns_of(action)
    }

    /// Fills in the `lines` of the function `part`. Returns false if it was never called.
    fn annotate(&self, part: &Definition, lines: &mut [ListedLine]) -> bool {
        let Run { outline, trace, .. } = self.run;
        let first = *part.lines.start();
        let started = trace.started.iter().filter_map(|&probe| outline.probes.get(probe));
        let started = BTreeSet::from_iter(started.map(|probe| probe.statement));
        for (id, statement) in outline.statements.iter().enumerate() {
            if statement.function != part.name {
                continue;
            }
            let has_run = started.contains(&id);
            if statement.kind == StatementKind::Entry && !has_run {
                // A function whose variables do not fit on the stack stops before its first probe.
                return part.name == self.run.project.name(self.run.case.function);
            }
            for number in statement.line..=statement.last_line {
                if let Some(line) = lines.get_mut(number.wrapping_sub(first)) {
                    line.has_run = line.has_run.max(Some(has_run));
                }
            }
        }
        let mut by_line = BTreeMap::<usize, Vec<&Action<'_>>>::new();
        for action in self.run.actions() {
            let statement = action.statement;
            if statement.function == part.name && statement.kind != StatementKind::LoopStep {
                by_line.entry(statement.last_line).or_default().push(action);
            }
        }
        for (number, actions) in by_line {
            if let Some(line) = lines.get_mut(number.wrapping_sub(first)) {
                line.label = self.label_of_line(&actions);
            }
        }
        true
    }

    /// `actions` are all of one line's.
    fn label_of_line(&self, actions: &[&Action<'_>]) -> String {
        // A loop's last test takes the place of the one before.
        let mut followed = BTreeMap::new();
        for action in actions.iter().filter(|action| self.has(action)) {
            followed.insert(action.id, action);
        }
        if followed.is_empty()
            && let Some(last) = actions.last()
        {
            let label = labels::of(self.run, last);
            let comma = if label.is_empty() { "" } else { ", " };
            return format!("ran at another time{comma}{label}");
        }
        labels::joined(followed.values().map(|action| self.label(action)))
    }

    fn label(&self, action: &Action<'_>) -> String {
        let Run { history, trace, .. } = self.run;
        let exit =
            action.turn.filter(|&turn| action.statement.starts_turn && history.is_exit(turn));
        match exit.map(|turn| history.loops[turn.of].turns) {
            Some(turns @ 1..) if trace.is_whole => {
                format!("after {}: {}", count(turns, "turn"), labels::of(self.run, action))
            }
            _ => labels::numbered(self.run, action),
        }
    }
}
