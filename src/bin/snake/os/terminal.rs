//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{self, Event};
use crossterm::execute;
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use signal_hook::flag;

use super::platform;
use super::signals::Interrupts;

const STOP: usize = 1;
const RESUME: usize = 2;

/// The terminal on standard output, in raw mode and on its alternate screen until this is dropped.
pub struct Terminal<'a> {
    events: Receiver<io::Result<Event>>,
    /// Borrowed so that no signal can end the process before the terminal is given back.
    interrupts: &'a Interrupts,
    /// [`STOP`] or [`RESUME`] for the latest such signal that has not been acted on, or else 0.
    job_signal: Arc<AtomicUsize>,
}

impl<'a> Terminal<'a> {
    pub fn take_over(interrupts: &'a Interrupts) -> io::Result<Self> {
        // Unwinding comes too late: the message would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
        }));

        let (sender, events) = mpsc::sync_channel(0);
        let terminal = Self { events, interrupts, job_signal: Arc::default() };
        if let Some((stop, resume)) = platform::STOP_AND_RESUME {
            flag::register_usize(stop, Arc::clone(&terminal.job_signal), STOP)?;
            flag::register_usize(resume, Arc::clone(&terminal.job_signal), RESUME)?;
        }
        enter()?;
        // Reading has its own thread because it cannot be given a reliable time limit: it blocks
        // on half an escape sequence, and never returns from a terminal that has gone.
        thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        Ok(terminal)
    }

    /// Whether a signal asks the process to end, or the terminal has gone.
    pub fn is_closing(&self) -> bool {
        self.interrupts.arrived() || !io::stdout().is_terminal()
    }

    /// Whether another process has asked this one to stop, or has stopped and resumed it. Either
    /// calls for [`suspend`](Self::suspend).
    pub fn has_job_signal(&self) -> bool {
        self.job_signal.load(SeqCst) != 0
    }

    /// The height and the width in characters, within reason. A terminal that will not tell is
    /// taken as 80 by 24.
    pub fn size(&self) -> (usize, usize) {
        const LONGEST_SIDE: u16 = 1000;
        let told = terminal::size().ok();
        let told = told.filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) = told.unwrap_or((80, 24));
        (height.min(LONGEST_SIDE).into(), width.min(LONGEST_SIDE).into())
    }

    /// The next key or resize, if one comes within `patience`.
    pub fn next_event(&self, patience: Duration) -> io::Result<Option<Event>> {
        match self.events.recv_timeout(patience) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes)?;
        stdout.flush()
    }

    /// Lends the terminal to the shell until it resumes us. The screen is then blank.
    pub fn suspend(&self) -> io::Result<()> {
        leave();
        match self.job_signal.load(SeqCst) {
            // The stop is over already, but the shell may have changed the terminal's modes.
            RESUME => {}
            STOP => platform::suspend(false),
            _ => platform::suspend(true),
        }
        self.job_signal.store(0, SeqCst);
        // A job that was resumed only to be killed is in the background, where this would stop it.
        if self.interrupts.arrived() { Ok(()) } else { enter() }
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        leave();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)
}

/// Does nothing the second time, when it would move the cursor back over a message.
fn leave() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // These fail only on a terminal that has gone, and that needs no restoring.
        let _ = execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
