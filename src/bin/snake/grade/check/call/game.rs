//! Checking the game that a call leaves: its memory, its board and its snakes.

use std::fmt::Display;

use snake::judge::count;

use super::context::CallContext;
use super::memory::{bad_pointer, unterminated};
use crate::grade::course::glyphs::literal;
use crate::grade::course::{
    CaseStep, CourseEdition, Function, GamePart, GameState, Parameter, Returns,
};
use crate::grade::driver::record::{GameDump, PointerTarget, Return, UNSET_BYTE, UNSET_WORDS};
use crate::grade::finding::{Finding, Subject, WrongBoard};
use crate::grade::help::Help;
use crate::memory_error::MemoryErrorKind::{Overflow, Unset};

/// The first way in which the game is not as it should be.
pub fn check(cx: &CallContext<'_>, returned: &Return) -> Option<Finding> {
    let (expected, pointer) =
        (cx.call.game.as_ref()?, returned.pointer.unwrap_or(PointerTarget::Null));
    if makes_game(cx) && matches!(pointer, PointerTarget::Null) {
        return Some(cx.wrong("returns NULL instead of a game").about(Subject::Returned));
    }
    let does = if makes_game(cx) { "returns a game that" } else { "leaves a game that" };
    if let Some(finding) = returned.pointer.and_then(|it| bad_pointer(cx, does, it, makes_game(cx)))
    {
        return Some(finding.about(Subject::Returned));
    }
    let Some(game) = &returned.game else {
        return Some(too_small(cx, "the game", pointer));
    };
    memory_of_rows(cx, game)
        .or_else(|| board(cx, game, expected))
        .or_else(|| row_ends(cx, game))
        .or_else(|| snakes(cx, game, expected))
}

fn makes_game(cx: &CallContext<'_>) -> bool {
    cx.call.function.returns() == Returns::NewGame
}

fn never_sets(cx: &CallContext<'_>, part: GamePart) -> Finding {
    let does = format!("never sets {}", part.name(cx.shared.project.interface));
    cx.finding(Unset, does).help(Help::UnsetField).about(Subject::Part(part))
}

fn wrong_number(
    cx: &CallContext<'_>,
    part: GamePart,
    found: impl Display,
    due: impl Display,
) -> Finding {
    let name = part.name(cx.shared.project.interface);
    cx.wrong(format!("leaves {name} at {found}, and it should be {due}")).about(Subject::Part(part))
}

fn too_small(cx: &CallContext<'_>, what: &str, target: PointerTarget) -> Finding {
    let PointerTarget::Heap(block) = target else {
        return cx.wrong(format!("leaves {what} unreadable"));
    };
    let (size, origin) = (count(block.size, "byte"), cx.locate(block.allocated_at));
    let does = format!("leaves {what} in a block of {size}, which is too small");
    Finding { block_origin: origin.clone(), ..cx.finding(Overflow, does).at(origin) }
}

fn memory_of_rows(cx: &CallContext<'_>, game: &GameDump) -> Option<Finding> {
    if UNSET_WORDS.contains(&game.height) {
        return Some(never_sets(cx, GamePart::Height));
    } else if game.width.is_some_and(|width| UNSET_WORDS.contains(&width)) {
        return Some(never_sets(cx, GamePart::Width));
    } else if game.height == 0 {
        return None;
    } else if let Some(bad) = bad_pointer(cx, "leaves a `board` that", game.board, makes_game(cx)) {
        return Some(bad.about(Subject::Part(GamePart::Board)));
    }
    let Some(row) = &game.bad_row else {
        let rows = format!("the {} of `board`", count(game.height as usize, "row"));
        let finding = || too_small(cx, &rows, game.board).about(Subject::Part(GamePart::Board));
        return (game.rows_that_fit < game.height).then(finding);
    };
    let does = format!("leaves a row, board[{}] of {}, that", row.index, game.height);
    let finding = if row.is_shared {
        cx.wrong(format!("{does} is the same memory as an earlier row")).help(Help::SharedRows)
    } else if let Some(finding) = bad_pointer(cx, &does, row.target, false) {
        finding
    } else if game.width.is_some() {
        too_small(cx, &format!("row {}", row.index), row.target)
    } else {
        let last = |column| Subject::Part(GamePart::Cell { row: row.index, column });
        return Some(unterminated(cx, &does, row.target, last));
    };
    Some(finding.about(Subject::Part(GamePart::Row(row.index))))
}

fn board(cx: &CallContext<'_>, game: &GameDump, expected: &GameState) -> Option<Finding> {
    let mut actual = Vec::with_capacity(game.rows.0.len());
    for (cells, _) in game.rows() {
        actual.extend_from_slice(cells);
        actual.push(b'\n');
    }
    if actual == *expected.text && game.height as usize == expected.height() {
        return None;
    }
    for (row, (cells, _)) in game.rows().enumerate() {
        if let Some(column) = memchr::memchr(UNSET_BYTE, cells) {
            return Some(never_sets(cx, GamePart::Cell { row, column }).help(Help::UnsetCell));
        }
    }
    let mut finding = first_difference(cx, game, expected);
    if !makes_game(cx) && !cx.takes(Parameter::GameToMove) {
        finding.notes.push("this function should only read the board".to_owned());
    }
    let (expected, is_a_tick) = (expected.text.clone(), cx.call.function == Function::Update);
    let wrong_board = WrongBoard { expected, actual: actual.into(), is_printed: false, is_a_tick };
    let wrong_board = cx.is_whole(&game.rows.0).then_some(wrong_board);
    Some(Finding { wrong_board, ..finding })
}

