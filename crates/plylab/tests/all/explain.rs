//! What `plylab explain` says of a search.

use std::fs;

use plylab::core::mix_pair;
use plylab::lab::explanation::{Explanation, Finding, Node, Pruned, Role};
use plylab::search::Problem;
use plylab::{Algorithm, AnyPosition, Depth};
use proptest::prelude::*;

use crate::command_line::plylab_in;
use crate::support::{cases, mazes, position, repository, search_on, simulated, with_options};

const CLASSIC: &str = "[[3,12,8],[2,4,6],[14,5,2]]";
const SEQUENTIAL: [&str; 6] = ["alpha-beta", "pvs", "aspiration", "mtdf", "sss", "dual"];

fn explain(game: &str, position: &dyn AnyPosition, algorithm: &Algorithm, depth: Option<u8>) -> Explanation {
    let pruned = if game == "tree" { Pruned::InFull } else { Pruned::Collapsed };
    let game = plylab::catalogue().game(game).unwrap();
    Explanation::new(&game, position, algorithm, depth.map(Depth::new), pruned).unwrap()
}

fn typed(tree: &str, algorithm: &str) -> Explanation {
    explain("tree", &*position("tree", tree), &Algorithm::built_in(algorithm), None)
}

/// Every search of an interior node, parents first.
fn searches(explanation: &Explanation) -> Vec<String> {
    let searches = explanation.root.walk().filter(|node| node.role == Role::Interior).flat_map(|node| &node.searches);
    searches.map(|search| format!("({}, {}) {}", search.alpha, search.beta, search.finding)).collect()
}

