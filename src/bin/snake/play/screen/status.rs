//! The lines above and below the board. Each says as much as the terminal's width allows.

use std::time::Duration;

use snake::Cell;

use crate::play::owners::Owner;
use crate::play::round::{Obstacle, Round, Stats};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Nothing moves until the player does.
    Ready,
    Running,
    Paused,
    Over,
}

pub struct StatusLines<'a> {
    pub round: &'a Round<'a>,
    pub phase: Phase,
    /// The highest score of the earlier rounds.
    pub best: u64,
    pub delay: Duration,
}

impl StatusLines<'_> {
    pub(super) fn scores(&self, width: usize) -> String {
        let Stats { score, ticks, rivals, .. } = self.round.stats;
        let speed = self.delay.as_secs_f64().recip();
        let decimals = if speed < 1.0 { 2 } else { 1 };
        let mut parts = vec![format!("score {score}"), format!("tick {ticks}")];
        if self.best > 0 {
            parts.push(format!("best {}", self.best.max(score)));
        }
        if let Some(rivals) = rivals {
            parts.push(format!("rivals {rivals}"));
        }
        parts.push(format!("speed {speed:.decimals$}/s"));
        fit(parts.iter().map(String::as_str), width)
    }

    pub(super) fn prompt(&self, width: usize) -> String {
        match (self.round.stats.crash, self.phase) {
            (Some(crash), _) => {
                let obstacle = obstacle_name(crash, self.round);
                let whole = format!("Game over: you hit {obstacle}");
                if whole.len() <= width { whole } else { format!("Hit {obstacle}") }
            }
            (None, Phase::Ready) => "Steer to start".to_owned(),
            (None, Phase::Paused) => "Paused".to_owned(),
            (None, Phase::Running | Phase::Over) => String::new(),
        }
    }

    pub(super) fn keys(&self, width: usize) -> String {
        let keys: &[&str] = match self.phase {
            Phase::Ready | Phase::Running => {
                &["q quit", "wasd/arrows steer", "space pause", "[ ] speed", "r restart"]
            }
            Phase::Paused => {
                &["q quit", "space resume", ". step", "wasd/arrows steer", "r restart"]
            }
            Phase::Over => &["q quit", "r restart"],
        };
        fit(keys.iter().copied(), width)
    }
}

fn obstacle_name(obstacle: Obstacle, round: &Round) -> &'static str {
    let Obstacle::Cell(at, cell) = obstacle else {
        return "the edge of the board";
    };
    match (cell, round.owners.tag(round.game.board(), at).owner()) {
        (Cell::Wall | Cell::DeadHead, _) => cell.name(),
        (_, Owner::Nobody) => "a stray piece of snake",
        (Cell::Tail(_), Owner::Player) => "your own tail",
        (_, Owner::Player) => "your own body",
        (_, Owner::Rival(_)) => "another snake",
    }
}

/// The first of `parts`, and as many more as fit in `width`.
fn fit<'a>(parts: impl IntoIterator<Item = &'a str>, width: usize) -> String {
    const GAP: &str = "   ";
    let mut parts = parts.into_iter();
    let mut line = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if line.len() + GAP.len() + part.len() > width {
            break;
        }
        line.extend([GAP, part]);
    }
    line
}
