//! A time limit that falls for a program which keeps hanging, so that a test does not take minutes.
//!
//! A program that is only slow never reaches the limit, so for it the limit never falls.

use std::time::Duration;

/// The lowest limit for a program that has finished a run.
const MIN_LIMIT: Duration = Duration::from_secs(1);
/// The lowest limit for a program that has hung on every run.
const MIN_IF_ALL_HUNG: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub struct TimeLimit {
    full: Duration,
    /// How many small cases have hung.
    hangs: u32,
    /// The longest run on a small case that did end.
    slowest: Option<Duration>,
}

impl TimeLimit {
    pub fn new(full: Duration) -> Self {
        Self { full, hangs: 0, slowest: None }
    }

    /// The limit for the next run. Small cases say little about how long a large one may take.
    pub fn next(&self, is_small: bool) -> Duration {
        let least = match self.slowest {
            None => MIN_IF_ALL_HUNG,
            Some(slowest) if is_small => MIN_LIMIT.max(slowest * 10),
            Some(_) => self.full,
        };
        // Each hang cuts the limit to a quarter.
        let fallen = self.full / 4u32.saturating_pow(self.hangs);
        fallen.max(least).min(self.full)
    }

    /// Records how long a small case took. `None` means that it hung.
    pub fn record(&mut self, time: Option<Duration>) {
        match time {
            Some(_) => self.slowest = self.slowest.max(time),
            None => self.hangs += 1,
        }
    }

    pub fn has_fallen(&self) -> bool {
        self.next(true) < self.full
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: Duration = Duration::from_secs(10);

    #[test]
    fn fifty_hangs_in_a_row_take_less_than_half_a_minute() {
        let mut limit = TimeLimit::new(FULL);
        let mut total = Duration::ZERO;
        for _ in 0..50 {
            total += limit.next(true);
            limit.record(None);
        }
        assert_eq!(total, Duration::from_millis(22_525));
    }

    #[test]
    fn a_slow_program_and_a_large_case_keep_the_whole_limit() {
        let mut limit = TimeLimit::new(FULL);
        limit.record(Some(Duration::from_millis(5)));
        for _ in 0..5 {
            limit.record(None);
        }
        assert_eq!((limit.next(true), limit.next(false)), (MIN_LIMIT, FULL));
        limit.record(Some(Duration::from_secs(2)));
        assert_eq!(limit.next(true), FULL);
    }
}
