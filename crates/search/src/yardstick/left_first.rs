//! The left-first proofs: search once, keep every node's best or cutting move, and prove the value with those.
//!
//! Plaat, Schaeffer, Pijls and de Bruin, "Nearly optimal minimax tree search?", 1994 (arXiv 1404.1518). They keep the
//! moves in the transposition table; here they are kept apart, so that none is lost to a collision.

use plylab_core::{Depth, Evaluator, Game, Score};
use rustc_hash::FxHashMap;

use super::YardstickError;
use super::budget::Allowance;
use super::proof::{Goal, Proved, Strategy};
use crate::worker::Searcher;
use crate::{Alone, Limits, MoveIndex, Problem, Search, Sequential, Table, Unmetered};

/// For positions by key and depth, the move that proves a lower bound.
pub(crate) struct Choices {
    moves: FxHashMap<(u64, Depth), (Score, MoveIndex)>,
    capacity: usize,
}

impl Choices {
    /// Keeps the move with the highest bound, since that one serves wherever any of the others did.
    pub fn keep(&mut self, key: u64, depth: Depth, lower: Score, index: MoveIndex) {
        let kept = self.moves.entry((key, depth)).or_insert((lower, index));
        if lower > kept.0 {
            *kept = (lower, index);
        }
    }

    pub fn is_full(&self) -> bool {
        self.moves.len() > self.capacity
    }
}

pub(super) struct LeftFirst<'game, G>(&'game G, Choices);

impl<G: Game> Strategy<G> for LeftFirst<'_, G> {
    fn choose(&mut self, goal: &Goal<G>, _proved: &Proved) -> Result<MoveIndex, YardstickError> {
        let (key, depth, _) = goal.identity(self.0);
        self.1.moves.get(&(key, depth)).map(|&(_, index)| index).ok_or(YardstickError::Unsound)
    }
}

/// The value by default `pvs`, and the moves that it chose on the way.
pub(super) fn search<'game, G: Game, E: Evaluator<G>>(
    problem: &'game Problem<G, E>,
    limits: Limits,
    allowance: Allowance,
    spare: &mut Option<Table>,
) -> Result<(Score, LeftFirst<'game, G>), YardstickError> {
    let search = Search::pvs(problem, limits, spare)?;
    let (mut choices, machine) =
        (Choices { moves: FxHashMap::default(), capacity: allowance.entries }, Alone::default());
    let mut searcher = Searcher::new(&search, problem, &Sequential, &machine, &Unmetered);
    searcher.choices = Some(&mut choices);
    let contribution = searcher.run();
    let report = search.report(vec![contribution], spare);
    match report.answer.filter(|_| !report.stopped) {
        Some(answer) => Ok((answer.line.score, LeftFirst(&problem.game, choices))),
        None if choices.is_full() => Err(YardstickError::OutOfMemory),
        None => Err(YardstickError::OutOfTime),
    }
}
