//! The figures of one round, counted from its events.

use snake::{Cell, Event, Game, Position};

/// The number of the snake that the keys steer.
pub const PLAYER: usize = 0;

pub struct Stats {
    pub ticks: u64,
    /// The fruit that the player ate.
    pub score: u64,
    /// How many other snakes are alive, on a board that has any.
    pub rivals: Option<usize>,
    pub crash: Option<Crash>,
}

/// What the player died against.
#[derive(Clone, Copy)]
pub enum Crash {
    Edge,
    Into(Position, Cell),
}

impl Stats {
    pub fn new(game: &Game) -> Self {
        let rivals = game.live_snakes().filter(|snake| snake.number != PLAYER).count();
        Self { ticks: 0, score: 0, rivals: (rivals > 0).then_some(rivals), crash: None }
    }

    pub fn count(&mut self, event: Event) {
        match event {
            Event::Ate { snake: PLAYER, .. } => self.score += 1,
            Event::Died { snake: PLAYER, against, .. } => {
                self.crash = Some(against.map_or(Crash::Edge, |(at, cell)| Crash::Into(at, cell)));
            }
            Event::Died { .. } => self.rivals = self.rivals.map(|count| count - 1),
            _ => {}
        }
    }
}
