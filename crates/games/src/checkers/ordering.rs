//! Which moves to try first.

use plylab_core::Priority;

use super::board::{CheckersPosition, Direction, Squares, back_rank};
use super::evaluation::CENTRE;
use super::rules::CheckersMove;

// On the scale of history scores.
const PER_CAPTURE: i16 = 700;
const PER_KING_CAPTURED: i16 = 300;
const CROWNING: i16 = 900;
const REACHING_THE_CENTRE: i16 = 150;
const LEAVING_THE_BACK_RANK: i16 = -400;
const OFFERING_A_CAPTURE: i16 = -1_000;

#[inline(always)]
pub fn priorities(position: &CheckersPosition) -> impl Fn(CheckersMove) -> Priority {
    let opponent = position.passed();
    let (home, crowning_row) = (back_rank(position.side), back_rank(opponent.side));
    #[inline(always)]
    move |chosen| {
        let (from, to, captured): (Squares, Squares, _) = (1 << chosen.from, 1 << chosen.to, chosen.captured());
        let is_man = position.kings & from == 0;
        let empty = position.empty() | from | captured;
        let mut exposed = 0;
        for direction in Direction::ALL {
            exposed |= direction.shift(opponent.facing(direction) & !captured) & direction.reversed().shift(empty);
        }
        Priority::normal(
            PER_CAPTURE * captured.count_ones() as i16
                + PER_KING_CAPTURED * (captured & position.kings).count_ones() as i16
                + CROWNING * i16::from(is_man & (to & crowning_row != 0))
                + REACHING_THE_CENTRE * i16::from(to & CENTRE != 0)
                + LEAVING_THE_BACK_RANK * i16::from(is_man & (from & home != 0))
                + OFFERING_A_CAPTURE * i16::from(to & exposed != 0),
        )
    }
}
