//! The yardsticks against their definitions.

use std::time::Duration;

use plylab::core::{Game, Side};
use plylab::search::{Budget, Bytes, Measurement, Problem, YardstickError};
use plylab::{AnyPosition, Depth, Score, Yardstick};
use proptest::prelude::*;

use crate::support::*;
use crate::toys::Maze;

fn measure(position: &dyn AnyPosition, yardstick: Yardstick, depth: u8) -> Measurement {
    thread_local!(static SPARE: std::cell::RefCell<Option<plylab::search::Table>> = const { std::cell::RefCell::new(None) });
    SPARE.with_borrow_mut(|spare| position.measure(yardstick, Depth::new(depth), Budget::default(), spare)).unwrap()
}

#[test]
fn every_yardstick_is_knuth_and_moores_count_on_a_uniform_tree() {
    for (width, depth, leaves, nodes) in
        [(3, 2, 5, 9), (3, 4, 17, 37), (2, 5, 11, 29), (7, 3, 55, 76), (1, 4, 1, 5), (5, 0, 1, 1)]
    {
        for order in ["best", "random", "worst"] {
            for (yardstick, ..) in Yardstick::ALL {
                let size =
                    measure(&*position(&format!("uniform:width={width},order={order}"), "5"), yardstick, depth).size;
                assert_eq!((size.leaves, size.nodes), (leaves, nodes), "{yardstick}, {order} order");
            }
        }
    }
}

#[test]
fn the_formula_takes_the_mean_width_of_a_real_game() {
    // Perft gives the true mean: 1,396 lines of 5 plies.
    let width = measure(&*position("othello", ""), Yardstick::Formula, 5).width.unwrap();
    assert!((width / 1396f64.powf(0.2) - 1.0).abs() < 0.005, "{width}");
}

#[test]
fn a_transposed_position_is_proved_once_in_the_graph_and_its_leaves_are_not_met_again() {
    // The value is 5, by the first move. The second and third are both refuted by the all-node [1,2,3].
    let tree = position("tree:transpositions=true", "[5,[[1,2,3],8],[[1,2,3],9]]");
    let size = |yardstick| measure(&*tree, yardstick, 3).size;
    assert_eq!((size(Yardstick::LeftFirstTree).leaves, size(Yardstick::LeftFirstTree).nodes), (7, 12));
    assert_eq!((size(Yardstick::LeftFirstGraph).leaves, size(Yardstick::LeftFirstGraph).nodes), (4, 9));
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_left_first_proof_proves_the_value_and_its_graph_is_no_larger_than_its_tree(maze in mazes(), depth in 0..=7u8) {
        let problem = Problem::new(maze, maze, 0);
        let [tree, graph] = [Yardstick::LeftFirstTree, Yardstick::LeftFirstGraph].map(|yardstick| measure(&problem, yardstick, depth));
        prop_assert_eq!([tree.value, graph.value], [Some(maze.oracle(0, depth, 0)); 2]);
        prop_assert!(graph.size.leaves <= tree.size.leaves && graph.size.nodes <= tree.size.nodes);
    }
}

#[test]
fn the_exact_tree_takes_the_cheap_refutation_that_a_search_passes_over() {
    // Either reply refutes the second move, and the first to be tried costs three leaves where the other costs one.
    let tree = position("tree", "[5,[[1,2,3],[4]]]");
    assert_eq!(
        [Yardstick::LeftFirstTree, Yardstick::ExactTree].map(|yardstick| measure(&*tree, yardstick, 3).size.leaves),
        [4, 2]
    );
    assert_eq!(tree.minimal_proof(Depth::new(3)).unwrap(), [&[0][..], &[1, 1, 0], &[1, 1], &[1], &[]]);
}

#[test]
fn the_cheapest_graph_takes_a_transposition_that_costs_more_as_a_tree() {
    let tree = position("tree:transpositions=true", "[5,[[1,2,3]],[[0,0],[1,2,3]]]");
    assert_eq!(
        [Yardstick::ExactTree, Yardstick::CheapestGraph].map(|yardstick| measure(&*tree, yardstick, 3).size.leaves),
        [6, 4]
    );
}

