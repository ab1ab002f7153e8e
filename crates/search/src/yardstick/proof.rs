//! Walks a proof of the root's value, checking every leaf of it, and counts it as a tree and as a graph.
//!
//! The value is v when each player can hold the result to v. So a proof shows, for the side to move at a node, that
//! it reaches its share (one move will do: a cut node), that it gets no more (every move must fail: an all node), or
//! both (the principal variation).

use plylab_core::{Depth, Evaluator, Game, Score, Window};
use rustc_hash::FxHashMap;

use super::{Choices, YardstickError};
use crate::node::key_at;
use crate::quiescence::{Host, horizon_value};
use crate::{Problem, Stopped, Tally};

/// What is to be shown of a node's value, for its side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Claim {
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

    fn holds(self, score: Score, bound: Score) -> bool {
        match self {
            Self::AtLeast => score >= bound,
            Self::AtMost => score <= bound,
            Self::Exactly => score == bound,
        }
    }
}

pub(super) struct Proof {
    /// Every transposition proved again.
    pub tree: Tally,
    /// Every interior position proved once; a later entry to it is a node, as a table cutoff is.
    pub graph: Tally,
}

/// Checks and counts the proof of `value` that plays `choices`.
pub(super) fn count<G: Game, E: Evaluator<G>>(
    problem: &Problem<G, E>,
    depth: Depth,
    value: Score,
    choices: &Choices,
) -> Result<Proof, YardstickError> {
    let (game, evaluator) = (&*problem.game, &*problem.evaluator);
    let mut walk =
        Walk { game, evaluator, choices, height: depth, proved: FxHashMap::default(), graph: Tally::default() };
    let tree = walk.prove(&problem.root, depth, Claim::Exactly, value)?;
    Ok(Proof { tree, graph: walk.graph })
}

struct Walk<'proof, G, E> {
    game: &'proof G,
    evaluator: &'proof E,
    choices: &'proof Choices,
    height: Depth,
    /// The size as a tree of each proof so far. The bound goes without saying: it is the root's value, by side.
    proved: FxHashMap<(u64, Depth, Claim, Score), Tally>,
    graph: Tally,
}

impl<G: Game, E: Evaluator<G>> Walk<'_, G, E> {
    fn prove(
        &mut self,
        position: &G::Position,
        depth: Depth,
        claim: Claim,
        bound: Score,
    ) -> Result<Tally, YardstickError> {
        let ply = self.height.plies() - depth.plies();
        if let Some(score) = leaf_value((self.game, self.evaluator), position, (depth, ply), bound) {
            self.graph.nodes += 1;
            self.graph.leaves += 1;
            return claim.holds(score, bound).then_some(Tally { nodes: 1, leaves: 1 }).ok_or(YardstickError::Unsound);
        }
        self.graph.nodes += 1;
        let key = key_at(self.game, position, depth);
        if let Some(&size) = self.proved.get(&(key, depth, claim, bound)) {
            return Ok(size);
        }
        let graph_before = self.graph;
        let size = self.prove_moves(position, (key, depth), claim, bound)?;
        // The principal variation is walked first, and what it proves of a position answers any later claim.
        if self.proved.contains_key(&(key, depth, Claim::Exactly, bound)) {
            self.graph = graph_before;
        }
        self.proved.insert((key, depth, claim, bound), size);
        Ok(size)
    }

    fn prove_moves(
        &mut self,
        position: &G::Position,
        (key, depth): (u64, Depth),
        claim: Claim,
        bound: Score,
    ) -> Result<Tally, YardstickError> {
        let moves = self.game.legal_moves(position);
        let chosen = match claim {
            Claim::AtMost => None,
            _ => Some(usize::from(self.choices.get(key, depth).ok_or(YardstickError::Unsound)?)),
        };
        let others = (0..moves.len()).filter(|&index| claim != Claim::AtLeast && Some(index) != chosen);
        let mut size = Tally { nodes: 1, leaves: 0 };
        for (index, claim) in
            chosen.map(|index| (index, claim)).into_iter().chain(others.map(|index| (index, Claim::AtMost)))
        {
            let child = self.game.play(position, *moves.get(index).ok_or(YardstickError::Unsound)?);
            let turn_passes = self.game.turn_passes(position, &child);
            let below = self.prove(&child, depth.less(1), claim.across(turn_passes), bound.across(turn_passes))?;
            size.nodes = size.nodes.checked_add(below.nodes).ok_or(YardstickError::Overflow)?;
            size.leaves += below.leaves;
        }
        Ok(size)
    }
}

/// The value of `position` if it is a leaf: exact if it equals `bound`, and otherwise on the right side of it.
pub(super) fn leaf_value<G: Game, E: Evaluator<G>>(
    knowledge: (&G, &E),
    position: &G::Position,
    (depth, ply): (Depth, u8),
    bound: Score,
) -> Option<Score> {
    struct Uncounted;

    impl Host for Uncounted {
        fn enter_quiescence(&mut self) -> Result<(), Stopped> {
            Ok(())
        }
    }

    let window = Window { alpha: bound.plus(-1), beta: bound.plus(1) };
    match knowledge.0.outcome(position) {
        Some(outcome) => Some(outcome.score(ply)),
        None if depth == Depth::ZERO => horizon_value(knowledge, &mut Uncounted, position, ply, window).ok(),
        None => None,
    }
}
