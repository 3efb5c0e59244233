//! Showing the progress of slow work. Quick work shows nothing and starts no thread.
//!
//! This is not `indicatif` because that links the system's maths library, and loading it would
//! slow down every run on a small board.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
/// A board of fewer bytes is read, traced and ticked well within the delay.
const SLOW_BYTES: u64 = 4 << 20;
const MEGABYTE: u64 = 1_000_000;

/// A progress line on standard error, if that is a terminal. Dropping it clears the line.
pub struct Progress {
    state: Arc<ProgressState>,
    /// When the work began, if there is a terminal to show it on.
    since: Option<Instant>,
    /// The thread that draws, which ends when its sender is dropped.
    painter: OnceLock<Option<(Sender<()>, JoinHandle<()>)>>,
}

#[derive(Default)]
struct ProgressState {
    /// What is being done or counted, and how many there are if that is known.
    stage: Mutex<(&'static str, Option<u64>)>,
    done: AtomicU64,
}

impl Progress {
    pub fn new() -> Self {
        Self {
            state: Arc::default(),
            since: io::stderr().is_terminal().then(Instant::now),
            painter: OnceLock::new(),
        }
    }

    /// Starts on work that cannot be counted.
    pub fn stage(&self, name: &'static str) {
        self.begin(name, None);
    }

    /// Starts on `total` things with the plural name `unit`.
    pub fn count(&self, unit: &'static str, total: u64) {
        self.begin(unit, Some(total));
    }

    /// Tells how many things are done.
    pub fn set(&self, done: u64) {
        self.state.done.store(done, Relaxed);
        let is_slow = |since: Instant| since.elapsed() > DELAY / 10;
        if done > 1 && self.painter.get().is_none() && self.since.is_some_and(is_slow) {
            self.expect_delay();
        }
    }

    /// Counts the bytes that come through `reader`, and goes on to the stage `next` at its end.
    pub fn reading<R: Read>(
        &self,
        reader: R,
        size: Option<u64>,
        next: &'static str,
    ) -> Reading<'_, R> {
        self.begin("MB read", size.map(|size| size / MEGABYTE));
        Reading { reader, progress: self, bytes: 0, next }
    }

    /// Starts the thread that shows the line once the delay is over.
    pub fn expect_delay(&self) {
        self.painter.get_or_init(|| {
            let since = self.since?;
            let state = Arc::clone(&self.state);
            let (sender, receiver) = mpsc::channel();
            let paint = move || {
                let waited = |time| receiver.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
                let mut wait = DELAY.saturating_sub(since.elapsed());
                let mut shown = String::new();
                while waited(wait) {
                    shown = overwrite(&shown, state.line(since.elapsed()));
                    wait = REDRAW;
                }
                overwrite(&shown, String::new());
            };
            Some((sender, thread::Builder::new().spawn(paint).ok()?))
        });
    }

    fn begin(&self, name: &'static str, total: Option<u64>) {
        *self.state.stage.lock().unwrap_or_else(PoisonError::into_inner) = (name, total);
        self.state.done.store(0, Relaxed);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, painter)) = self.painter.take().flatten() {
            drop(sender);
            let _ = painter.join();
        }
    }
}

impl ProgressState {
    fn line(&self, elapsed: Duration) -> String {
        const BAR: u128 = 20;
        let (name, total) = *self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        let done = self.done.load(Relaxed);
        let seconds = elapsed.as_secs();
        let mut line = match total {
            Some(total) => {
                let filled = (u128::from(done) * BAR / u128::from(total.max(1))).min(BAR);
                let bar = "=".repeat(filled as usize);
                format!("{seconds} s [{bar:0$}] {done}/{total} {name}", BAR as usize)
            }
            None if done > 0 => format!("{seconds} s: {done} {name}"),
            None => format!("{seconds} s: {name}"),
        };
        line.truncate(super::wrapping::width() - 1);
        line
    }
}

/// Writes `new` over `old`, with no escape codes, and leaves the cursor at the start of the line.
fn overwrite(old: &str, new: String) -> String {
    if old != new {
        let _ = io::stderr().write_all(format!("\r{new:0$}\r", old.len()).as_bytes());
    }
    new
}

/// A reader that reports to a [`Progress`].
pub struct Reading<'a, R> {
    reader: R,
    progress: &'a Progress,
    bytes: u64,
    next: &'static str,
}

impl<R: Read> Read for Reading<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.bytes += count as u64;
        if count == 0 {
            self.progress.stage(self.next);
        } else if self.bytes > SLOW_BYTES {
            // A smaller input may come from a person who is typing, so do not draw over it.
            self.progress.set(self.bytes / MEGABYTE);
            self.progress.expect_delay();
        }
        Ok(count)
    }
}
