//! The player's requests in order, including those that arrive during a tick.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::keys::Request;
use crate::os::terminal::Terminal;

pub struct Requests<'a> {
    terminal: &'a Terminal<'a>,
    waiting: VecDeque<Request>,
}

impl<'a> Requests<'a> {
    pub fn new(terminal: &'a Terminal<'a>) -> Self {
        Self { terminal, waiting: VecDeque::new() }
    }

    /// The next request, if one comes within `patience`.
    pub fn next(&mut self, patience: Duration) -> io::Result<Option<Request>> {
        if self.terminal.has_job_signal() {
            return Ok(Some(Request::Suspend));
        }
        match self.waiting.pop_front() {
            None => Ok(self.terminal.next_event(patience)?.as_ref().and_then(Request::of)),
            waiting => Ok(waiting),
        }
    }

    /// Whether the tick that is running should be given up.
    pub fn has_urgent(&mut self) -> bool {
        loop {
            match self.terminal.next_event(Duration::ZERO) {
                Ok(Some(event)) => self.waiting.extend(Request::of(&event)),
                Ok(None) => break,
                // `next` will meet the same error, and report it.
                Err(_) => return true,
            }
        }
        self.waiting.iter().any(|request| request.is_urgent())
            || self.terminal.has_job_signal()
            || self.terminal.is_closing()
    }
}
