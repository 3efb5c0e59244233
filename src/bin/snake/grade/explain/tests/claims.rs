//! Reading each `what:` line as a student does, and checking it against the boards.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use snake::judge::compare::Comparison;
use snake::judge::{Problem, quoted};
use snake::{Board, Cell, Game, Loader, Position};

use crate::grade::course::CourseEdition;

/// Returns how many claims there were.
pub fn check(before: &[u8], comparison: &Comparison) -> usize {
    let Ok(before) = CourseEdition::Current.boards().game(before) else {
        return 0;
    };
    let mut count = 0;
    for finding in &comparison.findings {
        if let Some(is_true) = holds(&finding.message, &before, comparison) {
            let [before, actual] = [before.board(), &comparison.actual].map(Board::as_bytes);
            let [before, actual] = [before, actual].map(String::from_utf8_lossy);
            assert!(is_true, "{}\n{before}\n{actual}", finding.message);
            count += 1;
        }
    }
    count
}

/// `None` for a sentence that is not about the snakes.
fn holds(claim: &str, before: &Game, comparison: &Comparison) -> Option<bool> {
    let Comparison { expected, actual, .. } = comparison;
    let is_as_expected = |at| actual.cell(at) == expected.cell(at);
    let after = || Game::new(expected.try_clone().unwrap()).unwrap();
    if let Some((_, cells)) = claim.split_once("there is `") {
        let at = position(claim.split_once("but at ")?.1);
        let [found, due] =
            [actual, expected].map(|board| quoted(&board.row(at.row).unwrap()[at.column..][..1]));
        let has_right_ends =
            after().snakes().all(|snake| is_as_expected(snake.tail) && is_as_expected(snake.head));
        let names_the_cell = format!("`{cells}") == format!("{found} where {due} belongs");
        return Some(
            names_the_cell && (has_right_ends || !claim.starts_with("every snake's ends")),
        );
    } else if claim.starts_with("the snakes are right") {
        let is_open = |board: &Board, at| matches!(board.cell(at), Some(Cell::Empty | Cell::Fruit));
        return Some(
            comparison.differences().all(|at| is_open(actual, at) && is_open(expected, at)),
        );
    }

    let number = claim.strip_prefix("snake ")?.split(' ').next()?.parse().ok()?;
    let (snake, cells) = (before.snake(number)?, Vec::from_iter(before.cells(number)));
    let toward = snake.direction?;
    let ahead = |steps| (0..steps).try_fold(snake.head, |at, _| at.step(toward));
    let has_head =
        |steps| ahead(steps).is_some_and(|at| actual.cell(at) == Some(Cell::Head(toward)));
    let has_tail = |steps: usize| matches!(actual.cell(cells[steps]), Some(Cell::Tail(_)));
    let is_dead = actual.cell(snake.head) == Some(Cell::DeadHead);
    // A mistake that gives this very board has the snake move, though a later one may run over it.
    let is_replayed = !comparison.mistakes.is_empty();
    let has_erased_itself =
        ahead(1) == Some(snake.tail) && actual.cell(snake.tail) == Some(Cell::Empty);
    Some(match claim.rsplit_once(", but ")?.1.split(':').next()? {
        "it moved" => is_replayed || (has_head(1) || has_erased_itself) && has_tail(1),
        "it moved without growing" => has_head(1) && has_tail(1),
        "it grew" | "it moved and grew" => has_head(1) && has_tail(0),
        "it grew by two cells" => has_head(2) && has_tail(0),
        "its head moved twice, and its tail once" => has_head(2) && has_tail(1),
        "it moved twice" => has_head(2) && has_tail(2),
        "it died" => is_dead,
        "it died, and another snake has that cell" => is_dead && actual.cell(ahead(1)?)?.is_snake(),
        "its tail moved up as it died" => is_dead && has_tail(1),
        "it is unchanged" => cells.iter().all(|&at| actual.cell(at) == before.board().cell(at)),
        other => panic!("nothing checks the claim `{other}`"),
    })
}

/// The position that `text` starts with, such as `(1, 4)`.
fn position(text: &str) -> Position {
    let (row, column) = text[1..text.find(')').unwrap()].split_once(", ").unwrap();
    Position::new(row.parse().unwrap(), column.parse().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The actual board has none, one or two ticks, and a few of the cells that those change are
    /// then given another glyph.
    #[test]
    fn each_claim_on_a_damaged_board_holds(
        number in 0..300_u64,
        ticks in 0..3_usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..15_usize), 0..3),
    ) {
        let boards = CourseEdition::Current.boards();
        let case = boards.tiny_case(number);
        let mut game = boards.game_with_few_misses(&case.input).unwrap();
        (0..ticks).for_each(|_| game.tick());
        let mut actual = game.board().as_bytes().to_vec();
        let is_in_play = |&at: &usize| !b"# \n".contains(&case.input[at]) || case.input[at] != case.expected[at];
        let in_play = Vec::from_iter((0..actual.len()).filter(is_in_play));
        for (at, glyph) in damage.into_iter().filter(|_| !in_play.is_empty()) {
            actual[*at.get(&in_play)] = b" *wasd^<v>WASDx"[glyph];
        }
        let expected = Loader::new().read(&case.expected[..]).unwrap();
        let mut comparison = Comparison::new(expected, &actual[..]).unwrap();
        comparison.explain(&boards.game(&case.input).unwrap()).unwrap();
        check(&case.input, &comparison);
    }
}
