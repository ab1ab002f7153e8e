//! An experiment run in a folder. Only what the folder lacks is searched, and each row is stored as it finishes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use crate::check::check_rows;
use crate::cluster::{Set, stores};
use crate::oracle::Oracle;
use crate::results::{Draft, Journal, Store, Survey, copy};
use crate::row::Guarded;
use crate::runner::{run_each, stage};
use crate::{
    Build, Catalogue, Error, Experiment, Folder, Host, Key, Manifest, Plan, Progress, Recording, Results, Row, Task,
    Text,
};

/// An experiment with its plan, and the build and the host that are to run it.
pub struct Study {
    /// The build.
    pub build: Build,
    /// The host.
    pub host: Host,
    pub(crate) file: PathBuf,
    pub(crate) experiment: Experiment,
    pub(crate) plan: Plan,
    /// Differs between any two studies whose results would.
    pub(crate) key: Key,
}

/// Some tasks of a plan, or all. A task's place among them is its slot.
pub(crate) struct Part<'plan> {
    pub plan: &'plan Plan,
    /// Their places in the plan, in order.
    pub places: Vec<usize>,
}

impl<'plan> Part<'plan> {
    pub fn whole(plan: &'plan Plan) -> Self {
        Self { plan, places: (0..plan.tasks.len()).collect() }
    }

    pub fn slot(&self, key: Key) -> Option<usize> {
        self.places.binary_search(&self.plan.keys.get_index_of(&key)?).ok()
    }

    pub fn task(&self, slot: usize) -> &'plan Task {
        &self.plan.tasks[self.places[slot]]
    }

    pub fn tasks(&self) -> impl Iterator<Item = &'plan Task> {
        self.places.iter().map(|&place| &self.plan.tasks[place])
    }

    pub fn position(&self, slot: usize) -> u32 {
        self.plan.positions[self.places[slot]]
    }

    /// The timelines of its positions.
    pub fn timelines(&self) -> impl Iterator<Item = (&'plan String, &'plan Recording)> {
        self.plan.timelines.iter().filter(|(_, recording)| self.places.binary_search(&recording.beside).is_ok())
    }
}

impl Study {
    /// Reads and plans the experiment in `file`, for `build` on this host.
    pub fn new(file: &Path, catalogue: &Catalogue, build: Build) -> Result<Self, Error> {
        let experiment = Experiment::read(file, catalogue)?;
        let plan = Plan::new(&experiment)?;
        let suites = Vec::from_iter(experiment.blocks.iter().map(|block| &block.suite.hash));
        let key = Key::of((&experiment.hash, &experiment.title, suites, plan.keys.as_slice()));
        Ok(Self { build, host: Host::current(), file: file.to_owned(), experiment, plan, key })
    }

    /// Runs what `folder` lacks, checks every row, and stores the results.
    pub fn run(&self, folder: &mut Folder, progress: &dyn Progress) -> Result<Results, Error> {
        let others = stores(folder.path(), &self.build, None);
        let (manifest, rows) = self.complete(&Part::whole(&self.plan), self.manifest(), folder, others, progress)?;
        Ok(Results::new(manifest, rows))
    }

    /// Moves aside all that `folder` holds and that a run by this build would use.
    pub fn start_afresh(&self, folder: &mut Folder) -> Result<(), Error> {
        let sets = Set::all(folder.path()).into_iter().filter(|set| set.build == self.build).map(|set| set.path());
        for name in sets.chain([Store::name(&self.build)]) {
            if folder.path().join(&name).exists() {
                folder.move_aside(&name)?;
            }
        }
        folder.retire("Starting afresh.")
    }

    pub(crate) fn manifest(&self) -> Manifest {
        Manifest::new(&self.experiment, self.file.display().to_string(), self.key, self.build.clone(), &self.host)
    }

