//! What the schemes and the machines promise, beyond the right value.

use std::time::Duration;

use plylab::core::{Counters, Evaluator};
use plylab::parallel::SearchError;
use plylab::search::{Problem, Report};
use plylab::{Algorithm, Depth, Limits, Placement, Score};
use proptest::prelude::*;

use crate::support::*;
use crate::toys::Maze;

fn schemes() -> Vec<Algorithm> {
    algorithms().into_iter().filter(Algorithm::is_parallel).collect()
}

/// The counters of the search itself, without those of the scheme.
fn visited(report: &Report) -> Counters {
    Counters { splits: 0, siblings: 0, ..report.work.counters.clone() }
}

fn assert_one_worker_matches_the_baseline(position: &dyn plylab::AnyPosition, depth: u8) {
    for scheme in schemes() {
        let sequential = search_on(position, &scheme.baseline().unwrap(), depth, Placement::Threads(1));
        for placement in [Placement::Threads(1), simulated(1, 0)] {
            let report = search_on(position, &scheme, depth, placement);
            assert_eq!(
                (visited(&report), &report.answer),
                (visited(&sequential), &sequential.answer),
                "{}",
                scheme.name()
            );
        }
    }
}

#[test]
fn one_worker_visits_the_nodes_of_sequential_search() {
    for (position, depth) in real_positions(3) {
        assert_one_worker_matches_the_baseline(&*position, depth + 1);
        // It is so although the node routine takes the path of split points.
        assert!(search(&*position, "ybwc:split_depth=1,grain=0,table_size=64KB", depth).work.counters.splits > 0);
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn one_worker_visits_the_nodes_of_sequential_search_in_any_maze(maze in mazes()) {
        assert_one_worker_matches_the_baseline(&Problem::new(maze, maze, 0), 7);
    }
}

#[test]
fn a_simulated_run_repeats_bit_for_bit_and_another_seed_does_not() {
    let (position, depth) = &real_positions(1)[1];
    for scheme in schemes() {
        let run = |seed| search_on(&**position, &scheme, depth + 2, simulated(16, seed));
        assert_eq!(run(1), run(1), "{}", scheme.name());
        assert_ne!(run(1).elapsed, run(2).elapsed, "{}", scheme.name());
    }
}

#[test]
fn one_simulated_worker_takes_the_time_that_its_nodes_cost() {
    let placement @ Placement::Simulated { costs, .. } = simulated(1, 0) else { unreachable!() };
    for (position, depth) in real_positions(1) {
        let report = search_on(&*position, &Algorithm::built_in("pvs:table_size=64KB"), depth, placement);
        assert_eq!(report.elapsed, costs.of_nodes(&report.work.counters));
    }
}

#[test]
fn more_simulated_workers_finish_sooner() {
    let (position, _) = &real_positions(1)[1];
    for scheme in ["ybwc", "pv-split", "lazy-smp"].map(|name| with_options(name, &[("table_size", "4MB")])) {
        let time = |workers| search_on(&**position, &scheme, 8, simulated(workers, 0)).elapsed.as_secs_f64();
        assert!(time(1) / time(4) > 1.3, "{}", scheme.name());
    }
}

#[test]
fn the_account_adds_up_to_workers_times_time() {
    let (position, depth) = &real_positions(1)[1];
    for scheme in schemes() {
        for placement in [simulated(9, 3), Placement::Threads(3)] {
            let report = search_on(&**position, &scheme, depth + 2, placement);
            let account = report.work.account;
            let (booked, whole) =
                (account.searching + account.scheduling + account.idle, report.elapsed * placement.workers() as u32);
            assert_eq!(booked, whole, "{} on {placement:?}", scheme.name());
            assert!(
                account.aborted <= account.searching
                    && report.work.counters.aborted_nodes <= report.work.counters.nodes
            );
        }
    }
}

#[test]
fn a_time_limit_ends_every_search_with_an_answer() {
    let limits = Limits { depth: None, time: Some(Duration::from_millis(2)), nodes: None };
    for algorithm in algorithms() {
        for placement in placements(&algorithm) {
            let report = position("othello", "").search(&algorithm, limits, placement, &mut None).unwrap().report;
            let is_simulated = matches!(placement, Placement::Simulated { .. });
            assert!(report.stopped && (report.answer.is_some() || !is_simulated), "{}", algorithm.name());
            assert!(
                !is_simulated || (2..3).contains(&report.elapsed.as_millis()),
                "{}: {:?}",
                algorithm.name(),
                report.elapsed
            );
        }
    }
}

#[test]
fn a_panic_in_a_worker_ends_the_search_with_an_error() {
    struct Faulty;

    impl Evaluator<Maze> for Faulty {
        fn evaluate(&self, game: &Maze, room: &u64) -> Score {
            if room.is_multiple_of(500) {
                // Unlike `panic!`, this prints nothing.
                std::panic::resume_unwind(Box::new("no such room"));
            }
            game.evaluate(game, room)
        }
    }

    let problem = Problem::new(Maze { seed: 1, rooms: 1 << 40, widest: 8, spread: 100, quiescence: false }, Faulty, 0);
    for scheme in schemes() {
        for placement in placements(&scheme) {
            let result = scheme.search(&problem, Limits::depth(Depth::new(20)), placement, &mut None);
            assert!(
                matches!(result, Err(SearchError::Panic(message)) if message == "no such room"),
                "{}",
                scheme.name()
            );
        }
    }
}
