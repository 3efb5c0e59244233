//! What an edition of the project asks for, and under which names.

use super::code::{Code, Definition, Type};
use super::function::{Function, Helper};
use crate::board::Edition;

/// The editions of the project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// Spring 2025 on: `game_t`.
    Current,
    /// Summer 2022 to 2024: `game_state_t`.
    Middle,
    /// Spring 2022: no head letters.
    Sp22,
}

impl Term {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Current => "current",
            Self::Middle => "su22-fa24",
            Self::Sp22 => "sp22",
        }
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        match self {
            Self::Current => "Spring 2025 on",
            Self::Middle => "Summer 2022 to 2024",
            Self::Sp22 => "Spring 2022",
        }
    }

    /// The rules of its boards.
    pub fn rules(self) -> Edition {
        if self == Self::Sp22 { Edition::Sp22 } else { Edition::Current }
    }
}

/// An edition, with the details that changed from term to term within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interface {
    /// The edition.
    pub term: Term,
    /// Whether a snake's fields are `tail_x` and so on.
    pub has_x_and_y: bool,
    /// Whether `load_board` takes a file's name, and not a stream.
    pub loads_by_name: bool,
    /// Whether `read_line` is a task.
    pub has_read_line: bool,
    /// Whether `main` takes `--stdin`.
    pub has_stdin: bool,
    /// The names of the tests of the row helper and the column helper, where they are not the
    /// helpers' own.
    step_tests: [Option<&'static str>; 2],
}

impl Interface {
    /// Reads the edition off what `game` declares. `main` is the text of `snake.c`, and
    /// `unit_tests` that of the course's tests, where the project has them.
    pub fn of(game: &Code, main: &str, unit_tests: Option<&str>) -> Self {
        let term = if game.mentions("create_default_game") {
            Term::Current
        } else if game.mentions("x_size") && !game.mentions("head_to_body") {
            Term::Sp22
        } else {
            Term::Middle
        };
        let loader = game.definition("load_board");
        let loads_by_name = loader.map_or(term == Term::Sp22, |found| !found.takes("FILE"));
        // Before it was a task, students wrote helpers of this name that do something else.
        let is_like_the_task = |found: &Definition| {
            found.takes("FILE") && found.parameters.len() == 1 && !found.is_static
        };
        let has_read_line = match unit_tests {
            Some(tests) => tests.contains("read_line"),
            None => !loads_by_name && game.definition("read_line").is_some_and(is_like_the_task),
        };
        Self {
            term,
            has_x_and_y: game.mentions("tail_x") && !game.mentions("tail_col"),
            loads_by_name,
            has_read_line: term == Term::Current || term == Term::Middle && has_read_line,
            has_stdin: term == Term::Current || !loads_by_name && main.contains("\"--stdin\""),
            step_tests: [None; 2],
        }
    }

    /// The Fall 2022 starter tests `get_next_row` and `get_next_col` under the names of x and y,
    /// and does not say which is which.
    pub fn with_tests(self, tests: &Code) -> Self {
        let [y, x] = ["test_get_next_y", "test_get_next_x"];
        let calls = |test, helper| tests.definition(test).is_some_and(|found| found.uses(helper));
        let is_crossed = !calls(y, "get_next_row") && calls(x, "get_next_row")
            || !calls(x, "get_next_col") && calls(y, "get_next_col");
        let has_old_names =
            !self.has_x_and_y && !tests.mentions("test_get_next_row") && tests.mentions(x);
        let names = if is_crossed { [x, y] } else { [y, x] };
        Self { step_tests: names.map(|name| has_old_names.then_some(name)), ..self }
    }

    /// The edition's functions, in order.
    pub fn functions(self) -> impl Iterator<Item = Function> {
        Function::all().filter(move |function| match function {
            Function::Test(_) | Function::Helper(Helper::IsHead | Helper::HeadToBody) => {
                self.term != Term::Sp22
            }
            Function::ReadLine => self.has_read_line,
            _ => true,
        })
    }

