//! Walks a proof of the root's value, checking every leaf of it, and counts it as a tree and as a graph.
//!
//! The value is v when each player can hold the result to v. So a proof shows, for the side to move at a node, that
//! it reaches its share (one move will do: a cut node), that it gets no more (every move must fail: an all node), or
//! both (the principal variation). Yardsticks differ only in the move that they choose where one will do.

use plylab_core::{Depth, Evaluator, Game, Score, Window};
use rustc_hash::FxHashMap;

use super::YardstickError;
use super::budget::Allowance;
use crate::quiescence::{Host, horizon_value};
use crate::transpositions::key_at;
use crate::{MoveIndex, Problem, Stopped, Tally};

/// What is to be shown of a node's value, for its side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Claim {
    AtLeast,
    AtMost,
    Exactly,
}

impl Claim {
    fn across(self, turn_passes: bool) -> Self {
        match self {
            Self::AtLeast if turn_passes => Self::AtMost,
            Self::AtMost if turn_passes => Self::AtLeast,
            _ => self,
        }
    }

    pub fn holds(self, score: Score, bound: Score) -> bool {
        match self {
            Self::AtLeast => score >= bound,
            Self::AtMost => score <= bound,
            Self::Exactly => score == bound,
        }
    }
}

/// A claim about a position. The bound is the root's value, as the side to move sees it.
pub(super) struct Goal<G: Game> {
    pub position: G::Position,
    pub depth: Depth,
    pub ply: u8,
    pub claim: Claim,
    pub bound: Score,
}

impl<G: Game> Goal<G> {
    pub fn is_leaf(&self, game: &G) -> bool {
        self.depth == Depth::ZERO || game.outcome(&self.position).is_some()
    }

    /// What two goals must share to be the same. The ply follows from the depth, and the bound from the position.
    pub fn identity(&self, game: &G) -> (u64, Depth, Claim) {
        (key_at(game, &self.position, self.depth), self.depth, self.claim)
    }

    pub fn claiming(&self, claim: Claim) -> Self {
        Self { position: self.position.clone(), claim, ..*self }
    }

    /// What it takes of the position after `chosen` for that move to bear out `claim` here.
    fn after(&self, game: &G, chosen: G::Move, claim: Claim) -> Self {
        let position = game.play(&self.position, chosen);
        let turn_passes = game.turn_passes(&self.position, &position);
        let (claim, bound) = (claim.across(turn_passes), self.bound.across(turn_passes));
        Self { position, depth: self.depth.less(1), ply: self.ply + 1, claim, bound }
    }

    pub fn children(&self, game: &G) -> impl Iterator<Item = Self> {
        game.legal_moves(&self.position).into_iter().map(move |chosen| self.after(game, chosen, self.claim))
    }
}

/// Chooses the move that proves a lower bound.
pub(super) trait Strategy<G: Game> {
    fn choose(&mut self, goal: &Goal<G>, proved: &Proved) -> Result<MoveIndex, YardstickError>;
}

/// The interior goals proved so far, each with its size as a tree and its chosen move.
#[derive(Default)]
pub(super) struct Proved(FxHashMap<(u64, Depth, Claim), (Tally, Option<MoveIndex>)>);

impl Proved {
    pub fn covers<G: Game>(&self, game: &G, goal: &Goal<G>) -> bool {
        let (key, depth, claim) = goal.identity(game);
        [claim, Claim::Exactly].iter().any(|&claim| self.0.contains_key(&(key, depth, claim)))
    }

    /// The goals just below a proved interior one, the chosen move's first.
    fn below<G: Game>(game: &G, goal: &Goal<G>, chosen: Option<MoveIndex>) -> Vec<(MoveIndex, Goal<G>)> {
        let mut below = Vec::new();
        for (candidate, index) in game.legal_moves(&goal.position).into_iter().zip(0..) {
            if Some(index) == chosen {
                below.insert(0, (index, goal.after(game, candidate, goal.claim)));
            } else if goal.claim != Claim::AtLeast {
                below.push((index, goal.after(game, candidate, Claim::AtMost)));
            }
        }
        below
    }

