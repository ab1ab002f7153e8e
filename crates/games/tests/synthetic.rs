//! Synthetic trees. What their orders mean for a search is tested beside the searches.

use plylab_core::{Depth, Game, Notation, conformance, perft};
use plylab_games::{Synthetic, SyntheticEvaluator, SyntheticOrder};

const ORDERS: [SyntheticOrder; 3] = [SyntheticOrder::Random, SyntheticOrder::Best, SyntheticOrder::Worst];

#[test]
fn every_order_keeps_the_contracts() {
    for order in ORDERS {
        for height in [None, Some(Depth::new(6))] {
            let trees = Synthetic { height, ..Synthetic::new(3, order) };
            conformance::check(&trees, &SyntheticEvaluator, &trees.root(5)).unwrap();
        }
    }
}

#[test]
fn a_tree_is_uniform_down_to_its_height_and_its_seed_decides_it() {
    let trees = Synthetic { height: Some(Depth::new(4)), ..Synthetic::new(5, SyntheticOrder::Random) };
    assert_eq!([4, 5].map(|depth| perft(&trees, &trees.root(1), Depth::new(depth))), [625, 0]);
    let leaf = |text| trees.outcome(&trees.read(text).unwrap().position).unwrap();
    assert_eq!(leaf("1 2 3 4 5"), leaf("1 2 3 4 5"));
    assert_ne!(leaf("1 2 3 4 5"), leaf("2 2 3 4 5"));
    assert!(trees.read("-1").is_err() && trees.read("1 6").is_err());
}