/// Names the first way in which two boards that are known to differ do so.
fn first_difference(cx: &CallContext<'_>, game: &GameDump, expected: &GameState) -> Finding {
    let mut rows = game.rows().map(|(cells, _)| cells).zip(expected.rows()).enumerate();
    let differing = rows.find(|(_, (found, due))| found != due);
    let Some((row, (found, due))) = differing.filter(|_| game.height as usize == expected.height())
    else {
        return wrong_number(cx, GamePart::Height, game.height, expected.height());
    };
    let column = found.iter().zip(due).take_while(|(found, due)| found == due).count();
    let does = if found.len() == due.len() {
        let (found, due) = (literal(found[column]), literal(due[column]));
        format!("leaves {found} at board[{row}][{column}], and it should be {due}")
    } else {
        let length = count(found.len(), "column");
        let or_more = if cx.is_whole(found) { "" } else { " or more" };
        format!("leaves board[{row}] with {length}{or_more}, and it should have {}", due.len())
    };
    cx.wrong(does).about(Subject::Part(GamePart::Cell { row, column }))
}

fn row_ends(cx: &CallContext<'_>, game: &GameDump) -> Option<Finding> {
    let (function, edition) = (cx.call.function, cx.shared.project.interface.edition);
    let given = cx.case.steps.iter().find_map(|step| match step {
        CaseStep::Give(_, row_end) if function == cx.case.function => Some(vec![*row_end]),
        _ => None,
    });
    let allowed = match makes_game(cx) {
        true => cx.shared.conventions.allowed_row_ends.clone(),
        false => given.unwrap_or_else(|| edition.row_ends()),
    };
    let first = game.rows().next()?.1;
    // In Spring 2022 rows may share one block, where a row is followed by the next or by nothing.
    let checked = if edition == CourseEdition::Sp22 { 1 } else { usize::MAX };
    let mut ends = game.rows().take(checked).map(|(_, row_end)| row_end).enumerate();
    let (row, row_end) = ends.find(|(_, it)| *it != first || !allowed.contains(it))?;
    let help = match function {
        _ if edition == CourseEdition::Current => Help::RowsEndInNewline,
        Function::Load if row == 0 => Help::LoadedRowsLikeDefault,
        Function::CreateDefault if row == 0 => Help::RowsLikeLoaded,
        _ => Help::RowsEndAlike,
    };
    let end = GamePart::Cell { row, column: game.rows().nth(row)?.0.len() };
    let does = format!("leaves a row, board[{row}], that {}", row_end.describe());
    Some(cx.wrong(does).help(help).about(Subject::Part(end)))
}

fn snakes(cx: &CallContext<'_>, game: &GameDump, expected: &GameState) -> Option<Finding> {
    let (found, due) = (game.snake_count, expected.snakes.len());
    let (is_load, array) = (cx.call.function == Function::Load, Subject::Part(GamePart::Snakes));
    if is_load && !cx.shared.conventions.must_clear_snakes {
        None
    } else if UNSET_WORDS.contains(&found) {
        let mut finding = never_sets(cx, GamePart::SnakeCount);
        finding.message +=
            if matches!(game.snake_array, PointerTarget::Unset) { " or snakes" } else { "" };
        Some(finding)
    } else if found as usize != due {
        Some(wrong_number(cx, GamePart::SnakeCount, found, due))
    } else if due > 0 {
        let is_short = game.snakes.len() < due;
        bad_pointer(cx, "leaves a `snakes` that", game.snake_array, makes_game(cx))
            .or_else(|| is_short.then(|| too_small(cx, &count(due, "snake"), game.snake_array)))
            .map(|finding| finding.about(array))
            .or_else(|| snake_fields(cx, game, expected))
    } else {
        match game.snake_array {
            PointerTarget::Unset => Some(never_sets(cx, GamePart::Snakes)),
            PointerTarget::Null => None,
            _ => is_load.then(|| cx.wrong("should leave `snakes` NULL").about(array)),
        }
    }
}

fn snake_fields(cx: &CallContext<'_>, game: &GameDump, expected: &GameState) -> Option<Finding> {
    const LIVE: usize = 4;
    expected.snakes.iter().zip(&game.snakes).enumerate().find_map(|(number, (snake, found))| {
        let due = snake.numbers()?;
        let field = (0..due.len()).find(|&field| due[field] != found[field] as usize)?;
        let (part, due, found) = (GamePart::SnakeField { number, field }, due[field], found[field]);
        Some(if UNSET_WORDS.contains(&found) || field == LIVE && found > 1 {
            never_sets(cx, part)
        } else if field == LIVE {
            wrong_number(cx, part, found != 0, due != 0)
        } else {
            wrong_number(cx, part, found, due)
        })
    })
}
