//! A sequential searcher with a recursion of its own. It says what to do at an interior node, and names no game. The
//! leaves, signs, limits, counting and the principal variation are done here, as they are for every other searcher.

use std::ops::Range;

use arrayvec::ArrayVec;
use plylab_core::{Depth, Evaluator, Game, MAX_MOVES, MoveList, Score, Window};

use crate::ordering::evaluate_after;
use crate::textbook::{Clock, Textbook, run};
use crate::transpositions::key_at;
use crate::{Limits, MoveIndex, Problem, Report, Stopped};

/// What a searcher does at an interior node. One value serves a whole search, so it can keep tables.
///
/// ```
/// use plylab_core::{Depth, Score, Window};
/// use plylab_search::{Node, Routine, Stopped};
///
/// struct Negamax;
///
/// impl Routine for Negamax {
///     fn search(&mut self, node: &mut dyn Node, depth: Depth, window: Window) -> Result<Score, Stopped> {
///         let mut values = node.moves().map(|index| node.search(self, index, depth.less(1), window));
///         values.try_fold(-Score::INFINITY, |best, value| Ok(best.max(value?)))
///     }
/// }
/// ```
pub trait Routine {
    /// The value of `node` if it lies within `window`, or else a bound on it. A node that is answered with no search
    /// of a move counts as a table cutoff; the root must not be, or it has no best move.
    fn search(&mut self, node: &mut dyn Node, depth: Depth, window: Window) -> Result<Score, Stopped>;
}

/// An interior node of any game. Every score and window is from the view of its side to move.
pub trait Node {
    /// Plies from the root.
    fn ply(&self) -> u8;

    /// The moves, in their natural order. There is at least one.
    fn moves(&self) -> Range<MoveIndex>;

    /// The moves, best first by the game's own priorities.
    fn ranked_moves(&self) -> ArrayVec<MoveIndex, MAX_MOVES>;

    /// The position's key. A score stored under it must go through [`Score::from_node`].
    fn key(&self) -> u64;

    /// What the evaluation makes of the position after a move. It counts as an evaluation for ordering.
    fn evaluate_after(&mut self, index: MoveIndex) -> Score;

    /// Searches the position after a move to `depth`, with `routine` unless it is a leaf. The best move is the one
    /// for which such a search, unreduced, has proved the most.
    fn search(
        &mut self,
        routine: &mut dyn Routine,
        index: MoveIndex,
        depth: Depth,
        window: Window,
    ) -> Result<Score, Stopped>;
}

/// Searches `problem` with `routine`: once for each depth if it is `iterative`.
pub fn search_with<G: Game, E: Evaluator<G>>(
    (routine, iterative): (&mut dyn Routine, bool),
    problem: &Problem<G, E>,
    limits: Limits,
    clock: Clock,
) -> Report {
    run(problem, (limits, iterative), clock, |walk, depth| {
        visit(walk, routine, &problem.root, (depth, 0), Window::FULL)
    })
}

struct Interior<'node, 'problem, G: Game, E> {
    walk: &'node mut Textbook<'problem, G, E>,
    position: &'node G::Position,
    moves: &'node MoveList<G::Move>,
    depth: Depth,
    ply: u8,
    /// The most that a move is known to reach.
    proved: Score,
    /// A bit for each move that has been searched.
    searched: [u64; MAX_MOVES.div_ceil(64)],
}

fn visit<G: Game, E: Evaluator<G>>(
    walk: &mut Textbook<G, E>,
    routine: &mut dyn Routine,
    position: &G::Position,
    (depth, ply): (Depth, u8),
    window: Window,
) -> Result<Score, Stopped> {
    if let Some(value) = walk.enter(position, depth, ply, window)? {
        return Ok(value);
    }
    let mut moves = MoveList::new();
    walk.game.moves(position, &mut moves);
    let mut node = Interior { walk, position, moves: &moves, depth, ply, proved: -Score::INFINITY, searched: [0; _] };
    let score = routine.search(&mut node, depth, window)?;
    match node.searched.iter().map(|bits| bits.count_ones()).sum::<u32>() {
        0 => walk.counters.table_cutoffs += 1,
        searched if score >= window.beta => walk.counters.count_cutoff(ply, searched == 1),
        _ if score > window.alpha => walk.counters.pv_nodes += 1,
        _ => walk.counters.all_nodes += 1,
    }
    Ok(score)
}

impl<G: Game, E: Evaluator<G>> Node for Interior<'_, '_, G, E> {
    fn ply(&self) -> u8 {
        self.ply
    }

    fn moves(&self) -> Range<MoveIndex> {
        0..self.moves.len() as MoveIndex
    }

    fn ranked_moves(&self) -> ArrayVec<MoveIndex, MAX_MOVES> {
        let priority = self.walk.evaluator.priorities(self.walk.game, self.position);
        let rank = |(&chosen, index)| (-priority(chosen).points(), index);
        let mut ranks: ArrayVec<_, MAX_MOVES> = self.moves.iter().zip(self.moves()).map(rank).collect();
        ranks.sort_unstable();
        ranks.iter().map(|&(_, index)| index).collect()
    }

    fn key(&self) -> u64 {
        key_at(self.walk.game, self.position, self.depth)
    }

    fn evaluate_after(&mut self, index: MoveIndex) -> Score {
        self.walk.counters.ordering_evaluations += 1;
        evaluate_after((self.walk.game, self.walk.evaluator), self.position, self.moves[usize::from(index)])
    }

    fn search(
        &mut self,
        routine: &mut dyn Routine,
        index: MoveIndex,
        depth: Depth,
        window: Window,
    ) -> Result<Score, Stopped> {
        let (bits, bit) = (&mut self.searched[usize::from(index / 64)], 1 << (index % 64));
        self.walk.counters.re_searches += u64::from(*bits & bit != 0);
        *bits |= bit;
        let child = self.walk.game.play(self.position, self.moves[usize::from(index)]);
        let turn_passes = self.walk.game.turn_passes(self.position, &child);
        // A routine may extend a line, but not past the deepest ply that a score can tell.
        let (depth, ply) = (depth.min(Depth::MAX.less(self.ply + 1)), self.ply + 1);
        let score = visit(self.walk, routine, &child, (depth, ply), window.across(turn_passes))?.across(turn_passes);
        // Of two searches that prove the same, only one whose window holds the score has a whole line.
        let is_better = score > self.proved || (score == self.proved && window.contains(score) && self.is_best(index));
        if score > window.alpha && depth >= self.depth.less(1) && is_better {
            self.proved = score;
            self.walk.variations.extend(self.ply, index);
        }
        Ok(score)
    }
}

impl<G: Game, E> Interior<'_, '_, G, E> {
    fn is_best(&self, index: MoveIndex) -> bool {
        self.walk.variations.at(self.ply).first() == Some(&index)
    }
}
