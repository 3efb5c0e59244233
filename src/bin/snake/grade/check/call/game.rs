//! Checking the game that a call leaves: its memory, its board and its snakes.

use super::context::CallContext;
use super::memory::{bad_pointer, of_size};
use crate::grade::bug::{Bug, Subject, Symptom};
use crate::grade::course::{CaseStep, CourseEdition, Function, GamePart, GameState, Returns};
use crate::grade::driver::record::{GameDump, PointerTarget, Return, UNSET_BYTE, UNSET_WORDS};

/// The first way in which the game is not as it should be.
pub fn check(cx: &CallContext<'_>, returned: &Return) -> Option<Bug> {
    let expected = cx.call.game.as_ref()?;
    let pointer = returned.pointer.unwrap_or_default();
    let subject = if makes_game(cx) { Subject::Returned } else { Subject::Game };
    if let Some(bug) = bad_pointer(cx, subject, pointer, makes_game(cx)) {
        return Some(bug);
    }
    let Some(game) = &returned.game else {
        return Some(too_small(cx, Subject::Game, 1, pointer));
    };
    memory_of_rows(cx, game)
        .or_else(|| board(cx, game, expected))
        .or_else(|| row_ends(cx, game).map(Bug::new))
        .or_else(|| snakes(cx, game, expected))
}

fn makes_game(cx: &CallContext<'_>) -> bool {
    cx.call.function.returns() == Returns::NewGame
}

fn too_small(cx: &CallContext<'_>, subject: Subject, count: usize, target: PointerTarget) -> Bug {
    of_size(cx, target, |block| Symptom::TooSmall { subject, count, block })
}

fn memory_of_rows(cx: &CallContext<'_>, game: &GameDump) -> Option<Bug> {
    let board = Subject::Part(GamePart::Board);
    if UNSET_WORDS.contains(&game.height) {
        return Some(Bug::new(Symptom::NeverSets(GamePart::Height)));
    } else if game.width.is_some_and(|width| UNSET_WORDS.contains(&width)) {
        return Some(Bug::new(Symptom::NeverSets(GamePart::Width)));
    } else if game.height == 0 {
        return None;
    } else if let Some(bug) = bad_pointer(cx, board, game.board, makes_game(cx)) {
        return Some(bug);
    }
    let Some(row) = &game.bad_row else {
        let is_short = game.rows_that_fit < game.height;
        return is_short.then(|| too_small(cx, board, game.height as usize, game.board));
    };
    let subject = Subject::Part(GamePart::Row(row.index));
    Some(if row.is_shared {
        Bug::new(Symptom::SharedRow(row.index))
    } else if let Some(bug) = bad_pointer(cx, subject, row.target, false) {
        bug
    } else if let Some(width) = game.width {
        too_small(cx, subject, width as usize, row.target)
    } else {
        of_size(cx, row.target, |block| {
            let cell = GamePart::Cell { row: row.index, column: block.size.saturating_sub(1) };
            Symptom::Unterminated { last: Subject::Part(cell), block }
        })
    })
}

fn board(cx: &CallContext<'_>, game: &GameDump, expected: &GameState) -> Option<Bug> {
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
            return Some(Bug::new(Symptom::NeverSets(GamePart::Cell { row, column })));
        }
    }
    let wrong_board = cx.is_whole(&game.rows.0).then(|| actual.into());
    Some(Bug { wrong_board, ..Bug::new(first_difference(cx, game, expected)) })
}

/// The first way in which two boards that are known to differ do so.
fn first_difference(cx: &CallContext<'_>, game: &GameDump, expected: &GameState) -> Symptom {
    let (height, due_height) = (game.height as usize, expected.height());
    let mut rows = game.rows().map(|(cells, _)| cells).zip(expected.rows()).enumerate();
    let differing = rows.find(|(_, (found, due))| found != due);
    let (Some((row, (found, due))), true) = (differing, height == due_height) else {
        return Symptom::WrongPart { part: GamePart::Height, found: height, due: due_height };
    };
    let same = found.iter().zip(due).take_while(|(found, due)| found == due).count();
    if found.len() == due.len() {
        let part = GamePart::Cell { row, column: same };
        return Symptom::WrongPart { part, found: found[same].into(), due: due[same].into() };
    }
    let is_cut = !cx.is_whole(found);
    Symptom::RowLength { row, same, found: found.len(), due: due.len(), is_cut }
}

fn row_ends(cx: &CallContext<'_>, game: &GameDump) -> Option<Symptom> {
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
    let mut rows = game.rows().take(checked).enumerate();
    let (row, (cells, end)) = rows.find(|(_, (_, end))| *end != first || !allowed.contains(end))?;
    Some(Symptom::WrongRowEnd { row, column: cells.len(), end })
}

fn snakes(cx: &CallContext<'_>, game: &GameDump, expected: &GameState) -> Option<Bug> {
    let (found, due) = (game.snake_count as usize, expected.snakes.len());
    let is_load = cx.call.function == Function::Load;
    let array = Subject::Part(GamePart::Snakes);
    let symptom = if is_load && !cx.shared.conventions.must_clear_snakes {
        return None;
    } else if UNSET_WORDS.contains(&game.snake_count) {
        Symptom::NeverSets(GamePart::SnakeCount)
    } else if found != due {
        Symptom::WrongPart { part: GamePart::SnakeCount, found, due }
    } else if due == 0 {
        match game.snake_array {
            PointerTarget::Unset => Symptom::NeverSets(GamePart::Snakes),
            PointerTarget::Null => return None,
            _ if is_load => Symptom::SnakesNotNull,
            _ => return None,
        }
    } else if let Some(bug) = bad_pointer(cx, array, game.snake_array, makes_game(cx)) {
        return Some(bug);
    } else if game.snakes.len() < due {
        return Some(too_small(cx, array, due, game.snake_array));
    } else {
        snake_fields(game, expected)?
    };
    Some(Bug::new(symptom))
}

fn snake_fields(game: &GameDump, expected: &GameState) -> Option<Symptom> {
    expected.snakes.iter().zip(&game.snakes).enumerate().find_map(|(number, (snake, found))| {
        let due = snake.numbers()?;
        let field = (0..due.len()).find(|&field| due[field] != found[field] as usize)?;
        let (part, due, found) = (GamePart::SnakeField { number, field }, due[field], found[field]);
        if UNSET_WORDS.contains(&found) || part.is_truth() && found > 1 {
            return Some(Symptom::NeverSets(part));
        }
        Some(Symptom::WrongPart { part, found: found as usize, due })
    })
}
