//! Work stealing among split points. A worker with nothing to do looks at others at random. A master whose siblings
//! are all taken looks only below its own split point, so that it is never busy elsewhere when that is finished.

use std::sync::Arc;
use std::time::Duration;

use arrayvec::ArrayVec;
use crossbeam_utils::CachePadded;
use plylab_search::{Machine, Shared, Signal, SplitPoint, Worker};

/// A thief that finds nothing waits this long, and twice as long after each further failure.
const SHORTEST_PAUSE: Duration = Duration::from_nanos(100);
/// Below every appeal.
const NO_OFFER: u32 = 0;

/// What one worker has for the others.
#[derive(Default)]
struct Stall {
    /// Its unfinished split points, from the root down.
    open: CachePadded<Shared<Vec<Arc<SplitPoint>>>>,
    /// The appeal of the best of them, so that a thief can compare many stalls and lock only one. It is written
    /// outside the lock and may be out of date, which costs time but never work: an owner searches what nobody takes.
    sign: CachePadded<Signal>,
}

pub(super) struct Stealing {
    stalls: Vec<Stall>,
    /// How many victims a thief compares.
    victims: usize,
    /// How much a thief wants a split point.
    appeal: fn(&SplitPoint) -> u32,
}

impl Stealing {
    pub fn new(workers: usize, victims: usize, appeal: fn(&SplitPoint) -> u32) -> Self {
        Self { stalls: (0..workers).map(|_| Stall::default()).collect(), victims: victims.min(workers - 1), appeal }
    }

    /// Whether this worker already has a sibling that a thief could take.
    pub fn has_offer(&self, machine: &dyn Machine) -> bool {
        self.stalls[machine.id()].sign.get(machine) != NO_OFFER
    }

    /// The master's part: offers the siblings, works on them, and then helps those who took the rest.
    pub fn share(&self, worker: &mut dyn Worker, split: &Arc<SplitPoint>) {
        self.restock(worker.machine(), split.owner, |open| open.push(Arc::clone(split)));
        self.search_siblings(worker, split);
        self.steal_until(worker, |_| split.is_finished(), |machine| self.find_below(machine, split));
        self.restock(worker.machine(), split.owner, |open| drop(open.pop()));
    }

    /// The part of a worker that has no split point of its own.
    pub fn help(&self, worker: &mut dyn Worker) {
        self.steal_until(worker, |worker| worker.is_over(), |machine| self.find_anywhere(machine));
    }

    fn steal_until(
        &self,
        worker: &mut dyn Worker,
        is_done: impl Fn(&dyn Worker) -> bool,
        find: impl Fn(&dyn Machine) -> Option<Arc<SplitPoint>>,
    ) {
        // The cap grows with the machine, so that the idle together probe at much the same rate on any size.
        let longest_pause = SHORTEST_PAUSE * (2 + worker.machine().workers() as u32 / 64);
        let mut pause = SHORTEST_PAUSE;
        while !is_done(worker) {
            if let Some(split) = find(worker.machine()) {
                self.search_siblings(worker, &split);
                pause = SHORTEST_PAUSE;
            } else {
                worker.idle(pause);
                pause = longest_pause.min(2 * pause);
            }
        }
    }

    /// Whoever takes the last sibling, or sees the appeal change, mends the owner's sign.
    fn search_siblings(&self, worker: &mut dyn Worker, split: &SplitPoint) {
        let mut shown = (self.appeal)(split);
        while let Some(sibling) = split.claim(worker.machine()) {
            let appeal = (self.appeal)(split);
            if std::mem::replace(&mut shown, appeal) != appeal || sibling + 1 == split.count {
                self.restock(worker.machine(), split.owner, |_| ());
            }
            worker.search_sibling(split, sibling);
        }
    }

    /// Changes the split points of `owner`, and brings its sign up to date.
    fn restock(&self, machine: &dyn Machine, owner: usize, change: impl FnOnce(&mut Vec<Arc<SplitPoint>>)) {
        let Stall { open, sign } = &self.stalls[owner];
        let appeal = open.with(machine, |open| {
            change(open);
            if owner != machine.id() {
                machine.glance();
            }
            self.best(open).map_or(NO_OFFER, |split| (self.appeal)(split))
        });
        sign.set(machine, appeal);
    }

    /// The most appealing of the split points that have a sibling left.
    fn best<'open>(&self, splits: &'open [Arc<SplitPoint>]) -> Option<&'open Arc<SplitPoint>> {
        splits.iter().rev().filter(|split| split.unclaimed() > 0).max_by_key(|split| (self.appeal)(split))
    }

    fn find_anywhere(&self, machine: &dyn Machine) -> Option<Arc<SplitPoint>> {
        let other = |_| (machine.id() + 1 + machine.random(machine.workers() - 1)) % machine.workers();
        let victims: ArrayVec<usize, { Signal::SURVEY }> = (0..self.victims).map(other).collect();
        let signs = Signal::survey(machine, victims.iter().map(|&victim| &*self.stalls[victim].sign));
        let (_, &victim) = signs.zip(&victims).filter(|&(sign, _)| sign != NO_OFFER).max_by_key(|&(sign, _)| sign)?;
        let found = self.stalls[victim].open.with(machine, |open| {
            machine.glance();
            self.best(open).cloned()
        });
        if found.is_none() {
            self.restock(machine, victim, |_| ());
        }
        found
    }

    /// Follows a helper of `own`, and one of its helpers in turn, to a split point with a sibling left.
    fn find_below(&self, machine: &dyn Machine, own: &Arc<SplitPoint>) -> Option<Arc<SplitPoint>> {
        let mut split = Arc::clone(own);
        while split.unclaimed() == 0 {
            split = self.stalls[split.helper(machine)?].open.with(machine, |open| {
                // A worker's split points lie below one another.
                let below = &open[open.iter().position(|inner| inner.is_below(&split))?..];
                machine.glance();
                Some(Arc::clone(self.best(below).unwrap_or_else(|| &below[machine.random(below.len())])))
            })?;
        }
        Some(split)
    }
}
