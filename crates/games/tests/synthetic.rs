//! Synthetic trees. What their orders mean for a search is tested beside the searches.

use std::collections::HashMap;

use plylab_core::{Depth, Evaluator, Game, Notation, Score, conformance, perft};
use plylab_games::SyntheticOrder::{Best, Biased, Incremental, Random, Strong, Worst};
use plylab_games::{Synthetic, SyntheticEvaluator, SyntheticPosition};

const SAMPLES: u64 = 20_000;

fn children(trees: &Synthetic, position: &SyntheticPosition) -> Vec<SyntheticPosition> {
    trees.legal_moves(position).iter().map(|&index| trees.play(position, index)).collect()
}

/// What each move is worth to its maker.
fn worths(trees: &Synthetic, position: &SyntheticPosition) -> Vec<Score> {
    children(trees, position).iter().map(|child| -SyntheticEvaluator.evaluate(trees, child)).collect()
}

fn best_move(trees: &Synthetic, position: &SyntheticPosition) -> usize {
    let worths = worths(trees, position);
    worths.iter().position(|worth| Some(worth) == worths.iter().max()).unwrap()
}

#[track_caller]
fn assert_share(trees: Synthetic, expected: f64, holds: impl Fn(&Synthetic, &SyntheticPosition) -> bool) {
    let share = (0..SAMPLES).filter(|&seed| holds(&trees, &trees.root(seed))).count() as f64 / SAMPLES as f64;
    assert!((share - expected).abs() < 0.012, "{share}");
}

#[test]
fn every_kind_of_tree_keeps_the_contracts() {
    for order in [Random, Incremental, Best, Worst, Biased(0.3), Strong] {
        let transpositions = if matches!(order, Random | Incremental) { 0.5 } else { 0.0 };
        let plain = Synthetic::new(3, order);
        for trees in
            [plain, Synthetic { height: Some(Depth::new(6)), least_width: 1, ties: 0.3, transpositions, ..plain }]
        {
            conformance::check(&trees, &SyntheticEvaluator, &trees.root(5)).unwrap();
        }
    }
}

#[test]
fn a_tree_is_uniform_down_to_its_height_and_its_seed_decides_it() {
    let trees = Synthetic { height: Some(Depth::new(4)), ..Synthetic::new(5, Random) };
    assert_eq!([4, 5].map(|depth| perft(&trees, &trees.root(1), Depth::new(depth))), [625, 0]);
    let leaf = |text| trees.outcome(&trees.read(text).unwrap().position).unwrap();
    assert_ne!(leaf("1 2 3 4 5"), leaf("2 2 3 4 5"));
    assert!(trees.read("-1").is_err() && trees.read("1 6").is_err());
}

#[test]
fn the_best_move_comes_where_the_order_says() {
    for (order, first, first_quarter) in
        [(Random, 0.05, 0.25), (Best, 1.0, 1.0), (Worst, 0.0, 0.0), (Strong, 0.7, 0.9), (Biased(0.43), 0.43, 0.55)]
    {
        assert_share(Synthetic::new(20, order), first, |trees, root| best_move(trees, root) == 0);
        assert_share(Synthetic::new(20, order), first_quarter, |trees, root| best_move(trees, root) < 5);
    }
}

#[test]
fn in_a_tree_built_from_the_top_a_node_is_worth_its_best_move() {
    for order in [Best, Worst, Biased(0.2), Strong] {
        assert_share(Synthetic { least_width: 1, ties: 0.2, ..Synthetic::new(6, order) }, 1.0, |trees, root| {
            let node = children(trees, root).pop().unwrap();
            worths(trees, &node).into_iter().max() == Some(SyntheticEvaluator.evaluate(trees, &node))
        });
    }
}

#[test]
fn widths_ties_and_transpositions_come_at_their_rates() {
    let plain = Synthetic::new(5, Random);
    assert_share(Synthetic { least_width: 2, ..plain }, 0.25, |trees, root| children(trees, root).len() == 2);
    for order in [Random, Best] {
        assert_share(Synthetic { ties: 0.3, order, ..plain }, 0.3, |trees, root| {
            worths(trees, root)[3] == worths(trees, root)[0]
        });
    }
    assert_share(Synthetic { transpositions: 0.4, ..plain }, 0.4, |trees, root| {
        let after = |first| trees.key(&trees.play(&trees.play(root, first), 2), 1);
        after(0) == after(3)
    });
}

#[test]
fn incremental_leaves_are_like_their_parents_and_independent_ones_are_not() {
    for (order, alike) in [(Incremental, 0.75), (Random, 0.5)] {
        assert_share(Synthetic::new(2, order), alike, |trees, root| {
            let parent = trees.play(root, 0);
            (SyntheticEvaluator.evaluate(trees, &parent) > Score::ZERO) == (worths(trees, &parent)[0] > Score::ZERO)
        });
    }
}

#[test]
fn positions_that_share_a_key_are_the_same_in_every_way() {
    let trees = Synthetic { transpositions: 0.5, least_width: 2, ..Synthetic::new(4, Incremental) };
    let (mut level, mut seen) = (vec![trees.root(1)], HashMap::new());
    for _ in 0..8 {
        level = level.iter().flat_map(|position| children(&trees, position)).collect();
        level.iter().for_each(|position| assert_eq!(seen.entry(trees.key(position, 1)).or_insert(*position), position));
    }
    assert!(seen.len() < level.len() / 2);
}
