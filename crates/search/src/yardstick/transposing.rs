//! A small proof graph, found greedily: where there is a choice, take the move that adds the fewest leaves to what is
//! proved already. Finding the smallest graph is intractable, so this gives an upper bound on it.
//!
//! Plaat, Schaeffer, Pijls and de Bruin, "Nearly optimal minimax tree search?", 1994, approach the real minimal graph
//! by the same two means: more transpositions, and cheaper cutoffs.

use plylab_core::{Evaluator, Game};

use super::YardstickError;
use super::exact::Cheapest;
use super::proof::{Claim, Goal, Proved, Strategy};
use crate::MoveIndex;

pub(super) struct Transposing<'search, G: Game, E>(pub Cheapest<'search, G, E>);

impl<G: Game, E: Evaluator<G>> Transposing<'_, G, E> {
    /// Whether a goal adds no leaf: it is proved, or one move leads from it to a proved position.
    fn is_free(&self, goal: &Goal<G>, proved: &Proved) -> bool {
        let game = self.0.game();
        let can_transpose =
            || goal.claim == Claim::AtLeast && goal.depth.plies() > 1 && game.outcome(&goal.position).is_none();
        proved.covers(game, goal) || (can_transpose() && goal.children(game).any(|child| proved.covers(game, &child)))
    }

    /// The leaves that proving `goal` would add at most, if it is true, if any of its replies is free, and if they
    /// are fewer than `limit`. With no free reply it cannot beat the cheapest tree.
    fn added(&mut self, goal: &Goal<G>, proved: &Proved, limit: u64) -> Result<Option<u64>, YardstickError> {
        let game = self.0.game();
        if self.is_free(goal, proved) {
            return Ok(Some(0));
        }
        if goal.claim != Claim::AtMost || goal.depth.plies() < 2 || goal.is_leaf(game) {
            return Ok(None);
        }
        let (free, open): (Vec<_>, Vec<_>) = goal.children(game).partition(|reply| self.is_free(reply, proved));
        if free.is_empty() || open.len() as u64 >= limit || !self.0.holds(goal)? {
            return Ok(None);
        }
        let mut added = 0;
        for reply in &open {
            added += self.0.leaves(reply)?;
            if added >= limit {
                return Ok(None);
            }
        }
        Ok(Some(added))
    }
}

impl<G: Game, E: Evaluator<G>> Strategy<G> for Transposing<'_, G, E> {
    fn choose(&mut self, goal: &Goal<G>, proved: &Proved) -> Result<MoveIndex, YardstickError> {
        let mut best = (self.0.choose(goal, proved)?, self.0.leaves(goal)?);
        for (child, index) in goal.children(self.0.game()).zip(0..) {
            if let Some(added) = self.added(&child, proved, best.1)?.filter(|&added| added < best.1) {
                best = (index, added);
            }
        }
        Ok(best.0)
    }
}
