//! Searchers with a recursion of their own.

use std::collections::HashMap;

use plylab::core::Window;
use plylab::search::{Node, Problem, Routine, Stopped};
use plylab::{Algorithm, AlgorithmKind, Depth, Limits, Method, Placement, Score};
use proptest::prelude::*;

use crate::support::*;

/// Fail-hard alpha-beta, which gives up on a node `slack` points too soon.
pub struct AlphaBeta {
    pub slack: i32,
}

impl Routine for AlphaBeta {
    fn search(&mut self, node: &mut dyn Node, depth: Depth, mut window: Window) -> Result<Score, Stopped> {
        for index in node.moves() {
            let score = node.search(self, index, depth.less(1), window)?;
            if score.plus(self.slack) >= window.beta {
                return Ok(window.beta);
            }
            window.alpha = window.alpha.max(score);
        }
        Ok(window.alpha)
    }
}

/// Minimax that remembers, and looks at each move shallowly first to no purpose.
#[derive(Default)]
struct Remembering(HashMap<(u64, Depth), Score>);

impl Routine for Remembering {
    fn search(&mut self, node: &mut dyn Node, depth: Depth, _window: Window) -> Result<Score, Stopped> {
        if let Some(known) = self.0.get(&(node.key(), depth)).filter(|_| node.ply() > 0) {
            return Ok(known.from_root(node.ply()));
        }
        let mut best = -Score::INFINITY;
        for index in node.ranked_moves() {
            node.search(self, index, Depth::ZERO, Window::FULL)?;
            best = best.max(node.search(self, index, depth.less(1), Window::FULL)?);
        }
        self.0.insert((node.key(), depth), best.from_node(node.ply()));
        Ok(best)
    }
}

fn own(text: &str) -> Algorithm {
    let kinds = [
        AlgorithmKind { name: "plain", about: "", read: |options| Method::exact(options, || AlphaBeta { slack: 0 }) },
        AlgorithmKind { name: "remembering", about: "", read: |options| Method::exact(options, Remembering::default) },
    ];
    Algorithm::parse(text, &kinds).unwrap()
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn alpha_beta_as_a_routine_has_the_line_and_the_counts_of_the_textbooks(maze in mazes(), depth in 0..=6u8, nodes in 1..600u64) {
        let limits = Limits { nodes: Some(nodes), ..Limits::depth(Depth::new(depth)) };
        let search = |algorithm: Algorithm| algorithm.search(&Problem::new(maze, maze, 0), limits, Placement::Threads(1), &mut None).unwrap().report;
        let (own, textbook) = (search(own("plain")), search(Algorithm::built_in("alpha-beta")));
        prop_assert_eq!((own.answer, own.work.counters), (textbook.answer, textbook.work.counters));
    }

    #[test]
    fn a_routine_with_a_table_and_shallow_searches_gets_the_best_move_and_counts_that_add_up(maze in mazes(), depth in 1..=5u8) {
        let report = search_on(&Problem::new(maze, maze, 0), &own("remembering:iterative=true"), depth, Placement::Threads(1));
        let (value, counters) = (maze.oracle(0, depth, 0), &report.work.counters);
        prop_assert_eq!(line(&report).score, value);
        prop_assert!(line(&report).moves.first().is_none_or(|&door| maze.oracle_of_move(0, door.into(), depth, 0) == value));
        prop_assert_eq!(counters.nodes, counters.leaves + counters.table_cutoffs + counters.pv_nodes);
    }
}
