//! Middle-game positions from seeded self-play.

use std::ops::RangeInclusive;
use std::sync::Arc;

use plylab_core::{Depth, Random, Score};
use plylab_parallel::Algorithm;
use plylab_search::MoveIndex;

use crate::AnyPosition;

/// How a game plays itself to a position worth searching.
///
/// Each move is drawn from those whose exact value lies near the best. So the positions depend on the seed, the rules
/// and the evaluation, and not on any search's move ordering.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// How many plies are played; drawn anew for each game.
    pub plies: RangeInclusive<usize>,
    /// The depth at which moves are valued.
    pub depth: Depth,
    /// How far below the best a move may be, in points. In the opening it is four times that, for variety.
    pub margin: i32,
    /// A game that ends up more lopsided than this, in points, is thrown away.
    pub balance: i32,
    /// So is one that ends up with fewer moves than this, as in the middle of an exchange or a check.
    pub fewest_moves: usize,
}

const OPENING_PLIES: usize = 6;

/// For a game of which nothing is known, not even the size of its points: 4 to 14 random moves.
impl Default for SelfPlay {
    fn default() -> Self {
        Self {
            plies: 4..=14,
            depth: Depth::ONE,
            margin: 2 * Score::MAX_POINTS,
            balance: Score::MAX_POINTS,
            fewest_moves: 2,
        }
    }
}

impl SelfPlay {
    /// A sampler for [`Rules::sampled`](crate::Rules::sampled), playing from `start`.
    pub fn from(self, start: Option<Arc<dyn AnyPosition>>) -> impl Fn(u64) -> Option<String> + Send + Sync {
        move |seed| {
            let player = Algorithm::built_in("pvs:table=false,iterative=false");
            self.play(start.clone()?, &player, &mut Random::new(seed))
        }
    }

    fn play(&self, mut position: Arc<dyn AnyPosition>, player: &Algorithm, random: &mut Random) -> Option<String> {
        let plies = self.plies.start() + random.below(self.plies.clone().count());
        for ply in 0..plies {
            let value = |index| Some((position.score_of_move(index, player, self.depth, &mut None).ok()?, index));
            let mut moves: Vec<(Score, MoveIndex)> =
                (0..position.move_count() as MoveIndex).map(value).collect::<Option<_>>()?;
            let margin = if ply < OPENING_PLIES { 4 * self.margin } else { self.margin };
            let least = moves.iter().max()?.0.plus(-margin);
            moves.retain(|&(score, _)| score >= least);
            position = position.after(random.pick(&moves).1).0;
        }
        let score = position.score(player, self.depth, &mut None).ok()?;
        (position.move_count() >= self.fewest_moves && score.points().abs() <= self.balance).then(|| position.text())
    }
}
