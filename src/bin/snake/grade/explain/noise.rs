//! Finding the line that prints something besides the board on standard output.

use super::run::{History, Moment, Replay};
use crate::grade::compile::Project;
use crate::grade::course::{Function, FunctionCase};
use crate::grade::driver::trace::{EventKind, StatementKind};
use crate::grade::source::Place;

/// The note on a `main` that is right apart from such text. `replay` is one of `case`.
pub fn note(project: &Project<'_>, case: &FunctionCase, replay: Option<&Replay>) -> String {
    let place = replay.and_then(|replay| line(project, case, replay));
    let who = match place {
        Some(place) => format!("line {} of {}", place.line, place.shown),
        None => "the program".to_owned(),
    };
    format!(
        "{who} prints other text on standard output, which is where the board goes when there is \
         no -o; print that to stderr"
    )
}

fn line(
    project: &Project<'_>,
    case: &FunctionCase,
    Replay { outline, recording, .. }: &Replay,
) -> Option<Place> {
    let board = case.calls().last()?.text.as_ref()?;
    let output = &recording.returns.last()?.text.as_ref()?.0;
    let history = History::of(recording.trace.as_ref()?, outline, |_| true);
    let is_noise = |moment: &&Moment<'_>| {
        let range = moment.event.source();
        let printed = output.get(range.start as usize..range.end as usize);
        moment.event.kind == EventKind::PrintToStdout
            && printed.is_some_and(|printed| memchr::memmem::find(board, printed).is_none())
    };
    let mut action = &history.actions[history.moments.iter().find(is_noise)?.action];

    // If `print_board` runs twice, it is the extra call that is the noise.
    let printer = project.name(Function::Print);
    let statements = history.actions.iter().map(|action| action.statement);
    let calls =
        statements.filter(|one| one.kind == StatementKind::Entry && one.function == printer);
    if action.statement.function == printer && calls.count() > 1 {
        action = history.actions[..action.call].last()?;
    }
    project.sources.place(&action.statement.file, action.statement.line)
}
