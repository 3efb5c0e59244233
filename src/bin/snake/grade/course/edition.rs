//! What an edition of the project asks for, under which names, and what it leaves to the student.

use std::collections::{BTreeMap, BTreeSet};

use snake::Edition;
use snake::judge::boards::Boards;

use super::function::{Function, Helper, Parameter};
use super::state::{GamePart, RowEnd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CourseEdition {
    Current,
    Middle,
    Sp22,
}

impl CourseEdition {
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

    /// The boards that a solution of this edition has to handle.
    pub fn boards(self) -> Boards {
        let edition = if self == Self::Sp22 { Edition::Sp22 } else { Edition::Current };
        Boards { edition, wild: false }
    }

    /// The ways in which it lets a row end in memory, the commonest first.
    pub fn row_ends(self) -> Vec<RowEnd> {
        match self {
            Self::Current => vec![RowEnd::NEWLINE],
            Self::Middle => vec![RowEnd::BARE, RowEnd::NEWLINE],
            Self::Sp22 => vec![
                RowEnd::BARE,
                RowEnd::BARE.without_nul(),
                RowEnd::NEWLINE,
                RowEnd::NEWLINE.without_nul(),
            ],
        }
    }
}

/// An edition, with the details that changed from term to term within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interface {
    pub edition: CourseEdition,
    /// Whether a snake's fields are `tail_x` and so on.
    pub has_x_and_y: bool,
    /// Whether `load_board` takes a file's name, and not a stream.
    pub loads_by_name: bool,
    /// Whether `read_line` is a task.
    pub has_read_line: bool,
    /// Whether `main` takes `--stdin`.
    pub has_stdin: bool,
    /// The names of the tests of `get_next_row` and `get_next_col`, if the starter does not name
    /// them after those helpers.
    pub coordinate_tests: Option<[&'static str; 2]>,
}

impl Interface {
    /// A few interfaces that together have every term's function names and step numbers.
    pub fn each_naming() -> impl Iterator<Item = Self> {
        use CourseEdition::{Current, Middle, Sp22};
        let namings = [(Current, false), (Middle, false), (Middle, true), (Sp22, true)];
        namings.into_iter().map(|(edition, has_x_and_y)| Self {
            edition,
            has_x_and_y,
            loads_by_name: has_x_and_y,
            has_read_line: !has_x_and_y,
            has_stdin: !has_x_and_y,
            coordinate_tests: None,
        })
    }

    /// The functions that the edition's students write, in order.
    pub fn functions(self) -> impl Iterator<Item = Function> {
        self.with_given().filter(|function| !function.is_given())
    }

    /// The functions that are tried: the student's, and those that the course gives.
    pub fn with_given(self) -> impl Iterator<Item = Function> {
        Function::all().filter(move |function| match function {
            Function::Test(_) | Function::Helper(Helper::IsHead | Helper::HeadToBody) => {
                self.edition != CourseEdition::Sp22
            }
            Function::ReadLine => self.has_read_line,
            _ => true,
        })
    }

    /// A function's name in the student's source.
    pub fn name(self, function: Function) -> String {
        self.older_name(function).unwrap_or(function.name()).to_owned()
    }

    /// A function's name, if it is not the same as in the current edition.
    fn older_name(self, function: Function) -> Option<&'static str> {
        use Helper::{NextColumn, NextRow};
        let is_before_2025 = self.edition != CourseEdition::Current;
        let is_sp22 = self.edition == CourseEdition::Sp22;
        match (function, self.coordinate_tests) {
            (Function::CreateDefault, _) if is_before_2025 => Some("create_default_state"),
            (Function::Free, _) if is_before_2025 => Some("free_state"),
            (Function::Update, _) if is_before_2025 => Some("update_state"),
            (Function::Helper(NextRow), _) if is_sp22 => Some("incr_y"),
            (Function::Helper(NextColumn), _) if is_sp22 => Some("incr_x"),
            (Function::Helper(NextRow), _) if self.has_x_and_y => Some("get_next_y"),
            (Function::Helper(NextColumn), _) if self.has_x_and_y => Some("get_next_x"),
            (Function::Test(NextRow), Some([row_test, _])) => Some(row_test),
            (Function::Test(NextColumn), Some([_, column_test])) => Some(column_test),
            (Function::Test(NextRow), None) if self.has_x_and_y => Some("test_get_next_y"),
            (Function::Test(NextColumn), None) if self.has_x_and_y => Some("test_get_next_x"),
            _ => None,
        }
    }

    /// The edition's function that has this `name`.
    pub fn named(self, name: &str) -> Option<Function> {
        self.functions().find(|&function| self.name(function) == name)
    }

    /// The number of a function's step in the course's text, such as 4.2.
    pub fn step(self, function: Function) -> String {
        let task = function.task().number();
        let step = function.contract().step;
        let is_whole_task = step == 0 || (function == Function::Load && !self.has_read_line);
        if is_whole_task { task.to_string() } else { format!("{task}.{step}") }
    }

    pub fn parameters(self, function: Function) -> &'static [Parameter] {
        match function {
            Function::Load if self.loads_by_name => &[Parameter::FileName],
            Function::Helper(_) if self.edition == CourseEdition::Sp22 => &[Parameter::Glyph],
            _ => function.contract().parameters,
        }
    }

    pub fn takes(self, function: Function, parameter: Parameter) -> bool {
        self.parameters(function).contains(&parameter)
    }

    /// The name of the game's type.
    pub fn game_type(self) -> &'static str {
        if self.edition == CourseEdition::Current { "game_t" } else { "game_state_t" }
    }

    /// The names of a snake's fields: the tail's row and column, the head's, and `live`.
    pub fn snake_fields(self) -> [&'static str; 5] {
        if self.has_x_and_y {
            ["tail_y", "tail_x", "head_y", "head_x", "live"]
        } else {
            ["tail_row", "tail_col", "head_row", "head_col", "live"]
        }
    }

    /// Whether a game has a field that counts the columns.
    pub fn has_width_field(self) -> bool {
        self.edition == CourseEdition::Sp22
    }

    /// The name of each of the course's structs, with the fields that the course gives it.
    pub fn structs(self) -> [(&'static str, Vec<String>); 2] {
        use GamePart::{Board, Height, SnakeCount, Snakes, Width};
        let mut parts = vec![Height, Board, SnakeCount, Snakes];
        if self.has_width_field() {
            parts.push(Width);
        }
        let game_fields = parts.into_iter().map(|part| part.name(self)).collect();
        [(self.game_type(), game_fields), ("snake_t", self.snake_fields().map(String::from).into())]
    }

    /// The name of the field that counts the rows.
    pub fn height_field(self) -> &'static str {
        if self.edition == CourseEdition::Sp22 { "y_size" } else { "num_rows" }
    }
}

