//! A node whose remaining moves are open to several workers.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use plylab_core::{Depth, Game, Score, Window};

use crate::account::Effort;
use crate::node::Best;
use crate::ordering::Candidate;
use crate::scope::Scope;
use crate::sync::AtomicUsize;
use crate::{Frame, Machine, MoveIndex, Shared};

/// The part of a split point that only the node routine can read.
pub(crate) struct Siblings<G: Game> {
    pub position: G::Position,
    /// In the order in which the owner would have tried them.
    pub candidates: Vec<Candidate<G::Move>>,
}

impl<G: Game> Siblings<G> {
    pub fn of(split: &SplitPoint) -> &Self {
        split.siblings.downcast_ref().expect("a split point stays within its search")
    }
}

/// What the siblings have come to so far.
pub(crate) struct Progress {
    pub best: Best,
    pub line: Vec<MoveIndex>,
    /// The work behind the results handed in.
    pub effort: Effort,
    /// The siblings that are claimed and not yet handed in, in order, each with its worker.
    pub busy: Vec<(usize, usize)>,
}

/// A node whose remaining moves, its siblings, are open to several workers. They are numbered from 0, best first.
pub struct SplitPoint {
    /// Where the node stands.
    pub frame: Frame,
    /// How many of its moves were searched before it was split.
    pub elders: usize,
    /// The worker that opened it, and that will carry its result upward.
    pub owner: usize,
    /// How many siblings there are.
    pub count: usize,
    /// The window when it was opened.
    pub(crate) opening: Window,
    /// The owner's history scores, if the scheme passes them on.
    pub(crate) lessons: Option<Box<[i16]>>,
    pub(crate) iteration: Depth,
    pub(crate) siblings: Box<dyn Any + Send + Sync>,
    pub(crate) scope: Arc<Scope>,
    pub(crate) progress: Shared<Progress>,
    /// These two change only under the lock of `progress`, and are read without it.
    pub(crate) claimed: AtomicUsize,
    pub(crate) settled: AtomicUsize,
}

impl SplitPoint {
    /// Takes the best sibling that nobody has taken. The caller must then search it.
    pub fn claim(&self, machine: &dyn Machine) -> Option<usize> {
        let worker = machine.id();
        self.progress.with(machine, |progress| {
            (self.unclaimed() > 0).then(|| {
                let sibling = self.claimed.fetch_add(1, Relaxed);
                progress.busy.push((sibling, worker));
                sibling
            })
        })
    }

    /// How many siblings are there for the taking.
    pub fn unclaimed(&self) -> usize {
        if self.scope.is_cancelled() { 0 } else { self.count - self.claimed.load(Relaxed) }
    }

    /// How many siblings have been handed in.
    pub fn settled(&self) -> usize {
        self.settled.load(Relaxed)
    }

    /// Whether the owner may go on: every sibling is settled, or one has cut off, here or above. Helpers that are
    /// still running hold their own reference and will find themselves cancelled.
    pub fn is_finished(&self) -> bool {
        self.scope.is_cancelled() || self.settled() == self.count
    }

    /// Whether this split point lies below one of the siblings of `outer`.
    pub fn is_below(&self, outer: &Self) -> bool {
        self.scope.is_within(&outer.scope)
    }

    /// One of the workers that are busy with a claimed sibling, at random.
    pub fn helper(&self, machine: &dyn Machine) -> Option<usize> {
        let draw = machine.random(1 << 30);
        self.progress
            .with(machine, |progress| draw.checked_rem(progress.busy.len()).map(|place| progress.busy[place].1))
    }

    /// The scope and the window for a sibling, unless one has cut off. If alpha is passed on, the sibling gets a scope
    /// of its own, opened before the window is read so that it hears of every later alpha.
    pub(crate) fn enter(&self, machine: &dyn Machine, passes_alpha: bool) -> Option<(Arc<Scope>, Window)> {
        // Most windows are null, and those cannot change.
        if self.opening.is_null() {
            return (!self.scope.is_cancelled()).then(|| (Arc::clone(&self.scope), self.opening));
        }
        let scope = if passes_alpha { self.scope.open(machine) } else { Arc::clone(&self.scope) };
        Some((scope, self.window(machine)?))
    }

    /// The window for a sibling, unless one has cut off.
    pub(crate) fn window(&self, machine: &dyn Machine) -> Option<Window> {
        self.progress.with(machine, |progress| (!progress.best.cuts_off()).then_some(progress.best.window))
    }

    /// Whether every sibling before this one has been handed in.
    pub(crate) fn is_next(&self, machine: &dyn Machine, sibling: usize) -> bool {
        self.progress.with(machine, |progress| progress.busy.iter().all(|&(busy, _)| busy >= sibling))
    }

    /// Hands in a sibling's result, and says whether it came in time to count.
    pub(crate) fn settle(&self, machine: &dyn Machine, result: Settlement, passes_alpha: bool) -> bool {
        let Some((raises_alpha, cuts_off)) = self.progress.with(machine, |progress| {
            if progress.best.cuts_off() || self.scope.is_cancelled() {
                return None;
            }
            let raises_alpha = progress.best.offer(result.index, result.score);
            if raises_alpha {
                progress.line = [&[result.index], result.line].concat();
            }
            progress.effort = progress.effort.beside(result.effort);
            progress.busy.retain(|&(busy, _)| busy != result.sibling);
            self.settled.fetch_add(1, Relaxed);
            Some((raises_alpha, progress.best.cuts_off()))
        }) else {
            return false;
        };
        if cuts_off || (raises_alpha && passes_alpha) {
            self.scope.cancel_within(machine, cuts_off);
        }
        if machine.id() != self.owner && self.is_finished() {
            machine.wake(self.owner);
        }
        true
    }
}

/// What a worker has found of one sibling.
pub(crate) struct Settlement<'line> {
    pub sibling: usize,
    pub index: MoveIndex,
    pub score: Score,
    /// The moves that follow the sibling's own.
    pub line: &'line [MoveIndex],
    pub effort: Effort,
}
