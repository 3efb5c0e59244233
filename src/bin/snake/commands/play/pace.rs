//! When the next tick is due.

use std::time::{Duration, Instant};

use crate::commands::options::units::parse_seconds;

const SHORTEST: Duration = Duration::from_millis(1);
const LONGEST: Duration = Duration::from_secs(3600);
/// One press of a speed key changes the delay by this factor.
const NOTCH: f64 = 1.25;

pub fn parse_delay(text: &str) -> Result<Duration, &'static str> {
    parse_seconds(text)
        .ok()
        .filter(|delay| (SHORTEST..=LONGEST).contains(delay))
        .ok_or("expected a number of seconds from 0.001 to 3600, such as 0.2")
}

pub struct Pace {
    delay: Duration,
    since: Instant,
}

impl Pace {
    pub fn new(delay: Duration) -> Self {
        Self { delay, since: Instant::now() }
    }

    pub fn delay(&self) -> Duration {
        self.delay
    }

    pub fn quicken(&mut self) {
        self.delay = self.delay.div_f64(NOTCH).max(SHORTEST);
    }

    pub fn slacken(&mut self) {
        self.delay = self.delay.mul_f64(NOTCH).min(LONGEST);
    }

    /// Starts a whole delay from now. Lost time is not made up, since nobody could steer through
    /// it.
    pub fn rewind(&mut self) {
        self.since = Instant::now();
    }

    pub fn time_left(&self) -> Duration {
        self.delay.saturating_sub(self.since.elapsed())
    }
}
