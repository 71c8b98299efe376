//! Runs a count's tasks on many threads, while the caller's thread reports and watches for a stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::ledger::Ledger;
use super::tasks::tasks;
use super::worker::Worker;
use super::{Checkpoint, CountError, CountProgress, Kernel};

/// What the threads' lists may take together.
const MEMORY: usize = 56 << 20;
/// What one thread's lists may take: more would only spill out of the CPU's caches.
pub(super) const MEMORY_PER_THREAD: usize = 24 << 20;
const REPORT_INTERVAL: Duration = Duration::from_millis(20);

/// Stops the threads however the caller's thread leaves, a panic in its closure included.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// The total, and the last progress on the way to it.
pub(super) fn count(
    start: Checkpoint,
    kernel: Kernel,
    threads: usize,
    should_stop: &mut dyn FnMut(CountProgress) -> bool,
) -> Result<(u128, CountProgress), CountError> {
    let ledger = Mutex::new(Ledger::new(tasks(start.n, start.shard, start.next_task), start));
    let ledger = || ledger.lock().unwrap_or_else(PoisonError::into_inner);
    let stopped = AtomicBool::new(false);
    let work = || -> Option<()> {
        let mut worker = Worker::new(kernel, MEMORY_PER_THREAD.min(MEMORY / threads));
        let mut proceed = |_| if stopped.load(Ordering::Relaxed) { Err(()) } else { Ok(()) };
        loop {
            let task = ledger().take()?;
            let solutions = worker.count(&task.opening.position, &mut proceed).ok()?;
            ledger().finish(task.number, solutions * u128::from(task.opening.weight));
        }
    };

    thread::scope(|scope| {
        let _stop = StopOnDrop(&stopped);
        // Nothing is sent: the channel closes when the last thread drops its end.
        let (alive, all_done) = mpsc::channel::<()>();
        let spawn = move |_| {
            let alive = alive.clone();
            thread::Builder::new().spawn_scoped(scope, move || (work(), drop(alive))).ok()
        };
        // Holding the ledger keeps the first threads from starving the start of the rest.
        let held = ledger();
        if (0..threads).map_while(spawn).count() == 0 {
            return Err(CountError::NoThread);
        }
        let mut progress = held.progress();
        drop(held);
        while !should_stop(progress) {
            if all_done.recv_timeout(REPORT_INTERVAL) == Err(RecvTimeoutError::Disconnected) {
                return Ok((ledger().total(), progress));
            }
            progress = ledger().progress();
        }
        Err(CountError::Stopped)
    })
}
