//! The evaluation: material, advancement, back rank, centre and mobility.

use plylab_core::{Evaluator, Priority, Score, Side};

use super::board::{BLACK, CheckersPosition, Direction, PIECES, Squares, WHITE, back_rank, span};
use super::ordering;
use super::rules::{Checkers, CheckersMove};

const MAN: i32 = 100;
const KING: i32 = 140;
const PER_ROW_ADVANCED: i32 = 2;
/// For each man that still keeps the enemy from crowning.
const BACK_RANK_GUARD: i32 = 10;
const IN_THE_CENTRE: i32 = 5;
const PER_STEP_AVAILABLE: i32 = 2;
/// A material lead grows by one part in this many with each piece that leaves the board, so the leader trades.
const TRADING_DIVISOR: i32 = 64;

/// The middle two squares of each of the middle four rows.
pub const CENTRE: Squares = span(10, 11) | span(14, 15) | span(18, 19) | span(22, 23);

/// The squares whose row, counted from 0 at Black's back rank, has its 1, 2 and 4 bit set.
const ROW_BITS: [Squares; 3] =
    [span(5, 8) | span(13, 16) | span(21, 24) | span(29, 32), span(9, 16) | span(25, 32), span(17, 32)];

/// An evaluation in hundredths of a man, and an ordering that favours large captures and safe steps. The weights
/// follow checkers lore and are not tuned.
#[derive(Clone, Copy, Debug, Default)]
pub struct CheckersEvaluator;

impl Evaluator<Checkers> for CheckersEvaluator {
    #[inline(always)]
    fn evaluate(&self, _game: &Checkers, position: &CheckersPosition) -> Score {
        let (black, white) = (position.seen_by(BLACK), position.seen_by(WHITE));
        let lead = material(&black) - material(&white);
        let traded = 2 * PIECES as i32 - count(black.own) - count(white.own);
        let for_black = lead + lead * traded / TRADING_DIVISOR + posture(&black) - posture(&white);
        Score::new(for_black).across(position.side == WHITE)
    }

    #[inline(always)]
    fn priorities(&self, _game: &Checkers, position: &CheckersPosition) -> impl Fn(CheckersMove) -> Priority {
        ordering::priorities(position)
    }
}

#[inline(always)]
fn count(squares: Squares) -> i32 {
    squares.count_ones() as i32
}

#[inline(always)]
fn material(position: &CheckersPosition) -> i32 {
    MAN * count(position.own) + (KING - MAN) * count(position.own & position.kings)
}

/// How well the pieces of the side to move stand.
#[inline(always)]
fn posture(position: &CheckersPosition) -> i32 {
    let men = position.own & !position.kings;
    let mut steps = 0;
    for direction in Direction::ALL {
        steps += count(position.steppers(direction));
    }
    PER_ROW_ADVANCED * rows_advanced(men, position.side)
        + BACK_RANK_GUARD * count(men & back_rank(position.side))
        + IN_THE_CENTRE * count(position.own & CENTRE)
        + PER_STEP_AVAILABLE * steps
}

/// The sum of the men's distances from their back rank, added up one binary digit at a time.
#[inline(always)]
fn rows_advanced(men: Squares, side: Side) -> i32 {
    // White's row is 7 minus Black's, which inverts each digit.
    let digit = |place: usize| count(men & if side == BLACK { ROW_BITS[place] } else { !ROW_BITS[place] }) << place;
    digit(0) + digit(1) + digit(2)
}
