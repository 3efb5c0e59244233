//! Working out a project's edition from what its sources declare.

use std::collections::BTreeSet;

use super::code::Code;
use super::sources::Sources;
use crate::grade::course::{CourseEdition, Function, Interface, files};

/// What the compiler has said about calling the student's functions as the course does.
#[derive(Debug, Default)]
pub struct Signatures {
    /// Whether it refused our first guess at whether `load_board` takes a file's name or a stream.
    pub is_load_guess_wrong: bool,
    /// The functions whose calls it refused.
    pub misfits: BTreeSet<Function>,
}

pub fn read_interface(sources: &Sources, code: &Code, signatures: &Signatures) -> Interface {
    let edition = read_edition(code);
    let is_current = edition == CourseEdition::Current;
    let text = |name| sources.peek(&sources.beside_game(name));
    let guess = match code.definition("load_board") {
        Some(loader) => loader.signature.contains("char"),
        None => edition == CourseEdition::Sp22,
    };
    let loads_by_name = if signatures.is_load_guess_wrong { !guess } else { guess };
    let has_read_line = match text(files::UNIT_TESTS) {
        Some(unit_tests) => unit_tests.contains("read_line"),
        // Before `read_line` was a task, some students gave that name to a helper of their own.
        None => {
            let fits = !signatures.misfits.contains(&Function::ReadLine);
            !loads_by_name && fits && code.exports.contains_key("read_line")
        }
    };
    let has_stdin = text(files::MAIN).is_some_and(|main| main.contains("\"--stdin\""));
    let has_x_and_y =
        has_field(code, "snake_t", "tail_x") && !has_field(code, "snake_t", "tail_col");
    Interface {
        edition,
        has_x_and_y,
        loads_by_name,
        has_read_line: is_current || (edition == CourseEdition::Middle && has_read_line),
        has_stdin: is_current || (!loads_by_name && has_stdin),
        coordinate_tests: if has_x_and_y { None } else { coordinate_tests(code) },
    }
}

/// The editions differ in the name and the fields of the game's struct.
fn read_edition(code: &Code) -> CourseEdition {
    let state = code.structs.get("game_state_t");
    let has_game = code.structs.contains_key("game_t") || code.mentions("create_default_game");
    let has_num_rows = state.is_some_and(|fields| fields.contains("num_rows"));
    if state.is_none() && has_game {
        CourseEdition::Current
    } else if has_field(code, "game_state_t", "x_size") && !has_num_rows {
        CourseEdition::Sp22
    } else {
        CourseEdition::Middle
    }
}

/// Whether the struct `owner` has `field`. If its header is missing, any use of the name counts.
fn has_field(code: &Code, owner: &str, field: &str) -> bool {
    match code.structs.get(owner) {
        Some(fields) => fields.contains(field),
        None => code.mentions(field),
    }
}

/// The names of the tests of `get_next_row` and `get_next_col`, if they are named after x and y.
/// The Fall 2022 starter names them so without saying which is which, so look at what each calls.
fn coordinate_tests(code: &Code) -> Option<[&'static str; 2]> {
    const X: &str = "test_get_next_x";
    const Y: &str = "test_get_next_y";
    if code.mentions("test_get_next_row") || !code.mentions(X) {
        return None;
    }
    let calls =
        |test, helper| code.definition(test).is_some_and(|test| test.uses.contains_key(helper));
    let only_x_tests_rows = calls(X, "get_next_row") && !calls(Y, "get_next_row");
    let only_y_tests_columns = calls(Y, "get_next_col") && !calls(X, "get_next_col");
    Some(if only_x_tests_rows || only_y_tests_columns { [X, Y] } else { [Y, X] })
}