/// The values of the leaves that are `wanted`, from left to right.
fn leaves(explanation: &Explanation, wanted: impl Fn(&Node) -> bool) -> String {
    let values = explanation.root.walk().filter(|node| wanted(node)).filter_map(|node| match node.role {
        Role::Leaf(Finding::Exactly(value)) => Some(value.to_string()),
        _ => None,
    });
    values.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_classic_tree_has_the_textbook_windows_cutoff_and_proof() {
    let classic = typed(CLASSIC, "alpha-beta");
    assert_eq!(searches(&classic), ["(−∞, +∞) = 3", "(−∞, +∞) = 3", "(3, +∞) ≤ 3", "(3, +∞) ≤ 3"]);
    assert_eq!(leaves(&classic, |_| true), "3 12 8 2 4 6 14 5 2");
    assert_eq!([leaves(&classic, Node::is_pruned), leaves(&classic, |node| node.is_cut_off)], ["4 6", "4 6"]);
    assert_eq!(leaves(&classic, |node| node.is_principal), "3");
    assert_eq!(leaves(&classic, |node| node.is_in_proof), "3 12 8 2 2");
    assert_eq!((classic.leaves, classic.proof_leaves), (7, 5));
    assert_eq!(searches(&typed(CLASSIC, "alpha-beta:fail_soft=true"))[2..], ["(3, +∞) ≤ 2", "(3, +∞) ≤ 2"]);
}

#[test]
fn a_proof_may_run_through_a_pruned_branch() {
    let explanation = typed("[5,[[1,2,3],4]]", "alpha-beta");
    assert_eq!(leaves(&explanation, Node::is_pruned), "4");
    assert_eq!(leaves(&explanation, |node| node.is_in_proof), "5 4");
}

#[test]
fn a_null_window_among_fractions_names_no_number_from_nowhere() {
    let (tree, pvs) = ("[[0.5,2.5],[-0.75,9]]", "pvs:iterative=false");
    assert_eq!(searches(&typed(tree, pvs))[2], "(0.5, 0.5+ε) ≤ −0.75");
    assert_eq!(searches(&typed(CLASSIC, pvs))[2], "(3, 4) ≤ 2");
    assert_eq!(searches(&typed("[[0.5,2.5],[-0.75,9]]", "sss:iterative=false"))[0], "(+∞−ε, +∞) ≤ 0.5");
    // These ends are neighbours in rank, but the window is no scout's.
    assert_eq!(searches(&typed("[0.5,[0.75,[1]]]", "alpha-beta"))[2], "(0.5, 0.75) ≥ 0.75");
}

#[test]
fn moves_tried_out_of_their_typed_order_are_numbered() {
    let tried =
        |algorithm| typed("[[1],5]", algorithm).root.children.iter().map(|child| child.tried).collect::<Vec<_>>();
    assert_eq!([tried("alpha-beta"), tried("pvs")], [[None, None], [Some(2), Some(1)]]);
}

#[test]
fn a_mate_reads_as_a_win_and_pruned_moves_as_one_stub() {
    let mate = position("chess", "7k/8/6K1/8/8/8/8/R7 w - - 0 1");
    let explanation = explain("chess", &*mate, &Algorithm::built_in("alpha-beta"), Some(2));
    assert_eq!(explanation.value.to_string(), "win 1");
    assert!(explanation.root.walk().any(|node| matches!(node.role, Role::Stub(_))));
}

/// Checks `node` and all below it against searches of their own.
fn assert_true(node: &Node, position: &(dyn AnyPosition + 'static), depth: Depth, ply: u8) {
    let judge = Algorithm::built_in("alpha-beta");
    let value = position.score(&judge, depth.less(ply), &mut None).unwrap().from_root(ply).across(!node.is_max);
    let of_leaf = if let Role::Leaf(finding) = node.role { Some(finding) } else { None };
    for finding in node.searches.iter().map(|search| search.finding).chain(of_leaf) {
        let holds = match finding {
            Finding::Exactly(amount) => value == amount.score,
            Finding::AtMost(amount) => value <= amount.score,
            Finding::AtLeast(amount) => value >= amount.score,
        };
        assert!(holds, "{} is worth {value}, not {finding}", position.text());
    }
    let mut moves = 0;
    for child in &node.children {
        if let Role::Stub(hidden) = child.role {
            moves += hidden;
            continue;
        }
        let index = (0..).find(|&index| position.spell(&[index]).concat() == child.last_move).unwrap();
        let (after, turn_passes) = position.after(index);
        assert_eq!(child.is_max != node.is_max, turn_passes);
        assert_true(child, &*after, depth, ply + 1);
        moves += 1;
    }
    assert_eq!(moves, if of_leaf.is_some() { 0 } else { position.move_count() });
}

fn assert_every_explanation_true(game: &str, position: &(dyn AnyPosition + 'static), depth: u8) {
    for name in SEQUENTIAL {
        let algorithm = with_options(name, &[("window", "1")]);
        let explanation = explain(game, position, &algorithm, Some(depth));
        assert_true(&explanation.root, position, explanation.depth, 0);
        let leaves = explanation.root.walk().filter(|node| matches!(node.role, Role::Leaf(_)));
        let visits: usize = leaves.map(|leaf| leaf.searches.len()).sum();
        let counted = search_on(position, &algorithm, depth, simulated(1, 0)).last_iteration().unwrap().leaves;
        assert_eq!([visits as u64, explanation.leaves], [counted; 2], "{name} on {}", position.text());
    }
}

/// A ragged tree with ties, whose leaves are quarters.
fn random_tree(seed: u64, depth: u8) -> String {
    if depth == 0 || seed.is_multiple_of(7) {
        return ((seed % 23) as f64 / 4.0 - 3.0).to_string();
    }
    let children: Vec<_> = (0..2 + seed % 2).map(|child| random_tree(mix_pair(seed, child), depth - 1)).collect();
    format!("[{}]", children.join(","))
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn every_bound_is_true_and_every_leaf_is_counted_in_typed_trees(seed: u64) {
        assert_every_explanation_true("tree", &*position("tree", &format!("[{}]", random_tree(seed, 4))), 5);
    }

    #[test]
    fn every_bound_is_true_with_extra_turns_wins_and_quiescence(maze in mazes(), root in 0..6u64) {
        let problem = Problem::new(maze, maze, root);
        assert_every_explanation_true("uniform", &problem, 3);
    }
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let command = ["explain", "--game", "tree", "--position", "[1,2]"];
    for (name, start) in [("a.svg", &b"<svg"[..]), ("a.pdf", b"%PDF"), ("a.PNG", b"\x89PNG"), ("a.dot", b"digraph")] {
        plylab_in(folder.path(), &[&command[..], &["--out", name]].concat(), 0);
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
    assert!(plylab_in(folder.path(), &[&command[..], &["--format", "dot"]].concat(), 0).0.starts_with("digraph"));
}

#[test]
fn the_manual_shows_what_its_command_draws() {
    let svg = plylab_in(&repository(), &["explain", "--game", "tree", "--position", CLASSIC], 0).0;
    assert_eq!(svg, fs::read_to_string(repository().join("docs/explain.svg")).unwrap());
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("--depth 1 --algorithm ybwc", "parallel"),
        ("--depth 1 --algorithm minimax", "prunes nothing"),
        ("--depth 1 --out a.gif", ".svg, .pdf, .png or .dot"),
        ("--depth 1 --out a.svg --format dot", "contradicts"),
        ("--depth 4", "smaller depth"),
        ("--depth 30", "smaller depth"),
        ("--algorithm pvs", "give a depth"),
    ] {
        let command = format!("explain --game chess {arguments}");
        let error = plylab_in(folder.path(), &command.split(' ').collect::<Vec<_>>(), 2).1;
        assert!(error.contains(cause), "{error}");
    }
}
