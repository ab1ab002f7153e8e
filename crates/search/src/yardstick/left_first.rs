//! The left-first proofs: search once, keep every node's best or cutting move, and prove the value with those.
//!
//! Plaat, Schaeffer, Pijls and de Bruin, "Nearly optimal minimax tree search?", 1994 (arXiv 1404.1518). They keep the
//! moves in the transposition table; here they are kept apart, so that none is lost to a collision.

use plylab_core::{Depth, Evaluator, Game, Score};
use rustc_hash::FxHashMap;

use super::YardstickError;
use crate::worker::Searcher;
use crate::{Alone, Limits, MoveIndex, Problem, Search, Sequential, Settings, Table, Unmetered};

/// For positions by key and depth, the move that proves a lower bound.
#[derive(Default)]
pub(crate) struct Choices(FxHashMap<(u64, Depth), (Score, MoveIndex)>);

impl Choices {
    /// Keeps the move with the highest bound, since that one serves wherever any of the others did.
    #[cold]
    pub fn keep(&mut self, key: u64, depth: Depth, lower: Score, index: MoveIndex) {
        let kept = self.0.entry((key, depth)).or_insert((lower, index));
        if lower > kept.0 {
            *kept = (lower, index);
        }
    }

    pub(super) fn get(&self, key: u64, depth: Depth) -> Option<MoveIndex> {
        self.0.get(&(key, depth)).map(|&(_, index)| index)
    }
}

/// The value by default `pvs`, and the moves that it chose on the way.
pub(super) fn search<G: Game, E: Evaluator<G>>(
    problem: &Problem<G, E>,
    depth: Depth,
    spare: &mut Option<Table>,
) -> Result<(Score, Choices), YardstickError> {
    let search = Search::new(problem, Settings::PVS, Limits::depth(depth), spare)?;
    let (mut choices, machine) = (Choices::default(), Alone::default());
    let mut searcher = Searcher::new(&search, problem, &Sequential, &machine, &Unmetered);
    searcher.choices = Some(&mut choices);
    let contribution = searcher.run();
    let answer = search.report(vec![contribution], spare).answer.expect("a search with no limit finishes");
    Ok((answer.line.score, choices))
}
