//! Finding the line that prints something besides the board on standard output.

use super::run::{Action, History, Moment, Replay};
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
    let printer = project.name(Function::Print);
    let is_a_call = |action: &&Action<'_>| {
        action.statement.kind == StatementKind::Entry && action.statement.function == printer
    };
    let calls = Vec::from_iter(history.actions.iter().filter(is_a_call));
    let printers = project.code.with_callees(&printer);
    let is_noise = |moment: &&Moment<'_>| {
        let function = &history.actions[moment.action].statement.function;
        let range = moment.event.source();
        let printed = output.get(range.start as usize..range.end as usize).unwrap_or_default();
        let is_of_the_board = memchr::memmem::find(board, printed).is_some();
        let is_by_printer = printers.iter().any(|found| found.name == *function);
        moment.event.kind == EventKind::PrintToStdout
            && match (calls.len(), is_by_printer) {
                (0, _) | (1, true) => !is_of_the_board,
                (_, is_by_printer) => !is_by_printer,
            }
    };
    let action = match (history.moments.iter().find(is_noise), &calls[..]) {
        (Some(moment), _) => moment.action,
        // The noise is a whole board, so the line is one that calls `print_board`.
        (None, [first, .., last]) => {
            if output.starts_with(board) { last } else { first }.index.checked_sub(1)?
        }
        (None, _) => return None,
    };
    let statement = history.actions[action].statement;
    project.sources.place(&statement.file, statement.line)
}
