//! Models of the table and the abort protocol. Loom runs each under its interleavings, and with the stale reads that
//! the memory orderings allow.
//!
//! `RUSTFLAGS="--cfg loom" cargo test -p plylab-search --lib --target-dir target/loom loom`

use std::sync::Arc;

use loom::model::Builder;
use loom::thread::{self, JoinHandle};
use plylab_core::{Depth, Score, Window, mix};

use crate::account::Effort;
use crate::node::Best;
use crate::scope::Scope;
use crate::split::{Progress, Settlement};
use crate::sync::AtomicUsize;
use crate::table::{Bounds, Found};
use crate::{Alone, Bytes, Frame, MoveIndex, Shared, SplitPoint, Table};

fn spawn<T: 'static, R: 'static>(shared: &Arc<T>, job: impl FnOnce(&Arc<T>, &Alone) -> R + 'static) -> JoinHandle<R> {
    let shared = Arc::clone(shared);
    thread::spawn(move || job(&shared, &Alone::default()))
}

/// For a model with too many interleavings to try them all. `LOOM_MAX_PREEMPTIONS` overrides the bound.
fn bounded_model(preemptions: usize, model: impl Fn() + Send + Sync + 'static) {
    let mut builder = Builder::new();
    builder.preemption_bound.get_or_insert(preemptions);
    builder.check(model);
}

fn entry(lower: i32, upper: i32, best: MoveIndex) -> Found {
    Found { bounds: Bounds { lower: Score::new(lower), upper: Score::new(upper) }, best: Some(best) }
}

/// Races two stores into one bucket. A probe for the first's key, during the race or after it, may find nothing or one
/// of the `allowed`.
fn race(stores: [(u64, Found); 2], allowed: Vec<Found>) {
    // Two preemptions can split both stores between their words.
    bounded_model(2, move || {
        let table = Arc::new(Table::new(Bytes(64)).unwrap());
        let probe = move |table: &Arc<Table>, _: &Alone| table.view().probe(stores[0].0, Depth::ONE, false);
        let writers = stores.map(|(key, found)| {
            spawn(&table, move |table, _| table.view().store(key, Depth::ONE, found.bounds, found.best))
        });
        let during = spawn(&table, probe).join().unwrap();
        writers.into_iter().for_each(|writer| writer.join().unwrap());
        for found in during.into_iter().chain(probe(&table, &Alone::default())) {
            assert!(allowed.contains(&found), "{found:?}");
        }
    });
}

#[test]
fn racing_stores_never_give_a_position_the_entry_of_another() {
    race([(mix(1), entry(3, 9, 1)), (mix(2), entry(5, 7, 2))], vec![entry(3, 9, 1)]);
}

#[test]
fn racing_stores_of_one_position_keep_each_move_with_its_lower_bound() {
    let (weaker, stronger) = (entry(3, 7, 1), entry(5, 9, 2));
    race([(mix(1), weaker), (mix(1), stronger)], vec![weaker, stronger, entry(5, 7, 2)]);
}

#[test]
fn a_scope_opened_while_an_ancestor_is_cancelled_ends_up_cancelled() {
    loom::model(|| {
        let (machine, root) = (Alone::default(), Arc::new(Scope::default()));
        let middle = root.open(&machine);
        let opener = spawn(&middle, |middle, machine| middle.open(machine).open(machine));
        // A raised alpha takes the list of children away from under the canceller.
        let restarter = spawn(&middle, |middle, machine| middle.cancel_within(machine, false));
        root.cancel(&machine);
        restarter.join().unwrap();
        assert!(opener.join().unwrap().is_cancelled() && middle.is_cancelled());
    });
}

#[test]
fn whoever_sees_a_scope_cancelled_from_above_sees_the_ancestor_cancelled() {
    loom::model(|| {
        let (machine, root) = (Alone::default(), Arc::new(Scope::default()));
        let middle = root.open(&machine);
        let inner = middle.open(&machine);
        let canceller = spawn(&root, |root, machine| root.cancel(machine));
        let watcher = spawn(&root, move |root, machine| {
            assert!(!inner.is_cancelled() || (root.is_cancelled() && middle.is_cancelled()));
            assert!(!middle.open(machine).is_cancelled() || root.is_cancelled());
        });
        [canceller, watcher].into_iter().for_each(|thread| thread.join().unwrap());
    });
}

