//! ABDADA: every worker searches the whole tree. After a node's eldest move, a worker puts off each move that another
//! has in hand, and comes back to those at the end, when the table has most likely been told their result.
//!
//! Weill, "The ABDADA distributed minimax search algorithm", 1996. He counts the workers on a position in its table
//! entry; here the counts have a small table of their own, so that the other schemes' entries carry nothing extra.

use std::sync::Arc;

use crossbeam_utils::CachePadded;
use plylab_core::{Depth, NameError, Options};
use plylab_search::{Machine, Scheme, Shared, SplitPoint, Splitting, Stopped, Unsplit, Worker};

use super::read_split_depth;
use crate::Method;

/// Enough that two positions in hand seldom share a list.
const LISTS_PER_WORKER: usize = 16;

pub(crate) struct Abdada {
    split_depth: Depth,
    /// By key, the positions in hand: each once for every worker on it.
    in_hand: Vec<CachePadded<Shared<Vec<u64>>>>,
}

impl Abdada {
    pub fn read(options: &mut Options) -> Result<Method, NameError> {
        let split_depth = read_split_depth(options, 4)?;
        let lists = |workers| (0..LISTS_PER_WORKER * workers).map(|_| CachePadded::default()).collect();
        Method::parallel(options, move |workers| Self { split_depth, in_hand: lists(workers) })
    }

    /// Searches a sibling, unless it must be `exclusive` and another worker has it in hand. Says whether it did.
    fn search(&self, worker: &mut dyn Worker, split: &SplitPoint, sibling: usize, exclusive: bool) -> bool {
        let key = worker.sibling_key(split, sibling);
        let list = &self.in_hand[key as usize % self.in_hand.len()];
        let is_ours = list.with(worker.machine(), |keys| {
            let is_ours = !(exclusive && keys.contains(&key));
            keys.extend(is_ours.then_some(key));
            is_ours
        });
        if is_ours {
            worker.search_sibling(split, sibling);
            list.with(worker.machine(), |keys| {
                keys.iter().position(|&own| own == key).map(|place| keys.swap_remove(place))
            });
        }
        is_ours
    }
}

impl Scheme for Abdada {
    fn work(&self, worker: &mut dyn Worker) -> Result<(), Stopped> {
        loop {
            worker.iterate(worker.next_iteration(0))?;
        }
    }

    /// Its split points are private: they only let it choose the order of a node's moves.
    fn splitting(&self) -> Option<Splitting> {
        Some(Splitting { forks_and_joins: false, ..Splitting::from_depth(self.split_depth) })
    }

    fn wants_split(&self, _machine: &dyn Machine, node: Unsplit) -> bool {
        node.elders > 0
    }

    fn share(&self, worker: &mut dyn Worker, split: &Arc<SplitPoint>) {
        let mut put_off = Vec::new();
        while let Some(sibling) = split.claim(worker.machine()) {
            if !self.search(worker, split, sibling, true) {
                put_off.push(sibling);
            }
        }
        for sibling in put_off.into_iter().take_while(|_| !split.is_finished()) {
            self.search(worker, split, sibling, false);
        }
    }
}
