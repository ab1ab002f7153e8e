//! Games and algorithms by name.

use std::sync::Arc;

use plylab_core::{Evaluator, NameError, Notation, NotationError, Options, Record, unknown_name};
use plylab_parallel::{Algorithm, AlgorithmKind};
use plylab_search::Problem;

use crate::{AnyPosition, Error};

type Read = dyn Fn(&str) -> Result<Record<Arc<dyn AnyPosition>>, NotationError> + Send + Sync;
type Sample = dyn Fn(u64) -> Option<String> + Send + Sync;

/// A game with its evaluation, whatever their types.
pub struct Rules {
    start: Option<Arc<dyn AnyPosition>>,
    read: Box<Read>,
    pub(crate) sample: Option<Box<Sample>>,
}

impl Rules {
    /// Compiles every search for `game` and `evaluator`.
    pub fn new<G: Notation, E: Evaluator<G>>(game: G, evaluator: E) -> Self {
        let (game, evaluator) = (Arc::new(game), Arc::new(evaluator));
        let reader = Arc::clone(&game);
        let at = move |root| -> Arc<dyn AnyPosition> {
            Arc::new(Problem { game: Arc::clone(&game), evaluator: Arc::clone(&evaluator), root })
        };
        let start = reader.start().map(&at);
        let read = move |text: &str| {
            let Record { position, id, answers, doubt } = reader.read(text)?;
            Ok(Record { position: at(position), id, answers, doubt })
        };
        Self { start, read: Box::new(read), sample: None }
    }

    /// Lets suites be generated: `sample` turns a seed into a position's text, or gives up on that seed.
    pub fn sampled(self, sample: impl Fn(u64) -> Option<String> + Send + Sync + 'static) -> Self {
        Self { sample: Some(Box::new(sample)), ..self }
    }

    /// The starting position, if the game has one.
    pub fn start(&self) -> Option<Arc<dyn AnyPosition>> {
        self.start.clone()
    }

    pub(crate) fn record(&self, text: &str) -> Result<Record<Arc<dyn AnyPosition>>, NotationError> {
        (self.read)(text)
    }
}

/// A game by name, before its options are read.
#[derive(Clone, Copy)]
pub struct GameKind {
    /// Its name.
    pub name: &'static str,
    /// What it is and how its positions are written, in a line.
    pub about: &'static str,
    /// Reads its options.
    pub read: fn(&mut Options) -> Result<Rules, NameError>,
}

/// A game with its options set.
pub struct NamedGame {
    /// Its name, with the options that differ from their defaults.
    pub name: String,
    /// Every option that it has, with its value.
    pub options: Options,
    /// The game itself.
    pub rules: Rules,
}

impl NamedGame {
    /// The position that `text` describes.
    pub fn position(&self, text: &str) -> Result<Arc<dyn AnyPosition>, Error> {
        Ok(crate::Entry::read(self, text)?.position)
    }
}

/// The names that command lines and experiment files may use.
#[derive(Clone)]
pub struct Catalogue {
    /// The games.
    pub games: Vec<GameKind>,
    /// The algorithms.
    pub algorithms: Vec<AlgorithmKind>,
}

impl Catalogue {
    /// The game written as `name` or `name:key=value,key=value`.
    pub fn game(&self, text: &str) -> Result<Arc<NamedGame>, NameError> {
        let mut options = Options::parse(text)?;
        let kind = self.games.iter().find(|kind| kind.name == options.name());
        let kind = kind.ok_or_else(|| unknown_name("game", options.name(), self.games.iter().map(|kind| kind.name)))?;
        let rules = (kind.read)(&mut options)?;
        options.finish()?;
        Ok(Arc::new(NamedGame { name: options.canonical(), options, rules }))
    }

    /// The algorithm written as `name` or `name:key=value,key=value`.
    pub fn algorithm(&self, text: &str) -> Result<Algorithm, NameError> {
        Algorithm::parse(text, &self.algorithms)
    }
}
