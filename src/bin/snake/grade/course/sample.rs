//! The boards on which functions are tried. All are inside the course's contract.

use std::sync::{Arc, LazyLock};

use snake::judge::{Case, Problem, Sketch, count};
use snake::{Board, Cell, Game};

use super::edition::CourseEdition;
use super::state::GameState;

/// Beyond this many bytes, a function that is merely slow may run out of steps.
pub(super) const MAX_SMALL_BYTES: usize = 2500;

/// A direction in which a board can grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretch {
    Wide,
    Tall,
    Crowded,
    /// One row, for `read_line`.
    Line,
}

/// A board with its snakes.
#[derive(Clone, Debug)]
pub struct Sample {
    pub state: Arc<GameState>,
    pub edition: CourseEdition,
    /// Its size, in words.
    pub about: String,
    /// Its shape and its length, if it was stretched to a length.
    pub scale: Option<(Stretch, usize)>,
}

impl Sample {
    /// The shortest length that a shape can have.
    pub const MIN_LENGTH: usize = 10;

    fn new(text: &[u8], edition: CourseEdition) -> Option<Self> {
        let game = edition.boards().game(text).ok()?;
        let (rows, columns) =
            (count(game.board().height(), "row"), count(game.board().width(), "column"));
        let about =
            format!("a board of {rows} and {columns} with {}", count(game.snakes().len(), "snake"));
        Some(Self { state: GameState::of(&game).into(), edition, about, scale: None })
    }

    /// A board that is only ever given as text, and need not be valid.
    pub fn untraced(text: &[u8], edition: CourseEdition) -> Self {
        let state = Arc::new(GameState { text: text.into(), snakes: Vec::new() });
        Self { state, edition, about: String::new(), scale: None }
    }

    /// `None` for a board that is outside the edition's contract.
    fn fair(text: &[u8], edition: CourseEdition) -> Option<Self> {
        let sketch = Sketch::from_text(text);
        let is_rectangle = sketch.rows.iter().all(|row| row.len() == sketch.rows[0].len());
        edition.boards().case(&sketch)?;
        Self::new(text, edition).filter(|_| is_rectangle || edition != CourseEdition::Sp22)
    }

    /// A board of `size` columns, rows or snakes. Its last snake lies at the far end.
    pub fn scaled(shape: Stretch, size: usize, edition: CourseEdition) -> Option<Self> {
        let piece = |text: &str| for_edition(text, edition);
        let stretched = |start, middle, end| {
            [piece(start), piece(middle).repeat(size + 1 - Self::MIN_LENGTH), piece(end)].concat()
        };
        let walled = |rows: Vec<u8>, width| {
            let wall = [b"#".repeat(width), b"\n".into()].concat();
            [&wall[..], &rows, &wall].concat()
        };
        let text = match shape {
            Stretch::Wide => walled(stretched("#d", ">", "D d>D #\n"), size),
            Stretch::Tall => {
                stretched("###\n#s#\n", "#v#\n", "#S#\n# #\n#s#\n#v#\n#S#\n# #\n###\n")
            }
            Stretch::Crowded => {
                let row = |first| piece(&format!("#{:40}#\n", "d>D ".repeat(10.min(size - first))));
                walled((0..size).step_by(10).flat_map(row).collect(), 42)
            }
            Stretch::Line => stretched("#", " ", "       #\n"),
        };
        let mut sample = Self { scale: Some((shape, size)), ..Self::new(&text, edition)? };
        if shape == Stretch::Line {
            sample.about = format!("a line of {size} characters");
        }
        Some(sample)
    }

    /// The game, from its start. It warns of a fruit loop that may not end.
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
        let cuts = boards.cuts(&case);
        let parts = cuts.iter().flat_map(|cut| {
            // Each board is slow to vet, so parts are left out in six batches and not one by one.
            let batch = cut.parts.div_ceil(6).max(1);
            (0..cut.parts)
                .step_by(batch)
                .filter_map(move |at| (cut.without)(at..cut.parts.min(at + batch)))
        });
        let mut smaller = Vec::from_iter(parts.filter(|cut| boards.size(cut) < boards.size(&case)));
        smaller.sort_by_key(|cut| boards.size(cut));
        smaller.dedup();
        smaller.iter().filter_map(|cut| Self::fair(&cut.input, self.edition)).collect()
    }
}

