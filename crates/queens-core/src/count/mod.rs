//! Counts solutions with vector instructions.
//!
//! `openings` and `tasks` cut a count into independent tasks. A `worker` splits each task's board
//! into two halves (`plan`), lists the ways to fill each (`half`), and counts the pairs that fit
//! together (`join`), or where that would not pay, searches it (`batches`).
//! `lanes` holds all that is particular to a CPU.

mod batches;
mod half;
mod join;
mod kernel;
mod keys;
mod lanes;
mod ledger;
mod openings;
mod plan;
mod position;
mod share;
mod symmetric;
mod tasks;
#[cfg(test)]
mod tests;
mod threads;
mod worker;

use std::num::NonZeroUsize;
use std::{fmt, thread};

pub use kernel::Kernel;
pub use share::{Checkpoint, CountProgress, Shard};

use crate::monitor::Monitor;
use crate::{Board, SolveError};
use position::Position;
use threads::MEMORY_PER_THREAD;
use worker::Worker;

/// Why a count gave no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// N is zero or above [`Counter::MAX_SIZE`].
    #[error("N must be from 1 to {max} for a count, not {0}", max = Counter::MAX_SIZE)]
    Size(usize),
    /// This CPU cannot run the kernel that was asked for.
    #[error("this CPU cannot run the {0} kernel")]
    Unavailable(Kernel),
    /// Unique solutions were asked of a shard; they follow only from the whole count.
    #[error("unique solutions cannot be counted in shards")]
    UniqueShard,
    /// The system would not start a thread.
    #[error("no thread could be started")]
    NoThread,
    /// The caller asked it to stop.
    #[error("the count was stopped before it finished")]
    Stopped,
}

/// Counts the solutions of a plain board, on every core and with the fastest kernel by default.
///
/// ```
/// use queens_core::{Counter, Shard};
///
/// assert_eq!(Counter::new(10).count()?, 724);
/// assert_eq!(Counter::new(10).count_unique()?, 92);
///
/// let half = |index| Counter::new(10).shard(Shard::new(index, 2).unwrap()).count();
/// assert_eq!(half(1)? + half(2)?, 724);
/// # Ok::<(), queens_core::CountError>(())
/// ```
#[must_use]
pub struct Counter<'a> {
    kernel: Kernel,
    threads: Option<NonZeroUsize>,
    start: Checkpoint,
    should_stop: Box<dyn FnMut(CountProgress) -> bool + Send + 'a>,
}

impl<'a> Counter<'a> {
    /// The largest N that can be counted.
    pub const MAX_SIZE: usize = position::MAX_SIZE;
    /// The most threads that a count starts.
    pub const MAX_THREADS: usize = 1024;

    /// A counter for `n` queens that runs until it has the answer.
    pub fn new(n: usize) -> Self {
        Self::resume(Checkpoint::new(n, Shard::WHOLE))
    }

    /// A counter that goes on from where an earlier one had come.
    pub fn resume(start: Checkpoint) -> Self {
        Self { kernel: Kernel::fastest(), threads: None, start, should_stop: Box::new(|_| false) }
    }

    /// Counts with this kernel.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Counts on this many threads, up to [`Counter::MAX_THREADS`]. They share a fixed budget of
    /// memory, so beyond a few of them each is somewhat slower.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Counts only this share of the solutions, from its start.
    pub fn shard(self, shard: Shard) -> Self {
        Self { start: Checkpoint::new(self.start.n, shard), ..self }
    }

    /// Calls `should_stop` on the caller's thread, at the start and then many times a second, and
    /// gives up soon after it returns `true`. It must be `Send` only so that the counter is.
    pub fn stop_when(self, should_stop: impl FnMut(CountProgress) -> bool + Send + 'a) -> Self {
        Self { should_stop: Box::new(should_stop), ..self }
    }

    /// The number of solutions.
    ///
    /// # Errors
    /// If N is out of range, the CPU lacks the kernel, or the count is stopped.
    pub fn count(mut self) -> Result<u128, CountError> {
        self.count_all().map(|(total, _)| total)
    }

    /// The number of solutions, counting those that rotating or reflecting makes alike as one.
    ///
    /// # Errors
    /// As for [`Counter::count`], and if a shard was chosen.
    pub fn count_unique(mut self) -> Result<u128, CountError> {
        if self.start.shard != Shard::WHOLE {
            return Err(CountError::UniqueShard);
        }
        let (all, last) = self.count_all()?;
        if self.start.n == 1 {
            return Ok(all);
        }
        // Burnside's lemma: the mean, over the symmetries, of the solutions that each leaves
        // unchanged. A reflection leaves none, and the two quarter turns leave the same ones.
        let mut monitor = Monitor::new(|_| (self.should_stop)(last));
        let mut fixed_by = |quarter_turns| {
            symmetric::count_fixed(self.start.n, quarter_turns, &mut || monitor.visit(20))
                .or(Err(CountError::Stopped))
        };
        Ok(all.saturating_add(fixed_by(2)? + 2 * fixed_by(1)?) / 8)
    }

    /// The total, and the last progress on the way to it.
    fn count_all(&mut self) -> Result<(u128, CountProgress), CountError> {
        if !(1..=Self::MAX_SIZE).contains(&self.start.n) {
            return Err(CountError::Size(self.start.n));
        }
        if !Kernel::available().any(|kernel| kernel == self.kernel) {
            return Err(CountError::Unavailable(self.kernel));
        }
        let threads = self
            .threads
            .or_else(|| thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get);
        threads::count(
            self.start,
            self.kernel,
            threads.min(Self::MAX_THREADS),
            &mut self.should_stop,
        )
    }
}

impl fmt::Debug for Counter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter")
            .field("n", &self.start.n)
            .field("kernel", &self.kernel)
            .field("threads", &self.threads)
            .field("shard", &self.start.shard)
            .finish_non_exhaustive()
    }
}

/// Counts the completions of a board of up to [`Counter::MAX_SIZE`], on the caller's thread.
pub(crate) fn completions(board: &Board, monitor: &mut Monitor) -> Result<u128, SolveError> {
    let Some(position) = Position::of(board) else { return Ok(0) };
    Worker::new(Kernel::fastest(), MEMORY_PER_THREAD)
        .count(&position, &mut |work| monitor.visit(work))
}
