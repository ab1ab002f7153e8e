//! A workbench for research on game-tree search.
//!
//! This crate joins the games to the searches. The [`catalogue`] knows both by name:
//!
//! ```
//! use plylab::{Depth, Limits, Placement};
//!
//! let catalogue = plylab::catalogue();
//! let position = catalogue.game("chess")?.position("7k/8/5K2/8/8/8/8/R7 w - - 0 1")?;
//! let limits = Limits::depth(Depth::new(3));
//! let searched = position.search(&catalogue.algorithm("ybwc")?, limits, Placement::Threads(2), &mut None)?;
//! assert_eq!(searched.report.answer.unwrap().line.score.plies_to_end(), Some(3));
//! # Ok::<(), plylab::Error>(())
//! ```

mod catalogue;
mod cli;

pub use catalogue::catalogue;
pub use cli::main;
pub use plylab_core::{Depth, Score};
pub use plylab_lab::{AnyPosition, Catalogue, Error, GameKind, Rules, SelfPlay};
pub use plylab_parallel::{Algorithm, AlgorithmKind, Method, Placement};
pub use plylab_search::{Limits, Yardstick};
pub use {
    plylab_core as core, plylab_games as games, plylab_lab as lab, plylab_parallel as parallel,
    plylab_report as report, plylab_search as search,
};
