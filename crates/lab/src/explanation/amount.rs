//! Scores as a reader should see them.

use std::fmt;

use plylab_core::Score;

use crate::{AnyPosition, Number};

/// A number with more characters than this is tried with an exponent.
const LONGEST_PLAIN_NUMBER: usize = 12;

/// A value, a bound or an end of a window, for MAX. It prints as `3`, `0.5+ε`, `win 3` or `−∞`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    /// The score that the search held.
    pub score: Score,
    /// The score that it is written in terms of: itself, or one a point away.
    anchor: Score,
    /// The anchor in the game's own unit.
    value: f64,
}

impl Amount {
    pub(super) fn new(root: &dyn AnyPosition, score: Score) -> Self {
        Self { score, anchor: score, value: root.value(score) }
    }

    /// An end of a window, written in terms of the one of `sources` from which the search took it.
    ///
    /// A null window reaches one point past a value. Unless the game counts in points, that step means only "just
    /// past": among fractional leaves, which are scored by rank, it would read as a number from nowhere.
    pub(super) fn derived(root: &dyn AnyPosition, score: Score, sources: &[Self]) -> Self {
        let plain = Self::new(root, score);
        let at =
            |distance| sources.iter().rev().find(|source| source.anchor.points().abs_diff(score.points()) == distance);
        let inherited = sources.iter().find(|source| source.score == score).copied();
        let stepped = at(1).filter(|source| !(source.is_in_points() && plain.is_in_points()));
        inherited.or(stepped.map(|&source| Self { score, ..source })).unwrap_or(plain)
    }

    /// Whether it is written as a win or a loss.
    pub fn is_decisive(self) -> bool {
        self.anchor.is_decisive()
    }

    /// Whether it is written as just above or below another.
    pub fn has_epsilon(self) -> bool {
        self.score != self.anchor
    }

    fn is_in_points(self) -> bool {
        self.anchor.points().abs() <= Score::MAX_POINTS && self.value == f64::from(self.anchor.points())
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let anchor = match self.anchor.plies_to_end() {
            Some(plies) if self.anchor > Score::ZERO => format!("win {plies}"),
            Some(plies) => format!("loss {plies}"),
            None if self.anchor == Score::INFINITY => "+∞".to_owned(),
            None if self.anchor == -Score::INFINITY => "−∞".to_owned(),
            None => numeral(self.value),
        };
        let step = match self.score.points() - self.anchor.points() {
            0 => "",
            1.. => "+ε",
            _ => "−ε",
        };
        write!(formatter, "{anchor}{step}")
    }
}

/// Every digit is kept, since rounding could make a bound false or two leaves equal.
fn numeral(value: f64) -> String {
    let (plain, scientific) = (Number(value).to_string(), format!("{value:e}"));
    if plain.len() > LONGEST_PLAIN_NUMBER.max(scientific.len()) { scientific } else { plain }.replace('-', "−")
}

/// What a search learnt of a value. It prints as `= 3`, `≤ 3` or `≥ 3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    /// The value itself.
    Exactly(Amount),
    /// An upper bound.
    AtMost(Amount),
    /// A lower bound.
    AtLeast(Amount),
}

impl Finding {
    /// The value or the bound.
    pub fn amount(self) -> Amount {
        let (Self::Exactly(amount) | Self::AtMost(amount) | Self::AtLeast(amount)) = self;
        amount
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = match self {
            Self::Exactly(_) => '=',
            Self::AtMost(_) => '≤',
            Self::AtLeast(_) => '≥',
        };
        write!(formatter, "{relation} {}", self.amount())
    }
}
