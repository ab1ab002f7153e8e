//! Where a parallel scheme meets the search: at the root and at split points. Neither trait names a game, so any
//! scheme runs on any game, on either machine.

use std::sync::Arc;
use std::time::Duration;

use plylab_core::Depth;

use crate::{Frame, Machine, SplitPoint, Stopped};

/// The rules of a scheme's split points.
#[derive(Clone, Copy, Debug)]
pub struct Splitting {
    /// The least depth at which a node may be split.
    pub depth: Depth,
    /// Whether a raised alpha is passed to the workers on the other siblings, which then start again with it.
    pub passes_alpha: bool,
    /// From this depth up, a split point carries its owner's history scores, and a helper starts from those. They
    /// were learnt next door, where its own come from another part of the tree.
    pub history_depth: Depth,
    /// Whether a sibling that fails its null-window test waits for all its elders before it is searched again.
    pub re_searches_in_order: bool,
    /// Whether split points are the only way in which workers share the work, so that it has a critical path.
    pub forks_and_joins: bool,
}

impl Splitting {
    /// Plain split points, from `depth` up.
    pub const fn from_depth(depth: Depth) -> Self {
        Self {
            depth,
            passes_alpha: false,
            history_depth: Depth::MAX,
            re_searches_in_order: false,
            forks_and_joins: true,
        }
    }
}

/// A node that could be split.
#[derive(Clone, Copy, Debug)]
pub struct Unsplit {
    /// Where it stands.
    pub frame: Frame,
    /// How many of its moves have been searched.
    pub elders: usize,
    /// How many have not.
    pub left: usize,
}

/// How workers divide one search. All of them share one value of it.
pub trait Scheme: Send + Sync {
    /// What a worker does from start to end. By default worker 0 deepens, and the others [help](Scheme::help).
    fn work(&self, worker: &mut dyn Worker) -> Result<(), Stopped> {
        if worker.machine().id() != 0 {
            return self.help(worker);
        }
        loop {
            worker.iterate(worker.next_iteration(0))?;
        }
    }

    /// What the other workers do until the search [is over](Worker::is_over).
    fn help(&self, _worker: &mut dyn Worker) -> Result<(), Stopped> {
        Ok(())
    }

    /// How it splits nodes; `None` for a scheme that never does.
    fn splitting(&self) -> Option<Splitting> {
        None
    }

    /// Whether to split a node now. Asked before each move while two or more are left.
    fn wants_split(&self, _machine: &dyn Machine, _node: Unsplit) -> bool {
        false
    }

    /// Sees to it that the siblings of a node that this `worker` has just split get searched. Returns only once the
    /// split point [is finished](SplitPoint::is_finished).
    fn share(&self, worker: &mut dyn Worker, split: &Arc<SplitPoint>) {
        worker.search_siblings(split);
    }
}

/// No scheme: one worker searches alone.
pub struct Sequential;

impl Scheme for Sequential {}

/// One worker of a search, as a scheme commands it.
pub trait Worker {
    /// The machine that it runs on.
    fn machine(&self) -> &dyn Machine;

    /// Whether the search has its answer, or has met a limit.
    fn is_over(&self) -> bool;

    /// The depth that follows the deepest iteration finished by any worker, with `skip` more left out, but never past
    /// the last.
    fn next_iteration(&self, skip: u8) -> Depth;

    /// Searches the root to `depth`, and offers the result as the answer. Fails once the search is over.
    fn iterate(&mut self, depth: Depth) -> Result<(), Stopped>;

    /// Searches a sibling and hands in the result. A cutoff aborts the workers on the other siblings.
    fn search_sibling(&mut self, split: &SplitPoint, sibling: usize);

    /// A key for the position and depth that a sibling leads to, the same for every worker.
    fn sibling_key(&self, split: &SplitPoint, sibling: usize) -> u64;

    /// Claims and searches siblings until none is left.
    fn search_siblings(&mut self, split: &SplitPoint) {
        while let Some(sibling) = split.claim(self.machine()) {
            self.search_sibling(split, sibling);
        }
    }

    /// Has nothing to do for `duration`, or until a split point of its own is finished.
    fn idle(&mut self, duration: Duration);

    /// From now on shuffles the moves of expected all-nodes, in a way that depends on `seed`.
    fn perturb(&mut self, seed: u64);
}
