//! The Young Brothers Wait Concept: at any node, once the eldest brother has been searched, the younger ones are open
//! to theft. A worker with nothing to do steals from others at random. A master whose brothers are all taken helps
//! the workers who took them (the helpful master), and a cutoff aborts them.
//!
//! Feldmann, Monien, Mysliwietz and Vornberger, "Distributed game-tree search", 1989; Feldmann, "Game tree search on
//! massively parallel systems", 1993.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_utils::CachePadded;
use plylab_core::{Depth, NameError, Options};
use plylab_search::{Frame, Machine, Scheme, Shared, SplitPoint, Stopped, Worker};

use super::read_split_depth;
use crate::Method;

/// A thief that finds nothing waits this long, and twice as long after each further failure.
const SHORTEST_PAUSE: Duration = Duration::from_nanos(100);

/// The YBWC scheme.
pub struct Ybwc {
    split_depth: Depth,
    /// Each worker's unfinished split points, from the root down.
    open: Vec<CachePadded<Shared<Vec<Arc<SplitPoint>>>>>,
}

impl Ybwc {
    /// The method that `options` describe.
    pub fn read(options: &mut Options) -> Result<Method, NameError> {
        let split_depth = read_split_depth(options, 4)?;
        Method::parallel(options, move |workers| Self {
            split_depth,
            open: (0..workers).map(|_| CachePadded::default()).collect(),
        })
    }

    /// Steals and searches until `is_done`. A master passes its own split point, and then takes only work below it.
    fn steal_until(
        &self,
        worker: &mut dyn Worker,
        own: Option<&Arc<SplitPoint>>,
        is_done: impl Fn(&dyn Worker) -> bool,
    ) {
        // The cap grows with the machine, so that the idle together probe at much the same rate on any size.
        let longest_pause = SHORTEST_PAUSE * (4 + worker.machine().workers() as u32 / 8);
        let mut pause = SHORTEST_PAUSE;
        while !is_done(worker) {
            let found = match own {
                Some(own) => self.find_below(worker.machine(), own),
                None => self.find_anywhere(worker.machine()),
            };
            if let Some(split) = found {
                worker.search_siblings(&split);
                pause = SHORTEST_PAUSE;
            } else {
                worker.idle(pause);
                pause = longest_pause.min(2 * pause);
            }
        }
    }

    /// The highest open split point of a random victim.
    fn find_anywhere(&self, machine: &dyn Machine) -> Option<Arc<SplitPoint>> {
        let victim = (machine.id() + 1 + machine.random(machine.workers() - 1)) % machine.workers();
        self.open[victim].with(machine, |open| open.iter().find(|split| split.unclaimed() > 0).cloned())
    }

    /// Follows the helpers of `own`, and their helpers in turn, to a split point with a brother left.
    fn find_below(&self, machine: &dyn Machine, own: &Arc<SplitPoint>) -> Option<Arc<SplitPoint>> {
        let mut split = Arc::clone(own);
        while split.unclaimed() == 0 {
            split = self.open[split.helper(machine)?].with(machine, |open| {
                let mut below = open.iter().filter(|inner| inner.is_below(&split));
                below.clone().find(|inner| inner.unclaimed() > 0).or_else(|| below.next()).cloned()
            })?;
        }
        Some(split)
    }
}

impl Scheme for Ybwc {
    fn split_depth(&self) -> Option<Depth> {
        Some(self.split_depth)
    }

    fn wants_split(&self, _machine: &dyn Machine, _frame: Frame, elders: usize) -> bool {
        elders > 0
    }

    fn share(&self, worker: &mut dyn Worker, split: &Arc<SplitPoint>) {
        let open = &self.open[split.owner];
        open.with(worker.machine(), |open| open.push(Arc::clone(split)));
        worker.search_siblings(split);
        self.steal_until(worker, Some(split), |_| split.is_finished());
        open.with(worker.machine(), Vec::pop);
    }

    fn help(&self, worker: &mut dyn Worker) -> Result<(), Stopped> {
        self.steal_until(worker, None, |worker| worker.is_over());
        Ok(())
    }
}
