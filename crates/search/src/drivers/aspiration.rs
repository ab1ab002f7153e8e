//! Aspiration windows: bet that the value lies near the guess, and search again with a wider window if it does not.

use plylab_core::{Score, Window};

use super::{Driver, Root};
use crate::{Line, Stopped};

/// How much wider the window gets after each failure.
const GROWTH: i32 = 3;

/// The aspiration driver.
pub struct Aspiration {
    /// How far the first window reaches either side of the guess, in points; at least 1.
    pub reach: i32,
}

impl Driver for Aspiration {
    fn iteration(&self, root: &mut Root, guess: Option<Score>) -> Result<Line, Stopped> {
        let mut reach = self.reach;
        let mut window =
            guess.map_or(Window::FULL, |guess| Window { alpha: guess.plus(-reach), beta: guess.plus(reach) });
        loop {
            let line = root(window)?;
            if window.contains(line.score) {
                return Ok(line);
            }
            // The value lies at the bound or beyond it. The reach grows until it is infinite, and the other side never
            // draws in, so this ends even if an inexact search contradicts itself.
            reach = reach.saturating_mul(GROWTH);
            if line.score <= window.alpha {
                window.alpha = line.score.plus(-reach);
            } else {
                window.beta = line.score.plus(reach);
            }
        }
    }
}
