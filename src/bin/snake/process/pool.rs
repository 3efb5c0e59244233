//! Running numbered jobs several at a time, with results that do not depend on which ends first.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};

const NO_THREAD: &str = "cannot start a thread; lower --jobs";

/// Runs `work` on each number below `count`, and passes the results to `take` in that order. Stops
/// early if `take` breaks, and returns the value that it broke with.
pub fn in_order<T: Send, B>(
    count: usize,
    jobs: NonZeroUsize,
    work: impl Fn(usize) -> Result<T> + Sync,
    mut take: impl FnMut(usize, T) -> Result<ControlFlow<B>>,
) -> Result<Option<B>> {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        // Leaving this closure drops the receiver, which tells the workers to stop.
        let (sender, receiver) = mpsc::channel();
        for _ in 0..jobs.get().min(count) {
            let (sender, work, next) = (sender.clone(), &work, &next);
            let worker = move || {
                loop {
                    let number = next.fetch_add(1, Relaxed);
                    if number >= count || sender.send((number, work(number))).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new().spawn_scoped(scope, worker).context(NO_THREAD)?;
        }
        drop(sender);
        let mut waiting = BTreeMap::new();
        let mut due = 0;
        for (number, result) in receiver {
            waiting.insert(number, result);
            while let Some(result) = waiting.remove(&due) {
                if let ControlFlow::Break(found) = take(due, result?)? {
                    return Ok(Some(found));
                }
                due += 1;
            }
        }
        Ok(None)
    })
}

/// The results of `work` on each of `items`, in order.
pub fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: NonZeroUsize,
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut results = Vec::new();
    let keep = |_, result| {
        results.push(result);
        Ok(ControlFlow::<()>::Continue(()))
    };
    in_order(items.len(), jobs, |index| work(&items[index]), keep)?;
    Ok(results)
}

/// The results of two pieces of work, which run at the same time if there is a job for each.
pub fn side_by_side<A, B: Send>(
    jobs: NonZeroUsize,
    first: impl FnOnce() -> Result<A>,
    second: impl FnOnce() -> Result<B> + Send,
) -> Result<(A, B)> {
    if jobs.get() == 1 {
        return Ok((first()?, second()?));
    }
    thread::scope(|scope| {
        let second = thread::Builder::new().spawn_scoped(scope, second).context(NO_THREAD)?;
        Ok((first()?, second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?))
    })
}
