//! What each key asks for.

use crossterm::event::{Event, KeyCode, KeyModifiers};
use snake::Direction;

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
    pub fn is_urgent(self) -> bool {
        matches!(self, Self::Quit | Self::Suspend | Self::Restart)
    }

    pub fn of(event: &Event) -> Option<Self> {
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
