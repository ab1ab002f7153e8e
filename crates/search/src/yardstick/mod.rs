//! Yardsticks: how small a proof of a position's value can be.

mod formula;
mod left_first;
mod proof;

use std::fmt;
use std::str::FromStr;

use plylab_core::{Depth, Evaluator, Game, NameError, Score, unknown_name};

pub(crate) use self::left_first::Choices;
use crate::{Problem, Table, Tally};

/// A measure of the least that a search has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Yardstick {
    /// Knuth and Moore's count for a uniform tree.
    Formula,
    /// The proof that tries first the moves that default `pvs` found best.
    LeftFirstTree,
    /// The same, with each transposed interior position proved once.
    LeftFirstGraph,
}

/// What a yardstick comes to for one position and depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    /// The size of the proof.
    pub size: Tally,
    /// The value that it proves; the formula proves none.
    pub value: Option<Score>,
    /// The width that the formula was given.
    pub width: Option<f64>,
}

/// Why a yardstick has no number.
#[derive(Debug, thiserror::Error)]
pub enum YardstickError {
    /// The count does not fit 64 bits.
    #[error("the count is beyond 2^64")]
    Overflow,
    /// The search behind it got no table.
    #[error("no memory for the table: {0}")]
    Table(#[from] std::io::Error),
    /// The proof failed its own check.
    #[error("the proof does not hold; two positions may share a key, or an evaluation may not repeat")]
    Unsound,
}

impl Yardstick {
    /// Every yardstick, with its name and what it is.
    pub const ALL: [(Self, &'static str, &'static str); 3] = [
        (Self::Formula, "formula", "Knuth and Moore's count; exact on uniform trees, elsewhere for the mean width"),
        (Self::LeftFirstTree, "left-first-tree", "the proof that tries first the moves that `pvs` found best"),
        (Self::LeftFirstGraph, "left-first-graph", "the same, each transposed interior position proved once"),
    ];

    /// Measures `problem` at `depth`. Like a search, it borrows the table in `spare`.
    pub fn measure<G: Game, E: Evaluator<G>>(
        self,
        problem: &Problem<G, E>,
        depth: Depth,
        spare: &mut Option<Table>,
    ) -> Result<Measurement, YardstickError> {
        if self == Self::Formula {
            return formula::measure(&*problem.game, &problem.root, depth);
        }
        let depth = crate::Limits::depth(depth).last_iteration(&*problem.game, &problem.root);
        let (value, choices) = left_first::search(problem, depth, spare)?;
        let proof = proof::count(problem, depth, value, &choices)?;
        let size = if self == Self::LeftFirstTree { proof.tree } else { proof.graph };
        Ok(Measurement { size, value: Some(value), width: None })
    }
}

impl FromStr for Yardstick {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let found = Self::ALL.iter().find(|(_, name, _)| *name == text);
        found.map(|&(kind, ..)| kind).ok_or_else(|| unknown_name("yardstick", text, Self::ALL.map(|(_, name, _)| name)))
    }
}

impl fmt::Display for Yardstick {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Self::ALL[*self as usize].1)
    }
}