const BETA: i32 = 10;

/// A split point of `count` siblings, with the window from 0 to [`BETA`].
fn split_point(count: usize) -> Arc<SplitPoint> {
    let window = Window { alpha: Score::ZERO, beta: Score::new(BETA) };
    let best = Best { score: window.alpha, index: None, window };
    Arc::new(SplitPoint {
        frame: Frame::entry(Depth::ONE, 0),
        elders: 1,
        owner: 0,
        count,
        opening: best.window,
        lessons: None,
        iteration: Depth::ONE,
        siblings: Box::new(()),
        scope: Arc::default(),
        progress: Shared::new(Progress { best, line: Vec::new(), effort: Effort::default(), busy: Vec::new() }),
        claimed: AtomicUsize::new(0),
        settled: AtomicUsize::new(0),
    })
}

/// Hands in `points` for a sibling, as the work of one node, with alpha passed on.
fn settle(split: &SplitPoint, machine: &Alone, sibling: usize, points: i32) -> bool {
    let (index, effort) = (sibling as MoveIndex, Effort { nodes: 1, ..Effort::default() });
    split.settle(machine, Settlement { sibling, index, score: Score::new(points), line: &[], effort }, true)
}

/// What the owner would carry upward: the score, the line and the nodes.
fn outcome(split: &SplitPoint, machine: &Alone) -> (i32, Vec<MoveIndex>, i64) {
    split
        .progress
        .with(machine, |progress| (progress.best.score.points(), progress.line.clone(), progress.effort.nodes))
}

#[test]
fn each_sibling_is_claimed_once() {
    loom::model(|| {
        let split = split_point(3);
        let claim_all = |split: &Arc<SplitPoint>, machine: &Alone| {
            std::iter::from_fn(|| split.claim(machine)).take(4).collect::<Vec<_>>()
        };
        let thief = spawn(&split, claim_all);
        let mut claimed = [claim_all(&split, &Alone::default()), thief.join().unwrap()].concat();
        claimed.sort_unstable();
        assert_eq!(claimed, [0, 1, 2]);
    });
}

#[test]
fn a_result_after_a_cutoff_never_counts() {
    loom::model(|| {
        let (machine, split) = (Alone::default(), split_point(3));
        let helper = spawn(&split, |split, machine| settle(split, machine, 1, BETA + 1));
        let counted = [settle(&split, &machine, 0, BETA), helper.join().unwrap()];
        assert!(counted[0] != counted[1] && split.is_finished() && split.claim(&machine).is_none());
        let winner = MoveIndex::from(counted[1]);
        assert_eq!(outcome(&split, &machine), (BETA + i32::from(winner), vec![winner], 1));
    });
}

#[test]
fn an_owner_that_sees_its_split_point_finished_sees_every_result_that_counted() {
    for points in [BETA - 1, BETA] {
        bounded_model(3, move || {
            let split = split_point(2);
            let helpers = [(0, 1), (1, points)]
                .map(|(sibling, points)| spawn(&split, move |split, machine| settle(split, machine, sibling, points)));
            let owner = spawn(&split, |split, machine| split.is_finished().then(|| outcome(split, machine)));
            let counted = helpers.into_iter().map(|helper| i64::from(helper.join().unwrap())).sum();
            assert!(owner.join().unwrap().is_none_or(|seen| seen == (points, vec![1], counted)));
            assert!(split.is_finished());
        });
    }
}

#[test]
fn a_sibling_that_has_its_scope_and_window_has_the_new_alpha_or_is_cancelled() {
    loom::model(|| {
        let split = split_point(2);
        let sibling = spawn(&split, |split, machine| split.enter(machine, true).unwrap());
        assert!(settle(&split, &Alone::default(), 0, 5));
        let (scope, window) = sibling.join().unwrap();
        assert!(window.alpha == Score::new(5) || scope.is_cancelled());
        assert!(!split.is_finished());
    });
}
