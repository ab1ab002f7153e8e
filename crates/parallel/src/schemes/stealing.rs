//! Work stealing among split points. A worker with nothing to do looks at others at random. A master whose siblings
//! are all taken looks only below its own split point, so that it is never busy elsewhere when that is finished.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_utils::CachePadded;
use plylab_search::{Machine, Shared, SplitPoint, Worker};

/// A thief that finds nothing waits this long, and twice as long after each further failure.
const SHORTEST_PAUSE: Duration = Duration::from_nanos(100);

pub(super) struct Stealing {
    /// Each worker's unfinished split points, from the root down.
    open: Vec<CachePadded<Shared<Vec<Arc<SplitPoint>>>>>,
    /// How many victims a thief compares.
    victims: usize,
    /// How much a thief wants a split point.
    appeal: fn(&SplitPoint) -> u32,
}

impl Stealing {
    pub fn new(workers: usize, victims: usize, appeal: fn(&SplitPoint) -> u32) -> Self {
        Self { open: (0..workers).map(|_| CachePadded::default()).collect(), victims: victims.min(workers - 1), appeal }
    }

    /// Whether this worker already has a sibling that a thief could take.
    pub fn has_offer(&self, machine: &dyn Machine) -> bool {
        self.open[machine.id()].with(machine, |open| open.iter().any(|split| split.unclaimed() > 0))
    }

    /// The master's part: offers the siblings, works on them, and then helps those who took the rest.
    pub fn share(&self, worker: &mut dyn Worker, split: &Arc<SplitPoint>) {
        let open = &self.open[split.owner];
        open.with(worker.machine(), |open| open.push(Arc::clone(split)));
        worker.search_siblings(split);
        steal_until(worker, |_| split.is_finished(), |machine| self.find_below(machine, split));
        open.with(worker.machine(), Vec::pop);
    }

    /// The part of a worker that has no split point of its own.
    pub fn help(&self, worker: &mut dyn Worker) {
        steal_until(worker, |worker| worker.is_over(), |machine| self.find_anywhere(machine));
    }

    /// The most appealing of another worker's split points that has a sibling left.
    fn best(&self, machine: &dyn Machine, splits: &[Arc<SplitPoint>]) -> Option<Arc<SplitPoint>> {
        if !splits.is_empty() {
            machine.glance();
        }
        splits.iter().rev().filter(|split| split.unclaimed() > 0).max_by_key(|split| (self.appeal)(split)).cloned()
    }

    fn find_anywhere(&self, machine: &dyn Machine) -> Option<Arc<SplitPoint>> {
        let offer = |_| {
            let victim = (machine.id() + 1 + machine.random(machine.workers() - 1)) % machine.workers();
            self.open[victim].with(machine, |open| self.best(machine, open))
        };
        (0..self.victims).filter_map(offer).max_by_key(|split| (self.appeal)(split))
    }

    /// Follows a helper of `own`, and one of its helpers in turn, to a split point with a sibling left.
    fn find_below(&self, machine: &dyn Machine, own: &Arc<SplitPoint>) -> Option<Arc<SplitPoint>> {
        let mut split = Arc::clone(own);
        while split.unclaimed() == 0 {
            split = self.open[split.helper(machine)?].with(machine, |open| {
                // A worker's split points lie below one another.
                let below = &open[open.iter().position(|inner| inner.is_below(&split))?..];
                self.best(machine, below).or_else(|| Some(Arc::clone(&below[machine.random(below.len())])))
            })?;
        }
        Some(split)
    }
}

fn steal_until(
    worker: &mut dyn Worker,
    is_done: impl Fn(&dyn Worker) -> bool,
    find: impl Fn(&dyn Machine) -> Option<Arc<SplitPoint>>,
) {
    // The cap grows with the machine, so that the idle together probe at much the same rate on any size.
    let longest_pause = SHORTEST_PAUSE * (2 + worker.machine().workers() as u32 / 32);
    let mut pause = SHORTEST_PAUSE;
    while !is_done(worker) {
        if let Some(split) = find(worker.machine()) {
            worker.search_siblings(&split);
            pause = SHORTEST_PAUSE;
        } else {
            worker.idle(pause);
            pause = longest_pause.min(2 * pause);
        }
    }
}
