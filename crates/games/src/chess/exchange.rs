//! Static exchange: what a capture comes to if both sides go on capturing on its square for as long as it pays.

use cozy_chess::{BitBoard, Board, Color, Piece, Square};

use super::attacks::{attackers, seen_by};
use super::rules::ChessMove;

/// In pawns. Knight and bishop are equal, so that neither loses by taking the other. A king is never captured.
#[inline(always)]
pub fn worth(piece: Piece) -> i16 {
    const WORTH: [i16; Piece::NUM] = [1, 3, 3, 5, 9, 0];
    WORTH[piece as usize]
}

/// Whether `capture`, which takes `victim`, ends in a loss of material. Pins and promotions are not looked at.
#[inline(always)]
pub fn loses_material(board: &Board, capture: ChessMove, victim: Piece) -> bool {
    if worth(victim) >= worth(capture.piece) {
        return false;
    }
    let mut occupied = board.occupied() ^ capture.from.bitboard();
    let mut exposed = capture.piece;
    let mut gain = worth(victim);
    let mut side = !board.side_to_move();
    loop {
        // Only the sign matters, so a side that is content with it stops, as does one that cannot capture.
        let losing = gain < 0;
        let our_turn = side == board.side_to_move();
        if our_turn != losing {
            return losing;
        }
        let Some((piece, square)) = cheapest_capturer(board, capture.to, side, occupied) else {
            return losing;
        };
        gain += if our_turn { worth(exposed) } else { -worth(exposed) };
        occupied ^= square.bitboard();
        (exposed, side) = (piece, !side);
    }
}

/// The least valuable piece of `side` that can capture on `target`, and where it stands.
#[inline(always)]
fn cheapest_capturer(board: &Board, target: Square, side: Color, occupied: BitBoard) -> Option<(Piece, Square)> {
    let attackers = attackers(board, target, occupied);
    let own = attackers & board.colors(side);
    if own.is_empty() {
        return None;
    }
    let piece = Piece::ALL.into_iter().find(|&piece| !own.is_disjoint(board.pieces(piece)))?;
    if piece == Piece::King && attackers != own {
        return None;
    }
    // Ties go to the piece nearest its own back rank, so that a mirrored position gets the same verdict.
    let tied = own & board.pieces(piece);
    let square = seen_by(tied, side).next_square()?.relative_to(side);
    Some((piece, square))
}
