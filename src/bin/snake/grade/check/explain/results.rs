//! Which actions made a call's wrong results, and which made its right ones.

use std::collections::BTreeMap;
use std::ops::Range;

use super::history::{Action, History, Sighting};
use super::scene::Scene;
use crate::grade::course::{GamePart, GameState};
use crate::grade::driver::record::{GameDump, Return};
use crate::grade::driver::trace::{ProbeRole, StatementKind};
use crate::grade::finding::{FindingKind, Subject};

const PRINTERS: &[&str] =
    &["print_board", "save_board", "fprintf", "printf", "fputs", "fputc", "putc", "fwrite"];
/// The library's functions whose writes the trace does not show.
const UNTRACED: &[&str] = &[
    "fread",
    "fscanf",
    "memccpy",
    "read",
    "scanf",
    "snprintf",
    "sprintf",
    "sscanf",
    "stpcpy",
    "strsep",
    "strtok",
    "strtok_r",
    "vsnprintf",
    "vsprintf",
];

/// What a call that returned has left.
pub struct Results<'a> {
    scene: &'a Scene<'a>,
    returned: &'a Return,
}

/// A cell or a number of the game that the call wrote.
pub struct WrittenPart {
    pub part: GamePart,
    pub value: u32,
    pub is_right: bool,
    pub writer: usize,
}

impl<'a> Results<'a> {
    pub fn of(scene: &'a Scene<'a>) -> Option<Self> {
        let returned = scene.recording.returns.get(scene.case.calls().count().checked_sub(1)?)?;
        Some(Self { scene, returned })
    }

    /// The action that made `subject`.
    pub fn maker(&self, subject: Subject) -> Option<usize> {
        let History { actions, last_outermost, .. } = self.scene.history;
        match subject {
            Subject::Returned => {
                last_outermost.filter(|&last| actions[last].statement.kind == StatementKind::Return)
            }
            Subject::Output => actions.iter().rposition(|it| it.statement.calls_any(PRINTERS)),
            Subject::PrintedByte(offset) => actions.iter().rposition(|action| {
                let printed = action.event(ProbeRole::Start).map(|start| start.value as usize);
                !action.statement.calls.is_empty() && printed.is_some_and(|it| it <= offset)
            }),
            Subject::Part(_) | Subject::LineByte(_) => {
                self.scene.history.writer(&self.bytes(subject)?).max(self.untraced_writer())
            }
        }
    }

