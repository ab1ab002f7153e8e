//! All the work that one build has done in one folder. `runs.csv` is only a view of it, so an edit loses nothing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;

use super::{HIDDEN, Journal};
use crate::study::Part;
use crate::{Build, Error, Key, Row, Text};

/// Each build has a store of its own, so the rows of two cannot mix.
pub(crate) struct Store(PathBuf);

impl Store {
    pub fn new(folder: &Path, build: &Build) -> Self {
        Self(folder.join(Self::name(build)))
    }

    /// Its path within a results folder.
    pub fn name(build: &Build) -> PathBuf {
        Path::new(HIDDEN).join(format!("build-{}", build.id()))
    }

    pub fn rows(&self) -> PathBuf {
        self.0.join("rows.csv")
    }

    pub fn checks(&self) -> PathBuf {
        self.0.join("checks.csv")
    }

    pub fn trace(&self, key: Key) -> PathBuf {
        self.0.join(format!("trace-{key}.json"))
    }
}

/// What it takes to tell whether a stored row can serve.
#[derive(Deserialize)]
struct Stamp {
    key: Key,
    host: Text,
}

/// The place of a store in a list, and of a record in that store.
type Found = (u32, u32);

/// Which rows of a part of a plan are stored already.
pub(crate) struct Survey {
    /// Where each is.
    pub found: Vec<Option<Found>>,
    /// How many timed rows are stored but cannot serve, since the rest of their position would run on another host.
    pub stranded: usize,
}

impl Survey {
    /// Looks for the rows of `part` in `stores`, of which the first is the run's own. A position's timed rows all come
    /// from one host: from one that has made every one of them, or else from `host`, which is to make the rest.
    pub fn new(stores: &[Store], part: &Part, host: &str) -> Result<Self, Error> {
        let own = Self::of(&stores[..1], part, host)?;
        if stores.len() == 1 || own.found.iter().all(Option::is_some) { Ok(own) } else { Self::of(stores, part, host) }
    }

    fn of(stores: &[Store], part: &Part, host: &str) -> Result<Self, Error> {
        let mut found = vec![None; part.places.len()];
        let mut hosts = IndexSet::from([host.to_owned()]);
        let mut timed: IndexMap<(usize, usize), Found> = IndexMap::new();
        // The last record of a row holds, and the run's own store is read last.
        for (source, store) in stores.iter().enumerate().rev() {
            let mut record = 0;
            Journal::read(&store.rows(), |Stamp { key, host }| {
                let at = (source as u32, record);
                match part.slot(key) {
                    Some(slot) if part.task(slot).alone => drop(timed.insert((slot, hosts.insert_full(host.0).0), at)),
                    Some(slot) => found[slot] = Some(at),
                    None => {}
                }
                record += 1;
                Ok(())
            })?;
        }

        let mut wanted: HashMap<u32, usize> = HashMap::new();
        for slot in (0..found.len()).filter(|&slot| part.task(slot).alone) {
            *wanted.entry(part.position(slot)).or_default() += 1;
        }
        let (mut made, mut chosen) = (HashMap::<_, usize>::new(), HashMap::new());
        for &(slot, host) in timed.keys() {
            let position = part.position(slot);
            let count = made.entry((position, host)).or_default();
            *count += 1;
            if *count == wanted[&position] {
                chosen.insert(position, host);
            }
        }
        for (&(slot, host), &at) in &timed {
            if host == chosen.get(&part.position(slot)).copied().unwrap_or(0) {
                found[slot] = Some(at);
            }
        }
        let stranded: IndexSet<usize> = timed.keys().map(|key| key.0).filter(|&slot| found[slot].is_none()).collect();
        Ok(Self { found, stranded: stranded.len() })
    }

    /// Hands `take` each row that was found, with its slot and whether it is from the run's own store.
    pub fn load(
        &self,
        stores: &[Store],
        part: &Part,
        mut take: impl FnMut(usize, Row, bool) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for source in self.found.iter().flatten().map(|&(source, _)| source).collect::<IndexSet<_>>() {
            let mut records = 0..;
            Journal::read(&stores[source as usize].rows(), |row: Row| {
                let at = records.next().map(|record| (source, record));
                let slot = row.key.and_then(|key| part.slot(key)).filter(|&slot| self.found[slot] == at);
                slot.map_or(Ok(()), |slot| take(slot, row, source == 0))
            })?;
        }
        Ok(())
    }
}
