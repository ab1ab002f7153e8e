//! `check`: the regression gate. And `report`, for the history that it keeps.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Args;
use plylab_lab::gate::{self, Audit, Baseline, History};
use plylab_lab::{Catalogue, Error, Experiment};
use plylab_report::{GateReport, benchmark_json, commit_table, trend_files};

use super::progress::Bar;
use super::{publish, say};

#[derive(Args)]
pub(super) struct CheckArguments {
    /// The experiment, in TOML; its `tolerance` says what may grow
    file: PathBuf,
    /// The facts to hold it to
    #[arg(long, value_name = "FILE.csv")]
    baseline: PathBuf,
    /// Show the changes, and then make today's facts the baseline
    #[arg(long)]
    accept: bool,
    /// Add a summary in Markdown to this file, such as $GITHUB_STEP_SUMMARY
    #[arg(long, value_name = "FILE.md")]
    summary: Option<PathBuf>,
    /// Write the totals for github-action-benchmark, as its tool customSmallerIsBetter reads them
    #[arg(long, value_name = "FILE.json")]
    benchmark: Option<PathBuf>,
    /// Add the totals to a history, which `plylab report` draws [default: NAME-history.csv beside the baseline]
    #[arg(long, value_name = "FILE.csv")]
    record: Option<Option<PathBuf>>,
    /// What the history calls this revision [default: what git calls the commit of the experiment's checkout]
    #[arg(long, value_name = "NAME", requires = "record")]
    commit: Option<String>,
}

pub(super) fn check(catalogue: &Catalogue, arguments: CheckArguments) -> Result<(), Error> {
    let CheckArguments { file, baseline: path, accept, summary, benchmark, record, commit } = arguments;
    let experiment = Experiment::read(&file, catalogue)?;
    if accept {
        Baseline::may_replace(&path)?;
    }
    let baseline = match Baseline::read(&path) {
        Ok(baseline) => Some(baseline),
        // Accepting is also the way out of a merge conflict.
        Err(_) if accept => None,
        Err(_) if !path.exists() => {
            return Err(Error::input(format!("there is no baseline at {}; make it with --accept", path.display())));
        }
        Err(error) => return Err(error),
    };
    let history = record.map(|given| given.unwrap_or_else(|| usual_history(&path)));
    let history = history
        .map(|history| commit.map_or_else(|| checked_out(&file), Ok).map(|commit| (history, commit)))
        .transpose()?;
    // A slip of the keyboard must not put a report in the place of the baseline, or of anything else.
    for (option, path, extensions) in
        [("summary", &summary, &["md", "txt", ""][..]), ("benchmark", &benchmark, &["json"])]
    {
        let is_other = |path: &&PathBuf| !extensions.iter().any(|&own| path.extension().unwrap_or_default() == own);
        if let Some(path) = path.as_ref().filter(|path| path.exists()).filter(is_other) {
            return Err(Error::input(format!(
                "--{option}: {} is not a .{} file, and is left alone",
                path.display(),
                extensions[0]
            )));
        }
    }

    let summarise = |text: &str| summary.as_deref().map_or(Ok(()), |path| write(path, text, true));
    let facts = gate::measure(&experiment, &Bar::new()).or_else(|error| match &error {
        Error::Check(faults) => summarise(&GateReport::of_faults(faults).markdown()).and(Err(error)),
        _ => Err(error),
    })?;
    let audit = Audit::new(baseline.as_ref().unwrap_or(&facts), &facts, experiment.tolerance);
    let report = GateReport::new(&audit);
    if accept {
        facts.write(&path)?;
    }
    benchmark.iter().try_for_each(|path| write(path, &benchmark_json(&facts), false))?;
    history.iter().try_for_each(|(path, commit)| History::append(path, commit, &facts))?;
    baseline.iter().try_for_each(|_| summarise(&report.markdown()))?;

    let shown = baseline.map(|_| report.to_string()).unwrap_or_default();
    if accept {
        return say(format_args!("{shown}{} now holds these {} rows.\n", path.display(), facts.facts().len()));
    }
    let said = say(shown);
    if audit.passes() {
        said
    } else {
        Err(Error::Check("the gate has failed; if the changes are meant, run it with --accept".to_owned()))
    }
}

/// Draws the history at `path` into a folder of the same name.
pub(super) fn trend(path: &Path) -> Result<(), Error> {
    let (history, out) =
        (History::read(path)?, path.with_extension(if path.extension().is_some() { "" } else { "report" }));
    if history.0.is_empty() {
        return Err(Error::input(format!("{} has no record yet", path.display())));
    }
    publish(&out, &trend_files(&out.file_name().unwrap_or_default().to_string_lossy(), &history)?)?;
    say(format_args!("{}\nFigures and report.html are in {}.\n", commit_table(&history), out.display()))
}

fn usual_history(baseline: &Path) -> PathBuf {
    baseline.with_file_name(format!("{}-history.csv", baseline.file_stem().unwrap_or_default().display()))
}

/// The commit of the checkout that holds `file`, with `-modified` if the checkout differs from it.
fn checked_out(file: &Path) -> Result<String, Error> {
    let folder = std::path::absolute(file).map_err(Error::file(file))?.with_file_name("");
    let describe = ["describe", "--always", "--exclude=*", "--abbrev=12", "--dirty=-modified"];
    let output = Command::new("git").current_dir(folder).args(describe).output().ok();
    let commit = output
        .filter(|output| output.status.success())
        .map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned());
    commit.ok_or_else(|| {
        Error::input(format!("git knows no commit for {}; name the revision with --commit", file.display()))
    })
}

fn write(path: &Path, text: &str, appends: bool) -> Result<(), Error> {
    let mut options = fs::File::options();
    options.create(true).write(true).append(appends).truncate(!appends);
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| std::io::Write::write_all(&mut options.open(path)?, text.as_bytes())).map_err(Error::file(path))
}
