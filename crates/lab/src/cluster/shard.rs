//! Cutting a plan into shards, and running one.

use std::cmp::Reverse;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use indexmap::IndexMap;

use super::{Set, stores};
use crate::results::Store;
use crate::study::Part;
use crate::{Error, Folder, MachineKind, Manifest, Plan, Progress, Study};

/// One of several parts of an experiment, written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// The most shards that an experiment is cut into.
    pub const MAX: usize = 10_000;

    pub(crate) fn part(self, plan: &Plan) -> Part<'_> {
        cut(plan, self.count).swap_remove(self.number - 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(number, count): (&str, &str)| {
            Some(Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let is_valid = |shard: &Self| (1..=shard.count).contains(&shard.number) && shard.count <= Self::MAX;
        text.split_once('/')
            .and_then(read)
            .filter(is_valid)
            .ok_or_else(|| format!("write I/N, such as 3/8, with I from 1 to N and N at most {}", Self::MAX))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

/// Cuts `plan` into `count` parts, each of whole positions. Positions with timed rows have the first parts to
/// themselves, so that the others need no whole node.
pub(super) fn cut(plan: &Plan, count: usize) -> Vec<Part<'_>> {
    let mut positions: IndexMap<u32, (usize, bool)> = IndexMap::new();
    for (task, &position) in plan.tasks.iter().zip(&plan.positions) {
        let (rows, is_timed) = positions.entry(position).or_default();
        (*rows, *is_timed) = (*rows + 1, *is_timed || task.alone);
    }
    for recording in plan.timelines.values().filter(|recording| recording.task.machine() == MachineKind::Threads) {
        positions[&plan.positions[recording.beside]].1 = true;
    }
    // Nothing says beforehand what a search costs, but a block's positions are alike. They stay neighbours in this
    // order, so dealing them round gives each shard its share of every block.
    positions.sort_by_key(|_, &(rows, _)| Reverse(rows));
    let timed = positions.values().filter(|position| position.1);
    let (timed_count, timed_rows) = (timed.clone().count(), timed.map(|position| position.0).sum::<usize>());
    let others = positions.len() - timed_count;
    let share = (count as f64 * timed_rows as f64 / plan.tasks.len() as f64).round() as usize;
    let timed_parts = share.max(count.saturating_sub(others)).min(count - others.min(1)).max(1).min(timed_count);

    let mut dealers = [timed_parts.min(count - 1)..count, 0..timed_parts].map(Iterator::cycle);
    let deal = |(position, (_, is_timed)): (u32, (usize, bool))| {
        (position, dealers[usize::from(is_timed)].next().expect("each kind that occurs has a part"))
    };
    let dealt: IndexMap<u32, usize> = positions.into_iter().map(deal).collect();
    let mut parts: Vec<Part> = (0..count).map(|_| Part { plan, places: Vec::new() }).collect();
    plan.positions.iter().enumerate().for_each(|(place, position)| parts[dealt[position]].places.push(place));
    parts
}

/// Numbers in order, as ranges that include their first end only.
pub(super) fn ranges(numbers: &[usize]) -> Vec<(usize, usize)> {
    numbers.chunk_by(|one, next| one + 1 == *next).map(|run| (run[0], run[0] + run.len())).collect()
}

/// Numbers in order, for people: `1-3, 7`.
pub(super) fn listed(numbers: &[usize]) -> String {
    let write = |(first, end): (usize, usize)| match end - 1 {
        last if last == first => first.to_string(),
        last => format!("{first}-{last}"),
    };
    ranges(numbers).into_iter().map(write).collect::<Vec<_>>().join(", ")
}

impl Study {
    /// Runs and checks one shard, within the results folder at `folder`. A queued job names the `set` that it was
    /// submitted for, and fails if that is no longer what it would run.
    pub fn run_shard(
        &self,
        folder: &Path,
        shard: Shard,
        submitted: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Manifest, Error> {
        let set = Set::new(self, shard.count);
        if submitted.is_some_and(|name| name != set.name()) {
            return Err(Error::input(
                "the program, the experiment or a suite has changed since this job was submitted; submit it again",
            ));
        }
        let _shared = Folder::share(folder)?;
        if submitted.is_none() {
            set.write(folder)?;
        }
        let part = shard.part(&self.plan);
        let mut others = stores(folder, &self.build, Some(&set));
        others.insert(0, Store::new(folder, &self.build));
        let manifest = Manifest { places: Some(ranges(&part.places)), ..self.manifest() };
        let mut own = Folder::open(&set.shard(folder, shard.number), progress)?;
        Ok(self.complete(&part, manifest, &mut own, others, progress)?.0)
    }
}
