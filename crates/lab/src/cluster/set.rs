//! The shards of one plan, cut one way, for one build. Each set has its own folder, so a stray shard displaces nothing.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::manifest::now;
use crate::results::{Store, read_json, replace, write_json};
use crate::{Build, Error, Key, Manifest, Results, Study};

const SHARDS: &str = "shards";
const DESCRIPTION: &str = "set.json";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Set {
    format: u32,
    #[serde(flatten)]
    pub build: Build,
    pub plan: Key,
    pub shards: usize,
    pub rows: usize,
    /// The experiment file, as the user named it.
    pub experiment: String,
    /// When the user last asked for it. A job that starts late does not change this.
    pub requested: String,
}

impl Set {
    pub fn new(study: &Study, shards: usize) -> Self {
        Self {
            format: Manifest::FORMAT,
            build: study.build.clone(),
            plan: study.key,
            shards,
            rows: study.plan.tasks.len(),
            experiment: study.file.display().to_string(),
            requested: now(),
        }
    }

    /// The sets in `folder`, the one that was last asked for last.
    pub fn all(folder: &Path) -> Vec<Self> {
        let described = subfolders(&folder.join(SHARDS)).filter_map(|path| read_json(&path.join(DESCRIPTION)).ok());
        let mut sets: Vec<Self> = described.collect();
        sets.sort_by(|one, other| one.requested.cmp(&other.requested));
        sets
    }

    pub fn name(&self) -> String {
        format!("{}-{}-{}", self.build.id(), self.plan.short(), self.shards)
    }

    /// Its path within a results folder.
    pub fn path(&self) -> PathBuf {
        Path::new(SHARDS).join(self.name())
    }

    pub fn shard(&self, folder: &Path, number: usize) -> PathBuf {
        folder.join(self.path()).join(number.to_string())
    }

    /// The manifest of a shard that has finished.
    pub fn finished(&self, folder: &Path, number: usize) -> Option<Manifest> {
        let path = self.shard(folder, number);
        let is_own = |manifest: &Manifest| manifest.plan == self.plan && manifest.build == self.build;
        Manifest::read(&path).ok().filter(|manifest| is_own(manifest) && Results::is_whole(&path, manifest))
    }

    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        // Shards that start together take turns.
        let path = folder.join(self.path());
        let turn = fs::create_dir_all(&path).and_then(|()| File::create(path.join(".lock")));
        let _turn = turn.and_then(|file| file.lock().map(|()| file)).map_err(Error::file(&path))?;
        replace(&path.join(DESCRIPTION), |output| write_json(output, self))
    }
}

pub(crate) fn has_shards(folder: &Path) -> bool {
    !Set::all(folder).is_empty()
}

/// The stores of every shard that `build` has begun in `folder`, but for those of one set.
pub(crate) fn stores(folder: &Path, build: &Build, except: Option<&Set>) -> Vec<Store> {
    let sets = Set::all(folder).into_iter();
    let sets = sets.filter(|set| set.build == *build && except.is_none_or(|except| except.name() != set.name()));
    let mut shards: Vec<PathBuf> = sets.flat_map(|set| subfolders(&folder.join(set.path()))).collect();
    shards.sort();
    shards.iter().map(|shard| Store::new(shard, build)).collect()
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| path.is_dir())
}
