//! Othello on bitboards.

mod bitboard;
mod evaluation;
mod notation;
mod rules;

pub use evaluation::OthelloEvaluator;
pub use rules::{Othello, OthelloMove, OthelloPosition};
