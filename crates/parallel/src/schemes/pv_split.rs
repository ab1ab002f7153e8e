//! Principal variation splitting: one worker descends the leftmost path, and on the way back all workers share each
//! node's other moves. Each of those is searched by one worker alone, so all wait for the slowest before going up.
//!
//! Marsland and Popowich, "Parallel game-tree search", 1985.

use std::sync::Arc;
use std::time::Duration;

use plylab_core::{Depth, NameError, Options};
use plylab_search::{Expect, Frame, Machine, Scheme, Shared, SplitPoint, Stopped, Worker};

use super::read_split_depth;
use crate::Method;

/// Workers are woken when they are needed, so this only bounds how late they notice the end of the search.
const NAP: Duration = Duration::from_micros(200);

/// The PV splitting scheme.
pub struct PvSplit {
    split_depth: Depth,
    /// There is one split point at a time.
    current: Shared<Option<Arc<SplitPoint>>>,
}

impl PvSplit {
    /// The method that `options` describe.
    pub fn read(options: &mut Options) -> Result<Method, NameError> {
        let split_depth = read_split_depth(options, 2)?;
        Method::parallel(options, move |_workers| Self { split_depth, current: Shared::default() })
    }
}

impl Scheme for PvSplit {
    fn split_depth(&self) -> Option<Depth> {
        Some(self.split_depth)
    }

    fn wants_split(&self, machine: &dyn Machine, frame: Frame, elders: usize) -> bool {
        machine.id() == 0
            && frame.expect == Expect::Pv
            && elders > 0
            && self.current.with(machine, |split| split.is_none())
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
