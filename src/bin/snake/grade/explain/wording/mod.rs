//! The sentence for each symptom. It says what was seen, and nothing about why.

mod build;
mod stop;

use snake::judge::{count, quoted};

use super::run::labels::part_value;
use crate::grade::bug::{Bug, ProgramFault, Subject, Symptom};
use crate::grade::course::glyphs::literal;
use crate::grade::course::{Arguments, Call, Function, GamePart, Interface, Returns};
use crate::grade::driver::record::{Leak, PointerTarget, UNSET_BYTE};
pub use build::of_build;

/// The sentence for a bug of `function`'s, which showed in `call`.
pub fn of_call(bug: &Bug, function: Function, call: &Call, interface: Interface) -> String {
    let name = interface.name(function);
    match &bug.symptom {
        &Symptom::WrongValue { found, due } if matches!(function, Function::Helper(_)) => {
            let (found, due) = (answer(call, found), answer(call, due));
            format!("{} returns {found}, and should return {due}", call.about)
        }
        Symptom::MissingReturn { name: ended, .. } if *ended == name => {
            format!("{name} ends here, and returns no value")
        }
        Symptom::Program { fault, .. } => format!("the program {}", of_program(fault)),
        _ => format!("{name} {}", does(&bug.symptom, function, call, interface)),
    }
}

fn does(symptom: &Symptom, function: Function, call: &Call, interface: Interface) -> String {
    use Symptom::*;
    match symptom {
        Stopped(why) => stop::does(why),
        EndlessCall => "never gets back from this call".into(),
        Recursion => "runs out of stack, in calls that go deeper and deeper".into(),
        FailsAssert => "fails an assert".into(),
        Exits(code) => format!("calls exit({code}) instead of returning"),
        Exceeds(excess) => format!("was stopped because it {excess}"),
        Disturbs(_) => "keeps the judge from using its own files".into(),
        Vanishes => "ends the process without returning".into(),

        &WrongValue { found, due } => {
            let is_cell_given = matches!(call.arguments, Arguments::Cell { .. });
            let cell = if is_cell_given { "that cell" } else { "the cell ahead of the snake" };
            format!("returns {}, but {cell} holds {}", literal(found as u8), literal(due as u8))
        }
        RejectsRightHelper => format!("returns false for {}", call.about),
        MissesWrongHelper(_) => format!("does not catch {}", call.about),
        NotNull if function == Function::ReadLine => {
            "does not return NULL at the end of the stream".into()
        }
        NotNull => "does not return NULL for a file that does not exist".into(),
        NotTheSameGame => "does not return the game that it was given".into(),
        WrongLine { same, found, due } => wrong_line(*same, found, due),
        MissingReturn { name, .. } => {
            format!("uses the value of {name}, which ends here and returns none")
        }

        BadPointer { subject: Subject::Returned, target: PointerTarget::Null } => match function {
            Function::ReadLine => "returns NULL before the end of the stream".into(),
            _ => "returns NULL instead of a game".into(),
        },
        &BadPointer { subject, target } => format!("{} {}", hands(subject, function), is(target)),
        &DanglingSnakes(target) => format!("leaves a `snakes` that {}", is(target)),
        SharedRow(row) => {
            format!("leaves a row, board[{row}], that is the same memory as an earlier row")
        }
        Unterminated { last, block } => {
            format!("{} has no '\\0' within its {}-byte block", hands(*last, function), block.size)
        }
        &TooSmall { subject, count: items, block } => {
            let what = match subject {
                Subject::Part(GamePart::Board) => format!("the {} of `board`", count(items, "row")),
                Subject::Part(GamePart::Row(row)) => format!("row {row}"),
                Subject::Part(_) => count(items, "snake"),
                _ => "the game".into(),
            };
            let size = count(block.size, "byte");
            match block.offset {
                0 => format!("leaves {what} in a block of {size}, which is too small"),
                offset => format!(
                    "lets {what} start at byte {offset} of a block of {size}, and the rest of that is too small"
                ),
            }
        }
        NeverSets(part) => format!("leaves {} with no value", part.name(interface)),
        &WrongPart { part, found, due } => {
            let (name, found, due) =
                (part.name(interface), part_value(part, found), part_value(part, due));
            match part {
                GamePart::Cell { .. } => {
                    format!("leaves {found} at {name}, and it should be {due}")
                }
                _ => format!("leaves {name} at {found}, and it should be {due}"),
            }
        }
        &RowLength { row, found, due, is_cut, .. } => {
            let (length, or_more) = (count(found, "column"), if is_cut { " or more" } else { "" });
            format!("leaves board[{row}] with {length}{or_more}, and it should have {due}")
        }
        WrongRowEnd { row, end, .. } => {
            format!("leaves a row, board[{row}], that {}", end.describe())
        }
        SnakesNotNull => "should leave `snakes` NULL".into(),
        &FoodCount { calls, meals } => {
            let (times, eaten) = (count(calls, "time"), count(meals, "fruit"));
            format!("calls the add_food that it was given {times}, in a tick that eats {eaten}")
        }

        ClosesStream => "closes the stream that it was given".into(),
        PrintsNothing { .. } if function == Function::Print => {
            "writes nothing to the stream that it was given".into()
        }
        PrintsNothing { .. } => "writes no board".into(),
        NoOutputFile => "does not create the output file".into(),
        LeavesOldOutput => "leaves the output file as it was".into(),
        AppendsToOldOutput => {
            "writes after the output file's old text, instead of replacing it".into()
        }
        WrongText { row, column, found, due, .. } => {
            let at = format!("row {row}, column {column}");
            // What `main` writes often goes to a file.
            let prints = if function == Function::Main { "writes" } else { "prints" };
            match (found.first(), *due) {
                (Some(&found), Some(due)) => {
                    format!(
                        "{prints} {} at {at}, and it should be {}",
                        literal(found),
                        literal(due)
                    )
                }
                (Some(_), None) => format!("{prints} {} after the last row", quoted(found)),
                (None, _) => format!("stops writing at {at}, before the board's end"),
            }
        }
        ExitCode(code) if call.text.is_none() => {
            format!("exits with code {code} for a missing file, and should return -1")
        }
        ExitCode(code) => format!("exits with code {code}, and should return 0"),

        Symptom::Leak(leak) => leaks(leak, function),
        OpenFile => "never closes a file that it opens".into(),
        WastefulRow { bytes, row } => {
            wastes(function, &format!("{bytes} bytes for a row of {row}"))
        }
        WastefulBoard { bytes, needed } => {
            wastes(function, &format!("{bytes} bytes for a board that needs about {needed}"))
        }

        Program { fault, .. } => of_program(fault),
        Build(fault) => of_build(fault),
    }
}

