//! How far a search still looks.

use std::fmt;
use std::str::FromStr;

/// A number of plies, at most [`Depth::MAX`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth(u8);

impl Depth {
    /// The horizon.
    pub const ZERO: Self = Self(0);
    /// One ply above the horizon.
    pub const ONE: Self = Self(1);
    /// The deepest search. With quiescence below it, a ply still fits a byte.
    pub const MAX: Self = Self(200);

    /// The depth of so many plies.
    ///
    /// # Panics
    /// Past [`Depth::MAX`]. For a number that a user gave, use `try_from`.
    #[inline]
    pub const fn new(plies: u8) -> Self {
        assert!(plies <= Self::MAX.0);
        Self(plies)
    }

    /// The number of plies.
    #[inline]
    pub const fn plies(self) -> u8 {
        self.0
    }

    /// Shallower by `plies`, but not past the horizon.
    #[inline]
    pub const fn less(self, plies: u8) -> Self {
        Self(self.0.saturating_sub(plies))
    }

    /// Every depth from this one to `last`.
    pub fn through(self, last: Self) -> impl DoubleEndedIterator<Item = Self> {
        (self.0..=last.0).map(Self)
    }
}

impl TryFrom<usize> for Depth {
    type Error = String;

    fn try_from(plies: usize) -> Result<Self, String> {
        u8::try_from(plies).map(Self).ok().filter(|&depth| depth <= Self::MAX).ok_or_else(|| refusal(plies))
    }
}

impl FromStr for Depth {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<usize>().map_err(|_| refusal(text))?.try_into()
    }
}

fn refusal(given: impl fmt::Display) -> String {
    format!("a depth is a whole number of plies from 0 to {}, not `{given}`", Depth::MAX)
}

impl fmt::Display for Depth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
