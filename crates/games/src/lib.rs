//! Rules, notation and evaluation, a module for each game.

mod tic_tac_toe;

pub use tic_tac_toe::{TicTacToe, TicTacToePosition};
