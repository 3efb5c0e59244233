//! Telling the edition from what the sources declare.

use std::collections::BTreeSet;

use super::code::Code;
use super::sources::Sources;
use crate::grade::course::{CourseEdition, Function, Interface, files};

/// What the compiler has said about calling the student's functions as the course does.
#[derive(Debug, Default)]
pub struct Signatures {
    /// Whether it refused our first guess at what `load_board` takes.
    pub is_load_the_other_way: bool,
    /// The functions whose calls it refused.
    pub misfits: BTreeSet<Function>,
}

pub fn read_interface(sources: &Sources, code: &Code, signatures: &Signatures) -> Interface {
    // The header's structs tell the edition. Without a header, any use of a name has to do.
    let has_field = |owner: &str, field: &str| match code.structs.get(owner) {
        Some(fields) => fields.contains(field),
        None => code.mentions(field),
    };
    let is_current = !code.structs.contains_key("game_state_t")
        && (code.structs.contains_key("game_t") || code.mentions("create_default_game"));
    let edition = match has_field("game_state_t", "x_size") {
        _ if is_current => CourseEdition::Current,
        true if !code.structs.get("game_state_t").is_some_and(|it| it.contains("num_rows")) => {
            CourseEdition::Sp22
        }
        _ => CourseEdition::Middle,
    };
    let text = |name| sources.peek(&sources.beside_game(name));
    let guess = match code.definition("load_board") {
        Some(loader) => loader.signature.contains("char"),
        None => edition == CourseEdition::Sp22,
    };
    let loads_by_name = guess != signatures.is_load_the_other_way;
    let has_read_line = match text(files::UNIT_TESTS) {
        Some(unit_tests) => unit_tests.contains("read_line"),
        // Before it was a task, students wrote helpers of this name that do something else.
        None => {
            let fits = !signatures.misfits.contains(&Function::ReadLine);
            !loads_by_name && fits && code.exports.contains_key("read_line")
        }
    };
    let has_stdin = text(files::MAIN).is_some_and(|main| main.contains("\"--stdin\""));
    let has_x_and_y = has_field("snake_t", "tail_x") && !has_field("snake_t", "tail_col");
    Interface {
        edition,
        has_x_and_y,
        loads_by_name,
        has_read_line: is_current || edition == CourseEdition::Middle && has_read_line,
        has_stdin: is_current || !loads_by_name && has_stdin,
        coordinate_tests: coordinate_tests(code).filter(|_| !has_x_and_y),
    }
}

/// The Fall 2022 starter tests `get_next_row` and `get_next_col` under the names of x and y, and
/// does not say which is which. So this goes by what each test calls.
fn coordinate_tests(code: &Code) -> Option<[&'static str; 2]> {
    let [y, x] = ["test_get_next_y", "test_get_next_x"];
    let calls = |test, helper| code.definition(test).is_some_and(|it| it.uses.contains_key(helper));
    let is_crossed = !calls(y, "get_next_row") && calls(x, "get_next_row")
        || !calls(x, "get_next_col") && calls(y, "get_next_col");
    let has_old_names = !code.mentions("test_get_next_row") && code.mentions(x);
    has_old_names.then_some(if is_crossed { [x, y] } else { [y, x] })
}
