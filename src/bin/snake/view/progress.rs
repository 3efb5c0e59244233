//! Showing that slow work is getting on. Quick work shows nothing and starts no thread.

use std::io::{self, IsTerminal, Read};
use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
/// A board of fewer bytes is read, traced and ticked well within the delay.
const SLOW_BYTES: u64 = 4 << 20;

/// A progress line on standard error, if that is a terminal. Dropping it clears the line.
pub struct Progress {
    bar: Option<ProgressBar>,
    /// The thread that draws, which ends when its sender is dropped.
    painter: OnceLock<Option<(Sender<()>, JoinHandle<()>)>>,
}

impl Progress {
    pub fn new() -> Self {
        Self {
            bar: io::stderr().is_terminal().then(ProgressBar::hidden),
            painter: OnceLock::new(),
        }
    }

    /// Starts on work that cannot be counted.
    pub fn stage(&self, name: &'static str) {
        self.restyle("{spinner} {msg}", name, None);
    }

    /// Starts on `total` things with the plural name `unit`.
    pub fn count(&self, unit: &'static str, total: u64) {
        self.restyle(
            "{spinner} {human_pos}/{human_len} {msg} {wide_bar}",
            unit,
            Some(total),
        );
    }

    /// Tells how many things are done.
    pub fn set(&self, done: u64) {
        if let Some(bar) = &self.bar {
            bar.set_position(done);
            if done > 1 && bar.elapsed() > DELAY / 10 {
                self.expect_delay();
            }
        }
    }

    /// Counts the bytes that come through `reader`, and goes on to the stage `next` at its end.
    pub fn reading<R: Read>(
        &self,
        reader: R,
        size: Option<u64>,
        next: &'static str,
    ) -> Reading<'_, R> {
        let template = match size {
            Some(_) => "{spinner} {msg} {bytes}/{total_bytes} {wide_bar}",
            None => "{spinner} {msg} {bytes}",
        };
        self.restyle(template, "reading", size);
        Reading {
            reader,
            progress: self,
            done: 0,
            next,
        }
    }

    fn restyle(&self, template: &str, message: &'static str, total: Option<u64>) {
        if let Some(bar) = &self.bar
            && let Ok(style) = ProgressStyle::with_template(template)
        {
            bar.set_position(0);
            bar.set_length(total.unwrap_or(0));
            bar.set_message(message);
            bar.set_style(style);
        }
    }

    /// Starts the thread that shows the line once the delay is over.
    pub fn expect_delay(&self) {
        self.painter.get_or_init(|| {
            let bar = self.bar.clone()?;
            let (sender, receiver) = mpsc::channel();
            let waited = move |time| receiver.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            let painter = thread::Builder::new().spawn(move || {
                if waited(DELAY.saturating_sub(bar.elapsed())) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.tick();
                    while waited(REDRAW) {
                        bar.tick();
                    }
                    bar.finish_and_clear();
                }
            });
            Some((sender, painter.ok()?))
        });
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

/// A reader that reports to a [`Progress`].
pub struct Reading<'a, R> {
    reader: R,
    progress: &'a Progress,
    done: u64,
    next: &'static str,
}

impl<R: Read> Read for Reading<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.done += count as u64;
        // Until then it may be a person typing, who should not be drawn over.
        if count == 0 {
            self.progress.stage(self.next);
        } else if self.done > SLOW_BYTES {
            self.progress.set(self.done);
            self.progress.expect_delay();
        }
        Ok(count)
    }
}
