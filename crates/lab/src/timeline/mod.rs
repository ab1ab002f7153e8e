//! What each worker of one search did when.

mod trace;

use std::fmt;
use std::time::Duration;

use plylab_search::{Report, Span};
use serde::{Deserialize, Serialize};

use crate::{MachineKind, Row, Status};

/// The record of one parallel search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    /// Which search it was.
    pub subject: Recorded,
    /// How long it took, by its machine's clock.
    pub duration: Duration,
    /// Each worker's spans in order. They leave no gaps.
    pub spans: Vec<Span>,
}

/// The search behind a timeline. It prints as a title.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recorded {
    /// The game.
    pub game: String,
    /// The position's id.
    pub position: String,
    /// The position in the game's notation.
    pub setup: String,
    /// The scheme.
    pub algorithm: String,
    /// Whether it is exact.
    pub exact: bool,
    /// The depth that the search finished.
    pub depth: Option<u8>,
    /// Whether a limit stopped it, part of the way to the next depth.
    pub stopped: bool,
    /// The number of workers.
    pub workers: usize,
    /// The machine.
    pub machine: MachineKind,
    /// Whether there were more threads than cores.
    pub oversubscribed: bool,
}

impl Timeline {
    /// The timeline in `report`, of the search that gave `row`.
    pub(crate) fn new(row: &Row, report: Report) -> Self {
        let subject = Recorded {
            game: row.game.clone(),
            position: row.position.0.clone(),
            setup: row.setup.0.clone(),
            algorithm: row.algorithm.clone(),
            exact: row.exact,
            depth: row.depth,
            stopped: row.status == Status::Stopped,
            workers: row.workers,
            machine: row.machine,
            oversubscribed: row.oversubscribed,
        };
        Self { subject, duration: report.elapsed, spans: report.work.timeline }
    }
}

impl fmt::Display for Recorded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, position, algorithm, workers, .. } = self;
        write!(formatter, "{game}, position {position}, {algorithm}{}", if self.exact { "" } else { " (inexact)" })?;
        match (self.depth, self.stopped) {
            (Some(depth), false) => write!(formatter, ", depth {depth}")?,
            (Some(depth), true) => write!(formatter, ", stopped after depth {depth}")?,
            (None, _) => write!(formatter, ", stopped")?,
        }
        let worker = if self.machine == MachineKind::Simulated { "simulated worker" } else { "thread" };
        write!(formatter, ", {workers} {worker}{}", if *workers == 1 { "" } else { "s" })?;
        formatter.write_str(if self.oversubscribed { " (more than there are cores)" } else { "" })
    }
}
