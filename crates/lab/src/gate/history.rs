//! The gate's totals, commit after commit.

use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::sheet::{self, FORMAT};
use super::{Baseline, Total};
use crate::row::Guarded;
use crate::{Error, MachineKind, Subject, Text};

/// A line of the file.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Line {
    commit: Text,
    date: String,
    game: String,
    algorithm: String,
    depth: Option<u8>,
    workers: usize,
    machine: MachineKind,
    limit: Option<String>,
    nodes: Option<u64>,
    leaves: Option<u64>,
    virtual_time: Option<f64>,
    positions: String,
    #[serde(skip_deserializing, default = "sheet::format")]
    format: u32,
}

impl Guarded for Line {
    fn guarded(&self) -> Self {
        Self { commit: self.commit.guarded(), ..self.clone() }
    }
}

/// The totals of one commit.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The commit.
    pub commit: String,
    /// When it was first recorded, in UTC.
    pub date: String,
    /// Its totals.
    pub totals: Vec<Total>,
}

/// The records of a history file, oldest first.
#[derive(Clone, Debug, PartialEq)]
pub struct History(pub Vec<Record>);

impl History {
    /// Adds the totals of `facts` to the file at `path`, which must hold nothing or a history.
    pub fn append(path: &Path, commit: &str, facts: &Baseline) -> Result<(), Error> {
        let date = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let line = |Total { subject, positions, quantities: [nodes, leaves, virtual_time] }| {
            let Subject { game, algorithm, machine, workers, depth, limit } = subject;
            let [nodes, leaves] = [nodes, leaves].map(|count| count.map(|count| count as u64));
            let (commit, date, format) = (Text(commit.to_owned()), date.clone(), FORMAT);
            Line {
                commit,
                date,
                game,
                algorithm,
                depth,
                workers,
                machine,
                limit,
                nodes,
                leaves,
                virtual_time,
                positions,
                format,
            }
        };
        sheet::write(
            path,
            &sheet::own_text::<Line>(path, "a history")?,
            &Vec::from_iter(Total::of(facts.facts()).into_iter().map(line)),
        )
    }

    /// Reads the file at `path`. Where a commit was recorded again, the later totals stand.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut commits = indexmap::IndexMap::<String, (String, indexmap::IndexMap<_, Total>)>::new();
        for (_, line) in sheet::read::<Line>(path)? {
            let Line { commit, date, game, algorithm, depth, workers, machine, limit, positions, .. } = line;
            let subject = Subject { game, algorithm, machine, workers, depth, limit };
            let [nodes, leaves] = [line.nodes, line.leaves].map(|count| count.map(|count| count as f64));
            let total = Total { subject, positions, quantities: [nodes, leaves, line.virtual_time] };
            let (_, totals) = commits.entry(commit.0).or_insert((date, Default::default()));
            totals.insert((total.subject.clone(), total.positions.clone()), total);
        }
        let records = commits.into_iter().map(|(commit, (date, totals))| Record {
            commit,
            date,
            totals: totals.into_values().collect(),
        });
        Ok(Self(records.collect()))
    }
}
