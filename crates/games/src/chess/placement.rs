//! What a piece is worth on a square, and the tapering between middle game and ending.

use std::ops::{Add, AddAssign, Mul, Sub};

use cozy_chess::{Board, Color, Piece, Square};

/// Centipawns in the middle game and in the ending. They share a word, so that one addition serves both.
#[derive(Clone, Copy)]
pub struct Tapered(i32);

impl Tapered {
    pub const ZERO: Self = Self(0);

    /// Both parts, and those of any sum, must fit 16 bits.
    pub const fn new(middle_game: i32, ending: i32) -> Self {
        Self(middle_game + (ending << i16::BITS))
    }

    #[inline(always)]
    fn parts(self) -> (i32, i32) {
        let middle_game = i32::from(self.0 as i16);
        (middle_game, (self.0 - middle_game) >> i16::BITS)
    }
}

impl Add for Tapered {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Tapered {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<u32> for Tapered {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: u32) -> Self {
        Self(self.0 * count as i32)
    }
}

/// How much of the middle game is left, judged by the pieces on the board.
#[derive(Clone, Copy)]
pub struct Phase(i32);

impl Phase {
    /// The phase of the starting position.
    const FULL: i32 = 24;

    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        let weight = minors.len() + 2 * board.pieces(Piece::Rook).len() + 4 * board.pieces(Piece::Queen).len();
        Self((weight as i32).min(Self::FULL))
    }

    /// Rounds toward zero, and so favours neither side.
    #[inline(always)]
    pub fn blend(self, value: Tapered) -> i32 {
        let (middle_game, ending) = value.parts();
        (middle_game * self.0 + ending * (Self::FULL - self.0)) / Self::FULL
    }
}

/// The material and positional worth of a `piece` of `color` on `square`.
#[inline(always)]
pub fn placement(piece: Piece, color: Color, square: Square) -> Tapered {
    PLACEMENT[color as usize][piece as usize][square as usize]
}

static PLACEMENT: [[[Tapered; Square::NUM]; Piece::NUM]; Color::NUM] = {
    let mut table = [[[Tapered::ZERO; Square::NUM]; Piece::NUM]; Color::NUM];
    let mut index = 0;
    while index < Piece::NUM * Square::NUM {
        let (piece, square) = (Piece::ALL[index / Square::NUM], Square::ALL[index % Square::NUM]);
        let worth = white_placement(piece, square);
        table[Color::White as usize][piece as usize][square as usize] = worth;
        table[Color::Black as usize][piece as usize][square.flip_rank() as usize] = worth;
        index += 1;
    }
    table
};

/// Each arm is the piece's material, then its weights for the features of the square.
const fn white_placement(piece: Piece, square: Square) -> Tapered {
    /// From 0 at the edge to 3 in the middle.
    const fn inwardness(line: i32) -> i32 {
        if line < 4 { line } else { 7 - line }
    }
    /// By file: a king is safest where it castles to.
    const CASTLED: [i32; 8] = [20, 30, 15, -10, -5, -5, 35, 20];

    let (file, rank) = (square.file() as i32, square.rank() as i32);
    let central_file = inwardness(file);
    // From -3 in a corner to 3 in the centre.
    let centre = central_file + inwardness(rank) - 3;
    let (at_home, on_seventh) = ((rank == 0) as i32, (rank == 6) as i32);
    match piece {
        Piece::Pawn => {
            let steps = rank - 1;
            let space = central_file * central_file * if steps < 2 { steps } else { 2 };
            Tapered::new(80 + 2 * central_file + space + 2 * steps, 100 + steps * steps)
        }
        Piece::Knight => Tapered::new(305 + 9 * centre + 3 * rank, 295 + 8 * centre),
        Piece::Bishop => Tapered::new(325 + 4 * centre - 12 * at_home, 310 + 4 * centre),
        Piece::Rook => Tapered::new(460 + 4 * central_file + 20 * on_seventh, 520 + 12 * on_seventh),
        Piece::Queen => Tapered::new(940 + centre, 950 + 6 * centre),
        Piece::King => Tapered::new(CASTLED[file as usize] - 18 * rank, 11 * centre),
    }
}