    /// Adds the path to every node of the proof of `goal`, which lies at `path`.
    pub fn paths<G: Game>(&self, game: &G, goal: &Goal<G>, path: Vec<MoveIndex>, paths: &mut Vec<Vec<MoveIndex>>) {
        if !goal.is_leaf(game) {
            for (index, child) in Self::below(game, goal, self.0[&goal.identity(game)].1) {
                self.paths(game, &child, [&path[..], &[index]].concat(), paths);
            }
        }
        paths.push(path);
    }
}

pub(super) struct Proof {
    /// Every transposition proved again.
    pub tree: Tally,
    /// Every interior position proved once; a later entry to it is a node, as a table cutoff is.
    pub graph: Tally,
    pub proved: Proved,
}

/// Checks and counts the proof of `root` that `strategy` makes.
pub(super) fn prove<G: Game, E: Evaluator<G>>(
    problem: &Problem<G, E>,
    root: &Goal<G>,
    strategy: &mut dyn Strategy<G>,
    allowance: Allowance,
) -> Result<Proof, YardstickError> {
    let mut walk = Walk { problem, strategy, allowance, proved: Proved::default(), graph: Tally::default() };
    let tree = walk.prove(root)?;
    Ok(Proof { tree, graph: walk.graph, proved: walk.proved })
}

struct Walk<'proof, G: Game, E> {
    problem: &'proof Problem<G, E>,
    strategy: &'proof mut dyn Strategy<G>,
    allowance: Allowance,
    proved: Proved,
    graph: Tally,
}

impl<G: Game, E: Evaluator<G>> Walk<'_, G, E> {
    /// Returns the size of the goal's proof as a tree.
    fn prove(&mut self, goal: &Goal<G>) -> Result<Tally, YardstickError> {
        let game = &*self.problem.game;
        self.graph.nodes += 1;
        if goal.is_leaf(game) {
            self.graph.leaves += 1;
            let holds = goal.claim.holds(self.leaf_value(goal)?, goal.bound);
            return holds.then_some(Tally { nodes: 1, leaves: 1 }).ok_or(YardstickError::Unsound);
        }
        if let Some(&(size, _)) = self.proved.0.get(&goal.identity(game)) {
            return Ok(size);
        }
        // What the principal variation proved of a position holds the proof of a one-sided claim too, by the same move.
        // The tree still needs that part's own size, but the graph gains nothing.
        let on_variation = self.proved.0.get(&goal.claiming(Claim::Exactly).identity(game)).map(|&(_, chosen)| chosen);
        let graph_before = on_variation.map(|_| self.graph);
        let chosen = match (goal.claim, on_variation) {
            (Claim::AtMost, _) => None,
            (_, Some(chosen)) => chosen,
            _ => Some(self.strategy.choose(&goal.claiming(Claim::AtLeast), &self.proved)?),
        };
        let below = Proved::below(game, goal, chosen);
        if chosen.is_some() && below.first().map(|first| first.0) != chosen {
            return Err(YardstickError::Unsound);
        }
        let mut size = Tally { nodes: 1, leaves: 0 };
        for (_, child) in below {
            let part = self.prove(&child)?;
            size.nodes = size.nodes.checked_add(part.nodes).ok_or(YardstickError::Overflow)?;
            size.leaves += part.leaves;
        }
        self.graph = graph_before.unwrap_or(self.graph);
        self.proved.0.insert(goal.identity(game), (size, chosen));
        self.allowance.check(self.proved.0.len())?;
        Ok(size)
    }

    /// Exact if it equals the bound, and otherwise on the right side of it.
    fn leaf_value(&mut self, goal: &Goal<G>) -> Result<Score, YardstickError> {
        let (problem, window) = (self.problem, Window { alpha: goal.bound.plus(-1), beta: goal.bound.plus(1) });
        match problem.game.outcome(&goal.position) {
            Some(outcome) => Ok(outcome.score(goal.ply)),
            None => horizon_value(
                (&*problem.game, &*problem.evaluator),
                &mut self.allowance,
                &goal.position,
                goal.ply,
                window,
            )
            .map_err(|Stopped| YardstickError::OutOfTime),
        }
    }
}

impl Host for Allowance {
    fn enter_quiescence(&mut self) -> Result<(), Stopped> {
        if self.time_left().is_some_and(|left| left.is_zero()) { Err(Stopped) } else { Ok(()) }
    }
}
