//! The loop that draws, waits for a key or a tick, and acts on it.

use std::time::Duration;

use anyhow::{Context, Result};

use super::keys::Request;
use super::pace::Pace;
use super::round::{Round, Setup};
use crate::os::terminal::Terminal;
use crate::view::play::{Field, Phase, Screen, Status};
use crate::view::window::Size;

/// The longest that a signal goes unnoticed.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// One round after another on the same board.
pub struct Arcade<'a> {
    setup: &'a Setup,
    round: Round,
    field: Field,
    phase: Phase,
    pace: Pace,
    /// The highest score of the earlier rounds.
    best: u64,
}

impl<'a> Arcade<'a> {
    pub fn new(setup: &'a Setup, delay: Duration) -> Result<Self> {
        let round = Round::new(setup)?;
        Ok(Self {
            setup,
            field: Field::new(round.game())?,
            round,
            phase: Phase::Ready,
            pace: Pace::new(delay),
            best: 0,
        })
    }

    /// The latest round.
    pub fn into_round(self) -> Round {
        self.round
    }

    /// Plays until the player quits or the terminal is closing.
    pub fn run(&mut self, terminal: &Terminal) -> Result<()> {
        let mut screen = blank_screen(terminal);
        let mut has_changed = true;
        while !terminal.is_closing() {
            if has_changed {
                let changes = self.draw(&mut screen);
                terminal.write(changes.as_bytes()).context("cannot draw")?;
            }
            let event = terminal.next_event(self.time_to_tick().min(LONGEST_WAIT));
            let event = event.context("cannot read the keyboard")?;
            let request = event.as_ref().and_then(Request::of);
            has_changed = request.is_some();
            match request {
                Some(Request::Quit) => break,
                Some(Request::Suspend) => {
                    terminal.suspend().context("cannot use the terminal")?;
                    screen = blank_screen(terminal);
                }
                Some(Request::Repaint) => screen = blank_screen(terminal),
                _ => {}
            }
            if let Some(request) = request {
                self.obey(request)?;
            }
            if self.time_to_tick().is_zero() {
                self.tick();
                has_changed = true;
            }
        }
        Ok(())
    }

    fn obey(&mut self, request: Request) -> Result<()> {
        match (request, self.phase) {
            (Request::Faster, _) => self.pace.quicken(),
            (Request::Slower, _) => self.pace.slacken(),
            (Request::Restart, _) => {
                *self = Self {
                    best: self.best.max(self.round.tally().score),
                    ..Self::new(self.setup, self.pace.delay())?
                }
            }
            (_, Phase::Over) => {}
            (Request::Turn(toward), phase) => {
                if self.round.turn(toward) && phase == Phase::Ready {
                    self.go();
                }
            }
            (Request::Pause, Phase::Ready | Phase::Paused) => self.go(),
            (Request::Pause | Request::Suspend, Phase::Running) => self.phase = Phase::Paused,
            (Request::Step, Phase::Ready | Phase::Paused) => {
                self.phase = Phase::Paused;
                self.tick();
            }
            (Request::Step | Request::Repaint | Request::Suspend | Request::Quit, _) => {}
        }
        Ok(())
    }

    fn go(&mut self) {
        self.phase = Phase::Running;
        self.pace.rewind();
    }

    fn time_to_tick(&self) -> Duration {
        match self.phase {
            Phase::Running => self.pace.time_left(),
            Phase::Ready | Phase::Paused | Phase::Over => Duration::MAX,
        }
    }

    fn tick(&mut self) {
        let layout = &self.setup.board;
        self.round.tick(|event| self.field.follow(layout, event));
        self.pace.rewind();
        if self.round.tally().crash.is_some() {
            self.phase = Phase::Over;
        }
    }

    fn draw(&mut self, screen: &mut Screen) -> String {
        let status = Status {
            phase: self.phase,
            tally: self.round.tally(),
            best: self.best,
            delay: self.pace.delay(),
        };
        let facing = self.round.next_direction();
        screen.show(self.round.game(), &self.field, facing, &status)
    }
}

fn blank_screen(terminal: &Terminal<'_>) -> Screen {
    let (height, width) = terminal.size();
    Screen::new(Size { height, width })
}
