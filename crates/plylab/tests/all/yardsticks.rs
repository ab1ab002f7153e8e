//! The yardsticks against their definitions.

use plylab::search::{Measurement, Problem};
use plylab::{AnyPosition, Depth, Yardstick};
use proptest::prelude::*;

use crate::support::*;

fn measure(position: &dyn AnyPosition, yardstick: Yardstick, depth: u8) -> Measurement {
    thread_local!(static SPARE: std::cell::RefCell<Option<plylab::search::Table>> = const { std::cell::RefCell::new(None) });
    SPARE.with_borrow_mut(|spare| position.measure(yardstick, Depth::new(depth), spare)).unwrap()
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
