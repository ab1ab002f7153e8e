//! Rules, notation and evaluation, a module for each game.

mod tic_tac_toe;
mod tree;

pub use tic_tac_toe::{TicTacToe, TicTacToePosition};
pub use tree::{Tree, TreePosition};
