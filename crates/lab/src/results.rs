//! A folder of results.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::row::Guarded;
use crate::runner::stage;
use crate::suite::{read_text, sha256};
use crate::{Error, Manifest, Plan, Progress, Row, Summary, summarise};

const RUNS: &str = "runs.csv";
const SUMMARY: &str = "summary.csv";
const MANIFEST: &str = "manifest.json";
const TIMELINES: &str = "timelines";
const TRACE_EXTENSION: &str = "json";

/// What a run leaves behind.
pub struct Results {
    /// Where the rows came from.
    pub manifest: Manifest,
    /// The rows.
    pub rows: Vec<Row>,
    /// What follows from them.
    pub summaries: Vec<Summary>,
}

impl Results {
    /// The folder, within a results folder, that holds the figures.
    pub const FIGURES: &str = "figures";
    /// The web page, within a results folder.
    pub const PAGE: &str = "report.html";

    /// Summarises `rows`.
    pub fn new(manifest: Manifest, rows: Vec<Row>) -> Self {
        Self { summaries: summarise(&rows), manifest, rows }
    }

    /// Makes sure that results can be stored in `folder`, before the time is spent on them.
    pub fn prepare(folder: &Path) -> Result<(), Error> {
        fs::create_dir_all(folder).map_err(Error::file(folder))?;
        let is_ours = read_manifest(folder).is_ok();
        if let Some(name) = taken_names(folder).first().filter(|_| !is_ours) {
            let path = folder.join(name);
            return Err(Error::input(format!(
                "{} is in the way, and no run of plylab is known to have left it; choose another folder with --out",
                path.display()
            )));
        }
        tempfile::tempfile_in(folder).map(drop).map_err(Error::file(folder))
    }

    /// Stores the results in `folder`. What it held under the same names is moved to `earlier/N`, which is returned.
    pub fn write(&self, folder: &Path) -> Result<Option<PathBuf>, Error> {
        let earlier = set_aside(folder)?;
        let create = |name: &str, write: &dyn Fn(fs::File) -> io::Result<()>| {
            let path = folder.join(name);
            fs::File::create_new(&path).and_then(write).map_err(Error::file(&path))
        };
        let mut runs = Vec::new();
        write_csv(&mut runs, &self.rows).map_err(Error::file(folder))?;
        let manifest = Manifest { runs_sha256: sha256(&runs), ..self.manifest.clone() };
        create(RUNS, &|mut file| file.write_all(&runs))?;
        create(SUMMARY, &|file| write_csv(file, &self.summaries))?;
        create(MANIFEST, &|mut file| writeln!(file, "{}", serde_json::to_string_pretty(&manifest)?))?;
        Ok(earlier)
    }

    /// Stores what was made from the results in `folder`: `files`, by their paths within it.
    pub fn publish(folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
        files.iter().try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            let parent = path.parent().unwrap_or(folder);
            fs::create_dir_all(parent).and_then(|()| fs::write(&path, bytes)).map_err(Error::file(&path))
        })
    }

    /// Runs the searches whose timelines `plan` asks for, one at a time, and stores their traces in `folder`.
    pub fn record_timelines(plan: &Plan, folder: &Path, progress: &dyn Progress) -> Result<(), Error> {
        let (folder, wanted) = (folder.join(TIMELINES), Vec::from_iter(&plan.timelines));
        let recorded = stage("recording", &wanted, 1, progress, |(name, task), spare| {
            fs::create_dir_all(&folder).map_err(Error::file(&folder))?;
            let timeline = task.run(spare)?.timeline.expect("the plan asks the algorithm to record");
            timeline.write(&folder.join(name).with_extension(TRACE_EXTENSION))
        });
        recorded.map(drop)
    }

    /// The traces that `folder` holds, in order of name.
    pub fn traces(folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let folder = folder.join(TIMELINES);
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let paths = fs::read_dir(&folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.map_err(Error::file(&folder))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == TRACE_EXTENSION));
        paths.sort();
        Ok(paths)
    }

    /// Reads the rows and the manifest in `folder`, and summarises them anew.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let (path, manifest) = (folder.join(RUNS), read_manifest(folder)?);
        let runs = fs::read(&path).map_err(Error::file(&path))?;
        if sha256(&runs) != manifest.runs_sha256 {
            return Err(Error::input(format!(
                "{} has changed since its rows were checked; run the experiment again",
                path.display()
            )));
        }
        let rows = csv::Reader::from_reader(runs.as_slice()).into_deserialize().collect::<Result<_, _>>();
        Ok(Self::new(manifest, rows.map_err(Error::file(&path))?))
    }
}

fn read_manifest(folder: &Path) -> Result<Manifest, Error> {
    let path = folder.join(MANIFEST);
    let manifest: Manifest = serde_json::from_str(&read_text(&path)?.0).map_err(Error::file(&path))?;
    if manifest.format > Manifest::FORMAT {
        return Err(Error::input(format!("{} was written by a later plylab; update this one", folder.display())));
    }
    Ok(manifest)
}

/// The names that results have and `folder` already holds.
fn taken_names(folder: &Path) -> Vec<&'static str> {
    let names = [RUNS, SUMMARY, MANIFEST, TIMELINES, Results::FIGURES, Results::PAGE];
    names.into_iter().filter(|name| folder.join(name).exists()).collect()
}

/// The first of `stem`, `stem-2`, `stem-3`... that is not taken.
pub fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}-{number}")));
    names.find(|name| !is_taken(name)).expect("some number is free")
}

fn set_aside(folder: &Path) -> Result<Option<PathBuf>, Error> {
    let names = taken_names(folder);
    if names.is_empty() {
        return Ok(None);
    }
    let numbered = |number: usize| folder.join("earlier").join(number.to_string());
    let earlier = (1..).map(numbered).find(|path| !path.exists()).expect("some number is free");
    fs::create_dir_all(&earlier).map_err(Error::file(&earlier))?;
    names
        .into_iter()
        .try_for_each(|name| fs::rename(folder.join(name), earlier.join(name)))
        .map_err(Error::file(folder))?;
    Ok(Some(earlier))
}

/// Writes rows or summaries as CSV, under a header.
pub fn write_csv<'lines, Line: Guarded + 'lines>(
    output: impl Write,
    lines: impl IntoIterator<Item = &'lines Line>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(output);
    for line in lines {
        writer.serialize(line.guarded()).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
    }
    writer.flush()
}
