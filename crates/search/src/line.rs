//! Principal variations.

use plylab_core::{Depth, Score};

/// A move, as its place in the position's natural order. It names no game, and cannot be illegal once it is within
/// the list.
pub type MoveIndex = u8;

/// A score, with the moves that lead toward it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The value for the side to move, or a bound on it.
    pub score: Score,
    /// The principal variation, as far as it is known.
    pub moves: Vec<MoveIndex>,
}

/// The best line so far below each node of the current path.
pub(crate) struct Variations(Box<[Vec<MoveIndex>; 256]>);

impl Variations {
    pub fn new() -> Self {
        Self(Box::new(std::array::from_fn(|_| Vec::new())))
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: u8) {
        self.0[usize::from(ply)].clear();
    }

    pub fn at(&self, ply: u8) -> &[MoveIndex] {
        &self.0[usize::from(ply)]
    }

    /// Makes the line at `ply` the move `first`, followed by the line that its search just left one ply down.
    pub fn extend(&mut self, ply: u8, first: MoveIndex) {
        debug_assert!(ply < Depth::MAX.plies());
        let (above, below) = self.0.split_at_mut(usize::from(ply) + 1);
        let line = &mut above[usize::from(ply)];
        line.clear();
        line.push(first);
        line.extend_from_slice(&below[0]);
    }

    pub fn set(&mut self, ply: u8, moves: Vec<MoveIndex>) {
        self.0[usize::from(ply)] = moves;
    }
}