    /// Makes `folder` hold the checked rows of `part`, taking what it can from the `others`.
    pub(crate) fn complete(
        &self,
        part: &Part,
        mut manifest: Manifest,
        folder: &mut Folder,
        others: Vec<Store>,
        progress: &dyn Progress,
    ) -> Result<(Manifest, Vec<Row>), Error> {
        manifest.rows = part.places.len();
        manifest.timelines = part.timelines().map(|(name, recording)| (name.clone(), recording.key)).collect();
        folder.make_way(&manifest, |key| part.slot(key).is_some())?;
        let stores = Vec::from_iter([Store::new(folder.path(), &self.build)].into_iter().chain(others));

        let mut rows = self.recall(part, &stores, progress)?;
        let missing: Vec<usize> = (0..rows.len()).filter(|&slot| rows[slot].is_none()).collect();
        if !missing.is_empty() {
            let appender = folder.begin(&manifest, rows.iter().flatten())?;
            let (shared, host) = (Mutex::new((appender, &mut rows)), Text(self.host.to_string()));
            run_each(&Vec::from_iter(missing.iter().map(|&slot| part.task(slot))), progress, |place, finished| {
                let slot = missing[place];
                let row =
                    Row { host: Some(host.clone()), key: Some(self.plan.keys[part.places[slot]]), ..finished.row };
                let (appender, rows) = &mut *shared.lock();
                appender.append(rows[slot].insert(row))
            })?;
        }
        let mut rows: Vec<Row> = rows.into_iter().map(|row| row.expect("every task has run")).collect();

        let (tasks, oracle) = (Vec::from_iter(part.tasks()), Oracle::open(&stores[0], &stores[1..])?);
        manifest.checks = check_rows(&tasks, &mut Vec::from_iter(&mut rows), &oracle, progress)?;
        record_timelines(part, &stores, progress)?;
        Ok((folder.finish(manifest, &rows)?, rows))
    }

    /// The rows of `part` that `stores` hold. The first store then holds them all, as they are now labelled.
    fn recall(&self, part: &Part, stores: &[Store], progress: &dyn Progress) -> Result<Vec<Option<Row>>, Error> {
        let survey = Survey::new(stores, part, &self.host.to_string())?;
        let (mut rows, mut journal) = (vec![None; part.places.len()], Journal::open(&stores[0].rows())?);
        survey.load(stores, part, |slot, mut row, is_own| {
            if part.task(slot).label(&mut row) || !is_own {
                journal.append(&row.guarded())?;
            }
            rows[slot] = Some(row);
            Ok(())
        })?;
        if let stored @ 1.. = rows.iter().flatten().count() {
            progress.note(&format!(
                "{stored} of {} rows are stored already; {} to run.",
                rows.len(),
                rows.len() - stored
            ));
        }
        let timed = |is_stored| {
            let slots = (0..rows.len()).filter(|&slot| part.task(slot).alone && rows[slot].is_some() == is_stored);
            HashSet::<u32>::from_iter(slots.map(|slot| part.position(slot)))
        };
        if !timed(true).is_disjoint(&timed(false)) {
            progress.note("Some timed rows will be set against times taken earlier; --fresh would interleave them.");
        }
        if survey.stranded > 0 {
            progress.note(&format!(
                "{} timed rows from another host run again, so that no position's times come from two.",
                survey.stranded
            ));
        }
        Ok(rows)
    }
}

/// Puts each timeline of `part` in the first of `stores`: from another, or else by searching, one at a time.
fn record_timelines(part: &Part, stores: &[Store], progress: &dyn Progress) -> Result<(), Error> {
    let wanted = part.timelines().map(|(_, recording)| recording);
    let missing = Vec::from_iter(wanted.filter(|recording| !stores[0].trace(recording.key).exists()));
    let recorded = stage("recording", &missing, 1, progress, |Recording { task, key, .. }, spare| {
        let path = stores[0].trace(*key);
        if let Some(stored) = stores[1..].iter().map(|store| store.trace(*key)).find(|path| path.exists()) {
            return copy(&stored, &path);
        }
        let draft = Draft::beside(&path).map_err(Error::file(&path))?;
        task.run(spare)?.timeline.expect("the plan asks the algorithm to record").write(draft.path())?;
        draft.commit(&path).map_err(Error::file(&path))
    });
    recorded.map(drop)
}
