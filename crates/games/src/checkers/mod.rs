//! English checkers.

mod board;
mod evaluation;
mod notation;
mod ordering;
mod records;
mod rules;

pub use board::CheckersPosition;
pub use evaluation::CheckersEvaluator;
pub use rules::{Checkers, CheckersMove};
