//! Tic-tac-toe against its known counts.

mod reading;

use std::collections::HashSet;

use plylab_core::{Game, Notation, Outcome, Score, ZeroEvaluator, conformance};
use plylab_games::{TicTacToe, TicTacToePosition};
use reading::{assert_no_text_panics, assert_refused, position};

fn every_node() -> Vec<TicTacToePosition> {
    let mut nodes = vec![TicTacToe.start().unwrap()];
    let mut expanded = 0;
    while let Some(&node) = nodes.get(expanded) {
        nodes.extend(TicTacToe.legal_moves(&node).iter().map(|&cell| TicTacToe.play(&node, cell)));
        expanded += 1;
    }
    nodes
}

#[test]
fn the_game_conforms() {
    conformance::check(&TicTacToe, &ZeroEvaluator, &TicTacToe.start().unwrap()).unwrap();
}

#[test]
fn the_tree_has_the_known_numbers_of_nodes_games_and_positions() {
    let nodes = every_node();
    assert_eq!(nodes.len(), 549_946);
    assert_eq!(nodes.iter().filter_map(|node| TicTacToe.outcome(node)).count(), 255_168);
    assert_eq!(nodes.iter().map(|node| TicTacToe.key(node, 0)).collect::<HashSet<_>>().len(), 5_478);
}

#[test]
fn a_loss_is_worth_minus_one_even_on_a_full_board() {
    let outcome = |text| TicTacToe.outcome(&position(&TicTacToe, text));
    assert_eq!(outcome("14253"), Some(Outcome::Points(Score::new(-1))));
    assert_eq!(outcome("XOX/OXO/OXX"), Some(Outcome::Points(Score::new(-1))));
    assert_eq!(outcome("XOX/XOO/OXX"), Some(Outcome::DRAW));
}

#[test]
fn exactly_the_boards_that_arise_in_play_are_read() {
    let board = |code: usize| (0..9).map(|cell| ['.', 'X', 'O'][code / 3_usize.pow(cell) % 3]).collect::<String>();
    let accepted = (0..3_usize.pow(9)).filter_map(|code| TicTacToe.read(&board(code)).ok());
    assert_eq!(accepted.map(|record| record.position).collect::<HashSet<_>>(), every_node().into_iter().collect());
}

#[test]
fn every_form_reads_as_the_same_position() {
    for text in ["159", "1 5 9", "1, 5, 9", "x...o...x", "X-- -O- --X", "X../.O./..X o", "X . . . O . . . X"] {
        assert_eq!(TicTacToe.write(&position(&TicTacToe, text)), "X../.O./..X");
    }
    for text in ["Start", "-", "---------", "......... X"] {
        assert_eq!(Some(position(&TicTacToe, text)), TicTacToe.start());
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let cases = [
        ("", "9 cells, not 0"),
        ("X........O", "9 cells, not 10"),
        ("X...?....", "`?` is not a cell"),
        ("XX.......", "2 X and 0 O"),
        ("X........ X", "put O to move, not X"),
        ("XXX/OOO/...", "O has moved after X had three in a row"),
        ("11", "move 2: `1` is not one of the legal moves"),
        ("142536", "move 6: `6` comes after the end"),
    ];
    assert_refused(&TicTacToe, &cases);
}

#[test]
fn no_text_panics() {
    assert_no_text_panics(&TicTacToe, &ZeroEvaluator, &["[XOxo./ é-]{7,13}", "[0-9 ,é]{0,10}"]);
}
