//! Another evaluation for a built-in game: in Othello, the number of moves.

use plylab::core::{Evaluator, Game, Score};
use plylab::games::{Othello, OthelloPosition};
use plylab::{GameKind, Rules};

pub const OTHELLO_MOBILITY: GameKind = GameKind {
    name: "othello-mobility",
    about: "Othello, judged by mobility alone",
    read: |_options| Ok(Rules::new(Othello, Mobility)),
};

struct Mobility;

impl Evaluator<Othello> for Mobility {
    fn evaluate(&self, game: &Othello, position: &OthelloPosition) -> Score {
        // A disc is 100 points.
        Score::new(100 * game.move_count(position) as i32)
    }
}
