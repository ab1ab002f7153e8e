//! Where a worker's time goes.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

/// Time by activity, summed over workers. The first three add up to the workers times the search's duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Account {
    /// In the node routine.
    pub searching: Duration,
    /// Opening split points, taking up siblings and handing in results.
    pub scheduling: Duration,
    /// With no work, waiting or looking for some.
    pub idle: Duration,
    /// The part of `searching` that a cutoff elsewhere made useless.
    pub aborted: Duration,
}

impl AddAssign for Account {
    fn add_assign(&mut self, other: Self) {
        self.searching += other.searching;
        self.scheduling += other.scheduling;
        self.idle += other.idle;
        self.aborted += other.aborted;
    }
}

/// What a worker is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// See [`Account::searching`].
    Searching,
    /// See [`Account::scheduling`].
    Scheduling,
    /// See [`Account::idle`].
    Idle,
}

/// A stretch of one worker's timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The worker.
    pub worker: usize,
    /// What it did.
    pub activity: Activity,
    /// When it began.
    pub from: Duration,
    /// When it ended.
    pub to: Duration,
}

/// Keeps one worker's [`Account`].
pub(crate) struct Ledger {
    pub account: Account,
    activity: Activity,
    since: Duration,
    /// The worker's number and its spans, if a timeline is wanted.
    timeline: Option<(usize, Vec<Span>)>,
}

impl Ledger {
    pub fn new(timeline_of: Option<usize>) -> Self {
        Self {
            account: Account::default(),
            activity: Activity::Idle,
            since: Duration::ZERO,
            timeline: timeline_of.map(|worker| (worker, Vec::new())),
        }
    }

    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// Books the time up to `now` to the activity that ends, and begins the `next`.
    pub fn switch(&mut self, next: Activity, now: Duration) {
        *match self.activity {
            Activity::Searching => &mut self.account.searching,
            Activity::Scheduling => &mut self.account.scheduling,
            Activity::Idle => &mut self.account.idle,
        } += now.saturating_sub(self.since);
        if let Some((worker, spans)) = self.timeline.as_mut().filter(|_| now > self.since) {
            spans.push(Span { worker: *worker, activity: self.activity, from: self.since, to: now });
        }
        self.since = self.since.max(now);
        self.activity = next;
    }

    /// The account and the timeline up to `end`. A worker may have booked a moment more before it heard of the end.
    pub fn close(mut self, end: Duration) -> (Account, Vec<Span>) {
        self.switch(Activity::Idle, end);
        let (mut account, mut excess) = (self.account, self.since - end);
        for time in [&mut account.idle, &mut account.scheduling, &mut account.searching] {
            let cut = excess.min(*time);
            (*time, excess) = (*time - cut, excess - cut);
        }
        let spans = self.timeline.into_iter().flat_map(|(_, spans)| spans).filter(|span| span.from < end);
        (account, spans.map(|span| Span { to: span.to.min(end), ..span }).collect())
    }
}

/// An amount of searching. It follows a result from worker to worker, so that when the result is thrown away, all
/// the work behind it is booked as aborted, whoever did it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub nodes: i64,
    pub nanoseconds: i64,
    /// The nanoseconds of the longest chain of it that had to be done in order.
    pub path: i64,
}

impl Effort {
    /// The effort of two siblings, which could have been searched at the same time.
    pub fn beside(self, other: Self) -> Self {
        Self { path: self.path.max(other.path), ..self + other }
    }
}

impl Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            nanoseconds: self.nanoseconds + other.nanoseconds,
            path: self.path + other.path,
        }
    }
}

impl Sub for Effort {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            nodes: self.nodes - other.nodes,
            nanoseconds: self.nanoseconds - other.nanoseconds,
            path: self.path - other.path,
        }
    }
}
