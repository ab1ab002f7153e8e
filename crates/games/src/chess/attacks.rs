//! Which squares the pieces attack.

use cozy_chess::{
    BitBoard, Board, Color, File, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks,
    get_rook_moves,
};

/// `squares` with the ranks counted from the back rank of `color`.
#[inline(always)]
pub fn seen_by(squares: BitBoard, color: Color) -> BitBoard {
    match color {
        Color::White => squares,
        Color::Black => squares.flip_ranks(),
    }
}

/// `squares` moved one rank forward, as `color` sees it.
#[inline(always)]
pub fn forward(squares: BitBoard, color: Color) -> BitBoard {
    match color {
        Color::White => BitBoard(squares.0 << File::NUM),
        Color::Black => BitBoard(squares.0 >> File::NUM),
    }
}

/// The squares to the left and right of `squares`.
#[inline(always)]
pub fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares & !File::A.bitboard()).0 >> 1 | (squares & !File::H.bitboard()).0 << 1)
}

/// The squares that any pawn of `color` attacks.
#[inline(always)]
pub fn pawn_attacks(board: &Board, color: Color) -> BitBoard {
    beside(forward(board.colored_pieces(color, Piece::Pawn), color))
}

/// The squares that a `piece` of `color` attacks from `square`.
#[inline(always)]
pub fn attacks(piece: Piece, color: Color, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(square, color),
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        Piece::King => get_king_moves(square),
    }
}

/// The pieces of either colour that attack `square`, once those outside `occupied` have left the board.
#[inline(always)]
pub fn attackers(board: &Board, square: Square, occupied: BitBoard) -> BitBoard {
    let queens = board.pieces(Piece::Queen);
    let all = get_pawn_attacks(square, Color::Black) & board.colored_pieces(Color::White, Piece::Pawn)
        | get_pawn_attacks(square, Color::White) & board.colored_pieces(Color::Black, Piece::Pawn)
        | get_knight_moves(square) & board.pieces(Piece::Knight)
        | get_bishop_moves(square, occupied) & (board.pieces(Piece::Bishop) | queens)
        | get_rook_moves(square, occupied) & (board.pieces(Piece::Rook) | queens)
        | get_king_moves(square) & board.pieces(Piece::King);
    all & occupied
}
