//! Typed trees: their values, keys and syntax.

mod reading;

use plylab_core::{Depth, Game, Notation, Score, ZeroEvaluator, conformance};
use plylab_games::{Tree, TreePosition};
use reading::{assert_no_text_panics, assert_refused, position};

const TREE: Tree = Tree::new(false);
const GRAPH: Tree = Tree::new(true);

fn negamax(node: &TreePosition) -> Score {
    let best_child = || TREE.legal_moves(node).iter().map(|&child| -negamax(&TREE.play(node, child))).max().unwrap();
    TREE.outcome(node).map_or_else(best_child, |outcome| outcome.score(0))
}

fn value(text: &str) -> f64 {
    let root = position(&TREE, text);
    TREE.value(&root, negamax(&root))
}

fn nested(depth: usize) -> String {
    format!("{}1{}", "[".repeat(depth), "]".repeat(depth))
}

fn wide(children: usize) -> String {
    format!("[{}]", "0,".repeat(children))
}

#[test]
fn the_game_conforms() {
    for text in ["7", "[[2,[3,9]],[[3,9]],[3,9],4]", "[[0.5,-1e30],[[2,-0.5],0]]", &wide(255), &nested(20)] {
        for game in [TREE, GRAPH] {
            conformance::check(&game, &ZeroEvaluator, &position(&game, text)).unwrap();
        }
    }
}

#[test]
fn leaves_are_from_the_view_of_max_at_any_depth() {
    assert_eq!(value("-7"), -7.0);
    assert_eq!(value("[[3,12,8],[2,4,6],[14,5,2]]"), 3.0);
    assert_eq!(value("[1,[9,[2,5]],4]"), 5.0);
}

#[test]
fn moves_after_the_tree_lead_to_a_value_for_the_side_to_move() {
    assert_eq!(value("[[3,12],[2,4]] 2"), -2.0);
    assert_eq!(TREE.write(&position(&TREE, "[[3, 12], [2, 4]]2  1")), "[[3,12],[2,4]] 2 1");
}

#[test]
fn small_whole_leaves_are_the_scores_themselves() {
    assert_eq!(negamax(&position(&TREE, "[400000,3.0]")), Score::new(400_000));
}

#[test]
fn fractional_and_large_leaves_come_back_exactly() {
    assert_eq!(value("[[0.1,0.3],[0.25,7]]"), 0.25);
    assert_eq!(value("[-0.5,[0.5,-0.25]]"), -0.25);
    assert_eq!(value("[400001,400002]"), 400_002.0);
    assert_eq!(value("[9007199254740991,9007199254740992]"), 9_007_199_254_740_992.0);
    assert_eq!(value("[[1e300,1E-300],-1]"), 1e-300);
    assert_eq!(value("[-0.0,-0.5]").to_string(), "0");
}

#[test]
fn values_rise_and_are_odd_beyond_the_ranks() {
    let root = position(&TREE, "[0.5,-2,1e20]");
    let value = |points| TREE.value(&root, Score::new(points));
    for points in (0..9).chain([Score::INFINITY.points() - 1]) {
        assert!(value(points) < value(points + 1));
        assert_eq!(value(-points), -value(points));
    }
}

#[test]
fn the_depth_to_the_end_is_the_height() {
    assert_eq!(TREE.depth_to_end(&position(&TREE, "[1,[[2],3]]")), Some(Depth::new(3)));
    assert_eq!(TREE.depth_to_end(&position(&TREE, &nested(200))), Some(Depth::MAX));
}

#[test]
fn equal_subtrees_share_a_key_only_on_request_and_with_the_same_side_to_move() {
    let key = |game: Tree, moves| game.key(&position(&game, &format!("[[2,[3,9]],[[3,9],[9,3]],[3,9]] {moves}")), 1);
    assert_ne!(key(TREE, "1 2"), key(TREE, "2 1"));
    assert_eq!(key(GRAPH, "1 2"), key(GRAPH, "2 1"));
    assert_ne!(key(GRAPH, "1 2"), key(GRAPH, "2 2"));
    assert_ne!(key(GRAPH, "1 2"), key(GRAPH, "3"));
}

#[test]
fn different_trees_have_different_keys() {
    assert_ne!(TREE.key(&position(&TREE, "[1,2]"), 1), TREE.key(&position(&TREE, "[1,3]"), 1));
}

#[test]
fn signs_spaces_and_trailing_commas_are_read_as_people_type_them() {
    assert_eq!(TREE.write(&position(&TREE, " [ [+3,\t\u{2212}4, ], .5 ,] ")), "[[3,-4],.5]");
}

#[test]
fn a_refusal_names_its_place_and_cause() {
    let cases = [
        ("", "column 1: expected a number or `[`, but the text ends"),
        ("[1,[]]", "column 5: an empty list"),
        ("[\u{2212}1,two]", "column 5: expected a number or `[`, not `two`"),
        ("[1,,2]", "column 4: expected a number or `[`, not `,`"),
        ("[nan]", "not `nan`"),
        ("[-inf]", "not `-inf`"),
        ("[1 2]", "column 4: expected `,` or `]`, not `2`"),
        ("[[1,2]", "column 7: expected `,` or `]`, but the text ends"),
        ("[1,2]]", "column 6: expected only move numbers after the tree, not `]`"),
        ("[1,2] 3", "move 1: `3` is not one of the legal moves (1 2)"),
        ("[1,000]", "leading zero"),
        ("[1e999]", "beyond the range"),
        ("[1e-999]", "beyond the range"),
        ("[9007199254740993]", "more digits"),
        ("[-9007199254740993.0]", "more digits"),
        (&wide(256), "at most 255 children"),
        (&nested(201), "column 201: a tree is at most 200 lists deep"),
        (&nested(1_000_000), "at most 200 lists deep"),
    ];
    assert_refused(&TREE, &cases);
}

#[test]
fn no_text_panics() {
    let patterns = [r"[\[\],0-3 .e+−-]{0,12}", r"\[(\[?[+−-]?[0-9.]{1,3}(e-?[0-9]{1,3})?\]?,){1,3}\]( [0-3]){0,2}"];
    assert_no_text_panics(&GRAPH, &ZeroEvaluator, &patterns);
}
