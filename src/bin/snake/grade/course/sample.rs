//! The boards on which functions are tried. All are inside the course's contract.

use std::sync::{Arc, LazyLock};

use snake::judge::{Case, Problem, Sketch, count};
use snake::{Board, Cell, Game};

use super::edition::CourseEdition;
use super::state::GameState;

/// Beyond this many bytes, a function that is merely slow may run out of steps.
pub(super) const MAX_SMALL_BYTES: usize = 2500;

/// A way to make a board of any length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretch {
    Wide,
    Tall,
    /// A wide board above a tall one, like the course's largest. No snake of the course's is longer
    /// than these, and one that is could overflow the stack of a right program that recurses.
    WideAndTall,
    /// Its length is the number of its snakes.
    Crowded,
    /// One row, for `read_line`.
    Line,
}

impl Stretch {
    /// The shortest length that such a board can have.
    pub fn min_length(self) -> usize {
        if self == Self::Crowded { 10 } else { 14 }
    }
}

/// A board with its snakes.
#[derive(Clone, Debug)]
pub struct Sample {
    pub state: Arc<GameState>,
    pub edition: CourseEdition,
    /// Its size, in words.
    pub about: String,
    /// How it was stretched and to what length, if it was.
    pub scale: Option<(Stretch, usize)>,
}

impl Sample {
    /// The course's largest boards have 100,000 columns and 100,001 rows.
    pub const COURSES_LENGTH: usize = 100_001;

    pub(super) fn new(text: &[u8], edition: CourseEdition) -> Option<Self> {
        let game = edition.boards().game(text).ok()?;
        let rows = count(game.board().height(), "row");
        let columns = count(game.board().width(), "column");
        let snakes = count(game.snakes().len(), "snake");
        let about = format!("a board of {rows} and {columns} with {snakes}");
        Some(Self { state: GameState::of(&game).into(), edition, about, scale: None })
    }

    /// A board that is only ever given as text, and need not be valid.
    pub fn unchecked(text: &[u8], edition: CourseEdition) -> Self {
        let state = Arc::new(GameState { text: text.into(), snakes: Vec::new() });
        Self { state, edition, about: String::new(), scale: None }
    }

    /// `None` for a board that is outside the edition's contract.
    fn within_contract(text: &[u8], edition: CourseEdition) -> Option<Self> {
        edition.boards().case(&Sketch::from_text(text))?;
        Self::new(text, edition)
            .filter(|sample| edition != CourseEdition::Sp22 || !sample.is_ragged())
    }

    pub(super) fn is_ragged(&self) -> bool {
        let width = self.state.width();
        self.state.rows().any(|row| row.len() != width)
    }

    /// A board of `length` columns, rows or snakes. At the far end, one snake dies and the last one
    /// moves.
    pub fn scaled(stretch: Stretch, length: usize, edition: CourseEdition) -> Option<Self> {
        let piece = |text: &str| for_edition(text, edition);
        let stretched = |start, middle, end| {
            let repeats = length + 1 - stretch.min_length();
            [piece(start), piece(middle).repeat(repeats), piece(end)].concat()
        };
        let wide = || between_walls(&stretched("#d", ">", "D d>D#d>D #\n"), length);
        let bottom = "#S#\n# #\n#s#\n#v#\n#S#\n###\n#s#\n#v#\n#S#\n# #\n###\n";
        let tall = || stretched("###\n#s#\n", "#v#\n", bottom);
        let text = match stretch {
            Stretch::Wide => wide(),
            Stretch::Tall => tall(),
            Stretch::WideAndTall => [wide(), tall()].concat(),
            Stretch::Crowded => {
                // Half of the snakes move, a quarter eat and a quarter die.
                const ROW: &str = "d>D  d>D* d>D  d>D# d>D  d>D* d>D# d>D  ";
                let mut rows = Vec::new();
                for placed in (0..length).step_by(8) {
                    let snakes = &ROW[..5 * 8.min(length - placed)];
                    rows.extend(piece(&format!("#{snakes:40}#\n")));
                }
                between_walls(&rows, 42)
            }
            Stretch::Line => stretched("#", " ", "           #\n"),
        };
        let mut sample = Self { scale: Some((stretch, length)), ..Self::new(&text, edition)? };
        if stretch == Stretch::Crowded {
            let mut game = sample.game()?;
            game.tick();
            // The course's search for a fruit's place might not end.
            if !game.warnings().is_empty() {
                return None;
            }
        }
        if stretch == Stretch::Line {
            sample.about = format!("a line of {length} characters");
        }
        Some(sample)
    }

