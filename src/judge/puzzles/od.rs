//! The OD interview puzzle as a problem.

use super::model::{Play, PuzzleMistake, PuzzleRules, PuzzleSetup};
use super::snake_puzzle::SnakePuzzle;
use super::trace::{Traced, last_frames};
use crate::geometry::Position;
use crate::judge::mismatch::Frame;
use crate::puzzle::od::{Command, Game, Input, Tail};
use crate::puzzle::{Error, Tile};

/// The name, the commands and the rows of each small case. In a case about a crash, the commands
/// after the crash lead to food, so a program that goes on prints a wrong length.
const SMALL: [[&str; 3]; 20] = [
    ["starts-facing-left", "G", "FHE"],
    ["empty-cell-adds-nothing", "GG", "EEH"],
    ["turn-does-not-move", "RDUL", "EFE FHF EFE"],
    ["last-turn-counts", "UDRG", "EEE EHF EEE"],
    ["move-each-way", "GUGRGGDGG", "FEF EHE EEF"],
    ["keeps-its-direction", "DGGG", "HE FE EE FE"],
    ["left-edge-ends-the-game", "GGDG", "FHF FFF"],
    ["top-edge-ends-the-game", "UGGRG", "FF HF FF"],
    ["right-edge-ends-the-game", "RGGDG", "FHF FFF"],
    ["bottom-edge-ends-the-game", "DGGRG", "FF HF FF"],
    ["one-cell-grid", "G", "H"],
    ["wide-grid", "RGGGGDGLGG", "HFEFF EEFFE"],
    ["tall-grid", "DGGGGRGUGG", "HE FE EF FF FE"],
    ["food-is-eaten-once", "GDGRGUGLGG", "FFH EEE"],
    ["cells-behind-the-tail-are-free", "GDGRGUGRG", "FHF EEE"],
    ["one-cell-snake-turns-back", "GRGG", "EHF"],
    ["two-cell-snake-turns-back", "GRGG", "FHF"],
    ["three-cell-snake-cannot-turn-back", "GGRGGG", "FFHF"],
    ["head-meets-the-leaving-tail", "GDGRGUGRG", "FHF FFE"],
    ["head-meets-the-body", "GGDGRGUGG", "EFE FFH FFE"],
];

pub(super) struct Od(pub Tail);

impl Od {
    fn game(&self, input: &[u8]) -> Result<(Game, Vec<Command>), Error> {
        let input = Input::read(input, u64::MAX)?;
        Ok((input.game.with_tail(self.0), input.commands))
    }
}

impl SnakePuzzle for Od {
    const STEP: &str = "command";
    const MISTAKES: &[PuzzleMistake] = &[
        ("lets the head into the cell that the tail is leaving", |rules| rules.solid_tail = false),
        ("starts facing right", |rules| rules.starts_facing_right = true),
        ("moves when it turns", |rules| rules.turns_move = true),
        ("leaves eaten food on the grid", |rules| rules.food_stays = true),
        ("goes on with the commands after a crash", |rules| rules.survives_crashes = true),
        ("prints the food eaten, not the length", |rules| rules.miscounts = true),
    ];

    fn rules(&self) -> PuzzleRules {
        PuzzleRules { solid_tail: self.0 == Tail::Solid, ..PuzzleRules::default() }
    }

    fn setups(&self) -> Vec<(&'static str, PuzzleSetup)> {
        let laps = "GDGRGUGL".repeat(500);
        let leg = "G".repeat(59);
        let food = "F".repeat(60);
        let sweep = vec![format!("R{leg}DGL{leg}"); 20].join("DG");
        let field = format!("H{} {}", &food[1..], [&*food; 39].join(" "));
        let long = [
            ("thousands-of-commands-then-food", &(laps.clone() + "GGG"), "FFFH EEEF"),
            ("thousands-of-commands-then-a-crash", &(laps + "GGRGGG"), "FFHF EFEE"),
            ("snake-fills-the-grid", &sweep, &field),
        ];
        let long = long.map(|(name, commands, rows)| (name, drawn(commands, rows)));
        let small = SMALL.map(|[name, commands, rows]| (name, drawn(commands, rows)));
        small.into_iter().chain(long).collect()
    }

    fn read(&self, input: &[u8]) -> Result<PuzzleSetup, Error> {
        let (game, commands) = self.game(input)?;
        let height = game.height();
        let width = game.width();
        let food = cells(height, width).filter(|&at| game.tile(at) == Some(Tile::Food)).collect();
        let steps = commands.into_iter().map(Game::letter).collect();
        Ok(PuzzleSetup { height, width, start: game.head(), food, steps })
    }

    fn write(&self, setup: &PuzzleSetup) -> String {
        let PuzzleSetup { height, width, .. } = *setup;
        let mut grid = vec![b'E'; height * width];
        for at in &setup.food {
            grid[at.row * width + at.column] = b'F';
        }
        grid[setup.start.row * width + setup.start.column] = b'H';
        let rows = String::from_iter(grid.chunks(width).map(spaced));
        format!("{}{height} {width}\n{rows}", spaced(&setup.steps))
    }

    fn solve(&self, input: &[u8]) -> Result<String, Error> {
        let (mut game, commands) = self.game(input)?;
        let length = commands.into_iter().map_while(|command| game.step(command).ok()).last();
        Ok(length.unwrap_or(1).to_string())
    }

    fn print(&self, _: &PuzzleSetup, rules: PuzzleRules, play: &Play) -> String {
        let eaten = play.steps.last().map_or(0, |&(_, eaten)| eaten);
        (eaten + usize::from(!rules.miscounts)).to_string()
    }

    fn broken_promise(&self, setup: &PuzzleSetup) -> Option<&'static str> {
        setup.steps.is_empty().then_some("the first line has commands")
    }

    fn difference(&self, _: &PuzzleSetup, expected: &str, actual: &str) -> (String, Option<usize>) {
        let message = match actual.parse::<i64>() {
            Ok(_) => format!("the final length should be {expected}, but it printed {actual}"),
            Err(_) => "the output should be one whole number and nothing else".to_owned(),
        };
        (message, None)
    }

    fn trace(&self, input: &[u8], _: Option<usize>) -> Result<Vec<Frame>, Error> {
        let (game, commands) = self.game(input)?;
        Ok(last_frames(game, &commands, commands.len()))
    }
}

fn cells(height: usize, width: usize) -> impl Iterator<Item = Position> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Position::new(row, column)))
}

/// A game on a grid whose `rows` have a space between them.
fn drawn(commands: &str, rows: &str) -> PuzzleSetup {
    let rows = Vec::from_iter(rows.split(' ').map(str::as_bytes));
    let height = rows.len();
    let width = rows[0].len();
    let find =
        |tile| Vec::from_iter(cells(height, width).filter(|at| rows[at.row][at.column] == tile));
    PuzzleSetup { height, width, start: find(b'H')[0], food: find(b'F'), steps: commands.into() }
}

/// A line of letters with a space between them.
fn spaced(letters: &[u8]) -> String {
    let line = String::from_iter(letters.iter().flat_map(|&letter| [char::from(letter), ' ']));
    line.trim_end().to_owned() + "\n"
}
