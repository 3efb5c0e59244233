//! The functions that students write: each one's name, task, weight and signature.

use super::files::Unit;

/// One of the small functions on glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Helper {
    IsTail,
    IsHead,
    IsSnake,
    BodyToTail,
    HeadToBody,
    NextRow,
    NextColumn,
}

impl Helper {
    pub const ALL: [Self; 7] = {
        use Helper::*;
        [IsTail, IsHead, IsSnake, BodyToTail, HeadToBody, NextRow, NextColumn]
    };
}

/// A function of the project, whatever an edition calls it. They sort in the course's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Function {
    CreateDefault,
    Free,
    Print,
    Helper(Helper),
    /// The student's own test of a helper.
    Test(Helper),
    NextSquare,
    UpdateHead,
    UpdateTail,
    Update,
    ReadLine,
    Load,
    FindHead,
    Initialize,
    Main,
    /// The function that places fruit, in `snake_utils.c`. The course gives it, and the three
    /// below. They are tried so that no caller is blamed when a student has changed one.
    Food,
    GetCell,
    SetCell,
    Save,
}

/// A kind of parameter. It decides what the driver passes, and what is checked after the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// A game whose board must stay as it is.
    Game,
    GameToMove,
    GameToFree,
    /// A snake's number.
    Snake,
    /// A row or a column.
    Coordinate,
    /// A row and a column.
    Cell,
    Glyph,
    /// A stream to read the board from.
    Reader,
    /// The name of a file that holds the board.
    FileName,
    /// A stream to print the board to.
    Writer,
    /// The name of a file to print the board to.
    OutputName,
    AddFood,
}

/// What a function returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    Nothing,
    Truth,
    Character,
    /// The row or column that it was given, moved by -1, 0 or 1.
    Moved,
    NewGame,
    SameGame,
    Line,
    ExitCode,
}

/// What the current edition says of a function. `Interface` has what differs in the others.
pub(super) struct Contract {
    pub name: &'static str,
    pub task: Task,
    /// The 2 of step 4.2, or 0 in a task that has no steps.
    pub step: u8,
    /// A task's points are shared among its functions by weight. An optional function has 0.
    pub weight: u32,
    pub parameters: &'static [Parameter],
    pub returns: Returns,
}

