//! What each key asks for, and the queue of those requests.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use snake::Direction;

use crate::os::terminal::Terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Turn(Direction),
    Faster,
    Slower,
    Pause,
    Step,
    Restart,
    Repaint,
    Suspend,
    Quit,
}

impl Request {
    /// Whether this should not wait for a slow tick to end.
    fn is_urgent(self) -> bool {
        matches!(self, Self::Quit | Self::Suspend | Self::Restart)
    }

    fn of(event: &Event) -> Option<Self> {
        if matches!(event, Event::Resize(..)) {
            return Some(Self::Repaint);
        }
        let key = event.as_key_press_event()?;
        let code = match key.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        // Not `contains`: Windows reports the AltGr of `[` and `]` as Ctrl with Alt.
        if key.modifiers == KeyModifiers::CONTROL {
            return match code.as_char()? {
                'c' => Some(Self::Quit),
                'l' => Some(Self::Repaint),
                'z' => Some(Self::Suspend),
                _ => None,
            };
        }
        Some(match code {
            KeyCode::Char('w') | KeyCode::Up => Self::Turn(Direction::Up),
            KeyCode::Char('a') | KeyCode::Left => Self::Turn(Direction::Left),
            KeyCode::Char('s') | KeyCode::Down => Self::Turn(Direction::Down),
            KeyCode::Char('d') | KeyCode::Right => Self::Turn(Direction::Right),
            KeyCode::Char(']') => Self::Faster,
            KeyCode::Char('[') => Self::Slower,
            KeyCode::Char(' ') => Self::Pause,
            KeyCode::Char('.') => Self::Step,
            KeyCode::Char('r') => Self::Restart,
            KeyCode::Char('q') | KeyCode::Esc => Self::Quit,
            _ => return None,
        })
    }
}

/// The player's requests in order, including those that arrive during a tick.
pub struct Requests<'a> {
    terminal: &'a Terminal<'a>,
    waiting: VecDeque<Request>,
}

impl<'a> Requests<'a> {
    pub fn new(terminal: &'a Terminal<'a>) -> Self {
        Self { terminal, waiting: VecDeque::new() }
    }

    /// The next request, if one comes within `timeout`.
    pub fn next(&mut self, timeout: Duration) -> io::Result<Option<Request>> {
        if self.terminal.has_job_signal() {
            return Ok(Some(Request::Suspend));
        }
        if let Some(request) = self.waiting.pop_front() {
            return Ok(Some(request));
        }
        let event = self.terminal.next_event(timeout)?;
        Ok(event.as_ref().and_then(Request::of))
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
