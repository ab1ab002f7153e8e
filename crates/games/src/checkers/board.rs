//! The board as sets of squares.
//!
//! A bit is left out after every eighth square. Each diagonal step is then the same shift from every square, and a
//! step off the side lands on a bit that is no square.
//!
//! ```text
//!     squares                      bits
//!      1   2   3   4                0   1   2   3      Black's back rank
//!    5   6   7   8                4   5   6   7
//!      9  10  11  12                9  10  11  12
//!   13  14  15  16               13  14  15  16
//!     17  18  19  20               18  19  20  21
//!   21  22  23  24               22  23  24  25
//!     25  26  27  28               27  28  29  30
//!   29  30  31  32               31  32  33  34        White's back rank
//! ```

use plylab_core::Side;

/// A set of squares, a bit for each.
pub type Squares = u64;

pub const BLACK: Side = Side::First;
pub const WHITE: Side = Side::Second;

/// The highest square number; the lowest is 1.
pub const SQUARES: u8 = 32;
/// The bits that the squares and the gaps between them take up.
pub const BITS: usize = bit(SQUARES) as usize + 1;
/// The pieces that each side starts with.
pub const PIECES: u32 = 12;

const BOARD: Squares = span(1, SQUARES);

/// The bit of the square with this standard number.
pub const fn bit(number: u8) -> u8 {
    (number - 1) + (number - 1) / 8
}

/// The standard number of the square at this bit.
pub const fn number(bit: u8) -> u8 {
    bit - bit / 9 + 1
}

/// The squares numbered from `first` to `last`.
pub const fn span(first: u8, last: u8) -> Squares {
    if first > last { 0 } else { 1 << bit(first) | span(first + 1, last) }
}

/// The row on which the men of `side` start out, and those of its opponent are crowned.
#[inline(always)]
pub const fn back_rank(side: Side) -> Squares {
    match side {
        BLACK => const { span(1, 4) },
        WHITE => const { span(29, 32) },
    }
}

/// The bits of `squares`, lowest first.
#[inline(always)]
pub fn bits(mut squares: Squares) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (squares != 0).then_some(squares.trailing_zeros() as u8);
        squares &= squares.wrapping_sub(1);
        lowest
    })
}

/// A diagonal, as the difference between the bits of neighbouring squares.
#[derive(Clone, Copy)]
pub struct Direction(i8);

impl Direction {
    pub const ALL: [Self; 4] = [Self(4), Self(5), Self(-4), Self(-5)];

    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self(-self.0)
    }

    /// `squares` one step on. Those that leave the board land on bits that are no square.
    #[inline(always)]
    pub fn shift(self, squares: Squares) -> Squares {
        if self.0 > 0 { squares << self.0 } else { squares >> -self.0 }
    }

    /// The bit so many `steps` on from `bit`.
    #[inline(always)]
    pub fn walk(self, bit: u8, steps: i8) -> u8 {
        bit.wrapping_add_signed(self.0 * steps)
    }

    #[inline(always)]
    fn is_forward_for(self, side: Side) -> bool {
        (self.0 > 0) == (side == BLACK)
    }
}

/// The pieces, and who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CheckersPosition {
    /// The men and kings of the side to move.
    pub(super) own: Squares,
    pub(super) enemy: Squares,
    /// The kings of both sides.
    pub(super) kings: Squares,
    pub(super) side: Side,
}

impl CheckersPosition {
    pub(super) const START: Self = Self { own: span(1, 12), enemy: span(21, 32), kings: 0, side: BLACK };

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub(super) fn passed(&self) -> Self {
        Self { own: self.enemy, enemy: self.own, kings: self.kings, side: self.side.opponent() }
    }

    /// The same pieces with `side` to move.
    #[inline(always)]
    pub(super) fn seen_by(&self, side: Side) -> Self {
        let (own, enemy) = if side == self.side { (self.own, self.enemy) } else { (self.enemy, self.own) };
        Self { own, enemy, kings: self.kings, side }
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> Squares {
        BOARD & !(self.own | self.enemy)
    }

    /// The mover's pieces that may go in `direction`.
    #[inline(always)]
    pub(super) fn facing(&self, direction: Direction) -> Squares {
        if direction.is_forward_for(self.side) { self.own } else { self.own & self.kings }
    }

    /// The mover's pieces that have an empty square to step to in `direction`.
    #[inline(always)]
    pub(super) fn steppers(&self, direction: Direction) -> Squares {
        self.facing(direction) & direction.reversed().shift(self.empty())
    }

    /// The mover's pieces that can capture.
    #[inline(always)]
    pub(super) fn jumpers(&self) -> Squares {
        let mut jumpers = 0;
        for direction in Direction::ALL {
            jumpers |= self.facing(direction) & springboards(direction, self.enemy, self.empty());
        }
        jumpers
    }
}

/// The squares from which a jump in `direction` passes over one of `victims` and lands on one of `empty`.
#[inline(always)]
pub fn springboards(direction: Direction, victims: Squares, empty: Squares) -> Squares {
    let back = direction.reversed();
    back.shift(victims & back.shift(empty))
}
