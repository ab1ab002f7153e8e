//! `run` and `report`.

use std::path::{Path, PathBuf};

use plylab_lab::{Build, Catalogue, Error, Experiment, Manifest, Plan, Results, check};
use plylab_report::Report;

use super::progress::Bar;
use super::say;

const FAULTS_SHOWN: usize = 20;

pub(super) fn run(catalogue: &Catalogue, file: &Path, out: Option<PathBuf>) -> Result<(), Error> {
    let experiment = Experiment::read(file, catalogue)?;
    let plan = Plan::new(&experiment)?;
    let folder = out.unwrap_or_else(|| Path::new("results").join(file.file_stem().unwrap_or_default()));
    Results::prepare(&folder)?;

    let bar = Bar::new();
    let mut finished = plylab_lab::run(&plan.tasks, &bar)?;
    let verdict = check(&plan.tasks, &mut finished, &bar)?;
    drop(bar);

    let build = Build {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        commit: option_env!("PLYLAB_COMMIT").map(str::to_owned),
        debug: cfg!(debug_assertions),
    };
    let manifest = Manifest::new(&experiment, file.display().to_string(), build, verdict);
    let results = Results::new(manifest, finished.into_iter().map(|finished| finished.row).collect());
    if let Some(earlier) = results.write(&folder)? {
        eprintln!("The folder's earlier results are now in {}.", earlier.display());
    }
    Results::record_timelines(&plan, &folder, &Bar::new())?;
    present(&results, &folder)
}

pub(super) fn report(folder: &Path) -> Result<(), Error> {
    present(&Results::read(folder)?, folder)
}

/// Draws and prints the results, and fails if their checks did.
fn present(results: &Results, folder: &Path) -> Result<(), Error> {
    let report = Report::new(results);
    Results::publish(folder, &report.files(folder)?)?;
    let said = say(format_args!("{report}Rows, figures and report.html are in {}.\n", folder.display()));
    let faults = &results.manifest.checks.faults;
    if faults.is_empty() { said } else { Err(Error::Check(faults[..faults.len().min(FAULTS_SHOWN)].join("\n"))) }
}