    /// What the `maker` of `subject` did to it, where its own statement does not say.
    pub fn label(&self, subject: Subject, maker: usize) -> Option<&'static str> {
        match subject {
            Subject::PrintedByte(_) => Some("this printed it"),
            Subject::Part(_) | Subject::LineByte(_) if self.untraced_writer() != Some(maker) => {
                Some("this wrote it last")
            }
            _ => None,
        }
    }

    /// The actions that may have been meant to make `subject`, or that kept another from it.
    pub fn near_misses(&self, subject: Subject, written: &[WrittenPart]) -> Vec<usize> {
        let Scene { project, history, .. } = self.scene;
        let (part, bytes) = match (subject, self.bytes(subject)) {
            (Subject::Part(part), Some(bytes)) => (part, bytes),
            (Subject::PrintedByte(offset), _) => {
                let before = offset.checked_sub(1).map(Subject::PrintedByte);
                return before.and_then(|it| self.maker(it)).into_iter().collect();
            }
            // The calls that changed the game on its way to be printed.
            (Subject::Output, _) => {
                let writes = |(probe, event): &Sighting<'_>| {
                    probe.role == ProbeRole::Write && event.is_in_heap()
                };
                let all = (0..history.actions.len()).rev();
                return all
                    .filter(|&it| history.actions[it].seen_inside.iter().any(writes))
                    .collect();
            }
            _ => return Vec::new(),
        };
        let (name, writer) = (part.name(project.interface), history.writer(&bytes));
        let field = name.rsplit('.').next().unwrap_or_default();
        let mut misses = self.lost_writes();
        misses.extend(history.skips(|it| it.ends_with(field), writer));
        if written.iter().all(|it| it.is_right) && writer.is_none() {
            let is_jump = |it: &Action<'_>| it.statement.kind == StatementKind::Jump;
            misses.extend(history.actions.iter().rposition(is_jump));
            misses.extend(history.neighbours(&bytes));
            let is_field = |part| matches!(part, GamePart::SnakeField { .. });
            misses.extend(
                written.iter().filter(|it| is_field(it.part) && is_field(part)).map(|it| it.writer),
            );
        }
        misses
    }

    /// Both actions, for each statement most of whose writes were replaced unread. It is usual for a
    /// loop to fill the board, and for later lines to draw on a few of its cells.
    fn lost_writes(&self) -> Vec<usize> {
        let History { actions, overwritten, .. } = self.scene.history;
        let mut by_statement = BTreeMap::new();
        for &(lost, by) in overwritten {
            by_statement.entry(actions[lost].id).or_insert(([lost, by], 0)).1 += 1;
        }
        by_statement.retain(|&id, (_, count)| {
            2 * *count >= actions.iter().filter(|it| it.id == id).count()
        });
        by_statement.into_values().flat_map(|(both, _)| both).collect()
    }

    /// A note, if it is certain that nothing wrote `subject`, and the message does not say so.
    pub fn nothing_wrote(&self, subject: Subject, kind: FindingKind) -> Option<String> {
        let Subject::Part(part) = subject else { return None };
        let is_certain = self.scene.trace.is_whole && self.bytes(subject).is_some();
        (is_certain && kind == FindingKind::WrongResult && self.maker(subject).is_none()).then(
            || {
                format!(
                    "nothing wrote {} during this call",
                    part.name(self.scene.project.interface)
                )
            },
        )
    }

    fn untraced_writer(&self) -> Option<usize> {
        self.scene.history.actions.iter().rposition(|it| it.statement.calls_any(UNTRACED))
    }

    fn bytes(&self, subject: Subject) -> Option<Range<u64>> {
        match subject {
            Subject::Part(part) => self.scene.trace.bytes_of(part),
            Subject::LineByte(index) => {
                let at = (self.returned.value as u64).checked_add(index as u64)?;
                Some(at..at.checked_add(1)?)
            }
            Subject::Returned | Subject::Output | Subject::PrintedByte(_) => None,
        }
    }

    pub fn written_parts(&self) -> Vec<WrittenPart> {
        let Scene { case, trace, history, .. } = self.scene;
        let expected = case.calls().last().and_then(|call| call.game.as_deref());
        let games = expected.zip(self.returned.game.as_ref()).into_iter();
        let with_writer = |(part, value, due): (GamePart, u32, Option<usize>)| {
            let writer = history.writer(&trace.bytes_of(part)?)?;
            Some(WrittenPart { part, value, is_right: due == Some(value as usize), writer })
        };
        games
            .flat_map(|(expected, actual)| parts(expected, actual))
            .filter_map(with_writer)
            .collect()
    }
}

/// Each cell and number of `actual`, with its value and the one that is `expected`.
fn parts(
    expected: &GameState,
    actual: &GameDump,
) -> impl Iterator<Item = (GamePart, u32, Option<usize>)> {
    let rows = actual.rows().zip(expected.rows()).enumerate();
    let cells = rows.flat_map(|(row, ((found, _), due))| {
        found.iter().enumerate().map(move |(column, &glyph)| {
            (GamePart::Cell { row, column }, glyph.into(), due.get(column).map(|&it| it.into()))
        })
    });
    let snakes = actual.snakes.iter().zip(&expected.snakes).enumerate();
    let fields = snakes.flat_map(|(number, (found, due))| {
        let due = due.numbers().into_iter().flatten().enumerate();
        due.map(move |(field, due)| {
            (GamePart::SnakeField { number, field }, found[field], Some(due))
        })
    });
    let counts = [
        (GamePart::Height, actual.height, Some(expected.height())),
        (GamePart::SnakeCount, actual.snake_count, Some(expected.snakes.len())),
    ];
    cells.chain(fields).chain(counts)
}
