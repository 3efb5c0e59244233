//! What a trace adds to a finding, once it shows the mistake.

use crate::grade::help::Help;

#[derive(Default)]
pub struct Cause {
    /// Better words for what the function does.
    pub does: Option<String>,
    pub help: Option<Help>,
    /// The action that shows the mistake, and what to say of it.
    pub mark: Option<(usize, String)>,
}

impl Cause {
    pub fn does(does: String, help: Option<Help>) -> Self {
        Self { does: Some(does), help, mark: None }
    }

    pub fn shown_by(action: usize, label: impl Into<String>, help: Help) -> Self {
        Self { does: None, help: Some(help), mark: Some((action, label.into())) }
    }

    /// The same words, with the help and the mark of a `deeper` cause if there is one.
    pub fn because_of(self, deeper: Option<Self>) -> Self {
        match deeper {
            Some(deeper) => Self { does: self.does, ..deeper },
            None => self,
        }
    }
}
