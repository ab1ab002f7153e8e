//! Rows by what was run, and within that by position.

use indexmap::IndexMap;

use super::statistics::{mean, median};
use crate::{Kind, MachineKind, Row, Status};

/// All that says what was run, but for the position and the repeat.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key<'rows> {
    pub game: &'rows str,
    pub suite: &'rows str,
    pub kind: Kind,
    pub algorithm: &'rows str,
    pub depth: Option<u8>,
    pub limit: Option<&'rows str>,
    pub workers: usize,
    pub machine: MachineKind,
}

/// A position's id and text.
pub(super) type Position<'rows> = (&'rows str, &'rows str);
pub(super) type Group<'rows> = IndexMap<Position<'rows>, Repeats<'rows>>;

pub(super) fn group(rows: &[Row]) -> IndexMap<Key<'_>, Group<'_>> {
    let mut groups: IndexMap<Key, Group> = IndexMap::new();
    for row in rows {
        let &Row { kind, target_depth: depth, workers, machine, .. } = row;
        let key = Key {
            game: &row.game,
            suite: &row.suite.0,
            kind,
            algorithm: &row.algorithm,
            depth,
            limit: row.limit.as_deref(),
            workers,
            machine,
        };
        groups.entry(key).or_default().entry((&row.position.0, &row.setup.0)).or_default().0.push(row);
    }
    groups
}

/// The rows of one position. However many they are, they make one sample.
#[derive(Default)]
pub(super) struct Repeats<'rows>(pub Vec<&'rows Row>);

impl Repeats<'_> {
    /// Whether any fell short of the depth that was asked for, so that its counts and times mean something else.
    pub fn is_limited(&self) -> bool {
        self.0.iter().any(|row| row.status != Status::Done && row.target_depth.is_some())
    }

    pub fn mean(&self, of: impl Fn(&Row) -> Option<f64>) -> Option<f64> {
        let values: Vec<f64> = self.0.iter().filter_map(|row| of(row)).collect();
        (!values.is_empty()).then(|| mean(&values))
    }

    pub fn count(&self, of: fn(&Row) -> Option<u64>) -> Option<f64> {
        self.mean(|row| of(row).map(|count| count as f64))
    }

    /// The median time by the rows' own machine. Real time counts only from rows that ran alone.
    pub fn time(&self) -> Option<f64> {
        median(self.0.iter().filter_map(|row| row.virtual_time.or(row.alone.then_some(row.seconds))).collect())
    }
}
