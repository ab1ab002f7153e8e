//! Knowledge of a game beyond its rules: what a position is worth, and which moves look good.

use crate::{Game, Score};

/// How promising a move looks without playing it. Within a class, the higher number goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Tried straight after the table's move: a winning capture, a forced block.
    Urgent(i16),
    /// Tried after the killers. The number is added to the move's history score, which lies within ±8,192.
    Normal(i16),
    /// Tried last: a move that gives something away.
    Poor(i16),
}

/// An evaluation and a move ordering for the game `G`.
pub trait Evaluator<G: Game>: Send + Sync + 'static {
    /// What an unfinished position is worth to the side to move, within ±[`Score::MAX_POINTS`].
    fn evaluate(&self, game: &G, position: &G::Position) -> Score;

    /// The game's own ordering, as a function of the position's legal moves so that work common to them is done
    /// once. It must not evaluate the children: a search does that itself where it pays, and counts the work.
    #[inline]
    fn priorities(&self, _game: &G, _position: &G::Position) -> impl Fn(G::Move) -> Priority {
        |_| Priority::Normal(0)
    }
}

/// Knows nothing: every unfinished position is even.
#[derive(Clone, Copy, Debug, Default)]
pub struct ZeroEvaluator;

impl<G: Game> Evaluator<G> for ZeroEvaluator {
    #[inline]
    fn evaluate(&self, _game: &G, _position: &G::Position) -> Score {
        Score::ZERO
    }
}
