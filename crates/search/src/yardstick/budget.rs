//! What a yardstick may spend.

use std::time::{Duration, Instant};

use super::YardstickError;
use crate::Bytes;

/// Past either limit a yardstick gives no number at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Budget {
    /// The host's time.
    pub time: Option<Duration>,
    /// The memory for what it remembers of positions, beside the search's table.
    pub memory: Bytes,
}

impl Default for Budget {
    fn default() -> Self {
        Self { time: None, memory: Bytes(2 << 30) }
    }
}

/// A remembered position, in a map that has just doubled and still holds its old memory.
const BYTES_PER_ENTRY: u64 = 170;
/// A yardstick keeps at most this many maps at a time.
const MAPS: u64 = 2;

/// A budget that has begun to run.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    deadline: Option<Instant>,
    /// For each map.
    pub entries: usize,
}

impl Allowance {
    pub(super) fn new(budget: Budget) -> Self {
        let deadline = budget.time.and_then(|time| Instant::now().checked_add(time));
        Self { deadline, entries: (budget.memory.0 / MAPS / BYTES_PER_ENTRY) as usize }
    }

    pub(super) fn time_left(self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Called as a map reaches so many `entries`; now and then it looks at the clock too.
    pub(super) fn check(self, entries: usize) -> Result<(), YardstickError> {
        if entries > self.entries {
            return Err(YardstickError::OutOfMemory);
        }
        if entries.is_multiple_of(64) && self.time_left() == Some(Duration::ZERO) {
            Err(YardstickError::OutOfTime)
        } else {
            Ok(())
        }
    }
}
