//! The steps by which a folder takes in a run. A kill between any two leaves a folder that the next run understands.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use indexmap::IndexSet;
use serde::Deserialize;

use super::files::write_json;
use super::folder::is_data;
use super::journal::{Sound, header};
use super::{Folder, Journal, MANIFEST, RUNS, Results, SUMMARY, Store, TIMELINES, read_rows, trace_name, write_csv};
use crate::manifest::SuiteHash;
use crate::row::Guarded;
use crate::{Error, Key, Manifest, Row};

impl Folder<'_> {
    /// Moves aside results that the run of `new` would not give again. `is_wanted` knows the keys of its rows.
    pub(crate) fn make_way(&mut self, new: &Manifest, is_wanted: impl Fn(Key) -> bool) -> Result<(), Error> {
        let Some(old) = self.manifest.clone() else { return Ok(()) };
        if old.build.executable_sha256 != new.build.executable_sha256 {
            let (old, new) = (old.build.id(), new.build.id());
            return self
                .retire(&format!("The stored rows are of another build ({old}; this is {new}), and are not used."));
        }
        self.restore(&old)?;
        if old.plan == new.plan {
            return Ok(());
        }
        // A generated suite keeps its name and its first positions when it grows.
        let has_changed = |old: &&SuiteHash| {
            let is_other = |new: &SuiteHash| (&new.game, &new.name) == (&old.game, &old.name);
            !old.name.starts_with("generated:") && !new.suites.contains(old) && new.suites.iter().any(is_other)
        };
        let why = match (old.suites.iter().find(has_changed), self.unwanted(is_wanted)) {
            (Some(suite), _) => {
                format!("The suite {} has changed; only rows of unchanged positions are used.", suite.name)
            }
            (None, 0) => return Ok(()),
            (None, count) => format!("The experiment no longer asks for {count} of the stored rows."),
        };
        self.retire(&why)
    }

    /// Fills the store from the results, if the folder was copied without it.
    fn restore(&mut self, manifest: &Manifest) -> Result<(), Error> {
        let store = Store::new(self.path(), &manifest.build);
        if store.rows().exists() || !Results::is_whole(self.path(), manifest) {
            return Ok(());
        }
        let rows = read_rows(self.path(), manifest)?;
        let mut journal = Journal::open(&store.rows())?;
        for row in rows {
            journal.append(&Row { move_value: None, move_plies_to_end: None, ..row }.guarded())?;
        }
        [RUNS, MANIFEST].into_iter().try_for_each(|name| self.adopt(Path::new(name)))
    }

    fn unwanted(&self, is_wanted: impl Fn(Key) -> bool) -> usize {
        #[derive(Deserialize)]
        struct Keyed {
            key: Key,
        }
        let count = |runs: csv::Reader<File>| {
            runs.into_deserialize().map_while(Result::ok).filter(|row: &Keyed| !is_wanted(row.key)).count()
        };
        csv::Reader::from_path(self.path().join(RUNS)).map_or(0, count)
    }

    /// Marks the folder unfinished, and starts `runs.csv` with the stored `rows`. Returns what adds the others.
    pub(crate) fn begin<'rows>(
        &mut self,
        manifest: &Manifest,
        rows: impl Iterator<Item = &'rows Row>,
    ) -> Result<Appender, Error> {
        self.adopt_appended()?;
        let journal = Journal::open(&Store::new(self.path(), &manifest.build).rows())?;
        self.put_manifest(manifest)?;
        self.put_rows(rows)?;
        let path = self.path().join(RUNS);
        Ok(Appender { journal, runs: File::options().append(true).open(&path).map_err(Error::file(&path))?, path })
    }

    /// Stores the checked `rows` and their timelines, and marks the folder finished. Returns the manifest as stored.
    pub(crate) fn finish(&mut self, mut manifest: Manifest, rows: &[Row]) -> Result<Manifest, Error> {
        let store = Store::new(self.path(), &manifest.build);
        let mut traces = HashSet::new();
        for (name, &key) in &manifest.timelines {
            let copy = |output: &mut dyn Write| io::copy(&mut File::open(store.trace(key))?, output).map(drop);
            traces.insert(self.put(&trace_name(name), copy)?.0);
        }
        self.adopt_appended()?;
        manifest.runs_sha256 = self.put_rows(rows.iter())?;
        let hosts: IndexSet<&String> = rows.iter().filter_map(|row| Some(&row.host.as_ref()?.0)).collect();
        (manifest.finished, manifest.hosts) = (true, hosts.into_iter().cloned().collect());
        match self.manifest.take().filter(|old| (old.plan, &old.runs_sha256) == (manifest.plan, &manifest.runs_sha256))
        {
            Some(unchanged) => manifest.date = unchanged.date,
            None => {
                manifest.date = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
                // No finished run has figures of other rows, even if it is killed before it draws its own.
                self.sweep(|name| name == SUMMARY || !is_data(name))?;
            }
        }
        self.put_manifest(&manifest)?;
        self.sweep(|name| name.starts_with(TIMELINES) && !traces.contains(name))?;
        Ok(manifest)
    }

    /// Stores the summaries of `results`.
    pub fn put_summaries(&mut self, results: &Results) -> Result<(), Error> {
        self.put(Path::new(SUMMARY), |output| write_csv(output, &results.summaries)).map(drop)
    }

    fn put_manifest(&mut self, manifest: &Manifest) -> Result<(), Error> {
        self.put(Path::new(MANIFEST), |output| write_json(output, manifest))?;
        self.manifest = Some(manifest.clone());
        Ok(())
    }

    fn put_rows<'rows>(&mut self, rows: impl Iterator<Item = &'rows Row>) -> Result<String, Error> {
        let mut rows = rows.peekable();
        let write = |output: &mut dyn Write| match rows.peek() {
            Some(_) => write_csv(output, rows),
            None => output.write_all(&header::<Row>()),
        };
        Ok(self.put(Path::new(RUNS), write)?.1)
    }

    /// The ledger cannot follow `runs.csv` while it grows. It is plylab's own if each whole line is in the journal.
    fn adopt_appended(&mut self) -> Result<(), Error> {
        let Some(manifest) = self.manifest.as_ref().filter(|manifest| !manifest.finished) else { return Ok(()) };
        let (path, journal) = (self.path().join(RUNS), Store::new(self.path(), &manifest.build).rows());
        let (Ok(runs), Some(sound)) = (File::open(&path), Sound::open(&journal)?) else { return Ok(()) };
        let known: HashSet<Key> = whole_lines(sound).map_err(Error::file(&journal))?.into_iter().collect();
        let lines = whole_lines(runs).map_err(Error::file(&path))?;
        if !lines.is_empty() && lines.iter().all(|line| known.contains(line)) {
            self.adopt(Path::new(RUNS))?;
        }
        Ok(())
    }
}

fn whole_lines(input: impl io::Read) -> io::Result<Vec<Key>> {
    let (mut input, mut line, mut keys) = (BufReader::new(input), Vec::new(), Vec::new());
    while input.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        keys.push(Key::of(&line));
        line.clear();
    }
    Ok(keys)
}

/// Adds rows to the store and to `runs.csv` as they finish.
pub(crate) struct Appender {
    journal: Journal<Row>,
    runs: File,
    path: PathBuf,
}

impl Appender {
    pub fn append(&mut self, row: &Row) -> Result<(), Error> {
        self.runs.write_all(&self.journal.append(&row.guarded())?).map_err(Error::file(&self.path))
    }
}
