//! The last few empty squares, where a table or a list of moves would cost more than it saves. Scores are in discs,
//! and each function says only whether the score is above `alpha`, by a bound on the right side of it.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::bitboard::{CORNERS, SQUARES, flips, legal_squares};

/// A region's last move is an advantage, so moves in quarters with an odd number of empty squares come first.
const QUARTERS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

/// Diagonally next to a corner.
const X_SQUARES: u64 = 0x0042_0000_0000_4200;

/// The disc difference of a finished game, the empty squares going to the winner.
#[inline(always)]
pub fn final_lead(mover: u64, opponent: u64) -> i32 {
    let lead = mover.count_ones() as i32 - opponent.count_ones() as i32;
    lead + lead.signum() * (mover | opponent).count_zeros() as i32
}

#[inline(always)]
pub fn odd_quarters(empty: u64) -> u64 {
    QUARTERS.iter().fold(0, |odd, quarter| odd | quarter & u64::from((empty & quarter).count_ones() % 2).wrapping_neg())
}

/// A bound on the score of a position with three or more empty squares.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn bound(mut mover: u64, mut opponent: u64, mut alpha: i32, entered: &mut u64) -> i32 {
    let (empty, mut sign) = (!(mover | opponent), 1);
    let mut legal = legal_squares(mover, opponent);
    if legal == 0 {
        legal = legal_squares(opponent, mover);
        if legal == 0 {
            return final_lead(mover, opponent);
        }
        (mover, opponent, alpha, sign) = (opponent, mover, -alpha - 1, -1);
    }
    let (odd, mut best) = (odd_quarters(empty), i32::MIN);
    while legal != 0 && best <= alpha {
        let square = preferring(preferring(preferring(legal, odd), CORNERS), !X_SQUARES).trailing_zeros() as u8;
        legal ^= 1 << square;
        let flipped = flips(mover, opponent, square);
        let (next_mover, next_opponent) = (opponent ^ flipped, mover | flipped | 1 << square);
        *entered += 1;
        best = best.max(-if empty.count_ones() == 3 {
            two(next_mover, next_opponent, -alpha - 1, entered)
        } else {
            bound(next_mover, next_opponent, -alpha - 1, entered)
        });
    }
    sign * best
}

/// Those of `squares` that are among `rather`, if any are.
#[inline(always)]
fn preferring(squares: u64, rather: u64) -> u64 {
    select_unpredictable(squares & rather != 0, squares & rather, squares)
}

#[inline(always)]
fn two(mover: u64, opponent: u64, alpha: i32, entered: &mut u64) -> i32 {
    if let Some(score) = two_to_move(mover, opponent, alpha, entered) {
        return score;
    }
    two_to_move(opponent, mover, -alpha - 1, entered).map_or(final_lead(mover, opponent), |score| -score)
}

/// With two empty squares, unless the mover can play on neither. Trying both costs less than finding the legal ones.
#[inline(always)]
fn two_to_move(mover: u64, opponent: u64, alpha: i32, entered: &mut u64) -> Option<i32> {
    let (empty, mut best) = (!(mover | opponent), None);
    for square in [empty.trailing_zeros() as u8, (empty | 1).ilog2() as u8] {
        let flipped = flips(mover, opponent, square);
        if flipped != 0 {
            *entered += 1;
            best = best.max(Some(-one(opponent ^ flipped, mover | flipped | 1 << square)));
            if best > Some(alpha) {
                break;
            }
        }
    }
    best
}

/// The exact score with one empty square.
#[inline(always)]
fn one(mover: u64, opponent: u64) -> i32 {
    let square = (mover | opponent).trailing_ones() as u8 % SQUARES;
    let lead = 2 * mover.count_ones() as i32 - (i32::from(SQUARES) - 1);
    match flips(mover, opponent, square).count_ones() as i32 {
        0 => match flips(opponent, mover, square).count_ones() as i32 {
            0 => lead + lead.signum(),
            lost => lead - 2 * lost - 1,
        },
        won => lead + 2 * won + 1,
    }
}
