//! When the next tick is due.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

pub const DELAYS: RangeInclusive<Duration> = Duration::from_millis(1)..=Duration::from_secs(3600);
/// One press of a speed key changes the delay by this factor.
const SPEED_STEP: f64 = 1.25;

pub struct Timer {
    pub delay: Duration,
    since: Instant,
}

impl Timer {
    pub fn new(delay: Duration) -> Self {
        Self { delay, since: Instant::now() }
    }

    pub fn speed_up(&mut self) {
        self.delay = self.delay.div_f64(SPEED_STEP).max(*DELAYS.start());
    }

    pub fn slow_down(&mut self) {
        self.delay = self.delay.mul_f64(SPEED_STEP).min(*DELAYS.end());
    }

    /// Starts a whole delay from now. Late ticks are not made up: nobody could steer through them.
    pub fn restart(&mut self) {
        self.since = Instant::now();
    }

    pub fn time_left(&self) -> Duration {
        self.delay.saturating_sub(self.since.elapsed())
    }
}
