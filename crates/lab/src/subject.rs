//! Naming a search apart from its position.

use std::fmt;

use crate::MachineKind;

/// What was run, whatever the position.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subject {
    /// The game.
    pub game: String,
    /// The algorithm or yardstick.
    pub algorithm: String,
    /// The machine.
    pub machine: MachineKind,
    /// The number of workers.
    pub workers: usize,
    /// The depth that was asked for.
    pub depth: Option<u8>,
    /// The time and node limits.
    pub limit: Option<String>,
}

/// All but the game, as in `ybwc on 16 simulated, depth 9`.
impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.algorithm)?;
        if self.machine != MachineKind::Sequential {
            write!(formatter, " on {} {}", self.workers, self.machine)?;
        }
        self.depth.iter().try_for_each(|depth| write!(formatter, ", depth {depth}"))?;
        self.limit.iter().try_for_each(|limit| write!(formatter, ", {limit}"))
    }
}
