//! Joining finished shards. Each has checked its own positions, so this needs neither the experiment nor a search.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Set;
use super::shard::listed;
use crate::oracle::Oracle;
use crate::results::{Journal, Store, copy, read_rows};
use crate::row::Guarded;
use crate::{Build, Error, Folder, Key, Manifest, Progress, Results, Row};

/// Joins the shards that `build` has run in the results folders `sources`, and stores the whole in the folder at `out`.
/// Of several sets of shards it takes the one that is `named`, or else the one that was last asked for.
pub fn merge<'run>(
    sources: &[PathBuf],
    named: Option<&str>,
    out: &Path,
    build: &Build,
    progress: &'run dyn Progress,
) -> Result<(Folder<'run>, Results), Error> {
    let (set, others) = choose(sources, named, build)?;
    if named.is_none() && !others.is_empty() {
        let (name, others) = (set.name(), others.join(", "));
        progress.note(&format!("Taking the set {name}. Of another build, plan or count, and left out: {others}."));
    }
    let shards = finished(&set, sources)?;
    let (manifest, rows) = join(&set, &shards)?;

    let mut folder = Folder::open(out, progress)?;
    let is_newer = |old: &Manifest| (old.plan, &old.build) != (set.plan, build) && old.requested > set.requested;
    if folder.manifest.as_ref().is_some_and(is_newer) {
        return Err(Error::input(format!(
            "{} holds results that were asked for later than these shards; merge into another folder with --out",
            out.display()
        )));
    }
    let keys: HashSet<Option<Key>> = rows.iter().map(|row| row.key).collect();
    folder.make_way(&manifest, |key| keys.contains(&Some(key)))?;
    import(&Store::new(out, build), &shards, &rows)?;
    let manifest = folder.finish(manifest, &rows)?;
    Ok((folder, Results::new(manifest, rows)))
}

/// The set to merge, and the names of the others.
fn choose(sources: &[PathBuf], named: Option<&str>, build: &Build) -> Result<(Set, Vec<String>), Error> {
    let mut sets = Vec::new();
    for source in sources {
        match Set::all(source) {
            found if found.is_empty() => {
                let source = source.display();
                return Err(Error::input(format!("{source} holds no shards; `plylab run --shard I/N` makes them")));
            }
            found => sets.extend(found),
        }
    }
    let mut names: Vec<String> = sets.iter().map(Set::name).collect();
    names.sort();
    names.dedup();
    let fits = |set: &Set| set.build == *build && named.is_none_or(|name| name == set.name());
    let Some(set) = sets.into_iter().filter(fits).max_by(|one, other| one.requested.cmp(&other.requested)) else {
        return Err(Error::input(format!(
            "no set of shards{} is of this build, {}; merge with the build that ran them. The sets, named by build, plan \
             and count, are: {}",
            named.map(|name| format!(" named {name}")).unwrap_or_default(),
            build.id(),
            names.join(", ")
        )));
    };
    names.retain(|name| *name != set.name());
    Ok((set, names))
}

/// The folder and the manifest of every shard, or else an error that names those that are wanting.
fn finished(set: &Set, sources: &[PathBuf]) -> Result<Vec<(PathBuf, Manifest)>, Error> {
    let (mut shards, mut missing, mut unfinished) = (Vec::new(), Vec::new(), Vec::new());
    for number in 1..=set.shards {
        match sources.iter().find_map(|source| Some((set.shard(source, number), set.finished(source, number)?))) {
            Some(shard) => shards.push(shard),
            None if sources.iter().any(|source| set.shard(source, number).exists()) => unfinished.push(number),
            None => missing.push(number),
        }
    }
    let wanting = [("missing", missing), ("unfinished", unfinished)].into_iter().filter(|kind| !kind.1.is_empty());
    let wanting: Vec<String> = wanting.map(|(kind, numbers)| format!("{kind}: {}", listed(&numbers))).collect();
    if wanting.is_empty() {
        return Ok(shards);
    }
    Err(Error::input(format!(
        "{} of {count} shards have finished; {}\nRun each of the others with --shard I/{count}, or submit again with \
         --slurm. Their finished rows are kept.",
        shards.len(),
        wanting.join("; "),
        count = set.shards,
    )))
}

/// The rows of `shards` in the plan's order, with a manifest for them all.
fn join(set: &Set, shards: &[(PathBuf, Manifest)]) -> Result<(Manifest, Vec<Row>), Error> {
    let misfit = || Error::input(format!("the shards of {} do not hold each row once; run them again", set.name()));
    let (_, first) = shards.first().ok_or_else(misfit)?;
    let mut whole = Manifest {
        rows: set.rows,
        experiment: set.experiment.clone(),
        requested: set.requested.clone(),
        checks: Default::default(),
        places: None,
        ..first.clone()
    };
    let mut placed = Vec::new();
    for (path, manifest) in shards {
        let places = manifest.places.iter().flatten().flat_map(|&(first, end)| first..end);
        placed.extend(places.zip(read_rows(path, manifest)?));
        whole.checks.add(manifest.checks.clone());
        whole.timelines.extend(manifest.timelines.clone());
    }
    placed.sort_by_cached_key(|&(place, _)| place);
    if !placed.iter().map(|&(place, _)| place).eq(0..set.rows) {
        return Err(misfit());
    }
    Ok((whole, placed.into_iter().map(|(_, row)| row).collect()))
}

/// Copies the shards' work into `store`, so that the merged folder can be run again, or edited, without them.
fn import(store: &Store, shards: &[(PathBuf, Manifest)], rows: &[Row]) -> Result<(), Error> {
    let identity = |row: &Row| Key::of((row.key, &row.host, row.seconds.to_bits()));
    let mut known = HashSet::new();
    Journal::read(&store.rows(), |row: Row| {
        known.insert(identity(&row));
        Ok(())
    })?;
    let mut journal = Journal::open(&store.rows())?;
    for row in rows.iter().filter(|row| !known.contains(&identity(row))) {
        journal.append(&Row { move_value: None, move_plies_to_end: None, ..row.guarded() })?;
    }
    let stores: Vec<Store> = shards.iter().map(|(path, manifest)| Store::new(path, &manifest.build)).collect();
    for (from, (_, manifest)) in stores.iter().zip(shards) {
        manifest.timelines.values().try_for_each(|&key| copy(&from.trace(key), &store.trace(key)))?;
    }
    Oracle::import(store, &stores)
}