#[test]
fn a_yardstick_that_runs_out_of_its_budget_gives_no_number() {
    let (start, plenty) = (position("othello", ""), Budget::default());
    for (yardstick, ..) in &Yardstick::ALL[1..] {
        let measure = |depth, budget| start.measure(*yardstick, Depth::new(depth), budget, &mut None);
        assert!(
            matches!(measure(8, Budget { memory: Bytes(10_000), ..plenty }), Err(YardstickError::OutOfMemory)),
            "{yardstick}"
        );
        assert!(
            matches!(
                measure(40, Budget { time: Some(Duration::from_millis(20)), ..plenty }),
                Err(YardstickError::OutOfTime)
            ),
            "{yardstick}"
        );
    }
}

#[test]
fn on_real_positions_no_search_without_a_table_beats_the_exact_tree() {
    for (position, depth) in real_positions(2) {
        let leaves = |yardstick| measure(&*position, yardstick, depth + 1).size.leaves;
        let exact = leaves(Yardstick::ExactTree);
        assert!(
            exact <= leaves(Yardstick::LeftFirstTree)
                && exact <= search(&*position, "pvs:table=false", depth + 1).last_iteration().unwrap().leaves
        );
        assert!(leaves(Yardstick::CheapestGraph) <= exact.min(leaves(Yardstick::LeftFirstGraph)));
    }
}

/// The least and the most that `room` can be worth to the first player if only the leaves in `known` are seen.
/// Leaves take their bits in the order of a full search, and `next` ends as their number.
fn bounds(maze: &Maze, (room, depth, ply): (u64, u8, u8), known: u32, next: &mut u32) -> (Score, Score) {
    let is_second = maze.side(&room) == Side::Second;
    if depth == 0 || maze.outcome(&room).is_some() {
        let (value, is_known) = (maze.oracle(room, 0, ply).across(is_second), known.unbounded_shr(*next) & 1 == 1);
        *next += 1;
        return if is_known { (value, value) } else { (-Score::INFINITY, Score::INFINITY) };
    }
    let choose = if is_second { Score::min } else { Score::max };
    let children = maze
        .legal_moves(&room)
        .into_iter()
        .map(|door| bounds(maze, (maze.play(&room, door), depth - 1, ply + 1), known, next));
    children.reduce(|one, other| (choose(one.0, other.0), choose(one.1, other.1))).unwrap()
}

/// The fewest leaves that show the side to move to reach `bound` or, unless `at_least`, to get no more. It tries
/// every move, with no memory and no cutoff.
fn plain_cost(maze: &Maze, (room, depth, ply): (u64, u8, u8), at_least: bool, bound: Score) -> Option<u64> {
    if depth == 0 || maze.outcome(&room).is_some() {
        let value = maze.oracle(room, 0, ply);
        return (value == bound || (value > bound) == at_least).then_some(1);
    }
    let costs = maze.legal_moves(&room).into_iter().map(|door| {
        let next = maze.play(&room, door);
        let turn_passes = maze.turn_passes(&room, &next);
        plain_cost(maze, (next, depth - 1, ply + 1), at_least != turn_passes, bound.across(turn_passes))
    });
    if at_least { costs.flatten().min() } else { costs.sum() }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_exact_tree_is_the_smallest_set_of_leaves_that_fixes_the_value(maze in mazes(), depth in 2..=4u8) {
        let (maze, mut leaves) = (Maze { widest: maze.widest.min(3), quiescence: false, ..maze }, 0);
        bounds(&maze, (0, depth, 0), 0, &mut leaves);
        prop_assume!(leaves <= 14);
        let fixes_value = |&known: &u32| matches!(bounds(&maze, (0, depth, 0), known, &mut 0), (least, most) if least == most);
        let fewest = (0..1 << leaves).filter(fixes_value).map(u32::count_ones).min().unwrap();
        prop_assert_eq!(measure(&Problem::new(maze, maze, 0), Yardstick::ExactTree, depth).size.leaves, u64::from(fewest));
    }

    #[test]
    fn branch_and_bound_finds_the_exact_tree_of_a_plain_recursion(maze in mazes(), depth in 0..=8u8) {
        let (problem, value) = (Problem::new(maze, maze, 0), maze.oracle(0, depth, 0));
        let [reaching, holding] = [true, false].map(|at_least| plain_cost(&maze, (0, depth, 0), at_least, value).unwrap());
        let [exact, graph] = [Yardstick::ExactTree, Yardstick::CheapestGraph].map(|yardstick| measure(&problem, yardstick, depth));
        prop_assert_eq!((exact.size.leaves, exact.value), (reaching + holding - 1, Some(value)));
        prop_assert!(graph.size.leaves <= exact.size.leaves && graph.value == Some(value));
    }
}
