//! The flags that play a game without a keyboard: its ticks, moves, bots and fruit.

use anyhow::Result;
use snake::{Cell, Direction, FruitPolicy, Game};

use super::choice::{Choices, one_of, word_for};
use crate::view::message;
use crate::view::progress::Progress;

const POLICIES: Choices<FruitPolicy> = &[
    ("course", FruitPolicy::Course),
    ("corner", FruitPolicy::Corner),
    ("none", FruitPolicy::None),
];

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct RuleArgs {
    /// The fruit generator's first state [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,

    /// Where new fruit goes
    #[arg(long, default_value = "course", value_name = "POLICY", value_parser = one_of(POLICIES))]
    pub fruit: FruitPolicy,
}

impl RuleArgs {
    pub fn apply(self, game: Game) -> Game {
        game.with_seed(self.seed()).with_fruit(self.fruit)
    }

    pub fn seed(self) -> u32 {
        self.seed.unwrap_or(1)
    }

    /// The flags that give another command the same rules.
    pub fn flags(self) -> impl Iterator<Item = String> {
        let mut flags = Vec::new();
        if let Some(seed) = self.seed {
            flags.push(format!("--seed {seed}"));
        }
        if self.fruit != FruitPolicy::default()
            && let Some(word) = word_for(POLICIES, self.fruit)
        {
            flags.push(format!("--fruit {word}"));
        }
        flags.into_iter()
    }
}

/// For each tick, the turn that snake 0 makes before it, if any.
#[derive(Clone, Debug)]
struct Moves(Vec<Option<Direction>>);

fn parse_moves(keys: &str) -> Result<Moves, String> {
    let mut moves = Vec::new();
    for (number, key) in (1usize..).zip(keys.chars()) {
        // The keys are the tail glyphs.
        let glyph = u8::try_from(key.to_ascii_lowercase()).ok();
        match glyph.and_then(Cell::from_glyph) {
            Some(Cell::Tail(toward)) => moves.push(Some(toward)),
            _ if key == '.' => moves.push(None),
            _ => return Err(format!("key {number} is {key:?}; the keys are w, a, s, d and .")),
        }
    }
    Ok(Moves(moves))
}

#[derive(Debug, Default, clap::Args)]
pub struct Script {
    /// How many ticks to run [default: 1, or one for each key of --moves]
    #[arg(short = 'n', long, value_name = "N")]
    ticks: Option<u64>,

    /// Steer snake 0, one key before each tick: w a s d, or . to keep going
    #[arg(long, value_name = "KEYS", value_parser = parse_moves)]
    moves: Option<Moves>,

    /// Let each snake that --moves does not steer look for fruit by itself
    #[arg(long)]
    bots: bool,

    #[command(flatten)]
    pub rules: RuleArgs,
}

impl Script {
    /// The number of ticks asked for.
    pub fn ticks(&self) -> u64 {
        let keys = self.moves.as_ref().map(|Moves(keys)| keys.len() as u64);
        self.ticks.or(keys).unwrap_or(1)
    }

    /// Whether [`ticks`](Self::ticks) comes from the command line, and is not just the default.
    pub fn asks_for_ticks(&self) -> bool {
        self.ticks.is_some() || self.moves.is_some()
    }

    /// Plays the game, and shows only its progress.
    pub fn play_quietly(&self, game: &mut Game, progress: &Progress) -> Result<()> {
        progress.count("ticks", self.ticks());
        self.play(game, |game, tick| {
            game.tick();
            progress.set(tick);
            Ok(())
        })
    }

    /// Plays until the ticks are done or every snake is dead. For each tick this steers the snakes
    /// and calls `tick`, which must advance the game. Ticks are numbered from 1.
    pub fn play(
        &self,
        game: &mut Game,
        mut tick: impl FnMut(&mut Game, u64) -> Result<()>,
    ) -> Result<()> {
        if self.moves.is_some() && !game.snake(0).is_some_and(|snake| snake.is_alive()) {
            message::warning("--moves steers snake 0, and this board has no live snake 0");
        }
        let mut keys = self.moves.iter().flat_map(|Moves(keys)| keys);
        for number in 1..=self.ticks() {
            if game.is_over() {
                break;
            }
            if let Some(&Some(toward)) = keys.next() {
                game.steer(0, toward);
            }
            if self.bots {
                let players = if self.moves.is_some() { 1 } else { 0 };
                game.steer_bots(players);
            }
            tick(game, number)?;
        }
        Ok(())
    }
}
