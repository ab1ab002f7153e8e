//! What the table knows of one position at one depth, packed into a word.

use plylab_core::{Depth, Score, Window};

use crate::MoveIndex;

/// Both bounds on a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lower: Score,
    pub upper: Score,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { lower: Window::FULL.alpha, upper: Window::FULL.beta };

    /// What a search with `window` proves by returning `score`.
    #[inline(always)]
    pub fn proved(score: Score, window: Window) -> Self {
        Self {
            lower: if score > window.alpha { score } else { Self::UNKNOWN.lower },
            upper: if score < window.beta { score } else { Self::UNKNOWN.upper },
        }
    }

    /// What a search with `window` may return, if these bounds leave nothing to search for.
    #[inline(always)]
    pub fn answer(self, window: Window) -> Option<Score> {
        if self.lower >= window.beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= window.alpha).then_some(self.upper)
        }
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(Score) -> Score) -> Self {
        Self { lower: change(self.lower), upper: change(self.upper) }
    }
}

/// From the top: epoch (8 bits), depth (8), move (8), lower bound (20), upper bound (20).
///
/// The move achieves the lower bound, if there is one. Epoch and depth lead, so entries compare by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(pub u64);

const NO_MOVE: u8 = u8::MAX;
const SCORE_BITS: u32 = 20;

impl Entry {
    #[inline(always)]
    pub fn new(epoch: u8, depth: Depth, best: Option<MoveIndex>, bounds: Bounds) -> Self {
        let head = u64::from(epoch) << 16 | u64::from(depth.plies()) << 8 | u64::from(best.unwrap_or(NO_MOVE));
        let field = |score: Score| (score.points() + Score::INFINITY.points()) as u64;
        Self(head << (2 * SCORE_BITS) | field(bounds.lower) << SCORE_BITS | field(bounds.upper))
    }

    /// The depth, or zero if the entry is from before `epoch`.
    #[inline(always)]
    pub fn live_plies(self, epoch: u8) -> u32 {
        ((self.0 >> 48) as u32).saturating_sub(u32::from(epoch) << 8)
    }

    #[inline(always)]
    pub fn plies(self) -> u8 {
        (self.0 >> 48) as u8
    }

    #[inline(always)]
    pub fn best(self) -> Option<MoveIndex> {
        Some((self.0 >> (2 * SCORE_BITS)) as u8).filter(|&index| index != NO_MOVE)
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        let score = |field: u64| Score::new((field & ((1 << SCORE_BITS) - 1)) as i32 - Score::INFINITY.points());
        Bounds { lower: score(self.0 >> SCORE_BITS), upper: score(self.0) }
    }
}
