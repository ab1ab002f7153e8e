//! `run`, `merge` and `report`.

use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
use std::path::{Path, PathBuf};

use plylab_lab::{Build, Catalogue, Error, Folder, Results, Study};
use plylab_report::{Report, grouped};

use super::arguments::{MergeArguments, RunArguments};
use super::outline::describe;
use super::progress::Bar;
use super::say;

pub(super) fn run(catalogue: &Catalogue, arguments: RunArguments) -> Result<(), Error> {
    let RunArguments { file, out, fresh, dry_run, shard, set, slurm, shards, sbatch } = arguments;
    let study = Study::new(&file, catalogue, build()?)?;
    let (path, bar) = (out.unwrap_or_else(|| usual_folder(&file)), Bar::new());
    if dry_run {
        let scripts =
            if slurm { format!("\n{}", study.scripts(&path, shards, &sbatch, fresh)?) } else { String::new() };
        return say(describe(&study.outline(&path, shard, fresh)?, &path) + &scripts);
    }
    if slurm {
        return say(study.submit(&path, shards, &sbatch, fresh, &bar)?);
    }
    if let Some(shard) = shard {
        let manifest = study.run_shard(&path, shard, set.as_deref(), &bar)?;
        bar.clear();
        let rows = grouped(manifest.rows as u64);
        let said = say(format_args!("Shard {shard} has finished its {rows} rows. `plylab merge` joins the shards.\n"));
        return manifest.checks.outcome().and(said);
    }
    let mut folder = Folder::open(&path, &bar)?;
    if fresh {
        study.start_afresh(&mut folder)?;
    }
    let results = study.run(&mut folder, &bar)?;
    drop(study);
    bar.clear();
    present(results, &mut folder)
}

/// Tells whoever finds a night's run stopped by a full disk what to do.
pub(super) fn reassure(error: Error) -> Error {
    match &error {
        Error::File { source, .. } if matches!(source.kind(), StorageFull | QuotaExceeded | FileTooLarge) => {
            Error::input(format!("{error}\nThe finished rows are kept. Make room, and the same command carries on."))
        }
        _ => error,
    }
}

pub(super) fn merge(MergeArguments { folders, out, set }: MergeArguments) -> Result<(), Error> {
    let (out, bar) = (out.as_ref().unwrap_or(&folders[0]), Bar::new());
    let (mut folder, results) = plylab_lab::merge(&folders, set.as_deref(), out, &build()?, &bar)?;
    present(results, &mut folder)
}

pub(super) fn report(path: &Path) -> Result<(), Error> {
    // Opening a folder makes it, so first see that it has results.
    Results::manifest(path)?;
    let bar = Bar::new();
    let mut folder = Folder::open(path, &bar)?;
    present(Results::read(path)?, &mut folder)
}

fn build() -> Result<Build, Error> {
    Build::running(env!("CARGO_PKG_VERSION"), option_env!("PLYLAB_COMMIT"))
}

fn usual_folder(file: &Path) -> PathBuf {
    // The stem of `...toml` would lead out of `results`.
    let stem = file.file_stem().filter(|&stem| stem != "." && stem != "..");
    Path::new("results").join(stem.or(file.file_name()).unwrap_or_default())
}

/// Draws and prints the results, and fails if their checks did.
fn present(results: Results, folder: &mut Folder) -> Result<(), Error> {
    folder.put_summaries(&results)?;
    let (report, outcome) = (Report::new(&results), results.manifest.checks.outcome());
    // Drawing can then use the memory of the rows.
    drop(results);
    folder.publish(&report.files(folder.path())?)?;
    let said = say(format_args!("{report}Rows, figures and report.html are in {}.\n", folder.path().display()));
    outcome.and(said)
}
