//! The abort protocol: a tree of flags, in which cancelling one cancels all below it.
//!
//! The canceller does the walking, so a worker polls a single flag however many split points lie above it.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

use crate::sync::AtomicBool;
use crate::{Machine, Shared};

/// A piece of work that can be cancelled: the whole search, or the siblings of one split point.
#[derive(Default)]
pub(crate) struct Scope {
    cancelled: AtomicBool,
    parent: Option<Arc<Scope>>,
    children: Shared<Vec<Weak<Scope>>>,
}

impl Scope {
    /// A scope within this one, which is cancelled already if this one is.
    pub fn open(self: &Arc<Self>, machine: &dyn Machine) -> Arc<Self> {
        let (parent, children) = (Some(Arc::clone(self)), Shared::held_by(machine, Vec::new()));
        let child = Arc::new(Self { cancelled: AtomicBool::new(false), parent, children });
        self.children.with(machine, |children| {
            // `cancel` sets the flag under this lock, so it either finds the child or is seen here.
            child.cancelled.store(self.is_cancelled(), Ordering::Relaxed);
            children.retain(|sibling| sibling.strong_count() > 0);
            children.push(Arc::downgrade(&child));
        });
        child
    }

    #[inline(always)]
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Acquire)
    }

    /// Cancels this scope and then those within it, so whoever sees a scope cancelled from above sees the cause too.
    pub fn cancel(&self, machine: &dyn Machine) {
        self.cancel_within(machine, true);
    }

    /// Cancels the scopes that are now within this one, and this one too if `itself`.
    pub fn cancel_within(&self, machine: &dyn Machine, itself: bool) {
        let children = self.children.with(machine, |children| {
            self.cancelled.fetch_or(itself, Ordering::Release);
            std::mem::take(children)
        });
        for child in children.iter().filter_map(Weak::upgrade) {
            child.cancel(machine);
        }
    }

    pub fn is_within(&self, outer: &Self) -> bool {
        std::iter::successors(self.parent.as_deref(), |scope| scope.parent.as_deref())
            .any(|scope| std::ptr::eq(scope, outer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Alone;

    #[test]
    fn cancelling_reaches_every_scope_within_and_no_other() {
        let machine = Alone::default();
        let root = Arc::new(Scope::default());
        let (cut, beside) = (root.open(&machine), root.open(&machine));
        let deep = cut.open(&machine).open(&machine);
        cut.cancel(&machine);
        assert!(deep.is_cancelled() && cut.open(&machine).is_cancelled());
        assert!(!root.is_cancelled() && !beside.is_cancelled());
        assert!(deep.is_within(&cut) && deep.is_within(&root) && !deep.is_within(&beside) && !cut.is_within(&cut));
    }
}
