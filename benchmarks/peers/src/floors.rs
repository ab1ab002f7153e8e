//! What being generic costs: the same work through the `Game` trait, and written for one game.

use std::time::Duration;

use cozy_chess::Board;
use plylab_core::{Depth, Notation, ZeroEvaluator, perft};
use plylab_games::{Chess, ConnectFour};
use plylab_search::{Limits, Problem, textbook};

use crate::{print, timed};

const ROUNDS: usize = 5;
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub fn compare() {
    for (name, fen, depth) in [("start", START, 6), ("Kiwipete", KIWIPETE, 5)] {
        let (chess, board) = (Chess::new(false), fen.parse().unwrap());
        let position = chess.read(fen).unwrap().position;
        race(
            &format!("perft {depth} of {name}: cozy-chess"),
            || perft(&chess, &position, Depth::new(depth)),
            || direct_perft(&board, depth),
        );
    }
    let (game, depth) = (ConnectFour::<u64>::new(7, 6).unwrap(), 14);
    let problem = Problem::new(game, ZeroEvaluator, game.start().unwrap());
    let ours = || textbook::alpha_beta(&problem, Limits::depth(Depth::new(depth)), &|time, _| time).work.counters.nodes;
    let by_hand = || {
        let mut nodes = 0;
        alpha_beta([0, 0], (depth, 0), (-WIN - 1, WIN + 1), &mut nodes);
        nodes
    };
    race(&format!("plain alpha-beta, Connect Four, depth {depth}: a loop by hand"), ours, by_hand);
}

/// The best of several rounds each. Both must count the same.
fn race(work: &str, ours: impl Fn() -> u64, peer: impl Fn() -> u64) {
    let mut best = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        let (ours, peer) = (timed(&ours), timed(&peer));
        assert_eq!(ours.0, peer.0, "{work}");
        best = [best[0].min(ours.1), best[1].min(peer.1)];
    }
    print(work, best[0], best[1]);
}

fn direct_perft(board: &Board, depth: u8) -> u64 {
    let mut lines = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            lines += moves.len() as u64;
            return false;
        }
        for chosen in moves {
            let mut child = board.clone();
            child.play_unchecked(chosen);
            lines += direct_perft(&child, depth - 1);
        }
        false
    });
    lines
}

const WIN: i32 = 1000;
/// Seven columns of seven bits, the top one spare.
const BOTTOM: u64 = 0x0408_1020_4081;
const CELLS: u64 = BOTTOM * 0x3f;

fn alpha_beta(
    [mover, opponent]: [u64; 2],
    (depth, ply): (u8, i32),
    (mut alpha, beta): (i32, i32),
    nodes: &mut u64,
) -> i32 {
    *nodes += 1;
    let has_four = |step: u32| {
        let pairs = opponent & opponent >> step;
        pairs & pairs >> (2 * step) != 0
    };
    if has_four(1) | has_four(6) | has_four(7) | has_four(8) {
        return ply - WIN;
    }
    let mut playable = ((mover | opponent) + BOTTOM) & CELLS;
    if depth == 0 || playable == 0 {
        return 0;
    }
    while playable != 0 && alpha < beta {
        let cell = playable & playable.wrapping_neg();
        playable ^= cell;
        alpha = alpha.max(-alpha_beta([opponent, mover | cell], (depth - 1, ply + 1), (-beta, -alpha), nodes));
    }
    alpha.min(beta)
}
