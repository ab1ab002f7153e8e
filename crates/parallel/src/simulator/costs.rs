//! What each operation costs on the simulated machine.

use std::time::Duration;

use plylab_core::Counters;
use plylab_search::Work;
use serde::{Deserialize, Serialize};

/// Nanoseconds an operation. The first four belong to a game, the others to the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Costs {
    /// An interior node or a table cutoff.
    pub interior: u32,
    /// A leaf.
    pub leaf: u32,
    /// A position below the horizon.
    pub quiescence: u32,
    /// A child evaluated to rank its move.
    pub ordering: u32,
    /// Opening and closing a split point.
    pub split: u32,
    /// Taking up a sibling of a split point and handing in its result.
    pub sibling: u32,
    /// Moving a cache line from one worker to another; also the delay of a wake-up.
    pub latency: u32,
    /// What a stolen sibling costs on top: its position and moves must cross to the thief.
    pub steal: u32,
    /// What a table probe costs on top when several workers share the table.
    pub table: u32,
}

impl Costs {
    /// The cost of `work`.
    #[inline(always)]
    pub fn of(&self, work: Work) -> u64 {
        u64::from(match work {
            Work::Interior => self.interior,
            Work::Leaf => self.leaf,
            Work::Quiescence => self.quiescence,
            Work::Ordering => self.ordering,
            Work::Table => self.table,
            Work::Split => self.split,
            Work::Sibling => self.sibling,
            Work::Steal => self.steal,
        })
    }

    /// The time that one worker takes over the nodes in `counters`.
    pub fn of_nodes(&self, counters: &Counters) -> Duration {
        let counts = [
            (Work::Interior, counters.nodes - counters.leaves),
            (Work::Leaf, counters.leaves),
            (Work::Quiescence, counters.quiescence_nodes),
            (Work::Ordering, counters.ordering_evaluations),
        ];
        Duration::from_nanos(counts.into_iter().map(|(work, count)| self.of(work) * count).sum())
    }
}