/// The choices that an edition leaves to the student.
#[derive(Clone, Debug)]
pub struct Conventions {
    /// How the rows end in the games that the driver lays out.
    pub row_end: RowEnd,
    /// How they end for `initialize_snakes` and `find_head`, which only ever get a loaded board.
    pub loaded_row_end: RowEnd,
    /// The row ends that a new game may have, because `print_board` copes with them.
    pub allowed_row_ends: Vec<RowEnd>,
    /// A function whose rows end against the edition's rule, while `print_board` was written to
    /// match those rows. This function is then blamed, and `print_board` is not.
    pub misleads_print: Option<Function>,
    /// Whether `load_board` has to leave `num_snakes` 0 and `snakes` NULL. The terms in which it
    /// takes a file's name did not ask for that. In those, it is required only if the student's
    /// `initialize_snakes` relies on it.
    pub must_clear_snakes: bool,
    /// Whether `get_next_y` adds one for up. The Summer 2022 starter says so, and some students
    /// follow it.
    pub is_y_mirrored: bool,
    /// The functions whose game has to come from the student's `load_board`, because they may read
    /// a global variable or a field that the student has added.
    pub need_loading: BTreeSet<Function>,
    /// The optional functions that have a contract of the student's own, if the cases at hand are
    /// too few to tell.
    pub own_designs: Option<BTreeSet<Function>>,
    /// The numbers in each function's code. Any of them may be the size of a buffer.
    pub numbers: BTreeMap<Function, BTreeSet<usize>>,
}

impl Conventions {
    /// What is assumed until the student's functions have been tried.
    pub fn usual(interface: Interface) -> Self {
        let allowed_row_ends = interface.edition.row_ends();
        Self {
            row_end: allowed_row_ends[0],
            loaded_row_end: allowed_row_ends[0],
            allowed_row_ends,
            misleads_print: None,
            must_clear_snakes: !interface.loads_by_name,
            is_y_mirrored: false,
            need_loading: BTreeSet::new(),
            own_designs: None,
            numbers: BTreeMap::new(),
        }
    }
}
