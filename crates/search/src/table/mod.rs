//! The transposition table: lock-free, a cache line a bucket.
//!
//! An entry is two words, its data and the key XORed with the data (Hyatt and Mann's lockless hashing). Words from
//! two racing stores fail that check, so a race can lose an entry but never invent one.
//!
//! A position has an entry for each depth at which it was searched. Only the one of the same depth gives bounds,
//! which is what keeps values exact; the others lend their move.

mod entry;
mod memory;

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plylab_core::Depth;

pub(crate) use self::entry::Bounds;
use self::entry::Entry;
use self::memory::{Bucket, Buckets};
use crate::{Bytes, MoveIndex};

/// A transposition table. One can serve many searches in turn: each finds it empty.
pub struct Table {
    buckets: Buckets,
    size: Bytes,
    /// Entries of earlier epochs count as empty, so that clearing seldom has to touch the memory.
    epoch: u8,
}

impl Table {
    /// An empty table of `size`.
    pub fn new(size: Bytes) -> io::Result<Self> {
        Ok(Self { buckets: Buckets::new(usize::try_from(size.0).map_err(io::Error::other)?)?, size, epoch: 1 })
    }

    /// The size that it was made with.
    pub fn size(&self) -> Bytes {
        self.size
    }

    /// Forgets everything. A search then visits the same nodes as with a new table.
    pub fn clear(&mut self) {
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.buckets.iter().flat_map(|bucket| bucket.0.as_flattened()).for_each(|word| word.store(0, Relaxed));
            1
        });
    }

    pub(crate) fn view(&self) -> View<'_> {
        View { buckets: &self.buckets, epoch: self.epoch }
    }
}

/// What a probe finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    /// With win distances counted from the node.
    pub bounds: Bounds,
    pub best: Option<MoveIndex>,
}

/// A worker's copy of what it takes to reach the table.
#[derive(Clone, Copy)]
pub(crate) struct View<'table> {
    buckets: &'table [Bucket],
    epoch: u8,
}

impl<'table> View<'table> {
    #[inline(always)]
    fn bucket(self, key: u64) -> &'table Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// The entry in `slot`, and whether it is a live one for `key`.
    #[inline(always)]
    fn read(self, slot: &[AtomicU64; 2], key: u64) -> (Entry, bool) {
        let entry = Entry(slot[0].load(Relaxed));
        (entry, (slot[1].load(Relaxed) ^ entry.0 == key) & (entry.epoch() == self.epoch))
    }

    #[inline(always)]
    pub fn prefetch(self, key: u64) {
        self.bucket(key).prefetch();
    }

    /// Looks `key` up. With `graft`, a deeper entry gives its bounds too.
    #[inline(always)]
    pub fn probe(self, key: u64, depth: Depth, graft: bool) -> Option<Found> {
        let (mut same, mut deepest) = (Entry(0), Entry(0));
        for slot in &self.bucket(key).0 {
            let (entry, is_ours) = self.read(slot, key);
            let entry = if is_ours { entry } else { Entry(0) };
            deepest = deepest.max(entry);
            same = if entry.plies() == depth.plies() { entry } else { same };
        }
        if deepest == Entry(0) {
            return None;
        }
        let answering = if graft && deepest.plies() > depth.plies() { deepest } else { same };
        Some(if answering == Entry(0) {
            Found { bounds: Bounds::UNKNOWN, best: deepest.best() }
        } else {
            Found { bounds: answering.bounds(), best: answering.best().or(deepest.best()) }
        })
    }

    /// Adds what a search to `depth` has proved. `best` must achieve the lower bound, if there is one.
    #[inline(always)]
    pub fn store(self, key: u64, depth: Depth, mut bounds: Bounds, mut best: Option<MoveIndex>) {
        let slots = &self.bucket(key).0;
        let mut victim = (u64::MAX, 0);
        for (place, slot) in slots.iter().enumerate() {
            let (entry, is_ours) = self.read(slot, key);
            if is_ours && entry.plies() == depth.plies() {
                let old = entry.bounds();
                // Only an inexact search can contradict itself, and then its newer word stands.
                if old.lower <= bounds.upper && bounds.lower <= old.upper {
                    best = if bounds.lower > old.lower { best } else { entry.best().or(best) };
                    bounds = Bounds { lower: bounds.lower.max(old.lower), upper: bounds.upper.min(old.upper) };
                }
                victim.1 = place;
                break;
            }
            // Empty slots go first, in order; then this position's own shallower entries, which the new one all but
            // supersedes; then the shallowest.
            let worth = match entry.epoch() == self.epoch {
                false => 0,
                true if is_ours && entry.plies() < depth.plies() => 1,
                true => 2 + u64::from(entry.plies()),
            };
            victim = victim.min((worth, place));
        }
        let entry = Entry::new(self.epoch, depth, best, bounds);
        slots[victim.1][0].store(entry.0, Relaxed);
        slots[victim.1][1].store(entry.0 ^ key, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use plylab_core::{Score, Window};

    use super::*;

    fn bounds(lower: i32, upper: i32) -> Bounds {
        Bounds { lower: Score::new(lower), upper: Score::new(upper) }
    }

    fn one_bucket() -> Table {
        Table::new(Bytes(64)).unwrap()
    }

    #[test]
    fn only_the_same_depth_gives_bounds_and_others_lend_their_move() {
        let table = one_bucket();
        table.view().store(7, Depth::new(5), bounds(-3, 4), Some(254));
        let probe = |plies, graft| table.view().probe(7, Depth::new(plies), graft).unwrap();
        assert_eq!(probe(5, false), Found { bounds: bounds(-3, 4), best: Some(254) });
        assert_eq!(probe(4, false), Found { bounds: Bounds::UNKNOWN, best: Some(254) });
        assert_eq!(probe(6, true).bounds, Bounds::UNKNOWN);
        assert_eq!(probe(4, true).bounds, bounds(-3, 4));
        assert_eq!(table.view().probe(8, Depth::new(5), false), None);
    }

    #[test]
    fn bounds_merge_and_the_move_stays_with_the_lower_one() {
        let table = one_bucket();
        let store = |score, alpha, best| {
            table.view().store(
                7,
                Depth::ONE,
                Bounds::proved(Score::new(score), Window::above(Score::new(alpha))),
                best,
            );
        };
        store(5, 0, Some(1));
        store(3, 0, Some(2));
        store(8, 9, Some(3));
        assert_eq!(table.view().probe(7, Depth::ONE, false), Some(Found { bounds: bounds(5, 8), best: Some(1) }));
    }

    #[test]
    fn another_depth_takes_a_free_slot_and_a_full_bucket_loses_its_shallowest() {
        let table = one_bucket();
        for (key, plies) in [(1, 6), (1, 4), (2, 2), (3, 9), (4, 1)] {
            table.view().store(key, Depth::new(plies), bounds(1, 1), None);
        }
        let holds = |key, plies| {
            table.view().probe(key, Depth::new(plies), false).is_some_and(|found| found.bounds == bounds(1, 1))
        };
        assert!(holds(1, 6) && holds(1, 4) && holds(3, 9) && holds(4, 1) && !holds(2, 2));
    }

    #[test]
    fn nothing_outlives_a_clearing_even_when_epochs_wrap() {
        let mut table = one_bucket();
        table.view().store(0, Depth::ONE, bounds(1, 1), None);
        for _ in 0..600 {
            table.clear();
            assert_eq!(table.view().probe(0, Depth::ONE, false), None);
        }
    }
}
