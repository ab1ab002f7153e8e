//! Perft: the count that checks a move generator.

use crate::{Depth, Game, MoveList};

/// The number of lines of exactly `depth` plies. A pass is a ply, and draw rules end no line.
pub fn perft<G: Game>(game: &G, position: &G::Position, depth: Depth) -> u64 {
    if depth == Depth::ZERO {
        return 1;
    }
    if depth == Depth::ONE {
        return game.move_count(position) as u64;
    }
    let mut moves = MoveList::new();
    game.moves(position, &mut moves);
    moves.iter().map(|&chosen| perft(game, &game.play(position, chosen), depth.less(1))).sum()
}
