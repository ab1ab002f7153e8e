//! The facts that a gate holds a program to, and their file.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::sheet::{self, FORMAT};
use crate::row::Guarded;
use crate::{Error, MachineKind, Number, Row, Subject, Text};

/// Something that must not grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// Entries to positions.
    Nodes,
    /// Those at the horizon or at the end of the game.
    Leaves,
    /// Positions entered below the horizon.
    QuiescenceNodes,
    /// Children evaluated only to order moves.
    OrderingEvaluations,
    /// The simulated machine's seconds.
    VirtualTime,
}

impl Quantity {
    /// All of them, in the order of every array of quantities.
    pub const ALL: [Self; 5] =
        [Self::Nodes, Self::Leaves, Self::QuiescenceNodes, Self::OrderingEvaluations, Self::VirtualTime];
}

/// Each [`Quantity`] that something has.
pub type Quantities = [Option<f64>; Quantity::ALL.len()];

impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .write_str(["nodes", "leaves", "quiescence_nodes", "ordering_evaluations", "virtual_time"][*self as usize])
    }
}

/// What repeats of one row. Its fields are the [`Row`]'s, so a `runs.csv` can serve as a baseline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "they are documented at `Row`")]
pub struct Fact {
    pub game: String,
    pub position: Text,
    pub algorithm: String,
    pub depth: Option<u8>,
    pub workers: usize,
    pub machine: MachineKind,
    pub value: Option<Number>,
    pub best_move: Option<Text>,
    pub nodes: Option<u64>,
    pub leaves: Option<u64>,
    pub last_leaves: Option<u64>,
    pub virtual_time: Option<f64>,
    pub quiescence_nodes: Option<u64>,
    pub ordering_evaluations: Option<u64>,
    pub target_depth: Option<u8>,
    pub limit: Option<String>,
    pub repeat: usize,
    pub setup: Text,
    #[serde(skip_deserializing, default = "sheet::format")]
    format: u32,
}

impl From<&Row> for Fact {
    fn from(row: &Row) -> Self {
        Self {
            game: row.game.clone(),
            position: row.position.clone(),
            algorithm: row.algorithm.clone(),
            depth: row.depth,
            workers: row.workers,
            machine: row.machine,
            value: row.value,
            best_move: row.best_move.clone().map(Text),
            nodes: row.nodes,
            leaves: row.leaves,
            last_leaves: row.last_leaves,
            virtual_time: row.virtual_time,
            quiescence_nodes: row.quiescence_nodes,
            ordering_evaluations: row.ordering_evaluations,
            target_depth: row.target_depth,
            limit: row.limit.clone(),
            repeat: row.repeat,
            setup: row.setup.clone(),
            format: FORMAT,
        }
        .steady()
    }
}

pub(super) fn quantities(counts: [Option<u64>; 4], virtual_time: Option<f64>) -> Quantities {
    std::array::from_fn(|place| counts.get(place).map_or(virtual_time, |count| count.map(|count| count as f64)))
}

impl sheet::Line for Fact {
    const KIND: &str = "a baseline";

    fn time(&self) -> Option<f64> {
        self.virtual_time
    }
}

impl Guarded for Fact {
    fn guarded(&self) -> Self {
        let best_move = self.best_move.as_ref().map(Text::guarded);
        Self { position: self.position.guarded(), best_move, setup: self.setup.guarded(), ..self.clone() }
    }
}

/// What was run, and on which position. An id's length comes before it, so that position 10 follows position 9.
type Key = (Subject, (usize, String, String), usize);

impl Fact {
    /// Without what depends on a race between real threads.
    fn steady(self) -> Self {
        if self.machine == MachineKind::Threads && self.workers > 1 {
            let [nodes, leaves, last_leaves, quiescence_nodes, ordering_evaluations] = [None; _];
            return Self {
                best_move: None,
                nodes,
                leaves,
                last_leaves,
                quiescence_nodes,
                ordering_evaluations,
                ..self
            };
        }
        self
    }

    /// What was run, whatever the position.
    pub fn subject(&self) -> Subject {
        let Self { game, algorithm, machine, workers, target_depth: depth, limit, .. } = self.clone();
        Subject { game, algorithm, machine, workers, depth, limit }
    }

    fn key(&self) -> Key {
        (self.subject(), (self.position.0.len(), self.position.0.clone(), self.setup.0.clone()), self.repeat)
    }

    /// Each [`Quantity`] that it has.
    pub fn quantities(&self) -> Quantities {
        quantities([self.nodes, self.leaves, self.quiescence_nodes, self.ordering_evaluations], self.virtual_time)
    }
}

/// Facts, in an order that does not depend on the experiment file's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline(BTreeMap<Key, Fact>);

impl FromIterator<Fact> for Baseline {
    fn from_iter<Facts: IntoIterator<Item = Fact>>(facts: Facts) -> Self {
        Self(facts.into_iter().map(|fact| (fact.key(), fact)).collect())
    }
}

impl Baseline {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut facts = BTreeMap::new();
        for (line, fact) in sheet::read::<Fact>(path)? {
            let fact = fact.steady();
            if facts.insert(fact.key(), fact.clone()).is_some_and(|earlier| earlier != fact) {
                return Err(Error::input(format!(
                    "{}:{line}: an earlier line gives other numbers for this search",
                    path.display()
                )));
            }
        }
        // Repeats on real threads say nothing that the first does not.
        facts.retain(|_, fact| fact.repeat == 1 || fact.machine == MachineKind::Simulated);
        Ok(Self(facts))
    }

    /// Refuses a `path` that holds anything but a baseline, be it a damaged one.
    pub fn may_replace(path: &Path) -> Result<(), Error> {
        sheet::may_replace::<Fact>(path)
    }

    /// Writes it to `path`, which must hold nothing or a baseline.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        sheet::write(path, self.facts())
    }

    /// The facts.
    pub fn facts(&self) -> impl ExactSizeIterator<Item = &Fact> + Clone {
        self.0.values()
    }

    /// What this one says of the search that `fact` speaks of.
    pub fn counterpart(&self, fact: &Fact) -> Option<&Fact> {
        self.0.get(&fact.key())
    }
}
