//! Reading lines, and ending strings.

use snake::judge::count;

use super::Example::Edits;
use super::{Cause, Scene, Sign};
use crate::grade::bug::Symptom;
use crate::grade::course::{Function, GamePart};
use crate::grade::driver::record::{Access, PointerTarget, UNSET_BYTE, Why};
use crate::grade::driver::trace::{EventKind, ProbeRole};
use crate::grade::explain::run::Action;
use crate::grade::explain::run::misuse::{Misuse, capacity};
use crate::grade::finding::Mark;

const STREAM_READERS: &[&str] =
    &["read_line", "fgets", "fgetc", "getc", "getline", "fread", "fscanf"];
/// What the macro becomes.
const SEEK_END: &str = "2";
const STRING_WRITERS: &[&str] = &["strcpy", "strcat", "strncat"];
const STRING_READERS: &[&str] =
    &["strlen", "strcpy", "strcat", "strchr", "strcmp", "strdup", "fputs", "fprintf", "printf"];

pub const SEEKS_IN_PIPE: Cause = Cause {
    name: "seeks-in-pipe",
    evidence: |scene| {
        let reads = |actions: &[Action<'_>]| {
            actions.iter().any(|action| action.statement.calls_any(STREAM_READERS))
        };
        // A seek that would have stayed in place, or that no read follows, does no harm.
        let matters = |action: &&Action<'_>| {
            let (before, after) = scene.actions().split_at(action.index);
            let moves = action.statement.calls_any(&["rewind", "fseek", "fsetpos"]);
            let is_to_the_end =
                action.statement.tokens.windows(3).any(|last| last == [",", SEEK_END, ")"]);
            action.events(EventKind::FailedSeek).next().is_some()
                && moves
                && (is_to_the_end || reads(before) && reads(after))
        };
        let action = scene.actions().iter().find(matters)?;
        let does = "tries to jump to another place in a stream that cannot";
        Sign::at(scene, action, does, "this failed, because the stream is a pipe")
            .filter(|_| !scene.bug.is_mild())
    },
    help: "a pipe, which --stdin may be, can be read only once",
    example: Edits(&[(
        "char **board = NULL;",
        "char **board = NULL;\nwhile (fgetc(fp) != EOF) {}\nrewind(fp);",
    )]),
};

pub const LINE_IN_PIECES: Cause = Cause {
    name: "line-in-pieces",
    evidence: |scene| {
        let run = scene.run?;
        let mut calls =
            run.history.moments.iter().filter(|one| one.event.kind == EventKind::FgetsBuffer);
        let last = calls.next_back().filter(|last| !last.is_inside && last.event.size > 1)?;
        let piece = last.event.size as usize - 1;
        if calls.any(|call| call.event.size != last.event.size)
            || !takes_pieces_for_lines(scene, piece)
        {
            return None;
        }
        // The last call is the one that found the end, so its values would say nothing.
        let place = run.place_of(run.actions()[last.action].statement)?;
        let name = &run.actions()[last.action].statement.function;
        let most = count(piece, "character");
        Some(Sign {
            headline: Some(format!(
                "{name} takes the first {most} of a longer line for the whole line"
            )),
            marks: vec![Mark::new(place, format!("this reads at most {most} at a time"))],
            action: None,
        })
    },
    help: "a line can be of any length; when fgets fills its buffer, the rest of the line comes \
           with the next call",
    example: Edits(&[
        ("char *line = read_line(fp);", "char text[100];\nchar *line = fgets(text, 100, fp);"),
        ("board[height] = line;", "board[height] = strcpy(malloc(strlen(line) + 1), line);"),
        ("    line = read_line(fp);", "    line = fgets(text, 100, fp);"),
    ]),
};

pub const FGETS_SIZE: Cause = Cause {
    name: "fgets-size",
    evidence: |scene| Sign::plain_if(matches!(scene.misuse, Some(Misuse::FgetsSize { .. }))),
    help: "fgets trusts the size that it is given, so that has to be the room that is left",
    example: Edits(&[("char buffer[4096];", "char buffer[16];")]),
};

pub const NO_ROOM_FOR_NUL: Cause = Cause {
    name: "no-room-for-nul",
    evidence: |scene| {
        if let Symptom::Unterminated { block, .. } = scene.run?.symptom {
            let end = block.start.checked_add(block.size as u64)?;
            let last = scene.run?.history.writer(end.checked_sub(1)?..end)?;
            return Sign::plain_if(
                last.has_role(ProbeRole::Write) && last.event.value == i64::from(b'\n'),
            );
        }
        let statement = scene.stopped()?.statement;
        Sign::plain_if(match *scene.misuse.as_ref()? {
            Misuse::Copy { size, room } => {
                // With `line + length + 1`, it may be the place that is one too far.
                let is_shifted = statement.tokens.windows(3).any(|three| three == ["+", "1", ","]);
                size == room + 1 && statement.calls_any(STRING_WRITERS) && !is_shifted
            }
            Misuse::Index { item, .. } => {
                let writes_nul = matches!(&statement.tokens[..], [.., sign, value] if sign == "=" && ["'\\0'", "0"].contains(&&**value));
                let before = scene.run?.history.writer(item.address.checked_sub(1)?..item.address);
                let follows_text = !statement.has("+")
                    || before.is_some_and(|byte| {
                        byte.has_role(ProbeRole::Write) && byte.event.value != 0
                    });
                writes_nul && follows_text && item.size == 1 && Some(item.index) == capacity(item)
            }
            _ => false,
        })
    },
    help: "a C string needs one more byte than its length, for the '\\0' at its end",
    example: Edits(&[("length + added + 1", "length + added")]),
};

pub const NO_NUL: Cause = Cause {
    name: "no-nul",
    evidence: |scene| {
        Sign::plain_if(match scene.symptom() {
            Symptom::Unterminated { .. } => true,
            Symptom::WrongLine { found, due, .. } => {
                due.is_empty() && found.first() == Some(&UNSET_BYTE)
            }
            &Symptom::NeverSets(GamePart::Cell { row, column }) => {
                column > scene.call()?.game.as_ref()?.rows().nth(row)?.len()
            }
            Symptom::Stopped(Why::Access(Access { is_write: false, size, target, .. })) => {
                let runs_off = matches!(target, PointerTarget::Heap(block) if !block.is_freed && *size > block.size);
                runs_off && scene.stopped()?.statement.calls_any(STRING_READERS)
            }
            _ => false,
        })
    },
    help: "a C string ends only at a '\\0' in the byte after its last character; malloc does not \
           put one there",
    example: Edits(&[("    line[width + 1] = '\\0';\n", "")]),
};

/// Whether the result is just what comes of cutting each line after a `piece` of this length.
fn takes_pieces_for_lines(scene: &Scene<'_>, piece: usize) -> bool {
    match (scene.function(), scene.symptom()) {
        (Some(Function::ReadLine), Symptom::WrongLine { same, found, .. }) => {
            *same == piece && found.is_empty()
        }
        (Some(Function::Load), &Symptom::WrongPart { part: GamePart::Height, found, .. }) => {
            let game = scene.call().and_then(|call| call.game.as_ref());
            let rows = game.into_iter().flat_map(|game| game.rows());
            found == rows.map(|row| (row.len() + 1).div_ceil(piece)).sum::<usize>()
        }
        // The code may have cut off what it took for the newline.
        (Some(Function::Load), &Symptom::RowLength { found, due, .. }) => {
            found < due && (piece - 1..=piece).contains(&found)
        }
        (Some(Function::Load), &Symptom::WrongRowEnd { column, .. }) => column == piece,
        _ => false,
    }
}
