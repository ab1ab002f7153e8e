//! A parallel scheme: young brothers wait, but all split points lie in one pool instead of with their owners. An idle
//! worker sees every offer and takes the deepest. The price is one lock that all workers want.

use std::sync::Arc;
use std::time::Duration;

use plylab::core::{Depth, NameError, Options};
use plylab::search::{Machine, Scheme, Shared, SplitPoint, Splitting, Stopped, Unsplit, Worker};
use plylab::{AlgorithmKind, Method};

/// How long a worker that finds nothing waits before it looks again.
const PAUSE: Duration = Duration::from_micros(2);

pub const POOL: AlgorithmKind = AlgorithmKind { name: "pool", about: "parallel: one pool of split points", read };

fn read(options: &mut Options) -> Result<Method, NameError> {
    let depth = Depth::new(options.number("split_depth", 5, 1..=100, "the least depth at which a node is split")?);
    Method::parallel(options, move |_workers| Pool { depth, open: Shared::default() })
}

struct Pool {
    depth: Depth,
    /// `Shared` is a lock on threads, and on the simulated machine also charges for each use.
    open: Shared<Vec<Arc<SplitPoint>>>,
}

impl Pool {
    /// Helps at the deepest split point that `suits`, or waits a moment if there is none.
    fn take_a_turn(&self, worker: &mut dyn Worker, suits: impl Fn(&SplitPoint) -> bool) {
        let deepest = self.open.with(worker.machine(), |open| {
            let offers = open.iter().filter(|split| split.unclaimed() > 0 && suits(split));
            offers.max_by_key(|split| split.frame.depth).cloned()
        });
        match deepest {
            Some(split) => worker.search_siblings(&split),
            None => worker.idle(PAUSE),
        }
    }
}

impl Scheme for Pool {
    fn splitting(&self) -> Option<Splitting> {
        Some(Splitting::from_depth(self.depth))
    }

    fn wants_split(&self, _machine: &dyn Machine, node: Unsplit) -> bool {
        node.elders > 0
    }

    fn share(&self, worker: &mut dyn Worker, split: &Arc<SplitPoint>) {
        self.open.with(worker.machine(), |open| open.push(Arc::clone(split)));
        worker.search_siblings(split);
        // Work from elsewhere could outlast this split point, and keep its result from going up.
        while !split.is_finished() {
            self.take_a_turn(worker, |other| other.is_below(split));
        }
        self.open.with(worker.machine(), |open| open.retain(|other| !Arc::ptr_eq(other, split)));
    }

    fn help(&self, worker: &mut dyn Worker) -> Result<(), Stopped> {
        while !worker.is_over() {
            self.take_a_turn(worker, |_| true);
        }
        Ok(())
    }
}
