//! The loop that draws, waits for a key or a tick, and acts on it.

use std::time::Duration;

use anyhow::{Context, Result};

use super::keys::Request;
use super::requests::Requests;
use super::round::{Round, Setup};
use super::screen::{Owners, Phase, Screen, Status};
use super::timer::Timer;
use crate::os::terminal::Terminal;
use crate::view::window::Size;

/// The longest that a signal goes unnoticed.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// One round after another on the same board.
pub struct Session<'a> {
    setup: &'a Setup,
    round: Round,
    owners: Owners,
    phase: Phase,
    timer: Timer,
    /// The highest score of the earlier rounds.
    best: u64,
}

impl<'a> Session<'a> {
    pub fn new(setup: &'a Setup, delay: Duration) -> Result<Self> {
        let round = Round::new(setup)?;
        Ok(Self {
            setup,
            owners: Owners::new(round.game())?,
            round,
            phase: Phase::Ready,
            timer: Timer::new(delay),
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
        let mut requests = Requests::new(terminal);
        let mut has_changed = true;
        while !terminal.is_closing() {
            if has_changed {
                let changes = self.draw(&mut screen);
                terminal.write(changes.as_bytes()).context("cannot draw")?;
            }
            let request = requests.next(self.time_to_tick().min(LONGEST_WAIT));
            let request = request.context("cannot read the keyboard")?;
            has_changed = request.is_some();
            match request {
                Some(Request::Quit) => break,
                Some(Request::Suspend) => {
                    terminal.suspend().context("cannot use the terminal")?;
                    if terminal.is_closing() {
                        break;
                    }
                    screen = blank_screen(terminal);
                }
                Some(Request::Repaint) => screen = blank_screen(terminal),
                _ => {}
            }
            if let Some(request) = request {
                self.handle(request, &mut requests)?;
            }
            if self.time_to_tick().is_zero() {
                self.tick(&mut requests);
                has_changed = true;
            }
        }
        Ok(())
    }

    fn handle(&mut self, request: Request, requests: &mut Requests) -> Result<()> {
        match (request, self.phase) {
            (Request::Faster, _) => self.timer.speed_up(),
            (Request::Slower, _) => self.timer.slow_down(),
            (Request::Restart, _) => {
                *self = Self {
                    best: self.best.max(self.round.stats().score),
                    ..Self::new(self.setup, self.timer.delay())?
                }
            }
            (_, Phase::Over) => {}
            (Request::Turn(toward), phase) => {
                if self.round.turn(toward) && phase == Phase::Ready {
                    self.resume();
                }
            }
            (Request::Pause, Phase::Ready | Phase::Paused) => self.resume(),
            (Request::Pause | Request::Suspend, Phase::Running) => self.phase = Phase::Paused,
            (Request::Step, Phase::Ready | Phase::Paused) => {
                self.phase = Phase::Paused;
                self.tick(requests);
            }
            (Request::Step | Request::Repaint | Request::Suspend | Request::Quit, _) => {}
        }
        Ok(())
    }

    fn resume(&mut self) {
        self.phase = Phase::Running;
        self.timer.restart();
    }

    fn time_to_tick(&self) -> Duration {
        match self.phase {
            Phase::Running => self.timer.time_left(),
            Phase::Ready | Phase::Paused | Phase::Over => Duration::MAX,
        }
    }

    fn tick(&mut self, requests: &mut Requests) {
        let listen = |event| self.owners.update(&self.setup.board, event);
        self.round.tick(|| requests.has_urgent(), listen);
        self.timer.restart();
        if self.round.stats().crash.is_some() {
            self.phase = Phase::Over;
        }
    }

    fn draw(&mut self, screen: &mut Screen) -> String {
        let status = Status {
            phase: self.phase,
            stats: self.round.stats(),
            best: self.best,
            delay: self.timer.delay(),
        };
        let facing = self.round.next_direction();
        screen.show(self.round.game(), &self.owners, facing, &status)
    }
}

fn blank_screen(terminal: &Terminal<'_>) -> Screen {
    let (height, width) = terminal.size();
    Screen::new(Size { height, width })
}
