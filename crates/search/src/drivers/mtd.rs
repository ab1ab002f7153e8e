//! MTD: closes in on the value with null-window searches, the table keeping what earlier ones proved. Starting from a
//! guess it is MTD(f); from above, SSS*; from below, DUAL*.
//!
//! Plaat, Schaeffer, Pijls and de Bruin, "Best-first fixed-depth minimax algorithms", 1996.

use plylab_core::{Score, Window};

use super::{Driver, Root};
use crate::{Line, Stopped};

/// The null-window drivers, by where they start.
#[derive(Clone, Copy)]
pub enum Mtd {
    /// MTD(f): at an earlier iteration's value, or else at zero.
    FromGuess,
    /// SSS*: lowers an upper bound until a move reaches it.
    FromAbove,
    /// DUAL*: raises a lower bound until no move exceeds it.
    FromBelow,
}

impl Driver for Mtd {
    fn iteration(&self, root: &mut Root, guess: Option<Score>) -> Result<Line, Stopped> {
        let mut bound = match self {
            Self::FromGuess => guess.unwrap_or(Score::ZERO),
            Self::FromAbove => Score::INFINITY,
            Self::FromBelow => -Score::INFINITY,
        };
        // Only a pass that fails high proves its move, so the line is kept with the lower bound.
        let (mut lower, mut upper) = (Line { score: -Score::INFINITY, moves: Vec::new() }, Score::INFINITY);
        while lower.score < upper {
            let window = if bound == lower.score { Window::above(bound) } else { Window::reaching(bound) };
            let line = root(window)?;
            bound = line.score;
            if bound >= window.beta {
                lower = line;
            } else {
                upper = bound;
            }
        }
        Ok(lower)
    }
}
