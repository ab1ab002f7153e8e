//! Moves, the end of the game and keys.

use std::cmp::Reverse;

use plylab_core::{Game, MoveList, Outcome, Side, mix_pair};

use super::board::{BITS, CheckersPosition, Direction, Squares, back_rank, bits, springboards};

/// English checkers. Captures are compulsory and are played to their end; a side with no move loses. There is no
/// draw rule.
///
/// ```
/// use plylab_core::{Game, Notation};
/// let checkers = plylab_games::Checkers::new(true);
/// let position = checkers.read("11-15 22-18")?.position;
/// let moves = checkers.legal_moves(&position);
/// assert_eq!((moves.len(), checkers.write_move(&position, moves[0]).as_str()), (1, "15x22"));
/// # Ok::<(), plylab_core::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Checkers {
    quiescence: bool,
}

impl Checkers {
    /// Checkers, with or without playing out pending captures below the horizon.
    pub const fn new(quiescence: bool) -> Self {
        Self { quiescence }
    }
}

/// A step, or a whole series of jumps. Two routes are two moves, even if they capture the same pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))] // Copied and compared as one word.
pub struct CheckersMove {
    /// A piece on a back rank cannot be jumped, so the high bits are never needed.
    captured: u32,
    /// The jumps' indices in [`Direction::ALL`], the first lowest. A ninth, the most there can be, does not fit, but
    /// the last jump is known from `to`.
    directions: u16,
    pub(super) from: u8,
    pub(super) to: u8,
}

impl CheckersMove {
    const DIRECTION_BITS: u32 = Direction::ALL.len().ilog2();

    #[inline(always)]
    fn step(from: u8, to: u8) -> Self {
        Self { captured: 0, directions: 0, from, to }
    }

    /// This move with one more jump, in the direction with this `index`.
    #[inline(always)]
    fn then_jump(self, index: usize, jumps_made: u32) -> Self {
        let direction = Direction::ALL[index];
        Self {
            captured: self.captured | 1 << direction.walk(self.to, 1),
            directions: self.directions | (index << (jumps_made * Self::DIRECTION_BITS)) as u16,
            from: self.from,
            to: direction.walk(self.to, 2),
        }
    }

    #[inline(always)]
    pub(super) fn captured(self) -> Squares {
        self.captured.into()
    }

    /// The bits of the squares that the piece touches, from first to last.
    pub(super) fn route(self) -> Vec<u8> {
        let mut route = vec![self.from];
        for jump in 0..self.captured.count_ones().saturating_sub(1) {
            let index = usize::from(self.directions >> (jump * Self::DIRECTION_BITS)) % Direction::ALL.len();
            route.push(Direction::ALL[index].walk(route[jump as usize], 2));
        }
        route.push(self.to);
        route
    }
}

/// No piece has more than 16 routes, so twelve of them cannot overflow the list.
#[inline(always)]
fn append_captures(position: &CheckersPosition, jumpers: Squares, moves: &mut MoveList<CheckersMove>) {
    for from in bits(jumpers) {
        append_routes(position, CheckersMove::step(from, from), 0, moves);
    }
}

/// Appends every way to finish the capture begun by `so_far`. The piece keeps the rank that it set out with, so a
/// man stops on the crowning row.
fn append_routes(
    position: &CheckersPosition,
    so_far: CheckersMove,
    jumps_made: u32,
    moves: &mut MoveList<CheckersMove>,
) {
    let origin = 1 << so_far.from;
    let (victims, empty) = (position.enemy & !so_far.captured(), position.empty() | origin);
    let mut finished = true;
    for (index, direction) in Direction::ALL.into_iter().enumerate() {
        if position.facing(direction) & origin != 0 && springboards(direction, victims, empty) & 1 << so_far.to != 0 {
            finished = false;
            append_routes(position, so_far.then_jump(index, jumps_made), jumps_made + 1, moves);
        }
    }
    if finished {
        moves.push(so_far);
    }
}

impl Game for Checkers {
    type Position = CheckersPosition;
    type Move = CheckersMove;

    const MOVE_CODES: usize = BITS * BITS;

    #[inline(always)]
    fn side(&self, position: &CheckersPosition) -> Side {
        position.side
    }

    #[inline(always)]
    fn moves(&self, position: &CheckersPosition, moves: &mut MoveList<CheckersMove>) {
        let jumpers = position.jumpers();
        if jumpers != 0 {
            return append_captures(position, jumpers, moves);
        }
        for direction in Direction::ALL {
            moves.extend(
                bits(position.steppers(direction)).map(|from| CheckersMove::step(from, direction.walk(from, 1))),
            );
        }
    }

    #[inline(always)]
    fn play(&self, position: &CheckersPosition, chosen: CheckersMove) -> CheckersPosition {
        let (from, to): (Squares, Squares) = (1 << chosen.from, 1 << chosen.to);
        let side = position.side.opponent();
        let arriving_king = if position.kings & from != 0 { to } else { to & back_rank(side) };
        CheckersPosition {
            own: position.enemy & !chosen.captured(),
            enemy: position.own & !from | to,
            kings: position.kings & !(from | chosen.captured()) | arriving_king,
            side,
        }
    }

    #[inline(always)]
    fn outcome(&self, position: &CheckersPosition) -> Option<Outcome> {
        let can_step = Direction::ALL.into_iter().fold(0, |all, direction| all | position.steppers(direction)) != 0;
        (!can_step && position.jumpers() == 0).then_some(Outcome::Loss)
    }

    #[inline(always)]
    fn key(&self, position: &CheckersPosition, _plies: u8) -> u64 {
        // The kings and the side are shared out over the bits that the two armies leave free.
        let spill = position.kings >> (u64::BITS as usize - BITS) << 1 | position.side as u64;
        mix_pair(position.own | position.kings << BITS, position.enemy | spill << BITS)
    }

    #[inline(always)]
    fn move_code(&self, _position: &CheckersPosition, chosen: CheckersMove) -> usize {
        usize::from(chosen.from) * BITS + usize::from(chosen.to)
    }

    #[inline(always)]
    fn has_quiescence(&self) -> bool {
        self.quiescence
    }

    #[inline(always)]
    fn may_stand_pat(&self, position: &CheckersPosition) -> bool {
        position.jumpers() == 0
    }

    #[inline(always)]
    fn noisy_moves(&self, position: &CheckersPosition, moves: &mut MoveList<CheckersMove>) {
        let start = moves.len();
        append_captures(position, position.jumpers(), moves);
        moves[start..].sort_by_key(|capture| Reverse(capture.captured.count_ones()));
    }
}
