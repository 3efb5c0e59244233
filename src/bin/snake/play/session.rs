//! The loop that draws, waits for a key or a tick, and acts on it.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::requests::{Request, Requests};
use super::round::{Round, Setup};
use super::screen::{Phase, PlayScreen, StatusLines};
use crate::os::terminal::Terminal;

pub const DELAYS: RangeInclusive<Duration> = Duration::from_millis(1)..=Duration::from_secs(3600);
/// One press of a speed key changes the delay by this factor.
const SPEED_STEP: f64 = 1.25;
/// The longest that a signal goes unnoticed.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// One round after another on the same board.
pub struct Session<'a> {
    /// The latest round.
    pub round: Round<'a>,
    phase: Phase,
    delay: Duration,
    /// When the wait for the next tick began. After a late tick the game does not hurry to catch
    /// up, because the player could not steer that fast.
    since: Instant,
    /// The highest score of the earlier rounds.
    best: u64,
}

impl<'a> Session<'a> {
    pub fn new(setup: &'a Setup, delay: Duration) -> Result<Self> {
        let round = Round::new(setup)?;
        Ok(Self { round, phase: Phase::Ready, delay, since: Instant::now(), best: 0 })
    }

    /// Plays until the player quits or the terminal is closing.
    pub fn run(&mut self, terminal: &Terminal) -> Result<()> {
        let mut screen = PlayScreen::new(terminal.size());
        let mut requests = Requests::new(terminal);
        let mut has_changed = true;
        while !terminal.is_closing() {
            if has_changed {
                let changes = screen.show(&self.status());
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
                    screen = PlayScreen::new(terminal.size());
                }
                Some(Request::Repaint) => screen = PlayScreen::new(terminal.size()),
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
            (Request::Faster, _) => {
                self.delay = self.delay.div_f64(SPEED_STEP).max(*DELAYS.start())
            }
            (Request::Slower, _) => self.delay = self.delay.mul_f64(SPEED_STEP).min(*DELAYS.end()),
            (Request::Restart, _) => {
                *self = Self {
                    best: self.best.max(self.round.stats.score),
                    ..Self::new(self.round.setup, self.delay)?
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
        self.since = Instant::now();
    }

    fn time_to_tick(&self) -> Duration {
        match self.phase {
            Phase::Running => self.delay.saturating_sub(self.since.elapsed()),
            Phase::Ready | Phase::Paused | Phase::Over => Duration::MAX,
        }
    }

    fn tick(&mut self, requests: &mut Requests) {
        self.round.tick(|| requests.has_urgent());
        self.since = Instant::now();
        if self.round.stats.crash.is_some() {
            self.phase = Phase::Over;
        }
    }

    fn status(&self) -> StatusLines<'_> {
        StatusLines { round: &self.round, phase: self.phase, best: self.best, delay: self.delay }
    }
}
