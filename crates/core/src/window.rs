//! The range of values that a search must tell apart.

use crate::Score;

/// The open interval from `alpha` to `beta`. A result at or below `alpha` is an upper bound on the value (a fail
/// low), one at or above `beta` a lower bound (a fail high), and one between them is the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// What the side to move already has elsewhere.
    pub alpha: Score,
    /// What the opponent can hold it to elsewhere.
    pub beta: Score,
}

impl Window {
    /// The window that holds every value.
    pub const FULL: Self = Self { alpha: Score::new(-Score::INFINITY.points()), beta: Score::INFINITY };

    /// The null window that asks whether the value exceeds `alpha`.
    #[inline]
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: Score::new(alpha.points() + 1) }
    }

    /// The null window that asks whether the value reaches `beta`.
    #[inline]
    pub fn reaching(beta: Score) -> Self {
        Self { alpha: Score::new(beta.points() - 1), beta }
    }

    /// Whether no value lies inside, so that every result is a bound.
    #[inline]
    pub fn is_null(self) -> bool {
        self.beta.points() - self.alpha.points() == 1
    }

    /// Whether `score` lies inside, and so is exact.
    #[inline]
    pub fn contains(self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }

    /// The window as a child sees it: mirrored if the turn passes.
    #[inline]
    pub fn across(self, turn_passes: bool) -> Self {
        if turn_passes { Self { alpha: -self.beta, beta: -self.alpha } } else { self }
    }
}
