//! `check`: the regression gate. And `report`, for the history that it keeps.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Args;
use plylab_lab::gate::{self, Audit, Baseline, History};
use plylab_lab::{Catalogue, Error, Experiment};
use plylab_report::{GateReport, benchmark_json, commit_table, is_benchmark_json, trend_files};

use super::progress::Bar;
use super::{publish, say, tell};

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
    #[arg(long, value_name = "NAME", requires = "record", value_parser = clap::builder::NonEmptyStringValueParser::new())]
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
    history.iter().try_for_each(|(path, _)| History::may_append(path))?;
    let inputs = [&file, &path].into_iter().chain(history.as_ref().map(|(path, _)| path));
    guard_outputs(Vec::from_iter(inputs), summary.as_ref(), benchmark.as_ref())?;

    let summarise = |report: &GateReport| summary.iter().try_for_each(|path| write(path, &report.markdown(), true));
    let facts = gate::measure(&experiment, &Bar::new()).inspect_err(|error| {
        if let Error::Check(faults) = error {
            summarise(&GateReport::of_faults(faults)).unwrap_or_else(|error| tell(&error.to_string()));
        }
    })?;
    let audit = Audit::new(baseline.as_ref().unwrap_or(&facts), &facts, experiment.tolerance);
    let mut report = GateReport::new(&audit);
    let mut shown = baseline.as_ref().map(|_| report.to_string()).unwrap_or_default();
    if accept {
        facts.write(&path)?;
        report.verdict = "accepted";
        shown += &format!("{} now holds these {} rows.\n", path.display(), facts.facts().len());
    }
    let written = [
        history.iter().try_for_each(|(path, commit)| History::append(path, commit, &facts)),
        benchmark.iter().try_for_each(|path| write(path, &benchmark_json(&facts), false)),
        baseline.iter().try_for_each(|_| summarise(&report)),
        say(shown),
    ];
    if accept || audit.passes() {
        return written.into_iter().collect();
    }
    // Whatever became of the output, the exit status must say that the gate has failed.
    written.into_iter().filter_map(Result::err).for_each(|error| tell(&error.to_string()));
    Err(Error::Check("the gate has failed; if the changes are meant, run it with --accept".to_owned()))
}

/// A slip of the keyboard must not put a report in the place of the baseline, or of anything else.
fn guard_outputs<'path>(
    mut taken: Vec<&'path PathBuf>,
    summary: Option<&'path PathBuf>,
    benchmark: Option<&'path PathBuf>,
) -> Result<(), Error> {
    let is_prose =
        |path: &Path, _: &[u8]| path.extension().is_none_or(|extension| extension == "md" || extension == "txt");
    type IsOwn = fn(&Path, &[u8]) -> bool;
    let outputs: [(_, _, IsOwn); 2] =
        [("summary", summary, is_prose), ("benchmark", benchmark, |_, old| is_benchmark_json(old))];
    let place = |path: &PathBuf| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    for (option, path, is_own) in outputs {
        let Some(path) = path else { continue };
        let old = if path.is_file() { fs::read(path).map_err(Error::file(path))? } else { Vec::new() };
        if taken.iter().any(|other| place(other) == place(path)) || !(old.is_empty() || is_own(path, &old)) {
            return Err(Error::input(format!(
                "--{option}: {} is a file of another kind, and is left alone",
                path.display()
            )));
        }
        taken.push(path);
    }
    Ok(())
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