/// Spring 2022 draws a head as a body.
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
    /// Some of those, with all the ragged ones, for the functions that do not care about snakes.
    pub few: Vec<Sample>,
    /// Each shape at two sizes.
    pub grown: Vec<Sample>,
    /// Each shape at a size past any likely fixed limit.
    pub largest: Vec<Sample>,
    /// Boards on which a lone snake eats at every tick.
    pub feasts: Vec<Sample>,
}

impl Samples {
    pub fn of(edition: CourseEdition) -> &'static Self {
        static CURRENT: LazyLock<Samples> = LazyLock::new(|| Samples::new(CourseEdition::Current));
        static SP22: LazyLock<Samples> = LazyLock::new(|| Samples::new(CourseEdition::Sp22));
        if edition == CourseEdition::Sp22 { &SP22 } else { &CURRENT }
    }

    fn new(edition: CourseEdition) -> Self {
        const PLAINEST: [&str; 6] = [
            "#####\n#d>D#\n#####\n",
            "######\n#d>D #\n######\n",
            "######\n# A<a#\n######\n",
            "###\n#s#\n#v#\n#S#\n# #\n###\n",
            "###\n# #\n#W#\n#^#\n#w#\n###\n",
            "#######\n#d>D* #\n#######\n",
        ];
        let boards = edition.boards();
        let rules = boards.suite().into_iter().map(|(_, case)| case.input);
        let random = (120..150).map(|number| boards.random_case(1, number).input);
        // Narrow rows between two long ones show whether each is given the room of the widest.
        let narrow = format!("{0}\n{1}{0}\n", "#".repeat(200), "# #\n".repeat(3));
        let plainest =
            PLAINEST.into_iter().chain([&*narrow]).map(|text| for_edition(text, edition));
        let texts = plainest.chain(rules).chain(random).filter(|text| text.len() < MAX_SMALL_BYTES);
        let mut small = Vec::from_iter(texts.filter_map(|text| Sample::fair(&text, edition)));
        let default = Sample::new(Board::default_for(boards.edition).as_bytes(), edition);
        let default = default.expect("the default board is valid");
        small.push(default.clone());
        small.sort_by_key(|sample| sample.state.text.len());
        let is_chosen = |&(index, sample): &(usize, &Sample)| {
            let is_ragged = sample.state.rows().any(|row| row.len() != sample.state.width());
            index % 6 == 0 || index + 2 >= small.len() || is_ragged
        };
        let few =
            small.iter().enumerate().filter(is_chosen).map(|(_, sample)| sample.clone()).collect();

        let feasts = [
            "###########\n#d>D***   #\n#         #\n###########\n",
            "#########\n#d>D*** #\n#       ####\n#          #\n############\n",
        ];
        let feasts =
            feasts.iter().filter_map(|it| Sample::fair(&for_edition(it, edition), edition));
        let feasts = feasts.collect();

        let largest =
            [(Stretch::Wide, 262_200), (Stretch::Tall, 131_100), (Stretch::Crowded, 10_100)];
        let draw = |(shape, size)| Sample::scaled(shape, size, edition);
        let grown =
            [300, 5000].into_iter().flat_map(|size| largest.map(|(shape, _)| (shape, size)));
        let grown = grown.filter_map(draw).collect();
        Self {
            default,
            small,
            few,
            grown,
            feasts,
            largest: largest.into_iter().filter_map(draw).collect(),
        }
    }
}

/// The sizes up to `max` at which a buffer that grows is just full, and their neighbours.
pub fn edge_sizes(max: usize) -> impl Iterator<Item = usize> {
    let mut round = Vec::from_iter((4..=13).map(|power| 1 << power).chain([20, 50, 100, 1000]));
    round.sort_unstable();
    round.into_iter().filter(move |&size| size <= max).flat_map(|size| size - 2..=size + 1)
}
