//! One game, from the starting board until the player dies, restarts or quits.

use std::collections::VecDeque;

use anyhow::Result;
use snake::{Board, Cell, Direction, Event, FruitPolicy, Game, Position};

use super::owners::{Owners, PLAYER};

/// Enough for a U-turn and one more. A longer queue would steer the snake long after the keys.
const MAX_WAITING_TURNS: usize = 3;

/// What each round starts from.
pub struct Setup {
    pub board: Board,
    pub seed: u32,
    pub fruit: FruitPolicy,
}

pub struct Round<'a> {
    pub setup: &'a Setup,
    pub game: Game,
    pub owners: Owners,
    pub stats: Stats,
    /// The way that the player last moved. On a starting board the head may point another way.
    heading: Option<Direction>,
    waiting_turns: VecDeque<Direction>,
    /// Each turn that was made, with the number of ticks before it.
    pub turns: Vec<(u64, Direction)>,
}

impl<'a> Round<'a> {
    pub fn new(setup: &'a Setup) -> Result<Self> {
        let game =
            Game::new(setup.board.try_clone()?)?.with_seed(setup.seed).with_fruit(setup.fruit);
        let pairs = game.cells(PLAYER).zip(game.cells(PLAYER).skip(1));
        let neck = pairs.last().and_then(|(neck, _)| game.board().cell(neck));
        Ok(Self {
            heading: neck.and_then(|neck| neck.direction()),
            setup,
            owners: Owners::new(&game)?,
            stats: Stats::new(&game),
            game,
            waiting_turns: VecDeque::new(),
            turns: Vec::new(),
        })
    }

    /// The way that the player will go in the next tick, if it is alive.
    pub fn next_direction(&self) -> Option<Direction> {
        let ahead = self.game.snake(PLAYER)?.direction?;
        Some(self.waiting_turns.front().copied().unwrap_or(ahead))
    }

    /// Asks for a turn after those that are waiting. Returns `false` for a reversal into the neck.
    pub fn turn(&mut self, toward: Direction) -> bool {
        let latest = self.waiting_turns.back().copied();
        if latest.or(self.heading) == Some(toward.opposite()) {
            return false;
        }
        // A key that is held down repeats, and must not delay the next turn.
        let is_new = latest.or(self.next_direction()) != Some(toward);
        if is_new && self.waiting_turns.len() < MAX_WAITING_TURNS {
            self.waiting_turns.push_back(toward);
        }
        true
    }

    /// Steers and ticks in the same order as `update --moves --bots`, so that it can be replayed.
    /// Steering many bots is slow. If `give_up` returns true meanwhile, the round stays as it was.
    pub fn tick(&mut self, give_up: impl FnMut() -> bool) {
        let live = self.game.live_snakes();
        let before: Vec<_> =
            live.filter_map(|snake| Some((snake.number, snake.direction?))).collect();
        let heading = self.next_direction();
        if let Some(&toward) = self.waiting_turns.front() {
            self.game.steer(PLAYER, toward);
        }
        if !self.game.steer_bots_unless(1, give_up) {
            for (number, toward) in before {
                self.game.steer(number, toward);
            }
            return;
        }
        self.heading = heading;
        if let Some(toward) = self.waiting_turns.pop_front() {
            self.turns.push((self.stats.ticks, toward));
        }
        self.stats.ticks += 1;
        self.game.tick_with(|event| {
            self.stats.count(event);
            self.owners.update(&self.setup.board, event);
        });
    }
}

/// The figures of one round, counted from its events.
pub struct Stats {
    pub ticks: u64,
    /// The fruit that the player ate.
    pub score: u64,
    /// How many other snakes are alive, on a board that has any.
    pub rivals: Option<usize>,
    pub crash: Option<Obstacle>,
}

/// What the player died against.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Edge,
    Cell(Position, Cell),
}

impl Stats {
    fn new(game: &Game) -> Self {
        let rivals = game.live_snakes().filter(|snake| snake.number != PLAYER).count();
        Self { ticks: 0, score: 0, rivals: (rivals > 0).then_some(rivals), crash: None }
    }

    fn count(&mut self, event: Event) {
        match event {
            Event::Ate { snake: PLAYER, .. } => self.score += 1,
            Event::Died { snake: PLAYER, against, .. } => {
                self.crash = Some(match against {
                    Some((at, cell)) => Obstacle::Cell(at, cell),
                    None => Obstacle::Edge,
                });
            }
            Event::Died { .. } => self.rivals = self.rivals.map(|count| count - 1),
            _ => {}
        }
    }
}
