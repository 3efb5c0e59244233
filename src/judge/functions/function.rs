//! The functions that students write, and the tasks that they belong to.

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
    /// In the course's order.
    pub const ALL: [Self; 7] = [
        Self::IsTail,
        Self::IsHead,
        Self::IsSnake,
        Self::BodyToTail,
        Self::HeadToBody,
        Self::NextRow,
        Self::NextColumn,
    ];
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
}

impl Function {
    /// The functions of every edition, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        use Function::{CreateDefault, FindHead, Free, Initialize, Load, Main, NextSquare, Print};
        use Function::{ReadLine, Update, UpdateHead, UpdateTail};
        let later = [NextSquare, UpdateHead, UpdateTail, Update, ReadLine, Load, FindHead];
        ([CreateDefault, Free, Print].into_iter())
            .chain(Helper::ALL.map(Self::Helper))
            .chain(Helper::ALL.map(Self::Test))
            .chain(later)
            .chain([Initialize, Main])
    }

    /// Its place in [`all`](Self::all), by which the driver knows it.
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

    /// The task that its points belong to.
    pub fn task(self) -> Task {
        Task(match self {
            Self::CreateDefault => 1,
            Self::Free => 2,
            Self::Print => 3,
            Self::Helper(_) | Self::Test(_) => 4,
            Self::NextSquare | Self::UpdateHead | Self::UpdateTail | Self::Update => 4,
            Self::ReadLine | Self::Load => 5,
            Self::FindHead | Self::Initialize => 6,
            Self::Main => 7,
        })
    }

    /// Its share of its task's points, against the others of that task. The course offers those
    /// of weight 0 as steps, and does not grade them.
    pub(super) fn weight(self) -> u32 {
        match self {
            Self::Helper(_) | Self::NextSquare | Self::UpdateHead | Self::UpdateTail => 0,
            Self::FindHead => 0,
            Self::ReadLine => 3,
            Self::Load => 5,
            Self::Update => 10,
            _ => 1,
        }
    }

    /// Whether it has to pass.
    pub fn is_required(self) -> bool {
        self.weight() > 0
    }
}

/// One of the three files that students edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// `game.c` or `state.c`
    Game,
    /// `snake.c`
    Main,
    /// `custom_tests.c`
    Tests,
}

/// One of the seven tasks, which are the same in every edition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Task(u8);

impl Task {
    /// Tasks 1 to 7.
    pub const ALL: [Self; 7] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// From 1 to 7.
    pub fn number(self) -> usize {
        self.0.into()
    }

    /// What it is worth, of 100.
    pub fn points(self) -> f64 {
        [10.0, 8.0, 8.0, 34.0, 16.0, 12.0, 12.0][self.number() - 1]
    }
}
