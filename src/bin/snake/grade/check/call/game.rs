//! Checking the game that a call leaves: its memory, its board and its snakes.

use snake::judge::count;

use super::context::CallContext;
use super::memory::{bad_pointer, unterminated};
use crate::grade::course::{CourseEdition, Function, Parameter, Returns, State, Step};
use crate::grade::driver::record::{GameDump, Return, Target, UNSET_BYTE, UNSET_WORDS};
use crate::grade::finding::{Finding, WrongBoard};
use crate::grade::help::Help;
use crate::memory_error::MemoryErrorKind::{Overflow, Unset};

/// The first way in which the game is not as it should be.
pub fn check(cx: &CallContext<'_>, returned: &Return) -> Option<Finding> {
    let (expected, pointer) = (cx.call.game.as_ref()?, returned.pointer.unwrap_or(Target::Null));
    if makes_game(cx) && matches!(pointer, Target::Null) {
        return Some(cx.wrong("returns NULL instead of a game"));
    }
    let does = if makes_game(cx) { "returns a game that" } else { "leaves a game that" };
    if let Some(finding) = returned.pointer.and_then(|it| bad_pointer(cx, does, it, makes_game(cx)))
    {
        return Some(finding);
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

fn never_sets(cx: &CallContext<'_>, field: &str) -> Finding {
    cx.finding(Unset, format!("never sets {field}")).help(Help::UnsetField)
}

fn too_small(cx: &CallContext<'_>, what: &str, target: Target) -> Finding {
    let Target::Heap(block) = target else {
        return cx.wrong(format!("leaves {what} unreadable"));
    };
    let size = count(block.size, "byte");
    let does = format!("leaves {what} in a block of {size}, which is too small");
    cx.finding(Overflow, does).at(cx.locate(block.allocated_at)).help(Help::BlockSize)
}

fn memory_of_rows(cx: &CallContext<'_>, game: &GameDump) -> Option<Finding> {
    if UNSET_WORDS.contains(&game.height) {
        return Some(never_sets(cx, cx.shared.project.interface.height_field()));
    } else if game.width.is_some_and(|width| UNSET_WORDS.contains(&width)) {
        return Some(never_sets(cx, "x_size"));
    } else if game.height == 0 {
        return None;
    } else if let Some(bad) = bad_pointer(cx, "leaves a `board` that", game.board, makes_game(cx)) {
        return Some(bad);
    }
    let Some(row) = &game.bad_row else {
        let rows = format!("the {} of `board`", count(game.height as usize, "row"));
        return (game.rows_that_fit < game.height).then(|| too_small(cx, &rows, game.board));
    };
    let does = format!("leaves a row, board[{}] of {}, that", row.index, game.height);
    Some(if row.is_shared {
        cx.wrong(format!("{does} is the same memory as an earlier row")).help(Help::SharedRows)
    } else if let Some(finding) = bad_pointer(cx, &does, row.target, false) {
        finding
    } else if game.width.is_some() {
        too_small(cx, &format!("row {}", row.index), row.target)
    } else {
        unterminated(cx, &does, row.target)
    })
}

fn board(cx: &CallContext<'_>, game: &GameDump, expected: &State) -> Option<Finding> {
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
            return Some(never_sets(cx, &format!("board[{row}][{column}]")).help(Help::UnsetCell));
        }
    }
    let does = if makes_game(cx) {
        "returns the wrong board"
    } else if cx.takes(Parameter::GameToMove) {
        "leaves the wrong board"
    } else {
        "changes the board, which it should only read"
    };
    let (expected, is_a_tick) = (expected.text.clone(), cx.call.function == Function::Update);
    let wrong_board = Some(WrongBoard { expected, actual: actual.into(), is_a_tick });
    Some(Finding { wrong_board, ..cx.wrong(does) })
}

fn row_ends(cx: &CallContext<'_>, game: &GameDump) -> Option<Finding> {
    let (function, edition) = (cx.call.function, cx.shared.project.interface.edition);
    let given = cx.case.steps.iter().find_map(|step| match step {
        Step::Give(_, row_end) if function == cx.case.function => Some(vec![*row_end]),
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
    Some(cx.wrong(format!("leaves a row, board[{row}], that {}", row_end.describe())).help(help))
}

fn snakes(cx: &CallContext<'_>, game: &GameDump, expected: &State) -> Option<Finding> {
    let (found, due) = (game.snake_count, expected.snakes.len());
    let is_load = cx.call.function == Function::Load;
    if is_load && !cx.shared.conventions.must_clear_snakes {
        None
    } else if UNSET_WORDS.contains(&found) {
        let has_neither = matches!(game.snake_array, Target::Unset);
        Some(never_sets(cx, if has_neither { "num_snakes or snakes" } else { "num_snakes" }))
    } else if found as usize != due {
        Some(cx.wrong(format!("leaves num_snakes at {found}, and it should be {due}")))
    } else if due > 0 {
        let is_short = game.snakes.len() < due;
        bad_pointer(cx, "leaves a `snakes` that", game.snake_array, makes_game(cx))
            .or_else(|| is_short.then(|| too_small(cx, &count(due, "snake"), game.snake_array)))
            .or_else(|| snake_fields(cx, game, expected))
    } else {
        match game.snake_array {
            Target::Unset => Some(never_sets(cx, "snakes")),
            Target::Heap(_) | Target::Elsewhere if is_load => {
                Some(cx.wrong("should leave `snakes` NULL"))
            }
            _ => None,
        }
    }
}

fn snake_fields(cx: &CallContext<'_>, game: &GameDump, expected: &State) -> Option<Finding> {
    const LIVE: usize = 4;
    expected.snakes.iter().zip(&game.snakes).enumerate().find_map(|(number, (snake, found))| {
        let (tail, head) = (snake.tail, snake.head?);
        let due = [tail.row, tail.column, head.row, head.column, snake.is_alive.into()];
        let index = (0..due.len()).find(|&index| due[index] != found[index] as usize)?;
        let name = cx.shared.project.interface.snake_fields().get(index).copied().unwrap_or("live");
        let (field, due, found) = (format!("snakes[{number}].{name}"), due[index], found[index]);
        Some(if UNSET_WORDS.contains(&found) || index == LIVE && found > 1 {
            never_sets(cx, &field)
        } else if index == LIVE {
            cx.wrong(format!("leaves {field} {}, and it should be {}", found != 0, due != 0))
        } else {
            cx.wrong(format!("leaves {field} at {found}, and it should be {due}"))
        })
    })
}