impl Function {
    /// The functions of every edition, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        let first = [Self::CreateDefault, Self::Free, Self::Print];
        let helpers = Helper::ALL.map(Self::Helper);
        let tests = Helper::ALL.map(Self::Test);
        let rest = [
            Self::NextSquare,
            Self::UpdateHead,
            Self::UpdateTail,
            Self::Update,
            Self::ReadLine,
            Self::Load,
            Self::FindHead,
            Self::Initialize,
            Self::Main,
            Self::Food,
            Self::GetCell,
            Self::SetCell,
            Self::Save,
        ];
        first.into_iter().chain(helpers).chain(tests).chain(rest)
    }

    pub(super) fn contract(self) -> Contract {
        use {Helper::*, Parameter::*, Returns::*};
        let row = |name, (task, step), weight, parameters, returns| {
            let task = Task(task);
            Contract { name, task, step, weight, parameters, returns }
        };
        match self {
            Self::CreateDefault => row("create_default_game", (1, 0), 1, &[][..], NewGame),
            Self::Free => row("free_game", (2, 0), 1, &[GameToFree], Nothing),
            Self::Print => row("print_board", (3, 0), 1, &[Game, Writer], Nothing),
            Self::Helper(IsTail) => row("is_tail", (4, 1), 0, &[Glyph], Truth),
            Self::Helper(IsHead) => row("is_head", (4, 1), 0, &[Glyph], Truth),
            Self::Helper(IsSnake) => row("is_snake", (4, 1), 0, &[Glyph], Truth),
            Self::Helper(BodyToTail) => row("body_to_tail", (4, 1), 0, &[Glyph], Character),
            Self::Helper(HeadToBody) => row("head_to_body", (4, 1), 0, &[Glyph], Character),
            Self::Helper(NextRow) => row("get_next_row", (4, 1), 0, &[Coordinate, Glyph], Moved),
            Self::Helper(NextColumn) => row("get_next_col", (4, 1), 0, &[Coordinate, Glyph], Moved),
            Self::Test(IsTail) => row("test_is_tail", (4, 1), 1, &[], Truth),
            Self::Test(IsHead) => row("test_is_head", (4, 1), 1, &[], Truth),
            Self::Test(IsSnake) => row("test_is_snake", (4, 1), 1, &[], Truth),
            Self::Test(BodyToTail) => row("test_body_to_tail", (4, 1), 1, &[], Truth),
            Self::Test(HeadToBody) => row("test_head_to_body", (4, 1), 1, &[], Truth),
            Self::Test(NextRow) => row("test_get_next_row", (4, 1), 1, &[], Truth),
            Self::Test(NextColumn) => row("test_get_next_col", (4, 1), 1, &[], Truth),
            Self::NextSquare => row("next_square", (4, 2), 0, &[Game, Snake], Character),
            Self::UpdateHead => row("update_head", (4, 3), 0, &[GameToMove, Snake], Nothing),
            Self::UpdateTail => row("update_tail", (4, 4), 0, &[GameToMove, Snake], Nothing),
            Self::Update => row("update_game", (4, 5), 10, &[GameToMove, AddFood], Nothing),
            Self::ReadLine => row("read_line", (5, 1), 3, &[Reader], Line),
            Self::Load => row("load_board", (5, 2), 5, &[Reader], NewGame),
            Self::FindHead => row("find_head", (6, 1), 0, &[Game, Snake], Nothing),
            Self::Initialize => row("initialize_snakes", (6, 2), 1, &[Game], SameGame),
            Self::Main => row("main", (7, 0), 1, &[], ExitCode),
            Self::Food => row("deterministic_food", (7, 0), 0, &[GameToMove], Nothing),
            Self::GetCell => row("get_board_at", (4, 0), 0, &[Game, Cell], Character),
            Self::SetCell => row("set_board_at", (4, 0), 0, &[GameToMove, Cell, Glyph], Nothing),
            Self::Save => row("save_board", (3, 0), 0, &[Game, OutputName], Nothing),
        }
    }

    /// Its index in [`all`](Self::all). The driver knows functions only by these numbers.
    pub fn number(self) -> usize {
        Self::all().take_while(|&other| other != self).count()
    }

    /// The file that holds it.
    pub fn unit(self) -> Unit {
        match self {
            Self::Main => Unit::Main,
            Self::Test(_) => Unit::Tests,
            _ => Unit::Game,
        }
    }

    pub fn task(self) -> Task {
        self.contract().task
    }

    pub fn weight(self) -> u32 {
        self.contract().weight
    }

    /// What it is worth in the current edition, unless a rubric says otherwise.
    pub fn points(self) -> f64 {
        let in_task = Self::all().filter(|other| other.task() == self.task());
        let total_weight: u32 = in_task.map(Self::weight).sum();
        self.task().points() * f64::from(self.weight()) / f64::from(total_weight)
    }

    /// Its name in the current edition.
    pub fn name(self) -> &'static str {
        self.contract().name
    }

    pub fn returns(self) -> Returns {
        self.contract().returns
    }

    /// Whether the course grades it. The course offers the other functions as optional steps.
    pub fn is_required(self) -> bool {
        self.weight() > 0
    }

    /// Whether the course wrote it, so that it is no part of the grade.
    pub fn is_given(self) -> bool {
        self >= Self::Food
    }

    /// Whether the course wrote a function of this `name` into the game's source.
    pub fn is_given_in_game(name: &str) -> bool {
        [Self::GetCell, Self::SetCell, Self::Save].iter().any(|given| given.name() == name)
    }

    /// Whether the course offers it as a step, and does not grade it.
    pub fn is_optional(self) -> bool {
        !self.is_required() && !self.is_given()
    }
}

/// One of the seven tasks, which are the same in every edition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Task(u8);

impl Task {
    pub const ALL: [Self; 7] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The task with this `number`, from 1 to 7.
    pub fn numbered(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|task| task.0 == number)
    }

    pub fn number(self) -> usize {
        self.0.into()
    }

    /// What it is worth, of 100, unless a rubric says otherwise.
    pub fn points(self) -> f64 {
        [10.0, 8.0, 8.0, 34.0, 16.0, 12.0, 12.0][self.number() - 1]
    }
}