    /// The game before its first tick. It warns if the search for a fruit's place might not end.
    pub fn game(&self) -> Option<Game> {
        self.edition.boards().game_with_few_misses(&self.state.text).ok()
    }

    pub fn after_a_tick(&self) -> Option<Arc<[u8]>> {
        let mut game = self.edition.boards().game(&self.state.text).ok()?;
        game.tick();
        Some(game.board().as_bytes().into())
    }

    /// The boards that lack a part of this one, such as a row or a snake.
    pub fn smaller(&self) -> Vec<Self> {
        let boards = self.edition.boards();
        let case = Case { input: self.state.text.to_vec(), expected: Vec::new() };
        let mut smaller = Vec::new();
        for cut in boards.cuts(&case) {
            // Checking a board is slow, so parts are left out in six batches and not one by one.
            let batch = cut.parts.div_ceil(6).max(1);
            for start in (0..cut.parts).step_by(batch) {
                let end = cut.parts.min(start + batch);
                if let Some(rest) = (cut.without)(start..end)
                    && boards.size(&rest) < boards.size(&case)
                {
                    smaller.push(rest);
                }
            }
        }
        smaller.sort_by_key(|rest| boards.size(rest));
        smaller.dedup();
        smaller.iter().filter_map(|rest| Self::within_contract(&rest.input, self.edition)).collect()
    }
}

/// `rows` with a wall of `width` cells above and below them.
fn between_walls(rows: &[u8], width: usize) -> Vec<u8> {
    let mut wall = vec![b'#'; width];
    wall.push(b'\n');
    [&wall, rows, &wall].concat()
}

/// `text` with its heads drawn as `edition` draws them. Spring 2022 draws a head as a body.
fn for_edition(text: &str, edition: CourseEdition) -> Vec<u8> {
    let redraw = |glyph: u8| match Cell::from_glyph(glyph) {
        Some(Cell::Head(toward)) => edition.boards().head(toward).glyph(),
        _ => glyph,
    };
    text.bytes().map(redraw).collect()
}

/// The boards of an edition, made once.
pub struct Samples {
    pub default: Sample,
    /// One for each rule, random ones and the default board, the smallest first.
    pub small: Vec<Sample>,
    /// A selection from `small`, for the functions that do not care about snakes.
    pub few: Vec<Sample>,
    /// Wide, tall and crowded boards, each at two lengths.
    pub grown: Vec<Sample>,
    /// A wide, a tall and a crowded board, each past any likely fixed limit.
    pub largest: Vec<Sample>,
    /// Boards on which a lone snake eats at every tick.
    pub with_meals: Vec<Sample>,
    /// A board on which the tails pass each other, and then the first snake dies.
    pub overtaking: Vec<Sample>,
}

impl Samples {
    pub fn of(edition: CourseEdition) -> &'static Self {
        static CURRENT: LazyLock<Samples> = LazyLock::new(|| Samples::new(CourseEdition::Current));
        static SP22: LazyLock<Samples> = LazyLock::new(|| Samples::new(CourseEdition::Sp22));
        if edition == CourseEdition::Sp22 { &SP22 } else { &CURRENT }
    }

    fn new(edition: CourseEdition) -> Self {
        let default_board = Board::default_for(edition.boards().edition);
        let default =
            Sample::new(default_board.as_bytes(), edition).expect("the default board is valid");
        let mut small = small_samples(edition);
        small.push(default.clone());
        small.sort_by_key(|sample| sample.state.text.len());

        let mut grown = Vec::new();
        for length in [300, 5000] {
            for stretch in [Stretch::Wide, Stretch::Tall, Stretch::Crowded] {
                grown.extend(Sample::scaled(stretch, length, edition));
            }
        }
        let mut largest = Vec::new();
        for (stretch, length) in LARGEST {
            largest.extend(Sample::scaled(stretch, length, edition));
        }
        let mut with_meals = Vec::new();
        for text in WITH_MEALS {
            with_meals.extend(Sample::within_contract(&for_edition(text, edition), edition));
        }
        let overtaking = Sample::within_contract(&for_edition(OVERTAKING, edition), edition);
        let overtaking = Vec::from_iter(overtaking);
        Self { default, few: few_of(&small), small, grown, largest, with_meals, overtaking }
    }
}