/// A helper's answer as the student's function returns it.
fn answer(call: &Call, value: i64) -> String {
    match (call.function.returns(), call.arguments) {
        (Returns::Moved, Arguments::Glyph { from, .. }) => {
            value.saturating_add(from as i64).to_string()
        }
        (Returns::Truth, _) => (value != 0).to_string(),
        _ => literal(value as u8),
    }
}

fn wrong_line(same: usize, found: &[u8], due: &[u8]) -> String {
    match (found, due) {
        ([], b"\n") if same == 1 => "drops the newline from the line that it returns".into(),
        ([], _) => format!("returns only the first {} of the line", count(same, "character")),
        ([UNSET_BYTE, ..], []) => "returns a line with no '\\0' after its newline".into(),
        ([UNSET_BYTE, ..], _) => format!("returns a line in which index {same} was never set"),
        (_, []) => format!("returns {} after the line's newline", quoted(found)),
        _ => {
            let (found, due) = (quoted(found), quoted(due));
            format!("returns a line with {found} at index {same}, where {due} belongs")
        }
    }
}

/// The start of a sentence on a pointer that the function hands over.
fn hands(subject: Subject, function: Function) -> String {
    match subject {
        Subject::Part(GamePart::Row(row) | GamePart::Cell { row, .. }) => {
            format!("leaves a row, board[{row}], that")
        }
        Subject::Part(GamePart::Board) => "leaves a `board` that".into(),
        Subject::Part(_) => "leaves a `snakes` that".into(),
        Subject::Game => "leaves a game that".into(),
        _ if function == Function::ReadLine => "returns a line that".into(),
        _ => "returns a game that".into(),
    }
}

/// Why a pointer to `target` must not be handed over.
fn is(target: PointerTarget) -> &'static str {
    match target {
        PointerTarget::Null => "is NULL",
        PointerTarget::Unset => "has no value",
        PointerTarget::Local => "is a local variable",
        PointerTarget::Global => "is a global or static variable",
        PointerTarget::Constant => "is a string literal or a constant",
        PointerTarget::Elsewhere => "is not on the heap",
        PointerTarget::Heap(block) if block.is_freed => stop::fate(block),
        PointerTarget::Heap(_) => "is the same memory as in an earlier call",
    }
}

fn leaks(leak: &Leak, function: Function) -> String {
    let blocks = count(leak.blocks, "block");
    let size = match leak.bytes {
        0 => format!("{blocks} of size 0"),
        bytes => format!("{} in {blocks}", count(bytes, "byte")),
    };
    match function {
        _ if leak.spare_of.is_some() => {
            format!("puts {size} past the last row of `board`, where nothing frees it")
        }
        Function::Free => format!("does not free {size}"),
        Function::Main => format!("ends without freeing {size}"),
        _ => format!("leaks {size}"),
    }
}

fn wastes(function: Function, how_much: &str) -> String {
    match function {
        Function::ReadLine => format!("hands load_board {how_much}, and they are kept"),
        _ => format!("keeps {how_much}"),
    }
}

fn of_program(fault: &ProgramFault) -> String {
    match fault {
        ProgramFault::Crash(signal) => format!("crashes ({signal})"),
        ProgramFault::ExitCode(code) => format!("exits with code {code}"),
        ProgramFault::NoOutputFile => "does not create the output file".into(),
        ProgramFault::WrongBoard => "writes a wrong board".into(),
    }
}