    /// A function's name in the student's source.
    pub fn name(self, function: Function) -> String {
        let game = if self.term == Term::Current { "game" } else { "state" };
        let step = |row_or_column, y_or_x| match self.term {
            Term::Sp22 => format!("incr_{y_or_x}"),
            _ => format!("get_next_{}", if self.has_x_and_y { y_or_x } else { row_or_column }),
        };
        if let (Function::Test(Helper::NextRow), [Some(name), _])
        | (Function::Test(Helper::NextColumn), [_, Some(name)]) = (function, self.step_tests)
        {
            return name.to_owned();
        }
        let name = match function {
            Function::CreateDefault => return format!("create_default_{game}"),
            Function::Free => return format!("free_{game}"),
            Function::Update => return format!("update_{game}"),
            Function::Test(helper) => {
                return format!("test_{}", self.name(Function::Helper(helper)));
            }
            Function::Helper(Helper::NextRow) => return step("row", "y"),
            Function::Helper(Helper::NextColumn) => return step("col", "x"),
            Function::Helper(Helper::IsTail) => "is_tail",
            Function::Helper(Helper::IsHead) => "is_head",
            Function::Helper(Helper::IsSnake) => "is_snake",
            Function::Helper(Helper::BodyToTail) => "body_to_tail",
            Function::Helper(Helper::HeadToBody) => "head_to_body",
            Function::Print => "print_board",
            Function::NextSquare => "next_square",
            Function::UpdateHead => "update_head",
            Function::UpdateTail => "update_tail",
            Function::ReadLine => "read_line",
            Function::Load => "load_board",
            Function::FindHead => "find_head",
            Function::Initialize => "initialize_snakes",
            Function::Main => "main",
        };
        name.to_owned()
    }

    /// The number of a function's step in the course's text, such as 4.2.
    pub fn step(self, function: Function) -> String {
        let part = match function {
            Function::Helper(_) | Function::Test(_) | Function::ReadLine | Function::FindHead => {
                ".1"
            }
            Function::NextSquare | Function::Initialize => ".2",
            Function::Load if self.has_read_line => ".2",
            Function::UpdateHead => ".3",
            Function::UpdateTail => ".4",
            Function::Update => ".5",
            _ => "",
        };
        format!("{}{part}", function.task().number())
    }

    /// Whether `helper` takes a row or a column before its glyph, and adds its answer to that.
    pub fn takes_coordinate(self, helper: Helper) -> bool {
        matches!(helper, Helper::NextRow | Helper::NextColumn) && self.term != Term::Sp22
    }

    /// The names of a snake's fields: the tail's row and column, then the head's.
    pub fn snake_fields(self) -> [&'static str; 4] {
        if self.has_x_and_y {
            ["tail_y", "tail_x", "head_y", "head_x"]
        } else {
            ["tail_row", "tail_col", "head_row", "head_col"]
        }
    }

    /// The name of the field that counts the rows.
    pub fn height_field(self) -> &'static str {
        if self.term == Term::Sp22 { "y_size" } else { "num_rows" }
    }

    /// The definition of `function`, if it is there and can be called as the course calls it.
    pub fn callable(self, function: Function, code: &Code) -> Option<&Definition> {
        use Type::{Number, Pointer};
        let found = code.definition(&self.name(function))?;
        let (returns, parameters): (_, &[_]) = match function {
            Function::Helper(helper) if self.takes_coordinate(helper) => (true, &[Number, Number]),
            Function::Helper(_) => (true, &[Number]),
            Function::Test(_) => (true, &[]),
            Function::NextSquare => (true, &[Pointer, Number]),
            Function::UpdateHead | Function::UpdateTail | Function::FindHead => {
                (false, &[Pointer, Number])
            }
            Function::Print | Function::Update => (false, &[Pointer, Pointer]),
            Function::Free | Function::ReadLine | Function::Load | Function::Initialize => {
                (false, &[Pointer])
            }
            Function::CreateDefault => (false, &[]),
            Function::Main => return Some(found),
        };
        let fits = found.parameters.iter().map(|parameter| &parameter.kind).eq(parameters);
        (fits && (!returns || found.returns == Number)).then_some(found)
    }
}
