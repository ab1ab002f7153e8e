//! One split point at a time: worker 0 opens it, all workers share its siblings, and all wait for the slowest.

use std::sync::Arc;
use std::time::Duration;

use plylab_core::Depth;
use plylab_search::{Machine, Scheme, Shared, SplitPoint, Splitting, Stopped, Unsplit, Worker};

/// Workers are woken when they are needed, so this only bounds how late they notice the end of the search.
const NAP: Duration = Duration::from_micros(200);

pub(super) struct Crew {
    split_depth: Depth,
    /// Whether to split a node.
    splits: fn(Unsplit) -> bool,
    current: Shared<Option<Arc<SplitPoint>>>,
}

impl Crew {
    pub fn new(split_depth: Depth, splits: fn(Unsplit) -> bool) -> Self {
        Self { split_depth, splits, current: Shared::default() }
    }
}

impl Scheme for Crew {
    fn splitting(&self) -> Option<Splitting> {
        Some(Splitting::from_depth(self.split_depth))
    }

    fn wants_split(&self, machine: &dyn Machine, node: Unsplit) -> bool {
        machine.id() == 0 && (self.splits)(node) && self.current.with(machine, |split| split.is_none())
    }

    fn share(&self, worker: &mut dyn Worker, split: &Arc<SplitPoint>) {
        let machine = worker.machine();
        self.current.with(machine, |current| *current = Some(Arc::clone(split)));
        (1..split.count.min(machine.workers())).for_each(|helper| machine.wake(helper));
        worker.search_siblings(split);
        while !split.is_finished() {
            worker.idle(NAP);
        }
        self.current.with(worker.machine(), Option::take);
    }

    fn help(&self, worker: &mut dyn Worker) -> Result<(), Stopped> {
        while !worker.is_over() {
            if let Some(split) = self.current.with(worker.machine(), |current| current.clone()) {
                worker.search_siblings(&split);
            }
            worker.idle(NAP);
        }
        Ok(())
    }
}
