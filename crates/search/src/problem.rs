//! The question that a search answers.

use std::sync::Arc;

use plylab_core::{Evaluator, Game};

use crate::MoveIndex;

/// A position, with the game and the evaluation that give it a value.
pub struct Problem<G: Game, E> {
    /// The rules.
    pub game: Arc<G>,
    /// The evaluation and the game's own ordering.
    pub evaluator: Arc<E>,
    /// The position to search.
    pub root: G::Position,
}

impl<G: Game, E: Evaluator<G>> Problem<G, E> {
    /// The problem of finding the value of `root`.
    pub fn new(game: G, evaluator: E, root: G::Position) -> Self {
        Self { game: Arc::new(game), evaluator: Arc::new(evaluator), root }
    }

    /// The same game and evaluation, from another position.
    pub fn at(&self, root: G::Position) -> Self {
        Self { game: Arc::clone(&self.game), evaluator: Arc::clone(&self.evaluator), root }
    }

    /// The problem one move later.
    pub fn after(&self, index: MoveIndex) -> Self {
        self.at(self.game.play(&self.root, self.game.legal_moves(&self.root)[usize::from(index)]))
    }
}

impl<G: Game, E: Evaluator<G>> Clone for Problem<G, E> {
    fn clone(&self) -> Self {
        self.at(self.root.clone())
    }
}
