//! Which simulated worker is earliest.

use std::cell::Cell;

const WORKER_BITS: u32 = crate::MAX_WORKERS.ilog2();
const GONE: u64 = u64::MAX;

/// A tournament over the workers' clocks. A key holds the time above the worker's number, so ties go to the lower
/// number, and a change of clock is one branch-free walk to the root.
pub(super) struct Queue(Box<[Cell<u64>]>);

impl Queue {
    /// With every worker at time zero.
    pub fn new(workers: usize) -> Self {
        let queue = Self(vec![Cell::new(GONE); 2 * workers.next_power_of_two()].into());
        (0..workers).for_each(|worker| queue.set(worker, 0));
        queue
    }

    #[inline(always)]
    pub fn set(&self, worker: usize, time: u64) {
        self.replay(worker, time << WORKER_BITS | worker as u64);
    }

    pub fn remove(&self, worker: usize) {
        self.replay(worker, GONE);
    }

    pub fn time(&self, worker: usize) -> u64 {
        self.0[self.0.len() / 2 + worker].get() >> WORKER_BITS
    }

    #[inline(always)]
    pub fn earliest(&self) -> Option<usize> {
        Some(self.0[1].get()).filter(|&key| key != GONE).map(|key| key as usize % (1 << WORKER_BITS))
    }

    #[inline(always)]
    fn replay(&self, worker: usize, mut key: u64) {
        let mut place = self.0.len() / 2 + worker;
        while place > 1 {
            self.0[place].set(key);
            key = key.min(self.0[place ^ 1].get());
            place /= 2;
        }
        self.0[1].set(key);
    }
}

#[cfg(test)]
mod tests {
    use plylab_core::Random;

    use super::*;

    #[test]
    fn the_earliest_is_the_one_that_a_scan_finds() {
        let mut random = Random::new(1);
        for workers in [1, 2, 5, 64, crate::MAX_WORKERS] {
            let (queue, mut times) = (Queue::new(workers), vec![0; workers]);
            for _ in 0..4 * workers {
                let worker = random.below(workers);
                times[worker] = random.below(20) as u64;
                queue.set(worker, times[worker]);
                assert_eq!(queue.earliest(), (0..workers).min_by_key(|&worker| times[worker]));
                assert_eq!(queue.time(worker), times[worker]);
            }
            (0..workers).for_each(|worker| queue.remove(worker));
            assert_eq!(queue.earliest(), None);
        }
    }
}