const PLAINEST: [&str; 6] = [
    "#####\n#d>D#\n#####\n",
    "######\n#d>D #\n######\n",
    "######\n# A<a#\n######\n",
    "###\n#s#\n#v#\n#S#\n# #\n###\n",
    "###\n# #\n#W#\n#^#\n#w#\n###\n",
    "#######\n#d>D* #\n#######\n",
];
const WITH_MEALS: [&str; 2] = [
    "###########\n#d>D***   #\n#         #\n###########\n",
    "#########\n#d>D*** #\n#       ####\n#          #\n############\n",
];
const OVERTAKING: &str =
    "############\n#s#d>D     #\n#v#        #\n#S#        #\n# #  A<a   #\n############\n";
const LARGEST: [(Stretch, usize); 3] =
    [(Stretch::Wide, 262_200), (Stretch::Tall, 131_100), (Stretch::Crowded, 10_100)];

/// The plainest boards, the built-in suite's board for each rule, and random ones.
fn small_samples(edition: CourseEdition) -> Vec<Sample> {
    let boards = edition.boards();
    let mut texts = Vec::from(PLAINEST.map(|text| for_edition(text, edition)));
    // Narrow rows between two long ones show whether each row gets as much memory as the widest.
    let wall = "#".repeat(200);
    texts.push(format!("{wall}\n# #\n# #\n# #\n{wall}\n").into_bytes());
    texts.push(for_edition(&coil(), edition));
    texts.extend(boards.suite().into_iter().map(|(_, case)| case.input));
    texts.extend((120..150).map(|number| boards.random_case(1, number).input));
    texts.retain(|text| text.len() < MAX_SMALL_BYTES);
    texts.iter().filter_map(|text| Sample::within_contract(text, edition)).collect()
}

/// A snake that winds through the whole board, and so is far longer than its rows or columns.
fn coil() -> String {
    let wall = format!("{}\n", "#".repeat(24));
    let (right, left) = (">".repeat(20), "<".repeat(20));
    let there_and_back = format!("#>{right}v#\n#v{left}<#\n");
    let rows = there_and_back.repeat(7).replacen('>', "d", 1);
    format!("{wall}{rows}#{right}D #\n{wall}")
}

/// Every sixth of `samples`, the last two, and all that are ragged.
fn few_of(samples: &[Sample]) -> Vec<Sample> {
    let mut few = Vec::new();
    for (index, sample) in samples.iter().enumerate() {
        if index % 6 == 0 || index + 2 >= samples.len() || sample.is_ragged() {
            few.push(sample.clone());
        }
    }
    few
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A board that is invalid, or outside the contract, would be left out with no word.
    #[test]
    fn every_board_that_is_asked_for_can_be_made() {
        for edition in [CourseEdition::Current, CourseEdition::Sp22] {
            let Samples { small, grown, largest, overtaking, .. } = Samples::of(edition);
            assert_eq!([grown.len(), largest.len(), overtaking.len()], [6, 3, 1]);
            assert!(small.iter().any(|sample| *sample.state.text == for_edition(&coil(), edition)));
            assert!((10..300).all(|n| Sample::scaled(Stretch::Crowded, n, edition).is_some()));
        }
        let corner = Sample::scaled(Stretch::WideAndTall, 14, CourseEdition::Current).unwrap();
        assert!(Sample::within_contract(&corner.state.text, corner.edition).is_some());
    }
}
