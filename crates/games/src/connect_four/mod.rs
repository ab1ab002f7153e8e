//! Connect Four on bitboards, for boards of many sizes.

mod board;
mod evaluation;
mod notation;
mod rules;
mod solving;
mod word;

pub use evaluation::ConnectFourEvaluator;
pub use rules::{ConnectFour, ConnectFourPosition};
pub use solving::ConnectFourSolver;
pub use word::Word as ConnectFourWord;
