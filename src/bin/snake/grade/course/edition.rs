//! What an edition of the project asks for, under which names, and what it leaves to the student.

use std::collections::BTreeSet;

use snake::Edition;
use snake::judge::boards::Boards;

use super::function::{Function, Helper, Parameter};
use super::state::RowEnd;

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

    /// The boards that are inside its contract.
    pub fn boards(self) -> Boards {
        let edition = if self == Self::Sp22 { Edition::Sp22 } else { Edition::Current };
        Boards { edition, wild: false }
    }

    /// The ways in which it lets a row end in memory, the commonest first.
    pub fn row_ends(self) -> Vec<RowEnd> {
        let strings = [RowEnd::BARE, RowEnd::NEWLINE];
        match self {
            Self::Current => vec![RowEnd::NEWLINE],
            Self::Middle => strings.into(),
            Self::Sp22 => strings.into_iter().flat_map(|end| [end, end.without_nul()]).collect(),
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
    /// What the tests of the row helper and of the column helper are called, where the starter
    /// does not name them after those helpers.
    pub coordinate_tests: Option<[&'static str; 2]>,
}

impl Interface {
    /// Enough interfaces to give every name and every step of every term.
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
        self.with_given().filter(|&function| function != Function::Food)
    }

    /// Those, and the course's own function that is tried too.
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
        let mut name = function.name();
        if self.edition != CourseEdition::Current {
            name = name.replace("_game", "_state");
        }
        if self.has_x_and_y || self.edition == CourseEdition::Sp22 {
            name = name.replace("_row", "_y").replace("_col", "_x");
        }
        match (function, self.coordinate_tests) {
            (Function::Test(Helper::NextRow), Some([name, _]))
            | (Function::Test(Helper::NextColumn), Some([_, name])) => name.to_owned(),
            _ if self.edition == CourseEdition::Sp22 => name.replace("get_next_", "incr_"),
            _ => name,
        }
    }

    /// The edition's function that has this `name`.
    pub fn named(self, name: &str) -> Option<Function> {
        self.functions().find(|&function| self.name(function) == name)
    }

    /// The number of a function's step in the course's text, such as 4.2.
    pub fn step(self, function: Function) -> String {
        let (task, step) = (function.task().number(), function.contract().step);
        let is_whole_task = step == 0 || function == Function::Load && !self.has_read_line;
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

    /// The names of a snake's fields: the tail's row and column, then the head's.
    pub fn snake_fields(self) -> [&'static str; 4] {
        if self.has_x_and_y {
            ["tail_y", "tail_x", "head_y", "head_x"]
        } else {
            ["tail_row", "tail_col", "head_row", "head_col"]
        }
    }

    /// How many fields the course gives a game and a snake.
    pub fn field_counts(self) -> [(&'static str, usize); 2] {
        [
            (self.game_type(), if self.edition == CourseEdition::Sp22 { 5 } else { 4 }),
            ("snake_t", 5),
        ]
    }

    /// The name of the field that counts the rows.
    pub fn height_field(self) -> &'static str {
        if self.edition == CourseEdition::Sp22 { "y_size" } else { "num_rows" }
    }
}

/// The choices that an edition leaves to the student.
#[derive(Clone, Debug)]
pub struct Conventions {
    /// How the rows end in the games that we lay out.
    pub row_end: RowEnd,
    /// The same, for the functions that only ever see a loaded board.
    pub loaded_row_end: RowEnd,
    /// The row ends that a new game may have, because `print_board` copes with them.
    pub allowed_row_ends: Vec<RowEnd>,
    /// A function that ends its rows against the edition's rule, if `print_board` was written to
    /// match it. That function is then the one at fault.
    pub misleads_print: Option<Function>,
    /// Whether `load_board` has to leave `num_snakes` 0 and `snakes` NULL. The terms in which it
    /// takes a name did not ask for that, so there it has to only if `initialize_snakes` needs it.
    pub must_clear_snakes: bool,
    /// The Summer 2022 starter has `get_next_y` upside down. Some students follow it.
    pub is_y_mirrored: bool,
    /// The functions that read a global variable, or an added field, which is set when a game is
    /// made.
    pub need_loading: BTreeSet<Function>,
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
        }
    }
}
