//! Telling the edition from what the sources declare.

use super::code::{Code, Definition};
use super::sources::Sources;
use crate::grade::course::{CourseEdition, Interface, files};

/// `game` and `tests` are what the game's source and `custom_tests.c` hold.
pub fn read_interface(sources: &Sources, game: &Code, tests: Option<&Code>) -> Interface {
    let edition = if game.mentions("create_default_game") {
        CourseEdition::Current
    } else if game.mentions("x_size") && !game.mentions("head_to_body") {
        CourseEdition::Sp22
    } else {
        CourseEdition::Middle
    };
    let text = |name| sources.text(&sources.beside_game(name)?);
    let loader = game.definition("load_board");
    let loads_by_name = loader.map_or(edition == CourseEdition::Sp22, |found| !found.takes("FILE"));
    // Before it was a task, students wrote helpers of this name that do something else.
    let is_like_the_task =
        |found: &Definition| found.takes("FILE") && found.parameters.len() == 1 && !found.is_static;
    let has_read_line = match text(files::UNIT_TESTS) {
        Some(unit_tests) => unit_tests.contains("read_line"),
        None => !loads_by_name && game.definition("read_line").is_some_and(is_like_the_task),
    };
    let has_stdin = text(files::MAIN).is_some_and(|main| main.contains("\"--stdin\""));
    let has_x_and_y = game.mentions("tail_x") && !game.mentions("tail_col");
    let is_current = edition == CourseEdition::Current;
    Interface {
        edition,
        has_x_and_y,
        loads_by_name,
        has_read_line: is_current || edition == CourseEdition::Middle && has_read_line,
        has_stdin: is_current || !loads_by_name && has_stdin,
        coordinate_tests: tests.filter(|_| !has_x_and_y).and_then(coordinate_tests),
    }
}

/// The Fall 2022 starter tests `get_next_row` and `get_next_col` under the names of x and y, and
/// does not say which is which. So this goes by what each test calls.
fn coordinate_tests(tests: &Code) -> Option<[&'static str; 2]> {
    let [y, x] = ["test_get_next_y", "test_get_next_x"];
    let calls = |test, helper| tests.definition(test).is_some_and(|found| found.uses(helper));
    let is_crossed = !calls(y, "get_next_row") && calls(x, "get_next_row")
        || !calls(x, "get_next_col") && calls(y, "get_next_col");
    let has_old_names = !tests.mentions("test_get_next_row") && tests.mentions(x);
    has_old_names.then_some(if is_crossed { [x, y] } else { [y, x] })
}
